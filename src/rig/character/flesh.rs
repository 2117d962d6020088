//! What a character's own mesh says of its fingers: which it has, where they end, and how thick they are.

use glam::{Vec3, Vec3Swizzles};

use super::patches::{Patches, SPACING};
use super::surface::Surface;
use crate::rig::{Digit, Frame, Part, Rig, Role};

/// Metres from a bone beyond which a surface is not its flesh.
const THICKEST: f32 = 0.035;
/// Metres by which a capsule may be moved off its bone. Riggers often lay a bone just under the back of its finger.
const OFF_CENTRE: f32 = 0.012;
/// Metres by which one finger's may be moved sideways from where the others' are, since their room is measured there.
const OUT_OF_LINE: f32 = 0.002;
/// The least and the most that a digit's thickness may be, against the built-in hand's.
const GIRTHS: [f32; 2] = [0.5, 1.15];

/// A capsule lies so far inside its flesh, which is soft and seldom round. The flesh can then always be made to touch.
const INSIDE: f32 = 0.83;
/// Metres by which it ends short of a tip, which is often pointed.
const SHORT: f32 = 0.0015;

/// The digits of a surface, in the file's own pose.
#[derive(Clone, Copy)]
pub struct Flesh<'a> {
    pub surface: &'a Surface,
    pub patches: &'a Patches,
}

impl Flesh<'_> {
    /// A digit's, from one of its joints on. Its arm's carriers begin at `first`.
    pub fn of_digit(self, rig: &Rig, first: usize, digit: Digit, from: usize) -> Vec<Vec3> {
        let carriers: Vec<usize> = digit.chain()[from..].iter().map(|&role| first + rig.joint(role)).collect();
        self.patches.placed(self.surface, &carriers, None).into_iter().map(|[point, _]| point).collect()
    }
}

/// Whether `flesh` lies along the bone between two joints. A marker at each joint is too small to, or far too large.
pub fn covers(flesh: &[Vec3], from: Vec3, to: Vec3) -> bool {
    let (middle, bone) = (from.midpoint(to), to - from);
    let is_beside = |point: &&Vec3| (**point - middle).dot(bone).abs() < 0.08 * bone.length_squared();
    let (near, far): (Vec<Vec3>, _) =
        flesh.iter().filter(is_beside).partition(|point| point.distance(middle) < THICKEST);
    near.len() > far.len()
}

/// Metres that `flesh` reaches from a digit's last joint, along its `heading`.
pub fn reach(flesh: &[Vec3], end: Vec3, heading: Vec3) -> Option<f32> {
    let is_near = |offset: &Vec3| offset.reject_from_normalized(heading).length() < THICKEST;
    flesh.iter().map(|point| *point - end).filter(is_near).map(|offset| offset.dot(heading)).reduce(f32::max)
}

/// The middle of the flesh's cross-section at a place along a bone, and the radius of the largest ball in it.
fn section(flesh: &[Vec3], bind: &Frame, along: f32) -> Option<(Vec3, f32)> {
    let to_bone = bind.inverse();
    let around = flesh.iter().map(|&point| to_bone.point(point));
    let around = around.filter(|point| (point.y - along).abs() < 1.2 * SPACING && point.xz().length() < THICKEST);
    let (low, high) = around.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
    let radius = (high - low).xz().min_element() / 2.0;
    (radius > 0.002).then(|| (low.midpoint(high).with_y(0.0).clamp_length_max(OFF_CENTRE), radius))
}

/// Lays each digit's capsules inside its flesh, so that where they touch, the flesh does. None is thicker than leaves
/// room for its neighbours.
pub fn fit_capsules(rig: &mut Rig, binds: &[Frame], flesh: Option<Flesh>) {
    let knuckles = Digit::FINGERS.map(|digit| {
        (binds[rig.joint(Role::Base(digit))].origin, rig.solids[rig.bone(Role::Base(digit))].capsule.radii[0])
    });
    let room = |pair: &[(Vec3, f32)]| 0.96 * (pair[0].0.x - pair[1].0.x).abs() / (pair[0].1 + pair[1].1);
    let room = knuckles.windows(2).map(room).fold(GIRTHS[1], f32::min);
    let measured = Digit::ALL.map(|digit| {
        let flesh = flesh.map(|flesh| flesh.of_digit(rig, 0, digit, 0)).unwrap_or_default();
        [Role::Mid(digit), Role::End(digit)].map(|role| {
            let capsule = rig.solids[rig.bone(role)].capsule;
            // The last bone is measured where its tip's ball is, since that is what touches.
            let share = if role == Role::End(digit) { 1.0 } else { 0.5 };
            let (middle, radius) = section(&flesh, &binds[rig.joint(role)], capsule.point_at(share).y)?;
            Some((middle - capsule.point_at(share).with_y(0.0), INSIDE * radius / capsule.radius_at(share)))
        })
    });
    let aside = measured[1..].as_flattened().iter().flatten().map(|(offset, _)| offset.x).sum::<f32>() / 8.0;
    for (digit, measured) in Digit::ALL.into_iter().zip(measured) {
        let most = if digit == Digit::Thumb { GIRTHS[1] } else { room }.max(GIRTHS[0]);
        for solid in rig.solids.iter_mut().filter(|solid| solid.part.digit() == Some(digit)) {
            let is_last = solid.part == Part::Bone(digit, 2);
            let (offset, factor) = measured[usize::from(is_last)].or(measured[0]).unwrap_or((Vec3::ZERO, 1.0));
            let (factor, capsule) = (factor.clamp(GIRTHS[0], most), &mut solid.capsule);
            if is_last {
                capsule.ends[1].y += capsule.radii[1] * (1.0 - factor) - flesh.map_or(0.0, |_| SHORT);
            }
            let in_line = offset.with_x(offset.x.clamp(aside - OUT_OF_LINE, aside + OUT_OF_LINE));
            // A first bone begins in the palm, which stays where it is.
            let ends = capsule.ends.iter_mut().skip(usize::from(solid.part == Part::Bone(digit, 0)));
            ends.for_each(|end| *end += if digit == Digit::Thumb { offset } else { in_line });
            capsule.radii = capsule.radii.map(|radius| radius * factor);
        }
    }
}

/// Metres by which the flesh of the digits stands out of their capsules, at the most.
pub fn proudness(rig: &Rig, binds: &[Frame], flesh: Flesh) -> f32 {
    let of_digit = |digit: Digit| {
        let own = rig.solids.iter().filter(|solid| solid.part.digit() == Some(digit));
        let capsules: Vec<_> = own.map(|solid| solid.capsule.placed(&binds[solid.joint])).collect();
        let outside = |point: Vec3| {
            let shares = capsules.iter().map(|capsule| (capsule, capsule.share_nearest(point)));
            shares
                .map(|(one, share)| point.distance(one.point_at(share)) - one.radius_at(share))
                .fold(THICKEST, f32::min)
        };
        flesh.of_digit(rig, 0, digit, 1).into_iter().map(outside).fold(0.0, f32::max)
    };
    Digit::ALL.into_iter().map(of_digit).fold(0.0, f32::max)
}
