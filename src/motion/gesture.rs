//! A sign's own movement: a run of key poses.

use super::pose::{HandPose, Velocity};
use crate::curve::{Ease, tangent_weights};

/// How a gesture passes its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// It comes to rest at each key, as at the corners of Z.
    #[default]
    Strokes,
    /// One sweep through them all, as in J.
    Curve,
}

impl Path {
    pub const ALL: [(&str, Self); 2] = [("strokes", Self::Strokes), ("curve", Self::Curve)];
}

/// A curve's speed as it begins, against its mean, when the move before leads straight into it.
const RUNNING_START: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct Gesture {
    /// At least one. A still sign has no more.
    pub keys: Vec<HandPose>,
    pub path: Path,
}

impl Gesture {
    pub fn moves(&self) -> bool {
        self.keys.len() > 1
    }

    pub fn first(&self) -> &HandPose {
        &self.keys[0]
    }

    pub fn last(&self) -> &HandPose {
        &self.keys[self.keys.len() - 1]
    }

    /// The pose after the share `time` of the gesture. With `running_start` a curve begins in motion.
    pub fn at(&self, time: f32, running_start: bool) -> HandPose {
        if !self.moves() || time >= 1.0 {
            return self.last().clone();
        }
        let (span, share) = self.place(time.max(0.0), running_start);
        let mut pose = self.keys[span].clone();
        let stride = self.keys[span + 1].since(&pose, 1.0);
        match self.path {
            Path::Strokes => pose.advance(&stride, Ease::Sine.progress(share)),
            Path::Curve => {
                pose.advance(&stride, Ease::Spline.progress(share));
                for (key, weight) in [span, span + 1].into_iter().zip(tangent_weights(share)) {
                    pose.advance(&self.tangent(key), weight);
                }
            }
        }
        pose
    }

    /// The key that a moving gesture has last passed at a `time`, and the share of the way from there to the next.
    pub fn place(&self, time: f32, running_start: bool) -> (usize, f32) {
        let spans = self.keys.len() - 1;
        let progress = match self.path {
            Path::Strokes => time,
            Path::Curve if running_start => Ease::Spline.progress(time) + RUNNING_START * tangent_weights(time)[0],
            Path::Curve => Ease::Sine.progress(time),
        } * spans as f32;
        let span = (progress as usize).min(spans - 1);
        (span, progress - span as f32)
    }

    /// Catmull-Rom's tangent at a key, a span.
    fn tangent(&self, key: usize) -> Velocity {
        let (before, after) = (key.saturating_sub(1), (key + 1).min(self.keys.len() - 1));
        self.keys[after].since(&self.keys[before], (after - before) as f32)
    }

    /// The velocity of a running start, if the gesture has one and lasts `seconds`.
    pub fn starting_velocity(&self, seconds: f32) -> Option<Velocity> {
        let span = seconds / (self.keys.len() - 1).max(1) as f32;
        (self.moves() && self.path == Path::Curve).then(|| self.keys[1].since(self.first(), span / RUNNING_START))
    }
}
