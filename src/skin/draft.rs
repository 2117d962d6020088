//! A quarter of the triangles, for frames that pass too quickly to be studied.
//!
//! A software adapter shades whole 4×4 blocks for every triangle, however small, so its speed goes by
//! their number.

use glam::Vec3;
use optimesh::simplifier::{self, Attributes, SimplifyTarget, VertexData};

use super::{Mesh, Vertex};
use crate::rig::{Angles, Digit, Rig, Role};

const TRIANGLES: usize = 7000;
/// What an error of one in each attribute costs, in hand lengths: the normal, the place in a fist, the
/// crease's depth and distance, and the nail.
const WEIGHTS: [f32; 9] = [0.012, 0.012, 0.012, 1.6, 1.6, 1.6, 0.012, 0.005, 0.002];

impl Mesh {
    /// Fewer triangles over the same vertices, kept where the skin curves, bends or is marked.
    pub(super) fn draft_of_skin(&self, rig: &Rig) -> Vec<u32> {
        let mut fist = self.bind_pose.clone();
        for role in Digit::ALL.into_iter().flat_map(Digit::chain).chain([Role::Wrist]) {
            fist[rig.joint(role)] = Angles([0.8 * role.limits()[0].end(), 0.0, 0.0]).rotation();
        }
        let skinning: Vec<_> = self
            .frames(rig, &fist)
            .iter()
            .zip(self.inverse_binds(rig))
            .map(|(frame, bind)| frame.then(&bind))
            .collect();
        let length = rig.hand_length();
        let describe = |vertex: &Vertex| {
            let carried = vertex
                .bones
                .iter()
                .zip(vertex.weights)
                .map(|(&bone, weight)| skinning[usize::from(bone)].point(vertex.position) * weight);
            let ([a, b, c], [x, y, z], marks) =
                (vertex.normal.to_array(), (carried.sum::<Vec3>() / length).to_array(), vertex.marks);
            [a, b, c, x, y, z, marks.crease_depth, marks.crease * marks.crease_depth, marks.nail.min(3.0)]
        };
        let attributes: Vec<f32> = self.vertices.iter().flat_map(describe).collect();
        let positions: Vec<f32> = self.vertices.iter().flat_map(|vertex| vertex.position.to_array()).collect();
        // The simplifier measures against the whole arm, which is about this many hands long.
        let weights = WEIGHTS.map(|weight| weight / 2.4);
        let mut kept = vec![0; self.indices.len()];
        let (count, _) = simplifier::simplify_with_attributes(
            &mut kept,
            &self.indices,
            &VertexData { positions: &positions, count: self.vertices.len(), stride: size_of::<Vec3>() },
            &Attributes { data: &attributes, stride: size_of_val(&WEIGHTS), weights: &weights, count: WEIGHTS.len() },
            None,
            &SimplifyTarget {
                target_index_count: (3 * TRIANGLES).min(self.indices.len()),
                target_error: 1.0,
                options: simplifier::SIMPLIFY_REGULARIZE_LIGHT,
            },
        );
        kept.truncate(count);
        kept
    }
}
