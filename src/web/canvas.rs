//! What is needed to draw on any canvas.

use glam::Vec2;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::OffscreenCanvas;

use crate::diagnostic::{Error, Result};
use crate::render::arrow::Arrow;
use crate::render::{Appearance, Gpu, Model};
use crate::spell::Speller;

/// The fine mesh takes seconds to grow on a phone, so it must be asked for.
pub fn model(speller: &Speller, Appearance { look, tone, quality, .. }: Appearance) -> Model {
    Model::new(&speller.alphabet().rig, look, quality.detail(false), tone)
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

pub fn arrow_record(arrow: Arrow) -> Value {
    let points = |points: &[Vec2]| points.iter().flat_map(Vec2::to_array).collect::<Value>();
    json!({ "shaft": points(&arrow.shaft), "head": points(&arrow.head), "width": arrow.width })
}
