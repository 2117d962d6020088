//! What the shader needs to know of one hand in one frame.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec3Swizzles, Vec4};

use super::lens::{CUFF, Shown, WAIST};
use super::upper_arm::UpperArm;
use super::{Look, Model, Shot, occluders};
use crate::motion::HandPose;
use crate::rig::{Capsule, Digit, Frame, HandRole, Hands, MAX_SOLIDS, Role};
use crate::skin::{Bone, Detail};

/// Toward each light, as the viewer has it, so that every view is well lit.
const KEY: Vec3 = Vec3::new(-0.36, 0.52, 0.78);
const FILL: Vec3 = Vec3::new(0.75, -0.1, 0.65);
/// Every joint of a rig, and the halves.
pub const MAX_BONES: usize = 80;
/// As the elbow rises through these heights, in hand lengths, the forearm comes to fade out toward it. Its end would
/// otherwise be in the picture.
const FADING_LIFT: [f32; 2] = [0.2, 0.45];
/// The shares of the way from the elbow to the wrist at which it has gone, and at which it is whole.
const FADE: [f32; 2] = [0.1, 0.6];
/// The same for two hands, wherever their upper arms are not shown.
const FADE_OF_TWO: [f32; 2] = [0.08, 0.38];

/// `Scene` of `hand.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    to_clip: Mat4,
    eye: Vec4,
    fill: Vec4,
    up: Vec4,
    nail: Vec4,
    haze: [Vec4; 2],
    elbow: Vec4,
    upper_arm: Vec4,
    cuff: Vec4,
    bones: [[[Vec4; 2]; 16]; MAX_BONES / 16],
    capsules: [[[Vec4; 3]; MAX_SOLIDS]; 2],
}

pub fn has_bit(joints: u64, joint: usize) -> bool {
    joints.unbounded_shr(joint as u32) & 1 == 1
}

/// What shades a hand, in the space that it is posed in. Where one mesh has both hands, it takes all of both.
pub fn shade(model: &Model, shot: &Shot, (role, pose): (HandRole, &HandPose)) -> Vec<(Capsule, f32)> {
    let rig = &*model.rig;
    let hidden = if role == HandRole::Active { shot.hidden_joints } else { 0 };
    let mut all: Vec<_> = occluders::placed(rig, &pose.frames(rig), hidden).collect();
    for (_, other) in shot.pose.iter().filter(|(other, _)| *other != role) {
        let frames = other.frames(rig);
        let capsules: Vec<_> = if model.has_both_hands() {
            occluders::placed(rig, &frames, 0).collect()
        } else {
            occluders::outline(rig, &frames).into()
        };
        all.extend(capsules.into_iter().map(|(capsule, strength)| (capsule.on(HandRole::Base), strength)));
    }
    all
}

/// The cosine to the eye below which a vertex needs no shade. The larger its triangles, the further round they reach.
fn least_facing(model: &Model, shot: &Shot) -> f32 {
    match model.detail {
        _ if model.mesh.is_own => -2.0,
        Detail::Fine => -0.25,
        Detail::Coarse if shot.in_motion => -0.75,
        Detail::Coarse => -0.5,
    }
}

impl Uniforms {
    pub fn has_upper_arm(&self) -> bool {
        self.upper_arm.y > 0.0
    }

    /// Each bone's motion, with the eye as the origin.
    pub fn motions_from_eye(&self) -> [Affine3A; MAX_BONES] {
        std::array::from_fn(|bone| {
            let [rotation, origin] = self.bones.as_flattened()[bone];
            Affine3A::from_rotation_translation(Quat::from_vec4(rotation), (origin - self.eye).truncate())
        })
    }

