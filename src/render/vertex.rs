//! A model's vertices, laid out for the shader.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::Model;

/// `Vertex` of `hand.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ShaderVertex {
    position: Vec3,
    normal: Vec3,
    bones: [u8; 4],
    weights: [f32; 4],
    colour: [f32; 4],
    marks: [f32; 4],
}

impl ShaderVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Uint8x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4],
    };
}

impl Model {
    pub fn shader_vertices(&self) -> Vec<ShaderVertex> {
        let vertices = self.mesh.vertices.iter().zip(self.colours());
        vertices
            .map(|(vertex, colour)| ShaderVertex {
                position: vertex.position,
                normal: vertex.normal,
                bones: vertex.bones,
                weights: vertex.weights,
                colour: colour.extend(vertex.marks.nail_along).into(),
                marks: [vertex.marks.crease, vertex.marks.crease_depth, vertex.marks.crease_spread, vertex.marks.nail],
            })
            .collect()
    }
}
