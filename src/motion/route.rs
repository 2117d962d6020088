//! How each digit departs from a straight blend on its way between two poses.

use std::f32::consts::PI;

use glam::Vec4;

use crate::rig::{Digit, Role};

/// The ways in which one digit can depart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// It runs ahead of the rest of the hand, or lags, as a share of its own way.
    Lead,
    /// Radians added at its first joint.
    Spread,
    /// Radians added at its joint 0, 1 or 2.
    Flex(usize),
}

impl Channel {
    pub const ALL: [Self; 5] = [Self::Lead, Self::Spread, Self::Flex(0), Self::Flex(1), Self::Flex(2)];
    /// Over all the digits.
    pub const COUNT: usize = 25;

    pub fn of(self, digit: Digit) -> usize {
        5 * digit as usize
            + match self {
                Self::Lead => 0,
                Self::Spread => 1,
                Self::Flex(joint) => 2 + joint,
            }
    }

    /// The joint and the anatomical angle (0 flex, 1 spread) that it adds to.
    pub fn angle(self, digit: Digit) -> Option<(Role, usize)> {
        match self {
            Self::Lead => None,
            Self::Spread => Some((Role::Base(digit), 1)),
            Self::Flex(joint) => Some((digit.chain()[joint], 0)),
        }
    }
}

/// The sum of a[k]·sin(kπs), k = 1 to 8, over a move's progress s. It is zero at both ends, and since
/// s is eased, so is its velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wave(pub [Vec4; 2]);

impl Wave {
    pub fn from_fn(mut term: impl FnMut(f32) -> f32) -> Self {
        Self([1.0, 5.0].map(|first| Vec4::from_array(std::array::from_fn(|k| term(first + k as f32)))))
    }

    /// The value of each term at `progress`.
    pub fn basis(progress: f32) -> Self {
        let (sin, cos) = (PI * progress).sin_cos();
        // Chebyshev's recurrence: sin((k+1)x) = 2 cos x sin kx − sin((k−1)x).
        let (mut before, mut now) = (-sin, 0.0);
        Self::from_fn(|_| {
            (before, now) = (now, 2.0 * cos * now - before);
            now
        })
    }

    /// The wave nearest to `shape`.
    pub fn fitting(shape: impl Fn(f32) -> f32) -> Self {
        const STEPS: u16 = 24;
        let points = (1..STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        points.fold(Self::default(), |sum, at| sum.plus(&Self::basis(at), shape(at) * 2.0 / f32::from(STEPS)))
    }

    pub fn dot(&self, other: &Self) -> f32 {
        (self.0[0] * other.0[0] + self.0[1] * other.0[1]).element_sum()
    }

    pub fn plus(&self, other: &Self, times: f32) -> Self {
        Self([self.0[0] + other.0[0] * times, self.0[1] + other.0[1] * times])
    }

    pub fn times(&self, factor: f32) -> Self {
        Self(self.0.map(|terms| terms * factor))
    }

    pub fn termwise(&self, other: &Self) -> Self {
        Self([self.0[0] * other.0[0], self.0[1] * other.0[1]])
    }
}

/// One wave for each channel of each digit. The default is a straight blend.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route(pub [Wave; Channel::COUNT]);

impl Route {
    /// The same way, from its end to its start.
    pub fn reversed(&self) -> Self {
        // sin(kπ(1−s)) is sin(kπs) for odd k and its negative for even k. What led now lags.
        let mirror = Wave::from_fn(|k| if k % 2.0 == 1.0 { 1.0 } else { -1.0 });
        let sign =
            |channel: usize| if Channel::ALL[channel % Channel::ALL.len()] == Channel::Lead { -1.0 } else { 1.0 };
        Self(std::array::from_fn(|channel| self.0[channel].termwise(&mirror).times(sign(channel))))
    }

    /// With a digit running ahead by the share `lead` of its way at mid-move, unless it has a part to play already.
    pub fn staggered(mut self, digit: Digit, lead: f32) -> Self {
        const IDLE: f32 = 0.1;
        if Channel::ALL.map(|channel| self.0[channel.of(digit)]).iter().all(|wave| wave.dot(wave) < IDLE * IDLE) {
            let wave = &mut self.0[Channel::Lead.of(digit)];
            *wave = wave.plus(&Wave::from_fn(|k| f32::from(k == 1.0)), lead);
        }
        self
    }

    /// Every channel's value at `progress`.
    pub fn at(&self, progress: f32) -> [f32; Channel::COUNT] {
        let basis = Wave::basis(progress);
        std::array::from_fn(|channel| self.0[channel].dot(&basis))
    }
}
