//! The motion that spells a track of signs, which gives the signer's pose at any time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;

use super::schedule;
use super::speller::Place;
use super::text::{self, Token};
use super::{SignTrack, Speller, Style};
use crate::alphabet::Double;
use crate::diagnostic::{Error, Result, within};
use crate::motion::{self, Blend, Gesture, HandPose, Move, Route, SignerPose, Velocity};
use crate::rig::{Digit, HandRole, Hands, Rig};
#[cfg(feature = "controller")]
use {super::text::Pause, crate::alphabet::SignId, crate::rig::Hand};

/// How far the hand dips and comes forward in a bounce, in metres. The dip is what shows from the front.
const BOUNCE: Vec3 = Vec3::new(0.0, -0.010, 0.008);
/// A slide arcs a little, which parts it from a drift.
const SLIDE_ARC: Vec3 = Vec3::new(0.0, 0.004, 0.0);
/// Moves are planned when they are first needed, and only the latest are kept.
const MOVES_KEPT: usize = 16;

/// Sampling is pure: a time always gives the same pose.
#[derive(Debug)]
pub struct Spelling {
    pub speller: Speller,
    pub style: Style,
    pub track: Arc<SignTrack>,
    /// The base hand takes part throughout if any sign needs it.
    pub hands: Hands<HandRole>,
    moves: Mutex<VecDeque<(usize, Arc<Hands<Move>>)>>,
    /// The pairs of signs between which no clear route was found, with the overlap in metres.
    blocked: Mutex<BTreeMap<[Place; 2], f32>>,
}

impl Speller {
    /// It is an error if the text holds nothing that the alphabet has.
    pub(crate) fn spelling(&self, text: &str, style: &Style) -> Result<Spelling> {
        let spelling = self.spell_any(text, style)?;
        if spelling.track.steps.is_empty() {
            let why = spelling.track.notice.as_deref().unwrap_or("the text has no letters or digits");
            return Err(Error::new(format!("nothing to spell: {why}")));
        }
        Ok(spelling)
    }

    /// Like [`Self::spelling`], but with nothing to spell the hand stays at neutral.
    pub(crate) fn spell_any(&self, text: &str, style: &Style) -> Result<Spelling> {
        within("the speed in letters a second", style.speed, Style::SPEEDS)?;
        let reading = text::read(text, self.table(), style.numbers)?;
        Ok(self.schedule(text, reading.tokens, reading.notice, style))
    }

    /// The `signs`, each on its own and exactly as the table has it. With none, the hand stays at neutral.
    #[cfg(feature = "controller")]
    pub(crate) fn isolated(&self, signs: &[SignId], hand: Hand) -> Spelling {
        let tokens = signs.iter().enumerate().map(|(at, &sign)| Token {
            sign,
            pause: if at == 0 { Pause::None } else { Pause::Word },
            source: 0..0,
        });
        self.spell_tokens(tokens.collect(), &Style { hand, speed: 1.0, ..Style::default() })
    }

    pub(crate) fn spell_tokens(&self, tokens: Vec<Token>, style: &Style) -> Spelling {
        self.schedule("", tokens, None, style)
    }

    fn schedule(&self, text: &str, tokens: Vec<Token>, notice: Option<String>, style: &Style) -> Spelling {
        let hands = Hands::roles(tokens.iter().any(|token| self.alphabet().form(Some(token.sign)).base.is_some()));
        let (steps, duration) = schedule::schedule(tokens, self.table(), style, |a, b| self.look_alike(a, b));
        let (table, text, ends_at_neutral) = (Arc::clone(self.table()), text.into(), style.neutral);
        let track = SignTrack { table, text, steps, duration, notice, ends_at_neutral, has_gaps: false }.into();
        Spelling {
            speller: self.clone(),
            style: *style,
            track,
            hands,
            moves: Mutex::default(),
            blocked: Mutex::default(),
        }
    }
}

impl Spelling {
    /// The furthest that doubles slide the active hand, in metres.
    #[cfg(feature = "render")]
    pub const FURTHEST_SLIDE: Vec3 = Vec3::new(-schedule::MAX_SLIDE, 0.0, 0.0);

