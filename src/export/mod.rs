//! Writes a clip to a file. Every format samples the same clip as the window does.

mod batch;
mod format;
mod handout;
mod landmarks;
mod options;
pub mod outline;
pub(crate) mod picture;
mod progress;
mod skeletal;
mod subtitles;

use std::io::{self, Write};
use std::path::Path;

pub use batch::FileNames;
pub use format::Format;
pub use handout::{Paper, Print, deck};
pub use options::{ExportOptions, Size, Split, Unit};
pub use picture::chart::Sheet;
pub use progress::Progress;

use crate::diagnostic::{Error, Result};
use crate::render::Gpu;
use crate::spell::Clip;
use crate::store::Draft;
use picture::Studio;

/// Writes clips with one set of options. It starts a graphics adapter only for pictures, and keeps it.
pub struct Exporter {
    options: ExportOptions,
    progress: Progress,
    studio: Studio,
}

impl Exporter {
    /// Fails if an option is out of range.
    pub fn new(options: ExportOptions) -> Result<Self> {
        options.check()?;
        Ok(Self { options, progress: Progress::default(), studio: Studio::default() })
    }

    /// Draws with an adapter that is already running.
    pub(crate) fn with_gpu(self, gpu: Option<Gpu>) -> Self {
        Self { studio: Studio::with_gpu(gpu), ..self }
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
        match format {
            Format::Png => picture::png::still(&job, &mut self.studio),
            Format::PngSequence => return picture::png::sequence(&job, &mut self.studio),
            Format::Apng => picture::png::animation(&job, &mut self.studio),
            Format::Gif => picture::gif::write(&job, &mut self.studio),
            Format::Mp4 | Format::Webm => return picture::video::write(&job, &mut self.studio, format),
            Format::Glb | Format::Gltf => job.write(|out| skeletal::gltf::write(&job, format == Format::Glb, out)),
            Format::X3d => job.write(|out| skeletal::x3d::write_xml(&job, out)),
            Format::Wrl => job.write(|out| skeletal::x3d::write_vrml(&job, out)),
            Format::Bvh => job.write(|out| skeletal::bvh::write(&job, out)),
            Format::Json => job.write(|out| landmarks::write_json(&job, out)),
            Format::Csv => job.write(|out| landmarks::write_csv(&job, out)),
            Format::Vtt | Format::Srt => job.write(|out| subtitles::write(clip, format, out)),
        }
        .map(|()| Vec::new())
    }

    /// Writes a chart or a handout of the clip's signs.
    pub(crate) fn chart(&mut self, clip: &Clip, chart: &Chart, path: &Path) -> Result<()> {
        const MAX_SIGNS: usize = 256;
        if clip.steps.len() > MAX_SIGNS && !matches!(chart, Chart::Worksheet(..)) {
            return Err(Error::new(format!("a chart holds at most {MAX_SIGNS} signs, not {}", clip.steps.len())));
        }
        let (job, studio) = (Job { clip, options: &self.options, progress: &self.progress, path }, &mut self.studio);
        let draft = Draft::new(path)?;
        let bytes = match chart {
            Chart::Picture(sheet) => picture::chart::draw(&job, studio, sheet),
            Chart::Poster(print, columns) => handout::poster::poster(&job, studio, print, *columns),
            Chart::Cards(print) => handout::poster::cards(&job, studio, print),
            Chart::Worksheet(print, words) => handout::worksheet::write(&job, studio, words, print),
        }?;
        draft.fill(|out| out.write_all(&bytes))?;
        self.progress.report(1.0)?;
        draft.commit()
    }
}

/// A sheet of signs.
pub(crate) enum Chart {
    /// A PNG.
    Picture(Sheet),
    /// A PDF page, with this many columns if they are given.
    Poster(Print, Option<usize>),
    Cards(Print),
    /// A clip for each of its words.
    Worksheet(Print, Vec<Clip>),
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

    fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let draft = Draft::new(self.path)?;
        draft.fill(contents)?;
        self.progress.report(1.0)?;
        draft.commit()
    }
}

fn frame_count(clip: &Clip, fps: f64) -> usize {
    (clip.duration() * fps - 1e-6).ceil() as usize + 1
}
