//! Downloads, characters, and lists in spreadsheets or older encodings. Only the page's second module has them, which is fetched on first use.

mod character;
mod fonts;
mod gradebook;
mod handouts;
mod video;

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::offscreen::{OffscreenRenderer, read_settings, wait};
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::export::{ExportOptions, Exporter, Format, Job, Progress};
use crate::lesson::list::Source;

fn prepare(settings: &str, is_film: bool) -> Result<(Clip, ExportOptions)> {
    let (choices, speller) = read_settings(settings)?;
    let options = ExportOptions { motion_blur: choices.motion_blur && is_film, ..ExportOptions::default() };
    Ok((speller.spell(&choices.text, &choices.style)?, choices.for_export(&options)))
}

/// A list's file, as the first module's `openList` takes it.
#[wasm_bindgen(js_name = listSource)]
pub fn list_source(file: &str, bytes: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Source::of(bytes, file)?)?)
}

/// A file in any encoding, for the first module, which reads only UTF-8.
#[wasm_bindgen(js_name = asText)]
pub fn as_text(file: &str, bytes: &[u8]) -> Result<String, JsError> {
    Ok(crate::store::decode(bytes, file)?)
}

/// The chosen text in a format that needs no drawing.
#[wasm_bindgen(js_name = exportData)]
pub fn export_data(settings: &str, extension: &str) -> Result<Vec<u8>, JsError> {
    let ((clip, options), mut bytes) = (prepare(settings, false)?, Vec::new());
    Exporter::new(options)?.write_to(&clip, extension, &mut bytes)?;
    Ok(bytes)
}

#[wasm_bindgen]
impl OffscreenRenderer {
    pub async fn gif(&mut self, settings: &str, pause: &Function) -> Result<Vec<u8>, JsError> {
        let ((clip, options), progress) = (prepare(settings, true)?, Progress::default());
        fonts::fetch_for_captions(&clip, &options).await?;
        self.0.follow(&clip.speller.alphabet().rig, options.appearance, false);
        let job = Job::checked(&clip, &options, &progress, Format::Gif)?;
        Ok(job.gif_in_turns(&mut self.0, async || wait(pause, progress.share()).await).await?)
    }
}
