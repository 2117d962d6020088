//! What is recorded: each answer, each step of the course, and each sign made before the camera.

use serde::{Deserialize, Serialize};

use super::{DrillKind, marking};
use crate::alphabet::AlphabetId;
use crate::store::Named;

/// One word asked and answered. Version 1 lacks each field that has a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    /// Unix seconds.
    pub time: u64,
    /// Its name at the time, for people to read.
    pub alphabet: String,
    #[serde(default)]
    pub alphabet_id: AlphabetId,
    /// What the answers of one round share.
    #[serde(default, skip_serializing_if = "is_default")]
    pub round: String,
    /// The name of its drill, or the title of its list or its lesson.
    pub drill: String,
    /// The id of its lesson, if it was in one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lesson: String,
    pub word: String,
    /// Empty if the word was given up.
    pub answer: String,
    pub right: bool,
    /// Letters a second, at the slowest that it was seen.
    pub speed: f32,
    /// Its round's speed, if it was seen slower than that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked_speed: Option<f32>,
    pub replays: u32,
    /// The wrong answer before a second try. The letters and the mistakes are then that one's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_answer: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hinted: bool,
    /// It was picked from a few choices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen: bool,
    /// It had just been missed, and its answer shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeated: bool,
    pub letters: usize,
    pub letters_right: usize,
    /// The label that was shown and the one that was typed. Either is empty if there was none.
    pub mistakes: Vec<[String; 2]>,
    /// Neighbours that were typed in each other's place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swaps: Vec<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    /// Unix seconds.
    pub time: u64,
    pub alphabet_id: AlphabetId,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Event {
    /// The course was begun, on the learner's own name and their family's.
    Began { name: String, family: Vec<String> },
    /// A lesson by its id, with the labels of the signs that it taught.
    Passed { lesson: String, signs: Vec<String> },
    /// A sign by its label, as the camera judged it.
    Made { sign: String, outcome: Made },
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Made {
    Right,
    /// The camera could not tell. It counts neither way.
    Unsure,
    /// Right, after being told what to change.
    Corrected,
    Wrong,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Attempt {
    pub fn is_given_up(&self) -> bool {
        self.answer.is_empty()
    }

    pub fn is_guess(&self) -> bool {
        marking::is_guess(self.letters, self.letters_right.saturating_add(2 * self.swaps.len()), self.mistakes.len())
    }

    /// Right on the first try, with no hint, and no slower than it was asked.
    pub fn is_unaided(&self) -> bool {
        self.right && self.first_answer.is_empty() && !self.hinted && !self.repeated && self.asked_speed.is_none()
    }

    pub fn is_first_sight(&self) -> bool {
        self.is_unaided() && self.replays == 0 && !self.chosen
    }

    /// Each label that was missed, or taken for another. A guess has none.
    pub fn misreadings(&self) -> impl Iterator<Item = &[String; 2]> {
        self.mistakes.iter().filter(|[shown, _]| !self.is_guess() && !shown.is_empty())
    }

    /// Those that were taken for another.
    pub fn confusions(&self) -> impl Iterator<Item = &[String; 2]> {
        self.misreadings().filter(|[_, typed]| !typed.is_empty())
    }

    /// The drill whose speed it counts toward. Lists go with everyday words, and a lesson sets its own speed.
    pub fn kind(&self) -> Option<DrillKind> {
        let known = DrillKind::NAMES.iter().find(|(name, _)| *name == self.drill);
        self.lesson.is_empty().then(|| known.map_or(DrillKind::Words, |&(_, kind)| kind))
    }
}
