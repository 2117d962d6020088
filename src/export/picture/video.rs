//! MP4 and WebM, through the user's own ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use super::{RenderContext, frames};
use crate::diagnostic::{Error, Result};
use crate::export::{Format, Job, Size};
use crate::store::AtomicFile;

const NO_FFMPEG: &str = "video needs ffmpeg, which was not found. Install it (Debian and Ubuntu: sudo apt install ffmpeg; \
    macOS: brew install ffmpeg; Windows: winget install ffmpeg), or export to .gif, .apng or numbered .png frames, which need nothing";

pub fn write(job: &Job, context: &mut RenderContext, format: Format) -> Result<Vec<String>> {
    let file = AtomicFile::new(job.path)?;
    let opaque = job.options.appearance.background.is_opaque();
    // The prefix stops ffmpeg from taking a path for an option or a protocol.
    let mut output = OsString::from("file:");
    output.push(file.path());
    let mut command = Command::new("ffmpeg");
    command
        .args(arguments(job, format).split(' '))
        .arg(output)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut ffmpeg = command.spawn().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::new(NO_FFMPEG),
        _ => Error::new(format!("ffmpeg could not be started: {cause}")),
    })?;
    let (input, errors) = (ffmpeg.stdin.take(), ffmpeg.stderr.take());
    let listener = std::thread::spawn(move || {
        let mut said = Vec::new();
        errors.map(|mut errors| errors.read_to_end(&mut said));
        String::from_utf8_lossy(&said).trim().lines().rev().take(3).collect::<Vec<_>>().join("; ")
    });
    let sent = frames::stream(job, context, job.options.fps, |runs| {
        let (Some(mut input), mut bytes) = (input, Vec::new()) else { return Ok(false) };
        for run in runs {
            bytes.clear();
            frames::straight(run.picture.data(), opaque, &mut bytes);
            if !opaque {
                tint_clear_pixels(&mut bytes, job);
            }
            if run.frames.into_iter().any(|_| input.write_all(&bytes).is_err()) {
                return Ok(false);
            }
        }
        Ok(true)
    });
    if sent.is_err() {
        _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait().map_err(|cause| Error::new(format!("ffmpeg was lost: {cause}")))?;
    let all_taken = sent?;
    job.progress.report(1.0)?;
    if !(status.success() && all_taken && file.path().metadata().is_ok_and(|written| written.len() > 0)) {
        let said = listener.join().unwrap_or_default();
        return Err(Error::at(
            job.path.display(),
            format!("was not written: ffmpeg failed ({status}) {said}").trim_end(),
        ));
    }
    file.commit()?;
    let Size { width, height } = job.options.size;
    let padded = format == Format::Mp4 && (width | height) & 1 == 1;
    Ok(Vec::from_iter(
        padded.then(|| format!("MP4 needs even sides, so the video is {}x{}", width + width % 2, height + height % 2)),
    ))
}

/// Video keeps colour at half resolution, so a black background would darken the hand's edge.
fn tint_clear_pixels(rgba: &mut [u8], job: &Job) {
    let skin = job.options.appearance.tone.complexion().back.to_array().map(|linear| (linear.sqrt() * 215.0) as u8);
    rgba.as_chunks_mut::<4>()
        .0
        .iter_mut()
        .filter(|pixel| pixel[3] == 0)
        .for_each(|pixel| pixel[..3].copy_from_slice(&skin));
}

/// Everything before the output's name. None of it comes from the user's text.
fn arguments(job: &Job, format: Format) -> String {
    let (options, opaque) = (job.options, job.options.appearance.background.is_opaque());
    let [red, green, blue, _] = options.appearance.background.0;
    let input = format!(
        "-y -v error -f rawvideo -pix_fmt {} -s {} -framerate {} -i pipe:0",
        if opaque { "rgb24" } else { "rgba" },
        options.size,
        options.fps
    );
    let (pad, codec) = match format {
        Format::Mp4 => (
            format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{red:02x}{green:02x}{blue:02x},"),
            "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4",
        ),
        _ => (String::new(), "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 22 -b:v 0 -f webm"),
    };
    let pixels = if opaque { "yuv420p" } else { "yuva420p" };
    let colours = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
    format!("{input} -vf {pad}scale=out_color_matrix=bt709:flags=accurate_rnd,format={pixels} {colours} {codec}")
}
