//! What is spelled when. It knows nothing of a rig or of how the hand moves.

use std::ops::Range;
use std::sync::Arc;

use super::schedule::Step;
use super::text::Pause;
use crate::alphabet::{Sign, SignId, Table};

/// Seconds for which a word's last letter stays lit when other motion follows it.
#[cfg(feature = "render")]
const AFTERGLOW: f64 = 0.5;

/// Times are seconds from its start.
#[derive(Debug)]
pub struct SignTrack {
    pub table: Arc<Table>,
    pub text: String,
    pub steps: Vec<Step>,
    pub duration: f64,
    /// What in the text was changed or skipped.
    pub notice: Option<String>,
    /// Whether the hand leaves the last sign before the end.
    pub(super) ends_at_neutral: bool,
    /// Whether other motion may come between one word and the next.
    pub(super) has_gaps: bool,
}

impl SignTrack {
    /// The signs of an animation, in which each of the `tracks` is stretched from one time to another.
    #[cfg(feature = "app")]
    pub fn joined<'a>(table: Arc<Table>, tracks: impl Iterator<Item = (&'a Self, [f64; 2])>, duration: f64) -> Self {
        let (mut text, mut steps) = (String::new(), Vec::<Step>::new());
        for (track, [from, to]) in tracks {
            // Of words that are layered over each other, a caption can show only the first.
            if steps.last().is_some_and(|last| last.start > from) {
                continue;
            }
            let time = |seconds: f64| from + seconds / track.duration * (to - from);
            for (index, step) in track.steps.iter().enumerate() {
                let mut token = step.token.clone();
                token.source = text.len() + token.source.start..text.len() + token.source.end;
                token.pause = if index == 0 && !steps.is_empty() { Pause::Word } else { token.pause };
                let (start, hold, drawn) = (time(step.start), step.hold.map(time), time(step.drawn));
                steps.push(Step { token, start, hold, drawn, ..step.clone() });
            }
            text += &track.text;
        }
        Self { table, text, steps, duration, notice: None, ends_at_neutral: true, has_gaps: true }
    }

    /// The form in which a step's sign is made. Past the last step stands the neutral pose, which has no id.
    pub fn id(&self, index: usize) -> Option<SignId> {
        self.steps.get(index).map(|step| step.form)
    }

    pub fn sign(&self, index: usize) -> &Sign {
        self.table.sign(self.id(index))
    }

    /// The steps of each word.
    pub fn words(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.runs(|_, next| next.token.pause == Pause::None)
    }

    /// The steps of each line of the text.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let between = |step: &Step, next: &Step| self.text.get(step.token.source.end..next.token.source.start);
        self.runs(move |step, next| !between(step, next).is_some_and(|between| between.contains(['\n', '\r'])))
    }

    fn runs<'a>(&'a self, goes_on: impl Fn(&Step, &Step) -> bool + 'a) -> impl Iterator<Item = Range<usize>> + 'a {
        self.steps.chunk_by(goes_on).scan(0, |start, run| Some(std::mem::replace(start, *start + run.len())..*start))
    }

    /// Says whose they are, if it has signs of a teacher's own.
    #[cfg(feature = "render")]
    pub fn own_note(&self) -> Option<String> {
        self.steps.iter().any(|step| self.table.is_own(step.form)).then(|| self.table.own_note()).flatten()
    }

    /// Its signs' labels, with a space between words.
    pub fn spelled(&self) -> String {
        self.words()
            .map(|word| word.map(|index| self.sign(index).label.as_str()).collect::<String>())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The part of the text that some steps spell.
    pub fn source(&self, steps: &Range<usize>) -> &str {
        &self.text[self.steps[steps.start].token.source.start..self.steps[steps.end - 1].token.source.end]
    }

    /// The step that the hand is moving into or holding. One past the last is the return to neutral.
    pub fn step_at(&self, seconds: f64) -> usize {
        if self.ends_at_neutral && self.steps.last().is_none_or(|last| seconds > last.hold[1]) {
            return self.steps.len();
        }
        self.steps.partition_point(|step| step.start < seconds).saturating_sub(1)
    }

    /// The step that a frame shows fully formed, where frames are `period` seconds apart. A hold that may fall between
    /// two frames goes to the nearer.
    pub fn held_at(&self, seconds: f64, period: f64) -> Option<usize> {
        let index = self.step_at(seconds);
        let is_held = |&index: &usize| {
            self.steps.get(index).is_some_and(|&Step { hold: [from, to], .. }| {
                let is_nearest = (-period / 2.0..period / 2.0).contains(&(seconds - from.midpoint(to)));
                (from..=to).contains(&seconds) || (to - from < period && is_nearest)
            })
        };
        [index, index.wrapping_sub(1)].into_iter().find(is_held)
    }

    /// The sign that a caption lights: each from the middle of the move into it.
    #[cfg(feature = "render")]
    pub fn lit_at(&self, seconds: f64) -> Option<usize> {
        let index = self.step_at(seconds);
        let [start, end] = self.entry_span(index);
        let lit = if seconds < (start + end) / 2.0 { index.checked_sub(1) } else { Some(index) };
        let is_over = |index: usize| self.has_gaps && seconds > self.left_at(index) + AFTERGLOW;
        lit.filter(|&index| index < self.steps.len() && !is_over(index))
    }

    /// When the hand leaves a step. Among an animator's clips the next step may be far off.
    pub fn left_at(&self, index: usize) -> f64 {
        if self.has_gaps { self.steps[index].hold[1] } else { self.entry_span(index + 1)[0] }
    }

    /// When the move into a step begins and ends.
    pub fn entry_span(&self, index: usize) -> [f64; 2] {
        let exit = || [self.steps.last().map_or(0.0, |last| last.hold[1]), self.duration];
        self.steps.get(index).map_or_else(exit, |step| [step.start, step.hold[0]])
    }
}
