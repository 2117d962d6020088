//! The signs on one page for the wall, or a card of each.

use std::ops::Range;

use super::Backend;
use super::pdf::Text;
use super::rows::even_parts;
use super::sheet::{MARGIN, Pictures, Print, Sheets, aspect, can_print};
use crate::diagnostic::Result;
use crate::export::Job;

const HEADING: f32 = 44.0;
/// The height of a label against its picture's.
const LABEL: f32 = 0.26;
/// A text of more words is set solid, a word of more signs may be broken, and one of more characters is no heading.
const MAX_WORD_ROWS: usize = 6;
const MAX_UNBROKEN: usize = 9;
const MAX_HEADING: usize = 40;

pub async fn poster(
    job: &Job<'_>,
    backend: &mut impl Backend,
    print: &Print,
    columns: Option<usize>,
) -> Result<Vec<u8>> {
    let (track, count) = (&job.clip.track, job.clip.track.steps.len());
    let is_text = !track.text.is_empty();
    let is_heading = is_text && track.text.chars().count() <= MAX_HEADING && can_print(&track.text);
    let mut sheets = Sheets::new(job, print, if is_heading { &track.text } else { &track.table.name });
    let room = [sheets.room()[0], sheets.room()[1] - HEADING];
    // Unless the columns are given, each word of a short text begins a row, and a long one is broken evenly.
    let (words, by_word) = (Vec::from_iter(track.words()), is_text && columns.is_none());
    let runs = if by_word && words.len() <= MAX_WORD_ROWS { words } else { Vec::from_iter(Some(0..count)) };
    let rows = |columns: usize| {
        let split = |run: &Range<usize>| match by_word {
            true => even_parts(run.clone(), columns).collect::<Vec<_>>(),
            false => run.clone().step_by(columns).map(|from| from..(from + columns).min(run.end)).collect(),
        };
        runs.iter().flat_map(split).collect::<Vec<_>>()
    };
    let picture = |columns: usize| {
        (room[0] / columns as f32 / aspect(track)).min(room[1] / rows(columns).len() as f32 / (1.0 + LABEL))
    };
    let whole = runs.iter().map(Range::len).max().filter(|&longest| is_text && longest <= MAX_UNBROKEN);
    let largest = || (count.min(3)..=count).max_by(|&a, &b| picture(a).total_cmp(&picture(b))).unwrap_or(1);
    let columns = columns.or(whole).unwrap_or_else(largest).min(count);
    let (tall, rows) = (picture(columns), rows(columns));
    let cell = [room[0] / columns as f32, (room[1] / rows.len() as f32).min(1.25 * (1.0 + LABEL) * tall)];
    let top = MARGIN + HEADING + (room[1] - cell[1] * rows.len() as f32) / 3.0;

    let (pictures, title) = (Pictures::draw(job, backend, tall).await?, sheets.title.clone());
    let page = sheets.new_part();
    page.text(&title, [MARGIN + room[0] / 2.0, MARGIN + 22.0], Text::new(26.0, room[0]).bold().centred());
    for (row, steps, index) in
        rows.iter().enumerate().flat_map(|(row, steps)| steps.clone().map(move |index| (row, steps, index)))
    {
        let (sign, indent) =
            (track.steps[index].form, if is_text { (columns - steps.len()) as f32 / 2.0 } else { 0.0 });
        let (x, y) = (MARGIN + cell[0] * (indent + (index - steps.start) as f32 + 0.5), top + cell[1] * row as f32);
        pictures.put(page, sign, [x - tall * aspect(track) / 2.0, y], tall);
        let label = Text::new(0.75 * LABEL * tall, cell[0]).bold().centred();
        page.text(&track.table.starred(sign), [x, y + tall * (1.0 + 0.75 * LABEL)], label);
    }
    sheets.finish(false)
}

/// Each has its label and its description under its picture, or with `backs` behind it.
#[cfg(feature = "app")]
pub async fn cards(job: &Job<'_>, backend: &mut impl Backend, print: &Print, backs: bool) -> Result<Vec<u8>> {
    use crate::render::lettering::Lettering;
    use crate::render::typesetting::Weight;
    const CARDS: [usize; 2] = [3, 3];
    let (track, table) = (&job.clip.track, &job.clip.track.table);
    let mut sheets = Sheets::new(job, print, &table.name);
    let [width, height] = super::cards::size(&sheets, CARDS);
    let tall = (height - if backs { 16.0 } else { 90.0 }).min((width - 16.0) / aspect(track));
    let pictures = Pictures::draw(job, backend, tall).await?;
    super::cards::deal(&mut sheets, track.steps.len(), CARDS, backs, |page, index, is_back, [middle, top]| {
        let sign = track.steps[index].form;
        if !is_back {
            let above = if backs { (height - tall) / 2.0 } else { 8.0 };
            pictures.put(page, sign, [middle - tall * aspect(track) / 2.0, top + above], tall);
        }
        if is_back == backs {
            let (y, label, small) =
                if backs { (top + 0.45 * height, 64.0, 10.0) } else { (top + tall + 36.0, 28.0, 8.0) };
            let whose = if table.is_own(sign) { format!("* {}. ", table.whose_way()) } else { String::new() };
            page.text(&table.starred(sign), [middle, y], Text::new(label, width - 24.0).bold().centred());
            let description = Text::new(small, width - 24.0).wrapped(if backs { 6 } else { 4 }).centred();
            let tail = Lettering::new(&table[sign].label, Weight::Bold).reach()[1];
            let below = (0.5 * label).max(tail * label + small);
            page.text(&(whose + &table[sign].description), [middle, y + below], description);
        }
    });
    sheets.finish(false)
}
