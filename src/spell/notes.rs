//! Tells the user what in a text was changed or skipped, and which alphabet would have spelled it.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use crate::alphabet::{Listing, Orthography, Table, capital};

/// How many changes, and how many skips, a notice names.
const MAX_NAMED: usize = 12;
/// Skipped letters that are enough to tell which alphabet a text is in.
const MAX_SAMPLE: usize = 64;

#[derive(Default)]
pub struct Notes {
    changed: Named,
    skipped: Named,
    without_source: Named,
    as_digits: Named,
    /// The first distinct letters of those that were skipped, in capitals.
    sample: BTreeSet<char>,
}

/// The first few distinct items of a kind.
#[derive(Default)]
struct Named(Vec<String>);

impl Named {
    fn add(&mut self, item: impl FnOnce() -> String) {
        if self.0.len() <= MAX_NAMED {
            let item = item();
            if !self.0.contains(&item) {
                self.0.push(if self.0.len() == MAX_NAMED { "and more".into() } else { item });
            }
        }
    }
}

impl Notes {
    pub fn change(&mut self, cluster: &str, spelled: &str) {
        self.changed.add(|| format!("{} as {spelled}", shown(cluster)));
    }

    pub fn skip(&mut self, cluster: &str, rules: &Orthography) {
        let letter = cluster.nfkc().next().filter(|letter| letter.is_alphabetic());
        if letter.is_some_and(|letter| rules.lacks_source(letter)) {
            return self.without_source.add(|| shown(cluster));
        }
        self.skipped.add(|| shown(cluster));
        self.sample.extend(letter.map(capital).filter(|_| self.sample.len() < MAX_SAMPLE));
    }

    pub fn give_as_digits(&mut self, number: &str) {
        self.as_digits.add(|| number.chars().take(20).collect());
    }

    pub fn is_whole(&self) -> bool {
        self.skipped.0.is_empty() && self.without_source.0.is_empty()
    }

    /// The built-in alphabet that has most of the skipped letters, or else their script if `table` lacks that.
    pub fn suggestion(&self, table: &Table) -> Option<&'static Listing> {
        if self.sample.is_empty() {
            return None;
        }
        let own: Vec<Script> = table.letters().flat_map(|sign| table[sign].label.chars()).filter_map(script).collect();
        let score = |listing: &Listing| {
            let theirs = listing.letters.chars().find_map(script).filter(|theirs| !own.contains(theirs));
            let count = |has: &dyn Fn(char) -> bool| self.sample.iter().filter(|&&letter| has(letter)).count();
            count(&|letter| listing.letters.contains(letter))
                + count(&|letter| theirs.is_some() && script(letter) == theirs)
        };
        let others =
            Listing::all().iter().filter(|listing| Some(&listing.id) != table.id.built_in().map(|own| &own.id));
        others.rev().max_by_key(|listing| score(listing)).filter(|listing| score(listing) > 0)
    }

    pub fn notice(&self, suggestion: Option<&Listing>) -> Option<String> {
        let parts = [
            ("spelled", &self.changed.0, ", "),
            ("no sign, so skipped:", &self.skipped.0, " "),
            ("no source gives a sign, so skipped:", &self.without_source.0, " "),
            ("no counting form, so given as digits:", &self.as_digits.0, " "),
        ];
        let parts = parts
            .iter()
            .filter(|part| !part.1.is_empty())
            .map(|(verb, items, comma)| format!("{verb} {}", items.join(comma)));
        let advice = suggestion.map(|Listing { name, id, .. }| format!("try the {name}, named {id}"));
        Some(parts.chain(advice).collect::<Vec<_>>().join("; ")).filter(|notice| !notice.is_empty())
    }
}

/// The two kana count as one.
fn script(letter: char) -> Option<Script> {
    match letter.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Katakana => Some(Script::Hiragana),
        other => Some(other),
    }
}

/// Safe to print: control characters could drive a terminal.
fn shown(cluster: &str) -> String {
    let visible = |character: char| {
        if character.is_control() { format!("U+{:04X}", u32::from(character)) } else { character.into() }
    };
    cluster.nfc().take(4).map(visible).collect()
}
