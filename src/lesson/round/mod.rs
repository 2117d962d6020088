//! Chooses the words of a round, and its speed.

mod saved;

use std::ops::RangeInclusive;

pub use saved::SavedRound;

use super::{Attempt, DrillKind, Entry, History, WordList};
use crate::alphabet::{SignId, Table};
use crate::diagnostic::{Error, Result};
use crate::spell::Notation;
use crate::store::Named;

/// An adapting speed stays within what people sign at.
const ADAPTED_SPEEDS: RangeInclusive<f32> = 0.5..=8.0;
/// Steps that settle where about two words in three are read at first sight.
const FASTER: f32 = 1.08;
const SLOWER: f32 = 0.85;
/// How much likelier a word becomes for each time that one of its letters was lately misread.
const WEIGHT_OF_A_MISS: f64 = 3.0;
const MOST_MISSES: usize = 4;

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
    /// The name of the list, if the words are the user's own.
    pub list: Option<String>,
    /// Its words have just been missed, and shown.
    pub is_repeat: bool,
    /// Words with letters that the learner has yet to meet were left out.
    pub has_known_letters: bool,
    pub current: Entry,
    /// The words before the current one, and whether each was read.
    pub done: Vec<(Entry, bool)>,
    unasked: Vec<Entry>,
    notation: Notation,
    random: fastrand::Rng,
}

impl Round {
    /// A `list`'s words stand in for the drill's, at any length. `chance` stands in for a seed that the options lack.
    /// A built-in drill that is no test leaves out words with `unmet` letters, if it has any others.
    pub fn new(
        options: DrillOptions,
        list: Option<&WordList>,
        table: &Table,
        history: &History,
        unmet: &[SignId],
        chance: u64,
    ) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(options.seed.unwrap_or(chance));
        let mut unasked =
            list.map_or_else(|| options.kind.entries(options.longest, table, &mut random), |list| list.entries.clone());
        if unasked.is_empty() {
            let limit = if options.kind.has_length() {
                format!(" of up to {} letters", options.longest)
            } else {
                String::new()
            };
            return Err(Error::new(format!("this drill has nothing{limit} that the {} can spell", table.name)));
        }
        let is_readable = |entry: &Entry| entry.signs.iter().all(|sign| !unmet.contains(sign));
        let has_known_letters =
            !unmet.is_empty() && list.is_none() && options.seed.is_none() && unasked.iter().any(is_readable);
        if has_known_letters {
            unasked.retain(is_readable);
        }
        let options = DrillOptions { count: options.count.min(unasked.len()), ..options };
        let current = draw(&mut unasked, &options, table, history, &mut random);
        let notation = list.map_or(options.kind.notation(), |list| list.notation);
        let id = format!("{chance:016x}");
        Ok(Self {
            id,
            options,
            list: list.map(|list| list.name.clone()),
            is_repeat: false,
            has_known_letters,
            notation,
            current,
            done: Vec::new(),
            unasked,
            random,
        })
    }

    /// Who spells the current word, where each word has another signer. A test has the same ones for everyone.
    pub fn signer(&self) -> u32 {
        let seed = self.options.seed.or(u64::from_str_radix(&self.id, 16).ok()).unwrap_or_default();
        Self::signer_of(seed, self.done.len())
    }

    pub fn signer_of(seed: u64, word: usize) -> u32 {
        fastrand::Rng::with_seed(seed).u32(1..=9000) + word as u32
    }

    /// A round of the words that were not read in this one.
    pub fn of_missed(&self, chance: u64) -> Option<Self> {
        let mut unasked: Vec<Entry> =
            self.done.iter().filter(|(_, read)| !read).map(|(entry, _)| entry.clone()).collect();
        let (options, mut random) =
            (DrillOptions { count: unasked.len(), ..self.options }, fastrand::Rng::with_seed(chance));
        let (id, current) = (format!("{chance:016x}"), super::draw(&mut unasked, |_| 1.0, &mut random)?);
        Some(Self {
            id,
            options,
            list: self.list.clone(),
            is_repeat: true,
            has_known_letters: self.has_known_letters,
            notation: self.notation,
            current,
            done: Vec::new(),
            unasked,
            random,
        })
    }

    /// Reads a list's words again, for another way of signing numbers or symbols. A built-in drill has its own.
    pub fn set_notation(&mut self, notation: Notation, table: &Table) {
        self.notation = if self.list.is_some() { notation } else { self.notation };
        for entry in self.unasked.iter_mut().chain([&mut self.current]).filter(|_| self.list.is_some()) {
            if let Ok(again) = Entry::new(&entry.text, table, notation) {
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
    pub fn clue(&self, table: &Table) -> String {
        match self.list {
            Some(_) => format!("{} from the list", self.current.clue()),
            None => self.options.kind.clue(&self.current, table).into(),
        }
    }

    /// All its words, as they would be asked.
    pub fn into_words(mut self, table: &Table) -> Vec<Entry> {
        while self.next(true, table, &History::default()) {}
        self.done.into_iter().map(|(entry, _)| entry).collect()
    }

    /// Has the speed follow an answer.
    pub fn adapt(&mut self, attempt: &Attempt) {
        let was_too_fast = !attempt.right || attempt.asked_speed.is_some();
        if self.options.speed_adapts() && !self.is_repeat && (was_too_fast || attempt.replays == 0) {
            let (speed, step) = (self.options.speed, if was_too_fast { SLOWER } else { FASTER });
            let adapted = (speed * step).clamp(ADAPTED_SPEEDS.start().min(speed), ADAPTED_SPEEDS.end().max(speed));
            self.options.speed = (adapted * 100.0).round() / 100.0;
        }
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
    super::draw(entries, weight, random).unwrap_or_else(|| entries.remove(0))
}

#[cfg(test)]
mod tests;
