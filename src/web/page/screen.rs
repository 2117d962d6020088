//! Draws on a canvas, with WebGL2.

use std::sync::Arc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture;

use super::engine::Engine;
use crate::motion::SignerPose;
use crate::render::{Appearance, Gpu, Lens, Renderer, Shot, Target};
use crate::rig::{Digit, Rig};
use crate::web::canvas::{model, open};

/// What there is to draw at one moment. It is an object of its own so that a screen that fails takes nothing else with it.
#[wasm_bindgen]
pub struct CanvasFrame {
    rig: Arc<Rig>,
    pose: SignerPose,
    lens: Lens,
    appearance: Appearance,
    in_motion: bool,
    lit: Vec<Digit>,
}

impl PartialEq for CanvasFrame {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rig, &other.rig)
            && (&self.pose, self.lens, self.appearance, self.in_motion, &self.lit)
                == (&other.pose, other.lens, other.appearance, other.in_motion, &other.lit)
    }
}

#[wasm_bindgen]
impl Engine {
    /// `is_handled` tells that the user is turning or scrubbing the hand.
    pub fn frame(&self, width: u32, height: u32, is_handled: bool) -> CanvasFrame {
        let (lens, appearance) = (self.0.lens([width, height]), self.0.appearance());
        CanvasFrame {
            rig: Arc::clone(self.0.rig()),
            pose: self.0.pose(),
            lens,
            appearance,
            in_motion: is_handled || self.0.is_moving(),
            lit: self.0.faulty_digits().into(),
        }
    }
}

#[wasm_bindgen]
pub struct Screen {
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    renderer: Renderer,
    shown: Option<CanvasFrame>,
}

#[wasm_bindgen]
impl Screen {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &HtmlCanvasElement, engine: &Engine) -> Result<Self, JsError> {
        let (gpu, surface) = open(canvas)?;
        let model = model(engine.0.speller(), engine.0.choices().appearance());
        Ok(Self { renderer: Renderer::new(&gpu, model), gpu, surface, shown: None })
    }

    /// The most pixels that a picture may have each way.
    #[wasm_bindgen(js_name = longestSide)]
    pub fn longest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Sizes the canvas to the picture. One that is on show already costs nothing.
    pub fn draw(&mut self, mut wanted: CanvasFrame) -> Result<(), JsError> {
        // Only a software adapter needs the draft to keep up.
        wanted.in_motion &= self.gpu.is_software();
        if self.shown.as_ref() == Some(&wanted) {
            return Ok(());
        }
        if self.shown.as_ref().is_none_or(|shown| shown.lens.size != wanted.lens.size) {
            self.resize(wanted.lens.size)?;
        }
        self.renderer.follow(&wanted.rig, wanted.appearance, false);
        let shot =
            Shot::live(wanted.pose.clone(), wanted.lens, wanted.appearance, wanted.in_motion, self.gpu.is_software());
        let shot = Shot { lit: wanted.lit.clone(), ..shot };
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return Err(JsError::new("the canvas was lost"));
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, &shot, &Target { texture: &frame.texture, corner: [0, 0] });
        self.gpu.submit(encoder);
        self.gpu.queue.present(frame);
        self.shown = Some(wanted);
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
