//! What each digit does in a pose, worked out from the pose itself, and how to tell a learner to do the same.

use crate::alphabet::{Contact, Site};
use crate::handshape::{Handshape, knuckle, tip};
use crate::motion::{Collider, HandPose};
use crate::rig::{Digit, Rig, Role};

/// Metres within which two parts are said to touch.
const TOUCHING: f32 = 0.004;
/// The fault in a finger's reach, or in the degrees that it leans, that is worth a word, and that comes before spacing.
const BENT: [f32; 2] = [0.12, 25.0];
const PLAINLY_BENT: [f32; 2] = [0.28, 35.0];
/// Palms by which the gap between two fingertips must be off, to be worth a word.
const MISSPACED: f32 = 0.04;
/// The same for the thumb's tip.
const MISPLACED: f32 = 0.06;
/// Palms between two fingertips, up to which they are crossed, and together, and beyond which they are wide apart.
const SPACINGS: [f32; 3] = [0.08, 0.29, 0.42];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Finger {
    Straight,
    /// Straight, and bent at the knuckle.
    Leaning,
    Hooked,
    Curved,
    /// Its tip is on the thumb's.
    OnThumb,
    Curled,
    Folded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Thumb {
    OnTips(Vec<Digit>),
    Out,
    AcrossPalm,
    /// So many fingers.
    Under(usize),
    BesideIndex,
    OnMiddle,
    OverFolded,
    Opposite,
    Elsewhere,
}

/// Of two neighbours that are both straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spacing {
    Crossed,
    Together,
    Apart,
}

pub struct Digits {
    thumb: Thumb,
    fingers: [Finger; 4],
    spacings: [Option<Spacing>; 3],
}

/// Palms from one finger's tip to that of the next, toward the thumb's side.
fn gap(hand: &Handshape, pair: usize) -> f32 {
    (hand.local(tip(Digit::FINGERS[pair])) - hand.local(tip(Digit::FINGERS[pair + 1]))).x
}

impl Digits {
    /// `hand` is the same `pose`.
    pub fn of(pose: &HandPose, hand: &Handshape, rig: &Rig) -> Self {
        let mut collider = Collider::new(rig);
        let capsules = &collider.place(pose).capsules;
        let touches = |site| Contact([Site::Tip(Digit::Thumb), site]).gap(rig, capsules) < TOUCHING;
        let is_clear_of_palm = hand.local(tip(Digit::Thumb)).z > 0.45;
        let fingers = Digit::FINGERS.map(|finger| {
            let [base, middle] = [Role::Base(finger), Role::Mid(finger)].map(|role| pose.angles(rig, role).0[0]);
            match hand.reach(finger) {
                1.1.. if is_clear_of_palm && touches(Site::Tip(finger)) => Finger::OnThumb,
                _ if middle < 25.0 && base < 38.0 => Finger::Straight,
                _ if middle < 25.0 => Finger::Leaning,
                ..1.25 if middle > 90.0 && base < 60.0 => Finger::Curled,
                ..1.1 => Finger::Folded,
                _ if middle > 60.0 && base < 35.0 => Finger::Hooked,
                _ => Finger::Curved,
            }
        });
        let spacings = [0, 1, 2].map(|pair| {
            let are_raised = Digit::FINGERS[pair..pair + 2].iter().all(|&finger| hand.reach(finger) > 1.3);
            match gap(hand, pair) {
                gap if gap < SPACINGS[0] && are_raised => Some(Spacing::Crossed),
                _ if !are_raised || fingers[pair] != fingers[pair + 1] => None,
                gap if gap < SPACINGS[1] => Some(Spacing::Together),
                _ => Some(Spacing::Apart),
            }
        });
        Self { thumb: Thumb::of(hand, &fingers, |finger| touches(Site::Digit(finger))), fingers, spacings }
    }

