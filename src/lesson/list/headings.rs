//! Finds the row of headings, and tells what a heading says of its column.

use super::grid::Row;
use super::phrase::{Case, case_of, is_capital, is_date, is_numbered_part, is_weekday, is_wordy, length, most};

/// Headings are looked for this far down, past any titles.
const TOP_ROWS: usize = 12;
const LONGEST: usize = 5;

/// What a column of words is called, the likeliest first.
const OF_WORDS: [&str; 6] = [
    "word words vocabulary vocab term terms spelling phrase phrases fingerspell wort wörter lernwort lernwörter vokabel \
     vokabeln begriff begriffe",
    "front english german spanish french deutsch englisch entry item text",
    "first given preferred nickname firstname vorname",
    "name names student students pupil pupils child learner schüler kind",
    "place places city cities town country countries state states capital ort stadt land answer",
    "last family surname lastname nachname",
];
/// Places in `OF_WORDS`.
const WORD: usize = 0;
const NAME: usize = 3;
const LAST_NAME: usize = 5;
/// A heading with one of these is of a column about the words, as "Word count" is.
const ABOUT_WORDS: &str = "count type class length id no nr num number meaning meanings definition definitions level \
    example examples sentence sentences note notes translation speech pos week unit lesson date category tag tags back \
    picture image score points grade email mail address phone hint clue syllables letters comment comments group topic \
    pattern difficulty deck notetype guid teacher parent guardian user username section period description total \
    bedeutung beispiel woche artikel übersetzung klasse lektion wortart notiz bemerkung datum";
/// These may go with any of the others.
const BESIDES: &str = "of the to s e my our new key sight target list full part in or";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    /// Lower is likelier.
    OfWords(usize),
    /// One of several lists side by side, such as "Week 2".
    OfPart,
    Unknown,
    AboutWords,
}

impl Heading {
    pub fn of(cell: &str) -> Self {
        let (lower, is_in) = (cell.to_lowercase(), |list: &str, word: &str| list.split(' ').any(|known| known == word));
        let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let rank = |word: &str| OF_WORDS.iter().position(|list| is_in(list, word));
        let is_known = |word: &&str| rank(word).is_some() || is_in(ABOUT_WORDS, word) || is_in(BESIDES, word);
        // "Tricky words" is a heading, and "good student" a remark.
        let is_heading =
            words.len() <= LONGEST && (words.iter().all(is_known) || (is_capital(cell) && words.len() > 1));
        let ranks = || words.iter().filter_map(|word| rank(word));
        let is_last_name = ranks().any(|rank| rank == LAST_NAME);
        let best = ranks().min().map(|best| if best == NAME && is_last_name { LAST_NAME } else { best });
        let best = best.filter(|&best| words.iter().all(is_known) || best == WORD || words.contains(&"name"));
        match best {
            _ if is_numbered_part(cell) || is_weekday(cell) => Self::OfPart,
            _ if !is_heading => Self::Unknown,
            _ if words.iter().any(|word| is_in(ABOUT_WORDS, word)) => Self::AboutWords,
            Some(rank) => Self::OfWords(rank),
            None => Self::Unknown,
        }
    }
}

/// The row that has one of the `wanted` headings, or else the one that looks like headings, if any does.
pub fn find(rows: &[Row], wanted: &[String]) -> Option<usize> {
    let is_wanted = |(_, cell): (usize, &str)| is_wordy(cell) && wanted.iter().any(|wanted| is_same(cell, wanted));
    let named = rows.iter().take(3 * TOP_ROWS).position(|row| row.filled().any(is_wanted));
    let top = || (0..rows.len().min(TOP_ROWS)).filter(|&row| !is_form(&rows[row]));
    named.or_else(|| top().find(|&row| is_known(rows, row))).or_else(|| top().find(|&row| stands_out(rows, row)))
}

