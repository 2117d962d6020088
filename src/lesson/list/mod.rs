//! Reads teachers' word lists. Every format becomes a grid, and the same rules pick the words from any grid.
//!
//! In order: `headings` finds the row of headings, `columns` the columns of words, `cell` the entries in each cell, and
//! `asides` those that are no words, such as titles. `docs/lists.md` states the rules. They only propose: the
//! [`Review`] holds all that they set aside, and the user has the last word.

mod anki;
mod asides;
mod cell;
mod columns;
mod delimited;
mod draft;
mod entries;
mod grid;
mod groups;
mod habits;
mod headings;
mod phrase;
mod picking;
mod punctuation;
mod review;
mod source;
#[cfg(test)]
mod tests;
#[cfg(feature = "spreadsheets")]
mod workbook;

pub use draft::Draft;
#[cfg(feature = "app")]
pub use phrase::quoted;
#[cfg(any(test, feature = "web"))]
pub use punctuation::without_bullet;
pub use review::{Item, Review};
pub use source::Source;

/// What the user says of a list, in place of guesses.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListOptions {
    /// A workbook's, by its name or its number from 1.
    pub sheet: Option<String>,
    /// Each by its heading or its number from 1, or `all`.
    pub columns: Vec<String>,
    /// What parts a text's cells: itself, `tab`, `space` or `none`.
    pub separator: Option<String>,
    /// Every cell is one entry as it stands, and no row is set aside.
    pub as_written: bool,
}
