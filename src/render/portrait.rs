//! Signs drawn one to a picture, for charts, handouts and thumbnails.

#[cfg(feature = "classroom")]
use tiny_skia::Pixmap;

use super::{Appearance, Colour, Envelope, Lens, Shot, View};
use crate::rig::Digit;
use crate::spell::Spelling;

/// Signs of two hands differ far more in width than those of one, so a narrow one may be so many times larger.
const MOST_ENLARGED: f32 = 1.25;
/// The share of its height that is left clear round such a picture.
const GUTTER: f32 = 0.02;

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
        let (pixel_size, least) =
            if signs.is_two_handed(index) { (of_two / MOST_ENLARGED, 1.0 + 2.5 * GUTTER) } else { (of_one, 1.0) };
        lens.widened((pixel_size / lens.pixel_size()).max(least))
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

/// Adds the arrow of a sign that moves. A sign of two hands gets a frame, or its arms would join the next picture's.
#[cfg(feature = "classroom")]
pub fn finish(mut picture: Pixmap, signs: &Spelling, index: usize, shot: &Shot) -> Pixmap {
    const GREY: [u8; 4] = [176, 178, 182, 255];
    if signs.is_two_handed(index) {
        let [width, height] = [picture.width(), picture.height()].map(|side| side as usize);
        let gutter = (GUTTER * height as f32) as usize;
        let (line, ground) = (gutter + height.div_ceil(250), shot.background.premultiplied());
        for (at, pixel) in picture.data_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let (x, y) = (at % width, at / width);
            let from_edge = x.min(width - 1 - x).min(y).min(height - 1 - y);
            *pixel = if from_edge < gutter {
                ground
            } else if from_edge < line {
                GREY
            } else {
                *pixel
            };
        }
    }
    super::arrow::draw(&mut picture, super::arrow::path(signs, index, &shot.lens));
    picture
}
