//! Where the viewer stands.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::Vec2;

use crate::diagnostic::{Error, Result, within};
use crate::store::Named;
#[cfg(feature = "render")]
use {crate::rig::Hand, glam::Quat};

/// A named place to watch from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum View {
    /// Facing the signer
    #[default]
    Front,
    /// As the signer sees their own hand
    Signer,
    /// As the signer sees it in a mirror
    Mirror,
    /// From the thumb's side, or with two hands from the active hand's
    Side,
}

impl Named for View {
    const NAMES: &[(&str, Self)] =
        &[("front", Self::Front), ("signer", Self::Signer), ("mirror", Self::Mirror), ("side", Self::Side)];
}

impl View {
    /// An alphabet that `has_two_hands` is seen from above, since most of its contacts are on an upturned palm.
    #[cfg(feature = "render")]
    pub(crate) fn camera(self, hand: Hand, has_two_hands: bool) -> Camera {
        let toward_thumb = if hand == Hand::Right { 1.0 } else { -1.0 };
        let (yaw, pitch) = match self {
            Self::Front | Self::Mirror if has_two_hands => (-3.0 * toward_thumb, 38.0),
            Self::Signer if has_two_hands => (180.0, 44.0),
            // From the other side, the base hand would hide what touches it.
            Self::Side if has_two_hands => (-65.0 * toward_thumb, 25.0),
            Self::Front | Self::Mirror => (0.0, 0.0),
            // The signer's eyes are above the hand, and nearer the middle of the body.
            Self::Signer => (165.0 * toward_thumb, 10.0),
            Self::Side => (90.0 * toward_thumb, 0.0),
        };
        Camera { yaw, pitch, zoom: 1.0, pan: Vec2::ZERO }
    }
}

/// A camera that orbits the hand. It parses from, and displays as, `YAW,PITCH,ZOOM` or `YAW,PITCH,ZOOM,X,Y`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees from the front, toward the front viewer's right.
    pub(crate) yaw: f32,
    /// Degrees above level.
    pub(crate) pitch: f32,
    /// At 1 every sign just fits.
    pub(crate) zoom: f32,
    /// How far the hand is moved right and up, in heights of the frame at zoom 1.
    pub(crate) pan: Vec2,
}

impl Camera {
    const PITCHES: RangeInclusive<f32> = -89.0..=89.0;
    const ZOOMS: RangeInclusive<f32> = 0.25..=8.0;
    /// Any further, and the hand could be lost from sight.
    const PANS: RangeInclusive<f32> = -0.45..=0.45;

    #[cfg(feature = "render")]
    pub(crate) fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians()) * Quat::from_rotation_x(-self.pitch.to_radians())
    }

    /// Rolls the hand as a ball under a drag, given in heights of the frame with y up.
    #[cfg(feature = "controller")]
    pub(crate) fn orbit(&mut self, drag: Vec2) {
        self.yaw = (self.yaw - 200.0 * drag.x + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch = clamped(self.pitch - 200.0 * drag.y, Self::PITCHES);
    }

    #[cfg(feature = "controller")]
    pub(crate) fn pan_by(&mut self, drag: Vec2) {
        self.pan = (self.pan + drag / self.zoom).map(|pan| clamped(pan, Self::PANS));
    }

    #[cfg(feature = "controller")]
    pub(crate) fn zoom_by(&mut self, factor: f32) {
        self.zoom = clamped(self.zoom * factor, Self::ZOOMS);
    }
}

#[cfg(feature = "controller")]
fn clamped(value: f32, range: RangeInclusive<f32>) -> f32 {
    value.max(*range.start()).min(*range.end())
}

impl FromStr for Camera {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let (yaw, pitch, zoom, x, y) = match numbers.as_deref() {
            Some(&[yaw, pitch, zoom]) => (yaw, pitch, zoom, 0.0, 0.0),
            Some(&[yaw, pitch, zoom, x, y]) => (yaw, pitch, zoom, x, y),
            _ => return Err(Error::new("expected YAW,PITCH,ZOOM, such as 30,10,1.2")),
        };
        Ok(Self {
            yaw: within("the yaw", yaw, -360.0..=360.0)?,
            pitch: within("the pitch", pitch, Self::PITCHES)?,
            zoom: within("the zoom", zoom, Self::ZOOMS)?,
            pan: Vec2::new(within("the pan", x, Self::PANS)?, within("the pan", y, Self::PANS)?),
        })
    }
}

impl fmt::Display for Camera {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0},{:.0},{:.2}", self.yaw.round() + 0.0, self.pitch.round() + 0.0, self.zoom)?;
        if self.pan == Vec2::ZERO { Ok(()) } else { write!(f, ",{:.2},{:.2}", self.pan.x, self.pan.y) }
    }
}
