//! Finds the entries in one cell: past its bullet, before its meaning, or several in a run.

use super::phrase::{
    has_grammar, is_capital, is_numbered_part, is_term, is_wordy, length, most, pattern, speaks_of_words,
};

/// What a cell, or a part of one, holds.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub text: String,
    /// The meaning or the remark that followed it.
    pub cut: String,
    /// It has a number or a bullet, or is one of a run. Whoever wrote it meant it as an entry.
    pub is_listed: bool,
    /// It ended as a sentence or a greeting does.
    pub end: Option<char>,
    /// Why it is no word, if it is not.
    pub aside: Option<&'static str>,
}

pub const LABEL: &str = "a label";

/// Forms that could be part of an entry, and so count only where the whole list has them.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// "1 cat", "2 dog".
    bare_numbers: bool,
    /// "a. cat", "b. dog".
    letters: bool,
    /// "cat, dog, hen".
    runs: bool,
    /// "cat dog hen fox".
    spaced_runs: bool,
    /// "cat-a small pet".
    hyphens: bool,
    /// "1.", "cat", "2.", "dog".
    lone_numbers: bool,
    /// "cat*", and then "*bonus word".
    footnotes: bool,
}

impl Habits {
    pub fn of(cells: &[&str]) -> Self {
        let numbers = cells.iter().filter_map(|cell| cell.split_once(' ')?.0.parse::<u32>().ok());
        let letters = cells.iter().filter(|cell| pattern!(r"^[a-zA-Z]\.\s").is_match(cell));
        let counts = |marks: Vec<u32>| {
            let next = marks.iter().take(50).filter(|mark| marks.contains(&(*mark + 1))).count();
            marks.len() > 2 && 2 * marks.len() >= cells.len() && 3 * next >= 2 * marks.len().min(50)
        };
        let in_runs: usize = cells.iter().filter_map(|cell| run(after_label(cell), 3)).map(|run| run.len() - 1).sum();
        let is_spaced = |cell: &&str| {
            length(cell) > 3 && !has_grammar(cell) && cell.chars().all(|c| c.is_alphabetic() || " '’-".contains(c))
        };
        Self {
            footnotes: cells.iter().any(|cell| cell.ends_with('*') && !cell.starts_with('*'))
                && cells.iter().filter(|cell| cell.starts_with('*')).count() <= 2,
            lone_numbers: most(cells, 0.25, |cell| is_marker(cell)) && most(cells, 0.4, |cell| !is_marker(cell)),
            bare_numbers: counts(numbers.collect()),
            letters: counts(letters.map(|cell| cell.as_bytes()[0].into()).collect()),
            runs: 2 * in_runs >= cells.len() || cells.len() == 1,
            spaced_runs: most(cells, 0.45, |cell| is_spaced(cell) && !is_capital(cell)),
            hyphens: cells.len() > 2 && most(cells, 0.7, |cell| pattern!(r"^[^-]*[^-\s]-\S+\s+\S").is_match(cell)),
        }
    }
}

/// Whether it is only a bullet or a number such as "3.".
pub fn is_marker(cell: &str) -> bool {
    !cell.contains(char::is_alphanumeric) || pattern!(r"^(\(?(\d{1,3}|[a-zA-Z]|[ivx]+)[.)]|o|\[[xX]\])$").is_match(cell)
}

pub fn starts_with_marker(cell: &str) -> bool {
    without_marker(cell, Habits::default()).len() < cell.len()
}

/// Without the "1." before it or the star after it.
#[cfg(any(test, feature = "web"))]
pub fn without_bullet(word: &str) -> &str {
    without_marker(word, Habits::default()).trim_end_matches(['*', '†'])
}

/// Roughly, for telling what kind of column a cell is in.
pub fn term_of(cell: &str) -> &str {
    let cell = without_marker(cell, Habits::default());
    let term = parted(cell).map_or(cell, |(term, _)| term);
    run(term, 3).map_or(term, |run| run[0])
}

