//! A GIF for a browser, which has no threads, and must never wait for its adapter.

use std::io::Write;

use super::captioner::Captioner;
use super::frames::{self, Run};
use super::gif;
use super::shutter::{self, Exposure};
use crate::clip::Clip;
use crate::diagnostic::{Error, Result};
use crate::export::{Exporter, Format, Job};
use crate::render::{Offscreen, Shot};

impl Exporter {
    /// Draws the model that `offscreen` has. `pause` is awaited whenever the adapter is busy, and may stop it.
    pub(crate) async fn write_gif_in_turns(
        &self,
        clip: &Clip,
        offscreen: &mut Offscreen,
        pause: impl AsyncFn() -> Result<()>,
        out: impl Write,
    ) -> Result<()> {
        let job = Job::checked(clip, &self.options, &self.progress, Format::Gif)?;
        let (lens, fps, mut samples) = (job.lens(), gif::frame_rate(&job), Vec::new());
        let shot = |seconds, in_motion| Shot { in_motion, ..job.shot(clip.sample(seconds), lens) };
        for seconds in gif::sample_times(clip) {
            samples.push(offscreen.draw_between(&shot(seconds, true), &pause).await?);
        }
        let (mut writer, mut captioner) =
            (gif::Writer::new(&job, samples, out).map_err(Error::new)?, Captioner::new(&job));
        for frames in frames::runs(clip, fps) {
            let seconds = frames.start as f64 / fps;
            self.progress.report(seconds / clip.duration())?;
            let (moments, mut exposure) = (shutter::moments(&job, Some(&lens), seconds, fps), Exposure::default());
            for (at, &moment) in moments.iter().enumerate() {
                let drawn = offscreen.draw_between(&shot(moment, clip.still_for(seconds) == 0.0), &pause).await?;
                if let Some(picture) = exposure.add(drawn, at + 1 == moments.len()) {
                    writer.add(Run::new(&job, &mut captioner, picture, frames.clone(), fps)).map_err(Error::new)?;
                }
            }
        }
        writer.finish().map_err(Error::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Alphabet, ExportOptions, Size, Speller, Style};

    #[test]
    fn it_is_the_same_gif() {
        let clip = Speller::new(Alphabet::asl()).spell("hi", &Style::default()).unwrap();
        let options = ExportOptions { size: Size::new(96, 96).unwrap(), motion_blur: true, ..ExportOptions::default() };
        let (mut exporter, mut usual, mut in_turns) = (Exporter::new(options).unwrap(), Vec::new(), Vec::new());
        exporter.write_to(&clip, "gif", &mut usual).unwrap();
        let mut context = std::mem::take(&mut exporter.context);
        let offscreen = context.offscreen(&Job::new(&clip, &exporter.options, &exporter.progress), false).unwrap();
        pollster::block_on(exporter.write_gif_in_turns(&clip, offscreen, async || Ok(()), &mut in_turns)).unwrap();
        assert!(in_turns == usual);
    }
}
