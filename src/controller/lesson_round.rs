//! A lesson as it is played out, one step after another.

use serde::{Deserialize, Serialize};

use super::question::{CUE, Effort, FIRST_CUE};
use super::{Page, Question};
use crate::alphabet::{AlphabetId, Table};
use crate::lesson::course::{Ask, Script, Step};
use crate::lesson::{Attempt, Entry, Mark, Marking};
use crate::spell::Notation;

/// A single sign that was missed comes back after so many steps.
const COMES_BACK: usize = 3;

pub struct LessonRound {
    pub(super) place: Place,
    /// If the step asks one.
    pub(super) question: Option<Question>,
}

/// All but the question in hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Its answers are recorded with it.
    pub id: String,
    pub owner: String,
    pub alphabet: AlphabetId,
    pub script: Script,
    /// The page that asked for it, unless it is the course's own next step.
    pub origin: Option<Page>,
    pub step: usize,
    pub results: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub ask: Ask,
    /// Whether it counts toward passing.
    pub is_read: bool,
    /// Whether it is worth another look, even so.
    pub was_missed: bool,
}

#[cfg(any(test, feature = "web"))]
#[derive(Serialize, Deserialize)]
pub struct SavedLesson {
    place: Place,
    effort: Effort,
    is_revealed: bool,
}

#[cfg(any(test, feature = "web"))]
impl SavedLesson {
    pub(super) fn of(lesson: &LessonRound) -> Self {
        let (effort, is_revealed) = lesson
            .question
            .as_ref()
            .map(|question| (question.effort.clone(), question.is_revealed))
            .unwrap_or_default();
        Self { place: lesson.place.clone(), effort, is_revealed }
    }

    pub(super) fn resumed(self, table: &Table) -> LessonRound {
        let mut lesson = LessonRound::new(self.place, table);
        lesson.question.iter_mut().for_each(|question| question.resume(&self.effort, self.is_revealed, table));
        lesson
    }
}

impl LessonRound {
    pub(super) fn new(place: Place, table: &Table) -> Self {
        let mut lesson = Self { place, question: None };
        lesson.open_step(table);
        lesson
    }

    /// `None` once it is over.
    pub fn step(&self) -> Option<&Step> {
        self.place.script.steps.get(self.place.step)
    }

    pub fn ask(&self) -> Option<&Ask> {
        if let Some(Step::Ask(ask)) = self.step() { Some(ask) } else { None }
    }

    /// How many were read, and of how many. A sign that came back counts only in a round of nothing else.
    pub fn score(&self) -> (usize, usize) {
        self.counted().fold((0, 0), |(read, all), outcome| (read + usize::from(outcome.is_read), all + 1))
    }

    pub fn counted(&self) -> impl Iterator<Item = &Outcome> {
        self.place.results.iter().filter(|outcome| !outcome.ask.is_repeat || self.is_repeat())
    }

    /// Whether it only goes over what another missed.
    pub fn is_repeat(&self) -> bool {
        self.place.script.steps.iter().all(|step| matches!(step, Step::Ask(Ask { is_repeat: true, .. })))
    }

    /// How many must be read.
    pub fn needed(&self) -> usize {
        (self.place.script.pass_mark * self.score().1 as f32 - 1e-3).ceil() as usize
    }

    /// Whether nothing that counts is still to be answered, and enough was read.
    pub fn is_passed(&self) -> bool {
        let counts = |step: &&Step| matches!(step, Step::Ask(Ask { is_repeat: false, .. }));
        let (read, answered) = self.score();
        !self.is_repeat() && answered == self.place.script.steps.iter().filter(counts).count() && read >= self.needed()
    }

    /// Each word once.
    pub(super) fn missed(&self) -> Vec<Step> {
        let mut asks: Vec<Ask> = Vec::new();
        for Outcome { ask, .. } in self.counted().filter(|outcome| outcome.was_missed) {
            asks.retain(|earlier| earlier.word != ask.word);
            asks.push(Ask { is_repeat: true, ..ask.clone() });
        }
        asks.into_iter().map(Step::Ask).collect()
    }

    pub(super) fn go_on(&mut self, table: &Table) {
        self.place.step += 1;
        self.open_step(table);
    }

