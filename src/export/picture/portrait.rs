//! Signs drawn one to a picture, for charts, handouts and thumbnails.

use tiny_skia::Pixmap;

use super::arrow;
use crate::diagnostic::Result;
use crate::render::{Envelope, Lens, Offscreen, Shot};
use crate::spell::Clip;

/// A lens for each step: each sign is centred, and all are at the one scale at which the largest fits.
pub fn lenses(clip: &Clip, fit: impl Fn(&Envelope) -> Lens) -> Vec<Lens> {
    let poses = |index: usize| [clip.portrait(index), clip.held(index, 0.0)];
    let own: Vec<Lens> = (0..clip.steps.len()).map(|index| fit(&Envelope::new(clip.rig(), poses(index)))).collect();
    let widest = own.iter().map(Lens::pixel_size).fold(0.0, f32::max);
    own.iter().map(|lens| lens.widened(widest / lens.pixel_size())).collect()
}

/// A `shot` of a step, with the arrow of its path if it moves.
pub fn draw(offscreen: &mut Offscreen, clip: &Clip, index: usize, shot: Shot) -> Result<Pixmap> {
    let mut picture = offscreen.draw(&shot)?;
    arrow::draw(&mut picture, &arrow::path(clip, index, &shot.lens));
    Ok(picture)
}
