//! Exports, held against other people's software.

use std::process::Command;

use glam::Vec3;
use serde_json::Value;

use crate::common::avatar::Avatar;
use crate::common::playback::{point, worst_miss};
use crate::common::{Sandbox, finished, tool};

/// Each frame's places by name, as `three.mjs` prints them.
fn in_three(sandbox: &Sandbox, files: &[&str]) -> Value {
    let mut node = Command::new("node");
    node.args(["--input-type=module", "-e", include_str!("three.mjs"), "three.mjs"]);
    let ran = finished(node.args(files.iter().map(|file| sandbox.path(file))).current_dir("target/system"));
    serde_json::from_str(ran.out.lines().last().unwrap_or_default()).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn three_js_plays_a_characters_export_within_a_millimetre() {
    let sandbox = Sandbox::new();
    sandbox.write("a.glb", Avatar { droop: 0.7, curl: 0.2, shuffle: Some(2), ..Avatar::default() }.glb());
    for hand in ["right", "left"] {
        for file in ["b.glb", "b.json"] {
            sandbox.succeed(&format!("export Jazz~quirk --rig a.glb --hand {hand} -o {file}"));
        }
        let miss = worst_miss(&in_three(&sandbox, &["b.glb"]), &sandbox.json("b.json"), hand);
        assert!(miss < 0.001, "{hand}: {miss}");
    }
}

#[test]
fn three_vrm_plays_a_vrm_animation_on_its_own_avatar_and_on_any_other() {
    let sandbox = Sandbox::new();
    for version in [0, 1] {
        sandbox.write("a.vrm", Avatar { vrm: Some(version), ..Avatar::default() }.glb());
        for file in ["own.glb", "own.vrma"] {
            sandbox.succeed(&format!("export Jazz~of --rig a.vrm -o {file}"));
        }
        sandbox.succeed("export Jazz~of -o any.vrma");
        let wanted = in_three(&sandbox, &["own.glb"]);
        for (file, tolerance) in [("own.vrma", 0.001), ("any.vrma", 0.02)] {
            let played = in_three(&sandbox, &[file, "a.vrm"]);
            // Its right wrist, and the joints of that hand.
            let from_wrist =
                |frame: &Value, bone: usize| point(&frame[format!("Bone.{bone:03}")]) - point(&frame["Bone.029"]);
            let frames = wanted.as_array().unwrap().iter().zip(played.as_array().unwrap());
            let misses =
                frames.flat_map(|(a, b)| (30..45).map(move |bone| from_wrist(a, bone).distance(from_wrist(b, bone))));
            let (miss, wrist) = (misses.fold(0.0, f32::max), point(&played[0]["Bone.029"]).abs());
            assert!(
                miss < tolerance && wrist.distance(Vec3::new(0.22, 1.36, 0.23)) < 0.06,
                "{version} {file}: {miss} {wrist}"
            );
        }
    }
}

#[test]
fn prores_keeps_its_alpha_and_a_broadcast_frame_rate() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export a -o a.mov --size 160x120 --fps 30000/1001 --no-neutral");
    let stream = tool(
        &sandbox,
        "ffprobe",
        "-v error -of csv=p=0 -show_entries stream=codec_name,profile,pix_fmt,r_frame_rate a.mov",
    );
    assert_eq!(stream, "prores,4444,yuva444p12le,30000/1001");
    sandbox.succeed("export a -o still.png --size 160x120 --background transparent --arm fade --quality medium");
    tool(&sandbox, "ffmpeg", "-v error -xerror -i a.mov -frames:v 1 -pix_fmt rgba frame.png");
    assert!(sandbox.picture("frame.png").difference(&sandbox.picture("still.png")) < 1.5);
}

