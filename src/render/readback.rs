//! Brings pictures back from the adapter.
//!
//! A software adapter draws them enlarged and they are averaged down here, which is three times as quick as that
//! adapter's own multisampling.

use std::collections::VecDeque;
use std::sync::mpsc;

use tiny_skia::{IntSize, Pixmap};

use super::{Colour, Gpu, Target, smoothing};
use crate::diagnostic::{Error, Result};

/// Pixels a side. Beyond it, enlarging would take too much memory.
const MAX_ENLARGED: u32 = 3300;
const SPARES_KEPT: usize = 4;

pub struct Readback {
    pub(super) gpu: Gpu,
    spares: VecDeque<Canvas>,
}

struct Canvas {
    texture: wgpu::Texture,
    buffer: wgpu::Buffer,
}

/// A shot that the adapter is still drawing.
pub struct Pending {
    canvas: Canvas,
    /// The whole frame's size, and its background.
    size: [u32; 2],
    background: [u8; 4],
    /// Where the drawn part begins in the frame, and by how much it is enlarged.
    corner: [u32; 2],
    scale: u32,
    /// Whether its edges are to be smoothed. It must not be enlarged.
    pub(super) smooths: bool,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<bool>,
}

fn padded_row(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Readback {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), spares: VecDeque::new() }
    }

    /// How many times to enlarge a frame, up to the `wanted`. Fails if the adapter cannot draw it at all.
    pub fn enlargement(&self, frame: [u32; 2], wanted: u32) -> Result<u32> {
        let (side, limit) = (frame[0].max(frame[1]), self.gpu.device.limits().max_texture_dimension_2d);
        if side > limit {
            return Err(Error::new(format!("this graphics adapter draws at most {limit} pixels a side")));
        }
        Ok(if self.gpu.is_software() { wanted.min(MAX_ENLARGED.min(limit) / side).max(1) } else { 1 })
    }

    /// Has `draw` record the `part` of a frame from `corner` on, enlarged `scale` times, and returns at once.
    pub fn begin(
        &mut self,
        frame: [u32; 2],
        background: Colour,
        (corner, part, scale): ([u32; 2], [u32; 2], u32),
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &Target),
    ) -> Pending {
        let canvas = self.canvas(part.map(|side| side * scale));
        let Canvas { texture, buffer } = &canvas;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        draw(&mut encoder, &Target { texture, corner: [0, 0] });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded_row(texture.width())),
            rows_per_image: None,
        };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        let submission = self.gpu.submit(encoder);
        let (done, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result.is_ok()));
        Pending {
            canvas,
            size: frame,
            background: background.premultiplied(),
            corner,
            scale,
            smooths: false,
            submission,
            mapped,
        }
    }

    fn canvas(&mut self, [width, height]: [u32; 2]) -> Canvas {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let spare = self.spares.iter().position(|spare| spare.texture.size() == size);
        spare.and_then(|index| self.spares.remove(index)).unwrap_or_else(|| {
            let (bytes, usage) = (
                u64::from(padded_row(width)) * u64::from(height),
                wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            );
            Canvas {
                texture: self.gpu.texture(
                    size,
                    1,
                    wgpu::TextureFormat::Rgba8Unorm,
                    wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                ),
                buffer: self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size: bytes,
                    usage,
                    mapped_at_creation: false,
                }),
            }
        })
    }

    pub fn finish(&mut self, pending: Pending) -> Result<Pixmap> {
        let Pending { canvas, size: [width, height], background, corner, scale, smooths, submission, mapped } = pending;
        let waited = self.gpu.device.poll(wgpu::PollType::Wait { submission_index: Some(submission), timeout: None });
        self.gpu.health()?;
        let lost = || Error::new("the graphics device did not hand the picture back");
        if waited.is_err() || mapped.recv() != Ok(true) {
            return Err(lost());
        }
        let mut pixels = vec![background; width as usize * height as usize];
        let (stride, columns) =
            (padded_row(canvas.texture.width()) as usize / 4, (canvas.texture.width() / scale) as usize);
        let drawn = canvas.buffer.get_mapped_range(..).map_err(|_| lost())?;
        let rows = pixels.chunks_mut(width as usize).skip(corner[1] as usize);
        for (row, band) in rows.zip(drawn.as_chunks::<4>().0.chunks(stride * scale as usize)) {
            let row = &mut row[corner[0] as usize..][..columns];
            match scale {
                1 => row.copy_from_slice(&band[..columns]),
                2 => average::<2>(band, row),
                _ => average::<3>(band, row),
            }
        }
        if smooths {
            let part = &mut pixels[(corner[1] * width + corner[0]) as usize..];
            let size = [columns, canvas.texture.height() as usize];
            smoothing::smooth((drawn.as_chunks::<4>().0, stride), size, (part, width as usize));
        }
        drop(drawn);
        canvas.buffer.unmap();
        self.spares.truncate(SPARES_KEPT - 1);
        self.spares.push_front(canvas);
        IntSize::from_wh(width, height)
            .and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size))
            .ok_or_else(lost)
    }
}

/// Averages a band of `SCALE` rows down to one, `SCALE` times as short.
fn average<const SCALE: usize>(band: &[[u8; 4]], row: &mut [[u8; 4]]) {
    // Two channels are summed in each half of a word, and the loop vectorises.
    const EVEN: u32 = 0x00ff_00ff;
    let (count, stride) = ((SCALE * SCALE) as u32, band.len() / SCALE);
    let lines: [_; SCALE] = std::array::from_fn(|line| &band[line * stride..].as_chunks::<SCALE>().0[..row.len()]);
    let mean = |sums: u32| u32::from(sums as u16 / count as u16) | u32::from((sums >> 16) as u16 / count as u16) << 16;
    for (column, pixel) in row.iter_mut().enumerate() {
        let [mut even, mut odd] = [count / 2 * 0x0001_0001; 2];
        for line in lines {
            for sample in line[column].map(u32::from_le_bytes) {
                (even, odd) = (even + (sample & EVEN), odd + (sample >> 8 & EVEN));
            }
        }
        *pixel = (mean(even) | mean(odd) << 8).to_le_bytes();
    }
}
