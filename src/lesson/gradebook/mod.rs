//! A class's answers, gathered from what each learner hands in. An answer counts once, however many files hold it.

mod reader;
mod results_file;
mod tables;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use fnv::{FnvHashMap, FnvHashSet};
pub use tables::{Cell, Report, ReportKind};

use super::{Assignment, DrillKind, Records};
use crate::alphabet::AlphabetId;
use crate::diagnostic::{Error, Result};
use crate::store::Named;

const MAX_ANSWERS: usize = 2_000_000;
const MAX_LEARNERS: usize = 2000;
const MAX_COLUMNS: usize = 500;
const MAX_TRIES: usize = 200_000;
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
    /// Each answer's place, by its learner's plain name, its time, its word and what was typed.
    known: FnvHashMap<(Text, u64, Text, Text), usize>,
    /// Each answer to an assignment, by its learner, its column, its try and its word.
    handed_in: FnvHashSet<(usize, usize, TryId, Text)>,
    learners: Vec<String>,
    learner_places: FnvHashMap<String, usize>,
    /// Each with what tells it from the others.
    columns: Vec<(String, Column)>,
    /// Tries at assignments, even those with no answer: the learner, the column, and which.
    tries: BTreeSet<(usize, usize, TryId)>,
    /// As a hand-in has it, by learner and column.
    others_before: FnvHashMap<(usize, usize), usize>,
}

impl Gradebook {
    /// Those who gave no name are told apart by their `file`.
    fn learner(&mut self, name: &str, file: &str) -> Result<usize> {
        let name = Records::name_or_default(name)?;
        let name = if Records::shown(&name).is_empty() { format!("No name ({file})") } else { name };
        let count = self.learners.len();
        match self.learner_places.entry(plain_name(&name)) {
            Entry::Occupied(place) => Ok(*place.get()),
            Entry::Vacant(_) if count == MAX_LEARNERS => Err(too_many(MAX_LEARNERS, "learners")),
            Entry::Vacant(place) => {
                self.learners.push(name);
                Ok(*place.insert(count))
            }
        }
    }

    fn column(&mut self, key: String, make: impl FnOnce(&mut Texts) -> Column) -> Result<usize> {
        match self.columns.iter().position(|(known, _)| *known == key) {
            Some(place) => Ok(place),
            None if self.columns.len() == MAX_COLUMNS => Err(too_many(MAX_COLUMNS, "assignments and lists")),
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
        let [name, word, typed] =
            [&plain_name(found.learner), found.word, found.typed].map(|text| self.texts.add(text));
        if of_try.is_some_and(|of_try| !self.handed_in.insert((learner, column, of_try, word))) {
            return Ok(());
        }
        let count = self.answers.len();
        let place = *self.known.entry((name, found.time, word, typed)).or_insert(count);
        match self.answers.get_mut(place) {
            Some(known) if known.of_try.is_none() && of_try.is_some() => {
                (known.column, known.of_try) = (column, of_try)
            }
            Some(_) if of_try.is_none() => {}
            _ if count == MAX_ANSWERS => return Err(too_many(MAX_ANSWERS, "answers")),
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

fn too_many(limit: usize, what: &str) -> Error {
    Error::new(format!("a gradebook holds at most {limit} {what}"))
}
