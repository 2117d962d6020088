//! Writes a clip to a file. Every format samples the same clip as the window does.

mod batch;
mod format;
#[cfg(feature = "render")]
mod handout;
#[cfg(all(feature = "render", any(test, feature = "web")))]
pub mod in_memory;
mod joints;
mod landmarks;
mod options;
pub mod outline;
#[cfg_attr(not(feature = "render"), path = "no_picture.rs")]
pub(crate) mod picture;
mod progress;
#[cfg(feature = "render")]
mod sheets;
mod skeletal;
mod subtitles;

use std::io::{self, Write};
use std::path::Path;

pub use batch::FileNames;
pub use format::Format;
pub use options::{ExportOptions, Size, Split, Unit};
pub use progress::Progress;
#[cfg(feature = "render")]
pub use {
    handout::{Paper, Print, deck},
    picture::{Picture, chart::Sheet},
    sheets::Chart,
};

use crate::diagnostic::{Error, Result};
use crate::spell::Clip;
use crate::store::AtomicFile;
use picture::RenderContext;

/// Writes clips with one set of options. It starts a graphics adapter only for pictures, and keeps it.
pub struct Exporter {
    options: ExportOptions,
    progress: Progress,
    context: RenderContext,
}

impl Exporter {
    /// Fails if an option is out of range.
    pub fn new(options: ExportOptions) -> Result<Self> {
        options.check()?;
        Ok(Self { options, progress: Progress::default(), context: RenderContext::default() })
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
        self.options.check_for(format)?;
        let job = Job { clip, options: &self.options, progress: &self.progress, path };
        job.check_length(format)?;
        self.progress.report(0.0)?;
        if format.is_picture() {
            return picture::write(&job, &mut self.context, format);
        }
        job.write(|out| job.write_data(format, out)).map(|()| Vec::new())
    }
}

/// One file to write.
pub(crate) struct Job<'a> {
    clip: &'a Clip,
    options: &'a ExportOptions,
    progress: &'a Progress,
    path: &'a Path,
}

impl Job<'_> {
    const MAX_FRAMES: usize = 2_000_000;
    /// A keyed animation is built in memory.
    const MAX_KEYED_SIGNS: usize = 10_000;
    const MAX_KEYED_SECONDS: usize = 3600;

    /// Frame i is at i / fps seconds, and the last is at or just past the clip's end.
    fn frame_count(&self) -> usize {
        frame_count(self.clip, self.options.fps)
    }

    /// The time of each frame, with progress reported as it is taken.
    fn frame_times(&self) -> impl Iterator<Item = io::Result<f64>> + '_ {
        let count = self.frame_count();
        (0..count).map(move |frame| self.report(frame as f64 / count as f64).map(|()| frame as f64 / self.options.fps))
    }

    fn report(&self, share: f64) -> io::Result<()> {
        self.progress.report(share).map_err(io::Error::other)
    }

    fn check_length(&self, format: Format) -> Result<()> {
        let (what, count, limit) = match format {
            Format::Png | Format::Vtt | Format::Srt => return Ok(()),
            Format::Glb | Format::Gltf | Format::X3d | Format::Wrl if self.clip.choreography.is_some() => {
                ("seconds", self.clip.duration().ceil() as usize, Self::MAX_KEYED_SECONDS)
            }
            Format::Glb | Format::Gltf | Format::X3d | Format::Wrl => {
                ("signs", self.clip.steps.len(), Self::MAX_KEYED_SIGNS)
            }
            _ => ("frames", self.frame_count(), Self::MAX_FRAMES),
        };
        if count > limit {
            return Err(Error::new(format!(
                "the clip has {count} {what}, and the limit for .{} is {limit}",
                format.extension()
            )));
        }
        Ok(())
    }

    /// Writes any format that is not a picture.
    fn write_data(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json if let Some(scenery) = self.clip.scenery() => joints::write_json(self, scenery, out),
            Format::Csv if let Some(scenery) = self.clip.scenery() => joints::write_csv(self, scenery, out),
            Format::Glb | Format::Gltf => skeletal::gltf::write(self, format == Format::Glb, out),
            Format::X3d => skeletal::x3d::write_xml(self, out),
            Format::Wrl => skeletal::x3d::write_vrml(self, out),
            Format::Bvh => skeletal::bvh::write(self, out),
            Format::Json => landmarks::write_json(self, out),
            Format::Csv => landmarks::write_csv(self, out),
            Format::Vtt | Format::Srt => subtitles::write(self.clip, format, out),
            _ => Err(io::Error::other(format!(".{} is a picture, and must be drawn", format.extension()))),
        }
    }

    fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let file = AtomicFile::new(self.path)?;
        file.fill(contents)?;
        self.progress.report(1.0)?;
        file.commit()
    }
}

fn frame_count(clip: &Clip, fps: f64) -> usize {
    (clip.duration() * fps - 1e-6).ceil() as usize + 1
}

#[cfg(all(test, not(feature = "render")))]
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
