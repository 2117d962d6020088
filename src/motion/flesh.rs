//! Where one hand's flesh comes near the other's.

use glam::{Vec3, Vec3A};

use super::HandPose;
use crate::rig::{Approach, Capsule, HandRole, Part, Rig};

/// The five digits, the palm and the forearm.
const LIMBS: usize = 7;

/// The lowest and the highest corner of a box.
type Corners = [Vec3A; 2];

/// One hand's capsules in the space of a right-handed signer.
#[derive(Clone, Debug)]
pub struct Flesh {
    pub capsules: Vec<Capsule>,
    /// Round each capsule.
    boxes: Vec<Corners>,
    /// Round each limb, with a bit for each of its capsules.
    limbs: [(Corners, u64); LIMBS],
}

impl Flesh {
    pub fn of(rig: &Rig, role: HandRole, pose: &HandPose) -> Self {
        let frames = pose.frames(rig);
        let capsules: Vec<Capsule> = rig.capsules(&frames).map(|capsule| capsule.on(role)).collect();
        let corners = |&Capsule { ends, radii }: &Capsule| {
            let [from, to] = ends.map(Vec3A::from);
            [(from - radii[0]).min(to - radii[1]), (from + radii[0]).max(to + radii[1])]
        };
        let boxes: Vec<Corners> = capsules.iter().map(corners).collect();
        let mut limbs = [([Vec3A::MAX, Vec3A::MIN], 0_u64); LIMBS];
        for (index, (solid, &[low, high])) in rig.solids.iter().zip(&boxes).enumerate() {
            let (whole, members) = &mut limbs[match solid.part {
                Part::Bone(digit, _) => digit as usize,
                Part::Palm => 5,
                Part::Arm => 6,
            }];
            (*whole, *members) = ([whole[0].min(low), whole[1].max(high)], *members | 1 << index);
        }
        Self { capsules, boxes, limbs }
    }

    /// Visits each pair of solids, this hand's and the `other`'s, whose gap is under `range` metres once this hand is
    /// `moved`.
    pub fn near(&self, moved: Vec3, other: &Self, range: f32, mut visit: impl FnMut([usize; 2], Approach)) {
        let (shift, reach) = (Vec3A::from(moved), range.max(0.0).powi(2));
        let is_near = |ours: &Corners, theirs: &Corners| {
            let apart = (ours[0] + shift - theirs[1]).max(theirs[0] - ours[1] - shift);
            apart.max(Vec3A::ZERO).length_squared() <= reach
        };
        for (whole, ours) in &self.limbs {
            let theirs = other.limbs.iter().filter(|limb| is_near(whole, &limb.0)).fold(0, |all, limb| all | limb.1);
            for a in each(if theirs == 0 { 0 } else { *ours }) {
                let capsule = Capsule { ends: self.capsules[a].ends.map(|end| end + moved), ..self.capsules[a] };
                for b in each(theirs).filter(|&b| is_near(&self.boxes[a], &other.boxes[b])) {
                    let approach = capsule.approach(&other.capsules[b]);
                    if approach.gap < range {
                        visit([a, b], approach);
                    }
                }
            }
        }
    }

    /// The least gap in metres, or `range` if that is less.
    pub fn gap(&self, moved: Vec3, other: &Self, range: f32) -> f32 {
        let mut least = range;
        self.near(moved, other, range, |_, approach| least = least.min(approach.gap));
        least
    }
}

/// The place of each bit that is set.
fn each(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
