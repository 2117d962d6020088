//! A class's answers, gathered from what each learner hands in. An answer counts once, however many files hold it.

mod message;
mod reader;
mod results_file;
mod tables;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use fnv::FnvHashMap;
pub use tables::{Cell, Report, ReportKind};

use super::{Assignment, DrillKind, Records};
use crate::alphabet::AlphabetId;
use crate::diagnostic::{Error, Result};
use crate::store::Named;

const MAX_ANSWERS: usize = 1_000_000;
const MAX_LEARNERS: usize = 2000;
const MAX_COLUMNS: usize = 500;
const MAX_TRIES: usize = 200_000;
/// Bytes of a word. One is stored once, but looked up for each answer.
const MAX_WORD: usize = 1000;
/// The column of the built-in drills and the course.
const PRACTICE: &str = "Other practice";

/// A text, by its place in [`Texts`]. A year's answers repeat a few thousand words.
type Text = u32;

/// When a try at an assignment began, its place among those that were handed in with it, and its own id.
type TryId = (u64, usize, u32);

#[derive(Default)]
struct Texts {
    all: Vec<Rc<str>>,
    places: FnvHashMap<Rc<str>, Text>,
}

impl Texts {
    fn add(&mut self, text: &str) -> Text {
        self.places.get(text).copied().unwrap_or_else(|| {
            let (text, place) = (Rc::<str>::from(text), self.all.len() as Text);
            self.all.push(Rc::clone(&text));
            self.places.insert(text, place);
            place
        })
    }

    fn get(&self, text: Text) -> &str {
        &self.all[text as usize]
    }
}

/// What a score is for.
enum Column {
    Assignment(Assignment),
    /// A list that was drilled, by its title.
    List(Text),
    Practice,
}

/// An answer as a file has it.
struct Found<'a> {
    learner: &'a str,
    /// Unix seconds.
    time: u64,
    alphabet: &'a AlphabetId,
    word: &'a str,
    typed: &'a str,
    is_right: bool,
    replays: u32,
    /// Each label that was misread, with what it was taken for. A guess has none.
    misread: Vec<[&'a str; 2]>,
}

struct Answer {
    learner: usize,
    column: usize,
    of_try: Option<TryId>,
    time: u64,
    alphabet: Text,
    word: Text,
    typed: Text,
    is_right: bool,
    replays: u32,
    misread: Box<[[Text; 2]]>,
}

#[derive(Default)]
pub struct Gradebook {
    texts: Texts,
    answers: Vec<Answer>,
    /// Each answer's place, by its learner's plain name, its time, and the plain forms of its word and of what was typed.
    known: FnvHashMap<(Text, u64, Text, Text), usize>,
    learners: Vec<String>,
    learner_places: FnvHashMap<String, usize>,
    /// Each with what tells it from the others.
    columns: Vec<(String, Column)>,
    /// Tries at assignments, even those with no answer: the learner, the column, and which. Each has its count of answers.
    tries: BTreeMap<(usize, usize, TryId), usize>,
    /// As a hand-in has it, by learner and column.
    others_before: FnvHashMap<(usize, usize), usize>,
    /// The limit that has been passed, after which nothing more is read.
    overflow: Option<Error>,
}

impl Gradebook {
    fn too_many(&mut self, limit: usize, what: &str) -> Error {
        self.overflow.insert(Error::new(format!("a gradebook holds at most {limit} {what}"))).clone()
    }

    /// Fails if a limit has been passed, so that some of the work is missing.
    pub fn is_whole(&self) -> Result<()> {
        self.overflow.clone().map_or(Ok(()), Err)
    }

    /// Those who gave no name are told apart by their `file`.
    fn learner(&mut self, name: &str, file: &str) -> Result<usize> {
        let name = Records::name_or_default(name)?;
        let name = if Records::shown(&name).is_empty() { format!("No name ({file})") } else { name };
        let count = self.learners.len();
        match self.learner_places.entry(plain_name(&name)) {
            Entry::Occupied(place) => Ok(*place.get()),
            Entry::Vacant(_) if count == MAX_LEARNERS => Err(self.too_many(MAX_LEARNERS, "learners")),
            Entry::Vacant(place) => {
                self.learners.push(name);
                Ok(*place.insert(count))
            }
        }
    }

    fn column(&mut self, key: String, make: impl FnOnce(&mut Texts) -> Column) -> Result<usize> {
        match self.columns.iter().position(|(known, _)| *known == key) {
            Some(place) => Ok(place),
            None if self.columns.len() == MAX_COLUMNS => Err(self.too_many(MAX_COLUMNS, "assignments and lists")),
            None => {
                self.columns.push((key, make(&mut self.texts)));
                Ok(self.columns.len() - 1)
            }
        }
    }

    /// For what a results file calls a drill.
    fn column_of_drill(&mut self, drill: &str, is_lesson: bool) -> Result<usize> {
        if is_lesson || DrillKind::NAMES.iter().any(|(name, _)| *name == drill) {
            return self.column(String::new(), |_| Column::Practice);
        }
        self.column(format!("list {}", drill.to_lowercase()), |texts| Column::List(texts.add(drill)))
    }

    /// Homework is in a learner's results too, where it counts for the assignment if that was handed in.
    fn add(&mut self, found: &Found, [learner, column]: [usize; 2], of_try: Option<TryId>) -> Result<()> {
        if found.word.len() > MAX_WORD {
            return Err(Error::new(format!("a word is past the limit of {MAX_WORD} bytes")));
        }
        let name = self.texts.add(&plain_name(found.learner));
        let [(word, of_word), (typed, of_typed)] = [found.word, found.typed].map(|text| {
            let (place, plain) = (self.texts.add(text), plain_word(text));
            (place, if plain == text { place } else { self.texts.add(plain) })
        });
        let count = self.answers.len();
        let place = *self.known.entry((name, found.time, of_word, of_typed)).or_insert(count);
        match self.answers.get_mut(place) {
            Some(known) if known.of_try.is_none() && of_try.is_some() => {
                (known.column, known.of_try) = (column, of_try)
            }
            Some(_) if of_try.is_none() => {}
            _ if count == MAX_ANSWERS => return Err(self.too_many(MAX_ANSWERS, "answers")),
            _ => {
                let Found { time, is_right, replays, .. } = *found;
                let misread = found.misread.iter().map(|pair| pair.map(|label| self.texts.add(label))).collect();
                let alphabet = self.texts.add(found.alphabet.as_str());
                self.answers.push(Answer {
                    learner,
                    column,
                    of_try,
                    time,
                    alphabet,
                    word,
                    typed,
                    is_right,
                    replays,
                    misread,
                });
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// As in "3 learners, 60 answers".
    pub fn summary(&self) -> String {
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!("{}, {}", counted(self.roll().len(), "learner"), counted(self.answers.len(), "answer"))
    }
}

/// What tells one learner from another. A phone's keyboard curls the apostrophe that a laptop's leaves straight.
fn plain_name(name: &str) -> String {
    name.to_lowercase().replace(['’', '‘'], "'")
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What tells one word from another, though a spreadsheet has made 42 of 042, or TRUE of true.
fn plain_word(word: &str) -> &str {
    let truth = ["true", "false"].into_iter().find(|truth| word.eq_ignore_ascii_case(truth));
    truth.unwrap_or(if is_digits(word) {
        &word[word.find(|digit| digit != '0').unwrap_or(word.len() - 1)..]
    } else {
        word
    })
}
