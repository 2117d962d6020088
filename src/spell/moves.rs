//! Plans the move into each step of a spelling.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;

use super::Spelling;
use super::signer::Signer;
use super::speller::Place;
use crate::alphabet::Double;
use crate::motion::{self, Blend, Collider, HandPose, Move, Route, SignerMove, Velocity};
use crate::rig::{Digit, HandRole, Hands};

/// How far the hand dips and comes forward in a bounce, in metres. The dip is what shows from the front.
const BOUNCE: Vec3 = Vec3::new(0.0, -0.010, 0.008);
/// A slide arcs a little, which parts it from a drift.
const SLIDE_ARC: Vec3 = Vec3::new(0.0, 0.004, 0.0);
const MOVES_KEPT: usize = 16;
/// What a fluent hand keeps of a spline's velocity as it passes through a letter.
const FLOW: f32 = 0.75;
/// The share of a move for which a digit that flows through a letter must be clear on each side of it. No route can
/// turn it aside so near an end.
const RUN_UP: f32 = 0.12;
/// The share of its way by which a digit that opens is ahead at mid-move, and one that closes behind.
const OPENING_LEAD: f32 = 0.1;

/// Moves are planned when they are first needed, and only the latest are kept.
#[derive(Debug, Default)]
pub struct Planned {
    moves: Mutex<VecDeque<(usize, Arc<SignerMove>)>>,
    /// The pairs of signs between which no clear route was found, with the overlap in metres.
    blocked: Mutex<BTreeMap<[Place; 2], f32>>,
}

