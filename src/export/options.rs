//! The choices that shape an exported file.

use std::ops::RangeInclusive;

use super::Format;
use crate::diagnostic::{Error, Result, within};
use crate::render::{Appearance, Camera, CaptionStyle, Size, View};

/// How a clip is exported. Start from the default and set what differs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Frames a second, from 1 to 240.
    pub fps: f64,
    /// The size of pictures and video.
    pub size: Size,
    /// The hand's look and its background.
    pub appearance: Appearance,
    /// Where pictures are seen from.
    pub view: View,
    /// A camera in place of the view's own.
    pub camera: Option<Camera>,
    /// Draws the text in the picture, with the current letter lit.
    pub caption: bool,
    /// Whether a GIF, APNG, X3D or VRML file repeats.
    pub looping: bool,
    /// Blurs what moves in video and other moving pictures, as a camera does.
    pub motion_blur: bool,
    /// A still's time in seconds. By default it is the middle of the first sign's hold.
    pub at: Option<f64>,
    /// Gives a glTF file one animation for each line, word or sign.
    pub split: Option<Split>,
    /// The unit of a BVH file.
    pub unit: Unit,
    /// Stands a scene's pictures on a checkered floor.
    pub(crate) floor: bool,
    /// Frames only the hands of a whole figure.
    pub(crate) close: bool,
    /// Without one, an arm fades only where its end could show.
    pub(crate) arm: Option<Arm>,
    pub(crate) caption_style: CaptionStyle,
    /// The shares of a picture that a player's own controls may cover: at the top, at the bottom, and at each side.
    pub(crate) margins: [f32; 3],
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            fps: 25.0,
            size: Size { width: 512, height: 512 },
            appearance: Appearance::default(),
            view: View::default(),
            camera: None,
            caption: true,
            looping: true,
            motion_blur: false,
            at: None,
            split: None,
            unit: Unit::default(),
            floor: false,
            close: false,
            arm: None,
            caption_style: CaptionStyle::USUAL,
            margins: [0.0; 3],
        }
    }
}

impl ExportOptions {
    pub(crate) const FRAME_RATES: RangeInclusive<f64> = 1.0..=240.0;

    pub(super) fn check(&self) -> Result<()> {
        within("the frame rate", self.fps, Self::FRAME_RATES)?;
        Size::new(self.size.width, self.size.height).map(drop)
    }

    /// Refuses an option that `format` would silently drop.
    pub(crate) fn check_for(&self, format: Format) -> Result<()> {
        let background = self.appearance.background;
        Err(Error::new(match format {
            Format::Mp4 if !background.is_opaque() => {
                "MP4 has no transparency; use .mov, .webm, .apng, .gif or numbered .png frames"
            }
            Format::Gif if !background.is_opaque() && background.0[3] > 0 => {
                "a GIF's background is either opaque or transparent; use .apng for one between"
            }
            _ if self.motion_blur && !format.is_film() => {
                "--motion-blur is for .gif, .apng, .mp4, .webm, .mov and numbered .png frames"
            }
            _ if !format.is_picture() && (self.arm.is_some() || self.caption_style != CaptionStyle::USUAL) => {
                "--arm and the caption's place, size and colors are for pictures and video"
            }
            _ if self.at.is_some() && format != Format::Png => "--at is for a .png still",
            _ if self.split.is_some() && !matches!(format, Format::Glb | Format::Gltf) => {
                "--split is for .glb and .gltf; --each-line writes one file a word in any format"
            }
            _ if self.unit != Unit::M && format != Format::Bvh => {
                "--unit is for .bvh; other formats are always in meters"
            }
            _ => return Ok(()),
        }))
    }
}

/// What each animation of a split glTF file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Split {
    /// One animation for each distinct word
    Words,
    /// One animation for each distinct sign
    Signs,
    /// One animation for each distinct line of the text, or entry of a word list
    Lines,
}

/// How an arm, or a whole figure, leaves the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(not(feature = "clap"), expect(dead_code, reason = "only the program chooses"))]
pub enum Arm {
    /// It goes on to the picture's edge
    Whole,
    /// It fades out inside the picture, which can then be laid anywhere over footage
    Fade,
}

/// A usual shape of video.
#[cfg(feature = "app")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// 1920x1080 at 30 frames a second, within a television's title-safe area
    #[value(name = "1080p")]
    Wide,
    /// 1080x1920 at 30 frames a second, clear of the controls of a phone's player
    Vertical,
}

#[cfg(feature = "app")]
impl Preset {
    pub fn apply(self, options: &mut ExportOptions) {
        let ([width, height], margins) = match self {
            Self::Wide => ([1920, 1080], [0.05; 3]),
            Self::Vertical => ([1080, 1920], [0.12, 0.22, 0.08]),
        };
        (options.size, options.fps, options.margins) = (Size { width, height }, 30.0, margins);
    }
}

/// A unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Unit {
    /// Meters
    #[default]
    M,
    /// Centimeters
    Cm,
    /// Millimeters
    Mm,
    /// Inches
    In,
}

impl Unit {
    pub(super) fn in_a_metre(self) -> f32 {
        match self {
            Self::M => 1.0,
            Self::Cm => 100.0,
            Self::Mm => 1000.0,
            Self::In => 1.0 / 0.0254,
        }
    }
}
