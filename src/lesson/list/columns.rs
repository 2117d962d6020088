//! Picks the columns that hold the words.

use std::collections::HashSet;

use super::grid::Row;
use super::headings::{Heading, is_same};
use super::phrase::{is_capital, is_date, is_numbered_part, is_term, is_weekday, is_wordy, most, quoted};
use super::punctuation::{is_marker, starts_with_marker, term_of};

/// Columns to the right of this are not looked at.
pub const MAX_COLUMNS: usize = 256;
/// So many cells tell what a column is.
const SAMPLE: usize = 100;

/// A column that has something in it.
pub struct Column<'a> {
    /// From 0.
    pub index: usize,
    pub heading: &'a str,
    /// Those under the heading that are not empty.
    pub cells: Vec<&'a str>,
}

pub fn of<'a>(headings: &'a [String], body: &'a [Row]) -> Vec<Column<'a>> {
    let count = body.iter().map(|row| row.cells.len()).fold(headings.len(), usize::max).min(MAX_COLUMNS);
    let column = |index| Column {
        index,
        heading: headings.get(index).map_or("", String::as_str),
        cells: body.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty()).collect(),
    };
    (0..count).map(column).filter(|column| !column.cells.is_empty() || !column.heading.is_empty()).collect()
}

impl Column<'_> {
    /// For a message or a menu.
    pub fn name(&self) -> String {
        match (self.heading, self.cells.first()) {
            ("", Some(first)) => format!("column {} ({}, …)", self.index + 1, quoted(first)),
            (heading, _) => format!("column {}", quoted(heading)),
        }
    }

    fn most(&self, share: f32, test: impl Fn(&str) -> bool) -> bool {
        most(self.cells.iter().copied().take(SAMPLE), share, test)
    }

    /// It numbers the rows, or has their bullets.
    pub fn is_numbering(&self) -> bool {
        let number = |cell: &str| cell.parse::<u32>().ok().filter(|&number| number < 1000);
        let numbers: Vec<u32> = self.cells.iter().filter_map(|cell| number(cell)).collect();
        let counts = numbers.len() == 1 || most(numbers.windows(2), 0.6, |pair| pair[1] == pair[0] + 1);
        self.most(0.5, |cell| is_marker(cell) || (counts && number(cell).is_some()))
    }

    pub fn is_wordy(&self) -> bool {
        !self.is_numbering() && self.most(0.5, |cell| is_wordy(cell) && !is_date(cell) && !cell.contains('@'))
    }

    /// It says the same few things again and again, as a column of weeks or of parts of speech does.
    pub fn repeats(&self) -> bool {
        10 * self.cells.iter().collect::<HashSet<_>>().len() <= 7 * self.cells.len()
    }

    fn has_terms(&self) -> bool {
        self.most(0.6, |cell| is_term(term_of(cell)))
    }

    /// It says which part of the list each row is.
    fn has_labels(&self, is_wide: bool) -> bool {
        self.most(0.5, |cell| is_numbered_part(cell) || cell.ends_with(':') || (is_wide && is_weekday(cell)))
    }
}

/// The columns that a heading, a number from 1 or `all` stands for.
pub fn named(columns: &[Column], wanted: &str) -> Vec<usize> {
    let those = |test: &dyn Fn(&Column) -> bool| {
        columns.iter().filter(|column| test(column)).map(|column| column.index).collect::<Vec<_>>()
    };
    let found = [
        those(&|column| is_wordy(wanted) && is_same(column.heading, wanted)),
        those(&|column| wanted.trim().parse() == Ok(column.index + 1)),
        those(&|column| is_same(column.heading, wanted)),
        those(&|column| wanted.eq_ignore_ascii_case("all") && !column.is_numbering()),
    ];
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

pub fn guess(columns: &[Column], body: &[Row]) -> Vec<usize> {
    let indices = |columns: &[&Column]| columns.iter().map(|column| column.index).collect();
    let filled: Vec<&Column> = columns.iter().filter(|column| !column.cells.is_empty()).collect();
    let heading = |column: &&Column| Heading::of(column.heading);

    // The heading that most plainly says so, and those like it, as in "Word, Meaning, Word, Meaning".
    if let Some(best) = filled.iter().copied().min_by_key(heading).filter(|best| heading(best) < Heading::OfPart) {
        let letters = |column: &Column| column.heading.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let is_plural = |column: &Column| letters(column).ends_with("words");
        let is_alike = |column: &&Column| {
            letters(column) == letters(best)
                || (is_plural(column) && is_plural(best))
                || (heading(column) == Heading::OfPart && is_plural(best) && column.is_wordy())
        };
        return indices(&filled.iter().copied().filter(is_alike).collect::<Vec<_>>());
    }

    let candidates = candidates(&filled);
    let Some(&first) = candidates.first() else { return Vec::new() };
    let is_numbered = |column: &&Column| {
        let before = filled.iter().find(|before| before.index + 1 == column.index);
        column.most(0.5, starts_with_marker) || before.is_some_and(|before| before.is_numbering())
    };
    let is_apart =
        |column: &&Column| column.index == first.index || filled.iter().all(|before| before.index + 1 != column.index);
    let has_capitals = |column: &Column| column.most(0.5, is_capital);
    let is_like_first = |column: &&Column| column.has_terms() && column.is_wordy() == first.is_wordy();
    let side_by_side = |test: &dyn Fn(&&Column) -> bool, least: usize| {
        let found: Vec<&Column> = candidates.iter().copied().filter(is_like_first).filter(test).collect();
        (found.len() >= least && found[0].index == first.index).then(|| indices(&found))
    };
    let is_bare = filled.iter().all(|column| column.heading.is_empty());
    let is_block = is_bare
        && candidates
            .iter()
            .all(|column| is_like_first(column) && (body.len() == 1 || has_capitals(column) == has_capitals(first)));
    let is_of_group =
        |column: &&Column| heading(column) == Heading::OfPart || column.heading.to_lowercase().ends_with('s');
    // Two columns that touch are a word and its meaning or translation, unless something says that each is a list.
    side_by_side(&is_numbered, 2)
        .or_else(|| side_by_side(&|_| is_block, if body.len() == 1 { 2 } else { 3 }))
        .or_else(|| side_by_side(&is_of_group, 2))
        .or_else(|| side_by_side(&|column| is_bare && is_apart(column), 2))
        .unwrap_or_else(|| vec![first.index])
}

/// The columns that could hold the words. Each test is waived if none would pass it.
fn candidates<'a, 'b>(filled: &[&'a Column<'b>]) -> Vec<&'a Column<'b>> {
    let fullest = filled.iter().map(|column| column.cells.len()).max().unwrap_or(0);
    let is_wide = filled.len() > 2;
    let tests: [&dyn Fn(&Column) -> bool; 7] = [
        &|column| !column.is_numbering(),
        &|column| 5 * column.cells.len() >= 2 * fullest || Heading::of(column.heading) == Heading::OfPart,
        &|column| Heading::of(column.heading) != Heading::AboutWords,
        &|column| !column.has_labels(is_wide),
        &|column| !column.repeats(),
        &|column| column.has_terms(),
        &|column| column.is_wordy(),
    ];
    tests.into_iter().fold(filled.to_vec(), |left, test| {
        let passed: Vec<_> = left.iter().copied().filter(|column| test(column)).collect();
        if passed.is_empty() { left } else { passed }
    })
}
