//! Finds something to draw with.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::diagnostic::{Error, Result};

const NO_ADAPTER: &str = "nothing to draw with: no Vulkan, Metal, Direct3D 12 or OpenGL adapter was found. \
    Update the graphics driver, or install a software one (Debian and Ubuntu: sudo apt install mesa-vulkan-drivers; \
    Fedora: sudo dnf install mesa-vulkan-drivers). Landmarks and 3D files can be exported without one";

/// Bytes of the blocks that small buffers and textures share.
const BLOCK: u64 = 4 << 20;

/// The size, the count of samples, and the formats of colour and depth.
pub(super) type Key = (wgpu::Extent3d, u32, [wgpu::TextureFormat; 2]);

/// The textures behind a target.
#[derive(Clone, Debug)]
pub(super) struct Scratch {
    pub key: Key,
    pub depth: wgpu::TextureView,
    pub colour: Option<wgpu::TextureView>,
}

#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first thing that went wrong on the device. Left to itself, wgpu would panic.
    failure: Arc<OnceLock<String>>,
    /// wgpu fails the device if one thread submits while another configures a surface.
    turn: Arc<Mutex<()>>,
    /// These are large, so on a software adapter all renderers share one set.
    pub(super) multisampled: Arc<Mutex<Option<Scratch>>>,
}

impl Gpu {
    /// For drawing without a window.
    pub fn headless() -> Result<Self> {
        let found = Self::find(wgpu::InstanceDescriptor::new_without_display_handle_from_env, |_| Some(None));
        found.map(|(gpu, _)| gpu)
    }

    /// Tries the system's main interface, and OpenGL only if it may do better, since each takes time to start.
    /// `surface` gives what the adapter must be able to draw on, or `None` if that cannot be made.
    pub fn find<'w>(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        surface: impl Fn(&wgpu::Instance) -> Option<Option<wgpu::Surface<'w>>>,
    ) -> Result<(Self, Option<wgpu::Surface<'w>>)> {
        let open = |backends: wgpu::Backends| {
            let mut descriptor = descriptor();
            descriptor.backends &= backends;
            let instance = wgpu::Instance::new(descriptor);
            let surface = surface(&instance)?;
            Some((pollster::block_on(Self::open(&instance, surface.as_ref()))?, surface))
        };
        best(open, |(gpu, _)| gpu.is_software(), may_have_card()).ok_or_else(|| Error::new(NO_ADAPTER))
    }

    async fn open(instance: &wgpu::Instance, compatible_surface: Option<&wgpu::Surface<'_>>) -> Option<Self> {
        let adapter = instance
            .request_adapter(&wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() })
            .await
            .ok()?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            // A large texture then has memory of its own, which is given back. In a shared block it would stay.
            memory_hints: wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: BLOCK..BLOCK },
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.ok()?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(format!("it was lost: {message}")));
        Some(Self { adapter, device, queue, failure, turn: Arc::default(), multisampled: Arc::default() })
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) -> wgpu::SubmissionIndex {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.queue.submit([encoder.finish()])
    }

    #[cfg(feature = "app")]
    pub fn configure(&self, surface: &wgpu::Surface, configuration: &wgpu::SurfaceConfiguration) {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        surface.configure(&self.device, configuration);
    }

    /// Whether the two are one. wgpu's own test takes the first devices of two instances for the same.
    #[cfg(feature = "app")]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.failure, &other.failure)
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn texture(
        &self,
        size: wgpu::Extent3d,
        samples: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// `contents` must be a multiple of four bytes long.
    pub fn buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // wgpu's own helper maps the buffer, and panics if the device has been lost.
        let (size, usage) = (contents.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }

    /// Fails once anything on the device has.
    pub fn health(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(Error::new(format!("the graphics device failed: {cause}"))))
    }
}

/// A card that has only OpenGL beats a software Vulkan.
fn best<T>(
    open: impl Fn(wgpu::Backends) -> Option<T>,
    is_software: impl Fn(&T) -> bool,
    may_have_card: bool,
) -> Option<T> {
    match open(wgpu::Backends::PRIMARY) {
        Some(slow) if is_software(&slow) && may_have_card => {
            open(wgpu::Backends::GL).filter(|other| !is_software(other)).or(Some(slow))
        }
        found => found.or_else(|| open(wgpu::Backends::GL)),
    }
}

/// A Linux server with none of these devices is spared starting a second software adapter.
fn may_have_card() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0"];
    !cfg!(target_os = "linux") || devices.iter().any(|device| std::path::Path::new(device).exists())
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests {
    use super::*;

    #[test]
    fn a_card_beats_software_and_otherwise_the_main_interface_wins() {
        for (main, gl, expected) in [
            (Some("soft Vulkan"), Some("GL"), "GL"),
            (Some("Vulkan"), Some("GL"), "Vulkan"),
            (Some("soft Vulkan"), Some("soft GL"), "soft Vulkan"),
            (Some("soft Vulkan"), None, "soft Vulkan"),
            (None, Some("soft GL"), "soft GL"),
        ] {
            let open = |backends| if backends == wgpu::Backends::GL { gl } else { main };
            assert_eq!(best(open, |name| name.starts_with("soft"), true), Some(expected));
        }
    }

    #[test]
    fn the_device_that_replaces_a_lost_one_is_another() {
        let [lost, new] = [(); 2].map(|()| Gpu::headless().unwrap());
        assert!(lost.is(&lost.clone()) && !lost.is(&new));
    }
}
