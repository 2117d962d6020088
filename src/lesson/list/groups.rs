//! What a list's words can be filtered by: its other columns, and its sections.

use std::collections::HashSet;

use super::asides::TITLE;
use super::cell::LABEL;
use super::columns::Column;
use super::entries::{Entry, Table};
use super::phrase::pattern;

/// A column with more values than this is nothing to filter by.
const MAX_VALUES: usize = 200;

pub struct Group {
    pub name: String,
    /// One for each entry.
    pub values: Vec<String>,
}

/// Those that part the words, and do not merely tell each from every other.
pub fn of(table: &Table, entries: &[Entry]) -> Vec<Group> {
    let others = table.columns.iter().filter(|column| !table.chosen.contains(&column.index));
    let parts_words = |group: &Group| {
        let of_words = group.values.iter().zip(entries).filter(|(_, entry)| entry.piece.aside.is_none());
        let kinds = of_words.clone().map(|(value, _)| value).collect::<HashSet<_>>().len();
        (2..=MAX_VALUES).contains(&kinds) && (kinds < of_words.count() || is_of_parts(&group.name))
    };
    let groups = others.map(|column| of_column(table, column, entries)).chain([sections(table, entries)]);
    groups.filter(parts_words).collect()
}

fn is_of_parts(heading: &str) -> bool {
    pattern!(r"(?i)week|unit|lesson|woche|lektion").is_match(heading)
}

fn of_column(table: &Table, column: &Column, entries: &[Entry]) -> Group {
    // A week is often written once, or in merged cells, for all its rows.
    let is_carried = table.is_before_words(column.index) || is_of_parts(column.heading);
    let mut of_rows: Vec<&str> = Vec::new();
    for cell in table.body.iter().map(|row| row.cell(column.index)) {
        of_rows.push(of_rows.last().copied().filter(|_| is_carried && cell.is_empty()).unwrap_or(cell));
    }
    Group {
        name: if column.heading.is_empty() { format!("Column {}", column.index + 1) } else { column.heading.into() },
        values: entries.iter().map(|entry| of_rows[entry.row].into()).collect(),
    }
}

/// An entry's section is the last label above it, or the heading of its column.
fn sections(table: &Table, entries: &[Entry]) -> Group {
    let (mut section, mut column, mut values) = ("", None, Vec::new());
    for entry in entries {
        let is_new_column = column.replace(entry.column) != Some(entry.column) && table.chosen.len() > 1;
        let heading = table.headings.get(entry.column).filter(|heading| is_new_column && !heading.is_empty());
        let label = matches!(entry.piece.aside, Some(LABEL | TITLE)).then_some(&entry.piece.text);
        section = label.or(heading).map_or(section, String::as_str);
        values.push(section.into());
    }
    Group { name: "Section".into(), values }
}
