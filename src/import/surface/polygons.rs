//! Faces with separately indexed attributes, into triangles over shared vertices.

use std::rc::Rc;

use earcut::Earcut;
use glam::{Vec2, Vec3, Vec4};

use crate::scene::{Bounds, Mesh};

/// Smoothing and welding look at this many neighbours, so that a huge fan costs no more than its size.
const NEIGHBOURS: usize = 32;
const NONE: u32 = u32::MAX;

/// Indices into the lists of [`Polygons`]. Only `point` must be in range.
#[derive(Clone, Copy)]
pub struct Corner {
    pub point: u32,
    pub normal: u32,
    pub uv: u32,
    pub colour: u32,
}

impl Corner {
    pub fn at(point: u32) -> Self {
        Self { point, normal: point, uv: point, colour: point }
    }
}

#[derive(Default)]
pub struct Polygons {
    pub points: Rc<[Vec3]>,
    /// Worked out from `crease_angle` where missing.
    pub normals: Rc<[Vec3]>,
    /// With v upward. Worked out from the bounds if empty.
    pub uvs: Vec<Vec2>,
    pub colours: Vec<Vec4>,
    pub corners: Vec<Corner>,
    /// Where each face ends in `corners`.
    pub ends: Vec<usize>,
    pub clockwise: bool,
    pub concave: bool,
    /// Faces that meet at less than this are shaded as one surface.
    pub crease_angle: f32,
}

impl Polygons {
    /// Adds a face, unless it has fewer than three corners.
    pub fn face(&mut self, corners: impl IntoIterator<Item = Corner>) {
        let start = self.corners.len();
        self.corners.extend(corners);
        if self.corners.len() - start < 3 { self.corners.truncate(start) } else { self.ends.push(self.corners.len()) }
    }

