//! Each encoding, and the statements that make nodes of other nodes.

use glam::Vec3;

use super::{CLASSIC, GLTF, XML, assert_near, glb, gzip, node, origin, read, vrml, warnings};
use crate::scene::{Kind, Scene};

/// All of a scene but the lines that its nodes came from.
fn contents(bytes: &[u8]) -> String {
    let mut scene = read(bytes, "f").unwrap();
    scene.nodes.iter_mut().for_each(|node| node.line = 0);
    scene.original = None;
    format!("{scene:?}")
}

fn skin_tip(scene: &Scene) -> Vec3 {
    let (_, shape) = scene.shapes().find(|(_, shape)| shape.skin.is_some()).unwrap();
    scene.skins[shape.skin.unwrap()].positions(&scene.meshes[shape.mesh].positions, &scene.world_matrices())[2]
}

#[test]
fn every_encoding_gives_the_same_scene() {
    let utf16: Vec<u8> = format!("\u{feff}{CLASSIC}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for other in [
        CLASSIC.into(),
        CLASSIC.replace(' ', "\u{a0}").into(),
        gzip(XML.as_bytes()),
        gzip(&utf16),
        format!("\n{XML}").replace('\n', "\r\n").into(),
    ] {
        assert_eq!(contents(&other), contents(XML.as_bytes()));
    }
    assert_eq!(contents(&gzip(&glb())), contents(GLTF.as_bytes()));
}

#[test]
fn units_prototypes_and_routes_are_resolved() {
    let mut scene = read(XML.as_bytes(), "f").unwrap();
    assert_eq!(warnings(&scene), [""; 0]);
    assert_near(origin(&scene, "bead"), [1.0, 1.0, 0.0]);
    assert_eq!(scene.materials[0].diffuse, Vec3::X);
    scene.animate(|_| Some(1.0));
    assert_near(origin(&scene, "bead"), [0.0, 4.0, 0.0]);
}

#[test]
fn both_kinds_of_skin_follow_their_joints() {
    for (file, size) in [(XML, 0.1), (GLTF, 1.0)] {
        let mut scene = read(file.as_bytes(), "f").unwrap();
        assert!(matches!(scene.nodes[node(&scene, "wrist")].kind, Kind::Joint(_)));
        assert_near(skin_tip(&scene) / size, [0.0, 2.0, 0.0]);
        scene.animate(|_| Some(1.0));
        assert_near(skin_tip(&scene) / size, [-1.0, 1.0, 0.0]);
    }
    assert_near(read(GLTF.as_bytes(), "f").unwrap().materials[0].diffuse, [0.5, 1.0, 0.0]);
}

#[test]
fn a_body_used_twice_has_two_skins() {
    let scene =
        read(format!("{CLASSIC} Transform {{ translation 50 0 0 children USE body }}").as_bytes(), "f").unwrap();
    assert_eq!(scene.skins.len(), 2);
    assert!((scene.bounds(&scene.world_matrices()).unwrap().max.x - 5.1).abs() < 1e-4);
}

#[test]
fn the_prototypes_of_the_first_humanoids_are_joints() {
    let declared = "PROTO Joint [ exposedField SFString name \"\" exposedField MFNode children [] ] { Transform { children IS children } }";
    for head in [declared, "EXTERNPROTO Joint [ exposedField SFString name ] \"missing.wrl\""] {
        let scene =
            vrml(&format!("{head} DEF a Joint {{ name \"r_wrist\" children Joint {{ name \"r_thumb1\" }} }}")).unwrap();
        let joints = scene.nodes.iter().filter(|node| matches!(node.kind, Kind::Joint(_)));
        assert!(joints.map(|node| node.body_name.as_deref().unwrap()).eq(["r_wrist", "r_thumb1"]));
    }
}

#[test]
fn a_switch_counts_the_children_that_are_skipped() {
    let scene =
        vrml("Switch { whichChoice 2 choice [ DEF a Transform {} Sound {} DEF b Transform {} ] } USE a").unwrap();
    assert_eq!(scene.shown(), [true, false, true, true]);
    let remarked = b"<X3D><Scene><Switch whichChoice='0'><MetadataSet/><Group/></Switch></Scene></X3D>";
    assert_eq!(read(remarked, "f").unwrap().shown(), [true, true]);
}

#[test]
fn each_kind_of_skipped_node_is_told_once() {
    let script = "DEF s Script { eventIn SFTime go field SFNode self USE s url \"javascript: function go() { }\" }";
    let scene =
        vrml(&format!("WorldInfo {{}} {script}\nScript {{}} Shape {{ geometry Text {{ fontStyle FontStyle {{}} }} }}"));
    assert_eq!(warnings(&scene.unwrap()), ["f.wrl:2: Script nodes are skipped", "f.wrl:3: Text nodes are skipped"]);
}

#[test]
fn an_animation_of_something_unknown_is_told() {
    let scene = read(GLTF.replace(r#""path": "rotation""#, r#""path": "Rotation""#).as_bytes(), "f").unwrap();
    assert_eq!(warnings(&scene), [r#"f: the animation of "Rotation" is skipped"#]);
}

#[test]
fn a_glb_keeps_its_buffer_for_exports() {
    let [plain, packed] = [GLTF.as_bytes(), &glb()].map(|bytes| read(bytes, "f").unwrap().original.unwrap());
    assert!(!plain.contents[0].is_empty() && plain.contents == packed.contents);
}

#[test]
fn faults_name_the_file_the_line_and_the_cause() {
    for (file, expected) in [
        ("#VRML V1.0 ascii\nSeparator {}".into(), "f:1: is VRML 1"),
        ("#VRML V2.0 utf8\nGroup {\nchildren [\n".into(), "f:3: expected \"]\", found the end of the file"),
        ("#VRML V2.0 utf8\nTransform {\n\nscale 1 2 }".into(), "f:4: scale must be 3 numbers, not \"1 2\""),
        (
            "#VRML V2.0 utf8\nWorldInfo { title \"a\n}".into(),
            "f:2: expected a value, found a string that is never closed",
        ),
        ("solid cube".into(), "f:1: is not X3D, VRML97 or glTF 2"),
        (String::new(), "f: is empty"),
        ("{\n\"nodes\": 3 }".into(), "f:2: is not glTF 2"),
        (
            GLTF.replace("\"count\": 2, \"type\": \"MAT4\"", "\"count\": 3, \"type\": \"MAT4\""),
            "f: accessors[5]: runs past",
        ),
        (GLTF.replace("\"children\": [1]", "\"children\": [0]"), "f: nodes[0]: is in a cycle"),
    ] {
        let message = read(file.as_bytes(), "f").unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
