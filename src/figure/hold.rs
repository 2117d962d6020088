//! Keeps end points where they are anchored, and feet out of the floor.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{Figure, Local};

/// Rounds in which one hold may follow another that has moved.
const MAX_ROUNDS: usize = 6;
/// A share of the figure's size. Less than this is no move.
const STILL: f32 = 1e-5;

/// What a place is fixed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Whatever the limb grows from.
    Body,
    World,
    /// Another joint.
    Tether(usize),
}

/// A joint that is kept at a place. One with a chain reaches for it; any other is carried there, and turned too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub joint: usize,
    pub anchor: Anchor,
    /// In the anchor's frame.
    pub place: Local,
}

fn rotation_of(frame: Affine3A) -> Quat {
    let [x, y] = [frame.x_axis, frame.y_axis].map(Vec3::from);
    let axes = || {
        let (x, z) = (x.try_normalize()?, x.cross(y).try_normalize()?);
        Some(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)))
    };
    axes().unwrap_or_default()
}

impl Figure {
    /// Whether `joint` can be held by `anchor`. Nothing can follow what it carries itself.
    pub fn can_hold(&self, joint: usize, anchor: Anchor) -> bool {
        let top = self.chain(joint).first().copied();
        let is_circular =
            matches!(anchor, Anchor::Tether(other) if self.lineage(other).any(|above| above == top.unwrap_or(joint)));
        (top.is_some() || self.slides(joint)) && !is_circular
    }

    /// The anchor's frame in the world, without its scale, so that places stay in metres.
    pub fn anchorage(&self, pose: &[Local], joint: usize, anchor: Anchor) -> Affine3A {
        let frame = match anchor {
            Anchor::World => return Affine3A::IDENTITY,
            Anchor::Body => self.frame(pose, self.joints[self.chain(joint).first().copied().unwrap_or(joint)].parent),
            Anchor::Tether(other) => self.frame(pose, Some(other)),
        };
        Affine3A::from_rotation_translation(rotation_of(frame), frame.translation.into())
    }

    /// The hold that keeps `joint` just where it is.
    pub fn hold_here(&self, pose: &[Local], joint: usize, anchor: Anchor) -> Hold {
        let frame = self.anchorage(pose, joint, anchor).inverse() * self.frame(pose, Some(joint));
        let mut place = Local { shift: frame.translation.into(), ..Local::REST };
        if self.chain(joint).is_empty() {
            place.turn_to(rotation_of(frame));
        }
        Hold { joint, anchor, place }
    }

    /// Brings `joint`'s pivot to `target` in the world, or as near as it can. A foot stays as level as it was.
    pub fn drag(&self, pose: &mut [Local], joint: usize, target: Vec3) {
        let before = self.frame(pose, Some(joint));
        if !self.chain(joint).is_empty() {
            self.reach(pose, joint, target);
            if self.joints[joint].sole.is_some() && self.joints[joint].bends {
                self.face(pose, joint, rotation_of(before));
            }
        } else if self.slides(joint) {
            let inward = self.frame(pose, self.joints[joint].parent).inverse();
            let shift = inward.transform_point3(target) - self.joints[joint].origin;
            pose[joint].shift = if shift.is_finite() { shift } else { pose[joint].shift };
        }
    }

    /// Turns `joint` to `rotation` in the world, within its limits.
    fn face(&self, pose: &mut [Local], joint: usize, rotation: Quat) {
        let now = rotation_of(self.frame(pose, Some(joint)));
        let local = &mut pose[joint];
        local.turn_to(local.rotation() * now.inverse() * rotation);
        local.angles = self.joints[joint].limited(local.angles);
    }

    /// Meets the `holds`, and then lifts any foot that is under the floor.
    pub fn settle(&self, pose: &mut [Local], holds: &[Hold]) {
        // One that hangs on another's limb is met again after that has moved.
        let mut met: Vec<Option<[Affine3A; 2]>> = vec![None; holds.len()];
        for _ in 0..MAX_ROUNDS {
            let mut has_moved = false;
            for (&Hold { joint, anchor, place }, met) in holds.iter().zip(&mut met) {
                let frames = [anchor, Anchor::Body].map(|anchor| self.anchorage(pose, joint, anchor));
                let is_same =
                    |last: [Affine3A; 2]| (0..2).all(|at| last[at].abs_diff_eq(frames[at], STILL * self.size));
                if met.replace(frames).is_some_and(is_same) {
                    continue;
                }
                has_moved = true;
                self.drag(pose, joint, frames[0].transform_point3(place.shift));
                if self.chain(joint).is_empty() {
                    self.face(pose, joint, rotation_of(frames[0]) * place.rotation());
                }
            }
            if !has_moved {
                break;
            }
        }
        for foot in (0..self.joints.len()).filter(|&joint| self.joints[joint].sole.is_some()) {
            let place = self.pivot(pose, foot);
            if place.y < self.lowest(foot) - 3.0 * STILL * self.size {
                self.drag(pose, foot, place);
            }
        }
    }
}
