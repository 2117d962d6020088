//! Which bones carry each point of the skin. Lengths are in hand space.

use glam::Vec3;

use super::Bone;
use super::bind::Bind;
use crate::curve::smoothstep;
use crate::rig::{Digit, Rig, Role};

/// Every joint, and a half for each joint that bends far.
pub fn bones(rig: &Rig) -> Vec<Bone> {
    let bends = |role: &Role| matches!(role, Role::Wrist | Role::Base(_) | Role::Mid(_) | Role::End(_));
    let halves = Role::all().filter(bends).map(|role| Bone { joint: rig.joint(role), half: true });
    (0..rig.joints.len()).map(|joint| Bone { joint, half: false }).chain(halves).collect()
}

/// Where the skin passes from one bone to the next.
struct Crossing {
    pivot: Vec3,
    along: Vec3,
    facing: Vec3,
    radius: f32,
    /// On the back and on the palm side: where its middle lies past the pivot, and half its length.
    middles: [f32; 2],
    reaches: [f32; 2],
    half: Option<usize>,
    next: usize,
}

impl Crossing {
    /// 0 before it, 1 past it.
    fn progress(&self, point: Vec3) -> f32 {
        let offset = point - self.pivot;
        let palmar = smoothstep(-self.radius, self.radius, offset.dot(self.facing));
        let [middle, reach] = [self.middles, self.reaches].map(|[back, front]| back + (front - back) * palmar);
        let even = ((offset.dot(self.along) - middle) / (2.0 * reach) + 0.5).clamp(0.0, 1.0);
        // Half way to a smooth step: no kink where it begins, and no crowding at its middle.
        (even + smoothstep(0.0, 1.0, even)) / 2.0
    }
}

pub struct Rigging {
    forearm: usize,
    wrist: Crossing,
    digits: [Vec<Crossing>; 5],
    bones: usize,
}

impl Rigging {
    pub fn new(bind: &Bind, bones: &[Bone]) -> Self {
        let crossing = |role: Role| {
            let (frame, next) = (bind.frame(role), bind.rig.joint(role));
            let radius = bind.bone(role).radii[0];
            let (middles, reaches) = match role {
                // The back of a bent wrist is one long arc. Begun past the pivot, it would raise a hump on the hand.
                Role::Wrist => ([-0.8, 0.0], [2.0, 1.3]),
                Role::Palm(_) => ([1.0, 1.0], [1.5, 1.5]),
                Role::Base(_) => ([0.05, 0.3], [1.15, 1.15]),
                Role::Mid(Digit::Thumb) => ([0.0, 0.1], [0.95, 0.8]),
                _ => ([0.0, 0.0], [1.0, 0.55]),
            };
            Crossing {
                pivot: frame.origin,
                along: frame.rotation * Vec3::Y,
                facing: frame.rotation * Vec3::Z,
                radius,
                middles: middles.map(|share| share * radius),
                reaches: reaches.map(|share| share * radius),
                half: bones.iter().position(|bone| *bone == Bone { joint: next, half: true }),
                next,
            }
        };
        let digit = |digit| {
            let palm = (digit != Digit::Thumb).then_some(Role::Palm(digit));
            palm.into_iter().chain([Role::Base(digit), Role::Mid(digit), Role::End(digit)]).map(crossing).collect()
        };
        Self {
            forearm: bind.rig.joint(Role::Forearm),
            wrist: crossing(Role::Wrist),
            digits: Digit::ALL.map(digit),
            bones: bones.len(),
        }
    }

    /// The four bones that matter most at `point`, whose `shares` of each digit are given.
    pub fn weigh(&self, point: Vec3, shares: &[f32; 5]) -> ([u8; 4], [f32; 4]) {
        let mut weights = vec![0.0_f32; self.bones];
        // Takes `weight` on the bone `from` across a crossing, and returns what reaches the next bone.
        let mut cross = |from: usize, weight: f32, crossing: &Crossing, progress: f32| {
            let (before, after) = match crossing.half {
                Some(_) => ((1.0 - 2.0 * progress).max(0.0), (2.0 * progress - 1.0).max(0.0)),
                None => (1.0 - progress, progress),
            };
            weights[from] -= weight * (1.0 - before);
            weights[crossing.half.unwrap_or(from)] += weight * (1.0 - before - after);
            weights[crossing.next] += weight * after;
            weight * after
        };
        let in_hand = cross(self.forearm, 1.0, &self.wrist, self.wrist.progress(point));
        // The thumb's mound has no ring round its root: it takes over as its share of the skin grows.
        let root = &self.digits[0][0];
        let thumb = shares[0] * smoothstep(-3.0 * root.radius, 1.0 * root.radius, (point - root.pivot).dot(root.along));
        let on_thumb = cross(self.wrist.next, in_hand, root, thumb);
        let in_palm = in_hand * (1.0 - 2.0 * shares[0]).max(0.0);
        for (digit, crossings) in self.digits.iter().enumerate() {
            let (mut from, mut weight, ahead) = match digit {
                0 => (crossings[0].next, on_thumb, &crossings[1..]),
                _ => (self.wrist.next, in_palm * shares[digit] / (1.0 - shares[0]).max(1e-6), &crossings[..]),
            };
            for crossing in ahead {
                (weight, from) = (cross(from, weight, crossing, crossing.progress(point)), crossing.next);
            }
        }
        weights[self.forearm] += 1.0;
        strongest(&mut weights)
    }
}

/// The four greatest weights. The fifth is taken off each, so that none jumps as the four change.
fn strongest(weights: &mut [f32]) -> ([u8; 4], [f32; 4]) {
    let top: [(usize, f32); 5] = std::array::from_fn(|_| {
        let best = (0..weights.len()).fold(0, |best, bone| if weights[bone] > weights[best] { bone } else { best });
        (best, std::mem::take(&mut weights[best]).max(0.0))
    });
    let kept =
        [0, 1, 2, 3].map(|place| Some(top[place].1 - 0.9 * top[4].1).filter(|&weight| weight > 0.002).unwrap_or(0.0));
    let sum: f32 = kept.iter().sum();
    ([0, 1, 2, 3].map(|place| if kept[place] > 0.0 { top[place].0 as u8 } else { 0 }), kept.map(|weight| weight / sum))
}
