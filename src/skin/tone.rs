//! Skin tones.

use glam::Vec3;

use super::Marks;

use crate::store::Named;

/// The colour of the skin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Tone {
    /// The lightest
    #[cfg_attr(feature = "clap", value(alias = "1"))]
    Pale,
    /// Light
    #[cfg_attr(feature = "clap", value(alias = "2"))]
    Light,
    /// Light to medium
    #[default]
    #[cfg_attr(feature = "clap", value(alias = "3"))]
    Medium,
    /// Medium to dark
    #[cfg_attr(feature = "clap", value(alias = "4"))]
    Tan,
    /// Dark
    #[cfg_attr(feature = "clap", value(alias = "5"))]
    Brown,
    /// The darkest
    #[cfg_attr(feature = "clap", value(alias = "6"))]
    Deep,
}

impl Named for Tone {
    const NAMES: &[(&str, Self)] = &[
        ("pale", Self::Pale),
        ("light", Self::Light),
        ("medium", Self::Medium),
        ("tan", Self::Tan),
        ("brown", Self::Brown),
        ("deep", Self::Deep),
    ];
    #[cfg(feature = "controller")]
    const ALIASES: &[(&str, Self)] = &[
        ("1", Self::Pale),
        ("2", Self::Light),
        ("3", Self::Medium),
        ("4", Self::Tan),
        ("5", Self::Brown),
        ("6", Self::Deep),
    ];
}

/// A tone's colours, in linear light.
#[derive(Clone, Copy, Debug)]
pub struct Complexion {
    pub back: Vec3,
    pub palm: Vec3,
    pub nail: Vec3,
}

impl Tone {
    /// The skin of the signer with this number, as `Style::signer` has it.
    pub fn of_signer(number: u32) -> Self {
        // One signer is plainly unlike the next.
        [Self::Medium, Self::Deep, Self::Light, Self::Brown, Self::Pale, Self::Tan][number as usize % 6]
    }

    pub(crate) fn complexion(self) -> Complexion {
        // A palm has little pigment in anyone, so the darker the back, the more the two differ.
        let [back, palm, nail] = match self {
            Self::Pale => [0xebc3ab, 0xf0c9b6, 0xf0c4bc],
            Self::Light => [0xdfb090, 0xe8ba9f, 0xebbab0],
            Self::Medium => [0xcf9a78, 0xdfad90, 0xdca998],
            Self::Tan => [0xb07a52, 0xd09c7a, 0xcf9c88],
            Self::Brown => [0x8a5839, 0xbe8a6a, 0xbd8c78],
            Self::Deep => [0x623e2c, 0xa8785c, 0xa87c6a],
        }
        .map(|rgb: u32| to_linear(Vec3::from_array([16, 8, 0].map(|shift| (rgb >> shift & 255) as f32 / 255.0))));
        Complexion { back, palm, nail }
    }
}

impl Complexion {
    /// The colour of the skin itself, before creases and nails.
    pub fn skin(&self, marks: &Marks) -> Vec3 {
        const BLOOD: Vec3 = Vec3::new(1.0, 0.7, 0.7);
        self.back.lerp(self.palm, marks.palm) * Vec3::ONE.lerp(BLOOD, marks.flush)
    }
}

/// From sRGB.
pub fn to_linear(colour: Vec3) -> Vec3 {
    colour.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}
