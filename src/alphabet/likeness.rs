//! What makes a pose the same sign on a hand of other proportions: what touches, and what lies beside what.

use glam::Vec3;

use super::contact::{Contact, Site};
use crate::motion::{self, Collider, Constraints, HandPose};
use crate::rig::{Digit, Rig, Role};

/// Metres within which another landmark has a say in where one should be.
const NEAR: f32 = 0.02;
/// The landmarks that tell signs apart by what they lie beside, and how much each is held to it.
const PLACED: [(usize, Vec3); 3] = [(4, Vec3::splat(0.45)), (3, Vec3::splat(0.2)), (8, Vec3::new(0.35, 0.0, 0.0))];

/// How much each kind of miss counts. Axes are across the palm, along it and out of it.
struct Weights {
    /// Of `PLACED`.
    beside: f32,
    /// Of each middle joint's and tip's place among the knuckles, and then what that is multiplied by.
    in_place: f32,
    bent_thumb: Vec3,
    straight_thumb: Vec3,
    /// Of a straight finger: from side to side, and in how far it leans.
    straight_finger: [f32; 2],
    /// Of a contact at a fingertip, against any other.
    ring: f32,
    /// Degrees by which a straight finger may still flex, and spread.
    slack: [f32; 2],
}

/// For a hand that is much like the model.
const OF_SIGNER: Weights = Weights {
    beside: 1.0,
    in_place: 0.5,
    bent_thumb: Vec3::ONE,
    straight_thumb: Vec3::Z,
    straight_finger: [1.0, 0.0],
    ring: 1.0,
    slack: [motion::STIFF; 2],
};
/// A character's thumb is mostly short, and would sink. With more weight on places, its joints would be more like
/// people's, but its rings would stay open.
const OF_CHARACTER: Weights = Weights {
    beside: 0.25,
    in_place: 0.65,
    bent_thumb: Vec3::new(1.0, 1.5, 1.0),
    straight_thumb: Vec3::new(0.3, 1.5, 1.0),
    straight_finger: [0.3, 1.0],
    ring: 3.0,
    slack: [0.5, 2.0],
};

#[derive(Clone)]
pub struct Likeness {
    /// Each with the metres that its capsules keep apart, where thicker flesh asks for that.
    pub contacts: Vec<(Contact, Option<f32>)>,
    /// The thumb's tip and a finger's, and the metres that their capsules keep apart at the least.
    pub openings: Vec<(Contact, f32)>,
    /// These must stay straight and point as they do, even if the thumb then cannot reach them.
    pub straight_fingers: Vec<Digit>,
    pub slack: [f32; 2],
    /// For each of `PLACED`: the share of every landmark in what it lies beside, and its offset from that.
    anchors: Vec<(usize, Vec3, [f32; 21], Vec3)>,
    /// A landmark, how much it is held each way, and its place.
    places: Vec<(usize, Vec3, Vec3)>,
    ring: f32,
    /// The size of the model hand against this one's.
    scale: f32,
}

/// In the wrist's axes from the middle of the knuckles, times `scale`.
fn landmarks(hand: &Collider, scale: f32) -> [Vec3; 21] {
    let to_wrist = hand.frames[hand.rig.joint(Role::Wrist)].rotation.inverse();
    let place = |role| hand.frames[hand.rig.joint(role)].origin;
    let middle = Digit::FINGERS.map(|digit| place(Role::Base(digit))).iter().sum::<Vec3>() / 4.0;
    let mut points = Role::landmarks().map(|role| to_wrist * (place(role) - middle) * scale);
    std::array::from_fn(|_| points.next().unwrap_or_default())
}

