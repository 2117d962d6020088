//! Keeps two hands out of each other on the way between two poses.
//!
//! The active hand lifts out of one touch, travels in an arc while both hands change shape, and comes down into the
//! next. The base hand gives way only where that would take the active hand far. Like the planner of fingers, this
//! knows nothing of letters.

use std::f32::consts::PI;

use glam::Vec3;

use super::lift::{self, Lift};
use super::{Flesh, HandPose, Move, SignerPose};
use crate::curve::{Ease, smoothstep};
use crate::rig::{HandRole, Hands, Rig};

/// Steps at which a move is looked at. With `ROOM`, no finger can cross another between two of them.
const STEPS: u16 = 48;
/// Metres to keep between the hands at mid-move.
const ROOM: f32 = 0.005;
/// Metres: the least by which an arc grows when it is blocked, and the widest that is tried.
const GROWTH: f32 = 0.005;
const WIDEST: f32 = 0.25;
/// Metres of detour from which the base hand takes a part of it, and at which it takes half.
const SHARED: [f32; 2] = [0.027, 0.11];
/// The shares of a move that a lift may take.
const LIFTING: [f32; 2] = [0.22, 0.5];

/// Each hand's move, and what keeps the two apart.
#[derive(Clone, Debug)]
pub struct SignerMove {
    pub hands: Hands<Move>,
    detour: Option<Detour>,
}

#[derive(Clone, Debug)]
struct Detour {
    /// Out of the first pose and out of the last.
    lifts: [Lift; 2],
    /// The share of the move's time that each takes, and for which the hands keep their shapes.
    lifting: [f32; 2],
    dwell: [f32; 2],
    /// How far the active hand swings aside at mid-move, in metres.
    arc: Vec3,
    /// If no arc is clear, the metres by which one hand passes through the other.
    overlap: Option<f32>,
}

/// A moment of the move, before any arc is added.
struct Step {
    hands: [Flesh; 2],
    /// The share of the arc that the hand has there.
    bulge: f32,
    room: f32,
}

impl SignerMove {
    /// Each hand goes its own way, through the other if need be.
    pub fn direct(hands: Hands<Move>) -> Self {
        Self { hands, detour: None }
    }

    pub fn plan(rig: &Rig, hands: Hands<Move>) -> Self {
        let Some(base) = &hands.base else { return Self::direct(hands) };
        let ends = [[&hands.active.blend.from, &base.blend.from], [&hands.active.blend.to, &base.blend.to]];
        let lifts = ends.map(|[active, base]| {
            Lift::find(&Flesh::of(rig, HandRole::Active, active), &Flesh::of(rig, HandRole::Base, base))
        });
        // The lifts and the change of shape share the time much as they share the way.
        let farthest = |from: &HandPose, to: &HandPose| {
            from.landmarks(rig).into_iter().zip(to.landmarks(rig)).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
        };
        let travel = farthest(ends[0][0], ends[1][0]).max(farthest(ends[0][1], ends[1][1]));
        let whole = (travel + lifts[0].way.length() + lifts[1].way.length()).max(f32::EPSILON);
        let lifting = lifts.map(|lift| (1.3 * lift.way.length() / whole).clamp(LIFTING[0], LIFTING[1]));
        let dwell = [0, 1].map(|end| lifting[end] * Ease::Sine.time(lifts[end].snug.min(0.9)));
        let detour = Detour { lifts, lifting, dwell, arc: Vec3::ZERO, overlap: None };
        let mut planned = Self { hands, detour: Some(detour.clone()) };

        let steps: Vec<Step> = (1..STEPS).filter_map(|step| planned.step(rig, &detour, step)).collect();
        let (arc, overlap) = least_arc(&steps);
        planned.detour = Some(Detour { arc, overlap, ..detour });
        planned
    }