    pub fn rig(&self) -> &Rig {
        self.speller.rig()
    }

    fn gesture(&self, index: usize, role: HandRole) -> &Gesture {
        self.speller.alphabet().gesture(self.track.id(index), role)
    }

    /// For how long after `seconds` the signer stays still.
    #[cfg(feature = "render")]
    pub fn still_for(&self, seconds: f64) -> f64 {
        let index = self.track.step_at(seconds);
        match self.track.steps.get(index) {
            Some(step) if seconds >= step.drawn => (self.track.entry_span(index + 1)[0] - seconds).max(0.0),
            _ => 0.0,
        }
    }

    /// A time outside the track gives its nearer end.
    pub fn sample(&self, seconds: f64) -> SignerPose {
        let seconds = seconds.max(0.0);
        let index = self.track.step_at(seconds);
        let [start, formed] = self.track.entry_span(index);
        if seconds < formed {
            return self.entry(index).map(|entry| entry.at(self.rig(), ((seconds - start) / (formed - start)) as f32));
        }
        let drawing = self.track.steps.get(index).map_or(0.0, |step| step.drawn - formed);
        self.held(index, if drawing > 0.0 { ((seconds - formed) / drawing) as f32 } else { 0.0 })
    }

    /// What stands in for a move where the moves are left out, so that the hand cuts from hold to hold. A double keeps
    /// its move, without which it could not be counted.
    #[cfg(feature = "controller")]
    pub fn cut(&self, seconds: f64) -> Option<SignerPose> {
        let (track, index) = (&self.track, self.track.step_at(seconds));
        let is_cut =
            seconds < track.entry_span(index)[1] && track.steps.get(index).is_none_or(|step| step.repeat.is_none());
        let shown = track.lit_at(seconds).unwrap_or(track.steps.len());
        is_cut.then(|| self.held(shown, if shown == index { 0.0 } else { 1.0 }))
    }

    /// A step's pose after the share `drawn` of its own movement.
    pub fn held(&self, index: usize, drawn: f32) -> SignerPose {
        self.hands.map(|&role| self.held_by(role, index, drawn))
    }

    fn held_by(&self, role: HandRole, index: usize, drawn: f32) -> HandPose {
        let (steps, gesture) = (&self.track.steps, self.gesture(index, role));
        let Some(step) = steps.get(index) else { return gesture.first().clone() };
        let pose = if self.style.plain || gesture.moves() || role == HandRole::Base {
            gesture.at(drawn, self.has_running_start(index))
        } else {
            let before = (index > 0 && !step.token.starts_word()).then(|| self.gesture(index - 1, role).last());
            let next = steps.get(index + 1).filter(|next| !next.token.starts_word());
            let neighbours: Vec<&HandPose> =
                before.into_iter().chain(next.map(|_| self.gesture(index + 1, role).first())).collect();
            self.speller.coarticulation().pose(self.speller.alphabet(), step.token.sign, &neighbours, self.style.speed)
        };
        self.slid(pose, role, index)
    }

    /// The pose that stands for a step in a chart.
    #[cfg(feature = "controller")]
    pub fn portrait(&self, index: usize) -> SignerPose {
        self.hands.map(|&role| {
            let gesture = self.gesture(index, role);
            self.slid(gesture.keys.get(self.track.sign(index).still).unwrap_or(gesture.last()).clone(), role, index)
        })
    }

    /// Only the active hand shows a double.
    fn slid(&self, pose: HandPose, role: HandRole, index: usize) -> HandPose {
        if role == HandRole::Active { pose.shifted(Vec3::NEG_X * self.track.steps[index].slid) } else { pose }
    }

    fn has_running_start(&self, index: usize) -> bool {
        !self.style.plain && (index > 0 || self.style.neutral)
    }