impl Spelling {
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
        let is_fluent = self.style.fluency() > 0.0;
        // A digit that has set out for the next letter keeps going.
        let [from, own, to] = if is_fluent {
            [(index - 1, 1.0), (index, 0.0), (index + 1, 0.0)].map(|(at, drawn)| self.held_by(role, at, drawn))
        } else {
            [self.gesture(index - 1, role).last(), gesture.first(), self.gesture(index + 1, role).first()]
                .map(Clone::clone)
        };
        let slowing = if is_fluent { FLOW } else { 1.0 };
        let mut velocity = Velocity::through(
            &own.since(&from, seconds(index) / slowing),
            &to.since(&own, seconds(index + 1) / slowing),
        );
        let stop = |velocity: &mut Velocity, digit: Digit| {
            digit.chain().iter().for_each(|&joint| velocity.spins[self.rig().joint(joint)] = Vec3::ZERO);
        };
        // A digit that touches something has to stop there, and so does one that would run into another.
        let touches =
            |&digit: &Digit| self.track.sign(index).contacts_of(role).iter().any(|contact| contact.involves(digit));
        Digit::ALL.into_iter().filter(touches).for_each(|digit| stop(&mut velocity, digit));
        if is_fluent {
            let mut collider = Collider::new(self.rig());
            let allowed = collider.place(&own).overlap().max(motion::MAX_OVERLAP / 2.0) + 1e-4;
            for run_up in [-seconds(index), seconds(index + 1)].repeat(2) {
                let mut passing = own.clone();
                passing.advance(&velocity, RUN_UP * run_up);
                let solids = collider.place(&passing).within(-allowed).flat_map(|encounter| encounter.solids);
                solids
                    .filter_map(|solid| self.rig().solids[solid].part.digit())
                    .for_each(|digit| stop(&mut velocity, digit));
            }
        }
        Some(velocity)
    }

    /// The planned move into a step.
    pub fn entry(&self, index: usize) -> Arc<SignerMove> {
        let moves = || self.planned.moves.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = moves().iter().find(|(known, _)| *known == index) {
            return known.clone();
        }
        // Before the first step, as after the last, stands the neutral pose.
        let before = index.checked_sub(1).unwrap_or(self.track.steps.len());
        let (flows, pair) =
            (self.track.steps.get(before).is_some_and(|step| step.flows), [before, index].map(|at| self.track.id(at)));
        let hands = self.hands.map(|&role| {
            let departure = flows.then(|| self.arrival(role, before)).flatten();
            self.plan(role, index, self.held_by(role, before, 1.0), departure, Some(pair[0]))
        });
        let planned = Arc::new(self.together(hands, index));
        let blocked = planned.overlap().map(|overlap| (pair, overlap));
        self.planned.blocked.lock().unwrap_or_else(PoisonError::into_inner).extend(blocked);
        let mut moves = moves();
        moves.truncate(MOVES_KEPT);
        moves.push_front((index, planned.clone()));
        planned
    }

    /// A move into a step from any pose at rest. `near` is the sign that the pose resembles, if any.
    #[cfg(feature = "controller")]
    pub fn bridge(&self, index: usize, from: &motion::SignerPose, near: Option<Place>) -> SignerMove {
        let from = self.drifted(from.clone(), self.track.entry_span(index)[0], -1.0);
        let hands = self.hands.map(|&role| {
            let from = from.get(role).cloned().unwrap_or_else(|| self.held_by(role, self.track.steps.len(), 0.0));
            self.plan(role, index, from, None, near)
        });
        self.together(hands, index)
    }

    /// Even a plain blend makes a touch again for a double, which could not otherwise be counted.
    fn together(&self, hands: Hands<Move>, index: usize) -> SignerMove {
        let is_repeat = index > 0 && self.track.id(index - 1) == self.track.id(index);
        if self.style.plain && !is_repeat { SignerMove::direct(hands) } else { SignerMove::plan(self.rig(), hands) }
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
        let mut blend = Blend::new(from, self.held_by(role, index, 0.0), self.style.easing(), (formed - start) as f32);
        blend.flow = [departure, self.arrival(role, index)];
        // Hands that touch show a double by parting, and two that do not bounce together.
        let sign = self.track.sign(index);
        let swings = sign.between().is_empty() && (role == HandRole::Active || sign.base.is_some());
        blend.swing = match self.track.steps.get(index).and_then(|step| step.repeat).filter(|_| swings) {
            Some(Double::Bounce) => BOUNCE,
            Some(Double::Slide) => SLIDE_ARC,
            None => Vec3::ZERO,
        };
        if self.style.plain {
            return Move::along(blend, Route::default());
        }
        let guess = near.map(|before| self.speller.route(role, [before, self.track.id(index)]));
        let guess = guess.map(|route| self.staggered(route, &blend));
        motion::plan(self.rig(), blend, guess.as_ref())
    }

    /// Gives each digit a time of its own. The planner starts from that, and takes back what would collide.
    fn staggered(&self, route: Route, blend: &Blend) -> Route {
        let (signer, rig) = (Signer(self.style.signer), self.rig());
        let ripple = signer.habit("ripple", 0.03..=0.06);
        Digit::ALL.into_iter().fold(route, |route, digit| {
            let closing: f32 = digit.chain().iter().map(|&role| blend.stride.spins[rig.joint(role)].x).sum();
            // The fingers go one after another, from the little finger's side.
            let place = if digit == Digit::Thumb { 0.0 } else { digit as u8 as f32 - 2.5 };
            route.staggered(digit, self.style.fluency() * (ripple * place - OPENING_LEAD * closing.clamp(-1.0, 1.0)))
        })
    }

    /// Plans one of the moves that come soon after step `from`. Returns whether any was still to be planned.
    #[cfg(feature = "controller")]
    pub fn plan_ahead(&self, from: usize) -> bool {
        let known = self.planned.moves.lock().unwrap_or_else(PoisonError::into_inner);
        let mut coming = (from..=self.track.steps.len()).take(MOVES_KEPT / 2);
        let wanted = coming.find(|index| known.iter().all(|(known, _)| known != index));
        drop(known);
        wanted.inspect(|&index| drop(self.entry(index))).is_some()
    }

    /// Names the moves so far for which the planner found no clear route.
    pub fn route_notice(&self) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let blocked = self.planned.blocked.lock().unwrap_or_else(PoisonError::into_inner);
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
