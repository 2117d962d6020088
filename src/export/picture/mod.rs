//! Stills, sheets and moving pictures.

mod captioner;
#[cfg(feature = "app")]
pub mod chart;
mod context;
mod frames;
mod gif;
#[cfg(any(all(test, feature = "app"), feature = "web-exports"))]
mod in_turns;
mod layout;
mod palette;
mod pixels;
mod png;
#[cfg(feature = "app")]
mod scenery;
mod shutter;
mod video;

use std::io::{self, Write};

pub use context::RenderContext;
pub use pixels::Picture;
pub use png::write_sequence;

use super::{Format, Job};

#[cfg(any(test, feature = "app"))]
impl super::Exporter {
    /// Draws with an adapter that is already running.
    pub(crate) fn with_gpu(mut self, gpu: Option<crate::render::Gpu>) -> Self {
        self.context.gpu = gpu;
        self
    }

    pub(crate) fn with_context(self, context: RenderContext) -> Self {
        Self { context, ..self }
    }
}

/// `format` must be that of a picture in one file.
pub fn write(job: &Job, context: &mut RenderContext, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Apng => png::write_animation(job, context, out),
        Format::Gif => gif::write(job, context, out),
        Format::Mp4 | Format::Webm | Format::Mov => video::write(job, context, format, out),
        _ => png::write_still(job, context, out),
    }
}
