//! The one skinned mesh that an armature carries, in the written file's space.

use glam::{Affine3A, Vec3};

use super::armature::Armature;
use crate::curve::smoothstep;
use crate::render::{Look, Model};
use crate::rig::{HandRole, Hands};
use crate::skin::Vertex;

/// Each list but the last two has an item for each vertex.
#[derive(Default)]
pub struct SkinnedMesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// In linear light.
    pub colours: Vec<Vec3>,
    /// sRGB, as the rig's file has them.
    pub paints: Vec<Vec3>,
    /// The heaviest first.
    pub links: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
    pub triangles: Vec<[u32; 3]>,
    /// Each link's world matrix in the pose that the mesh is in.
    pub binds: Vec<Affine3A>,
}

impl SkinnedMesh {
    /// The model once for each of the armature's hands.
    pub fn of_model(model: &Model, armature: &Armature) -> Self {
        let mut mesh = Self::default();
        for (role, _) in armature.own_hands().unwrap_or(&Hands::one(0)).iter() {
            mesh.add_hand(model, armature, role);
        }
        mesh
    }

    fn add_hand(&mut self, model: &Model, armature: &Armature, role: HandRole) {
        let (vertices, (links, binds)) = (&model.mesh.vertices, armature.binding(&model.mesh, role));
        let to_file = armature.to_file() * Affine3A::from_scale(role.point(Vec3::ONE));
        let linked = |vertex: &Vertex| {
            [0, 1, 2, 3]
                .map(|at| if vertex.weights[at] > 0.0 { links[usize::from(vertex.bones[at])] as u16 } else { 0 })
        };
        let (is_mirrored, first) = (to_file.matrix3.determinant() < 0.0, self.positions.len() as u32);
        let triangles =
            model.mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| first + corner));
        self.positions.extend(vertices.iter().map(|vertex| to_file.transform_point3(vertex.position)));
        self.normals.extend(vertices.iter().map(|vertex| to_file.transform_vector3(vertex.normal).normalize()));
        self.colours.extend(painted(model));
        self.paints.extend(vertices.iter().map(|vertex| vertex.marks.paint));
        self.links.extend(vertices.iter().map(linked));
        self.weights.extend(vertices.iter().map(|vertex| vertex.weights));
        self.triangles.extend(triangles.map(|[a, b, c]| if is_mirrored { [c, b, a] } else { [a, b, c] }));
        self.binds = binds;
    }
}

/// Vertex colours with the nails and creases in them, as sharp as the mesh allows.
fn painted(model: &Model) -> Vec<Vec3> {
    const FOLD: Vec3 = Vec3::new(0.6, 0.42, 0.4);
    let nail = if model.look == Look::Skin { model.tone.complexion().nail } else { Vec3::splat(0.6) };
    let paint = |(colour, vertex): (Vec3, &Vertex)| {
        let marks = vertex.marks;
        let fold = 0.6 * marks.crease_depth * smoothstep(1.8, 0.0, marks.crease.abs())
            + 0.4 * smoothstep(1.3, 0.0, (marks.nail - 0.5).abs());
        colour.lerp(nail, smoothstep(0.6, -0.6, marks.nail)) * Vec3::ONE.lerp(FOLD, fold)
    };
    model.colours().zip(&model.mesh.vertices).map(paint).collect()
}
