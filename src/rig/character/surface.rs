//! A character's meshes as one, with each vertex tied to the joints that carry it.

use glam::{Affine3A, Vec2, Vec3};

use crate::scene::{Material, Mesh, Scene};

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB, 0 to 1. A texture is sampled here.
    pub colour: Vec3,
    pub carriers: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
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
            if mesh.triangles.is_empty() || material.opacity < 0.3 {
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
                surface.points.push(Point {
                    position,
                    normal: normal.normalize_or(Vec3::Z),
                    colour: colour(mesh, material, vertex),
                    carriers,
                    weights,
                });
            }
            let is_mirrored = skin.is_none() && world[node].matrix3.determinant() < 0.0;
            for &[a, b, c] in &mesh.triangles {
                let sides = [(!is_mirrored, [a, b, c]), (is_mirrored, [c, b, a])];
                surface.triangles.extend(
                    sides
                        .into_iter()
                        .filter(|(is_front, _)| *is_front || mesh.two_sided)
                        .map(|(_, corners)| corners.map(|corner| first + corner)),
                );
            }
        }
        Some(surface)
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

    /// Whether a triangle that `carrier` pulls on lies along a finger's bone, half way from `from` to `to`.
    pub fn spans(&self, carrier: usize, from: Vec3, to: Vec3) -> bool {
        const THICKEST: f32 = 0.02;
        self.triangles.iter().map(|triangle| triangle.map(|corner| &self.points[corner as usize])).any(|corners| {
            let beyond =
                corners.iter().filter(|corner| (corner.position - from.midpoint(to)).dot(to - from) > 0.0).count();
            let is_close = |corner: &&Point| (corner.position - from).reject_from(to - from).length() < THICKEST;
            (1..3).contains(&beyond)
                && corners.iter().all(is_close)
                && corners.iter().any(|corner| corner.carriers.contains(&(carrier as u16)))
        })
    }

    /// The points that `carrier` mostly carries.
    pub fn carried_by(&self, carrier: usize) -> impl Iterator<Item = Vec3> + '_ {
        self.points
            .iter()
            .filter(move |point| usize::from(point.carriers[0]) == carrier && point.weights[0] > 0.5)
            .map(|point| point.position)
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

fn colour(mesh: &Mesh, material: &Material, vertex: usize) -> Vec3 {
    let texel = material.texture.as_ref().zip(mesh.uvs.get(vertex)).and_then(|(texture, &uv)| {
        let (uv, image) = (texture.transform.transform_point2(uv), &texture.image);
        let within = Vec2::from([0, 1].map(|axis| texture.wrap[axis].fold(uv[axis])));
        let [x, y] = [(within.x, image.width), (within.y, image.height)]
            .map(|(share, side)| ((share * side as f32) as u32).min(side.saturating_sub(1)) as usize);
        let &[red, green, blue, _] = image.pixels.get(y * image.width as usize + x)?;
        Some(Vec3::from([red, green, blue].map(f32::from)) / 255.0)
    });
    let painted = mesh.colours.get(vertex).map_or(Vec3::ONE, |colour| colour.truncate());
    (material.diffuse * painted * texel.unwrap_or(Vec3::ONE) + material.emissive).clamp(Vec3::ZERO, Vec3::ONE)
}
