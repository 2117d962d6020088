//! Paths, timings and curves against their formulas; layers and joins; the file format.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3;
use serde_json::{Value, json};

use super::*;
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::figure::Local;
use crate::motion::{Collider, HandPose, MAX_OVERLAP};

fn at(x: f32, y: f32) -> Local {
    Local { shift: Vec3::new(x, y, 0.0), ..Local::REST }
}

fn track(curve: Curve, keys: &[(f64, f32)]) -> Track {
    Track { joint: 0, anchor: None, curve, keys: keys.iter().map(|&(time, x)| Key::new(time, at(x, 0.0))).collect() }
}

fn shares() -> impl Iterator<Item = f32> {
    (0..=20_u8).map(|step| f32::from(step) / 20.0)
}

#[test]
fn each_path_at_each_timing_is_its_formula() {
    let (a, c, b) = (Vec3::new(1.0, 2.0, 0.0), Vec3::new(1.5, 7.0, 0.0), Vec3::new(5.0, -1.0, 0.0));
    let place = |path, s: f32| match path {
        Path::Linear => (1.0 - s) * a + s * b,
        // Lagrange's parabola through the three, and Bernstein's quadratic.
        Path::Parabolic => (1.0 - s) * (1.0 - 2.0 * s) * a + 4.0 * s * (1.0 - s) * c + s * (2.0 * s - 1.0) * b,
        Path::Bezier => (1.0 - s).powi(2) * a + 2.0 * s * (1.0 - s) * c + s * s * b,
        Path::Cycloid => {
            let roll = 2.0 * PI * s;
            a + (b - a) * (roll - roll.sin()) / (2.0 * PI) + (c - a.midpoint(b)) * (1.0 - roll.cos()) / 2.0
        }
    };
    let progress = |timing, t: f32| match timing {
        Timing::Even => t,
        Timing::FastStart => 1.0 - (1.0 - t).powi(2),
        Timing::FastEnd => t.powi(2),
        Timing::FastMiddle => 3.0 * t.powi(2) - 2.0 * t.powi(3),
        Timing::SlowMiddle => 2.0 * t - 3.0 * t.powi(2) + 2.0 * t.powi(3),
        Timing::Sine => (PI * t / 2.0).sin().powi(2),
    };
    for ((_, path), (_, timing)) in Path::ALL.into_iter().flat_map(|path| Timing::ALL.map(|timing| (path, timing))) {
        let from = Key { control: Some(at(c.x, c.y)), path, timing, ..Key::new(0.2, at(a.x, a.y)) };
        let moving = Track { keys: vec![from, Key::new(0.7, at(b.x, b.y))], ..track(Curve::Moves, &[]) };
        for t in shares() {
            let found = moving.sample(0.2 + 0.5 * f64::from(t)).shift;
            assert!(found.abs_diff_eq(place(path, progress(timing, t)), 1e-4), "{path:?}, {timing:?}, {t}: {found}");
        }
        assert_eq!([0.0, 1.0].map(|outside| moving.sample(outside).shift), [a, b]);
    }
}

#[test]
fn each_timing_is_fast_where_its_name_says() {
    for (timing, fastest, slowest) in
        [(Timing::FastStart, 0, 2), (Timing::FastEnd, 2, 0), (Timing::FastMiddle, 1, 0), (Timing::SlowMiddle, 0, 1)]
    {
        let speeds = [0.0, 0.45, 0.9].map(|time| timing.progress(time + 0.1) - timing.progress(time));
        assert!(speeds[fastest] > 2.0 * speeds[slowest] && speeds[slowest] > 0.0, "{timing:?}: {speeds:?}");
    }
}

#[test]
fn cardinal_and_b_spline_curves_are_their_matrices() {
    let [p0, p1, p2, p3] = [3.0, -1.0, 4.0, 9.0];
    let keys = [(0.0, 0.0), (0.2, p0), (0.4, p1), (0.6, p2), (0.8, p3), (1.0, 2.0)];
    for t in shares() {
        let sample = |curve| track(curve, &keys).sample(0.4 + 0.2 * f64::from(t)).shift.x;
        for tension in [0.0, 0.4, 1.0] {
            let s = (1.0 - tension) / 2.0;
            let cubic = -s * p0 + (2.0 - s) * p1 + (s - 2.0) * p2 + s * p3;
            let square = 2.0 * s * p0 + (s - 3.0) * p1 + (3.0 - 2.0 * s) * p2 - s * p3;
            assert!(
                (sample(Curve::Cardinal(tension)) - (((cubic * t + square) * t + s * (p2 - p0)) * t + p1)).abs() < 1e-4
            );
        }
        let weights = [
            (1.0 - t).powi(3),
            3.0 * t.powi(3) - 6.0 * t * t + 4.0,
            -3.0 * t.powi(3) + 3.0 * t * t + 3.0 * t + 1.0,
            t.powi(3),
        ];
        let blended: f32 = weights.iter().zip([p0, p1, p2, p3]).map(|(weight, point)| weight * point / 6.0).sum();
        assert!((sample(Curve::BSpline) - blended).abs() < 1e-4);
    }
}

