//! A round as it is stored: in words, with no sign of any table.

use serde::{Deserialize, Serialize};

use super::{DrillOptions, Round};
use crate::alphabet::Table;
use crate::lesson::{DrillKind, Entry};
use crate::spell::{Notation, Numbers, Style};
use crate::store::Named;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRound {
    id: String,
    list: Option<String>,
    drill: String,
    count: usize,
    longest: usize,
    speed: f32,
    adapts: bool,
    seed: Option<u64>,
    numbers: String,
    #[serde(default)]
    symbols: bool,
    #[serde(default)]
    is_repeat: bool,
    #[serde(default)]
    has_known_letters: bool,
    done: Vec<(String, bool)>,
    current: String,
    unasked: Vec<String>,
    /// With it, a test goes on in the order that everyone else gets.
    random: u64,
}

impl Round {
    pub fn saved(&self) -> SavedRound {
        let DrillOptions { kind, count, longest, speed, adapts, seed } = self.options;
        SavedRound {
            id: self.id.clone(),
            list: self.list.clone(),
            drill: kind.name().into(),
            count,
            longest,
            speed,
            adapts,
            seed,
            numbers: self.notation.numbers.name().into(),
            symbols: self.notation.symbols,
            is_repeat: self.is_repeat,
            has_known_letters: self.has_known_letters,
            done: self.done.iter().map(|(entry, read)| (entry.text.clone(), *read)).collect(),
            current: self.current.text.clone(),
            unasked: self.unasked.iter().map(|entry| entry.text.clone()).collect(),
            random: self.random.get_seed(),
        }
    }
}

impl SavedRound {
    /// `None` if it does not add up, or `table` cannot spell it.
    pub fn resumed(&self, table: &Table) -> Option<Round> {
        let Self { count, longest, speed, adapts, seed, .. } = *self;
        let (kind, numbers) = (DrillKind::named(&self.drill).ok()?, Numbers::named(&self.numbers).ok()?);
        let notation = Notation { numbers, symbols: self.symbols };
        let entry = |text: &String| Entry::new(text, table, notation).ok();
        let is_sound = count <= self.done.len() + 1 + self.unasked.len() && Style::SPEEDS.contains(&speed);
        is_sound.then_some(Round {
            id: self.id.clone(),
            options: DrillOptions { kind, count, longest, speed, adapts, seed },
            list: self.list.clone(),
            is_repeat: self.is_repeat,
            has_known_letters: self.has_known_letters,
            notation,
            current: entry(&self.current)?,
            done: self.done.iter().map(|(text, read)| Some((entry(text)?, *read))).collect::<Option<_>>()?,
            unasked: self.unasked.iter().map(entry).collect::<Option<_>>()?,
            random: fastrand::Rng::with_seed(self.random),
        })
    }
}
