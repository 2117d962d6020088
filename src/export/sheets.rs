//! Charts and handouts of a clip's signs.

use std::io::{self, Write};
use std::sync::Arc;

use super::{Exporter, Job, Print, Sheet, handout, picture};
use crate::clip::Clip;
use crate::diagnostic::Error;
use crate::spell::{SignTrack, Spelling};

/// A sheet of signs.
pub enum Chart {
    /// A PNG.
    Picture(Sheet),
    /// A PDF page, with this many columns if they are given.
    Poster(Print, Option<usize>),
    Cards(Print),
    /// The signs of each of its words.
    Worksheet(Print, Vec<Arc<SignTrack>>),
}

impl Exporter {
    /// Writes a chart or a handout of the `signs`. A fault that is not the output's own comes wrapped.
    pub(crate) fn write_chart(&mut self, signs: &Arc<Spelling>, chart: &Chart, mut out: impl Write) -> io::Result<()> {
        const MAX_SIGNS: usize = 256;
        let count = signs.track.steps.len();
        if count > MAX_SIGNS && !matches!(chart, Chart::Worksheet(..)) {
            return Err(io::Error::other(Error::new(format!("a chart holds at most {MAX_SIGNS} signs, not {count}"))));
        }
        let clip = Clip::spelled(Arc::clone(signs));
        let (job, context) = (Job::new(&clip, &self.options, &self.progress), &mut self.context);
        let pdf = match chart {
            Chart::Picture(sheet) => {
                return picture::chart::write(&job, context, signs, sheet, &mut out).and(job.report(1.0));
            }
            Chart::Poster(print, columns) => handout::poster::poster(&job, context, print, *columns),
            Chart::Cards(print) => handout::poster::cards(&job, context, print),
            Chart::Worksheet(print, words) => handout::worksheet::write(&job, context, words, print),
        };
        out.write_all(&pdf.map_err(io::Error::other)?).and(job.report(1.0))
    }
}
