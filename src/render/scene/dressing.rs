//! How a scene that is being posed is shown, over and above what its file says.

use glam::Vec3;

use crate::render::{Colour, Set};

#[derive(Clone, Debug, PartialEq)]
pub struct Dressing {
    /// In place of the scene's own Background.
    pub ground: Colour,
    pub set: Set,
    /// For each node, whether it is lit up. Nodes past its end are not.
    pub lit: Vec<bool>,
}

impl Dressing {
    /// What a lit-up part is tinted toward.
    pub(super) const HIGHLIGHT: Vec3 = Vec3::new(0.3, 0.62, 1.0);

    pub(super) fn lights_up(dressing: Option<&Self>, node: usize) -> bool {
        dressing.is_some_and(|dressing| dressing.lit.get(node) == Some(&true))
    }
}
