//! Charts and handouts of a clip's signs.

use std::path::Path;

use super::{Exporter, Job, Print, Sheet, handout, picture};
use crate::diagnostic::{Error, Result};
use crate::spell::Clip;
use crate::store::AtomicFile;

/// A sheet of signs.
pub enum Chart {
    /// A PNG.
    Picture(Sheet),
    /// A PDF page, with this many columns if they are given.
    Poster(Print, Option<usize>),
    Cards(Print),
    /// A clip for each of its words.
    Worksheet(Print, Vec<Clip>),
}

impl Exporter {
    /// Writes a chart or a handout of the clip's signs.
    pub(crate) fn chart(&mut self, clip: &Clip, chart: &Chart, path: &Path) -> Result<()> {
        const MAX_SIGNS: usize = 256;
        if clip.steps.len() > MAX_SIGNS && !matches!(chart, Chart::Worksheet(..)) {
            return Err(Error::new(format!("a chart holds at most {MAX_SIGNS} signs, not {}", clip.steps.len())));
        }
        let (job, context) = (Job { clip, options: &self.options, progress: &self.progress, path }, &mut self.context);
        let file = AtomicFile::new(path)?;
        let bytes = match chart {
            Chart::Picture(sheet) => picture::chart::draw(&job, context, sheet),
            Chart::Poster(print, columns) => handout::poster::poster(&job, context, print, *columns),
            Chart::Cards(print) => handout::poster::cards(&job, context, print),
            Chart::Worksheet(print, words) => handout::worksheet::write(&job, context, words, print),
        }?;
        file.fill(|out| out.write_all(&bytes))?;
        self.progress.report(1.0)?;
        file.commit()
    }
}
