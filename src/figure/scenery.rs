//! Any scene as a figure: each of its transforms is a joint.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec3;

use super::{Body, Figure, Joint, Local};
use crate::diagnostic::{Error, Result};
use crate::scene::{Bounds, Kind, Scene};

/// Every one is placed for each frame, and for each point of a path.
const MAX_JOINTS: usize = 5000;
/// A limb that ends within this share of the figure's height from the floor stands on it.
const ANKLE: f32 = 0.12;

impl Figure {
    /// `file` names the scene in faults.
    pub fn of_scene(scene: Scene, file: &str) -> Result<Self> {
        let joints = joints(&scene);
        if !(1..=MAX_JOINTS).contains(&joints.len()) {
            let count = joints.len();
            return Err(Error::at(file, format!("has {count} transforms; a scene to pose needs 1 to {MAX_JOINTS}")));
        }
        let surfaces = scene.bounds(&scene.world_matrices());
        let mut figure = Self { body: Body::Scene(Arc::new(scene)), joints, floor: 0.0, size: 1.0, rest: Vec::new() };
        figure.rest = figure.place(&figure.at_rest());
        let bounds = surfaces.unwrap_or(Bounds::of(figure.rest.iter().map(|frame| frame.translation.into())));
        if bounds.is_real() {
            (figure.floor, figure.size) = (bounds.min.y, bounds.size().length().max(1e-3));
        }
        figure.find_limbs();
        figure.find_feet(ANKLE * bounds.size().y);
        figure.hinge_fingers(file);
        Ok(figure)
    }

    fn find_limbs(&mut self) {
        // A joint is part of a limb if it bends and something named lies beyond it.
        let (mut has_end, mut limbs) = (vec![false; self.joints.len()], vec![0; self.joints.len()]);
        for (index, joint) in self.joints.iter_mut().enumerate().rev() {
            joint.branches = limbs[index] > 1;
            let Some(parent) = joint.parent else { continue };
            has_end[parent] |= joint.is_named || has_end[index];
            limbs[parent] += if joint.bends { usize::from(has_end[index]) } else { limbs[index] };
        }
    }

    fn find_feet(&mut self, ankle: f32) {
        let height = |joint: usize| self.rest[joint].translation.y - self.floor;
        let is_foot = |&joint: &usize| {
            let chain = self.chain(joint);
            self.joints[joint].is_named
                && height(joint) <= ankle
                && chain.len() > 1
                && chain.iter().all(|&above| height(above) > ankle)
        };
        let feet: Vec<(usize, f32)> = (0..self.joints.len()).filter(is_foot).map(|foot| (foot, height(foot))).collect();
        feet.into_iter().for_each(|(foot, height)| self.joints[foot].sole = Some(height.max(0.0)));
    }

    /// Puts a copy of the figure's scene in a pose.
    pub fn pose_scene(&self, pose: &[Local], scene: &mut Scene) {
        let Some(at_rest) = self.scene() else { return };
        for (joint, local) in self.joints.iter().zip(pose) {
            if let (Some(rest), Kind::Transform(own) | Kind::Joint(own) | Kind::Site(own)) =
                (at_rest.nodes[joint.node].transform(), &mut scene.nodes[joint.node].kind)
            {
                (_, own.rotation, own.scale) = joint.parts(local);
                own.translation = rest.translation + local.shift;
            }
        }
    }

    /// For each node of the scene, the joint that it is, or else the nearest above it.
    pub fn carriers(&self) -> Vec<Option<usize>> {
        let Some(scene) = self.scene() else { return (0..self.joints.len()).map(Some).collect() };
        let mut carriers: Vec<Option<usize>> = vec![None; scene.nodes.len()];
        self.joints.iter().enumerate().for_each(|(index, joint)| carriers[joint.node] = Some(index));
        for (index, node) in scene.nodes.iter().enumerate() {
            carriers[index] = carriers[index].or(node.parent.and_then(|parent| carriers[parent]));
        }
        carriers
    }
}

/// A name that repeats, or is missing, takes its node's number.
fn joints(scene: &Scene) -> Vec<Joint> {
    let has_skeleton = scene.nodes.iter().any(|node| matches!(node.kind, Kind::Joint(_)));
    let (mut joints, mut carriers, mut taken) = (Vec::<Joint>::new(), Vec::new(), HashSet::new());
    for (index, node) in scene.nodes.iter().enumerate() {
        let parent: Option<usize> = node.parent.and_then(|parent| carriers[parent]);
        carriers.push(node.transform().map(|_| joints.len()).or(parent));
        let Some(own) = node.transform() else { continue };
        let given = node.body_name.as_deref().or(node.name.as_deref()).filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| format!("{}#{index}", node.type_name), str::to_owned);
        while !taken.insert(name.clone()) {
            name += &format!("#{index}");
        }
        let above = parent.and_then(|parent| scene.nodes[joints[parent].node].transform());
        let origin = own.translation + own.center - above.map_or(Vec3::ZERO, |above| above.center);
        joints.push(Joint {
            is_named: given.is_some(),
            limits: node.limits.as_deref().map(|limits| limits.map(|radians| radians.map(f32::to_degrees))),
            scale: own.scale,
            scale_axes: own.scale_orientation,
            bends: if has_skeleton { matches!(node.kind, Kind::Joint(_)) } else { given.is_some() },
            ..Joint::new(name, parent, index, origin, own.rotation)
        });
    }
    joints
}
