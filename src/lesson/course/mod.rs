//! The course: which lessons a learner has, in what order, and what comes next. It all follows from their history.

mod notes;
mod script;
mod syllabus;

use std::collections::BTreeSet;

pub use script::{Ask, Script, Step};
use serde::Serialize;
pub use syllabus::Lesson;
use syllabus::Subject;

use super::{Clock, Event, History, Memory};
use crate::alphabet::{SignId, Table};

/// The most signs in a day's review, which keeps it to a few minutes.
const REVIEWED: usize = 8;

/// Where one learner is in the course of one alphabet.
pub struct Course {
    /// Empty until it is begun.
    pub lessons: Vec<Lesson>,
    /// Their own name first.
    names: Vec<String>,
    passed: BTreeSet<String>,
    taught: BTreeSet<SignId>,
    memory: Memory,
    has_reviewed_today: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mastery {
    New,
    Learning,
    Mastered,
}

impl Course {
    pub fn of(history: &History, table: &Table, clock: &Clock) -> Self {
        let (mut names, mut passed, mut taught) = (None, BTreeSet::new(), BTreeSet::new());
        for milestone in history.milestones.iter().filter(|milestone| milestone.alphabet_id == table.id) {
            match &milestone.event {
                Event::Began { name, family } => names = Some((name, family)),
                Event::Passed { lesson, signs } => {
                    passed.insert(lesson.clone());
                    taught.extend(signs.iter().filter_map(|label| table.labelled(label)));
                }
                Event::Made { .. } => {}
            }
        }
        let today = clock.today();
        let of_today = history.milestones.iter().rev().take_while(|milestone| clock.day(milestone.time) >= today);
        let is_review = |event: &Event| matches!(event, Event::Passed { lesson, .. } if lesson == syllabus::REVIEW);
        let has_reviewed_today =
            of_today.filter(|milestone| milestone.alphabet_id == table.id).any(|milestone| is_review(&milestone.event));
        Self {
            lessons: names.map(|(name, family)| syllabus::lessons(table, name, family)).unwrap_or_default(),
            names: names.into_iter().flat_map(|(name, family)| [name].into_iter().chain(family)).cloned().collect(),
            passed,
            taught,
            memory: Memory::of(history, table, clock),
            has_reviewed_today,
        }
    }

    pub fn is_begun(&self) -> bool {
        !self.lessons.is_empty()
    }

    /// A lesson of new signs is done once they are all taught, however that came about.
    pub fn is_done(&self, lesson: &Lesson) -> bool {
        match lesson.teaches() {
            [] => self.passed.contains(&lesson.id),
            signs => signs.iter().all(|sign| self.taught.contains(sign)),
        }
    }

    /// The first that is not done.
    pub fn next_lesson(&self) -> Option<usize> {
        self.lessons.iter().position(|lesson| !self.is_done(lesson))
    }

    /// A lesson needs the signs of those before it, and nothing else of them.
    pub fn is_open(&self, index: usize) -> bool {
        let is_needed = |before: &Lesson| !before.teaches().is_empty() && !self.is_done(before);
        self.lessons
            .get(index)
            .is_some_and(|lesson| self.is_done(lesson) || !self.lessons[..index].iter().any(is_needed))
    }

    /// Today's review, or else the next lesson, or else, when all are done, more reading at the top speed.
    pub fn next_step(&self) -> Lesson {
        let mut due: Vec<SignId> = self.taught.iter().copied().filter(|&sign| self.memory.is_due(sign)).collect();
        due.sort_by(|&a, &b| self.memory.weight(b).total_cmp(&self.memory.weight(a)));
        due.truncate(REVIEWED);
        if !due.is_empty() && !self.has_reviewed_today {
            return Lesson::review(due);
        }
        self.next_lesson()
            .map_or_else(|| Lesson::upkeep(&self.lessons[self.lessons.len() - 1]), |index| self.lessons[index].clone())
    }

    /// Those that the course is still to teach. Someone who has not begun it has none.
    pub fn unmet_letters(&self, table: &Table) -> Vec<SignId> {
        let letters = self.lessons.iter().flat_map(Lesson::teaches).filter(|&&sign| !syllabus::is_digit(sign, table));
        letters.copied().filter(|sign| !self.taught.contains(sign)).collect()
    }

    /// For someone who knows the letters already, if they have any still to be taught.
    pub fn placement(&self, table: &Table) -> Option<Lesson> {
        Some(self.unmet_letters(table)).filter(|unmet| !unmet.is_empty()).map(Lesson::placement)
    }

    pub fn mastery(&self, sign: SignId) -> Mastery {
        match self.taught.contains(&sign) {
            false => Mastery::New,
            true if self.memory.is_mastered(sign) => Mastery::Mastered,
            true => Mastery::Learning,
        }
    }

    /// The speed of the highest rung that they have passed, if any.
    fn speed(&self) -> Option<f32> {
        let speed =
            |lesson: &Lesson| if let Subject::Speed { speed, .. } = lesson.subject { Some(speed) } else { None };
        self.lessons.iter().rev().filter(|lesson| self.is_done(lesson)).find_map(speed)
    }
}
