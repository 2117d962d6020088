//! Draws on a canvas, with WebGL2.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, OffscreenCanvas};
use wgpu::CurrentSurfaceTexture;

use super::choices::Choices;
use crate::diagnostic::{Error, Result};
use crate::render::{Appearance, Gpu, Quality, Renderer, Shot, Target};

/// One frame of a `Stage`. It is an object of its own so that a screen that fails takes nothing else with it.
#[wasm_bindgen]
#[derive(PartialEq)]
pub struct CanvasFrame {
    pub(super) shot: Shot,
    pub(super) appearance: Appearance,
}

#[wasm_bindgen]
pub struct Screen {
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    renderer: Renderer,
    shown: Option<CanvasFrame>,
}

/// Takes a canvas in a page or in a worker.
pub fn open(canvas: &JsValue) -> Result<(Gpu, wgpu::Surface<'static>)> {
    let target = || match canvas.dyn_ref::<OffscreenCanvas>() {
        Some(canvas) => wgpu::SurfaceTarget::OffscreenCanvas(canvas.clone()),
        None => wgpu::SurfaceTarget::Canvas(canvas.clone().unchecked_into()),
    };
    let found = Gpu::find(wgpu::InstanceDescriptor::new_without_display_handle, |instance| {
        instance.create_surface(target()).ok().map(Some)
    });
    found.ok().and_then(|(gpu, surface)| Some((gpu, surface?))).ok_or_else(|| Error::new("WebGL2 is not available"))
}

#[wasm_bindgen]
impl Screen {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &HtmlCanvasElement, choices: &Choices) -> Result<Self, JsError> {
        let (gpu, surface) = open(canvas)?;
        Ok(Self { renderer: Renderer::new(&gpu, choices.model()), gpu, surface, shown: None })
    }

    /// The most pixels that a picture may have each way.
    #[wasm_bindgen(js_name = longestSide)]
    pub fn longest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Sizes the canvas to the picture. One that is on show already costs nothing.
    pub fn draw(&mut self, mut picture: CanvasFrame) -> Result<(), JsError> {
        let Appearance { look, tone, quality, .. } = picture.appearance;
        // Only a software adapter needs the draft, and rough edges, to keep up.
        picture.shot.in_motion &= self.gpu.is_software();
        picture.shot.anti_aliased &= !(quality == Quality::Auto && picture.shot.in_motion);
        if self.shown.as_ref() == Some(&picture) {
            return Ok(());
        }
        if self.shown.as_ref().is_none_or(|shown| shown.shot.lens.size != picture.shot.lens.size) {
            self.resize(picture.shot.lens.size)?;
        }
        if let Some(model) = self.renderer.model().changed(look, quality.detail(false), tone) {
            self.renderer.set_model(model);
        }
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return Err(JsError::new("the canvas was lost"));
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, &picture.shot, &Target { texture: &frame.texture, corner: [0, 0] });
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.queue.present(frame);
        self.shown = Some(picture);
        Ok(self.gpu.health()?)
    }

    fn resize(&self, [width, height]: [u32; 2]) -> Result<(), JsError> {
        let usual = self.surface.get_default_config(&self.gpu.adapter, width, height);
        let usual = usual.ok_or_else(|| JsError::new("the canvas cannot be drawn on"))?;
        // The shader encodes its own colours.
        let configuration = wgpu::SurfaceConfiguration { format: wgpu::TextureFormat::Rgba8Unorm, ..usual };
        self.surface.configure(&self.gpu.device, &configuration);
        Ok(self.gpu.health()?)
    }
}
