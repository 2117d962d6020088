//! One word as it is asked, replayed, answered and marked, in a drill or in a lesson.

use serde::{Deserialize, Serialize};

use crate::alphabet::Table;
use crate::lesson::{Attempt, Entry, Mark, Marking};
use crate::spell::Style;

/// Seconds to look up from the keyboard before a round's first word, and before any other.
pub(super) const FIRST_CUE: f64 = 1.5;
pub(super) const CUE: f64 = 0.7;
/// Each slower replay is at this share of the last, down to a speed at which a letter is as good as still.
const SLOWER: f32 = 0.6;
const SLOWEST: f32 = 0.5;

/// The time until something is due. A command comes with no time, so it begins at the next frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Countdown {
    In(f64),
    At(f64),
}

impl Countdown {
    /// In seconds, which stop at zero.
    pub(super) fn left(&mut self, now: f64) -> f64 {
        let at = match *self {
            Self::In(seconds) => now + seconds,
            Self::At(at) => at,
        };
        *self = Self::At(at);
        (at - now).max(0.0)
    }
}

/// What the learner has done about a word so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    pub answer: String,
    pub(super) replays: u32,
    /// The speed that the word was first spelled at, which the slider may since have left.
    first_speed: Option<f32>,
    slowest: Option<f32>,
    /// A wrong answer, after which there is a second try.
    pub first_answer: String,
    pub hinted: bool,
}

pub struct Question {
    pub entry: Entry,
    pub effort: Effort,
    pub is_revealed: bool,
    /// The marks of the answer that is on show, and the one whose signs are pictured.
    marking: Option<(Marking, usize)>,
    /// Until the word is spelled, if that is still to come.
    start: Option<Countdown>,
}

impl Question {
    pub const LONGEST_ANSWER: usize = 200;

    /// It is spelled after a `cue` of so many seconds, or with none only when it is asked for.
    pub(super) fn new(entry: Entry, cue: Option<f64>) -> Self {
        Self { entry, effort: Effort::default(), is_revealed: false, marking: None, start: cue.map(Countdown::In) }
    }

    /// A word that was being asked is spelled again, which counts as a replay.
    pub(super) fn resume(&mut self, effort: &Effort, is_revealed: bool, table: &Table) {
        self.effort =
            Effort { replays: effort.replays.saturating_add(effort.first_speed.is_some().into()), ..effort.clone() };
        is_revealed.then(|| self.reveal(Some(table)));
    }

    pub fn marking(&self) -> Option<&Marking> {
        self.marking.as_ref().map(|(marking, _)| marking)
    }

    pub fn is_right(&self) -> bool {
        self.marking().is_some_and(Marking::is_right)
    }

    /// Whether the word is about to be spelled.
    pub fn is_cued(&self) -> bool {
        self.start.is_some()
    }

    /// The mark whose signs are pictured, with its place among the marks. Only a near miss has one.
    pub fn chosen_mark(&self) -> Option<(usize, Mark)> {
        let is_near =
            |marking: &Marking| !marking.is_right() && !marking.is_guess() && !self.effort.answer.trim().is_empty();
        let (marking, chosen) = self.marking.as_ref().filter(|(marking, _)| is_near(marking))?;
        Some((*chosen, *marking.0.get(*chosen)?))
    }

    pub(super) fn type_answer(&mut self, answer: &str) {
        self.effort.answer = answer.chars().take(Self::LONGEST_ANSWER).collect();
    }

    pub(super) fn choose_mark(&mut self, mark: usize) {
        self.marking.iter_mut().filter(|(marking, _)| mark < marking.0.len()).for_each(|(_, chosen)| *chosen = mark);
    }

    /// The next mistake, or the one before.
    pub(super) fn other_mistake(&self, forward: bool) -> Option<usize> {
        let (Marking(marks), chosen) = self.marking.as_ref()?;
        let mut others =
            (1..=marks.len()).map(|step| (chosen + if forward { step } else { marks.len() - step }) % marks.len());
        others.find(|&index| !marks[index].is_right())
    }

    /// The seconds until the word is due, if it is still to come. Zero, once, when it is due at `speed`.
    pub(super) fn tick(&mut self, now: f64, speed: f32) -> Option<f64> {
        let left = self.start.as_mut()?.left(now);
        self.start.take_if(|_| left == 0.0).inspect(|_| _ = self.see(speed, speed));
        Some(left)
    }

    /// Whether it has been spelled since it was made.
    pub(super) fn was_seen(&self) -> bool {
        self.effort.first_speed.is_some()
    }

    /// The speed to spell it again at, where `speed` is its round's.
    pub(super) fn replay(&mut self, speed: f32, slower: bool) -> f32 {
        self.effort.replays += u32::from(self.start.take().is_none());
        let last = self.effort.slowest.unwrap_or(speed).min(speed);
        let shown =
            if slower { ((last * SLOWER).max(SLOWEST.min(speed * SLOWER)) * 100.0).round() / 100.0 } else { speed };
        self.see(speed, shown.max(*Style::SPEEDS.start()))
    }

    fn see(&mut self, asked: f32, shown: f32) -> f32 {
        self.effort.first_speed.get_or_insert(asked);
        self.effort.slowest = Some(self.effort.slowest.map_or(shown, |slowest| slowest.min(shown)));
        shown
    }

    /// Shows the word, and with a `table` marks the answer. Returns whether to spell the word again: one that was read
    /// needs no second showing, unless it was answered before it began.
    pub(super) fn reveal(&mut self, table: Option<&Table>) -> bool {
        let marking = table.map(|table| Marking::new(&self.entry, &self.effort.answer, table));
        let first_mistake = marking.iter().flat_map(|marking| &marking.0).position(|mark| !mark.is_right());
        (self.marking, self.is_revealed) = (marking.map(|marking| (marking, first_mistake.unwrap_or(0))), true);
        self.start.take().is_some() || !self.is_right()
    }

    /// What to record, but for its time and its round, whose speed is `speed`.
    pub(super) fn attempt(&self, speed: f32, table: &Table) -> Attempt {
        let Effort { answer, replays, first_speed, slowest, first_answer, hinted } = &self.effort;
        let (asked, first) =
            (first_speed.unwrap_or(speed), if first_answer.is_empty() { answer } else { first_answer });
        let (speed, Marking(marks)) = (slowest.unwrap_or(asked).min(asked), Marking::new(&self.entry, first, table));
        let labels = |is_wanted: fn(&&Mark) -> bool| marks.iter().filter(is_wanted).map(|mark| mark.labels(table));
        Attempt {
            alphabet: table.name.clone(),
            alphabet_id: table.id.clone(),
            word: self.entry.text.clone(),
            answer: answer.trim().into(),
            right: self.is_right(),
            speed,
            asked_speed: (speed < asked).then_some(asked),
            replays: *replays,
            first_answer: first_answer.clone(),
            hinted: *hinted,
            letters: self.entry.signs.len(),
            letters_right: marks.iter().filter(|mark| mark.is_right() && mark.shown().is_some()).count(),
            mistakes: labels(|mark| !mark.is_right() && !mark.is_swap()).filter(|_| !first.trim().is_empty()).collect(),
            swaps: labels(|mark| mark.is_swap()).step_by(2).collect(),
            ..Attempt::default()
        }
    }
}
