//! Plays a clip that may be replaced at any moment, as it is while someone types.
//!
//! The hand never jumps to the new clip. It finishes its sign, or slows to rest along the clear path
//! that it is on, and takes a planned bridge from there.

use std::sync::Arc;

use super::Clip;
use super::schedule::Step;
use crate::motion::{HandPose, Move};

/// Seconds in which an interrupted move comes to rest.
const BRAKING: f64 = 0.06;
/// Seconds at neutral before a loop begins again.
const LOOP_REST: f64 = 0.5;

#[derive(Debug)]
pub struct Player {
    clip: Arc<Clip>,
    time: f64,
    /// Stands in for the clip's own move into that step.
    bridge: Option<(usize, Move)>,
    handover: Option<Handover>,
    /// Seconds of braking left.
    braking: Option<f64>,
    /// When a step by one letter ends.
    stop_at: Option<f64>,
    playing: bool,
    pub looping: bool,
}

#[derive(Debug)]
struct Handover {
    clip: Arc<Clip>,
    /// The step of the new clip to go to.
    resume: usize,
    /// When to leave the present clip, on its own clock.
    leave_at: f64,
    /// Whether to pause once that step is made.
    then_stop: bool,
}

impl Player {
    pub fn new(clip: Clip) -> Self {
        let time = if clip.steps.is_empty() { clip.duration() } else { 0.0 };
        Self {
            clip: Arc::new(clip),
            time,
            bridge: None,
            handover: None,
            braking: None,
            stop_at: None,
            playing: true,
            looping: false,
        }
    }

    /// The newest clip, which the hand may not have reached yet.
    pub fn clip(&self) -> &Arc<Clip> {
        self.handover.as_ref().map_or(&self.clip, |handover| &handover.clip)
    }

    /// Seconds into the newest clip.
    pub fn time(&self) -> f64 {
        match &self.handover {
            Some(Handover { clip, resume, .. })
                if *resume == clip.steps.len() && self.clip.lit_at(self.time).is_none() =>
            {
                clip.duration()
            }
            Some(Handover { clip, resume, .. }) => clip.entry_span(*resume)[0],
            None => self.time.min(self.clip.duration()),
        }
    }

    pub fn is_playing(&self) -> bool {
        let loops = self.looping && !self.clip.steps.is_empty();
        self.playing && (self.handover.is_some() || loops || self.time < self.clip.duration())
    }

    /// For how long the hand will stay as it is, if it is playing.
    pub fn still_for(&self) -> f64 {
        let resting = if self.time >= self.clip.duration() {
            self.clip.duration() + LOOP_REST - self.time
        } else {
            self.clip.still_for(self.time)
        };
        self.handover.as_ref().map_or(resting, |handover| resting.min(handover.leave_at - self.time)).max(0.0)
    }

    pub fn pose(&self) -> HandPose {
        if let Some((index, bridge)) = &self.bridge {
            let [start, end] = self.clip.entry_span(*index);
            if self.time < end {
                return bridge.at(self.clip.rig(), ((self.time - start) / (end - start)) as f32);
            }
        }
        self.clip.sample(self.time)
    }

