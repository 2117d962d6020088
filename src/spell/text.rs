//! Brings any Unicode text down to the signs that an alphabet has.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Notation, Numbers};
use crate::alphabet::{MAX_LABEL, SignId, Table, capital};
use crate::diagnostic::{Error, Result};

pub const MAX_CHARACTERS: usize = 100_000;
/// How many changes, and how many skips, a notice names.
const MAX_NAMED: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    #[default]
    None,
    Word,
    Sentence,
}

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
    /// Whether every letter and symbol has a sign.
    #[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "only drills need whole words"))]
    pub is_whole: bool,
}

/// One character of the alphabet's own.
struct Unit {
    character: char,
    pause: Pause,
    /// Whether it may share a sign with the one before.
    joins: bool,
    source: Range<usize>,
}

pub fn read(text: &str, table: &Table, Notation { numbers, symbols }: Notation) -> Result<Reading> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::new(format!("the text is longer than the limit of {MAX_CHARACTERS} characters")));
    }
    let mut notes = Notes::default();
    let (letters, symbols) = (table.letters(), table.symbols().filter(|_| symbols));
    let known = letters.clone().flat_map(|sign| table[sign].label.chars()).collect();
    let units = units(text, &known, &symbols.clone().map(|sign| &*table[sign].label).collect::<String>(), &mut notes);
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
                notes.as_digits.add(|| written.chars().take(20).collect());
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
                notes.skipped.add(|| shown(&text[units[at].source.clone()]));
                (at, pause) = (at + 1, pause.max(Pause::Word));
            }
        }
    }
    Ok(Reading { tokens, notice: notes.notice(), is_whole: notes.skipped.0.is_empty() })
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

/// Whether a mark stands inside a word, as in an address. Elsewhere it is punctuation.
fn is_inside_word(text: &str, mark: &Range<usize>) -> bool {
    fn leads_to_word(side: impl Iterator<Item = char>) -> bool {
        // It looks past the rest of "://", but not past an ellipsis or a double dash.
        side.take(3).find(|character| !matches!(character, ':' | '/')).is_some_and(char::is_alphanumeric)
    }
    leads_to_word(text[..mark.start].chars().rev().skip_while(|&character| is_combining_mark(character)))
        && leads_to_word(text[mark.end..].chars())
}

fn units(text: &str, known: &HashSet<char>, symbols: &str, notes: &mut Notes) -> Vec<Unit> {
    let (mut units, mut pause) = (Vec::with_capacity(text.len()), Pause::None);
    for source in clusters(text) {
        let cluster = &text[source.clone()];
        let whole: Vec<char> = cluster.nfc().map(capital).collect();
        let characters = if whole.iter().all(|character| known.contains(character)) {
            whole.clone()
        } else {
            simplified(cluster, known)
        };
        let (mut spelled, mut lost) = (String::new(), false);
        for &character in &characters {
            let is_symbol =
                || symbols.contains(character) && (pause_of(character).is_none() || is_inside_word(text, &source));
            if known.contains(&character) || is_symbol() {
                // A soft hyphen or a non-joiner marks where two parts of a word meet.
                let joins = pause == Pause::None && !text[..source.start].ends_with(['\u{ad}', '\u{200c}']);
                units.push(Unit { character, joins, pause: std::mem::take(&mut pause), source: source.clone() });
                spelled.push(character);
            } else if let Some(length) = pause_of(character) {
                pause = pause.max(length);
            } else {
                // What cannot be spelled must not join its neighbours into another word.
                (pause, lost) = (pause.max(Pause::Word), true);
            }
        }
        if !spelled.is_empty() && characters != whole {
            notes.changed.add(|| format!("{} as {spelled}", shown(cluster)));
        } else if lost {
            notes.skipped.add(|| shown(cluster));
        }
    }
    units
}

/// Each character with the combining marks that follow it.
fn clusters(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut starts = text
        .char_indices()
        .filter(|&(at, character)| at == 0 || !is_combining_mark(character))
        .map(|(at, _)| at)
        .peekable();
    std::iter::from_fn(move || Some(starts.next()?..starts.peek().copied().unwrap_or(text.len())))
}

