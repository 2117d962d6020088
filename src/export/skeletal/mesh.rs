//! The one skinned mesh that an armature carries, in the written file's space.

use std::io;

use glam::{Affine3A, Vec3};

use super::armature::Armature;
use crate::curve::smoothstep;
use crate::figure::Figure;
use crate::render::{Look, Model};
use crate::rig::Surface;
use crate::skin::{Vertex, to_linear};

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
    pub fn of_model(model: &Model, armature: &Armature) -> Self {
        let (vertices, (links, binds), to_file) =
            (&model.mesh.vertices, armature.binding(&model.mesh), armature.to_file());
        let linked = |vertex: &Vertex| {
            [0, 1, 2, 3]
                .map(|at| if vertex.weights[at] > 0.0 { links[usize::from(vertex.bones[at])] as u16 } else { 0 })
        };
        let is_mirrored = to_file.matrix3.determinant() < 0.0;
        let triangles = model.mesh.indices.as_chunks::<3>().0.iter();
        Self {
            positions: vertices.iter().map(|vertex| to_file.transform_point3(vertex.position)).collect(),
            normals: vertices.iter().map(|vertex| to_file.transform_vector3(vertex.normal).normalize()).collect(),
            colours: painted(model),
            paints: vertices.iter().map(|vertex| vertex.marks.paint).collect(),
            links: vertices.iter().map(linked).collect(),
            weights: vertices.iter().map(|vertex| vertex.weights).collect(),
            triangles: triangles.map(|&[a, b, c]| if is_mirrored { [c, b, a] } else { [a, b, c] }).collect(),
            binds,
        }
    }

    pub fn of_scene(figure: &Figure, armature: &Armature) -> io::Result<Self> {
        let Some(scene) = figure.scene() else { return Ok(Self::default()) };
        let carriers = figure.carriers();
        let Surface { points, triangles } =
            Surface::gather(scene, &scene.world_matrices(), |node| armature.link_of(carriers[node]) as u16)
                .ok_or_else(|| {
                    io::Error::other(format!("the scene has more than {} vertices", Surface::MAX_VERTICES))
                })?;
        Ok(Self {
            positions: points.iter().map(|point| point.position).collect(),
            normals: points.iter().map(|point| point.normal).collect(),
            colours: points.iter().map(|point| to_linear(point.colour)).collect(),
            paints: points.iter().map(|point| point.colour).collect(),
            links: points.iter().map(|point| point.carriers).collect(),
            weights: points.iter().map(|point| point.weights).collect(),
            triangles,
            binds: armature.worlds(&armature.locals(None)),
        })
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
