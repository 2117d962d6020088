//! The keys of one part of a figure.

use super::{Path, Timing};
use crate::curve::{Ease, tangent_weights};
use crate::figure::{Anchor, Local};

#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub joint: usize,
    /// With one, the keys are places that the joint is held at. Without, they are its own changes from rest.
    pub anchor: Option<Anchor>,
    pub curve: Curve,
    /// At least one, in rising order.
    pub keys: Vec<Key>,
}

/// A key, and the move from it to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// The share of its clip, so that the frame count can change.
    pub at: f64,
    pub value: Local,
    pub control: Option<Local>,
    pub path: Path,
    pub timing: Timing,
}

/// How a track passes its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Curve {
    /// Each move has its own path and timing.
    #[default]
    Moves,
    /// Through every key. At a tension of 0 it is Catmull and Rom's curve, and at 1 it rests at each.
    Cardinal(f32),
    /// Smoother still, through the first and the last key and near the others.
    BSpline,
}

impl Curve {
    pub const ALL: [(&str, Self); 3] =
        [("moves", Self::Moves), ("cardinal", Self::Cardinal(0.0)), ("b-spline", Self::BSpline)];

    /// Itself as [`Self::ALL`] has it.
    pub fn kind(self) -> Self {
        if let Self::Cardinal(_) = self { Self::Cardinal(0.0) } else { self }
    }
}

impl Key {
    pub fn new(at: f64, value: Local) -> Self {
        Self { at, value, control: None, path: Path::default(), timing: Timing::default() }
    }
}

impl Track {
    /// The key that the move under way at `at` began from.
    pub fn move_at(&self, at: f64) -> Option<usize> {
        self.keys.partition_point(|key| key.at <= at).checked_sub(1).filter(|from| from + 1 < self.keys.len())
    }

    /// The control pose of the move from key `from`. Until one is set it lies half way.
    pub fn control(&self, from: usize) -> Local {
        self.keys[from].control.unwrap_or((self.keys[from].value + self.keys[from + 1].value) * 0.5)
    }

    /// The value at `at`, or if it `shows_control` the control pose of the move under way then.
    pub fn shown(&self, at: f64, shows_control: bool) -> Local {
        self.move_at(at).filter(|_| shows_control).map_or_else(|| self.sample(at), |from| self.control(from))
    }

    /// The value at the share `at` of the clip. Before the first key and after the last it stays.
    pub fn sample(&self, at: f64) -> Local {
        let Some(index) = self.move_at(at) else {
            return self.keys[if at < self.keys[0].at { 0 } else { self.keys.len() - 1 }].value;
        };
        let (from, to) = (&self.keys[index], &self.keys[index + 1]);
        let time = ((at - from.at) / (to.at - from.at)) as f32;
        match self.curve {
            Curve::Moves => from.path.at(from.value, self.control(index), to.value, from.timing.progress(time)),
            Curve::Cardinal(tension) => {
                let [leaving, arriving] =
                    tangent_weights(time).map(|weight| weight * (1.0 - tension) * (to.at - from.at) as f32);
                from.value
                    + (to.value - from.value) * Ease::Spline.progress(time)
                    + self.slope(index) * leaving
                    + self.slope(index + 1) * arriving
            }
            Curve::BSpline => self.b_spline(index, at),
        }
    }

    /// A key's time and value. Beyond each end the keys go on as their own reflection through the end.
    fn extended(&self, index: isize) -> (f64, Local) {
        let end = index.clamp(0, self.keys.len() as isize - 1);
        let Key { at, value, .. } = self.keys[end as usize];
        if end == index {
            return (at, value);
        }
        let (inner_at, inner) = self.extended(2 * end - index);
        (2.0 * at - inner_at, value * 2.0 - inner)
    }

    fn slope(&self, key: usize) -> Local {
        let [(earlier, before), (later, after)] = [-1, 1].map(|side| self.extended(key as isize + side));
        (after - before) * (1.0 / (later - earlier)) as f32
    }

    /// De Boor's algorithm for a cubic with a knot at each key.
    fn b_spline(&self, from: usize, at: f64) -> Local {
        let key = |offset: isize| self.extended(from as isize + offset);
        let mut points = [-1, 0, 1, 2].map(|offset| key(offset).1);
        for level in 1..=3 {
            for point in (level..=3).rev() {
                let (start, end) = (key(point - 3).0, key(point + 1 - level).0);
                let [before, own] = [point - 1, point].map(|point| points[point as usize]);
                points[point as usize] = before + (own - before) * ((at - start) / (end - start)) as f32;
            }
        }
        points[3]
    }
}
