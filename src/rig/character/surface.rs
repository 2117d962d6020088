//! A character's meshes as one, with each vertex tied to the joints that carry it.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use crate::scene::{Material, Mesh, Scene};

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB, 0 to 1, with its material and its texture in it, for a file that keeps neither.
    pub colour: Vec3,
    /// The mesh's own colour here, in sRGB with alpha, and the place in its material's image.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "it is only drawn"))]
    pub paint: (Vec4, Vec2),
    pub carriers: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
    pub parts: Vec<Part>,
}

/// A run of triangles that have one of the scene's materials.
#[derive(Clone, Debug)]
pub struct Part {
    pub material: usize,
    pub triangles: Range<usize>,
    /// Whether they are the other side of a mesh that has two. An outline of those would cover its front.
    pub is_back: bool,
}

impl Surface {
    /// A whole character is drawn in every frame, and exported.
    pub const MAX_VERTICES: usize = 1_000_000;

    /// In the scene's world, at rest. `carrier` gives each node's. `None` if it passes the limit.
    pub fn gather(scene: &Scene, world: &[Affine3A], carrier: impl Fn(usize) -> u16) -> Option<Self> {
        let (mut surface, shown) = (Self::default(), scene.shown());
        for (node, shape) in scene.shapes().filter(|&(node, _)| shown[node]) {
            let (mesh, material, skin) = (
                &scene.meshes[shape.mesh],
                &scene.materials[shape.material],
                shape.skin.map(|skin| &scene.skins[skin]),
            );
            if mesh.triangles.is_empty() || material.opacity < 0.02 {
                continue;
            }
            if surface.points.len() + mesh.positions.len() > Self::MAX_VERTICES
                || surface.triangles.len() > 4 * Self::MAX_VERTICES
            {
                return None;
            }
            let turn = world[node].matrix3.inverse().transpose();
            let (positions, normals): (Vec<Vec3>, Vec<Vec3>) = match skin {
                Some(skin) => (skin.positions(&mesh.positions, world), skin.normals(&mesh.normals, world)),
                None => (
                    mesh.positions.iter().map(|&point| world[node].transform_point3(point)).collect(),
                    mesh.normals.iter().map(|&normal| turn * normal).collect(),
                ),
            };
            let first = surface.points.len() as u32;
            for (vertex, (position, normal)) in positions.into_iter().zip(normals).enumerate() {
                let pulls = skin.and_then(|skin| Some((skin, skin.influences.get(vertex)?)));
                let pulls = pulls.map(|(skin, pull)| {
                    (
                        pull.joints
                            .map(|joint| skin.joints.get(joint as usize).map_or(carrier(node), |&node| carrier(node))),
                        pull.weights,
                    )
                });
                let (carriers, weights) = merged(pulls.unwrap_or(([carrier(node); 4], [1.0, 0.0, 0.0, 0.0])));
                let paint = paint(mesh, material, vertex);
                surface.points.push(Point {
                    position,
                    normal: normal.normalize_or(Vec3::Z),
                    colour: colour(material, paint),
                    paint,
                    carriers,
                    weights,
                });
            }
            let is_mirrored = skin.is_none() && world[node].matrix3.determinant() < 0.0;
            for is_back in [false, true].into_iter().filter(|&is_back| !is_back || mesh.two_sided) {
                let start = surface.triangles.len();
                let facing = |&[a, b, c]: &[u32; 3]| if is_back == is_mirrored { [a, b, c] } else { [c, b, a] };
                surface.triangles.extend(mesh.triangles.iter().map(facing).map(|corners| corners.map(|at| first + at)));
                let triangles = start..surface.triangles.len();
                match surface.parts.last_mut() {
                    Some(last) if (last.material, last.is_back) == (shape.material, is_back) => {
                        last.triangles.end = triangles.end
                    }
                    _ => surface.parts.push(Part { material: shape.material, triangles, is_back }),
                }
            }
        }
        Some(surface)
    }

    /// Without the triangles that are mostly see-through, for a file that has no materials to say so.
    pub fn solid_triangles(&self, scene: &Scene, with_backs: bool) -> Vec<[u32; 3]> {
        let is_kept = |part: &&Part| scene.materials[part.material].opacity >= 0.3 && (with_backs || !part.is_back);
        self.parts.iter().filter(is_kept).flat_map(|part| &self.triangles[part.triangles.clone()]).copied().collect()
    }

    /// The points that a `carrier` has most of.
    pub(super) fn carried_by(&self, carrier: usize) -> impl Iterator<Item = Vec3> + '_ {
        self.points.iter().filter(move |point| usize::from(point.carriers[0]) == carrier).map(|point| point.position)
    }

    /// Carries it by a matrix that keeps its shape, though it may mirror it.
    pub fn carry(&mut self, matrix: &Affine3A) {
        for point in &mut self.points {
            point.position = matrix.transform_point3(point.position);
            point.normal = matrix.transform_vector3(point.normal).normalize_or(Vec3::Z);
        }
        if matrix.matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
    }
}

/// Each carrier once, the strongest first.
fn merged((carriers, mut weights): ([u16; 4], [f32; 4])) -> ([u16; 4], [f32; 4]) {
    for later in 1..4 {
        if let Some(earlier) = (0..later).find(|&earlier| carriers[earlier] == carriers[later]) {
            weights[earlier] += std::mem::take(&mut weights[later]);
        }
    }
    let mut order = [0, 1, 2, 3];
    order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    (order.map(|at| if weights[at] > 0.0 { carriers[at] } else { 0 }), order.map(|at| weights[at]))
}

fn paint(mesh: &Mesh, material: &Material, vertex: usize) -> (Vec4, Vec2) {
    let place = material.texture.as_ref().zip(mesh.uvs.get(vertex));
    let place = place.map(|(texture, &uv)| texture.transform.transform_point2(uv));
    (mesh.colours.get(vertex).copied().unwrap_or(Vec4::ONE), place.unwrap_or_default())
}

fn colour(material: &Material, (tint, uv): (Vec4, Vec2)) -> Vec3 {
    let texel = material.texture.as_ref().and_then(|texture| {
        let image = &texture.image;
        let within = Vec2::from([0, 1].map(|axis| texture.wrap[axis].fold(uv[axis])));
        let [x, y] = [(within.x, image.width), (within.y, image.height)]
            .map(|(share, side)| ((share * side as f32) as u32).min(side.saturating_sub(1)) as usize);
        let &[red, green, blue, _] = image.pixels.get(y * image.width as usize + x)?;
        Some(Vec3::from([red, green, blue].map(f32::from)) / 255.0)
    });
    (material.diffuse * tint.truncate() * texel.unwrap_or(Vec3::ONE) + material.emissive).clamp(Vec3::ZERO, Vec3::ONE)
}
