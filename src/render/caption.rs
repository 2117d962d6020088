//! The line of signs under the hand, with the current one lit.

use std::ops::Range;

use tiny_skia::{LineCap, PathBuilder, Pixmap, Stroke, Transform};

use super::lettering;
use super::typesetting::{Typeset, Weight};
use crate::spell::SignTrack;

pub const PLATE: [u8; 3] = [30, 36, 48];
pub const UNLIT: [u8; 3] = [214, 220, 230];
pub const LIT: [u8; 3] = [255, 206, 64];
/// In ems.
const WORD_GAP: f32 = 0.6;
const LETTER_GAP: f32 = 0.08;
/// The height of the caption's band, in ems.
const BAND: f32 = 2.0;

/// The share of a frame's height that the caption takes.
pub fn share_of_height([width, height]: [u32; 2]) -> f32 {
    0.125 * (width as f32 / height as f32).min(1.0)
}

/// The gap before a step's label, in ems.
fn gap_before(track: &SignTrack, index: usize) -> f32 {
    if track.steps[index].token.starts_word() { WORD_GAP } else { LETTER_GAP }
}

/// The steps to show with step `index`, in a line of `room` ems. A long text turns its pages between
/// words, so that nothing creeps while it is read.
fn page(track: &SignTrack, index: usize, room: f32, width: fn(&str) -> f32) -> Range<usize> {
    /// Pages begin afresh after this many steps, so finding one never means measuring a whole long text.
    const CHAPTER: usize = 512;
    let starts_word = |step: &usize| track.steps.get(*step).is_none_or(|step| step.token.starts_word());
    let index = index.min(track.steps.len().saturating_sub(1));
    let chapter = |near: usize| {
        if near == 0 { 0 } else { (near..near + 40).find(starts_word).unwrap_or(near).min(track.steps.len()) }
    };
    let near = index / CHAPTER * CHAPTER;
    let near = if chapter(near) > index { near - CHAPTER } else { near };
    let (mut start, last) = (chapter(near), chapter(near + CHAPTER));
    loop {
        let mut used = 0.0;
        let fits = |&step: &usize| {
            used += gap_before(track, step) + width(&track.sign(step).label);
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
/// `width` measures a label in ems.
pub fn layout(
    track: &SignTrack,
    seconds: f64,
    size: [u32; 2],
    width: fn(&str) -> f32,
) -> (Range<usize>, Option<usize>, f32) {
    let (em, lit) = (share_of_height(size) * size[1] as f32 / BAND, track.lit_at(seconds));
    (page(track, lit.unwrap_or(track.step_at(seconds)), size[0] as f32 / em - BAND, width), lit, em)
}

/// The labels on a dark rounded plate, which reads on any background and over the forearm.
pub fn plate(track: &SignTrack, steps: Range<usize>, lit: Option<usize>, em: f32) -> Option<Pixmap> {
    let gap = |step: usize| if step == steps.start { 0.0 } else { gap_before(track, step) * em };
    let width = |step: usize| lettering::width(&track.sign(step).label) * em;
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
            &track.sign(step).label,
            Weight::Bold,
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

/// Says in a picture's top corner whose own signs it has.
pub fn draw_note(picture: &mut Pixmap, note: &str, is_on_dark: bool) {
    let usual = 0.028 * picture.width().min(picture.height()) as f32;
    let em = usual.min(picture.width() as f32 / (Typeset::new(note, Weight::Regular, None).width() + 1.0));
    lettering::draw(picture, note, Weight::Regular, [0.5 * em, 1.2 * em], em, if is_on_dark { UNLIT } else { PLATE });
}
