//! A hand's skeleton and shape, worked out from a scene of named Transforms and spheres.

mod anatomy;
mod capsule;
mod character;
mod frame;
mod hands;
mod proportions;
mod skeleton;
mod solids;

use std::path::Path;
use std::sync::Arc;

pub use anatomy::{Angles, Digit, Role};
pub use capsule::{Approach, Capsule, Part, Solid};
#[cfg(feature = "app")]
pub use character::Surface;
pub use character::{Character, Idle};
pub use frame::{Frame, Hand};
use glam::Quat;
pub use hands::{HandRole, Hands, Stance};
pub use proportions::Proportions;
#[cfg(feature = "render")]
pub use solids::MAX_SOLIDS;

use crate::diagnostic::{Fault, Result};
use crate::import;
use crate::scene::Scene;

pub(crate) const BUILT_IN: &str = include_str!("../../assets/hand.x3d");

/// A right forearm and hand: its joints, and the capsules that they carry.
#[derive(Clone, Debug)]
pub struct Rig {
    /// Names the file in faults.
    pub(crate) source: String,
    /// Parents before children.
    pub(crate) joints: Vec<Joint>,
    pub(crate) solids: Vec<Solid>,
    /// The outside hand or figure that this rig stands in for.
    pub(crate) character: Option<Arc<Character>>,
    /// The hand that this one is, in other proportions.
    pub(crate) derived_from: Option<(Arc<Rig>, Proportions)>,
    pub(crate) is_built_in: bool,
    by_role: [usize; Role::COUNT],
    warnings: Vec<Fault>,
}

/// A named Transform.
#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub role: Option<Role>,
    /// Its anatomical frame in its parent's, at rest.
    pub rest: Frame,
    /// The Transform's own axes in the anatomical frame, for rules given as an axis and an angle.
    pub file_axes: Quat,
}

impl Rig {
    /// The hand that comes with the program.
    pub fn built_in() -> Self {
        let rig = Self::from_x3d(BUILT_IN.as_bytes(), "hand.x3d").expect("the built-in rig is tested");
        Self { is_built_in: true, ..rig }
    }

    /// Reads a hand of spheres made as the built-in one is, or finds the right hand in any X3D, VRML97 or glTF file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_hand(path.as_ref(), Hand::Right, None)
    }

    /// `hand` chooses between a figure's two, and `map` is a file that names its joints.
    pub(crate) fn open_hand(path: &Path, hand: Hand, map: Option<&Path>) -> Result<Self> {
        Self::from_scene(import::open(path)?, &path.display().to_string(), hand, map)
    }

    /// Reads X3D from memory; `name` stands for it in faults.
    pub fn from_x3d(bytes: &[u8], name: &str) -> Result<Self> {
        Self::from_scene(import::read(bytes, name)?, name, Hand::Right, None)
    }

    /// A stand-in for one of a scene's hands, whatever it is made of.
    pub(crate) fn within(scene: &Scene, name: &str, hand: Hand) -> Result<Self> {
        character::adopt(scene.clone(), name, hand, None, Self::built_in())
    }

    /// A stand-in for a plain VRM avatar that has the built-in hand.
    pub(crate) fn avatar(hand: Hand) -> Result<Self> {
        let built_in = Self::built_in();
        character::adopt(character::avatar(&built_in), "the avatar", hand, None, built_in)
    }

    fn from_scene(scene: Scene, name: &str, hand: Hand, map: Option<&Path>) -> Result<Self> {
        let is_named = |role: &Role| {
            let wanted = role.name();
            scene.nodes.iter().any(|node| node.name.as_deref() == Some(&wanted))
        };
        // An exported clip has the same names and spheres, but does not stand in the flat pose that rules start from.
        let has_spheres = scene.meshes.iter().any(|mesh| mesh.sphere.is_some()) && scene.animation.channels.is_empty();
        if map.is_some() || !has_spheres || Role::all().filter(is_named).count() <= Role::COUNT / 2 {
            return character::adopt(scene, name, hand, map, Self::built_in());
        }

        let world = scene.world_matrices();
        let skeleton = skeleton::find(&scene, &world, name)?;
        let solids = solids::find(&scene, &world, &skeleton, name)?;
        Ok(Self {
            source: name.into(),
            joints: skeleton.joints,
            solids,
            character: None,
            derived_from: None,
            is_built_in: false,
            by_role: skeleton.by_role,
            warnings: scene.warnings,
        })
    }

    /// What the file held that the rig does without.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// Whether two hands have the same bones and flesh, so that any angles make the same sign on both.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        let rest = |rig: &Self, role| rig.joints[rig.joint(role)].rest;
        Role::all().skip(3).all(|role| rest(self, role) == rest(other, role))
            && self.solids.iter().map(|solid| solid.capsule).eq(other.solids.iter().map(|solid| solid.capsule))
    }

    /// The least and the most of each of a joint's angles. A character's thumb gets more, since riggers put its first
    /// two joints anywhere, and its rest is only a guess.
    pub(crate) fn limits(&self, role: Role) -> [std::ops::RangeInclusive<f32>; 3] {
        let more = match role {
            Role::Base(Digit::Thumb) if self.character.is_some() => [20.0; 3],
            Role::Mid(Digit::Thumb) if self.character.is_some() => [10.0, 15.0, 0.0],
            _ => [0.0; 3],
        };
        let human = role.limits();
        [0, 1, 2].map(|angle| human[angle].start() - more[angle]..=human[angle].end() + more[angle])
    }

    /// Whether a character has no bone for a joint of its palm, which then cannot cup. A VRM animation has none.
    pub(crate) fn lacks(&self, role: Role) -> bool {
        self.character.as_ref().is_some_and(|it| it.driven[self.joint(role)].is_none() || it.is_avatar())
    }

    /// The index of the joint that plays `role`.
    pub(crate) fn joint(&self, role: Role) -> usize {
        self.by_role[role.ordinal()]
    }

    pub(crate) fn joint_named(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// The index of the solid that spans the bone of `role`. Bones come first, in the order of their roles.
    pub(crate) fn bone(&self, role: Role) -> usize {
        let joint = self.joint(role);
        self.solids.iter().position(|solid| solid.joint == joint).unwrap_or_default()
    }

    /// Metres from the wrist to the middle fingertip, along the bones.
    pub(crate) fn hand_length(&self) -> f32 {
        let mut frames = Vec::new();
        self.place(&vec![Quat::IDENTITY; self.joints.len()], &mut frames);
        let roles = [Role::Wrist].into_iter().chain(Digit::Middle.chain());
        let points: Vec<_> = roles.map(|role| frames[self.joint(role)].origin).collect();
        points.windows(2).map(|bone| bone[0].distance(bone[1])).sum()
    }

    /// Each joint's frame in the world, given its rotation from rest.
    pub(crate) fn place(&self, rotations: &[Quat], frames: &mut Vec<Frame>) {
        frames.clear();
        for (joint, &rotation) in self.joints.iter().zip(rotations) {
            let local = Frame { rotation: joint.rest.rotation * rotation, origin: joint.rest.origin };
            frames.push(joint.parent.map_or(local, |parent| frames[parent].then(&local)));
        }
    }

    /// Each solid's capsule in the world.
    pub(crate) fn capsules<'a>(&'a self, frames: &'a [Frame]) -> impl Iterator<Item = Capsule> + 'a {
        self.solids.iter().map(|solid| solid.capsule.placed(&frames[solid.joint]))
    }
}
