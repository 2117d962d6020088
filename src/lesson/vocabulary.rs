//! Words that an alphabet can spell, and the built-in lists of them.

use super::marking::points;
use crate::alphabet::{SignId, Table};
use crate::spell::{Notation, Style, text};

const NAMES: &str = include_str!("../../assets/words/en-names.txt");
const PLACES: &str = include_str!("../../assets/words/en-places.txt");
const WORDS: [(&str, &str); 2] =
    [("en", include_str!("../../assets/words/en-words.txt")), ("de", include_str!("../../assets/words/de-words.txt"))];
/// The commonest words and names. Each line is a topic, a colon, and its words.
const TOPICS: [(&str, &str); 2] = [
    ("en", include_str!("../../assets/words/en-topics.txt")),
    ("de", include_str!("../../assets/words/de-topics.txt")),
];

/// A word or a phrase, as the signs of one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub text: String,
    pub signs: Vec<SignId>,
    /// How its numbers and symbols were read. It must be spelled and marked in the same way.
    pub notation: Notation,
}

impl Entry {
    /// Fails, with the reason, if any letter or symbol has no sign.
    pub fn new(text: &str, table: &Table, mut notation: Notation) -> Result<Self, String> {
        // A pause would not tell 19.99 from 19 99.
        notation.symbols |= points(text).any(|(at, point)| point != ':' && text[at..].starts_with(point));
        let reading = text::read(text, table, notation).map_err(|error| error.to_string())?;
        if !reading.is_whole || reading.tokens.is_empty() {
            return Err(reading.notice.unwrap_or_else(|| "it has no letters or digits".into()));
        }
        Ok(Self { text: text.into(), signs: reading.tokens.iter().map(|token| token.sign).collect(), notation })
    }

    /// `style`, with the entry's own numbers and symbols.
    pub fn styled(&self, style: Style) -> Style {
        Style { numbers: self.notation.numbers, symbols: self.notation.symbols, ..style }
    }

    /// What a learner is told to expect of a list's entry. Some digits look just like letters.
    pub fn clue(&self) -> &'static str {
        match (self.text.contains(char::is_alphabetic), self.text.contains(char::is_numeric)) {
            (_, false) => "A word",
            (false, true) => "A number",
            (true, true) => "Letters and digits",
        }
    }
}

fn spellable(list: &str, table: &Table) -> Vec<Entry> {
    list.lines().filter_map(|line| Entry::new(line, table, Notation::default()).ok()).collect()
}

/// The list in the alphabet's language, or else in English.
fn in_language(lists: &[(&str, &'static str)], table: &Table) -> &'static str {
    lists.iter().find(|(language, _)| *language == table.teaching.language).unwrap_or(&lists[0]).1
}

/// Each word with its topic.
fn by_topic(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = list.lines().filter_map(|line| line.split_once(": "));
    lines.flat_map(|(topic, words)| words.split(' ').map(move |word| (word, topic)))
}

pub fn words(table: &Table) -> Vec<Entry> {
    spellable(in_language(&WORDS, table), table)
}

/// Words and names that any beginner knows.
pub fn common(table: &Table) -> Vec<Entry> {
    let words = by_topic(in_language(&TOPICS, table));
    words.filter_map(|(word, _)| Entry::new(word, table, Notation::default()).ok()).collect()
}

/// Of a common word, as a clue.
pub fn topic_of(word: &str, table: &Table) -> Option<&'static str> {
    by_topic(in_language(&TOPICS, table)).find(|(known, _)| *known == word).map(|(_, topic)| topic)
}

/// Common ones, with no accents. They are the first topic.
pub fn first_names() -> Vec<&'static str> {
    by_topic(TOPICS[0].1.lines().next().unwrap_or_default()).map(|(name, _)| name).collect()
}

/// Takes one of the `entries`, each as likely as its `weight` is great. One that weighs nothing is never taken.
pub fn draw(entries: &mut Vec<Entry>, weight: impl Fn(&Entry) -> f64, random: &mut fastrand::Rng) -> Option<Entry> {
    let mut left = random.f64() * entries.iter().map(&weight).sum::<f64>();
    let chosen = entries.iter().position(|entry| {
        left -= weight(entry);
        left < 0.0
    });
    chosen.map(|chosen| entries.remove(chosen))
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
        for (table, (_, list)) in [asl, dgs].iter().zip(TOPICS) {
            let distinct: std::collections::HashSet<_> = by_topic(list).map(|(word, _)| word).collect();
            assert_eq!(common(table).len(), distinct.len());
        }
    }
}
