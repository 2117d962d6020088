//! Opens and lays out the project's versioned JSON formats.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::diagnostic::{Error, Result};

/// The top-level object of a file in `format`, whose version may be no newer than `newest`.
pub fn open(bytes: &[u8], name: &str, format: &str, newest: u64) -> Result<Map<String, Value>> {
    parse(&super::decode(bytes, name)?, name, format, newest)
}

/// Like [`open`], for what is text already.
pub fn parse(text: &str, name: &str, format: &str, newest: u64) -> Result<Map<String, Value>> {
    check_syntax(text, name, format)?;
    let document = match serde_json::from_str(text).map_err(|error| located(&error, name))? {
        Value::Object(document) => document,
        _ => Map::new(),
    };
    let (found, version) = (document.get("format"), document.get("version"));
    check_header(found.and_then(Value::as_str), version.and_then(Value::as_f64), name, format, newest)?;
    Ok(document)
}

/// Like [`parse`], straight into a type. A file of many numbers would take twenty times its size as a [`Value`].
#[cfg(feature = "controller")]
pub fn parse_as<T: de::DeserializeOwned>(text: &str, name: &str, format: &str, newest: u64) -> Result<T> {
    check_syntax(text, name, format)?;
    let Header { format: found, version } = Header::of(text);
    check_header(found.as_deref(), version, name, format, newest)?;
    serde_json::from_str(text).map_err(|error| located(&error, name))
}

#[cfg(feature = "controller")]
#[derive(Default, serde::Deserialize)]
pub struct Header {
    pub format: Option<String>,
    #[serde(default, deserialize_with = "number_if_any")]
    version: Option<f64>,
}

/// A version that is no number must not hide the format.
#[cfg(feature = "controller")]
fn number_if_any<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    Value::deserialize(from).map(|version| version.as_f64())
}

#[cfg(feature = "controller")]
impl Header {
    /// As much of it as can be read.
    pub fn of(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }
}

fn located(error: &serde_json::Error, name: &str) -> Error {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    let is_of_content = error.is_data() && !cause.ends_with("is given twice");
    let fault = if is_of_content { "cannot be used" } else { "is not valid JSON" };
    Error::at(format!("{name}:{}:{}", error.line(), error.column()), format!("{fault}: {cause}"))
}

fn check_syntax(text: &str, name: &str, format: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::at(name, "is empty"));
    }
    if !text.trim_start().starts_with(['{', '[', '/', '`']) {
        return Err(Error::at(name, format!("is not JSON, so it is no \"{format}\" file")));
    }
    serde_json::from_str::<NoRepeatedKeys>(text).map(drop).map_err(|error| located(&error, name))
}

fn check_header(found: Option<&str>, version: Option<f64>, name: &str, format: &str, newest: u64) -> Result<()> {
    match found {
        Some(found) if found == format => {}
        Some(found) => return Err(Error::at(name, format!("is a \"{found}\" file, not a \"{format}\" file"))),
        None => return Err(Error::at(name, format!("must be an object with \"format\": \"{format}\""))),
    }
    match version {
        Some(version) if version > newest as f64 => Err(Error::at(
            name,
            format!("is version {version}, and this program reads up to version {newest}; install a newer Fingerspell"),
        )),
        Some(version) if version >= 1.0 && version.fract() == 0.0 => Ok(()),
        _ => Err(Error::at(name, format!("needs \"version\": {newest}"))),
    }
}

/// Rounded to some decimal `places`, and written as a whole number if it is one.
#[cfg(feature = "controller")]
pub fn number(value: f64, places: i32) -> Value {
    let rounded = (value * 10_f64.powi(places)).round() / 10_f64.powi(places);
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

/// An object of those `values` that do not round to zero.
#[cfg(feature = "controller")]
pub fn named_numbers<const N: usize>(names: [&str; N], values: [f32; N], places: i32) -> Value {
    names.into_iter().zip(values.map(|value| number(value.into(), places))).filter(|(_, value)| *value != 0).collect()
}

/// For people to read and compare: whatever fits on a line stays on one.
#[cfg(feature = "controller")]
pub fn laid_out(document: &Value) -> String {
    let mut text = String::new();
    lay_out(document, 0, &mut text);
    text + "\n"
}

#[cfg(feature = "controller")]
fn lay_out(value: &Value, depth: usize, text: &mut String) {
    const WIDTH: usize = 120;
    let (brackets, items): (_, Vec<(String, &Value)>) = match value {
        Value::Array(items) => (["[", "]"], items.iter().map(|item| (String::new(), item)).collect()),
        Value::Object(fields) => {
            (["{", "}"], fields.iter().map(|(key, item)| (format!("{}: ", Value::from(key.as_str())), item)).collect())
        }
        plain => return text.push_str(&plain.to_string()),
    };
    let is_flat = items.iter().all(|(_, item)| item.is_number());
    let fits = is_flat || (depth > 0 && 2 * depth + value.to_string().len() * 7 / 6 < WIDTH);
    let edge = if value.is_object() && !items.is_empty() { " " } else { "" };
    let gap = |depth: usize, on_one_line: &str| {
        if fits { on_one_line.to_owned() } else { format!("\n{}", "  ".repeat(depth)) }
    };
    text.push_str(brackets[0]);
    for (index, (key, item)) in items.iter().enumerate() {
        text.extend([if index == 0 { "" } else { "," }, &gap(depth + 1, if index == 0 { edge } else { " " }), key]);
        lay_out(item, depth + 1, text);
    }
    text.extend([&gap(depth, edge), brackets[1]]);
}

/// Refuses a key that stands twice in one object: a parser would silently drop the first.
struct NoRepeatedKeys;

impl<'de> Deserialize<'de> for NoRepeatedKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for NoRepeatedKeys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("\"{key}\" is given twice")));
            }
            entries.next_value::<Self>()?;
        }
        Ok(self)
    }
}
