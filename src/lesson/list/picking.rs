//! Puts a source through the rules.

use super::asides::{self, TITLE};
use super::columns::{self, Column, MAX_COLUMNS};
use super::entries::{Entry, HEADING, Table};
use super::grid::{Grid, Row};
use super::habits::Habits;
use super::phrase::{is_term, is_wordy, most, quoted};
use super::punctuation::is_marker;
use super::review::{Item, Layout, Note, Offered, Review};
use super::{ListOptions, Source, delimited, groups, headings};
use crate::diagnostic::{Error, Result};

const MAX_ENTRIES: usize = 10_000;

impl Source {
    pub fn review(&self, options: &ListOptions, file: &str) -> Result<Review> {
        match self {
            Self::Text { .. } if options.sheet.is_some() => Err(Error::at(file, "is text, which has no sheets")),
            Self::Text { text, is_table } => {
                let mut notes = Vec::new();
                let grid = delimited::grid(text, *is_table, options, file, &mut notes)?;
                pick(&grid, options, file).map(|review| Review { notes: [notes, review.notes].concat(), ..review })
            }
            Self::Sheets(sheets) => of_sheets(sheets, options, file),
        }
    }
}

fn of_sheets(sheets: &[Grid], options: &ListOptions, file: &str) -> Result<Review> {
    let mut filled: Vec<&Grid> = sheets.iter().filter(|sheet| !sheet.rows.is_empty()).collect();
    // A hidden sheet is read last of all.
    filled.sort_by_key(|sheet| sheet.is_hidden);
    let names: Vec<String> = filled.iter().map(|sheet| sheet.sheet.clone()).collect();
    let all = names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    // A cover or a page of instructions has sentences, or next to nothing.
    let has_words = |sheet: &&Grid| {
        let words = pick(sheet, options, file).map(|review| review.items).unwrap_or_default();
        let words = words.iter().filter(|item| item.ticked);
        !sheet.is_hidden && words.clone().count() > 2 && most(words, 0.5, |item| is_term(&item.text))
    };
    let sheet = match &options.sheet {
        Some(wanted) => {
            let numbered = || sheets.get(wanted.trim().parse::<usize>().ok()?.checked_sub(1)?);
            let named = sheets.iter().find(|sheet| headings::is_same(&sheet.sheet, wanted)).or_else(numbered);
            named.ok_or_else(|| Error::at(file, format!("has no sheet {}; it has {all}", quoted(wanted))))?
        }
        None => filled
            .iter()
            .copied()
            .find(has_words)
            .or(filled.first().copied())
            .ok_or_else(|| Error::at(file, "is empty"))?,
    };
    let mut review = pick(sheet, options, file)?;
    if options.sheet.is_none() && names.len() > 1 {
        let text = format!("the sheet {} is read, of {all}", quoted(&sheet.sheet));
        review.notes.insert(0, Note { line: 0, text, flag: "--sheet picks another" });
    }
    review.layout = Layout { sheets: names, sheet: sheet.sheet.clone(), ..review.layout };
    Ok(review)
}

