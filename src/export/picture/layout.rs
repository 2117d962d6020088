//! How a picture's height is shared among its margins, its caption and the signer.

use crate::export::Job;
use crate::render::{View, caption};

/// The size of the word "mirrored", against the caption's, and the height that it takes, in the caption's ems.
pub const TAG: f32 = 0.5;
const TAG_BAND: f32 = 0.9;

/// In pixels.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The caption's em.
    pub em: f32,
    /// Kept empty at the top, at the bottom, and at each side of the caption.
    pub margins: [f32; 3],
    /// Kept from the signer at the top and at the bottom.
    pub reserved: [f32; 2],
}

impl Job<'_> {
    pub(super) fn layout(&self) -> Layout {
        let (options, style) = (self.options, &self.options.caption_style);
        let size @ [width, height] = [options.size.width, options.size.height];
        let em = style.size * caption::share_of_height(size) * height as f32 / caption::BAND;
        let [top, bottom, side] = options.margins;
        let margins = [top * height as f32, bottom * height as f32, side * width as f32];
        let mut reserved = [margins[0], margins[1]];
        if options.caption && !self.clip.track.steps.is_empty() {
            let tag = if options.view == View::Mirror { TAG_BAND } else { 0.0 };
            reserved[usize::from(!style.place.is_top())] += em * (caption::BAND + tag);
        }
        Layout { em, margins, reserved }
    }
}
