//! The XML encoding (ISO/IEC 19776-1).

use std::collections::BTreeMap;

use roxmltree::ParsingOptions;

use super::document::{Definition, Document, Edition, Field, Value, Writer};
use crate::diagnostic::{Error, Result};
use crate::import::ledger::{Cost, Ledger, check_depth};
use crate::import::references::File;

type Tag<'a> = roxmltree::Node<'a, 'a>;

/// Attributes that are no field of their node.
const MARKUP: [&str; 6] = ["DEF", "USE", "containerField", "class", "id", "style"];

pub fn parse(mut text: String, file: &File, ledger: &Ledger) -> Result<Document> {
    let line_ends = text.match_indices('\n').map(|(at, _)| at as u32).collect();
    let mut reader = Reader { writer: Writer::new(file, ledger), line_ends };
    // The parser does not bound what entities expand to.
    if let Some(at) = text.find("<!ENTITY") {
        return Err(Error::at(reader.writer.place(reader.line_at(at)), "entity declarations are not allowed"));
    }
    weigh(&text, &reader, ledger)?;
    blank_declaration(&mut text);
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let tree = roxmltree::Document::parse_with_options(&text, options).map_err(|cause| {
        let is_cut_short =
            matches!(cause, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        let line = if is_cut_short { reader.line_at(text.trim_end().len()) } else { cause.pos().row as usize };
        Error::at(reader.writer.place(line), format!("is not X3D in XML: {cause}"))
    })?;
    let root = tree.root_element();
    let Some(scene) = children(root, "Scene").find(|_| root.has_tag_name("X3D")) else {
        return Err(Error::at(reader.writer.place(reader.line(root)), "expected <X3D> with a <Scene> in it"));
    };
    reader.writer.set_edition(Edition::of_x3d(attribute(root, "version")));
    for unit in children(root, "head").flat_map(|head| children(head, "unit")) {
        reader.writer.unit(attribute(unit, "category"), attribute(unit, "conversionFactor"), reader.line(unit))?;
    }
    let roots = reader.nodes(scene, 0)?;
    reader.writer.finish(roots)
}

/// Refuses in advance a text whose tree would be too large, or too slow to build: the parser compares each
/// attribute of a tag with every other.
fn weigh(text: &str, reader: &Reader, ledger: &Ledger) -> Result<()> {
    let (mut offset, mut items, room) = (0, 0, ledger.left(Cost::Written));
    for piece in text.split('<') {
        let is_value = |at: usize| piece[at + 1..].trim_ascii_start().starts_with(['"', '\'']);
        let attributes = piece.match_indices('=').filter(|&(at, _)| is_value(at)).count();
        items += attributes + usize::from(!piece.starts_with('/'));
        let work = attributes.saturating_pow(2) / 2;
        // Markup and comments count here and not later, so there is room for twice as much.
        let excess = if items > 2 * room { items } else { 0 };
        if excess > 0 || attributes > 32 {
            let place = reader.writer.place(reader.line_at(offset));
            ledger.spend(Cost::Written, excess, &place)?;
            ledger.spend(Cost::Work, work, &place)?;
        }
        offset += piece.len() + 1;
    }
    Ok(())
}

/// The parser refuses an XML declaration after a blank line, and the text is already decoded.
fn blank_declaration(text: &mut String) {
    if let Some(end) = text.trim_start().starts_with("<?xml").then(|| text.find("?>")).flatten() {
        let blank: String = text[..end + 2].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(..end + 2, &blank);
    }
}

fn children<'a>(tag: Tag<'a>, name: &'static str) -> impl Iterator<Item = Tag<'a>> {
    tag.children().filter(move |child| child.has_tag_name(name))
}

fn attribute<'a>(tag: Tag<'a>, name: &str) -> &'a str {
    tag.attribute(name).unwrap_or_default().trim()
}

struct Reader<'a> {
    writer: Writer<'a>,
    line_ends: Vec<u32>,
}

