//! Skinned and textured characters: how they are read, drawn and written.

use glam::{Affine3A, Quat, Vec3};
use serde_json::{Value, json};

use crate::common::avatar::{Avatar, SHIRT, SKIN};
use crate::common::playback::point;
use crate::common::{Image, Sandbox};

fn with(avatar: Avatar) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.glb", avatar.glb());
    sandbox
}

/// Each frame's landmarks, one after another.
fn spelled(avatar: &Avatar, text: &str) -> Vec<Vec3> {
    let sandbox = with(avatar.clone());
    sandbox.succeed(&format!("export {text} --rig a.glb -o a.json --plain --no-neutral --fps 2"));
    sandbox.json("a.json")["frames"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|frame| frame.as_array().unwrap())
        .map(point)
        .collect()
}

/// Where a node is, half-way through the last animation.
fn place(sandbox: &Sandbox, file: &str, name: &str) -> Vec3 {
    let (mut document, buffer) = sandbox.glb(file);
    document["animations"] = json!([document["animations"].as_array().unwrap().last()]);
    document["buffers"][0]["uri"] = "last.bin".into();
    sandbox.write("last.bin", buffer);
    sandbox.write("last.gltf", document.to_string());
    let scene: Value = serde_json::from_str(&sandbox.succeed("scene last.gltf --json --fraction 0.5").out).unwrap();
    point(&scene["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap()["center"])
}

fn is_hue(colour: [u8; 3]) -> impl Fn([u8; 4]) -> bool {
    let way = |[red, green, blue]: [u8; 3]| Vec3::new(red.into(), green.into(), blue.into()).normalize_or_zero();
    move |[red, green, blue, alpha]| alpha > 0 && way([red, green, blue]).dot(way(colour)) > 0.985
}

fn still(sandbox: &Sandbox, options: &str) -> Image {
    sandbox.succeed(&format!("export -o a.png --rig a.glb --size 160 --no-caption --background transparent {options}"));
    sandbox.picture("a.png")
}

#[test]
fn order_mirroring_scale_end_bones_and_rest_pose_leave_the_spelling_the_same() {
    let (usual, mut random) = (spelled(&Avatar::default(), "aefortuy7"), fastrand::Rng::with_seed(20));
    for round in 0..8 {
        let axis = Vec3::from([(); 3].map(|()| random.f32() - 0.5)).normalize();
        let scale =
            Vec3::new(if round % 2 == 0 { -1.0 } else { 1.0 }, 1.0, 1.0) * 10_f32.powf(4.0 * random.f32() - 2.0);
        let avatar = Avatar {
            shuffle: Some(random.u64(..)),
            world: Affine3A::from_scale_rotation_translation(
                scale,
                Quat::from_axis_angle(axis, 6.0 * random.f32()),
                axis * scale,
            ),
            end_bones: random.bool().then(|| 0.03 * random.f32()),
            droop: 1.2 * random.f32(),
            curl: 0.4 * random.f32(),
            is_flat: round % 3 == 0,
            vrm: (round % 3 == 1).then_some(round % 2),
            ..Avatar::default()
        };
        let worst = spelled(&avatar, "aefortuy7").iter().zip(&usual).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
        assert!(worst < 0.002, "{worst} m with {avatar:?}");
    }
}

#[test]
fn fingertips_are_where_the_flesh_ends_so_rings_close_whatever_bones_lie_past_it() {
    let sandbox = with(Avatar { end_bones: Some(0.026), ..Avatar::default() });
    for (sign, digit) in [("o", "index"), ("f", "index"), ("d", "middle"), ("7", "ring"), ("6", "little")] {
        assert_eq!(sandbox.succeed(&format!("export {sign} --rig a.glb -o b.glb --no-neutral")).err, "");
        let [thumb, finger] = ["thumb", digit].map(|digit| place(&sandbox, "b.glb", &format!("{digit}_tip")));
        assert!(thumb.distance(finger) < 0.019, "{sign}: {}", thumb.distance(finger));
    }
}

#[test]
fn a_file_that_cannot_spell_is_told_why_and_a_contact_that_is_out_of_reach_is_named() {
    let export = "export k --rig a.glb -o a.json";
    with(Avatar { bare: "Little", ..Avatar::default() }).fail(export, 1, "its mesh does not follow these: little.");
    with(Avatar { lacking: "Ring", vrm: Some(0), ..Avatar::default() }).fail(export, 1, "its hand lacks the ring");
    let stubby = with(Avatar { thumb: 0.5, ..Avatar::default() });
    assert!(stubby.succeed(export).err.contains("look at K (thumb"));
    stubby.fail("check --rig a.glb", 1, "does not touch");
}

#[test]
fn an_export_is_the_users_own_file_with_an_animation_and_fingertips_added() {
    for (vrm, hand) in [(None, "right"), (Some(0), "left"), (Some(1), "right")] {
        let sandbox = with(Avatar { vrm, droop: 0.6, shuffle: Some(1), ..Avatar::default() });
        sandbox.succeed(&format!("export hi --rig a.glb -o b.glb --hand {hand}"));
        let ((before, bytes), (mut after, more)) = (sandbox.glb("a.glb"), sandbox.glb("b.glb"));
        assert!(more.starts_with(&bytes));
        let count = before["nodes"].as_array().unwrap().len();
        assert_eq!(
            (after["nodes"].as_array().unwrap().len(), &after["animations"][1]["name"]),
            (count + 5, &json!("HI"))
        );
        for list in ["nodes", "animations", "accessors", "bufferViews"] {
            after[list].as_array_mut().unwrap().truncate(before[list].as_array().unwrap().len());
        }
        for node in after["nodes"].as_array_mut().unwrap() {
            if node["children"][0].as_u64() >= Some(count as u64) {
                node.as_object_mut().unwrap().remove("children");
            }
        }
        after["buffers"] = before["buffers"].clone();
        assert_eq!(after, before);
    }
}

#[test]
fn the_library_takes_a_figures_other_hand_and_does_not_mirror_it() {
    use fingerspell::{Alphabet, ExportOptions, Exporter, Hand, Rig, Speller, Style};
    let (sandbox, mut style) = (with(Avatar::default()), Style::default());
    (style.hand, style.neutral) = (Hand::Left, false);
    let clip =
        Speller::new(Alphabet::open("asl", Rig::open(sandbox.path("a.glb")).unwrap()).unwrap()).spell("b", &style);
    let notices =
        Exporter::new(ExportOptions::default()).unwrap().export(&clip.unwrap(), sandbox.path("b.glb")).unwrap();
    let [left, right] = ["leftHand", "rightHand"].map(|name| place(&sandbox, "b.glb", name));
    assert!(notices.is_empty() && sandbox.glb("b.glb").0["images"].is_array());
    assert!(left.x > 0.15 && left.y > 1.3 && left.z > 0.2 && right.y < 0.9 && right.x > -0.3, "{left} {right}");
}

#[test]
fn a_list_becomes_named_animations_in_one_file() {
    let sandbox = with(Avatar::default());
    sandbox.write("list.txt", "Ada\nice cream\nada\nicecream\n");
    sandbox.succeed("export --words list.txt --rig a.glb --split lines -o b.glb");
    let names: Vec<Value> =
        sandbox.glb("b.glb").0["animations"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["Nod", "ADA", "ICE CREAM", "ICECREAM"]);
}

#[test]
fn an_editors_clip_of_a_scene_goes_into_its_own_file_too() {
    let sandbox = with(Avatar::default());
    let clips = json!([{ "name": "b", "spell": "b", "neutral": false }]);
    let clip =
        json!({ "format": "fingerspell-clip", "version": 2, "rig": { "scene": "a.glb" }, "fps": 25, "clips": clips });
    sandbox.write("clip.json", clip.to_string());
    sandbox.succeed("export --clip clip.json -o b.glb");
    let (before, after) = (sandbox.glb("a.glb").0, sandbox.glb("b.glb").0);
    assert!(["nodes", "skins", "materials"].iter().all(|list| before[list] == after[list]));
    assert!(place(&sandbox, "b.glb", "rightHand").z > 0.2 && place(&sandbox, "b.glb", "leftHand").x > 0.69);
}

#[test]
fn it_is_drawn_in_its_own_texture_from_the_waist_up_and_no_close_view_crops_a_finger() {
    let sandbox = with(Avatar::default());
    let is_at_edge = |picture: &Image| {
        let edge = picture.pixels.iter().enumerate().filter(|(at, _)| at / 160 == 0 || [0, 159].contains(&(at % 160)));
        edge.filter(|(_, pixel)| pixel[3] > 0).count()
    };
    let whole = still(&sandbox, "5");
    assert!(whole.share(is_hue(SHIRT)) > 0.15 && whole.share(is_hue(SKIN)) > 0.06 && is_at_edge(&whole) == 0);
    for options in ["5", "h", "p", "y --hand left", "l --view side", "w --view signer"] {
        let close = still(&sandbox, &format!("{options} --close --arm fade"));
        assert!(close.share(is_hue(SKIN)) > 0.03 && close.share(is_hue(SHIRT)) == 0.0, "{options}");
        assert_eq!(is_at_edge(&close), 0, "{options}");
    }
}

#[test]
fn materials_may_blend_be_cut_out_or_be_unlit() {
    let shirt = |material: Value| still(&with(Avatar { material, ..Avatar::default() }), "5").pixels[160 * 125 + 88];
    let is_near = |pixel: [u8; 4], colour: [u8; 3]| (0..3).all(|at| pixel[at].abs_diff(colour[at]) < 6);
    assert_eq!(shirt(json!({}))[3], 255);
    assert!(shirt(json!({ "alphaMode": "BLEND" }))[3].abs_diff(170) < 3);
    assert_eq!([0.5, 0.8].map(|cutoff| shirt(json!({ "alphaMode": "MASK", "alphaCutoff": cutoff }))[3]), [255, 0]);
    assert!(is_near(shirt(json!({ "extensions": { "KHR_materials_unlit": {} } })), SHIRT));
    let toon = json!({ "specVersion": "1.0", "shadeColorFactor": [0, 0, 1], "shadingShiftFactor": -2 });
    assert!(is_near(shirt(json!({ "extensions": { "VRMC_materials_mtoon": toon } })), [0, 0, SHIRT[2]]));
}

#[test]
fn a_mesh_with_two_sides_is_not_covered_by_its_own_outline() {
    let sandbox = with(Avatar { material: json!({ "doubleSided": true }), ..Avatar::default() });
    let picture = still(&sandbox, "5 --look contrast");
    assert!(picture.share(|pixel| pixel == [255; 4]) > 3.0 * picture.share(|pixel| pixel == [0, 0, 0, 255]));
}

/// The page's tests and the window's open it. `FINGERSPELL_UPDATE=1` writes it again.
#[test]
fn the_stored_avatar_is_this_one() {
    let (file, sandbox) = ("tests/fixtures/scenes/avatar.vrm", with(Avatar { vrm: Some(1), ..Avatar::default() }));
    std::env::var_os("FINGERSPELL_UPDATE").inspect(|_| std::fs::write(file, sandbox.bytes("a.glb")).unwrap());
    let made = still(&sandbox, "r");
    sandbox.write("a.glb", std::fs::read(file).unwrap());
    assert!(still(&sandbox, "r").difference(&made) < 0.1);
}
