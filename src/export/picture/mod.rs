//! Stills, sheets and moving pictures.

pub mod arrow;
pub mod caption;
pub mod chart;
pub(super) mod frames;
pub mod gif;
pub mod lettering;
mod palette;
mod pixels;
pub mod png;
pub mod portrait;
mod scenery;
mod studio;
pub mod video;

pub use pixels::Picture;
pub use studio::{Studio, envelope};

use super::{Exporter, Format, Job};
use crate::diagnostic::Result;
use crate::render::Gpu;

impl Exporter {
    /// Draws with an adapter that is already running.
    pub(crate) fn with_gpu(self, gpu: Option<Gpu>) -> Self {
        Self { studio: Studio::with_gpu(gpu), ..self }
    }
}

/// `format` must be a picture's. Returns any notices for the user.
pub(super) fn write(job: &Job, studio: &mut Studio, format: Format) -> Result<Vec<String>> {
    match format {
        Format::Png => png::still(job, studio),
        Format::PngSequence => return png::sequence(job, studio),
        Format::Apng => png::animation(job, studio),
        Format::Gif => gif::write(job, studio),
        _ => return video::write(job, studio, format),
    }
    .map(|()| Vec::new())
}
