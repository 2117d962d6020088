//! The way from one pose to another.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::pose::{HandPose, Velocity};
use super::route::{Channel, Route};
use crate::curve::{Ease, tangent_weights};
use crate::rig::{Digit, Rig, Role};

/// An eased slerp of every joint.
#[derive(Clone, Debug)]
pub struct Blend {
    pub from: HandPose,
    pub to: HandPose,
    /// The whole way, as a velocity over one second.
    pub stride: Velocity,
    pub ease: Ease,
    pub seconds: f32,
    /// The velocity at each end, where it is not at rest.
    pub flow: [Option<Velocity>; 2],
    /// How far the arm swings aside at mid-move, in metres.
    pub swing: Vec3,
}

impl Blend {
    pub fn new(from: HandPose, to: HandPose, ease: Ease, seconds: f32) -> Self {
        Self { stride: to.since(&from, 1.0), from, to, ease, seconds, flow: [None, None], swing: Vec3::ZERO }
    }

    /// Fills `pose` with the one that `route` passes at `progress`, 0 to 1.
    pub fn pose_along(&self, rig: &Rig, route: &Route, progress: f32, pose: &mut HandPose) {
        let departure = route.at(progress);
        for (index, joint) in rig.joints.iter().enumerate() {
            let lead = match joint.role {
                Some(Role::Base(digit) | Role::Mid(digit) | Role::End(digit)) => departure[Channel::Lead.of(digit)],
                _ => 0.0,
            };
            pose.rotations[index] =
                self.from.rotations[index] * Quat::from_scaled_axis(self.stride.spins[index] * (progress + lead));
        }
        pose.shift = self.from.shift + self.stride.shift * progress + self.swing * (PI * progress).sin();
        for (end, velocity) in self.flow.iter().enumerate() {
            if let Some(velocity) = velocity {
                pose.advance(velocity, tangent_weights(self.ease.time(progress))[end] * self.seconds);
            }
        }
        for digit in Digit::ALL {
            for channel in Channel::ALL {
                let radians = departure[channel.of(digit)];
                let Some((role, angle)) = channel.angle(digit).filter(|_| radians != 0.0) else { continue };
                let rotation = &mut pose.rotations[rig.joint(role)];
                // Flex comes first in a joint's rotation and spread after it, so these add to its angles.
                *rotation = if angle == 0 {
                    Quat::from_rotation_x(radians) * *rotation
                } else {
                    *rotation * Quat::from_rotation_z(-radians)
                };
            }
        }
    }
}

/// A blend, and the route that its digits take.
#[derive(Clone, Debug)]
pub struct Move {
    pub blend: Blend,
    pub route: Route,
    /// If the planner found no clear route, the metres by which this one takes the hand through itself.
    pub overlap: Option<f32>,
}

impl Move {
    /// A move that the planner has not looked at.
    pub fn along(blend: Blend, route: Route) -> Self {
        Self { blend, route, overlap: None }
    }

    /// The pose after the share `time` of the move.
    pub fn at(&self, rig: &Rig, time: f32) -> HandPose {
        if time >= 1.0 {
            return self.blend.to.clone();
        }
        let mut pose = self.blend.from.clone();
        if time > 0.0 {
            self.blend.pose_along(rig, &self.route, self.blend.ease.progress(time), &mut pose);
        }
        pose
    }
}
