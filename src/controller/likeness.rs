//! Whether two signs are made alike, judged from their poses as a watcher would.

use glam::{Quat, Vec3};

use crate::alphabet::{Alphabet, SignId};
use crate::motion::Gesture;
use crate::rig::{Angles, Digit, HandRole, Hands, Rig, Role};

/// Metres that any joint may lie from its place in the other handshape: about a finger's width.
const SHAPE: f32 = 0.02;
/// The share of a straight finger's bend at the knuckle that counts. It also bends there only to point, which makes
/// no other shape. All of it counts once the finger is curled by so many degrees.
const KNUCKLE: f32 = 1.0 / 3.0;
const CURLED: f32 = 60.0;
/// Metres by which two straight fingers' tips may be further apart, and from which they are simply spread.
const SPACING: f32 = 0.008;
const SPREAD: f32 = 0.04;
/// Degrees that the whole hand may be turned.
const DIRECTION: f32 = 35.0;
/// The least cosine between two movements, whose size does not count.
const MOVEMENT: f32 = 0.8;
/// Points along a movement: those that measure it, and those that stand for it.
const SAMPLES: usize = 48;
const STATIONS: usize = 12;

type Landmarks = [Vec3; 21];

/// Metres by which the active hand may lie elsewhere on the base hand: less than from one fingertip to the next.
const PLACE: f32 = 0.018;

/// What tells one sign from another.
pub struct Features {
    hands: Hands<HandFeatures>,
    /// The active index fingertip, in the base wrist's own frame.
    place: Vec3,
}

impl Features {
    pub fn of(alphabet: &Alphabet, sign: SignId) -> Self {
        let (form, rig) = (alphabet.form(Some(sign)), &*alphabet.rig);
        let frame = |gesture: &Gesture, role| gesture.first().frames(rig)[rig.joint(role)];
        let tip = HandRole::Base.point(frame(&form.active, Role::Tip(Digit::Index)).origin);
        Self {
            hands: form.map(|gesture| HandFeatures::of(gesture, rig)),
            place: form.base.as_ref().map_or(Vec3::ZERO, |base| frame(base, Role::Wrist).inverse().point(tip)),
        }
    }

    /// The ways in which they differ, if any.
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        if self.hands.base.is_some() != other.hands.base.is_some() {
            return vec!["number of hands"];
        }
        let ways = ["handshape", "direction", "movement", "place"].into_iter().zip(self.gaps(other));
        ways.filter(|(_, gap)| *gap > 1.0).map(|(way, _)| way).collect()
    }

    /// Zero for the same sign, and at most 1 for signs that are made alike.
    pub fn distance(&self, other: &Self) -> f32 {
        let is_comparable = self.hands.base.is_some() == other.hands.base.is_some();
        if is_comparable { self.gaps(other).into_iter().fold(0.0, f32::max) } else { f32::MAX }
    }

    fn gaps(&self, other: &Self) -> [f32; 4] {
        let of_hands = self.hands.iter().zip(other.hands.iter()).map(|((_, own), (_, others))| own.gaps(others));
        let [shape, direction, movement] = of_hands.map(Vec3::from).fold(Vec3::ZERO, Vec3::max).to_array();
        [shape, direction, movement, self.place.distance(other.place) / PLACE]
    }
}

struct HandFeatures {
    /// In the wrist's own frame.
    shape: Landmarks,
    direction: Quat,
    /// How far each landmark has come, at even steps along the way. Empty for a still sign.
    movement: Vec<Vec3>,
}

impl HandFeatures {
    fn of(gesture: &Gesture, rig: &Rig) -> Self {
        let wrist = gesture.first().frames(rig)[rig.joint(Role::Wrist)];
        let mut eased = gesture.first().clone();
        for [knuckle, middle, ..] in Digit::FINGERS.map(Digit::chain) {
            let share = KNUCKLE + (1.0 - KNUCKLE) * (eased.angles(rig, middle).0[0] / CURLED).clamp(0.0, 1.0);
            let Angles([flex, spread, twist]) = eased.angles(rig, knuckle);
            eased.rotations[rig.joint(knuckle)] = Angles([share * flex, spread, twist]).rotation();
        }
        Self {
            shape: eased.landmarks(rig).map(|point| wrist.rotation.inverse() * (point - wrist.origin)),
            direction: wrist.rotation,
            movement: if gesture.moves() { movement(gesture, rig) } else { Vec::new() },
        }
    }

    /// From side to side between each two neighbouring fingertips, if both fingers are straight. Joined or a little
    /// apart is less than a finger's width, and can be all that parts two letters.
    fn spacings(&self) -> impl Iterator<Item = Option<f32>> {
        let hand = &self.shape;
        let is_straight = |tip: usize| (hand[tip] - hand[tip - 2]).angle_between(hand[tip - 2] - hand[tip - 3]) < 0.4;
        [8, 12, 16].into_iter().map(move |tip| {
            (is_straight(tip) && is_straight(tip + 4)).then(|| (hand[tip].x - hand[tip + 4].x).min(SPREAD))
        })
    }

    /// Each as a share of what is let pass.
    fn gaps(&self, other: &Self) -> [f32; 3] {
        let dot = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f32>();
        let (own, others) = (&self.movement, &other.movement);
        let cosine = match (dot(own, own), dot(others, others)) {
            (0.0, 0.0) => 1.0,
            (0.0, _) | (_, 0.0) => 0.0,
            (a, b) => dot(own, others) / (a * b).sqrt(),
        };
        [
            self.spacings()
                .zip(other.spacings())
                .filter_map(|(a, b)| Some((a? - b?).abs() / SPACING))
                .fold(farthest(&self.shape, &other.shape) / SHAPE, f32::max),
            self.direction.angle_between(other.direction).to_degrees() / DIRECTION,
            (1.0 - cosine) / (1.0 - MOVEMENT),
        ]
    }
}

fn farthest(a: &Landmarks, b: &Landmarks) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

/// By distance and not by time, so that neither the pace nor the number of keys counts.
fn movement(gesture: &Gesture, rig: &Rig) -> Vec<Vec3> {
    let places: Vec<Landmarks> =
        (0..=SAMPLES).map(|sample| gesture.at(sample as f32 / SAMPLES as f32, false).landmarks(rig)).collect();
    let mut come = vec![0.0];
    places.windows(2).for_each(|pair| come.push(come[come.len() - 1] + farthest(&pair[0], &pair[1])));
    let station = |station: usize| {
        let sample = come.partition_point(|&far| far < come[SAMPLES] * station as f32 / STATIONS as f32);
        places[sample.min(SAMPLES)].into_iter().zip(places[0]).map(|(now, first)| now - first)
    };
    (1..=STATIONS).flat_map(station).collect()
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;

    #[test]
    fn fingers_that_are_joined_a_little_apart_or_spread_make_three_handshapes() {
        let features = |(id, label): (&str, &str)| {
            let alphabet = Alphabet::open(id, Rig::built_in()).unwrap();
            Features::of(&alphabet, alphabet.table.labelled(label).unwrap())
        };
        let [joined, also_joined, loose, spread] =
            [("lsm", "N"), ("rsl", "П"), ("lse", "N"), ("rsl", "Л")].map(features);
        assert!(joined.differences(&also_joined).is_empty());
        assert_eq!([joined.differences(&loose), loose.differences(&spread)], [["handshape"]; 2]);
    }
}
