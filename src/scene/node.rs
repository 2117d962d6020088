//! One place in the tree. A node that a file uses twice is here twice.

use std::sync::Arc;

use glam::Vec3;

use super::{Fog, Light, Transform, Viewpoint};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window uses all that a file says"))]
pub struct Node {
    /// The name that the file refers to it by. Names may repeat.
    pub name: Option<Arc<str>>,
    /// What it is in a body, such as `r_wrist`, where the file says so apart from its name.
    pub body_name: Option<Arc<str>>,
    /// What the file calls its type. For display only.
    pub type_name: &'static str,
    pub parent: Option<usize>,
    /// Its place among the children that the file gave its parent, for a Switch or an LOD to choose by.
    pub branch: u32,
    pub kind: Kind,
    /// For a joint whose file limits it, the least and the most radians about its x, y and z.
    pub limits: Option<Box<[Vec3; 2]>>,
    pub visible: bool,
    /// It comes from a prototype's body or another file, so its name is not one of the scene's own.
    pub borrowed: bool,
    /// The line of the file that defines it, from 1; 0 in a format without lines.
    pub line: usize,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window uses all that a file says"))]
pub enum Kind {
    Group,
    Transform(Transform),
    /// A Transform that the file declares to be part of a skeleton.
    Joint(Transform),
    /// A Transform that marks a place on a body, such as a fingertip.
    Site(Transform),
    /// Shows one branch, or none.
    Switch(Option<u32>),
    /// Shows branch `n` when the viewer is further from `center` than `n` of the `ranges`.
    Lod {
        center: Vec3,
        ranges: Arc<[f32]>,
    },
    /// Turns its z to the viewer about `axis`, or freely if that is zero.
    Billboard {
        axis: Vec3,
    },
    Shape(Shape),
    Light(Light),
    Viewpoint(Viewpoint),
    Fog(Fog),
    Background(Vec3),
}

/// Indices into the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub mesh: usize,
    pub material: usize,
    /// A skinned shape is placed by its joints alone, not by its own node.
    pub skin: Option<usize>,
}

impl Node {
    pub fn new(type_name: &'static str, kind: Kind, parent: Option<usize>) -> Self {
        Self {
            name: None,
            body_name: None,
            type_name,
            parent,
            branch: 0,
            kind,
            limits: None,
            visible: true,
            borrowed: false,
            line: 0,
        }
    }

    /// The transform of a Transform, a joint or a site.
    pub fn transform(&self) -> Option<&Transform> {
        match &self.kind {
            Kind::Transform(transform) | Kind::Joint(transform) | Kind::Site(transform) => Some(transform),
            _ => None,
        }
    }
}
