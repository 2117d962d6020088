//! What a whole list shows of how its cells are meant.

use super::phrase::{has_grammar, is_capital, length, most, pattern};
use super::punctuation::{Counting, is_marker, parted, run};

/// Forms that could be part of an entry, and so count only where the whole list has them.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub counting: Counting,
    /// "cat, dog, hen".
    pub runs: bool,
    /// "cat dog hen fox".
    pub spaced_runs: bool,
    /// "cat-a small pet".
    pub hyphens: bool,
    /// "1.", "cat", "2.", "dog".
    pub lone_numbers: bool,
    /// "cat*", and then "*bonus word".
    pub footnotes: bool,
}

impl Habits {
    pub fn of(cells: &[&str]) -> Self {
        let numbers = cells
            .iter()
            .filter(|cell| cell.contains(char::is_alphabetic))
            .filter_map(|cell| cell.split_once([' ', ':', '-'])?.0.parse::<u32>().ok());
        let letters = cells.iter().filter(|cell| pattern!(r"^[a-zA-Z]\.\s").is_match(cell));
        let counts = |marks: Vec<u32>| {
            let next = marks.iter().take(50).filter(|mark| marks.contains(&mark.wrapping_add(1))).count();
            marks.len() > 2
                && marks.contains(&1)
                && 2 * marks.len() >= cells.len()
                && 3 * next >= 2 * marks.len().min(50)
        };
        let in_runs: usize = cells.iter().filter_map(|cell| run(after_label(cell), 3)).map(|run| run.len() - 1).sum();
        let is_spaced = |cell: &&str| {
            length(cell) > 3 && !has_grammar(cell) && cell.chars().all(|c| c.is_alphabetic() || " '’-".contains(c))
        };
        Self {
            footnotes: cells.iter().any(|cell| cell.ends_with('*') && !cell.starts_with('*'))
                && cells.iter().filter(|cell| cell.starts_with('*')).count() <= 2,
            lone_numbers: most(cells, 0.25, |cell| is_marker(cell)) && most(cells, 0.4, |cell| !is_marker(cell)),
            counting: Counting {
                numbers: counts(numbers.collect()),
                letters: counts(
                    letters.map(|cell| u32::from(cell.as_bytes()[0].to_ascii_lowercase() - b'a') + 1).collect(),
                ),
            },
            runs: 2 * in_runs >= cells.len() || cells.len() == 1,
            spaced_runs: most(cells, 0.3, is_spaced)
                && most(cells.iter().filter(|cell| !is_capital(cell)), 0.75, is_spaced),
            hyphens: cells.len() > 2 && most(cells, 0.7, |cell| pattern!(r"^[^-]*[^-\s]-\S+\s+\S").is_match(cell)),
        }
    }

    /// Those that change words and leave no other trace, in words for the user.
    pub fn guesses(self) -> impl Iterator<Item = &'static str> {
        let all = [
            (
                self.counting.numbers || self.lone_numbers,
                "the numbers that count up are taken for the list's numbering",
            ),
            (self.counting.letters, "the letters that begin the lines are taken for the list's numbering"),
            (self.spaced_runs, "each space is taken to part two entries"),
        ];
        all.into_iter().filter_map(|(holds, guess)| holds.then_some(guess))
    }
}

fn after_label(text: &str) -> &str {
    parted(text).map_or(text, |(label, words)| if is_capital(label) { words } else { label })
}
