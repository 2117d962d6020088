//! Leaves out the patches of a skin that face wholly away from the eye.
//!
//! An adapter drops such triangles too, but only after it has shaded them. For a software one that is much of a frame.
//! Patches go whole, so that SwiftShader's batches still begin where they do.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec3A};

use super::uniforms::Uniforms;
use super::vertex::ShaderVertex;
use crate::skin::PATCH;

struct Point {
    position: Vec3,
    bones: [u8; 4],
    weights: [f32; 4],
}

impl Point {
    /// Where the shader's `skin` puts it, given each bone's motion.
    fn posed(&self, motions: &[Affine3A]) -> Vec3A {
        let weighted = self.bones.into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0);
        weighted.map(|(bone, weight)| weight * motions[usize::from(bone)].transform_point3a(self.position.into())).sum()
    }
}

pub struct Culler {
    points: Vec<Point>,
    /// Where each is in the latest pose, from the eye. NaN until it is needed.
    posed: Vec<Vec3A>,
    indices: Vec<u32>,
    kept: Vec<u32>,
}

impl Culler {
    pub fn new(vertices: &[ShaderVertex], indices: Vec<u32>) -> Self {
        let point = |&ShaderVertex { position, bones, weights, .. }: &ShaderVertex| Point { position, bones, weights };
        let points = vertices.iter().map(point).collect();
        Self { points, posed: vec![Vec3A::NAN; vertices.len()], indices, kept: Vec::new() }
    }

    /// The corners of each patch in a `run` of the indices that has a triangle toward the eye.
    pub fn front(&mut self, run: Range<u32>, uniforms: &Uniforms) -> &[u32] {
        let motions = uniforms.motions_from_eye();
        self.posed.fill(Vec3A::NAN);
        self.kept.clear();
        for patch in self.indices[run.start as usize..run.end as usize].chunks(3 * PATCH) {
            let faces_eye = |corners: &[u32; 3]| {
                let [a, b, c] = corners.map(|corner| {
                    let posed = &mut self.posed[corner as usize];
                    if posed.x.is_nan() {
                        *posed = self.points[corner as usize].posed(&motions);
                    }
                    *posed
                });
                (b - a).cross(c - a).dot(a) <= 0.0
            };
            if patch.as_chunks().0.iter().any(faces_eye) {
                self.kept.extend_from_slice(patch);
            }
        }
        &self.kept
    }
}
