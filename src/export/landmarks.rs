//! Each hand's 21 landmarks, frame by frame.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Job;
use crate::rig::Role;
use crate::store::{Named, as_cell};

const VERSION: u32 = 1;

/// To a micrometre or a microsecond, and never minus zero.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

pub fn write_json(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let hand = job.clip.style.hand.name();
    let fps = job.options.fps;
    writeln!(out, r#"{{"format":"fingerspell-landmarks","version":{VERSION},"fps":{fps},"hand":"{hand}","signs":["#)?;
    for (index, sign) in job.clip.signs().enumerate() {
        let sign: Value = json!({ "label": sign.label, "start": rounded(sign.start), "hold": sign.hold.map(rounded), "end": rounded(sign.hold[1]) });
        write!(out, "{}{sign}", if index == 0 { "" } else { ",\n" })?;
    }
    for (role, _) in job.clip.hands().iter() {
        writeln!(out, "\n],\"{}frames\":[", role.prefix())?;
        for (frame, time) in job.frame_times().enumerate() {
            out.write_all(if frame == 0 { b"" } else { b",\n" })?;
            let points = job.clip.landmarks_of(role, time?);
            serde_json::to_writer(&mut *out, &points.map(|point| point.map(|value| rounded(value.into()))))?;
        }
    }
    writeln!(out, "\n]}}")
}

pub fn write_csv(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let hands = job.clip.hands();
    let points = hands
        .iter()
        .flat_map(|(role, _)| Role::landmarks().map(move |point| format!("{}{}", role.prefix(), point.name())));
    let columns = points.flat_map(|point| ["x", "y", "z"].map(|axis| format!("{point}_{axis}")));
    table.write_record(["frame", "time", "sign"].map(String::from).into_iter().chain(columns))?;
    for (frame, time) in job.frame_times().enumerate() {
        let time = time?;
        let held = job.clip.track.held_at(time, 1.0 / job.options.fps);
        let label = held.map(|index| as_cell(&job.clip.track.sign(index).label)).unwrap_or_default();
        let points = hands.iter().flat_map(|(role, _)| job.clip.landmarks_of(role, time));
        let values = points.flatten().map(|value| rounded(value.into()).to_string());
        table.write_record([frame.to_string(), rounded(time).to_string(), label].into_iter().chain(values))?;
    }
    table.flush()
}
