//! A hand as a camera's tracker gives it: 21 landmarks into features, their differences from a pose's, the path that
//! they travel, and the pose that they show. It knows no letters.

mod bias;
mod calibration;
mod features;
mod posing;
mod recording;
mod template;
#[cfg(feature = "app")]
mod training;
mod trajectory;

pub use calibration::Calibration;
pub use features::{Features, HandPart};
use glam::{Mat3, Quat, Vec3};
pub use posing::{Origin, pose_of};
pub use recording::{Recording, Seen, Sighting, Unseen};
pub use template::Template;
#[cfg(feature = "app")]
pub use training::{Example, train};
pub use trajectory::{Resemblance, Trajectory};

use crate::rig::Digit;

/// In MediaPipe's order: the wrist, and then each digit from the palm outward.
pub type Landmarks = [Vec3; 21];

/// The landmark of a digit's first joint. The next three run out to its tip.
pub const fn knuckle(digit: Digit) -> usize {
    1 + 4 * digit as usize
}

pub const fn tip(digit: Digit) -> usize {
    knuckle(digit) + 3
}

/// The wrist belongs to none.
fn digit_of(landmark: usize) -> Option<Digit> {
    landmark.checked_sub(1).map(|past_wrist| Digit::ALL[past_wrist / 4])
}

/// About the length from the wrist to the middle knuckle. It is a mean, so that no one landmark decides it.
fn palm_length(points: &Landmarks) -> f32 {
    let knuckles = Digit::FINGERS.map(|finger| points[knuckle(finger)]);
    (knuckles.iter().map(|knuckle| knuckle.distance(points[0])).sum::<f32>() + knuckles[0].distance(knuckles[3])) / 4.4
}

/// A right hand, whatever its size and place. Lengths are in palms, from the wrist.
#[derive(Clone, Debug, PartialEq)]
pub struct Handshape {
    /// In the viewer's axes: x right, y up, z toward them.
    pub points: Landmarks,
    /// The palm's own axes: toward the thumb, toward the knuckles, and out of the palm.
    pub axes: Mat3,
}

impl Handshape {
    pub fn of(points: &Landmarks) -> Self {
        let scale = palm_length(points).max(f32::MIN_POSITIVE).recip();
        let points = points.map(|point| (point - points[0]) * scale);
        let knuckles = Digit::FINGERS.map(|finger| points[knuckle(finger)]);
        let up = knuckles.iter().sum::<Vec3>().normalize_or(Vec3::Y);
        let out = (knuckles[0] - knuckles[3]).cross(up).normalize_or(up.any_orthonormal_vector());
        Self { points, axes: Mat3::from_cols(up.cross(out), up, out) }
    }

    /// Of each coordinate of one or more hands, which a few stray frames do not move.
    pub fn median<'a>(hands: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let middle = |landmark: usize, axis: usize| {
            let mut values: Vec<f32> = hands.clone().map(|hand| hand.points[landmark][axis]).collect();
            let half = values.len() / 2;
            *values.select_nth_unstable_by(half, f32::total_cmp).1
        };
        Self::of(&std::array::from_fn(|landmark| Vec3::from([0, 1, 2].map(|axis| middle(landmark, axis)))))
    }

    /// A landmark in the palm's own axes.
    pub fn local(&self, landmark: usize) -> Vec3 {
        self.axes.transpose() * self.points[landmark]
    }

    /// Wrist to tip over wrist to knuckle: near 2 for a straight finger, and under 1 for a folded one.
    pub fn reach(&self, finger: Digit) -> f32 {
        self.points[tip(finger)].length() / self.points[knuckle(finger)].length().max(0.1)
    }

    /// Degrees by which one palm is turned from the other.
    pub fn turn_from(&self, other: &Self) -> f32 {
        Quat::from_mat3(&self.axes).angle_between(Quat::from_mat3(&other.axes)).to_degrees()
    }

    fn turned(&self, rotation: Quat) -> Self {
        Self { points: self.points.map(|point| rotation * point), axes: Mat3::from_quat(rotation) * self.axes }
    }
}
