//! A scene graph, with every reference to another node already resolved.

mod transform;

use glam::{Affine3A, Vec3};
pub use transform::Transform;

use crate::diagnostic::Fault;

/// A tree of nodes, stored with each parent before its children.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub nodes: Vec<Node>,
    /// What the file held that the scene does not.
    pub warnings: Vec<Fault>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: Option<String>,
    pub parent: Option<usize>,
    pub kind: Kind,
    /// The line of the file that defines it, from 1.
    pub line: usize,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Group,
    Transform(Transform),
    Sphere { radius: f32, material: Material },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// sRGB, 0 to 1.
    pub diffuse: Vec3,
}

impl Default for Material {
    fn default() -> Self {
        Self { diffuse: Vec3::splat(0.8) }
    }
}

impl Scene {
    /// Each node's local-to-world matrix.
    pub fn world_matrices(&self) -> Vec<Affine3A> {
        let mut world: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let parent = node.parent.map_or(Affine3A::IDENTITY, |parent| world[parent]);
            world.push(match &node.kind {
                Kind::Transform(transform) => parent * transform.matrix(),
                _ => parent,
            });
        }
        world
    }
}