impl Likeness {
    /// Of a `rig`'s pose to the one that the `model` is in.
    pub fn new(rig: &Rig, model: &Collider, contacts: &[Contact]) -> Self {
        let (points, weights) = (landmarks(model, 1.0), if rig.character.is_some() { OF_CHARACTER } else { OF_SIGNER });
        let anchor = |(placed, weight): (usize, Vec3)| {
            let is_other = |other: usize| other > 4 && (other - 1) / 4 != (placed - 1) / 4;
            let nearness: [f32; 21] = std::array::from_fn(|other| {
                if is_other(other) { (-(points[other].distance(points[placed]) / NEAR).powi(2)).exp() } else { 0.0 }
            });
            let total: f32 = nearness.iter().sum();
            let (shares, weight) =
                (nearness.map(|near| near / total), weight * weights.beside * (4.0 * total).min(1.0));
            // A digit that stands clear of the others keeps its angles.
            (total > 0.02).then(|| (placed, weight, shares, points[placed] - blend(&points, &shares)))
        };
        let is_straight = |tip: usize| {
            points[tip - 3].distance(points[tip])
                > 0.97 * (tip - 3..tip).map(|joint| points[joint].distance(points[joint + 1])).sum::<f32>()
        };
        let straight_fingers: Vec<Digit> =
            Digit::FINGERS.into_iter().filter(|&digit| is_straight(4 * digit as usize + 4)).collect();
        // Thin fingers that were made to touch side by side would lean together, as if about to cross.
        let is_side_by_side =
            |contact: &Contact| straight_fingers.iter().filter(|&&digit| contact.involves(digit)).count() == 2;
        let is_made = |contact: &&Contact| {
            contact.gap(model.rig, &model.capsules) < Contact::MAX_GAP && !is_side_by_side(contact)
        };
        let place = |point: usize| {
            let (tip, [across, leaning]) = (point.next_multiple_of(4), weights.straight_finger);
            let (digit, heading) = (Digit::ALL[tip / 4 - 1], (points[tip] - points[tip - 3]).abs());
            let is_paired = contacts.iter().any(|contact| contact.involves(digit) && is_side_by_side(contact));
            let ways = match (is_straight(tip), digit) {
                (false, Digit::Thumb) => weights.bent_thumb,
                (false, _) => Vec3::ONE,
                (true, Digit::Thumb) => weights.straight_thumb,
                // One of another length cannot be held every way. Tipped forward alone, as in K, it keeps its height.
                (true, _) if heading.z > heading.y && !is_paired => Vec3::new(across, leaning, 0.0),
                (true, _) => Vec3::new(across, 0.0, leaning),
            };
            (point, weights.in_place * ways, points[point])
        };
        Self {
            places: [3, 4, 6, 8, 10, 12, 14, 16, 18, 20].map(place).into(),
            contacts: contacts.iter().filter(is_made).map(|&contact| (contact, None)).collect(),
            openings: Vec::new(),
            anchors: PLACED.into_iter().filter_map(anchor).collect(),
            straight_fingers,
            slack: weights.slack,
            ring: weights.ring,
            scale: size(model.rig) / size(rig),
        }
    }
}

/// The sum of the palm's and the digits' lengths.
fn size(rig: &Rig) -> f32 {
    let points = HandPose::rest(rig).landmarks(rig);
    (1..21).map(|point| points[point].distance(points[if point % 4 == 1 { 0 } else { point - 1 }])).sum()
}

fn blend(points: &[Vec3; 21], shares: &[f32; 21]) -> Vec3 {
    points.iter().zip(shares).map(|(point, share)| *point * *share).sum()
}

impl Constraints for Likeness {
    fn gaps(&self, hand: &Collider) -> Vec<f32> {
        let (gap, mut gaps) = (|contact: &Contact| contact.gap(hand.rig, &hand.capsules), Vec::new());
        for (contact, apart) in &self.contacts {
            let is_ring = contact.0.iter().any(|site| matches!(site, Site::Tip(_)));
            let excess = (gap(contact) - apart.unwrap_or(0.0)) * if is_ring { self.ring } else { 1.0 };
            gaps.extend([excess].into_iter().chain(apart.map(|_| -excess)));
        }
        // They give way to a contact or an overlap.
        gaps.extend(self.openings.iter().map(|(ring, least)| 0.3 * (least - gap(ring))));
        gaps
    }

    fn slack(&self, role: Role, angle: usize) -> Option<f32> {
        self.straight_fingers.iter().any(|digit| digit.chain().contains(&role)).then(|| self.slack[angle.min(1)])
    }

    fn misses(&self, hand: &Collider) -> Vec<Vec3> {
        let points = landmarks(hand, self.scale);
        self.anchors
            .iter()
            .map(|(placed, weight, shares, offset)| (points[*placed] - blend(&points, shares) - *offset) * *weight)
            .chain(self.places.iter().map(|&(point, weight, place)| (points[point] - place) * weight))
            .collect()
    }
}
