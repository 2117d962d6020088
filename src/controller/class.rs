//! What a teacher makes of a list: one order of its words for the quiz, the handouts and an assignment.

use super::{Controller, Page};
#[cfg(any(test, feature = "web"))]
use crate::diagnostic::{Error, Result};
#[cfg(any(test, feature = "web"))]
use crate::lesson::Assignment;
use crate::lesson::Entry;
use crate::spell::{Manner, Style};

/// The page's Teach has these. The window's quiz takes only the showings, and the rest from its drill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassOptions {
    /// Letters a second.
    pub speed: f32,
    pub manner: Manner,
    /// The number that shuffles the list. With none, it keeps its own order.
    pub order: Option<u64>,
    /// How many of the words are asked, if not all.
    pub count: Option<usize>,
    /// Of each word in a quiz.
    pub showings: u32,
    /// Of each word in an assignment. With none, there is no limit.
    pub replays: Option<u32>,
    pub is_test: bool,
    /// Whether a learner may see a test's answers at its end.
    pub shows_answers: bool,
}

impl ClassOptions {
    pub const SHOWINGS: std::ops::RangeInclusive<u32> = 1..=5;
}

impl Default for ClassOptions {
    fn default() -> Self {
        Self {
            speed: 1.5,
            manner: Manner::Auto,
            order: None,
            count: None,
            showings: 2,
            replays: Some(2),
            is_test: false,
            shows_answers: true,
        }
    }
}

impl Controller {
    /// The list's words as a quiz asks them. There are none without a list.
    pub fn class_words(&self) -> Vec<Entry> {
        let (class, drill) = (self.choices.class, self.choices.drill);
        let (order, count) =
            if self.page == Page::Teach { (class.order, class.count) } else { (drill.seed, Some(drill.count)) };
        self.own_words.list().map(|list| list.in_order(order, count)).unwrap_or_default()
    }

    pub fn class_style(&self) -> Style {
        let ClassOptions { speed, manner, .. } = self.choices.class;
        let style = self.choices.style;
        if self.page == Page::Teach {
            Style { speed, manner, ..style }
        } else {
            Style { speed: self.choices.drill.speed, ..style }
        }
    }

    /// The list, on the terms that are chosen.
    #[cfg(any(test, feature = "web"))]
    pub fn new_assignment(&self) -> Result<Assignment> {
        let words: Vec<String> = self.class_words().into_iter().map(|entry| entry.text).collect();
        let title = self.own_words.given.as_ref().map(|given| given.title.as_str()).unwrap_or_default();
        if words.is_empty() || title.is_empty() {
            return Err(Error::new(if words.is_empty() {
                "there are no words yet"
            } else {
                "give the list a title, which names it in the gradebook"
            }));
        }
        let mut assignment = Assignment::new(title, words, self.choices.alphabet.clone(), &self.class_style())?;
        (assignment.replays, assignment.is_test) = (self.choices.class.replays, self.choices.class.is_test);
        assignment.hides_answers = assignment.is_test && !self.choices.class.shows_answers;
        Ok(assignment)
    }
}