/// Without accents, ligatures or typographic forms, in capitals.
fn simplified(cluster: &str, known: &HashSet<char>) -> Vec<char> {
    // An acute accent typed for an apostrophe would decompose to a space.
    let bare = cluster.chars().map(|character| if character == '´' { '\'' } else { character });
    let bare = bare.nfkd().filter(|&character| !is_combining_mark(character)).map(capital);
    let mut characters = Vec::new();
    for character in bare {
        match plain_form(character).filter(|_| !known.contains(&character)) {
            Some(plain) => characters.extend(plain.chars()),
            None => characters.push(character),
        }
    }
    characters
}

/// The characters that Unicode does not decompose.
fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        'ß' => "SS",
        'Æ' => "AE",
        'Œ' => "OE",
        'Þ' => "TH",
        'Ŋ' => "NG",
        'Ø' => "O",
        'Ð' | 'Đ' | 'Ɗ' => "D",
        'Ł' => "L",
        'Ħ' => "H",
        'Ŧ' => "T",
        'Ɓ' => "B",
        'Ƙ' => "K",
        'Ə' | 'Ɛ' => "E",
        'Ɔ' => "O",
        '‘' | '’' | '‚' | '‛' | 'ʻ' | 'ʼ' | '′' | '`' => "'",
        '“' | '”' | '„' | '‟' | '«' | '»' | '‹' | '›' | '「' | '」' => "\"",
        '‐'..='―' | '−' => "-",
        '⁄' => "/",
        _ => return None,
    })
}

/// The pause that a space or a punctuation mark stands for.
fn pause_of(character: char) -> Option<Pause> {
    match character {
        '.' | '!' | '?' | ';' | ':' | '\n' | '。' => Some(Pause::Sentence),
        ',' | '-' | '"' | '(' | ')' | '[' | ']' | '{' | '}' | '/' | '¡' | '¿' | '·' | '•' | '、' => {
            Some(Pause::Word)
        }
        // An apostrophe, or a character that cannot be seen, leaves its word whole.
        '\'' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            Some(Pause::None)
        }
        _ => character.is_whitespace().then_some(Pause::Word),
    }
}

/// Safe to print: control characters could drive a terminal.
fn shown(cluster: &str) -> String {
    let visible = |character: char| {
        if character.is_control() { format!("U+{:04X}", u32::from(character)) } else { character.into() }
    };
    cluster.nfc().take(4).map(visible).collect()
}

#[derive(Default)]
struct Notes {
    changed: Named,
    skipped: Named,
    as_digits: Named,
}

/// The first few distinct items of a kind.
#[derive(Default)]
struct Named(Vec<String>);

impl Named {
    fn add(&mut self, item: impl FnOnce() -> String) {
        if self.0.len() <= MAX_NAMED {
            let item = item();
            if !self.0.contains(&item) {
                self.0.push(if self.0.len() == MAX_NAMED { "and more".into() } else { item });
            }
        }
    }
}

impl Notes {
    fn notice(&self) -> Option<String> {
        let parts = [
            ("spelled", &self.changed.0, ", "),
            ("no sign, so skipped:", &self.skipped.0, " "),
            ("no counting form, so given as digits:", &self.as_digits.0, " "),
        ];
        let parts = parts
            .iter()
            .filter(|part| !part.1.is_empty())
            .map(|(verb, items, comma)| format!("{verb} {}", items.join(comma)));
        Some(parts.collect::<Vec<_>>().join("; ")).filter(|notice| !notice.is_empty())
    }
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;

    fn labels(text: &str, alphabet: &str, numbers: Numbers) -> (String, String) {
        let alphabet = Alphabet::open(alphabet, crate::rig::Rig::built_in()).unwrap();
        let reading = read(text, &alphabet.table, Notation { numbers, symbols: false }).unwrap();
        let label = |token: &Token| alphabet.table.name_of(token.sign);
        (reading.tokens.iter().map(label).collect::<Vec<_>>().join(" "), reading.notice.unwrap_or_default())
    }

    #[test]
    fn numbers_to_a_hundred_are_counted_and_others_are_said_to_be_digits() {
        let (signs, notice) = labels("3, 20 b12 21 45 76 100 101 07 1.5", "asl", Numbers::Count);
        assert_eq!(
            (signs.as_str(), notice.as_str()),
            ("#3 #20 B #12 #21 4 5 #76 #100 1 0 1 0 7 1 5", "no counting form, so given as digits: 101 07 1.5")
        );
    }

