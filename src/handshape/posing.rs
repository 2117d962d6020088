//! The pose of a rig that a hand's landmarks show.

use glam::{Quat, Vec3};

use super::{Calibration, Handshape, knuckle, palm_length, tip};
use crate::motion::{self, Collider, Constraints, HandPose, minimise};
use crate::rig::{Angles, Digit, Rig, Role};

/// What a miss counts for, against the stiffness that keeps a hidden digit as it began.
const TRUST: f32 = 0.22;
/// A camera judges depth poorly.
const DEPTH: Vec3 = Vec3::new(1.0, 1.0, 0.6);
/// A finger's last joint bends by about this share of the one before.
const COUPLING: f32 = 0.6;
/// Poses that are tried as beginnings.
const STARTS: usize = 3;
/// Palms between the thumb's tip and a finger's, within which they are taken to touch.
const TOUCHING: f32 = 0.24;
/// The arm's angles, each with what a degree of it costs. People turn the forearm far more readily than they lean it.
const ARM: [(Role, usize, f64); 5] = [
    (Role::Elbow, 0, 0.2),
    (Role::Elbow, 1, 0.2),
    (Role::Forearm, 2, 0.01),
    (Role::Wrist, 0, 0.12),
    (Role::Wrist, 1, 0.25),
];

/// Where landmarks come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Tracker,
    /// A skeleton's own joints.
    Exact,
}

impl Origin {
    fn view_of(self, points: &super::Landmarks) -> Handshape {
        let hand = Handshape::of(points);
        if self == Self::Tracker { Calibration::built_in().bias.applied(&hand) } else { hand }
    }
}

struct Target<'a> {
    hand: &'a Handshape,
    origin: Origin,
    touching: Vec<Digit>,
}

impl Constraints for Target<'_> {
    fn gaps(&self, hand: &Collider) -> Vec<f32> {
        let ball = |digit| hand.capsules[hand.rig.bone(Role::End(digit))].tip();
        self.touching.iter().map(|&finger| ball(Digit::Thumb).approach(&ball(finger)).gap).collect()
    }

    fn misses(&self, hand: &Collider) -> Vec<Vec3> {
        let mut origins = Role::landmarks().map(|role| hand.frames[hand.rig.joint(role)].origin);
        let points = std::array::from_fn(|_| origins.next().unwrap_or_default());
        let (posed, target, scale) = (self.origin.view_of(&points), self.hand, TRUST * palm_length(&points));
        let step = |hand: &Handshape, [from, to]: [usize; 2]| hand.local(to) - hand.local(from);
        let weighed = |miss: Vec3| target.axes * miss * DEPTH * scale;
        // Fingers differ in length, so the way that each bone points counts, and not where it ends.
        let bones = Digit::ALL.into_iter().flat_map(|digit| (knuckle(digit)..tip(digit)).map(|at| [at, at + 1]));
        let of_bones = bones.map(|bone| {
            let own = step(&posed, bone);
            weighed(1.5 * (own - step(target, bone).normalize_or_zero() * own.length()))
        });
        // The thumb is placed by what it lies beside.
        let of_thumb = (knuckle(Digit::Index)..21).map(|other| {
            let wanted = step(target, [tip(Digit::Thumb), other]);
            weighed(step(&posed, [tip(Digit::Thumb), other]) - wanted) * 0.12 / (0.15 + wanted.length_squared())
        });
        // The gaps between the fingertips part signs that are otherwise the same.
        let of_gaps =
            [8, 12, 16].map(|at| Vec3::X * 2.0 * scale * (step(&posed, [at, at + 4]) - step(target, [at, at + 4])));
        let bend = |at: usize| (points[at] - points[at - 1]).angle_between(points[at + 1] - points[at]);
        let of_coupling = Digit::FINGERS
            .map(|finger| Vec3::X * 0.15 * scale * (bend(tip(finger) - 1) - COUPLING * bend(tip(finger) - 2)));
        of_bones.chain(of_thumb).chain(of_gaps).chain(of_coupling).collect()
    }
}

/// The pose within the rig's limits, with no part inside another, that is most like `hand`; and the fingers whose tips
/// touch the thumb's in it. It begins from the nearest of the `known` poses, which fill in what the hand hides.
pub fn pose_of(hand: &Handshape, origin: Origin, rig: &Rig, known: &[HandPose]) -> (HandPose, Vec<Digit>) {
    let thumb = hand.points[tip(Digit::Thumb)];
    // The tips of a fist lie near the thumb's too, but behind it.
    let touches = |&finger: &Digit| hand.points[tip(finger)].distance(thumb) < TOUCHING && hand.reach(finger) > 1.05;
    let target = Target { hand, origin, touching: Digit::FINGERS.into_iter().filter(touches).collect() };
    let mut collider = Collider::new(rig);
    let mut with_error = |pose: HandPose| {
        (target.misses(collider.place(&pose)).into_iter().map(Vec3::length_squared).sum::<f32>(), pose)
    };
    let mut starts: Vec<_> = known.iter().cloned().chain([HandPose::rest(rig)]).map(&mut with_error).collect();
    starts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let fitted = starts.iter().take(STARTS).map(|(_, start)| with_error(motion::fit(rig, start, &target)));
    let (_, mut pose) = fitted.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_else(|| starts[0].clone());
    turn_arm(&mut pose, hand, origin, rig);
    (pose, target.touching)
}

/// Has the palm face as the `hand`'s does.
fn turn_arm(pose: &mut HandPose, hand: &Handshape, origin: Origin, rig: &Rig) {
    let set = |pose: &mut HandPose, values: &[f64]| {
        for joint in [Role::Elbow, Role::Forearm, Role::Wrist] {
            let mut angles = Angles::default();
            let own = ARM.iter().zip(values).filter(|((role, ..), _)| *role == joint);
            own.for_each(|(&(_, angle, _), &value)| angles.0[angle] = value as f32);
            pose.rotations[rig.joint(joint)] = angles.rotation();
        }
    };
    let limited = |at: usize, value: f64| {
        let (least, most) = ARM[at].0.limits()[ARM[at].1].clone().into_inner();
        value.clamp(least.into(), most.into())
    };
    let mut errors = |values: &[f64]| {
        set(pose, values);
        let turn = Quat::from_mat3(&(origin.view_of(&pose.landmarks(rig)).axes * hand.axes.transpose()));
        let miss = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis().to_array();
        let efforts = ARM.iter().zip(values).map(|((.., cost), value)| cost * value);
        miss.into_iter().map(|miss| f64::from(miss.to_degrees())).chain(efforts).collect::<Vec<f64>>()
    };
    let tries = [20.0, 90.0, 160.0].map(|twist| {
        let values = minimise(vec![0.0, 0.0, twist, 0.0, 0.0], limited, &mut errors);
        (errors(&values).iter().map(|error| error * error).sum::<f64>(), values)
    });
    tries.iter().min_by(|a, b| a.0.total_cmp(&b.0)).inspect(|(_, values)| set(pose, values));
}
