//! What a learner has answered, and what it adds up to.

use std::collections::BTreeMap;
use std::io::{self, Write};

use jiff::Timestamp;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use crate::alphabet::AlphabetId;
use crate::spell::Style;
use crate::store::as_cell;

/// Confusions are counted over this many words, so that one that has been overcome fades.
const RECENT: usize = 150;
/// A pause of this many seconds ends a stretch of practice.
const BREAK: u64 = 30 * 60;
const WORDS_A_STRETCH: usize = 10;

/// One word asked and answered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    /// Unix seconds.
    pub time: u64,
    /// Its name at the time, for people to read.
    pub alphabet: String,
    /// Version 1 lacks it.
    #[serde(default)]
    pub alphabet_id: AlphabetId,
    /// What the answers of one round share. Older answers have none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub round: String,
    pub drill: String,
    pub word: String,
    pub answer: String,
    pub right: bool,
    /// Letters a second.
    pub speed: f32,
    pub replays: u32,
    pub letters: usize,
    pub letters_right: usize,
    /// The label that was shown and the one that was typed. Either is empty if there was none.
    pub mistakes: Vec<[String; 2]>,
}

/// In the order that they were made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub attempts: Vec<Attempt>,
}

/// A run of words, as one point of a plot.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub date: String,
    /// The share of words read, 0 to 1.
    pub accuracy: f32,
    pub speed: f32,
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
        for [shown, typed] in
            recent.flat_map(|attempt| &attempt.mistakes).filter(|pair| pair.iter().all(|label| !label.is_empty()))
        {
            *counts.entry([shown.as_str(), typed.as_str()]).or_insert(0) += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }

    /// The speed of the last word in an alphabet, for the next round to go on from.
    pub fn last_speed(&self, alphabet: &AlphabetId) -> Option<f32> {
        self.latest_in(alphabet).next().map(|attempt| attempt.speed).filter(|speed| Style::SPEEDS.contains(speed))
    }

    fn latest_in<'a, 'b>(&'a self, alphabet: &'b AlphabetId) -> impl Iterator<Item = &'a Attempt> + use<'a, 'b> {
        self.attempts.iter().rev().filter(move |attempt| attempt.alphabet_id == *alphabet)
    }

    pub fn words_right(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.right).count()
    }

    /// At most about `most` of them.
    pub fn stretches(&self, most: usize) -> Vec<Stretch> {
        let length = WORDS_A_STRETCH.max(self.attempts.len().div_ceil(most));
        let sessions = self.attempts.chunk_by(|a, b| length > WORDS_A_STRETCH || a.time.abs_diff(b.time) < BREAK);
        let stretch = |words: &[Attempt]| Stretch {
            date: timestamp(words[0].time).chars().take(10).collect(),
            accuracy: words.iter().filter(|word| word.right).count() as f32 / words.len() as f32,
            speed: words.iter().map(|word| word.speed).sum::<f32>() / words.len() as f32,
        };
        sessions.flat_map(|session| session.chunks(length)).map(stretch).collect()
    }

    /// One row a word, for each learner in turn. The byte-order mark is what makes Excel read accents.
    pub fn write_csv<'a>(
        learners: impl IntoIterator<Item = (&'a str, &'a Self)>,
        mut out: impl Write,
    ) -> io::Result<()> {
        out.write_all("\u{feff}".as_bytes())?;
        let mut table = csv::Writer::from_writer(out);
        table.write_record([
            "learner",
            "time_utc",
            "alphabet",
            "drill",
            "word",
            "answer",
            "right",
            "speed",
            "replays",
            "letters",
            "letters_right",
            "mistakes",
        ])?;
        for (learner, attempt) in learners
            .into_iter()
            .flat_map(|(learner, history)| history.attempts.iter().map(move |attempt| (learner, attempt)))
        {
            let mistake = |[shown, typed]: &[String; 2]| match (shown.as_str(), typed.as_str()) {
                (shown, "") => format!("{shown} missed"),
                ("", typed) => format!("{typed} added"),
                _ => format!("{shown} read as {typed}"),
            };
            let mistakes = attempt.mistakes.iter().map(mistake).collect::<Vec<_>>().join("; ");
            let texts =
                [learner, &timestamp(attempt.time), &attempt.alphabet, &attempt.drill, &attempt.word, &attempt.answer]
                    .map(as_cell);
            let figures = [
                u8::from(attempt.right).to_string(),
                attempt.speed.to_string(),
                attempt.replays.to_string(),
                attempt.letters.to_string(),
                attempt.letters_right.to_string(),
            ];
            table.write_record(texts.into_iter().chain(figures).chain([as_cell(&mistakes)]))?;
        }
        table.flush()
    }
}

/// `2026-03-01 09:30:00`, in UTC.
fn timestamp(unix: u64) -> String {
    let time =
        i64::try_from(unix).ok().and_then(|seconds| Timestamp::from_second(seconds).ok()).unwrap_or(Timestamp::MAX);
    format!("{:.0}", Offset::UTC.to_datetime(time)).replace('T', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_right_across_leap_days() {
        assert_eq!(
            [0, 951_782_400, 1_798_191_439].map(timestamp),
            ["1970-01-01 00:00:00", "2000-02-29 00:00:00", "2026-12-25 09:37:19"]
        );
    }

    #[test]
    fn a_break_or_ten_words_end_a_stretch() {
        let attempt = |number: u64| Attempt {
            time: number * 10 + number / 14 * BREAK,
            right: number.is_multiple_of(2),
            speed: 2.0,
            ..Attempt::default()
        };
        let stretches = History { attempts: (0..15).map(attempt).collect() }.stretches(50);
        assert_eq!(
            stretches.iter().map(|stretch| (stretch.accuracy, stretch.speed)).collect::<Vec<_>>(),
            [(0.5, 2.0), (0.5, 2.0), (1.0, 2.0)]
        );
    }
}
