//! Reads the `fingerspell-alphabet` format, and gathers every fault on the way.

use serde_json::Value;

use super::sign_reader::SignReader;
use super::{AlphabetId, Orthography, Sign, SignId, Table, Teaching, WrittenFor};
use crate::diagnostic::{Error, Fault, Result};
use crate::store::{self, Faults, Object, inside};

pub const FORMAT: &str = "fingerspell-alphabet";
pub const VERSION: u64 = 3;
/// The fingerprints of the built-in tables of version 1, which could not say that they are for the built-in hand.
const RELEASED: [u64; 2] = [0xc56d_b675_dd9a_24ad, 0xc77b_a2da_b1d1_ec82];
const MAX_SIGNS: usize = 256;
const TABLE_FIELDS: [&str; 19] = [
    "format",
    "version",
    "id",
    "rig",
    "name",
    "review",
    "teacher",
    "chosen",
    "sources",
    "neutral",
    "signs",
    "counting",
    "digits_count_to",
    "symbols",
    "teaching",
    "spelling",
    "handshapes",
    "directions",
    "movements",
];

impl Table {
    /// Fails only if the file is no alphabet at all. A rule that has a fault is left out.
    pub fn read(bytes: &[u8], file: &str) -> Result<(Self, Vec<Fault>)> {
        let table = super::document::open(bytes, file)?;
        let entries =
            table.get("signs").and_then(Value::as_object).filter(|signs| (1..=MAX_SIGNS).contains(&signs.len()));
        let entries =
            entries.ok_or_else(|| Error::at(file, format!("needs \"signs\": an object of 1 to {MAX_SIGNS} signs")))?;
        let top = format!("{file}: ");
        let mut reader = SignReader { entries, table: (&table, &top), faults: Faults::default() };
        reader.faults.fields(&table, &top, &TABLE_FIELDS);
        let name = reader.faults.text(&table, &top, "name").unwrap_or(file).to_owned();
        let review = reader.faults.text(&table, &top, "review").unwrap_or_default().to_owned();
        // Earlier versions took any value here.
        let sources = table.get("sources").and_then(Value::as_array).into_iter().flatten();
        let sources = sources.filter_map(|source| Some(source.as_str()?.to_owned())).collect();
        let teacher = reader.faults.text(&table, &top, "teacher").unwrap_or_default().to_owned();
        let (empty, place) = (Object::new().into(), format!("{top}neutral"));
        let neutral = reader.sign(String::new(), table.get("neutral").unwrap_or(&empty), place, &[]);
        if neutral.moves() {
            reader.faults.fault(&neutral.place, "must be still, so it can have no keys");
        }
        let mut signs = reader.signs(entries, &format!("{top}signs"), &["variants"]);
        let mut variants: Vec<Sign> =
            signs.iter().enumerate().flat_map(|(index, sign)| reader.variants(SignId(index), sign)).collect();
        if let Some(chosen) = table.get("chosen") {
            super::variant::choose(chosen, &format!("{top}chosen"), &mut signs, &mut variants, &mut reader.faults);
        }
        let teaching = Teaching::read(table.get("teaching"), &format!("{top}teaching"), &signs, &mut reader.faults);
        let orthography =
            Orthography::read(table.get("spelling"), &format!("{top}spelling"), &signs, &mut reader.faults);
        let (counting_from, place) = (signs.len(), format!("{top}counting"));
        if let Some(counting) = table.get("counting") {
            let counting = counting.as_object().filter(|signs| {
                signs.len() <= MAX_SIGNS
                    && signs.keys().all(|key| key.parse::<u32>().is_ok_and(|number| number.to_string() == *key))
            });
            if let Some(counting) = reader.faults.expect(
                counting,
                &place,
                format!("an object of at most {MAX_SIGNS} signs, each named by a whole number"),
            ) {
                signs.extend(reader.signs(counting, &place, &[]));
            }
        }
        let digits_count_to = table
            .get("digits_count_to")
            .and_then(|most| reader.faults.number(most, &inside(&top, "digits_count_to"), 0.0..=1e6))
            .unwrap_or_default() as u32;
        let (symbols_from, place) = (signs.len(), format!("{top}symbols"));
        if let Some(symbols) = table.get("symbols") {
            let is_symbol = |key: &String| key.chars().count() == 1 && !key.contains(char::is_alphanumeric);
            let symbols = symbols.as_object().filter(|signs| signs.len() <= MAX_SIGNS && signs.keys().all(is_symbol));
            let wanted = format!("an object of at most {MAX_SIGNS} signs, each named by one mark such as @");
            if let Some(symbols) = reader.faults.expect(symbols, &place, wanted) {
                signs.extend(reader.signs(symbols, &place, &[]));
            }
        }
        let has_two_hands =
            2 * signs[..counting_from].iter().filter(|sign| sign.base.is_some()).count() > counting_from;
        let variants_from = signs.len();
        signs.extend(variants);
        let id = reader.faults.text(&table, &top, "id").filter(|id| !id.trim().is_empty());
        let id = id.map_or_else(|| AlphabetId::of_name(&name), AlphabetId::new);
        let stated = table.get("rig").and_then(|rig| written_for(rig, &inside(&top, "rig"), &mut reader.faults));
        let faults = Fault::distinct(reader.faults.0);
        let fingerprint = store::fingerprint(&table.into());
        let written_for = stated.or(RELEASED.contains(&fingerprint).then_some(WrittenFor::BuiltIn));
        let is_ours = RELEASED.contains(&fingerprint)
            || id.built_in().and_then(|listing| listing.table()).is_some_and(|text| text.as_bytes() == bytes);
        let (source, own) = (file.into(), if is_ours { Vec::new().into() } else { Default::default() });
        Ok((
            Self {
                id,
                source,
                name,
                review,
                sources,
                teacher,
                written_for,
                fingerprint,
                neutral,
                orthography,
                teaching,
                signs,
                digits_count_to,
                has_two_hands,
                counting_from,
                symbols_from,
                variants_from,
                own,
            },
            faults,
        ))
    }
}

fn written_for(rig: &Value, place: &str, faults: &mut Faults) -> Option<WrittenFor> {
    let found = match rig {
        Value::String(name) => name.eq_ignore_ascii_case("hand").then_some(WrittenFor::BuiltIn),
        Value::Object(rig) => {
            faults.fields(rig, place, &["hand"]);
            rig.get("hand").and_then(Value::as_str).map(|file| WrittenFor::File(file.replace('\\', "/").into()))
        }
        _ => None,
    };
    faults.expect(found, place, r#""hand" for the built-in hand, or {"hand": FILE}"#)
}
