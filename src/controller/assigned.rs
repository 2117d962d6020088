//! An assignment as a learner does it. Its terms come from its link, and nothing on the page can change them.
//!
//! Every showing and every answer is stored at once, so leaving and coming back neither loses work nor gains a replay.

use std::rc::Rc;

use serde::Serialize;

use super::exercise::Exercise;
use super::question::{CUE, FIRST_CUE};
use super::{Controller, Page, Question};
use crate::diagnostic::{Error, Result};
use crate::lesson::hand_in::{Answer, Try};
use crate::lesson::{Assignment, Attempt, Entry, HandIn, Records};
use crate::spell::Style;
use crate::store::{Storage, Versioned, escaped_name};

/// Seconds for which a test's answers stay up, in case their learner walks away.
const ANSWERS_STAY: f64 = 30.0;

pub struct Assigned {
    pub(super) assignment: Assignment,
    pub(super) style: Style,
    entries: Vec<Entry>,
    storage: Rc<dyn Storage>,
    /// That of whoever is at the keyboard, once they have given their name.
    pub(super) work: Option<HandIn>,
    /// That work as this tab last read or wrote it in the storage.
    stored: Option<String>,
    /// There is none before that, or once their try is over.
    pub(super) question: Option<Question>,
    /// Whether their try ended just now, and not before a reload or another learner.
    has_just_ended: bool,
    shows_answers: bool,
    /// Why their work is not being kept.
    refusal: Option<String>,
    /// The work of earlier learners that the storage refused.
    unsaved: Vec<HandIn>,
}

/// All of an assignment's page but its questions. It holds a word only while the answers are up.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AssignmentView {
    pub title: String,
    pub is_test: bool,
    pub terms: String,
    pub learner: Option<String>,
    /// The present one, from 1.
    pub attempt: usize,
    pub result: Option<AssignmentResult>,
    pub refusal: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AssignmentResult {
    pub right: usize,
    pub count: usize,
    pub has_just_ended: bool,
    pub can_show_answers: bool,
    /// To hand in.
    pub text: String,
    /// Each word, what was typed, and whether that was right.
    pub answers: Vec<(String, String, bool)>,
    /// In seconds from when they were shown.
    pub hides_answers_after: Option<f64>,
}

impl Assigned {
    fn file_of(&self, learner: &str) -> String {
        format!("{}/{}.json", self.folder(), escaped_name(learner))
    }

    fn can_show_answers(&self) -> bool {
        self.has_just_ended && !self.assignment.hides_answers
    }

    fn folder(&self) -> String {
        format!("assignments/{}", self.assignment.id())
    }

    fn present_try(&mut self) -> Option<&mut Try> {
        self.work.as_mut()?.tries.last_mut()
    }

    /// Returns whether this tab's work stands. If another tab has gone further meanwhile, it goes on from there
    /// instead, or one could be finished to learn the answers and the other handed in as a first attempt.
    fn save(&mut self) -> bool {
        let Some(work) = &self.work else { return false };
        let (file, text) = (self.file_of(&work.learner), work.to_json());
        let newer = self.storage.read(&file).ok().filter(|found| Some(found) != self.stored.as_ref());
        if let Some(Ok(work)) = newer.as_ref().map(|found| HandIn::from_json(found, &file)) {
            (self.work, self.stored) = (Some(work), newer);
            self.ask();
            return false;
        }
        let is_kept = newer.is_none() && self.storage.write(&file, &text).is_ok();
        let refusal =
            "This browser will not store your answers, so do not leave the page until you have handed them in";
        (self.stored, self.refusal) =
            if is_kept { (Some(text), None) } else { (self.stored.take(), Some(refusal.into())) };
        true
    }

    /// The first word with no answer, if there is one. One that has been shown is not shown again unasked.
    fn ask(&mut self) {
        let Some(Try { answers, showings, .. }) = self.present_try().cloned() else { return };
        let cue = (showings == 0).then_some(if answers.is_empty() { FIRST_CUE } else { CUE });
        self.question = self.entries.get(answers.len()).map(|entry| Question::new(entry.clone(), cue));
        self.question.iter_mut().for_each(|question| question.effort.replays = showings.saturating_sub(1));
    }

