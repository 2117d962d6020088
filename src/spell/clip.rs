//! A spelled text, which gives the hand's pose at any time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;

use super::schedule::{self, Step};
use super::speller::Place;
use super::text::{self, Pause, Token};
use super::{Choreography, Speller, Style};
use crate::alphabet::{Double, Sign};
use crate::diagnostic::{Error, Result, within};
use crate::motion::{self, Blend, HandPose, Move, Route, Velocity};
use crate::rig::{Digit, Hand, Rig};

/// How far the hand dips and comes forward in a bounce, in metres. The dip is what shows from the front.
const BOUNCE: Vec3 = Vec3::new(0.0, -0.010, 0.008);
/// A slide arcs a little, which parts it from a drift.
const SLIDE_ARC: Vec3 = Vec3::new(0.0, 0.004, 0.0);
/// Seconds for which a word's last letter stays lit when other motion follows it.
const AFTERGLOW: f64 = 0.5;
/// Moves are planned when they are first needed, and only the latest are kept.
const MOVES_KEPT: usize = 16;

/// A text as the hand spells it. Sampling is pure: a time always gives the same pose.
#[derive(Debug)]
pub struct Clip {
    pub(crate) speller: Speller,
    pub(crate) style: Style,
    pub(crate) text: String,
    pub(crate) steps: Vec<Step>,
    /// If there is one, the motion is its own, and the steps only say what is spelled when.
    pub(crate) choreography: Option<Arc<dyn Choreography>>,
    pub(super) duration: f64,
    notice: Option<String>,
    moves: Mutex<VecDeque<(usize, Arc<Move>)>>,
}

/// One sign of a clip. Times are seconds from the clip's start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedSign<'a> {
    /// The sign's label, in capitals.
    pub label: &'a str,
    /// When the move into it begins.
    pub start: f64,
    /// From when to when it is fully formed. For a moving sign this covers its path.
    pub hold: [f64; 2],
}

impl Speller {
    /// Spells `text`. It is an error if the text holds nothing that the alphabet has.
    pub fn spell(&self, text: &str, style: &Style) -> Result<Clip> {
        let clip = self.spell_any(text, style)?;
        if clip.steps.is_empty() {
            let why = clip.notice().map_or("the text has no letters or digits".into(), str::to_owned);
            return Err(Error::new(format!("nothing to spell: {why}")));
        }
        Ok(clip)
    }

    /// Like [`Self::spell`], but a text with nothing to spell gives a clip that stays at neutral.
    pub(crate) fn spell_any(&self, text: &str, style: &Style) -> Result<Clip> {
        within("the speed in letters a second", style.speed, Style::SPEEDS)?;
        let reading = text::read(text, self.alphabet(), style.numbers)?;
        Ok(Clip { notice: reading.notice, ..self.spell_tokens(text, reading.tokens, style) })
    }

    /// The `signs`, each on its own and exactly as the table has it.
    pub(crate) fn gallery(&self, signs: &[usize], hand: Hand) -> Clip {
        let tokens = signs.iter().enumerate().map(|(at, &sign)| Token {
            sign,
            pause: if at == 0 { Pause::None } else { Pause::Word },
            source: 0..0,
        });
        self.spell_tokens("", tokens.collect(), &Style { hand, speed: 1.0, ..Style::default() })
    }

    pub(crate) fn spell_tokens(&self, text: &str, tokens: Vec<Token>, style: &Style) -> Clip {
        let (steps, duration) = schedule::schedule(tokens, &self.alphabet().signs, style, |a, b| self.look_alike(a, b));
        Clip {
            speller: self.clone(),
            style: *style,
            text: text.into(),
            steps,
            choreography: None,
            duration,
            notice: None,
            moves: Mutex::default(),
        }
    }
}

