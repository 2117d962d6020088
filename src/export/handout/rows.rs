//! An entry as rows of handshapes.

use std::ops::Range;

use super::pdf::Page;
use super::sheet::{Pictures, aspect};
use crate::spell::SignTrack;

/// Between two words, in widths of a picture.
const WORD_GAP: f32 = 0.45;
/// From one row to the next, in heights of a picture. It leaves room for a bracket.
pub const PITCH: f32 = 1.13;

/// The least height at which a fist can be read, in points.
const LEGIBLE: f32 = 40.0;

pub struct Rows<'a> {
    word: &'a SignTrack,
    /// The steps of each.
    pub rows: Vec<Range<usize>>,
    /// Of a picture, in points.
    pub tall: f32,
}

/// `run` in as few even parts as have at most `most` each. No part has one alone, if `most` is three or more.
pub fn even_parts(run: Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> {
    let (start, length, parts) = (run.start, run.len(), run.len().div_ceil(most.max(1)));
    let edge = move |part: usize| start + (part * length).div_ceil(parts);
    (0..parts).map(move |part| edge(part)..edge(part + 1))
}

/// The signs of its longest word.
fn longest(entry: &SignTrack) -> f32 {
    entry.words().map(|steps| steps.len()).max().unwrap_or(1) as f32
}

impl<'a> Rows<'a> {
    /// A new row looks like a new word, so a long word's pictures shrink by up to a third to stay on one.
    pub fn new(word: &'a SignTrack, room: f32, tallest: f32) -> Self {
        let longest = longest(word);
        let fitting = (room - 1.0) / (longest * aspect(word));
        // One that must be broken even so gains nothing by being smaller than fills its rows.
        let rows = (0.67 * tallest / fitting).ceil();
        Self::at(word, room, ((room - 1.0) / ((longest / rows).ceil() * aspect(word))).min(tallest))
    }

    /// As large as fits a box, up to `tallest`.
    pub fn within(word: &'a SignTrack, [width, height]: [f32; 2], tallest: f32) -> Self {
        let unbroken = (width - 1.0) / (longest(word) * aspect(word));
        let tallest = if unbroken >= LEGIBLE { tallest.min(unbroken) } else { tallest };
        let sizes = std::iter::successors(Some(tallest), |tall| Some(0.95 * tall));
        let fits =
            |rows: &Self| rows.height() <= height && (rows.rows.iter().all(|row| row.len() > 1) || rows.is_unbroken());
        let mut tries = sizes.take(80).map(|tall| Self::new(word, width, tall));
        tries.find(fits).unwrap_or_else(|| Self::new(word, width, height / word.steps.len() as f32))
    }

    fn at(word: &'a SignTrack, room: f32, tall: f32) -> Self {
        let (mut rows, most) = (Self { word, rows: Vec::new(), tall }, (room / (tall * aspect(word))) as usize);
        for steps in word.words() {
            // A word moves down whole, if a row can hold it.
            match rows.rows.last().map(|row| row.start..steps.end).filter(|joined| rows.width(joined) <= room) {
                Some(joined) => rows.rows.last_mut().into_iter().for_each(|row| *row = joined.clone()),
                None => rows.rows.extend(even_parts(steps, most)),
            }
        }
        rows
    }

    fn is_unbroken(&self) -> bool {
        self.rows.iter().all(|row| row.start == 0 || self.word.steps[row.start].token.starts_word())
    }

    pub fn height(&self) -> f32 {
        PITCH * self.tall * self.rows.len() as f32
    }

    /// Of some steps on one row.
    pub fn width(&self, steps: &Range<usize>) -> f32 {
        let gaps = self.word.steps[steps.clone()].iter().skip(1).filter(|step| step.token.starts_word()).count();
        (steps.len() as f32 + WORD_GAP * gaps as f32) * self.tall * aspect(self.word)
    }

    /// All of them, with `anchor` of each one's width left of `x`.
    pub fn draw(&self, page: &mut Page, pictures: &Pictures, [x, top]: [f32; 2], anchor: f32) {
        for (index, row) in self.rows.iter().enumerate() {
            self.draw_row(page, pictures, row, [x - anchor * self.width(row), top + PITCH * self.tall * index as f32]);
        }
    }

    pub fn draw_row(&self, page: &mut Page, pictures: &Pictures, row: &Range<usize>, [left, top]: [f32; 2]) {
        let (steps, wide) = (&self.word.steps, self.tall * aspect(self.word));
        let x_of = |index: usize| left + self.width(&(row.start..index + 1)) - wide;
        row.clone().for_each(|index| pictures.put(page, steps[index].form, [x_of(index), top], self.tall));
        for index in row.clone() {
            let (step, x, label) = (&steps[index], x_of(index), Vec::from_iter(self.word.sign(index).label.chars()));
            let repeats = index > 0 && !step.token.starts_word() && steps[index - 1].token.sign == step.token.sign;
            // ZZ is a double in one sign.
            if repeats || matches!(label[..], [a, b] if a == b && a.is_alphabetic()) {
                let from = x + if repeats && index > row.start { -0.45 } else { 0.15 } * wide;
                let (to, y, drop) =
                    (x + if repeats { 0.45 } else { 0.85 } * wide, top + 1.02 * self.tall, 0.06 * self.tall);
                page.line(&[[from, y], [from, y + drop], [to, y + drop], [to, y]], 1.1);
            }
        }
        // A hyphen says that the word goes on.
        if steps.get(row.end).is_some_and(|next| !next.token.starts_word()) {
            let [x, y] = [left + self.width(row), top + 0.5 * self.tall];
            page.line(&[[x + 1.0, y], [x + 7.0, y]], 1.6);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Alphabet, Speller, Style};

    #[test]
    fn no_word_leaves_one_sign_alone_on_a_row_or_passes_its_room() {
        let speller = Speller::new(Alphabet::asl());
        for length in 2..=60 {
            let long: String = "abcdefg".chars().cycle().take(length).collect();
            for text in [long.clone(), format!("hi {long} ok")] {
                let word = speller.spelling(&text, &Style { plain: true, ..Style::default() }).unwrap().track;
                let cases =
                    [(490.0, Rows::new(&word, 490.0, 70.0)), (230.0, Rows::within(&word, [230.0, 160.0], 110.0))];
                for (room, rows) in cases {
                    assert!(
                        rows.rows.iter().all(|row| row.len() > 1 && rows.width(row) <= room),
                        "{text}: {:?}",
                        rows.rows
                    );
                    assert!(rows.rows.iter().cloned().flatten().eq(0..word.steps.len()));
                    assert!(room > 300.0 || rows.height() <= 160.0);
                }
            }
        }
    }
}
