//! Finds the entries in one cell: past its bullet, before its meaning, or several in a run.

use super::habits::Habits;
use super::phrase::{has_grammar, is_capital, is_numbered_part, is_term, is_wordy, length, pattern, speaks_of_words};
use super::punctuation::{is_marker, parted, run, term_before_remark, without_marker};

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
    let text = without_marker(written, habits.counting);
    let is_listed = text.len() < written.len();
    let aside = |text: &str, why| Piece {
        text: text.trim_end_matches([':', ' ', '_']).into(),
        aside: Some(why),
        ..Piece::default()
    };
    let listed = |term: &str| Piece { is_listed: true, ..trimmed(without_marker(term, habits.counting), "") };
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
