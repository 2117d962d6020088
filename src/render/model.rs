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
#[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "only a live view changes its model"))]
pub struct Model {
    pub rig: Arc<Rig>,
    pub mesh: Arc<Mesh>,
    pub look: Look,
    pub detail: Detail,
    pub tone: Tone,
    /// The mesh as it was grown, which for a skin is on the rig's usual hand.
    grown: Arc<Mesh>,
}

impl Model {
    pub fn new(rig: &Arc<Rig>, look: Look, detail: Detail, tone: Tone) -> Self {
        let grown = if look == Look::Bones {
            Mesh::bones(rig, detail)
        } else {
            Mesh::own(rig).unwrap_or_else(|| Mesh::skin(rig.usual(), detail))
        };
        Self::of_mesh(rig, grown.into(), look, detail, tone)
    }

    pub fn of_mesh(rig: &Arc<Rig>, grown: Arc<Mesh>, look: Look, detail: Detail, tone: Tone) -> Self {
        let mesh = if look == Look::Bones { Arc::clone(&grown) } else { grown.stretched_to(rig) };
        Self { rig: Arc::clone(rig), mesh, look, detail, tone, grown }
    }

    /// The model for another signer's rig or another appearance, unless this is it. The mesh is grown again only if it
    /// must be.
    #[cfg(feature = "controller")]
    pub fn changed(&self, rig: &Arc<Rig>, look: Look, detail: Detail, tone: Tone) -> Option<Self> {
        let (is_same_rig, is_bones) = (Arc::ptr_eq(rig, &self.rig), look == Look::Bones);
        let fits = is_same_rig || (!is_bones && Arc::ptr_eq(rig.usual(), self.rig.usual()));
        if !fits || detail != self.detail || is_bones != (self.look == Look::Bones) {
            return Some(Self::new(rig, look, detail, tone));
        }
        (!is_same_rig || look != self.look || tone != self.tone)
            .then(|| Self::of_mesh(rig, Arc::clone(&self.grown), look, detail, tone))
    }

    /// Whether its mesh is a figure's with two arms, which is drawn once for both.
    #[cfg(feature = "render")]
    pub fn has_both_hands(&self) -> bool {
        self.mesh.is_own && self.rig.character.as_ref().is_some_and(|character| character.other.is_some())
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
