//! Charts and handouts, as the program makes them.

use std::io::{self, Write};
use std::sync::Arc;

use tiny_skia::Pixmap;

use super::handout::{Backend, poster};
use super::picture::{self, RenderContext};
use super::{Exporter, Format, Handout, Job, Print, Sheet};
use crate::clip::Clip;
use crate::diagnostic::{Error, Result};
use crate::render::Shot;
use crate::spell::Spelling;

/// A sheet of signs.
pub enum Chart {
    /// A PNG.
    Picture(Sheet),
    /// A PDF page, with this many columns if they are given.
    Poster(Print, Option<usize>),
    /// With their labels on the back, or not.
    Cards(Print, bool),
}

impl Backend for RenderContext {
    async fn still(&mut self, job: &Job<'_>, shot: &Shot) -> Result<Pixmap> {
        self.offscreen(job, true)?.draw(shot)
    }

    async fn gif(&mut self, job: &Job<'_>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        picture::write(job, self, Format::Gif, &mut bytes)
            .map_err(|cause| cause.downcast().unwrap_or_else(Error::new))?;
        Ok(bytes)
    }

    async fn database(&mut self, script: &str) -> Result<Vec<u8>> {
        let mut database = rusqlite::Connection::open_in_memory().map_err(Error::new)?;
        database.execute_batch(script).map_err(Error::new)?;
        database.serialize(rusqlite::MAIN_DB).map(|bytes| bytes.to_vec()).map_err(Error::new)
    }
}

impl Exporter {
    /// Writes a chart of the `signs`. A fault that is not the output's own comes wrapped.
    pub(crate) fn write_chart(&mut self, signs: &Arc<Spelling>, chart: &Chart, mut out: impl Write) -> io::Result<()> {
        const MAX_SIGNS: usize = 256;
        let count = signs.track.steps.len();
        if count > MAX_SIGNS {
            return Err(io::Error::other(Error::new(format!("a chart holds at most {MAX_SIGNS} signs, not {count}"))));
        }
        let clip = Clip::spelled(Arc::clone(signs));
        let (job, context) = (Job::new(&clip, &self.options, &self.progress), &mut self.context);
        let pdf = match chart {
            Chart::Picture(sheet) => {
                return picture::chart::write(&job, context, signs, sheet, &mut out).and(job.report(1.0));
            }
            Chart::Poster(print, columns) => pollster::block_on(poster::poster(&job, context, print, *columns)),
            Chart::Cards(print, backs) => pollster::block_on(poster::cards(&job, context, print, *backs)),
        };
        out.write_all(&pdf.map_err(io::Error::other)?).and(job.report(1.0))
    }

    /// Completely or not at all.
    pub(crate) fn save_handout(&mut self, handout: &Handout, path: &std::path::Path) -> Result<()> {
        crate::store::AtomicFile::write(path, |out| {
            let made = pollster::block_on(handout.make(&self.options, &self.progress, &mut self.context));
            out.write_all(&made.map_err(io::Error::other)?)
        })
    }
}
