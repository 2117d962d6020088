//! Stands in for pictures in a build that cannot draw.

use super::{Format, Job};
use crate::diagnostic::{Error, Result};

#[derive(Default)]
pub struct RenderContext {}

pub(super) fn write(job: &Job, _: &mut RenderContext, _: Format) -> Result<Vec<String>> {
    Err(Error::at(job.path.display(), "pictures and video need the feature \"render\", which this build lacks"))
}
