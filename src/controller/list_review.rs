//! Opening a list, and looking it over: its sheet and its columns, and which words are ticked, edited and filtered.

use std::path::Path;

use serde::Deserialize;

use super::{Controller, OwnWords};
use crate::diagnostic::{Error, Result};
use crate::lesson::list::{Draft, Item, ListOptions, Review, Source};

/// Items are named by their indices in the review.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ListCommand {
    /// Reads the same file in another way.
    ReadAs(ListOptions),
    Tick(usize, bool),
    /// Those that pass the filters.
    TickAll(bool),
    Edit(usize, String),
    /// A group and its value, or nothing for all.
    Filter(String, String),
    Title(String),
    /// Opens the words that are in use for review, even if they came in a link.
    Show,
    Close,
}

impl Controller {
    /// Takes up a list, or notes why it could not be read and goes on with the one before.
    pub fn open_list(&mut self, draft: Result<Draft>) {
        match draft {
            Ok(draft) => {
                let name = Path::new(&draft.file).file_name().unwrap_or_default().to_string_lossy();
                // A title in a link is the teacher's own choice, where a file's name might give something away.
                let title = if self.conventions.shares_lists { self.own_words.title.clone() } else { name.into() };
                self.open_draft(draft, title);
            }
            Err(error) => self.refuse_list(&error),
        }
    }

    pub(super) fn open_draft(&mut self, draft: Draft, title: String) {
        self.change_words(self.conventions.shares_lists, |own| {
            let revision = own.revision;
            *own = OwnWords::default();
            (own.draft, own.title, own.is_under_review, own.revision) = (Some(draft), title, true, revision);
        });
    }

    pub(super) fn refuse_list(&mut self, error: &Error) {
        (self.own_words.refusal, self.own_words.revision) = (Some(error.to_string()), self.own_words.revision + 1);
    }

    /// Reads the list from a `source`, and keeps the changes to whatever is still in it.
    pub(super) fn read_list_again(&mut self, source: Source, options: ListOptions, file: &str) {
        match Draft::read(source, options, file) {
            Ok(mut draft) => self.change_words(false, |own| {
                own.draft.iter().for_each(|earlier| draft.keep_changes(earlier));
                (own.draft, own.refusal) = (Some(draft), None);
            }),
            Err(error) => self.refuse_list(&error),
        }
    }

    pub(super) fn review_list(&mut self, command: ListCommand) -> Result<()> {
        use ListCommand::*;
        match command {
            ReadAs(options) => {
                if let Some(Draft { source: Some(source), file, .. }) = self.own_words.draft.clone() {
                    self.read_list_again(source, options, &file);
                }
            }
            Tick(index, ticked) => self.change_review(|review| item(review, index).map(|item| item.ticked = ticked))?,
            TickAll(ticked) => self.change_review(|review| {
                let passes: Vec<bool> = review.items.iter().map(|item| review.passes_filters(item)).collect();
                // A title stays as it is, since only a tick of its own should make it a word.
                let words = review
                    .items
                    .iter_mut()
                    .zip(passes)
                    .filter(|(item, passes)| *passes && (item.aside.is_empty() || !ticked));
                words.for_each(|(item, _)| item.ticked = ticked);
                Ok(())
            })?,
            Edit(index, text) => self.change_review(|review| item(review, index).map(|item| item.text = text))?,
            Filter(group, value) => self.change_review(|review| review.filter(&group, &value))?,
            Title(title) => self.change_words(false, |own| own.title = title),
            Show => self.change_words(false, |own| {
                let of_given = || Some(Draft::of_review(Review::of_words(own.given.clone()?.words)));
                own.draft = own.draft.clone().or_else(of_given);
                own.is_under_review = own.draft.is_some();
            }),
            Close => self.give_words(None, self.conventions.shares_lists),
        }
        Ok(())
    }

    fn change_review(&mut self, change: impl FnOnce(&mut Review) -> Result<()>) -> Result<()> {
        let mut changed = Err(Error::new("no list is open"));
        self.change_words(false, |own| {
            if let Some(draft) = &mut own.draft {
                changed = change(&mut draft.review);
            }
        });
        changed
    }
}

fn item(review: &mut Review, index: usize) -> Result<&mut Item> {
    review.items.get_mut(index).ok_or_else(|| Error::new("the list has no such word"))
}
