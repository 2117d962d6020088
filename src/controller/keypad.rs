//! An alphabet's letters to tap, for whoever has no keyboard with them. It depends on the alphabet alone, and so
//! tells nothing of an answer.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::Controller;
use super::alphabets::AlphabetName;
use crate::alphabet::Table;

pub const BACKSPACE: char = '⌫';
pub const SPACE: char = '␣';
/// These three change the kana before them, as on a Japanese phone.
const VOICED: char = '゛';
const HALF_VOICED: char = '゜';
const SMALL: char = '小';
/// The fifty sounds, with a column for each consonant. A dot is a gap.
const KANA: [&str; 5] = [
    "あかさたなはまやらわ⌫",
    "いきしちにひみ.り.゛",
    "うくすつぬふむゆるを゜",
    "えけせてねへめ.れ.小",
    "おこそとのほもよろんー",
];
const LARGE_KANA: &str = "あいうえおつやゆよわ";
const SMALL_KANA: &str = "ぁぃぅぇぉっゃゅょゎ";
/// As many as a finger can hit across a phone.
const MOST_COLUMNS: usize = 11;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Keypad {
    /// Row by row, with gaps. Short of the whole alphabet, it has the few letters that a Latin keyboard lacks, if any.
    pub keys: Vec<Option<Key>>,
    pub columns: usize,
    pub is_whole: bool,
    /// As a BCP 47 tag.
    pub language: String,
    pub is_right_to_left: bool,
    /// Whether its letters are typed through an input method, several keys to one.
    pub is_composed: bool,
}

#[derive(Debug, Serialize)]
pub struct Key {
    pub label: char,
    /// What it does, unless that is to type its label.
    pub action: Option<&'static str>,
}

impl Key {
    fn new(label: char) -> Self {
        let action = match label {
            BACKSPACE => Some("Backspace"),
            SPACE => Some("Space"),
            VOICED => Some("Voice the last kana (dakuten)"),
            HALF_VOICED => Some("Give the last kana a p sound (handakuten)"),
            SMALL => Some("Make the last kana small"),
            _ => None,
        };
        Self { label, action }
    }
}

impl Keypad {
    fn new(table: &Table, wants_whole: Option<bool>) -> Self {
        let letters = letters(table);
        let has = |script: std::ops::RangeInclusive<char>| letters.iter().any(|letter| script.contains(letter));
        let lacking: Vec<char> = letters.iter().copied().filter(|letter| !letter.is_ascii()).collect();
        let is_latin = 2 * lacking.len() <= letters.len();
        let (is_whole, is_kana) = (wants_whole.unwrap_or(!is_latin), has('ぁ'..='ゖ'));
        let is_in_grid = |letter: &char| {
            letter.nfd().next().is_some_and(|base| SMALL_KANA.contains(base) || KANA.concat().contains(base))
        };
        let (labels, columns): (Vec<char>, _) = if is_whole && is_kana {
            let rest = letters.iter().copied().filter(|letter| !is_in_grid(letter));
            (KANA.concat().chars().chain(rest).collect(), MOST_COLUMNS)
        } else {
            let labels = match is_whole {
                true => [&letters[..], &[SPACE, BACKSPACE]].concat(),
                false if is_latin && !lacking.is_empty() => [&lacking[..], &[BACKSPACE]].concat(),
                false => Vec::new(),
            };
            let rows = labels.len().div_ceil(MOST_COLUMNS).max(1);
            let columns = labels.len().div_ceil(rows).max(1);
            (labels, columns)
        };
        Self {
            keys: labels.into_iter().map(|label| (label != '.').then(|| Key::new(label))).collect(),
            columns,
            is_whole,
            language: AlphabetName::of(&table.id).language,
            is_right_to_left: has('\u{590}'..='\u{8ff}'),
            is_composed: is_kana || has('ㄱ'..='ㆎ'),
        }
    }

    /// What the text `before` the caret becomes when a `key` is tapped in place of the `selected` text.
    pub fn tap(before: &str, selected: &str, key: char) -> String {
        let (rest, last) =
            before.char_indices().next_back().map_or((before, None), |(at, last)| (&before[..at], Some(last)));
        let changed = match (key, last) {
            (BACKSPACE, _) => return if selected.is_empty() { rest } else { before }.into(),
            (VOICED, Some(last)) => marked(last, '\u{3099}'),
            (HALF_VOICED, Some(last)) => marked(last, '\u{309a}'),
            (SMALL, Some(last)) => resized(last),
            (VOICED | HALF_VOICED | SMALL, None) => return String::new(),
            (SPACE, _) => return format!("{before} "),
            _ => return format!("{before}{key}"),
        };
        format!("{rest}{changed}")
    }
}

/// Each once, in the order of the alphabet's own language where that is known.
fn letters(table: &Table) -> Vec<char> {
    let mut letters = Vec::new();
    for letter in table.letters().flat_map(|sign| table[sign].label.chars()) {
        letters.extend((letter.is_alphabetic() && !letters.contains(&letter)).then_some(letter));
    }
    let order = table.id.built_in().map_or("", |listing| &listing.letters);
    letters.sort_by_key(|&letter| order.find(letter).unwrap_or(usize::MAX));
    letters
}

/// A kana with the `mark`, or without it if it had it. One that cannot take it stays.
fn marked(kana: char, mark: char) -> char {
    let parts: Vec<char> = kana.nfd().collect();
    match parts[..] {
        [base, had] if had == mark => base,
        [base, ..] => unicode_normalization::char::compose(base, mark).unwrap_or(kana),
        [] => kana,
    }
}

fn resized(kana: char) -> char {
    let pairs = LARGE_KANA.chars().zip(SMALL_KANA.chars());
    let mut both_ways = pairs.flat_map(|(large, small)| [(large, small), (small, large)]);
    both_ways.find(|(from, _)| *from == kana).map_or(kana, |(_, to)| to)
}

impl Controller {
    pub fn keypad(&self) -> Keypad {
        Keypad::new(self.table(), self.choices.all_keys)
    }

    pub(super) fn toggle_keypad(&mut self) {
        let is_whole = self.keypad().is_whole;
        self.edit(|choices| choices.all_keys = Some(!is_whole));
    }
}
