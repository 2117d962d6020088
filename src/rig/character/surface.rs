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
    /// Each of the scene's materials that is used, and a run of the triangles that have it.
    pub parts: Vec<(usize, Range<usize>)>,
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
            let start = surface.triangles.len();
            for &[a, b, c] in &mesh.triangles {
                let sides = [(!is_mirrored, [a, b, c]), (is_mirrored, [c, b, a])];
                surface.triangles.extend(
                    sides
                        .into_iter()
                        .filter(|(is_front, _)| *is_front || mesh.two_sided)
                        .map(|(_, corners)| corners.map(|corner| first + corner)),
                );
            }
            match surface.parts.last_mut() {
                Some((last, run)) if *last == shape.material => run.end = surface.triangles.len(),
                _ => surface.parts.push((shape.material, start..surface.triangles.len())),
            }
        }
        Some(surface)
    }

    /// Without the triangles that are mostly see-through, for a file that has no materials to say so.
    pub fn solid_triangles<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = [u32; 3]> + 'a {
        let solid = self.parts.iter().filter(|(material, _)| scene.materials[*material].opacity >= 0.3);
        solid.flat_map(|(_, run)| &self.triangles[run.clone()]).copied()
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
