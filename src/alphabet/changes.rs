//! A teacher's table as its changes to the built-in one, which is small enough to keep in a browser and to travel in a
//! link. Whatever she has not changed follows the built-in table through later releases.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::reader::VERSION;
use super::{Alphabet, AlphabetId, Table, document};
use crate::diagnostic::{Error, Result};
use crate::rig::Rig;
use crate::store::{self, Object, Versioned};

/// The parts of a table that are compared sign by sign. A sign that differs is kept whole.
const SECTIONS: [&str; 3] = ["signs", "counting", "symbols"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub alphabet: AlphabetId,
    /// Fields of the table, and signs of its sections. A null takes one out.
    fields: Object,
}

impl Versioned for Changes {
    const FORMAT: &str = "fingerspell-own-signs";
    const VERSION: u64 = 1;
}

/// A table with an id of its own is all changes.
fn base(id: &AlphabetId) -> Object {
    id.built_in().and_then(|listing| document::open(listing.table()?.as_bytes(), "").ok()).unwrap_or_default()
}

fn difference(before: &Object, after: &Object, by_sign: &[&str]) -> Object {
    let removed = before.keys().filter(|key| !after.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = after.iter().filter_map(|(key, value)| match (before.get(key), value) {
        (Some(old), _) if store::fingerprint(old) == store::fingerprint(value) => None,
        (Some(Value::Object(old)), Value::Object(new)) if by_sign.contains(&key.as_str()) => {
            Some((key.clone(), difference(old, new, &[]).into()))
        }
        _ => Some((key.clone(), value.clone())),
    });
    changed.chain(removed).collect()
}

fn apply(document: &mut Object, changes: &Object, by_sign: &[&str]) {
    for (key, change) in changes {
        match (document.get_mut(key), change) {
            (_, Value::Null) => _ = document.shift_remove(key),
            (Some(Value::Object(signs)), Value::Object(changes)) if by_sign.contains(&key.as_str()) => {
                apply(signs, changes, &[])
            }
            _ => _ = document.insert(key.clone(), change.clone()),
        }
    }
}

impl Changes {
    /// Of the table in a file. It fails if the table has a fault.
    pub fn of_table(bytes: &[u8], file: &str) -> Result<Self> {
        let (table, faults) = Table::read(bytes, file)?;
        Error::if_any(faults)?;
        let mut document = document::open(bytes, file)?;
        document.extend([("version".into(), VERSION.into()), ("id".into(), table.id.to_string().into())]);
        document.entry("name").or_insert(table.name.into());
        Ok(Self { fields: difference(&base(&table.id), &document, &SECTIONS), alphabet: table.id })
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// The whole table, as a file holds it.
    pub fn document(&self) -> Value {
        let mut document = base(&self.alphabet);
        apply(&mut document, &self.fields, &SECTIONS);
        document.into()
    }

    /// `name` stands for the table in faults.
    #[cfg_attr(not(any(test, feature = "web")), expect(dead_code, reason = "the program only writes them into links"))]
    pub fn alphabet(&self, name: &str, rig: Arc<Rig>) -> Result<Alphabet> {
        let alphabet = Alphabet::from_json(self.document().to_string().as_bytes(), name, rig)?;
        if alphabet.table.id == self.alphabet { Ok(alphabet) } else { Err(Error::at(name, "is damaged")) }
    }
}

#[cfg(any(test, feature = "web"))]
impl Changes {
    pub fn none(alphabet: AlphabetId) -> Self {
        Self { alphabet, fields: Object::new() }
    }

    /// Has a sign made as its `variant` is, or with none as usual.
    pub fn choose(&mut self, label: &str, variant: Option<&str>) {
        let mut chosen = self.fields.get("chosen").and_then(Value::as_object).cloned().unwrap_or_default();
        chosen.retain(|key, _| super::label_of(key) != label);
        chosen.extend(variant.map(|variant| (label.to_owned(), variant.into())));
        self.set("chosen", (!chosen.is_empty()).then(|| chosen.into()));
    }

    pub fn set_teacher(&mut self, name: &str) {
        self.set("teacher", Some(name.trim()).filter(|name| !name.is_empty()).map(Into::into));
    }

    fn set(&mut self, field: &str, value: Option<Value>) {
        self.fields.shift_remove(field);
        self.fields.extend(value.map(|value| (field.to_owned(), value)));
    }
}
