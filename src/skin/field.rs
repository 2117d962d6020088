//! The hand's form, as the signed distance to its skin. Lengths are in hand space (see [`Bind`]).

use glam::{Vec3, Vec3A};

use super::bind::Bind;
use crate::curve::smoothstep;
use crate::rig::{Capsule, Digit, Part, Role, Solid};

/// A capsule made ready for many distance queries.
#[derive(Clone, Copy)]
struct Limb {
    start: Vec3A,
    axis: Vec3A,
    per_square_length: f32,
    radius: f32,
    taper: f32,
    /// Out of its palm side.
    facing: Vec3A,
}

impl Limb {
    fn new(Capsule { ends, radii }: Capsule, facing: Vec3) -> Self {
        let axis = Vec3A::from(ends[1] - ends[0]);
        let per_square_length = 1.0 / axis.length_squared().max(1e-6);
        Self {
            start: ends[0].into(),
            axis,
            per_square_length,
            radius: radii[0],
            taper: radii[1] - radii[0],
            facing: facing.into(),
        }
    }

    fn between(from: Vec3, to: Vec3, radius: f32) -> Self {
        Self::new(Capsule { ends: [from, to], radii: [radius; 2] }, Vec3::Z)
    }

    /// The nearest share of the axis, and the way from there to `point`.
    fn nearest(&self, point: Vec3A) -> (f32, Vec3A) {
        let from_start = point - self.start;
        let share = (from_start.dot(self.axis) * self.per_square_length).clamp(0.0, 1.0);
        (share, from_start - self.axis * share)
    }

    fn distance(&self, point: Vec3A) -> f32 {
        let (share, offset) = self.nearest(point);
        offset.length() - self.radius - self.taper * share
    }

    /// A finger bone with its flesh: a pad on the palm side, a waist behind, and a flat bed for the nail.
    fn phalanx_distance(&self, point: Vec3A, is_last: bool) -> f32 {
        let (share, offset) = self.nearest(point);
        let (length, radius) = (offset.length(), self.radius + self.taper * share);
        if length > 2.5 * radius {
            return length - radius;
        }
        let facing = offset.dot(self.facing) / length.max(1e-6);
        let (front, back) = (facing.max(0.0).powi(2), facing.min(0.0).powi(2));
        let swell = if is_last {
            let toward_tip = share * (2.0 - share);
            front * (0.13 * toward_tip - 0.08) - back * back * 0.2 * toward_tip
        } else {
            let middle = 4.0 * share * (1.0 - share);
            front * (0.15 * middle - 0.08) - middle * middle * 0.05 * back
        };
        length - radius * (1.025 + swell)
    }
}

/// A limb that is wider than it is deep.
struct OvalLimb {
    limb: Limb,
    across: Vec3A,
    breadth: [f32; 2],
    /// How far its girth departs from an even taper: slim at the wrist, full below the elbow.
    belly: f32,
}

impl OvalLimb {
    fn distance(&self, point: Vec3A) -> f32 {
        let (share, offset) = self.limb.nearest(point);
        let share = share + self.belly * (smoothstep(0.05, 0.97, share) - share);
        let breadth = self.breadth[0] + (self.breadth[1] - self.breadth[0]) * share;
        let squeezed = offset - self.across * (offset.dot(self.across) * (1.0 - 1.0 / breadth));
        squeezed.length() - self.limb.radius - self.limb.taper * share
    }
}

/// Flesh stretched between two limbs that lie side by side.
struct Sheet {
    sides: [Limb; 2],
    /// How much thinner it is in the middle than at its sides: at their start, and at their end.
    dips: [f32; 2],
}

impl Sheet {
    fn distance(&self, point: Vec3A) -> f32 {
        let [(a, from_a), (b, from_b)] = [self.sides[0].nearest(point), self.sides[1].nearest(point)];
        let across = from_a - from_b;
        let share = (from_a.dot(across) / across.length_squared().max(1e-6)).clamp(0.0, 1.0);
        let radii = [self.sides[0].radius + self.sides[0].taper * a, self.sides[1].radius + self.sides[1].taper * b];
        let dip = self.dips[0] + (self.dips[1] - self.dips[0]) * a * b;
        let middle = 4.0 * share * (1.0 - share);
        (from_a - across * share).length() - radii[0] - (radii[1] - radii[0]) * share + dip * middle * middle
    }
}

