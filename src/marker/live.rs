//! Marks a hand frame by frame, as a camera gives it. A still sign counts once it has been held for a moment, and a
//! moving one when the hand comes to rest or leaves.

use glam::{Vec2, Vec3};

use super::{Hint, Judgement, Marker, PATH, Verdict};
use crate::alphabet::SignId;
use crate::handshape::{HandPart, Recording, Resemblance, Seen, Sighting, Trajectory, Unseen};
use crate::rig::Hand;

/// All of these are in seconds. A sign must be held this long, and a fault must last this long to be told.
const HOLD: f64 = 0.6;
/// No fault is told for this long after a sign is asked for, or for this long if the hand has not left the last one.
const GRACE: [f64; 2] = [2.0, 6.0];
/// A hint stays this long, so that it can be read.
const READING: f64 = 2.0;
/// The longest movement.
const MEMORY: f64 = 6.0;
/// The most that one frame counts for, so that no single picture decides.
const LONGEST_FRAME: f64 = 0.35;
/// Steadiness is judged over this long, and a hand that is lost for this long has left.
const GLANCE: f64 = 0.2;
/// It gives up after this much doubt, or this much of doubt and refusal together.
const PATIENCE: [f64; 2] = [6.0, 20.0];
/// Palms that a steady hand may move in a glance, and one that has come to the end of a path, however slow that was.
const STEADY: f32 = 0.16;
const STOPPED: f32 = 0.09;
/// Palms by which a landmark must move within the hand to leave a sign, and the whole hand to double it.
const LEAVING: f32 = 0.25;
const DOUBLING: f32 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub enum Feedback {
    /// There is nothing to say yet.
    None,
    Unseen(Hint),
    /// It is right, and must be held on.
    Holding,
    /// The hand of a moving sign is right.
    Ready,
    /// The same sign is asked for again, and the hand has not moved.
    Again,
    Unsure(Hint),
    Wrong(Hint),
    Made,
    /// The camera cannot tell, and is not to hold the learner up.
    GivenUp,
}

/// Of the sign that is being asked for. Times are seconds on the frames' clock.
#[derive(Default)]
struct Try {
    began: Option<f64>,
    /// For how long it has been right, and for how long it has been anything else.
    held: f64,
    faulted: f64,
    /// The same in all, for unsure and for wrong.
    doubted: f64,
    refused: f64,
    /// Until when the hint stays.
    read_until: f64,
    was_corrected: bool,
    /// The hand as it made the sign before, until it moves on, and whether that was the same sign.
    to_leave: Option<Seen>,
    is_double: bool,
    /// When the hand last stood ready for a moving sign, before each movement.
    starts: Vec<f64>,
    ready_at: Option<f64>,
    is_under_way: bool,
    /// Of the last movement. It waits in case the hand has only paused.
    movement: Option<Judgement>,
}

pub struct Watch {
    recording: Recording,
    last_frame: Option<f64>,
    attempt: Try,
    pub feedback: Feedback,
}

impl Default for Watch {
    fn default() -> Self {
        Self { recording: Recording::default(), last_frame: None, attempt: Try::default(), feedback: Feedback::None }
    }
}

/// The mean of the palms that each landmark has moved. Depth is too noisy to count for much.
fn moved(a: &Seen, b: &Seen) -> f32 {
    let step = |(ours, theirs): (Vec3, Vec3)| ((a.place + ours - b.place - theirs) * Vec3::new(1.0, 1.0, 0.2)).length();
    a.shape.points.into_iter().zip(b.shape.points).map(step).sum::<f32>() / 21.0
}

/// Whether the last of the `frames` is where it was a glance before. A moving sign is judged by what draws its `path`.
fn is_steady(frames: &[Seen], path: Option<&Trajectory>) -> bool {
    let Some(now) = frames.last() else { return false };
    let Some(before) = frames.iter().rfind(|frame| frame.time <= now.time - GLANCE) else { return false };
    let drawn = |path: &Trajectory| path.point(now).truncate().distance(path.point(before).truncate());
    now.time - before.time < 1.5 && path.map_or_else(|| moved(now, before) < STEADY, |path| drawn(path) < STOPPED)
}

impl Watch {
    /// Turns to the next sign. If it `is_double`, the hand must move before it counts.
    pub fn begin(&mut self, is_double: bool) {
        let to_leave = self.frames().pop().filter(|_| self.feedback == Feedback::Made);
        (self.attempt, self.feedback) = (Try { to_leave, is_double, ..Try::default() }, Feedback::None);
    }

