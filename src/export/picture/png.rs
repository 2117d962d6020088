//! PNG: a still, numbered frames, or one animated file.

use std::io::{self, Write};
use std::path::Path;

use tiny_skia::Pixmap;

use super::RenderContext;
use super::context::Medium;
use super::frames::{self, Region, Ticks};
use crate::diagnostic::{Error, Result};
use crate::export::Job;
use crate::export::format::Numbering;
use crate::store::AtomicFile;

/// Browsers stretch a delay of 10 ms or less to 100 ms.
const MAX_ANIMATION_FPS: f64 = 90.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Fast,
    Small,
}

fn encoder(size: [u32; 2], opaque: bool, effort: Effort, out: &mut dyn Write) -> png::Encoder<'static, &mut dyn Write> {
    let mut encoder = png::Encoder::new(out, size[0], size[1]);
    encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    encoder.set_compression(if effort == Effort::Fast { png::Compression::Fast } else { png::Compression::Balanced });
    encoder
}

pub fn encode(picture: &Pixmap, opaque: bool, effort: Effort, out: &mut dyn Write) -> io::Result<()> {
    let mut bytes = Vec::new();
    frames::straight(picture.data(), opaque, &mut bytes);
    let mut writer = encoder([picture.width(), picture.height()], opaque, effort, out).write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}

pub fn write_still(job: &Job, context: &mut RenderContext, out: &mut dyn Write) -> io::Result<()> {
    let picture = context.still(job).map_err(io::Error::other)?;
    encode(&picture, job.options.appearance.background.is_opaque(), Effort::Small, out)
}

/// A file for each frame, named after `pattern`. None takes its place until all are written.
pub fn write_sequence(job: &Job, context: &mut RenderContext, pattern: &Path) -> Result<()> {
    let numbering = Numbering::of(pattern)
        .ok_or_else(|| Error::at(pattern.display(), "needs a place for the number, as in f%04d.png"))?;
    let path = |frame| pattern.with_file_name(numbering.name(frame));
    let first = AtomicFile::new(&path(0))?;
    let files = frames::stream(job, context.frame_renderer(job, Medium::Film)?, job.options.fps, |runs| {
        let (mut files, mut bytes) = (Vec::new(), Vec::new());
        for run in runs {
            bytes.clear();
            encode(&run.picture, job.options.appearance.background.is_opaque(), Effort::Fast, &mut bytes)?;
            for frame in run.frames {
                let file = first.sibling(&path(frame)).map_err(io::Error::other)?;
                file.fill(|out| out.write_all(&bytes)).map_err(io::Error::other)?;
                files.push(file);
            }
        }
        Ok(files)
    });
    let files = files.map_err(|cause| cause.downcast().unwrap_or_else(Error::new))?;
    let next = path(files.len());
    job.progress.report(1.0)?;
    files.into_iter().try_for_each(AtomicFile::commit)?;
    job.note(next.exists().then(|| {
        format!("{} and any frames after it were there before, and are no part of this clip", next.display())
    }));
    Ok(())
}

pub fn write_animation(job: &Job, context: &mut RenderContext, out: &mut dyn Write) -> io::Result<()> {
    let (options, renderer) = (job.options, context.frame_renderer(job, Medium::Film).map_err(io::Error::other)?);
    let (opaque, fps) = (options.appearance.background.is_opaque(), options.fps.min(MAX_ANIMATION_FPS));
    frames::stream(job, renderer, fps, |runs| {
        let mut encoder = encoder([options.size.width, options.size.height], opaque, Effort::Fast, out);
        encoder.set_animated(frames::runs(job.clip, fps).count() as u32, if options.looping { 0 } else { 1 })?;
        let mut writer = encoder.write_header()?;
        let (mut ticks, mut before, mut bytes) = (Ticks { a_second: 1000.0, fewest: 11, elapsed: 0 }, None, Vec::new());
        for run in runs {
            let region =
                before.as_ref().map_or(Region::whole(&run.picture), |before| Region::changed(before, &run.picture));
            writer.reset_frame_position()?;
            writer.set_frame_dimension(region.columns.len() as u32, region.rows.len() as u32)?;
            writer.set_frame_position(region.columns.start as u32, region.rows.start as u32)?;
            writer.set_frame_delay(ticks.until(run.until)?, 1000)?;
            bytes.clear();
            region.rows_of(&run.picture).for_each(|row| frames::straight(row, opaque, &mut bytes));
            writer.write_image_data(&bytes)?;
            before = Some(run.picture);
        }
        Ok(writer.finish()?)
    })
}
