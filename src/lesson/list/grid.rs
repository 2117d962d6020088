//! Rows of cells, whatever file they came from.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// A workbook's name for it.
    pub sheet: String,
    pub is_hidden: bool,
    /// None is blank.
    pub rows: Vec<Row>,
    /// The headings, where the file declares its layout as Anki's do. Every row is then an entry.
    pub declared: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// From 1, as an editor or a spreadsheet numbers it.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Grid {
    pub const MAX_ROWS: usize = 20_000;
    const LONGEST_CELL: usize = 100_000;
    const LONGEST_ROW: usize = 30;
    pub const MAX_CELLS: usize = 500_000;

    pub fn new(rows: impl IntoIterator<Item = Row>, file: &str) -> Result<Self> {
        let (mut grid, mut cells) = (Self::default(), 0);
        for mut row in rows {
            row.cells.truncate(row.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1));
            row.cells.iter_mut().for_each(|cell| *cell = with_plain_marks(cell).trim().into());
            if row.cells.iter().any(|cell| cell.len() > Self::LONGEST_CELL) {
                return Err(Error::at(format!("{file}:{}", row.line), "has a cell past the limit of 100,000 bytes"));
            }
            cells += row.cells.len();
            grid.rows.extend((!row.cells.is_empty()).then_some(row));
            if grid.rows.len() > Self::MAX_ROWS || cells > Self::MAX_CELLS {
                return Err(Self::too_large(file));
            }
        }
        // One long row is a list on its side.
        if let [Row { line, cells }] = &grid.rows[..]
            && cells.len() > Self::LONGEST_ROW
        {
            return Self::new(
                cells.iter().map(|cell| Row { line: *line, cells: vec![cell.clone()] }).collect::<Vec<_>>(),
                file,
            );
        }
        Ok(grid)
    }

    pub fn too_large(file: &str) -> Error {
        Error::at(file, format!("is past the limit of {} rows or {} cells", Self::MAX_ROWS, Self::MAX_CELLS))
    }
}

/// Arabic and East Asian commas, semicolons and colons part a list as the Latin ones do.
fn with_plain_marks(cell: &str) -> String {
    cell.replace(['、', '，', '،'], ", ").replace(['；', '؛'], "; ").replace('：', ": ")
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that have a letter or a digit, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| cell.contains(char::is_alphanumeric))
    }
}
