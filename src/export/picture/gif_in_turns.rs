//! A GIF for a browser, which has no threads, and must never wait for its adapter.

use std::io::Write;

use super::captioner::Captioner;
use super::frames::{self, Run};
use super::gif;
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
            let picture = offscreen.draw_between(&shot(seconds, clip.still_for(seconds) == 0.0), &pause).await?;
            writer.add(Run::new(&job, &mut captioner, picture, frames, fps)).map_err(Error::new)?;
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
        let options = ExportOptions { size: Size::new(96, 96).unwrap(), ..ExportOptions::default() };
        let (mut exporter, mut usual, mut in_turns) = (Exporter::new(options).unwrap(), Vec::new(), Vec::new());
        exporter.write_to(&clip, "gif", &mut usual).unwrap();
        let mut context = std::mem::take(&mut exporter.context);
        let offscreen = context.offscreen(&Job::new(&clip, &exporter.options, &exporter.progress), false).unwrap();
        pollster::block_on(exporter.write_gif_in_turns(&clip, offscreen, async || Ok(()), &mut in_turns)).unwrap();
        assert!(in_turns == usual);
    }
}
