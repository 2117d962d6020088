//! A short course that brings the signs in a few at a time.

use super::{Entry, vocabulary};
use crate::alphabet::{SignId, Table};

pub struct Lesson {
    pub signs: Vec<SignId>,
    /// Real words made only of signs met so far, each with one of this lesson's. The shortest come first.
    pub words: Vec<Entry>,
}

pub fn lessons(table: &Table) -> Vec<Lesson> {
    let (mut words, mut met) = (vocabulary::words(table), Vec::new());
    words.sort_by_key(|word| word.signs.len());
    let lesson = |signs: &Vec<SignId>| {
        met.extend(signs);
        // Once a word can be spelled it is taken, so each belongs to the lesson that completes it.
        Lesson {
            signs: signs.clone(),
            words: words.extract_if(.., |word| word.signs.iter().all(|sign| met.contains(sign))).collect(),
        }
    };
    table.teaching.course.iter().map(lesson).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::alphabet::Alphabet;

    #[test]
    fn the_course_covers_the_alphabet_with_words_of_letters_met_so_far() {
        let table = Alphabet::asl().table;
        let lessons = lessons(&table);
        assert_eq!(lessons.iter().map(|lesson| lesson.signs.len()).sum::<usize>(), table.letters().count());
        assert!(lessons[0].words.iter().all(|word| word.text.chars().all(|letter| "abloe".contains(letter))));
        assert!(lessons[1].words.iter().all(|word| word.text.contains(['c', 'i', 'y'])));
        assert!(lessons[..7].iter().all(|lesson| lesson.words.len() >= 15));
    }
}
