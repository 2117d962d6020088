//! A person who spells: their hand, how they hold it, and their habits. All of it follows from their number.

use std::hash::Hasher;
use std::ops::RangeInclusive;

use glam::Vec3;

use crate::alphabet::{SignId, Table};
use crate::motion::HandPose;
use crate::rig::{Angles, Proportions, Rig, Role};

/// Signer 0 is the rig and the table as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signer(pub u32);

/// Percent more or less than the usual hand: its size, and against that its girth, its fingers' length, its thumb's,
/// its index against its ring finger, and its little finger. There are few, so that every move of each can be tested.
const BUILDS: [[i8; 6]; Signer::BUILDS] = [
    [6, 3, -2, 0, -2, 0],
    [-7, -5, 3, 0, 2, -2],
    [2, -6, 5, 3, 0, 3],
    [-3, 5, -4, -3, -1, -3],
    [7, -3, 1, 2, -2, 2],
    [-8, 1, -2, -2, 1, -4],
    [0, 4, 0, 3, -2, 3],
    [-4, -7, 2, -2, 2, 0],
    [4, 5, -4, -2, -1, -2],
    [-6, -2, 4, 3, 1, 2],
    [5, -5, 2, -3, 1, -3],
    [-1, -3, -3, 1, 2, -1],
    [-5, 4, 1, 2, -1, 4],
];

impl Signer {
    pub const BUILDS: usize = 13;
    /// Metres by which any signer's hand may reach past the usual one.
    #[cfg(feature = "render")]
    pub const REACH: f32 = 0.024;

    /// Which of the builds their hand has. A `rig` of the user's keeps its proportions, so that a clip still fits it.
    pub(super) fn build(self, rig: &Rig) -> Option<usize> {
        let is_ours = rig.is_built_in && rig.character.is_none();
        self.0.checked_sub(1).filter(|_| is_ours).map(|number| number as usize % Self::BUILDS)
    }

    /// `rig` as their own hand.
    #[cfg(feature = "app")]
    pub fn hand(self, rig: std::sync::Arc<Rig>) -> std::sync::Arc<Rig> {
        self.build(&rig).map(|build| rig.in_proportions(Self::proportions(build)).into()).unwrap_or(rig)
    }

    pub(super) fn proportions(build: usize) -> Proportions {
        let [size, girth, fingers, thumb, index, little] =
            BUILDS[build].map(|percent| 1.0 + f32::from(percent) / 100.0);
        let of_fingers = [index, 1.0, 1.0, little].map(|own| size * fingers * own);
        let [index, middle, ring, little] = of_fingers;
        Proportions {
            girth: size * girth,
            palm_length: size,
            digit_lengths: [size * fingers * thumb, index, middle, ring, little],
        }
    }

    /// A number in `range` that is always the same for this signer and `topic`.
    pub(super) fn chance(self, topic: &[&str], range: RangeInclusive<f32>) -> f32 {
        let mut hasher = fnv::FnvHasher::with_key(self.0.into());
        topic.iter().for_each(|word| [word.as_bytes(), &[0]].iter().for_each(|bytes| hasher.write(bytes)));
        let share = f32::from(fastrand::Rng::with_seed(hasher.finish()).u16(..)) / f32::from(u16::MAX);
        range.start() + share * (range.end() - range.start())
    }

    /// Like [`Self::chance`], but signer 0 is in the middle.
    pub(super) fn habit(self, topic: &str, range: RangeInclusive<f32>) -> f32 {
        if self.0 == 0 { range.start().midpoint(*range.end()) } else { self.chance(&[topic], range) }
    }

    /// Metres from the usual place at which they sign.
    pub(super) fn place(self) -> Vec3 {
        Vec3::from(["across", "up", "forward"].map(|way| self.habit(way, -0.007..=0.007)))
    }

    /// `pose`, where and how they hold their hand. No digit moves against another, so contacts stay as they are.
    pub(super) fn holding(self, mut pose: HandPose, rig: &Rig) -> HandPose {
        if self.0 == 0 {
            return pose;
        }
        let wrist = |pose: &HandPose| pose.frames(rig)[rig.joint(Role::Wrist)].origin;
        let place = wrist(&pose) + self.place();
        let turns = [
            (Role::Elbow, [self.habit("lean forward", -2.0..=6.0), self.habit("lean across", -3.0..=6.0), 0.0]),
            (Role::Forearm, [0.0, 0.0, self.habit("twist", -5.0..=9.0)]),
            (Role::Wrist, [self.habit("wrist", -7.0..=2.0), 0.0, 0.0]),
        ];
        for (role, turn) in turns {
            let (own, limits) = (pose.angles(rig, role).0, role.limits());
            let angle =
                |at: usize| (own[at] + turn[at]).clamp(limits[at].start().min(own[at]), limits[at].end().max(own[at]));
            pose.rotations[rig.joint(role)] = Angles(std::array::from_fn(angle)).rotation();
        }
        let shift = place - wrist(&pose);
        pose.shifted(shift)
    }

    /// The form in which they make `sign` between the signs with these labels.
    pub fn form_of(self, sign: SignId, neighbours: &[&str], table: &Table) -> SignId {
        let mut variants = table.variants(sign).filter(|(_, variant)| self.0 > 0 && variant.suits(neighbours));
        let own = variants
            .find(|(_, variant)| self.chance(&[&table[sign].label, &variant.name], 0.0..=0.999) < variant.share);
        own.map_or(sign, |(form, _)| form)
    }
}
