//! The skin of each joint as evenly spread points, which follow a pose, so that what touches can be measured.

use std::collections::HashSet;

use glam::Vec3;

use super::surface::{Point, Surface};
use crate::rig::Frame;

/// Metres between the points. A game's finger may have only a dozen vertices.
pub const SPACING: f32 = 0.0016;
/// The most points along a triangle's edge.
const FINEST: usize = 48;
/// The most that one joint keeps. A finger has a few thousand, and a file may say anything.
const MOST: usize = 6000;
const RUN: usize = 48;
/// Metres. No more of an overlap is measured.
const DEEPEST: f32 = 0.006;

/// A place in a triangle.
#[derive(Clone, Copy, Debug)]
struct Sample {
    corners: [u32; 3],
    blend: Vec3,
}

/// For each carrier of an arm, the surface that it has the most of.
#[derive(Debug, Default)]
pub struct Patches(Vec<Vec<Sample>>);

impl Patches {
    /// Of each carrier that is `wanted`, among so many.
    pub fn of(surface: &Surface, count: usize, wanted: impl Fn(usize) -> bool) -> Self {
        let (mut patches, mut taken) = (vec![Vec::new(); count], HashSet::new());
        let is_wanted: Vec<bool> = (0..count).map(wanted).collect();
        let owner = |point: &Point| Some(usize::from(point.carriers[0])).filter(|&at| is_wanted.get(at) == Some(&true));
        let fronts = surface.parts.iter().filter(|part| !part.is_back);
        for &corners in fronts.flat_map(|part| &surface.triangles[part.triangles.clone()]) {
            let points = corners.map(|corner| &surface.points[corner as usize]);
            if points.iter().all(|point| owner(point).is_none_or(|owner| patches[owner].len() >= MOST)) {
                continue;
            }
            let [a, b, c] = points.map(|point| point.position);
            let steps =
                ((1.5 * a.distance(b).max(b.distance(c)).max(c.distance(a)) / SPACING) as usize + 1).min(FINEST);
            for (along, across) in (0..=steps).flat_map(|along| (0..=steps - along).map(move |across| (along, across)))
            {
                let blend = Vec3::new(along as f32, across as f32, (steps - along - across) as f32) / steps as f32;
                let Some(owner) = owner(points[blend.max_position()]) else { continue };
                if taken.insert((owner, ((a * blend.x + b * blend.y + c * blend.z) / SPACING).floor().as_ivec3())) {
                    patches[owner].push(Sample { corners, blend });
                }
            }
        }
        Self(patches)
    }

    /// The points of some `carriers` with their normals, where each carrier has its motion, or with none at rest.
    pub fn placed(&self, surface: &Surface, carriers: &[usize], motions: Option<&[Frame]>) -> Vec<[Vec3; 2]> {
        let vertex = |corner: u32| {
            let point = &surface.points[corner as usize];
            let Some(motions) = motions else { return [point.position, point.normal] };
            let pulls = point.carriers.iter().zip(point.weights).filter(|(_, weight)| *weight > 0.0);
            pulls.fold([Vec3::ZERO; 2], |[position, normal], (&carrier, weight)| {
                let motion = motions[usize::from(carrier)];
                [position + weight * motion.point(point.position), normal + weight * (motion.rotation * point.normal)]
            })
        };
        let place = |&Sample { corners, blend }: &Sample| {
            let [a, b, c] = corners.map(vertex);
            let [position, normal] = [0, 1].map(|at| a[at] * blend.x + b[at] * blend.y + c[at] * blend.z);
            [position, normal.normalize_or_zero()]
        };
        carriers.iter().filter_map(|&carrier| self.0.get(carrier)).flatten().map(place).collect()
    }
}

/// Metres between two patches, if neither is empty. Where one lies in the other it is the depth, and negative.
pub fn gap(ours: &[[Vec3; 2]], theirs: &[[Vec3; 2]]) -> Option<f32> {
    let bounded = |run: &[[Vec3; 2]]| {
        run.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], [point, _]| [low.min(*point), high.max(*point)])
    };
    // Neighbours in a patch lie together, so most runs can be passed over by their boxes.
    let runs: Vec<_> = theirs.chunks(RUN).map(|run| (bounded(run), run)).collect();
    let (mut least, mut depth) = (ours.first()?[0].distance(theirs.first()?[0]), 0.0_f32);
    for &[point, _] in ours {
        let (mut square, mut found) = (least.max(DEEPEST).powi(2), None);
        for ([low, high], run) in &runs {
            if point.distance_squared(point.max(*low).min(*high)) >= square {
                continue;
            }
            for other in *run {
                let own = other[0].distance_squared(point);
                (square, found) = if own < square { (own, Some(other)) } else { (square, found) };
            }
        }
        let Some(&[nearest, normal]) = found else { continue };
        let (distance, height) = (square.sqrt(), (point - nearest).dot(normal));
        // The surface lies between its points, so one that is close is measured along the normal.
        least = least.min(if distance < 1.5 * SPACING { height.max(0.0) } else { distance });
        // Past a patch's open end, a point is beside its nearest and not under it.
        if height < -0.8 * distance {
            depth = depth.max(-height);
        }
    }
    Some(if least < SPACING / 2.0 && depth > 0.0 { -depth } else { least })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ball(centre: Vec3, radius: f32) -> Vec<[Vec3; 2]> {
        let count = (4.0 * std::f32::consts::PI * (radius / SPACING).powi(2)) as u16;
        let way = |at: u16| {
            let (height, turn) = (1.0 - 2.0 * (f32::from(at) + 0.5) / f32::from(count), 2.399_963 * f32::from(at));
            (glam::Vec2::from_angle(turn) * (1.0 - height * height).sqrt()).extend(height)
        };
        (0..count).map(way).map(|way| [centre + way * radius, way]).collect()
    }

    #[test]
    fn two_fingertips_are_measured_apart_touching_and_pressed_in() {
        for wanted in [0.02, 0.003, 0.001, 0.0, -0.002, -0.004] {
            let found = gap(&ball(Vec3::ZERO, 0.008), &ball(Vec3::X * (0.017 + wanted), 0.009)).unwrap();
            assert!((found - wanted).abs() < 0.0004, "{found} for {wanted}");
        }
        assert_eq!(gap(&[], &ball(Vec3::ZERO, 0.008)), None);
    }
}
