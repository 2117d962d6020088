//! Someone else's hand, or whole figure, driven by a stand-in rig.
//!
//! Standard space is the built-in hand's: metres, a right hand, the palm toward +z. The stand-in lives
//! there, so alphabets, the planner and landmarks treat it as any rig. Each of the file's nodes then
//! follows one carrier: a joint of the stand-in, the upper arm, or the rest of the body. The other arm has
//! carriers of its own after those, which follow the same stand-in in a mirror when a sign takes two hands.

mod adopt;
mod body;
mod mapping;
mod names;
mod surface;

pub use adopt::adopt;
use body::{Body, Limb};
use glam::Affine3A;
pub use surface::Surface;

use super::{Frame, Hand, Hands, Rig, Role, Stance};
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
    carriers: Vec<u8>,
    /// For each node, whether it is a joint or holds one.
    pub skeleton: Vec<bool>,
    /// Each joint of the stand-in in the file's own pose, in standard space.
    pub binds: Vec<Frame>,
    body: Option<Body>,
    pub other: Option<OtherArm>,
    /// In standard space, in the file's own pose.
    pub surface: Surface,
    /// Whether the surface covers the fingers. Some skeletons have only a marker at each joint.
    pub has_flesh: bool,
}

/// The arm that is a base hand's.
#[derive(Debug)]
pub struct OtherArm {
    /// Its first carrier. From there on its fields are as the character's own.
    pub first: usize,
    pub driven: Vec<Option<usize>>,
    pub binds: Vec<Frame>,
    limb: Option<Limb>,
}

impl Character {
    /// How each carrier moves from the file's own pose, given the stand-in's joints for each hand.
    pub fn motions(&self, rig: &Rig, frames: &Hands<Vec<Frame>>, stance: Option<Stance>) -> Vec<Frame> {
        let (forearm, placement) = (rig.joint(Role::Forearm), self.body.as_ref().map(|body| body.placement(stance)));
        let of_arm = |frames: &[Frame], side: Hand, binds: &[Frame], driven: &[Option<usize>], limb: Option<Limb>| {
            let mut motions: Vec<Frame> =
                frames.iter().zip(binds).map(|(&frame, bind)| side.frame(frame).then(&bind.inverse())).collect();
            let [upper, lower] = match limb.zip(placement) {
                Some((limb, placement)) => limb.motions(&placement, &motions[forearm]),
                // Whatever a lone hand is fixed to goes along with it.
                None => [if driven[forearm].is_some() { forearm } else { rig.joint(Role::Wrist) }, forearm]
                    .map(|joint| motions[joint]),
            };
            motions[forearm] = lower;
            motions.push(upper);
            motions
        };
        let limb = self.body.as_ref().map(|body| body.limb);
        let mut motions = of_arm(&frames.active, Hand::Right, &self.binds, &self.driven, limb);
        let rest = placement.unwrap_or(motions[rig.joints.len()]);
        motions.push(rest);
        if let Some(OtherArm { binds, driven, limb, .. }) = &self.other {
            let signing = frames.base.as_ref().map(|frames| of_arm(frames, Hand::Left, binds, driven, *limb));
            motions.extend(signing.unwrap_or_else(|| vec![rest; driven.len()]));
        }
        motions
    }

    /// What carries a node. The other arm goes with the body, unless it `has_base`.
    pub fn carrier(&self, node: usize, has_base: bool) -> usize {
        usize::from(self.carriers[node]).min(if has_base { usize::MAX } else { self.driven.len() })
    }

    /// Whether a base hand can be shown: its own, or else a lone hand again in a mirror.
    pub fn can_show_two_hands(&self) -> bool {
        self.other.is_some() || self.body.is_none()
    }

    /// Whether it is a lone hand, with no surface fixed to it that its own joints do not carry.
    pub fn is_loose(&self, rig: &Rig) -> bool {
        let is_own =
            |point: &surface::Point| point.carriers.iter().all(|&carrier| usize::from(carrier) < rig.joints.len());
        self.body.is_none() && self.surface.points.iter().all(is_own)
    }

    /// From the space that the hand is posed in back to the file's world, in which a body stays where it stood.
    pub fn to_file(&self, stance: Option<Stance>) -> Affine3A {
        self.to_standard.inverse()
            * self.body.as_ref().map_or(Affine3A::IDENTITY, |body| body.placement(stance).inverse().matrix())
    }
}
