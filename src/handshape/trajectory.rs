//! The path of a moving sign, and how like it a hand's is. Pace does not count, and size counts for little.

use glam::Vec3;

use super::{Landmarks, Seen, knuckle, palm_length, tip};
use crate::rig::Digit;

/// Points that stand for a path, at even steps along it.
const STATIONS: usize = 16;
/// Stations by which one path may run ahead of the other.
const SLACK: usize = 2;
/// What the way that a path runs counts for, against where it is. Without it, a J could do without its hook.
const HEADING: f32 = 0.6;
/// A camera judges depth poorly. It counts for this much in most paths, and for this much in a push or a pull.
const DEPTH: [f32; 2] = [0.1, 0.5];
/// Palms of depth from which a path has a push or a pull in it.
const PUSH: f32 = 0.6;
/// Palms. Smaller steps are the tracker's jitter.
const JITTER: f32 = 0.06;
/// The least size of a movement, as a share of the sign's own.
const SMALLEST: f32 = 0.4;
/// A hand whose size never changes by more than this many palms of depth was pictured with no perspective. No camera
/// is so steady, but computed landmarks can be.
const FLAT: f32 = 0.02;
/// The tenths of a hand's travel that may lead into the sign or out of it. People repeat a shake as often as they like.
const TRIMMED: usize = 4;
const TRIMMED_OF_SHAKE: usize = 7;
/// What each such tenth takes off a likeness, so that the whole of a path is preferred to a part.
const TRIM_COST: f32 = 0.008;

/// A path about its own middle, scaled to a root mean square of 1.
struct Outline {
    stations: [Vec3; STATIONS],
    /// That root mean square, in palms.
    size: f32,
}

/// Points, each with the distance travelled to it.
struct Trail(Vec<(f32, Vec3)>);

impl Trail {
    fn of(points: impl Iterator<Item = Vec3>, depth: f32) -> Self {
        let mut trail: Vec<(f32, Vec3)> = Vec::new();
        for point in points.map(|point| point.with_z(depth * point.z)) {
            match trail.last() {
                None => trail.push((0.0, point)),
                Some(&(_, last)) if last.distance(point) < JITTER => {}
                Some(&(far, last)) => trail.push((far + last.distance(point), point)),
            }
        }
        Self(trail)
    }

    fn length(&self) -> f32 {
        self.0.last().map_or(0.0, |(far, _)| *far)
    }

    fn at(&self, share: f32) -> Vec3 {
        let far = share * self.length();
        let next = self.0.partition_point(|(come, _)| *come < far).min(self.0.len() - 1);
        let [(start, from), (end, to)] = [self.0[next.saturating_sub(1)], self.0[next]];
        from.lerp(to, (far - start) / (end - start).max(JITTER))
    }

    /// Between two shares of its length.
    fn outline(&self, from: f32, to: f32) -> Outline {
        let points: [Vec3; STATIONS] =
            std::array::from_fn(|station| self.at(from + (to - from) * station as f32 / (STATIONS - 1) as f32));
        let middle = points.iter().sum::<Vec3>() / STATIONS as f32;
        let size = (points.iter().map(|point| point.distance_squared(middle)).sum::<f32>() / STATIONS as f32).sqrt();
        Outline { stations: points.map(|point| (point - middle) / size.max(1e-4)), size }
    }
}

fn headings(stations: &[Vec3; STATIONS]) -> [Vec3; STATIONS] {
    let steps: [Vec3; STATIONS] = std::array::from_fn(|at| {
        let (before, after) = (at.saturating_sub(1), (at + 1).min(STATIONS - 1));
        (stations[after] - stations[before]) / (after - before) as f32
    });
    let mean = steps.iter().map(|step| step.length()).sum::<f32>() / STATIONS as f32;
    steps.map(|step| step * HEADING / mean.max(1e-4))
}

impl Outline {
    /// 1 for the same path, and about 0 for an unrelated one. The stations are paired by dynamic time warping (Sakoe and
    /// Chiba, 1978).
    fn correlation(&self, other: &[Vec3; STATIONS]) -> f32 {
        let [headings, other_headings] = [&self.stations, other].map(headings);
        let mut above = [f32::INFINITY; STATIONS + 1];
        above[0] = 0.0;
        for (row, own) in self.stations.iter().enumerate() {
            let mut costs = [f32::INFINITY; STATIONS + 1];
            for column in row.saturating_sub(SLACK)..STATIONS.min(row + SLACK + 1) {
                let gap = own.distance_squared(other[column]) + headings[row].distance_squared(other_headings[column]);
                costs[column + 1] = gap + (above[column] + gap).min(above[column + 1]).min(costs[column]);
            }
            above = costs;
        }
        1.0 - above[STATIONS] / (4 * STATIONS) as f32
    }
}

