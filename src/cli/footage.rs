//! The options that make a clip fit to lay over other footage.

use clap::Args;

use super::Given;
use crate::diagnostic::{Error, Result, within};
use crate::export::{Arm, ExportOptions, Format, Preset};
use crate::render::{CaptionPlace, CaptionStyle, Colour};

#[derive(Args)]
#[command(next_help_heading = "Video")]
pub struct Footage {
    /// A usual size and frame rate, with safe margins. --size and --fps still count
    #[arg(long, ignore_case = true)]
    pub preset: Option<Preset>,
    /// How the arm, or a figure's waist, ends [default: fade in .mov and for a lone hand in a preset, otherwise whole]
    #[arg(long, ignore_case = true)]
    pub arm: Option<Arm>,
    /// Rise and fade in at the start, and sink and fade out at the end
    #[arg(long, conflicts_with = "no_neutral")]
    pub entrance: bool,
    /// Where the caption stands
    #[arg(long, value_name = "PLACE", default_value = "bottom", ignore_case = true, conflicts_with = "no_caption")]
    pub caption_place: CaptionPlace,
    /// The caption's size against the usual one, from 0.4 to 2.5
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = size, conflicts_with = "no_caption")]
    pub caption_size: f32,
    /// The color of the caption's text
    #[arg(long, value_name = "COLOR", alias = "caption-colour", value_parser = ink, conflicts_with = "no_caption")]
    pub caption_color: Option<Colour>,
    /// The color of the letter that is being signed
    #[arg(long, value_name = "COLOR", value_parser = ink, conflicts_with = "no_caption")]
    pub caption_highlight: Option<Colour>,
    /// The color of the plate behind the caption, which may be see-through, or transparent
    #[arg(long, value_name = "COLOR", conflicts_with = "no_caption")]
    pub caption_background: Option<Colour>,
}

fn size(text: &str) -> Result<f32> {
    within("the size", text.parse().map_err(|_| Error::new("expected a number such as 1.5"))?, CaptionStyle::SIZES)
}

fn ink(text: &str) -> Result<Colour> {
    Some(text.parse::<Colour>()?)
        .filter(|colour| colour.is_opaque())
        .ok_or_else(|| Error::new("text cannot be see-through"))
}

impl Footage {
    /// Adds its own to the other `options`, for a `format`.
    pub fn options(&self, other: ExportOptions, format: Option<Format>, given: Given) -> ExportOptions {
        let (mut options, usual, is_overlay) = (other.clone(), CaptionStyle::USUAL, format == Some(Format::Mov));
        self.preset.inspect(|preset| preset.apply(&mut options));
        options.size = if given("size") { other.size } else { options.size };
        options.fps = if given("fps") { other.fps } else { options.fps };
        if is_overlay && !given("background") {
            options.appearance.background = Colour::CLEAR;
        }
        options.arm = self.arm.or((is_overlay && !options.appearance.background.is_opaque()).then_some(Arm::Fade));
        options.caption_style = CaptionStyle {
            place: self.caption_place,
            size: self.caption_size,
            unlit: self.caption_color.map_or(usual.unlit, Colour::rgb),
            lit: self.caption_highlight.map_or(usual.lit, Colour::rgb),
            plate: self.caption_background.unwrap_or(usual.plate),
        };
        options
    }
}