pub fn is_same(cell: &str, wanted: &str) -> bool {
    let plain = |text: &str| text.trim_end_matches(':').split_whitespace().collect::<String>().to_lowercase();
    plain(cell) == plain(wanted)
}

/// Whether no row above it is as full as it is, but for a form's fields such as "Teacher:".
fn is_first_full(rows: &[Row], row: usize) -> bool {
    rows[..row].iter().all(|above| above.filled().count() < rows[row].filled().count() || is_form(above))
}

/// It has a field to fill in, such as "Name: ____".
fn is_form(row: &Row) -> bool {
    let has_words = row.filled().any(|(_, cell)| Heading::of(cell) == Heading::OfWords(WORD));
    row.filled().any(|(_, cell)| cell.contains("___") || (cell.ends_with(':') && !has_words))
}

/// Most of its cells are what headings are usually called.
fn is_known(rows: &[Row], row: usize) -> bool {
    // A register has dates for headings.
    let (cells, below) = (rows[row].filled().filter(|(_, cell)| !is_date(cell)), &rows[row + 1..]);
    let has_dates = cells.clone().count() + 1 < rows[row].filled().count();
    let headings: Vec<Heading> = cells.clone().map(|(_, cell)| Heading::of(cell)).collect();
    let known = headings.iter().filter(|&&heading| heading != Heading::Unknown).count();
    let are_capitals = cells.clone().all(|(_, cell)| is_capital(cell));
    if let [heading] = headings[..] {
        // One cell could be a word too, such as "name", unless it differs from those below.
        let Some((column, cell)) = cells.clone().next() else { return false };
        let under_titles = rows[..row].iter().all(|above| above.filled().all(|(_, cell)| length(cell) > 1));
        let over_capitals = most(below, 0.8, |row| is_capital(row.cell(column)));
        let is_alone = has_dates || most(below, 0.5, |row| row.filled().count() == 1 && is_wordy(row.cell(column)));
        return matches!(heading, Heading::OfWords(rank) if rank == WORD || are_capitals || over_capitals)
            && (row == 0 || (under_titles && are_capitals))
            && is_alone
            && length(cell) <= 2;
    }
    let has_words = headings.iter().any(|heading| matches!(heading, Heading::OfWords(WORD)));
    let are_short = cells.clone().all(|(_, cell)| length(cell) <= LONGEST && is_wordy(cell));
    let is_first = is_first_full(rows, row);
    match () {
        () if headings.is_empty() => false,
        () if known == headings.len() => is_first || are_capitals,
        () if below.is_empty() || !is_first => false,
        () => {
            (has_words && are_short)
                || (known >= 2 && 2 * known >= headings.len() && !is_numbered_part(rows[row].cell(0)))
                || (are_capitals && 2 * known >= headings.len() && headings[0] != Heading::OfPart)
        }
    }
}

/// It is the first full row, and has words over a column of numbers, or capitals over small letters.
fn stands_out(rows: &[Row], row: usize) -> bool {
    let (cells, below) = (rows[row].filled(), &rows[row + 1..]);
    let under = |column: usize| below.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty());
    let tops =
        |column: usize, test: &dyn Fn(&str) -> bool| under(column).count() >= 2 && most(under(column), 0.8, test);
    let is_plain = |(_, cell): (usize, &str)| is_wordy(cell) && (length(cell) <= LONGEST || cell.ends_with('?'));
    let is_table =
        cells.clone().count() > 1 && !most(below, 0.5, |other| other.filled().count() > cells.clone().count() + 1);
    let tops_numbers = || cells.clone().any(|(column, _)| tops(column, &|cell| !is_wordy(cell)));
    let tops_small = || {
        cells.clone().all(|(_, cell)| is_capital(cell))
            && cells.clone().any(|(column, _)| tops(column, &|cell| case_of(cell) == Some(Case::Lower)))
    };
    is_table && is_first_full(rows, row) && cells.clone().all(is_plain) && (tops_numbers() || tops_small())
}