/// How like a sign's path a hand's is, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resemblance {
    pub forward: f32,
    /// With the sign's path run backward, or mirrored from side to side.
    pub reversed: f32,
    /// Palms that the hand moved from the middle of its path, or 0 if that is too little for the sign.
    pub size: f32,
}

pub struct Trajectory {
    /// The one that draws it.
    landmark: usize,
    /// What depth counts for.
    depth: f32,
    /// In perspective, and with none.
    outlines: [Outline; 2],
    /// Whether it ends near where it began, or covers the same ground again. People begin these either way.
    pub repeats: bool,
    /// Whether it is one stroke, which any passing movement may resemble.
    pub is_straight: bool,
}

impl Trajectory {
    /// Through two or more `hands` in one space. It is drawn by the tip that `traces` it, or else by the one that
    /// goes farthest. Where the hand moves as a whole, a knuckle is steadier.
    pub fn through(hands: &[Landmarks], traces: Option<Digit>) -> Self {
        let palm = palm_length(&hands[0]);
        let trail = |landmark: usize, is_flat: bool, depth: f32| {
            let point = |hand: &Landmarks| hand[landmark] - if is_flat { hand[0] * Vec3::Z } else { Vec3::ZERO };
            Trail::of(hands.iter().map(|hand| point(hand) / palm), depth)
        };
        let travel = |landmark: usize| trail(landmark, false, DEPTH[0]).length();
        let whole = (knuckle(Digit::Middle), 1.3 * travel(knuckle(Digit::Middle)));
        let tips = Digit::ALL.map(|digit| (tip(digit), travel(tip(digit))));
        let (farthest, far) = tips.into_iter().fold(whole, |best, tip| if tip.1 > best.1 { tip } else { best });
        // In a twist, the finger that an arrow follows may lie almost on the axis.
        let landmark = traces.map(tip).filter(|&traced| travel(traced) > 0.5 * far).unwrap_or(farthest);
        let is_push = hands.iter().any(|hand| (hand[0].z - hands[0][0].z).abs() > PUSH * palm);
        let depth = DEPTH[usize::from(is_push)];
        let near = trail(landmark, false, depth);
        let outlines = [near.outline(0.0, 1.0), trail(landmark, true, depth).outline(0.0, 1.0)];
        let directness = near.at(0.0).distance(near.at(1.0)) / near.length().max(JITTER);
        let stations = &outlines[0].stations;
        let returns_to = |at: usize| stations[at + 6..].iter().any(|later| later.distance(stations[at]) < 0.3);
        let repeats = (0..STATIONS - 6).any(returns_to) || directness < 0.15;
        Self { landmark, depth, repeats, is_straight: directness > 0.85, outlines }
    }

    /// Where the part that draws it is, in palms.
    pub fn point(&self, frame: &Seen) -> Vec3 {
        frame.place + frame.shape.points[self.landmark]
    }

    /// Of the best stretch of one or more `frames`.
    pub fn resemblance(&self, frames: &[Seen]) -> Resemblance {
        let is_flat = frames.iter().all(|frame| (frame.place.z - frames[0].place.z).abs() < FLAT);
        let near = self.resemblance_of(frames.iter().map(|frame| frame.unprojected(self.landmark)), is_flat);
        // A hand that keeps its distance does not show whether the picture has perspective.
        let flat = is_flat.then(|| self.resemblance_of(frames.iter().map(|frame| self.point(frame)), true));
        flat.filter(|flat| flat.forward > near.forward).unwrap_or(near)
    }

    fn resemblance_of(&self, points: impl Iterator<Item = Vec3>, is_flat: bool) -> Resemblance {
        let (trail, mut best) = (Trail::of(points, self.depth), Resemblance::default());
        let own = &self.outlines[usize::from(is_flat)];
        // Only a trace of a push is left with no perspective, and a wide sweep the same way is something else.
        let largest = if own.size < 0.6 * self.outlines[0].size { 1.6 * own.size } else { f32::MAX };
        let (mut backward, mirrored) = (own.stations, own.stations.map(|point| point.with_x(-point.x)));
        backward.reverse();
        let trimmed = if self.repeats { TRIMMED_OF_SHAKE } else { TRIMMED };
        for (before, after) in (0..=trimmed).flat_map(|before| (0..=trimmed - before).map(move |after| (before, after)))
        {
            let (seen, cost) =
                (trail.outline(before as f32 / 10.0, 1.0 - after as f32 / 10.0), TRIM_COST * (before + after) as f32);
            if (SMALLEST * own.size..largest).contains(&seen.size) {
                best = Resemblance {
                    forward: best.forward.max(seen.correlation(&own.stations) - cost),
                    reversed: best.reversed.max(seen.correlation(&backward).max(seen.correlation(&mirrored)) - cost),
                    size: best.size.max(seen.size),
                };
            }
        }
        best
    }
}