#[test]
fn curves_keep_their_ends_and_their_speed_across_uneven_keys() {
    for curve in [Curve::Cardinal(0.0), Curve::BSpline] {
        for keys in [&[(0.0, 1.0), (1.0, 5.0)][..], &[(0.0, 1.0), (0.15, 3.0), (0.7, -2.0), (1.0, 5.0)]] {
            let x = |time: f64| track(curve, keys).sample(time).shift.x;
            assert!((x(0.0) - 1.0).abs() < 1e-4 && (x(1.0 - 1e-9) - 5.0).abs() < 1e-4, "{curve:?}");
            assert!(
                [0.15, 0.7].iter().all(|key| (x(key + 1e-3) - 2.0 * x(*key) + x(key - 1e-3)).abs() < 1e-3),
                "{curve:?}"
            );
        }
    }
}

fn load(rig: Value, clips: Value) -> Result<Sampler> {
    let document = json!({ "format": FORMAT, "version": 1, "rig": rig, "clips": clips }).to_string();
    let (assets, animation) =
        read(document.as_bytes(), "assets/examples/a.json".as_ref(), None, &AssetOverrides::default())?;
    Sampler::new(assets, animation, None)
}

fn turning(joint: &str, from: Value, to: Value) -> Value {
    json!({ "joint": joint, "keys": [{ "frame": 0, "turn": from, "timing": "even" }, { "frame": 10, "turn": to }] })
}

#[test]
fn layers_add_over_one_span_and_a_clip_goes_on_from_the_last() {
    let clips = json!([
        { "frames": 10, "tracks": [turning("turret", json!([0, 0, 0]), json!([0, 40, 0]))] },
        { "frames": 20, "layer": true, "tracks": [turning("turret", json!([0, 0, 0]), json!([0, 200, 0]))] },
        { "frames": 10, "join": 4, "tracks": [turning("elbow", json!([0, 0, -20]), json!([0, 0, -60]))] },
    ]);
    let sampler = load(json!({ "scene": "robot-arm.x3d" }), clips).unwrap();
    let [turret, elbow] = ["turret", "elbow"].map(|name| sampler.assets.figure.joint_named(name).unwrap());
    // The sum is kept within the turret's limit.
    for (frame, turn, bend) in
        [(2.5, 110.0, 0.0), (10.0, 170.0, 0.0), (12.0, 170.0, -10.0), (19.0, 170.0, -40.0), (99.0, 170.0, -60.0)]
    {
        let pose = sampler.at(frame);
        assert!((pose[turret].angles.y - turn).abs() < 0.05 && (pose[elbow].angles.z - bend).abs() < 0.05, "{frame}");
    }
}

#[test]
fn a_spelled_word_is_a_clip_like_any_other() {
    let clips = json!([{ "spell": "mint", "neutral": false }, { "frames": 10, "tracks": [] }, { "spell": "run", "neutral": false }]);
    let sampler = Arc::new(load(json!("hand"), clips).unwrap());
    let (clip, alone) = (
        Clip::keyed(&sampler).unwrap(),
        Clip::spelled(
            sampler
                .assets
                .spell(&Words { text: "mint".into(), speed: 2.0, manner: Default::default(), neutral: false })
                .unwrap(),
        ),
    );
    assert!(clip.signs().map(|sign| sign.label).eq("M I N T R U N".split(' ')));
    for (own, usual) in clip.signs().zip(alone.signs()) {
        let [found, wanted] =
            [(&clip, own), (&alone, usual)].map(|(clip, sign)| clip.landmarks(sign.hold[0].midpoint(sign.hold[1])));
        assert!(found.iter().zip(wanted).all(|(&a, b)| Vec3::from(a).distance(b.into()) < 1e-5));
    }
    // The join from T to R is planned as any move is.
    let mut collider = Collider::new(clip.rig());
    for frame in (0..(4.0 * sampler.last_frame()) as u16).map(|quarter| f64::from(quarter) / 4.0) {
        assert!(collider.place(&HandPose::of(&sampler.at(frame))).overlap() <= MAX_OVERLAP, "{frame}");
    }
}

