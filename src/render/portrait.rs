//! Signs drawn one to a picture, for charts, handouts and thumbnails.

#[cfg(feature = "classroom")]
use tiny_skia::Pixmap;

use super::{Appearance, Colour, Envelope, Lens, Shot, View};
use crate::rig::Digit;
use crate::spell::Spelling;

/// Signs of two hands differ far more in width than those of one, so a narrow one may be so many times larger.
const MOST_ENLARGED: f32 = 1.25;

/// A lens for each step: each sign is centred, and all are at the one scale at which the largest fits. Those that take
/// two hands have a scale of their own, or every other letter would be small.
pub fn lenses(signs: &Spelling, fit: impl Fn(&Envelope) -> Lens) -> Vec<Lens> {
    let poses = |index: usize| [signs.portrait(index), signs.without_idle_hand(signs.held(index, 0.0), index)];
    let own: Vec<Lens> =
        (0..signs.track.steps.len()).map(|index| fit(&Envelope::new(signs.rig(), poses(index)))).collect();
    let [of_one, of_two] = [false, true].map(|is_two_handed| {
        let alike = own.iter().enumerate().filter(|&(index, _)| signs.is_two_handed(index) == is_two_handed);
        alike.map(|(_, lens)| lens.pixel_size()).fold(0.0, f32::max)
    });
    let scaled = |(index, lens): (usize, &Lens)| {
        let pixel_size = if signs.is_two_handed(index) { of_two / MOST_ENLARGED } else { of_one };
        lens.widened((pixel_size / lens.pixel_size()).max(1.0))
    };
    own.iter().enumerate().map(scaled).collect()
}

/// A shot of each step for a thumbnail: smooth, on no background, and with the `lit` digits lit.
pub fn thumbnails(signs: &Spelling, view: View, size: [u32; 2], appearance: Appearance, lit: &[Digit]) -> Vec<Shot> {
    let (hand, appearance) = (signs.style.hand, Appearance { background: Colour::CLEAR, ..appearance });
    let camera = view.camera(hand, signs.track.table.has_two_hands);
    let lenses = lenses(signs, |envelope| envelope.lens(&camera, hand, view == View::Mirror, size, 0.0));
    let shot = |(index, lens)| Shot {
        lit: lit.into(),
        anti_aliased: true,
        ..Shot::new(signs.portrait(index), lens, appearance)
    };
    lenses.into_iter().enumerate().map(shot).collect()
}

/// A `shot` of a step, finished.
#[cfg(feature = "app")]
pub fn draw(
    offscreen: &mut super::Offscreen,
    signs: &Spelling,
    index: usize,
    shot: &Shot,
) -> crate::diagnostic::Result<Pixmap> {
    Ok(finish(offscreen.draw(shot)?, signs, index, shot))
}

/// Adds the arrow of a sign that moves. Arms that leave at the sides fade there, or they would join the next picture's.
#[cfg(feature = "classroom")]
pub fn finish(mut picture: Pixmap, signs: &Spelling, index: usize, shot: &Shot) -> Pixmap {
    /// Shares of the width from a side, at which an arm has gone and at which it is whole.
    const FADE: [f32; 2] = [0.008, 0.036];
    let (width, ground) = (picture.width() as usize, shot.background.premultiplied());
    let count = if signs.is_two_handed(index) { picture.pixels().len() } else { 0 };
    let pixels = picture.data_mut().as_chunks_mut::<4>().0.iter_mut().zip((0..width).cycle());
    for (pixel, x) in pixels.take(count) {
        let kept = crate::curve::smoothstep(FADE[0], FADE[1], x.min(width - 1 - x) as f32 / width as f32);
        *pixel =
            [0, 1, 2, 3].map(|at| (f32::from(pixel[at]) * kept + f32::from(ground[at]) * (1.0 - kept)).round() as u8);
    }
    super::arrow::draw(&mut picture, &super::arrow::path(signs, index, &shot.lens));
    picture
}
