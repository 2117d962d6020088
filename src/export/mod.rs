//! Writes a clip to a file or any other output. Every format samples the same clip as the window does.

mod format;
#[cfg(feature = "classroom")]
mod handout;
mod job;
#[cfg(feature = "app")]
mod joints;
mod landmarks;
mod options;
#[cfg_attr(not(feature = "render"), path = "no_picture.rs")]
mod picture;
mod progress;
mod recast;
#[cfg(feature = "app")]
mod sheets;
mod skeletal;
#[cfg(feature = "classroom")]
mod spreadsheet;
mod subtitles;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;

use std::io::{self, Write};
use std::path::Path;

pub use format::Format;
#[cfg(feature = "web-exports")]
pub use handout::Backend;
pub use job::Job;
#[cfg(feature = "render")]
pub use options::Arm;
pub use options::{ExportOptions, Split, Unit};
#[cfg(feature = "render")]
pub use picture::Picture;
pub(crate) use picture::RenderContext;
pub use progress::Progress;
#[cfg(feature = "app")]
pub use {handout::deck, options::Preset, picture::chart::Sheet, sheets::Chart};
#[cfg(feature = "classroom")]
pub use {
    handout::{Handout, HandoutKind, Paper, Print, scorm},
    spreadsheet::write_gradebook,
};

use crate::clip::Clip;
use crate::diagnostic::{Error, Result};
use crate::store::AtomicFile;

/// Writes clips with one set of options. It starts a graphics adapter only for pictures, and keeps it.
pub struct Exporter {
    options: ExportOptions,
    progress: Progress,
    context: RenderContext,
    recast: recast::Recast,
}

impl Exporter {
    /// Fails if an option is out of range.
    pub fn new(options: ExportOptions) -> Result<Self> {
        options.check()?;
        Ok(Self {
            options,
            progress: Progress::default(),
            context: RenderContext::default(),
            recast: Default::default(),
        })
    }

    /// A handle with which another thread can watch the exports, or cancel them.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Writes `clip` in the format that the path's extension names, completely or not at all.
    /// Returns any notices for the user.
    pub fn export(&mut self, clip: &Clip, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = path.as_ref();
        let format = Format::of(path)?;
        let other = self.recast.clip(clip, format)?;
        let job = Job::checked(other.as_ref().unwrap_or(clip), &self.options, &self.progress, format)?;
        if format == Format::PngSequence {
            picture::write_sequence(&job, &mut self.context, path)?;
        } else {
            AtomicFile::write(path, |out| write(&job, &mut self.context, format, out))?;
        }
        Ok(job.notices())
    }

    /// Writes `clip` to `out`, in the format that an `extension` such as `"gif"` names. If it fails, a part may have
    /// been written. Returns any notices for the user.
    pub fn write_to(&mut self, clip: &Clip, extension: &str, mut out: impl Write) -> Result<Vec<String>> {
        let format = Format::named(extension)?;
        let other = self.recast.clip(clip, format)?;
        let job = Job::checked(other.as_ref().unwrap_or(clip), &self.options, &self.progress, format)?;
        let written = write(&job, &mut self.context, format, &mut out).and_then(|()| out.flush());
        written.map_err(|cause| {
            cause.downcast().unwrap_or_else(|cause| Error::new(format!("it was not written: {cause}")))
        })?;
        Ok(job.notices())
    }
}

/// A fault that is not the output's own comes wrapped in the `io::Error`.
fn write(job: &Job, context: &mut RenderContext, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        #[cfg(feature = "app")]
        Format::Json if let Some(scenery) = job.clip.scenery() => joints::write_json(job, scenery, out),
        #[cfg(feature = "app")]
        Format::Csv if let Some(scenery) = job.clip.scenery() => joints::write_csv(job, scenery, out),
        Format::Glb | Format::Gltf => skeletal::gltf::write(job, format == Format::Glb, out),
        Format::Vrma => skeletal::gltf::write_vrma(job, out),
        Format::X3d => skeletal::x3d::write_xml(job, out),
        Format::Wrl => skeletal::x3d::write_vrml(job, out),
        Format::Bvh => skeletal::bvh::write(job, out),
        Format::Json => landmarks::write_json(job, out),
        Format::Csv => landmarks::write_csv(job, out),
        Format::Vtt | Format::Srt => subtitles::write(&job.clip.track, format, out),
        Format::Gif | Format::Apng | Format::Mp4 | Format::Webm | Format::Mov | Format::Png | Format::PngSequence => {
            picture::write(job, context, format, out)
        }
    }?;
    job.report(1.0)
}

#[cfg(test)]
#[cfg(not(feature = "render"))]
mod tests {
    use super::*;
    use crate::{Alphabet, Speller, Style};

    #[test]
    fn a_build_that_cannot_draw_writes_data_and_explains_pictures() {
        let clip = Speller::new(Alphabet::asl()).spell("hi", &Style::default()).unwrap();
        let (folder, mut exporter) = (tempfile::tempdir().unwrap(), Exporter::new(ExportOptions::default()).unwrap());
        for (format, extension, _) in Format::ALL {
            let path = folder.path().join(format!("hi.{extension}"));
            let refusal = exporter.export(&clip, &path).err().map(|error| error.to_string());
            assert_eq!(refusal.is_some_and(|why| why.contains("feature \"render\"")), format.is_picture());
            assert_eq!(path.exists(), !format.is_picture());
        }
    }
}
