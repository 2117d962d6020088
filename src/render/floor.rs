//! Draws a set's floor at the start of a figure's pass.

use glam::{Mat4, Vec3, Vec4};

use super::depth_cues::{DepthCues, SHADOW_SIDE};
use super::{Colour, Gpu};

const SHADOW_STRENGTH: f32 = 0.5;

/// The samples, the colour format and the depth format of a pass.
pub type PassFormat = (u32, wgpu::TextureFormat, wgpu::TextureFormat);

/// It makes nothing until there is a floor to draw.
#[derive(Default)]
pub struct FloorPainter(Vec<(PassFormat, Made)>);

struct Made {
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    shadow: wgpu::Texture,
    group: wgpu::BindGroup,
}

/// Where a set is seen from, and against what.
pub struct Sight {
    pub world_to_clip: Mat4,
    pub eye: Vec3,
    pub background: Colour,
}

impl FloorPainter {
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        format: PassFormat,
        cues: &DepthCues,
        sight: &Sight,
    ) {
        // From below it would lie behind what it ought to hide.
        let Some(floor) = cues.floor.as_ref().filter(|floor| floor.centre.y < sight.eye.y) else { return };
        let at = self.0.iter().position(|(made_for, _)| *made_for == format).unwrap_or_else(|| {
            self.0.push((format, Made::new(gpu, format)));
            self.0.len() - 1
        });
        let (made, [background, haze]) = (&self.0[at].1, cues.haze_terms(sight.background));
        let shadow = floor.shadow.as_ref().map_or(Vec4::ZERO, |shadow| {
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(SHADOW_SIDE as u32),
                rows_per_image: None,
            };
            gpu.queue.write_texture(made.shadow.as_image_copy(), &shadow.texels, layout, made.shadow.size());
            shadow.corner.extend(1.0 / shadow.side).extend(SHADOW_STRENGTH)
        });
        let (matrix, per_square) = (sight.world_to_clip, if floor.square > 0.0 { 1.0 / floor.square } else { 0.0 });
        let ink =
            if sight.background.is_dark() { Vec4::new(0.8, 0.85, 1.0, 1.0) } else { Vec4::new(0.05, 0.1, 0.2, 1.0) };
        let (centre, eye) = (floor.centre.extend(floor.radius), sight.eye.extend(per_square));
        let uniforms =
            [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis, centre, eye, shadow, background, haze, ink];
        gpu.queue.write_buffer(&made.uniforms, 0, bytemuck::bytes_of(&uniforms));
        pass.set_pipeline(&made.pipeline);
        pass.set_bind_group(0, &made.group, &[]);
        pass.draw(0..4, 0..1);
    }
}

impl Made {
    fn new(gpu: &Gpu, (samples, colour, depth): PassFormat) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/floor.wgsl"));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("floor"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: depth,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(colour.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let uniforms =
            gpu.buffer(&[0; size_of::<[Vec4; 10]>()], wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let size = wgpu::Extent3d { width: SHADOW_SIDE as u32, height: SHADOW_SIDE as u32, depth_or_array_layers: 1 };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let shadow = gpu.texture(size, 1, wgpu::TextureFormat::R8Unorm, usage);
        let (view, linear) = (shadow.create_view(&Default::default()), wgpu::FilterMode::Linear);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let resources = [
            uniforms.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        Self { pipeline, uniforms, shadow, group }
    }
}
