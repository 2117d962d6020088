//! WebVTT and SubRip captions: one cue a word, as it was typed.

use std::io::{self, Write};

use unicode_normalization::UnicodeNormalization;

use super::Format;
use crate::render::writing::{is_right_to_left, runs_from_right};
use crate::spell::SignTrack;
use crate::store::as_markup;

pub fn write(track: &SignTrack, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let is_vtt = format == Format::Vtt;
    if is_vtt {
        writeln!(out, "WEBVTT\n")?;
    }
    for (number, word) in track.words().enumerate() {
        let [start, end] = [track.steps[word.start].start, track.left_at(word.end - 1)].map(|seconds| {
            let ms = (seconds * 1000.0).round() as u64;
            format!(
                "{:02}:{:02}:{:02}{}{:03}",
                ms / 3_600_000,
                ms / 60_000 % 60,
                ms / 1000 % 60,
                if is_vtt { '.' } else { ',' },
                ms % 1000
            )
        });
        let mut text: String = track.source(&word).nfc().collect();
        // Many players take every line to run from the left, and would put a word's digits at its wrong end.
        if runs_from_right(&text) && !text.chars().all(|one| is_right_to_left(one) && !one.is_numeric()) {
            text = format!("\u{202b}{text}\u{202c}");
        }
        // SubRip has no escapes, so what would open a tag becomes its full-width twin.
        let text = match is_vtt {
            true => as_markup(&text).replace("&quot;", "\""),
            false => text.replace('<', "＜").replace('>', "＞").replace('{', "｛"),
        };
        writeln!(out, "{}\n{start} --> {end}\n{text}\n", number + 1)?;
    }
    Ok(())
}
