//! Rigid placements, and which hand they belong to.

use glam::{Affine3A, Quat, Vec3};

use crate::store::Named;

/// A rotation and then a translation, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub rotation: Quat,
    pub origin: Vec3,
}

impl Frame {
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.origin + self.rotation * local
    }

    pub fn then(&self, child: &Self) -> Self {
        Self { rotation: self.rotation * child.rotation, origin: self.point(child.origin) }
    }

    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { rotation, origin: rotation * -self.origin }
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.origin)
    }
}

/// The hand that signs. The left is the right mirrored in the plane x = 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Hand {
    /// The signer's right hand
    #[default]
    Right,
    /// The signer's left hand
    Left,
}

impl Named for Hand {
    const NAMES: &[(&str, Self)] = &[("right", Self::Right), ("left", Self::Left)];
}

impl Hand {
    /// What a picture says of it. A signer who `has_base` shows both hands, and this is the active one.
    #[cfg(feature = "controller")]
    pub(crate) fn title(self, has_base: bool) -> &'static str {
        [["Right hand", "Right-handed signer"], ["Left hand", "Left-handed signer"]][self as usize]
            [usize::from(has_base)]
    }

    /// Carries a point or direction of the right hand over to this one.
    pub(crate) fn point(self, point: Vec3) -> Vec3 {
        match self {
            Self::Right => point,
            Self::Left => point * Vec3::new(-1.0, 1.0, 1.0),
        }
    }

    /// Carries a frame over. Its own x is mirrored too, so it needs no negative scale.
    pub(crate) fn frame(self, frame: Frame) -> Frame {
        let axis = frame.rotation.xyz();
        let axis = if self == Self::Left { -self.point(axis) } else { axis };
        Frame { rotation: Quat::from_vec4(axis.extend(frame.rotation.w)), origin: self.point(frame.origin) }
    }
}
