//! A short stand-in for a document's contents.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde_json::Value;

/// It is the same on every system and in every release, and for two documents that differ only in their layout, the
/// order of their keys or the way that a number is written.
pub fn fingerprint(document: &Value) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(canonical(document).to_string().as_bytes());
    hasher.finish()
}

fn canonical(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().map(|number| number + 0.0).into(),
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(fields) => {
            let mut fields: super::Object = fields.iter().map(|(key, item)| (key.clone(), canonical(item))).collect();
            fields.sort_keys();
            fields.into()
        }
        plain => plain.clone(),
    }
}
