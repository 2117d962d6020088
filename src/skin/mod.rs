//! The meshes that a rig's spheres give: one continuous skin, or the bones themselves.

mod baked;
mod bind;
mod bones;
mod draft;
mod field;
mod marks;
mod own;
mod patches;
mod surface;
mod tone;
mod weights;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
pub use marks::Marks;
#[cfg(feature = "render")]
pub use patches::PATCH;
pub use tone::{Tone, to_linear};

use crate::rig::{Frame, Rig};
use bind::Bind;
use field::Field;

/// A triangle mesh for linear blend skinning, of the right hand.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Triangles, anticlockwise from outside.
    pub indices: Vec<u32>,
    /// Fewer triangles, for a hand in motion. Empty where there are none to spare.
    pub draft: Vec<u32>,
    /// What the vertices' `bones` count: every joint of the rig in order, and then the halves.
    pub bones: Vec<Bone>,
    /// Each joint's rotation in the pose that the vertices are in.
    pub bind_pose: Vec<Quat>,
    /// Whether it is a character's own, which has no `bones` or `bind_pose` but the character's.
    pub is_own: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    /// Metres, in the world at the bind pose.
    pub position: Vec3,
    pub normal: Vec3,
    pub bones: [u8; 4],
    pub weights: [f32; 4],
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bone {
    pub joint: usize,
    /// It turns half as far as its joint. Skin over a knuckle follows it, and so keeps its volume.
    pub half: bool,
}

impl Bone {
    /// Its frame in its joint's parent, given its joint's rotation from rest.
    pub fn local(&self, rig: &Rig, rotation: Quat) -> Frame {
        let rest = rig.joints[self.joint].rest;
        let rotation = if self.half { Quat::IDENTITY.lerp(rotation, 0.5) } else { rotation };
        Frame { rotation: rest.rotation * rotation, origin: rest.origin }
    }
}

/// How finely the skin is meshed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Coarse,
    Fine,
}

impl Mesh {
    /// A skin over the rig's capsules.
    pub fn skin(rig: &Rig, detail: Detail) -> Self {
        let is_usual = rig.is_built_in && rig.character.is_none() && rig.derived_from.is_none();
        if is_usual && detail == Detail::Coarse {
            return Self { bones: weights::bones(rig), bind_pose: Bind::new(rig).rotations, ..baked::skin() };
        }
        Self::grow(rig, detail)
    }

    fn grow(rig: &Rig, detail: Detail) -> Self {
        let bind = Bind::new(rig);
        let field = Field::new(&bind);
        let surface = surface::extract(&field, if detail == Detail::Fine { 1.3 } else { 2.4 });
        let bones = weights::bones(rig);
        let (rigging, painter) = (weights::Rigging::new(&bind, &bones), marks::Painter::new(&bind));
        let vertex = |&(point, normal): &(Vec3, Vec3)| {
            let shares = field.shares(point);
            let (bones, weights) = rigging.weigh(point, &shares);
            let marks = painter.paint(point, normal, &shares);
            Vertex { position: bind.to_world(point), normal: bind.wrist.rotation * normal, bones, weights, marks }
        };
        let vertices = surface.points.iter().map(vertex).collect();
        let mut mesh = Self {
            vertices,
            indices: surface.indices,
            draft: Vec::new(),
            bones,
            bind_pose: bind.rotations,
            is_own: false,
        };
        // The page's first module has only the built-in hand.
        if detail == Detail::Coarse && !crate::store::IS_FIRST_MODULE {
            mesh.draft = mesh.draft_of_skin(rig);
        }
        mesh.arrange_in_patches(rig);
        mesh
    }

    /// The skin of `rig`'s usual hand, stretched to `rig`. That is far quicker than growing one.
    pub fn stretched_to(self: &Arc<Self>, rig: &Rig) -> Arc<Self> {
        let Some((usual, proportions)) = &rig.derived_from else { return Arc::clone(self) };
        let frames = self.inverse_binds(usual).into_iter().zip(self.frames(rig, &self.bind_pose));
        let change = |(bone, (from, to)): (&Bone, (Frame, Frame))| {
            to.matrix() * Affine3A::from_mat3(proportions.stretch(usual, bone.joint)) * from.matrix()
        };
        let (changes, mut mesh) = (self.bones.iter().zip(frames).map(change).collect::<Vec<_>>(), Self::clone(self));
        for Vertex { position, bones, weights, .. } in &mut mesh.vertices {
            let moved = |(&bone, &weight): (&u8, &f32)| changes[usize::from(bone)].transform_point3(*position) * weight;
            *position = bones.iter().zip(&*weights).map(moved).sum();
        }
        mesh.into()
    }

    /// Each bone's frame in the world, given each joint's rotation from rest.
    pub fn frames(&self, rig: &Rig, rotations: &[Quat]) -> Vec<Frame> {
        let mut frames = Vec::with_capacity(self.bones.len());
        rig.place(rotations, &mut frames);
        for bone in &self.bones[rig.joints.len()..] {
            let parent = rig.joints[bone.joint].parent.map_or(Frame::default(), |parent| frames[parent]);
            frames.push(parent.then(&bone.local(rig, rotations[bone.joint])));
        }
        frames
    }

    /// From the world at the bind pose into each bone's frame.
    pub fn inverse_binds(&self, rig: &Rig) -> Vec<Frame> {
        if self.is_own {
            return Vec::new();
        }
        self.frames(rig, &self.bind_pose).iter().map(Frame::inverse).collect()
    }
}

#[cfg(test)]
mod tests;
