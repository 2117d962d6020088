//! What a learner has answered, and what it adds up to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Attempt, Clock, DrillKind, Milestone};
use crate::alphabet::AlphabetId;
use crate::spell::Style;

/// Confusions are counted over this many words, so that one that has been overcome fades.
const RECENT: usize = 150;
/// A pause of this many seconds ends a stretch of practice.
const BREAK: u64 = 30 * 60;
const WORDS_A_STRETCH: usize = 10;

/// In the order that they were made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub attempts: Vec<Attempt>,
    pub milestones: Vec<Milestone>,
}

/// A run of words, as one point of a plot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stretch {
    /// In local time.
    pub date: String,
    /// The share of words read, 0 to 1.
    pub accuracy: f32,
    /// The share of its typed answers that were right at first sight, if it has any.
    pub first_sight: Option<f32>,
    /// The mean of the speeds at which its words were read, if any were. Single letters have none.
    pub speed: Option<f32>,
}

/// What one round came to.
#[cfg(any(test, feature = "web"))]
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoundResult {
    pub id: String,
    /// Of its last answer, in Unix seconds.
    pub time: u64,
    pub drill: String,
    pub words: usize,
    pub right: usize,
}

impl History {
    /// The `most` latest rounds, the latest first.
    #[cfg(any(test, feature = "web"))]
    pub fn rounds(&self, most: usize) -> Vec<RoundResult> {
        let mut rounds: Vec<RoundResult> = Vec::new();
        for Attempt { round, time, drill, right, .. } in
            self.attempts.iter().rev().filter(|attempt| !attempt.round.is_empty())
        {
            let right = usize::from(*right);
            match rounds.iter().position(|known| known.id == *round) {
                Some(known) => {
                    (rounds[known].words, rounds[known].right) = (rounds[known].words + 1, rounds[known].right + right)
                }
                None if rounds.len() < most => {
                    rounds.push(RoundResult { id: round.clone(), time: *time, drill: drill.clone(), words: 1, right })
                }
                None => {}
            }
        }
        rounds
    }

    /// Each letter that was lately taken for another, and how often. The commonest come first.
    pub fn confusions(&self, alphabet: &AlphabetId) -> Vec<([&str; 2], usize)> {
        let mut counts = BTreeMap::new();
        let recent = self.latest_in(alphabet).take(RECENT);
        for [shown, typed] in recent.flat_map(Attempt::confusions) {
            *counts.entry([shown.as_str(), typed.as_str()]).or_insert(0) += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }

    /// The words that were lately given up and have not been read since, the latest first.
    pub fn given_up(&self, alphabet: &AlphabetId) -> Vec<&str> {
        let mut last: Vec<&Attempt> = Vec::new();
        for attempt in self.latest_in(alphabet).take(RECENT).filter(|attempt| attempt.right || attempt.is_given_up()) {
            last.extend((!attempt.repeated && last.iter().all(|later| later.word != attempt.word)).then_some(attempt));
        }
        last.into_iter().filter(|attempt| attempt.is_given_up()).map(|attempt| attempt.word.as_str()).collect()
    }

    /// The speed at which a drill last asked a word, for its next round to go on from.
    pub fn last_speed(&self, alphabet: &AlphabetId, kind: DrillKind) -> Option<f32> {
        let last = self.latest_in(alphabet).find(|attempt| attempt.kind() == Some(kind));
        last.map(|attempt| attempt.asked_speed.unwrap_or(attempt.speed)).filter(|speed| Style::SPEEDS.contains(speed))
    }

    /// The mean speed of the last few words that were read in a drill, or with none in any drill or lesson.
    pub fn reading_speed(&self, alphabet: &AlphabetId, kind: Option<DrillKind>) -> Option<f32> {
        let of_kind = self.latest_in(alphabet).filter(|attempt| kind.is_none() || attempt.kind() == kind);
        mean_speed(of_kind.filter(|attempt| shows_speed(attempt)).take(WORDS_A_STRETCH))
    }

    pub(super) fn latest_in<'a, 'b>(
        &'a self,
        alphabet: &'b AlphabetId,
    ) -> impl Iterator<Item = &'a Attempt> + use<'a, 'b> {
        self.attempts.iter().rev().filter(move |attempt| attempt.alphabet_id == *alphabet)
    }

    pub fn words_right(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.right).count()
    }

    pub fn at_first_sight(&self) -> [usize; 2] {
        at_first_sight(&self.attempts)
    }

    /// At most about `most` of them.
    pub fn stretches(&self, most: usize, clock: &Clock) -> Vec<Stretch> {
        let length = WORDS_A_STRETCH.max(self.attempts.len().div_ceil(most));
        let sessions = self.attempts.chunk_by(|a, b| length > WORDS_A_STRETCH || a.time.abs_diff(b.time) < BREAK);
        let stretch = |words: &[Attempt]| {
            let [read, typed] = at_first_sight(words);
            Stretch {
                date: clock.written(words[0].time).chars().take(10).collect(),
                accuracy: words.iter().filter(|word| word.right).count() as f32 / words.len() as f32,
                first_sight: (typed > 0).then(|| read as f32 / typed as f32),
                speed: mean_speed(words.iter().filter(|word| shows_speed(word))),
            }
        };
        // In even parts, since a few words left over would look like a trend.
        let even = |count: usize| count.div_ceil((count / length).max(1));
        sessions.flat_map(|session| session.chunks(even(session.len()))).map(stretch).collect()
    }
}

/// How many were right at first sight, and of how many. A choice or a repeat never could be.
fn at_first_sight(attempts: &[Attempt]) -> [usize; 2] {
    let typed = attempts.iter().filter(|attempt| !attempt.chosen && !attempt.repeated);
    [typed.clone().filter(|attempt| attempt.is_first_sight()).count(), typed.count()]
}

/// A word that was missed, picked from a few or just shown says nothing of how fast someone reads.
fn shows_speed(attempt: &Attempt) -> bool {
    attempt.right && attempt.letters > 1 && !attempt.chosen && !attempt.repeated
}

/// To a hundredth.
fn mean_speed<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Option<f32> {
    let (sum, count) = attempts.fold((0.0, 0.0), |(sum, count), attempt| (sum + attempt.speed, count + 1.0));
    (count > 0.0).then(|| (100.0 * sum / count).round() / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sitting_is_cut_into_even_stretches_whose_speed_is_that_of_the_words_read() {
        let attempt = |number: u64| Attempt {
            time: number * 10 + number / 24 * BREAK,
            right: number.is_multiple_of(2),
            speed: if number.is_multiple_of(2) { 2.0 } else { 6.0 },
            letters: 3,
            ..Attempt::default()
        };
        let history = History { attempts: (0..25).map(attempt).collect(), ..History::default() };
        let stretches = history.stretches(50, &Clock { now: || 0, offset: |_| 0 });
        assert_eq!(
            stretches.iter().map(|stretch| (stretch.accuracy, stretch.speed)).collect::<Vec<_>>(),
            [(0.5, Some(2.0)), (0.5, Some(2.0)), (1.0, Some(2.0))]
        );
    }
}
