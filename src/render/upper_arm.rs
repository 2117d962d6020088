//! The upper arms of a signer who uses two hands. A rig ends at the elbow, and from above that would be in the picture.

use glam::{Quat, Vec3};

use super::{Lens, Look, Model};
use crate::curve::smoothstep;
use crate::motion::HandPose;
use crate::rig::{Capsule, Frame, HandRole, Rig, Role};
use crate::skin::Mesh;

/// Lengths are in hand lengths. From midway between the elbows, on average, to the right shoulder.
const SHOULDER: Vec3 = Vec3::new(-0.98, 1.34, -0.48);
/// From the elbow: where it begins to fade, about at the shoulder, and where it has gone.
const FADE: [f32; 2] = [1.55, 2.0];
/// Its girth at the far end, against the elbow's.
const SWELLING: f32 = 1.22;
/// The cosines, off the front, between which it comes into view. From the side or behind, it would hide the hands.
const FACING: [f32; 2] = [0.52, 0.62];

/// One upper arm as a lens shows it, in the space that its hand is posed in.
pub struct UpperArm {
    /// At the elbow, with y toward the shoulder.
    pub frame: Frame,
    pub opacity: f32,
}

impl UpperArm {
    pub fn of(rig: &Rig, lens: &Lens, (role, pose): (HandRole, &HandPose)) -> Option<Self> {
        let stance = pose.stance.filter(|stance| stance.shows_arms)?;
        let frames = pose.frames(rig);
        let [root, elbow, wrist] = [Role::Elbow, Role::Forearm, Role::Wrist].map(|role| frames[rig.joint(role)].origin);
        let elbows = role.point(stance.wrists - stance.forearms * root.distance(wrist));
        let heading = (elbows + SHOULDER * rig.hand_length() - elbow).normalize_or(Vec3::Y);
        let opacity = smoothstep(FACING[0], FACING[1], lens.to_view.inverse().transform_vector3(Vec3::Z).z);
        let frame = Frame { rotation: Quat::from_rotation_arc(Vec3::Y, heading), origin: elbow };
        (opacity > 0.0).then_some(Self { frame, opacity })
    }

    /// In its own frame.
    pub fn capsule(rig: &Rig) -> Capsule {
        let forearm = &rig.solids[rig.bone(Role::Forearm)];
        let radius = forearm.capsule.radii[0] * forearm.breadth[0].max(1.0);
        Capsule { ends: [Vec3::ZERO, Vec3::Y * Self::fade(rig)[1]], radii: [radius, SWELLING * radius] }
    }

    /// In metres along it.
    pub fn fade(rig: &Rig) -> [f32; 2] {
        FADE.map(|length| length * rig.hand_length())
    }
}

impl Model {
    /// The bone after its own, if it is a grown skin and the shader has room for one more.
    pub(super) fn upper_arm_bone(&self) -> Option<usize> {
        let bone = self.mesh.bones.len();
        (!self.mesh.is_own && self.look != Look::Bones && bone < super::uniforms::MAX_BONES).then_some(bone)
    }

    /// An upper arm in its colours.
    pub(super) fn upper_arm(&self) -> Self {
        let mesh = self.upper_arm_bone().map(|bone| Mesh::limb(UpperArm::capsule(&self.rig), bone));
        Self::of_mesh(self.rig.usual(), mesh.unwrap_or_default().into(), self.look, self.detail, self.tone)
    }
}
