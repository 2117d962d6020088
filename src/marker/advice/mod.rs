//! The change that matters most, in a learner's words.

mod digits;

pub use digits::Digits;
use glam::Vec3;

use super::Verdict;
use super::reference::{Faults, Reference};
use crate::alphabet::{Sign, Table};
use crate::handshape::{Features, HandPart, Handshape, Unseen, knuckle, tip};
use crate::rig::Digit;

/// Degrees of turn from which the whole hand comes first, and from which it may be what parts two signs.
const TURNED: [f32; 2] = [110.0, 45.0];
/// The fault in a finger's reach from which it comes before any finer point.
const PLAIN_REACH: f32 = 0.6;
/// The share of the first fault's cost from which another is told too.
const ALSO: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub part: HandPart,
    /// Those to light up.
    pub digits: Vec<Digit>,
    pub text: String,
}

impl Hint {
    fn new(part: HandPart, text: impl Into<String>) -> Self {
        Self {
            part,
            digits: if let HandPart::Digit(digit) = part { vec![digit] } else { Vec::new() },
            text: text.into(),
        }
    }

    pub fn to_be_seen(unseen: Unseen) -> Self {
        let text = match unseen {
            Unseen::NoHand => "Hold your hand up where the camera can see it, in good light.",
            Unseen::TooSmall => "Bring your hand closer to the camera.",
            Unseen::CutOff => "Move your whole hand into the picture.",
        };
        Self::new(HandPart::Hand, text)
    }

    pub fn two_hands() -> Self {
        Self::new(HandPart::Hand, "This sign takes two hands, so it is not marked. Compare yourself with the model.")
    }

    pub fn to_hold_still() -> Self {
        Self::new(HandPart::Movement, "Hold your hand still.")
    }

    pub fn to_move(sign: &Sign) -> Self {
        Self::of_movement("Add the movement.", sign)
    }

    pub fn to_follow(sign: &Sign) -> Self {
        Self::of_movement("Follow the model's movement, slowly and large.", sign)
    }

    pub fn to_reverse(sign: &Sign) -> Self {
        Self::of_movement("Make the movement the other way round.", sign)
    }

    fn of_movement(text: &str, sign: &Sign) -> Self {
        Self { digits: Vec::from_iter(sign.traces), ..Self::new(HandPart::Movement, text) }
    }

    /// Adds how sure it is, and the label of the sign that the hand is like.
    pub(super) fn conclude(&mut self, verdict: Verdict, like: Option<&str>) {
        let text = self.text.trim_end_matches('.');
        self.text = match (verdict, like) {
            (Verdict::Wrong, Some(label)) => format!("{text}; this looks like {label}."),
            (Verdict::Wrong, None) => return,
            (_, Some(label)) => format!("The camera cannot tell this from {label}. {text}."),
            (_, None) => format!("The camera is not sure. {text}."),
        };
    }
}

/// One or more, for a `hand` that is not quite the `asked` form and may be more like a `rival`.
pub fn corrections(
    asked: &Reference,
    rival: Option<&Reference>,
    hand: &Handshape,
    features: &Features,
    faults: &Faults,
    table: &Table,
) -> Vec<Hint> {
    // What the rival explains no better is no reason to have taken it for that.
    let theirs = rival.map_or([0.0; 6], |rival| rival.template.costs_by_part(features));
    let own = asked.template.costs_by_part(features);
    let parts = Digit::ALL.map(HandPart::Digit).into_iter().chain([HandPart::Hand]);
    let mut blamed: Vec<(HandPart, f32)> =
        parts.zip(own.iter().zip(theirs).map(|(own, theirs)| own - theirs)).collect();
    blamed.retain(|(part, _)| *part != HandPart::Hand || faults.turn > TURNED[1]);
    blamed.sort_by(|a, b| b.1.total_cmp(&a.1));

    let group = rival.and_then(|rival| table.teaching.group_of(asked.sign, rival.sign));
    let watched = group.map_or(&[][..], |group| &group.watch);
    // Of two plain faults that are about as large, the table knows which tells its look-alikes apart.
    let plainness = |&(finger, fault): &(Digit, f32)| {
        fault.abs() * if watched.contains(&finger) && fault.abs() > 0.75 * PLAIN_REACH { 1.7 } else { 1.0 }
    };
    let worst = Digit::FINGERS.into_iter().zip(faults.reaches).max_by(|a, b| plainness(a).total_cmp(&plainness(b)));
    let plain = worst.filter(|worst| plainness(worst) > PLAIN_REACH).map(|(finger, _)| HandPart::Digit(finger));
    let is_watched = |part: &HandPart| match part {
        HandPart::Digit(digit) => watched.is_empty() || watched.contains(digit),
        _ => true,
    };
    let turned = (faults.turn > TURNED[0]).then_some(HandPart::Hand);
    let first: Vec<HandPart> =
        turned.into_iter().chain(plain).chain(blamed.iter().map(|(part, _)| *part).filter(is_watched)).collect();

    let pose = asked.template.nearer_to(features);
    let hint = |part: HandPart| match part {
        HandPart::Digit(digit) => {
            asked.digits.correction(digit, pose, hand).map(|(digits, text)| Hint { part, digits, text })
        }
        _ => Some(Hint::new(part, turn(&asked.template.exact, hand))),
    };
    let noun = if first[0] == HandPart::Digit(Digit::Thumb) { "" } else { " finger" };
    let vague = || Hint::new(first[0], format!("Match your {}{noun} to the model's.", first[0].name()));
    let mut hints = vec![first.iter().copied().chain([blamed[0].0]).find_map(hint).unwrap_or_else(vague)];
    for other in
        blamed.iter().filter(|(_, cost)| *cost > ALSO * blamed[0].1.max(1.0)).filter_map(|(part, _)| hint(*part))
    {
        hints.extend(hints.iter().all(|earlier| earlier.text != other.text).then_some(other));
    }
    hints
}

/// The nearest of the six ways, or the two that it lies between. They are the same words for either hand.
fn way(direction: Vec3) -> String {
    const WAYS: [[&str; 2]; 3] =
        [["across your body", "outward"], ["up", "down"], ["toward the camera", "toward yourself"]];
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| direction[b].abs().total_cmp(&direction[a].abs()));
    let [most, next, _] = axes.map(|axis| WAYS[axis][usize::from(direction[axis] < 0.0)]);
    if direction[axes[1]].abs() > 0.7 * direction[axes[0]].abs() { format!("{most} and {next}") } else { most.into() }
}

/// How to turn a `hand` so that it stands as the `pose` does.
fn turn(pose: &Handshape, hand: &Handshape) -> String {
    let [pointing, facing] = [1, 2].map(|axis| pose.axes.col(axis).angle_between(hand.axes.col(axis)));
    if facing > pointing + 0.6 || pointing < 0.5 {
        return format!("Turn your palm {}.", way(pose.axes.z_axis));
    }
    let straight = Digit::FINGERS.into_iter().find(|&finger| pose.reach(finger) > 1.35);
    match straight {
        Some(finger) => {
            let along = pose.points[tip(finger)] - pose.points[knuckle(finger)];
            format!("Turn your hand so that your {} finger points {}.", finger.name(), way(along))
        }
        None => format!("Turn your hand so that your knuckles point {}.", way(pose.axes.y_axis)),
    }
}
