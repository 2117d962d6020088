//! The words, strings and brackets of VRML97 and of X3D's classic encoding.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword, a name or a number.
    Word(&'a str),
    /// With its quotes and escapes.
    String(&'a str),
    /// One of `{}[]`.
    Bracket(u8),
    UnclosedString,
    End,
}

/// A text, and the token that comes next in it.
pub struct Tokens<'a> {
    text: &'a str,
    /// Just past `next`, in bytes and in lines.
    offset: usize,
    lines: usize,
    has_block_comments: bool,
    pub next: Token<'a>,
    /// Where `next` starts.
    pub line: usize,
}

fn is_space(byte: u8) -> bool {
    byte <= b' ' || byte == b','
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, has_block_comments: bool) -> Self {
        let mut tokens = Self { text, offset: 0, lines: 1, has_block_comments, next: Token::End, line: 1 };
        tokens.take();
        tokens
    }

    pub fn take(&mut self) -> Token<'a> {
        self.skip_space();
        let rest = &self.text[self.offset..];
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(&bracket @ (b'{' | b'}' | b'[' | b']')) => (Token::Bracket(bracket), 1),
            Some(b'"') => match string_length(rest) {
                Some(length) => (Token::String(&rest[..length]), length),
                None => (Token::UnclosedString, rest.len()),
            },
            Some(_) => {
                let ends_word = |byte| is_space(byte) || matches!(byte, b'{' | b'}' | b'[' | b']' | b'"' | b'#');
                let length = rest.bytes().position(ends_word).unwrap_or(rest.len());
                (Token::Word(&rest[..length]), length)
            }
        };
        // The end is reported on the last line that holds anything.
        self.line = if token == Token::End { self.line } else { self.lines };
        if matches!(token, Token::String(_)) {
            self.pass(length)
        } else {
            self.offset += length
        }
        std::mem::replace(&mut self.next, token)
    }

    /// Takes the next token if it is `token`.
    pub fn accept(&mut self, token: Token) -> bool {
        let is_next = self.next == token;
        if is_next {
            self.take();
        }
        is_next
    }

    fn pass(&mut self, length: usize) {
        self.lines += self.text[self.offset..][..length].matches('\n').count();
        self.offset += length;
    }

    fn skip_space(&mut self) {
        while let Some(&byte) = self.text.as_bytes().get(self.offset) {
            if is_space(byte) {
                self.lines += usize::from(byte == b'\n');
                self.offset += 1;
            } else if byte == b'#' {
                let rest = &self.text[self.offset..];
                let block = (self.has_block_comments && rest.starts_with("#/*")).then(|| rest.find("*/#"));
                // A block that is never closed is an older file's line of stars.
                self.has_block_comments &= block != Some(None);
                let end = block.flatten().map(|at| at + 3).or_else(|| rest.find('\n'));
                self.pass(end.unwrap_or(rest.len()));
            } else {
                break;
            }
        }
    }
}

/// The bytes of the quoted string that `text` starts with, if it is closed.
pub fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let closes = |byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    };
    text.bytes().skip(1).position(closes).map(|at| at + 2)
}
