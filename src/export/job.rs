//! One clip on its way into one format.

use std::io;
use std::sync::{Mutex, PoisonError};

use super::{ExportOptions, Format, Progress};
use crate::clip::Clip;
use crate::diagnostic::{Error, Result};

pub struct Job<'a> {
    pub clip: &'a Clip,
    pub options: &'a ExportOptions,
    pub progress: &'a Progress,
    notices: Mutex<Vec<String>>,
}

impl<'a> Job<'a> {
    const MAX_FRAMES: usize = 2_000_000;
    /// A keyed animation is built in memory.
    const MAX_KEYED_SIGNS: usize = 10_000;
    const MAX_KEYED_SECONDS: usize = 3600;

    pub fn new(clip: &'a Clip, options: &'a ExportOptions, progress: &'a Progress) -> Self {
        Self { clip, options, progress, notices: Mutex::default() }
    }

    /// Fails if the clip or the options do not suit `format`, or if no font has a letter of the caption.
    pub fn checked(clip: &'a Clip, options: &'a ExportOptions, progress: &'a Progress, format: Format) -> Result<Self> {
        options.check_for(format)?;
        let is_lone = clip.rig().character.as_ref().is_some_and(|character| character.other.is_none());
        if clip.hands().base.is_some() && is_lone && format.is_skeletal() {
            let cause = "has one hand, and this text takes two. A 3D file needs a rig with both; a picture does not";
            return Err(Error::at(&clip.rig().source, cause));
        }
        let job = Self::new(clip, options, progress);
        job.check_length(format)?;
        #[cfg(feature = "render")]
        if options.caption && format.is_picture() {
            crate::render::plate::check(&clip.track)?;
        }
        progress.report(0.0).map(|()| job)
    }

    /// Keeps something for the user to be told.
    pub fn note(&self, notices: impl IntoIterator<Item = String>) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).extend(notices);
    }

    pub fn notices(self) -> Vec<String> {
        self.note(self.clip.route_notices());
        self.note(self.clip.speller.alphabet().contact_notice(self.clip.track.steps.iter().map(|step| step.form)));
        self.notices.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frame i is at i / fps seconds, and the last is at or just past the clip's end.
    pub fn frame_count(&self) -> usize {
        frame_count(self.clip, self.options.fps)
    }

    /// The time of each frame, with progress reported as it is taken.
    pub fn frame_times(&self) -> impl Iterator<Item = io::Result<f64>> + '_ {
        let count = self.frame_count();
        (0..count).map(move |frame| self.report(frame as f64 / count as f64).map(|()| frame as f64 / self.options.fps))
    }

    pub fn report(&self, share: f64) -> io::Result<()> {
        self.progress.report(share).map_err(io::Error::other)
    }

    fn check_length(&self, format: Format) -> Result<()> {
        let (what, count, limit) = match format {
            Format::Png | Format::Vtt | Format::Srt => return Ok(()),
            Format::Glb | Format::Gltf | Format::Vrma | Format::X3d | Format::Wrl if self.clip.spelling().is_none() => {
                ("seconds", self.clip.duration().ceil() as usize, Self::MAX_KEYED_SECONDS)
            }
            Format::Glb | Format::Gltf | Format::Vrma | Format::X3d | Format::Wrl => {
                ("signs", self.clip.track.steps.len(), Self::MAX_KEYED_SIGNS)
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
}

pub fn frame_count(clip: &Clip, fps: f64) -> usize {
    (clip.duration() * fps - 1e-6).ceil() as usize + 1
}
