//! What is drawn on the skin: creases, nails, the lighter palm and the warmer fingertips.
//!
//! Creases and nails are kept as distances, in hand space. Those stay true between vertices, so the
//! shader can draw lines that are finer than the mesh.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::bind::Bind;
use crate::curve::smoothstep;
use crate::rig::{Digit, Frame, Role};

/// Further than this from a nail, its distance no longer matters.
const FAR_FROM_NAIL: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "3D files have no wrinkles"))]
pub struct Marks {
    /// The signed distance to the nearest crease.
    pub crease: f32,
    /// How dark that crease is, 0 to 1.
    pub crease_depth: f32,
    /// How far to each side of it finer wrinkles run.
    pub crease_spread: f32,
    /// The signed distance to the edge of a nail, negative on it.
    pub nail: f32,
    /// 0 at a nail's root, 1 at its free edge.
    pub nail_along: f32,
    /// 1 on the palm's side, 0 on the back.
    pub palm: f32,
    /// How warm the skin is, 0 to 1.
    pub flush: f32,
    /// The sRGB colour that a bone has in its file. Skin takes its colour from a tone.
    pub paint: Vec3,
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            crease: 0.0,
            crease_depth: 0.0,
            crease_spread: 1.0,
            nail: FAR_FROM_NAIL,
            nail_along: 0.0,
            palm: 0.0,
            flush: 0.0,
            paint: Vec3::ONE,
        }
    }
}

struct Crease {
    distance: f32,
    depth: f32,
    spread: f32,
}

struct Finger {
    /// From hand space into the frame of each of its three joints.
    joints: [Frame; 3],
    first_length: f32,
    last_length: f32,
    last_radius: f32,
}

pub struct Painter {
    digits: [Finger; 5],
    /// The three great lines of the palm, as seen from in front.
    palm_lines: [Vec<Vec2>; 3],
}

impl Painter {
    pub fn new(bind: &Bind) -> Self {
        let place = |role| bind.frame(role).origin;
        let finger = |digit: Digit| {
            let [base, mid, end, tip] = digit.chain();
            Finger {
                joints: [base, mid, end].map(|role| bind.frame(role).inverse()),
                first_length: place(base).distance(place(mid)),
                last_length: place(end).distance(place(tip)),
                last_radius: bind.bone(end).radii[1],
            }
        };
        let [index, middle, ring, little] = Digit::FINGERS.map(|digit| place(Role::Base(digit)).xy());
        let curve = |[from, toward, to]: [Vec2; 3]| {
            (0..=8_u8)
                .map(|step| f32::from(step) / 8.0)
                .map(|share| from.lerp(toward, share).lerp(toward.lerp(to, share), share))
                .collect()
        };
        let palm_lines = [
            [little + vec2(-16.0, -7.0), ring + vec2(12.0, -15.0), index.midpoint(middle) + vec2(3.0, 6.0)],
            [index + vec2(16.0, -7.0), middle * 0.75, little * vec2(0.85, 0.6)],
            [index + vec2(14.0, -24.0), middle * 0.62 + vec2(-6.0, 0.0), middle * 0.1],
        ];
        Self { digits: Digit::ALL.map(finger), palm_lines: palm_lines.map(curve) }
    }

