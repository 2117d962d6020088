//! Takes written characters apart into an alphabet's letters and the pauses between them.

use std::collections::HashSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};

use super::notes::Notes;
use crate::alphabet::Orthography;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    #[default]
    None,
    Word,
    Sentence,
}

/// One character of the alphabet's own.
pub struct Unit {
    pub character: char,
    pub pause: Pause,
    /// Whether it may share a sign with the one before.
    pub joins: bool,
    pub source: Range<usize>,
}

/// The characters of an alphabet's labels, and its rules.
pub struct Letters<'a> {
    pub known: HashSet<char>,
    pub rules: &'a Orthography,
}

/// What a written character comes down to.
#[derive(Default)]
struct Folded {
    characters: Vec<char>,
    /// Whether something was lost on the way that a signer would not have dropped.
    is_changed: bool,
}

impl Letters<'_> {
    pub fn units(&self, text: &str, symbols: &str, notes: &mut Notes) -> Vec<Unit> {
        let (mut units, mut pause) = (Vec::with_capacity(text.len()), Pause::None);
        for source in clusters(text) {
            let cluster = &text[source.clone()];
            let Folded { characters, is_changed } = self.fold(cluster);
            let (mut spelled, mut lost) = (String::new(), false);
            for character in characters {
                let is_symbol =
                    || symbols.contains(character) && (pause_of(character).is_none() || is_inside_word(text, &source));
                if self.known.contains(&character) || is_symbol() {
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
            if !spelled.is_empty() && (is_changed || lost) {
                notes.change(cluster, &spelled);
            } else if lost {
                notes.skip(cluster, self.rules);
            }
        }
        units
    }

    /// In capitals, and without the accents, ligatures and typographic forms that have no sign.
    fn fold(&self, cluster: &str) -> Folded {
        let mut folded = Folded::default();
        if cluster.nfc().all(|character| self.take(character, &mut folded)) {
            return folded;
        }
        // These would decompose to a space: an acute accent typed for an apostrophe, and voicing marks typed apart.
        let apart = cluster.chars().map(|character| match character {
            '´' => '\'',
            '゛' => '\u{3099}',
            '゜' => '\u{309a}',
            other => other,
        });
        let mut folded = Folded { characters: Vec::new(), is_changed: !apart.clone().nfkd().eq(apart.clone().nfd()) };
        let mut parts = apart.nfkd().peekable();
        while let Some(mut letter) = parts.next() {
            // A letter keeps each mark with which it is still a letter of the alphabet.
            let mut loose = Vec::new();
            while let Some(mark) = parts.next_if(|&next| is_combining_mark(next)) {
                match compose(letter, mark).filter(|&marked| self.take(marked, &mut Folded::default())) {
                    Some(marked) => letter = marked,
                    None => loose.push(mark),
                }
            }
            if let Some(&kept) =
                loose.iter().find(|&&mark| self.rules.keeps(mark) && !self.take(mark, &mut Folded::default()))
            {
                folded.characters.push(kept);
                continue;
            }
            for part in [letter].into_iter().chain(loose) {
                if !self.take(part, &mut folded) {
                    let (capital, is_mark) = (self.rules.capital(part), is_combining_mark(part));
                    let plain = plain_form(capital).filter(|_| !self.rules.lacks_source(capital));
                    folded.is_changed |= is_mark || plain.is_some();
                    match plain {
                        Some(plain) => folded.characters.extend(plain.chars()),
                        None => folded.characters.extend((!is_mark).then_some(capital)),
                    }
                }
            }
        }
        folded
    }

    /// Adds a character if the alphabet has it, or a rule for it.
    fn take(&self, character: char, folded: &mut Folded) -> bool {
        let capital = self.rules.capital(character);
        if self.known.contains(&capital) {
            folded.characters.push(capital);
        } else if let Some((letters, is_change)) = self.rules.replacement(character) {
            folded.characters.extend(letters.chars().map(|letter| self.rules.capital(letter)));
            folded.is_changed |= is_change;
        } else {
            return self.rules.is_silent(character);
        }
        true
    }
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

/// Each character with what is written on it: combining marks, kana's voicing marks, and the rest of a Hangul syllable.
fn clusters(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let is_on = |next| is_combining_mark(next) || matches!(next, '゛' | '゜' | 'ﾞ' | 'ﾟ' | '\u{1160}'..='\u{11ff}');
    let starts = text.char_indices().filter(move |&(at, character)| at == 0 || !is_on(character));
    let mut starts = starts.map(|(at, _)| at).peekable();
    std::iter::from_fn(move || Some(starts.next()?..starts.peek().copied().unwrap_or(text.len())))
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
        '“' | '”' | '„' | '‟' | '«' | '»' | '‹' | '›' | '「' | '」' | '『' | '』' => "\"",
        '‐'..='―' | '−' => "-",
        '⁄' => "/",
        _ => return None,
    })
}

/// The pause that a space or a punctuation mark stands for.
fn pause_of(character: char) -> Option<Pause> {
    match character {
        '.' | '!' | '?' | ';' | ':' | '\n' | '。' | '؟' | '؛' => Some(Pause::Sentence),
        ',' | '-' | '"' | '(' | ')' | '[' | ']' | '{' | '}' | '/' | '¡' | '¿' | '·' | '•' | '、' | '・' | '،' => {
            Some(Pause::Word)
        }
        // An apostrophe, or a character that cannot be seen, leaves its word whole.
        '\''
        | '\u{ad}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => Some(Pause::None),
        _ => character.is_whitespace().then_some(Pause::Word),
    }
}
