//! `export --clip`, from the command line.

use crate::common::Sandbox;
use serde_json::Value;

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir("assets/examples").unwrap().flatten() {
        std::fs::copy(entry.path(), sandbox.0.path().join(entry.file_name())).unwrap();
    }
    sandbox
}

fn point(value: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| value[axis].as_f64().unwrap())
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

/// Where each named node of a written file is after a share of its animation.
fn played(sandbox: &Sandbox, file: &str, share: f64) -> impl Fn(&str) -> [f64; 3] + use<> {
    let scene: Value =
        serde_json::from_str(&sandbox.succeed(&format!("scene {file} --json --fraction {share}")).out).unwrap();
    move |name| point(&scene["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap()["center"])
}

#[test]
fn in_the_exported_walk_no_planted_foot_slides_or_sinks() {
    let sandbox = with_examples();
    let tracks = sandbox.json("spider-walk.json")["clips"][0]["tracks"].as_array().unwrap().clone();
    for file in ["walk.glb", "walk.x3d"] {
        sandbox.succeed(&format!("export --clip spider-walk.json -o {file}"));
        let mut planted = 0;
        for frame in (0..=70).map(|step| f64::from(step) * 96.0 / 70.0) {
            let at = played(&sandbox, file, frame / 96.0);
            for track in tracks.iter().filter(|track| track["anchor"] == "world") {
                let (foot, keys) = (at(track["joint"].as_str().unwrap()), track["keys"].as_array().unwrap());
                // The foot is a ball of 11 mm.
                assert!(foot[1] > 0.011 - 1e-4, "{file} at {frame}: {foot:?}");
                let last = keys.iter().rfind(|key| key["frame"].as_f64().unwrap() <= frame);
                if last.is_none_or(|key| key.get("control").is_none()) {
                    let wanted = point(&last.unwrap_or(&keys[0])["move"]).map(|millimetres| millimetres / 1000.0);
                    assert!(distance(foot, wanted) < 1e-4, "{file} at {frame}: {foot:?}, not {wanted:?}");
                    planted += 1;
                }
            }
        }
        assert!(planted > 140 && played(&sandbox, file, 1.0)("body")[2] > 0.45);
    }
}

#[test]
fn a_scene_and_the_hand_go_into_every_format_that_needs_no_other_program() {
    let sandbox = with_examples();
    for clip in ["robot-arm", "name-and-wave"] {
        for extension in ["gif", "apng", "png", "glb", "gltf", "x3d", "wrl", "bvh", "json", "csv", "vtt", "srt"] {
            sandbox.succeed(&format!("export --clip {clip}.json -o out-{clip}.{extension} --size 64 --fps 5"));
        }
        assert!(
            sandbox.picture(&format!("out-{clip}.png")).share(|[red, _, blue, _]| red > blue.saturating_add(30)) > 0.02
        );
    }
    assert!(sandbox.text("out-name-and-wave.vtt").contains("\nAda\n"));
    assert_eq!(sandbox.json("out-name-and-wave.json")["signs"].as_array().unwrap().len(), 3);
    let joints = sandbox.json("out-robot-arm.json");
    let ball = joints["names"].as_array().unwrap().iter().position(|name| name == "ball").unwrap();
    let ends = [point(&joints["frames"][21][ball]), played(&sandbox, "out-robot-arm.wrl", 1.0)("ball")];
    assert!(ends.iter().all(|&end| distance(end, [-0.4, 0.035, 0.235]) < 1e-4), "{ends:?}");
}

#[test]
fn scale_and_words_on_a_scene_play_alike_in_each_3d_format() {
    let sandbox = Sandbox::new();
    let clip = std::fs::canonicalize("tests/fixtures/clip-v1.json").unwrap();
    sandbox.write("clip.json", std::fs::read_to_string(clip).unwrap());
    sandbox.write("hand.x3d", include_str!("../../assets/hand.x3d"));
    for file in ["out.json", "out.glb", "out.x3d"] {
        sandbox.succeed(&format!("export --clip clip.json --rig hand.x3d -o {file}"));
    }
    let joints = sandbox.json("out.json");
    for (file, frame) in [("out.glb", 8), ("out.glb", 32), ("out.x3d", 8), ("out.x3d", 32)] {
        let at = played(&sandbox, file, f64::from(frame) / 32.0);
        for (name, place) in
            joints["names"].as_array().unwrap().iter().zip(joints["frames"][frame as usize].as_array().unwrap())
        {
            assert!(distance(at(name.as_str().unwrap()), point(place)) < 2e-4, "{name} in {file} at {frame}");
        }
    }
}

#[test]
fn several_files_join_and_what_does_not_fit_is_named() {
    let sandbox = with_examples();
    sandbox.succeed("export --clip name-and-wave.json --clip name-and-wave.json -o twice.json --hand left");
    assert_eq!(sandbox.json("twice.json")["signs"].as_array().unwrap().len(), 6);
    assert_eq!(sandbox.json("twice.json")["hand"], "left");
    for joint in ["body", "head", "front_left_foot", "back_right_foot"] {
        sandbox.fail(
            "export --clip spider-walk.json --rig robot-arm.x3d -o x.glb",
            1,
            &format!("robot-arm.x3d has no joint \"{joint}\""),
        );
    }
    sandbox.fail("export --clip spider-walk.json --speed 3 -o x.glb", 2, "--speed");
    sandbox.fail("export --clip twice.json -o x.glb", 1, "is a \"fingerspell-landmarks\" file");
    sandbox.fail("export --clip spider.x3d -o x.glb", 1, "is no \"fingerspell-clip\" file");
    sandbox.fail("worksheet --words spider-walk.json -o x.pdf", 1, "not a word list");
    sandbox.write("new.json", r#"{ "format": "fingerspell-clip", "version": 99 }"#);
    sandbox.fail("edit new.json", 1, "install a newer Fingerspell");
    std::fs::remove_file(sandbox.path("spider.x3d")).unwrap();
    sandbox.fail("edit spider-walk.json", 1, "spider-walk.json: rig: spider.x3d: cannot be read");
    assert!(!sandbox.path("x.glb").exists());
}
