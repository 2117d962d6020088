//! Exports for a browser, which has no files and no threads, and must never wait for its adapter.

use std::path::Path;

use super::picture::caption::Captioner;
use super::picture::frames::{self, Run};
use super::picture::gif;
use super::{Exporter, Format, Job};
use crate::diagnostic::{Error, Result};
use crate::render::Offscreen;
use crate::spell::Clip;

impl Exporter {
    fn job<'a>(&'a self, clip: &'a Clip, format: Format) -> Result<Job<'a>> {
        self.options.check_for(format)?;
        let job = Job { clip, options: &self.options, progress: &self.progress, path: Path::new("") };
        job.check_length(format).map(|()| job)
    }

    /// A file in any format that is not a picture.
    pub(crate) fn data(&self, clip: &Clip, format: Format) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.job(clip, format)?.write_data(format, &mut bytes).map_err(Error::new)?;
        Ok(bytes)
    }

    /// A GIF of the model that `offscreen` has. `pause` is awaited whenever the adapter is busy, and may stop it.
    pub(crate) async fn gif(
        &self,
        clip: &Clip,
        offscreen: &mut Offscreen,
        pause: impl AsyncFn() -> Result<()>,
    ) -> Result<Vec<u8>> {
        let job = self.job(clip, Format::Gif)?;
        let (lens, fps, mut samples) = (job.lens(), gif::frame_rate(&job), Vec::new());
        for shot in gif::samples(&job) {
            samples.push(offscreen.draw_between(&shot, &pause).await?);
        }
        let (mut bytes, mut captioner) = (Vec::new(), Captioner::new(&job));
        let mut writer = gif::Writer::new(&job, samples, &mut bytes).map_err(Error::new)?;
        for frames in frames::runs(clip, fps) {
            self.progress.report(frames.start as f64 / fps / clip.duration())?;
            let picture = offscreen.draw_between(&Run::shot(&job, lens, &frames, fps), &pause).await?;
            writer.add(Run::new(&job, &mut captioner, picture, frames, fps)).map_err(Error::new)?;
        }
        writer.finish().map_err(Error::new)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::{ExportOptions, Size};
    use crate::{Alphabet, Speller, Style};

    #[test]
    fn bytes_in_memory_are_those_of_the_file() {
        let clip = Speller::new(Alphabet::asl()).spell("hi", &Style::default()).unwrap();
        let options = ExportOptions { size: Size::new(96, 96).unwrap(), ..ExportOptions::default() };
        let (folder, mut exporter) = (tempfile::tempdir().unwrap(), Exporter::new(options).unwrap());
        let [gif, glb] = ["hi.gif", "hi.glb"].map(|name| {
            exporter.export(&clip, folder.path().join(name)).unwrap();
            std::fs::read(folder.path().join(name)).unwrap()
        });
        assert!(exporter.data(&clip, Format::Glb).unwrap() == glb);
        let mut context = std::mem::take(&mut exporter.context);
        let offscreen = context.offscreen(&exporter.job(&clip, Format::Gif).unwrap(), false).unwrap();
        assert!(pollster::block_on(exporter.gif(&clip, offscreen, async || Ok(()))).unwrap() == gif);
    }
}
