//! How each of a figure's joints differs from rest.

use std::ops::{Add, Mul, Sub};

use glam::{EulerRot, Quat, Vec3};

use crate::rig::Angles;

/// A pose of any figure, as an animator keys it: a move, a turn and a scale for each joint. A `HandPose` holds only
/// what spelling changes.
pub type FigurePose = Vec<Local>;

/// A joint's change from rest. Curves treat it as nine plain numbers, so a turn may pass 180°.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    /// Metres, in its parent's frame.
    pub shift: Vec3,
    /// Degrees about its own x, y and z, applied in the order x, z, y.
    pub angles: Vec3,
    pub scale: Vec3,
}

impl Local {
    pub const REST: Self = Self { shift: Vec3::ZERO, angles: Vec3::ZERO, scale: Vec3::ONE };

    /// Whether it differs from rest by no more than rounding.
    pub fn is_at_rest(&self) -> bool {
        self.shift.length() < 1e-5 && self.angles.length() < 1e-2 && self.scale == Vec3::ONE
    }

    pub fn rotation(&self) -> Quat {
        self.anatomical().rotation()
    }

    /// Takes the angles of `rotation` that are nearest to those that it has.
    pub fn turn_to(&mut self, rotation: Quat) {
        let (x, z, y) = rotation.normalize().to_euler(EulerRot::XZY);
        let direct = Vec3::new(x, y, z).map(f32::to_degrees);
        let over_the_pole = Vec3::new(direct.x + 180.0, direct.y + 180.0, 180.0 - direct.z);
        let [first, second] = [direct, over_the_pole].map(|way| way + 360.0 * ((self.angles - way) / 360.0).round());
        let nearer = if second.distance(self.angles) < first.distance(self.angles) { second } else { first };
        self.angles = if nearer.is_finite() { nearer } else { self.angles };
    }

    pub fn anatomical(&self) -> Angles {
        Angles([self.angles.x, 0.0 - self.angles.z, self.angles.y])
    }

    /// The degrees about x, y and z that flex, spread and twist are.
    pub fn angles_of(Angles([flex, spread, twist]): Angles) -> Vec3 {
        Vec3::new(flex, twist, 0.0 - spread)
    }

    /// The share `progress` of the way to `other`, turning the short way.
    pub fn toward(self, other: Self, progress: f32) -> Self {
        let mut between = self + (other - self) * progress;
        if self.angles != other.angles {
            between.turn_to(self.rotation().slerp(other.rotation(), progress));
        }
        between
    }
}

impl Add for Local {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { shift: self.shift + other.shift, angles: self.angles + other.angles, scale: self.scale + other.scale }
    }
}

impl Sub for Local {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Local {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { shift: self.shift * factor, angles: self.angles * factor, scale: self.scale * factor }
    }
}
