//! How the active hand comes away from the base hand, before either changes shape.

use glam::Vec3;

use super::Flesh;

/// Gaps in metres: from the first the fingers may begin to move, and at the second the hands are plainly apart.
const LOOSE: f32 = 0.004;
const APART: f32 = 0.012;
/// Hands that are nearer than this, in metres, look as if they touch, and so are lifted too.
const NEAR: f32 = 0.02;
/// Metres. A shorter lift would not show that a letter is made twice.
const SHORTEST: f32 = 0.026;
const LONGEST: f32 = 0.14;
const STRIDE: f32 = 0.002;
/// Metres by which skin may press further into skin as it slides.
const GIVE: f32 = 0.0006;
/// Up, toward its own shoulder, and back: where an arm goes most readily.
const READIEST: Vec3 = Vec3::new(-0.66, 0.72, -0.21);

/// A straight way out of a touch, which is also the way into it. The default is that of hands which do not touch.
#[derive(Clone, Copy, Debug)]
pub struct Lift {
    /// In metres.
    pub way: Vec3,
    /// The share of the way after which the hands are loose.
    pub snug: f32,
    /// The gap there, in metres. It is less than usual only for hands that no straight way parts.
    pub room: f32,
}

impl Default for Lift {
    fn default() -> Self {
        Self { way: Vec3::ZERO, snug: 0.0, room: LOOSE }
    }
}

impl Lift {
    /// The shortest, unless another is little longer and comes more readily.
    pub fn find(active: &Flesh, base: &Flesh) -> Self {
        let (gap, mut away) = (active.gap(Vec3::ZERO, base, NEAR), Vec3::ZERO);
        if gap == NEAR {
            return Self::default();
        }
        active.near(Vec3::ZERO, base, gap + LOOSE, |_, approach| {
            away += (approach.points[0] - approach.points[1]).normalize_or_zero() * (gap + LOOSE - approach.gap);
        });
        let (away, floor) = (away.normalize_or(READIEST), gap.min(0.0) - GIVE);
        let best_of = |directions: &mut dyn Iterator<Item = Vec3>| {
            directions.fold(None, |best: Option<(f32, Self)>, direction| {
                let most = best.map_or(f32::MAX, |(effort, _)| effort / reluctance(direction)).min(LONGEST);
                let found = Self::along(direction, [active, base], floor, most);
                found.map(|(length, lift)| (length * reluctance(direction), lift)).or(best)
            })
        };
        let direct = Self::along(away, [active, base], floor, 1.5 * APART);
        let found = direct.or_else(|| best_of(&mut directions(1))).or_else(|| best_of(&mut directions(3)));
        found.map_or(Self { way: away * SHORTEST, snug: 0.0, room: gap.min(LOOSE) - LOOSE }, |(_, lift)| lift)
    }

    /// With the metres after which the hands are apart, unless that is over `most` or the gap falls below `floor`.
    fn along(direction: Vec3, [active, base]: [&Flesh; 2], floor: f32, most: f32) -> Option<(f32, Self)> {
        let (mut length, mut snug, mut apart) = (STRIDE, 0.0, None);
        while apart.is_none() || length < SHORTEST {
            let gap = active.gap(direction * length, base, APART);
            if gap < floor || (apart.is_none() && length > most) {
                return None;
            }
            if gap < LOOSE {
                snug = length + STRIDE;
            }
            apart = (gap == APART).then(|| apart.unwrap_or(length));
            length += gap.max(STRIDE);
        }
        let length = apart?.max(SHORTEST);
        Some((apart?, Self { way: direction * length, snug: snug.max(STRIDE) / length, room: LOOSE }))
    }
}

/// How much a metre counts for in a direction: from 1 to 2.
pub fn reluctance(direction: Vec3) -> f32 {
    1.5 - 0.5 * direction.dot(READIEST)
}

/// Toward each point on the surface of a cube that reaches `half` steps each way: 26 for 1, and 218 for 3.
pub fn directions(half: i8) -> impl Iterator<Item = Vec3> {
    let steps = move || (-half..=half).rev().map(f32::from);
    let points = steps().flat_map(move |y| steps().flat_map(move |x| steps().map(move |z| Vec3::new(-x, y, z))));
    points.filter(move |point| point.abs().max_element() == f32::from(half)).map(Vec3::normalize)
}
