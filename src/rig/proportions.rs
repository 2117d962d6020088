//! The same hand in other proportions.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::{Capsule, Rig, Role};

/// Each is a factor on the usual hand's. The forearm keeps its length, so the wrist keeps its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proportions {
    /// Of all flesh, and of the palm's breadth with it, so that fingers which lay side by side still do.
    pub girth: f32,
    pub palm_length: f32,
    pub digit_lengths: [f32; 5],
}

impl Proportions {
    /// What becomes of all that a joint of the `usual` rig carries, in that joint's frame.
    pub fn stretch(&self, usual: &Rig, joint: usize) -> Mat3 {
        let along = |length: f32| Mat3::from_diagonal(Vec3::new(self.girth, length, self.girth));
        match usual.joints[joint].role {
            None | Some(Role::Elbow | Role::Forearm) => along(1.0),
            Some(Role::Wrist) => along(self.palm_length),
            // The metacarpals fan out, and the palm is stretched as one.
            Some(Role::Palm(_)) => {
                let to_wrist = Mat3::from_quat(usual.joints[joint].rest.rotation);
                to_wrist.transpose() * along(self.palm_length) * to_wrist
            }
            Some(Role::Base(digit) | Role::Mid(digit) | Role::End(digit) | Role::Tip(digit)) => {
                along(self.digit_lengths[digit as usize])
            }
        }
    }
}

impl Rig {
    pub(crate) fn in_proportions(self: &Arc<Self>, proportions: Proportions) -> Self {
        let mut rig = Self { derived_from: Some((Arc::clone(self), proportions)), ..Self::clone(self) };
        for joint in &mut rig.joints {
            let stretch = joint.parent.map_or(Mat3::IDENTITY, |parent| proportions.stretch(self, parent));
            joint.rest.origin = stretch * joint.rest.origin;
        }
        for solid in &mut rig.solids {
            let (Capsule { ends, radii }, stretch) = (solid.capsule, proportions.stretch(self, solid.joint));
            solid.capsule =
                Capsule { ends: ends.map(|end| stretch * end), radii: radii.map(|radius| radius * proportions.girth) };
        }
        rig
    }

    /// The hand that this one is made from, or else itself.
    pub(crate) fn usual(self: &Arc<Self>) -> &Arc<Self> {
        self.derived_from.as_ref().map_or(self, |(usual, _)| usual)
    }
}
