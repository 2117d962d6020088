//! MP4, WebM and ProRes, through the user's own ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use super::context::Medium;
use super::{RenderContext, frames};
use crate::diagnostic::Error;
use crate::export::{Format, Job};
use crate::render::Size;
use crate::store::Drafts;

const NO_FFMPEG: &str = "video needs ffmpeg, which was not found. Install it (Debian and Ubuntu: sudo apt install ffmpeg; \
    macOS: brew install ffmpeg; Windows: winget install ffmpeg), or export to .gif, .apng or numbered .png frames, which need nothing";

/// Encoders whose files browsers play, the best first, each with its options. Builds of ffmpeg differ in which they have.
const OF_MP4: [&str; 4] = [
    "libx264 -preset veryfast -crf 18",
    "h264_videotoolbox -allow_sw 1 -b:v 6M",
    "libopenh264 -b:v 6M",
    "h264_mf -b:v 6M",
];
const OF_WEBM: [&str; 2] = [
    "libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 22 -b:v 0",
    "libvpx -deadline realtime -auto-alt-ref 0 -crf 10 -b:v 6M",
];
/// Editors expect Apple's own tag. A fixed quantiser is many times quicker than the encoder's search for one.
const OF_MOV: [&str; 1] = ["prores_ks -profile:v 4444 -vendor apl0 -qscale:v 3"];

fn not_started(cause: io::Error) -> io::Error {
    match cause.kind() {
        io::ErrorKind::NotFound => io::Error::other(Error::new(NO_FFMPEG)),
        _ => io::Error::other(format!("ffmpeg could not be started: {cause}")),
    }
}

/// ffmpeg's list of its encoders.
fn encoders() -> io::Result<String> {
    let listed = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output().map_err(not_started)?;
    if !listed.status.success() {
        let said = String::from_utf8_lossy(&listed.stderr);
        return Err(io::Error::other(format!("ffmpeg failed ({}) {said}", listed.status).trim_end()));
    }
    Ok(String::from_utf8_lossy(&listed.stdout).into())
}

fn encoder(format: Format, listed: &str) -> Result<&'static str, Error> {
    let (wanted, other) = match format {
        Format::Mp4 => (&OF_MP4[..], "webm"),
        Format::Mov => (&OF_MOV[..], "webm"),
        _ => (&OF_WEBM[..], "mp4"),
    };
    let name = |encoder: &&'static str| encoder.split(' ').next().unwrap_or_default();
    let has = |encoder: &&'static str| listed.lines().any(|line| line.split_whitespace().nth(1) == Some(name(encoder)));
    wanted.iter().copied().find(has).ok_or_else(|| {
        Error::new(format!(
            "this ffmpeg has none of the encoders for .{}: {}. Install a full build of it, or export to .{other} or .gif",
            format.extension(),
            wanted.iter().map(name).collect::<Vec<_>>().join(", ")
        ))
    })
}

