//! Marks a learner's hand against an alphabet's own table. No number here belongs to a letter, so a teacher's table is
//! marked by the same rules.

mod advice;
pub mod attempts;
pub mod draft;
mod live;
mod reference;
#[cfg(test)]
#[cfg(feature = "app")]
pub(crate) mod tests;

use std::sync::Arc;

pub use advice::Hint;
pub use live::{Feedback, Watch};
use reference::Reference;

use crate::alphabet::{Alphabet, SignId, Table};
#[cfg(feature = "app")]
use crate::handshape::Recording;
use crate::handshape::{Features, Handshape, Resemblance, Seen, Trajectory};

/// By how much more than another the asked sign may cost before it is in doubt, and before it is wrong. The first is
/// not zero, since the learner is trying to make that one.
const MARGIN: [f32; 2] = [0.4, 6.0];
/// Only a hand that costs less than this is told which other sign it is.
const LIKE: f32 = 36.0;
/// Below this a path is wrong, and from this it is right.
const PATH: [f32; 2] = [0.2, 0.83];
/// Palms from the middle of its path, within which a hand may have drifted and not meant to move.
const DRIFT: f32 = 0.13;

/// A hand with a plain fault is often still nearer to the asked sign than to any other. From the first of each pair a
/// fault makes it unsure, and from the second wrong.
struct Limits {
    cost: [f32; 2],
    /// Of any one finger's reach.
    too_short: [f32; 2],
    too_long: [f32; 2],
    /// Palms from the thumb's tip to its place.
    thumb: [f32; 2],
    /// Degrees by which the palm is turned.
    turn: [f32; 2],
}

const NEVER: f32 = f32::MAX;
const OF_UPRIGHT: Limits = Limits {
    cost: [42.0, NEVER],
    too_short: [0.62, 0.78],
    too_long: [0.62, 0.78],
    thumb: [0.85, 1.1],
    turn: [112.0, 135.0],
};
/// The tracker loses the fingers of a hand that hangs or points, and draws them short.
const OF_OTHERS: Limits = Limits {
    cost: [62.0, NEVER],
    too_short: [1.15, NEVER],
    too_long: [0.75, NEVER],
    thumb: [1.15, NEVER],
    turn: [120.0, 160.0],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    Unsure,
    Wrong,
}

impl Verdict {
    #[cfg(feature = "app")]
    pub fn name(self) -> &'static str {
        ["right", "unsure", "wrong"][self as usize]
    }

    /// Of a `fault` that is in doubt from the first of its `limits`, and wrong from the second.
    fn of(fault: f32, limits: [f32; 2]) -> Self {
        [Self::Right, Self::Unsure, Self::Wrong][limits.iter().filter(|&&limit| fault >= limit).count()]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The sign that the hand is most like.
    pub read: Option<SignId>,
    /// The one that matters most comes first. There are none for a right sign, and some for any other.
    pub hints: Vec<Hint>,
}

impl Judgement {
    fn right(sign: SignId) -> Self {
        Self { verdict: Verdict::Right, read: Some(sign), hints: Vec::new() }
    }

    fn unsure(hint: Hint) -> Self {
        Self { verdict: Verdict::Unsure, read: None, hints: vec![hint] }
    }
}

pub struct Marker {
    table: Arc<Table>,
    /// Every one-handed sign and variant.
    forms: Vec<Reference>,
}

impl Marker {
    pub fn new(alphabet: &Alphabet) -> Self {
        let table = Arc::clone(&alphabet.table);
        let one_handed = table.forms().filter(|&form| table[form].base.is_none());
        Self { forms: one_handed.map(|form| Reference::new(alphabet, form)).collect(), table }
    }

    /// One attempt at `sign`. A single frame is a whole attempt at a still sign.
    #[cfg(feature = "app")]
    pub fn mark(&self, sign: SignId, recording: &Recording) -> Judgement {
        match recording.seen() {
            Err(unseen) if self.forms_of(sign).next().is_some() => Judgement::unsure(Hint::to_be_seen(unseen)),
            seen => self.mark_frames(sign, &seen.unwrap_or_default()),
        }
    }

