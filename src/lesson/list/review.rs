//! What was read from a list, with every guess open to change.

use serde::{Deserialize, Serialize};

use super::headings::is_same;
use super::phrase::quoted;
#[cfg(feature = "app")]
use crate::diagnostic::Fault;
use crate::diagnostic::{Error, Result};

/// A kept list stores its groups, filters and items, so these are part of that format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// What the items can be filtered by: columns such as "Week", and the list's sections.
    pub groups: Vec<String>,
    /// For each group, the one value whose words are asked, or nothing for all.
    pub filters: Vec<String>,
    pub items: Vec<Item>,
    #[serde(skip)]
    pub notes: Vec<Note>,
    #[serde(skip)]
    pub layout: Layout,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub line: usize,
    pub text: String,
    pub ticked: bool,
    /// What it was taken for, if not for a word.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub aside: String,
    /// The meaning or the remark that followed it in its cell.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cut: String,
    /// Its value in each of the review's groups.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
}

/// A guess about the whole list.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// Zero for none.
    pub line: usize,
    pub text: String,
    /// How the command line overrules it, if it can.
    pub flag: &'static str,
}

/// What else could be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Layout {
    /// Those with anything in them, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: String,
    pub columns: Vec<Offered>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offered {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub is_read: bool,
}

impl Item {
    /// What to show beside it.
    pub fn remark(&self) -> String {
        match (self.aside.as_str(), self.cut.as_str()) {
            ("", "") => String::new(),
            ("", cut) => format!("without {}", quoted(cut)),
            (aside, _) => format!("taken for {aside}"),
        }
    }
}

impl Note {
    pub fn sentence(&self) -> String {
        let mut characters = self.text.chars();
        let sentence: String = characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect();
        if self.flag.is_empty() { format!("Line {}: {}.", self.line, self.text) } else { sentence + "." }
    }
}

impl Review {
    /// Words that need no picking, such as a link's.
    pub fn of_words(words: impl IntoIterator<Item = String>) -> Self {
        let item = |(line, text)| Item { line, text, ticked: true, ..Item::default() };
        Self { items: (1..).zip(words).map(item).collect(), ..Self::default() }
    }

    pub fn passes_filters(&self, item: &Item) -> bool {
        let passes = |(group, wanted): (usize, &String)| wanted.is_empty() || item.groups.get(group) == Some(wanted);
        self.filters.iter().enumerate().all(passes)
    }

    /// The items that are wanted, with their indices.
    pub fn asked(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.items.iter().enumerate().filter(|(_, item)| item.ticked && self.passes_filters(item))
    }

    /// Keeps to the words with a `value` in a `group`, both in any case. An empty value stands for all.
    pub fn filter(&mut self, group: &str, value: &str) -> Result<()> {
        let listed = |names: Vec<&str>| names.into_iter().map(quoted).collect::<Vec<_>>().join(", ");
        let index = self.groups.iter().position(|name| is_same(name, group)).ok_or_else(|| {
            let known = if self.groups.is_empty() {
                "nothing".into()
            } else {
                listed(self.groups.iter().map(String::as_str).collect())
            };
            Error::new(format!("cannot be filtered by {}; it can be by {known}", quoted(group)))
        })?;
        let found = self.values(index).into_iter().chain([""]).find(|known| is_same(known, value)).map(str::to_owned);
        let missing = || {
            Error::new(format!(
                "has no {} under {}; it has {}",
                quoted(value),
                quoted(group),
                listed(self.values(index))
            ))
        };
        let found = found.ok_or_else(missing)?;
        self.filters.resize(self.groups.len(), String::new());
        self.filters[index] = found;
        Ok(())
    }

    /// The values that the words have in a group, in order.
    pub fn values(&self, group: usize) -> Vec<&str> {
        let (mut seen, words) =
            (std::collections::HashSet::new(), self.items.iter().filter(|item| item.aside.is_empty()));
        let values = words.filter_map(|item| item.groups.get(group)).map(String::as_str);
        values.filter(|value| !value.is_empty() && seen.insert(*value)).collect()
    }

    /// Every guess and all that was set aside, each with the flag that overrules it.
    #[cfg(feature = "app")]
    pub fn notices(&self, file: &str) -> Vec<Fault> {
        let at = |line: usize| if line == 0 { file.into() } else { format!("{file}:{line}") };
        let notes = self.notes.iter().map(|Note { line, text, flag }| match *flag {
            "" => Fault::new(at(*line), text),
            flag => Fault::new(at(*line), format!("{text} ({flag})")),
        });
        let items = self.items.iter().filter(|item| item.groups.is_empty() || self.passes_filters(item)).filter_map(
            |Item { line, text, ticked, aside, cut, .. }| {
                let cause = match (ticked, aside.as_str(), cut.as_str()) {
                    (false, "", _) | (true, _, "") => return None,
                    (false, ..) => format!("{} is taken for {aside} (--keep {line} reads it)", quoted(text)),
                    (true, ..) => format!("{} is read without {} (--as-written keeps it)", quoted(text), quoted(cut)),
                };
                Some(Fault::new(at(*line), cause))
            },
        );
        notes.chain(items).collect()
    }
}
