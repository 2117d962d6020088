//! The kinds of reading drill, and the words of each.

use std::collections::HashMap;

use fastrand::Rng;

use super::{Entry, details, vocabulary};
use crate::alphabet::{SignId, Table};
use crate::spell::{Notation, Numbers};
use crate::store::Named;

/// How many made-up entries a round draws from.
const MADE_UP: usize = 300;

/// What a reading drill asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum DrillKind {
    /// Everyday words
    #[default]
    Words,
    /// Common words, each with its category as a clue
    Clues,
    /// People's names
    Names,
    /// A first name and a last name
    FullNames,
    /// Countries, cities and rivers
    Places,
    /// Strings of digits
    Digits,
    /// Numbers to 100, in their counting forms
    Counting,
    /// Phone numbers
    Phones,
    /// Street addresses
    Addresses,
    /// E-mail and web addresses, with their symbols
    Emails,
    /// Words that one look-alike letter would turn into another
    Pairs,
    /// Everyday words with the moves between letters left out
    Holds,
}

impl Named for DrillKind {
    const NAMES: &[(&str, Self)] = &[
        ("words", Self::Words),
        ("clues", Self::Clues),
        ("names", Self::Names),
        ("full-names", Self::FullNames),
        ("places", Self::Places),
        ("digits", Self::Digits),
        ("counting", Self::Counting),
        ("phones", Self::Phones),
        ("addresses", Self::Addresses),
        ("emails", Self::Emails),
        ("pairs", Self::Pairs),
        ("holds", Self::Holds),
    ];
}

impl DrillKind {
    /// What a menu calls it, and what the learner is told to expect.
    fn wording(self) -> [&'static str; 2] {
        match self {
            Self::Words => ["Everyday words", "A word"],
            Self::Clues => ["Words with a clue", "A word"],
            Self::Names => ["First names", "A first name"],
            Self::FullNames => ["Full names", "A first and last name"],
            Self::Places => ["Places", "A place"],
            Self::Digits => ["Digits", "A string of digits"],
            Self::Counting => ["Counting to 100", "A number up to 100"],
            Self::Phones => ["Phone numbers", "A phone number"],
            Self::Addresses => ["Street addresses", "A house number and a street"],
            Self::Emails => ["E-mail and web addresses", "An e-mail or web address"],
            Self::Pairs => ["Look-alike words", "A word with a look-alike letter"],
            Self::Holds => ["Still letters, with no moves", "A word"],
        }
    }

    pub fn title(self) -> &'static str {
        self.wording()[0]
    }

    pub fn clue(self, entry: &Entry, table: &Table) -> &'static str {
        vocabulary::topic_of(&entry.text, table).filter(|_| self == Self::Clues).unwrap_or(self.wording()[1])
    }

    /// Whether its words can be kept short. The others are as long as they are in life.
    pub fn has_length(self) -> bool {
        !matches!(self, Self::FullNames | Self::Counting | Self::Phones | Self::Addresses | Self::Emails)
    }

    pub fn notation(self) -> Notation {
        Notation {
            numbers: if self == Self::Counting { Numbers::Count } else { Numbers::Digits },
            symbols: self == Self::Emails,
        }
    }

    /// All that it can ask in a `table`, of up to `longest` signs.
    pub(super) fn entries(self, longest: usize, table: &Table, random: &mut Rng) -> Vec<Entry> {
        let mut made_up = |count: usize, make: &dyn Fn(&mut Rng) -> String| {
            let mut texts: Vec<String> = (0..count).map(|_| make(random)).collect();
            texts.sort();
            texts.dedup();
            texts.iter().filter_map(|text| Entry::new(text, table, self.notation()).ok()).collect()
        };
        let mut entries: Vec<Entry> = match self {
            Self::Words | Self::Holds => vocabulary::words(table),
            Self::Clues => vocabulary::common(table),
            Self::Names => vocabulary::names(table),
            Self::Places => vocabulary::places(table),
            Self::Pairs => look_alike_pairs(table),
            Self::Digits => {
                let longest = longest.clamp(2, 10) as u32;
                made_up(1000, &|random| (0..random.u32(longest.min(3)..=longest)).map(|_| random.digit(10)).collect())
            }
            Self::Counting => {
                let is_counted = |number: &u32| {
                    *number <= table.digits_count_to || table.counting_form(&number.to_string()).is_some()
                };
                (1..=100)
                    .filter(is_counted)
                    .filter_map(|number| Entry::new(&number.to_string(), table, self.notation()).ok())
                    .collect()
            }
            Self::FullNames => made_up(MADE_UP, &|random| details::full_name(table, random)),
            Self::Phones => made_up(MADE_UP, &details::phone_number),
            Self::Addresses => made_up(MADE_UP, &details::address),
            Self::Emails => made_up(MADE_UP, &|random| details::email_address(table, random)),
        };
        entries.retain(|entry| match self {
            // An alphabet with no symbols would only pause in a web address.
            Self::Emails => entry.signs.iter().any(|&sign| table.is_symbol(sign)),
            _ => entry.signs.len() <= longest || !self.has_length(),
        });
        entries
    }
}

/// Words such as "mine" and "nine", which no guess from context can tell apart.
pub(super) fn look_alike_pairs(table: &Table) -> Vec<Entry> {
    let words = vocabulary::words(table);
    let mut by_rest: HashMap<(&[SignId], &[SignId]), Vec<SignId>> = HashMap::new();
    for (signs, at) in words.iter().flat_map(|word| (0..word.signs.len()).map(|at| (&word.signs, at))) {
        by_rest.entry((&signs[..at], &signs[at + 1..])).or_default().push(signs[at]);
    }
    let has_partner = |Entry { signs, .. }: &&Entry| {
        (0..signs.len()).any(|at| {
            by_rest[&(&signs[..at], &signs[at + 1..])]
                .iter()
                .any(|&other| other != signs[at] && table.teaching.group_of(other, signs[at]).is_some())
        })
    };
    words.iter().filter(has_partner).cloned().collect()
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;
    use crate::alphabet::{Alphabet, Listing};
    use crate::rig::Rig;

    #[test]
    fn every_drill_is_made_in_every_alphabet_and_those_of_words_are_never_empty() {
        for Listing { id, .. } in Listing::all() {
            let table = Alphabet::open(id.as_str(), Rig::built_in()).unwrap().table;
            for &(name, kind) in DrillKind::NAMES {
                let is_empty = kind.entries(8, &table, &mut Rng::with_seed(1)).is_empty();
                assert!(!is_empty || !["words", "names", "full-names", "places"].contains(&name), "{name} in {id:?}");
            }
        }
    }
}
