//! Chooses the words of a round, and its speed.

mod saved;

use std::collections::HashMap;
use std::ops::RangeInclusive;

pub use saved::SavedRound;

use super::{Attempt, Entry, History, Mark, Marking, WordList, vocabulary};
use crate::alphabet::{SignId, Table};
use crate::diagnostic::{Error, Result};
use crate::spell::Numbers;
use crate::store::Named;

/// An adapting speed stays within what people sign at.
const ADAPTED_SPEEDS: RangeInclusive<f32> = 0.5..=8.0;
/// Steps that settle where about two words in three are read at first sight.
const FASTER: f32 = 1.08;
const SLOWER: f32 = 0.85;
/// How much likelier a word becomes for each time that one of its letters was lately misread.
const WEIGHT_OF_A_MISS: f64 = 3.0;
const MOST_MISSES: usize = 4;

/// What a reading drill asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum DrillKind {
    /// Everyday words
    #[default]
    Words,
    /// People's names
    Names,
    /// Countries, cities and rivers
    Places,
    /// Strings of digits
    Digits,
    /// Words that one look-alike letter would turn into another
    Pairs,
    /// Everyday words with the moves between letters left out
    Holds,
}

impl Named for DrillKind {
    const NAMES: &[(&str, Self)] = &[
        ("words", Self::Words),
        ("names", Self::Names),
        ("places", Self::Places),
        ("digits", Self::Digits),
        ("pairs", Self::Pairs),
        ("holds", Self::Holds),
    ];
}

/// How a round is made up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrillOptions {
    pub kind: DrillKind,
    pub count: usize,
    /// The most signs in a word.
    pub longest: usize,
    /// Letters a second.
    pub speed: f32,
    pub adapts: bool,
    /// Gives everyone the same words at the same speed, whatever their history.
    pub seed: Option<u64>,
}

impl DrillOptions {
    pub const COUNTS: RangeInclusive<usize> = 1..=200;
    pub const LENGTHS: RangeInclusive<usize> = 2..=60;

    /// A seed fixes the speed, whatever `adapts` says.
    pub fn speed_adapts(&self) -> bool {
        self.adapts && self.seed.is_none()
    }
}

impl Default for DrillOptions {
    fn default() -> Self {
        Self { kind: DrillKind::Words, count: 10, longest: 6, speed: 1.5, adapts: true, seed: None }
    }
}

pub struct Round {
    /// Its answers are recorded with it.
    pub id: String,
    /// Its `count` is what the words allow, and its `speed` is the present one.
    pub options: DrillOptions,
    /// The name of the list, if the words are the user's own. Nothing then says whether letters or digits are asked.
    pub list: Option<String>,
    pub current: Entry,
    /// The words before the current one, and whether each was read.
    pub done: Vec<(Entry, bool)>,
    unasked: Vec<Entry>,
    random: fastrand::Rng,
}

