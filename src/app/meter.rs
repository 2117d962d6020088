//! Frame times, for the benchmark.

use std::io::Write;
use std::time::Instant;

#[derive(Default)]
pub struct Meter {
    has_drawn: bool,
    /// When the last frame was shown, if the hand was then moving.
    last_moving: Option<Instant>,
    /// Seconds from each frame of a move to the next frame of it.
    intervals: Vec<f64>,
}

impl Meter {
    /// Call it as each frame is shown. The first is announced on standard output.
    pub fn frame(&mut self, moving: bool) {
        if !std::mem::replace(&mut self.has_drawn, true) {
            _ = writeln!(std::io::stdout(), "first frame");
        }
        let now = moving.then(Instant::now);
        self.intervals.extend(self.last_moving.zip(now).map(|(last, now)| (now - last).as_secs_f64()));
        self.last_moving = now;
    }

    /// Prints the figures, with any `others`.
    pub fn report(mut self, others: Option<serde_json::Value>) {
        self.intervals.sort_by(f64::total_cmp);
        let count = self.intervals.len();
        let milliseconds =
            |share: f64| self.intervals.get((share * (count as f64 - 1.0)) as usize).map(|seconds| seconds * 1000.0);
        let fps = count as f64 / self.intervals.iter().sum::<f64>();
        let figures = serde_json::json!({ "frames": count, "fps": fps, "median_ms": milliseconds(0.5), "p95_ms": milliseconds(0.95), "worst_ms": milliseconds(1.0), "others": others });
        _ = writeln!(std::io::stdout(), "{figures}");
    }
}
