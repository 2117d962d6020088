//! `fingerspell scene`, and the program's own exports read back through it.

use crate::common::Sandbox;
use serde_json::Value;

const MOBILE: &str = include_str!("../fixtures/scenes/mobile.x3d");

fn scene(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_str(&sandbox.succeed(&format!("scene --json {arguments}")).out).unwrap()
}

fn center<'a>(scene: &'a Value, name: &str) -> &'a Value {
    &scene["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap()["center"]
}

fn distance(a: &Value, b: &Value) -> f64 {
    (0..3).map(|axis| (a[axis].as_f64().unwrap() - b[axis].as_f64().unwrap()).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn the_tree_is_printed_and_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("mobile.x3d", MOBILE.replace("'arm'", "'a&amp;&lt;m'"));
    let tree = sandbox.succeed("scene mobile.x3d").out;
    assert!(tree.contains("\nTransform a&<m\n  Transform bead\n    Shape: 12 triangles\n"), "{tree}");
    assert!(tree.ends_with("12 nodes, 1 joint, 5 shapes, 5 meshes, 43 triangles, 1 animation\n"), "{tree}");

    sandbox.succeed("scene mobile.x3d -o tree.svg");
    let svg = sandbox.text("tree.svg");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let labels = svg.descendants().filter(|node| node.has_tag_name("text")).skip(1).filter_map(|node| node.text());
    assert!(labels.eq(tree.lines().map(str::trim).take(12)));
}

#[test]
fn json_has_the_names_the_bounds_and_the_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("mobile.x3d", MOBILE.replace("<Viewpoint", "<Sound/><Viewpoint"));
    let rest = scene(&sandbox, "mobile.x3d");
    assert!(rest["nodes"].as_array().unwrap().iter().map(|node| &node["name"]).eq(["arm", "bead", "body", "wrist"]));
    assert_eq!(rest["nodes"][1]["matrix"].as_array().unwrap()[12..], [1.0, 1.0, 0.0, 1.0]);
    assert_eq!((center(&rest, "wrist")[1].as_f64(), rest["bounds"]["max"][0].as_f64()), (Some(0.1), Some(1.1)));
    assert_eq!(rest["warnings"], serde_json::json!(["mobile.x3d:21: Sound nodes are skipped"]));
    assert!(distance(center(&scene(&sandbox, "mobile.x3d --fraction 1"), "bead"), &[0, 4, 0].into()) < 1e-5);
}

#[test]
fn bad_input_and_bad_usage_have_their_exit_codes() {
    let sandbox = Sandbox::new();
    sandbox.write("old.wrl", "#VRML V1.0 ascii\n");
    sandbox.fail("scene old.wrl", 1, "old.wrl:1: is VRML 1");
    sandbox.fail("view old.wrl", 1, "old.wrl:1: is VRML 1");
    sandbox.fail("scene old.wrl --fraction 2", 2, "must be from 0 to 1");
    sandbox.fail("scene old.wrl -o tree.png", 2, "must end in .svg");
    sandbox.write("mobile.x3d", MOBILE);
    sandbox.fail("view mobile.x3d", 1, "there is no display");
}

#[test]
fn exports_load_back_and_play_as_the_landmarks_do() {
    const FPS: f64 = 25.0;
    let sandbox = Sandbox::new();
    for format in ["json", "x3d", "wrl", "glb"] {
        sandbox.succeed(&format!("export Jaz -o clip.{format}"));
    }
    let (landmarks, x3d) = (sandbox.json("clip.json"), sandbox.text("clip.x3d"));
    let seconds: f64 = x3d.split("cycleInterval=\"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
    for frame in (0..(seconds * FPS) as usize).step_by(13) {
        for format in ["x3d", "wrl", "glb"] {
            let played = scene(&sandbox, &format!("clip.{format} --fraction {}", frame as f64 / FPS / seconds));
            assert_eq!(played["warnings"], Value::Array(vec![]));
            for (landmark, name) in [(0, "wrist"), (4, "thumb_tip"), (8, "index_tip"), (20, "little_tip")] {
                let error = distance(center(&played, name), &landmarks["frames"][frame][landmark]);
                assert!(error < 0.001, "{format}, frame {frame}, {name}: {error} m");
            }
        }
    }
}