impl Round {
    /// A `list`'s words stand in for the drill's, at any length. `chance` stands in for a seed that the options lack.
    pub fn new(
        options: DrillOptions,
        list: Option<&WordList>,
        table: &Table,
        history: &History,
        chance: u64,
    ) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(options.seed.unwrap_or(chance));
        let mut unasked = list.map_or_else(|| candidates(&options, table, &mut random), |list| list.entries.clone());
        if unasked.is_empty() {
            return Err(Error::new(format!(
                "this drill has nothing of up to {} signs that {} can spell",
                options.longest, table.source
            )));
        }
        let options = DrillOptions { count: options.count.min(unasked.len()), ..options };
        let current = draw(&mut unasked, &options, table, history, &mut random);
        let id = format!("{chance:016x}");
        Ok(Self { id, options, list: list.map(|list| list.name.clone()), current, done: Vec::new(), unasked, random })
    }

    /// Who spells the current word, where each word has another signer. A test has the same ones for everyone.
    pub fn signer(&self) -> u32 {
        let seed = self.options.seed.or(u64::from_str_radix(&self.id, 16).ok()).unwrap_or_default();
        fastrand::Rng::with_seed(seed).u32(1..=9000) + self.done.len() as u32
    }

    /// Reads a list's words again, for another way of signing numbers. The built-in drills always ask digits.
    pub fn set_numbers(&mut self, numbers: Numbers, table: &Table) {
        for entry in self.unasked.iter_mut().chain([&mut self.current]).filter(|_| self.list.is_some()) {
            if let Ok(again) = Entry::new(&entry.text, table, numbers) {
                *entry = again;
            }
        }
    }

    /// How many of the words before the current one were read.
    pub fn words_read(&self) -> usize {
        self.done.iter().filter(|(_, read)| *read).count()
    }

    /// Its list's name, or its drill's.
    pub fn name(&self) -> &str {
        self.list.as_deref().unwrap_or(self.options.kind.name())
    }

    /// What the learner is told to expect.
    pub fn prompt(&self) -> &'static str {
        match self.options.kind {
            _ if self.list.is_some() => "From the list",
            DrillKind::Words | DrillKind::Holds => "A word, in letters",
            DrillKind::Names => "A name, in letters",
            DrillKind::Places => "A place, in letters",
            DrillKind::Digits => "A string of digits",
            DrillKind::Pairs => "Letters, with a look-alike among them",
        }
    }

    pub fn mark(&self, answer: &str, table: &Table) -> Marking {
        Marking::new(&self.current.signs, answer, table, self.current.numbers, self.list.is_some())
    }

    /// Marks an answer to the current word, which was spelled at `speed`, and adapts the round's own speed. `time` is in
    /// Unix seconds.
    pub fn answer(&mut self, answer: &str, replays: u32, speed: f32, table: &Table, time: u64) -> (Marking, Attempt) {
        let marking = self.mark(answer, table);
        let label = |sign: Option<SignId>| sign.map_or_else(String::new, |sign| table[sign].label.clone());
        let wrong = marking.0.iter().filter(|mark| !mark.is_right() && !answer.trim().is_empty());
        let attempt = Attempt {
            time,
            alphabet: table.name.clone(),
            alphabet_id: table.id.clone(),
            round: self.id.clone(),
            drill: self.name().into(),
            word: self.current.text.clone(),
            answer: answer.trim().into(),
            right: marking.is_right(),
            speed,
            replays,
            letters: self.current.signs.len(),
            letters_right: marking.0.iter().filter(|mark| mark.is_right()).count(),
            mistakes: wrong.map(|&mark: &Mark| [label(mark.shown()), label(mark.typed())]).collect(),
        };
        if self.options.speed_adapts() && (!attempt.right || replays == 0) {
            let (speed, step) = (self.options.speed, if attempt.right { FASTER } else { SLOWER });
            let adapted = (speed * step).clamp(ADAPTED_SPEEDS.start().min(speed), ADAPTED_SPEEDS.end().max(speed));
            self.options.speed = (adapted * 100.0).round() / 100.0;
        }
        (marking, attempt)
    }

    /// Goes on from a word that was, or was not, `read`. Returns whether there is another.
    pub fn next(&mut self, read: bool, table: &Table, history: &History) -> bool {
        self.done.push((self.current.clone(), read));
        let goes_on = self.done.len() < self.options.count;
        if goes_on {
            self.current = draw(&mut self.unasked, &self.options, table, history, &mut self.random);
        }
        goes_on
    }
}

/// Takes one of the `entries`, which must not be empty.
fn draw(
    entries: &mut Vec<Entry>,
    options: &DrillOptions,
    table: &Table,
    history: &History,
    random: &mut fastrand::Rng,
) -> Entry {
    let mut misses = table.per_sign(|_| 0);
    for ([shown, _], count) in history.confusions(&table.id).into_iter().filter(|_| options.seed.is_none()) {
        table.labelled(shown).inspect(|&sign| misses[sign] += count);
    }
    let weight = |entry: &Entry| {
        1.0 + WEIGHT_OF_A_MISS * entry.signs.iter().map(|&sign| misses[sign]).max().unwrap_or(0).min(MOST_MISSES) as f64
    };
    let mut left = random.f64() * entries.iter().map(weight).sum::<f64>();
    let chosen = entries.iter().position(|entry| {
        left -= weight(entry);
        left < 0.0
    });
    entries.remove(chosen.unwrap_or(0))
}

fn candidates(options: &DrillOptions, table: &Table, random: &mut fastrand::Rng) -> Vec<Entry> {
    let mut entries = match options.kind {
        DrillKind::Words | DrillKind::Holds => vocabulary::words(table),
        DrillKind::Names => vocabulary::names(table),
        DrillKind::Places => vocabulary::places(table),
        DrillKind::Pairs => look_alike_pairs(table),
        DrillKind::Digits => {
            let longest = options.longest.clamp(2, 10) as u32;
            let mut strings: Vec<String> = (0..1000)
                .map(|_| (0..random.u32(longest.min(3)..=longest)).map(|_| random.digit(10)).collect())
                .collect();
            strings.sort();
            strings.dedup();
            strings.iter().filter_map(|digits| Entry::new(digits, table, Numbers::Digits).ok()).collect()
        }
    };
    entries.retain(|entry| entry.signs.len() <= options.longest);
    entries
}

/// Words such as "mine" and "nine", which no guess from context can tell apart.
fn look_alike_pairs(table: &Table) -> Vec<Entry> {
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
mod tests;
