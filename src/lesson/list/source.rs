//! A list's file, as far as it can be read with no choice made.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use crate::diagnostic::{Error, Result};
use crate::store;

/// The page's second module sends it to the first as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// In a table, as a `.csv` is, every comma parts two cells. In other text it may be part of a phrase.
    Text {
        text: String,
        is_table: bool,
    },
    Sheets(Vec<Grid>),
}

impl Source {
    /// A workbook may hold pictures too.
    pub const MAX_BYTES: usize = 16 << 20;
    const MAX_TEXT_BYTES: usize = 1 << 20;

    /// The contents tell the format. `file` is for faults, and tells a table from other text.
    pub fn of(bytes: &[u8], file: &str) -> Result<Self> {
        let limit = if is_workbook(bytes) { Self::MAX_BYTES } else { Self::MAX_TEXT_BYTES };
        if bytes.starts_with(b"{\\rtf") || bytes.starts_with(b"%PDF") {
            return Err(not_a_list(file, "a document"));
        }
        if bytes.len() > limit {
            return Err(Error::at(file, format!("is larger than the limit of {} MiB", limit >> 20)));
        }
        #[cfg(feature = "spreadsheets")]
        if is_workbook(bytes) {
            return super::workbook::sheets(bytes, file, super::workbook::Times::Dropped).map(Self::Sheets);
        }
        let text = store::decode(bytes, file)?;
        let starts = ["{\"", "{\n", "{ ", "<?xml", "<!", "<html", "<X3D", "#VRML", "#X3D"];
        if starts.iter().any(|start| text.trim_start().starts_with(start)) {
            return Err(not_a_list(file, "JSON, a web page or a scene"));
        }
        let extension = Path::new(file).extension().unwrap_or_default();
        Ok(Self::Text { text, is_table: ["csv", "tsv"].iter().any(|table| extension.eq_ignore_ascii_case(table)) })
    }

    /// Each sheet of a workbook as CSV, with its name.
    #[cfg(feature = "classroom")]
    pub fn tables(bytes: &[u8], file: &str) -> Result<Vec<(String, String)>> {
        let table = |Grid { sheet, rows, .. }| {
            let (mut lines, width) = (Vec::new(), rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(100));
            for row in &rows {
                let cells = (0..width).map(|column| format!("\"{}\"", row.cell(column).replace('"', "\"\"")));
                // So that a fault's line is its row.
                lines.resize(lines.len().max(row.line.min(Grid::MAX_ROWS) - 1), String::new());
                lines.push(Vec::from_iter(cells).join(","));
            }
            (sheet, lines.join("\n"))
        };
        Ok(super::workbook::sheets(bytes, file, super::workbook::Times::Kept)?.into_iter().map(table).collect())
    }

    /// Whether the page's first module can read it.
    #[cfg(feature = "web")]
    pub fn is_plain(bytes: &[u8]) -> bool {
        !is_workbook(bytes) && str::from_utf8(bytes).is_ok()
    }
}

/// A zip archive, or Microsoft's older compound file.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn not_a_list(file: &str, what: &str) -> Error {
    Error::at(file, format!("is {what}, not a word list; copy its words, or save it as CSV or as plain text"))
}
