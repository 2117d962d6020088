//! Slow drawing, which the page gives to a worker: still pictures of signs here, and files in the second module.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::canvas::{self, arrow_record};
use crate::alphabet::{Alphabet, AlphabetId, Changes, SignId};
use crate::controller::{Choices, Setting};
use crate::diagnostic::{Error, Result};
use crate::render::{Offscreen, arrow, portrait};
use crate::rig::Rig;
use crate::spell::Speller;
use crate::store::{Carrier, Versioned};

thread_local! {
    static RIG: RefCell<Arc<Rig>> = RefCell::new(Rig::built_in().into());
    /// The last job's alphabet, by its id and the teacher's own signs.
    static SPELLER: RefCell<Option<((AlphabetId, String), Speller)>> = RefCell::default();
}

#[cfg(feature = "web-exports")]
pub fn use_rig(rig: Rig) {
    RIG.set(rig.into());
    SPELLER.take();
}

/// What a job is done with, from the `settings` of a `State` record with its `signs` among them.
pub fn read_settings(settings: &str) -> Result<(Choices, Speller)> {
    let (mut choices, mut settings) =
        (Choices::default(), serde_json::from_str::<HashMap<String, String>>(settings).map_err(Error::new)?);
    let signs = settings.remove("signs").unwrap_or_default();
    // The signs name their own alphabet.
    for (name, value) in settings.into_iter().filter(|(name, _)| signs.is_empty() || name != "alphabet") {
        choices.set(Setting::try_from(name)?, &value)?;
    }
    let (key, rig) = ((choices.alphabet.clone(), signs), RIG.with_borrow(Arc::clone));
    let speller = match SPELLER.take() {
        Some((known, speller)) if known == key => speller,
        _ if key.1.is_empty() => Speller::new(Alphabet::open(key.0.as_str(), rig)?),
        _ => Speller::new(Changes::unpacked(&key.1, Carrier::Link)?.alphabet("the signs", rig)?),
    };
    SPELLER.set(Some((key, speller.clone())));
    Ok((choices, speller))
}

/// Draws one job at a time on a canvas that is not shown.
///
/// A job's `pause` is called with the share that is done whenever the adapter is busy. Its promise must let the
/// browser have a turn, and stops the job if it rejects.
#[wasm_bindgen]
pub struct OffscreenRenderer(pub(super) Offscreen);

pub async fn wait(pause: &Function, share: f64) -> Result<()> {
    let stopped = |_| Error::new("stopped");
    let promise = Promise::resolve(&pause.call1(&JsValue::NULL, &share.into()).map_err(stopped)?);
    JsFuture::from(promise).await.map(drop).map_err(stopped)
}

#[wasm_bindgen]
impl OffscreenRenderer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "HTMLCanvasElement | OffscreenCanvas")] canvas: &JsValue,
        settings: &str,
    ) -> Result<Self, JsError> {
        let (choices, speller) = read_settings(settings)?;
        Ok(Self(Offscreen::new(&canvas::open(canvas)?.0, canvas::model(&speller, choices.appearance()))))
    }

    /// Calls `drawn` with each sign's place among the `names`, its RGBA pixels, `side` each way, and its `Arrow`
    /// record. All share one scale, and two look-alikes have the deciding fingers lit.
    pub async fn portraits(
        &mut self,
        settings: &str,
        names: Vec<String>,
        side: u32,
        drawn: &Function,
        pause: &Function,
    ) -> Result<(), JsError> {
        let (choices, speller) = read_settings(settings)?;
        let ids: Option<Vec<SignId>> = names.iter().map(|name| speller.table().named(name)).collect();
        let ids = ids.ok_or_else(|| JsError::new("the alphabet has no such sign"))?;
        let (signs, lit) =
            (speller.isolated(&ids, choices.style.hand, 0), speller.table().teaching.deciding_digits(&ids));
        self.0.follow(&speller.alphabet().rig, choices.appearance(), false);
        for (index, shot) in
            portrait::thumbnails(&signs, choices.view, [side; 2], choices.appearance(), lit).iter().enumerate()
        {
            let picture =
                self.0.draw_between(shot, async || wait(pause, index as f64 / ids.len() as f64).await).await?;
            // The browser strokes it, since a library for that would be 70 kB of the first download.
            let arrow = arrow_record(arrow::path(&signs, index, &shot.lens).on(&picture)).to_string();
            let pixels = Uint8Array::from(&picture.take_demultiplied()[..]);
            drawn.call3(&JsValue::NULL, &index.into(), &pixels, &arrow.into()).map_err(|_| JsError::new("stopped"))?;
        }
        Ok(())
    }
}
