//! A scene graph, with every reference to another node already resolved.
//!
//! Lengths are metres and angles radians. Colours are sRGB, 0 to 1.

#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window plays or draws these"))]
mod animation;
#[cfg(feature = "app")]
mod arrangement;
mod bounds;
#[cfg(feature = "app")]
mod hierarchy;
mod keyframes;
mod material;
mod mesh;
mod node;
mod original;
mod placement;
#[cfg(feature = "app")]
mod playback;
mod skin;
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window plays or draws these"))]
mod surroundings;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
mod transform;

pub use animation::{Animation, Channel, Clock, Input, Property, Response, Signal, Target, Trigger};
#[cfg(feature = "app")]
pub use arrangement::Arrangement;
pub use bounds::Bounds;
#[cfg(feature = "app")]
pub use hierarchy::Ray;
pub use keyframes::{Blend, Keyframes};
pub use material::{Image, Material, Texture, Toon, Wrap};
pub use mesh::Mesh;
pub use node::{Kind, Node, Shape};
pub use original::Original;
#[cfg(feature = "app")]
pub use playback::Playback;
pub use skin::{Influence, Skin};
pub use surroundings::{Beam, Fog, Light, Viewpoint};
pub use transform::Transform;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::Fault;

/// A tree of nodes, and the meshes, materials and skins that its shapes share.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Depth first: a node is followed at once by all that it holds.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub skins: Vec<Skin>,
    pub animation: Animation,
    /// Whether the viewer does without a light of their own.
    pub no_headlight: bool,
    /// What a VRM file's map calls each node, such as `rightHand`.
    pub humanoid: BTreeMap<usize, Arc<str>>,
    pub original: Option<Arc<Original>>,
    /// What the file held that the scene does not.
    pub warnings: Vec<Fault>,
}

impl Scene {
    /// Every shape, shown or not, with the index of its node.
    pub fn shapes(&self) -> impl Iterator<Item = (usize, Shape)> + '_ {
        self.nodes.iter().enumerate().filter_map(|(index, node)| match node.kind {
            Kind::Shape(shape) => Some((index, shape)),
            _ => None,
        })
    }

    /// `node`, its parent, and so on up to a root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }
}