#[test]
fn the_khronos_validator_has_no_complaint() {
    const VALIDATE: &str = "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))
        .then(({ issues, info }) => console.log(issues.numErrors, issues.numWarnings, info.hasSkins, info.animationCount))";
    let sandbox = Sandbox::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples");
    for file in ["spider.x3d", "spider-walk.json", "name-and-wave.json"] {
        std::fs::copy(format!("{examples}/{file}"), sandbox.path(file)).unwrap();
    }
    sandbox.write("avatar.vrm", Avatar { vrm: Some(1), ..Avatar::default() }.glb());
    for (file, options, animations) in [
        ("g.glb", "Jazz~38 --rig avatar.vrm --split words", 3),
        ("h.gltf", "Jazz~38 --rig g.glb --alphabet bsl", 4),
        ("i.vrma", "Jazz~38", 1),
        ("a.glb", "Jazz~38", 1),
        ("d.glb", "Jazz~38 --rig a.glb --hand left", 1),
        ("j.glb", "Jazz~38 --rig a.glb", 2),
        ("b.gltf", "Jazz~38 --hand left --split signs --no-neutral", 5),
        ("c.glb", "Jazz~38 --look bones --split words --ease spline", 2),
        ("e.glb", "--clip spider-walk.json", 1),
        ("f.glb", "--clip name-and-wave.json", 1),
    ] {
        sandbox.succeed(&format!("export -o {file} {options}"));
        let modules = concat!(env!("CARGO_MANIFEST_DIR"), "/target/system/node_modules");
        let ran = finished(
            Command::new("node")
                .args(["-e", VALIDATE])
                .arg(sandbox.path(file))
                .env("NODE_PATH", modules)
                .env("NO_COLOR", "1"),
        );
        assert_eq!(ran.out.trim(), format!("0 0 {} {animations}", !file.ends_with("vrma")), "{file}: {ran:?}");
    }
}

#[test]
fn ffprobe_finds_each_clip_whole_and_ffmpeg_plays_it_like_the_still() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export ab -o still.png --size 160x120 --at 1.08");
    for (extension, codec) in [("mp4", "h264"), ("webm", "vp9"), ("gif", "gif"), ("apng", "apng")] {
        sandbox.succeed(&format!("export ab --output=-a:b.{extension} --size 160x120"));
        let probe = |entries: &str| {
            tool(&sandbox, "ffprobe", &format!("-v error -of csv=p=0 -show_entries {entries} file:-a:b.{extension}"))
        };
        assert_eq!(probe("stream=codec_name,width,height"), format!("{codec},160,120"));
        let length: f64 = probe("packet=duration_time")
            .lines()
            .filter_map(|line| line.trim_end_matches(',').parse::<f64>().ok())
            .sum();
        assert!((length - 1.675).abs() < 0.06, "{extension} lasts {length}");
        tool(
            &sandbox,
            "ffmpeg",
            &format!(
                "-y -v error -xerror -i file:-a:b.{extension} -vf fps=25,trim=start=1.08 -frames:v 1 -pix_fmt rgb24 frame.png"
            ),
        );
        assert!(sandbox.picture("frame.png").difference(&sandbox.picture("still.png")) < 3.0, "{extension}");
    }
}

#[test]
fn video_takes_odd_sizes_and_webm_keeps_transparency() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeed("export a -o a.mp4 --size 101x75").err.contains("102x76"));
    sandbox.succeed("export a -o a.webm --size 101x75 --background transparent");
    tool(&sandbox, "ffmpeg", "-v error -c:v libvpx-vp9 -i a.webm -frames:v 1 frame.png");
    let frame = sandbox.picture("frame.png");
    assert!(
        frame.size == [101, 75]
            && frame.share(|pixel| pixel[3] < 8) > 0.6
            && frame.share(|pixel| pixel[3] > 247) > 0.05
    );
}

#[test]
fn video_has_its_colour_tags_and_a_full_disk_keeps_the_good_one() {
    let sandbox = Sandbox::new();
    for file in ["a.mp4", "a.webm"] {
        sandbox.succeed(&format!("export a -o {file} --size 64"));
        let tags = tool(
            &sandbox,
            "ffprobe",
            &format!("-v error -of csv=p=0 -show_entries stream=color_space,color_transfer,color_primaries {file}"),
        );
        assert_eq!(tags, "bt709,iec61966-2-1,bt709");
        let (good, mut limited) = (sandbox.bytes(file), Command::new("bash"));
        limited.args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$0\" export 'Hello Jazz' -o \"$1\""]);
        let ran = finished(limited.args([env!("CARGO_BIN_EXE_fingerspell"), file]).current_dir(sandbox.path("")));
        assert!(ran.code == Some(1) && ran.err.contains("File too large"), "{ran:?}");
        assert!(sandbox.bytes(file) == good && sandbox.list("").iter().all(|name| !name.ends_with(".part")));
    }
}
