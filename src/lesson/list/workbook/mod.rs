//! Excel's and LibreOffice's own files, by calamine.

#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
mod weight;

use std::collections::BTreeMap;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, ExcelDateTime, Reader, Sheet, SheetType, SheetVisible, Sheets, XlsError, XlsOptions};

use super::grid::{Grid, Row};
use super::source::not_a_list;
use crate::diagnostic::{Error, Result, unless_it_panics};
use weight::{Excess, MAX_SPAN};

const MAX_UNPACKED: u64 = 64 << 20;
const MAX_SHEETS: usize = 256;
const MAX_TEXT: usize = 4 << 20;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// What becomes of the time of day in a cell that has a date too.
#[derive(Clone, Copy, PartialEq)]
pub enum Times {
    Dropped,
    #[cfg(feature = "classroom")]
    Kept,
}

pub fn sheets(bytes: &[u8], file: &str, times: Times) -> Result<Vec<Grid>> {
    // calamine panics on some damaged `.xls` files.
    unless_it_panics(|| read(bytes, file, times)).unwrap_or_else(|| Err(not_a_list(file, "a damaged spreadsheet")))
}

fn read(bytes: &[u8], file: &str, times: Times) -> Result<Vec<Grid>> {
    let mut book = open(bytes, file)?;
    let listed = book.sheets_metadata().iter();
    let sheets: Vec<Sheet> = listed.filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
    if sheets.len() > MAX_SHEETS {
        return Err(Error::at(file, format!("is past the limit of {MAX_SHEETS} sheets")));
    }
    let mut cells = Cells { file, times, rows: BTreeMap::new(), met: 0, kept: 0, bytes: 0 };
    let read = |Sheet { name: sheet, visible, .. }| {
        cells.read(&mut book, &sheet)?;
        let rows =
            std::mem::take(&mut cells.rows).into_iter().map(|(row, cells)| Row { line: row as usize + 1, cells });
        Ok(Grid { sheet, is_hidden: visible != SheetVisible::Visible, ..Grid::new(rows, file)? })
    };
    sheets.into_iter().map(read).collect()
}

fn open<'a>(bytes: &'a [u8], file: &str) -> Result<Book<'a>> {
    let unreadable = || not_a_list(file, "a document, or a spreadsheet that is damaged or has a password");
    if !bytes.starts_with(b"PK") {
        weight::of_xls(bytes).map_err(|excess| refusal(excess, file))?;
        let mut options = XlsOptions::default();
        options.max_cells = MAX_SPAN;
        return match calamine::Xls::new_with_options(Cursor::new(bytes), options) {
            Err(XlsError::CellLimitExceeded { .. }) => Err(refusal(Excess::Span, file)),
            book => book.map(Sheets::Xls).map_err(|_| unreadable()),
        };
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    // The sizes that a zip states bind nobody, so its parts are measured.
    let unpacked = (0..zip.len()).fold(0, |sum: u64, index| {
        let Ok(part) = zip.by_index(index) else { return sum };
        let mut part = part.take(MAX_UNPACKED + 1 - sum);
        _ = io::copy(&mut part, &mut io::sink());
        MAX_UNPACKED + 1 - part.limit()
    });
    if unpacked > MAX_UNPACKED {
        return Err(Error::at(file, format!("unpacks to more than the limit of {} MiB", MAX_UNPACKED >> 20)));
    }
    if let Ok(content) = zip.by_name("content.xml") {
        weight::of_ods(BufReader::new(content)).map_err(|excess| refusal(excess, file))?;
    }
    calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable())
}

fn refusal(excess: Excess, file: &str) -> Error {
    let cause = match excess {
        Excess::Span => format!(
            "spans over {MAX_SPAN} cells, which is the limit. Ctrl+End goes to a sheet's last cell: delete any strays"
        ),
        Excess::Text => format!("is past the limit of {} MiB of text", MAX_TEXT >> 20),
    };
    Error::at(file, cause)
}

/// One sheet's cells, and what the workbook has cost so far.
struct Cells<'a> {
    file: &'a str,
    times: Times,
    /// By their number from 0, each up to its last filled cell.
    rows: BTreeMap<u32, Vec<String>>,
    met: usize,
    kept: usize,
    bytes: usize,
}

impl Cells<'_> {
    fn read(&mut self, book: &mut Book, sheet: &str) -> Result<()> {
        let file = self.file;
        let failed =
            |cause: &dyn std::fmt::Display| Error::at(file, format!("the sheet \"{sheet}\" cannot be read: {cause}"));
        // Cell by cell where that can be done, since one stray cell makes a sheet's whole range gigabytes.
        macro_rules! each_cell {
            ($book:ident) => {{
                let mut reader = $book.worksheet_cells_reader(sheet).map_err(|cause| failed(&cause))?;
                while let Some(cell) = reader.next_cell().map_err(|cause| failed(&cause))? {
                    self.add(cell.get_position(), &cell.get_value().clone().into())?;
                }
                Ok(())
            }};
        }
        match book {
            Sheets::Xlsx(book) => each_cell!(book),
            Sheets::Xlsb(book) => each_cell!(book),
            _ => {
                let range = book.worksheet_range(sheet).map_err(|cause| failed(&cause))?;
                let (top, left) = range.start().unwrap_or_default();
                let mut cells = range.used_cells();
                cells.try_for_each(|(row, column, value)| self.add((top + row as u32, left + column as u32), value))
            }
        }
    }

    fn add(&mut self, (row, column): (u32, u32), value: &Data) -> Result<()> {
        let (text, column) = (shown(value, self.times), column as usize);
        (self.met, self.bytes) = (self.met + 1, self.bytes + text.len());
        if self.met > MAX_SPAN || self.bytes > MAX_TEXT {
            return Err(refusal(if self.met > MAX_SPAN { Excess::Span } else { Excess::Text }, self.file));
        }
        if !text.is_empty() {
            let cells = self.rows.entry(row).or_default();
            let width = cells.len().max(column.saturating_add(1));
            self.kept = self.kept.saturating_add(width - cells.len());
            if self.kept > Grid::MAX_CELLS {
                return Err(Grid::too_large(self.file));
            }
            cells.resize(width, String::new());
            cells[column] = text;
        }
        Ok(())
    }
}

/// A cell as a spreadsheet shows it with no format of its own.
fn shown(value: &Data, times: Times) -> String {
    match value {
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        // Spreadsheets show 15 digits, which hides the noise in a sum.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(moment) => moment_of(moment, times),
        Data::DateTimeIso(moment) if times == Times::Dropped => moment.trim_end_matches("T00:00:00").into(),
        // LibreOffice's time of day: PT09H30M00S.
        Data::DurationIso(time) => {
            match time.split(|c: char| c.is_alphabetic()).flat_map(str::parse).collect::<Vec<u32>>()[..] {
                [hours, minutes, ..] => format!("{hours}:{minutes:02}"),
                _ => time.clone(),
            }
        }
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}

fn moment_of(moment: &ExcelDateTime, times: Times) -> String {
    let days = moment.as_f64();
    if days < 1.0 || moment.is_duration() {
        let minutes = (days * 24.0 * 60.0).round() as u64;
        return format!("{}:{:02}", minutes / 60, minutes % 60);
    }
    // A fraction of a day seldom comes to whole seconds, so it is rounded.
    let ((year, month, day, ..), second) = (moment.to_ymd_hms_milli(), (days.fract() * 86_400.0).round() as u32);
    let time = format!(" {:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
    format!("{year}-{month:02}-{day:02}{}", if times == Times::Dropped { "" } else { &time })
}