    #[test]
    fn symbols_are_signed_inside_a_word_and_stay_punctuation_elsewhere() {
        let table = Alphabet::asl().table;
        for (text, signs) in [
            ("jo-ann@a.org/b.", "JO-ANN@A.ORG/B"),
            ("Hi. Go - no...yes--a / b @ c", "HIGONOYESAB@C"),
            ("h://a 19.99", "H//A19.99"),
        ] {
            let tokens = read(text, &table, Notation { numbers: Numbers::Count, symbols: true }).unwrap().tokens;
            assert_eq!(tokens.iter().map(|token| table.name_of(token.sign)).collect::<String>(), signs);
        }
    }

    #[test]
    fn german_has_its_own_signs_and_borrows_none() {
        for (text, signs, notice) in [
            ("Schule", "SCH U L E", ""),
            ("Gru\u{308}ße GRÖẞE", "G R Ü ß E G R Ö ß E", ""),
            ("Häuschen täuschen", "H Ä U S C H E N T Ä U SCH E N", ""),
            ("Lies\u{ad}chen", "L I E S C H E N", ""),
            ("Pizza 4 é", "P I Z Z A E", "spelled é as E; no sign, so skipped: 4"),
        ] {
            assert_eq!(labels(text, "dgs", Numbers::Count), (signs.into(), notice.into()));
        }
    }

    fn spelled(text: &str) -> (String, String) {
        let alphabet = Alphabet::asl();
        let reading = read(text, &alphabet.table, Notation::default()).unwrap();
        let written =
            |token: &Token| format!("{}[{}]", ["", " ", ". "][token.pause as usize], alphabet.table[token.sign].label);
        let signs: String = reading.tokens.iter().map(written).collect();
        (signs.replace("[ZZ]", "<ZZ>").replace(['[', ']'], ""), reading.notice.unwrap_or_default())
    }

    #[test]
    fn any_text_comes_down_to_the_alphabet() {
        for (text, signs, notice) in [
            ("  Hello, Jazz 42! Go", "HELLO JA<ZZ> 42. GO", ""),
            ("zzz z z", "<ZZ>Z Z Z", ""),
            ("Zo\u{eb} Zoe\u{308}", "ZOE ZOE", "spelled ë as E"),
            ("ﬁx Straße Łódź", "FIX STRASSE LODZ", "spelled ﬁ as FI, ß as SS, Ł as L, ó as O, ź as Z"),
            ("“don’t” it´s—co\u{ad}op", "DONT ITS COOP", ""),
            ("Ａ１ ı", "A1 I", "spelled Ａ as A, １ as 1"),
            ("a@b 漢 👋\u{1b}", "A B", "no sign, so skipped: @ 漢 👋 U+001B"),
            ("\u{301}...", "", ""),
        ] {
            assert_eq!(spelled(text), (signs.into(), notice.into()), "{text}");
        }
    }

    #[test]
    fn random_text_keeps_its_sources_in_order() {
        let (alphabet, mut random) = (Alphabet::asl(), fastrand::Rng::with_seed(7));
        for _ in 0..300 {
            let top = ['z', 'ž', '\u{36f}', '\u{ffff}'][random.usize(..4)];
            let text: String = (0..40).map(|_| random.char(..=top)).collect();
            let tokens =
                read(&text, &alphabet.table, Notation { numbers: Numbers::Count, symbols: true }).unwrap().tokens;
            assert!(tokens.iter().all(|token| text.get(token.source.clone()).is_some_and(|source| !source.is_empty())));
            assert!(tokens.is_sorted_by_key(|token| token.source.start));
        }
    }

    #[test]
    fn the_limit_is_named() {
        assert!(read(&"é".repeat(MAX_CHARACTERS), &Alphabet::asl().table, Notation::default()).is_ok());
        assert!(
            read(&"a".repeat(MAX_CHARACTERS + 1), &Alphabet::asl().table, Notation::default())
                .unwrap_err()
                .to_string()
                .contains("100000")
        );
    }
}
