//! Small pictures, drawn in software and held against those in `tests/references`.
//!
//! A picture that differs is written to `target/tmp/references`, with the expected one and their difference. If the
//! change is meant, look at it, and then run the tests with `FINGERSPELL_UPDATE=1` to make it the reference.

use std::fs;
use std::path::Path;

use crate::common::{Image, Sandbox, finished};

/// Levels of 255 by which two drivers may differ in a pixel.
const NOISE: u8 = 24;
/// The share of pixels that may differ by more, along edges.
const MAX_CHANGED: f64 = 0.002;
/// Levels by which they may differ on average, which catches a small change of colour everywhere.
const MAX_MEAN: f64 = 0.8;

fn draw(sandbox: &Sandbox, arguments: &str) -> Image {
    let mut command = sandbox.command(&format!("{arguments} --quality medium -o actual.png"));
    let ran = finished(command.env("LIBGL_ALWAYS_SOFTWARE", "1").env("VK_LOADER_DRIVERS_SELECT", "*lvp*"));
    assert_eq!(ran.code, Some(0), "{arguments}: {ran:?}");
    sandbox.picture("actual.png")
}

fn reference(name: &str) -> String {
    format!("tests/references/{name}.png")
}

/// Red where two pictures differ, over a faint copy of the first. `None` if they are alike.
fn difference(expected: &Image, actual: &Image) -> Option<Image> {
    const RED: [u8; 4] = [255, 0, 0, 255];
    let mark = |(a, b): (&[u8; 4], &[u8; 4])| {
        let faint = 191 + a[1] / 4;
        if (0..4).any(|channel| a[channel].abs_diff(b[channel]) > NOISE) { RED } else { [faint, faint, faint, 255] }
    };
    if expected.size != actual.size {
        return Some(Image { pixels: vec![RED; expected.pixels.len()], ..*expected });
    }
    let marked = Image { pixels: expected.pixels.iter().zip(&actual.pixels).map(mark).collect(), ..*expected };
    (marked.share(|pixel| pixel == RED) > MAX_CHANGED || expected.difference(actual) > MAX_MEAN).then_some(marked)
}

/// On a failure, writes the three pictures into `folder`.
fn compare(name: &str, actual: &Image, folder: &Path) -> Result<(), String> {
    let expected = Image::decode(&fs::read(reference(name)).unwrap());
    let Some(marked) = difference(&expected, actual) else { return Ok(()) };
    fs::create_dir_all(folder).unwrap();
    for (kind, image) in [("expected", &expected), ("actual", actual), ("difference", &marked)] {
        fs::write(folder.join(format!("{name}.{kind}.png")), image.encode()).unwrap();
    }
    Err(format!("{name} differs from its reference; see {}", folder.display()))
}

#[track_caller]
fn check(sandbox: &Sandbox, name: &str, arguments: &str) {
    let actual = draw(sandbox, arguments);
    if std::env::var_os("FINGERSPELL_UPDATE").is_some() {
        fs::write(reference(name), sandbox.bytes("actual.png")).unwrap();
    }
    compare(name, &actual, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("references")).unwrap();
}

#[test]
fn the_skin_look() {
    check(&Sandbox::new(), "skin", "export m --size 160 --no-caption");
}

#[test]
fn the_bones_look() {
    check(&Sandbox::new(), "bones", "export k --size 160 --no-caption --look bones");
}

#[test]
fn the_contrast_look() {
    check(&Sandbox::new(), "contrast", "export r --size 160 --no-caption --look contrast");
}

#[test]
fn the_left_hand() {
    check(&Sandbox::new(), "left", "export l --size 160 --no-caption --hand left --tone deep");
}

#[test]
fn a_caption() {
    check(&Sandbox::new(), "caption", "export Hi~Jo --size 240x180 --at 0.95 --background navy");
}

#[test]
fn a_chart_with_arrows() {
    check(&Sandbox::new(), "chart", "chart ajzw --cell 96");
}

#[test]
fn a_textured_scene() {
    let sandbox = Sandbox::new();
    sandbox.write("crate.x3d", include_str!("../fixtures/scenes/crate.x3d"));
    let clip = r#"{ "format": "fingerspell-clip", "version": 1, "rig": { "scene": "crate.x3d" },
        "clips": [{ "frames": 2, "tracks": [{ "joint": "crate", "keys": [{ "frame": 0, "turn": [0, -10, 0] }] }] }] }"#;
    sandbox.write("clip.json", clip);
    check(&sandbox, "scene", "export --clip clip.json --size 160 --floor");
}

#[test]
fn a_look_alike_or_another_tone_fails_and_leaves_three_pictures() {
    let sandbox = Sandbox::new();
    for other in ["n", "m --tone tan"] {
        let actual = draw(&sandbox, &format!("export {other} --size 160 --no-caption"));
        assert!(compare("skin", &actual, &sandbox.path("failed")).is_err(), "{other}");
    }
    assert_eq!(sandbox.list("failed"), ["skin.actual.png", "skin.difference.png", "skin.expected.png"]);
}
