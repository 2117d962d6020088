//! A hand's mesh, and its colours.

use std::sync::Arc;

use glam::Vec3;

use super::Look;
use crate::rig::Rig;
use crate::skin::{Detail, Mesh, Tone, to_linear};

/// A pure white surface would show no shading, and be lost on a light background.
const BRIGHTEST: f32 = 0.72;

/// It takes no adapter to make, so it can be grown while one starts.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "3D files need only its mesh and its colours"))]
pub struct Model {
    pub rig: Arc<Rig>,
    pub mesh: Arc<Mesh>,
    pub look: Look,
    pub detail: Detail,
    pub tone: Tone,
}

impl Model {
    pub fn new(rig: &Arc<Rig>, look: Look, detail: Detail, tone: Tone) -> Self {
        let mesh = if look == Look::Bones {
            Mesh::bones(rig, detail)
        } else {
            Mesh::own(rig).unwrap_or_else(|| Mesh::skin(rig, detail))
        };
        Self { rig: Arc::clone(rig), mesh: Arc::new(mesh), look, detail, tone }
    }

    /// The model for another appearance, unless this is it. The mesh is grown again only if it must be.
    #[cfg(feature = "controller")]
    pub fn changed(&self, look: Look, detail: Detail, tone: Tone) -> Option<Self> {
        if detail != self.detail || (look == Look::Bones) != (self.look == Look::Bones) {
            return Some(Self::new(&self.rig, look, detail, tone));
        }
        (look != self.look || tone != self.tone).then(|| Self { look, tone, ..self.clone() })
    }

    /// Each vertex's albedo in linear light, without creases or nails.
    pub fn colours(&self) -> impl Iterator<Item = Vec3> + '_ {
        let complexion = self.tone.complexion();
        self.mesh.vertices.iter().map(move |vertex| match self.look {
            Look::Skin if !self.mesh.is_own => complexion.skin(&vertex.marks),
            Look::Skin | Look::Bones => to_linear(vertex.marks.paint).min(Vec3::splat(BRIGHTEST)),
            Look::Contrast => Vec3::ONE,
        })
    }
}
