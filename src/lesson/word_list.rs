//! A teacher's own words, as far as one alphabet can spell them.

use std::collections::HashSet;

use super::Entry;
use crate::alphabet::Table;
use crate::spell::Notation;

const MAX_SIGNS: usize = 60;

#[derive(Clone, Debug)]
pub struct WordList {
    pub name: String,
    pub entries: Vec<Entry>,
    pub notation: Notation,
}

impl WordList {
    /// The first `count` of its words, or all, once a `seed` has shuffled them. A quiz, its sheets and an assignment all
    /// take this order, and keys that were printed long ago still have it.
    pub fn in_order(&self, seed: Option<u64>, count: Option<usize>) -> Vec<Entry> {
        let mut entries = self.entries.clone();
        if let Some(mut random) = seed.map(fastrand::Rng::with_seed) {
            entries.sort_by_cached_key(|_| random.u64(..));
        }
        entries.truncate(count.unwrap_or(usize::MAX));
        entries
    }

    /// The `texts` that can be asked, and the others by their places among them, each with why it is left out.
    pub fn sift<'a>(
        name: &str,
        texts: impl Iterator<Item = &'a str>,
        table: &Table,
        notation: Notation,
    ) -> (Self, Vec<(usize, String)>) {
        let (mut entries, mut left_out, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (place, text) in texts.enumerate() {
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let why = match Entry::new(&text, table, notation) {
                Ok(entry) if entry.signs.len() > MAX_SIGNS => format!("it is longer than {MAX_SIGNS} signs"),
                Ok(_) if !seen.insert(text.to_lowercase()) => "it is in the list already".into(),
                Ok(entry) => {
                    entries.push(entry);
                    continue;
                }
                Err(why) => why.replace("no sign, so skipped:", "there is no sign for"),
            };
            left_out.push((place, why));
        }
        (Self { name: name.into(), entries, notation }, left_out)
    }
}
