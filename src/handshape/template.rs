//! One pose as a camera may see it, and how far a hand is from that.

use glam::{EulerRot, Quat, Vec3, Vec4};

use super::features::{ALL, COUNT, OF_SHAPE, OF_VIEW};
use super::{Calibration, Features, HandPart, Handshape};

/// Degrees of yaw, pitch and roll by which people turn a sign, or have their camera off to one side.
const TURNS: Vec3 = Vec3::new(35.0, 20.0, 15.0);
pub const VIEWS: usize = 27;

/// How a view is turned about each axis: by -1, 0 or 1 of [`TURNS`].
pub fn turn_of(view: usize) -> Vec3 {
    Vec3::from([view % 3, view / 3 % 3, view / 9].map(|step| [0.0, -1.0, 1.0][step]))
}

pub fn seen_from(hand: &Handshape, view: usize) -> Handshape {
    let [yaw, pitch, roll] = (turn_of(view) * TURNS).to_array().map(f32::to_radians);
    hand.turned(Quat::from_euler(EulerRot::ZXY, roll, pitch, yaw))
}

/// The features to expect, in spreads.
struct Rendition {
    of_shape: [f32; OF_SHAPE],
    of_views: Vec<[f32; OF_VIEW]>,
}

impl Rendition {
    fn new(hand: &Handshape, expected: impl Fn(usize, f32) -> f32) -> Self {
        let all = &*ALL;
        let value = |at: usize, hand: &Handshape| expected(at, all[at].of(hand));
        let of_view = |view| {
            let seen = seen_from(hand, view);
            std::array::from_fn(|at| value(OF_SHAPE + at, &seen))
        };
        Self { of_shape: std::array::from_fn(|at| value(at, hand)), of_views: (0..VIEWS).map(of_view).collect() }
    }
}

pub struct Template {
    /// The pose as it is.
    pub exact: Handshape,
    /// The same, as the tracker would give it.
    pub tracked: Handshape,
    /// Of those two. Landmarks that are measured in another way, or computed, have no bias to allow for.
    renditions: [Rendition; 2],
    calibration: &'static Calibration,
}

impl Template {
    pub fn new(exact: Handshape) -> Self {
        let calibration @ Calibration { bias, gains, offsets, spreads, .. } = Calibration::built_in();
        let tracked = bias.applied(&exact);
        let renditions = [
            Rendition::new(&exact, |at, value| value / spreads[at]),
            Rendition::new(&tracked, |at, value| (gains[at] * value + offsets[at]) / spreads[at]),
        ];
        Self { exact, tracked, renditions, calibration }
    }

    /// How unlike it a hand is, from the side that suits best. Each 1 makes it about e times less likely.
    pub fn cost(&self, hand: &Features) -> f32 {
        self.cost_below(hand, f32::MAX).unwrap_or(f32::MAX)
    }

    /// The same if it is under a `ceiling`, which is far quicker to find where it is not.
    pub fn cost_below(&self, hand: &Features, ceiling: f32) -> Option<f32> {
        Some(self.nearest(&self.in_spreads(hand), ceiling).0).filter(|&cost| cost < ceiling)
    }

    /// The share of that cost which falls to each digit, and last to the turn of the hand.
    pub fn costs_by_part(&self, hand: &Features) -> [f32; 6] {
        let (seen, mut costs) = (self.in_spreads(hand), [0.0; 6]);
        let (_, rendition, view) = self.nearest(&seen, f32::MAX);
        for (at, expected) in rendition.of_shape.iter().chain(&rendition.of_views[view]).enumerate() {
            for part in ALL[at].parts() {
                let slot = if let HandPart::Digit(digit) = part { digit as usize } else { 5 };
                costs[slot] += 0.5 * self.calibration.weights[at] * loss(seen[at] - expected);
            }
        }
        costs
    }

    /// The pose as it is or as it would be tracked, whichever a hand is more like.
    pub fn nearer_to(&self, hand: &Features) -> &Handshape {
        let (_, rendition, _) = self.nearest(&self.in_spreads(hand), f32::MAX);
        if std::ptr::eq(rendition, &self.renditions[0]) { &self.exact } else { &self.tracked }
    }

    fn in_spreads(&self, hand: &Features) -> [f32; COUNT] {
        std::array::from_fn(|at| hand.0[at] / self.calibration.spreads[at])
    }

    fn nearest(&self, seen: &[f32; COUNT], ceiling: f32) -> (f32, &Rendition, usize) {
        let Calibration { weights, turns, .. } = self.calibration;
        let mut best = (ceiling, &self.renditions[0], 0);
        for rendition in self.renditions.iter().rev() {
            let of_shape = total_loss(seen, &rendition.of_shape, weights);
            if of_shape >= best.0 {
                continue;
            }
            for (view, expected) in rendition.of_views.iter().enumerate() {
                let of_view = total_loss(&seen[OF_SHAPE..], expected, &weights[OF_SHAPE..]);
                let cost = of_shape + of_view + turn_of(view).abs().dot(*turns);
                if cost < best.0 {
                    best = (cost, rendition, view);
                }
            }
        }
        best
    }
}

/// The pseudo-Huber loss, under which one wild landmark cannot outvote the rest.
pub fn loss(difference: f32) -> f32 {
    (1.0 + difference * difference).sqrt() - 1.0
}

/// The weighted sum of [`loss`], four at a time.
fn total_loss(seen: &[f32], expected: &[f32], weights: &[f32]) -> f32 {
    let mut sum = Vec4::ZERO;
    for at in (0..expected.len()).step_by(4) {
        let difference = Vec4::from_slice(&seen[at..]) - Vec4::from_slice(&expected[at..]);
        sum += Vec4::from_slice(&weights[at..]) * ((difference * difference + 1.0).sqrt() - 1.0);
    }
    sum.element_sum()
}
