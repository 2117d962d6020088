//! A round as it is played out, one question after another.

use serde::{Deserialize, Serialize};

use super::Question;
use super::question::{CUE, Effort, FIRST_CUE};
use crate::alphabet::{AlphabetId, Table};
use crate::lesson::{Attempt, History, Round, SavedRound};
use crate::spell::Notation;

/// Who spells, and who answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum DrillMode {
    /// The hand spells, and the learner types the word
    #[default]
    Read,
    /// The word is shown, and the learner signs it and then compares
    Sign,
    /// The hand spells for a class, and the answers come at the end
    Quiz,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Asking,
    Revealed,
    Finished,
}

pub struct Drill {
    pub(super) round: Round,
    /// Whose answers these are, as `Records::name` gives it.
    pub(super) owner: String,
    mode: DrillMode,
    /// There is none once the round is over.
    pub(super) question: Option<Question>,
}

/// A reading drill that is put by, to go on later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedDrill {
    pub(super) owner: String,
    pub(super) alphabet: AlphabetId,
    pub(super) phase: Phase,
    #[serde(flatten)]
    effort: Effort,
    round: SavedRound,
}

impl SavedDrill {
    pub(super) fn resumed(&self, table: &Table) -> Option<Drill> {
        let mut drill = Drill::new(self.round.resumed(table)?, DrillMode::Read, &self.owner);
        drill.question.take_if(|_| self.phase == Phase::Finished);
        drill
            .question
            .iter_mut()
            .for_each(|question| question.resume(&self.effort, self.phase == Phase::Revealed, table));
        Some(drill)
    }
}

impl Drill {
    pub(super) fn new(round: Round, mode: DrillMode, owner: &str) -> Self {
        let mut drill = Self { round, owner: owner.into(), mode, question: None };
        drill.ask();
        drill
    }

    pub(super) fn saved(&self, alphabet: &AlphabetId) -> SavedDrill {
        let effort = self.question.as_ref().map(|question| question.effort.clone()).unwrap_or_default();
        SavedDrill {
            owner: self.owner.clone(),
            alphabet: alphabet.clone(),
            phase: self.phase(),
            effort,
            round: self.round.saved(),
        }
    }

    /// Whose it is. Empty if they gave no name.
    #[cfg(any(test, feature = "web"))]
    pub fn owner(&self) -> &str {
        crate::lesson::Records::shown(&self.owner)
    }

    pub fn phase(&self) -> Phase {
        match &self.question {
            Some(question) if question.is_revealed => Phase::Revealed,
            Some(_) => Phase::Asking,
            None => Phase::Finished,
        }
    }

    /// The current word's number, from 1, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        ((self.round.done.len() + 1).min(self.round.options.count), self.round.options.count)
    }

    /// How many words have been read, with the one on show. Only typed answers are scored.
    pub fn score(&self) -> Option<usize> {
        let is_right = self.question.as_ref().is_some_and(Question::is_right);
        (self.mode == DrillMode::Read).then(|| self.round.words_read() + usize::from(is_right))
    }

    /// Each word of a finished round, and whether it was read.
    pub fn summary(&self) -> impl Iterator<Item = (&str, bool)> {
        let done = self.round.done.iter().filter(|_| self.phase() == Phase::Finished);
        done.map(|(entry, read)| (entry.text.as_str(), *read))
    }

    /// What proceeding does now, as a button says it.
    pub fn next_step(&self) -> &'static str {
        match (self.phase(), self.mode) {
            (Phase::Asking, DrillMode::Sign) => "Compare",
            (Phase::Asking, _) => "Check",
            (Phase::Revealed, _) => "Next",
            (Phase::Finished, _) => "Another round",
        }
    }

    /// A word whose signs change while it is asked is spelled afresh, so that no answer is marked against signs that
    /// were never shown.
    pub(super) fn set_notation(&mut self, notation: Notation, table: &Table) {
        self.round.set_notation(notation, table);
        let Some(question) = self.question.as_mut().filter(|question| !question.is_revealed) else { return };
        let (answer, is_same) = (question.effort.answer.clone(), question.entry.signs == self.round.current.signs);
        question.entry = self.round.current.clone();
        if !is_same {
            self.ask();
            self.question.iter_mut().for_each(|question| question.type_answer(&answer));
        }
    }

    /// Shows the word that is being asked. Returns what to record, if it was to be typed, and whether to spell the
    /// word again. `time` is in Unix seconds.
    pub(super) fn reveal(&mut self, table: &Table, time: u64) -> (Option<Attempt>, bool) {
        let (Some(question), round) = (&mut self.question, &mut self.round) else { return (None, false) };
        let again = question.reveal((self.mode == DrillMode::Read).then_some(table));
        let attempt = question.marking().map(|_| Attempt {
            time,
            round: round.id.clone(),
            drill: round.name().into(),
            repeated: round.is_repeat,
            ..question.attempt(round.options.speed, table)
        });
        (attempt.inspect(|attempt| round.adapt(attempt)), again)
    }

    /// Goes on from a revealed word.
    pub(super) fn go_on(&mut self, table: &Table, history: &History) {
        let was_read = self.question.take().map(|question| question.marking().is_none() || question.is_right());
        was_read.is_some_and(|was_read| self.round.next(was_read, table, history)).then(|| self.ask());
    }

    fn ask(&mut self) {
        let cue = if self.round.done.is_empty() { FIRST_CUE } else { CUE };
        self.question = Some(Question::new(self.round.current.clone(), (self.mode != DrillMode::Sign).then_some(cue)));
    }
}
