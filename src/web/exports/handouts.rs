//! A list's handouts, and an assignment's SCORM package.

use js_sys::{Function, Promise, Uint8Array};
use serde::Deserialize;
use tiny_skia::Pixmap;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::fonts;
use crate::diagnostic::{Error, Result};
use crate::export::{Backend, ExportOptions, Handout, HandoutKind, Job, Paper, Print, Progress, scorm};
use crate::render::{Offscreen, Shot};
use crate::spell::Style;
use crate::store::Named;
use crate::web::offscreen::{OffscreenRenderer, read_settings, wait};

/// A `HandoutOrder` record.
#[derive(Deserialize)]
struct Order {
    handout: String,
    title: String,
    words: Vec<String>,
    /// Its name, or a locale.
    paper: String,
    players: usize,
}

struct Browser<'a> {
    offscreen: &'a mut Offscreen,
    pause: &'a Function,
    database: &'a Function,
}

impl Backend for Browser<'_> {
    async fn still(&mut self, job: &Job<'_>, shot: &Shot) -> Result<Pixmap> {
        self.offscreen.follow(&job.clip.speller.alphabet().rig, job.options.appearance, true);
        self.offscreen.draw_between(shot, async || wait(self.pause, job.progress.share()).await).await
    }

    async fn gif(&mut self, job: &Job<'_>) -> Result<Vec<u8>> {
        self.offscreen.follow(&job.clip.speller.alphabet().rig, job.options.appearance, false);
        job.gif_in_turns(self.offscreen, async || wait(self.pause, job.progress.share()).await).await
    }

    async fn database(&mut self, script: &str) -> Result<Vec<u8>> {
        let failed = |_| Error::new("the first deck needs the network. Check the connection, reload, and try again");
        let promise = Promise::resolve(&self.database.call1(&JsValue::NULL, &script.into()).map_err(failed)?);
        Ok(Uint8Array::new(&JsFuture::from(promise).await.map_err(failed)?).to_vec())
    }
}

#[wasm_bindgen]
impl OffscreenRenderer {
    /// `database` is given a script of SQL, and promises the file that it makes.
    pub async fn handout(
        &mut self,
        settings: &str,
        order: &str,
        database: &Function,
        pause: &Function,
    ) -> Result<Vec<u8>, JsError> {
        let ((choices, speller), order): (_, Order) = (read_settings(settings)?, serde_json::from_str(order)?);
        let (kind, paper) =
            (HandoutKind::named(&order.handout)?, Paper::named(&order.paper).unwrap_or(Paper::of_locale(&order.paper)));
        let handout = Handout {
            kind,
            speller,
            style: Style { speed: choices.class.speed, manner: choices.class.manner, ..choices.style },
            words: order.words,
            print: Print { paper, title: Some(order.title).filter(|title| !title.is_empty()) },
            seed: choices.class.order,
            players: order.players,
            time: (crate::web::CLOCK.now)(),
        };
        fonts::fetch_for_handout(&handout).await?;
        let options = kind.usual_options(choices.for_export(&ExportOptions::default()));
        Ok(handout
            .make(&options, &Progress::default(), &mut Browser { offscreen: &mut self.0, pause, database })
            .await?)
    }
}

#[wasm_bindgen(js_name = handoutName)]
pub fn handout_name(handout: &str, title: &str) -> Result<String, JsError> {
    Ok(HandoutKind::named(handout)?.file_name(title))
}

/// The site's files, by their `names`, with the assignment whose `link` runs from its query on.
#[wasm_bindgen(js_name = scormPackage)]
pub fn scorm_package(
    id: &str,
    title: &str,
    link: &str,
    names: Vec<String>,
    files: Vec<Uint8Array>,
) -> Result<Vec<u8>, JsError> {
    Ok(scorm::package(id, title, link, names.into_iter().zip(files.iter().map(Uint8Array::to_vec)).collect())?)
}
