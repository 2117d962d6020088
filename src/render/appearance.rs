//! How the hand looks.

use std::str::FromStr;

use crate::diagnostic::{Error, Result};
use crate::skin::{Detail, Tone};
use crate::store::Named;

/// What the hand is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Look {
    /// A lifelike hand
    #[default]
    Skin,
    /// The rig's sphere bones
    Bones,
    /// White with black outlines, for low vision and for print
    #[cfg_attr(feature = "clap", value(alias = "high-contrast"))]
    Contrast,
}

impl Named for Look {
    const NAMES: &[(&str, Self)] = &[("skin", Self::Skin), ("bones", Self::Bones), ("contrast", Self::Contrast)];
    #[cfg(feature = "controller")]
    const ALIASES: &[(&str, Self)] = &[("high-contrast", Self::Contrast)];
}

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Quality {
    /// High on a graphics card and in stills; otherwise medium, or low while a slow window's hand moves
    #[default]
    Auto,
    /// A coarse mesh with no anti-aliasing
    Low,
    /// A coarse mesh, anti-aliased
    Medium,
    /// A fine mesh, anti-aliased
    High,
}

impl Named for Quality {
    const NAMES: &[(&str, Self)] =
        &[("auto", Self::Auto), ("low", Self::Low), ("medium", Self::Medium), ("high", Self::High)];
}

impl Quality {
    /// `must_be_quick` tells that a slow adapter has to keep up with a moving picture.
    #[cfg(feature = "render")]
    pub(crate) fn anti_aliases(self, must_be_quick: bool) -> bool {
        self != Self::Low && !(self == Self::Auto && must_be_quick)
    }

    /// `can_afford` tells whether the fine mesh would be quick enough.
    pub(crate) fn detail(self, can_afford: bool) -> Detail {
        if self == Self::High || (self == Self::Auto && can_afford) { Detail::Fine } else { Detail::Coarse }
    }
}

/// An sRGB colour with straight alpha. It parses from any CSS colour, such as `navy`, `#fc0` or `transparent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub(crate) [u8; 4]);

impl Colour {
    pub(crate) const LIGHT: Self = Self([238, 239, 241, 255]);
    #[cfg(feature = "controller")]
    pub(crate) const DARK: Self = Self([28, 31, 38, 255]);
    #[cfg(feature = "controller")]
    pub(crate) const CLEAR: Self = Self([0; 4]);
    #[cfg(feature = "classroom")]
    pub(crate) const WHITE: Self = Self([255; 4]);

    #[cfg(feature = "controller")]
    pub(crate) fn css(self) -> String {
        format!("#{:08x}", u32::from_be_bytes(self.0))
    }

    #[cfg(feature = "render")]
    pub(crate) const fn opaque([red, green, blue]: [u8; 3]) -> Self {
        Self([red, green, blue, 255])
    }

    #[cfg(feature = "render")]
    pub(crate) const fn rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    #[cfg(feature = "render")]
    pub(crate) fn is_dark(self) -> bool {
        let [red, green, blue, alpha] = self.0.map(u32::from);
        alpha > 127 && 3 * red + 6 * green + blue < 1200
    }

    #[cfg(feature = "render")]
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        let scaled = |value: u8| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
        [scaled(red), scaled(green), scaled(blue), alpha]
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = csscolorparser::parse(text).map(|colour| Self(colour.to_rgba8()));
        parsed.map_err(|_| Error::new("expected a color such as white, #203040 or transparent"))
    }
}

/// The hand's look and its background. Start from the default and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// What the hand is drawn as.
    pub look: Look,
    /// The colour of the skin.
    pub tone: Tone,
    /// The background behind the hand.
    pub background: Colour,
    /// How much work goes into a picture.
    pub quality: Quality,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { look: Look::default(), tone: Tone::default(), background: Colour::LIGHT, quality: Quality::default() }
    }
}
