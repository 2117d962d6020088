//! The hand's shader, and a pipeline for each way of running it.

use std::collections::HashMap;

use super::Look;
use super::vertex::ShaderVertex;
use crate::store::IS_FIRST_MODULE;

const SHADER: &str = include_str!("../../shaders/hand.wgsl");
/// The page's first module reads no characters.
const OF_CHARACTER: &str = if IS_FIRST_MODULE { "" } else { include_str!("../../shaders/character.wgsl") };
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// Pipelines for each pass, each of which takes a software adapter 2 MiB: for both hands, moving and still.
const KEPT: usize = 4;

/// One pass over the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    Natural,
    Paper,
    Outline,
    /// A character's materials where they are solid, a line round its fingers, and then what can be seen through.
    Solid,
    Contour,
    SeeThrough,
}

impl Pass {
    pub fn for_look(look: Look) -> &'static [Self] {
        if look == Look::Contrast { &[Self::Paper, Self::Outline] } else { &[Self::Natural] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub kind: Pass,
    pub samples: u32,
    pub mirrored: bool,
    /// How many shade each vertex.
    pub capsules: usize,
    /// Whether the mesh is a character's own.
    pub is_own: bool,
    pub format: wgpu::TextureFormat,
}

pub struct Pipelines {
    device: wgpu::Device,
    /// For each count of capsules, with a character's part and without.
    shaders: HashMap<(usize, bool), wgpu::ShaderModule>,
    pub bindings: wgpu::BindGroupLayout,
    /// Each is made when it is first used, since a software adapter takes long over it. The most lately used is last.
    made: Vec<(Variant, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("hand"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        Self { device: device.clone(), shaders: HashMap::new(), bindings, made: Vec::new() }
    }

    /// A character's passes also take the layout of its `materials`.
    pub fn get(&mut self, variant: Variant, materials: Option<&wgpu::BindGroupLayout>) -> &wgpu::RenderPipeline {
        let (vertex, fragment, hidden) = match variant.kind {
            Pass::Natural => ("lit", "natural", wgpu::Face::Back),
            Pass::Paper => ("paper", "inked", wgpu::Face::Back),
            Pass::Outline => ("swollen", "black", wgpu::Face::Front),
            Pass::Solid => ("painted", "solid", wgpu::Face::Back),
            Pass::Contour => ("contour", "drawn", wgpu::Face::Front),
            Pass::SeeThrough => ("painted", "see_through", wgpu::Face::Back),
        };
        let known = self.made.iter().position(|(known, _)| *known == variant).map(|at| self.made.remove(at).1);
        let pipeline = known.unwrap_or_else(|| {
            let Variant { capsules, is_own, .. } = variant;
            let shader = self.shaders.entry((capsules, is_own)).or_insert_with(|| {
                let more = if is_own { OF_CHARACTER } else { "" };
                let source = format!("const CAPSULES = {capsules}u;\nconst IS_CHARACTER = {is_own};\n{SHADER}{more}");
                let source = wgpu::ShaderSource::Wgsl(source.into());
                self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("hand"), source })
            });
            let layout = wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&self.bindings), materials][..1 + usize::from(materials.is_some())],
                immediate_size: 0,
            };
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module: shader,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[Some(ShaderVertex::LAYOUT)],
                },
                primitive: wgpu::PrimitiveState {
                    front_face: if variant.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                    cull_mode: Some(hidden),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(variant.kind != Pass::SeeThrough),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: variant.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: shader,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                        ..variant.format.into()
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        });
        let passes = match variant.kind {
            Pass::Natural => 1,
            Pass::Paper | Pass::Outline => 2,
            Pass::Solid | Pass::Contour | Pass::SeeThrough => 3,
        };
        self.made.drain(..self.made.len().saturating_sub(passes * KEPT - 1));
        &self.made.push_mut((variant, pipeline)).1
    }
}
