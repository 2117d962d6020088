//! Moving pictures for a browser, which has no threads, and must never wait for its adapter.
//!
//! Each draws the model that its `offscreen` has. `pause` is awaited whenever the adapter is busy, and may stop it.

use super::captioner::Captioner;
use super::context::Filming;
use super::frames::{self, Run};
use super::gif;
use super::shutter::{self, Exposure};
use crate::diagnostic::{Error, Result};
use crate::export::Job;
use crate::render::Offscreen;

impl Job<'_> {
    pub async fn gif_in_turns(
        &self,
        offscreen: &mut Offscreen,
        pause: impl AsyncFn() -> Result<()>,
    ) -> Result<Vec<u8>> {
        let (filming, mut samples, mut bytes) = (Filming { lens: self.lens(), is_gif: true }, Vec::new(), Vec::new());
        for seconds in gif::sample_times(self.clip) {
            samples.push(offscreen.draw_between(&self.frame(seconds, true, filming), &pause).await?);
        }
        let mut writer = gif::Writer::new(self, samples, &mut bytes).map_err(Error::new)?;
        let add = |run| writer.add(run).map_err(Error::new);
        self.film_in_turns(offscreen, filming, gif::frame_rate(self), pause, add).await?;
        writer.finish().map_err(Error::new).map(|()| bytes)
    }

    /// Gives `add` each picture, with the frames that it stands for.
    #[cfg(feature = "web-exports")]
    pub async fn runs_in_turns(
        &self,
        offscreen: &mut Offscreen,
        fps: f64,
        pause: impl AsyncFn() -> Result<()>,
        add: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        self.film_in_turns(offscreen, Filming { lens: self.lens(), is_gif: false }, fps, pause, add).await
    }

    async fn film_in_turns(
        &self,
        offscreen: &mut Offscreen,
        filming: Filming,
        fps: f64,
        pause: impl AsyncFn() -> Result<()>,
        mut add: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        let (clip, lens, mut captioner) = (self.clip, filming.lens, Captioner::new(self));
        for frames in frames::runs(clip, fps) {
            let seconds = frames.start as f64 / fps;
            self.progress.report(seconds / clip.duration())?;
            let (moments, mut exposure) = (shutter::moments(self, Some(&lens), seconds, fps), Exposure::default());
            for (at, &moment) in moments.iter().enumerate() {
                let shot = self.frame(moment, clip.still_for(seconds) == 0.0, filming);
                if let Some(picture) =
                    exposure.add(offscreen.draw_between(&shot, &pause).await?, at + 1 == moments.len())
                {
                    add(Run::new(self, &mut captioner, picture, frames.clone(), fps))?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Alphabet, ExportOptions, Exporter, Size, Speller, Style};

    #[test]
    fn it_is_the_same_gif() {
        let clip = Speller::new(Alphabet::asl()).spell("hi", &Style::default()).unwrap();
        let options = ExportOptions { size: Size::new(96, 96).unwrap(), motion_blur: true, ..ExportOptions::default() };
        let (mut exporter, mut usual) = (Exporter::new(options).unwrap(), Vec::new());
        exporter.write_to(&clip, "gif", &mut usual).unwrap();
        let job = Job::new(&clip, &exporter.options, &exporter.progress);
        let offscreen = exporter.context.offscreen(&job, false).unwrap();
        assert!(pollster::block_on(job.gif_in_turns(offscreen, async || Ok(()))).unwrap() == usual);
    }
}
