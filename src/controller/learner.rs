//! The history of whoever is practising, and the saving of their answers.

use std::io::{self, Write};
use std::rc::Rc;

use super::{Choices, Controller};
use crate::alphabet::SignId;
use crate::lesson::{Attempt, History, Records};
use crate::store::Storage;

/// Whose it is stands in the [`Choices`].
pub struct Learner {
    pub history: History,
    records: Records,
    /// What could not be read.
    faults: Vec<String>,
    /// Why answers are not being kept.
    refusal: Option<String>,
    /// Answers that the storage refused, each with its learner. They are offered again with the next.
    unsaved: Vec<(String, Attempt)>,
    /// This run's answers from before a name was given.
    unnamed: Vec<Attempt>,
    storage_warning: Option<String>,
}

impl Learner {
    /// It reads nothing until it is reloaded.
    pub(super) fn new(storage: Rc<dyn Storage>) -> Self {
        Self {
            history: History::default(),
            storage_warning: storage.warning(),
            records: Records::new(storage),
            faults: Vec::new(),
            refusal: None,
            unsaved: Vec::new(),
            unnamed: Vec::new(),
        }
    }

    /// Everyone who has a history here. It reads all their files.
    pub fn everyone(&self) -> Vec<String> {
        self.records.learners().0
    }

    pub fn notices(&self) -> impl Iterator<Item = &String> {
        self.refusal.as_ref().or(self.storage_warning.as_ref()).into_iter().chain(&self.faults)
    }

    pub(super) fn reload(&mut self, name: &str) {
        let (history, faults) = self.records.load(name);
        (self.history, self.faults) = (history, faults.iter().map(ToString::to_string).collect());
        let unsaved = self.unsaved.iter().filter(|(owner, _)| Records::is_same(owner, name));
        self.history.attempts.extend(unsaved.map(|(_, attempt)| attempt.clone()));
    }

    pub(super) fn record(&mut self, choices: &Choices, attempt: Attempt) {
        if choices.learner_name().is_empty() {
            self.unnamed.push(attempt.clone());
        }
        self.history.attempts.push(attempt.clone());
        self.unsaved.push((choices.learner.clone(), attempt));
        self.refusal = None;
        while let Some((name, attempt)) = self.unsaved.first() {
            if let Err(error) = self.records.add(name, std::slice::from_ref(attempt)) {
                return self.refusal = Some(error.to_string());
            }
            self.unsaved.remove(0);
        }
    }

    pub(super) fn claim(&mut self, choices: &Choices) {
        if !choices.learner_name().is_empty() {
            std::mem::take(&mut self.unnamed).into_iter().for_each(|attempt| self.record(choices, attempt));
        }
    }
}

impl Controller {
    /// Each sign that was lately taken for another in this alphabet, and how often. The commonest come first.
    pub fn confusions(&self) -> impl Iterator<Item = ([SignId; 2], usize)> {
        let (table, found) = (self.table(), self.learner.history.confusions(&self.choices.alphabet));
        found
            .into_iter()
            .filter_map(|([shown, typed], times)| Some(([table.labelled(shown)?, table.labelled(typed)?], times)))
    }

    /// Every answer of the learner's, as CSV.
    pub fn write_results(&self, out: impl Write) -> io::Result<()> {
        History::write_csv([(self.choices.learner.as_str(), &self.learner.history)], out)
    }

    /// How many answers with no name the learner can put theirs to now.
    #[cfg(any(test, feature = "web"))]
    pub fn claimable(&self) -> usize {
        if self.choices.learner_name().is_empty() || self.is_in_round() { 0 } else { self.learner.unnamed.len() }
    }

    /// Results are offered after a round, but not while that round is missing from them.
    #[cfg(any(test, feature = "web"))]
    pub fn can_hand_in(&self) -> bool {
        self.drill().is_some()
            && !self.is_in_round()
            && self.claimable() == 0
            && !self.learner.history.attempts.is_empty()
    }
}
