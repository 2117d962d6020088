//! Reads a node's fields as numbers, truths, strings and nodes, in metres and radians.
//!
//! Defaults are already in those units, whatever the file's own are.

use std::fmt::Display;

use glam::{Quat, Vec3};

use super::document::{Field, Place, Value};
use super::expansion::{Content, Graph, Item};
use super::tokens::string_length;
use crate::diagnostic::{Error, Result};
use crate::import::ledger::{Cost, Ledger, excerpt};
use crate::scene::Transform;

/// What a number measures.
#[derive(Clone, Copy)]
pub enum Unit {
    Plain,
    Length,
    Angle,
}

/// A node of a supported type.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub id: usize,
    pub type_name: &'static str,
    container: &'static str,
    graph: &'a Graph,
    pub ledger: &'a Ledger,
}

impl<'a> Fields<'a> {
    /// The node that `id` is or stands for, unless it is skipped.
    pub fn of(graph: &'a Graph, id: usize, ledger: &'a Ledger) -> Option<Self> {
        let (type_name, container) = match graph.items[id].content {
            Content::Skipped => return None,
            Content::Instance { first, .. } => return Self::of(graph, first, ledger),
            Content::Node(known) => (known.name, known.container),
            Content::Model(_) => ("Inline", "children"),
        };
        Some(Self { id, type_name, container, graph, ledger })
    }

