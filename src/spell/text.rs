//! Brings any Unicode text down to the signs that an alphabet has.

use std::collections::HashMap;
use std::ops::Range;

pub use super::letters::Pause;
use super::letters::{Letters, Unit};
use super::notes::Notes;
use super::{Notation, Numbers};
use crate::alphabet::{Listing, MAX_LABEL, SignId, Table};
use crate::diagnostic::{Error, Result};

pub const MAX_CHARACTERS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub sign: SignId,
    /// The pause before it.
    pub pause: Pause,
    /// The bytes of the text that it spells.
    pub source: Range<usize>,
}

impl Token {
    /// Whether a pause comes before it. The first of a text has none.
    pub fn starts_word(&self) -> bool {
        self.pause != Pause::None
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub tokens: Vec<Token>,
    /// What was changed or skipped.
    pub notice: Option<String>,
    /// The built-in alphabet that has the letters which were skipped.
    #[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "only a front end can offer to switch"))]
    pub suggests: Option<&'static Listing>,
    /// Whether every letter and symbol has a sign.
    #[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "only drills need whole words"))]
    pub is_whole: bool,
}

pub fn read(text: &str, table: &Table, Notation { numbers, symbols }: Notation) -> Result<Reading> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::new(format!("the text is longer than the limit of {MAX_CHARACTERS} characters")));
    }
    let mut notes = Notes::default();
    let (letters, symbols) = (table.letters(), table.symbols().filter(|_| symbols));
    let known = letters.clone().flat_map(|sign| table[sign].label.chars()).collect();
    let units = Letters { known, rules: &table.orthography }.units(
        text,
        &symbols.clone().map(|sign| &*table[sign].label).collect::<String>(),
        &mut notes,
    );
    let signs: HashMap<Vec<char>, SignId> =
        letters.chain(symbols).map(|sign| (table[sign].label.chars().collect(), sign)).collect();
    let longest = signs.keys().map(Vec::len).max().unwrap_or(1).min(MAX_LABEL);
    let characters: Vec<char> = units.iter().map(|unit| unit.character).collect();

    let (mut tokens, mut at, mut pause) = (Vec::<Token>::new(), 0, Pause::None);
    while at < units.len() {
        pause = pause.max(units[at].pause);
        let joined = 1 + units[at + 1..].iter().take(longest - 1).take_while(|unit| unit.joins).count();
        let is_meant = |&(_, sign): &(usize, SignId)| {
            !table[sign].not_in.iter().any(|word| stands_in(&characters, at, word, &table[sign].label))
        };
        let spelled = || {
            (1..=joined)
                .rev()
                .filter_map(|length| Some((length, *signs.get(&characters[at..at + length])?)))
                .find(is_meant)
        };
        let number = (numbers == Numbers::Count).then(|| number_at(text, &units, at)).flatten();
        let counted = number.and_then(|(length, written)| {
            let sign = table
                .counting_form(&characters[at..at + length].iter().collect::<String>())
                .filter(|_| written.chars().count() == length);
            let is_counted_so =
                !written.starts_with('0') && written.parse().is_ok_and(|number: u32| number <= table.digits_count_to);
            if sign.is_none() && !is_counted_so {
                notes.give_as_digits(written);
            }
            Some((length, sign?))
        });
        match counted.or_else(spelled) {
            Some((length, sign)) => {
                let source = units[at].source.start..units[at + length - 1].source.end;
                tokens.push(Token { sign, pause: if tokens.is_empty() { Pause::None } else { pause }, source });
                (at, pause) = (at + length, Pause::None);
            }
            None => {
                notes.skip(&text[units[at].source.clone()], &table.orthography);
                (at, pause) = (at + 1, pause.max(Pause::Word));
            }
        }
    }
    let suggests = notes.suggestion(table);
    Ok(Reading { tokens, notice: notes.notice(suggests), suggests, is_whole: notes.is_whole() })
}

/// Whether the `label` at `at` is part of `word` there.
fn stands_in(characters: &[char], at: usize, word: &str, label: &str) -> bool {
    word.match_indices(label).any(|(before, _)| {
        let start = at.checked_sub(word[..before].chars().count());
        start.is_some_and(|start| word.chars().eq(characters[start..].iter().copied().take(word.chars().count())))
    })
}

/// The number that begins at a unit, if one does: its digits, and how it is written. A mark between two
/// digits, as in 3.5 or 1,000, keeps them in one number.
fn number_at<'a>(text: &'a str, units: &[Unit], at: usize) -> Option<(usize, &'a str)> {
    let continues = |next: usize| {
        let between = text.get(units[next - 1].source.end..units[next].source.start).unwrap_or_default();
        // A point that has a sign is a unit of its own.
        let is_figure = |at: usize| {
            let is_digit = |at: usize| units.get(at).is_some_and(|unit| unit.character.is_ascii_digit());
            is_digit(at) || (units[at].character == '.' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1))
        };
        is_figure(next - 1) && is_figure(next) && ["", ".", ",", ":"].contains(&between)
    };
    if !units[at].character.is_ascii_digit() || (at > 0 && continues(at)) {
        return None;
    }
    let length = 1 + (at + 1..units.len()).take_while(|&next| continues(next)).count();
    Some((length, &text[units[at].source.start..units[at + length - 1].source.end]))
}
