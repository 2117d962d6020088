//! Puts a mesh's triangles in compact patches, and its vertices in the order of their first use.
//!
//! An adapter shades a vertex again for each batch of triangles that uses it, so a patch should have few.

use glam::Vec3;
use optimesh::{spatialorder, vcacheoptimizer, vfetchoptimizer};

use super::Mesh;
use crate::rig::{Rig, Role};

/// Triangles. SwiftShader's batches are this long with anti-aliasing, and four times as long without.
pub const PATCH: usize = 32;

impl Mesh {
    /// The joint that carries most of a vertex.
    pub fn joint_of(&self, vertex: u32) -> usize {
        let bone = usize::from(self.vertices[vertex as usize].bones[0]);
        self.bones.get(bone).map_or(bone, |bone| bone.joint)
    }

    /// The `triangles` of the hand, and then those of the forearm.
    pub fn hand_and_forearm<'a>(&self, rig: &Rig, triangles: impl Iterator<Item = &'a [u32]>) -> [Vec<u32>; 2] {
        let (arm, mut parts) = ([Role::Elbow, Role::Forearm].map(|role| rig.joint(role)), [Vec::new(), Vec::new()]);
        for triangle in triangles {
            parts[usize::from(triangle.iter().any(|&vertex| arm.contains(&self.joint_of(vertex))))].extend(triangle);
        }
        parts
    }

    pub(super) fn arrange_in_patches(&mut self, rig: &Rig) {
        [self.indices, self.draft] = [&self.indices, &self.draft]
            .map(|indices| self.hand_and_forearm(rig, indices.chunks(3)).map(|part| self.in_patches(&part)).concat());
        let mut places = vec![0; self.vertices.len()];
        let used = vfetchoptimizer::optimize_vertex_fetch_remap(&mut places, &self.indices);
        let mut vertices = vec![Default::default(); used];
        for (&vertex, &place) in self.vertices.iter().zip(&places) {
            vertices.get_mut(place as usize).into_iter().for_each(|slot| *slot = vertex);
        }
        self.vertices = vertices;
        self.indices.iter_mut().chain(&mut self.draft).for_each(|index| *index = places[*index as usize]);
    }

    fn in_patches(&self, indices: &[u32]) -> Vec<u32> {
        let (triangles, _) = indices.as_chunks::<3>();
        let middle = |corners: &[u32; 3]| corners.iter().map(|&at| self.vertices[at as usize].position).sum::<Vec3>();
        let (middles, mut order) = (triangles.iter().map(middle).collect::<Vec<_>>(), vec![0; triangles.len()]);
        let points = bytemuck::cast_slice(&middles);
        spatialorder::spatial_cluster_points(&mut order, points, middles.len(), size_of::<Vec3>(), PATCH);
        // The clusters come from the wrist up. Fingers hide the palm more often than it hides them, so they go first.
        let whole = order.len() / PATCH * PATCH;
        order[..whole].reverse();
        let in_strips = |patch: &[u32]| {
            let corners: Vec<u32> = patch.iter().flat_map(|&at| triangles[at as usize]).collect();
            // The library's work goes by the count of vertices, so each stands for its first place in the patch.
            let first = |corner| corners.iter().take_while(|other| *other != corner).count() as u32;
            let (own, mut ordered) = (corners.iter().map(first).collect::<Vec<_>>(), vec![0; corners.len()]);
            vcacheoptimizer::optimize_vertex_cache_strip(&mut ordered, &own, corners.len());
            ordered.into_iter().map(move |at| corners[at as usize])
        };
        order.chunks(PATCH).flat_map(in_strips).collect()
    }
}