    pub fn item(self) -> &'a Item {
        &self.graph.items[self.id]
    }

    pub fn place(self) -> &'a Place {
        &self.item().place
    }

    pub fn warn(self, cause: impl Display) {
        self.ledger.warn(self.place(), cause);
    }

    pub fn spend(self, cost: Cost, amount: usize) -> Result<()> {
        self.ledger.spend(cost, amount, self.place())
    }

    fn field(self, name: &str) -> Option<&'a Field> {
        self.item().fields.iter().rfind(|field| &*field.name == name)
    }

    /// A field's text, unless that is blank, and where it stands.
    pub fn text(self, name: &str) -> Result<Option<(&'a str, &'a Place)>> {
        let Some(Field { value: Value::Text(text), place, .. }) = self.field(name) else { return Ok(None) };
        self.ledger.spend(Cost::Work, text.len(), place)?;
        Ok(Some((text.trim(), place)).filter(|(text, _)| !text.is_empty()))
    }

    /// The items in the field `name`, skipped ones too. `container` takes in children that name no field.
    pub fn items(self, name: &str, container: &str) -> Result<Vec<usize>> {
        let mut items = Vec::new();
        for field in self.item().fields.iter().filter(|field| &*field.name == name || field.name.is_empty()) {
            let Value::Nodes(held) = &field.value else { continue };
            self.spend(Cost::Work, held.len())?;
            let fits = |id: usize| {
                Self::of(self.graph, id, self.ledger).map_or("children", |node| node.container) == container
            };
            items.extend(held.iter().filter(|&&id| !field.name.is_empty() || fits(id)));
        }
        Ok(items)
    }

    /// The node in the field `name`, if it is of a type whose usual field is `container`.
    pub fn child_as(self, name: &str, container: &str) -> Result<Option<Self>> {
        let nodes = self.items(name, container)?.into_iter().filter_map(|id| Self::of(self.graph, id, self.ledger));
        Ok(nodes.rev().find(|node| node.container == container))
    }

    pub fn child(self, name: &str) -> Result<Option<Self>> {
        self.child_as(name, name)
    }

    pub fn truth(self, name: &str, default: bool) -> Result<bool> {
        match self.text(name)? {
            None => Ok(default),
            Some((text, _)) if text.eq_ignore_ascii_case("true") || text == "1" => Ok(true),
            Some((text, _)) if text.eq_ignore_ascii_case("false") || text == "0" => Ok(false),
            Some((text, place)) => {
                Err(Error::at(place, format!("{name} must be true or false, not \"{}\"", excerpt(text))))
            }
        }
    }

    pub fn string(self, name: &str) -> Result<String> {
        Ok(self.text(name)?.and_then(|(text, _)| strings(text).into_iter().next()).unwrap_or_default())
    }

    fn parsed<T>(self, name: &str, wanted: &str, parse: impl Fn(&str, &Place) -> Option<T>) -> Result<Vec<T>> {
        let Some((text, place)) = self.text(name)? else { return Ok(Vec::new()) };
        let refuse = |word| Error::at(place, format!("{name} must be {wanted}, not \"{}\"", excerpt(word)));
        words(text).map(|word| parse(word, place).ok_or_else(|| refuse(word))).collect()
    }

    pub fn integers(self, name: &str) -> Result<Vec<i32>> {
        self.parsed(name, "whole numbers", |word, _| integer(word))
    }

    pub fn integer(self, name: &str, default: i32) -> Result<i32> {
        Ok(self.integers(name)?.first().copied().unwrap_or(default))
    }

    pub fn doubles(self, name: &str) -> Result<Vec<f64>> {
        self.parsed(name, "numbers", |word, _| word.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    pub fn numbers(self, name: &str, unit: Unit) -> Result<Vec<f32>> {
        self.parsed(name, "numbers", |word, place| number(word, unit, place))
    }

    /// Numbers in groups of `N`.
    pub fn tuples<const N: usize, T: From<[f32; N]>>(self, name: &str, unit: Unit) -> Result<Vec<T>> {
        let numbers = self.numbers(name, unit)?;
        let (tuples, rest) = numbers.as_chunks::<N>();
        if !rest.is_empty() {
            self.warn(format_args!("{name} is not in groups of {N} numbers; the last {} are skipped", rest.len()));
        }
        Ok(tuples.iter().map(|&tuple| tuple.into()).collect())
    }

    /// A field of `N` numbers.
    pub fn tuple<const N: usize>(self, name: &str, unit: Unit, default: [f32; N]) -> Result<[f32; N]> {
        let Some((text, place)) = self.text(name)? else { return Ok(default) };
        let wanted =
            || format!("{name} must be {N} number{}, not \"{}\"", if N == 1 { "" } else { "s" }, excerpt(text));
        let (mut words, mut tuple) = (words(text), default);
        for slot in &mut tuple {
            *slot =
                words.next().and_then(|word| number(word, unit, place)).ok_or_else(|| Error::at(place, wanted()))?;
        }
        if words.next().is_some() {
            self.ledger.warn(place, format_args!("{}; the rest is skipped", wanted()));
        }
        Ok(tuple)
    }

    pub fn number(self, name: &str, unit: Unit, default: f32) -> Result<f32> {
        self.tuple(name, unit, [default]).map(|[number]| number)
    }

    pub fn vector(self, name: &str, unit: Unit, default: Vec3) -> Result<Vec3> {
        self.tuple(name, unit, default.into()).map(Vec3::from)
    }

    pub fn colour(self, name: &str, default: Vec3) -> Result<Vec3> {
        Ok(self.vector(name, Unit::Plain, default)?.clamp(Vec3::ZERO, Vec3::ONE))
    }

    pub fn share(self, name: &str, default: f32) -> Result<f32> {
        Ok(self.number(name, Unit::Plain, default)?.clamp(0.0, 1.0))
    }

    pub fn rotation(self, name: &str) -> Result<Quat> {
        self.tuple(name, Unit::Plain, [0.0; 4]).map(|numbers| self.turn(name, numbers))
    }

    pub fn rotations(self, name: &str) -> Result<Vec<Quat>> {
        Ok(self.tuples(name, Unit::Plain)?.into_iter().map(|numbers| self.turn(name, numbers)).collect())
    }

    fn turn(self, name: &str, [x, y, z, angle]: [f32; 4]) -> Quat {
        let radians = f64::from(angle) * self.field(name).map_or(1.0, |field| field.place.source.angle);
        Some(Transform::rotation_from([x, y, z, radians as f32])).filter(|turn| turn.is_finite()).unwrap_or_default()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn number(word: &str, unit: Unit, place: &Place) -> Option<f32> {
    let factor = match unit {
        Unit::Plain => 1.0,
        Unit::Length => place.source.length,
        Unit::Angle => place.source.angle,
    };
    Some((word.parse::<f64>().ok()? * factor) as f32).filter(|number| number.is_finite())
}

/// Decimal, hexadecimal or written with a point. A pixel uses all 32 bits, so large values wrap.
fn integer(word: &str) -> Option<i32> {
    let hexadecimal = || u32::from_str_radix(word.strip_prefix("0x").or(word.strip_prefix("0X"))?, 16).ok();
    let pointed = || word.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i32);
    word.parse().ok().or_else(|| word.parse::<u32>().ok().or_else(hexadecimal).map(u32::cast_signed)).or_else(pointed)
}

/// The strings of an MFString. Text without quotes is one string.
pub fn strings(text: &str) -> Vec<String> {
    const MOST: usize = 64;
    let (mut rest, mut strings) = (text.trim(), Vec::new());
    while let Some(length) = rest.starts_with('"').then(|| string_length(rest)).flatten() {
        if strings.len() < MOST {
            strings.push(rest[1..length - 1].replace("\\\"", "\"").replace("\\\\", "\\"));
        }
        rest = rest[length..].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }
    if strings.is_empty() && !rest.is_empty() { vec![rest.into()] } else { strings }
}
