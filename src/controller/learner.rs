//! The history of whoever is practising, and the saving of their answers.

use std::io::{self, Write};
use std::rc::Rc;

use super::Controller;
use crate::alphabet::SignId;
use crate::diagnostic::Fault;
use crate::lesson::{Attempt, History, Records};
use crate::store::Storage;

/// Whose it is stands in the choices.
pub struct Learner {
    pub history: History,
    pub(super) records: Records,
    /// What could not be read.
    faults: Vec<String>,
    /// Why answers are not being kept.
    refusal: Option<String>,
    /// Answers that the storage refused, each with its learner. They are offered again with the next.
    pub(super) unsaved: Vec<(String, Attempt)>,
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
        }
    }

    /// Everyone who has a history here. It reads all their files.
    pub fn everyone(&self) -> Vec<String> {
        self.records.everyone().0.into_iter().map(|(name, _)| name).collect()
    }

    pub fn notices(&self) -> impl Iterator<Item = &String> {
        self.refusal.as_ref().or(self.storage_warning.as_ref()).into_iter().chain(&self.faults)
    }

    pub(super) fn reload(&mut self, name: &str) {
        self.save();
        let (history, faults) = self.history_of(name);
        (self.history, self.faults) = (history, faults.iter().map(ToString::to_string).collect());
    }

    pub(super) fn history_of(&self, name: &str) -> (History, Vec<Fault>) {
        let (mut history, faults) = self.records.load(name);
        let unsaved = self.unsaved.iter().filter(|(owner, _)| Records::is_same(owner, name));
        history.attempts.extend(unsaved.map(|(_, attempt)| attempt.clone()));
        (history, faults)
    }

    pub(super) fn record(&mut self, name: &str, attempt: Attempt) {
        self.history.attempts.push(attempt.clone());
        self.unsaved.push((name.into(), attempt));
        self.save();
    }

    fn save(&mut self) {
        self.refusal = None;
        while let Some((name, attempt)) = self.unsaved.first() {
            if let Err(error) = self.records.add(name, std::slice::from_ref(attempt)) {
                return self.refusal = Some(error.to_string());
            }
            self.unsaved.remove(0);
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
}
