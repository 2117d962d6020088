//! Draws egui's output.
//!
//! egui-wgpu's one shader filters and dithers behind branches, all of which a software adapter runs for
//! every pixel; that alone took longer than a frame. Here a fill costs no texture at all.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ImageDelta, Primitive, Vertex, WHITE_UV};
use egui::{ClippedPrimitive, ImageData, TextureId, pos2};
use wgpu::util::DeviceExt;

use crate::render::Gpu;

const VERTEX: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
};

pub struct Painter {
    gpu: Gpu,
    textured: wgpu::RenderPipeline,
    plain: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    textures: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
}

/// Triangles that one call draws.
struct Batch {
    indices: Range<u32>,
    texture: Option<TextureId>,
    /// Left, top, right and bottom, in pixels.
    clip: [u32; 4],
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/widgets.wgsl"));
        let targets = [Some(wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..format.into()
        })];
        let pipeline = |fragment| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(VERTEX)],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &targets,
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        // Text and pictures are made at the screen's own resolution, so they need no filtering.
        let sampler = gpu.device.create_sampler(&Default::default());
        Self {
            gpu: gpu.clone(),
            textured: pipeline("textured"),
            plain: pipeline("plain"),
            sampler,
            textures: HashMap::new(),
        }
    }

    pub fn update_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let (device, ImageData::Color(image)) = (&self.gpu.device, &change.image);
        let size =
            wgpu::Extent3d { width: image.width() as u32, height: image.height() as u32, depth_or_array_layers: 1 };
        if change.pos.is_none() {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = self.gpu.texture(size, 1, wgpu::TextureFormat::Rgba8Unorm, usage);
            let view = texture.create_view(&Default::default());
            let entries = [
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
            ];
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.textured.get_bind_group_layout(0),
                entries: &entries,
            });
            self.textures.insert(id, (texture, group));
        }
        let Some((texture, _)) = self.textures.get(&id) else { return };
        let [x, y] = change.pos.unwrap_or_default().map(|at| at as u32);
        let target = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * size.width), rows_per_image: None };
        self.gpu.queue.write_texture(target, image.as_raw(), layout, size);
    }

    pub fn free_texture(&mut self, id: TextureId) {
        self.textures.remove(&id);
    }

    /// Draws on a target of `size` pixels.
    pub fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        primitives: &[ClippedPrimitive],
        size: [u32; 2],
        pixels_per_point: f32,
    ) {
        let (vertices, indices, batches) = gather(primitives, size, pixels_per_point);
        if batches.is_empty() {
            return;
        }
        let buffer = |contents, usage| {
            self.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        pass.set_vertex_buffer(0, buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX).slice(..));
        pass.set_index_buffer(
            buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX).slice(..),
            wgpu::IndexFormat::Uint32,
        );
        for Batch { indices, texture, clip: [left, top, right, bottom] } in batches {
            match texture.map(|id| self.textures.get(&id)) {
                None => pass.set_pipeline(&self.plain),
                Some(None) => continue,
                Some(Some((_, group))) => {
                    pass.set_pipeline(&self.textured);
                    pass.set_bind_group(0, group, &[]);
                }
            }
            pass.set_scissor_rect(left, top, right - left, bottom - top);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}

/// All the vertices in clip space, all the indices, and the batches in the order that they are drawn.
fn gather(
    primitives: &[ClippedPrimitive],
    size: [u32; 2],
    pixels_per_point: f32,
) -> (Vec<Vertex>, Vec<u32>, Vec<Batch>) {
    let (mut vertices, mut indices, mut batches) = (Vec::new(), Vec::new(), Vec::<Batch>::new());
    let [across, down] = size.map(|pixels| 2.0 * pixels_per_point / pixels as f32);
    for ClippedPrimitive { clip_rect, primitive } in primitives {
        let pixel = |points: f32, axis: usize| ((points * pixels_per_point).round() as u32).min(size[axis]);
        let clip = [
            pixel(clip_rect.min.x, 0),
            pixel(clip_rect.min.y, 1),
            pixel(clip_rect.max.x, 0),
            pixel(clip_rect.max.y, 1),
        ];
        let (Primitive::Mesh(mesh), true) = (primitive, clip[0] < clip[2] && clip[1] < clip[3]) else { continue };
        for triangle in mesh.indices.chunks(3) {
            let is_plain = mesh.texture_id == TextureId::default()
                && triangle.iter().all(|&corner| mesh.vertices[corner as usize].uv == WHITE_UV);
            let (texture, start) = ((!is_plain).then_some(mesh.texture_id), indices.len() as u32);
            match batches.last_mut() {
                Some(batch) if (batch.texture, batch.clip) == (texture, clip) => batch.indices.end += 3,
                _ => batches.push(Batch { indices: start..start + 3, texture, clip }),
            }
            indices.extend(triangle.iter().map(|corner| corner + vertices.len() as u32));
        }
        vertices.extend(
            mesh.vertices
                .iter()
                .map(|vertex| Vertex { pos: pos2(vertex.pos.x * across - 1.0, 1.0 - vertex.pos.y * down), ..*vertex }),
        );
    }
    (vertices, indices, batches)
}
