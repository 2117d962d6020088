//! A table's rules for getting from a language's writing to its signs.

use std::collections::HashMap;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::{Sign, capital};
use crate::store::{Faults, Object, inside};

/// In one map, once its ranges are written out.
const MAX_RULES: usize = 4096;
const MAX_REPLACEMENT: usize = 8;
/// Kana's voicing marks make another sound, so that without one the word is wrong.
const KEPT_MARKS: &str = "\u{3099}\u{309a}";

#[derive(Clone, Debug, Default)]
pub struct Orthography {
    /// Where a language's capitals are not Unicode's.
    capitals: HashMap<char, String>,
    /// Other ways to write the same letters.
    read_as: HashMap<char, String>,
    /// Stand-ins, of which the user is told.
    spell_as: HashMap<char, String>,
    silent: String,
    kept_marks: String,
    no_source: String,
}

impl Orthography {
    pub(super) fn read(value: Option<&Value>, place: &str, signs: &[Sign], faults: &mut Faults) -> Self {
        let empty = Object::new();
        let entry = value.and_then(|value| faults.expect(value.as_object(), place, "an object")).unwrap_or(&empty);
        faults.fields(entry, place, &["capitals", "read_as", "spell_as", "silent", "kept_marks", "no_source"]);
        let [mut capitals, read_as, spell_as] =
            ["capitals", "read_as", "spell_as"].map(|field| map(entry.get(field), &inside(place, field), faults));
        if capitals.values().any(|capital| capital.chars().count() != 1) {
            faults.fault(&inside(place, "capitals"), "must give one capital for each letter");
        }
        // Only the languages that have a dotted capital give it a sign.
        if signs.iter().any(|sign| sign.label == "İ") {
            capitals.entry('i').or_insert("İ".into());
        }
        let mut text = |field, usual: &str| faults.text(entry, place, field).unwrap_or(usual).to_owned();
        let (silent, kept_marks) = (text("silent", ""), text("kept_marks", KEPT_MARKS));
        let no_source = text("no_source", "").nfc().map(capital).collect();
        Self { capitals, read_as, spell_as, silent, kept_marks, no_source }
    }

    pub fn capital(&self, letter: char) -> char {
        self.capitals.get(&letter).and_then(|capital| capital.chars().next()).unwrap_or_else(|| capital(letter))
    }

    /// What stands for a character in either case, and whether the user should be told.
    pub fn replacement(&self, character: char) -> Option<(&str, bool)> {
        [character, self.capital(character), character.to_lowercase().next()?].iter().find_map(|form| {
            let same = self.read_as.get(form).map(|text| (text.as_str(), false));
            same.or_else(|| Some((self.spell_as.get(form)?, true)))
        })
    }

    /// Whether signers leave a mark or a character out, so that it needs no notice.
    pub fn is_silent(&self, character: char) -> bool {
        self.silent.contains(character)
    }

    /// Whether a letter with this mark must not be spelled as the bare one.
    pub fn keeps(&self, mark: char) -> bool {
        self.kept_marks.contains(mark)
    }

    /// Whether the language has this letter, and the table's sources no sign for it.
    pub fn lacks_source(&self, letter: char) -> bool {
        self.no_source.contains(self.capital(letter))
    }
}

/// Each key is a character, or a range such as `ァ-ヴ` whose value is as long a range.
fn map(value: Option<&Value>, place: &str, faults: &mut Faults) -> HashMap<char, String> {
    let range = |text: &str| match text.chars().collect::<Vec<_>>()[..] {
        [first, '-', last] if (first..=last).nth(MAX_RULES).is_none() && first < last => Some(first..=last),
        _ => None,
    };
    let rules = |(key, value): (&String, &Value)| -> Option<Vec<(char, String)>> {
        let (key, value): (String, String) = (key.nfc().collect(), value.as_str()?.nfc().collect());
        if let (Some(from), Some(to)) = (range(&key), range(&value)) {
            return (from.clone().count() == to.clone().count()).then(|| from.zip(to.map(String::from)).collect());
        }
        let from = key.parse().ok()?;
        (value.chars().count() <= MAX_REPLACEMENT).then(|| vec![(from, value)])
    };
    let mut all = HashMap::new();
    for rule in value.and_then(|value| faults.expect(value.as_object(), place, "an object")).into_iter().flatten() {
        let wanted = format!("a character and up to {MAX_REPLACEMENT} in its place, or two ranges of one length");
        all.extend(faults.expect(rules(rule), &inside(place, rule.0), wanted).into_iter().flatten());
        if all.len() > MAX_RULES {
            faults.fault(place, format!("has more than the limit of {MAX_RULES} characters"));
            break;
        }
    }
    all
}
