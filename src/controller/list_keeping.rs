//! Lists on the page: typed or pasted there, and kept in the browser by name.

use super::Controller;
use super::own_words::Given;
use crate::diagnostic::{Error, Result};
use crate::lesson::list::{Draft, Source};

/// What faults call it.
const TYPED: &str = "The list";

impl Controller {
    /// What is in the box is the list, with each key.
    pub(super) fn type_list(&mut self, text: String) {
        let title = self.own_words.title.clone();
        let earlier = self.own_words.draft.as_ref().filter(|_| !self.own_words.typed.is_empty());
        match (Source::of(text.as_bytes(), TYPED), earlier.map(|draft| draft.options.clone())) {
            _ if text.trim().is_empty() => {
                self.give_words(None, true);
                self.own_words.title = title;
            }
            (Ok(source), Some(options)) => {
                // A column that was chosen may have gone with the text.
                let options = Some(options).filter(|options| source.review(options, TYPED).is_ok());
                self.read_list_again(source, options.unwrap_or_default(), TYPED);
            }
            (source, _) => self.open_list(source.and_then(|source| Draft::read(source, Default::default(), TYPED))),
        }
        self.own_words.typed = text;
    }

    pub fn kept_lists(&self) -> Vec<String> {
        self.kept_lists.titles()
    }

    pub(super) fn keep_list(&mut self) -> Result<()> {
        let Some(Draft { review, .. }) = &self.own_words.draft else { return Err(Error::new("no list is open")) };
        self.kept_lists.keep(&Given::new(&self.own_words.title, []).title, review)
    }

    pub(super) fn open_kept_list(&mut self, title: &str) -> Result<()> {
        self.kept_lists.open(title).map(|(title, review)| self.open_draft(Draft::of_review(review), title))
    }
}
