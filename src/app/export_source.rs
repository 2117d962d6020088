//! What the export dialog and its preview take from the window.

use crate::clip::Clip;
use crate::controller::{Choices, ExportRequest};
use crate::diagnostic::Result;
use crate::export::{ExportOptions, Format};
use crate::render::Gpu;
use crate::spell::Speller;

/// What the dialog exports.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Text(&'a Speller, &'a str),
    /// The editor's, whose scene may stand on a `floor`.
    Animation {
        make: &'a dyn Fn() -> Result<Clip>,
        floor: bool,
    },
}

/// How the window has things now.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub subject: Subject<'a>,
    pub choices: &'a Choices,
    /// The player's time, which a still is taken at.
    pub time: f64,
    pub gpu: Option<&'a Gpu>,
}

impl Source<'_> {
    pub fn prepare(&self, request: &ExportRequest, format: Format) -> Result<(Clip, ExportOptions)> {
        let (clip, floor) = match self.subject {
            Subject::Text(speller, text) => (speller.spell(text, &request.style(format, self.choices))?, false),
            Subject::Animation { make, floor } => (make()?, floor),
        };
        let options = ExportOptions { floor, ..request.options(format, self.choices, &clip, self.time) };
        Ok((clip, options))
    }
}
