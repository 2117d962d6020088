//! Draws egui's output.
//!
//! egui-wgpu's one shader filters and dithers behind branches, all of which a software adapter runs for
//! every pixel; that alone took longer than a frame. Here a fill costs no texture at all.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Vertex};
use egui::{ImageData, Pos2, Rect, TextureId, pos2};

use super::triangles::Triangle;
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

pub fn rect_of(texture: &wgpu::Texture) -> Rect {
    Rect::from_min_max(Pos2::ZERO, pos2(texture.width() as f32, texture.height() as f32))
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

    /// Draws as much of the `triangles` as lies in `region`, in pixels.
    pub fn paint<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        load: wgpu::LoadOp<wgpu::Color>,
        triangles: impl IntoIterator<Item = &'a Triangle>,
        region: Rect,
    ) {
        let (whole, region) = (rect_of(target), region.intersect(rect_of(target)));
        let seen: Vec<&Triangle> =
            triangles.into_iter().filter(|triangle| triangle.bounds().intersect(region).is_positive()).collect();
        let view = target.create_view(&wgpu::TextureViewDescriptor {
            format: Some(target.format().remove_srgb_suffix()),
            ..Default::default()
        });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        if seen.is_empty() {
            return;
        }
        let to_clip = |corner: Vertex| Vertex {
            pos: pos2(2.0 * corner.pos.x / whole.width() - 1.0, 1.0 - 2.0 * corner.pos.y / whole.height()),
            ..corner
        };
        let vertices: Vec<Vertex> = seen.iter().flat_map(|triangle| triangle.corners.map(to_clip)).collect();
        pass.set_vertex_buffer(
            0,
            self.gpu.buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX).slice(..),
        );
        let mut end = 0;
        for batch in seen.chunk_by(|a, b| (a.texture, a.clip) == (b.texture, b.clip)) {
            let start = end;
            end += 3 * batch.len() as u32;
            match batch[0].texture.map(|id| self.textures.get(&id)) {
                None => pass.set_pipeline(&self.plain),
                Some(None) => continue,
                Some(Some((_, group))) => {
                    pass.set_pipeline(&self.textured);
                    pass.set_bind_group(0, group, &[]);
                }
            }
            let clip = batch[0].clip.intersect(region);
            pass.set_scissor_rect(clip.left() as u32, clip.top() as u32, clip.width() as u32, clip.height() as u32);
            pass.draw(start..end, 0..1);
        }
    }
}
