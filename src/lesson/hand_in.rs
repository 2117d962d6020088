//! One learner's work on one assignment: what their browser keeps, and what they hand in.

use serde::{Deserialize, Serialize};

use super::Assignment;
use crate::store::Versioned;

/// What a code begins with, before its version.
pub const CODE_MARK: &str = "FSPELL";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub learner: String,
    /// Whole, so that a teacher needs nothing else to read it.
    pub assignment: Assignment,
    /// For a test, how many had begun it under other names in the same browser.
    #[serde(default, skip_serializing_if = "super::attempt::is_default")]
    pub others_before: usize,
    /// Every one that was begun, in order.
    pub tries: Vec<Try>,
}

/// One time through the words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    /// Tells it from one that was begun elsewhere in the same second.
    pub id: u32,
    /// Unix seconds.
    pub began: u64,
    /// To each word in turn, as far as they got.
    pub answers: Vec<Answer>,
    /// How often the next word has been shown, so that a reload gives no more replays.
    #[serde(default, skip_serializing_if = "super::attempt::is_default")]
    pub showings: u32,
}

/// A list, to keep a code short: whether it was right, seconds since the answer before, replays, what was typed
/// unless that was the word itself, and each misread label with what it was taken for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer(pub bool, pub u64, pub u32, pub Option<String>, pub Vec<[String; 2]>);

impl Versioned for HandIn {
    const FORMAT: &str = "fingerspell-hand-in";
    const VERSION: u64 = 1;
}

impl Try {
    pub fn score(&self) -> usize {
        self.answers.iter().filter(|Answer(is_right, ..)| *is_right).count()
    }

    /// Returns the time that it is recorded at, which never runs back as a clock may.
    pub fn add(&mut self, attempt: &super::Attempt) -> u64 {
        let before = self.answers.iter().fold(self.began, |time, Answer(_, seconds, ..)| time.saturating_add(*seconds));
        let typed = Some(attempt.answer.clone()).filter(|typed| *typed != attempt.word);
        let misread = attempt.misreadings().cloned().collect();
        self.answers.push(Answer(attempt.right, attempt.time.saturating_sub(before), attempt.replays, typed, misread));
        self.showings = 0;
        attempt.time.max(before)
    }
}

impl HandIn {
    /// What is pasted into a message, and all that its file holds: whose it is, and then the code.
    pub fn text(&self) -> String {
        let code = self.packed(crate::store::Carrier::Message);
        format!("{}, {}\n{CODE_MARK}{code}.\n", self.learner, self.assignment.title)
    }
}
