//! Brings the active hand to the base hand, until some gaps are closed and nothing overlaps.

use glam::Vec3;

use super::fit::{PRESS, freedoms};
use super::least_squares::minimise;
use super::{Collider, Flesh, HandPose};
use crate::rig::{Angles, HandRole, Rig, Role};

const ROLES: [HandRole; 2] = [HandRole::Active, HandRole::Base];
/// Metres of gap or overlap that are left as they are.
const SETTLED: f32 = 0.0008;
/// Millimetres of error that a millimetre of the arm's travel is worth, and a degree at a joint.
const STIFFNESS: [f64; 2] = [0.02, 0.15];
/// Degrees by which a joint may turn. Any further, and it might be another handshape.
const SLACK: f64 = 14.0;
const HARDNESS: [f64; 2] = [1.0, 8.0];

/// What is wanted of the active hand and the base hand, as errors in metres that should be zero.
pub trait Meeting {
    /// Gaps to close, between the hands and within each.
    fn gaps(&self, hands: &[Flesh; 2]) -> Vec<f32>;
    /// Points to come near, as far as the rest allows.
    fn misses(&self, hands: &[Flesh; 2]) -> Vec<Vec3>;
}

/// An angle that may change: a hand, its joint, and which of that joint's three.
type Freedom = (usize, Role, usize);

/// Whether nothing is left to mend between the hands.
pub fn is_met(hands: &[Flesh; 2], wanted: &impl Meeting) -> bool {
    hands[0].gap(Vec3::ZERO, &hands[1], 0.0) > -SETTLED && wanted.gaps(hands).iter().all(|&gap| gap < SETTLED)
}

pub fn flesh(rig: &Rig, poses: &[HandPose; 2]) -> [Flesh; 2] {
    [0, 1].map(|hand| Flesh::of(rig, ROLES[hand], &poses[hand]))
}

/// The active pose and the base pose, changed as little as is `wanted`. The arm moves first, and joints turn only if
/// that is not enough: the base hand's last of all, and those only if it `gives`.
pub fn meet(rig: &Rig, mut poses: [HandPose; 2], wanted: &impl Meeting, gives: bool) -> [HandPose; 2] {
    for stage in 0..2 + usize::from(gives) {
        let hands = flesh(rig, &poses);
        if is_met(&hands, wanted) {
            break;
        }
        let mut near = [Vec::new(), Vec::new()];
        hands[0].near(Vec3::ZERO, &hands[1], 0.006, |solids, _| {
            (0..2).for_each(|hand| near[hand].extend(rig.solids[solids[hand]].part.digit()));
        });
        let is_near = |hand: usize, role: Role| near[hand].iter().any(|digit| digit.chain().contains(&role));
        let of_digits = (0..stage).flat_map(|hand| freedoms().into_iter().map(move |(role, at)| (hand, role, at)));
        let of_arm =
            [(0, Role::Forearm, 2), (0, Role::Wrist, 0), (0, Role::Wrist, 1)].into_iter().filter(|_| stage > 0);
        let free: Vec<Freedom> = of_arm.chain(of_digits.filter(|&(hand, role, _)| is_near(hand, role))).collect();
        poses = solve(rig, &poses, wanted, &free);
    }
    poses
}

/// The values are the `free` angles in degrees, and then the active arm's travel in millimetres.
fn solve(rig: &Rig, start: &[HandPose; 2], wanted: &impl Meeting, free: &[Freedom]) -> [HandPose; 2] {
    let angles = free.iter().map(|&(hand, role, at)| f64::from(start[hand].angles(rig, role).0[at]));
    let first: Vec<f64> = angles.chain([0.0; 3]).collect();
    let limited = |at: usize, value: f64| {
        let Some(&(_, role, angle)) = free.get(at) else { return value };
        let (least, most) = role.limits()[angle].clone().into_inner();
        value
            .clamp(f64::from(least).min(first[at]), f64::from(most).max(first[at]))
            .clamp(first[at] - SLACK, first[at] + SLACK)
    };
    let rest = start.each_ref().map(|pose| pose.rotations.iter().map(|&turn| Angles::of(turn)).collect::<Vec<_>>());
    let posed = |values: &[f64]| {
        let (mut poses, mut angles) = (start.clone(), rest.clone());
        for (&(hand, role, at), &value) in free.iter().zip(values) {
            let joint = rig.joint(role);
            angles[hand][joint].0[at] = value as f32;
            poses[hand].rotations[joint] = angles[hand][joint].rotation();
        }
        poses[0].shift += Vec3::from_array([0, 1, 2].map(|axis| values[free.len() + axis] as f32 / 1000.0));
        poses
    };
    let (mut collider, solids) = (Collider::new(rig), rig.solids.len());
    let mut errors = |values: &[f64], hardness: f64| -> Vec<f64> {
        let (poses, pairs) = (posed(values), collider.pairs.len());
        let (hands, mut errors) = (flesh(rig, &poses), vec![0.0; solids * solids + 2 * pairs]);
        let pressed = |gap: f32| 1000.0 * hardness * f64::from(gap + PRESS);
        hands[0].near(Vec3::ZERO, &hands[1], -PRESS, |[a, b], approach| errors[a * solids + b] = pressed(approach.gap));
        for hand in (0..2).filter(|&hand| free.iter().any(|freedom| freedom.0 == hand)) {
            for encounter in collider.place(&poses[hand]).within(-PRESS) {
                errors[solids * solids + hand * pairs + encounter.pair] = pressed(encounter.approach.gap);
            }
        }
        errors.extend(wanted.gaps(&hands).into_iter().map(|gap| 600.0 * hardness * f64::from(gap.max(0.0))));
        let misses = wanted.misses(&hands).into_iter().flat_map(|miss| miss.to_array());
        errors.extend(misses.map(|miss| 1000.0 * f64::from(miss)));
        let stiffness = |at: usize| STIFFNESS[usize::from(at < free.len())];
        errors
            .extend(values.iter().zip(&first).enumerate().map(|(at, (value, first))| stiffness(at) * (value - first)));
        errors
    };
    let harden = |values, hardness| minimise(values, limited, |values| errors(values, hardness));
    posed(&HARDNESS.into_iter().fold(first.clone(), harden))
}
