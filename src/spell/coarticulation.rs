//! Lets a sign lean toward its neighbours, as a fluent signer's does.
//!
//! The wrist and thumb drift toward the signs on each side (Jerde, Soechting and Flanders, 2003), and
//! a raised little finger spreads to them (Keane, Brentari and Riggle, 2015). In fluent spelling, what a sign does not
//! use sets out for the next. The index and middle fingers never lean, and nor does a feature that is all that parts a
//! sign from another.

use glam::{Quat, Vec3};

use super::Style;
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

/// The same for fluent spelling, toward the next sign. The sign before has `LINGERING` of that pull.
const ANTICIPATIONS: [(Feature, f32, f32); 4] = [
    (Feature::Orientation, 0.14, 10.0),
    (Feature::Digit(Digit::Thumb), 0.2, 9.0),
    (Feature::Digit(Digit::Little), 0.3, 28.0),
    (Feature::Digit(Digit::Ring), 0.16, 13.0),
];
const LINGERING: f32 = 0.3;
/// Degrees at its middle joint, under which a finger is held out or curved, and so is in use.
const CLOSED: f32 = 60.0;
/// The share of the way to any other letter that leaning may take a sign.
const MOST_TOWARD_ANOTHER: f32 = 0.2;
/// Metres of a fingertip's place that a radian of the hand's turn is worth to a reader.
const WORTH_OF_A_TURN: f32 = 0.06;

impl Feature {
    fn roles(self) -> [Role; 3] {
        match self {
            Self::Orientation => [Role::Elbow, Role::Forearm, Role::Wrist],
            Self::Digit(digit) => [Role::Base(digit), Role::Mid(digit), Role::End(digit)],
        }
    }
}

/// A sign's hand as a reader takes it in.
#[derive(Debug)]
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

    /// How each fingertip, and then the hand's turn, must change to become `other`'s. It is in metres.
    fn way_to(&self, other: &Self) -> [Vec3; 6] {
        let turn = other.orientation * self.orientation.inverse();
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() * WORTH_OF_A_TURN;
        std::array::from_fn(|at| other.tips.get(at).map_or(turn, |tip| tip - self.tips[at]))
    }

    fn differences(&self, other: &Self) -> Vec<Feature> {
        let digits = Digit::ALL
            .into_iter()
            .filter(|&digit| self.tips[digit as usize].distance(other.tips[digit as usize]) > ALIKE_TIPS);
        let turned = self.orientation.angle_between(other.orientation) > ALIKE_TURN;
        digits.map(Feature::Digit).chain(turned.then_some(Feature::Orientation)).collect()
    }
}

#[derive(Debug)]
pub struct Coarticulation {
    outlines: PerSign<Outline>,
    /// For each sign, the features that must stay as the table has them.
    fixed: PerSign<Vec<Feature>>,
}

impl Coarticulation {
    pub fn new(alphabet: &Alphabet) -> Self {
        let table = &alphabet.table;
        let outlines = table.per_sign(|sign| Outline::of(alphabet.form(Some(sign)).active.first(), &alphabet.rig));
        let fixed = table.per_sign(|sign| {
            let others = table.letters().filter(|&other| other != table.main_form(sign));
            let differences = others.map(|other| outlines[sign].differences(&outlines[other]));
            let deciding = differences.filter(|features| features.len() == 1).flatten();
            let touches = |&digit: &Digit| table[sign].contacts.iter().any(|contact| contact.involves(digit));
            deciding.chain(Digit::ALL.into_iter().filter(touches).map(Feature::Digit)).collect()
        });
        Self { outlines, fixed }
    }

