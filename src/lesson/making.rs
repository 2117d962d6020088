//! How well a learner makes each sign before the camera, which is kept apart from reading it, and what to ask next.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Clock, Entry, Event, History, Made, Memory, draw, vocabulary};
use crate::alphabet::{SignId, Table};
use crate::spell::Notation;

const LETTERS: usize = 10;
const WORDS: usize = 4;
/// Signs in a word.
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=6;
/// The weight from which a sign is weak. One miss makes it so until it has been made right twice.
const WEAK: f64 = 4.5;
/// The weight of a sign that has never been tried.
const UNTRIED: f64 = 4.0;

pub struct Making {
    memory: Memory,
    tried: BTreeSet<SignId>,
    /// How many were right with no correction, and how many the camera could judge.
    pub score: [usize; 2],
}

impl Making {
    pub fn of(history: &History, table: &Table, clock: &Clock) -> Self {
        let own = history.milestones.iter().filter(|milestone| milestone.alphabet_id == table.id);
        let made = own.filter_map(|milestone| match &milestone.event {
            Event::Made { sign, outcome } => Some((table.labelled(sign)?, milestone.time, *outcome)),
            _ => None,
        });
        let made: Vec<_> = made.collect();
        let judged = made.iter().filter(|(.., outcome)| *outcome != Made::Unsure);
        let sightings = judged.map(|&(sign, time, outcome)| (sign, time, outcome != Made::Right));
        Self {
            score: [sightings.clone().filter(|(.., is_missed)| !is_missed).count(), sightings.clone().count()],
            memory: Memory::from_sightings(sightings, clock),
            tried: made.iter().map(|(sign, ..)| *sign).collect(),
        }
    }

    fn weight(&self, sign: SignId) -> f64 {
        if self.tried.contains(&sign) { self.memory.weight(sign) } else { UNTRIED }
    }

    /// The weakest first.
    pub fn weak(&self) -> Vec<SignId> {
        let mut weak: Vec<SignId> = self.tried.iter().copied().filter(|&sign| self.weight(sign) > WEAK).collect();
        weak.sort_by(|&a, &b| self.weight(b).total_cmp(&self.weight(a)));
        weak
    }

    /// Those of the `known` signs that are weak, or due again, or have never been tried, in that order.
    pub fn wanted(&self, known: &[SignId]) -> Vec<SignId> {
        let is_wanted = |sign: &SignId| self.weight(*sign) >= UNTRIED || self.memory.is_due(*sign);
        let mut wanted: Vec<SignId> = known.iter().copied().filter(is_wanted).collect();
        wanted.sort_by_key(|&sign| (self.weight(sign) <= WEAK, !self.tried.contains(&sign)));
        wanted.truncate(LETTERS);
        wanted
    }

    /// A round of single signs: the weak ones, and others of those that are `known`.
    pub fn letters(&self, known: &[SignId], table: &Table, random: &mut Rng) -> Vec<Entry> {
        let weak: Vec<SignId> = self.weak().into_iter().take(LETTERS / 2).collect();
        let mut others = Self::singly(known.iter().copied().filter(|sign| !weak.contains(sign)), table);
        let mut round = Self::singly(weak, table);
        round.extend(self.drawn(&mut others, LETTERS - round.len(), random));
        random.shuffle(&mut round);
        round
    }

    /// A round of a teacher's `own` words, or else of common ones in the `known` signs. Weak signs are likelier in it.
    pub fn words(&self, own: Option<&[Entry]>, known: &[SignId], table: &Table, random: &mut Rng) -> Vec<Entry> {
        let is_fit =
            |word: &Entry| LENGTHS.contains(&word.signs.len()) && word.signs.iter().all(|sign| known.contains(sign));
        let mut words = own.map_or_else(|| vocabulary::common(table).into_iter().filter(is_fit).collect(), Vec::from);
        self.drawn(&mut words, if own.is_some() { LETTERS } else { WORDS }, random)
    }

    pub fn singly(signs: impl IntoIterator<Item = SignId>, table: &Table) -> Vec<Entry> {
        let entry =
            |sign: SignId| Entry { text: table[sign].label.clone(), signs: vec![sign], notation: Notation::default() };
        signs.into_iter().map(entry).collect()
    }

    fn drawn(&self, from: &mut Vec<Entry>, count: usize, random: &mut Rng) -> Vec<Entry> {
        let weight = |entry: &Entry| entry.signs.iter().map(|&sign| self.weight(sign)).fold(0.0, f64::max);
        std::iter::from_fn(|| draw(from, weight, random)).take(count).collect()
    }
}
