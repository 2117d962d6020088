//! Words that an alphabet can spell, and the built-in lists of them.

use crate::alphabet::{SignId, Table};
use crate::spell::{Numbers, text};

const NAMES: &str = include_str!("../../assets/words/en-names.txt");
const PLACES: &str = include_str!("../../assets/words/en-places.txt");
const WORDS: [(&str, &str); 2] =
    [("en", include_str!("../../assets/words/en-words.txt")), ("de", include_str!("../../assets/words/de-words.txt"))];

/// A word or a phrase, as the signs of one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub text: String,
    pub signs: Vec<SignId>,
    /// How its numbers were read. It must be spelled and marked in the same way.
    pub numbers: Numbers,
}

impl Entry {
    /// Fails, with the reason, if any letter or symbol has no sign.
    pub fn new(text: &str, table: &Table, numbers: Numbers) -> Result<Self, String> {
        let reading = text::read(text, table, numbers).map_err(|error| error.to_string())?;
        if !reading.is_whole || reading.tokens.is_empty() {
            return Err(reading.notice.unwrap_or_else(|| "it has no letters or digits".into()));
        }
        Ok(Self { text: text.into(), signs: reading.tokens.iter().map(|token| token.sign).collect(), numbers })
    }
}

fn spellable(list: &str, table: &Table) -> Vec<Entry> {
    list.lines().filter_map(|line| Entry::new(line, table, Numbers::Digits).ok()).collect()
}

/// In the alphabet's language, or else in English.
pub fn words(table: &Table) -> Vec<Entry> {
    spellable(WORDS.iter().find(|(language, _)| *language == table.teaching.language).unwrap_or(&WORDS[0]).1, table)
}

pub fn names(table: &Table) -> Vec<Entry> {
    spellable(NAMES, table)
}

pub fn places(table: &Table) -> Vec<Entry> {
    spellable(PLACES, table)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;

    #[test]
    fn every_built_in_entry_can_be_spelled() {
        let (asl, dgs) = (Alphabet::asl().table, Alphabet::open("dgs", crate::rig::Rig::built_in()).unwrap().table);
        for (entries, list, least) in [
            (words(&asl), WORDS[0].1, 1500),
            (words(&dgs), WORDS[1].1, 300),
            (names(&asl), NAMES, 400),
            (places(&asl), PLACES, 300),
        ] {
            assert_eq!(entries.len(), list.lines().collect::<std::collections::HashSet<_>>().len());
            assert!(entries.len() >= least);
        }
    }
}