    /// The pose of a still `sign` between its `neighbours` in the word, the one before it and the next.
    pub fn pose(
        &self,
        alphabet: &Alphabet,
        sign: SignId,
        neighbours: [Option<&HandPose>; 2],
        style: &Style,
    ) -> HandPose {
        let (fluency, of_speed) = (style.fluency(), (style.speed - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0]));
        let pose = self.leaning(alphabet, sign, neighbours, of_speed.clamp(0.0, 1.0) * (1.0 - fluency));
        if fluency > 0.0 { self.anticipating(alphabet, sign, pose, neighbours, fluency) } else { pose }
    }

    fn leaning(
        &self,
        alphabet: &Alphabet,
        sign: SignId,
        neighbours: [Option<&HandPose>; 2],
        strength: f32,
    ) -> HandPose {
        let (rig, own) = (&*alphabet.rig, alphabet.form(Some(sign)).active.first());
        let mut pose = own.clone();
        for (feature, share, most) in LEANINGS.into_iter().filter(|(feature, ..)| !self.fixed[sign].contains(feature)) {
            let little = |pose: &HandPose| pose.angles(rig, Role::Mid(Digit::Little)).0[0];
            let draws = |neighbour: &&HandPose| {
                feature != Feature::Digit(Digit::Little) || little(neighbour) < little(own) - RAISED
            };
            let pulls: Vec<_> =
                neighbours.into_iter().flatten().filter(draws).map(|neighbour| neighbour.since(own, 1.0)).collect();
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

    /// Each feature goes as far as it can while the sign stays clear of itself and of every other letter.
    fn anticipating(
        &self,
        alphabet: &Alphabet,
        sign: SignId,
        mut pose: HandPose,
        neighbours: [Option<&HandPose>; 2],
        strength: f32,
    ) -> HandPose {
        let (rig, own) = (&*alphabet.rig, alphabet.form(Some(sign)).active.first());
        let ([before, next], outline) =
            (neighbours.map(|near| near.unwrap_or(own).since(own, 1.0)), Outline::of(own, rig));
        let is_free = |feature: &Feature| match *feature {
            _ if self.fixed[sign].contains(feature) => false,
            Feature::Orientation | Feature::Digit(Digit::Thumb) => true,
            Feature::Digit(finger) => own.angles(rig, Role::Mid(finger)).0[0] > CLOSED,
        };
        for (feature, share, most) in ANTICIPATIONS.into_iter().filter(|(feature, ..)| is_free(feature)) {
            let joints = feature.roles().map(|role| rig.joint(role));
            let pulls = joints.map(|joint| next.spins[joint] + before.spins[joint] * LINGERING);
            let furthest = pulls.iter().map(|pull| pull.length()).fold(0.0, f32::max);
            let lean = |part: f32| {
                let (mut leaning, share) = (pose.clone(), part * strength * share.min(most.to_radians() / furthest));
                for (joint, pull) in joints.into_iter().zip(pulls) {
                    leaning.rotations[joint] *= Quat::from_scaled_axis(pull * share);
                }
                let shift =
                    if feature == Feature::Orientation { next.shift + before.shift * LINGERING } else { Vec3::ZERO };
                leaning.shifted(shift * share)
            };
            let is_sound = |leaning: &HandPose| {
                self.stays_legible(alphabet, sign, &outline.way_to(&Outline::of(leaning, rig)))
                    && (feature == Feature::Orientation || !sinks_deeper(rig, &pose, leaning))
            };
            pose = [1.0, 0.6, 0.3].into_iter().map(lean).find(is_sound).unwrap_or(pose);
        }
        pose
    }

    fn stays_legible(&self, alphabet: &Alphabet, sign: SignId, change: &[Vec3; 6]) -> bool {
        let dot = |a: &[Vec3; 6], b: &[Vec3; 6]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f32>();
        let others = alphabet.table.letters().filter(|&other| other != alphabet.table.main_form(sign));
        // A letter that is as near as that already is told from this one by its movement or its context.
        let ways = others.map(|other| self.outlines[sign].way_to(&self.outlines[other]));
        ways.filter(|way| dot(way, way).sqrt() > ALIKE_TIPS / 2.0)
            .all(|way| dot(change, &way) <= MOST_TOWARD_ANOTHER * dot(&way, &way))
    }
}

fn sinks_deeper(rig: &Rig, before: &HandPose, after: &HandPose) -> bool {
    let mut collider = Collider::new(rig);
    collider.place(after).overlap() > collider.place(before).overlap() + 1e-5
}
