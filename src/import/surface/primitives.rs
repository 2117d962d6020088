//! Spheres, boxes, cylinders and cones, about the origin with y up (ISO/IEC 19775-1, 13.3).

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::cells;
use crate::scene::Mesh;

/// A multiple of four, so that the bounds are exact. The outline is within 0.5% of a circle.
const SIDES: usize = 32;

/// The way out from the y axis, `share` of a turn from the back, anticlockwise from above.
fn outward(share: f32) -> Vec3 {
    let (sine, cosine) = (share * TAU).sin_cos();
    Vec3::new(-sine, 0.0, -cosine)
}

/// Adds a sheet whose `vertex` gives a position, a normal and a texture coordinate for shares across and up it.
fn sheet(mesh: &mut Mesh, [across, up]: [usize; 2], vertex: impl Fn(Vec2) -> (Vec3, Vec3, Vec2)) {
    let first = mesh.positions.len() as u32;
    for (row, column) in (0..=up).flat_map(|row| (0..=across).map(move |column| (row, column))) {
        let (position, normal, uv) = vertex(Vec2::new(column as f32 / across as f32, row as f32 / up as f32));
        mesh.positions.push(position);
        mesh.normals.push(normal);
        mesh.uvs.push(Vec2::new(uv.x, 1.0 - uv.y));
    }
    for [a, b, c, d] in cells(across + 1, up + 1).map(|cell| cell.map(|vertex| vertex + first)) {
        // An edge of a cell shrinks to a point at a pole, an apex or the middle of a cap.
        let is_edge = |from: u32, to: u32| mesh.positions[from as usize] != mesh.positions[to as usize];
        let halves = [is_edge(a, b).then_some([a, b, c]), is_edge(c, d).then_some([a, c, d])];
        mesh.triangles.extend(halves.into_iter().flatten());
    }
}

pub fn sphere(radius: f32) -> Mesh {
    let mut mesh = Mesh { sphere: Some(radius), ..Mesh::default() };
    sheet(&mut mesh, [SIDES, SIDES / 2], |uv| {
        let girth = (uv.y.min(1.0 - uv.y) * PI).sin();
        let normal = outward(uv.x) * girth - Vec3::Y * (uv.y * PI).cos();
        (normal * radius, normal, uv)
    });
    mesh
}

pub fn cuboid(size: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    for (out, up) in [(z, y), (-z, y), (x, y), (-x, y), (y, -z), (-y, z)] {
        let corner = |uv: Vec2| 0.5 * out + (uv.x - 0.5) * up.cross(out) + (uv.y - 0.5) * up;
        sheet(&mut mesh, [1, 1], |uv| (corner(uv) * size, out, uv));
    }
    mesh
}

/// A cylinder or a cone. `radii` and `caps` are for the bottom, then the top.
pub fn frustum(radii: [f32; 2], height: f32, side: bool, caps: [bool; 2]) -> Mesh {
    let mut mesh = Mesh::default();
    if side {
        sheet(&mut mesh, [SIDES, 1], |uv| {
            let position = outward(uv.x) * radii[uv.y as usize] + Vec3::Y * (uv.y - 0.5) * height;
            (position, (outward(uv.x) * height + Vec3::Y * (radii[0] - radii[1])).normalize_or_zero(), uv)
        });
    }
    for (end, sign) in [(0, -1.0), (1, 1.0)].into_iter().filter(|&(end, _)| caps[end]) {
        sheet(&mut mesh, [SIDES, 1], |share| {
            let spoke = outward(share.x) * if end == 0 { share.y } else { 1.0 - share.y };
            let uv = 0.5 + 0.5 * Vec2::new(spoke.x, -sign * spoke.z);
            (spoke * radii[end] + Vec3::Y * sign * 0.5 * height, Vec3::Y * sign, uv)
        });
    }
    mesh
}
