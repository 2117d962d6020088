//! A table's JSON, with the letters that it shares with a built-in table written out in it.

use serde_json::Value;

use super::reader::{FORMAT, VERSION};
use super::{Listing, label_of};
use crate::diagnostic::{Error, Result};
use crate::store::{self, Object, one_of};

const FIELD: &str = "letters_of";

pub fn open(bytes: &[u8], file: &str) -> Result<Object> {
    let mut table = store::json::open(bytes, file, FORMAT, VERSION)?;
    let Some(id) = table.shift_remove(FIELD) else { return Ok(table) };
    let place = format!("{file}: {FIELD}");
    let known = || Error::at(&place, one_of(Listing::all().iter().map(|listing| listing.id.as_str())));
    let (bytes, name) = super::find_built_in(id.as_str().and_then(Listing::named).ok_or_else(known)?)?;
    let mut shared = open(&bytes, &name)?;
    if let Some(Value::Object(signs)) = shared.get_mut("signs") {
        signs.retain(|label, _| !is_digit(label));
    }
    for field in ["rig", "spelling", "neutral"] {
        shared.shift_remove(field).map(|value| table.entry(field).or_insert(value));
    }
    for section in ["handshapes", "directions", "movements", "signs"] {
        let Some(Value::Object(mut all)) = shared.shift_remove(section) else { continue };
        let Some(own) = table.entry(section).or_insert_with(|| Object::new().into()).as_object_mut() else { continue };
        for (key, entry) in std::mem::take(own) {
            let same = all.keys().find(|known| section == "signs" && label_of(known) == label_of(&key));
            all.insert(same.cloned().unwrap_or(key), entry);
        }
        *own = all;
    }
    if let Some(Value::Object(teaching)) = shared.shift_remove("teaching") {
        share_teaching(teaching, table.entry("teaching").or_insert_with(|| Object::new().into()));
    }
    Ok(table)
}

fn is_digit(label: &str) -> bool {
    label.chars().all(char::is_numeric)
}

/// The groups of letters come before the table's own.
fn share_teaching(shared: Object, own: &mut Value) {
    let Some(own) = own.as_object_mut() else { return };
    for (field, value) in shared {
        let Value::Array(mut groups) = value else {
            own.entry(field).or_insert(value);
            continue;
        };
        groups.retain(|group| {
            let labels = group.get("signs").unwrap_or(group).as_array().into_iter().flatten();
            !labels.filter_map(Value::as_str).any(is_digit)
        });
        if let Some(own) = own.entry(field).or_insert_with(|| Value::Array(Vec::new())).as_array_mut() {
            own.splice(..0, groups);
        }
    }
}
