//! A scene that has a hand can spell with it.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{Figure, FigurePose, Local};
use crate::motion::SignerPose;
use crate::rig::{Digit, Hand, Idle, Rig, Role};

impl Figure {
    /// The figure's pose when it shows a `signer`'s pose of `rig`, which is the figure's own or a stand-in for its hands.
    pub fn showing(&self, rig: &Rig, signer: &SignerPose) -> FigurePose {
        let Some(character) = rig.character.as_ref().filter(|_| self.scene().is_some()) else {
            return signer.active.on_figure();
        };
        let (motions, idle) = (signer.motions_in_file(rig, character), signer.base.is_none().then_some(Idle::Unmoved));
        let carrier = |joint: usize| character.carrier(self.joints[joint].node, idle);
        let wanted = |joint: usize| motions[carrier(joint)] * self.rest[joint];
        let mut pose = self.at_rest();
        for (index, (joint, local)) in self.joints.iter().zip(&mut pose).enumerate() {
            let above = joint.parent.map_or(Affine3A::IDENTITY, wanted) * joint.mount(&Local::REST);
            let change = above.inverse() * wanted(index);
            if joint.parent.map(carrier) != Some(carrier(index)) && change.is_finite() {
                local.shift = joint.rotation * Vec3::from(change.translation);
                local.turn_to(Quat::from_mat3(&(Mat3::from(change.matrix3) * joint.stretch(&Local::REST).inverse())));
            }
        }
        pose
    }

    /// Fingers curl toward their palm, which only a hand's anatomy can tell.
    pub(super) fn hinge_fingers(&mut self, file: &str) {
        let Some(scene) = self.scene().cloned() else { return };
        let carriers = self.carriers();
        for rig in [Hand::Right, Hand::Left].into_iter().filter_map(|hand| Rig::within(&scene, file, hand).ok()) {
            let Some(character) = &rig.character else { continue };
            // The bones inside a palm stay out of a finger's chain.
            let own = |role| character.driven[rig.joint(role)].and_then(|node| carriers[node]);
            for (knuckle, wrist) in
                Digit::ALL.into_iter().filter_map(|digit| own(Role::Base(digit)).zip(own(Role::Wrist)))
            {
                let palm: Vec<usize> = self.lineage(knuckle).skip(1).take_while(|&above| above > wrist).collect();
                palm.into_iter().for_each(|joint| self.joints[joint].bends = false);
            }
            for role in Digit::ALL.into_iter().flat_map(|digit| [Role::Mid(digit), Role::End(digit)]) {
                let Some(joint) = own(role) else { continue };
                let to_joint = (character.to_standard * self.rest[joint]).inverse();
                let [along, palm] = [Vec3::Y, Vec3::Z]
                    .map(|axis| to_joint.transform_vector3(character.binds[rig.joint(role)].rotation * axis));
                self.joints[joint].hinge = along.cross(palm).try_normalize();
            }
        }
    }
}