    fn step(&self, rig: &Rig, detour: &Detour, step: u16) -> Option<Step> {
        // Steps are closest near the ends, where the hands are.
        let progress = Ease::Sine.progress(f32::from(step) / f32::from(STEPS));
        let [before, after] = detour.dwell;
        let pose = self.at(rig, before + self.hands.active.blend.ease.time(progress) * (1.0 - before - after));
        let from_end = |end: usize, way: f32| detour.lifts[end].room / 2.0 + 8.0 * ROOM * way;
        Some(Step {
            hands: [Flesh::of(rig, HandRole::Active, &pose.active), Flesh::of(rig, HandRole::Base, &pose.base?)],
            bulge: (PI * progress).sin(),
            room: ROOM.min(from_end(0, progress)).min(from_end(1, 1.0 - progress)),
        })
    }

    /// The pose after the share `time` of the move.
    pub fn at(&self, rig: &Rig, time: f32) -> SignerPose {
        let Some(Detour { lifts, lifting, dwell, arc, .. }) = self.detour.as_ref().filter(|_| time < 1.0) else {
            return self.hands.map(|hand| hand.at(rig, time));
        };
        let changed = ((time - dwell[0]) / (1.0 - dwell[0] - dwell[1])).clamp(0.0, 1.0);
        let progress = self.hands.active.blend.ease.progress(changed);
        let lifted =
            |end: usize, time: f32| lifts[end].way * Ease::Sine.progress((time / lifting[end]).clamp(0.0, 1.0));
        let pose = self.hands.map(|hand| hand.at(rig, changed));
        let apart = lifted(0, time).lerp(lifted(1, 1.0 - time), progress) + arc * (PI * progress).sin();
        let given = apart * smoothstep(SHARED[0], SHARED[1], apart.length()) / 2.0;
        let base = pose.base.map(|base| base.shifted(-HandRole::Base.point(given)));
        Hands { active: pose.active.shifted(apart - given), base }
    }

    /// The most by which it takes flesh through flesh, in metres, if no clear way was found.
    pub fn overlap(&self) -> Option<f32> {
        let own = self.hands.iter().filter_map(|(_, hand)| hand.overlap);
        own.chain(self.detour.as_ref().and_then(|detour| detour.overlap)).reduce(f32::max)
    }
}

/// Widens whichever arc is least so far, until one is clear at every step. With none, it gives a wide one that
/// overlaps least, and by how much.
fn least_arc(steps: &[Step]) -> (Vec3, Option<f32>) {
    let gap = |step: &Step, arc: Vec3| step.hands[0].gap(arc * step.bulge, &step.hands[1], step.room);
    // Each has its width, and the step that last blocked it, which is likeliest to do so again.
    let mut arcs: Vec<(Vec3, f32, usize)> = lift::directions(1).map(|direction| (direction, 0.0, 0)).collect();
    loop {
        let effort = |&(direction, width, _): &(Vec3, f32, usize)| width * lift::reluctance(direction);
        let least = arcs.iter_mut().filter(|arc| arc.1 <= WIDEST).min_by(|a, b| effort(a).total_cmp(&effort(b)));
        let Some((direction, width, blocker)) = least else { break };
        // Strides of a prime cover the steps in a scattered order.
        let mut order = (0..steps.len()).map(|turn| (*blocker + 11 * turn) % steps.len());
        let short = |at: usize| (at, steps[at].room - gap(&steps[at], *direction * *width));
        let Some((at, short)) = order.by_ref().map(short).find(|(_, short)| *short > 0.0) else {
            return (*direction * *width, None);
        };
        let (grown, was_straight) = (*width + (short / steps[at].bulge).max(GROWTH + 0.08 * *width), *width == 0.0);
        (*width, *blocker) = (grown, at);
        if was_straight {
            arcs.iter_mut().for_each(|arc| (arc.1, arc.2) = (grown, at));
        }
    }
    let depth = |arc: Vec3| steps.iter().map(|step| -gap(step, arc)).fold(0.0, f32::max);
    let tried = lift::directions(1).map(|direction| direction * WIDEST / 2.0).map(|arc| (arc, depth(arc)));
    let (arc, depth) = tried.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    (arc, (depth > super::MAX_OVERLAP).then_some(depth))
}
