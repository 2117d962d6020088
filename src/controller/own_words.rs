//! The words that a drill asks in place of the built-in ones: a teacher's list, or a lesson's.

use std::path::Path;

use super::Controller;
use crate::alphabet::Table;
use crate::diagnostic::{Error, Result};
use crate::lesson::{DrillOptions, WordList};
use crate::spell::Numbers;

pub(super) const MAX_TITLE: usize = 60;
const MAX_NOTES: usize = 20;
/// Bytes of a list that a link has room for, besides everything else.
const MAX_SHARED: usize = 22_490;

/// Words as they were given, since another alphabet may spell more of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub title: String,
    pub words: Vec<String>,
}

#[derive(Default)]
pub struct OwnWords {
    pub given: Option<Given>,
    /// Those of them that the alphabet can spell, if any.
    list: Option<WordList>,
    /// What was left out or guessed when a file was last read, or why it could not be. They may quote its words.
    pub notes: Vec<String>,
    /// How many there were, before the last were cut.
    pub note_count: usize,
    /// Whether the notes say why it could not be read.
    pub was_refused: bool,
}

impl Given {
    pub(super) fn new(title: &str, words: impl IntoIterator<Item = String>) -> Self {
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_TITLE).collect();
        Self { title, words: words.into_iter().filter(|word| !word.trim().is_empty()).collect() }
    }

    /// The title and then the words, one a line.
    pub(super) fn lines(&self) -> String {
        [&self.title].into_iter().chain(&self.words).map(String::as_str).collect::<Vec<_>>().join("\n")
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
        match self.given.as_ref()?.words.len() - self.count() {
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

    /// Takes the words as they stand, with no guess at titles or columns.
    pub(super) fn read_again(&mut self, table: &Table, numbers: Numbers) {
        self.list = self.given.as_ref().and_then(|Given { title, words }| {
            let cells = (1..).zip(words.iter().map(String::as_str)).collect();
            let list = WordList::of_cells(cells, Path::new("list"), Vec::new(), table, numbers).ok()?;
            Some(if title.is_empty() { list } else { WordList { name: title.clone(), ..list } })
        });
    }

    fn note(&mut self, notes: impl Iterator<Item = String>, was_refused: bool) {
        (self.notes, self.was_refused) = (notes.collect(), was_refused);
        self.note_count = self.notes.len();
        if self.note_count > MAX_NOTES {
            self.notes.splice(MAX_NOTES.., [format!("and {} more", self.note_count - MAX_NOTES)]);
        }
    }
}

impl Controller {
    /// Takes up the list in a file's `contents`, or notes why not. Without a `title` it is called after the file.
    pub fn read_list(&mut self, file: &Path, contents: Result<Vec<u8>>, title: Option<&str>) {
        let read = |bytes: Vec<u8>| WordList::from_bytes(&bytes, file, None, self.table(), self.choices.style.numbers);
        let titled = |list: WordList| WordList { name: title.map_or(list.name, Into::into), ..list };
        let too_long =
            || Error::new(format!("{} is too long for a link, which holds about 3,000 short words", file.display()));
        let fits = |list: &WordList| !self.conventions.shares_lists || given_of(list).lines().len() <= MAX_SHARED;
        match contents.and_then(read).map(titled).and_then(|list| Some(list).filter(fits).ok_or_else(too_long)) {
            Ok(list) => self.use_list(list),
            Err(error) => self.own_words.note(error.faults().iter().map(ToString::to_string), true),
        }
    }

    pub(super) fn use_list(&mut self, list: WordList) {
        self.own_words.note(list.notices.iter().map(|notice| notice.cause().into()), false);
        self.give_words(Some(given_of(&list)), self.conventions.shares_lists);
    }

    pub(super) fn close_list(&mut self) {
        self.own_words.note(std::iter::empty(), false);
        self.give_words(None, self.conventions.shares_lists);
    }

    pub(super) fn title_list(&mut self, title: &str) {
        if let Some(given) = self.own_words.given.take() {
            self.give_words(Some(Given::new(title, given.words)), false);
        }
    }

    /// With `sets_count`, a round's length is made to suit them.
    pub(super) fn give_words(&mut self, given: Option<Given>, sets_count: bool) {
        self.own_words.given = given;
        self.own_words.read_again(self.speller.table(), self.choices.style.numbers);
        if sets_count {
            self.choices.drill.count = self.own_words.whole_round();
        }
        self.end_round();
    }
}

fn given_of(list: &WordList) -> Given {
    Given::new(&list.name, list.entries.iter().map(|entry| entry.text.clone()))
}
