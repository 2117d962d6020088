//! The capsules that shade a hand: its own, and the other hand's.

use super::uniforms::has_bit;
use crate::rig::{Capsule, Digit, Frame, Part, Rig, Role, Solid};

/// How much of the light a digit takes, and a solid of the palm. Those overlap, and would each count the same shade again.
const OF_DIGIT: f32 = 0.9;
const OF_PALM: f32 = 0.55;
/// How many [`outline`] gives.
pub const OUTLINE: usize = 12;

/// The solids that cast shade. A metacarpal under a pad adds nothing to it.
pub fn solids(rig: &Rig) -> impl Iterator<Item = &Solid> {
    let padded = |bone: &Solid| {
        bone.is_bone && bone.part == Part::Palm && rig.solids.iter().any(|pad| !pad.is_bone && pad.joint == bone.joint)
    };
    rig.solids.iter().filter(move |solid| !padded(solid))
}

/// Each of those at its joint's frame, with how strongly it shades. A bit in `hidden` leaves a joint's shade out.
pub fn placed<'a>(rig: &'a Rig, frames: &'a [Frame], hidden: u64) -> impl Iterator<Item = (Capsule, f32)> + 'a {
    solids(rig).map(move |solid| {
        let mut capsule = solid.capsule.placed(&frames[solid.joint]);
        if has_bit(hidden, solid.joint) {
            // Far below the hand it shades nothing.
            capsule.ends = [glam::Vec3::NEG_Y * 1000.0; 2];
        }
        (capsule, if solid.part.digit().is_some() && solid.is_bone { OF_DIGIT } else { OF_PALM })
    })
}

/// The same hand in half as many, which is enough for its shade on the other: two for each digit, and two for the palm.
pub fn outline(rig: &Rig, frames: &[Frame]) -> [(Capsule, f32); OUTLINE] {
    let bone = |role: Role| {
        let solid = &rig.solids[rig.bone(role)];
        solid.capsule.placed(&frames[solid.joint])
    };
    let joined =
        |[from, to]: [Capsule; 2]| Capsule { ends: [from.ends[0], to.ends[1]], radii: [from.radii[0], to.radii[1]] };
    std::array::from_fn(|at| match (Digit::ALL.get(at / 2), at % 2) {
        (Some(&digit), 0) => (bone(Role::Base(digit)), OF_DIGIT),
        (Some(&digit), _) => (joined([Role::Mid(digit), Role::End(digit)].map(bone)), OF_DIGIT),
        (None, half) => {
            let [one, other] = [0, 1].map(|at| bone(Role::Palm(Digit::FINGERS[2 * half + at])));
            let middle = |end: usize| one.ends[end].midpoint(other.ends[end]);
            let radius = one.radii[1] + one.ends[1].distance(other.ends[1]) / 4.0;
            (Capsule { ends: [middle(0), middle(1)], radii: [radius; 2] }, OF_DIGIT)
        }
    })
}