    /// The velocity with which a hand arrives at a step, unless it comes to rest there.
    fn arrival(&self, role: HandRole, index: usize) -> Option<Velocity> {
        let (steps, gesture) = (&self.track.steps, self.gesture(index, role));
        let step = steps.get(index)?;
        if !step.flows {
            return gesture
                .starting_velocity((step.drawn - step.hold[0]) as f32)
                .filter(|_| self.has_running_start(index));
        }
        let seconds = |index: usize| (steps[index].hold[0] - steps[index].start) as f32;
        let before = gesture.first().since(self.gesture(index - 1, role).last(), seconds(index));
        let after = self.gesture(index + 1, role).first().since(gesture.first(), seconds(index + 1));
        let (mut velocity, contacts) = (Velocity::through(&before, &after), &self.track.sign(index).contacts);
        // A digit that touches something has to stop there.
        for digit in Digit::ALL.into_iter().filter(|&digit| contacts.iter().any(|contact| contact.involves(digit))) {
            digit.chain().iter().for_each(|&joint| velocity.spins[self.rig().joint(joint)] = Vec3::ZERO);
        }
        Some(velocity)
    }

    /// The planned move into a step.
    pub fn entry(&self, index: usize) -> Arc<Hands<Move>> {
        let moves = || self.moves.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = moves().iter().find(|(known, _)| *known == index) {
            return known.clone();
        }
        // Before the first step, as after the last, stands the neutral pose.
        let before = index.checked_sub(1).unwrap_or(self.track.steps.len());
        let (flows, pair) =
            (self.track.steps.get(before).is_some_and(|step| step.flows), [before, index].map(|at| self.track.id(at)));
        let planned = Arc::new(self.hands.map(|&role| {
            let departure = flows.then(|| self.arrival(role, before)).flatten();
            self.plan(role, index, self.held_by(role, before, 1.0), departure, Some(pair[0]))
        }));
        let overlaps = planned.iter().filter_map(|(_, planned)| Some((pair, planned.overlap?)));
        self.blocked.lock().unwrap_or_else(PoisonError::into_inner).extend(overlaps);
        let mut moves = moves();
        moves.truncate(MOVES_KEPT);
        moves.push_front((index, planned.clone()));
        planned
    }

    /// A move into a step from any pose at rest. `near` is the sign that the pose resembles, if any.
    #[cfg(feature = "controller")]
    pub fn bridge(&self, index: usize, from: &SignerPose, near: Option<Place>) -> Hands<Move> {
        self.hands.map(|&role| {
            let from = from.get(role).unwrap_or(self.speller.alphabet().gesture(None, role).first());
            self.plan(role, index, from.clone(), None, near)
        })
    }

    fn plan(
        &self,
        role: HandRole,
        index: usize,
        from: HandPose,
        departure: Option<Velocity>,
        near: Option<Place>,
    ) -> Move {
        let [start, formed] = self.track.entry_span(index);
        let mut blend = Blend::new(from, self.held_by(role, index, 0.0), self.style.ease, (formed - start) as f32);
        blend.flow = [departure, self.arrival(role, index)];
        blend.swing =
            match self.track.steps.get(index).and_then(|step| step.repeat).filter(|_| role == HandRole::Active) {
                Some(Double::Bounce) => BOUNCE,
                Some(Double::Slide) => SLIDE_ARC,
                None => Vec3::ZERO,
            };
        if self.style.plain {
            return Move::along(blend, Route::default());
        }
        let guess = near.map(|before| self.speller.route(role, [before, self.track.id(index)]));
        motion::plan(self.rig(), blend, guess.as_ref())
    }

    /// Names the moves so far for which the planner found no clear route.
    pub fn route_notice(&self) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let blocked = self.blocked.lock().unwrap_or_else(PoisonError::into_inner);
        let deepest = blocked.values().copied().reduce(f32::max)?;
        let mut named: Vec<String> = blocked.keys().take(MAX_NAMED).map(|&pair| self.speller.name_move(pair)).collect();
        named.extend((blocked.len() > MAX_NAMED).then(|| format!("and {} more", blocked.len() - MAX_NAMED)));
        let millimetres = deepest * 1000.0;
        Some(format!(
            "no clear route was found {}, so the fingers overlap by up to {millimetres:.1} mm",
            named.join(", ")
        ))
    }
}
