//! The history of whoever is practising, and the saving of their answers.

use std::cell::RefCell;
use std::rc::Rc;

use crate::alphabet::Table;
use crate::diagnostic::{Fault, Result};
use crate::lesson::course::Course;
use crate::lesson::{Attempt, Clock, History, Milestone, Records};
use crate::store::Storage;

/// A table's fingerprint, and a day.
type Occasion = (u64, i64);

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
    unsaved_milestones: Vec<(String, Milestone)>,
    storage_warning: Option<String>,
    /// Working it out takes a while, so it is kept until the history changes.
    course: RefCell<Option<(Occasion, Rc<Course>)>>,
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
            unsaved_milestones: Vec::new(),
            course: RefCell::default(),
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
        let unsaved = self.unsaved_milestones.iter().filter(|(owner, _)| Records::is_same(owner, name));
        history.milestones.extend(unsaved.map(|(_, milestone)| milestone.clone()));
        (history, faults)
    }

    pub(super) fn course(&self, table: &Table, clock: &Clock) -> Rc<Course> {
        let (mut kept, occasion) = (self.course.borrow_mut(), (table.fingerprint, clock.today()));
        kept.take_if(|(then, _)| *then != occasion);
        Rc::clone(&kept.get_or_insert_with(|| (occasion, Course::of(&self.history, table, clock).into())).1)
    }

    pub(super) fn reach(&mut self, name: &str, milestone: Milestone) {
        self.history.milestones.push(milestone.clone());
        self.unsaved_milestones.push((name.into(), milestone));
        self.save();
    }

    pub(super) fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        self.records.rename(from, to)?;
        let owners = self.unsaved.iter_mut().map(|(owner, _)| owner);
        let owners = owners.chain(self.unsaved_milestones.iter_mut().map(|(owner, _)| owner));
        owners.filter(|owner| Records::is_same(owner, from)).for_each(|owner| *owner = to.into());
        Ok(())
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<()> {
        self.records.remove(name)?;
        self.unsaved.retain(|(owner, _)| !Records::is_same(owner, name));
        self.unsaved_milestones.retain(|(owner, _)| !Records::is_same(owner, name));
        Ok(())
    }

    pub(super) fn record(&mut self, name: &str, attempt: Attempt) {
        self.history.attempts.push(attempt.clone());
        self.unsaved.push((name.into(), attempt));
        self.save();
    }

    fn save(&mut self) {
        self.course.take();
        self.refusal = self.save_all().err().map(|error| error.to_string());
    }

    fn save_all(&mut self) -> Result<()> {
        while let Some((name, attempt)) = self.unsaved.first() {
            self.records.add(name, std::slice::from_ref(attempt))?;
            self.unsaved.remove(0);
        }
        while let Some((name, milestone)) = self.unsaved_milestones.first() {
            self.records.add_milestones(name, std::slice::from_ref(milestone))?;
            self.unsaved_milestones.remove(0);
        }
        Ok(())
    }
}
