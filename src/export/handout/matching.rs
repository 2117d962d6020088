//! Words in handshapes on the left, and the same words in print on the right, to be joined with lines.

use std::sync::Arc;

use super::pdf::Text;
use super::rows::{Rows, even_parts};
use super::sheet::{LEGEND, MARGIN, Pictures, Sheets, written};
use super::worksheet::NUMBER;
use crate::spell::SignTrack;

const PAIRS_A_PAGE: usize = 8;
/// In points: the tallest picture, the room for a printed word, and that for the lines between.
pub const PICTURE: f32 = 62.0;
const WORD: f32 = 110.0;
const GAP: f32 = 70.0;

/// Where each of `count` words is printed. None stands beside its own signs, unless it is alone.
fn places(count: usize, random: &mut fastrand::Rng) -> Vec<usize> {
    // Sattolo's shuffle, which leaves nothing in its place.
    let mut places: Vec<usize> = (0..count).collect();
    (1..count).rev().for_each(|at| places.swap(at, random.u32(..at as u32) as usize));
    places
}

pub fn write(sheets: &mut Sheets, pictures: &Pictures, words: &[Arc<SignTrack>], random: &mut fastrand::Rng) {
    let ([width, height], mut key) = (sheets.size, Vec::new());
    let (right, letter) = (width - MARGIN - WORD, |place: usize| char::from(b'a' + place as u8));
    for part in even_parts(0..words.len(), PAIRS_A_PAGE) {
        _ = if part.start == 0 { sheets.new_part() } else { sheets.new_page() };
        let top =
            sheets.heading(&format!("Draw a line from each word in handshapes to the same word in print. {LEGEND}"));
        let pitch = ((height - MARGIN - top) / part.len() as f32).min(130.0);
        for (row, (index, place)) in part.clone().zip(places(part.len(), random)).enumerate() {
            let [middle, other] = [row, place].map(|row| top + pitch * (row as f32 + 0.5));
            let rows = Rows::within(&words[index], [right - GAP - MARGIN - NUMBER - 16.0, pitch - 4.0], PICTURE);
            let (number, letter) = (sheets.marker(index + 1, '.'), sheets.marker(letter(place), ')'));
            let word = written(&words[index]);
            // Left-to-right marks keep the letter on the right, beside its number.
            key.push(if sheets.is_from_right {
                format!("\u{200e}{word}\u{200e}  {letter}")
            } else {
                format!("{letter}  {word}")
            });
            let page = sheets.page();
            page.text(&number, [MARGIN, middle + 4.0], Text::new(13.0, NUMBER - 2.0));
            rows.draw(page, pictures, [MARGIN + NUMBER, middle - rows.height() / 2.0], 0.0);
            // A line of no length, with round ends, is a dot.
            [[right - GAP, middle], [right - 6.0, other]]
                .iter()
                .for_each(|&[x, y]| page.line(&[[x, y], [x + 0.01, y]], 5.0));
            page.text(&letter, [right + 4.0, other + 4.0], Text::new(10.0, 14.0));
            page.text(&word, [right + 20.0, other + 4.0], Text::new(14.0, WORD - 20.0).wrapped(3));
        }
    }
    sheets.key("Answer key", key);
}
