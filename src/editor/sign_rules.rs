//! Changes to an alphabet's JSON. Each touches only what it must, so a table keeps its notes, order and `like`.

use serde_json::{Map, Value, json};

use crate::alphabet::{Part, SignId, Table, VERSION, WrittenFor, label_of};
use crate::motion::HandPose;
use crate::rig::{Angles, HandRole, Rig};
use crate::store::json::{named_numbers, number};
use crate::store::{Faults, Object};

/// Decimal places of degrees and millimetres. They keep a fingertip within a twentieth of a millimetre.
const PLACES: i32 = 2;

/// The object in `value`, which becomes one if it is not.
fn object(value: &mut Value) -> &mut Object {
    if !value.is_object() {
        *value = Map::new().into();
    }
    value.as_object_mut().expect("it was just made one")
}

fn field<'a>(holder: &'a mut Object, name: &str) -> &'a mut Object {
    object(holder.entry(name).or_insert(Value::Null))
}

/// Brings the document to the newest version. It states the id that the `table` has gone by, and the rig where that is
/// known, so that no edit changes them.
pub fn upgrade(document: &mut Object, table: &Table) {
    document.insert("version".into(), VERSION.into());
    let after_version = document.keys().position(|key| key == "version").map_or(0, |at| at + 1);
    let rig = (table.written_for == Some(WrittenFor::BuiltIn)).then(|| "hand".into());
    // A table with no name goes by its path, which is no part of it.
    let id = document.contains_key("name").then(|| table.id.to_string());
    for (key, value) in [("rig", rig), ("id", id)] {
        if let Some(value) = value.filter(|_| !document.contains_key(key)) {
            document.shift_insert(after_version, key.into(), value.into());
        }
    }
}

/// Says that the angles are for the rig in a file.
pub fn set_rig(document: &mut Object, file: String) {
    document.insert("rig".into(), json!({ "hand": file }));
}

/// The table's section that holds a sign, and the sign's key there.
fn address(document: &Object, table: &Table, sign: SignId) -> (&'static str, String) {
    let section = match sign {
        _ if table.is_counting(sign) => "counting",
        _ if table.is_symbol(sign) => "symbols",
        _ => "signs",
    };
    let label = &table[sign].label;
    let mut keys = document.get(section).and_then(Value::as_object).into_iter().flat_map(Map::keys);
    (section, keys.find(|key| label_of(key) == *label).unwrap_or(label).clone())
}

/// A sign's own entry, or the neutral pose's. A movement that it names is written out in it, so that its keys can change.
pub fn entry<'a>(document: &'a mut Object, table: &Table, sign: Option<SignId>) -> &'a mut Object {
    let Some((section, key)) = sign.map(|sign| address(document, table, sign)) else {
        return field(document, "neutral");
    };
    let own = field(field(document, section), &key).clone();
    let movement =
        Part::Movement.named_by(&own, "", (document, ""), &mut Faults::default()).map(|named| named.0.clone());
    let entry = field(field(document, section), &key);
    if let Some(movement) = movement {
        entry.shift_remove(Part::Movement.field());
        entry.extend(movement.into_iter().filter(|(name, _)| name != "description" && !own.contains_key(name)));
    }
    entry
}

/// Makes the variant that the table has chosen for a sign into the sign's own form, so that it can be edited.
pub fn adopt_chosen(document: &mut Object, table: &Table, sign: SignId) {
    let Some((_, variant)) = table.variants(sign).find(|(_, variant)| variant.is_chosen) else { return };
    field(document, "chosen").retain(|label, _| label_of(label) != table[sign].label);
    let entry = entry(document, table, Some(sign));
    let mut variants = entry.shift_remove("variants").unwrap_or_default();
    for (name, value) in object(&mut variants[&variant.name]) {
        match name.as_str() {
            "joints" => field(entry, name).append(object(value)),
            "base" if value.is_object() => {
                let joints = object(value).shift_remove("joints");
                field(entry, name).append(object(value));
                joints.into_iter().for_each(|mut own| field(field(entry, name), "joints").append(object(&mut own)));
            }
            "base" => _ = entry.insert(name.clone(), value.take()),
            "description" | "move" | "contacts" | "handshape" | "direction" | "turn" | "by" | "between" => {
                _ = entry.insert(name.clone(), value.take())
            }
            _ => {}
        }
    }
}

/// The part of a sign's entry that poses one hand.
pub fn of_hand(entry: &mut Object, role: HandRole) -> &mut Object {
    if role == HandRole::Base { field(entry, "base") } else { entry }
}