    /// The marks at a `point` of the skin, whose `shares` of each digit are given.
    pub fn paint(&self, point: Vec3, normal: Vec3, shares: &[f32; 5]) -> Marks {
        let digit = (0..5).fold(0, |best, digit| if shares[digit] > shares[best] { digit } else { best });
        let finger = &self.digits[digit];
        let local = finger.joints.map(|joint| joint.point(point));
        // The thumb is rolled over, so its palm side turns away from the hand's along its length.
        let on_thumb = shares[0] * smoothstep(-30.0, 5.0, self.digits[0].joints[1].point(point).y);
        let facing = normal.z + ((self.digits[0].joints[1].rotation * normal).z - normal.z) * on_thumb;
        let to_tip = finger.last_length - local[2].y;
        let palm = smoothstep(-0.55, 0.4, facing + smoothstep(6.0, 0.0, to_tip) * 0.5)
            * (0.35 + 0.65 * smoothstep(-12.0, 26.0, point.y));
        let (front, back) = (smoothstep(-0.05, 0.5, facing), smoothstep(-0.35, -0.85, facing));
        let own = smoothstep(0.55, 0.9, shares[digit]);

        let mut creases = Vec::with_capacity(8);
        // Creases take turns in which side is positive, so that the distance has no false zero between two.
        for (joint, sign, front_spread, back_spread) in [(1, 1.0, 3.6, 6.5), (2, -1.0, 1.6, 4.2)] {
            // Wrinkles over a knuckle bow away from it.
            let bow = if facing < 0.0 { 1.0 + 0.012 * local[joint].x.powi(2) } else { 1.0 };
            let spread = if facing < 0.0 { back_spread } else { front_spread };
            creases.push(Crease {
                distance: sign * local[joint].y * bow,
                depth: own * (0.75 * front + 0.42 * back),
                spread,
            });
        }
        if digit > 0 {
            creases.push(Crease {
                distance: 0.4 * finger.first_length - local[0].y - 0.025 * local[0].x.powi(2),
                depth: 0.75 * own * front,
                spread: 1.6,
            });
        }
        let palm_front = smoothstep(0.0, 0.45, normal.z);
        creases.push(Crease {
            distance: point.y - 7.0 + 0.004 * point.x.powi(2),
            depth: 0.4 * palm_front,
            spread: 1.6,
        });
        for (line, sign) in self.palm_lines.iter().zip([1.0, 1.0, -1.0]) {
            let (distance, along) = beside(line, point.xy());
            creases.push(Crease {
                distance: sign * distance,
                depth: 0.7 * palm_front * smoothstep(1.0, 0.7, along) * smoothstep(0.0, 0.1, along),
                spread: 1.4,
            });
        }
        // A crease that is not seen here must not hide one that is.
        let nearness = |crease: &Crease| crease.distance.abs() + 12.0 * smoothstep(0.08, 0.0, crease.depth);
        creases.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        // Where one crease gives way to another the distance jumps, and would draw a line of its own.
        let alone = smoothstep(3.5, 8.0, nearness(&creases[1]) - nearness(&creases[0]));
        let near = smoothstep(creases[0].spread + 5.0, creases[0].spread + 2.0, creases[0].distance.abs());

        let (nail, nail_along) = finger.nail(local[2]);
        let glow = |distance: f32, reach: f32| smoothstep(reach, 0.0, distance.abs());
        let knuckles = (1.0 - palm)
            * own
            * (0.4 * glow(local[0].y, 13.0) + 0.45 * glow(local[1].y, 11.0) + 0.3 * glow(local[2].y, 8.0));
        let pads =
            palm * (0.12 + 0.25 * smoothstep(55.0, 100.0, point.y) + 0.22 * smoothstep(8.0, 30.0, point.x.abs()));
        Marks {
            crease: creases[0].distance,
            crease_depth: creases[0].depth * alone * near,
            crease_spread: creases[0].spread,
            nail,
            nail_along,
            palm,
            flush: (knuckles + pads + 0.5 * own * glow(to_tip.max(0.0), 26.0)).min(1.0),
            ..Marks::default()
        }
    }
}

impl Finger {
    /// The distance to the nail's edge and the share along it, of a point in the last joint's frame.
    fn nail(&self, point: Vec3) -> (f32, f32) {
        let (root, edge) = (0.36 * self.last_length, self.last_length - 0.7);
        let half = vec2(0.72 * self.last_radius, (edge - root) / 2.0 + 2.0);
        let corner = 0.8 * half.x;
        let outside = vec2(point.x, point.y - root - half.y).abs() - half + corner;
        let outline = outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0) - corner;
        (
            outline.max(point.z + 0.36 * self.last_radius).min(FAR_FROM_NAIL),
            ((point.y - root) / (edge - root)).clamp(-1.0, 2.0),
        )
    }
}

/// The signed distance from a line, and the share along it of its nearest point.
fn beside(line: &[Vec2], point: Vec2) -> (f32, f32) {
    let spans = line.windows(2).enumerate().map(|(index, span)| {
        let (along, offset) = (span[1] - span[0], point - span[0]);
        let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
        (
            offset.distance(along * share).copysign(along.perp_dot(offset)),
            (index as f32 + share) / (line.len() - 1) as f32,
        )
    });
    spans.fold((f32::MAX, 0.0), |best, span| if span.0.abs() < best.0.abs() { span } else { best })
}