    /// Of the word that is being asked, if there is a limit.
    pub(super) fn replays_left(&self) -> Option<u32> {
        let question = self.question.as_ref().filter(|question| !question.is_revealed)?;
        Some(self.assignment.replays?.saturating_sub(question.effort.replays))
    }

    /// Call it whenever the word is spelled. Returns whether that may go on.
    pub(super) fn note_showing(&mut self) -> bool {
        self.question.as_ref().is_none_or(|question| question.is_revealed) || {
            self.present_try().into_iter().for_each(|present| present.showings = present.showings.saturating_add(1));
            self.save()
        }
    }
}

impl Controller {
    /// The one on the page in view.
    pub(super) fn assigned(&self) -> Option<&Assigned> {
        self.assigned.as_ref().filter(|_| self.page == Page::Assignment)
    }

    /// Call it once its alphabet is the one in use.
    pub(super) fn open_assignment(&mut self, assignment: Assignment, storage: Rc<dyn Storage>) -> Result<()> {
        let (style, table) = (assignment.style()?, self.table());
        let entries = assignment.words.iter().map(|word| Entry::new(word, table, style.notation()).ok());
        let entries = entries.collect::<Option<_>>().filter(|_| table.id == assignment.alphabet);
        let entries = entries.ok_or_else(|| Error::new("has words that this page's alphabet cannot spell"))?;
        let (work, question, refusal, unsaved) = (None, None, None, Vec::new());
        self.assigned = Some(Assigned {
            assignment,
            style,
            entries,
            storage,
            work,
            question,
            stored: None,
            has_just_ended: false,
            shows_answers: false,
            refusal,
            unsaved,
        });
        Ok(())
    }

    pub fn assignment_view(&self) -> Option<AssignmentView> {
        let Assigned { assignment, work, question, has_just_ended, shows_answers, refusal, .. } = self.assigned()?;
        let result = work.as_ref().filter(|_| question.is_none()).and_then(|work| {
            let last = work.tries.last()?;
            let told = |(word, Answer(is_right, _, _, typed, _)): (&String, &Answer)| {
                (word.clone(), typed.as_ref().unwrap_or(word).clone(), *is_right)
            };
            let answers = assignment.words.iter().zip(&last.answers).filter(|_| *shows_answers).map(told).collect();
            Some(AssignmentResult {
                right: last.score(),
                count: assignment.words.len(),
                has_just_ended: *has_just_ended,
                can_show_answers: self.assigned()?.can_show_answers(),
                text: work.text(),
                answers,
                hides_answers_after: (*shows_answers && assignment.is_test).then_some(ANSWERS_STAY),
            })
        });
        Some(AssignmentView {
            title: assignment.title.clone(),
            is_test: assignment.is_test,
            terms: assignment.terms(),
            learner: work.as_ref().map(|work| work.learner.clone()),
            attempt: work.as_ref().map_or(1, |work| work.tries.len()),
            result,
            refusal: refusal.clone(),
        })
    }

    /// Goes on from wherever this learner had got to. Their first try begins at once, and a later one only when asked for.
    pub(super) fn sit_down(&mut self, name: &str) -> Result<()> {
        let name = Records::name(name)
            .map_err(|error| if name.trim().is_empty() { Error::new("type your name first") } else { error })?;
        self.stand_up();
        let Some(assigned) = &mut self.assigned else { return Ok(()) };
        let (file, storage) = (assigned.file_of(&name), &assigned.storage);
        let unsaved = assigned.unsaved.iter().rfind(|work| Records::is_same(&work.learner, &name)).cloned();
        assigned.stored = storage.read(&file).ok();
        let stored = || assigned.stored.as_ref().map(|text| HandIn::from_json(text, &storage.place(&file)));
        let kept = |cause| Error::new(format!("{cause}. It is kept as it is, so add an initial to your name"));
        let work = unsaved.map(Ok).or_else(stored).transpose().map_err(kept)?;
        let work = work.unwrap_or_else(|| HandIn {
            learner: name,
            assignment: assigned.assignment.clone(),
            others_before: if assigned.assignment.is_test { storage.list(&assigned.folder()).len() } else { 0 },
            tries: Vec::new(),
        });
        if assigned.work.insert(work).tries.is_empty() {
            return self.begin_try().inspect_err(|_| self.stand_up());
        }
        assigned.ask();
        Ok(())
    }

