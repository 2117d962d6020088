//! Puts the hand and the widgets on the window's surface.

use std::sync::Arc;

use egui::{ClippedPrimitive, Rect, TexturesDelta};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::painter::Painter;
use super::stage::Staged;
use super::surround::{Layout, Surround};
use super::triangles;
use crate::diagnostic::{Error, Result};
use crate::render::{Appearance, Gpu, Model, Renderer, Shot, Target};

pub struct Screen {
    pub gpu: Gpu,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    hand: Renderer,
    widgets: Painter,
    /// Only where the adapter is slow, and the surface can be copied to.
    surround: Option<Surround>,
}

/// A picture that draws itself, in place of the spelling hand.
pub trait Drawn {
    /// Clears `texture`, and draws the frame that was last laid out. Returns the pixels that it drew in, if any.
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> Option<Rect>;
}

/// The pixels of a picture, unless it lies outside a window that is being resized.
pub fn region(texture: &wgpu::Texture, corner: [u32; 2], size: [u32; 2]) -> Option<Rect> {
    let fits = corner[0] + size[0] <= texture.width() && corner[1] + size[1] <= texture.height();
    fits.then(|| Rect::from_min_size(corner.map(|at| at as f32).into(), size.map(|side| side as f32).into()))
}

/// One frame of egui's.
pub struct Widgets {
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

impl Screen {
    /// `model` is asked for once the adapter has started, so that it can grow meanwhile.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>, model: impl FnOnce() -> Model) -> Result<Self> {
        let descriptor =
            || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(event_loop.owned_display_handle()));
        let (gpu, surface) =
            Gpu::find(descriptor, |instance| instance.create_surface(Arc::clone(window)).ok().map(Some))?;
        let unfit = || Error::new("the graphics adapter cannot draw in this window");
        let surface = surface.ok_or_else(unfit)?;
        let mut configuration = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(unfit)?;
        // Both shaders encode their own colours.
        let wgpu::SurfaceCapabilities { formats, usages, .. } = surface.get_capabilities(&gpu.adapter);
        let plain = formats
            .into_iter()
            .find(|format| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm));
        let format = plain.unwrap_or(configuration.format.remove_srgb_suffix());
        match plain {
            Some(plain) => configuration.format = plain,
            None => configuration.view_formats = vec![format],
        }
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let surround = (gpu.is_software() && usages.contains(wgpu::TextureUsages::COPY_DST)).then(Surround::default);
        configuration.usage.set(wgpu::TextureUsages::COPY_DST, surround.is_some());
        let widgets = Painter::new(&gpu, format);
        Ok(Self {
            hand: Renderer::new(&gpu, model()),
            gpu,
            window: Arc::clone(window),
            surface,
            configuration,
            is_configured: false,
            surround,
            widgets,
        })
    }

    pub fn model(&self) -> &Model {
        self.hand.model()
    }

    /// Fails if the surface or the device is lost. A hidden window is skipped.
    pub fn present(
        &mut self,
        staged: Option<Staged>,
        other: Option<&mut dyn Drawn>,
        appearance: Appearance,
        mut widgets: Widgets,
    ) -> Result<()> {
        let Gpu { device, queue, .. } = self.gpu.clone();
        for (id, changes) in widgets.textures.set.drain() {
            changes.iter().for_each(|change| self.widgets.update_texture(id, change));
        }
        let freed = std::mem::take(&mut widgets.textures.free);
        if let Some(frame) = self.acquire()? {
            let mut encoder = device.create_command_encoder(&Default::default());
            let (target, background) = (&frame.texture, appearance.background);
            let triangles = triangles::flatten(&widgets.primitives, widgets.pixels_per_point);
            let stage = staged.and_then(|staged| self.draw_hand(&mut encoder, target, staged, appearance));
            let stage = stage.or_else(|| other?.draw(&self.gpu, &mut encoder, target));
            let load = if stage.is_some() { wgpu::LoadOp::Load } else { background.clearing() };
            let kept = stage.zip(self.surround.as_mut());
            self.widgets.paint(
                &mut encoder,
                target,
                load,
                &triangles,
                kept.as_ref().map_or(Rect::EVERYTHING, |(stage, _)| *stage),
            );
            if let Some((stage, surround)) = kept {
                surround.draw(
                    &self.gpu,
                    &self.widgets,
                    &mut encoder,
                    target,
                    &Layout { triangles: &triangles, stage, background },
                );
            }
            self.gpu.submit(encoder);
            self.window.pre_present_notify();
            queue.present(frame);
        }
        freed.into_iter().for_each(|id| self.widgets.free_texture(id));
        self.gpu.health()
    }

    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let (size, limit) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        let size = (size.width.min(limit), size.height.min(limit));
        if size.0 == 0 || size.1 == 0 {
            return Ok(None);
        }
        if !self.is_configured || size != (self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height) = size;
            self.gpu.configure(&self.surface, &self.configuration);
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Ok(Some(frame)),
            CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                self.window.request_redraw();
                Ok(None)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err(Error::new("the window's surface was lost"))
            }
        }
    }

    /// Returns the pixels that it drew in, if any.
    fn draw_hand(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        staged: Staged,
        appearance: Appearance,
    ) -> Option<Rect> {
        let Staged { rig, pose, lens, corner, moving } = staged;
        let drawn = region(texture, corner, lens.size)?;
        let is_software = self.gpu.is_software();
        self.hand.follow(&rig, appearance, !is_software);
        let shot = Shot::live(pose, lens, appearance, moving, is_software);
        self.hand.draw(encoder, &shot, &Target { texture, corner });
        Some(drawn)
    }
}
