//! Sets an answer against the word, letter by letter.

use super::Entry;
use crate::alphabet::{SignId, Table};
use crate::spell::{Notation, text};

/// Longer answers are cut here, which bounds the work of aligning them.
const LONGEST_ANSWER: usize = 200;
/// What each kind of mistake costs. Of two equally short alignments, the one that pairs look-alikes tells what went wrong.
const GAP: u32 = 10;
const LOOK_ALIKE: u32 = 10;
const UNALIKE: u32 = 12;
const SWAP: u32 = 11;

/// A piece of a word or an answer that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Sign(SignId),
    /// A letter, a digit or a decimal point that has no sign.
    Unsigned(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Right(Piece),
    Mistaken {
        shown: Piece,
        typed: Piece,
    },
    /// One of two neighbours that were typed in each other's place.
    Swapped {
        shown: Piece,
        typed: Piece,
    },
    Missed(Piece),
    Extra(Piece),
}

impl Piece {
    fn sign(self) -> Option<SignId> {
        if let Self::Sign(sign) = self { Some(sign) } else { None }
    }
}

impl Mark {
    /// What was shown, and what was typed.
    fn pieces(self) -> [Option<Piece>; 2] {
        match self {
            Self::Right(piece) => [Some(piece); 2],
            Self::Mistaken { shown, typed } | Self::Swapped { shown, typed } => [Some(shown), Some(typed)],
            Self::Missed(shown) => [Some(shown), None],
            Self::Extra(typed) => [None, Some(typed)],
        }
    }

    pub fn shown(self) -> Option<SignId> {
        self.pieces()[0]?.sign()
    }

    /// Of what was shown and what was typed. Either is empty if there was none.
    pub fn labels(self, table: &Table) -> [String; 2] {
        self.pieces().map(|piece| match piece {
            Some(Piece::Sign(sign)) => table[sign].label.clone(),
            Some(Piece::Unsigned(character)) => character.into(),
            None => String::new(),
        })
    }

