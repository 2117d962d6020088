//! The words that a drill asks in place of the built-in ones.

use serde::{Deserialize, Serialize};

use super::{Controller, Setting};
use crate::alphabet::Table;
use crate::lesson::list::Draft;
use crate::lesson::{Assignment, DrillOptions, WordList};
use crate::spell::Notation;

/// Words as they were given, since another alphabet may spell more of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub title: String,
    pub words: Vec<String>,
}

#[derive(Default)]
pub struct OwnWords {
    pub given: Option<Given>,
    /// Those of them that the alphabet can spell, if any.
    list: Option<WordList>,
    /// The list that they were picked from, if it was opened here. A link's words stay out of sight.
    pub draft: Option<Draft>,
    /// Why each of the draft's items that is wanted cannot be asked, by its index.
    pub problems: Vec<(usize, String)>,
    /// What the draft was read from, if it was typed.
    #[cfg(any(test, feature = "web"))]
    pub typed: String,
    /// The list's title, which can be given before its words.
    pub title: String,
    /// Why the last list could not be read.
    pub refusal: Option<String>,
    /// Whether a round that would begin by itself waits until the draft has been seen.
    pub is_under_review: bool,
    /// It goes up with every change.
    pub revision: u64,
}

impl Given {
    pub(super) fn new(title: &str, words: impl IntoIterator<Item = String>) -> Self {
        let title =
            title.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(Assignment::MAX_TITLE).collect();
        Self { title, words: words.into_iter().filter(|word| !word.trim().is_empty()).collect() }
    }
}

impl OwnWords {
    pub fn list(&self) -> Option<&WordList> {
        self.list.as_ref()
    }

    /// How many words can be asked.
    pub fn count(&self) -> usize {
        self.list.as_ref().map_or(0, |list| list.entries.len())
    }

    /// Says that not all the words can be asked. It quotes none, since a learner is about to read them.
    pub fn warning(&self) -> Option<String> {
        match self.given.as_ref()?.words.len() - self.count() + self.problems.len() {
            0 if self.list.is_none() => Some("no word of the list is checked, so the built-in words are asked".into()),
            _ if self.list.is_none() => {
                Some("the list has no word that this alphabet can spell, so the built-in words are asked".into())
            }
            0 => None,
            1 => Some("the list has 1 word left out, as repeated or not in this alphabet".into()),
            count => Some(format!("the list has {count} words left out, as repeated or not in this alphabet")),
        }
    }

    /// The length of a round that nobody has set: the whole list, if there is one.
    pub fn whole_round(&self) -> usize {
        if self.list.is_some() { self.count().min(*DrillOptions::COUNTS.end()) } else { DrillOptions::default().count }
    }

    /// Finds again which words can be asked.
    pub(super) fn read_again(&mut self, table: &Table, notation: Notation) {
        self.revision += 1;
        let title = Given::new(&self.title, []).title;
        let name = if title.is_empty() { "list" } else { &title };
        let (list, problems) = match (&self.draft, &self.given) {
            (Some(Draft { review, .. }), _) => {
                let indices: Vec<usize> = review.asked().map(|(index, _)| index).collect();
                let (list, left_out) =
                    WordList::sift(name, review.asked().map(|(_, item)| &*item.text), table, notation);
                self.given = Some(Given::new(&title, list.entries.iter().map(|entry| entry.text.clone())));
                (Some(list), left_out.into_iter().map(|(place, why)| (indices[place], why)).collect())
            }
            (None, Some(given)) => {
                (Some(WordList::sift(name, given.words.iter().map(|word| &**word), table, notation).0), Vec::new())
            }
            (None, None) => (None, Vec::new()),
        };
        self.given.iter_mut().for_each(|given| given.title.clone_from(&title));
        (self.list, self.problems) = (list.filter(|list| !list.entries.is_empty()), problems);
    }
}

impl Controller {
    /// Has the drill ask these words, or with none the built-in ones. With `sets_count`, a round's length suits them.
    pub(super) fn give_words(&mut self, given: Option<Given>, sets_count: bool) {
        let title = given.as_ref().map(|given| given.title.clone()).unwrap_or_default();
        self.change_words(sets_count, |own| {
            *own = OwnWords { given, title, revision: own.revision, ..OwnWords::default() }
        });
    }

    /// A round's length that was the whole list stays the whole list.
    pub(super) fn change_words(&mut self, sets_count: bool, change: impl FnOnce(&mut OwnWords)) {
        let was_whole = self.own_words.list.is_some() && self.choices.drill.count == self.own_words.whole_round();
        change(&mut self.own_words);
        self.own_words.read_again(self.speller.table(), self.choices.style.notation());
        if sets_count || (was_whole && (self.conventions.shares_lists || self.own_words.is_under_review)) {
            self.choices.drill.count = self.own_words.whole_round();
            // It is the list's length, and no choice to remember.
            self.preferences.note_one(Setting::Count, &self.choices);
        }
        if self.conventions.starts_rounds {
            self.end_round();
        }
    }
}
