//! Streams a clip's frames to an encoder. Each held frame is drawn once, and drawing overlaps encoding.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::mpsc;

use tiny_skia::Pixmap;

use super::captioner::Captioner;
use super::context::FrameRenderer;
use super::shutter::{self, Exposure};
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::export::job::{Job, frame_count};

/// Frames that the adapter works on at once.
const IN_FLIGHT: usize = 2;
/// Pixels that may wait for the encoder. It evens out light and heavy frames, and bounds memory.
const WAITING: u32 = 3 << 20;

/// A picture, with premultiplied alpha, that stands for one or more frames.
pub struct Run {
    pub picture: Pixmap,
    pub frames: Range<usize>,
    /// When it gives way to the next, in seconds.
    pub until: f64,
}

impl Run {
    /// Captions the `picture` that was drawn for `frames`.
    pub fn new(job: &Job, captioner: &mut Captioner, mut picture: Pixmap, frames: Range<usize>, fps: f64) -> Self {
        captioner.draw(&mut picture, frames.start as f64 / fps);
        Self { picture, until: (frames.end as f64 / fps).min(job.clip.duration()), frames }
    }
}

/// The frames that are alike, found from the clip's timing alone.
pub fn runs(clip: &Clip, fps: f64) -> impl Iterator<Item = Range<usize>> + '_ {
    let (count, mut next) = (frame_count(clip, fps), 0);
    std::iter::from_fn(move || {
        let (first, time) = (next, next as f64 / fps);
        let is_alike = |frame: &usize| (*frame as f64 / fps) < time + clip.still_for(time);
        next += 1 + (first + 1..count).take_while(is_alike).count();
        (first < count).then_some(first..next)
    })
}

/// Draws on another thread while `encode` takes the runs on this one, where its output may have to stay.
pub fn stream<T>(
    job: &Job,
    mut renderer: FrameRenderer,
    fps: f64,
    encode: impl FnOnce(&mut dyn Iterator<Item = Run>) -> io::Result<T>,
) -> io::Result<T> {
    let (clip, size) = (job.clip, job.options.size);
    let (sender, receiver) =
        mpsc::sync_channel::<(Pixmap, Range<usize>)>((WAITING / (size.width * size.height)).clamp(1, 16) as usize);
    let draw = move || -> Result<()> {
        let (lens, mut pending, mut exposure) = (renderer.lens(), VecDeque::new(), Exposure::default());
        // A frame's last moment carries the frames that it stands for.
        let mut moments = runs(clip, fps).flat_map(|frames| {
            let time = frames.start as f64 / fps;
            let (moments, in_motion) = (shutter::moments(job, lens.as_ref(), time, fps), clip.still_for(time) == 0.0);
            let last = moments.len() - 1;
            moments
                .into_iter()
                .enumerate()
                .map(move |(at, time)| (time, in_motion, (at == last).then(|| frames.clone())))
        });
        loop {
            for (time, in_motion, frames) in moments.by_ref().take(IN_FLIGHT - pending.len()) {
                job.progress.report((time / clip.duration()).clamp(0.0, 1.0))?;
                pending.push_back((renderer.begin(time, in_motion)?, frames));
            }
            let Some((shot, frames)) = pending.pop_front() else { return Ok(()) };
            let run = exposure.add(renderer.finish(shot)?, frames.is_some()).zip(frames);
            // An encoder that hangs up has a fault of its own to tell.
            if run.is_some_and(|run| sender.send(run).is_err()) {
                return Ok(());
            }
        }
    };
    std::thread::scope(|scope| {
        let (drawing, mut captioner) = (scope.spawn(draw), Captioner::new(job));
        let captioned = |(picture, frames)| Run::new(job, &mut captioner, picture, frames, fps);
        let encoded = encode(&mut receiver.into_iter().map(captioned));
        drawing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(io::Error::other).and(encoded)
    })
}

/// Straight alpha, or RGB alone for an opaque picture.
pub fn straight(premultiplied: &[u8], opaque: bool, out: &mut Vec<u8>) {
    let (pixels, _) = premultiplied.as_chunks::<4>();
    if opaque {
        let start = out.len();
        out.resize(start + 3 * pixels.len(), 0);
        for (to, &[red, green, blue, _]) in out[start..].as_chunks_mut::<3>().0.iter_mut().zip(pixels) {
            *to = [red, green, blue];
        }
    } else {
        out.extend(pixels.iter().flat_map(|&pixel| unpremultiplied(pixel)));
    }
}

pub fn unpremultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == 255 {
        return [red, green, blue, alpha];
    }
    let restored = |value: u8| ((u32::from(value) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8;
    [restored(red), restored(green), restored(blue), alpha]
}

/// For a few pixels, which `==` would spend a call to the C library on.
#[inline]
pub fn are_same(one: &[[u8; 4]], other: &[[u8; 4]]) -> bool {
    let bits = one.iter().zip(other).fold(0, |bits, (&a, &b)| bits | u32::from_ne_bytes(a) ^ u32::from_ne_bytes(b));
    bits == 0 && one.len() == other.len()
}

/// Columns and rows of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    pub fn whole(picture: &Pixmap) -> Self {
        Self { columns: 0..picture.width() as usize, rows: 0..picture.height() as usize }
    }

    /// The box round the pixels that differ. It is one pixel if none does, since a frame cannot be empty.
    pub fn changed(before: &Pixmap, after: &Pixmap) -> Self {
        const BLOCK: usize = 16;
        let width = before.width() as usize;
        let [before, after] = [before, after].map(|picture| picture.data().as_chunks::<4>().0.chunks(width));
        let spans = before
            .zip(after)
            .enumerate()
            .filter(|(_, (old, new))| old.as_flattened() != new.as_flattened())
            .filter_map(|(row, (old, new))| {
                // Blocks compare far faster than pixels do, and a few more columns cost little.
                let blocks = || old.chunks(BLOCK).zip(new.chunks(BLOCK));
                let differs = |(old, new): (&[[u8; 4]], &[[u8; 4]])| !are_same(old, new);
                let columns =
                    blocks().position(differs)? * BLOCK..((blocks().rposition(differs)? + 1) * BLOCK).min(width);
                Some(Self { columns, rows: row..row + 1 })
            });
        let joined = spans.reduce(|all, next| Self {
            columns: all.columns.start.min(next.columns.start)..all.columns.end.max(next.columns.end),
            rows: all.rows.start..next.rows.end,
        });
        joined.unwrap_or(Self { columns: 0..1, rows: 0..1 })
    }

    /// Its part of each of its rows, as RGBA bytes.
    pub fn rows_of<'a>(&'a self, picture: &'a Pixmap) -> impl Iterator<Item = &'a [u8]> {
        let rows = picture.data().chunks(4 * picture.width() as usize).skip(self.rows.start).take(self.rows.len());
        rows.map(|row| &row[4 * self.columns.start..4 * self.columns.end])
    }
}

/// Whole ticks for each frame, which add up to the clip's length however each is rounded.
pub struct Ticks {
    pub a_second: f64,
    pub fewest: u64,
    pub elapsed: u64,
}

impl Ticks {
    pub fn until(&mut self, seconds: f64) -> io::Result<u16> {
        let ticks = ((seconds * self.a_second).round() as u64).saturating_sub(self.elapsed).max(self.fewest);
        self.elapsed += ticks;
        u16::try_from(ticks).map_err(|_| io::Error::other("a hold is too long for this format"))
    }
}