    /// What to do with `digit`, and all the digits that it concerns. `pose` is this one, as the `hand` should show it.
    /// A digit that is already much as it should be has none.
    pub fn correction(&self, digit: Digit, pose: &Handshape, hand: &Handshape) -> Option<(Vec<Digit>, String)> {
        let Some(at) = Digit::FINGERS.iter().position(|&finger| finger == digit) else {
            let is_misplaced = pose.local(tip(digit)).distance(hand.local(tip(digit))) > MISPLACED;
            return is_misplaced.then(|| (vec![digit], self.thumb.wording(&self.fingers)));
        };
        let shortfall = |finger: Digit| pose.reach(finger) - hand.reach(finger);
        let along = |hand: &Handshape| (hand.local(tip(digit)) - hand.local(knuckle(digit))).with_x(0.0);
        let is_bent_otherwise = |[reach, degrees]: [f32; 2]| {
            shortfall(digit).abs() > reach || along(pose).angle_between(along(hand)).to_degrees() > degrees
        };
        let spacing = (at.saturating_sub(1)..=at.min(2)).filter_map(|pair| self.respacing(pair, pose, hand));
        match spacing.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, run, text)) if !is_bent_otherwise(PLAINLY_BENT) => return Some((run.into(), text)),
            _ if !is_bent_otherwise(BENT) => return None,
            _ => {}
        }
        let is_alike = |&(other, finger): &(usize, Digit)| {
            let is_off = shortfall(finger) * shortfall(digit).signum() > PLAINLY_BENT[0];
            other == at || (self.fingers[other] == self.fingers[at] && is_off)
        };
        let all: Vec<Digit> =
            Digit::FINGERS.into_iter().enumerate().filter(is_alike).map(|(_, finger)| finger).collect();
        let (them, is_over_thumb) = (named(&all), matches!(self.thumb, Thumb::Under(count) if at < count));
        let text = match self.fingers[at] {
            Finger::Straight => format!("Straighten your {them}."),
            Finger::Leaning => format!("Keep your {them} straight, and bend only at the knuckle."),
            _ if is_over_thumb => format!("Fold your {them} over your thumb."),
            Finger::Hooked => format!("Raise your {them} and make a hook."),
            Finger::Curved if shortfall(digit) > 0.0 => format!("Open your {them} into a curve."),
            Finger::Curved => format!("Curve your {them}."),
            Finger::OnThumb => format!("Bring your {them} to the tip of your thumb."),
            Finger::Curled => format!("Curl your {them} tightly, to the top of your palm."),
            Finger::Folded => format!("Fold your {them} down."),
        };
        Some((all, text))
    }

    /// By how many palms a pair of fingers is wrongly spaced, the run of fingers that are off in that way, and what to do.
    fn respacing(&self, pair: usize, pose: &Handshape, hand: &Handshape) -> Option<(f32, &'static [Digit], String)> {
        let excess_of = |pair: usize| gap(hand, pair) - gap(pose, pair);
        let excess = excess_of(pair);
        let is_alike = |&other: &usize| {
            self.spacings[other] == self.spacings[pair] && excess_of(other) * excess.signum() > MISSPACED
        };
        let [first, last] = [(0..pair).rev().take_while(is_alike).last(), (pair + 1..3).take_while(is_alike).last()];
        let all = &Digit::FINGERS[first.unwrap_or(pair)..last.unwrap_or(pair) + 2];
        let text = match (self.spacings[pair]?, excess > 0.0) {
            (Spacing::Crossed, true) => format!("Cross your {} behind your {}.", named(&all[1..]), named(&all[..1])),
            (Spacing::Crossed, false) => return None,
            (Spacing::Together, _) => format!("Hold your {} together, side by side.", named(all)),
            (Spacing::Apart, true) => format!("Bring your {} a little closer.", named(all)),
            (Spacing::Apart, false) if gap(hand, pair) > SPACINGS[2] => return None,
            (Spacing::Apart, false) => format!("Spread your {} apart.", named(all)),
        };
        (excess.abs() > MISSPACED).then_some((excess.abs(), all, text))
    }
}

impl Thumb {
    fn of(hand: &Handshape, fingers: &[Finger; 4], touches: impl Fn(Digit) -> bool) -> Self {
        let those = |state| Digit::FINGERS.into_iter().zip(fingers).filter(move |(_, own)| **own == state);
        let (at, on_tips) = (hand.local(tip(Digit::Thumb)), Vec::from_iter(those(Finger::OnThumb).map(|(own, _)| own)));
        let is_over = |finger: &Digit| {
            let [middle, last, end] = [1, 2, 3].map(|joint| hand.local(knuckle(*finger) + joint));
            middle.x > at.x && last.z > at.z - 0.08 && end.y < at.y && hand.reach(*finger) < 1.6
        };
        let covering = Digit::FINGERS[..3].iter().take_while(|finger| is_over(finger)).count();
        let holds_down = those(Finger::Folded).any(|(finger, _)| touches(finger));
        match () {
            _ if !on_tips.is_empty() => Self::OnTips(on_tips),
            _ if at.x > 0.95 => Self::Out,
            _ if at.x < 0.0 && at.y < 0.8 && at.z < 0.4 => Self::AcrossPalm,
            _ if covering > 0 && at.y > 0.95 && at.z < 0.55 => Self::Under(covering),
            _ if at.x > 0.4 && at.z < 0.6 && at.y > 0.9 => Self::BesideIndex,
            _ if at.x < 0.4 && at.y > 1.1 && fingers[1] != Finger::Folded && at.z < 0.5 => Self::OnMiddle,
            _ if at.x < 0.2 && at.z > 0.45 && holds_down => Self::OverFolded,
            _ if at.z > 0.6 && !Digit::FINGERS.into_iter().any(&touches) => Self::Opposite,
            _ => Self::Elsewhere,
        }
    }

    fn wording(&self, fingers: &[Finger; 4]) -> String {
        match self {
            Self::OnTips(those) => {
                return format!(
                    "Touch your thumb to the tip{} of your {}.",
                    ["", "s"][usize::from(those.len() > 1)],
                    named(those)
                );
            }
            Self::Under(count) => {
                let (over, between) = (named(&Digit::FINGERS[..*count]), named(&Digit::FINGERS[count - 1..=*count]));
                return format!("Tuck your thumb under your {over}, with its tip between your {between}.");
            }
            Self::Out => "Stick your thumb out to the side.",
            Self::AcrossPalm if fingers[1] == Finger::Curled => {
                "Fold your thumb across your palm, below your fingertips."
            }
            Self::AcrossPalm => "Fold your thumb across your palm.",
            Self::BesideIndex => "Put your thumb against the side of your index finger.",
            Self::OnMiddle => "Rest your thumb on your middle finger, between it and your index.",
            Self::OverFolded if *fingers == [Finger::Folded; 4] => "Put your thumb across the front of your fingers.",
            Self::OverFolded => "Lay your thumb over your folded fingers.",
            Self::Opposite => "Hold your thumb opposite your fingers, with a gap between.",
            Self::Elsewhere => "Put your thumb where the model has it.",
        }
        .into()
    }
}

/// As in "index and middle fingers".
fn named(fingers: &[Digit]) -> String {
    match &fingers.iter().map(|finger| finger.name()).collect::<Vec<_>>()[..] {
        [one] => format!("{one} finger"),
        [most @ .., last] if fingers.len() < 4 => format!("{} and {last} fingers", most.join(", ")),
        _ => "fingers".into(),
    }
}
