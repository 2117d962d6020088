//! Draws shots into memory.

use std::sync::mpsc;

use tiny_skia::{IntSize, Pixmap};

use super::renderer::texture;
use super::{Gpu, Model, Renderer, Shot, Target};
use crate::diagnostic::{Error, Result};

pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
    texture: Option<wgpu::Texture>,
    spare_buffers: Vec<wgpu::Buffer>,
}

/// A shot that the adapter is still drawing.
pub struct Pending {
    buffer: wgpu::Buffer,
    size: [u32; 2],
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<bool>,
}

fn padded_row(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Offscreen {
    pub fn new(gpu: &Gpu, model: Model) -> Self {
        Self { gpu: gpu.clone(), renderer: Renderer::new(gpu, model), texture: None, spare_buffers: Vec::new() }
    }

    /// The picture, with premultiplied alpha.
    pub fn draw(&mut self, shot: &Shot) -> Result<Pixmap> {
        let pending = self.begin(shot)?;
        self.finish(pending)
    }

    /// Sets the adapter drawing, and returns at once.
    pub fn begin(&mut self, shot: &Shot) -> Result<Pending> {
        let ([width, height], device) = (shot.lens.size, &self.gpu.device);
        let limit = device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            return Err(Error::new(format!("this graphics adapter draws at most {limit} pixels a side")));
        }
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        self.texture.take_if(|texture| texture.size() != size).inspect(|_| self.spare_buffers.clear());
        let texture = self.texture.get_or_insert_with(|| {
            texture(&self.gpu, size, 1, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_SRC)
        });
        let bytes = u64::from(padded_row(width)) * u64::from(height);
        let buffer = self.spare_buffers.pop().filter(|buffer| buffer.size() == bytes).unwrap_or_else(|| {
            let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size: bytes, usage, mapped_at_creation: false })
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, shot, &Target { texture, corner: [0, 0] });
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row(width)), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        let submission = self.gpu.queue.submit([encoder.finish()]);
        let (done, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result.is_ok()));
        Ok(Pending { buffer, size: shot.lens.size, submission, mapped })
    }

    pub fn finish(&mut self, Pending { buffer, size: [width, height], submission, mapped }: Pending) -> Result<Pixmap> {
        let waited = self.gpu.device.poll(wgpu::PollType::Wait { submission_index: Some(submission), timeout: None });
        self.gpu.health()?;
        let lost = || Error::new("the graphics device did not hand the picture back");
        if waited.is_err() || mapped.recv() != Ok(true) {
            return Err(lost());
        }
        let mut pixels = Vec::with_capacity(4 * width as usize * height as usize);
        for row in buffer.get_mapped_range(..).map_err(|_| lost())?.chunks(padded_row(width) as usize) {
            pixels.extend_from_slice(&row[..4 * width as usize]);
        }
        buffer.unmap();
        self.spare_buffers.push(buffer);
        IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(pixels, size)).ok_or_else(lost)
    }
}
