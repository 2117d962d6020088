//! All of a scene's meshes, in one vertex buffer and one index buffer.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Presentation;
use crate::diagnostic::{Error, Result};
use crate::render::Gpu;
use crate::scene::{Arrangement, Influence, Mesh, Scene, Shape, Target};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    colour: [u8; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
    };
}

/// A mesh, and the skin that has a copy of its own, if any.
pub type Body = (usize, Option<usize>);

pub struct Stretch {
    first_vertex: usize,
    /// They count from the start of the whole buffer, since WebGL2 has no base vertex.
    pub indices: Range<u32>,
    pub is_translucent: bool,
}

pub struct Vertices {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub stretches: HashMap<Body, Stretch>,
    /// The bodies whose vertices change, and the arrangement's revision when they were last sent.
    moving: Vec<Body>,
    revision: Option<u64>,
}

pub fn body_of(shape: Shape) -> Body {
    (shape.mesh, shape.skin)
}

fn vertices_of<'a>(mesh: &'a Mesh, positions: &'a [Vec3], normals: &'a [Vec3]) -> impl Iterator<Item = Vertex> + 'a {
    positions.iter().zip(normals).enumerate().map(|(n, (&position, &normal))| Vertex {
        position,
        normal,
        uv: mesh.uvs.get(n).copied().unwrap_or_default(),
        colour: (mesh.colours.get(n).unwrap_or(&Vec4::ONE) * 255.0).round().to_array().map(|channel| channel as u8),
    })
}

impl Vertices {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Result<Self> {
        let bodies: BTreeSet<Body> = scene.shapes().map(|(_, shape)| body_of(shape)).collect();
        let bytes =
            |mesh: &Mesh| size_of::<Vertex>() * mesh.positions.len().max(mesh.triangles.len() + mesh.lines.len());
        if bodies.iter().map(|body| bytes(&scene.meshes[body.0]) as u64).sum::<u64>()
            > gpu.device.limits().max_buffer_size
        {
            return Err(Error::new("the scene has more vertices than the graphics adapter can hold"));
        }
        // A buffer may not be empty.
        let (mut vertices, mut indices, mut stretches) = (vec![Vertex::zeroed()], vec![0], HashMap::new());
        for &body in &bodies {
            let (mesh, first_vertex, start) = (&scene.meshes[body.0], vertices.len(), indices.len() as u32);
            let own = mesh.triangles.as_flattened().iter().chain(mesh.lines.as_flattened());
            indices.extend(own.map(|&vertex| vertex + first_vertex as u32));
            vertices.extend(vertices_of(mesh, &mesh.positions, &mesh.normals));
            let is_translucent = mesh.colours.iter().any(|colour| colour.w < 1.0);
            stretches.insert(body, Stretch { first_vertex, indices: start..indices.len() as u32, is_translucent });
        }
        let targets = scene.animation.channels.iter().map(|channel| channel.target);
        let morphed: BTreeSet<_> =
            targets.filter_map(|to| if let Target::Mesh(mesh) = to { Some(mesh) } else { None }).collect();
        Ok(Self {
            vertices: gpu
                .buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST),
            indices: gpu.buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            stretches,
            moving: bodies.into_iter().filter(|(mesh, skin)| skin.is_some() || morphed.contains(mesh)).collect(),
            revision: None,
        })
    }

    /// Sends skins and morphs as they now stand. Skinning on the processor needs no limit on joints.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, arrangement: &Arrangement, presentation: Option<&Presentation>) {
        if self.revision.replace(arrangement.revision) == Some(arrangement.revision) {
            return;
        }
        for body in &self.moving {
            let mesh = &scene.meshes[body.0];
            let vertices: Vec<Vertex> = match body.1 {
                Some(skin) => {
                    let normals = scene.skins[skin].normals(&mesh.normals, &arrangement.world);
                    let (own, vertices) = (&scene.skins[skin], vertices_of(mesh, &arrangement.skinned[skin], &normals));
                    let lit: Vec<f32> =
                        own.joints.iter().map(|&node| Presentation::lights_up(presentation, node).into()).collect();
                    let tinted = |(mut vertex, pull): (Vertex, &Influence)| {
                        let share: f32 = pull
                            .joints
                            .iter()
                            .zip(pull.weights)
                            .map(|(&joint, weight)| lit[joint as usize] * weight)
                            .sum();
                        let tint = Vec3::ONE.lerp(Presentation::HIGHLIGHT, share);
                        (0..3).for_each(|at| vertex.colour[at] = (f32::from(vertex.colour[at]) * tint[at]) as u8);
                        vertex
                    };
                    vertices.zip(&*own.influences).map(tinted).collect()
                }
                None => vertices_of(mesh, &mesh.positions, &mesh.normals).collect(),
            };
            let offset = self.stretches[body].first_vertex * size_of::<Vertex>();
            gpu.queue.write_buffer(&self.vertices, offset as u64, bytemuck::cast_slice(&vertices));
        }
    }
}
