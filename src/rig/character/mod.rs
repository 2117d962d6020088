//! Someone else's hand, or whole figure, driven by a stand-in rig.
//!
//! Standard space is the built-in hand's: metres, a right hand, the palm toward +z. The stand-in lives
//! there, so alphabets, the planner and landmarks treat it as any rig. Each of the file's nodes then
//! follows one carrier: a joint of the stand-in, the upper arm, or the rest of the body.

mod adopt;
mod body;
mod mapping;
mod names;
mod surface;

pub use adopt::adopt;
use body::Body;
use glam::Affine3A;
pub use surface::Surface;

use super::{Frame, Hand, Rig, Role};
use crate::scene::Scene;

#[derive(Debug)]
pub struct Character {
    pub scene: Scene,
    /// Which hand it is in the file.
    pub side: Hand,
    /// From the file's world.
    pub to_standard: Affine3A,
    /// For each carrier but the body, the node that it drives, if there is one.
    pub driven: Vec<Option<usize>>,
    /// For each node, its carrier.
    pub carriers: Vec<u8>,
    /// For each node, whether it is a joint or holds one.
    pub skeleton: Vec<bool>,
    /// Each joint of the stand-in in the file's own pose, in standard space.
    pub binds: Vec<Frame>,
    body: Option<Body>,
    /// In standard space, in the file's own pose.
    pub surface: Surface,
    /// Whether the surface covers the fingers. Some skeletons have only a marker at each joint.
    pub has_flesh: bool,
}

impl Character {
    /// How each carrier moves from the file's own pose, given the stand-in's joints in the world.
    pub fn motions(&self, rig: &Rig, frames: &[Frame]) -> Vec<Frame> {
        let mut motions: Vec<Frame> =
            frames.iter().zip(&self.binds).map(|(frame, bind)| frame.then(&bind.inverse())).collect();
        let forearm = rig.joint(Role::Forearm);
        match &self.body {
            Some(body) => {
                let [upper, lower] = body.arm(&motions[forearm]);
                motions[forearm] = lower;
                motions.extend([upper, body.placement]);
            }
            // Whatever a lone hand is fixed to goes along with it.
            None => motions
                .extend([motions[if self.driven[forearm].is_some() { forearm } else { rig.joint(Role::Wrist) }]; 2]),
        }
        motions
    }

    /// Whether it is a lone hand, with no surface fixed to it that its own joints do not carry.
    pub fn is_loose(&self, rig: &Rig) -> bool {
        let is_own =
            |point: &surface::Point| point.carriers.iter().all(|&carrier| usize::from(carrier) < rig.joints.len());
        self.body.is_none() && self.surface.points.iter().all(is_own)
    }

    /// From the space that the hand is posed in back to the file's world, in which a body stays where it stood.
    pub fn to_file(&self) -> Affine3A {
        self.to_standard.inverse()
            * self.body.as_ref().map_or(Affine3A::IDENTITY, |body| body.placement.inverse().matrix())
    }
}
