//! The depth and multisample textures behind a target, and the pass that draws through them.

use std::sync::PoisonError;

use super::gpu::{Key, Scratch};
use super::{Colour, Gpu};

/// How many sets are kept, for targets of different sizes.
const KEPT: usize = 3;

/// Where a picture goes. The whole texture is cleared, and the picture is drawn from `corner` on.
pub struct Target<'a> {
    /// It must not be sRGB: the shaders encode their own colours.
    pub texture: &'a wgpu::Texture,
    pub corner: [u32; 2],
}

impl Target<'_> {
    pub fn format(&self) -> wgpu::TextureFormat {
        self.texture.format().remove_srgb_suffix()
    }
}

impl Colour {
    pub(crate) fn clearing(self) -> wgpu::LoadOp<wgpu::Color> {
        let [r, g, b, a] = self.premultiplied().map(|value| f64::from(value) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    }
}

pub struct Attachments {
    gpu: Gpu,
    depth_format: wgpu::TextureFormat,
    /// The depth of what is furthest.
    far: f32,
    /// The most lately used come first. At most one is multisampled.
    kept: Vec<Scratch>,
}

impl Attachments {
    pub fn new(gpu: &Gpu, depth_format: wgpu::TextureFormat, far: f32) -> Self {
        Self { gpu: gpu.clone(), depth_format, far, kept: Vec::new() }
    }

    /// Begins a pass on `size` pixels of the target. Returns it with its count of samples.
    pub fn begin<'e>(
        &mut self,
        encoder: &'e mut wgpu::CommandEncoder,
        target: &Target,
        size: [u32; 2],
        clear: wgpu::LoadOp<wgpu::Color>,
        anti_aliased: bool,
    ) -> (wgpu::RenderPass<'e>, u32) {
        let can_smooth = |format| self.gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4);
        let samples = if anti_aliased && can_smooth(target.format()) && can_smooth(self.depth_format) { 4 } else { 1 };
        let scratch = self.scratch((target.texture.size(), samples, [target.format(), self.depth_format]));
        let view = target
            .texture
            .create_view(&wgpu::TextureViewDescriptor { format: Some(target.format()), ..Default::default() });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: scratch.colour.as_ref().unwrap_or(&view),
                depth_slice: None,
                resolve_target: scratch.colour.as_ref().map(|_| &view),
                ops: wgpu::Operations {
                    load: clear,
                    store: if samples > 1 { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store },
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &scratch.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(self.far),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_viewport(target.corner[0] as f32, target.corner[1] as f32, size[0] as f32, size[1] as f32, 0.0, 1.0);
        (pass, samples)
    }

    fn scratch(&mut self, key @ (size, samples, [colour, depth]): Key) -> Scratch {
        let gpu = &self.gpu;
        let view = |format| {
            gpu.texture(size, samples, format, wgpu::TextureUsages::RENDER_ATTACHMENT).create_view(&Default::default())
        };
        let make = || {
            // So that the last one's memory is free first.
            _ = gpu.device.poll(wgpu::PollType::Poll);
            Scratch { key, depth: view(depth), colour: (samples > 1).then(|| view(colour)) }
        };
        // A card draws every picture with them, and would keep making the one set again.
        if samples > 1 && gpu.is_software() {
            let mut shared = gpu.multisampled.lock().unwrap_or_else(PoisonError::into_inner);
            shared.take_if(|scratch| scratch.key != key);
            return shared.get_or_insert_with(make).clone();
        }
        let known = self.kept.iter().position(|scratch| scratch.key == key).map(|at| self.kept.remove(at));
        self.kept.retain(|other| samples == 1 || other.colour.is_none());
        self.kept.truncate(KEPT - 1);
        self.kept.insert(0, known.unwrap_or_else(make));
        self.kept[0].clone()
    }
}
