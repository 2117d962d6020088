//! A gradebook as `.xlsx` or `.csv`.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use crate::diagnostic::{Error, Result};
use crate::lesson::Clock;
use crate::lesson::gradebook::{Cell, Gradebook, Report, ReportKind};
use crate::store::{as_cell, printable};

/// More answers than this would take many seconds to write as a sheet.
const MAX_LISTED: usize = 50_000;
/// In characters.
const WIDEST: usize = 32;

/// A file of `only` one table, or of them all, and anything that its reader should be told.
pub fn write_gradebook(
    book: &Gradebook,
    is_xlsx: bool,
    only: Option<ReportKind>,
    clock: &Clock,
) -> Result<(Vec<u8>, Option<String>)> {
    use ReportKind::*;
    let is_too_long = is_xlsx && only.is_none() && book.listed_answers() > MAX_LISTED;
    let all = [Scores, Letters, Words].into_iter().chain((is_xlsx && !is_too_long).then_some(Answers));
    let kinds = only.map_or_else(|| all.collect(), |only| vec![only]);
    let reports: Vec<Report> = kinds.into_iter().map(|kind| book.report(kind, None, clock)).collect();
    let bytes = if is_xlsx { xlsx(&reports).map_err(Error::new) } else { csv(&reports).map_err(Error::new) }?;
    Ok((
        bytes,
        is_too_long.then(|| format!("there are over {MAX_LISTED} answers, so the sheet that lists them is left out")),
    ))
}

/// As much of a text as a workbook's cell can hold.
fn held(text: &str) -> String {
    printable(text).chars().take(32_767).collect()
}

/// Text is written as text, so that `042` keeps its zero and `=1+1` is never run.
fn xlsx(reports: &[Report]) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, as_text) = (Workbook::new(), Format::new().set_num_format("@"));
    // A figure at the right of its cell would run into the next one's text.
    let figure = Format::new().set_align(FormatAlign::Center);
    let heading = as_text.clone().set_bold().set_text_wrap().set_align(FormatAlign::Top);
    for Report { title, headings, rows } in reports {
        let sheet = workbook
            .add_worksheet()
            .set_name(*title)?
            .set_freeze_panes(1, 1)?
            .set_row_height(0, 32)?
            .set_landscape()
            .set_print_fit_to_pages(1, 0);
        for (column, text) in (0..).zip(headings) {
            let cells = rows
                .iter()
                .filter_map(|row| if let Cell::Text(text) = &row[usize::from(column)] { Some(text) } else { None });
            let has_figures = rows.iter().any(|row| matches!(row[usize::from(column)], Cell::Count(_)));
            let heading = heading.clone().set_align(if has_figures { FormatAlign::Center } else { FormatAlign::Left });
            let longest = cells.map(|text| text.chars().count()).fold(text.chars().count().min(WIDEST / 2), usize::max);
            sheet.set_column_width(column, (longest.min(WIDEST) + 3) as f64)?.write_string_with_format(
                0,
                column,
                held(text),
                &heading,
            )?;
        }
        for (row, column, cell) in
            (1..).zip(rows).flat_map(|(row, cells)| (0..).zip(cells).map(move |(column, cell)| (row, column, cell)))
        {
            match cell {
                Cell::Text(text) => sheet.write_string_with_format(row, column, held(text), &as_text)?,
                Cell::Count(count) => sheet.write_number_with_format(row, column, *count as f64, &figure)?,
            };
        }
    }
    workbook.save_to_buffer()
}

/// One table under another, with a blank row between. The byte-order mark is what makes Excel read accents.
fn csv(reports: &[Report]) -> csv::Result<Vec<u8>> {
    let width = reports.iter().map(|report| report.headings.len()).max().unwrap_or(0);
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut write = |mut row: Vec<String>| {
        row.resize(width, String::new());
        table.write_record(row)
    };
    let written = |cell: &Cell| match cell {
        Cell::Text(text) => as_cell(text),
        Cell::Count(count) => count.to_string(),
    };
    for (index, Report { headings, rows, .. }) in reports.iter().enumerate() {
        (index > 0).then(|| write(Vec::new())).transpose()?;
        write(headings.iter().map(|text| as_cell(text)).collect())?;
        rows.iter().try_for_each(|row| write(row.iter().map(written).collect()))?;
    }
    table.into_inner().map_err(|cause| cause.into_error().into())
}
