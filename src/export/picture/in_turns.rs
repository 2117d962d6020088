//! Moving pictures for a browser, which has no threads, and must never wait for its adapter.
//!
//! Each draws the model that its `offscreen` has. `pause` is awaited whenever the adapter is busy, and may stop it.

use super::captioner::Captioner;
use super::frames::{self, Run};
use super::gif;
use super::shutter::{self, Exposure};
use crate::diagnostic::{Error, Result};
use crate::export::Job;
use crate::render::{Offscreen, Shot};

impl Job<'_> {
    pub async fn gif_in_turns(
        &self,
        offscreen: &mut Offscreen,
        pause: impl AsyncFn() -> Result<()>,
    ) -> Result<Vec<u8>> {
        let (lens, mut samples, mut bytes) = (self.lens(), Vec::new(), Vec::new());
        for seconds in gif::sample_times(self.clip) {
            let shot = Shot { in_motion: true, ..self.shot(self.clip.sample(seconds), lens) };
            samples.push(offscreen.draw_between(&shot, &pause).await?);
        }
        let mut writer = gif::Writer::new(self, samples, &mut bytes).map_err(Error::new)?;
        self.runs_in_turns(offscreen, gif::frame_rate(self), pause, |run| writer.add(run).map_err(Error::new)).await?;
        writer.finish().map_err(Error::new).map(|()| bytes)
    }

    /// Gives `add` each picture, with the frames that it stands for.
    pub async fn runs_in_turns(
        &self,
        offscreen: &mut Offscreen,
        fps: f64,
        pause: impl AsyncFn() -> Result<()>,
        mut add: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        let (clip, lens, mut captioner) = (self.clip, self.lens(), Captioner::new(self));
        for frames in frames::runs(clip, fps) {
            let seconds = frames.start as f64 / fps;
            self.progress.report(seconds / clip.duration())?;
            let (moments, mut exposure) = (shutter::moments(self, Some(&lens), seconds, fps), Exposure::default());
            for (at, &moment) in moments.iter().enumerate() {
                let shot = Shot { in_motion: clip.still_for(seconds) == 0.0, ..self.shot(clip.sample(moment), lens) };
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
