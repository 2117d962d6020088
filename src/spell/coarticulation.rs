//! Lets a sign lean toward its neighbours, as a fluent signer's does.
//!
//! The wrist and thumb drift toward the signs on each side (Jerde, Soechting and Flanders, 2003), and
//! a raised little finger spreads to them (Keane, Brentari and Riggle, 2015). The other fingers never
//! lean, and nor does a feature that is all that parts a sign from another.

use glam::{Quat, Vec3};

use crate::alphabet::{Alphabet, PerSign, SignId};
use crate::motion::{Collider, HandPose};
use crate::rig::{Digit, Rig, Role};

/// Two digits whose tips are nearer than this, in metres, look alike.
const ALIKE_TIPS: f32 = 0.024;
/// And two hands turned by less than this, in radians.
const ALIKE_TURN: f32 = 0.5;
/// It begins at the first of these speeds, and is at its strongest from the second.
const SPEEDS: [f32; 2] = [1.0, 6.0];
/// Degrees straighter than this sign's own that make a neighbour's little finger a raised one.
const RAISED: f32 = 45.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Orientation,
    Digit(Digit),
}

/// What may lean: the share of the way to each neighbour, and the most that a joint turns, in degrees.
const LEANINGS: [(Feature, f32, f32); 3] = [
    (Feature::Orientation, 0.1, 7.0),
    (Feature::Digit(Digit::Thumb), 0.1, 5.0),
    (Feature::Digit(Digit::Little), 0.22, 18.0),
];

impl Feature {
    fn roles(self) -> [Role; 3] {
        match self {
            Self::Orientation => [Role::Elbow, Role::Forearm, Role::Wrist],
            Self::Digit(digit) => [Role::Base(digit), Role::Mid(digit), Role::End(digit)],
        }
    }
}

/// A sign's hand as a reader takes it in.
struct Outline {
    orientation: Quat,
    /// In the wrist's frame.
    tips: [Vec3; 5],
}

impl Outline {
    fn of(pose: &HandPose, rig: &Rig) -> Self {
        let frames = pose.frames(rig);
        let wrist = frames[rig.joint(Role::Wrist)];
        let tips = Digit::ALL.map(|digit| wrist.inverse().point(frames[rig.joint(Role::Tip(digit))].origin));
        Self { orientation: wrist.rotation, tips }
    }

    fn differences(&self, other: &Self) -> Vec<Feature> {
        let digits = Digit::ALL
            .into_iter()
            .filter(|&digit| self.tips[digit as usize].distance(other.tips[digit as usize]) > ALIKE_TIPS);
        let turned = self.orientation.angle_between(other.orientation) > ALIKE_TURN;
        digits.map(Feature::Digit).chain(turned.then_some(Feature::Orientation)).collect()
    }
}

/// For each sign of an alphabet, the features that must stay as the table has them.
#[derive(Debug)]
pub struct Coarticulation(PerSign<Vec<Feature>>);

impl Coarticulation {
    pub fn new(alphabet: &Alphabet) -> Self {
        let table = &alphabet.table;
        let outlines = table.per_sign(|sign| Outline::of(alphabet.form(Some(sign)).active.first(), &alphabet.rig));
        Self(table.per_sign(|sign| {
            let differences = table.letters().map(|other| outlines[sign].differences(&outlines[other]));
            let deciding = differences.filter(|features| features.len() == 1).flatten();
            let touches = |&digit: &Digit| table[sign].contacts.iter().any(|contact| contact.involves(digit));
            deciding.chain(Digit::ALL.into_iter().filter(touches).map(Feature::Digit)).collect()
        }))
    }

    /// The pose of a still `sign` between its `neighbours`, at `speed` letters a second.
    pub fn pose(&self, alphabet: &Alphabet, sign: SignId, neighbours: &[&HandPose], speed: f32) -> HandPose {
        let (rig, own) = (&*alphabet.rig, alphabet.form(Some(sign)).active.first());
        let strength = ((speed - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).clamp(0.0, 1.0);
        let mut pose = own.clone();
        for (feature, share, most) in LEANINGS.into_iter().filter(|(feature, ..)| !self.0[sign].contains(feature)) {
            let little = |pose: &HandPose| pose.angles(rig, Role::Mid(Digit::Little)).0[0];
            let draws = |neighbour: &&&HandPose| {
                feature != Feature::Digit(Digit::Little) || little(neighbour) < little(own) - RAISED
            };
            let pulls: Vec<_> = neighbours.iter().filter(draws).map(|neighbour| neighbour.since(own, 1.0)).collect();
            if pulls.is_empty() || strength == 0.0 {
                continue;
            }
            let mut leaning = pose.clone();
            for joint in feature.roles().map(|role| rig.joint(role)) {
                let pull = pulls.iter().map(|pull| pull.spins[joint]).sum::<Vec3>() * share;
                leaning.rotations[joint] *= Quat::from_scaled_axis(pull.clamp_length_max(most.to_radians()) * strength);
            }
            if feature == Feature::Orientation || !sinks_deeper(rig, &pose, &leaning) {
                pose = leaning;
            }
        }
        pose
    }
}

fn sinks_deeper(rig: &Rig, before: &HandPose, after: &HandPose) -> bool {
    let mut collider = Collider::new(rig);
    collider.place(after).overlap() > collider.place(before).overlap() + 1e-5
}
