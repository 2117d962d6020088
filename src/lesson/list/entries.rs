//! Gathers what the chosen columns hold, row by row.

use super::cell::{self, LABEL, Piece};
use super::columns::Column;
use super::grid::Row;
use super::habits::Habits;
use super::headings::Heading;
use super::phrase::{is_capital, is_wordy, pattern};
use super::punctuation::is_marker;

pub const HEADING: &str = "a heading";

/// A grid whose headings and columns are settled.
pub struct Table<'a> {
    pub headings: &'a [String],
    pub body: &'a [Row],
    pub columns: &'a [Column<'a>],
    /// The indices of those with the words, in order.
    pub chosen: &'a [usize],
}

/// A piece, and how it lies in the table.
pub struct Entry {
    pub piece: Piece,
    pub column: usize,
    /// Its index in the body, and its line.
    pub row: usize,
    pub line: usize,
    /// Its row has nothing else.
    pub is_alone: bool,
    pub follows_gap: bool,
}

impl Table<'_> {
    pub fn habits(&self) -> Habits {
        let chosen = self.columns.iter().filter(|column| self.chosen.contains(&column.index));
        Habits::of(&chosen.flat_map(|column| &column.cells).flat_map(|cell| cell.lines()).collect::<Vec<_>>())
    }

    /// With no `habits`, each cell is taken as it is written.
    pub fn entries(&self, habits: Option<Habits>) -> Vec<Entry> {
        let numbering: Vec<usize> =
            self.columns.iter().filter(|column| column.is_numbering()).map(|column| column.index).collect();
        let mut entries = Vec::new();
        for (index, row) in self.body.iter().enumerate() {
            let (is_alone, aside) = (row.filled().count() == 1, self.row_aside(index).filter(|_| habits.is_some()));
            let mut follows_gap = self.follows_gap(index);
            for (column, cell) in row.filled() {
                let whole = |aside| vec![Piece { text: cell.replace('\n', " "), aside, ..Piece::default() }];
                let pieces = match self.chosen.contains(&column) {
                    true if let (Some(habits), None) = (habits, aside) => cell::pieces(cell, habits),
                    true => whole(aside),
                    // A line by itself, to the left of the words, opens a section.
                    false if is_alone && self.is_before_words(column) && is_wordy(cell) && !is_marker(cell) => {
                        whole(Some(LABEL))
                    }
                    false => Vec::new(),
                };
                let number =
                    column.checked_sub(1).filter(|before| numbering.contains(before)).map(|before| row.cell(before));
                let is_numbered =
                    number.is_some_and(|number| !number.is_empty() && (is_marker(number) || !is_wordy(number)));
                for mut piece in pieces {
                    piece.is_listed |= is_numbered;
                    let follows_gap = std::mem::take(&mut follows_gap);
                    entries.push(Entry { piece, column, row: index, line: row.line, is_alone, follows_gap });
                }
            }
        }
        entries
    }

    pub fn is_before_words(&self, column: usize) -> bool {
        self.chosen.first().is_some_and(|&first| column < first)
    }

    fn follows_gap(&self, row: usize) -> bool {
        let before = row.checked_sub(1).map(|before| &self.body[before]);
        before.is_some_and(|before| self.body[row].line > before.line + before.cells.concat().lines().count())
    }

    /// Whether a whole row is the headings again, a total, or a title with a rule under it.
    fn row_aside(&self, index: usize) -> Option<&'static str> {
        let row = &self.body[index];
        let cells: Vec<&str> = row.filled().map(|(_, cell)| cell).collect();
        let is_heading = |cell: &&str| Heading::of(cell) != Heading::Unknown && is_capital(cell);
        let is_figure = |cell: &&str| !is_wordy(cell) || cell.starts_with(char::is_numeric);
        let is_rule =
            |next: &Row| next.line == row.line + 1 && pattern!(r"^(={3,}|-{3,})$").is_match(&next.cells.concat());
        let total = pattern!(r"^((Grand |Class )?(?i:totals?|average|sum)( \w+)?|Count|Summe|Gesamt|Anzahl):?$");
        match cells[..] {
            [] => None,
            [_] => ((index == 0 || self.follows_gap(index)) && self.body.get(index + 1).is_some_and(is_rule))
                .then_some(LABEL),
            _ if !self.headings.is_empty() && (row.cells == self.headings || cells.iter().all(is_heading)) => {
                Some(HEADING)
            }
            [first, ref figures @ ..] => {
                let is_total = is_capital(first) && total.is_match(first) && figures.iter().all(is_figure);
                (is_total && index + 3 >= self.body.len()).then_some("a total")
            }
        }
    }
}