/// The polynomial smooth minimum: shapes nearer than `reach` flow together.
fn blend(a: f32, b: f32, reach: f32) -> f32 {
    let near = (reach - (a - b).abs()).max(0.0);
    a.min(b) - near * near / (4.0 * reach)
}

fn blend_all(limbs: &[Limb], point: Vec3A, reach: f32) -> f32 {
    limbs.iter().fold(1e9, |sum, limb| blend(sum, limb.distance(point), reach))
}

pub struct Field {
    forearm: OvalLimb,
    carpus: OvalLimb,
    /// Each digit's part of the palm: its metacarpal and pads.
    roots: [Vec<Limb>; 5],
    /// Each digit's free bones. The thumb has two.
    phalanges: [Vec<Limb>; 5],
    /// Pads that a rig has put anywhere else.
    other_pads: Vec<Limb>,
    finger_webs: Vec<Limb>,
    thumb_web: Sheet,
    /// Between neighbouring metacarpals, and between neighbouring pads.
    back: Vec<Sheet>,
    front: Vec<Sheet>,
    pub bounds: [Vec3; 2],
}

impl Field {
    pub fn new(bind: &Bind) -> Self {
        let rig = bind.rig;
        let limb = |solid: &Solid| Limb::new(bind.capsule(solid), bind.joint_frame(solid.joint).rotation * Vec3::Z);
        let oval = |role, belly| {
            let solid = &rig.solids[rig.bone(role)];
            OvalLimb {
                limb: limb(solid),
                across: (bind.frame(role).rotation * Vec3::X).into(),
                breadth: solid.breadth,
                belly,
            }
        };
        let (mut roots, mut phalanges, mut other_pads): ([Vec<Limb>; 5], [Vec<Limb>; 5], _) =
            (Default::default(), Default::default(), Vec::new());
        let mut bounds = [Vec3::MAX, Vec3::MIN];
        for solid in &rig.solids {
            match (rig.joints[solid.joint].role, solid.part, solid.is_bone) {
                // A finger's root is its metacarpal and one pad.
                (Some(Role::Palm(digit)), ..) if roots[digit as usize].len() == 2 => other_pads.push(limb(solid)),
                (Some(Role::Palm(digit)), ..) | (_, Part::Bone(digit @ Digit::Thumb, 0), _) => {
                    roots[digit as usize].push(limb(solid))
                }
                (_, Part::Bone(digit, _), true) => phalanges[digit as usize].push(limb(solid)),
                (.., false) => other_pads.push(limb(solid)),
                _ => {}
            }
            let capsule = bind.capsule(solid);
            for end in 0..2 {
                let reach = capsule.radii[end] * solid.breadth[end].max(1.0) + 4.0;
                bounds = [bounds[0].min(capsule.ends[end] - reach), bounds[1].max(capsule.ends[end] + reach)];
            }
        }
        // A web slopes from the knuckles behind to well up the fingers in front.
        let web_end = |digit, share, forward| {
            let bone = bind.bone(Role::Base(digit));
            bone.point_at(share) + bind.frame(Role::Base(digit)).rotation * Vec3::Z * bone.radii[0] * forward
        };
        let webs = |pair: &[Digit]| {
            let girth = bind.bone(Role::Base(pair[1])).radii[0];
            [(0.27, 0.36, 0.42), (0.08, 0.15, 0.62)].map(|(share, forward, radius)| {
                Limb::between(web_end(pair[0], share, forward), web_end(pair[1], share, forward), radius * girth)
            })
        };
        let (thumb, index) = (bind.bone(Role::Base(Digit::Thumb)), bind.bone(Role::Palm(Digit::Index)));
        let web_side = |bone: Capsule, reach: f32| {
            let radii = [0.9 * bone.radii[0], 0.62 * bone.radii[1]];
            Limb::new(Capsule { ends: [bone.ends[0], bone.point_at(reach)], radii }, Vec3::Z)
        };
        // The carpus widens from the wrist to the roots of the outer metacarpals.
        let little = bind.bone(Role::Palm(Digit::Little));
        let mut carpus = oval(Role::Wrist, 0.0);
        carpus.limb.taper -= 0.2 * carpus.limb.radius;
        carpus.limb.axis.x = index.ends[0].midpoint(little.ends[0]).x + 2.0;
        carpus.breadth[1] = (index.ends[0].distance(little.ends[0]) / 2.0 + 0.45 * index.radii[0])
            / (carpus.limb.radius + carpus.limb.taper);
        let sheets =
            |limbs: Vec<Limb>, dips| limbs.windows(2).map(|pair| Sheet { sides: [pair[0], pair[1]], dips }).collect();
        Self {
            forearm: oval(Role::Forearm, 0.85),
            carpus,
            back: sheets(roots[1..].iter().map(|root| root[0]).collect(), [0.0, 1.5]),
            front: sheets(roots[1..].iter().filter_map(|root| root.last().copied()).collect(), [0.3, 0.7]),
            roots,
            phalanges,
            other_pads,
            finger_webs: Digit::FINGERS.windows(2).flat_map(webs).collect(),
            thumb_web: Sheet { sides: [web_side(thumb, 1.16), web_side(index, 0.9)], dips: [0.0, 3.2] },
            bounds,
        }
    }

