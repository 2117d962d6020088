//! How well each sign is remembered, and when it is due, by the FSRS model of spaced review.

use std::collections::{BTreeMap, HashMap};

use chrono::DateTime;
use rs_fsrs::{Card, FSRS, Parameters, Rating};

use super::{Attempt, Clock, Entry, History};
use crate::alphabet::{SignId, Table};
use crate::spell::Notation;

/// Only so many of the latest answers are gone through, which is months of daily practice.
const LATEST: usize = 5000;
/// Days for which a sign must be expected to last, to be mastered. Two good days of reading it come to that.
const MASTERED: f64 = 7.0;
/// The weight of each sighting in a sign's share of misses, against all those before.
const RECENCY: f64 = 0.25;
/// How much likelier a sign that is always missed is asked than one that never is.
const WEIGHT_OF_MISSES: f64 = 20.0;

/// Of the signs that have been asked.
pub struct Memory {
    signs: BTreeMap<SignId, Recall>,
    today: i64,
}

struct Recall {
    card: Card,
    /// The share of its latest sightings in which it was missed.
    misses: f64,
    /// The day whose sightings are still being counted, how many there were, and how many were missed.
    day: (i64, f64, f64),
}

impl Recall {
    /// A day's sightings are one review, since a letter is seen many times in a lesson.
    fn close_day(&mut self, model: &FSRS) {
        let (day, seen, missed) = self.day;
        let rating = match missed / seen {
            0.0..0.1 => Rating::Good,
            0.1..0.34 => Rating::Hard,
            _ => Rating::Again,
        };
        self.card = model.next(self.card.clone(), midnight(day), rating).card;
    }
}

fn midnight(day: i64) -> DateTime<chrono::Utc> {
    DateTime::from_timestamp(day * 86_400, 0).unwrap_or_default()
}

impl Memory {
    /// For reading.
    pub fn of(history: &History, table: &Table, clock: &Clock) -> Self {
        let (mut sightings, mut words) = (Vec::new(), HashMap::new());
        let latest: Vec<&Attempt> = history.latest_in(&table.id).take(LATEST).collect();
        for attempt in latest.into_iter().rev().filter(|attempt| says_something(attempt)) {
            let read =
                || Entry::new(&attempt.word, table, Notation::default()).map(|entry| entry.signs).unwrap_or_default();
            for &sign in &*words.entry(&attempt.word).or_insert_with(read) {
                let is_missed = attempt.mistakes.iter().any(|[shown, _]| *shown == table[sign].label)
                    || (attempt.letters == 1 && (!attempt.right || attempt.hinted));
                sightings.push((sign, attempt.time, is_missed));
            }
        }
        Self::from_sightings(sightings, clock)
    }

    /// Each is a sign, a time in Unix seconds, and whether it was missed. The earliest comes first.
    pub fn from_sightings(sightings: impl IntoIterator<Item = (SignId, u64, bool)>, clock: &Clock) -> Self {
        let model = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let mut signs = BTreeMap::<SignId, Recall>::new();
        for (sign, time, is_missed) in sightings {
            let (day, missed) = (clock.day(time), f64::from(u8::from(is_missed)));
            let recall =
                signs.entry(sign).or_insert(Recall { card: Card::default(), misses: 0.0, day: (day, 0.0, 0.0) });
            if day > recall.day.0 {
                recall.close_day(&model);
                recall.day = (day, 0.0, 0.0);
            }
            recall.day = (recall.day.0, recall.day.1 + 1.0, recall.day.2 + missed);
            recall.misses += RECENCY * (missed - recall.misses);
        }
        signs.values_mut().for_each(|recall| recall.close_day(&model));
        Self { signs, today: clock.today() }
    }

    pub fn is_due(&self, sign: SignId) -> bool {
        self.signs.get(&sign).is_some_and(|recall| recall.card.due <= midnight(self.today) && recall.day.0 < self.today)
    }

    pub fn is_mastered(&self, sign: SignId) -> bool {
        self.signs.get(&sign).is_some_and(|recall| recall.card.stability >= MASTERED && recall.misses < RECENCY)
    }

    /// How much likelier a sign is to be asked than one that is well known.
    pub fn weight(&self, sign: SignId) -> f64 {
        1.0 + self.signs.get(&sign).map_or(0.0, |recall| WEIGHT_OF_MISSES * recall.misses)
            + f64::from(u8::from(self.is_due(sign)))
    }
}

/// A word that was guessed at or given up does not tell which of its letters are known, nor one whose answer was just shown.
fn says_something(attempt: &Attempt) -> bool {
    !attempt.repeated && (attempt.letters == 1 || !(attempt.is_guess() || attempt.is_given_up()))
}
