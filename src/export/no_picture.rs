//! Stands in for pictures in a build that cannot draw.

use std::io::{self, Write};
use std::path::Path;

use super::{Format, Job};
use crate::diagnostic::{Error, Result};

const CANNOT_DRAW: &str = "pictures and video need the feature \"render\", which this build lacks";

#[derive(Default)]
pub struct RenderContext {}

pub fn write(_: &Job, _: &mut RenderContext, _: Format, _: &mut dyn Write) -> io::Result<()> {
    Err(io::Error::other(CANNOT_DRAW))
}

pub fn write_sequence(_: &Job, _: &mut RenderContext, path: &Path) -> Result<()> {
    Err(Error::at(path.display(), CANNOT_DRAW))
}
