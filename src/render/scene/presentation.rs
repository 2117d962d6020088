//! How a scene that is being posed is shown, over and above what its file says.

use glam::Vec3;

use crate::render::{Colour, DepthCues};

#[derive(Clone, Debug, PartialEq)]
pub struct Presentation {
    /// In place of the scene's own Background.
    pub background: Colour,
    pub cues: DepthCues,
    /// For each node, whether it is lit up. Nodes past its end are not.
    pub lit: Vec<bool>,
}

impl Presentation {
    /// What a lit-up part is tinted toward.
    pub(super) const HIGHLIGHT: Vec3 = Vec3::new(0.3, 0.62, 1.0);

    pub(super) fn lights_up(presentation: Option<&Self>, node: usize) -> bool {
        presentation.is_some_and(|presentation| presentation.lit.get(node) == Some(&true))
    }
}
