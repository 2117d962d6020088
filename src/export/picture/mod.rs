//! Stills, sheets and moving pictures.

pub mod arrow;
pub mod caption;
pub mod chart;
mod context;
pub(super) mod frames;
pub mod gif;
pub mod lettering;
mod palette;
mod pixels;
pub mod png;
pub mod portrait;
mod scenery;
pub mod video;

pub use context::{RenderContext, envelope};
pub use pixels::Picture;

use super::{Exporter, Format, Job};
use crate::diagnostic::Result;
use crate::render::Gpu;

impl Exporter {
    /// Draws with an adapter that is already running.
    pub(crate) fn with_gpu(self, gpu: Option<Gpu>) -> Self {
        Self { context: RenderContext::with_gpu(gpu), ..self }
    }
}

/// `format` must be a picture's. Returns any notices for the user.
pub(super) fn write(job: &Job, context: &mut RenderContext, format: Format) -> Result<Vec<String>> {
    match format {
        Format::Png => png::still(job, context),
        Format::PngSequence => return png::sequence(job, context),
        Format::Apng => png::animation(job, context),
        Format::Gif => gif::write(job, context),
        _ => return video::write(job, context, format),
    }
    .map(|()| Vec::new())
}
