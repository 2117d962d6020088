//! Eases, cubic curves and the thinning of sampled tracks.

use std::f32::consts::PI;

/// How a move speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Ease {
    /// Half a cosine wave into each sign, then a hold
    #[default]
    #[cfg_attr(feature = "clap", value(alias = "sinusoidal"))]
    Sine,
    /// An even pace into each sign, then a hold
    Linear,
    /// A cubic spline that flows through the signs of a word without holding them
    #[cfg_attr(feature = "clap", value(alias = "cubic"))]
    Spline,
}

impl Ease {
    /// The share of the way that is covered after the share `time` of the move, both 0 to 1.
    pub(crate) fn progress(self, time: f32) -> f32 {
        match self {
            Self::Sine => 0.5 - 0.5 * (PI * time).cos(),
            Self::Linear => time,
            Self::Spline => time * time * (3.0 - 2.0 * time),
        }
    }

    /// The inverse of [`Self::progress`].
    pub(crate) fn time(self, progress: f32) -> f32 {
        match self {
            Self::Sine => (1.0 - 2.0 * progress).acos() / PI,
            Self::Linear => progress,
            Self::Spline => 0.5 - ((1.0 - 2.0 * progress).asin() / 3.0).sin(),
        }
    }
}

/// The cubic Hermite weights of the start and end tangents at `time`, 0 to 1.
pub(crate) fn tangent_weights(time: f32) -> [f32; 2] {
    [time * (1.0 - time) * (1.0 - time), time * time * (time - 1.0)]
}

/// The slope at a knot that never overshoots its neighbours (Fritsch and Butland, 1984).
pub(crate) fn monotone_slope(before: f32, after: f32) -> f32 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}

/// 0 up to `from`, 1 beyond `to`, and a smooth step between. `from` may be the greater.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    Ease::Spline.progress(((value - from) / (to - from)).clamp(0.0, 1.0))
}

/// The keys to keep of `count`, by Douglas and Peucker's method. `excess(from, key, to)` is how far
/// `key` lies from the line between two others, as a multiple of the tolerance.
pub(crate) fn thin(count: usize, excess: impl Fn(usize, usize, usize) -> f32) -> Vec<usize> {
    let (mut kept, mut ends) = (vec![0], vec![count - 1]);
    while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
        let worst = (from + 1..to).map(|key| (excess(from, key, to), key)).max_by(|a, b| a.0.total_cmp(&b.0));
        match worst {
            Some((excess, key)) if excess > 1.0 => ends.push(key),
            _ => kept.extend(ends.pop().filter(|&to| to > from)),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_ends_and_the_corners() {
        let values = [0.0_f32, 1.0, 2.0, 3.0, 3.0, 3.0, 3.0, 0.0];
        let excess = |from: usize, key: usize, to: usize| {
            let on_line = values[from] + (values[to] - values[from]) * (key - from) as f32 / (to - from) as f32;
            (values[key] - on_line).abs() / 0.1
        };
        assert_eq!(thin(values.len(), excess), [0, 3, 6, 7]);
        assert_eq!(thin(1, excess), [0]);
    }

    #[test]
    fn eases_match_their_formulas_and_invert() {
        for (ease, at_a_quarter) in [(Ease::Sine, 0.146_446_6), (Ease::Linear, 0.25), (Ease::Spline, 0.156_25)] {
            assert!((ease.progress(0.25) - at_a_quarter).abs() < 1e-6);
            for time in [0.0, 0.1, 0.5, 0.8, 1.0] {
                assert!((ease.time(ease.progress(time)) - time).abs() < 1e-4, "{ease:?} at {time}");
            }
        }
    }

    #[test]
    fn a_spline_stops_where_it_turns_back() {
        assert_eq!(monotone_slope(1.0, -2.0), 0.0);
        assert_eq!(monotone_slope(1.0, 3.0), 1.5);
    }
}
