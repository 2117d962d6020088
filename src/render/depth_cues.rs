//! What may stand round a figure to show depth: a floor, its shadow there, and haze.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::Colour;
use crate::figure::Figure;
use crate::motion::HandPose;
use crate::rig::Rig;
use crate::scene::{Arrangement, Scene};

/// Texels along each side of a shadow.
pub const SHADOW_SIDE: usize = 96;
/// Texels that one pass of blurring spreads it by.
const BLUR: usize = 2;
/// A finer mesh casts its shadow with only some of its triangles.
const MAX_CASTERS: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DepthCues {
    pub floor: Option<Floor>,
    pub haze: Option<Haze>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub centre: Vec3,
    /// Metres from the centre at which it has faded away.
    pub radius: f32,
    /// The side of a square in metres, or zero for a floor that shows only its shadow.
    pub square: f32,
    pub shadow: Option<Arc<Shadow>>,
}

/// Things fade into the background's colour from one distance to the other, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze(pub [f32; 2]);

/// How dark the floor is under a figure that is lit from straight above.
#[derive(Debug, PartialEq)]
pub struct Shadow {
    /// The x and z of its first corner, and its side, in metres.
    pub corner: Vec2,
    pub side: f32,
    pub texels: Vec<u8>,
}

impl Floor {
    /// Under `middle`, with squares of a round size, several to the figure.
    pub fn under(figure: &Figure, middle: Vec3, is_checkered: bool, shadow: Option<Arc<Shadow>>) -> Self {
        let rough = figure.size / 8.0;
        let decade = 10.0_f32.powf(rough.log10().floor());
        let square = [5.0, 2.0].into_iter().find(|step| step * decade <= rough).unwrap_or(1.0) * decade;
        Self {
            centre: middle.with_y(figure.floor),
            // The hand is seen from level with its fingers, where only a distant floor is in sight.
            radius: if figure.rig().is_some() { 12.0 } else { 2.2 } * figure.size,
            square: if is_checkered { square } else { 0.0 },
            shadow,
        }
    }
}

impl DepthCues {
    /// For a shader: the background's colour, and then a and b of a + b × distance, which is how hazy a point is.
    pub(super) fn haze_terms(&self, background: Colour) -> [Vec4; 2] {
        let terms = self.haze.map_or(Vec2::ZERO, |Haze([near, far])| Vec2::new(-near, 1.0) / (far - near));
        [Vec4::from(background.premultiplied().map(f32::from)) / 255.0, terms.extend(0.0).extend(0.0)]
    }
}

impl Shadow {
    pub fn of_hand(figure: &Figure, rig: &Rig, pose: &HandPose) -> Self {
        let frames = pose.frames(rig);
        let slabs = rig.capsules(&frames).flat_map(|capsule| {
            let along = (capsule.ends[1] - capsule.ends[0]).with_y(0.0).normalize_or(Vec3::X);
            let corner = |end: usize, side: f32| {
                capsule.ends[end] + (along * [-1.0, 1.0][end] + along.cross(Vec3::Y) * side) * capsule.radii[end]
            };
            [[corner(0, 1.0), corner(0, -1.0), corner(1, 1.0)], [corner(0, -1.0), corner(1, -1.0), corner(1, 1.0)]]
        });
        Self::cast(figure, &slabs.collect::<Vec<_>>())
    }

    pub fn of_scene(figure: &Figure, scene: &Scene, arrangement: &Arrangement) -> Self {
        let mut casters = Vec::new();
        for (node, shape) in scene.shapes().filter(|&(node, _)| arrangement.shown[node]) {
            let mesh = &scene.meshes[shape.mesh];
            let place = |vertex: u32| match shape.skin {
                Some(skin) => arrangement.skinned[skin][vertex as usize],
                None => arrangement.world[node].transform_point3(mesh.positions[vertex as usize]),
            };
            let some = mesh.triangles.iter().step_by(mesh.triangles.len() / MAX_CASTERS + 1);
            casters.extend(some.map(|triangle| triangle.map(place)));
        }
        casters.retain(|triangle| triangle.iter().all(|corner| corner.is_finite()));
        Self::cast(figure, &casters)
    }

    /// What is higher casts a fainter shadow.
    fn cast(figure: &Figure, triangles: &[[Vec3; 3]]) -> Self {
        let corners = triangles.as_flattened().iter().map(|corner| corner.xz());
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let margin = (4 * BLUR + 4) as f32 / SHADOW_SIDE as f32;
        let side = (high - low).max_element().max(0.5 * figure.size) / (1.0 - margin);
        let corner = if triangles.is_empty() { Vec2::ZERO } else { low.midpoint(high) - side / 2.0 };
        let mut darkness = vec![0.0_f32; SHADOW_SIDE * SHADOW_SIDE];
        for triangle in triangles {
            let height = triangle.iter().map(|corner| corner.y).fold(f32::MAX, f32::min) - figure.floor;
            let dark = 1.0 / (1.0 + 3.0 * height.max(0.0) / figure.size);
            let [a, b, c] = triangle.map(|point| (point.xz() - corner) / side * SHADOW_SIDE as f32);
            let [from, to] =
                [a.min(b).min(c), a.max(b).max(c)].map(|at| at.to_array().map(|at| (at as usize).min(SHADOW_SIDE - 1)));
            let is_small = to[0] - from[0] + to[1] - from[1] < 2;
            for (x, y) in (from[1]..=to[1]).flat_map(|y| (from[0]..=to[0]).map(move |x| (x, y))) {
                let middle = Vec2::new(x as f32, y as f32) + 0.5;
                let sides = [(a, b), (b, c), (c, a)].map(|(start, end)| (end - start).perp_dot(middle - start) > 0.0);
                if is_small || sides == [sides[0]; 3] {
                    darkness[y * SHADOW_SIDE + x] = darkness[y * SHADOW_SIDE + x].max(dark);
                }
            }
        }
        let soft = (0..4).fold(darkness, |darkness, _| blurred_and_turned(&darkness));
        Self { corner, side, texels: soft.into_iter().map(|dark| (255.0 * dark) as u8).collect() }
    }
}

/// Blurs along the rows, and makes them the columns.
fn blurred_and_turned(texels: &[f32]) -> Vec<f32> {
    let blurred = |index: usize| {
        let (row, along) = (&texels[index % SHADOW_SIDE * SHADOW_SIDE..][..SHADOW_SIDE], index / SHADOW_SIDE);
        row[along.saturating_sub(BLUR)..(along + BLUR + 1).min(SHADOW_SIDE)].iter().sum::<f32>() / (2 * BLUR + 1) as f32
    };
    (0..texels.len()).map(blurred).collect()
}
