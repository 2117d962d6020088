//! Where one hand's flesh comes near the other's.

use glam::Vec3;

use super::HandPose;
use crate::rig::{Approach, Capsule, HandRole, Part, Rig};

/// The five digits, the palm and the forearm.
const LIMBS: usize = 7;

/// One hand's capsules in the space of a right-handed signer.
#[derive(Clone, Debug)]
pub struct Flesh {
    pub capsules: Vec<Capsule>,
    /// The centre and radius of a ball round each capsule.
    bounds: Vec<(Vec3, f32)>,
    /// The same round each limb, with a bit for each of its capsules.
    limbs: [(Vec3, f32, u64); LIMBS],
}

impl Flesh {
    pub fn of(rig: &Rig, role: HandRole, pose: &HandPose) -> Self {
        let frames = pose.frames(rig);
        let carried = |capsule: Capsule| Capsule { ends: capsule.ends.map(|end| role.point(end)), ..capsule };
        let capsules: Vec<Capsule> = rig.capsules(&frames).map(carried).collect();
        let bounds: Vec<(Vec3, f32)> = capsules.iter().map(Capsule::ball).collect();
        let mut limbs = [(Vec3::ZERO, 0.0_f32, 0_u64); LIMBS];
        for (index, (solid, &(centre, _))) in rig.solids.iter().zip(&bounds).enumerate() {
            let limb = match solid.part {
                Part::Bone(digit, _) => digit as usize,
                Part::Palm => 5,
                Part::Arm => 6,
            };
            limbs[limb].0 += centre;
            limbs[limb].2 |= 1 << index;
        }
        for (middle, reach, members) in &mut limbs {
            *middle /= members.count_ones().max(1) as f32;
            *reach = each(*members).map(|at| bounds[at].0.distance(*middle) + bounds[at].1).fold(0.0, f32::max);
        }
        Self { capsules, bounds, limbs }
    }

    /// Visits each pair of solids, this hand's and the `other`'s, whose gap is under `range` metres once this hand is
    /// `moved`.
    pub fn near(&self, moved: Vec3, other: &Self, range: f32, mut visit: impl FnMut([usize; 2], Approach)) {
        let is_near = |(ours, our_reach): (Vec3, f32), (theirs, their_reach): (Vec3, f32)| {
            (ours + moved).distance_squared(theirs) < (our_reach + their_reach + range).powi(2)
        };
        for &(middle, reach, ours) in &self.limbs {
            let near = other.limbs.iter().filter(|limb| is_near((middle, reach), (limb.0, limb.1)));
            let theirs = near.fold(0, |all, limb| all | limb.2);
            for a in each(if theirs == 0 { 0 } else { ours }) {
                let capsule = Capsule { ends: self.capsules[a].ends.map(|end| end + moved), ..self.capsules[a] };
                for b in each(theirs).filter(|&b| is_near(self.bounds[a], other.bounds[b])) {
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
