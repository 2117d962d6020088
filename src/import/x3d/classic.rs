//! VRML97 (ISO/IEC 14772-1) and X3D's classic encoding (ISO/IEC 19776-2).
//!
//! A value's first token shows where it ends, so nodes of unknown types parse as well as known ones.

use super::document::{Definition, Document, Edition, Field, Value, Writer};
use super::tokens::{Token, Tokens};
use crate::diagnostic::{Error, Result};
use crate::import::ledger::{Ledger, check_depth, excerpt};
use crate::import::references::File;

const WITH_VALUE: [&str; 4] = ["field", "exposedField", "initializeOnly", "inputOutput"];
const WITHOUT_VALUE: [&str; 4] = ["eventIn", "eventOut", "inputOnly", "outputOnly"];

pub fn parse(text: &str, file: &File, ledger: &Ledger) -> Result<Document> {
    let header: Vec<&str> = text.split_whitespace().take(2).collect();
    let edition = match header[..] {
        ["#X3D", version] => Edition::of_x3d(version.trim_start_matches('V')),
        _ => Edition::Vrml97,
    };
    let mut parser =
        Parser { tokens: Tokens::new(text, edition != Edition::Vrml97), writer: Writer::new(file, ledger) };
    parser.writer.set_edition(edition);
    match header[..] {
        ["#VRML", version] if version.starts_with("V1") => {
            return Err(Error::at(parser.writer.place(1), "is VRML 1, which is not supported; convert it to VRML97"));
        }
        ["#VRML" | "#X3D", ..] => {}
        _ => return Err(Error::at(parser.writer.place(1), "expected a first line such as #VRML V2.0 utf8")),
    }
    parser.head()?;
    let roots = parser.nodes(Token::End, 0)?;
    parser.writer.finish(roots)
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.'))
}

fn is_truth(word: &str) -> bool {
    matches!(word, "TRUE" | "FALSE" | "true" | "false")
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    writer: Writer<'a>,
}

impl<'a> Parser<'a> {
    fn expected(&self, wanted: &str) -> Error {
        let found = match self.tokens.next {
            Token::Word(word) => format!("\"{}\"", excerpt(word)),
            Token::String(_) => "a string".into(),
            Token::Bracket(bracket) => format!("\"{}\"", char::from(bracket)),
            Token::UnclosedString => "a string that is never closed".into(),
            Token::End => "the end of the file".into(),
        };
        Error::at(self.writer.place(self.tokens.line), format!("expected {wanted}, found {found}"))
    }

