//! `cargo bench --bench scenes [-- FILE...]`: load times, their growth with size, and picking.
//!
//! It exits with 1 if a target is missed. Memory is measured on Linux only.

// It compiles the loader's modules itself, since they are not public, and uses only part of each.
#![allow(dead_code, unused_imports)]

#[path = "../src/curve.rs"]
mod curve;
#[path = "../src/diagnostic.rs"]
mod diagnostic;
#[path = "../src/import/mod.rs"]
mod import;
#[path = "../src/store/inputs.rs"]
mod inputs;
#[path = "../src/scene/mod.rs"]
mod scene;
#[path = "../src/store/text.rs"]
mod store;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use glam::{Affine3A, Vec3};
use scene::{Arrangement, Ray};

const LOAD_SECONDS: f64 = 0.3;
const PICK_SECONDS: f64 = 0.001;
/// Ten times the size may cost this many times as much: caches make even linear work somewhat more.
const GROWTH: f64 = 15.0;
const ROUNDS: usize = 9;
const INSTANCES: usize = 100_000;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn place(n: usize) -> Vec3 {
    3.0 * Vec3::new((n % 50) as f32, (n / 50 % 50) as f32, (n / 2500) as f32)
}

/// XML with `count` uses of one sphere.
fn instances(count: usize) -> String {
    let copy = |Vec3 { x, y, z }| format!("<Transform translation='{x} {y} {z}'><Shape USE='s'/></Transform>\n");
    let copies: String = (1..count).map(place).map(copy).collect();
    format!("<X3D><Scene><Shape DEF='s'><Sphere/></Shape>\n{copies}</Scene></X3D>")
}

/// VRML with one smooth mesh of `count` points.
fn terrain(count: usize) -> String {
    const ROW: usize = 100;
    let points: String = (0..count).map(|n| format!("{} {:.4} {},\n", n % ROW, (n as f32).sin(), n / ROW)).collect();
    let cell = |n: usize| format!("{n} {} {} {} -1\n", n + ROW, n + ROW + 1, n + 1);
    let cells: String = (0..count - ROW).filter(|n| n % ROW < ROW - 1).map(cell).collect();
    let set =
        format!("IndexedFaceSet {{ creaseAngle 1 coord Coordinate {{ point [{points}] }} coordIndex [{cells}] }}");
    format!("#VRML V2.0 utf8\nShape {{ geometry {set} }}")
}

fn peak_mebibytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    kibibytes.unwrap_or(f64::NAN) / 1024.0
}

/// Runs in a process of its own, so that the peak is this file's alone. A refusal is timed as a load is.
fn measure_here(file: &Path) {
    let (before, start) = (peak_mebibytes(), Instant::now());
    drop(import::open(file));
    println!("{} {}", start.elapsed().as_secs_f64(), peak_mebibytes() - before);
}

/// The mean seconds and MiB of so many first `loads`. A second load would find a small file's memory still at hand,
/// and the best of several would favour a short load, which more often fits in a quiet moment.
fn measure(file: &Path, loads: u8) -> Outcome<[f64; 2]> {
    (0..loads).try_fold([0.0; 2], |[all_seconds, all_memory], _| {
        let output = Command::new(std::env::current_exe()?).arg("--measure").arg(file).output()?.stdout;
        let output = String::from_utf8(output)?;
        let (seconds, memory) = output.trim().split_once(' ').ok_or("the measuring process failed")?;
        let [seconds, memory] = [seconds.parse::<f64>()?, memory.parse()?].map(|figure| figure / f64::from(loads));
        Ok([all_seconds + seconds, all_memory + memory])
    })
}

/// Ten small loads and one large one take turns, and the round with the median ratio counts.
fn growth(name: &str, make: fn(usize) -> String, count: usize) -> Outcome<bool> {
    let files = [tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?];
    for (file, count) in files.iter().zip([count, 10 * count]) {
        std::fs::write(file.path(), make(count))?;
        import::open(file.path())?;
    }
    let round = |_| Ok([measure(files[0].path(), 10)?, measure(files[1].path(), 1)?]);
    let mut rounds = (0..ROUNDS).map(round).collect::<Outcome<Vec<_>>>()?;
    rounds.sort_by(|[a, b], [c, d]| (b[0] / a[0]).total_cmp(&(d[0] / c[0])));
    let [small, large] = rounds[ROUNDS / 2];
    for (count, [seconds, memory]) in [(count, small), (10 * count, large)] {
        println!("{count:>7} {name}: {:.1} ms, {memory:.1} MiB", 1e3 * seconds);
    }
    let [time, memory] = [0, 1].map(|n| large[n] / small[n]);
    println!("        ten times the size: {time:.1} times the time, {memory:.1} times the memory");
    Ok(time.max(memory) <= GROWTH)
}

fn picking() -> Outcome<bool> {
    let scene = import::read(instances(INSTANCES).as_bytes(), "instances")?;
    let (arrangement, mut random) = (Arrangement::new(&scene, &Affine3A::IDENTITY), fastrand::Rng::with_seed(1));
    let (mut times, mut hits, origin) = (Vec::new(), 0, Vec3::new(70.0, 80.0, 300.0));
    for _ in 0..1000 {
        let ray = Ray { origin, direction: place(random.usize(..INSTANCES)) + 1.5 * random.f32() - origin };
        let start = Instant::now();
        hits += usize::from(arrangement.pick(&scene, ray).is_some());
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    println!(
        "picking among {INSTANCES} spheres: median {:.3} ms, 99th percentile {:.3} ms; {hits} of 1000 rays hit",
        1e3 * median,
        1e3 * slow
    );
    Ok(slow < PICK_SECONDS)
}

fn main() -> Outcome<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, file] = &arguments[..]
        && flag == "--measure"
    {
        measure_here(Path::new(file));
        return Ok(ExitCode::SUCCESS);
    }
    // `cargo test --all-targets` runs it too, unoptimised and without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let mut is_met = true;
    for file in arguments.iter().filter(|argument| !argument.starts_with("--")) {
        let [seconds, memory] = measure(Path::new(file), 3)?;
        println!("{:7.1} ms {memory:6.1} MiB  {file}", 1e3 * seconds);
        is_met &= seconds < LOAD_SECONDS;
    }
    is_met &= growth("instances in XML", instances, INSTANCES / 10)?;
    is_met &= growth("points in VRML", terrain, 30_000)?;
    is_met &= picking()?;
    println!("{}", if is_met { "every target is met" } else { "a target is missed" });
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
