//! An image on the device, with its mipmaps.

use std::borrow::Cow;

use wgpu::util::{DeviceExt, TextureDataOrder};

use super::Gpu;
use crate::scene::{Image, Wrap};

pub fn sampler(gpu: &Gpu, wrap: [Wrap; 2]) -> wgpu::Sampler {
    let [u, v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: u,
        address_mode_v: v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

/// Levels that are too large for the device are left out.
pub fn upload(gpu: &Gpu, image: &Image) -> wgpu::TextureView {
    let largest = gpu.device.limits().max_texture_dimension_2d;
    let (mut size, mut pixels) = ([image.width, image.height], Cow::from(&image.pixels));
    let (mut sizes, mut data) = (Vec::new(), Vec::new());
    loop {
        if size[0].max(size[1]) <= largest {
            sizes.push(size);
            data.extend_from_slice(pixels.as_flattened());
        }
        if size == [1, 1] {
            break;
        }
        (pixels, size) = (halved(&pixels, size).into(), size.map(|side| (side / 2).max(1)));
    }
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: sizes[0][0], height: sizes[0][1], depth_or_array_layers: 1 },
        mip_level_count: sizes.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, TextureDataOrder::LayerMajor, &data);
    texture.create_view(&Default::default())
}

fn halved(pixels: &[[u8; 4]], [width, height]: [u32; 2]) -> Vec<[u8; 4]> {
    let at = |x: u32, y: u32| pixels[(y.min(height - 1) * width + x.min(width - 1)) as usize];
    let mean = |x: u32, y: u32| {
        let block = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
        [0, 1, 2, 3].map(|channel| ((block.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8)
    };
    (0..(height / 2).max(1)).flat_map(|y| (0..(width / 2).max(1)).map(move |x| mean(2 * x, 2 * y))).collect()
}
