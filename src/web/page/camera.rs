//! What the page's camera passes to the engine. Only landmarks cross, never a picture.

use glam::{Vec2, Vec3};
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use crate::controller::Purpose;
use crate::handshape::Sighting;
use crate::marker::attempts;
use crate::rig::Hand;

#[wasm_bindgen]
impl Engine {
    /// `points` has x, y and z of each landmark as the tracker gives them, or nothing if it found no hand. Returns
    /// whether the state has changed.
    pub fn see(&mut self, now: f64, width: f32, height: f32, is_left: bool, points: &[f32]) -> bool {
        let image = <[[f32; 3]; 21]>::try_from(points.as_chunks().0).ok();
        let hand = if is_left { Hand::Left } else { Hand::Right };
        self.0.see(now, Vec2::new(width, height), image.map(|image| Sighting { hand, image: image.map(Vec3::from) }))
    }

    /// How much of a sign's hold is done, from 0 to 1.
    pub fn held(&self) -> f64 {
        self.0.held()
    }

    /// The most of a file of landmarks that is worth reading.
    #[wasm_bindgen(js_name = landmarksBytes)]
    pub fn landmarks_bytes() -> usize {
        attempts::MAX_BYTES
    }

    /// `label` and `alphabet` are as in the command that watches the camera.
    #[wasm_bindgen(js_name = draftFromFile)]
    pub fn draft_from_file(&mut self, text: &str, file: &str, label: String, alphabet: String) -> Result<(), JsError> {
        Ok(self.0.draft_from_file(text, file, &Purpose { label, alphabet })?)
    }
}
