//! The hand as a figure.

use std::sync::Arc;

use glam::Vec3;

use super::{Body, Figure, FigurePose, Joint, Local};
use crate::motion::HandPose;
use crate::rig::{Angles, Rig, Role};

/// From the elbow down to the floor, in hand lengths: room for the arm to dip.
const ELBOW_ROOM: f32 = 0.4;

fn limits(rig: &Rig, role: Role) -> [Vec3; 2] {
    let [starts, ends] = [rig.limits(role).map(|range| *range.start()), rig.limits(role).map(|range| *range.end())]
        .map(|angles| Local::angles_of(Angles(angles)));
    [starts.min(ends), starts.max(ends)]
}

impl Figure {
    pub fn of_hand(rig: Arc<Rig>) -> Self {
        let joint = |(index, joint): (usize, &crate::rig::Joint)| Joint {
            limits: joint.role.map(|role| limits(&rig, role)),
            bends: !matches!(joint.role, None | Some(Role::Palm(_))),
            branches: joint.role == Some(Role::Wrist),
            ..Joint::new(joint.name.clone(), joint.parent, index, joint.rest.origin, joint.rest.rotation)
        };
        let (joints, length) = (rig.joints.iter().enumerate().map(joint).collect(), rig.hand_length());
        let mut figure = Self { joints, floor: 0.0, size: 2.4 * length, rest: Vec::new(), body: Body::Hand(rig) };
        figure.rest = figure.place(&figure.at_rest());
        figure.floor = figure.rest[0].translation.y - ELBOW_ROOM * length;
        figure
    }
}

impl HandPose {
    /// The hand's pose in a pose of its figure.
    pub fn of(pose: &[Local]) -> Self {
        Self { rotations: pose.iter().map(Local::rotation).collect(), shift: pose[0].shift, stance: None }
    }

    pub fn on_figure(&self) -> FigurePose {
        let local = |&rotation| Local { angles: Local::angles_of(Angles::of(rotation)), ..Local::REST };
        let mut pose: FigurePose = self.rotations.iter().map(local).collect();
        pose[0].shift = self.shift;
        pose
    }
}
