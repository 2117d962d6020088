//! Finds a hand's joints in a scene, and their anatomical axes from its geometry.

use std::collections::HashSet;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{Digit, Frame, Joint, Role};
use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::scene::Scene;

const MAX_JOINTS: usize = 64;
/// From the wrist to the middle fingertip, in metres: a small child's hand to a giant's.
const HAND_LENGTHS: std::ops::RangeInclusive<f32> = 0.05..=0.6;
/// A relaxed thumb's pad faces this far round from the palm's direction, toward the fingers.
const THUMB_ROLL: f32 = 62.0 * std::f32::consts::PI / 180.0;

pub struct Skeleton {
    pub joints: Vec<Joint>,
    pub by_role: [usize; Role::COUNT],
    /// Each joint's frame in the world, at rest.
    pub frames: Vec<Frame>,
    /// Each joint's node in the scene.
    pub nodes: Vec<usize>,
    /// For each node of the scene, the joint that carries it.
    pub carriers: Vec<Option<usize>>,
}

pub fn find(scene: &Scene, world: &[Affine3A], file: &str) -> Result<Skeleton> {
    let mut skeleton = named_transforms(scene, world, file)?;
    skeleton.assign_roles(file)?;
    skeleton.check_shape(scene, file)?;
    skeleton.orient();
    Ok(skeleton)
}

/// Every named Transform in the elbow's tree is a joint. One that is USEd again is a joint only where it first stands.
fn named_transforms(scene: &Scene, world: &[Affine3A], file: &str) -> Result<Skeleton> {
    let mut found =
        Skeleton { joints: vec![], by_role: [0; Role::COUNT], frames: vec![], nodes: vec![], carriers: vec![] };
    let mut seen = HashSet::new();
    let is_joint = |&node: &usize| scene.nodes[node].name.is_some() && scene.nodes[node].transform().is_some();
    let elbow = scene.nodes.iter().position(|node| node.name.as_deref() == Some(&Role::Elbow.name()));
    let root = std::iter::successors(elbow, |&node| scene.nodes[node].parent).filter(is_joint).last();
    for (index, node) in scene.nodes.iter().enumerate() {
        let parent = node.parent.and_then(|parent| found.carriers[parent]);
        let (Some(transform), Some(name)) = (node.transform(), &node.name) else {
            found.carriers.push(parent);
            continue;
        };
        if (parent.is_none() && root.is_some_and(|root| root != index)) || !seen.insert(name) {
            found.carriers.push(parent);
            continue;
        }
        let place = format!("{file}:{}", node.line);
        if found.joints.len() == MAX_JOINTS {
            return Err(Error::at(place, format!("a rig may have at most {MAX_JOINTS} named Transforms")));
        }
        let matrix = world[index];
        let rotation = axes(matrix.y_axis.into(), matrix.z_axis.into()).filter(|_| matrix.is_finite());
        let rotation = rotation
            .ok_or_else(|| Error::at(place, format!("\"{name}\" is scaled to nothing, or beyond all measure")))?;
        found.carriers.push(Some(found.joints.len()));
        found.joints.push(Joint {
            name: name.to_string(),
            parent,
            role: None,
            rest: Frame::default(),
            file_axes: Quat::IDENTITY,
        });
        found.frames.push(Frame { rotation, origin: matrix.transform_point3(transform.center) });
        found.nodes.push(index);
    }
    Ok(found)
}

/// The rotation whose y is `along` and whose z is as near `facing` as it can be.
fn axes(along: Vec3, facing: Vec3) -> Option<Quat> {
    let y = along.try_normalize()?;
    let x = y.cross(facing).try_normalize()?;
    Some(Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize())
}

impl Skeleton {
    pub fn index(&self, role: Role) -> usize {
        self.by_role[role.ordinal()]
    }

    fn pivot(&self, role: Role) -> Vec3 {
        self.frames[self.index(role)].origin
    }

    /// The role of `joint`, or of the nearest joint above it that has one.
    pub fn nearest_role(&self, joint: Option<usize>) -> Option<Role> {
        std::iter::successors(joint, |&joint| self.joints[joint].parent).find_map(|joint| self.joints[joint].role)
    }

