//! The Transform node of ISO/IEC 19775-1, 10.4.4.

use glam::{Affine3A, Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub scale_orientation: Quat,
    /// The pivot of rotation and scale, in the node's own space.
    pub center: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self {
        translation: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        scale: Vec3::ONE,
        scale_orientation: Quat::IDENTITY,
        center: Vec3::ZERO,
    };

    /// T × C × R × SR × S × −SR × −C.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation * self.scale_orientation, self.translation + self.center)
            * Affine3A::from_scale(self.scale)
            * Affine3A::from_quat(self.scale_orientation.inverse())
            * Affine3A::from_translation(-self.center)
    }

    /// An SFRotation: an axis of any length, and radians. A zero axis turns nothing.
    pub fn rotation_from([x, y, z, angle]: [f32; 4]) -> Quat {
        Vec3::new(x, y, z).try_normalize().map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, angle))
    }
}