    fn forms_of(&self, sign: SignId) -> impl Iterator<Item = &Reference> {
        self.forms.iter().filter(move |form| form.sign == sign)
    }

    fn mark_frames(&self, sign: SignId, frames: &[Seen]) -> Judgement {
        let Some(asked) = self.forms_of(sign).next() else { return Judgement::unsure(Hint::two_hands()) };
        let start = self.mark_shape(sign, &asked.shape_in(frames));
        match &asked.path {
            _ if start.verdict == Verdict::Wrong => start,
            Some(path) => self.mark_movement(asked, path, frames).unwrap_or(start),
            None => self.mark_stillness(asked, frames).unwrap_or(start),
        }
    }

    /// A still sign, or the hand with which a moving one begins.
    fn mark_shape(&self, sign: SignId, hand: &Handshape) -> Judgement {
        let features = Features::of(hand);
        let by_cost = |a: &(f32, &Reference), b: &(f32, &Reference)| a.0.total_cmp(&b.0);
        let own = self.forms_of(sign).map(|form| (form.template.cost(&features), form)).min_by(by_cost);
        let Some((cost, asked)) = own else { return Judgement::unsure(Hint::two_hands()) };
        let if_nearer = |form| {
            let handicap = Reference::handicap(form, asked);
            Some((form.template.cost_below(&features, cost - handicap)? + handicap, form))
        };
        let mut rivals: Vec<_> = self.rivals(asked).filter_map(if_nearer).collect();
        rivals.sort_by(by_cost);
        let rival = rivals.into_iter().find(|(_, form)| !self.look_the_same(asked, form));
        let lag = rival.map_or(0.0, |(theirs, _)| cost - theirs);

        let faults = asked.faults(hand);
        let limits = if asked.is_upright() { &OF_UPRIGHT } else { &OF_OTHERS };
        let (short, long) =
            faults.reaches.iter().fold((0.0, 0.0), |(short, long), by| (by.max(short), (-by).max(long)));
        let verdicts = [
            Verdict::of(lag, MARGIN),
            Verdict::of(cost, limits.cost),
            Verdict::of(short, limits.too_short),
            Verdict::of(long, limits.too_long),
            Verdict::of(faults.thumb, limits.thumb),
            Verdict::of(faults.turn, limits.turn),
        ];
        let verdict = verdicts.into_iter().fold(Verdict::Right, Verdict::max);
        if verdict == Verdict::Right {
            return Judgement::right(sign);
        }
        // A hand that is like nothing is not told that it is another letter.
        let named =
            rival.filter(|(theirs, _)| *theirs < LIKE).map(|(_, form)| self.held_still(form).unwrap_or(form).sign);
        let rival = rival.map(|(_, form)| self.held_still(form).unwrap_or(form));
        let mut hints = advice::corrections(asked, rival, hand, &features, &faults, &self.table);
        hints[0].conclude(verdict, named.map(|sign| self.table[sign].label.as_str()));
        Judgement { verdict, read: Some(rival.map_or(sign, |form| form.sign)), hints }
    }

    /// The other signs that spell, but for its twins.
    fn rivals<'a>(&'a self, asked: &'a Reference) -> impl Iterator<Item = &'a Reference> {
        let table = &*self.table;
        self.forms.iter().filter(move |form| {
            let spells = !table.is_counting(form.sign) && !table.is_symbol(form.sign);
            spells && form.sign != asked.sign && !table.teaching.are_twins(form.sign, asked.sign)
        })
    }

    /// The letter that a moving sign would be without its movement.
    fn held_still<'a>(&'a self, moving: &'a Reference) -> Option<&'a Reference> {
        moving.path.as_ref()?;
        self.rivals(moving).find(|form| form.path.is_none() && !form.is_digit && moving.begins_as(form))
    }

    /// Whether nothing but movement or context tells them apart. Still signs that the table calls look-alikes differ.
    fn look_the_same(&self, a: &Reference, b: &Reference) -> bool {
        let is_either_moving = a.path.is_some() || b.path.is_some();
        (is_either_moving || self.table.teaching.group_of(a.sign, b.sign).is_none()) && a.begins_as(b)
    }

