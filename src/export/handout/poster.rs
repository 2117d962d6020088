//! The signs on one page for the wall, or as cards to cut out.

use std::ops::Range;

use super::images::{self, ASPECT};
use super::pdf::Document;
use super::{MARGIN, Print, footer, typeface};
use crate::diagnostic::Result;
use crate::export::Job;
use crate::export::picture::RenderContext;

const HEADING: f32 = 44.0;
/// The height of a label against its picture's.
const LABEL: f32 = 0.26;
/// A text of more words is set solid, a word of more signs may be broken, and one of more characters is no heading.
const MAX_WORD_ROWS: usize = 6;
const MAX_UNBROKEN: usize = 9;
const MAX_HEADING: usize = 40;
const CARDS: [usize; 2] = [3, 3];

pub fn poster(job: &Job, context: &mut RenderContext, print: &Print, columns: Option<usize>) -> Result<Vec<u8>> {
    let (clip, count, [width, height]) = (job.clip, job.clip.track.steps.len(), print.paper.size());
    let room = [width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEADING];
    // Unless the columns are given, each word of a short text begins a row.
    let is_text = !clip.track.text.is_empty();
    let words: Vec<Range<usize>> = clip.track.words().collect();
    let runs = if is_text && columns.is_none() && words.len() <= MAX_WORD_ROWS {
        words
    } else {
        Vec::from_iter(Some(0..count))
    };
    let rows = |columns: usize| {
        let split = |run: &Range<usize>| {
            run.clone().step_by(columns).map(|from| from..(from + columns).min(run.end)).collect::<Vec<_>>()
        };
        runs.iter().flat_map(split).collect::<Vec<_>>()
    };
    let picture =
        |columns: usize| (room[0] / columns as f32 / ASPECT).min(room[1] / rows(columns).len() as f32 / (1.0 + LABEL));
    let whole = runs.iter().map(Range::len).max().filter(|&longest| is_text && longest <= MAX_UNBROKEN);
    let largest = || (1..=count).max_by(|&a, &b| picture(a).total_cmp(&picture(b))).unwrap_or(1);
    let columns = columns.or(whole).unwrap_or_else(largest).min(count);
    let (tall, rows) = (picture(columns), rows(columns));
    let cell = [room[0] / columns as f32, (room[1] / rows.len() as f32).min(1.25 * (1.0 + LABEL) * tall)];
    let top = MARGIN + HEADING + (room[1] - cell[1] * rows.len() as f32) / 3.0;

    let mut document = Document::new(print.paper);
    let images = images::draw(job, context, &mut document, tall)?;
    let is_heading = is_text && clip.track.text.chars().count() <= MAX_HEADING && typeface::can_set(&clip.track.text);
    let title = print.title.as_ref().unwrap_or(if is_heading { &clip.track.text } else { &clip.track.table.name });
    let mut page = document.new_page();
    page.centred(title, [width / 2.0, MARGIN + 22.0], 26.0, room[0]);
    for (row, steps, index) in
        rows.iter().enumerate().flat_map(|(row, steps)| steps.clone().map(move |index| (row, steps, index)))
    {
        let (step, indent) =
            (&clip.track.steps[index], if is_text { (columns - steps.len()) as f32 / 2.0 } else { 0.0 });
        let (x, y) = (MARGIN + cell[0] * (indent + (index - steps.start) as f32 + 0.5), top + cell[1] * row as f32);
        page.image(images[&step.form], [x - tall * ASPECT / 2.0, y], [tall * ASPECT, tall]);
        page.centred(&clip.track.sign(index).label, [x, y + tall * (1.0 + 0.75 * LABEL)], 0.8 * LABEL * tall, cell[0]);
    }
    footer(&mut page, job);
    Ok(document.finish(title))
}

pub fn cards(job: &Job, context: &mut RenderContext, print: &Print) -> Result<Vec<u8>> {
    let (clip, size) = (job.clip, print.paper.size());
    let card = [0, 1].map(|axis| (size[axis] - 2.0 * MARGIN) / CARDS[axis] as f32);
    let tall = (card[1] - 86.0).min((card[0] - 16.0) / ASPECT);
    let mut document = Document::new(print.paper);
    let images = images::draw(job, context, &mut document, tall)?;
    for (index, step) in clip.track.steps.iter().enumerate() {
        let place = index % (CARDS[0] * CARDS[1]);
        if place == 0 {
            footer(&mut document.new_page(), job);
        }
        let mut page = document.last_page();
        let (left, top) = (MARGIN + card[0] * (place % CARDS[0]) as f32, MARGIN + card[1] * (place / CARDS[0]) as f32);
        let (right, bottom, middle) = (left + card[0], top + card[1], left + card[0] / 2.0);
        // A shared edge is drawn once, or its dashes would fill each other in.
        page.line(&[[right, top], [right, bottom], [left, bottom]], 0.4, true);
        place.is_multiple_of(CARDS[0]).then(|| page.line(&[[left, top], [left, bottom]], 0.4, true));
        (place < CARDS[0]).then(|| page.line(&[[left, top], [right, top]], 0.4, true));
        page.image(images[&step.form], [middle - tall * ASPECT / 2.0, top + 8.0], [tall * ASPECT, tall]);
        page.centred(&clip.track.sign(index).label, [middle, top + tall + 38.0], 30.0, card[0] - 16.0);
        page.paragraph(&clip.track.sign(index).description, [middle, top + tall + 54.0], 8.0, card[0] - 18.0, 3);
    }
    Ok(document.finish(print.title.as_ref().unwrap_or(&clip.track.table.name)))
}