impl Reader<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| (end as usize) < offset) + 1
    }

    fn line(&self, tag: Tag) -> usize {
        self.line_at(tag.range().start)
    }

    fn nodes(&mut self, parent: Tag, depth: usize) -> Result<Vec<usize>> {
        let mut nodes = Vec::new();
        for tag in parent.children().filter(Tag::is_element) {
            nodes.extend(self.statement(tag, depth)?);
        }
        Ok(nodes)
    }

    /// Reads any statement, and gives its element if it is a node.
    fn statement(&mut self, tag: Tag, depth: usize) -> Result<Option<usize>> {
        let line = self.line(tag);
        check_depth(depth, self.writer.place(line))?;
        match tag.tag_name().name() {
            "ROUTE" => {
                let ends = [("fromNode", "fromField"), ("toNode", "toField")];
                self.writer.route(ends.map(|(node, field)| (attribute(tag, node), attribute(tag, field))), line)?;
            }
            "ProtoDeclare" => self.prototype(tag, depth + 1)?,
            "ExternProtoDeclare" => {
                let definition = Definition::Elsewhere(attribute(tag, "url").into());
                self.writer.declare(attribute(tag, "name"), Vec::new(), definition, line)?;
            }
            "IMPORT" => self.writer.skip("IMPORT", line),
            "EXPORT" => {}
            _ if !attribute(tag, "USE").is_empty() => return self.writer.reuse(attribute(tag, "USE"), line).map(Some),
            _ => return self.node(tag, depth + 1).map(Some),
        }
        Ok(None)
    }

    fn prototype(&mut self, tag: Tag, depth: usize) -> Result<()> {
        let (mut interface, mut roots) = (Vec::new(), Vec::new());
        self.writer.open_body();
        for field in children(tag, "ProtoInterface").flat_map(|list| children(list, "field")) {
            self.named_value(field, &mut interface, depth)?;
        }
        for body in children(tag, "ProtoBody") {
            roots.extend(self.nodes(body, depth)?);
        }
        let body = self.writer.close_body(roots)?;
        self.writer.declare(attribute(tag, "name"), interface, Definition::Here(body), self.line(tag))
    }

    /// A `<field>` or a `<fieldValue>`.
    fn named_value(&mut self, tag: Tag, fields: &mut Vec<Field>, depth: usize) -> Result<()> {
        let nodes = self.nodes(tag, depth)?;
        let value = match tag.attribute("value") {
            _ if !nodes.is_empty() => Value::Nodes(nodes.into()),
            Some(text) => Value::Text(text.into()),
            None => Value::Text(zero_of(attribute(tag, "type")).into()),
        };
        self.writer.add_field(fields, attribute(tag, "name"), value, self.line(tag))
    }

    fn node(&mut self, tag: Tag, depth: usize) -> Result<usize> {
        let (line, is_instance) = (self.line(tag), tag.has_tag_name("ProtoInstance"));
        let type_name = if is_instance { attribute(tag, "name") } else { tag.tag_name().name() };
        let element = self.writer.begin(type_name, tag.attribute("DEF"), line)?;
        let (mut fields, mut held) = (Vec::new(), BTreeMap::<&str, Vec<usize>>::new());
        for field in tag.attributes().filter(|field| !is_instance && !MARKUP.contains(&field.name())) {
            let line = self.line_at(field.range().start);
            self.writer.add_field(&mut fields, field.name(), Value::Text(field.value().into()), line)?;
        }
        let mut links = Vec::new();
        for child in tag.children().filter(Tag::is_element) {
            match child.tag_name().name() {
                "IS" => links.extend(children(child, "connect")),
                "fieldValue" => self.named_value(child, &mut fields, depth)?,
                // A script's or a shader's: only the names that it defines matter.
                "field" => _ = self.nodes(child, depth)?,
                _ => {
                    let container = match attribute(child, "containerField") {
                        // Metadata must not take up a branch of a Switch.
                        _ if child.tag_name().name().starts_with("Metadata") => "metadata",
                        "children" => "",
                        named => named,
                    };
                    if let Some(node) = self.statement(child, depth)? {
                        held.entry(container).or_default().push(node);
                    }
                }
            }
        }
        for (container, nodes) in held {
            self.writer.add_field(&mut fields, container, Value::Nodes(nodes.into()), line)?;
        }
        for link in links {
            let outer = self.writer.word(attribute(link, "protoField"), line)?;
            self.writer.add_field(&mut fields, attribute(link, "nodeField"), Value::Is(outer), line)?;
        }
        Ok(self.writer.end(element, fields))
    }
}

/// What a prototype's field holds if it is given no value.
fn zero_of(field_type: &str) -> &'static str {
    match field_type {
        "SFBool" => "false",
        "SFFloat" | "SFDouble" | "SFInt32" => "0",
        "SFVec2f" | "SFVec2d" => "0 0",
        "SFVec3f" | "SFVec3d" | "SFColor" => "0 0 0",
        _ => "",
    }
}