/// ffmpeg goes back to finish a video's header, so it writes a temporary file, which is then copied to `out`.
pub fn write(job: &Job, context: &mut RenderContext, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let codec = encoder(format, &encoders()?).map_err(io::Error::other)?;
    let no_room = |cause| io::Error::other(format!("the temporary folder cannot be written: {cause}"));
    let drafts = Drafts::in_folder(&std::env::temp_dir()).map_err(no_room)?;
    let file = drafts.add(true).map_err(no_room)?;
    let opaque = job.options.appearance.background.is_opaque();
    // The prefix stops ffmpeg from taking a path for an option or a protocol.
    let mut output = OsString::from("file:");
    output.push(&file);
    let mut command = Command::new("ffmpeg");
    command
        .args(arguments(job, format, codec).split(' '))
        .arg(output)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut ffmpeg = command.spawn().map_err(not_started)?;
    let (input, errors) = (ffmpeg.stdin.take(), ffmpeg.stderr.take());
    let listener = std::thread::spawn(move || {
        let mut said = Vec::new();
        errors.map(|mut errors| errors.read_to_end(&mut said));
        String::from_utf8_lossy(&said).into_owned()
    });
    let send = |runs: &mut dyn Iterator<Item = frames::Run>| {
        let (Some(mut input), mut bytes) = (input, Vec::new()) else { return Ok(false) };
        for run in runs {
            bytes.clear();
            frames::straight(run.picture.data(), opaque, &mut bytes);
            if !opaque && format == Format::Webm {
                tint_clear_pixels(&mut bytes, job);
            }
            if run.frames.into_iter().any(|_| input.write_all(&bytes).is_err()) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let renderer = context.frame_renderer(job, Medium::Film).map_err(io::Error::other);
    let sent = renderer.and_then(|renderer| frames::stream(job, renderer, job.options.fps, send));
    if sent.is_err() {
        _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait().map_err(|cause| io::Error::other(format!("ffmpeg was lost: {cause}")))?;
    let all_taken = sent?;
    job.report(1.0)?;
    let said = listener.join().unwrap_or_default();
    // ffmpeg 5.1 reports a file that it could not finish and still exits with 0.
    let complained = ["[error]", "[fatal]"].iter().any(|level| said.contains(level));
    if complained || !(status.success() && all_taken && file.metadata().is_ok_and(|written| written.len() > 0)) {
        let said = said.trim().lines().rev().take(3).collect::<Vec<_>>().join("; ");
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

/// WebM keeps colour at half resolution, so a black background would darken the hand's edge.
fn tint_clear_pixels(rgba: &mut [u8], job: &Job) {
    let skin = job.options.appearance.tone.complexion().back.to_array().map(|linear| (linear.sqrt() * 215.0) as u8);
    rgba.as_chunks_mut::<4>()
        .0
        .iter_mut()
        .filter(|pixel| pixel[3] == 0)
        .for_each(|pixel| pixel[..3].copy_from_slice(&skin));
}

/// Everything before the output's name. None of it comes from the user's text.
fn arguments(job: &Job, format: Format, codec: &str) -> String {
    let (options, opaque) = (job.options, job.options.appearance.background.is_opaque());
    let [red, green, blue, _] = options.appearance.background.0;
    let input = format!(
        "-y -v level+error -f rawvideo -pix_fmt {} -s {} -framerate {} -i pipe:0",
        if opaque { "rgb24" } else { "rgba" },
        options.size,
        options.fps
    );
    let (pad, container) = match format {
        Format::Mp4 => (
            format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{red:02x}{green:02x}{blue:02x},"),
            "-movflags +faststart -f mp4",
        ),
        Format::Mov => (String::new(), "-movflags +write_colr -f mov"),
        _ => (String::new(), "-f webm"),
    };
    // An editor lays it over footage, which is BT.709 throughout.
    let (pixels, curve) = match (format, opaque) {
        (Format::Mov, _) => ("yuva444p10le", "bt709"),
        (_, true) => ("yuv420p", "iec61966-2-1"),
        (_, false) => ("yuva420p", "iec61966-2-1"),
    };
    let colours = format!("-colorspace bt709 -color_primaries bt709 -color_trc {curve} -color_range tv");
    // From version 7.1, the frames' own tags take the place of those options.
    let tags = format!("setparams=colorspace=bt709:color_primaries=bt709:color_trc={curve}:range=tv");
    let filters = format!("{pad}scale=out_color_matrix=bt709:flags=accurate_rnd,format={pixels},{tags}");
    format!("{input} -vf {filters} {colours} -c:v {codec} {container}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_encoder_that_ffmpeg_has_is_used_or_the_missing_ones_are_named() {
        let free = " V....D libopenh264  OpenH264, not libx264\n V....D libvpx  libvpx VP8\n";
        assert_eq!([Format::Mp4, Format::Webm].map(|format| encoder(format, free).unwrap()), [OF_MP4[2], OF_WEBM[1]]);
        assert_eq!(encoder(Format::Mp4, &format!("{free} V....D libx264 H.264")).unwrap(), OF_MP4[0]);
        let refusal = encoder(Format::Mp4, " V.S... mpeg4  MPEG-4 part 2").unwrap_err().to_string();
        assert!(refusal.contains("libx264") && refusal.contains("export to .webm"), "{refusal}");
    }
}
