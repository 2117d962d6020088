//! The choices that shape a spelling.

use std::ops::RangeInclusive;

#[cfg(feature = "render")]
use crate::alphabet::{SignId, Table};
use crate::curve::Ease;
use crate::rig::Hand;
use crate::store::Named;

/// How a text is spelled. Start from the default and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// Letters a second, from 0.25 to 12.
    pub speed: f32,
    /// The hand that signs.
    pub hand: Hand,
    /// How each move speeds up and slows down.
    pub ease: Ease,
    /// Blends straight from each table pose to the next, with no avoidance and no coarticulation.
    pub plain: bool,
    /// Starts and ends at the neutral pose. Without it, clips join.
    pub neutral: bool,
    /// How numbers are signed.
    pub numbers: Numbers,
}

/// How numbers are signed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Numbers {
    /// One sign a digit, palm out, as in a telephone number
    #[default]
    Digits,
    /// The counting forms of 0 to 20, and digits for anything larger
    Count,
}

impl Named for Ease {
    const NAMES: &[(&str, Self)] = &[("sine", Self::Sine), ("linear", Self::Linear), ("spline", Self::Spline)];
    #[cfg(feature = "controller")]
    const ALIASES: &[(&str, Self)] = &[("sinusoidal", Self::Sine), ("cubic", Self::Spline)];
}

impl Named for Numbers {
    const NAMES: &[(&str, Self)] = &[("digits", Self::Digits), ("count", Self::Count)];
}

impl Numbers {
    /// The signs that a text can be spelled with.
    #[cfg(feature = "render")]
    pub(crate) fn signs(self, table: &Table) -> impl Iterator<Item = SignId> + use<> {
        table.letters().chain(table.counting_forms().filter(move |_| self == Self::Count))
    }
}

impl Style {
    pub(crate) const SPEEDS: RangeInclusive<f32> = 0.25..=12.0;
}

impl Default for Style {
    fn default() -> Self {
        Self { speed: 2.0, hand: Hand::Right, ease: Ease::Sine, plain: false, neutral: true, numbers: Numbers::Digits }
    }
}