fn pick(grid: &Grid, options: &ListOptions, file: &str) -> Result<Review> {
    let found = grid.declared.is_none().then(|| headings::find(&grid.rows, &options.columns)).flatten();
    let headings = grid.declared.as_deref().or(found.map(|row| &grid.rows[row].cells[..])).unwrap_or_default();
    let (top, body) = grid.rows.split_at(found.map_or(0, |row| row + 1));
    let columns = columns::of(headings, body);
    let chosen = chosen(&columns, body, options, file)?;
    let table = Table { headings, body, columns: &columns, chosen: &chosen };

    let too_many = |count: usize| Error::at(file, format!("has {count} entries; the limit is {MAX_ENTRIES}"));
    let cells = columns.iter().filter(|column| chosen.contains(&column.index)).map(|column| column.cells.len()).sum();
    if cells > Grid::MAX_ROWS {
        return Err(too_many(cells));
    }
    let habits = (!options.as_written).then(|| table.habits());
    let mut entries = table.entries(habits);
    let guess = |text: &str| Note { line: 0, text: text.into(), flag: "--as-written takes each cell whole" };
    let mut notes: Vec<Note> = habits.into_iter().flat_map(Habits::guesses).map(guess).collect();
    notes.extend(grid.rows.iter().find(|row| row.cells.len() > MAX_COLUMNS).map(|row| Note {
        line: row.line,
        text: format!(
            "only the first {MAX_COLUMNS} columns are read, which leaves out {}",
            quoted(row.cell(row.cells.len() - 1))
        ),
        flag: "",
    }));
    if grid.declared.is_none() && !options.as_written {
        asides::mark(&mut entries, found.is_some());
        notes.extend(asides::doubtful(&entries).filter(|_| found.is_none()).map(|Entry { piece, line, .. }| Note {
            line: *line,
            text: format!("{} is read as a word, though it could be a title", quoted(&piece.text)),
            flag: "--skip with its line leaves it out",
        }));
    }
    let count = entries.iter().filter(|entry| entry.piece.aside.is_none()).count();
    if count > MAX_ENTRIES || entries.len() > Grid::MAX_ROWS {
        return Err(too_many(entries.len()));
    }
    // Lists that stand side by side are read one after the other.
    if found.is_some() || columns.iter().any(Column::is_numbering) {
        entries.sort_by_key(|entry| entry.column);
    }
    let groups = groups::of(&table, &entries);
    let items = entries.into_iter().enumerate().map(|(index, Entry { piece, line, .. })| Item {
        cut: piece.cut,
        groups: groups.iter().map(|group| group.values[index].clone()).collect(),
        ..item(line, &piece.text, piece.aside)
    });
    let items = top_items(top, &chosen, options).chain(items).collect();

    let is_offered =
        |column: &&Column| chosen.contains(&column.index) || !column.cells.iter().all(|cell| is_marker(cell));
    let offer = |column: &Column| Offered {
        number: column.index + 1,
        name: column.name(),
        is_read: chosen.contains(&column.index),
    };
    let layout = Layout { columns: columns.iter().filter(is_offered).map(offer).collect(), ..Layout::default() };
    let line = top.last().or(body.first()).map_or(0, |row| row.line);
    notes.extend(note_on_columns(&table, line).filter(|_| options.columns.is_empty()));
    Ok(Review {
        groups: groups.into_iter().map(|group| group.name).collect(),
        filters: Vec::new(),
        items,
        notes,
        layout,
    })
}

fn item(line: usize, text: &str, aside: Option<&str>) -> Item {
    Item {
        line,
        text: text.into(),
        ticked: aside.is_none(),
        aside: aside.unwrap_or_default().into(),
        ..Item::default()
    }
}

/// The titles, and last the headings of the `chosen` columns.
fn top_items<'a>(top: &'a [Row], chosen: &'a [usize], options: &'a ListOptions) -> impl Iterator<Item = Item> + 'a {
    top.iter().enumerate().flat_map(move |(index, row)| {
        let are_headings = index + 1 == top.len();
        let cells =
            row.filled().filter(move |(column, cell)| chosen.contains(column) || (!are_headings && is_wordy(cell)));
        cells.map(move |(column, cell)| {
            let is_named = options.columns.iter().any(|wanted| headings::is_same(cell, wanted));
            let is_word = options.as_written && chosen.contains(&column) && !is_named;
            item(row.line, cell, (!is_word).then_some(if are_headings { HEADING } else { TITLE }))
        })
    })
}

fn chosen(columns: &[Column], body: &[Row], options: &ListOptions, file: &str) -> Result<Vec<usize>> {
    let named = |wanted: &String| {
        Some(columns::named(columns, wanted)).filter(|found| !found.is_empty()).ok_or_else(|| {
            let all = columns.iter().map(Column::name).collect::<Vec<_>>().join(", ");
            Error::at(file, format!("has no column {}; it has {all}", quoted(wanted)))
        })
    };
    let mut chosen = options.columns.iter().map(named).collect::<Result<Vec<_>>>()?.concat();
    chosen.sort_unstable();
    chosen.dedup();
    Ok(if chosen.is_empty() { columns::guess(columns, body) } else { chosen })
}

/// Names the columns that were read and those that were not, if there was any choice.
fn note_on_columns(Table { columns, chosen, .. }: &Table, line: usize) -> Option<Note> {
    let (read, mut others): (Vec<&Column>, Vec<_>) = columns.iter().partition(|column| chosen.contains(&column.index));
    others.retain(|column| !column.cells.is_empty() && !column.is_numbering());
    let names = |columns: &[&Column]| columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(", ");
    let but = if others.is_empty() { String::new() } else { format!(", and not from {}", names(&others)) };
    let text = format!("the words are taken from {}{but}", names(&read));
    (read.len() + others.len() > 1).then_some(Note { line, text, flag: "--column picks others" })
}