    /// Takes the clip of an edited text, or of the same text in another style.
    pub fn change(&mut self, clip: Clip) {
        let (old, new) = (&self.clip.steps, &clip.steps);
        let same = |(a, b): &(&Step, &Step)| a.token.sign == b.token.sign;
        let head = old.iter().zip(new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        let current = self.clip.step_at(self.time);
        let adds_signs = head + tail < new.len();
        let counterpart = match current {
            _ if current < head => Some(current),
            _ if current < old.len() && current >= old.len() - tail => Some(current + new.len() - old.len()),
            _ => None,
        };
        let (resume, leave_at) = match counterpart {
            Some(index) => {
                let stay = clip.entry_span(index + 1)[0] - new[index].drawn;
                (index + 1, old[current].drawn + stay)
            }
            None if current == old.len() && !adds_signs => (new.len(), self.clip.duration()),
            None => (head, self.time),
        };
        if !self.playing && head == old.len() && head == new.len() {
            // Paused on the same signs: stay on the same one.
            let [from, to] = [&*self.clip, &clip].map(|clip| {
                [clip.entry_span(current)[0], clip.entry_span(current + 1)[0].max(clip.entry_span(current)[1])]
            });
            let time = match old.get(current) {
                Some(step) if self.time >= step.drawn => new[current].drawn,
                _ => to[0] + (to[1] - to[0]) * (self.time - from[0]) / (from[1] - from[0]).max(1e-9),
            };
            (self.clip, self.handover) = (Arc::new(clip), None);
            return self.seek(time);
        }
        (self.playing, self.stop_at) = (true, None);
        self.handover = Some(Handover { clip: Arc::new(clip), resume, leave_at, then_stop: false });
    }

    /// Spells the text from its start.
    pub fn replay(&mut self) {
        self.go_to(self.clip().clone(), 0, false);
    }

    pub fn toggle(&mut self) {
        if self.is_playing() {
            self.playing = false;
        } else if self.time() >= self.clip().duration() {
            self.replay();
        } else {
            self.playing = true;
        }
    }

    /// Makes the next sign or the one before, and pauses on it.
    pub fn step(&mut self, forward: bool) {
        let Some(last) = self.clip().steps.len().checked_sub(1) else { return };
        let heading = self.handover.as_ref().map_or_else(|| self.clip.step_at(self.time), |handover| handover.resume);
        let at_rest = self.handover.is_none() && (self.time <= 0.0 || heading > last);
        let index = match (forward, at_rest) {
            (true, true) => 0,
            (true, false) => (heading + 1).min(last),
            (false, _) => heading.saturating_sub(1),
        };
        self.go_to(self.clip().clone(), index, true);
    }

    /// Goes on to another clip from its start. With `then_stop` it stays on the first sign.
    pub fn begin(&mut self, clip: Clip, then_stop: bool) {
        self.go_to(Arc::new(clip), 0, then_stop);
    }

    fn go_to(&mut self, clip: Arc<Clip>, resume: usize, then_stop: bool) {
        let was_moving = self.is_playing();
        self.handover = Some(Handover { clip, resume, leave_at: self.time, then_stop });
        (self.playing, self.stop_at) = (true, None);
        if !was_moving {
            self.hand_over();
        }
    }

    /// Jumps to `seconds` in the newest clip, and pauses.
    pub fn seek(&mut self, seconds: f64) {
        self.clip = self.clip().clone();
        self.time = seconds.clamp(0.0, self.clip.duration());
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
                // A longer hold than the old clip has is waited out where it ends.
                let index = self.clip.step_at(self.time);
                let last_moment = if index < self.clip.steps.len() {
                    self.clip.entry_span(index + 1)[0] - 1e-9
                } else {
                    self.clip.duration()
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
                let at_rest = self.time >= self.clip.duration()
                    || self.clip.steps.get(index).is_some_and(|step| !step.flows && self.time >= step.drawn);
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
        } else if self.looping && self.time >= self.clip.duration() + LOOP_REST {
            (self.time, self.bridge) = (0.0, None);
        }
    }

    fn hand_over(&mut self) {
        let from = self.pose();
        let Some(Handover { clip, resume, then_stop, .. }) = self.handover.take() else { return };
        let index = self.clip.step_at(self.time);
        let place = self.clip.steps.get(index).map(|step| step.token.sign);
        let near = (self.time >= self.clip.entry_span(index)[1]).then_some(place);
        let is_home = near == Some(None) && resume == clip.steps.len();
        self.time = if is_home { clip.duration() } else { clip.entry_span(resume)[0] };
        self.stop_at = clip.steps.get(resume).filter(|_| then_stop).map(|step| step.drawn);
        self.bridge = Some((resume, clip.bridge(resume, from, near)));
        (self.clip, self.braking) = (clip, None);
    }
}
