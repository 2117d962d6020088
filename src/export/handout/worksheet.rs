//! Words in handshapes, with a line for each answer and a key on a page of its own.

use std::collections::HashMap;
use std::sync::Arc;

use super::images::{self, ASPECT};
use super::pdf::{Document, Image, Page};
use super::{MARGIN, Print, footer, typeface};
use crate::alphabet::SignId;
use crate::diagnostic::Result;
use crate::export::Job;
use crate::export::picture::RenderContext;
use crate::spell::SignTrack;

/// In points.
const PICTURE: [f32; 2] = [70.0 * ASPECT, 70.0];
const ROW: f32 = 79.0;
const NUMBER: f32 = 26.0;
const WORD_GAP: f32 = 26.0;
const ANSWER: f32 = 150.0;
/// What an answer's line takes below a row that has no room for it.
const LINE_BELOW: f32 = 20.0;
const KEY_ROW: f32 = 20.0;

/// A long word's pictures shrink by up to a third to stay on one row, since a new row looks like a new word.
fn picture_size(word: &SignTrack, room: f32) -> [f32; 2] {
    let longest = word.words().map(|steps| steps.len()).max().unwrap_or(1) as f32;
    PICTURE.map(|side| side * ((room - 1.0) / (longest * PICTURE[0])).clamp(0.67, 1.0))
}

/// Where each sign of a word goes: its row, and points from the left. The last place is the answer line's.
fn arrange(word: &SignTrack, room: f32) -> Vec<(usize, f32)> {
    let ([wide, _], mut places, mut row, mut x) = (picture_size(word, room), Vec::new(), 0, 0.0);
    for steps in word.words() {
        // A word moves down whole, if a row can hold it.
        if x > 0.0 {
            (row, x) =
                if x + WORD_GAP + steps.len() as f32 * wide > room { (row + 1, 0.0) } else { (row, x + WORD_GAP) };
        }
        for _ in steps {
            if x + wide > room {
                (row, x) = (row + 1, 0.0);
            }
            places.push((row, x));
            x += wide;
        }
    }
    places.push((row, x));
    places
}

/// The job's clip holds every sign of the `words`.
pub fn write(job: &Job, context: &mut RenderContext, words: &[Arc<SignTrack>], print: &Print) -> Result<Vec<u8>> {
    let ([width, height], title) = (print.paper.size(), print.title.as_deref().unwrap_or("Read the fingerspelling"));
    let mut document = Document::new(print.paper);
    let images = images::draw(job, context, &mut document, PICTURE[1])?;
    let mut y = heading(&mut document.new_page(), job, title);
    for (number, word) in (1..).zip(words) {
        let room = width - 2.0 * MARGIN - NUMBER;
        let places = arrange(word, room);
        let (last_row, end) = places[places.len() - 1];
        let below = if end + ANSWER > room { LINE_BELOW } else { 0.0 };
        let tall = ROW * (last_row + 1) as f32 + below;
        for row in 0..=last_row {
            // An entry stays on one page, unless no page could hold it.
            let whole = if row == 0 && tall <= height - 2.0 * MARGIN { tall } else { 0.0 };
            if y + whole.max(ROW + if row == last_row { below } else { 0.0 }) > height - MARGIN {
                footer(&mut document.new_page(), job);
                y = MARGIN;
            }
            let mut page = document.last_page();
            if row == 0 || y == MARGIN {
                page.text(&format!("{number}."), [MARGIN, y + 0.6 * PICTURE[1]], 13.0, NUMBER - 2.0);
            }
            draw_row(&mut page, word, (&places, row), &images, [MARGIN + NUMBER, y], picture_size(word, room));
            y += ROW;
        }
        y += below;
        document.last_page().line(
            &[[width - MARGIN - ANSWER + 10.0, y - 10.0], [width - MARGIN, y - 10.0]],
            0.6,
            false,
        );
    }
    answer_key(&mut document, job, words, title, print);
    Ok(document.finish(title))
}

/// Returns where the words begin.
fn heading(page: &mut Page, job: &Job, title: &str) -> f32 {
    let right = page.size[0] - MARGIN;
    page.text(title, [MARGIN, MARGIN + 16.0], 20.0, right - MARGIN - 210.0);
    page.text("Name", [right - 196.0, MARGIN + 16.0], 11.0, 40.0);
    page.line(&[[right - 162.0, MARGIN + 18.0], [right, MARGIN + 18.0]], 0.6, false);
    let legend = "Write each word on its line. An arrow is the path of a moving sign. A bracket marks a double letter.";
    page.text(legend, [MARGIN, MARGIN + 36.0], 9.5, right - MARGIN);
    footer(page, job);
    MARGIN + 48.0
}

fn draw_row(
    page: &mut Page,
    word: &SignTrack,
    (places, row): (&[(usize, f32)], usize),
    images: &HashMap<SignId, Image>,
    [left, top]: [f32; 2],
    size: [f32; 2],
) {
    let corner = |index: usize| [left + places[index].1, top];
    let steps = || word.steps.iter().enumerate().filter(|&(index, _)| places[index].0 == row);
    steps().for_each(|(index, step)| page.image(images[&step.form], corner(index), size));
    for (index, step) in steps() {
        let label: Vec<char> = word.sign(index).label.chars().collect();
        let repeats = index > 0 && !step.token.starts_word() && word.steps[index - 1].token.sign == step.token.sign;
        // ZZ is a double in one sign.
        if repeats || (label.len() == 2 && label[0] == label[1] && label[0].is_alphabetic()) {
            let [x, y] = corner(index);
            let from = if repeats && places[index].1 > 0.0 { x - 0.45 * size[0] } else { x + 0.15 * size[0] };
            let (to, y) = (x + if repeats { 0.45 } else { 0.85 } * size[0], y + size[1] + 1.5);
            page.line(&[[from, y], [from, y + 4.0], [to, y + 4.0], [to, y]], 1.1, false);
        }
    }
}

fn answer_key(document: &mut Document, job: &Job, words: &[Arc<SignTrack>], title: &str, print: &Print) {
    let [width, height] = print.paper.size();
    let (rows, column) = (((height - 2.0 * MARGIN - 44.0) / KEY_ROW) as usize, width / 2.0 - MARGIN);
    for (index, word) in words.iter().enumerate() {
        if index.is_multiple_of(2 * rows) {
            let mut page = document.new_page();
            page.text(&format!("Answer key: {title}"), [MARGIN, MARGIN + 16.0], 20.0, 2.0 * column);
            footer(&mut page, job);
        }
        let answer = if typeface::can_set(&word.text) { word.text.clone() } else { word.spelled() };
        let place = [MARGIN + column * (index / rows % 2) as f32, MARGIN + 50.0 + KEY_ROW * (index % rows) as f32];
        document.last_page().text(&format!("{}.  {answer}", index + 1), place, 13.0, column - 12.0);
    }
}
