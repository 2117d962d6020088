//! MP4 and WebM, through the user's own ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use super::{RenderContext, frames};
use crate::diagnostic::Error;
use crate::export::{Format, Job};
use crate::render::Size;

const NO_FFMPEG: &str = "video needs ffmpeg, which was not found. Install it (Debian and Ubuntu: sudo apt install ffmpeg; \
    macOS: brew install ffmpeg; Windows: winget install ffmpeg), or export to .gif, .apng or numbered .png frames, which need nothing";

/// ffmpeg goes back to finish a video's header, so it writes a temporary file, which is then copied to `out`.
pub fn write(job: &Job, context: &mut RenderContext, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let no_room = |cause| io::Error::other(format!("the temporary folder cannot be written: {cause}"));
    let file = tempfile::Builder::new().prefix("fingerspell-").tempfile().map_err(no_room)?.into_temp_path();
    let opaque = job.options.appearance.background.is_opaque();
    // The prefix stops ffmpeg from taking a path for an option or a protocol.
    let mut output = OsString::from("file:");
    output.push(&file);
    let mut command = Command::new("ffmpeg");
    command
        .args(arguments(job, format).split(' '))
        .arg(output)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut ffmpeg = command.spawn().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => io::Error::other(Error::new(NO_FFMPEG)),
        _ => io::Error::other(format!("ffmpeg could not be started: {cause}")),
    })?;
    let (input, errors) = (ffmpeg.stdin.take(), ffmpeg.stderr.take());
    let listener = std::thread::spawn(move || {
        let mut said = Vec::new();
        errors.map(|mut errors| errors.read_to_end(&mut said));
        String::from_utf8_lossy(&said).trim().lines().rev().take(3).collect::<Vec<_>>().join("; ")
    });
    let send = |runs: &mut dyn Iterator<Item = frames::Run>| {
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
    };
    let renderer = context.frame_renderer(job, false).map_err(io::Error::other);
    let sent = renderer.and_then(|renderer| frames::stream(job, renderer, job.options.fps, send));
    if sent.is_err() {
        _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait().map_err(|cause| io::Error::other(format!("ffmpeg was lost: {cause}")))?;
    let all_taken = sent?;
    job.report(1.0)?;
    if !(status.success() && all_taken && file.metadata().is_ok_and(|written| written.len() > 0)) {
        let said = listener.join().unwrap_or_default();
        return Err(io::Error::other(format!("ffmpeg failed ({status}) {said}").trim_end()));
    }
    io::copy(&mut File::open(&file)?, out)?;
    let Size { width, height } = job.options.size;
    let padded = format == Format::Mp4 && (width | height) & 1 == 1;
    job.note(
        padded.then(|| format!("MP4 needs even sides, so the video is {}x{}", width + width % 2, height + height % 2)),
    );
    Ok(())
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