    /// The one that the learner has been using, if any has been seen lately.
    pub fn hand(&self) -> Option<Hand> {
        (self.recording.frames.len() > 2).then(|| self.recording.hand())
    }

    /// How much of the hold is done, from 0 to 1.
    pub fn held(&self) -> f64 {
        (self.attempt.held / HOLD).min(1.0)
    }

    /// Whether it has told them that the sign was wrong.
    pub fn has_corrected(&self) -> bool {
        self.attempt.was_corrected
    }

    /// Whether it has found the sign wrong for longer than it has been unsure.
    pub fn has_refused(&self) -> bool {
        self.attempt.was_corrected && self.attempt.refused > self.attempt.doubted
    }

    /// Notes a frame of `size` pixels, and judges nothing.
    pub fn note(&mut self, now: f64, size: Vec2, sighting: Option<Sighting>) -> f64 {
        let frames = &mut self.recording.frames;
        frames.retain(|(time, _)| (now - MEMORY..now).contains(time) && size == self.recording.size);
        frames.extend(sighting.map(|sighting| (now, sighting)));
        self.recording.size = size;
        self.last_frame.replace(now).map_or(0.0, |then| (now - then).clamp(0.0, LONGEST_FRAME))
    }

    /// The last moments of a hand that has been steady for so many `seconds`.
    #[cfg(any(test, feature = "web"))]
    pub fn steady_for(&self, seconds: f64) -> Option<Vec<Seen>> {
        let mut frames = self.frames();
        let now = frames.last().filter(|last| Some(last.time) == self.last_frame)?.clone();
        let first = frames.iter().rposition(|frame| frame.time <= now.time - seconds)?;
        let held = frames.split_off(first);
        (held.len() > 2 && held.iter().all(|frame| moved(frame, &now) < STEADY)).then_some(held)
    }

    /// Why the last frame cannot be judged.
    pub fn unseen(&self) -> Option<Unseen> {
        let latest = self.recording.frames.last().filter(|(time, _)| Some(*time) == self.last_frame);
        let look = |(time, sighting): &(f64, Sighting)| self.recording.look_at(*time, sighting, Hand::Right).err();
        latest.map_or(Some(Unseen::NoHand), look)
    }

    /// Takes one more frame of an attempt at `sign`.
    pub fn see(&mut self, marker: &Marker, sign: SignId, now: f64, size: Vec2, sighting: Option<Sighting>) {
        let (elapsed, frames) = (self.note(now, size, sighting), self.frames());
        let began = *self.attempt.began.get_or_insert(now);
        let path = marker.forms_of(sign).next().and_then(|form| form.path.as_ref());
        let (unseen, lost_for) = (self.unseen(), now - frames.last().map_or(began, |last| last.time));
        let is_steady = unseen.is_none() && is_steady(&frames, path);
        if let Some(path) = path.filter(|_| is_steady || lost_for > GLANCE) {
            self.end_movement(marker, sign, path, &frames[frames.partition_point(|frame| frame.time < began)..]);
        }
        match (unseen, frames.last()) {
            _ if self.feedback == Feedback::Made => {}
            (Some(unseen), _) if lost_for > HOLD => {
                (self.attempt.held, self.attempt.to_leave) = (0.0, None);
                match self.attempt.movement.take() {
                    Some(movement) => self.tell_movement(movement, now),
                    None => self.tell(Feedback::Unseen(Hint::to_be_seen(unseen)), now),
                }
            }
            (None, Some(frame)) => {
                let is_double = self.attempt.is_double && path.is_none();
                let left = self.attempt.to_leave.take_if(|before| {
                    let is_reshaped =
                        (0..21).any(|at| frame.shape.local(at).distance(before.shape.local(at)) > LEAVING);
                    if is_double { moved(frame, before) > DOUBLING } else { is_reshaped }
                });
                // To have stayed in the last sign is no fault of this one.
                self.attempt.faulted = if left.is_some() { 0.0 } else { self.attempt.faulted };
                if is_double && self.attempt.to_leave.is_some() {
                    self.feedback = Feedback::Again;
                } else if is_steady {
                    self.judge(marker.mark_shape(sign, &frame.shape), path.is_some(), now, elapsed);
                } else {
                    let Try { held, faulted, starts, ready_at, is_under_way, movement, .. } = &mut self.attempt;
                    (*held, *faulted, *is_under_way, *movement) = (0.0, 0.0, true, None);
                    starts.extend(ready_at.take());
                    if matches!(self.feedback, Feedback::Unseen(_) | Feedback::Again | Feedback::Holding) {
                        self.feedback = Feedback::None;
                    }
                }
            }
            _ => {}
        }
        let Try { doubted, refused, held, .. } = self.attempt;
        if self.feedback != Feedback::Made && held == 0.0 && (doubted > PATIENCE[0] || doubted + refused > PATIENCE[1])
        {
            self.feedback = Feedback::GivenUp;
        }
    }

