//! Sets aside the entries that are no words: titles, the labels of sections, instructions and sign-offs.
//!
//! No length or capital makes a title by itself, since "New York City" has both. A line is set aside for what it says,
//! or because it differs from the entries around it.

use super::cell::{LABEL, Piece};
use super::entries::Entry;
use super::phrase::{
    Case, case_of, is_capital, is_date, is_numbered_part, is_term, is_wordy, length, most, pattern, speaks_of_words,
};

pub const TITLE: &str = "a title";
const SENTENCE: &str = "a sentence about the list";

impl Entry {
    /// It has what only an entry has: a number, a meaning, or other cells beside it.
    fn is_dressed(&self) -> bool {
        self.piece.is_listed || !self.is_alone || !self.piece.cut.is_empty()
    }
}

/// What most of the entries are like.
struct Usual {
    are_listed: bool,
    are_dressed: bool,
    are_wordy: bool,
    are_numbers: bool,
    are_parts: bool,
    /// Their meanings are on lines of their own.
    have_meanings: bool,
    /// In words.
    length: usize,
    case: Option<Case>,
    gaps: usize,
}

/// The first entry, if it is a phrase with a capital above single words, and nothing more says that it is a title.
pub fn doubtful(all: &[Entry]) -> Option<&Entry> {
    let (first, rest) = all.split_first()?;
    let Piece { text, aside, .. } = &first.piece;
    let stands_out = length(text) > 1 && is_capital(text) && most(rest, 0.8, |entry| length(&entry.piece.text) == 1);
    (stands_out && aside.is_none() && !first.is_dressed()).then_some(first)
}

/// `has_headings` says that any titles were above those.
pub fn mark(all: &mut [Entry], has_headings: bool) {
    let open: Vec<usize> = (0..all.len()).filter(|&index| all[index].piece.aside.is_none()).collect();
    let entries = || open.iter().map(|&index| &all[index]);
    let mut lengths: Vec<usize> = entries().map(|entry| length(&entry.piece.text)).collect();
    lengths.sort_unstable();
    let short = || entries().filter(|entry| length(&entry.piece.text) <= lengths[lengths.len() / 3]);
    let usual = Usual {
        are_listed: most(entries(), 0.45, |entry| entry.piece.is_listed) && open.len() > 2,
        are_dressed: most(entries(), 0.6, Entry::is_dressed),
        are_wordy: most(entries(), 0.5, |entry| is_wordy(&entry.piece.text) && !is_date(&entry.piece.text)),
        are_numbers: open.len() > 3
            && most(entries(), 0.7, |entry| !is_wordy(&entry.piece.text) || is_date(&entry.piece.text)),
        are_parts: most(entries(), 0.5, |entry| is_numbered_part(&entry.piece.text)),
        have_meanings: most(entries(), 0.25, |entry| !is_term(&entry.piece.text)),
        length: lengths.get(lengths.len() / 3).copied().unwrap_or(1),
        case: [Case::Lower, Case::Capital]
            .into_iter()
            .find(|&case| most(short(), 0.6, |entry| case_of(&entry.piece.text) == Some(case))),
        gaps: entries().skip(1).filter(|entry| entry.follows_gap).count(),
    };
    let (mut is_top, mut has_ended) = (!has_headings, false);
    for (place, &index) in open.iter().enumerate() {
        let (entry, after) = (&all[index], &open[place + 1..]);
        has_ended |= after.len() < 5 && is_sign_off(&entry.piece);
        let next: Vec<&Entry> = after.iter().take(30).map(|&index| &all[index]).collect();
        let aside = match () {
            () if entry.piece.is_listed || open.len() == 1 => None,
            () if has_ended => Some("a sign-off"),
            () => says_so(entry, &usual, is_top).or_else(|| differs(entry, &next, &usual, is_top, has_headings)),
        };
        is_top &= aside.is_some();
        all[index].piece.aside = aside;
    }
}

fn is_sign_off(piece: &Piece) -> bool {
    let closing = pattern!(r"^(Thanks|Thank you|Best|Sincerely|Cheers|Warmly|.*[rR]egards|.*Grüße)");
    piece.end == Some(',') && closing.is_match(&piece.text)
}

/// By its own words.
fn says_so(entry: &Entry, usual: &Usual, is_top: bool) -> Option<&'static str> {
    let Piece { text, end, .. } = &entry.piece;
    let is_label = (is_numbered_part(text) && !usual.are_parts)
        || (speaks_of_words(text) && length(text) > 1 && (is_top || entry.is_alone) && is_capital(text))
        || (is_top && pattern!(r"\s(words|vocab(ulary)?)\b").is_match(text));
    let is_long = match usual.length {
        // A saying such as "once upon a time" is in small letters. So are meanings, but they are many.
        1 if !is_capital(text) && !usual.have_meanings => length(text) > 5,
        1 => !is_term(text) || (length(text) > 2 && matches!(end, Some('.' | '!'))),
        usual => length(text) >= 8.max(3 * usual),
    };
    let is_greeting = is_top && *end == Some(',') && is_capital(text) && length(text) > 1;
    match () {
        () if is_label && is_top => Some(TITLE),
        () if is_label => Some(LABEL),
        () if is_date(text) && usual.are_wordy => Some("a date"),
        () if (is_long || is_greeting) && !entry.is_dressed() => Some(SENTENCE),
        () if is_top && is_wordy(text) && usual.are_numbers && !is_date(text) && !entry.is_dressed() => Some(TITLE),
        () => None,
    }
}

/// By how it differs from the `next` entries.
fn differs(entry: &Entry, next: &[&Entry], usual: &Usual, is_top: bool, has_headings: bool) -> Option<&'static str> {
    let (text, case) = (&entry.piece.text, case_of(&entry.piece.text));
    let (is_phrase, why) = (length(text) > 1, if is_top { TITLE } else { LABEL });
    // Blank lines mean something only where they are few.
    let is_set_off =
        next.first().is_some_and(|next| next.follows_gap) && next.get(1).is_some_and(|next| !next.follows_gap);
    let block: Vec<_> =
        next.iter().enumerate().take_while(|(at, next)| *at == 0 || !next.follows_gap).map(|(_, next)| next).collect();
    let outranks = case > usual.case
        && usual.case.is_some()
        && block.len() > 1
        && most(&block, 0.7, |next| case_of(&next.piece.text) < case);
    let is_plural = text.to_lowercase().ends_with('s');
    let names_a_group = is_plural || case == Some(Case::Upper) || is_set_off || usual.gaps > 0;
    // A name has a capital on its last word too.
    let ends_small = is_phrase && is_capital(text) && text.rsplit(' ').next().is_some_and(|last| !is_capital(last));
    let is_aside = match () {
        // A title may have a subtitle, as an entry has a meaning.
        () if entry.is_dressed() => {
            is_top
                && entry.is_alone
                && (usual.are_listed || is_set_off)
                && is_capital(text)
                && (outranks || usual.are_listed || is_phrase)
        }
        () if usual.are_listed => is_top || is_capital(text) || length(text) > 2,
        () if usual.are_dressed && (outranks || (is_top && is_phrase && is_capital(text))) => true,
        () if usual.are_dressed && !has_headings && !is_term(text) => true,
        () if is_top && is_set_off && usual.gaps <= 1 && is_phrase => true,
        () if is_top && is_plural && ends_small && usual.length == 1 => true,
        () => (is_top || entry.follows_gap) && outranks && names_a_group,
    };
    is_aside.then_some(why)
}
