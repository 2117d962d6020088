//! Sheets to write on, each with its key on a page of its own: words to read, and lines for a quiz's answers.

use std::sync::Arc;

use super::pdf::Text;
use super::rows::{PITCH, Rows};
use super::sheet::{LEGEND, MARGIN, Pictures, Sheets, written};
use crate::spell::SignTrack;

/// In points.
pub const PICTURE: f32 = 70.0;
pub const NUMBER: f32 = 26.0;
const ANSWER: f32 = 150.0;
/// What an answer's line takes below a row that has no room for it.
const LINE_BELOW: f32 = 22.0;

pub fn write(sheets: &mut Sheets, pictures: &Pictures, words: &[Arc<SignTrack>]) {
    let (instruction, [width, height]) = (format!("Write each word on its line. {LEGEND}"), sheets.size);
    // A hyphen may stand past a row's end.
    let room = sheets.room()[0] - NUMBER - 8.0;
    sheets.new_part();
    let top = sheets.heading(&instruction);
    let mut y = top;
    for (number, word) in (1..).zip(words) {
        let rows = Rows::new(word, room, PICTURE);
        let end = rows.rows.last().map_or(0.0, |last| rows.width(last));
        let below = if end + ANSWER > room { LINE_BELOW } else { 0.0 };
        for (index, row) in rows.rows.iter().enumerate() {
            // An entry stays on one page, unless no page could hold it.
            let whole = Some(rows.height() + below).filter(|&whole| index == 0 && top + whole <= height - MARGIN);
            if y + whole.unwrap_or(PITCH * rows.tall + below) > height - MARGIN {
                sheets.new_page();
                y = sheets.heading(&instruction);
            }
            if index == 0 || y == top {
                let number = sheets.marker(number, '.');
                sheets.page().text(&number, [MARGIN, y + 0.6 * rows.tall], Text::new(13.0, NUMBER - 2.0));
            }
            rows.draw_row(sheets.page(), pictures, row, [MARGIN + NUMBER, y]);
            y += PITCH * rows.tall;
        }
        y += below;
        sheets.page().line(&[[width - MARGIN - ANSWER + 10.0, y - 10.0], [width - MARGIN, y - 10.0]], 0.6);
    }
    sheets.key("Answer key", words.iter().map(|word| written(word)));
}

/// Numbered lines for a quiz that is shown on a screen.
pub fn answer_sheet(sheets: &mut Sheets, words: &[Arc<SignTrack>]) {
    /// Lines in a column.
    const MOST: usize = 20;
    let ([width, height], columns) = (sheets.room(), if words.len() > MOST { 2 } else { 1 });
    let (lines, column) = (words.len().div_ceil(columns).min(MOST), width / columns as f32);
    let (pitch, mut top) = (((height - 100.0) / lines as f32).min(48.0), 0.0);
    for index in 0..words.len() {
        if index.is_multiple_of(columns * lines) {
            _ = if index == 0 { sheets.new_part() } else { sheets.new_page() };
            top = sheets.heading("Watch the hand, and write each word beside its number.");
        }
        let [x, y] = [MARGIN + column * (index / lines % columns) as f32, top + pitch * (index % lines + 1) as f32];
        let number = sheets.marker(index + 1, '.');
        sheets.page().text(&number, [x + NUMBER, y], Text::new(14.0, NUMBER).flush_right());
        sheets.page().line(&[[x + NUMBER + 8.0, y + 2.0], [x + column - 12.0, y + 2.0]], 0.6);
    }
    let score = format!("Score  ______ of {}", words.len());
    sheets.page().text(&score, [MARGIN + width - 12.0, MARGIN + height - 10.0], Text::new(12.0, width).flush_right());
    sheets.key("Answer key", words.iter().map(|word| written(word)));
}
