//! Excel's and LibreOffice's own files, by calamine.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Reader, Sheet, SheetType, SheetVisible, Sheets};

use super::grid::{Grid, Row};
use super::source::not_a_list;
use crate::diagnostic::{Error, Result, unless_it_panics};

const MAX_UNPACKED: u128 = 128 << 20;

/// A sheet's filled cells, by row and column from 0.
type Cells = BTreeMap<u32, Vec<(u32, String)>>;

pub fn sheets(bytes: &[u8], file: &str) -> Result<Vec<Grid>> {
    // calamine panics on some damaged `.xls` files.
    unless_it_panics(|| read(bytes, file)).unwrap_or_else(|| Err(not_a_list(file, "a damaged spreadsheet")))
}

fn read(bytes: &[u8], file: &str) -> Result<Vec<Grid>> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|archive| archive.decompressed_size());
    if unpacked.is_some_and(|size| size > MAX_UNPACKED) {
        return Err(Error::at(file, format!("unpacks to more than the limit of {} MiB", MAX_UNPACKED >> 20)));
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| not_a_list(file, "a document, or a spreadsheet that is damaged or has a password"))?;
    let listed = book.sheets_metadata().iter();
    let sheets = listed.filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (sheets, mut room): (Vec<Sheet>, _) = (sheets.cloned().collect(), Grid::MAX_CELLS);
    let read = |Sheet { name: sheet, visible, .. }| {
        let cells = cells(&mut book, &sheet, &mut room)
            .map_err(|cause| Error::at(file, format!("the sheet \"{sheet}\" cannot be read: {cause}")))?;
        let rows = cells.ok_or_else(|| Grid::too_large(file))?.into_iter().map(|(row, filled)| {
            let mut cells = vec![String::new(); filled.iter().map(|cell| cell.0 as usize + 1).max().unwrap_or(0)];
            filled.into_iter().for_each(|(column, text)| cells[column as usize] = text);
            Row { line: row as usize + 1, cells }
        });
        Ok(Grid { sheet, is_hidden: visible != SheetVisible::Visible, ..Grid::new(rows, file)? })
    };
    sheets.into_iter().map(read).collect()
}

/// `None` if they take more than the `room` that is left.
fn cells(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str, room: &mut usize) -> Result<Option<Cells>, calamine::Error> {
    let mut cells = Cells::new();
    let mut add = |(row, column): (u32, u32), value: &Data| {
        let text = shown(value);
        if !text.is_empty() {
            *room = room.checked_sub(1).filter(|_| (column as usize) < Grid::MAX_CELLS)?;
            cells.entry(row).or_default().push((column, text));
        }
        Some(())
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since one stray cell far down a sheet would make its whole range gigabytes.
        let mut reader = book.worksheet_cells_reader(sheet)?;
        while let Some(cell) = reader.next_cell()? {
            let Some(()) = add(cell.get_position(), &cell.get_value().clone().into()) else { return Ok(None) };
        }
    } else {
        let range = book.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let Some(()) = add((top + row as u32, left + column as u32), value) else { return Ok(None) };
        }
    }
    Ok(Some(cells))
}

/// A cell as a spreadsheet shows it with no format of its own.
fn shown(value: &Data) -> String {
    match value {
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        // Spreadsheets show 15 digits, which hides the noise in a sum.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(moment) => moment_of(moment),
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").into(),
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

fn moment_of(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if days < 1.0 || moment.is_duration() {
        let minutes = (days * 24.0 * 60.0).round() as u64;
        return format!("{}:{:02}", minutes / 60, minutes % 60);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02}")
}
