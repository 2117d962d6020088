//! A character's own meshes, in place of a grown skin.

use super::{Detail, Marks, Mesh, Vertex};
use crate::rig::{Hand, Rig};

impl Mesh {
    /// `None` unless the rig is a character whose fingers have a surface. Its bones are the character's carriers.
    pub fn own(rig: &Rig) -> Option<Self> {
        let character = rig.character.as_ref().filter(|character| character.has_flesh)?;
        let surface = &character.surface;
        let vertices = surface.points.iter().map(|point| Vertex {
            position: point.position,
            normal: point.normal,
            bones: point.carriers.map(|carrier| carrier as u8),
            weights: point.weights,
            marks: Marks { paint: point.colour, ..Marks::default() },
        });
        Some(Self {
            vertices: vertices.collect(),
            indices: surface.solid_triangles(&character.scene, false).into_flattened(),
            is_own: true,
            ..Self::default()
        })
    }

    /// Its own meshes, or for a bare skeleton the stand-in's bones, moved onto its hand, and if it `has_base` its other.
    pub fn of_character(rig: &Rig, has_base: bool) -> Self {
        let Some(character) = &rig.character else { return Self::default() };
        if let Some(own) = Self::own(rig) {
            return Self { indices: character.surface.solid_triangles(&character.scene, true).into_flattened(), ..own };
        }
        let bones = Self::bones(rig, Detail::Coarse);
        let to_bones = bones.inverse_binds(rig);
        let mut mesh = Self { is_own: true, ..Self::default() };
        let other = character.other.iter().filter(|_| has_base).map(|other| (Hand::Left, other.first, &other.binds));
        for (side, first, binds) in [(Hand::Right, 0, &character.binds)].into_iter().chain(other) {
            let before = mesh.vertices.len() as u32;
            mesh.vertices.extend(bones.vertices.iter().map(|vertex| {
                let bone = usize::from(vertex.bones[0]);
                let moved = binds.get(bone).copied().unwrap_or_default().then(&side.frame(to_bones[bone]));
                Vertex {
                    position: moved.point(side.point(vertex.position)),
                    normal: moved.rotation * side.point(vertex.normal),
                    bones: vertex.bones.map(|bone| bone + first as u8),
                    ..*vertex
                }
            }));
            let facing = |&[a, b, c]: &[u32; 3]| if side == Hand::Left { [c, b, a] } else { [a, b, c] };
            mesh.indices.extend(bones.indices.as_chunks().0.iter().flat_map(facing).map(|corner| before + corner));
        }
        mesh
    }
}
