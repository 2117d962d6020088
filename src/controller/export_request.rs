//! What an export of the screen asks for, beyond the choices.

use super::Choices;
use crate::clip::Clip;
use crate::export::{ExportOptions, Format, Unit};
use crate::render::{CaptionStyle, Colour};
use crate::spell::Style;

/// A form keeps these while the format changes, so each counts only in a format that has it.
#[derive(Default)]
pub struct ExportRequest {
    pub options: ExportOptions,
    pub is_transparent: bool,
    pub without_neutral: bool,
    pub has_entrance: bool,
}

impl ExportRequest {
    pub fn style(&self, format: Format, choices: &Choices) -> Style {
        let entrance = self.has_entrance && !self.without_neutral && format.is_film();
        Style { neutral: format == Format::Png || !self.without_neutral, entrance, ..choices.style }
    }

    /// A still is of the moment at `seconds`, unless the hand is only resting then.
    pub fn options(&self, format: Format, choices: &Choices, clip: &Clip, seconds: f64) -> ExportOptions {
        let mut options = choices.for_export(&self.options);
        let shows_something = clip.spelling().is_none() || clip.track.lit_at(seconds).is_some();
        options.at = Some(seconds).filter(|_| format == Format::Png && shows_something);
        options.motion_blur = self.options.motion_blur && format.is_film();
        options.split = options.split.filter(|_| matches!(format, Format::Glb | Format::Gltf));
        options.unit = if format == Format::Bvh { options.unit } else { Unit::M };
        if !format.is_picture() {
            (options.arm, options.caption_style) = (None, CaptionStyle::USUAL);
        }
        if self.is_transparent && format != Format::Mp4 {
            options.appearance.background = Colour::CLEAR;
        }
        options
    }
}
