//! Signs drawn one to a picture, for charts, handouts and thumbnails.

use super::{Appearance, Colour, Envelope, Lens, Shot, View};
use crate::rig::Digit;
use crate::spell::Spelling;
#[cfg(feature = "app")]
use {
    super::{Offscreen, arrow},
    crate::diagnostic::Result,
    tiny_skia::Pixmap,
};

/// A lens for each step: each sign is centred, and all are at the one scale at which the largest fits.
pub fn lenses(signs: &Spelling, fit: impl Fn(&Envelope) -> Lens) -> Vec<Lens> {
    let poses = |index: usize| [signs.portrait(index), signs.held(index, 0.0)];
    let own: Vec<Lens> =
        (0..signs.track.steps.len()).map(|index| fit(&Envelope::new(signs.rig(), poses(index)))).collect();
    let widest = own.iter().map(Lens::pixel_size).fold(0.0, f32::max);
    own.iter().map(|lens| lens.widened(widest / lens.pixel_size())).collect()
}

/// A shot of each step for a thumbnail: smooth, on no background, and with the `lit` digits lit.
pub fn thumbnails(signs: &Spelling, view: View, size: [u32; 2], appearance: Appearance, lit: &[Digit]) -> Vec<Shot> {
    let (hand, appearance) = (signs.style.hand, Appearance { background: Colour::CLEAR, ..appearance });
    let lenses = lenses(signs, |envelope| envelope.lens(&view.camera(hand), hand, view == View::Mirror, size, 0.0));
    let shot = |(index, lens)| Shot {
        lit: lit.into(),
        anti_aliased: true,
        ..Shot::new(signs.portrait(index), lens, appearance)
    };
    lenses.into_iter().enumerate().map(shot).collect()
}

/// A `shot` of a step, with the arrow of its path if it moves.
#[cfg(feature = "app")]
pub fn draw(offscreen: &mut Offscreen, signs: &Spelling, index: usize, shot: &Shot) -> Result<Pixmap> {
    let mut picture = offscreen.draw(shot)?;
    arrow::draw(&mut picture, &arrow::path(signs, index, &shot.lens));
    Ok(picture)
}