    pub fn new(
        model: &Model,
        inverse_binds: &[Frame],
        shot: &Shot,
        (role, pose): (HandRole, &HandPose),
        shade: &[(Capsule, f32)],
    ) -> Self {
        let (rig, lens) = (&*model.rig, shot.lens.on(role));
        let (lit, lit_joints) = if role == HandRole::Active { (&shot.lit[..], shot.lit_joints) } else { (&[][..], 0) };
        // Light space keeps the right hand's chirality, so a mirrored view mirrors the lights instead.
        let to_world = lens.to_view.inverse();
        let turn = Quat::from_rotation_arc(to_world.transform_vector3(KEY).normalize(), Vec3::Z);
        let to_light = Frame { rotation: turn, origin: Vec3::ZERO };
        let direction = |seen: Vec3| turn * to_world.transform_vector3(seen).normalize();
        let millimetre = rig.hand_length() / 187.0;
        let mut uniforms = Self {
            to_clip: lens.projection() * (lens.to_view * Affine3A::from_quat(turn.inverse())),
            eye: (turn * to_world.transform_point3(Vec3::ZERO)).extend(lens.pixel_size() / millimetre),
            fill: direction(FILL).extend(millimetre),
            up: direction(Vec3::Y).extend((1.45 * millimetre).max(1.9 * lens.pixel_size()).min(2.3 * millimetre)),
            nail: model.tone.complexion().nail.extend(if shot.background.is_dark() { 0.13 } else { 0.015 }),
            #[cfg(feature = "app")]
            haze: shot.cues.haze_terms(shot.background),
            ..Self::zeroed()
        };
        let frames = pose.frames(rig);
        let [elbow, wrist] = [Role::Elbow, Role::Wrist].map(|role| frames[rig.joint(role)].origin);
        let lift = (pose.shift.y / rig.hand_length() - FADING_LIFT[0]) / (FADING_LIFT[1] - FADING_LIFT[0]);
        // The arms of two hands lie level, so their elbows are never far from the picture.
        let (lift, fade) = if pose.stance.is_some() { (1.0, FADE_OF_TWO) } else { (lift, FADE) };
        uniforms.haze[1].z = if model.mesh.is_own || model.look == Look::Bones { 0.0 } else { lift.clamp(0.0, 1.0) };
        uniforms.upper_arm = Vec4::new(-1.0, 0.0, 0.0, 1.0);
        if let Some((bone, arm)) = model.upper_arm_bone().zip(UpperArm::of(rig, &shot.lens, (role, pose))) {
            let (Frame { rotation, origin }, [whole, gone]) = (to_light.then(&arm.frame), UpperArm::fade(rig));
            uniforms.bones.as_flattened_mut()[bone] = [rotation.into(), origin.extend(0.0)];
            uniforms.upper_arm = Vec4::new(bone as f32, arm.opacity, whole, gone);
            uniforms.haze[1].z *= 1.0 - arm.opacity;
        }
        let mut ends = fade.map(|share| elbow.lerp(wrist, share));
        uniforms.cuff = Vec4::new(1e3, 2e3, 0.0, 0.0);
        match shot.lens.shown {
            Shown::Whole => {}
            Shown::Hands => uniforms.cuff = Vec4::new(CUFF[0], CUFF[1], shot.pose.base.is_none().into(), 0.0),
            Shown::From(waist) => (ends, uniforms.haze[1].z) = ([waist, waist + WAIST].map(|y| Vec3::Y * y), 1.0),
        }
        uniforms.cuff.w = least_facing(model, shot);
        let [gone, whole] = ends.map(|end| turn * end);
        let slope = (whole - gone) / gone.distance_squared(whole);
        uniforms.elbow = slope.extend(-slope.dot(gone));
        let shift = Frame { rotation: Quat::IDENTITY, origin: pose.shift };
        let motions: Vec<Frame> = match rig.character.as_ref().filter(|_| model.mesh.is_own) {
            Some(character) if model.has_both_hands() => shot.pose.motions(rig, character),
            Some(character) => Hands::one(pose.clone()).motions(rig, character),
            None => model
                .mesh
                .frames(rig, &pose.rotations)
                .iter()
                .zip(inverse_binds)
                .map(|(frame, bind)| shift.then(frame).then(bind))
                .collect(),
        };
        for (index, (slot, motion)) in uniforms.bones.as_flattened_mut().iter_mut().zip(&motions).enumerate() {
            let bone = model.mesh.bones.get(index).copied().unwrap_or(Bone { joint: index, half: false });
            // A lit digit fades in across its first free joint.
            let highlight = match rig.joints.get(bone.joint).and_then(|joint| joint.role) {
                _ if has_bit(lit_joints, bone.joint) => 1.0 - 0.5 * f32::from(bone.half),
                Some(Role::Base(Digit::Thumb)) => 0.0,
                Some(Role::Base(digit) | Role::Mid(digit @ Digit::Thumb)) if bone.half && lit.contains(&digit) => 0.3,
                Some(Role::Base(digit) | Role::Mid(digit) | Role::End(digit)) if lit.contains(&digit) => 1.0,
                _ => 0.0,
            };
            let Frame { rotation, origin } = to_light.then(motion);
            *slot = [rotation.into(), origin.extend(highlight)];
        }
        for (slot, &(capsule, strength)) in uniforms.capsules.as_flattened_mut().iter_mut().zip(shade) {
            let capsule = capsule.placed(&to_light);
            let axis = capsule.ends[1] - capsule.ends[0];
            let [in_space, from_light] =
                [axis.length_squared(), axis.xy().length_squared()].map(|square| 1.0 / square.max(1e-10));
            *slot = [
                capsule.ends[0].extend(capsule.radii[0]),
                axis.extend(capsule.radii[1] - capsule.radii[0]),
                Vec4::new(in_space, from_light, strength, 0.0),
            ];
        }
        uniforms
    }
}
