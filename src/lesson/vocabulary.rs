//! Words that an alphabet can spell, and the built-in lists of them.

use crate::alphabet::Alphabet;
use crate::spell::{Numbers, text};

const NAMES: &str = include_str!("../../assets/words/en-names.txt");
const PLACES: &str = include_str!("../../assets/words/en-places.txt");
const WORDS: [(&str, &str); 2] =
    [("en", include_str!("../../assets/words/en-words.txt")), ("de", include_str!("../../assets/words/de-words.txt"))];

/// A word or a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub text: String,
    /// Indices into the alphabet.
    pub signs: Vec<usize>,
}

impl Entry {
    /// Fails, with the reason, if any letter or symbol has no sign.
    pub fn new(text: &str, alphabet: &Alphabet, numbers: Numbers) -> Result<Self, String> {
        let reading = text::read(text, alphabet, numbers).map_err(|error| error.to_string())?;
        if !reading.is_whole || reading.tokens.is_empty() {
            return Err(reading.notice.unwrap_or_else(|| "it has no letters or digits".into()));
        }
        Ok(Self { text: text.into(), signs: reading.tokens.iter().map(|token| token.sign).collect() })
    }
}

fn spellable(list: &str, alphabet: &Alphabet) -> Vec<Entry> {
    list.lines().filter_map(|line| Entry::new(line, alphabet, Numbers::Digits).ok()).collect()
}

/// In the alphabet's language, or else in English.
pub fn words(alphabet: &Alphabet) -> Vec<Entry> {
    spellable(
        WORDS.iter().find(|(language, _)| *language == alphabet.teaching.language).unwrap_or(&WORDS[0]).1,
        alphabet,
    )
}

pub fn names(alphabet: &Alphabet) -> Vec<Entry> {
    spellable(NAMES, alphabet)
}

pub fn places(alphabet: &Alphabet) -> Vec<Entry> {
    spellable(PLACES, alphabet)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_entry_can_be_spelled() {
        let (asl, dgs) = (Alphabet::asl(), Alphabet::open("dgs", crate::rig::Rig::built_in()).unwrap());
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
