//! One way of making a sign, as a camera would see it.

use super::advice::Digits;
use crate::alphabet::{Alphabet, SignId};
use crate::handshape::{Features, Handshape, Seen, Template, Trajectory, tip};
use crate::rig::Digit;

/// Poses along a moving sign that stand for its path.
const SAMPLES: usize = 48;
/// The cost of one form's pose under another's template, within which they are the same.
const SAME: f32 = 2.5;
/// What each of a rival's folded fingers adds to its cost, if it is another kind of sign. Many a real D is tracked as
/// a 1, and nobody who is asked for a D means a digit.
const OTHER_KIND: f32 = 2.0;
/// What is added to a still rival of a moving sign, whose path says more than its blurred fingers do.
const STILL_RIVAL: f32 = 6.0;
/// Palms that a moving sign's path may have come while its first pose still shows.
const UNDER_WAY: f32 = 0.15;

pub struct Reference {
    /// What it is a variant of, or else itself.
    pub sign: SignId,
    pub is_digit: bool,
    /// Of its first pose.
    pub template: Template,
    features: Features,
    pub digits: Digits,
    pub path: Option<Trajectory>,
}

/// The plain ways in which a hand is not a form.
pub struct Faults {
    /// By how much each finger's reach falls short.
    pub reaches: [f32; 4],
    /// Palms from the thumb's tip to its place.
    pub thumb: f32,
    /// Degrees by which the palm is turned.
    pub turn: f32,
}

impl Reference {
    pub fn new(alphabet: &Alphabet, form: SignId) -> Self {
        let (table, rig, gesture) = (&alphabet.table, &*alphabet.rig, &alphabet.form(Some(form)).active);
        let hand = Handshape::of(&gesture.first().landmarks(rig));
        let along = || (0..=SAMPLES).map(|step| gesture.at(step as f32 / SAMPLES as f32, false).landmarks(rig));
        Self {
            sign: table.main_form(form),
            is_digit: table[form].label.chars().all(char::is_numeric),
            features: Features::of(&hand),
            digits: Digits::of(gesture.first(), &hand, rig),
            template: Template::new(hand),
            path: gesture.moves().then(|| Trajectory::through(&along().collect::<Vec<_>>(), table[form].traces)),
        }
    }

    pub fn is_upright(&self) -> bool {
        self.template.exact.axes.y_axis.y > 0.75
    }

    pub fn begins_as(&self, other: &Self) -> bool {
        self.template.cost_below(&other.features, SAME).is_some()
    }

    /// What is added to its cost as a rival of `asked`.
    pub fn handicap(&self, asked: &Self) -> f32 {
        let folded = Digit::FINGERS.into_iter().filter(|&finger| self.template.exact.reach(finger) < 1.0).count();
        match (asked.path.is_some(), self.path.is_some()) {
            (true, false) => STILL_RIVAL,
            (false, true) => OTHER_KIND * folded as f32,
            _ => f32::from(self.is_digit != asked.is_digit) * OTHER_KIND * folded as f32,
        }
    }

    /// The hand in one or more `frames` that is to be set against its first pose.
    pub fn shape_in(&self, frames: &[Seen]) -> Handshape {
        let has_left = |path: &Trajectory| {
            frames
                .iter()
                .position(|frame| path.point(frame).truncate().distance(path.point(&frames[0]).truncate()) > UNDER_WAY)
        };
        let end = self.path.as_ref().and_then(has_left).unwrap_or(frames.len());
        Handshape::median(frames[..end].iter().map(|frame| &frame.shape))
    }

    /// Each against the pose as it is or as it would be tracked, whichever is kinder.
    pub fn faults(&self, hand: &Handshape) -> Faults {
        let least = |fault: &dyn Fn(&Handshape) -> f32| {
            let [exact, tracked] = [&self.template.exact, &self.template.tracked].map(fault);
            if exact.abs() < tracked.abs() { exact } else { tracked }
        };
        Faults {
            reaches: Digit::FINGERS.map(|finger| least(&|pose| pose.reach(finger) - hand.reach(finger))),
            thumb: least(&|pose| pose.local(tip(Digit::Thumb)).distance(hand.local(tip(Digit::Thumb)))),
            turn: least(&|pose| pose.turn_from(hand)),
        }
    }
}
