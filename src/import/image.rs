//! A texture's pixels, weighed against the limits.

use std::fmt::Display;

use super::ledger::{Cost, Ledger, MAX_TEXTURE_SIDE};
use crate::diagnostic::{Error, Result};
use crate::scene::Image;

pub fn admit(width: u32, height: u32, ledger: &Ledger, place: impl Display) -> Result<()> {
    if width.max(height) > MAX_TEXTURE_SIDE {
        let cause = format!("a texture of {width}x{height} passes the limit of {MAX_TEXTURE_SIDE} pixels a side");
        return Err(Error::at(place, cause));
    }
    ledger.spend(Cost::Pixels, width as usize * height as usize, place)
}

/// From grey, grey and alpha, RGB or RGBA `samples`, whichever their number fits. It keeps their memory.
pub fn from_samples(width: u32, height: u32, mut samples: Vec<u8>) -> Option<Image> {
    let count = width as usize * height as usize;
    let channels = samples.len().checked_div(count).filter(|n| (1..=4).contains(n) && n * count == samples.len())?;
    let pixel = |sample: &[u8]| match *sample {
        [r, g, b, alpha] => [r, g, b, alpha],
        [r, g, b] => [r, g, b, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [sample[0], sample[0], sample[0], 255],
    };
    samples.reserve_exact(4 * count - samples.len());
    samples.resize(4 * count, 0);
    for at in (0..count).rev() {
        samples.as_chunks_mut().0[at] = pixel(&samples[at * channels..][..channels]);
    }
    let pixels: Vec<[u8; 4]> = bytemuck::allocation::cast_slice_box(samples.into_boxed_slice()).into();
    Some(Image { width, height, has_alpha: pixels.iter().any(|pixel| pixel[3] < 255), pixels })
}

#[test]
fn samples_of_each_width_become_the_same_pixels() {
    for samples in [&[1, 9][..], &[1, 255, 9, 255], &[1, 1, 1, 9, 9, 9], &[1, 1, 1, 255, 9, 9, 9, 255]] {
        assert_eq!(from_samples(2, 1, samples.into()).unwrap().pixels, [[1, 1, 1, 255], [9, 9, 9, 255]]);
    }
}
