//! A scene's images on the device.

use std::collections::HashMap;
use std::sync::Arc;

use crate::render::Gpu;
use crate::render::texture::{sampler, upload};
use crate::scene::{Scene, Texture};

pub struct Textures {
    pub groups: Vec<wgpu::BindGroup>,
    /// For each material, its place in `groups`. Materials that sample one image in one way share it.
    pub of_material: Vec<Option<usize>>,
}

impl Textures {
    pub fn new(gpu: &Gpu, scene: &Scene, layout: &wgpu::BindGroupLayout) -> Self {
        let (mut views, mut samplers, mut known, mut groups) =
            (HashMap::new(), HashMap::new(), HashMap::new(), Vec::new());
        let mut group = |Texture { image, wrap, .. }: &Texture| {
            *known.entry((Arc::as_ptr(image), *wrap)).or_insert_with(|| {
                let view = views.entry(Arc::as_ptr(image)).or_insert_with(|| upload(gpu, image));
                let sampler = samplers.entry(*wrap).or_insert_with(|| sampler(gpu, *wrap));
                let entries = [
                    wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
                    wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
                ];
                groups.push(gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout,
                    entries: &entries,
                }));
                groups.len() - 1
            })
        };
        let of_material = scene.materials.iter().map(|material| material.texture.as_ref().map(&mut group)).collect();
        Self { groups, of_material }
    }
}