    /// Of the moving signs whose hand fits the `frames` about as well as `asked` does, the one whose path is most like theirs.
    fn rival_path<'a>(&'a self, asked: &'a Reference, frames: &[Seen]) -> Option<(&'a Reference, Resemblance)> {
        let cost = |form: &Reference| form.template.cost(&Features::of(&form.shape_in(frames)));
        let (alike, most) = (self.rivals(asked), cost(asked) + MARGIN[1]);
        let likenesses = alike.filter_map(|form| Some((form, form.path.as_ref()?.resemblance(frames))));
        likenesses
            .filter(|(form, likeness)| likeness.forward >= PATH[1] && cost(form) < most)
            .max_by(|a, b| a.1.forward.total_cmp(&b.1.forward))
    }

    /// What is wrong with a still sign that moved as another sign does.
    fn mark_stillness(&self, asked: &Reference, frames: &[Seen]) -> Option<Judgement> {
        let (rival, likeness) = self.rival_path(asked, Some(frames).filter(|frames| frames.len() > 1)?)?;
        let verdict = if likeness.size < DRIFT { Verdict::Unsure } else { Verdict::Wrong };
        let mut hint = Hint::to_hold_still();
        hint.conclude(verdict, Some(&self.table[rival.sign].label));
        Some(Judgement { verdict, read: Some(rival.sign), hints: vec![hint] })
    }

    /// What is wrong with a moving sign's path.
    fn mark_movement(&self, asked: &Reference, path: &Trajectory, frames: &[Seen]) -> Option<Judgement> {
        let (Resemblance { forward, reversed, size }, sign) = (path.resemblance(frames), &self.table[asked.sign]);
        let rival = self.rival_path(asked, frames).filter(|(_, theirs)| theirs.forward > forward + 0.002);
        let (verdict, read, mut hint) = match rival {
            _ if size == 0.0 => (Verdict::Wrong, self.held_still(asked), Hint::to_move(sign)),
            Some((rival, _)) if forward >= PATH[1] => (Verdict::Unsure, Some(rival), Hint::to_follow(sign)),
            Some((rival, _)) => (Verdict::Wrong, Some(rival), Hint::to_follow(sign)),
            None if forward >= PATH[1] && forward >= reversed - 0.02 => return None,
            None if reversed >= PATH[1] => {
                (if path.repeats { Verdict::Unsure } else { Verdict::Wrong }, None, Hint::to_reverse(sign))
            }
            None => (if forward < PATH[0] { Verdict::Wrong } else { Verdict::Unsure }, None, Hint::to_follow(sign)),
        };
        hint.conclude(verdict, read.map(|form| self.table[form.sign].label.as_str()));
        Some(Judgement { verdict, read: Some(read.unwrap_or(asked).sign), hints: vec![hint] })
    }

    /// Its poses, and for each attempt at a still sign an example to calibrate on. Poses are numbered from `first`.
    #[cfg(feature = "app")]
    pub fn examples(
        &self,
        attempts: &[(SignId, Recording)],
        first: usize,
        weight: f32,
    ) -> (Vec<Handshape>, Vec<crate::handshape::Example>) {
        let number =
            |form: &Reference| first + self.forms.iter().take_while(|other| !std::ptr::eq(*other, form)).count();
        let example = |(sign, recording): &(SignId, Recording)| {
            let asked = self.forms_of(*sign).find(|form| form.path.is_none())?;
            let rivals = self.rivals(asked).filter(|form| form.path.is_none() && !self.look_the_same(asked, form));
            Some(crate::handshape::Example {
                hand: asked.shape_in(&recording.seen().ok()?),
                own: self.forms_of(*sign).map(number).collect(),
                rivals: rivals.map(|form| (number(form), form.handicap(asked))).collect(),
                weight,
            })
        };
        (
            self.forms.iter().map(|form| form.template.exact.clone()).collect(),
            attempts.iter().filter_map(example).collect(),
        )
    }
}
