//! Reads the CSV files of results that the page and the program write, in every release.

use std::borrow::Cow;

use csv::StringRecord;

use super::{Found, Gradebook, is_digits};
use crate::alphabet::AlphabetId;
use crate::diagnostic::{Error, Fault, Result};
use crate::lesson::{Clock, marking};
use crate::store::from_cell;

const NEEDED: [&str; 10] =
    ["learner", "time_utc", "alphabet", "drill", "word", "answer", "right", "replays", "letters", "mistakes"];
/// Lines that may stand above the headings.
const MAX_TITLES: usize = 10;
/// Bad rows that are named one by one.
const MAX_NAMED: usize = 3;
/// After so many, the rest of a file is not read.
const MAX_BAD_ROWS: usize = 10_000;

/// How many lines stand above the headings, what parts the cells, and where each column is that is needed.
/// A line is the headings if it names more than half of those.
pub(super) fn headings(text: &str) -> Option<(usize, u8, [Option<usize>; NEEDED.len()])> {
    let of_line = |(above, line): (usize, &str)| {
        b",;\t|".iter().find_map(|&separator| {
            let cells = line.split(char::from(separator)).take(100);
            let cells: Vec<String> = cells.map(|cell| cell.trim().trim_matches('"').replace(' ', "_")).collect();
            let places = NEEDED.map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
            (2 * places.iter().flatten().count() > NEEDED.len()).then_some((above, separator, places))
        })
    };
    text.lines().take(MAX_TITLES).enumerate().find_map(of_line)
}

/// The labels that a `mistakes` cell says were misread, unless it tells of a guess at a word of so many `letters`.
fn misread(mistakes: &str, letters: usize) -> Vec<[&str; 2]> {
    let (mut pairs, mut added) = (Vec::new(), 0);
    for mistake in mistakes.split("; ") {
        let pair = mistake.split_once(" read as ").or(mistake.strip_suffix(" missed").map(|shown| (shown, "")));
        pairs.extend(pair.map(<[&str; 2]>::from));
        added += usize::from(mistake.ends_with(" added"));
    }
    if marking::is_guess(letters, letters.saturating_sub(pairs.len()), pairs.len() + added) {
        Vec::new()
    } else {
        pairs
    }
}

/// A spreadsheet may have given it decimals.
fn whole(cell: &str) -> Option<u32> {
    let (number, decimals) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    number.parse().ok().filter(|_| decimals.len() < 3 && decimals.bytes().all(|digit| digit == b'0'))
}

fn truth(cell: &str) -> Option<bool> {
    let named = || ["false", "true"].iter().position(|name| cell.eq_ignore_ascii_case(name)).map(|at| at as u32);
    whole(cell).or_else(named).filter(|&number| number < 2).map(|number| number == 1)
}

/// A string of so many `digits`, with the zeros that a spreadsheet took off its front.
fn with_zeros(text: &str, digits: u32) -> Cow<'_, str> {
    let digits = digits.min(60) as usize;
    if is_digits(text) && text.len() < digits { format!("{text:0>digits$}").into() } else { text.into() }
}

/// What the last row had, which the next most likely shares.
#[derive(Default)]
struct Last<T>(Option<(String, T)>);

impl<T> Last<T> {
    fn of(&mut self, cell: &str, find: impl FnOnce() -> Result<T>) -> Result<&T> {
        let known = self.0.take().filter(|(known, _)| known == cell);
        Ok(&self.0.insert(known.map_or_else(|| find().map(|found| (cell.into(), found)), Ok)?).1)
    }
}

impl Gradebook {
    /// `None` if it is no results file. `name` is the `file`'s without its folders.
    pub(super) fn read_results(&mut self, text: &str, file: &str, name: &str) -> Option<Result<()>> {
        let (above, separator, places) = headings(text)?;
        if let Some(lacking) = places.iter().position(Option::is_none) {
            let cause = format!("has no column “{}”, so give the file as it was downloaded", NEEDED[lacking]);
            return Some(Err(Error::at(format!("{file}:{}", above + 1), cause)));
        }
        let places = places.map(Option::unwrap_or_default);
        let body = text.splitn(above + 2, '\n').nth(above + 1).unwrap_or_default();
        let mut table = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.as_bytes());
        let (mut row, mut faults, mut bad_rows) = (StringRecord::new(), Vec::new(), 0);
        let (mut learners, mut columns, mut alphabets) = (Last::default(), Last::default(), Last::default());
        // Text that is in memory, in rows of any length, cannot fail to be read.
        while self.overflow.is_none() && bad_rows < MAX_BAD_ROWS && table.read_record(&mut row).unwrap_or_default() {
            let [learner, time, alphabet, drill, word, typed, right, replays, letters, mistakes] =
                places.map(|place| from_cell(row.get(place).unwrap_or_default().trim()));
            if row.iter().all(|cell| cell.trim().is_empty()) || right.eq_ignore_ascii_case("right") {
                continue;
            }
            let mut add = || {
                if places.iter().any(|&place| place >= row.len()) {
                    return Err(Error::new("is cut short"));
                }
                let refusal = |column: &str, cell: &str, wanted: &str| {
                    let cell: String = cell.chars().take(24).collect();
                    Error::new(format!("{column} is “{cell}”, not {wanted}"))
                };
                let resaved = "a time such as 2026-03-01 09:30:00. A spreadsheet may have dropped its seconds, or left \
                    day and month in doubt, so give the file as it was downloaded";
                let time = Clock::read_in_utc(time).ok_or_else(|| refusal("time_utc", time, resaved))?;
                let is_right = truth(right).ok_or_else(|| refusal("right", right, "1 or 0"))?;
                let count = |column, cell: &str| whole(cell).ok_or_else(|| refusal(column, cell, "a whole number"));
                let (replays, letters) = (count("replays", replays)?, count("letters", letters)?);
                let word = &with_zeros(word, letters);
                let typed = if is_right && is_digits(typed) { &with_zeros(typed, letters) } else { typed };
                let misread = if typed.is_empty() { Vec::new() } else { misread(mistakes, letters as usize) };
                let places = [
                    *learners.of(learner, || self.learner(learner, name))?,
                    *columns.of(drill, || self.column_of_drill(drill, false))?,
                ];
                let alphabet = alphabets.of(alphabet, || Ok(AlphabetId::of_name(alphabet)))?;
                self.add(&Found { learner, time, alphabet, word, typed, is_right, replays, misread }, places, None)
            };
            if let Err(cause) = add() {
                let line = above as u64 + 1 + row.position().map_or(0, csv::Position::line);
                faults.extend((bad_rows < MAX_NAMED).then(|| Fault::new(format!("{file}:{line}"), cause)));
                bad_rows += 1;
            }
        }
        let rest = if bad_rows == MAX_BAD_ROWS { ", and all that follow them," } else { " in all" };
        faults.extend((bad_rows > MAX_NAMED).then(|| Fault::new(file, format!("{bad_rows} rows{rest} were left out"))));
        Some(Error::if_any(faults))
    }
}
