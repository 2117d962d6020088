//! The open pose in which the skin is grown, and the space in which it is measured.

use glam::{Quat, Vec3};

use crate::rig::{Angles, Capsule, Digit, Frame, Rig, Role, Solid};

/// The skin's details are sized for a hand this long, from wrist to middle fingertip, in millimetres.
const HAND_LENGTH: f32 = 187.0;
/// Degrees. The fingers are parted so that their skins do not fuse.
const SPREADS: [f32; 5] = [0.0, 13.0, 1.0, -11.0, -25.0];
/// Degrees. Skin that is grown part-way through its range is stretched less at both ends of it.
const KNUCKLE_FLEX: f32 = 12.0;

/// The rig in its bind pose. Everything here is in hand space: the wrist's frame, in millimetres of a
/// hand of the usual size, so that any size of rig gets the same skin.
pub struct Bind<'a> {
    pub rig: &'a Rig,
    pub rotations: Vec<Quat>,
    /// In the world.
    pub wrist: Frame,
    metres: f32,
    frames: Vec<Frame>,
}

impl<'a> Bind<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        let mut rotations = vec![Quat::IDENTITY; rig.joints.len()];
        for digit in Digit::FINGERS {
            rotations[rig.joint(Role::Base(digit))] = Angles([KNUCKLE_FLEX, SPREADS[digit as usize], 0.0]).rotation();
        }
        let mut frames = Vec::new();
        rig.place(&rotations, &mut frames);
        let wrist = frames[rig.joint(Role::Wrist)];
        let metres = rig.hand_length() / HAND_LENGTH;
        for frame in &mut frames {
            *frame = wrist.inverse().then(frame);
            frame.origin /= metres;
        }
        Self { rig, rotations, wrist, metres, frames }
    }

    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.wrist.point(point * self.metres)
    }

    pub fn joint_frame(&self, joint: usize) -> Frame {
        self.frames[joint]
    }

    pub fn frame(&self, role: Role) -> Frame {
        self.frames[self.rig.joint(role)]
    }

    pub fn capsule(&self, solid: &Solid) -> Capsule {
        let Capsule { ends, radii } = solid.capsule;
        Capsule { ends: ends.map(|end| end / self.metres), radii: radii.map(|radius| radius / self.metres) }
            .placed(&self.frames[solid.joint])
    }

    pub fn bone(&self, role: Role) -> Capsule {
        self.capsule(&self.rig.solids[self.rig.bone(role)])
    }
}
