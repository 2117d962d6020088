//! Anything with joints, ready to be posed: the hand, or any scene.

mod chain;
mod hand;
mod hold;
mod pose;
mod reach;
mod scenery;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{Affine3A, Mat3, Quat, Vec3};
pub use hold::{Anchor, Hold};
pub use pose::{FigurePose, Local};

use crate::rig::Rig;
use crate::scene::Scene;

#[derive(Debug)]
pub struct Figure {
    pub body: Body,
    /// Parents before children. The hand's are its rig's, in the same order.
    pub joints: Vec<Joint>,
    /// The floor's height, in metres.
    pub floor: f32,
    /// Metres across, at rest.
    pub size: f32,
    /// Each joint's frame in the world, at rest.
    pub rest: Vec<Affine3A>,
}

#[derive(Debug)]
pub enum Body {
    Hand(Arc<Rig>),
    Scene(Arc<Scene>),
}

/// A pivot. Its frame in its parent's is a move, a rotation and then a stretch.
#[derive(Clone, Debug)]
pub struct Joint {
    /// No other joint has it.
    pub name: String,
    pub parent: Option<usize>,
    /// Its node in the scene. The hand has no nodes but its joints.
    pub node: usize,
    /// Whether the file names it.
    pub is_named: bool,
    /// The least and the most of each angle, in degrees.
    pub limits: Option<[Vec3; 2]>,
    origin: Vec3,
    rotation: Quat,
    scale: Vec3,
    scale_axes: Quat,
    /// Whether inverse kinematics may turn it.
    bends: bool,
    /// Whether several limbs grow from it, so that none may pull it along.
    branches: bool,
    /// The one axis that inverse kinematics turns it about, in its own frame, where it has no limits to say so.
    hinge: Option<Vec3>,
    /// For a foot, the height of its pivot as it stands on the floor.
    sole: Option<f32>,
}

impl Joint {
    fn new(name: String, parent: Option<usize>, node: usize, origin: Vec3, rotation: Quat) -> Self {
        Self {
            name,
            parent,
            node,
            is_named: true,
            limits: None,
            origin,
            rotation,
            scale: Vec3::ONE,
            scale_axes: Quat::IDENTITY,
            bends: true,
            branches: false,
            hinge: None,
            sole: None,
        }
    }

    /// Its frame in its parent's before it is turned or stretched.
    fn mount(&self, local: &Local) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.origin + local.shift)
    }

    fn stretch(&self, local: &Local) -> Mat3 {
        let (scale, axes) = (Mat3::from_diagonal(self.scale * local.scale), Mat3::from_quat(self.scale_axes));
        axes * scale * axes.transpose()
    }

    fn matrix(&self, local: &Local) -> Affine3A {
        self.mount(local) * Affine3A::from_mat3(Mat3::from_quat(local.rotation()) * self.stretch(local))
    }

    /// Its translation, rotation and scale in its parent's frame.
    pub fn parts(&self, local: &Local) -> (Vec3, Quat, Vec3) {
        (self.origin + local.shift, self.rotation * local.rotation(), self.scale * local.scale)
    }

    /// The nearest `angles` that its limits allow.
    pub fn limited(&self, angles: Vec3) -> Vec3 {
        self.limits.map_or(angles, |[least, most]| angles.clamp(least, most))
    }

    /// Whether it can turn about x, y or z.
    pub fn turns_about(&self, axis: usize) -> bool {
        self.limits.is_none_or(|[least, most]| least[axis] < most[axis])
    }
}

impl Figure {
    pub fn rig(&self) -> Option<&Arc<Rig>> {
        if let Body::Hand(rig) = &self.body { Some(rig) } else { None }
    }

    pub fn scene(&self) -> Option<&Arc<Scene>> {
        if let Body::Scene(scene) = &self.body { Some(scene) } else { None }
    }

    pub fn joint_named(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// The joint that a node is, if it is one.
    pub fn joint_at(&self, node: usize) -> Option<usize> {
        self.joints.binary_search_by_key(&node, |joint| joint.node).ok()
    }

    /// `joint`, its parent, and so on up to a root.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].parent)
    }

    /// Whether a joint can be moved in its parent. A hand's bones keep the lengths of its rig.
    pub fn slides(&self, joint: usize) -> bool {
        self.rig().is_none() || self.joints[joint].parent.is_none()
    }

    /// Whether a joint's angles are flex, spread and twist.
    pub fn is_anatomical(&self, joint: usize) -> bool {
        self.rig().is_some_and(|rig| rig.joints[joint].role.is_some())
    }

    /// What a joint's angle about x, y or z is called, and 1 or −1 as that name counts it.
    pub fn angle_name(&self, joint: usize, axis: usize) -> (&'static str, f32) {
        match self.is_anatomical(joint) {
            true => [("flex", 1.0), ("twist", 1.0), ("spread", -1.0)][axis],
            false => (["x", "y", "z"][axis], 1.0),
        }
    }

    pub fn at_rest(&self) -> FigurePose {
        vec![Local::REST; self.joints.len()]
    }

    /// Each joint's frame in the world.
    pub fn place(&self, pose: &[Local]) -> Vec<Affine3A> {
        let mut frames: Vec<Affine3A> = Vec::with_capacity(self.joints.len());
        for (joint, local) in self.joints.iter().zip(pose) {
            frames.push(joint.parent.map_or(joint.matrix(local), |parent| frames[parent] * joint.matrix(local)));
        }
        frames
    }

    /// One joint's frame in the world, or the world's own.
    pub fn frame(&self, pose: &[Local], joint: Option<usize>) -> Affine3A {
        let lineage = joint.into_iter().flat_map(|joint| self.lineage(joint));
        lineage.fold(Affine3A::IDENTITY, |below, above| self.joints[above].matrix(&pose[above]) * below)
    }

    /// Where a joint's pivot is in the world.
    pub fn pivot(&self, pose: &[Local], joint: usize) -> Vec3 {
        self.frame(pose, Some(joint)).translation.into()
    }

    /// For x, y and z, the frame in the world whose own such axis that angle turns a joint about.
    pub fn gimbals(&self, pose: &[Local], joint: usize) -> [Affine3A; 3] {
        let (own, angles) = (&self.joints[joint], pose[joint].angles.map(f32::to_radians));
        let outer = self.frame(pose, own.parent) * own.mount(&pose[joint]);
        let middle = outer * Affine3A::from_rotation_x(angles.x);
        [outer, middle * Affine3A::from_rotation_z(angles.z), middle]
    }
}
