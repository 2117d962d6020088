//! Someone else's hand, or whole figure, driven by a stand-in rig.
//!
//! Standard space is the built-in hand's: metres, a right hand, the palm toward +z. The stand-in lives
//! there, so alphabets, the planner and landmarks treat it as any rig. Each of the file's nodes then
//! follows one carrier: a joint of the stand-in, the upper arm, or the rest of the body. The other arm has
//! carriers of its own after those, which follow the same stand-in in a mirror when a sign takes two hands.

mod adopt;
mod avatar;
mod body;
mod flesh;
mod mapping;
mod names;
mod patches;
mod stand_in;
mod surface;

pub use adopt::adopt;
pub use avatar::avatar;
use body::{Body, Limb};
use glam::Affine3A;
use patches::Patches;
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
    patches: Patches,
    /// Metres by which its fingers stand out of the stand-in's.
    #[cfg_attr(not(feature = "render"), expect(dead_code, reason = "it is only framed"))]
    pub proud: f32,
}

/// The arm that is a base hand's.
#[derive(Debug)]
pub struct OtherArm {
    /// Its first carrier. From there on its fields are as the character's own.
    pub first: usize,
    pub driven: Vec<Option<usize>>,
    pub binds: Vec<Frame>,
    limb: Option<Limb>,
    /// The carrier that takes its whole hand along while it hangs at rest.
    forearm: usize,
}

/// What a figure does with the arm that does not sign.
#[derive(Clone, Copy, Debug)]
pub enum Idle {
    Hanging,
    /// It goes with the body, for an animator to pose.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the editor poses a figure"))]
    Unmoved,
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
            let hanging = self.body.as_ref().zip(*limb).map(|(body, limb)| body.hanging(&limb, &rest));
            let [upper, lower] = hanging.unwrap_or([rest; 2]);
            motions.extend(signing.unwrap_or_else(|| [vec![lower; driven.len() - 1], vec![upper]].concat()));
        }
        motions
    }

    /// Metres between the mesh of some of the stand-in's `joints` and that of others, with the hand in these `frames`.
    /// It is negative where they lie in each other.
    pub fn gap(&self, rig: &Rig, frames: Vec<Frame>, joints: [&[usize]; 2]) -> Option<f32> {
        let motions = self.has_flesh.then(|| self.motions(rig, &Hands::one(frames), None))?;
        let [ours, theirs] = joints.map(|joints| self.patches.placed(&self.surface, joints, Some(&motions)));
        patches::gap(&ours, &theirs)
    }

    /// What carries a node. An other arm that is `Idle` takes no part in the signs.
    pub fn carrier(&self, node: usize, idle: Option<Idle>) -> usize {
        let (own, body) = (usize::from(self.carriers[node]), self.driven.len());
        match (self.other.as_ref().filter(|_| own > body), idle) {
            (Some(other), Some(Idle::Hanging)) if other.limb.is_some() && self.body.is_some() => {
                if own == other.first + other.driven.len() - 1 { own } else { other.forearm }
            }
            (Some(_), Some(_)) => body,
            _ => own,
        }
    }

    /// The box round a figure from the waist up, in the space that the hand is posed in.
    #[cfg(feature = "render")]
    pub fn trunk(&self, stance: Option<Stance>) -> Option<[glam::Vec3; 2]> {
        self.body.as_ref().filter(|_| self.has_flesh).map(|body| body.bounds(stance))
    }

    /// Whether a base hand can be shown: its own, or else a lone hand again in a mirror.
    pub fn can_show_two_hands(&self) -> bool {
        self.other.is_some() || self.body.is_none()
    }

    /// Whether it is a figure that stays where it stands.
    pub fn has_body(&self) -> bool {
        self.body.is_some()
    }

    /// Whether it is a whole VRM figure, which rests in the T-pose that VRM animations start from.
    pub fn is_avatar(&self) -> bool {
        self.has_body() && self.scene.humanoid.values().any(|bone| &**bone == "hips")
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