fn without_marker(text: &str, habits: Habits) -> &str {
    let bullet = pattern!(r"^([-*+–—>]\s+|[•·●○◦▪■□☐☑✓✔➢➤►▸‣★❖\x{e000}-\x{f8ff}]\s*|\[[ xX]?\]\s*|_{2,}\s*)");
    let numbered =
        pattern!(r"^(\d{1,3}(\.\)?|\)|:|\s[-–])\s+|#\d{1,3}\s+|\(\d\d?\)\s*|\(?([a-zA-Z]|[ivx]+)\)\s*|[ivx]{2,}\.\s+)");
    // With no space, a letter must follow: "3.5" is a number.
    let tight =
        pattern!(r"^(\d{1,3}[.)]|[-*#])").find(text).filter(|mark| text[mark.end()..].starts_with(char::is_alphabetic));
    let of_habit = || {
        let number = pattern!(r"^\d+\s+").find(text).filter(|_| habits.bare_numbers);
        number.or_else(|| pattern!(r"^[a-zA-Z]\.\s+").find(text).filter(|_| habits.letters))
    };
    match bullet.find(text) {
        Some(mark) => {
            numbered.find(&text[mark.end()..]).map_or(&text[mark.end()..], |number| &text[mark.end() + number.end()..])
        }
        None => numbered.find(text).or(tight).or_else(of_habit).map_or(text, |mark| &text[mark.end()..]),
    }
}

/// A term and its meaning, or a label and its words.
fn parted(text: &str) -> Option<(&str, &str)> {
    let between = pattern!(r"\s[-–~]+\s|[-–]\s|\s?(—|::|=+>?|-+>|→|>>|##+|\|+|\.{3,}|…)\s?|:\s|\t");
    let mark = between.find(text).filter(|mark| mark.start() > 0)?;
    // A range or a telephone number has digits on both sides.
    let (before, after) = (text[..mark.start()].trim(), text[mark.end()..].trim());
    (is_wordy(before) || is_wordy(after)).then_some((before, after))
}

fn after_label(text: &str) -> &str {
    parted(text).map_or(text, |(label, words)| if is_capital(label) { words } else { label })
}

/// At `least` so many terms with commas or the like between them.
fn run(text: &str, least: usize) -> Option<Vec<&str>> {
    let parts = pattern!(r",\s|;|\s[/•·|]\s").split(text);
    let parts = parts.flat_map(|part| part.split(move |c| c == ',' && is_wordy(part)));
    let mut terms: Vec<&str> = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
    // "a, b and c" and "a, b, and c" are three, but "a, and, b" has the word itself.
    if let Some(last) = terms.pop_if(|_| true) {
        let joined = pattern!(r"(^|\s)(and|und|&)\s").splitn(last, if terms.is_empty() { 1 } else { 2 });
        terms.extend(joined.filter(|term| !term.is_empty()));
    }
    (terms.len() >= least && terms.iter().all(|term| is_term(term_before_remark(term)))).then_some(terms)
}

pub fn pieces(cell: &str, habits: Habits) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for line in cell.lines() {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        // Numbered columns come out of a PDF as "1. rain 6. clay".
        let is_numbered = pattern!(r"^(\d{1,3}[.)]|•)").is_match(&line);
        let starts = pattern!(r"\s(\d{1,3}[.)]\s?[^\d\s]|•)")
            .find_iter(&line)
            .filter(|_| is_numbered)
            .map(|found| found.start());
        let cuts: Vec<usize> = [0].into_iter().chain(starts).chain([line.len()]).collect();
        cuts.windows(2).for_each(|cut| add(line[cut[0]..cut[1]].trim(), habits, &mut pieces));
    }
    // A table that was copied as text has each number on a line of its own.
    let is_number = habits.lone_numbers && is_marker(cell) && !is_wordy(cell);
    pieces.retain(|piece| piece.text.contains(char::is_alphanumeric) && !is_number);
    pieces
}