/// Writes all of a pose.
pub fn whole_pose(entry: &mut Object, rig: &Rig, wanted: &HandPose) {
    pose(entry, None, rig, &HandPose::rest(rig), wanted);
}

fn keys(entry: &mut Object) -> Option<&mut Vec<Value>> {
    entry.get_mut("keys")?.as_array_mut()
}

/// Writes where `wanted` differs from `before`, in a `key` of the entry if it has that one.
pub fn pose(entry: &mut Object, key: Option<usize>, rig: &Rig, before: &HandPose, wanted: &HandPose) {
    let key = key.filter(|&key| keys(entry).is_some_and(|keys| key < keys.len()));
    let holder = match key {
        Some(key) => object(&mut entry["keys"][key]),
        None => entry,
    };
    for (joint, (&old, &new)) in rig.joints.iter().zip(before.rotations.iter().zip(&wanted.rotations)) {
        if !old.abs_diff_eq(new, 1e-5) && !old.abs_diff_eq(-new, 1e-5) {
            field(holder, "joints").insert(joint.name.clone(), named_numbers(Angles::NAMES, Angles::of(new).0, PLACES));
        }
    }
    if !before.shift.abs_diff_eq(wanted.shift, 1e-6) {
        let millimetres =
            (wanted.shift * 1000.0).to_array().map(|part| number(part.clamp(-1000.0, 1000.0).into(), PLACES));
        holder.insert("move".into(), millimetres.into_iter().collect());
    }
}

/// Gives every key the rules that `key` has for the joints `named`.
pub fn share(entry: &mut Object, key: usize, named: impl Fn(&str) -> bool) {
    let mut own = Map::new();
    for (index, other) in keys(entry).into_iter().flatten().enumerate() {
        let Some(rules) = other.get_mut("joints").and_then(Value::as_object_mut) else { continue };
        if index == key {
            own = rules.clone();
        }
        rules.retain(|name, _| !named(name));
    }
    field(entry, "joints").extend(own.into_iter().filter(|(name, _)| named(name)));
}

/// Repeats a key after itself. A still sign becomes one of two keys.
pub fn repeat_key(entry: &mut Object, key: usize) {
    match keys(entry).filter(|keys| key < keys.len()) {
        Some(keys) => keys.insert(key + 1, keys[key].clone()),
        None => _ = entry.insert("keys".into(), json!([{}, {}])),
    }
}

pub fn swap_keys(entry: &mut Object, a: usize, b: usize) {
    keys(entry).filter(|keys| a.max(b) < keys.len()).into_iter().for_each(|keys| keys.swap(a, b));
}

/// With one key left the sign is still, in that key's pose.
pub fn remove_key(entry: &mut Object, key: usize) {
    let Some(keys) = keys(entry).filter(|keys| key < keys.len()) else { return };
    keys.remove(key);
    let (count, mut last) = (keys.len(), keys.last().cloned().unwrap_or_default());
    entry.retain(|name, value| name != "still" || value.as_u64().is_some_and(|still| still <= count as u64));
    if count < 2 {
        entry.retain(|name, _| !Part::MOVEMENT_FIELDS.contains(&name.as_str()));
        field(entry, "joints").extend(std::mem::take(field(object(&mut last), "joints")));
        entry.extend(object(&mut last).remove_entry("move"));
    }
}

/// A new sign after another and in its form, without the words that were about that one.
pub fn add(document: &mut Object, table: &Table, model: Option<SignId>, label: &str) {
    let mut copy = entry(document, table, model).clone();
    copy.retain(|name, _| !["description", "mistake", "not_in", "variants"].contains(&name.as_str()));
    let signs = field(document, "signs");
    let after = signs.keys().position(|key| model.is_some_and(|model| label_of(key) == table[model].label));
    signs.shift_insert(after.map_or(signs.len(), |model| model + 1), label.into(), copy.into());
}

/// Takes a sign out of the table, and out of its lessons.
pub fn remove(document: &mut Object, table: &Table, sign: SignId) {
    fn forget(value: &mut Value, label: &str) {
        match value {
            Value::Array(items) => {
                items.retain(|item| item.as_str().is_none_or(|text| label_of(text) != label));
                items.iter_mut().for_each(|item| forget(item, label));
            }
            Value::Object(fields) => {
                fields.iter_mut().filter(|(name, _)| *name != "watch").for_each(|(_, item)| forget(item, label))
            }
            _ => {}
        }
    }
    let (section, key) = address(document, table, sign);
    field(document, section).shift_remove(&key);
    if let Some(teaching) = document.get_mut("teaching").filter(|_| section == "signs") {
        forget(teaching, &table[sign].label);
    }
}