    /// Negative inside the skin. It changes by about as much as `point` moves, and no more.
    pub fn distance(&self, point: Vec3) -> f32 {
        let point = Vec3A::from(point);
        let nearest = |sheets: &[Sheet]| sheets.iter().map(|sheet| sheet.distance(point)).fold(f32::MAX, f32::min);
        // Blending swells a form, so a little is taken off each before it.
        let palm = blend(nearest(&self.back), nearest(&self.front), 7.0) + 0.8;
        let thumb = blend(blend_all(&self.roots[0], point, 12.0) + 1.8, self.thumb_web.distance(point), 7.0);
        let hand = blend(palm, thumb, 13.0) + 1.0;
        let arm = self.carpus.distance(point).min(self.forearm.distance(point));
        let body = blend(blend(hand, arm + 1.2, 18.0), blend_all(&self.other_pads, point, 4.0), 4.0);
        let webs = blend_all(&self.finger_webs, point, 3.0);
        // Each digit flows into the palm, and never into its neighbour.
        let digit = (0..5).map(|digit| self.digit_distance(digit, point)).fold(f32::MAX, f32::min);
        blend(blend(body, webs, 3.0), digit, 3.0)
    }

    fn digit_distance(&self, digit: usize, point: Vec3A) -> f32 {
        let bones = &self.phalanges[digit];
        bones
            .iter()
            .enumerate()
            .map(|(place, bone)| bone.phalanx_distance(point, place + 1 == bones.len()))
            .fold(f32::MAX, f32::min)
    }

    /// How much the skin at `point` belongs to each digit, with its part of the palm. The shares sum to one.
    pub fn shares(&self, point: Vec3) -> [f32; 5] {
        let point = Vec3A::from(point);
        let roots = [0, 1, 2, 3, 4].map(|digit| blend_all(&self.roots[digit], point, 1.0));
        let distances = [0, 1, 2, 3, 4].map(|digit| roots[digit].min(self.digit_distance(digit, point)));
        let nearest_finger = distances[1..].iter().copied().fold(f32::MAX, f32::min);
        let thumb = smoothstep(
            20.0,
            -14.0,
            distances[0] - nearest_finger.min(self.carpus.distance(point) + 2.0).min(self.forearm.distance(point)),
        );
        // Neighbours share the palm and the webs, and nothing of each other's free length.
        let from_palm = roots[1..].iter().copied().fold(f32::MAX, f32::min);
        let reach = 11.0 - 10.0 * smoothstep(3.0, 17.0, from_palm);
        let fingers = distances.map(|distance| (1.0 - (distance - nearest_finger) / reach).max(0.0).powi(2));
        let sum: f32 = fingers[1..].iter().sum();
        std::array::from_fn(|digit| if digit == 0 { thumb } else { (1.0 - thumb) * fingers[digit] / sum })
    }
}