fn add(written: &str, habits: Habits, pieces: &mut Vec<Piece>) {
    let text = without_marker(written, habits);
    let is_listed = text.len() < written.len();
    let aside = |text: &str, why| Piece {
        text: text.trim_end_matches([':', ' ', '_']).into(),
        aside: Some(why),
        ..Piece::default()
    };
    let listed = |term: &str| Piece { is_listed: true, ..trimmed(without_marker(term, habits), "") };
    if habits.footnotes && written.starts_with('*') {
        return pieces.push(aside(text, "a footnote"));
    }
    if let Some(title) = pattern!(r"^#+\s").find(text) {
        return pieces.push(aside(&text[title.end()..], LABEL));
    }
    let field = pattern!(
        r"^(?i)(name|date|datum|teacher|class|from|to|cc|sent|subject|re|due|score|total|directions?|instructions?|",
        r"notes?|reminder|homework|example|ex\.?|sentence|definition|test( date)?|p\.?s\.?|betreff|von)\s*(:|_{3})"
    );
    let is_field = is_capital(text) && (field.is_match(text) || pattern!(r":\s*_{3}").is_match(text));
    if !is_listed && (is_field || pattern!(r"^(https?://|www\.|©|```)").is_match(text)) {
        return pieces.push(aside(text, "a note"));
    }
    if text.trim_end_matches(['*', ' ']).ends_with(':') && !(is_listed && length(text) == 1 && !is_capital(text)) {
        return pieces.push(aside(text, LABEL));
    }
    let introduced = pattern!(r"^(.*(\bwords\b|örter).*?\s(are|sind|lauten))\s(.*)").captures(text);
    let introduced = introduced.and_then(|found| Some((found.get(1)?.as_str(), found.get(4)?.as_str())));
    let hyphened = || text.split_once('-').filter(|_| habits.hyphens);
    let Some((before, after)) = parted(text).or(introduced).or_else(hyphened) else {
        let least = if habits.runs && !is_listed && !text.ends_with(['!', '?']) { 2 } else { 4 };
        return match run(text, least).filter(|run| run.len() > 2 || !is_capital(text) || text.ends_with(',')) {
            Some(run) => pieces.extend(run.into_iter().map(listed)),
            None if habits.spaced_runs && !is_capital(text) => pieces.extend(text.split(' ').map(listed)),
            None => pieces.push(Piece { is_listed, ..trimmed(text, "") }),
        };
    };
    let names_words = speaks_of_words(before) && (is_capital(before) || length(before) > 1);
    // A word family is labelled "-ake".
    let is_label = names_words || is_numbered_part(before) || pattern!(r"^-\w+:").is_match(written);
    // "Animals: cat, dog, hen" has a label, and "brisk: quick, lively, fast" a meaning.
    let least = if is_label || habits.runs { 2 } else { 3 };
    let words = run(after, least).filter(|run| {
        is_label || (is_capital(before) && !run.iter().any(|term| length(term) > 1 && has_grammar(term)))
    });
    let is_one_word = names_words && is_term(after) && !is_capital(after) && !is_numbered_part(before);
    match words.or_else(|| is_one_word.then(|| vec![after])) {
        Some(words) => pieces.extend([aside(before, LABEL)].into_iter().chain(words.into_iter().map(listed))),
        None if is_label && !is_listed && (length(before) > 1 || is_capital(after) && is_term(after)) => {
            pieces.push(aside(text, LABEL))
        }
        None => pieces.push(Piece { is_listed, ..trimmed(before, after) }),
    }
}

/// Without a closing remark such as "(adj.)", "[n]" or "/kæt/".
fn term_before_remark(text: &str) -> &str {
    let remark =
        pattern!(r"\s*\([^)]*[^)\d][^)]*\)(\s|$|[.,*])|\s\[.*\]|\s/\S[^/]*/|,?\s(n|v|adj|adv|prep)\.(\s|$)").find(text);
    remark.filter(|remark| remark.start() > 0).map_or(text, |remark| &text[..remark.start()])
}

/// Without its remark, and the marks that dress it: quotes, stars, a line to write on, a closing comma.
fn trimmed(text: &str, meaning: &str) -> Piece {
    let term = term_before_remark(text);
    let cut = [text[term.len()..].trim(), meaning].join(" ").trim().into();
    // The stop of "Jr." or "U.S." belongs to it.
    let has_stop = pattern!(r"(\.\S+|\b[A-Z][a-z]{0,2})\.$").is_match(term);
    let end = term.chars().next_back().filter(|end| ".,!?".contains(*end) && !has_stop);
    let term =
        term.trim_end_matches(|c| "*†_,; ".contains(c) || (c == '.' && !has_stop)).trim_start_matches(['*', '_']);
    let quotes = ['"', '“', '”', '„'];
    let is_quoted = term.matches(quotes).count() == 1 || (term.starts_with(quotes) && term.ends_with(quotes));
    Piece { text: if is_quoted { term.trim_matches(quotes) } else { term }.into(), cut, end, ..Piece::default() }
}
