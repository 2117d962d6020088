//! One tree of nodes, written as X3D's XML or as VRML97.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::io::{self, Write};

use crate::store::as_markup;

pub enum Value {
    /// A single value of one or more numbers, or a list of them.
    Numbers {
        text: String,
        is_list: bool,
    },
    Flag(bool),
    Text(String),
}

pub struct Node {
    kind: &'static str,
    name: Option<(&'static str, String)>,
    fields: Vec<(&'static str, Value)>,
    children: Vec<Node>,
}

/// From one node's field to another's.
pub struct Route(pub [String; 4]);

impl Node {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, name: None, fields: Vec::new(), children: Vec::new() }
    }

    pub fn def(self, name: &str) -> Self {
        Self { name: Some(("DEF", name.into())), ..self }
    }

    pub fn reuse(self, name: &str) -> Self {
        Self { name: Some(("USE", name.into())), ..self }
    }

    pub fn field(mut self, name: &'static str, value: Value) -> Self {
        self.fields.push((name, value));
        self
    }

    pub fn numbers(self, name: &'static str, numbers: impl IntoIterator<Item = f32>) -> Self {
        self.field(name, Value::Numbers { text: spaced(numbers), is_list: false })
    }

    pub fn list(self, name: &'static str, numbers: impl IntoIterator<Item = f32>) -> Self {
        self.field(name, Value::Numbers { text: spaced(numbers), is_list: true })
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn write_xml(&self, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        let indent = "  ".repeat(depth);
        write!(out, "{indent}<{}", self.kind)?;
        if let Some((keyword, name)) = &self.name {
            write!(out, " {keyword}=\"{name}\"")?;
        }
        for (name, value) in &self.fields {
            match value {
                Value::Numbers { text, .. } => write!(out, " {name}=\"{text}\""),
                Value::Flag(flag) => write!(out, " {name}=\"{flag}\""),
                Value::Text(text) => write!(out, " {name}=\"{}\"", as_markup(text)),
            }?;
        }
        if self.children.is_empty() {
            return writeln!(out, "/>");
        }
        writeln!(out, ">")?;
        self.children.iter().try_for_each(|child| child.write_xml(depth + 1, out))?;
        writeln!(out, "{indent}</{}>", self.kind)
    }

    pub fn write_vrml(&self, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        let indent = "  ".repeat(depth);
        let container = match self.kind {
            "Appearance" => "appearance ",
            "Material" => "material ",
            "Sphere" | "IndexedFaceSet" => "geometry ",
            "Coordinate" => "coord ",
            "Color" => "color ",
            _ => "",
        };
        match &self.name {
            Some(("USE", name)) => return writeln!(out, "{indent}{container}USE {name}"),
            Some((_, name)) => write!(out, "{indent}{container}DEF {name} {} {{", self.kind),
            None => write!(out, "{indent}{container}{} {{", self.kind),
        }?;
        for (name, value) in &self.fields {
            match value {
                Value::Numbers { text, is_list: true } => write!(out, " {name} [ {text} ]"),
                Value::Numbers { text, .. } => write!(out, " {name} {text}"),
                Value::Flag(flag) => write!(out, " {name} {}", if *flag { "TRUE" } else { "FALSE" }),
                Value::Text(text) => write!(out, " {name} \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            }?;
        }
        if self.children.is_empty() {
            return writeln!(out, " }}");
        }
        let (open, close) = if matches!(self.kind, "Transform" | "Group") { (" children [", "] ") } else { ("", "") };
        writeln!(out, "{open}")?;
        self.children.iter().try_for_each(|child| child.write_vrml(depth + 1, out))?;
        writeln!(out, "{indent}{close}}}")
    }
}

/// The shortest digits that read back as the same numbers, less the noise below a ten-millionth.
fn spaced(numbers: impl IntoIterator<Item = f32>) -> String {
    numbers.into_iter().fold(String::new(), |mut text, number| {
        let number = ((f64::from(number) * 1e8).round() / 1e8) as f32 + 0.0;
        _ = write!(text, "{}{number}", if text.is_empty() { "" } else { " " });
        text
    })
}

/// Distinct names of letters, digits, hyphens and underscores, which every 3D format takes. None is one of `reserved`.
pub fn identifiers<'a>(names: impl Iterator<Item = &'a str>, reserved: &[&str]) -> Vec<String> {
    let mut taken: HashSet<String> = reserved.iter().map(|&name| name.into()).collect();
    let identifier = |name: &str| {
        let mut safe: String = name
            .chars()
            .map(|character| {
                if character.is_ascii_alphanumeric() || (character == '-' && !name.starts_with("sphere-")) {
                    character
                } else {
                    '_'
                }
            })
            .collect();
        while !safe.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            || !taken.insert(safe.clone())
        {
            safe.insert(0, '_');
        }
        safe
    };
    names.map(identifier).collect()
}
