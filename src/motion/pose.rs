//! The state of a rig at one instant.

use glam::{Affine3A, Quat, Vec3};

use crate::curve::monotone_slope;
use crate::rig::{Angles, Character, Frame, Hands, Rig, Role, Stance};

/// What a clip gives at any time, and what pictures and exports are made from.
pub type SignerPose = Hands<HandPose>;

/// A pose of one hand, as a right hand. A left one is mirrored only on the way out.
#[derive(Clone, Debug, PartialEq)]
pub struct HandPose {
    /// Each joint's rotation from rest, in its anatomical frame.
    pub rotations: Vec<Quat>,
    /// How far the whole arm has moved, in metres.
    pub shift: Vec3,
    /// Where the signer has their two hands, if they use both.
    pub stance: Option<Stance>,
}

impl HandPose {
    pub fn rest(rig: &Rig) -> Self {
        Self { rotations: vec![Quat::IDENTITY; rig.joints.len()], shift: Vec3::ZERO, stance: None }
    }

    pub fn angles(&self, rig: &Rig, role: Role) -> Angles {
        Angles::of(self.rotations[rig.joint(role)])
    }

    pub fn shifted(mut self, by: Vec3) -> Self {
        self.shift += by;
        self
    }

    /// Each joint's frame in the world.
    pub fn frames(&self, rig: &Rig) -> Vec<Frame> {
        let mut frames = Vec::with_capacity(rig.joints.len());
        rig.place(&self.rotations, &mut frames);
        frames.iter_mut().for_each(|frame| frame.origin += self.shift);
        frames
    }

    /// The 21 landmarks in MediaPipe's order, in metres.
    pub fn landmarks(&self, rig: &Rig) -> [Vec3; 21] {
        let frames = self.frames(rig);
        let mut points = Role::landmarks().map(|role| frames[rig.joint(role)].origin);
        std::array::from_fn(|_| points.next().unwrap_or_default())
    }

    /// The steady velocity that leads here from `earlier` in `seconds`.
    pub fn since(&self, earlier: &Self, seconds: f32) -> Velocity {
        let spins = earlier.rotations.iter().zip(&self.rotations).map(|(&from, &to)| turn(from, to) / seconds);
        Velocity { spins: spins.collect(), shift: (self.shift - earlier.shift) / seconds }
    }

    /// Moves on at `velocity` for `seconds`, which may be negative.
    pub fn advance(&mut self, velocity: &Velocity, seconds: f32) {
        for (rotation, &spin) in self.rotations.iter_mut().zip(&velocity.spins) {
            *rotation *= Quat::from_scaled_axis(spin * seconds);
        }
        self.shift += velocity.shift * seconds;
    }
}

impl SignerPose {
    /// How each of a `character`'s carriers moves, in standard space.
    pub fn motions(&self, rig: &Rig, character: &Character) -> Vec<Frame> {
        character.motions(rig, &self.map(|hand| hand.frames(rig)), self.active.stance)
    }

    /// The same in the character's own file.
    pub fn motions_in_file(&self, rig: &Rig, character: &Character) -> Vec<Affine3A> {
        let to_file = character.to_file(self.active.stance);
        self.motions(rig, character).iter().map(|motion| to_file * motion.matrix() * character.to_standard).collect()
    }
}

/// The shorter rotation from `from` to `to`, as an axis in their own frame scaled by radians.
/// Turning through a share of it is slerp.
pub fn turn(from: Quat, to: Quat) -> Vec3 {
    let between = from.inverse() * to;
    if between.w < 0.0 { -between } else { between }.to_scaled_axis()
}

/// How fast a pose changes, a second.
#[derive(Clone, Debug, PartialEq)]
pub struct Velocity {
    pub spins: Vec<Vec3>,
    pub shift: Vec3,
}

impl Velocity {
    /// The velocity of a spline at the pose between two moves: it never swings past either neighbour.
    pub fn through(before: &Self, after: &Self) -> Self {
        let slope = |a: Vec3, b: Vec3| Vec3::from_array(std::array::from_fn(|axis| monotone_slope(a[axis], b[axis])));
        let spins = before.spins.iter().zip(&after.spins).map(|(&a, &b)| slope(a, b));
        Self { spins: spins.collect(), shift: slope(before.shift, after.shift) }
    }
}
