//! The slow jobs, which the page gives to a worker: downloads, and still pictures of signs.

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::choices::Choices;
use super::screen;
use crate::diagnostic::Error;
use crate::export::picture::{arrow, portrait};
use crate::export::{Exporter, FileNames, Format};
use crate::render::{Appearance, Colour, Offscreen, Shot};

/// A name for a file about `text`, without an extension.
#[wasm_bindgen(js_name = fileStem)]
pub fn file_stem(text: &str) -> String {
    FileNames::default().stem_for(text)
}

/// The chosen text in a format that needs no drawing.
#[wasm_bindgen(js_name = exportData)]
pub fn export_data(choices: &Choices, extension: &str) -> Result<Vec<u8>, JsError> {
    let clip = choices.speller()?.spell(&choices.text, &choices.style)?;
    Ok(Exporter::new(choices.for_export())?.data(&clip, Format::named(extension)?)?)
}

/// Draws one job at a time on a canvas that is not shown.
///
/// A job's `pause` is called with the share that is done whenever the adapter is busy. Its promise must let the
/// browser have a turn, and stops the job if it rejects.
#[wasm_bindgen]
pub struct Workshop {
    offscreen: Offscreen,
}

async fn wait(pause: &Function, share: f64) -> Result<(), Error> {
    let stopped = |_| Error::new("stopped");
    let promise = Promise::resolve(&pause.call1(&JsValue::NULL, &share.into()).map_err(stopped)?);
    JsFuture::from(promise).await.map(drop).map_err(stopped)
}

#[wasm_bindgen]
impl Workshop {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "HTMLCanvasElement | OffscreenCanvas")] canvas: &JsValue,
        choices: &Choices,
    ) -> Result<Self, JsError> {
        Ok(Self { offscreen: Offscreen::new(&screen::open(canvas)?.0, choices.model()) })
    }

    pub async fn gif(&mut self, choices: &Choices, pause: &Function) -> Result<Vec<u8>, JsError> {
        let clip = choices.speller()?.spell(&choices.text, &choices.style)?;
        let exporter = Exporter::new(choices.for_export())?;
        let progress = exporter.progress();
        self.dress(choices);
        Ok(exporter.gif(&clip, &mut self.offscreen, async || wait(pause, progress.share()).await).await?)
    }

    /// Calls `drawn` with each sign's place in `signs` and its RGBA pixels, `side` each way. All share one scale,
    /// and two look-alikes have the deciding fingers lit.
    pub async fn portraits(
        &mut self,
        choices: &Choices,
        signs: Vec<usize>,
        side: u32,
        drawn: &Function,
        pause: &Function,
    ) -> Result<(), JsError> {
        let (speller, hand) = (choices.speller()?, choices.style.hand);
        if signs.iter().any(|&sign| sign >= speller.alphabet().signs.len()) {
            return Err(JsError::new("the alphabet has no such sign"));
        }
        let alike =
            <[usize; 2]>::try_from(&signs[..]).ok().and_then(|[a, b]| speller.alphabet().teaching.group_of(a, b));
        let (clip, camera) = (speller.gallery(&signs, hand), choices.options.view.camera(hand));
        let lenses =
            portrait::lenses(&clip, |envelope| envelope.lens(&camera, hand, choices.is_mirrored(), [side; 2], 0.0));
        let appearance = Appearance { background: Colour([0; 4]), ..choices.options.appearance };
        self.dress(choices);
        for (index, lens) in lenses.into_iter().enumerate() {
            let lit = alike.map(|alike| alike.watch.clone()).unwrap_or_default();
            let shot = Shot { lit, anti_aliased: true, ..Shot::new(clip.portrait(index), lens, appearance) };
            let share = index as f64 / signs.len() as f64;
            let mut picture = self.offscreen.draw_between(&shot, async || wait(pause, share).await).await?;
            arrow::draw(&mut picture, &arrow::path(&clip, index, &lens));
            let pixels = Uint8Array::from(&picture.take_demultiplied()[..]);
            drawn.call2(&JsValue::NULL, &index.into(), &pixels).map_err(|_| JsError::new("stopped"))?;
        }
        Ok(())
    }

    fn dress(&mut self, choices: &Choices) {
        let (renderer, Appearance { look, tone, quality, .. }) =
            (self.offscreen.renderer(), choices.options.appearance);
        if let Some(model) = renderer.model().changed(look, quality.detail(false), tone) {
            renderer.set_model(model);
        }
    }
}
