//! Sets an answer against the word, letter by letter.

use crate::alphabet::{SignId, Table};
use crate::spell::{Numbers, text};

/// Longer answers are cut here, which bounds the work of aligning them.
const LONGEST_ANSWER: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Right(SignId),
    Mistaken { shown: SignId, typed: SignId },
    Missed(SignId),
    Extra(SignId),
}

impl Mark {
    pub fn shown(self) -> Option<SignId> {
        match self {
            Self::Right(shown) | Self::Mistaken { shown, .. } | Self::Missed(shown) => Some(shown),
            Self::Extra(_) => None,
        }
    }

    pub fn typed(self) -> Option<SignId> {
        match self {
            Self::Right(typed) | Self::Mistaken { typed, .. } | Self::Extra(typed) => Some(typed),
            Self::Missed(_) => None,
        }
    }

    /// The signs to picture, each with what it is: the one that was shown, and the one that it was taken for.
    pub fn pictured(self) -> Vec<(SignId, &'static str)> {
        let typed = self.typed().filter(|_| !self.is_right());
        [self.shown().map(|sign| (sign, "Signed")), typed.map(|sign| (sign, "You typed"))]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn is_right(self) -> bool {
        matches!(self, Self::Right(_))
    }

    pub fn in_words(self, table: &Table) -> String {
        let label = |sign: SignId| &table[sign].label;
        match self {
            Self::Right(sign) => format!("{} right", label(sign)),
            Self::Mistaken { shown, typed } => format!("{} taken for {}", label(shown), label(typed)),
            Self::Missed(sign) => format!("{} missed", label(sign)),
            Self::Extra(sign) => format!("{} added", label(sign)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marking(pub Vec<Mark>);

impl Marking {
    /// Case, accents, spaces and punctuation do not count. With `takes_twins`, nor does O for 0 and the like.
    pub fn new(shown: &[SignId], answer: &str, table: &Table, numbers: Numbers, takes_twins: bool) -> Self {
        let tokens = text::read(answer, table, numbers).unwrap_or_default().tokens;
        let typed: Vec<SignId> = tokens.iter().take(LONGEST_ANSWER).map(|token| token.sign).collect();
        let teaching = &table.teaching;
        // Of two equally short alignments, the one that pairs look-alikes tells what went wrong.
        let pairing = |shown: SignId, typed: SignId| match () {
            () if shown == typed || (takes_twins && teaching.are_twins(shown, typed)) => (0, Mark::Right(shown)),
            () => (if teaching.group_of(shown, typed).is_some() { 10 } else { 12 }, Mark::Mistaken { shown, typed }),
        };
        const GAP: u32 = 10;
        // Wagner and Fischer's table, filled from the end so that it reads off from the start.
        let mut best = vec![vec![(0_u32, None::<Mark>); typed.len() + 1]; shown.len() + 1];
        for i in (0..=shown.len()).rev() {
            for j in (0..=typed.len()).rev() {
                let paired = shown
                    .get(i)
                    .zip(typed.get(j))
                    .map(|(&a, &b)| pairing(a, b))
                    .map(|(cost, mark)| (best[i + 1][j + 1].0 + cost, Some(mark)));
                let missed = shown.get(i).map(|&sign| (best[i + 1][j].0 + GAP, Some(Mark::Missed(sign))));
                let extra = typed.get(j).map(|&sign| (best[i][j + 1].0 + GAP, Some(Mark::Extra(sign))));
                best[i][j] =
                    [paired, missed, extra].into_iter().flatten().min_by_key(|choice| choice.0).unwrap_or((0, None));
            }
        }
        let (mut marks, mut i, mut j) = (Vec::new(), 0, 0);
        while let Some(mark) = best[i][j].1 {
            marks.push(mark);
            (i, j) = (i + mark.shown().iter().count(), j + mark.typed().iter().count());
        }
        Self(marks)
    }

    pub fn is_right(&self) -> bool {
        self.0.iter().all(|mark| mark.is_right())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;
    use crate::lesson::Entry;

    fn marked(word: &str, answer: &str, takes_twins: bool) -> String {
        let table = Alphabet::asl().table;
        let shown = Entry::new(word, &table, Numbers::Digits).unwrap().signs;
        let label = |sign: Option<SignId>| sign.map_or("", |sign| &table[sign].label);
        let written = |mark: &Mark| {
            if mark.is_right() {
                label(mark.shown()).into()
            } else {
                format!("[{}>{}]", label(mark.shown()), label(mark.typed()))
            }
        };
        Marking::new(&shown, answer, &table, Numbers::Digits, takes_twins).0.iter().map(written).collect()
    }

    #[test]
    fn answers_are_aligned_letter_by_letter() {
        assert_eq!(marked("Zoë Li", " zoeli. ", false), "ZOELI");
        assert_eq!(marked("mint", "nit", false), "[M>N]I[N>]T");
        assert_eq!(marked("cat", "chart", false), "C[>H]A[>R]T");
        assert_eq!(marked("blm", "bn", false), "B[L>][M>N]");
        assert_eq!(marked("hi", "", false), "[H>][I>]");
    }

    #[test]
    fn twins_pass_unless_the_drill_has_said_which_kind_it_asks() {
        assert_eq!(marked("0269 of", "ovwf 09", true), "0269OF");
        assert_eq!(marked("20", "vo", false), "[2>V][0>O]");
    }
}