#[test]
fn a_clip_that_does_not_fit_is_reported_joint_by_joint() {
    let tracks = json!([
        turning("indx_pip", json!({}), json!({})),
        turning("wrist", json!({ "flex": 0 }), json!({ "flex": 120, "spread": -50 })),
        { "joint": "ring_dip", "keys": [{ "frame": 0, "move": [0, 5, 0], "scale": [2, 2, 2] }] },
        { "joint": "thumb_tip", "tether": "thumb_ip", "keys": [{ "frame": 4 }, { "frame": 2, "path": "wiggly" }, { "frame": 11 }] },
    ]);
    let error = load(json!("hand"), json!([{ "frames": 10, "tracks": tracks }])).unwrap_err().to_string();
    let expected = [
        r#"[0].joint: the built-in hand has no joint "indx_pip"; did you mean "index_pip"?"#,
        "[1] (wrist): flex is 120°, past its limit of -70° to 75°",
        "[1] (wrist): spread is -50°, past its limit of -35° to 20°",
        "[2] (ring_dip): cannot be moved: a hand's bones keep their lengths. Give the track an anchor",
        "[2] (ring_dip): cannot be scaled: a hand's bones keep their sizes",
        "[3] (thumb_tip): cannot be tethered to a part that moves with it",
        "[3] (thumb_tip).keys[1].path: must be one of linear, parabolic, cycloid, bezier",
        "[3] (thumb_tip).keys[1].frame: must be later than that of the key before",
        "[3] (thumb_tip).keys[2].frame: must be a number from 0 to 10, without quotes",
    ];
    assert_eq!(error.replace("assets/examples/a.json: clips[0].tracks", "").lines().collect::<Vec<_>>(), expected);
}

const FIXTURE: &str = "tests/fixtures/clip-v2.json";

#[test]
fn each_version_and_the_examples_open_whole_and_save_as_they_are() {
    for file in [
        "tests/fixtures/clip-v1.json",
        FIXTURE,
        "assets/examples/spider-walk.json",
        "assets/examples/robot-arm.json",
        "assets/examples/name-and-wave.json",
    ] {
        let (file, usual) = (std::path::Path::new(file), AssetOverrides::default());
        let (assets, animation) = open(&[file.into()], None, &usual).unwrap();
        let written = write(&assets, &animation, file.parent());
        assert_eq!(read(written.to_string().as_bytes(), file, None, &usual).unwrap().1, animation);
        if file.starts_with("tests") {
            let mut stored: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
            stored["version"] = 2.into();
            assert_eq!(written, stored);
        }
    }
}

#[test]
fn any_value_in_any_place_gives_a_fault_or_a_clip_that_plays() {
    fn places(value: &Value, at: String, found: &mut Vec<String>) {
        value.as_object().into_iter().flatten().for_each(|(key, item)| places(item, format!("{at}/{key}"), found));
        value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .for_each(|(key, item)| places(item, format!("{at}/{key}"), found));
        found.push(at);
    }
    let (sound, mut found): (Value, _) =
        (serde_json::from_slice(&std::fs::read(FIXTURE).unwrap()).unwrap(), Vec::new());
    places(&sound, String::new(), &mut found);
    let assets = open(&[FIXTURE.into()], None, &AssetOverrides::default()).unwrap().0;
    let mut played = 0;
    for (place, odd) in found.iter().flat_map(|place| {
        [json!(null), json!(0), json!(-9e6), json!(1e300), json!(""), json!([]), json!({})].map(|odd| (place, odd))
    }) {
        let mut document = sound.clone();
        *document.pointer_mut(place).unwrap() = odd;
        let Ok((assets, animation)) =
            read(document.to_string().as_bytes(), FIXTURE.as_ref(), Some(assets.clone()), &AssetOverrides::default())
        else {
            continue;
        };
        let sampler = Sampler::new(assets, animation, None).unwrap();
        let frames = sampler.assets.figure.place(&sampler.at(0.8 * sampler.last_frame()));
        assert!(frames.iter().all(|frame| frame.is_finite()), "{place}");
        played += 1;
    }
    assert!(played > 20);
}
