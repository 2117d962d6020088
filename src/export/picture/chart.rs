//! A labelled sheet of signs.

use std::io::{self, Write};

use tiny_skia::{Color, Pixmap, PixmapPaint, Transform};

use super::{RenderContext, png};
use crate::diagnostic::{Error, Result};
use crate::export::Job;
use crate::render::lettering::Lettering;
use crate::render::typesetting::Weight;
use crate::render::{Size, View, plate, portrait, writing};
use crate::spell::Spelling;

const MAX_PIXELS: u64 = 64 << 20;
/// The height of a label against its picture's.
const LABEL: f32 = 0.17;

/// How a chart is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// The side of each sign's picture in pixels, unless `size` is given.
    pub cell: u32,
    /// The whole sheet.
    pub size: Option<Size>,
    pub columns: Option<usize>,
}

impl Sheet {
    /// The columns, the side of a picture, and the sheet's size.
    fn layout(&self, signs: usize, label: f32) -> (usize, u32, [u32; 2]) {
        let Some(Size { width, height }) = self.size else {
            let columns = self
                .columns
                .unwrap_or(if signs <= 10 { signs } else { (1.6 * signs as f32).sqrt().ceil() as usize })
                .min(signs);
            let row = self.cell + (label * self.cell as f32) as u32;
            return (columns, self.cell, [columns as u32 * self.cell, signs.div_ceil(columns) as u32 * row]);
        };
        let cell = |columns: usize| {
            (width / columns as u32).min((height as f32 / signs.div_ceil(columns) as f32 / (1.0 + label)) as u32)
        };
        let columns =
            self.columns.unwrap_or_else(|| (1..=signs).max_by_key(|&columns| cell(columns)).unwrap_or(1)).min(signs);
        (columns, cell(columns), [width, height])
    }
}

/// As a PNG file.
pub fn write(
    job: &Job,
    context: &mut RenderContext,
    signs: &Spelling,
    sheet: &Sheet,
    out: &mut dyn Write,
) -> io::Result<()> {
    let page = draw(job, context, signs, sheet).map_err(io::Error::other)?;
    png::encode(&page, job.options.appearance.background.is_opaque(), png::Effort::Small, out)
}

fn draw(job: &Job, context: &mut RenderContext, signs: &Spelling, sheet: &Sheet) -> Result<Pixmap> {
    let count = signs.track.steps.len();
    let label = if job.options.caption { LABEL } else { 0.0 };
    let (columns, cell, [width, height]) = sheet.layout(count, label);
    if cell < *Size::SIDES.start() {
        return Err(Error::new(format!(
            "a sheet of {width}x{height} leaves under {} pixels for each sign",
            Size::SIDES.start()
        )));
    }
    let page = (u64::from(width) * u64::from(height) <= MAX_PIXELS).then(|| Pixmap::new(width, height)).flatten();
    let mut page = page.ok_or_else(|| {
        Error::new(format!("a sheet of {width}x{height} passes the limit of {} megapixels", MAX_PIXELS >> 20))
    })?;
    let background = job.options.appearance.background;
    page.fill(Color::from_rgba8(background.0[0], background.0[1], background.0[2], background.0[3]));

    let (track, has_labels) = (&signs.track, job.options.caption);
    let set = |text: &str, weight| Lettering::new(text, weight).checked("the chart");
    let labels =
        track.steps.iter().filter(|_| has_labels).map(|step| set(&track.table.starred(step.form), Weight::Bold));
    let labels = labels.collect::<Result<Vec<_>>>()?;
    let mirrored = (job.options.view == View::Mirror).then(|| "Mirrored".to_owned());
    let notes: Vec<String> = mirrored.into_iter().chain(track.own_note().map(|note| format!("* {note}"))).collect();
    let note = (has_labels && !notes.is_empty()).then(|| set(&notes.join(". "), Weight::Regular)).transpose()?;
    // In ems. Labels are made smaller where a script reaches farther than Latin does.
    let [above, below] =
        labels.iter().map(Lettering::reach).fold([0.95f32, 0.3], |all, one| [all[0].max(one[0]), all[1].max(one[1])]);
    let (em, is_from_right) = (label * cell as f32 / (above + below), writing::is_read_from_right(&track.table));

    let row = cell + (label * cell as f32) as u32;
    let margin = [width - columns as u32 * cell, height - count.div_ceil(columns) as u32 * row].map(|spare| spare / 2);
    for (index, lens) in portrait::lenses(signs, |envelope| job.lens_on(envelope, [cell; 2])).into_iter().enumerate() {
        job.progress.report(index as f64 / count as f64)?;
        let picture =
            portrait::draw(context.offscreen(job, true)?, signs, index, &job.shot(signs.portrait(index), lens))?;
        let column = if is_from_right { columns - 1 - index % columns } else { index % columns };
        let (x, y) = (margin[0] + column as u32 * cell, margin[1] + (index / columns) as u32 * row);
        let copy = PixmapPaint { blend_mode: tiny_skia::BlendMode::Source, ..PixmapPaint::default() };
        page.draw_pixmap(x as i32, y as i32, picture.as_ref(), &copy, Transform::identity(), None);
        if let Some(label) = labels.get(index) {
            let size = em.min(cell as f32 / label.width);
            let place = [x as f32 + (cell as f32 - size * label.width) / 2.0, (y + cell) as f32 + above * em];
            label.draw(&mut page, place, size, if background.is_dark() { plate::UNLIT } else { plate::PLATE });
        }
    }
    note.inspect(|note| plate::draw_note(&mut page, note, background.is_dark()));
    Ok(page)
}
