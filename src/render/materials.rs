//! A character's own materials on the device.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;

use super::Gpu;
use super::pipelines::Pass;
use super::texture::{sampler, upload};
use crate::scene::{Image, Material, Scene, Toon, Wrap};

/// The alpha from which a material that blends is drawn as solid. Many a whole figure is marked as blending, and its
/// fingers must still hide each other.
const NEARLY_SOLID: f32 = 0.9;

pub struct Materials {
    pub layout: wgpu::BindGroupLayout,
    parts: Vec<Part>,
}

/// A run of indices that have one material.
struct Part {
    group: wgpu::BindGroup,
    indices: Range<u32>,
    is_flat: bool,
    is_back: bool,
    blends: bool,
}

impl Materials {
    /// Each of the `parts` is one of the scene's materials, whether it is a mesh's back, and its run of indices.
    pub fn new(gpu: &Gpu, scene: &Scene, parts: Vec<(usize, bool, Range<u32>)>) -> Self {
        let white = Arc::new(Image { width: 1, height: 1, pixels: vec![[255; 4]], has_alpha: false });
        let (layout, mut views, mut groups) = (layout(gpu), HashMap::new(), HashMap::new());
        let part = |(index, is_back, indices): (usize, bool, Range<u32>)| {
            let material: &Material = &scene.materials[index];
            // In X3D, a shape is unlit whenever nobody gave it a material.
            let is_flat = material.toon.is_some() || (!material.lit && scene.original.is_some());
            let group = groups.entry(index).or_insert_with(|| {
                let (image, wrap) =
                    material.texture.as_ref().map_or((&white, [Wrap::Clamp; 2]), |it| (&it.image, it.wrap));
                let view = views.entry(Arc::as_ptr(image)).or_insert_with(|| upload(gpu, image));
                let buffer = gpu.buffer(bytemuck::cast_slice(&terms(material, is_flat)), wgpu::BufferUsages::UNIFORM);
                let entries = [
                    wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
                    wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler(gpu, wrap)) },
                    wgpu::BindGroupEntry { binding: 2, resource: buffer.as_entire_binding() },
                ];
                gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout: &layout,
                    entries: &entries,
                })
            });
            Part { group: group.clone(), indices, is_flat, is_back, blends: blends(material) }
        };
        Self { parts: parts.into_iter().filter(|(.., indices)| !indices.is_empty()).map(part).collect(), layout }
    }

    /// What a pass draws. Where the figure `fades`, any part may be seen through.
    pub fn parts(&self, pass: Pass, fades: bool) -> impl Iterator<Item = (&wgpu::BindGroup, Range<u32>)> {
        let is_drawn = move |part: &&Part| match pass {
            Pass::Contour => part.is_flat && !part.is_back,
            Pass::SeeThrough => part.blends || (fades && !part.is_back),
            _ => true,
        };
        self.parts.iter().filter(is_drawn).map(|part| (&part.group, part.indices.clone()))
    }
}

fn has_see_through_image(material: &Material) -> bool {
    material.texture.as_ref().is_some_and(|texture| texture.see_through && texture.image.has_alpha)
}

fn blends(material: &Material) -> bool {
    material.cutoff.is_none() && (material.opacity < 1.0 || has_see_through_image(material))
}

/// `Material` of `character.wgsl`.
fn terms(material: &Material, is_flat: bool) -> [Vec4; 5] {
    let Toon { shade, edge: [from, to] } = material.toon.unwrap_or(Toon { shade: material.diffuse, edge: [0.0, 1.0] });
    let has_alpha = material.cutoff.is_some() || blends(material);
    [
        material.diffuse.extend(material.opacity),
        shade.extend(is_flat.into()),
        material.emissive.extend(material.cutoff.unwrap_or(NEARLY_SOLID)),
        Vec4::new(from, to.max(from + 0.02), 0.0, 0.0),
        Vec4::new(has_alpha.into(), has_see_through_image(material).into(), blends(material).into(), 0.0),
    ]
}

fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let kinds = [
        wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries =
        [0, 1, 2].map(|at| wgpu::BindGroupLayoutEntry { binding: at as u32, visibility, ty: kinds[at], count: None });
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("material"), entries: &entries })
}