    fn frames(&self) -> Vec<Seen> {
        let (recording, hand) = (&self.recording, self.recording.hand());
        recording.frames.iter().filter_map(|(time, sighting)| recording.look_at(*time, sighting, hand).ok()).collect()
    }

    /// Takes the verdict on a steady hand's `shape`.
    fn judge(&mut self, shape: Judgement, moves: bool, now: f64, elapsed: f64) {
        let attempt = &mut self.attempt;
        attempt.ready_at = (shape.verdict != Verdict::Wrong).then_some(now);
        attempt.faulted += elapsed;
        if attempt.movement.is_some() {
            let movement = attempt.movement.take_if(|_| attempt.faulted > HOLD);
            return movement.into_iter().for_each(|movement| self.tell_movement(movement, now));
        }
        if shape.verdict == Verdict::Right {
            attempt.faulted = 0.0;
            if moves {
                return self.tell(Feedback::Ready, now);
            }
            attempt.held += elapsed;
            self.feedback = if attempt.held >= HOLD { Feedback::Made } else { Feedback::Holding };
            return;
        }
        attempt.held = if shape.verdict == Verdict::Wrong { 0.0 } else { (attempt.held - elapsed).max(0.0) };
        let grace = GRACE[usize::from(attempt.to_leave.is_some())];
        if attempt.faulted > HOLD && attempt.began.is_some_and(|began| now > began + grace) {
            self.complain(shape, now, elapsed);
        } else if attempt.held == 0.0 && self.feedback == Feedback::Holding {
            self.feedback = Feedback::None;
        }
    }

    /// Marks whatever movement has just ended, from each place at which it may have begun.
    fn end_movement(&mut self, marker: &Marker, sign: SignId, path: &Trajectory, frames: &[Seen]) {
        if !std::mem::take(&mut self.attempt.is_under_way) {
            return;
        }
        let (mut tried_at, mut likest) = (f64::MAX, f32::MIN);
        for (first, frame) in frames.iter().enumerate().rev() {
            let is_start = self.attempt.starts.contains(&frame.time);
            // Someone who spells through a word does not stop before a J, but one stroke could be anything.
            if !is_start && (path.is_straight || frame.time > tried_at - GLANCE) {
                continue;
            }
            tried_at = frame.time;
            // A movement is noticed a little after it begins.
            let frames = &frames[frames[..first].partition_point(|before| before.time < frame.time - GLANCE)..];
            let Resemblance { forward, reversed, size } = path.resemblance(frames);
            if is_start || forward >= PATH[1] {
                let judgement = marker.mark_frames(sign, frames);
                if judgement.verdict == Verdict::Right {
                    self.feedback = Feedback::Made;
                    return;
                }
                if is_start
                    && size > 0.0
                    && forward.max(reversed) > likest
                    && judgement.hints[0].part == HandPart::Movement
                {
                    (self.attempt.movement, likest) = (Some(judgement), forward.max(reversed));
                }
            }
        }
    }

    fn tell_movement(&mut self, movement: Judgement, now: f64) {
        self.attempt.read_until = now;
        self.complain(movement, now, READING);
    }

    fn complain(&mut self, Judgement { verdict, mut hints, .. }: Judgement, now: f64, seconds: f64) {
        let (hint, is_wrong) = (hints.swap_remove(0), verdict == Verdict::Wrong);
        *(if is_wrong { &mut self.attempt.refused } else { &mut self.attempt.doubted }) += seconds;
        self.tell(if is_wrong { Feedback::Wrong(hint) } else { Feedback::Unsure(hint) }, now);
    }

    fn tell(&mut self, feedback: Feedback, now: f64) {
        let is_hint = |feedback: &Feedback| matches!(feedback, Feedback::Wrong(_) | Feedback::Unsure(_));
        if feedback != self.feedback && (now >= self.attempt.read_until || !is_hint(&self.feedback)) {
            self.attempt.was_corrected |= matches!(feedback, Feedback::Wrong(_));
            (self.feedback, self.attempt.read_until) = (feedback, now + READING);
        }
    }
}
