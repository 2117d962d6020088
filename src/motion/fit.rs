//! Adjusts a pose's digits until some gaps are closed and nothing overlaps.

use glam::Vec3;

use super::least_squares::minimise;
use super::{Collider, HandPose};
use crate::rig::{Angles, Digit, Rig, Role};

/// Millimetres of error that a degree of change is worth.
const STIFFNESS: f64 = 0.08;
/// Degrees by which a stiff joint may still turn.
pub const STIFF: f32 = 6.0;
/// Metres by which touching parts press into each other.
pub(super) const PRESS: f32 = 0.0003;
/// Overlaps count for ever more, so that parts can first slide past each other into place.
const HARDNESS: [f64; 4] = [0.03, 0.6, 3.0, 14.0];

/// The angles that may change: a joint, and which of its three.
pub(super) fn freedoms() -> Vec<(Role, usize)> {
    let of =
        |digit: Digit| [(Role::Base(digit), 0), (Role::Base(digit), 1), (Role::Mid(digit), 0), (Role::End(digit), 0)];
    Digit::ALL.into_iter().flat_map(of).chain([(Role::Base(Digit::Thumb), 2), (Role::Mid(Digit::Thumb), 1)]).collect()
}

/// What is wanted of the placed hand, as errors in metres that should be zero.
pub trait Constraints {
    /// Gaps to close. They are met as firmly as overlaps are undone.
    fn gaps(&self, hand: &Collider) -> Vec<f32>;
    /// Points to come near, as far as the rest allows.
    fn misses(&self, hand: &Collider) -> Vec<Vec3>;
    /// The degrees by which one of a joint's angles may change, if it must stay much as it is whatever else is lost.
    fn slack(&self, _: Role, _angle: usize) -> Option<f32> {
        None
    }
}

/// The nearest pose within the joints' limits that meets the `constraints`.
pub fn fit(rig: &Rig, start: &HandPose, constraints: &impl Constraints) -> HandPose {
    solve(rig, [start; 2], constraints, &HARDNESS)
}

/// The same, from an `earlier` answer to constraints that were much like these.
pub fn refine(rig: &Rig, start: &HandPose, earlier: &HandPose, constraints: &impl Constraints) -> HandPose {
    solve(rig, [start, earlier], constraints, &HARDNESS[2..])
}

fn solve(rig: &Rig, [start, guess]: [&HandPose; 2], constraints: &impl Constraints, stages: &[f64]) -> HandPose {
    let (freedoms, mut collider) = (freedoms(), Collider::new(rig));
    let [first, guess]: [Vec<f64>; 2] = [start, guess]
        .map(|pose| freedoms.iter().map(|&(role, angle)| pose.angles(rig, role).0[angle].into()).collect());
    let range = |(&(role, angle), &first): (&(Role, usize), &f64)| {
        let (least, most) = rig.limits(role)[angle].clone().into_inner();
        let slack = constraints.slack(role, angle).map_or(180.0, f64::from);
        [f64::from(least).min(first).max(first - slack), f64::from(most).max(first).min(first + slack)]
    };
    let ranges: Vec<[f64; 2]> = freedoms.iter().zip(&first).map(range).collect();
    let limited = |at: usize, value: f64| value.clamp(ranges[at][0], ranges[at][1]);
    let rest: Vec<Angles> = start.rotations.iter().map(|&rotation| Angles::of(rotation)).collect();
    let posed = |values: &[f64]| {
        let (mut angles, mut pose) = (rest.clone(), start.clone());
        freedoms
            .iter()
            .zip(values)
            .for_each(|(&(role, angle), &value)| angles[rig.joint(role)].0[angle] = value as f32);
        freedoms
            .iter()
            .filter(|(_, angle)| *angle == 0)
            .for_each(|&(role, _)| pose.rotations[rig.joint(role)] = angles[rig.joint(role)].rotation());
        pose
    };
    let mut errors = |values: &[f64], hardness: f64| -> Vec<f64> {
        let mut errors = vec![0.0; collider.pairs.len()];
        let hand = collider.place(&posed(values));
        hand.within(-PRESS).for_each(|encounter| {
            errors[encounter.pair] = 1000.0 * hardness * f64::from(encounter.approach.gap + PRESS)
        });
        errors
            .extend(constraints.gaps(hand).into_iter().map(|gap| 500.0 * hardness.min(6.0) * f64::from(gap.max(0.0))));
        errors.extend(
            constraints.misses(hand).into_iter().flat_map(|miss| miss.to_array()).map(|miss| 1000.0 * f64::from(miss)),
        );
        errors.extend(values.iter().zip(&first).map(|(value, first)| STIFFNESS * (value - first)));
        errors
    };
    let solve = |values, hardness| minimise(values, limited, |values| errors(values, hardness));
    let values = stages.iter().copied().fold(guess, solve);
    posed(&values)
}
