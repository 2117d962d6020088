//! The Learn page: the alphabet, its look-alikes, and the course.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::Deserialize;

use super::own_words::Given;
use super::{Controller, Page};
use crate::alphabet::{SignId, Table};
use crate::diagnostic::Result;
use crate::lesson::Entry;
use crate::lesson::course::{self, Lesson};
use crate::spell::Numbers;

/// A lesson's drill leaves out words that are more signs longer than its shortest.
const LONGER_WORDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Alphabet,
    LookAlikes,
    Course,
}

/// What the hand is showing.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// `None` only in a table that has no sign.
    Sign(Option<SignId>),
    Word(String),
}

pub struct Study {
    pub topic: Topic,
    pub subject: Subject,
    /// Among the table's look-alikes, and among the lessons, from 0.
    pub group: usize,
    pub lesson: usize,
    table: Arc<Table>,
    /// Finding each lesson's words takes a while, so it waits until they are wanted.
    lessons: OnceCell<Vec<Lesson>>,
}

impl Topic {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Alphabet => Self::LookAlikes,
            Self::LookAlikes => Self::Course,
            Self::Course => Self::Alphabet,
        }
    }
}

impl Study {
    pub(super) fn new(table: &Arc<Table>) -> Self {
        let subject = Subject::Sign(table.letters().next());
        Self {
            topic: Topic::Alphabet,
            subject,
            group: 0,
            lesson: 0,
            table: Arc::clone(table),
            lessons: OnceCell::new(),
        }
    }

    pub fn lessons(&self) -> &[Lesson] {
        self.lessons.get_or_init(|| course::lessons(&self.table))
    }

    pub fn sign(&self) -> Option<SignId> {
        if let Subject::Sign(sign) = self.subject { sign } else { None }
    }

    /// The sign on show, or the one whose variant is.
    pub fn main_sign(&self) -> Option<SignId> {
        self.sign().map(|sign| self.table.main_form(sign))
    }

    /// That sign and its variants, if it has any.
    #[cfg(feature = "app")]
    pub fn forms(&self) -> Vec<SignId> {
        let Some(sign) = self.main_sign() else { return Vec::new() };
        let forms: Vec<SignId> = [sign].into_iter().chain(self.table.variants(sign).map(|(form, _)| form)).collect();
        if forms.len() > 1 { forms } else { Vec::new() }
    }

    /// In another table, on the sign of the same name if that has one.
    pub(super) fn carried_to(&self, table: &Arc<Table>, numbers: Numbers) -> Self {
        let mut study = Self::new(table);
        if let Some(same) = self.sign().and_then(|sign| table.named(&self.table.name_of(sign))) {
            study.subject = Subject::Sign(Some(same));
        }
        study.leave_hidden_sign(numbers);
        study
    }

    /// Goes to the first sign from a counting form that is no longer offered. Returns whether it did.
    pub(super) fn leave_hidden_sign(&mut self, numbers: Numbers) -> bool {
        let is_hidden = self.main_sign().is_some_and(|own| numbers.signs(&self.table).all(|sign| sign != own));
        if is_hidden {
            self.subject = Subject::Sign(self.table.letters().next());
        }
        is_hidden
    }

    pub(super) fn first_sign_of(&self, typed: &str) -> Option<SignId> {
        Entry::new(typed, &self.table, Numbers::Digits).ok()?.signs.first().copied()
    }

    pub(super) fn open_group(&mut self, group: usize) {
        self.group = group.min(self.table.teaching.look_alikes.len().saturating_sub(1));
    }
}

impl Controller {
    /// The signs that the Learn page offers.
    pub fn offered_signs(&self) -> impl Iterator<Item = SignId> + use<> {
        self.choices.style.numbers.signs(self.table())
    }

    pub(super) fn show_subject(&mut self) {
        let (player, style) = (&mut self.hand.player, &self.choices.style);
        match &self.study.subject {
            _ if self.page != Page::Learn => {}
            Subject::Sign(sign) => player.begin(self.speller.isolated(sign.as_slice(), style.hand, style.signer), true),
            Subject::Word(word) => _ = self.speller.spelling(word, style).map(|spelling| player.begin(spelling, false)),
        }
    }

    pub(super) fn show_sign(&mut self, sign: Option<SignId>) -> Result<()> {
        let is_offered = |&sign: &SignId| self.offered_signs().any(|offered| offered == self.table().main_form(sign));
        let sign = sign.filter(is_offered).ok_or_else(Self::no_such_sign)?;
        self.study.subject = Subject::Sign(Some(sign));
        self.show_subject();
        Ok(())
    }

    pub(super) fn show_word(&mut self, word: String) -> Result<()> {
        self.speller.spelling(&word, &self.choices.style)?;
        self.study.subject = Subject::Word(word);
        self.show_subject();
        Ok(())
    }

    pub(super) fn open_topic(&mut self, topic: Topic) {
        if std::mem::replace(&mut self.study.topic, topic) != topic && topic == Topic::Course {
            self.open_lesson(self.study.lesson);
        }
    }

    pub(super) fn open_lesson(&mut self, lesson: usize) {
        if let Some(first) = self.study.lessons().get(lesson).map(|lesson| lesson.signs.first().copied()) {
            (self.study.lesson, self.study.subject) = (lesson, Subject::Sign(first));
            self.show_subject();
        }
    }

    pub(super) fn step_study(&mut self, forward: bool) {
        let stepped = |at: usize, count: usize| (at + if forward { 1 } else { count.max(1) - 1 }) % count.max(1);
        match self.study.topic {
            Topic::Alphabet => {
                let signs: Vec<SignId> = self.offered_signs().collect();
                let at = signs.iter().position(|&sign| Some(sign) == self.study.main_sign()).unwrap_or(0);
                _ = self.show_sign(signs.get(stepped(at, signs.len())).copied());
            }
            Topic::LookAlikes => self.study.group = stepped(self.study.group, self.table().teaching.look_alikes.len()),
            Topic::Course => self.open_lesson(stepped(self.study.lesson, self.study.lessons().len())),
        }
    }

    pub(super) fn practise_lesson(&mut self) {
        let Some(words @ [shortest, ..]) = self.study.lessons().get(self.study.lesson).map(|lesson| &lesson.words[..])
        else {
            return;
        };
        let short = words.iter().filter(|word| word.signs.len() <= shortest.signs.len() + LONGER_WORDS);
        let given = Given::new(&format!("Lesson {}", self.study.lesson + 1), short.map(|word| word.text.clone()));
        self.give_words(Some(given), self.conventions.shares_lists);
        self.turn_to(Page::Practise);
    }
}
