//! Draws one model, pose after pose.

use super::pipelines::{Coat, DEPTH, Pipelines, Variant};
use super::uniforms::{Uniforms, occluders};
use super::{Appearance, Colour, Gpu, Lens, Model, Quality};
use crate::motion::Pose;
use crate::rig::{Digit, Frame};

/// How many sets of depth and multisample textures are kept, for targets of different sizes.
const SCRATCH_KEPT: usize = 2;

/// One picture to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub pose: Pose,
    pub lens: Lens,
    pub background: Colour,
    pub anti_aliased: bool,
    /// Takes the mesh's draft, if it has one.
    pub in_motion: bool,
    /// Digits to draw the eye to.
    pub lit: Vec<Digit>,
}

impl Shot {
    pub fn new(pose: Pose, lens: Lens, appearance: Appearance) -> Self {
        Self {
            pose,
            lens,
            background: appearance.background,
            anti_aliased: appearance.quality != Quality::Low,
            in_motion: false,
            lit: Vec::new(),
        }
    }
}

/// Where a shot goes. The whole texture is cleared, and the shot is drawn from `corner` on.
pub struct Target<'a> {
    /// It must not be sRGB: the shader encodes its own colours.
    pub texture: &'a wgpu::Texture,
    pub corner: [u32; 2],
}

struct Scratch {
    size: wgpu::Extent3d,
    samples: u32,
    depth: wgpu::TextureView,
    colour: Option<wgpu::TextureView>,
}

/// A model on the device.
struct Loaded {
    model: Model,
    inverse_binds: Vec<Frame>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl Loaded {
    fn new(gpu: &Gpu, model: Model) -> Self {
        Self {
            inverse_binds: model.mesh.inverse_binds(&model.rig),
            vertices: gpu.buffer(bytemuck::cast_slice(&model.shader_vertices()), wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer(
                bytemuck::cast_slice(&[&model.mesh.indices[..], &model.mesh.draft].concat()),
                wgpu::BufferUsages::INDEX,
            ),
            model,
        }
    }
}

pub struct Renderer {
    gpu: Gpu,
    loaded: Loaded,
    pipelines: Pipelines,
    uniforms: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    scratch: Vec<Scratch>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, model: Model) -> Self {
        let device = &gpu.device;
        let pipelines = Pipelines::new(device, occluders(&model.rig).count());
        let uniforms =
            gpu.buffer(&[0; size_of::<Uniforms>()], wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let entries = [wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }];
        Self {
            gpu: gpu.clone(),
            loaded: Loaded::new(gpu, model),
            bind_group: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipelines.bindings,
                entries: &entries,
            }),
            uniforms,
            pipelines,
            scratch: Vec::new(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.loaded.model
    }

    /// Takes another model of the same rig.
    pub fn set_model(&mut self, model: Model) {
        self.loaded = Loaded::new(&self.gpu, model);
    }

    /// Records one shot. Submit `encoder` before the next, which reuses the uniforms.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, shot: &Shot, target: &Target) {
        let uniforms = Uniforms::new(&self.loaded.model, &self.loaded.inverse_binds, shot);
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let format = target.texture.format().remove_srgb_suffix();
        let can_smooth = self.gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4);
        let samples = if shot.anti_aliased && can_smooth { 4 } else { 1 };
        self.prepare_scratch(target.texture.size(), samples, format);

        let view =
            target.texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let scratch = &self.scratch[0];

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: scratch.colour.as_ref().unwrap_or(&view),
                depth_slice: None,
                resolve_target: scratch.colour.as_ref().map(|_| &view),
                ops: wgpu::Operations {
                    load: shot.background.clearing(),
                    store: if samples > 1 { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store },
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &scratch.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let ([x, y], [width, height]) = (target.corner, shot.lens.size);
        pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_vertex_buffer(0, self.loaded.vertices.slice(..));
        pass.set_index_buffer(self.loaded.indices.slice(..), wgpu::IndexFormat::Uint32);
        let [whole, draft] =
            [&self.loaded.model.mesh.indices, &self.loaded.model.mesh.draft].map(|indices| indices.len() as u32);
        let indices = if shot.in_motion && draft > 0 { whole..whole + draft } else { 0..whole };
        for &coat in Coat::for_look(self.loaded.model.look) {
            pass.set_pipeline(self.pipelines.get(Variant { coat, samples, mirrored: shot.lens.is_mirrored(), format }));
            pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }

    /// Puts textures that suit the target first in `scratch`.
    fn prepare_scratch(&mut self, size: wgpu::Extent3d, samples: u32, format: wgpu::TextureFormat) {
        let found = self.scratch.iter().position(|scratch| (scratch.size, scratch.samples) == (size, samples));
        let scratch = found.map(|index| self.scratch.remove(index)).unwrap_or_else(|| {
            let view = |format| {
                self.gpu
                    .texture(size, samples, format, wgpu::TextureUsages::RENDER_ATTACHMENT)
                    .create_view(&Default::default())
            };
            Scratch { size, samples, depth: view(DEPTH), colour: (samples > 1).then(|| view(format)) }
        });
        self.scratch.truncate(SCRATCH_KEPT - 1);
        self.scratch.insert(0, scratch);
    }
}
