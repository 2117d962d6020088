//! Triangles and lines over one list of vertices.

use glam::{Vec2, Vec3, Vec4};

use super::Bounds;

/// Every index is in range. `normals` is as long as `positions`; each other list is too, or is empty.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    /// Of unit length, or zero on lines.
    pub normals: Vec<Vec3>,
    /// (0, 0) is the image's top left corner.
    pub uvs: Vec<Vec2>,
    /// With alpha. They multiply the material's colour.
    pub colours: Vec<Vec4>,
    /// Which of the file's points each vertex is. A point on a crease or a seam is several vertices.
    pub points: Vec<u32>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    pub lines: Vec<[u32; 2]>,
    pub two_sided: bool,
    /// The radius, if this is a sphere about the origin.
    pub sphere: Option<f32>,
}

impl Mesh {
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions.iter().copied())
    }

    /// Gives each vertex the mean normal of its triangles, weighted by their areas.
    pub fn smooth_normals(&mut self) {
        self.normals.clear();
        self.normals.resize(self.positions.len(), Vec3::ZERO);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize]);
            triangle.iter().for_each(|&vertex| self.normals[vertex as usize] += (b - a).cross(c - a));
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    }

    /// Moves the file's points to new `coordinates`, three to a point.
    pub(super) fn morph(&mut self, coordinates: &[f32]) {
        let (moved, _) = coordinates.as_chunks::<3>();
        for (position, &point) in self.positions.iter_mut().zip(&self.points) {
            *position = moved.get(point as usize).map_or(*position, |&to| to.into());
        }
        self.smooth_normals();
    }
}