    fn word(&mut self, wanted: &str) -> Result<&'a str> {
        let Token::Word(word) = self.tokens.next else { return Err(self.expected(wanted)) };
        self.tokens.take();
        Ok(word)
    }

    fn bracket(&mut self, bracket: u8) -> Result<()> {
        let is_there = self.tokens.accept(Token::Bracket(bracket));
        if is_there { Ok(()) } else { Err(self.expected(&format!("\"{}\"", char::from(bracket)))) }
    }

    fn head(&mut self) -> Result<()> {
        while let Token::Word(keyword @ ("PROFILE" | "COMPONENT" | "UNIT" | "META")) = self.tokens.next {
            let line = self.tokens.line;
            self.tokens.take();
            match keyword {
                "UNIT" => {
                    let (category, _) = (self.word("a unit's category")?, self.word("a unit's name")?);
                    let factor = self.word("a unit's factor")?;
                    self.writer.unit(category, factor, line)?;
                }
                "META" => (0..2).for_each(|_| _ = self.tokens.take()),
                _ => _ = self.word("a name")?,
            }
            // A component's level, where spaces stand round the colon.
            while matches!(self.tokens.next, Token::Word(word) if word.starts_with(':') || is_number(word)) {
                self.tokens.take();
            }
        }
        Ok(())
    }

    /// Statements, up to and with `closer`.
    fn nodes(&mut self, closer: Token, depth: usize) -> Result<Vec<usize>> {
        let mut nodes = Vec::new();
        while !self.tokens.accept(closer) {
            if !self.declaration(depth)? && !self.tokens.accept(Token::Word("NULL")) {
                nodes.push(self.node(depth)?);
            }
        }
        Ok(nodes)
    }

    /// Reads a statement that is not a node, if one comes next.
    fn declaration(&mut self, depth: usize) -> Result<bool> {
        let line = self.tokens.line;
        let Token::Word(keyword @ ("ROUTE" | "PROTO" | "EXTERNPROTO" | "IMPORT" | "EXPORT")) = self.tokens.next else {
            return Ok(false);
        };
        check_depth(depth, self.writer.place(line))?;
        self.tokens.take();
        match keyword {
            "ROUTE" => {
                let from = self.route_end()?;
                if !self.tokens.accept(Token::Word("TO")) {
                    return Err(self.expected("TO"));
                }
                let to = self.route_end()?;
                self.writer.route([from, to], line)?;
            }
            "PROTO" => {
                let name = self.word("a prototype's name")?;
                self.writer.open_body();
                let interface = self.interface(true, depth + 1)?;
                self.bracket(b'{')?;
                let roots = self.nodes(Token::Bracket(b'}'), depth + 1)?;
                let body = self.writer.close_body(roots)?;
                self.writer.declare(name, interface, Definition::Here(body), line)?;
            }
            "EXTERNPROTO" => {
                let name = self.word("a prototype's name")?;
                self.interface(false, depth + 1)?;
                let Value::Text(urls) = self.value(depth + 1)? else { return Err(self.expected("a prototype's URL")) };
                self.writer.declare(name, Vec::new(), Definition::Elsewhere(urls), line)?;
            }
            _ => {
                self.word("a node's name")?;
                if self.tokens.accept(Token::Word("AS")) {
                    self.word("a node's name")?;
                }
                if keyword == "IMPORT" {
                    self.writer.skip(keyword, line);
                }
            }
        }
        Ok(true)
    }

    /// `node.field`, with or without spaces round the dot.
    fn route_end(&mut self) -> Result<(&'a str, &'a str)> {
        let first = self.word("a node's name")?;
        let (node, field) = match (first.rsplit_once('.'), self.tokens.next) {
            (Some(parts), _) => parts,
            (None, Token::Word(next)) if next.starts_with('.') => (first, &self.word("a field")?[1..]),
            _ => return Err(self.expected("a dot and a field")),
        };
        Ok((node, if field.is_empty() { self.word("a field")? } else { field }))
    }

    fn interface(&mut self, has_values: bool, depth: usize) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        self.bracket(b'[')?;
        while !self.tokens.accept(Token::Bracket(b']')) {
            let line = self.tokens.line;
            let Some((name, takes_value)) = self.field_declaration()? else {
                return Err(self.expected("a field's declaration or \"]\""));
            };
            if has_values && takes_value {
                let value = self.value(depth)?;
                self.writer.add_field(&mut fields, name, value, line)?;
            }
        }
        Ok(fields)
    }

    /// If a declaration such as `field SFFloat size` comes next: its name, and whether a value may follow.
    fn field_declaration(&mut self) -> Result<Option<(&'a str, bool)>> {
        match self.tokens.next {
            Token::Word(access) if WITH_VALUE.contains(&access) || WITHOUT_VALUE.contains(&access) => {
                self.tokens.take();
                self.word("a field's type")?;
                Ok(Some((self.word("a field's name")?, WITH_VALUE.contains(&access))))
            }
            _ => Ok(None),
        }
    }

    fn node(&mut self, depth: usize) -> Result<usize> {
        let line = self.tokens.line;
        check_depth(depth, self.writer.place(line))?;
        if self.tokens.accept(Token::Word("USE")) {
            let name = self.word("a node's name")?;
            return self.writer.reuse(name, line);
        }
        let name = self.tokens.accept(Token::Word("DEF")).then(|| self.word("a node's name")).transpose()?;
        let type_name = self.word("a node")?;
        if !self.tokens.accept(Token::Bracket(b'{')) {
            return Err(self.expected(&format!("\"{{\" after \"{}\"", excerpt(type_name))));
        }
        let (element, mut fields) = (self.writer.begin(type_name, name, line)?, Vec::new());
        while !self.tokens.accept(Token::Bracket(b'}')) {
            let line = self.tokens.line;
            if let Some((_, takes_value)) = self.field_declaration()? {
                // A script's or a shader's: only the names that it defines matter.
                if takes_value || self.tokens.next == Token::Word("IS") {
                    self.value(depth + 1)?;
                }
            } else if !self.declaration(depth + 1)? {
                let name = self.word("a field or \"}\"")?;
                let value = self.value(depth + 1)?;
                self.writer.add_field(&mut fields, name, value, line)?;
            }
        }
        Ok(self.writer.end(element, fields))
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        let line = self.tokens.line;
        if self.tokens.accept(Token::Word("IS")) {
            let outer = self.word("a prototype's field")?;
            return self.writer.word(outer, line).map(Value::Is);
        }
        let (is_list, mut text) = (self.tokens.accept(Token::Bracket(b'[')), String::new());
        loop {
            match self.tokens.next {
                Token::Word(word) if is_number(word) || is_truth(word) => text.push_str(word),
                Token::String(string) => text.push_str(string),
                _ => break,
            }
            text.push(' ');
            self.tokens.take();
        }
        match self.tokens.next {
            Token::Word(_) if text.is_empty() && is_list => {
                Ok(Value::Nodes(self.nodes(Token::Bracket(b']'), depth)?.into()))
            }
            _ if is_list => self.bracket(b']').map(|()| Value::Text(text.into())),
            _ if !text.is_empty() => Ok(Value::Text(text.into())),
            Token::Word("NULL") => self.word("NULL").map(|_| Value::Nodes([].into())),
            Token::Word(_) => Ok(Value::Nodes([self.node(depth)?].into())),
            _ => Err(self.expected("a value")),
        }
    }
}
