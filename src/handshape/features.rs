//! What is measured on a hand. Joint angles are left out, since the tracker guesses at them.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Handshape, digit_of, knuckle};
use crate::rig::Digit;

/// How many features are the same from any side, and how many depend on the view. Each is a whole number of vectors.
pub const OF_SHAPE: usize = 108;
pub const OF_VIEW: usize = 64;
pub const COUNT: usize = OF_SHAPE + OF_VIEW;
/// Palms added to a distance before its logarithm is taken, which makes small gaps count for more than large ones.
const NEAR: f32 = 0.25;

/// What a difference is laid at the door of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandPart {
    Digit(Digit),
    /// How it is turned, or seen.
    Hand,
    Movement,
}

impl HandPart {
    pub fn name(self) -> &'static str {
        match self {
            Self::Digit(digit) => digit.name(),
            Self::Hand => "hand",
            Self::Movement => "movement",
        }
    }
}

/// Of the step from one landmark to another. The flat ones are taken in the picture's plane, which the tracker sees
/// far better than depth. An axis is 0, 1 or 2.
#[derive(Clone, Copy, Debug)]
enum Measure {
    Distance,
    FlatDistance,
    /// The cosine of its angle with the next bone.
    Bend,
    /// The sideways gap between the tips of two straight fingers, by their knuckles. It is negative if they cross.
    Crossing,
    FlatCrossing,
    InPalm(usize),
    FlatInPalm(usize),
    InView(usize),
    /// Of the palm's normal.
    Facing(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Feature(Measure, usize, usize);

/// Those of the shape, and then those of the view.
pub static ALL: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    use Measure::*;
    let (digits, fingers) = (Digit::ALL.map(knuckle), Digit::FINGERS.map(knuckle));
    let mut all = Vec::with_capacity(COUNT);
    let mut add = |measure, steps: &[[usize; 2]]| all.extend(steps.iter().map(|&[a, b]| Feature(measure, a, b)));
    for k in digits {
        add(Distance, &[[0, k + 3], [0, k + 2], [k, k + 3]]);
        add(Bend, &[[k, k + 1], [k + 1, k + 2]]);
    }
    for k in fingers {
        add(Distance, &[[4, k], [4, k + 1], [4, k + 2], [4, k + 3], [3, k + 1]]);
        add(InPalm(0), &[[k, k + 3], [k + 1, 4]]);
        add(InPalm(1), &[[k, k + 3], [k, k + 1], [k + 1, 4]]);
        add(InPalm(2), &[[k, k + 3], [k, k + 1], [k + 2, 4]]);
    }
    for &k in &fingers[..3] {
        add(Distance, &[[k + 3, k + 7], [k + 1, k + 5]]);
        add(InPalm(0), &[[k + 2, k + 6]]);
        (0..3).for_each(|axis| add(InPalm(axis), &[[k + 3, k + 7]]));
        add(Crossing, &[[k, k + 4]]);
    }
    (0..3).for_each(|axis| add(InPalm(axis), &[[3, 4], [2, 3], [0, 4]]));
    add(Distance, &[[8, 20]]);

    for k in digits {
        add(FlatDistance, &[[0, k + 3], [k, k + 3], [0, k + 1]]);
    }
    for k in fingers {
        add(FlatDistance, &[[4, k + 1], [4, k + 3]]);
        (0..2).for_each(|axis| add(FlatInPalm(axis), &[[k + 1, 4]]));
    }
    for &k in &fingers[..3] {
        add(FlatInPalm(0), &[[k + 3, k + 7]]);
        add(FlatInPalm(1), &[[k + 3, k + 7], [k + 1, k + 5]]);
    }
    add(FlatInPalm(0), &[[3, 4]]);
    add(FlatInPalm(1), &[[3, 4], [6, 8], [7, 8]]);
    add(FlatDistance, &[[8, 12]]);
    add(FlatCrossing, &[[5, 9]]);
    for axis in 0..3 {
        add(InView(axis), &[[0, 9], [17, 5], [5, 8], [9, 12], [2, 4]]);
        add(Facing(axis), &[[0, 0]]);
    }
    all
});

impl Feature {
    /// What a calibration knows it by.
    pub fn name(&self) -> String {
        format!("{:?} {} {}", self.0, self.1, self.2)
    }

    /// The parts that share the blame if it is off. They may be one.
    pub fn parts(&self) -> [HandPart; 2] {
        match (self.0, digit_of(self.1), digit_of(self.2)) {
            (Measure::InView(_), _, to) if to != Some(Digit::Thumb) => [HandPart::Hand; 2],
            (_, from, Some(to)) => [from.unwrap_or(to), to].map(HandPart::Digit),
            (_, _, None) => [HandPart::Hand; 2],
        }
    }

    pub fn of(&self, hand: &Handshape) -> f32 {
        let (Self(measure, from, to), points) = (*self, &hand.points);
        let step = points[to] - points[from];
        match measure {
            Measure::Distance => (step.length() + NEAR).ln(),
            Measure::FlatDistance => (step.xy().length() + NEAR).ln(),
            Measure::Bend => step.normalize_or_zero().dot((points[to + 1] - points[to]).normalize_or_zero()),
            Measure::Crossing => crossing(hand, [from, to], Vec3::ONE),
            Measure::FlatCrossing => crossing(hand, [from, to], Vec3::new(1.0, 1.0, 0.0)),
            Measure::InPalm(axis) => step.dot(hand.axes.col(axis)),
            Measure::FlatInPalm(axis) => {
                // A hand that points at the camera has no up or across in the picture.
                let up: Vec2 = (1.5 * hand.axes.y_axis.xy()).clamp_length_max(1.0);
                step.xy().dot([-up.perp(), up][axis])
            }
            Measure::InView(axis) => step[axis],
            Measure::Facing(axis) => hand.axes.z_axis[axis],
        }
    }
}

fn crossing(hand: &Handshape, knuckles: [usize; 2], kept_axes: Vec3) -> f32 {
    let [[root, tip], [other_root, other_tip]] = knuckles.map(|at| [at, at + 3].map(|at| hand.points[at] * kept_axes));
    let along = (tip - root + other_tip - other_root).normalize_or_zero();
    let across = (root - other_root).reject_from_normalized(along).normalize_or_zero();
    let straightness = |at| digit_of(at).map_or(0.0, |finger| (2.0 * (hand.reach(finger) - 1.1)).clamp(0.0, 1.0));
    (2.5 * (tip - other_tip).dot(across)).tanh() * knuckles.map(straightness).iter().product::<f32>()
}

/// In the order of [`ALL`].
#[derive(Clone, Debug)]
pub struct Features(pub(super) [f32; COUNT]);

impl Features {
    pub fn of(hand: &Handshape) -> Self {
        let all = &*ALL;
        Self(std::array::from_fn(|at| all[at].of(hand)))
    }
}
