//! A character's own meshes, in place of a grown skin.

use super::{Detail, Marks, Mesh, Vertex};
use crate::rig::Rig;

impl Mesh {
    /// `None` unless the rig is a character whose fingers have a surface. Its bones are the character's carriers.
    pub fn own(rig: &Rig) -> Option<Self> {
        let surface = &rig.character.as_ref().filter(|character| character.has_flesh)?.surface;
        let vertices = surface.points.iter().map(|point| Vertex {
            position: point.position,
            normal: point.normal,
            bones: point.carriers.map(|carrier| carrier as u8),
            weights: point.weights,
            marks: Marks { paint: point.colour, ..Marks::default() },
        });
        Some(Self {
            vertices: vertices.collect(),
            indices: surface.triangles.as_flattened().into(),
            is_own: true,
            ..Self::default()
        })
    }

    /// Its own meshes, or for a bare skeleton the stand-in's bones, moved onto it.
    pub fn of_character(rig: &Rig) -> Self {
        Self::own(rig).unwrap_or_else(|| {
            let mut mesh = Self::bones(rig, Detail::Coarse);
            let (to_bones, binds) =
                (mesh.inverse_binds(rig), rig.character.as_ref().map_or(&[][..], |character| &character.binds));
            for vertex in &mut mesh.vertices {
                let bone = usize::from(vertex.bones[0]);
                let moved = binds.get(bone).copied().unwrap_or_default().then(&to_bones[bone]);
                (vertex.position, vertex.normal) = (moved.point(vertex.position), moved.rotation * vertex.normal);
            }
            Self { is_own: true, ..mesh }
        })
    }
}
