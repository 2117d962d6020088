//! A picture of each sign, for print.

use std::collections::HashMap;

use super::pdf::{Document, Image};
use crate::alphabet::SignId;
use crate::diagnostic::Result;
use crate::export::Job;
use crate::export::picture::RenderContext;
use crate::render::{Look, portrait};

/// A picture's width against its height. Few signs are as wide as the tallest is high.
pub const ASPECT: f32 = 0.88;
/// Pixels for each point of the page: 288 to the inch.
const DENSITY: f32 = 4.0;

/// Draws each distinct sign of the job's clip once, to be printed `height` points high.
pub fn draw(
    job: &Job,
    context: &mut RenderContext,
    document: &mut Document,
    height: f32,
) -> Result<HashMap<SignId, Image>> {
    let mut signs: Vec<SignId> = job.clip.track.steps.iter().map(|step| step.form).collect();
    signs.sort_unstable();
    signs.dedup();
    let pixels = (height * DENSITY).min(900.0);
    let isolated = job.clip.speller.isolated(&signs, job.clip.style.hand, job.clip.style.signer);
    let lenses =
        portrait::lenses(&isolated, |envelope| job.lens_on(envelope, [(pixels * ASPECT) as u32, pixels as u32], 0.0));
    let mut images = HashMap::new();
    for (index, lens) in lenses.into_iter().enumerate() {
        job.progress.report(index as f64 / signs.len() as f64)?;
        let picture =
            portrait::draw(context.offscreen(job, true)?, &isolated, index, &job.shot(isolated.portrait(index), lens))?;
        images.insert(signs[index], document.add_image(&picture, job.options.appearance.look != Look::Contrast));
    }
    Ok(images)
}