    /// The signs to picture, each with what it is: the one that was shown, and the one that it was taken for.
    pub fn pictured(self) -> Vec<(SignId, &'static str)> {
        let typed = self.pieces()[1].and_then(Piece::sign).filter(|_| !self.is_right() && !self.is_swap());
        [self.shown().map(|sign| (sign, "Signed")), typed.map(|sign| (sign, "You answered"))]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn is_right(self) -> bool {
        matches!(self, Self::Right(_))
    }

    pub fn is_swap(self) -> bool {
        matches!(self, Self::Swapped { .. })
    }

    pub fn in_words(self, table: &Table) -> String {
        let [shown, typed] = self.labels(table).map(|label| if label == "." { "The dot".into() } else { label });
        match self {
            Self::Right(_) => format!("{shown} right"),
            Self::Mistaken { .. } => format!("{shown} taken for {typed}"),
            Self::Swapped { .. } => format!("{shown} and {typed} swapped"),
            Self::Missed(_) => format!("{shown} missed"),
            Self::Extra(_) => format!("{typed} added"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marking(pub Vec<Mark>);

/// One mark or a swap's two, their cost, and how many pieces of the word and of the answer they take.
type Step = ([Option<Mark>; 2], u32, [usize; 2]);

impl Marking {
    /// Case, accents, spaces and punctuation do not count, unless they have signs or change a number's value.
    pub fn new(entry: &Entry, answer: &str, table: &Table) -> Self {
        let (shown, typed) = (pieces(&entry.text, table, entry.notation), pieces(answer, table, entry.notation));
        let typed: Vec<Piece> = typed.into_iter().take(LONGEST_ANSWER).map(|(piece, _)| piece).collect();
        // Wagner and Fischer's table, with Damerau's swaps, filled from the end so that it reads off from the start.
        let mut best: Vec<Vec<Step>> = vec![vec![([None; 2], 0, [0; 2]); typed.len() + 1]; shown.len() + 1];
        for i in (0..=shown.len()).rev() {
            for j in (0..=typed.len()).rev() {
                let whole = |(marks, cost, [a, b]): Step| (marks, cost + best[i + a][j + b].1, [a, b]);
                let cheapest = steps(&shown[i..], &typed[j..], table).map(whole).min_by_key(|step| step.1);
                cheapest.into_iter().for_each(|step| best[i][j] = step);
            }
        }
        let (mut marks, mut i, mut j) = (Vec::new(), 0, 0);
        while let (found @ [Some(_), _], _, [a, b]) = best[i][j] {
            marks.extend(found.into_iter().flatten());
            (i, j) = (i + a, j + b);
        }
        Self(marks)
    }

    pub fn is_right(&self) -> bool {
        self.0.iter().all(|mark| mark.is_right())
    }

    pub fn is_guess(&self) -> bool {
        let seen = self.0.iter().filter(|mark| mark.is_right() || mark.is_swap()).count();
        is_guess(self.0.iter().filter(|mark| mark.pieces()[0].is_some()).count(), seen, self.0.len() - seen)
    }
}

/// Whether an answer that has `seen` of a word's `letters` is too far off to say which letter was taken for which.
pub fn is_guess(letters: usize, seen: usize, mistakes: usize) -> bool {
    mistakes > 1 && seen < letters.div_ceil(2)
}

/// Each way to mark the start of what is left.
fn steps(shown: &[(Piece, bool)], typed: &[Piece], table: &Table) -> impl Iterator<Item = Step> + use<> {
    let one = |mark, cost, taken| ([Some(mark), None], cost, taken);
    let paired = shown.first().zip(typed.first()).map(|(&(shown, takes_twin), &typed)| {
        let signs = shown.sign().zip(typed.sign());
        if shown == typed || (takes_twin && signs.is_some_and(|(a, b)| table.teaching.are_twins(a, b))) {
            return one(Mark::Right(shown), 0, [1, 1]);
        }
        let is_alike = signs.is_some_and(|(a, b)| table.teaching.group_of(a, b).is_some());
        one(Mark::Mistaken { shown, typed }, if is_alike { LOOK_ALIKE } else { UNALIKE }, [1, 1])
    });
    let plainly = shown.first().and_then(|&(piece, _)| {
        let plain = &table[piece.sign()?].typed;
        let is_typed =
            |(letter, typed): (char, &Piece)| typed.sign().is_some_and(|sign| table[sign].label.chars().eq([letter]));
        let length = plain.chars().count();
        let is_there = length > 0 && plain.chars().zip(typed.get(..length)?).all(is_typed);
        is_there.then(|| one(Mark::Right(piece), 0, [1, length]))
    });
    let swapped = match (shown, typed) {
        (&[(a, _), (b, _), ..], &[c, d, ..]) if a != b && (a, b) == (d, c) => {
            Some(([Mark::Swapped { shown: a, typed: b }, Mark::Swapped { shown: b, typed: a }].map(Some), SWAP, [2, 2]))
        }
        _ => None,
    };
    let missed = shown.first().map(|&(piece, _)| one(Mark::Missed(piece), GAP, [1, 0]));
    let extra = typed.first().map(|&piece| one(Mark::Extra(piece), GAP, [0, 1]));
    [paired, plainly, swapped, missed, extra].into_iter().flatten()
}

/// Each mark between two digits that changes their value, by its byte. A decimal comma is given as a point.
pub(super) fn points(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.match_indices(['.', ',', ':', '/']).filter_map(|(at, mark)| {
        let digits = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        let is_between = digits > 0 && text[..at].ends_with(|before: char| before.is_ascii_digit());
        // The comma of 1,000 only groups.
        (is_between && (mark, digits) != (",", 3)).then_some((at, if mark == "," { '.' } else { mark.chars().next()? }))
    })
}

/// Each with whether its word mixes letters and digits, so that nothing tells O from 0 there.
fn pieces(text: &str, table: &Table, notation: Notation) -> Vec<(Piece, bool)> {
    let (mut text, points) = (text.to_owned(), points(text).collect::<Vec<_>>());
    points.iter().for_each(|&(at, point)| text.replace_range(at..=at, point.encode_utf8(&mut [0; 4])));
    let tokens = text::read(&text, table, notation).unwrap_or_default().tokens;
    // A modifier such as the ʻ of Hawaiʻi is a letter to Unicode, and an apostrophe to a reader.
    let counts = |&(_, character): &(usize, char)| {
        character.is_alphanumeric()
            && !('\u{2b0}'..='\u{36f}').contains(&character)
            && !table.orthography.is_silent(character)
    };
    let unsigned = text.char_indices().filter(counts).chain(points);
    let unsigned = unsigned.filter(|(at, _)| !tokens.iter().any(|token| token.source.contains(at)));
    let signs = tokens.iter().map(|token| (token.source.start, Piece::Sign(token.sign)));
    let mut all: Vec<_> = signs.chain(unsigned.map(|(at, character)| (at, Piece::Unsigned(character)))).collect();
    all.sort_by_key(|&(at, _)| at);
    let is_mixed = |at: usize| {
        let part = |character: &char| character.is_alphanumeric();
        let word = text[..at].chars().rev().take_while(part).chain(text[at..].chars().take_while(part));
        word.clone().any(char::is_alphabetic) && word.clone().any(char::is_numeric)
    };
    all.into_iter().map(|(at, piece)| (piece, is_mixed(at))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;

    fn marking(alphabet: &str, word: &str, answer: &str) -> (String, bool) {
        let table = Alphabet::open(alphabet, crate::rig::Rig::built_in()).unwrap().table;
        let written = |mark: &Mark| match (mark.labels(&table), mark) {
            ([shown, _], Mark::Right(_)) => shown,
            ([shown, _], Mark::Swapped { .. }) => format!("[{shown}~]"),
            ([shown, typed], _) => format!("[{shown}>{typed}]"),
        };
        let marking = Marking::new(&Entry::new(word, &table, Notation::default()).unwrap(), answer, &table);
        (marking.0.iter().map(written).collect(), marking.is_guess())
    }

    #[track_caller]
    fn assert_marks(alphabet: &str, cases: &[[&str; 3]]) {
        cases.iter().for_each(|[word, answer, marks]| assert_eq!(marking(alphabet, word, answer).0, *marks));
    }

    #[test]
    fn answers_are_aligned_letter_by_letter() {
        assert_marks(
            "asl",
            &[
                ["Zoë Li", " zoeli. ", "ZOELI"],
                ["Hawaiʻi", "hawaii", "HAWAII"],
                ["mint", "nit", "[M>N]I[N>]T"],
                ["cat", "chart", "C[>H]A[>R]T"],
                ["blm", "bn", "B[L>][M>N]"],
                ["hi", "", "[H>][I>]"],
                ["field", "feild", "F[I~][E~]LD"],
            ],
        );
    }

    #[test]
    fn twins_pass_only_in_a_word_that_mixes_letters_and_digits() {
        assert_marks(
            "asl",
            &[
                ["6200", "wvoo", "[6>W][2>V][0>O][0>O]"],
                ["Room 20", "r00m vo", "R[O>0][O>0]M[2>V][0>O]"],
                ["B20", "bvo", "B20"],
            ],
        );
    }

    #[test]
    fn a_mark_that_changes_a_numbers_value_counts() {
        assert_marks(
            "asl",
            &[
                ["19.99", "1999", "19[.>]99"],
                ["19.99", "19,99", "19.99"],
                ["1999", "19.99", "19[>.]99"],
                ["3:30", "330", "3[:>]30"],
                ["1/2", "12", "1[/>]2"],
                ["1,000", "1000", "1000"],
                ["555-0142", "555 0142", "5550142"],
            ],
        );
    }

    #[test]
    fn a_letter_may_be_typed_in_its_plain_form_and_what_has_no_sign_still_counts() {
        assert_marks(
            "dgs",
            &[
                ["Müsli", "Muesli", "MÜSLI"],
                ["Fuß", "fuss", "FUß"],
                ["Müsli", "Musli", "M[Ü>U]SLI"],
                ["Feuer", "Feür", "FE[U>Ü][E>]R"],
                ["Schule", "schule123", "SCHULE[>1][>2][>3]"],
            ],
        );
    }

    #[test]
    fn an_answer_in_any_script_is_right_however_it_is_typed() {
        use unicode_normalization::UnicodeNormalization;
        for (alphabet, word, other_way, wrong) in [
            ("pjm", "Łódź", "łódź", "lodz"),
            ("gsl", "Νίκος", "ΝΙΚΟΣ", "NIKOS"),
            ("rsl", "мой ёж", "МОЙ ЁЖ", "мои еж"),
            ("arsl", "أحمد", "اَحمـد", "أحمر"),
            ("jsl", "パン", "ぱん", "はん"),
            ("jsl", "ぉ", "を", "お"),
            ("ksl", "학교", "ㅎㅏㄱㄱㅛ", "하교"),
        ] {
            let table = Alphabet::open(alphabet, crate::rig::Rig::built_in()).unwrap().table;
            for asked in [word.to_owned(), word.nfd().collect()] {
                let entry = Entry::new(&asked, &table, Notation::default()).unwrap();
                let answers = [word, &word.nfd().collect::<String>(), other_way, wrong];
                assert_eq!(
                    answers.map(|answer| Marking::new(&entry, answer, &table).is_right()),
                    [true, true, true, false],
                    "{word}"
                );
            }
        }
    }

    #[test]
    fn an_answer_with_under_half_of_the_word_is_a_guess() {
        let cases = [("mint", "gold"), ("hi", "no"), ("mint", "nins"), ("m", "q"), ("an", "na")];
        assert_eq!(cases.map(|(word, answer)| marking("asl", word, answer).1), [true, true, false, false, false]);
    }
}
