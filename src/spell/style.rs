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
    /// Whether letters are made one by one, or flow.
    pub manner: Manner,
    /// Who spells. Each number is always the same person, with a hand, a rhythm and habits of their own, and 0 is the
    /// table as it is. `Tone::of_signer` gives their skin.
    pub signer: u32,
    /// How each move of the careful manner speeds up and slows down.
    pub ease: Ease,
    /// Blends straight from each table pose to the next, with no avoidance and no coarticulation.
    pub plain: bool,
    /// Starts and ends at the neutral pose. Without it, clips join.
    pub neutral: bool,
    /// How numbers are signed.
    pub numbers: Numbers,
    /// Signs @, and the dots, dashes and slashes inside a word. Without it, they are pauses.
    pub symbols: bool,
    /// Rises and fades in on the way from neutral, and sinks and fades out on the way back.
    pub(crate) entrance: bool,
}

/// What decides which signs a text has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    pub numbers: Numbers,
    pub symbols: bool,
}

impl Notation {
    /// The signs that a text can be spelled with.
    #[cfg(feature = "render")]
    pub fn signs(self, table: &Table) -> impl Iterator<Item = SignId> + use<> {
        let counting = table.counting_forms().filter(move |_| self.numbers == Numbers::Count);
        table.letters().chain(counting).chain(table.symbols().filter(move |_| self.symbols))
    }
}

/// Whether letters are made one by one, or flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Manner {
    /// Careful up to 2 letters a second, and fluent from 4
    Auto,
    /// Each letter is made and held
    #[default]
    Careful,
    /// A word is one flowing gesture, as a signer's is
    Fluent,
}

impl Named for Manner {
    const NAMES: &[(&str, Self)] = &[("auto", Self::Auto), ("careful", Self::Careful), ("fluent", Self::Fluent)];
}

/// How numbers are signed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Numbers {
    /// One sign a digit, palm out, as in a telephone number
    #[default]
    Digits,
    /// The counting forms of 0 to 100, and digits for anything larger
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

impl Style {
    pub(crate) const SPEEDS: RangeInclusive<f32> = 0.25..=12.0;
    /// That of the Deaf signers who were recorded for AuslanSpell.
    pub(super) const TWO_HANDED_SPEED: f32 = 1.5;
    #[cfg(feature = "controller")]
    pub(crate) const SIGNERS: RangeInclusive<u32> = 0..=999_999;

    /// The signs of a whole chart, as its signer makes them. A counting form takes its digit's place.
    #[cfg(feature = "classroom")]
    pub(crate) fn charted(&self, table: &Table) -> Vec<SignId> {
        let is_replaced = |sign| {
            self.numbers == Numbers::Count && table.counting_form(&table[sign].label).is_some_and(|form| form != sign)
        };
        let shown = self.notation().signs(table).filter(|&sign| !is_replaced(sign));
        shown.map(|sign| super::Signer(self.signer).form_of(sign, &[], table)).collect()
    }

    pub(crate) fn notation(&self) -> Notation {
        Notation { numbers: self.numbers, symbols: self.symbols }
    }

    /// From 0, which is careful, to 1. Whoever asks for plain blends, or leaves the manner open and asks for an ease,
    /// gets just that.
    pub(crate) fn fluency(&self) -> f32 {
        match self.manner {
            _ if self.plain => 0.0,
            Manner::Fluent => 1.0,
            Manner::Auto if self.ease == Ease::Sine => ((self.speed - 2.0) / 2.0).clamp(0.0, 1.0),
            Manner::Auto | Manner::Careful => 0.0,
        }
    }

    pub(super) fn easing(&self) -> Ease {
        if self.fluency() > 0.0 { Ease::Sine } else { self.ease }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            speed: 2.0,
            hand: Hand::Right,
            manner: Manner::Careful,
            signer: 0,
            ease: Ease::Sine,
            plain: false,
            neutral: true,
            numbers: Numbers::Digits,
            symbols: false,
            entrance: false,
        }
    }
}
