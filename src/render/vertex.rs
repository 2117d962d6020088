//! A model's vertices, laid out for the shader.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::{Look, Model};
use crate::motion::HandPose;
use crate::rig::{Character, Role};
use crate::skin::Vertex;
use crate::store::IS_FIRST_MODULE;

/// Hand lengths from the wrist that stand for all that is past the elbow.
const BEYOND: f32 = 4.0;

/// `Vertex` of `hand.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ShaderVertex {
    pub position: Vec3,
    normal: Vec3,
    pub bones: [u8; 4],
    pub weights: [f32; 4],
    colour: [f32; 4],
    marks: [f32; 4],
    arm: [f32; 2],
}

impl ShaderVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Uint8x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x2],
    };
}

impl Model {
    /// The character, if it is drawn in its own materials.
    pub(super) fn dressed(&self) -> Option<&Character> {
        self.rig.character.as_deref().filter(|_| !IS_FIRST_MODULE && self.mesh.is_own && self.look == Look::Skin)
    }

    pub fn shader_vertices(&self) -> Vec<ShaderVertex> {
        let (vertices, arm) = (self.mesh.vertices.iter().zip(self.colours()), self.along_arm());
        let mut all: Vec<ShaderVertex> = vertices
            .map(|(vertex, colour)| ShaderVertex {
                position: vertex.position,
                normal: vertex.normal,
                bones: vertex.bones,
                weights: vertex.weights,
                colour: colour.extend(vertex.marks.nail_along).into(),
                marks: [vertex.marks.crease, vertex.marks.crease_depth, vertex.marks.crease_spread, vertex.marks.nail],
                arm: arm(vertex),
            })
            .collect();
        for (vertex, point) in all.iter_mut().zip(self.dressed().into_iter().flat_map(|it| &it.surface.points)) {
            let (tint, place) = point.paint;
            (vertex.colour, vertex.marks) = (tint.into(), [place.x, place.y, 0.0, 0.0]);
        }
        all
    }

    /// Gives a vertex's hand lengths from the wrist toward the elbow, and 1 if it is on a figure's other arm.
    fn along_arm(&self) -> impl Fn(&Vertex) -> [f32; 2] {
        let (rig, mesh) = (&*self.rig, &self.mesh);
        let (character, rest) = (rig.character.as_deref().filter(|_| mesh.is_own), HandPose::rest(rig).frames(rig));
        let ([forearm, wrist], length) = ([Role::Forearm, Role::Wrist].map(|role| rig.joint(role)), rig.hand_length());
        move |vertex| {
            let bone = usize::from(vertex.bones[0]);
            let other = character.and_then(|it| it.other.as_ref()).filter(|other| bone >= other.first);
            let (joint, binds) = match (other, character) {
                (Some(other), _) => (bone - other.first, &other.binds),
                (None, Some(character)) => (bone, &character.binds),
                (None, None) => (mesh.bones.get(bone).map_or(usize::MAX, |bone| bone.joint), &rest),
            };
            // A lone hand's stub of an arm may be fixed to anything.
            let is_beyond = joint >= rig.joints.len() && character.is_none_or(Character::has_body);
            let toward_elbow = binds[if joint == forearm { forearm } else { wrist }].rotation * Vec3::NEG_Y;
            let along = (vertex.position - binds[wrist].origin).dot(toward_elbow) / length;
            [if is_beyond { BEYOND } else { along }, other.is_some().into()]
        }
    }
}
