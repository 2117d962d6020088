//! One palette for a whole GIF, so that no colour flickers from frame to frame.

use color_quant::NeuQuant;
use tiny_skia::Pixmap;

use super::frames::unpremultiplied;
use crate::render::{CaptionStyle, Colour};

pub const CLEAR: u8 = 0;
const BACKGROUND: u8 = 1;
/// Shades from the caption's plate to each of its two inks, and to the background.
const RAMP: usize = 6;
const LEARNED: usize = 256 - 2 - 3 * RAMP - 1;
/// NeuQuant learns from at least this many pixels.
const LESSON: usize = 12_000;
/// A 4×4 Bayer matrix about zero, in levels of 255. Being fixed to the frame, it does not crawl.
const DITHER: [[i8; 4]; 4] = [[-2, 0, -1, 1], [1, -1, 2, 0], [-1, 1, -2, 0], [2, 0, 1, -1]];

pub struct Palette {
    pub colours: Vec<[u8; 3]>,
    background: [u8; 4],
    plate: [u8; 3],
    /// The index nearest to each colour of seven bits a channel, filled in as colours are met.
    nearest: Vec<u8>,
}

impl Palette {
    /// Learns the hand's colours from a few `samples`.
    pub fn new(samples: &[Pixmap], background: Colour, caption: &CaptionStyle) -> Self {
        let premultiplied = background.premultiplied();
        let pixels = samples.iter().flat_map(|sample| sample.data().as_chunks::<4>().0);
        // A colour counts by the root of how often it is seen, or the forearm would crowd out nails and edges.
        let mut seen = vec![0_u32; 1 << 18];
        let counts = |&[red, green, blue, _]: &[u8; 4]| {
            let times = &mut seen[usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)];
            *times += 1;
            times.isqrt().pow(2) == *times
        };
        let hand: Vec<[u8; 4]> = pixels
            .filter(|&&pixel| pixel != premultiplied && pixel[3] > 127)
            .map(|&pixel| unpremultiplied(pixel))
            .filter(counts)
            .collect();
        let lesson: Vec<u8> = hand
            .iter()
            .cycle()
            .take(LESSON.max(hand.len()))
            .flat_map(|&[red, green, blue, _]| [red, green, blue, 255])
            .collect();
        let [red, green, blue, _] = background.0;
        // A plate that can be seen through takes on the background's colour.
        let cover = if background.is_opaque() { u32::from(caption.plate.0[3]) } else { 255 };
        let plate = [0, 1, 2].map(|at| {
            ((u32::from(caption.plate.0[at]) * cover + u32::from(background.0[at]) * (255 - cover)) / 255) as u8
        });
        let mut colours = vec![[red, green, blue], [red, green, blue], plate];
        for ink in [caption.lit, caption.unlit, [red, green, blue]] {
            let mixed = |step: usize| {
                [0, 1, 2]
                    .map(|at| ((usize::from(plate[at]) * (RAMP - step) + usize::from(ink[at]) * step) / RAMP) as u8)
            };
            colours.extend((1..=RAMP).map(mixed));
        }
        if !lesson.is_empty() {
            colours.extend(NeuQuant::new(1, LEARNED, &lesson).color_map_rgb().as_chunks::<3>().0);
        }
        Self { colours, background: premultiplied, plate, nearest: vec![CLEAR; 1 << 21] }
    }

    /// The nudge for the pixel at column `x` and row `y` that breaks up bands.
    pub fn dither(x: usize, y: usize) -> i8 {
        DITHER[y & 3][x & 3]
    }

    /// The index for a premultiplied pixel, made lighter or darker by `nudge`.
    #[inline]
    pub fn index(&mut self, pixel: [u8; 4], nudge: i8) -> u8 {
        if pixel[3] < 128 {
            return CLEAR;
        }
        if pixel == self.background {
            return BACKGROUND;
        }
        // An edge takes the hand's own colour, so that no fringe shows on any slide.
        let [red, green, blue, _] = unpremultiplied(pixel);
        let nudge = if [red, green, blue] == self.plate { 0 } else { nudge };
        let colour = [red, green, blue].map(|value| value.saturating_add_signed(nudge) >> 1);
        let slot =
            &mut self.nearest[usize::from(colour[0]) << 14 | usize::from(colour[1]) << 7 | usize::from(colour[2])];
        if *slot == CLEAR {
            *slot = nearest(&self.colours, colour);
        }
        *slot
    }
}

/// Of a colour of seven bits a channel. The eye is keenest for green, and least so for blue.
#[cold]
fn nearest(colours: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance = |other: [u8; 3]| {
        let [red, green, blue] = [0, 1, 2].map(|at| 4 * i32::from(colour[at]) + 1 - 2 * i32::from(other[at]));
        3 * red * red + 4 * green * green + 2 * blue * blue
    };
    // With the index in the low byte, the least of them all carries its own.
    colours.iter().zip(0..).skip(1).map(|(&other, index)| distance(other) << 8 | index).min().unwrap_or(1) as u8
}
