//! Draws one scene, frame after frame.

use glam::Vec3;

use super::batches::Batches;
use super::lighting::{Lighting, Uniforms};
use super::pipelines::{DEPTH, Pipelines};
use super::textures::Textures;
use super::vertices::Vertices;
use super::{Eye, Presentation};
use crate::diagnostic::Result;
use crate::render::attachments::Attachments;
use crate::render::floor::{FloorPainter, Sight};
use crate::render::{Gpu, Target};
use crate::scene::{Arrangement, Scene};

/// Behind a scene with no Background. Such scenes are made for black; this also shows what is black in them.
const BACKGROUND: Vec3 = Vec3::splat(0.13);

pub struct SceneRenderer {
    gpu: Gpu,
    pipelines: Pipelines,
    vertices: Vertices,
    textures: Textures,
    uniforms: wgpu::Buffer,
    frame: wgpu::BindGroup,
    attachments: Attachments,
    floor: FloorPainter,
}

impl SceneRenderer {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Result<Self> {
        let pipelines = Pipelines::new(&gpu.device);
        let uniforms =
            gpu.buffer(&[0; size_of::<Uniforms>()], wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let entries = [wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }];
        let frame = wgpu::BindGroupDescriptor { label: None, layout: &pipelines.frame, entries: &entries };
        Ok(Self {
            gpu: gpu.clone(),
            vertices: Vertices::new(gpu, scene)?,
            textures: Textures::new(gpu, scene, &pipelines.texture),
            frame: gpu.device.create_bind_group(&frame),
            uniforms,
            pipelines,
            attachments: Attachments::new(gpu, DEPTH, 0.0),
            floor: FloorPainter::default(),
        })
    }

    pub fn is_on(&self, gpu: &Gpu) -> bool {
        self.gpu.is(gpu)
    }

    /// Records a frame of the scene that it was made for. Submit `encoder` before the next, which reuses the uniforms.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (scene, arrangement): (&Scene, &Arrangement),
        (eye, presentation): (&Eye, Option<&Presentation>),
        target: &Target,
        anti_aliased: bool,
    ) {
        let lighting = Lighting::new(scene, arrangement, eye, presentation);
        let batches =
            Batches::new(scene, arrangement, (eye, presentation), &lighting.reach, (&self.vertices, &self.textures));
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&lighting.uniforms));
        self.vertices.follow(&self.gpu, scene, arrangement, presentation);

        let [r, g, b] = lighting.background.unwrap_or(BACKGROUND).as_dvec3().into();
        let clear = presentation.map_or(wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), |presentation| {
            presentation.background.clearing()
        });
        let (mut pass, samples) = self.attachments.begin(encoder, target, eye.size, clear, anti_aliased);
        if let Some(&Presentation { background, ref cues, .. }) = presentation {
            let sight = Sight { world_to_clip: eye.world_to_clip(), eye: eye.matrix.translation.into(), background };
            self.floor.draw(&self.gpu, &mut pass, (samples, target.format(), DEPTH), cues, &sight);
        }
        if batches.draws.is_empty() {
            return;
        }

        let instances = self.gpu.buffer(bytemuck::cast_slice(&batches.instances), wgpu::BufferUsages::VERTEX);

        pass.set_bind_group(0, &self.frame, &[]);
        pass.set_vertex_buffer(0, self.vertices.vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(..));
        pass.set_index_buffer(self.vertices.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (batch, instances) in batches.draws {
            pass.set_pipeline(self.pipelines.get(batch.style, samples, target.format()));
            if let Some(texture) = batch.texture {
                pass.set_bind_group(1, &self.textures.groups[texture], &[]);
            }
            pass.draw_indexed(self.vertices.stretches[&batch.body].indices.clone(), 0, instances);
        }
    }
}
