//! Plays a spelling that may be replaced at any moment, as it is while someone types.
//!
//! The hand never jumps to the new spelling. It finishes its sign, or slows to rest along the clear path
//! that it is on, and takes a planned bridge from there.

use std::sync::Arc;

use super::Spelling;
use super::schedule::Step;
use crate::motion::{SignerMove, SignerPose};

/// Seconds in which an interrupted move comes to rest.
const BRAKING: f64 = 0.06;
/// Seconds at neutral before a loop begins again.
const LOOP_REST: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Player {
    spelling: Arc<Spelling>,
    time: f64,
    /// Stands in for the spelling's own move into that step.
    bridge: Option<(usize, SignerMove)>,
    handover: Option<Handover>,
    /// Seconds of braking left.
    braking: Option<f64>,
    /// When a step by one letter ends.
    stop_at: Option<f64>,
    playing: bool,
    pub looping: bool,
}

#[derive(Clone, Debug)]
struct Handover {
    spelling: Arc<Spelling>,
    /// The step of the new spelling to go to.
    resume: usize,
    /// When to leave the present spelling, on its own clock.
    leave_at: f64,
    /// Whether to pause once that step is made.
    then_stop: bool,
}

impl Player {
    pub fn new(spelling: Spelling) -> Self {
        let time = if spelling.track.steps.is_empty() { spelling.track.duration } else { 0.0 };
        Self {
            spelling: Arc::new(spelling),
            time,
            bridge: None,
            handover: None,
            braking: None,
            stop_at: None,
            playing: true,
            looping: false,
        }
    }

    /// The newest spelling, which the hand may not have reached yet.
    pub fn spelling(&self) -> &Arc<Spelling> {
        self.handover.as_ref().map_or(&self.spelling, |handover| &handover.spelling)
    }

    /// The spelling whose signer [`Self::pose`] is of.
    pub fn shown(&self) -> &Spelling {
        &self.spelling
    }

    /// Seconds into the newest spelling.
    pub fn time(&self) -> f64 {
        match &self.handover {
            Some(Handover { spelling, resume, .. })
                if *resume == spelling.track.steps.len() && self.spelling.track.lit_at(self.time).is_none() =>
            {
                spelling.track.duration
            }
            Some(Handover { spelling, resume, .. }) => spelling.track.entry_span(*resume)[0],
            None => self.time.min(self.spelling.track.duration),
        }
    }

    /// The moment that a caption shows. On the way to a sign that was asked for, it is that sign's own.
    pub fn caption_time(&self) -> f64 {
        let wanted = match &self.handover {
            Some(Handover { spelling, resume, then_stop: true, .. }) => {
                spelling.track.steps.get(*resume).map(|step| step.drawn)
            }
            Some(_) => None,
            None => self.stop_at,
        };
        wanted.unwrap_or(self.time())
    }

    pub fn is_playing(&self) -> bool {
        let loops = self.looping && !self.spelling.track.steps.is_empty();
        self.playing && (self.handover.is_some() || loops || self.time < self.spelling.track.duration)
    }

    /// For how long the hand will stay as it is, if it is playing.
    pub fn still_for(&self) -> f64 {
        let resting = if self.time >= self.spelling.track.duration {
            self.spelling.track.duration + LOOP_REST - self.time
        } else {
            self.spelling.still_for(self.time)
        };
        self.handover.as_ref().map_or(resting, |handover| resting.min(handover.leave_at - self.time)).max(0.0)
    }

    pub fn pose(&self) -> SignerPose {
        if let Some((index, bridge)) = &self.bridge {
            let [start, end] = self.spelling.track.entry_span(*index);
            if self.time < end {
                let share = ((self.time - start) / (end - start)) as f32;
                return self.spelling.drifted(bridge.at(self.spelling.rig(), share), self.time, 1.0);
            }
        }
        self.spelling.sample(self.time)
    }

