//! Makes a table's signs again for a hand of other proportions.
//!
//! The same angles would put a longer thumb in the wrong slot, or leave a ring open. So each sign is
//! seen on the hand that it was written for, and what lies beside what there is asked of the new one.

use glam::Vec3;

use super::Contact;
use crate::motion::{self, Collider, Constraints, Gesture, HandPose};
use crate::rig::{Digit, Rig, Role};

/// Metres within which another landmark has a say in where one should be.
const NEAR: f32 = 0.02;
/// The landmarks that tell signs apart by what they lie beside, and how much each is held to it.
const PLACED: [(usize, Vec3); 3] = [(4, Vec3::splat(0.45)), (3, Vec3::splat(0.2)), (8, Vec3::new(0.35, 0.0, 0.0))];
/// How much every middle joint and tip is held to its place among the knuckles.
const IN_PLACE: f32 = 0.5;

struct Likeness<'a> {
    contacts: Vec<&'a Contact>,
    /// For each of `PLACED`: the share of every landmark in what it lies beside, and its offset from that.
    anchors: Vec<(usize, Vec3, [f32; 21], Vec3)>,
    /// A landmark, how much it is held each way, and its place.
    places: Vec<(usize, Vec3, Vec3)>,
    /// These must stay straight and point as they do, even if the thumb then cannot reach them.
    straight_fingers: Vec<Digit>,
}

/// In the wrist's axes from the middle of the knuckles, times `scale`.
fn landmarks(hand: &Collider, scale: f32) -> [Vec3; 21] {
    let to_wrist = hand.frames[hand.rig.joint(Role::Wrist)].rotation.inverse();
    let place = |role| hand.frames[hand.rig.joint(role)].origin;
    let middle = Digit::FINGERS.map(|digit| place(Role::Base(digit))).iter().sum::<Vec3>() / 4.0;
    let mut points = Role::landmarks().map(|role| to_wrist * (place(role) - middle) * scale);
    std::array::from_fn(|_| points.next().unwrap_or_default())
}

impl<'a> Likeness<'a> {
    fn to(model: &Collider, contacts: &'a [Contact]) -> Self {
        let points = landmarks(model, 1.0);
        let anchor = |(placed, weight): (usize, Vec3)| {
            let is_other = |other: usize| other > 4 && (other - 1) / 4 != (placed - 1) / 4;
            let nearness: [f32; 21] = std::array::from_fn(|other| {
                if is_other(other) { (-(points[other].distance(points[placed]) / NEAR).powi(2)).exp() } else { 0.0 }
            });
            let total: f32 = nearness.iter().sum();
            let shares = nearness.map(|near| near / total);
            // A digit that stands clear of the others keeps its angles.
            (total > 0.02)
                .then(|| (placed, weight * (4.0 * total).min(1.0), shares, points[placed] - blend(&points, &shares)))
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
            let tip = point.next_multiple_of(4);
            // A straight digit of another length is held only from side to side.
            let ways = match (is_straight(tip), tip) {
                (false, _) => Vec3::ONE,
                (true, 4) => Vec3::Z,
                (true, _) => Vec3::X,
            };
            (point, IN_PLACE * ways, points[point])
        };
        Self {
            places: [3, 4, 6, 8, 10, 12, 14, 16, 18, 20].map(place).into(),
            contacts: contacts.iter().filter(is_made).collect(),
            anchors: PLACED.into_iter().filter_map(anchor).collect(),
            straight_fingers,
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

/// A likeness, and the size of the model hand against this one's.
impl Constraints for (Likeness<'_>, f32) {
    fn gaps(&self, hand: &Collider) -> Vec<f32> {
        self.0.contacts.iter().map(|contact| contact.gap(hand.rig, &hand.capsules)).collect()
    }

    fn is_stiff(&self, role: Role) -> bool {
        self.0.straight_fingers.iter().any(|digit| digit.chain().contains(&role))
    }

    fn misses(&self, hand: &Collider) -> Vec<Vec3> {
        let points = landmarks(hand, self.1);
        self.0
            .anchors
            .iter()
            .map(|(placed, weight, shares, offset)| (points[*placed] - blend(&points, shares) - *offset) * *weight)
            .chain(self.0.places.iter().map(|&(point, weight, place)| (points[point] - place) * weight))
            .collect()
    }
}

/// A `gesture` whose angles are meant for the `usual` hand, on `rig`.
pub fn refit(gesture: &Gesture, contacts: &[Contact], usual: &Rig, rig: &Rig) -> Gesture {
    let (mut model, scale, mut gesture) = (Collider::new(usual), size(usual) / size(rig), gesture.clone());
    let digits: Vec<usize> = Digit::ALL.into_iter().flat_map(Digit::chain).map(|role| rig.joint(role)).collect();
    // Many keys share a handshape, and must go on sharing it.
    let mut done: Vec<(HandPose, HandPose)> = Vec::new();
    for key in &mut gesture.keys {
        let known = done
            .iter()
            .position(|(before, _)| digits.iter().all(|&joint| before.rotations[joint] == key.rotations[joint]));
        let at = known.unwrap_or_else(|| {
            let meant = carried(key, rig, usual);
            done.push((key.clone(), motion::fit(rig, key, &(Likeness::to(model.place(&meant), contacts), scale))));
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
