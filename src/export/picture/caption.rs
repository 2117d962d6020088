//! The line of signs under the hand, with the current one lit.

use std::ops::Range;

use tiny_skia::{LineCap, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

use super::lettering;
use crate::export::Job;
use crate::spell::Clip;

pub const PLATE: [u8; 3] = [30, 36, 48];
pub const UNLIT: [u8; 3] = [214, 220, 230];
pub const LIT: [u8; 3] = [255, 206, 64];
/// In ems.
const WORD_GAP: f32 = 0.6;
const LETTER_GAP: f32 = 0.06;
/// The height of the caption's band, in ems.
const BAND: f32 = 2.0;

/// The share of a frame's height that the caption takes.
pub fn share_of_height([width, height]: [u32; 2]) -> f32 {
    0.125 * (width as f32 / height as f32).min(1.0)
}

/// The gap before a step's label, in ems.
fn gap_before(clip: &Clip, index: usize) -> f32 {
    if clip.steps[index].token.starts_word() { WORD_GAP } else { LETTER_GAP }
}

/// The steps to show with step `index`, in a line of `room` ems. A long text turns its pages between
/// words, so that nothing creeps while it is read.
fn page(clip: &Clip, index: usize, room: f32) -> Range<usize> {
    /// Pages begin afresh after this many steps, so finding one never means measuring a whole long text.
    const CHAPTER: usize = 512;
    let starts_word = |step: &usize| clip.steps.get(*step).is_none_or(|step| step.token.starts_word());
    let index = index.min(clip.steps.len().saturating_sub(1));
    let chapter = |near: usize| {
        if near == 0 { 0 } else { (near..near + 40).find(starts_word).unwrap_or(near).min(clip.steps.len()) }
    };
    let near = index / CHAPTER * CHAPTER;
    let near = if chapter(near) > index { near - CHAPTER } else { near };
    let (mut start, last) = (chapter(near), chapter(near + CHAPTER));
    loop {
        let mut used = 0.0;
        let fits = |&step: &usize| {
            used += gap_before(clip, step) + lettering::width(&clip.sign(step).label);
            step == start || used <= room
        };
        let full = start + (start..last).take_while(fits).count();
        let end = (start + 1..=full).rev().find(|end| *end == last || starts_word(end)).unwrap_or(full);
        if end > index || end >= last {
            return start..end;
        }
        start = end;
    }
}

/// The steps that a frame of `size` pixels shows at `seconds`, the one that is lit, and the pixels to an em.
pub fn layout(clip: &Clip, seconds: f64, size: [u32; 2]) -> (Range<usize>, Option<usize>, f32) {
    let (em, lit) = (share_of_height(size) * size[1] as f32 / BAND, clip.lit_at(seconds));
    (page(clip, lit.unwrap_or(clip.step_at(seconds)), size[0] as f32 / em - BAND), lit, em)
}

/// Draws a job's captions, and keeps the last for the frames that share it.
pub struct Captioner<'a> {
    job: &'a Job<'a>,
    /// The steps that are shown, the one that is lit, and their plate.
    drawn: Option<(Range<usize>, Option<usize>, Pixmap)>,
}

impl<'a> Captioner<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, drawn: None }
    }

    pub fn draw(&mut self, picture: &mut Pixmap, seconds: f64) {
        // An animator's words may begin late, or never.
        if !self.job.options.caption || self.job.clip.steps.first().is_none_or(|first| first.start > seconds.max(0.0)) {
            return;
        }
        let (clip, size) = (self.job.clip, [picture.width(), picture.height()]);
        let (steps, lit, em) = layout(clip, seconds, size);
        if self.drawn.as_ref().is_none_or(|drawn| (&drawn.0, drawn.1) != (&steps, lit)) {
            self.drawn = plate(clip, steps.clone(), lit, em).map(|plate| (steps, lit, plate));
        }
        if let Some((.., plate)) = &self.drawn {
            let x = (size[0] as i32 - plate.width() as i32) / 2;
            let y = size[1] as i32 - plate.height() as i32 - (0.25 * em) as i32;
            picture.draw_pixmap(x, y, plate.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
    }
}

/// The labels on a dark rounded plate, which reads on any background and over the forearm.
pub fn plate(clip: &Clip, steps: Range<usize>, lit: Option<usize>, em: f32) -> Option<Pixmap> {
    let gap = |step: usize| if step == steps.start { 0.0 } else { gap_before(clip, step) * em };
    let width = |step: usize| lettering::width(&clip.sign(step).label) * em;
    let (length, height) = (steps.clone().map(|step| gap(step) + width(step)).sum::<f32>(), (1.6 * em).ceil());
    let mut picture = Pixmap::new((length + height).ceil() as u32, height as u32)?;
    let bar = |picture: &mut Pixmap, [from, to]: [f32; 2], y: f32, width: f32, colour| {
        let mut path = PathBuilder::new();
        path.move_to(from, y);
        path.line_to(to, y);
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        path.finish()
            .inspect(|path| picture.stroke_path(path, &lettering::paint(colour), &stroke, Transform::identity(), None));
    };
    bar(&mut picture, [height / 2.0, height / 2.0 + length], height / 2.0, height, PLATE);
    let (mut x, baseline) = (height / 2.0, (height + lettering::CAP_HEIGHT * em) / 2.0 - 0.04 * em);
    for step in steps.clone() {
        x += gap(step);
        lettering::draw(
            &mut picture,
            &clip.sign(step).label,
            [x, baseline],
            em,
            if lit == Some(step) { LIT } else { UNLIT },
        );
        if lit == Some(step) {
            // Colour alone would not show in print, or to everyone.
            bar(&mut picture, [x + 0.08 * em, x + width(step) - 0.08 * em], baseline + 0.24 * em, 0.09 * em, LIT);
        }
        x += width(step);
    }
    Some(picture)
}
