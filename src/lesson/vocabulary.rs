//! Words that an alphabet can spell, and the built-in lists of them.

use super::marking::points;
use crate::alphabet::{SignId, Table};
use crate::spell::{Notation, Style, text};
use crate::store;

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

/// The built-in list of a `kind` in the alphabet's language, as its country has it if that differs. Or else in English.
fn list(kind: &str, table: &Table) -> &'static str {
    let tag = table.teaching.language.as_str();
    let languages = [tag, tag.split('-').next().unwrap_or(tag), "en"];
    languages.iter().find_map(|language| store::bundled(&format!("words/{language}-{kind}.txt"))).unwrap_or_default()
}

/// Each word with its topic. A line is a topic, a colon, and its words.
fn by_topic(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = list.lines().filter_map(|line| line.split_once(": "));
    lines.flat_map(|(topic, words)| words.split(' ').map(move |word| (word, topic)))
}

pub fn words(table: &Table) -> Vec<Entry> {
    spellable(list("words", table), table)
}

/// Words and names that any beginner knows.
pub fn common(table: &Table) -> Vec<Entry> {
    let words = by_topic(list("topics", table));
    words.filter_map(|(word, _)| Entry::new(word, table, Notation::default()).ok()).collect()
}

/// Of a common word, as a clue.
pub fn topic_of(word: &str, table: &Table) -> Option<&'static str> {
    by_topic(list("topics", table)).find(|(known, _)| *known == word).map(|(_, topic)| topic)
}

/// Common ones. They are the first topic.
pub fn first_names(table: &Table) -> Vec<&'static str> {
    by_topic(list("topics", table).lines().next().unwrap_or_default()).map(|(name, _)| name).collect()
}

pub fn surnames(table: &Table) -> Vec<&'static str> {
    list("surnames", table).lines().collect()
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
    spellable(list("names", table), table)
}

pub fn places(table: &Table) -> Vec<Entry> {
    spellable(list("places", table), table)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Listing;

    #[test]
    fn each_alphabet_has_lists_of_its_own_and_can_spell_all_of_them() {
        for listing in Listing::all() {
            let (table, _) = Table::read(listing.table().unwrap().as_bytes(), "t").unwrap();
            let is_english = listing.language == "en";
            for (kind, least) in
                [("words", [300, 1500]), ("names", [100, 400]), ("places", [50, 300]), ("surnames", [30, 60])]
            {
                let own = store::bundled(&format!("words/{}-{kind}.txt", table.teaching.language));
                assert_eq!(own, Some(list(kind, &table)), "{} {kind}", listing.id);
                let distinct: std::collections::HashSet<_> = own.unwrap().lines().collect();
                assert_eq!(spellable(own.unwrap(), &table).len(), distinct.len(), "{} {kind}", listing.id);
                assert!(distinct.len() >= least[usize::from(is_english)], "{} {kind}", listing.id);
            }
            let distinct: std::collections::HashSet<_> =
                by_topic(list("topics", &table)).map(|(word, _)| word).collect();
            assert_eq!(common(&table).len(), distinct.len(), "{}", listing.id);
            let used: std::collections::HashSet<_> = words(&table).into_iter().flat_map(|word| word.signs).collect();
            let mut letters = table.letters().filter(|&sign| !table[sign].label.contains(char::is_numeric));
            assert_eq!(
                letters.find(|sign| !used.contains(sign)).map(|sign| &table[sign].label),
                None,
                "{}",
                listing.id
            );
        }
    }
}
