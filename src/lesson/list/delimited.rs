//! Text into a grid: CSV, pasted cells, a typed list, and Quizlet's and Anki's exports.

use std::borrow::Cow;

use super::grid::{Grid, Row};
use super::phrase::{is_capital, is_term, most, pattern};
use super::review::Note;
use super::{ListOptions, anki};
use crate::diagnostic::Result;

/// A quoted cell of more lines than this has lost its closing mark.
const MAX_CELL_LINES: usize = 30;

pub fn grid(text: &str, is_table: bool, options: &ListOptions, file: &str, notes: &mut Vec<Note>) -> Result<Grid> {
    let header = anki::Header::of(text);
    // Excel's own way to name the separator.
    let of_excel = text.lines().next().and_then(|line| line.trim_matches('"').strip_prefix("sep="));
    let skipped = header.as_ref().map_or(of_excel.iter().count(), |header| header.lines);
    let stated = options
        .separator
        .as_deref()
        .or(header.as_ref().map(|header| header.separator.as_deref().unwrap_or("tab")))
        .or(of_excel);
    let body = text.splitn(skipped + 1, '\n').nth(skipped).unwrap_or_default();
    let (body, separator) = match stated {
        Some(name) => (body.into(), named(name)),
        None if options.as_written && !is_table => (body.into(), "\t"),
        None => guess(body, is_table),
    };
    let mut rows = rows(&body, separator, notes);
    rows.iter_mut().for_each(|row| row.line += skipped);
    if header.is_some() || anki::has_markup(text) {
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = anki::plain(cell));
    }
    Ok(Grid { declared: header.as_ref().map(|header| header.headings(separator)), ..Grid::new(rows, file)? })
}

/// No line holds a line break, so that stands for none.
fn named(separator: &str) -> &str {
    match separator {
        "tab" | "\\t" => "\t",
        "comma" => ",",
        "semicolon" => ";",
        "colon" => ":",
        "pipe" => "|",
        "space" => " ",
        "none" | "" => "\n",
        itself => itself,
    }
}

/// The text with a row on each line, and what parts its cells.
fn guess(text: &str, is_table: bool) -> (Cow<'_, str>, &'static str) {
    let text = with_rows_on_lines(text);
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    // A title or two may stand above the rows.
    let parts_most = |share: f32, parts: &dyn Fn(&str) -> bool| {
        let (parted, all) = (lines().filter(|line| parts(line)).count(), lines().count());
        parted > 0 && parted as f32 >= share * all.saturating_sub(all.min(6) / 3) as f32
    };
    // People put a space after a comma, and programs do not.
    let is_record = |line: &str| pattern!(r"\D,(\S|$)|,[^\s\d]").is_match(line);
    let is_pair = |line: &str| {
        let Some((term, rest)) = line.split_once(", ") else { return false };
        // "Austin, Texas" and "Hello, my friend" are one entry each, and "Comet, a ball of ice" has a meaning.
        let is_phrase = is_capital(term) && !pattern!(r"^(?i)(an?|the|to) ").is_match(rest);
        let is_run = term.contains(':') || (rest.contains(',') && rest.split(',').all(is_term));
        is_term(term) && !is_phrase && !is_run
    };
    let share = if is_table { 0.3 } else { 0.7 };
    let in_table = |line: &str| pattern!(r"^\D?\d{1,3}(,\d{3})+\b").replace(line, "").contains(',');
    let separator = match () {
        () if parts_most(0.3, &|line| line.contains('\t')) => "\t",
        () if parts_most(0.7, &|line| line.contains(';')) => ";",
        () if is_table && parts_most(share, &in_table) => ",",
        () if parts_most(share, &|line| line.contains(';')) => ";",
        () if parts_most(share, &is_record) || (lines().count() > 2 && parts_most(0.9, &is_pair)) => ",",
        () if parts_most(share, &|line| line.contains('|')) => "|",
        // Columns that were lined up with spaces, as a PDF's are when they are copied.
        () if !is_table && parts_most(0.5, &|line| line.contains("  ")) => {
            return (pattern!(r"(\S) {2,}").replace_all(&text, "$1\t").into_owned().into(), "\t");
        }
        () => "\t",
    };
    (text, separator)
}

/// Quizlet can put all its cards on one line, with semicolons between them.
fn with_rows_on_lines(text: &str) -> Cow<'_, str> {
    let is_card = |part: &str| pattern!(r"\S\s*([\t,|=]|::| [-–] )\s*\S").is_match(part);
    let parts = || text.split(';').filter(|part| !part.trim().is_empty());
    if text.trim().contains('\n') || parts().count() < 2 || !most(parts(), 0.5, is_card) {
        return text.into();
    }
    // A semicolon that begins no card is part of a meaning.
    let rows: String = parts().flat_map(|part| [if is_card(part) { "\n" } else { ";" }, part]).collect();
    rows[1..].to_owned().into()
}

fn rows(text: &str, separator: &str, notes: &mut Vec<Note>) -> Vec<Row> {
    let unquoted = || {
        let row = |(line, text): (usize, &str)| Row { line, cells: text.split(separator).map(Into::into).collect() };
        (1..).zip(text.lines()).map(row).collect()
    };
    let &[delimiter] = separator.as_bytes() else { return unquoted() };
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    while delimiter != b'\n' && reader.read_record(&mut record).unwrap_or(false) {
        let (line, start) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let written = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        // A record's position is that of any blank lines before it.
        let line = line + written.len() - written.trim_start_matches('\n').len();
        let lines = record.iter().map(|cell| cell.lines().count()).max().unwrap_or(0);
        if lines > MAX_CELL_LINES || (lines > 1 && written.matches('"').count() % 2 == 1) {
            let text = "a quotation mark opens here and is not closed, so none holds a cell together".into();
            notes.push(Note { line, text, flag: "" });
            return unquoted();
        }
        rows.push(Row { line, cells: record.iter().map(Into::into).collect() });
    }
    if delimiter == b'\n' { unquoted() } else { rows }
}
