//! Frames for the browser's own encoder, and the MP4 file that holds what it makes of them.

use js_sys::{Function, Uint8Array};
use muxide::api::{Muxer, MuxerBuilder, VideoCodec};
use wasm_bindgen::prelude::*;

use super::{fonts, prepare};
use crate::diagnostic::Error;
use crate::export::{ExportOptions, Format, Job, Progress};
use crate::render::Size;
use crate::web::offscreen::{OffscreenRenderer, wait};

#[wasm_bindgen]
impl OffscreenRenderer {
    /// Calls `drawn` with each picture's RGBA pixels, `side` each way, and with how many frames it lasts.
    pub async fn frames(
        &mut self,
        settings: &str,
        side: u32,
        fps: f64,
        drawn: &Function,
        pause: &Function,
    ) -> Result<(), JsError> {
        let ((clip, options), progress) = (prepare(settings, true)?, Progress::default());
        fonts::fetch_for_captions(&clip, &options).await?;
        let mut options = ExportOptions { size: Size::new(side, side)?, fps, ..options };
        // Video has no transparency.
        if !options.appearance.background.is_opaque() {
            options.appearance.background = ExportOptions::default().appearance.background;
        }
        self.0.follow(&clip.speller.alphabet().rig, options.appearance, false);
        let job = Job::checked(&clip, &options, &progress, Format::Mp4)?;
        let runs = job.runs_in_turns(
            &mut self.0,
            fps,
            async || wait(pause, progress.share()).await,
            |run| {
                let given =
                    drawn.call2(&JsValue::NULL, &Uint8Array::from(run.picture.data()), &run.frames.len().into());
                given.map(drop).map_err(|_| Error::new("the browser's video encoder stopped"))
            },
        );
        Ok(runs.await?)
    }
}

#[wasm_bindgen]
pub struct Mp4(Muxer<Vec<u8>>);

#[wasm_bindgen]
impl Mp4 {
    /// `codec` is as WebCodecs names it: H.264, in Annex B, or VP9.
    #[wasm_bindgen(constructor)]
    pub fn new(codec: &str, side: u32, fps: f64) -> Result<Self, JsError> {
        let codec = if codec.starts_with("avc") { VideoCodec::H264 } else { VideoCodec::Vp9 };
        Ok(Self(MuxerBuilder::new(Vec::new()).video(codec, side, side, fps).with_fast_start(true).build()?))
    }

    pub fn add(&mut self, seconds: f64, chunk: &[u8], is_key: bool) -> Result<(), JsError> {
        Ok(self.0.write_video(seconds, chunk, is_key)?)
    }

    pub fn finish(mut self) -> Result<Vec<u8>, JsError> {
        self.0.finish_in_place()?;
        Ok(self.0.into_writer())
    }
}
