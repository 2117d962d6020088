//! Linear blend skinning.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

/// A vertex lies at Σ weight × world[joint] × inverse bind × position.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Indices of nodes. Never empty.
    pub joints: Vec<usize>,
    /// For each joint, from the mesh's space to the joint's own.
    pub inverse_binds: Arc<[Affine3A]>,
    /// For each vertex of the shape's mesh.
    pub influences: Arc<[Influence]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// Indices into [`Skin::joints`].
    pub joints: [u32; 4],
    /// Heaviest first, and summing to 1.
    pub weights: [f32; 4],
}

impl Influence {
    /// The four heaviest `pulls`, each a joint and a weight. With none, the vertex follows joint 0.
    pub fn strongest(pulls: &mut [(u32, f32)]) -> Self {
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut influence = Self { joints: [0; 4], weights: [0.0; 4] };
        for (slot, &(joint, weight)) in pulls.iter().filter(|pull| pull.1 > 0.0).take(4).enumerate() {
            (influence.joints[slot], influence.weights[slot]) = (joint, weight);
        }
        let total: f32 = influence.weights.iter().sum();
        influence.weights = if total.is_normal() { influence.weights.map(|w| w / total) } else { [1.0, 0.0, 0.0, 0.0] };
        influence
    }
}

impl Skin {
    /// Each of `positions` in the world, given every node's `world` matrix.
    pub fn positions(&self, positions: &[Vec3], world: &[Affine3A]) -> Vec<Vec3> {
        self.blend(positions, world, Affine3A::transform_point3)
    }

    /// The same for normals, which are not of unit length afterwards. Joints are taken to scale evenly.
    pub fn normals(&self, normals: &[Vec3], world: &[Affine3A]) -> Vec<Vec3> {
        self.blend(normals, world, Affine3A::transform_vector3)
    }

    fn blend(&self, vectors: &[Vec3], world: &[Affine3A], carry: impl Fn(&Affine3A, Vec3) -> Vec3) -> Vec<Vec3> {
        let palette: Vec<_> =
            self.joints.iter().zip(&*self.inverse_binds).map(|(&joint, &bind)| world[joint] * bind).collect();
        let blended = |(&vector, influence): (&Vec3, &Influence)| {
            let pulls = influence.joints.iter().zip(influence.weights).take_while(|pull| pull.1 > 0.0);
            pulls.map(|(&joint, weight)| carry(&palette[joint as usize], vector) * weight).sum::<Vec3>()
        };
        vectors.iter().zip(&*self.influences).map(blended).collect()
    }
}
