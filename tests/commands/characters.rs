//! Spelling with a figure that is made nothing like the built-in hand.

use crate::common::Sandbox;
use crate::common::playback::point;
use glam::Vec3;
use serde_json::Value;

/// In centimetres with z up and its arms out, palms down, facing −y. Its fingers are stubby and its thumbs long.
fn figure() -> String {
    let arm = |side: &str, x: f32| {
        let joint = |name: String, [dx, dy, dz]: [f32; 3], inner: String| {
            let shape = if name.ends_with('4') { "" } else { "<Shape><Box size='2.8 1.5 1.5'/></Shape>" };
            let flesh = format!("<Transform translation='{x} 0 0'>{shape}</Transform>");
            format!("<Transform DEF='{side}{name}' translation='{} {dy} {dz}'>{flesh}{inner}</Transform>", x * dx)
        };
        let digit = |(name, root, bone): (&str, [f32; 3], [f32; 3])| {
            (1..=4).rev().fold(String::new(), |inner, number| {
                joint(format!("Hand{name}{number}"), if number == 1 { root } else { bone }, inner)
            })
        };
        let digits = [
            ("Thumb", [2.8, -2.4, -1.2], [2.6, -2.2, -1.0]),
            ("Index", [9.0, -2.6, 0.0], [2.6, 0.0, 0.0]),
            ("Middle", [9.3, -0.4, 0.0], [2.9, 0.0, 0.0]),
            ("Ring", [8.9, 1.7, 0.0], [2.7, 0.0, 0.0]),
            ("Pinky", [8.0, 3.7, 0.0], [2.2, 0.0, 0.0]),
        ];
        let hand = joint("Hand".into(), [25.0, 0.0, 0.0], digits.map(digit).concat());
        joint("Arm".into(), [18.0, 0.0, 45.0], joint("ForeArm".into(), [28.0, 0.0, 0.0], hand))
    };
    format!(
        "<X3D><Scene><Transform DEF='Hips' translation='0 0 95'>{}{}</Transform></Scene></X3D>",
        arm("Left", 1.0),
        arm("Right", -1.0)
    )
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("figure.x3d", figure());
    sandbox
}

fn held(sandbox: &Sandbox, arguments: &str) -> Vec<Vec3> {
    sandbox.succeed(&format!("export {arguments} -o held.json --no-neutral"));
    sandbox.json("held.json")["frames"][0].as_array().unwrap().iter().map(point).collect()
}

#[test]
fn its_landmarks_are_in_the_built_in_hands_place_and_its_contacts_are_made_again() {
    let sandbox = sandbox();
    let (theirs, ours) = (held(&sandbox, "5 --rig figure.x3d"), held(&sandbox, "5"));
    assert!(theirs.iter().zip(&ours).all(|(a, b)| a.distance(*b) < 0.025), "{theirs:?}");
    for (sign, tip) in [("f", 8), ("d", 12), ("7", 16), ("6", 20)] {
        let hand = held(&sandbox, &format!("{sign} --rig figure.x3d"));
        assert!(hand[4].distance(hand[tip]) < 0.017, "{sign}");
    }
    let left = held(&sandbox, "5 --rig figure.x3d --hand left");
    assert!(left.iter().zip(&theirs).all(|(left, right)| left.distance(*right * Vec3::new(-1.0, 1.0, 1.0)) < 0.001));
}

#[test]
fn it_raises_the_arm_asked_for_and_is_exported_in_its_own_units_axes_and_names() {
    let sandbox = sandbox();
    for (hand, [raised, resting], x) in [("right", ["Right", "Left"], -1.0), ("left", ["Left", "Right"], 1.0)] {
        for format in ["glb", "x3d", "wrl"] {
            sandbox.succeed(&format!("export b -o clip.{format} --no-neutral --rig figure.x3d --hand {hand}"));
            let scene: Value =
                serde_json::from_str(&sandbox.succeed(&format!("scene clip.{format} --json --fraction 0.5")).out)
                    .unwrap();
            let place = |name: String| {
                point(&scene["nodes"].as_array().unwrap().iter().find(|node| node["name"] == *name).unwrap()["center"])
            };
            let [shoulder, elbow, wrist, tip] =
                ["Arm", "ForeArm", "Hand", "HandMiddle4"].map(|name| place(format!("{raised}{name}")));
            assert!(
                shoulder.distance(Vec3::new(18.0 * x, 0.0, 140.0)) < 0.01
                    && place(format!("{resting}Hand")).distance(Vec3::new(-24.0 * x, -6.0, 88.0)) < 3.0
            );
            assert!((shoulder.distance(elbow) - 28.0).abs() < 0.01 && (elbow.distance(wrist) - 25.0).abs() < 0.01);
            assert!(
                wrist.y < -15.0 && (wrist.x - shoulder.x).abs() < 8.0 && tip.z > wrist.z + 17.0,
                "{format}: {wrist} {tip}"
            );
        }
    }
    sandbox.succeed("export b -o clip.bvh --rig figure.x3d");
    assert!(sandbox.text("clip.bvh").contains("JOINT RightHandPinky3"));
}

