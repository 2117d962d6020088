//! Where the tracker puts each landmark, against where the joint is. It draws a fist, for one, with the knuckles half
//! bent and the next joints bent too far.

use glam::Vec3;

use super::{Handshape, digit_of, knuckle, tip};
use crate::rig::Digit;

/// For each landmark, its offset in palms along the palm's axes: when its digit is straight, and when it is folded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bias(pub [[Vec3; 2]; 21]);

impl Bias {
    /// `hand` as the tracker would give it.
    pub fn applied(&self, hand: &Handshape) -> Handshape {
        Handshape::of(&std::array::from_fn(|landmark| {
            let [straight, folded] = self.0[landmark];
            hand.points[landmark] + hand.axes * straight.lerp(folded, fold(hand, landmark))
        }))
    }
}

/// How far a landmark's digit is folded, from 0 to 1. The thumb folds across the palm.
pub fn fold(hand: &Handshape, landmark: usize) -> f32 {
    match digit_of(landmark) {
        None => 0.0,
        Some(Digit::Thumb) => 1.3 - hand.points[tip(Digit::Thumb)].distance(hand.points[knuckle(Digit::Ring)]),
        Some(finger) => 1.8 - hand.reach(finger),
    }
    .clamp(0.0, 1.0)
}
