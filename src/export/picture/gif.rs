//! Animated GIF. Each frame holds only what changed.

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Repeat};
use tiny_skia::Pixmap;

use super::RenderContext;
use super::context::Medium;
use super::frames::{self, Region, Run, Ticks};
use super::palette::{CLEAR, Palette};
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::export::Job;
use crate::render::Colour;
use crate::spell::Spelling;

/// Players slow any delay under 20 ms to 100 ms.
const MAX_FPS: f64 = 50.0;
/// Signs that the palette is learned from, besides the neutral pose.
const SAMPLES: usize = 3;

/// Pixels are left out in runs this long: single ones would break up the patterns that compress.
const BLOCK: usize = 8;

pub fn write(job: &Job, context: &mut RenderContext, out: &mut dyn Write) -> io::Result<()> {
    let mut renderer = context.frame_renderer(job, Medium::Gif).map_err(io::Error::other)?;
    let samples: Result<Vec<_>> = sample_times(job.clip).map(|seconds| renderer.draw(seconds, true)).collect();
    let samples = samples.map_err(io::Error::other)?;
    frames::stream(job, renderer, frame_rate(job), |runs| {
        let mut writer = Writer::new(job, samples, out)?;
        for run in runs {
            writer.add(run)?;
        }
        writer.finish()
    })
}

pub fn frame_rate(job: &Job) -> f64 {
    job.options.fps.min(MAX_FPS)
}

/// The seconds of the frames that the palette is learned from.
pub fn sample_times(clip: &Clip) -> impl Iterator<Item = f64> {
    (0..=SAMPLES).map(|sample| match clip.spelling() {
        Some(Spelling { track, .. }) => track.entry_span(sample * track.steps.len() / SAMPLES)[1],
        None => clip.duration() * sample as f64 / SAMPLES as f64,
    })
}

/// Encodes one run after another.
pub struct Writer<W: Write> {
    encoder: Encoder<W>,
    palette: Palette,
    background: Colour,
    ticks: Ticks,
    /// What the next frame is drawn over.
    shown: Option<Pixmap>,
    indices: Vec<u8>,
    is_first: bool,
}

impl<W: Write> Writer<W> {
    /// `samples` are the frames at [`sample_times`].
    pub fn new(job: &Job, samples: Vec<Pixmap>, out: W) -> io::Result<Self> {
        let (size, background) = (job.options.size, job.options.appearance.background);
        let palette = Palette::new(&samples, background, &job.options.caption_style);
        let mut encoder = Encoder::new(out, size.width as u16, size.height as u16, palette.colours.as_flattened())
            .map_err(io::Error::other)?;
        if job.options.looping {
            encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        }
        // A frame cannot erase what is under it, so on a transparent background each is drawn whole and then cleared.
        let shown = Pixmap::new(size.width, size.height).filter(|_| !background.is_opaque());
        let ticks = Ticks { a_second: 100.0, fewest: 2, elapsed: 0 };
        Ok(Self { encoder, palette, background, ticks, shown, indices: Vec::new(), is_first: true })
    }

    pub fn add(&mut self, run: Run) -> io::Result<()> {
        let Self { encoder, palette, background, ticks, shown, indices, is_first } = self;
        let (opaque, background) = (background.is_opaque(), background.premultiplied());
        let region = shown
            .as_ref()
            .filter(|_| !*is_first)
            .map_or(Region::whole(&run.picture), |shown| Region::changed(shown, &run.picture));
        indices.clear();
        let mut old_rows = shown.as_ref().map(|shown| region.rows_of(shown));
        for (y, row) in region.rows.clone().zip(region.rows_of(&run.picture)) {
            let old = old_rows.as_mut().and_then(Iterator::next).map_or(&[][..], |old| old.as_chunks::<4>().0);
            // Bands show only in a frame that stays, and dither costs bytes.
            let is_held = run.frames.len() > 1;
            for (block, pixels) in row.as_chunks::<4>().0.chunks(BLOCK).enumerate() {
                let old = old.get(block * BLOCK..).and_then(|old| old.get(..pixels.len())).unwrap_or_default();
                let x = region.columns.start + block * BLOCK;
                if frames::are_same(old, pixels) && (!is_held || pixels.iter().all(|&pixel| pixel == background)) {
                    indices.resize(indices.len() + pixels.len(), CLEAR);
                } else if is_held {
                    indices
                        .extend(pixels.iter().zip(x..).map(|(&pixel, x)| palette.index(pixel, Palette::dither(x, y))));
                } else {
                    indices.extend(pixels.iter().map(|&pixel| palette.index(pixel, 0)));
                }
            }
        }
        drop(old_rows);
        encoder
            .write_frame(&gif::Frame {
                delay: ticks.until(run.until)?,
                dispose: if opaque { DisposalMethod::Keep } else { DisposalMethod::Background },
                transparent: (!(opaque && *is_first)).then_some(CLEAR),
                left: region.columns.start as u16,
                top: region.rows.start as u16,
                width: region.columns.len() as u16,
                height: region.rows.len() as u16,
                buffer: Cow::Borrowed(indices),
                ..gif::Frame::default()
            })
            .map_err(io::Error::other)?;
        *is_first = false;
        if opaque {
            *shown = Some(run.picture);
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