    fn open_step(&mut self, table: &Table) {
        let before = self.place.step.checked_sub(1).and_then(|before| self.place.script.steps.get(before));
        let cue = if matches!(before, Some(Step::Ask(_))) { CUE } else { FIRST_CUE };
        let entry = self.ask().and_then(|ask| Entry::new(&ask.word, table, Notation::default()).ok());
        self.question = entry.map(|entry| Question::new(entry, Some(cue)));
    }

    /// Takes a first wrong answer back, if there is to be a second try. Of two choices, the other is no try at all.
    pub(super) fn offers_second_try(&mut self, table: &Table) -> bool {
        let has_room = self.place.script.helps && self.ask().is_some_and(|ask| ask.is_typed || ask.choices.len() > 2);
        let Some(Question { entry, effort, .. }) = self.question.as_mut().filter(|_| has_room) else { return false };
        let is_first = effort.first_answer.is_empty() && !effort.answer.trim().is_empty();
        let is_offered = is_first && !Marking::new(entry, &effort.answer, table).is_right();
        if is_offered {
            effort.first_answer = std::mem::take(&mut effort.answer).trim().into();
        }
        is_offered
    }

    /// What to record of the revealed question, but for its time.
    pub(super) fn conclude(&mut self, table: &Table) -> Option<Attempt> {
        let (ask, question, script) = (self.ask()?.clone(), self.question.as_ref()?, &mut self.place.script);
        let mut attempt = Attempt {
            round: self.place.id.clone(),
            drill: script.title.clone(),
            lesson: script.lesson.clone(),
            chosen: !ask.is_typed,
            repeated: ask.is_repeat,
            ..question.attempt(ask.speed, table)
        };
        // Whoever picks the wrong word has not mistaken each letter in which it differs.
        if attempt.chosen && attempt.letters > 1 {
            (attempt.mistakes, attempt.swaps) = Default::default();
        }
        if !attempt.right && attempt.letters == 1 && !ask.is_repeat && script.helps {
            // Never between a note and what it introduces.
            let mut later = self.place.step + COMES_BACK..script.steps.len();
            let at = later.find(|&at| !matches!(script.steps[at - 1], Step::Note(_))).unwrap_or(script.steps.len());
            script.steps.insert(at, Step::Ask(Ask { is_repeat: true, ..ask.clone() }));
        }
        let is_read = if script.is_strict && !ask.is_repeat { attempt.is_unaided() } else { attempt.right };
        self.place.results.push(Outcome { ask, is_read, was_missed: !is_read || !attempt.first_answer.is_empty() });
        Some(attempt)
    }

    /// After a wrong try, or when it is asked for.
    pub fn hint(&self, table: &Table) -> Option<String> {
        let (ask, Question { entry, effort, .. }) =
            (self.ask()?, self.question.as_ref().filter(|question| !question.is_revealed)?);
        let Effort { first_answer, hinted, .. } = effort;
        if first_answer.is_empty() && !hinted {
            return None;
        }
        let Marking(marks) = Marking::new(entry, first_answer, table);
        Some(match (&entry.signs[..], &marks[..]) {
            (&[sign], _) if *hinted && !ask.is_typed => format!("Look again. {}", table[sign].description),
            ([_], &[mark @ Mark::Mistaken { .. }]) if !hinted => {
                let &(other, _) = mark.pictured().last()?;
                format!("It is not {0}. For {0} you would see: {1}", table[other].label, table[other].description)
            }
            ([_], _) => format!("It is one of these: {}", ask.choices.join(", ")),
            _ => {
                // Any letters that were right, and the first unless it is the only one left to read.
                let of_word = || marks.iter().filter(|mark| mark.shown().is_some());
                let gives_first = ask.is_typed && of_word().skip(1).any(|mark| !mark.is_right());
                let gives_last = *hinted && of_word().skip(1).filter(|mark| !mark.is_right()).count() > 2;
                let shown = of_word().enumerate().map(|(at, mark)| {
                    let [label, _] = mark.labels(table);
                    if mark.is_right() || (at == 0 && gives_first) || (at + 1 == entry.signs.len() && gives_last) {
                        label
                    } else {
                        vec!["_"; label.chars().count()].join(" ")
                    }
                });
                shown.collect::<Vec<_>>().join(" ")
            }
        })
    }
}
