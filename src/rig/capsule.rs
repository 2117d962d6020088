//! The tapered capsules that give a rig its shape.

use glam::Vec3;

use super::{Digit, Frame};

/// The hull of two balls, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
}

/// Where two capsules come nearest.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// Metres between the surfaces; negative where they overlap.
    pub gap: f32,
    /// The nearest point on each axis.
    pub points: [Vec3; 2],
}

impl Capsule {
    /// Carries it from the space that one hand is posed in to the signer's, or back.
    pub fn on(self, role: super::HandRole) -> Self {
        Self { ends: self.ends.map(|end| role.point(end)), ..self }
    }

    pub fn placed(&self, frame: &Frame) -> Self {
        Self { ends: self.ends.map(|end| frame.point(end)), radii: self.radii }
    }

    pub fn point_at(&self, share: f32) -> Vec3 {
        self.ends[0].lerp(self.ends[1], share)
    }

    pub fn radius_at(&self, share: f32) -> f32 {
        self.radii[0] + (self.radii[1] - self.radii[0]) * share
    }

    /// The share of the axis, 0 to 1, that is nearest to `point`.
    pub fn share_nearest(&self, point: Vec3) -> f32 {
        let axis = self.ends[1] - self.ends[0];
        ((point - self.ends[0]).dot(axis) / axis.length_squared().max(1e-12)).clamp(0.0, 1.0)
    }

    /// The ball at the far end.
    pub fn tip(&self) -> Self {
        Self { ends: [self.ends[1]; 2], radii: [self.radii[1]; 2] }
    }

    /// Nearest points of the two axes, after Ericson, Real-Time Collision Detection, 5.1.9.
    /// A finger's slight taper moves the true nearest points too little to matter.
    pub fn approach(&self, other: &Self) -> Approach {
        let (ours, theirs) = (self.ends[1] - self.ends[0], other.ends[1] - other.ends[0]);
        let between = self.ends[0] - other.ends[0];
        let (a, b, e) = (ours.length_squared(), ours.dot(theirs), theirs.length_squared());
        let unclamped = (b * theirs.dot(between) - e * ours.dot(between)) / (a * e - b * b).max(1e-14);
        let along_theirs = other.share_nearest(self.point_at(unclamped.clamp(0.0, 1.0)));
        let theirs = other.point_at(along_theirs);
        let along_ours = self.share_nearest(theirs);
        let ours = self.point_at(along_ours);
        Approach {
            gap: ours.distance(theirs) - self.radius_at(along_ours) - other.radius_at(along_theirs),
            points: [ours, theirs],
        }
    }
}

/// The part of the hand that a capsule belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Arm,
    Palm,
    /// A digit's bone, counted 0 to 2 from the palm. The thumb's first is its metacarpal and mound.
    Bone(Digit, usize),
}

impl Part {
    pub fn digit(self) -> Option<Digit> {
        match self {
            Self::Bone(digit, _) => Some(digit),
            _ => None,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Arm => "forearm".into(),
            Self::Palm => "palm".into(),
            Self::Bone(Digit::Thumb, bone) => format!("thumb_{}", ["mound", "proximal", "distal"][bone]),
            Self::Bone(digit, bone) => format!("{}_{}", digit.name(), ["proximal", "middle", "distal"][bone]),
        }
    }

    /// Whether the two must keep out of each other. Parts that grow from each other need not.
    pub fn collides_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Bone(ours, _), Self::Bone(theirs, _)) => ours != theirs,
            (Self::Bone(_, bone), Self::Palm) | (Self::Palm, Self::Bone(_, bone)) => bone > 0,
            _ => false,
        }
    }
}

/// A capsule fixed to a joint: a bone, or a pad of flesh.
#[derive(Clone, Debug)]
pub struct Solid {
    pub joint: usize,
    pub part: Part,
    /// In the joint's frame.
    pub capsule: Capsule,
    /// Width over depth at each end. It shapes what is drawn; collisions take the depth.
    pub breadth: [f32; 2],
    /// Whether it spans its joint's bone.
    pub is_bone: bool,
    /// sRGB, 0 to 1.
    pub colour: Vec3,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_of_crossing_parallel_and_degenerate_capsules() {
        let capsule = |from: [f32; 3], to: [f32; 3]| Capsule { ends: [from.into(), to.into()], radii: [0.1; 2] };
        let upright = capsule([0.0; 3], [0.0, 1.0, 0.0]);
        for (other, gap) in [
            (capsule([-1.0, 0.5, 0.15], [1.0, 0.5, 0.15]), -0.05),
            (capsule([0.5, 0.5, 0.0], [0.5, 3.0, 0.0]), 0.3),
            (capsule([0.0, 4.0, 0.0], [0.0, 2.0, 0.0]), 0.8),
            (capsule([1.0, 0.3, 0.0], [1.0, 0.3, 0.0]), 0.8),
        ] {
            assert!((upright.approach(&other).gap - gap).abs() < 1e-6, "{other:?}");
            assert!((other.approach(&upright).gap - gap).abs() < 1e-6, "{other:?}");
        }
    }
}