    fn faces(&self) -> impl Iterator<Item = &[Corner]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.corners[start..end])
    }

    /// What [`Self::mesh`] costs beyond its triangles. Cutting ears is quadratic at worst.
    pub fn work(&self) -> usize {
        let cutting = |face: &[Corner]| if self.concave { face.len().saturating_pow(2) / 4 } else { 0 };
        self.faces().map(cutting).fold(self.points.len() / 4, usize::saturating_add)
    }

    pub fn mesh(&self) -> Mesh {
        let face_normals: Vec<Vec3> = self.faces().map(|face| self.normal_of(face)).collect();
        let (smoothing, projection) = (Smoothing::new(self, &face_normals), self.projection());
        let (mut mesh, mut vertices) = (Mesh::default(), Vec::new());
        // For each point its latest vertex, and for each vertex the one before it at the same point.
        let (mut latest, mut earlier) = (vec![NONE; self.points.len()], Vec::new());
        for (face, &face_normal) in self.faces().zip(&face_normals) {
            vertices.clear();
            for corner in face {
                let position = self.points[corner.point as usize];
                let normal = self.normals.get(corner.normal as usize).and_then(|normal| normal.try_normalize());
                let normal = normal.unwrap_or_else(|| smoothing.normal(corner.point, face_normal));
                let uv = self.uvs.get(corner.uv as usize).copied().unwrap_or_else(|| projection(position));
                let uv = Vec2::new(uv.x, 1.0 - uv.y);
                let colour = self.colours.get(corner.colour as usize).or(self.colours.last()).copied();
                let mut vertex = latest[corner.point as usize];
                let mut tries = 0..NEIGHBOURS;
                while vertex != NONE {
                    let n = vertex as usize;
                    if mesh.normals[n] == normal && mesh.uvs[n] == uv && mesh.colours.get(n).copied() == colour {
                        break;
                    }
                    vertex = tries.next().map_or(NONE, |_| earlier[n]);
                }
                if vertex == NONE {
                    vertex = mesh.positions.len() as u32;
                    earlier.push(std::mem::replace(&mut latest[corner.point as usize], vertex));
                    mesh.positions.push(position);
                    mesh.normals.push(normal);
                    mesh.uvs.push(uv);
                    mesh.colours.extend(colour);
                    mesh.points.push(corner.point);
                }
                vertices.push(vertex);
            }
            self.triangulate(&vertices, face_normal, &mut mesh);
        }
        mesh
    }

    fn triangulate(&self, vertices: &[u32], normal: Vec3, mesh: &mut Mesh) {
        let position = |vertex: u32| mesh.positions[vertex as usize];
        if !self.concave || vertices.len() == 3 || normal == Vec3::ZERO {
            let fan = vertices[1..].windows(2).map(|pair| [vertices[0], pair[0], pair[1]]);
            mesh.triangles.extend(fan.map(|[a, b, c]| if self.clockwise { [a, c, b] } else { [a, b, c] }));
            return;
        }
        let (across, up) = normal.any_orthonormal_pair();
        let flat = vertices.iter().map(|&v| [across, up].map(|axis| position(v).as_dvec3().dot(axis.as_dvec3())));
        let mut cut: Vec<u32> = Vec::new();
        Earcut::new().earcut(flat, &[], &mut cut);
        for triangle in cut.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
            let faces_out = (position(b) - position(a)).cross(position(c) - position(a)).dot(normal) >= 0.0;
            mesh.triangles.push(if faces_out { [a, b, c] } else { [a, c, b] });
        }
    }

    fn normal_of(&self, face: &[Corner]) -> Vec3 {
        let from_first = |corner: Corner| self.points[corner.point as usize] - self.points[face[0].point as usize];
        let area: Vec3 = face[1..].windows(2).map(|pair| from_first(pair[0]).cross(from_first(pair[1]))).sum();
        if self.clockwise { -area } else { area }.normalize_or_zero()
    }

    /// The default mapping of ISO/IEC 19775-1, 13.3.6: u along the longest side, and v along the next.
    fn projection(&self) -> impl Fn(Vec3) -> Vec2 {
        let bounds = Bounds::of(self.corners.iter().map(|corner| self.points[corner.point as usize]));
        let (size, mut axes) = (bounds.size(), [0, 1, 2]);
        axes.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
        move |position| {
            let offset = position - bounds.min;
            Vec2::new(offset[axes[0]], offset[axes[1]]) / size[axes[0]].max(f32::MIN_POSITIVE)
        }
    }
}

/// The normals of the faces round each point.
struct Smoothing {
    /// Where each point's faces start in `normals`. Empty if nothing is smoothed.
    starts: Vec<u32>,
    normals: Vec<Vec3>,
    least_cosine: f32,
}

impl Smoothing {
    fn new(polygons: &Polygons, face_normals: &[Vec3]) -> Self {
        let least_cosine = polygons.crease_angle.min(std::f32::consts::PI).cos() - 1e-6;
        if polygons.crease_angle <= 0.0 {
            return Self { starts: Vec::new(), normals: Vec::new(), least_cosine };
        }
        let mut starts = vec![0; polygons.points.len() + 1];
        polygons.corners.iter().for_each(|corner| starts[corner.point as usize] += 1);
        (1..starts.len()).for_each(|point| starts[point] += starts[point - 1]);
        let mut normals = vec![Vec3::ZERO; polygons.corners.len()];
        for (face, &normal) in polygons.faces().zip(face_normals) {
            for corner in face {
                starts[corner.point as usize] -= 1;
                normals[starts[corner.point as usize] as usize] = normal;
            }
        }
        Self { starts, normals, least_cosine }
    }

    fn normal(&self, point: u32, own: Vec3) -> Vec3 {
        let Some(&[start, end]) = self.starts.get(point as usize..point as usize + 2) else { return own };
        let round = &self.normals[start as usize..end as usize];
        let sample = round.iter().step_by(round.len().div_ceil(NEIGHBOURS).max(1));
        sample.filter(|other| other.dot(own) >= self.least_cosine).sum::<Vec3>().normalize_or(own)
    }
}
