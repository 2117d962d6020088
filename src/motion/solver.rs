//! The least departure that meets a set of linear bounds.
//!
//! This is Hildreth's method for quadratic programs (1957). Each bound gives a little, so that bounds
//! which contradict each other still have an answer.

use super::route::{Channel, Route, Wave};

const MAX_SWEEPS: usize = 24;
/// Metres. A sweep that mends no bound by more than this is the last.
const SETTLED: f32 = 0.000_05;
/// Square metres for each unit of cost.
const GIVE: f32 = 2e-6;

/// At one point of a move: the sum of slope × channel must be at least `least`, in metres.
#[derive(Clone, Debug)]
pub struct Bound {
    basis: Wave,
    /// Enough for every channel of two digits.
    slopes: [(usize, f32); 10],
    count: usize,
    pub least: f32,
}

impl Bound {
    pub fn new(basis: Wave, least: f32) -> Self {
        Self { basis, slopes: [(0, 0.0); 10], count: 0, least }
    }

    pub fn add(&mut self, channel: usize, slope: f32) {
        self.slopes[self.count] = (channel, slope);
        self.count += 1;
    }

    fn slopes(&self) -> &[(usize, f32)] {
        &self.slopes[..self.count]
    }

    pub fn value(&self, route: &Route) -> f32 {
        let sum =
            self.slopes().iter().fold(Wave::default(), |sum, &(channel, slope)| sum.plus(&route.0[channel], slope));
        sum.dot(&self.basis)
    }
}

/// The inverse of each channel's cost. Timing is cheapest, so it is used before any detour; a finger
/// bends more readily than it spreads.
fn freedom(channel: usize) -> f32 {
    match Channel::ALL[channel % Channel::ALL.len()] {
        Channel::Lead => 1.5,
        Channel::Spread if channel < Channel::ALL.len() => 1.0,
        Channel::Spread => 0.3,
        Channel::Flex(0) => 1.0,
        Channel::Flex(_) => 1.5,
    }
}

/// The inverse of each harmonic's cost: between that of its velocity (k²) and its acceleration (k⁴).
fn smoothness() -> Wave {
    Wave::from_fn(|k| 1.0 / (k * k * (0.8 + 0.2 * k)))
}

/// How much of a departure `route` is, in square radians.
pub fn cost(route: &Route) -> f32 {
    let stiffness = Wave(smoothness().0.map(|terms| terms.recip()));
    route.0.iter().enumerate().map(|(channel, wave)| wave.termwise(&stiffness).dot(wave) / freedom(channel)).sum()
}

/// Moves `route` as little as meets the `bounds`.
pub fn project(route: &mut Route, bounds: &[Bound]) {
    let smoothness = smoothness();
    let mut states: Vec<(Wave, f32, f32)> = bounds
        .iter()
        .map(|bound| {
            let push = bound.basis.termwise(&smoothness);
            let leverage: f32 = bound.slopes().iter().map(|&(channel, slope)| slope * slope * freedom(channel)).sum();
            (push, leverage * push.dot(&bound.basis) + GIVE, 0.0)
        })
        .collect();
    for _ in 0..MAX_SWEEPS {
        let mut most_mended = 0.0_f32;
        for (bound, (push, response, force)) in bounds.iter().zip(&mut states) {
            let change = ((bound.least - bound.value(route) - GIVE * *force) / *response).max(-*force);
            if change == 0.0 {
                continue;
            }
            *force += change;
            most_mended = most_mended.max(change.abs() * *response);
            for &(channel, slope) in bound.slopes() {
                route.0[channel] = route.0[channel].plus(push, change * slope * freedom(channel));
            }
        }
        if most_mended < SETTLED {
            break;
        }
    }
}
