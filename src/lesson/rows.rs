//! Finds the words in a list or a table: its separator, its title, its headings and its column.

use crate::diagnostic::{Error, Fault, Result};

/// What a column of words is called, the likeliest first.
const HEADINGS: [&str; 22] = [
    "word",
    "words",
    "wort",
    "wörter",
    "vocabulary",
    "vocab",
    "term",
    "terms",
    "spelling",
    "phrase",
    "phrases",
    "name",
    "names",
    "place",
    "places",
    "english",
    "entry",
    "item",
    "text",
    "answer",
    "front",
    "student",
];
/// A heading that ends so is of a column about the words, as "Word count" is.
const ABOUT_WORDS: [&str; 10] =
    ["count", "type", "class", "length", "id", "no", "number", "meaning", "definition", "level"];
/// A heading is looked for this far down, past any title.
const TITLE_ROWS: usize = 6;

/// A row that is not blank.
pub struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub fn rows(text: &str, is_table: bool, file: &str) -> Result<Vec<Row>> {
    // Excel's own way to name the separator, in the first line.
    let declared = text.lines().next().and_then(|line| line.trim_matches('"').strip_prefix("sep=")?.bytes().next());
    let read = |separator: u8| -> Vec<Row> {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let row = |record: csv::StringRecord| {
            // A record's position is that of any blank lines before it.
            let start = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let line = start.0 + text.as_bytes()[start.1..].iter().take_while(|&&byte| byte == b'\n').count();
            Row { line, cells: record.iter().map(|cell| cell.into()).collect() }
        };
        reader
            .into_records()
            .flatten()
            .skip(declared.iter().count())
            .map(row)
            .filter(|row| row.filled() > 0 && !row.cell(0).starts_with("# "))
            .collect()
    };
    // In plain text a comma may be part of a phrase, so it must part nearly every line.
    let needed = if is_table { 0.5 } else { 0.8 };
    let parts_most = |rows: &Vec<Row>| {
        rows.iter().filter(|row| row.cells.len() > 1).count() as f32
            >= needed * rows.len().saturating_sub(1).max(1) as f32
    };
    let separators = declared.map_or(b"\t;,|".to_vec(), |separator| vec![separator]);
    let rows = match separators.into_iter().map(read).find(parts_most) {
        Some(rows) => rows,
        None if is_table => read(0),
        None => (1..)
            .zip(text.lines())
            .map(|(line, text)| Row { line, cells: vec![text.trim().into()] })
            .filter(|row| row.filled() > 0 && !row.cell(0).starts_with("# "))
            .collect(),
    };
    match rows.iter().find(|row| row.cells.iter().any(|cell| cell.lines().count() > 8)) {
        Some(row) => Err(Error::at(format!("{file}:{}", row.line), "a quotation mark opens here and is not closed")),
        None => Ok(rows),
    }
}

