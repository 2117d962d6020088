//! What `.json` and `.csv` hold for a clip that moves a scene: where each named joint is, frame by frame.

use std::io::{self, Write};

use super::Job;
use super::landmarks::rounded;
use crate::animation::Sampler;
use crate::store::as_cell;

const VERSION: u32 = 1;

fn names(sampler: &Sampler) -> Vec<&str> {
    sampler.figure().joints.iter().filter(|joint| joint.is_named).map(|joint| joint.name.as_str()).collect()
}

fn places(sampler: &Sampler, seconds: f64) -> Vec<[f64; 3]> {
    let figure = sampler.figure();
    let named =
        figure.place(&sampler.pose(seconds)).into_iter().zip(&figure.joints).filter(|(_, joint)| joint.is_named);
    named.map(|(frame, _)| frame.translation.to_array().map(|value| rounded(value.into()))).collect()
}

pub fn write_json(job: &Job, sampler: &Sampler, out: &mut dyn Write) -> io::Result<()> {
    let (fps, names) = (job.options.fps, serde_json::to_string(&names(sampler))?);
    writeln!(out, r#"{{"format":"fingerspell-joints","version":{VERSION},"fps":{fps},"names":{names},"frames":["#)?;
    for (frame, time) in job.frame_times().enumerate() {
        out.write_all(if frame == 0 { b"" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &places(sampler, time?))?;
    }
    writeln!(out, "\n]}}")
}

pub fn write_csv(job: &Job, sampler: &Sampler, out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let columns =
        names(sampler).into_iter().flat_map(|name| ["x", "y", "z"].map(|axis| as_cell(&format!("{name}_{axis}"))));
    table.write_record(["frame", "time"].map(String::from).into_iter().chain(columns))?;
    for (frame, time) in job.frame_times().enumerate() {
        let time = time?;
        let values = [frame as f64, rounded(time)].into_iter().chain(places(sampler, time).into_flattened());
        table.write_record(values.map(|value| value.to_string()))?;
    }
    table.flush()
}
