//! The scene's shader, and a pipeline for each way of running it.

use std::collections::HashMap;

use super::batches::Instance;
use super::vertices::Vertex;

pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Style {
    pub blends: bool,
    pub masks: bool,
    /// Whether it hides what is behind it and drawn later.
    pub hides: bool,
    pub lines: bool,
    pub textured: bool,
    pub two_sided: bool,
    pub mirrored: bool,
}

pub struct Pipelines {
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    pub frame: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
    /// Each is made when it is first used, since a software adapter takes long over it.
    made: HashMap<(Style, u32, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |visibility, types: &[wgpu::BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniforms = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let image = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            device: device.clone(),
            shader: device.create_shader_module(wgpu::include_wgsl!("../../../shaders/scene.wgsl")),
            frame: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniforms]),
            texture: layout(wgpu::ShaderStages::FRAGMENT, &[image, sampler]),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, style: Style, samples: u32, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        self.made.entry((style, samples, format)).or_insert_with(|| {
            let groups = [Some(&self.frame), Some(&self.texture)];
            let bind_group_layouts = &groups[..1 + usize::from(style.textured)];
            let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
            let blend = style.blends.then_some(wgpu::BlendState::ALPHA_BLENDING);
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("scene"),
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module: &self.shader,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)],
                },
                primitive: wgpu::PrimitiveState {
                    topology: if style.lines { wgpu::PrimitiveTopology::LineList } else { Default::default() },
                    front_face: if style.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                    cull_mode: (!style.two_sided && !style.lines).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(style.hides),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &self.shader,
                    entry_point: Some(match (style.textured, style.masks) {
                        (false, false) => "plain",
                        (false, true) => "plain_mask",
                        (true, false) => "textured",
                        (true, true) => "textured_mask",
                    }),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}
