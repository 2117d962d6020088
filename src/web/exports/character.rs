//! A visitor's own character, which is read in the browser and sent nowhere.

use wasm_bindgen::prelude::*;

use crate::diagnostic::Result;
use crate::rig::Rig;
use crate::web::offscreen;
use crate::web::page::Engine;

/// Bytes. A phone's browser has little memory to give a page.
const MAX_BYTES: usize = 64 << 20;

#[wasm_bindgen(js_name = characterBytes)]
pub fn character_bytes() -> usize {
    MAX_BYTES
}

/// The rig of the jobs that follow. With no file it is the usual hand.
#[wasm_bindgen(js_name = useCharacter)]
pub fn use_character(name: &str, bytes: Option<Vec<u8>>) -> Result<(), JsError> {
    offscreen::use_rig(rig(name, bytes)?);
    Ok(())
}

#[wasm_bindgen]
impl Engine {
    /// With no file it goes back to the usual hand. Returns what the file held that the character does without.
    #[wasm_bindgen(js_name = useCharacter)]
    pub fn use_character(&mut self, name: &str, bytes: Option<Vec<u8>>) -> Result<Vec<String>, JsError> {
        let rig = rig(name, bytes)?;
        let warnings = rig.warnings().iter().map(ToString::to_string).collect();
        Ok(self.0.use_rig(rig).map(|()| warnings)?)
    }
}

fn rig(name: &str, bytes: Option<Vec<u8>>) -> Result<Rig> {
    bytes.map_or_else(|| Ok(Rig::built_in()), |bytes| Rig::from_x3d(&bytes, name))
}