    /// Leaves nothing of one learner's on the screen for the next.
    pub(super) fn stand_up(&mut self) {
        let Some(assigned) = &mut self.assigned else { return };
        let was_refused = assigned.refusal.take().is_some();
        assigned.unsaved.extend(assigned.work.take().filter(|_| was_refused));
        (assigned.question, assigned.shows_answers, assigned.has_just_ended) = (None, false, false);
        self.rest();
    }

    pub(super) fn begin_try(&mut self) -> Result<()> {
        if !self.hand.can_draw {
            return Err(Error::new("it cannot start without the hand"));
        }
        let next = Try { id: self.random.u32(..10_000), began: (self.clock.now)(), answers: Vec::new(), showings: 0 };
        if let Some(assigned) = self.assigned.as_mut().filter(|assigned| assigned.question.is_none()) {
            assigned.work.iter_mut().for_each(|work| work.tries.push(next.clone()));
            (assigned.shows_answers, assigned.has_just_ended) = (false, false);
            assigned.save();
            assigned.ask();
        }
        Ok(())
    }

    /// Only to the learner who has just finished.
    pub(super) fn show_answers(&mut self, shows: bool) {
        self.assigned.iter_mut().for_each(|assigned| assigned.shows_answers = shows && assigned.can_show_answers());
    }

    pub(super) fn proceed_in_assignment(&mut self) {
        match self.question().map(|question| question.is_revealed) {
            Some(false) => self.submit(),
            Some(true) => self.next_assigned_word(),
            None => {}
        }
    }

    fn next_assigned_word(&mut self) {
        let Some(assigned) = &mut self.assigned else { return };
        assigned.ask();
        assigned.has_just_ended = assigned.question.is_none();
        assigned.shows_answers = assigned.has_just_ended && !assigned.assignment.is_test;
        self.rest();
    }

    /// A test's answers stay out of the learner's progress, which whoever comes next could open.
    pub(super) fn check_assigned_answer(&mut self) {
        let (table, time) = (self.speller.table(), (self.clock.now)());
        let Some(assigned) = &mut self.assigned else { return };
        let (Some(question), Some(work), speed) = (&mut assigned.question, &mut assigned.work, assigned.style.speed)
        else {
            return;
        };
        let again = question.reveal(Some(table));
        let mut attempt = Attempt { time, drill: assigned.assignment.title.clone(), ..question.attempt(speed, table) };
        work.tries.last_mut().into_iter().for_each(|present| attempt.time = present.add(&attempt));
        let learner = work.learner.clone();
        if !assigned.save() {
            return self.rest();
        }
        if assigned.assignment.is_test {
            return self.next_assigned_word();
        }
        self.learner.record(&learner, attempt);
        again.then(|| self.spell_word(speed));
    }

    pub(super) fn of_assignment(&self) -> Option<Exercise> {
        let assigned = self.assigned()?;
        let (question, present) = (assigned.question.as_ref()?, assigned.work.as_ref()?.tries.last()?);
        let (count, done, is_test) = (assigned.entries.len(), present.answers.len(), assigned.assignment.is_test);
        let score = if is_test { String::new() } else { format!(" · {} right", present.score()) };
        let replays = match assigned.replays_left() {
            None => String::new(),
            Some(0) => " · no replays left".into(),
            Some(left) => format!(" · {left} replay{} left", if left == 1 { "" } else { "s" }),
        };
        let was_seen_before = present.showings > 0 && !question.was_seen();
        Some(Exercise {
            title: assigned.assignment.title.clone(),
            status: format!("Word {} of {count}{score}{replays}", done + usize::from(!question.is_revealed)),
            share: done as f32 / count as f32,
            prompt: if was_seen_before { "You were shown this word before you left" } else { question.entry.clue() }
                .into(),
            next_step: Some(if is_test || question.is_revealed { "Next" } else { "Check" }.into()),
            ..Exercise::default()
        })
    }
}
