//! The joints that follow a dragged end point, and the ways in which each may turn.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::{Figure, Local};
use crate::rig::{Digit, Role};

const MAX_JOINTS: usize = 12;
/// Radians. A limb that is bent less shows no side to bend to.
const NEARLY_STRAIGHT: f32 = 0.2;
/// Radians. A limb cannot fold quite flat.
const MOST_BENT: f32 = 0.92 * PI;
/// How much less readily a shoulder's girdle moves than the arm does.
const GIRDLE: f32 = 40.0;
/// How much less readily a finger twists than it bends.
const TWIST: f32 = 12.0;

/// One angle that the solver may change, in radians.
#[derive(Clone, Copy)]
pub struct Freedom {
    /// In its joint's frame, after the freedoms before it.
    pub axis: Vec3,
    pub start: f32,
    pub range: [f32; 2],
    pub stiffness: f32,
    /// Whether it bends the limb in the middle.
    pub folds: bool,
}

/// A joint on the way from the top of the chain to its end.
pub struct Link {
    pub joint: usize,
    /// Its frame in its parent's is `mount`, `base`, its freedoms in order, and `stretch`.
    pub mount: Affine3A,
    pub base: Quat,
    pub freedoms: Vec<Freedom>,
    pub stretch: Affine3A,
}

impl Figure {
    /// The joints that turn when `end` is dragged, from the top down. With none, it can only be moved in its parent.
    pub fn chain(&self, end: usize) -> Vec<usize> {
        let above = || self.lineage(end).skip(1).filter(|&joint| self.joints[joint].bends);
        let mut chain: Vec<usize> =
            above().take_while(|&joint| !self.joints[joint].branches).take(MAX_JOINTS).collect();
        if self.rig().is_some() && chain.is_empty() {
            // A knuckle turns the wrist.
            chain.extend(above().next());
        } else if self.rig().is_none() && chain.last().is_some_and(|&top| self.is_stand(top)) && chain.len() != 2 {
            chain.pop();
        }
        chain.reverse();
        chain
    }

    /// Whether a joint only places the whole of something.
    fn is_stand(&self, joint: usize) -> bool {
        self.joints[joint].limits.is_none() && !self.lineage(joint).skip(1).any(|above| self.joints[above].bends)
    }

    /// Whether a joint is the far end of a limb, where a handle is wanted.
    pub fn is_end(&self, joint: usize) -> bool {
        let own = &self.joints[joint];
        let holds_joints =
            || self.joints[joint + 1..].iter().any(|other| other.parent == Some(joint) && other.is_named);
        let is_outermost = own.sole.is_some() || own.branches || !holds_joints();
        own.is_named && is_outermost && self.chain(joint).len() > 1
    }

    /// The way from the top of `end`'s chain down to `end`, which is last and has no freedoms.
    pub(super) fn links(&self, pose: &[Local], end: usize) -> Vec<Link> {
        let chain = self.chain(end);
        let mut way: Vec<usize> =
            self.lineage(end).take_while(|joint| chain.first().is_some_and(|top| joint >= top)).collect();
        way.reverse();
        let points: Vec<usize> = chain.iter().copied().chain([end]).collect();
        let middle = self.middle(&points);
        let link = |joint: usize| {
            let (own, local) = (&self.joints[joint], &pose[joint]);
            let place = chain.iter().position(|&bending| bending == joint);
            let stiffness = if place.zip(middle).is_some_and(|(at, middle)| at + 1 < middle) { GIRDLE } else { 1.0 };
            let free = |axis| Freedom { axis, start: 0.0, range: [-PI, PI], stiffness, folds: false };
            let (base, freedoms) = match (place, own.limits) {
                (None, _) => (local.rotation(), Vec::new()),
                (Some(at), Some(limits)) => (Quat::IDENTITY, self.limited_freedoms(joint, local, limits, at > 0)),
                (Some(at), None) if at > 0 && (own.hinge.is_some() || middle == Some(at)) => {
                    (local.rotation(), vec![self.hinge(pose, [points[at - 1], joint, points[at + 1]])])
                }
                (Some(_), None) => (local.rotation(), [Vec3::X, Vec3::Z, Vec3::Y].map(free).into()),
            };
            Link { joint, mount: own.mount(local), base, freedoms, stretch: Affine3A::from_mat3(own.stretch(local)) }
        };
        way.into_iter().map(link).collect()
    }

    fn limited_freedoms(&self, joint: usize, local: &Local, [least, most]: [Vec3; 2], folds: bool) -> Vec<Freedom> {
        let is_finger = self
            .rig()
            .is_some_and(|rig| Digit::FINGERS.map(|digit| Some(Role::Base(digit))).contains(&rig.joints[joint].role));
        let freedom = |axis: usize| {
            let range = [least[axis], most[axis]].map(f32::to_radians);
            Freedom {
                axis: Vec3::AXES[axis],
                start: local.angles[axis].to_radians().clamp(range[0], range[1]),
                range,
                stiffness: if is_finger && axis == 1 { TWIST } else { 1.0 },
                folds,
            }
        };
        [0, 2, 1].map(freedom).into_iter().filter(|freedom| freedom.range != [0.0; 2]).collect()
    }

    /// The knee or the elbow among `points`, unless the file gives hinges: the one between the longest bones.
    fn middle(&self, points: &[usize]) -> Option<usize> {
        let bone = |at: usize| self.rest[points[at - 1]].translation.distance(self.rest[points[at]].translation);
        let longest = (1..points.len() - 1)
            .map(|at| (at, bone(at).min(bone(at + 1))))
            .reduce(|a, b| if b.1 > a.1 { b } else { a });
        longest.map(|(at, _)| at).filter(|&at| self.joints[points[at]].hinge.is_none())
    }

    /// A middle joint goes on bending the way that it is bent, or was modelled. Where it is straight, a knee goes
    /// forward and an elbow back, as figures face +z.
    fn hinge(&self, pose: &[Local], [above, joint, below]: [usize; 3]) -> Freedom {
        let bones = |frames: [Affine3A; 3]| {
            let inward = frames[1].inverse();
            [-inward.transform_point3a(frames[0].translation), inward.transform_point3a(frames[2].translation)]
                .map(|bone| Vec3::from(bone).normalize_or_zero())
        };
        let [now, at_rest] = [
            [above, joint, below].map(|joint| self.frame(pose, Some(joint))),
            [above, joint, below].map(|joint| self.rest[joint]),
        ]
        .map(bones);
        let bent = |[upper, lower]: [Vec3; 2]| Some(upper.cross(lower)).filter(|axis| axis.length() > NEARLY_STRAIGHT);
        let is_leg = self.joints[below].sole.is_some();
        let forward = self.rest[joint].inverse().transform_vector3(if is_leg { Vec3::Z } else { Vec3::NEG_Z });
        let axis = self.joints[joint].hinge.or(bent(now)).or(bent(at_rest)).unwrap_or(forward.cross(at_rest[0]));
        let axis = axis.try_normalize().unwrap_or(at_rest[0].normalize_or(Vec3::Y).any_orthonormal_vector());
        let bend = now[0].cross(now[1]).dot(axis).atan2(now[0].dot(now[1]));
        let most = if self.joints[joint].hinge.is_some() { 0.55 * PI } else { MOST_BENT };
        Freedom { axis, start: 0.0, range: [(-bend).min(0.0), (most - bend).max(0.0)], stiffness: 1.0, folds: true }
    }
}
