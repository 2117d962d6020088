//! The way that a part takes between two keys, and its pace along it. `docs/editing.md` gives the formulas.

use std::f32::consts::TAU;

use crate::curve::Ease;
use crate::figure::Local;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// Straight, whatever the control pose is.
    #[default]
    Linear,
    /// Through the control pose.
    Parabolic,
    /// Through the control pose, rising and landing straight toward it, as a foot does.
    Cycloid,
    /// Drawn half way to the control pose.
    Bezier,
}

impl Path {
    pub const ALL: [(&str, Self); 4] = [
        ("linear", Self::Linear),
        ("parabolic", Self::Parabolic),
        ("cycloid", Self::Cycloid),
        ("bezier", Self::Bezier),
    ];

    /// The value after the share `progress` of the way.
    pub fn at(self, from: Local, control: Local, to: Local, progress: f32) -> Local {
        let arch = progress * (1.0 - progress);
        let (along, aside) = match self {
            Self::Linear => (progress, 0.0),
            Self::Parabolic => (progress, 4.0 * arch),
            Self::Cycloid => (progress - (TAU * progress).sin() / TAU, 0.5 - 0.5 * (TAU * progress).cos()),
            Self::Bezier => (progress, 2.0 * arch),
        };
        from + (to - from) * along + (control - (from + to) * 0.5) * aside
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    Even,
    FastStart,
    FastEnd,
    FastMiddle,
    SlowMiddle,
    #[default]
    Sine,
}

impl Timing {
    pub const ALL: [(&str, Self); 6] = [
        ("even", Self::Even),
        ("fast-start", Self::FastStart),
        ("fast-end", Self::FastEnd),
        ("fast-middle", Self::FastMiddle),
        ("slow-middle", Self::SlowMiddle),
        ("sine", Self::Sine),
    ];

    /// The share of the way that is covered after the share `time` of the move.
    pub fn progress(self, time: f32) -> f32 {
        match self {
            Self::Even => time,
            Self::FastStart => time * (2.0 - time),
            Self::FastEnd => time * time,
            Self::FastMiddle => Ease::Spline.progress(time),
            Self::SlowMiddle => 2.0 * time - Ease::Spline.progress(time),
            Self::Sine => Ease::Sine.progress(time),
        }
    }
}
