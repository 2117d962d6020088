//! Where an exported caption stands, how large it is, and its colours.

use super::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(not(feature = "clap"), expect(dead_code, reason = "only the program places a caption"))]
pub enum CaptionPlace {
    #[default]
    Bottom,
    BottomLeft,
    BottomRight,
    Top,
    TopLeft,
    TopRight,
}

#[cfg(feature = "render")]
impl CaptionPlace {
    pub fn is_top(self) -> bool {
        matches!(self, Self::Top | Self::TopLeft | Self::TopRight)
    }

    /// The share of the spare width that lies to its left.
    pub fn across(self) -> f32 {
        match self {
            Self::BottomLeft | Self::TopLeft => 0.0,
            Self::Bottom | Self::Top => 0.5,
            Self::BottomRight | Self::TopRight => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CaptionStyle {
    pub place: CaptionPlace,
    /// Against the usual size.
    pub size: f32,
    /// sRGB: the text's colour, and that of the letter being signed.
    pub unlit: [u8; 3],
    pub lit: [u8; 3],
    pub plate: Colour,
}

impl CaptionStyle {
    #[cfg(feature = "app")]
    pub const SIZES: std::ops::RangeInclusive<f32> = 0.4..=2.5;
    /// A dark plate reads on any background, and over the forearm.
    pub const USUAL: Self = Self {
        place: CaptionPlace::Bottom,
        size: 1.0,
        unlit: [214, 220, 230],
        lit: [255, 206, 64],
        plate: Colour([30, 36, 48, 255]),
    };
}