    fn assign_roles(&mut self, file: &str) -> Result<()> {
        let mut missing = Vec::new();
        for role in Role::all() {
            let name = role.name();
            match self.joints.iter().position(|joint| joint.name == name) {
                Some(index) => (self.joints[index].role, self.by_role[role.ordinal()]) = (Some(role), index),
                None => missing.push(name),
            }
        }
        let spare = || self.joints.iter().filter(|joint| joint.role.is_none()).map(|joint| joint.name.as_str());
        let fault =
            |name: &String| Fault::new(file, format!("no Transform is named \"{name}\"{}", suggestion(name, spare())));
        Error::if_any(missing.iter().map(fault).collect())
    }

    /// Out of the palm, and toward the thumb.
    fn palm_axes(&self) -> (Vec3, Vec3) {
        let up = self.pivot(Role::Base(Digit::Middle)) - self.pivot(Role::Wrist);
        let side = self.pivot(Role::Base(Digit::Index)) - self.pivot(Role::Base(Digit::Little));
        let out = side.cross(up).normalize_or_zero();
        (out, up.cross(out).normalize_or_zero())
    }

    fn check_shape(&self, scene: &Scene, file: &str) -> Result<()> {
        let mut faults = Vec::new();
        let length = self.pivot(Role::Wrist).distance(self.pivot(Role::Tip(Digit::Middle)));
        for role in Role::all() {
            let place = format!("{file}:{}", scene.nodes[self.nodes[self.index(role)]].line);
            let mut report = |cause: String| faults.push(Fault::new(&place, format!("\"{}\" {cause}", role.name())));
            let Some(parent) = role.parent() else { continue };
            let bone = self.pivot(role).distance(self.pivot(parent));
            if self.nearest_role(self.joints[self.index(role)].parent) != Some(parent) {
                report(format!("must be inside \"{}\"", parent.name()));
            } else if parent != Role::Elbow && bone < 0.005 * length {
                report(format!("is in the same place as \"{}\", so the bone between has no length", parent.name()));
            } else if bone > 3.0 * length {
                report(format!("is {bone:.2} m from \"{}\", over three times the hand's length", parent.name()));
            }
        }
        if !HAND_LENGTHS.contains(&length) {
            let (least, most) = HAND_LENGTHS.into_inner();
            faults.push(Fault::new(
                file,
                format!("the hand is {length:.3} long; in meters it must be from {least} to {most}"),
            ));
        }
        let (out, _) = self.palm_axes();
        if out == Vec3::ZERO {
            faults.push(Fault::new(file, "the wrist and the knuckles lie in one line, so there is no palm"));
        } else if (self.pivot(Role::Tip(Digit::Thumb)) - self.pivot(Role::Wrist)).dot(out) < -0.02 * length {
            faults
                .push(Fault::new(file, "the thumb is behind the palm: model a right hand, and --hand left mirrors it"));
        }
        Error::if_any(faults)
    }

    /// Turns each joint's frame so that y runs along its bone and z faces the way that it flexes.
    fn orient(&mut self) {
        let (out, side) = self.palm_axes();
        let file_frames = self.frames.clone();
        for role in Role::all() {
            let (from, to) = match role {
                Role::Elbow => (Role::Elbow, Role::Wrist),
                Role::Wrist => (Role::Forearm, Role::Wrist),
                Role::Tip(digit) => (Role::End(digit), role),
                _ => (role, role.next().unwrap_or(role)),
            };
            let is_thumb = Digit::Thumb.chain().contains(&role);
            let facing = if is_thumb { out * THUMB_ROLL.cos() - side * THUMB_ROLL.sin() } else { out };
            if let Some(rotation) = axes(self.pivot(to) - self.pivot(from), facing) {
                let index = self.index(role);
                self.frames[index].rotation = rotation;
            }
        }
        for (index, joint) in self.joints.iter_mut().enumerate() {
            let frame = self.frames[index];
            joint.rest = joint.parent.map_or(frame, |parent| self.frames[parent].inverse().then(&frame));
            joint.file_axes = frame.rotation.inverse() * file_frames[index].rotation;
        }
    }
}
