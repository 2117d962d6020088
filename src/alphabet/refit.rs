//! Makes a table's signs again for a hand of other proportions.
//!
//! The same angles would put a longer thumb in the wrong slot, or leave a ring open. So each sign is
//! seen on the hand that it was written for, and what lies beside what there is asked of the new one.

use std::ops::Range;

use super::contact::{Contact, Site};
use super::likeness::Likeness;
use crate::motion::{self, Collider, Gesture, HandPose};
use crate::rig::{Digit, Rig, Role};

/// Metres between two fingertips from which the gap is part of the sign, as C's is, up to where it is plain anyway.
const OPENINGS: Range<f32> = 0.01..0.045;
/// Metres that flesh may be apart, and be pressed in, for a contact to be left as it is.
const TOUCHING: Range<f32> = -0.002..0.0008;
/// How often a pose is solved again for what a character's mesh does.
const ROUNDS: usize = 4;
/// Degrees by which a character's straight fingers may flex, and spread, to point as the model's do.
const AIMING: [f32; 2] = [10.0, 0.0];

/// The gaps between the thumb's tip and the fingers' that a `pose` has, with their widths.
pub fn openings(rig: &Rig, pose: &HandPose) -> Vec<(Contact, f32)> {
    let capsules: Vec<_> = rig.capsules(&pose.frames(rig)).collect();
    let rings = Digit::FINGERS.map(|finger| Contact([Site::Tip(Digit::Thumb), Site::Tip(finger)]));
    let is_clear = |ring: &Contact| {
        Contact(ring.0.map(|site| site.digit().map_or(site, Site::Digit))).gap(rig, &capsules) >= OPENINGS.start
    };
    let widths = rings.into_iter().filter(is_clear).map(|ring| (ring, ring.gap(rig, &capsules)));
    widths.filter(|(_, width)| OPENINGS.contains(width)).collect()
}

/// Solves a character's pose, and then again until its own flesh touches where it should, and keeps its `openings`.
fn solve_on_flesh(rig: &Rig, start: &HandPose, mut wanted: Likeness, openings: Vec<(Contact, f32)>) -> HandPose {
    // Straight fingers are aimed first, or a short thumb would pull them down to itself.
    let mut aim = wanted.clone();
    (aim.contacts, aim.slack) = (Vec::new(), AIMING);
    let (aimed, mut start) = (motion::refine(rig, start, start, &aim), start.clone());
    for joint in wanted.straight_fingers.iter().map(|&digit| rig.joint(Role::Base(digit))) {
        start.rotations[joint] = aimed.rotations[joint];
    }
    let mut pose = motion::fit(rig, &start, &wanted);
    for _ in 0..ROUNDS {
        let (capsules, mut is_settled): (Vec<_>, _) = (rig.capsules(&pose.frames(rig)).collect(), true);
        for (contact, apart) in &mut wanted.contacts {
            let Some(gap) = contact.gap_of_flesh(rig, &pose).filter(|gap| !TOUCHING.contains(gap)) else { continue };
            let better = (contact.gap(rig, &capsules) - gap + TOUCHING.start.midpoint(TOUCHING.end)).max(0.0);
            is_settled &= (better - apart.unwrap_or(0.0)).abs() < 0.0003;
            *apart = Some(better);
        }
        for &(ring, width) in &openings {
            let between = ring.gap(rig, &capsules);
            let lacking = 0.8 * width - ring.gap_of_flesh(rig, &pose).unwrap_or(between);
            if lacking > 0.002 {
                wanted.openings.retain(|(known, _)| *known != ring);
                wanted.openings.push((ring, between + lacking));
                is_settled = false;
            }
        }
        if is_settled {
            break;
        }
        pose = motion::refine(rig, &start, &pose, &wanted);
    }
    pose
}

/// A `gesture` whose angles are meant for the `usual` hand, on `rig`.
pub fn refit(gesture: &Gesture, contacts: &[Contact], usual: &Rig, rig: &Rig) -> Gesture {
    let (mut model, mut gesture) = (Collider::new(usual), gesture.clone());
    let fixed = Digit::FINGERS.map(Role::Palm).into_iter().filter(|&role| rig.lacks(role));
    let fixed: Vec<usize> = fixed.map(|role| rig.joint(role)).collect();
    let digits = Digit::ALL.into_iter().flat_map(Digit::chain).map(|role| rig.joint(role));
    let digits: Vec<usize> = digits.chain(fixed.iter().copied()).collect();
    // Many keys share a handshape, and must go on sharing it.
    let mut done: Vec<(HandPose, HandPose)> = Vec::new();
    for key in &mut gesture.keys {
        let known = done
            .iter()
            .position(|(before, _)| digits.iter().all(|&joint| before.rotations[joint] == key.rotations[joint]));
        let at = known.unwrap_or_else(|| {
            let meant = carried(key, rig, usual);
            let likeness = Likeness::new(rig, model.place(&meant), contacts);
            let mut flat = key.clone();
            fixed.iter().for_each(|&joint| flat.rotations[joint] = glam::Quat::IDENTITY);
            let solved = match rig.character {
                Some(_) => solve_on_flesh(rig, &flat, likeness, openings(usual, &meant)),
                None => motion::fit(rig, key, &likeness),
            };
            done.push((key.clone(), solved));
            done.len() - 1
        });
        digits.iter().for_each(|&joint| key.rotations[joint] = done[at].1.rotations[joint]);
    }
    gesture
}

/// The same angles on another rig.
pub fn carried(pose: &HandPose, from: &Rig, to: &Rig) -> HandPose {
    let mut carried = HandPose::rest(to).shifted(pose.shift);
    Role::all().for_each(|role| carried.rotations[to.joint(role)] = pose.rotations[from.joint(role)]);
    carried
}