    /// Takes the spelling of an edited text, or of the same text in another style.
    pub fn change(&mut self, spelling: Spelling) {
        let (old, new) = (&self.spelling.track.steps, &spelling.track.steps);
        let same = |(a, b): &(&Step, &Step)| a.token.sign == b.token.sign;
        let head = old.iter().zip(new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        let current = self.spelling.track.step_at(self.time);
        let adds_signs = head + tail < new.len();
        let counterpart = match current {
            _ if current < head => Some(current),
            _ if current < old.len() && current >= old.len() - tail => Some(current + new.len() - old.len()),
            _ => None,
        };
        let (resume, leave_at) = match counterpart {
            Some(index) => {
                let stay = spelling.track.entry_span(index + 1)[0] - new[index].drawn;
                (index + 1, old[current].drawn + stay)
            }
            None if current == old.len() && !adds_signs => (new.len(), self.spelling.track.duration),
            None => (head, self.time),
        };
        if !self.playing && head == old.len() && head == new.len() {
            // Paused on the same signs: stay on the same one.
            let [from, to] = [&*self.spelling, &spelling].map(|spelling| {
                [
                    spelling.track.entry_span(current)[0],
                    spelling.track.entry_span(current + 1)[0].max(spelling.track.entry_span(current)[1]),
                ]
            });
            let time = match old.get(current) {
                Some(step) if self.time >= step.drawn => new[current].drawn,
                _ => to[0] + (to[1] - to[0]) * (self.time - from[0]) / (from[1] - from[0]).max(1e-9),
            };
            (self.spelling, self.handover) = (Arc::new(spelling), None);
            return self.seek(time);
        }
        (self.playing, self.stop_at) = (true, None);
        self.handover = Some(Handover { spelling: Arc::new(spelling), resume, leave_at, then_stop: false });
    }

    /// Spells the text from its start.
    pub fn replay(&mut self) {
        self.go_to(self.spelling().clone(), 0, false);
    }

    pub fn toggle(&mut self) {
        if self.is_playing() {
            self.playing = false;
        } else if self.time() >= self.spelling().track.duration {
            self.replay();
        } else {
            (self.playing, self.stop_at) = (true, None);
        }
    }

    /// Makes the next sign or the one before, and pauses on it.
    pub fn step(&mut self, forward: bool) {
        let Some(last) = self.spelling().track.steps.len().checked_sub(1) else { return };
        let (track, time) = (&self.spelling().track, self.caption_time());
        let index = match (track.lit_at(time), forward) {
            (Some(lit), true) => (lit + 1).min(last),
            (Some(lit), false) => lit.saturating_sub(1),
            (None, false) if track.step_at(time) > last => last,
            (None, _) => 0,
        };
        self.go_to(self.spelling().clone(), index, true);
    }

    /// Goes on to another spelling from its start. With `then_stop` it stays on the first sign.
    pub fn begin(&mut self, spelling: Spelling, then_stop: bool) {
        self.go_to(Arc::new(spelling), 0, then_stop);
    }

    fn go_to(&mut self, spelling: Arc<Spelling>, resume: usize, then_stop: bool) {
        let was_moving = self.is_playing();
        self.handover = Some(Handover { spelling, resume, leave_at: self.time, then_stop });
        (self.playing, self.stop_at) = (true, None);
        if !was_moving {
            self.hand_over();
        }
    }

    /// Jumps to `seconds` in the newest spelling, and pauses.
    pub fn seek(&mut self, seconds: f64) {
        self.spelling = self.spelling().clone();
        self.time = seconds.clamp(0.0, self.spelling.track.duration);
        (self.bridge, self.handover, self.braking, self.stop_at, self.playing) = (None, None, None, None, false);
    }

    /// Advances by the `seconds` since the last frame. After a stall the hand goes on from where it was, and
    /// skips no letter.
    pub fn catch_up(&mut self, seconds: f64) {
        const LONGEST_FRAME: f64 = 0.07;
        self.advance(seconds.min(self.still_for() + LONGEST_FRAME));
    }

    /// Whether more frames follow at once. A slow, smooth frame in a short hold would make the next move start late.
    pub fn is_moving(&self) -> bool {
        self.is_playing() && self.still_for() < 0.04
    }

    pub fn advance(&mut self, mut seconds: f64) {
        if !self.is_playing() {
            return;
        }
        if let Some(leave_at) = self.handover.as_ref().map(|handover| handover.leave_at) {
            if self.braking.is_none() {
                // A longer hold than the old spelling has is waited out where it ends.
                let index = self.spelling.track.step_at(self.time);
                let last_moment = if index < self.spelling.track.steps.len() {
                    self.spelling.track.entry_span(index + 1)[0] - 1e-9
                } else {
                    self.spelling.track.duration
                };
                let waited = (leave_at - self.time).clamp(0.0, seconds);
                let reached = (self.time + waited).min(last_moment.max(self.time));
                if let Some(handover) = &mut self.handover {
                    handover.leave_at -= self.time + waited - reached;
                }
                self.time = reached;
                seconds -= waited;
                if seconds <= 0.0 {
                    return;
                }
                let is_held = |step: &Step| !step.flows && !self.spelling.drifts() && self.time >= step.drawn;
                let at_rest = self.time >= self.spelling.track.duration
                    || self.spelling.track.steps.get(index).is_some_and(is_held);
                self.braking = Some(if at_rest { 0.0 } else { BRAKING });
            }
            // The clock's rate falls evenly from one to nothing.
            let before = self.braking.unwrap_or_default();
            let after = (before - seconds).max(0.0);
            self.time += (before * before - after * after) / (2.0 * BRAKING);
            seconds -= before - after;
            self.braking = Some(after);
            if after > 0.0 {
                return;
            }
            self.hand_over();
        }
        self.time += seconds;
        if let Some(stop) = self.stop_at.take_if(|stop| self.time >= *stop) {
            (self.time, self.playing) = (stop, false);
        } else if self.looping && self.time >= self.spelling.track.duration + LOOP_REST {
            (self.time, self.bridge) = (0.0, None);
        }
    }

    fn hand_over(&mut self) {
        let from = self.pose();
        let Some(Handover { spelling, resume, then_stop, .. }) = self.handover.take() else { return };
        let index = self.spelling.track.step_at(self.time);
        let place = self.spelling.track.id(index);
        let near = (self.time >= self.spelling.track.entry_span(index)[1]).then_some(place);
        let is_home = near == Some(None) && resume == spelling.track.steps.len();
        self.time = if is_home { spelling.track.duration } else { spelling.track.entry_span(resume)[0] };
        self.stop_at = spelling.track.steps.get(resume).filter(|_| then_stop).map(|step| step.drawn);
        self.bridge = Some((resume, spelling.bridge(resume, &from, near)));
        (self.spelling, self.braking) = (spelling, None);
    }
}
