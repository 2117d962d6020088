//! How a fluent signer's arm travels: up into a word, outboard and down through it, and back for the next.

use glam::Vec3;

use super::signer::Signer;
use super::{SignTrack, Style};
use crate::curve::{Ease, monotone_slope, tangent_weights};

/// Lengths are metres from where a careful hand stays, for a right hand.
const WORD_START: Vec3 = Vec3::new(0.014, 0.018, 0.0);
const FOR_A_LETTER: Vec3 = Vec3::new(-0.009, -0.005, 0.0);
/// While the last letter is held.
const SETTLING: Vec3 = Vec3::new(-0.002, -0.006, 0.0);
/// With a double's slide and all. A long word drifts more slowly, so that it stays in frame.
const FURTHEST: Vec3 = Vec3::new(-0.066, -0.026, 0.0);

/// A monotone cubic, which cannot bounce, through places at times in seconds.
#[derive(Debug, Default)]
pub struct Drift(Vec<(f64, Vec3)>);

impl Drift {
    /// The corners of all that it covers.
    #[cfg(feature = "render")]
    pub const CORNERS: [Vec3; 3] = [WORD_START, Vec3::new(FURTHEST.x, WORD_START.y, 0.0), FURTHEST];

    /// It begins and ends where a careful hand stays, so that clips join and loop.
    pub fn new(track: &SignTrack, style: &Style) -> Self {
        let (fluency, stride) = (style.fluency(), FOR_A_LETTER * Signer(style.signer).habit("drift", 0.95..=1.35));
        // Nothing says that two hands drift.
        if fluency == 0.0 || track.steps.is_empty() || track.table.has_two_hands {
            return Self::default();
        }
        let mut knots = vec![(0.0, Vec3::ZERO)];
        for word in track.words().map(|word| &track.steps[word]) {
            let (first, last) = (&word[0], &word[word.len() - 1]);
            let slid = word.iter().map(|step| step.slid).fold(0.0, f32::max);
            let start = if first.hold[0] > 0.0 { WORD_START } else { Vec3::ZERO };
            let end = (start + stride * (word.len() - 1) as f32).max(FURTHEST + Vec3::X * slid - SETTLING);
            // The arm turns outboard while the first letter is still forming.
            let times = [first.start + 0.7 * (first.hold[0] - first.start), last.drawn, last.hold[1]];
            knots.extend(times.into_iter().zip([start, end, end + SETTLING].map(|place| place * fluency)));
        }
        knots.retain(|&(time, _)| time < track.duration);
        knots.push((track.duration, Vec3::ZERO));
        knots.dedup_by(|later, earlier| later.0 - earlier.0 < 1e-6);
        Self(knots)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, seconds: f64) -> Vec3 {
        let next = self.0.partition_point(|&(time, _)| time <= seconds);
        let Some(&[(start, from), (end, to)]) = next.checked_sub(1).and_then(|at| self.0.get(at..=next)) else {
            return Vec3::ZERO;
        };
        let (share, length) = (((seconds - start) / (end - start)) as f32, (end - start) as f32);
        let [leaving, arriving] = tangent_weights(share);
        from.lerp(to, Ease::Spline.progress(share))
            + (self.velocity(next - 1) * leaving + self.velocity(next) * arriving) * length
    }

    fn velocity(&self, knot: usize) -> Vec3 {
        let Some(&[a, b, c]) = knot.checked_sub(1).and_then(|before| self.0.get(before..=knot + 1)) else {
            return Vec3::ZERO;
        };
        let [before, after] = [(a, b), (b, c)].map(|(from, to)| (to.1 - from.1) / (to.0 - from.0) as f32);
        Vec3::from_array(std::array::from_fn(|axis| monotone_slope(before[axis], after[axis])))
    }
}