#[test]
fn its_own_meshes_are_drawn() {
    let sandbox = sandbox();
    sandbox.succeed("export 5 -o own.png --size 96 --no-caption --close --rig figure.x3d --background black");
    let picture = sandbox.picture("own.png");
    assert!(
        picture.share(|[red, _, blue, _]| red > 90 && red.abs_diff(blue) < 25) > 0.05
            && picture.share(crate::common::is_skin) < 0.01
    );
}

#[test]
fn joints_that_are_not_found_are_named_and_a_map_supplies_them() {
    let sandbox = sandbox();
    let one_sided = ["Thumb", "Index", "Middle", "Ring", "Pinky"]
        .iter()
        .fold(figure(), |text, digit| text.replace(&format!("LeftHand{digit}"), "x"))
        .replace("RightHandIndex1", "Bone.007");
    sandbox.write("odd.x3d", one_sided.replace("RightHandRing", "r"));
    sandbox.fail("export a -o a.json --rig odd.x3d", 1, "ring_mcp, ring_pip, ring_dip");
    sandbox.write("odd.x3d", one_sided.replace("'RightHand'", "'Knöchel'"));
    let joints = r#"{ "wrist": "Kno\u0308chel", "index_mcp": "Bone.007" }"#;
    sandbox.write("map.json", format!(r#"{{ "format": "fingerspell-rig-map", "version": 1, "joints": {joints} }}"#));
    assert_eq!(held(&sandbox, "l --rig odd.x3d --rig-map map.json"), held(&sandbox, "l --rig figure.x3d"));
    sandbox.write("odd.x3d", one_sided);
    sandbox.write("map.json", include_str!("../fixtures/rig-map-v1.json"));
    assert_eq!(held(&sandbox, "l --rig odd.x3d --rig-map map.json"), held(&sandbox, "l --rig figure.x3d"));

    sandbox.write(
        "map.json",
        include_str!("../fixtures/rig-map-v1.json").replace("Bone.007", "Bone.7").replace("index_dip", "index_dp"),
    );
    sandbox.fail(
        "check --rig odd.x3d --rig-map map.json",
        1,
        "joints.index_mcp: the rig has no node named \"Bone.7\"; did you mean \"Bone.007\"?",
    );
    sandbox.write("box.x3d", "<X3D><Scene><Shape><Box/></Shape></Scene></X3D>");
    sandbox.fail("export a -o a.json --rig box.x3d", 1, "box.x3d: holds no hand");
}

#[test]
fn a_lone_hand_turns_by_its_own_bones_so_that_the_clip_fits_its_file() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export a -o own.glb --quality low");
    sandbox.succeed("export h --rig own.glb -o h.glb");
    let (before, after) = (sandbox.glb("own.glb").0, sandbox.glb("h.glb").0);
    let channels = after["animations"][1]["channels"].as_array().unwrap();
    let name = |channel: &Value| &after["nodes"][channel["target"]["node"].as_u64().unwrap() as usize]["name"];
    let is_keyed = |joint: &str| channels.iter().any(|channel| name(channel) == joint);
    assert!(
        before["skins"] == after["skins"] && is_keyed("wrist") && is_keyed("index_pip") && !is_keyed("index_pip_half")
    );
}

#[test]
fn it_spells_with_both_arms_and_they_meet_as_the_landmarks_do() {
    let sandbox = sandbox();
    for (hand, [active, base]) in [("right", ["Right", "Left"]), ("left", ["Left", "Right"])] {
        let options = format!("o --alphabet bsl --no-neutral --rig figure.x3d --hand {hand}");
        sandbox.succeed(&format!("export {options} -o clip.glb"));
        let scene: Value = serde_json::from_str(&sandbox.succeed("scene clip.glb --json --fraction 0.5").out).unwrap();
        let place = |side: &str, name: &str| {
            let nodes = scene["nodes"].as_array().unwrap();
            point(&nodes.iter().find(|node| node["name"] == format!("{side}{name}")).unwrap()["center"])
        };
        for side in [active, base] {
            let [shoulder, elbow, wrist] = ["Arm", "ForeArm", "Hand"].map(|name| place(side, name));
            assert!((shoulder.distance(elbow) - 28.0).abs() < 0.01 && (elbow.distance(wrist) - 25.0).abs() < 0.01);
            assert!(wrist.y < -15.0 && elbow.z < shoulder.z - 10.0 && wrist.x.abs() < 20.0, "{side}: {elbow} {wrist}");
        }
        let from_index = |digit| place(active, "HandIndex4").distance(place(base, &format!("Hand{digit}4")));
        assert!(from_index("Ring") < 2.0 && from_index("Middle").min(from_index("Pinky")) > 2.5);
    }
    sandbox.succeed("export ab --alphabet bsl --rig figure.x3d -o clip.bvh");
    sandbox.succeed("export ab --alphabet bsl --rig figure.x3d -o clip.png --size 64");

    sandbox.write("odd.x3d", figure().replace("LeftHandIndex", "x"));
    sandbox.fail(
        "export a --alphabet bsl --rig odd.x3d -o a.png",
        1,
        "odd.x3d: only one of this figure's hands was found",
    );
    sandbox.succeed("export a -o lone.glb --quality low");
    sandbox.succeed("export a --alphabet bsl --rig lone.glb -o a.json");
    sandbox.fail("export a --alphabet bsl --rig lone.glb -o a.glb", 1, "A 3D file needs a rig with both");
}