impl Clip {
    /// The furthest that doubles slide the hand, in metres.
    pub(crate) const FURTHEST_SLIDE: Vec3 = Vec3::new(-schedule::MAX_SLIDE, 0.0, 0.0);

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// What in the text was changed or skipped, if anything.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Its signs in order, without the pauses.
    pub fn signs(&self) -> impl ExactSizeIterator<Item = TimedSign<'_>> {
        self.steps.iter().enumerate().map(|(index, step)| TimedSign {
            label: &self.sign(index).label,
            start: step.start,
            hold: step.hold,
        })
    }

    /// The hand's 21 landmarks at `seconds`, in MediaPipe's order. They are in metres, with x to the
    /// front viewer's right, y up and z toward that viewer.
    pub fn landmarks(&self, seconds: f64) -> [[f32; 3]; 21] {
        self.sample(seconds).landmarks(self.rig()).map(|point| self.style.hand.point(point).into())
    }

    pub(crate) fn rig(&self) -> &Rig {
        self.speller.rig()
    }

    pub(crate) fn sign(&self, index: usize) -> &Sign {
        self.speller.sign(self.place(index))
    }

    fn place(&self, index: usize) -> Place {
        self.steps.get(index).map(|step| step.token.sign)
    }

    /// The steps of each word.
    pub(crate) fn words(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let words = self.steps.chunk_by(|_, next| next.token.pause == Pause::None);
        words.scan(0, |start, word| Some(std::mem::replace(start, *start + word.len())..*start))
    }

    /// Its signs' labels, with a space between words.
    pub(crate) fn spelled(&self) -> String {
        self.words()
            .map(|word| word.map(|index| self.sign(index).label.as_str()).collect::<String>())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The part of the text that some steps spell.
    pub(crate) fn source(&self, steps: &Range<usize>) -> &str {
        &self.text[self.steps[steps.start].token.source.start..self.steps[steps.end - 1].token.source.end]
    }

    /// The step that the hand is moving into or holding. One past the last is the return to neutral.
    pub(crate) fn step_at(&self, seconds: f64) -> usize {
        if self.style.neutral && self.steps.last().is_none_or(|last| seconds > last.hold[1]) {
            return self.steps.len();
        }
        self.steps.partition_point(|step| step.start < seconds).saturating_sub(1)
    }

    /// The sign that a caption lights: each from the middle of the move into it.
    pub(crate) fn lit_at(&self, seconds: f64) -> Option<usize> {
        let index = self.step_at(seconds);
        let [start, end] = self.entry_span(index);
        let lit = if seconds < (start + end) / 2.0 { index.checked_sub(1) } else { Some(index) };
        let is_over = |index: usize| self.choreography.is_some() && seconds > self.left_at(index) + AFTERGLOW;
        lit.filter(|&index| index < self.steps.len() && !is_over(index))
    }

    /// When the hand leaves a step. Among an animator's clips the next step may be far off.
    pub(crate) fn left_at(&self, index: usize) -> f64 {
        if self.choreography.is_some() { self.steps[index].hold[1] } else { self.entry_span(index + 1)[0] }
    }

    /// When the move into a step begins and ends.
    pub(crate) fn entry_span(&self, index: usize) -> [f64; 2] {
        let exit = || [self.steps.last().map_or(0.0, |last| last.hold[1]), self.duration];
        self.steps.get(index).map_or_else(exit, |step| [step.start, step.hold[0]])
    }

    /// For how long after `seconds` the hand stays as it is.
    pub(crate) fn still_for(&self, seconds: f64) -> f64 {
        if let Some(choreography) = &self.choreography {
            return choreography.still_for(seconds);
        }
        let index = self.step_at(seconds);
        match self.steps.get(index) {
            Some(step) if seconds >= step.drawn => (self.entry_span(index + 1)[0] - seconds).max(0.0),
            _ => 0.0,
        }
    }

    /// The right hand's pose. A time outside the clip gives its nearer end.
    pub(crate) fn sample(&self, seconds: f64) -> HandPose {
        let seconds = if seconds.is_nan() { 0.0 } else { seconds.max(0.0) };
        if let Some(choreography) = self.choreography.as_ref().filter(|_| self.scenery().is_none()) {
            return HandPose::of(&choreography.pose(seconds));
        }
        let index = self.step_at(seconds);
        let [start, formed] = self.entry_span(index);
        if seconds < formed {
            return self.entry(index).at(self.rig(), ((seconds - start) / (formed - start)) as f32);
        }
        let drawing = self.steps.get(index).map_or(0.0, |step| step.drawn - formed);
        self.held(index, if drawing > 0.0 { ((seconds - formed) / drawing) as f32 } else { 0.0 })
    }

    /// A step's pose after the share `drawn` of its own movement.
    pub(crate) fn held(&self, index: usize, drawn: f32) -> HandPose {
        let sign = self.sign(index);
        let Some(step) = self.steps.get(index) else { return sign.pose().clone() };
        let pose = if self.style.plain || sign.gesture.moves() {
            sign.gesture.at(drawn, self.has_running_start(index))
        } else {
            let before = (index > 0 && step.token.pause == Pause::None).then(|| self.sign(index - 1).gesture.last());
            let after = self
                .steps
                .get(index + 1)
                .filter(|next| next.token.pause == Pause::None)
                .map(|_| self.sign(index + 1).pose());
            let neighbours: Vec<&HandPose> = before.into_iter().chain(after).collect();
            self.speller.coarticulation().pose(self.speller.alphabet(), step.token.sign, &neighbours, self.style.speed)
        };
        pose.shifted(Vec3::NEG_X * step.slid)
    }

    /// The pose that stands for a step in a chart.
    pub(crate) fn portrait(&self, index: usize) -> HandPose {
        let sign = self.sign(index);
        sign.gesture.keys[sign.still].clone().shifted(Vec3::NEG_X * self.steps[index].slid)
    }

    fn has_running_start(&self, index: usize) -> bool {
        !self.style.plain && (index > 0 || self.style.neutral)
    }

    /// The velocity with which the hand arrives at a step, unless it comes to rest there.
    fn arrival(&self, index: usize) -> Option<Velocity> {
        let (step, sign) = (self.steps.get(index)?, self.sign(index));
        if !step.flows {
            return sign
                .gesture
                .starting_velocity((step.drawn - step.hold[0]) as f32)
                .filter(|_| self.has_running_start(index));
        }
        let seconds = |index: usize| (self.steps[index].hold[0] - self.steps[index].start) as f32;
        let before = sign.pose().since(self.sign(index - 1).gesture.last(), seconds(index));
        let mut velocity =
            Velocity::through(&before, &self.sign(index + 1).pose().since(sign.pose(), seconds(index + 1)));
        // A digit that touches something has to stop there.
        for digit in Digit::ALL.into_iter().filter(|&digit| sign.contacts.iter().any(|contact| contact.involves(digit)))
        {
            digit.chain().iter().for_each(|&role| velocity.spins[self.rig().joint(role)] = Vec3::ZERO);
        }
        Some(velocity)
    }

    /// The planned move into a step.
    pub(crate) fn entry(&self, index: usize) -> Arc<Move> {
        let moves = || self.moves.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = moves().iter().find(|(known, _)| *known == index) {
            return known.clone();
        }
        // Before the first step, as after the last, stands the neutral pose.
        let before = index.checked_sub(1).unwrap_or(self.steps.len());
        let departure = self.steps.get(before).filter(|step| step.flows).and_then(|_| self.arrival(before));
        let planned = Arc::new(self.plan(index, self.held(before, 1.0), departure, Some(self.place(before))));
        let mut moves = moves();
        moves.truncate(MOVES_KEPT);
        moves.push_front((index, planned.clone()));
        planned
    }

    /// A move into a step from any pose at rest. `near` is the sign that the pose resembles, if any.
    pub(crate) fn bridge(&self, index: usize, from: HandPose, near: Option<Place>) -> Move {
        self.plan(index, from, None, near)
    }

    fn plan(&self, index: usize, from: HandPose, departure: Option<Velocity>, near: Option<Place>) -> Move {
        let [start, formed] = self.entry_span(index);
        let mut blend = Blend::new(from, self.held(index, 0.0), self.style.ease, (formed - start) as f32);
        blend.flow = [departure, self.arrival(index)];
        blend.swing = match self.steps.get(index).and_then(|step| step.repeat) {
            Some(Double::Bounce) => BOUNCE,
            Some(Double::Slide) => SLIDE_ARC,
            None => Vec3::ZERO,
        };
        if self.style.plain {
            return Move { blend, route: Route::default() };
        }
        let guess = near.map(|before| self.speller.route([before, self.place(index)]));
        Move { route: motion::plan(self.rig(), &blend, guess.as_ref()), blend }
    }
}