fn is_wordy(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

/// The rank of a heading among `HEADINGS`, if it is one. "Spelling word" is, and so is "First name".
fn heading_rank(cell: &str, loosely: bool) -> Option<usize> {
    let lower = cell.to_lowercase();
    let parts: Vec<&str> =
        lower.split(|character: char| !character.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let rank = |part: &&str| HEADINGS.iter().position(|heading| heading == part);
    match parts.len() {
        1 => rank(&parts[0]).map(|rank| 2 * rank),
        2 | 3 if loosely && !ABOUT_WORDS.contains(parts.last()?) => {
            parts.iter().filter_map(rank).min().map(|rank| 2 * rank + 1)
        }
        _ => None,
    }
}

/// The cells that hold the words, each with its line.
pub fn words_of<'a>(
    rows: &'a [Row],
    wanted: Option<&str>,
    file: &str,
    notices: &mut Vec<Fault>,
) -> Result<Vec<(usize, &'a str)>> {
    let mut note = |row: &Row, cause: String| notices.push(Fault::new(format!("{file}:{}", row.line), cause));
    if let ([row], None) = (rows, wanted)
        && heading_rank(row.cell(0), false).is_none()
    {
        return Ok(row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| (row.line, cell.as_str())).collect());
    }
    let is_table = rows.iter().filter(|row| row.filled() > 1).count() * 2 >= rows.len().max(1);
    let (titles, rows) = rows.split_at(title_rows(rows, is_table));
    titles.iter().for_each(|row| note(row, format!("\"{}\" is taken for a title", row.cells.concat())));
    let Some(first) = rows.first() else { return Ok(Vec::new()) };
    let columns = 0..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(256);
    let share = |column: usize, test: fn(&str) -> bool| {
        rows[1..].iter().filter(|row| test(row.cell(column))).count() as f32 / (rows.len() - 1).max(1) as f32
    };

    let headed = columns
        .clone()
        .filter_map(|column| Some((heading_rank(first.cell(column), is_table)?, column)))
        .min()
        .map(|(_, column)| column);
    let tops_numbers = columns
        .clone()
        .any(|column| is_wordy(first.cell(column)) && share(column, |cell| !cell.is_empty() && !is_wordy(cell)) > 0.9);
    let named = wanted.and_then(|wanted| {
        columns.clone().find(|&column| first.cell(column).to_lowercase() == wanted.trim().to_lowercase())
    });
    let column = match (wanted, named.or(headed.filter(|_| wanted.is_none()))) {
        (_, Some(column)) => {
            if wanted.is_none() && first.cells.iter().filter(|cell| heading_rank(cell, is_table).is_some()).count() > 1
            {
                note(first, format!("the column \"{}\" is read (--column picks another)", first.cell(column)));
            }
            column
        }
        (Some(wanted), None) => wanted
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|column| columns.contains(column))
            .ok_or_else(|| {
                Error::at(
                    format!("{file}:{}", first.line),
                    format!("has no column \"{wanted}\"; its first row is: {}", first.cells.join(", ")),
                )
            })?,
        (None, None) => {
            let wordy: Vec<usize> = columns.clone().filter(|&column| share(column, is_wordy) > 0.5).collect();
            let column =
                wordy.first().copied().or(columns.clone().find(|&column| !first.cell(column).is_empty())).unwrap_or(0);
            if wordy.len() > 1 {
                note(
                    first,
                    format!(
                        "several columns hold words; column {} is read, from \"{}\" on (--column picks another)",
                        column + 1,
                        first.cell(column)
                    ),
                );
            }
            column
        }
    };
    let is_total = |row: &&Row| {
        is_table
            && row
                .cells
                .iter()
                .any(|cell| ["total", "totals", "sum"].contains(&cell.trim_end_matches(':').to_lowercase().as_str()))
    };
    let total = rows[1..].last().filter(is_total).inspect(|row| note(row, "the last row is taken for a total".into()));
    let rows = &rows[..rows.len() - total.iter().count()];
    let has_heading = named.is_some() || headed.is_some() || (tops_numbers && is_table);
    if has_heading && !is_table {
        note(first, format!("\"{}\" is taken for a heading", first.cell(column)));
    }
    Ok(rows[usize::from(has_heading)..]
        .iter()
        .map(|row| (row.line, row.cell(column)))
        .filter(|(_, cell)| !cell.is_empty())
        .collect())
}

/// How many rows at the top are a title.
fn title_rows(rows: &[Row], is_table: bool) -> usize {
    let top = &rows[..rows.len().saturating_sub(1).min(TITLE_ROWS)];
    if is_table {
        // Whatever stands above the headings is a title too, unless it holds figures as the rows below do.
        let titles = top.iter().take_while(|row| row.filled() == 1).count();
        let is_text = |row: &&Row| row.cells.iter().all(|cell| cell.is_empty() || is_wordy(cell));
        let headed = top[titles..]
            .iter()
            .take(2)
            .take_while(is_text)
            .position(|row| row.cells.iter().any(|cell| heading_rank(cell, false).is_some_and(|rank| rank < 2)));
        return titles + headed.unwrap_or(0);
    }
    let length = |row: &Row| without_bullet(&row.cells.concat()).split_whitespace().count();
    let is_bare_heading = |row: &Row| heading_rank(&row.cells.concat(), false).is_some();
    // A phrase above a list of single words, or a line set off by a colon or by the list's only gap.
    let are_single_words =
        rows.iter().skip(2).filter(|row| length(row) > 1).count() * 5 <= rows.len().saturating_sub(2);
    let gaps = rows.windows(2).filter(|pair| pair[1].line > pair[0].line + 1).count();
    let is_title = |(index, row): &(usize, &Row)| {
        let is_set_off = gaps == 1 && rows[index + 1].line > row.line + 1;
        row.cells.concat().ends_with(':')
            || (length(row) > 2 && are_single_words)
            || (length(row) > 1 && (is_set_off || is_bare_heading(&rows[index + 1])))
    };
    top.iter().enumerate().take_while(is_title).count()
}

/// Without the "1." or "•" of a typed list.
pub fn without_bullet(entry: &str) -> &str {
    let after_number = entry.trim_start_matches(|character: char| character.is_ascii_digit());
    let marks: &[char] = if after_number.len() < entry.len() { &['.', ')'] } else { &['-', '*', '•', '–'] };
    after_number.strip_prefix(marks).filter(|rest| rest.starts_with(char::is_whitespace)).unwrap_or(entry)
}
