//! Points on which the specifications say other than one might guess.

use std::f32::consts::PI;

use glam::Vec2;

use super::{GLTF, glb, read, vrml};
use crate::scene::{Beam, Kind, Scene, Wrap};

fn names(scene: &Scene) -> Vec<&str> {
    scene.nodes.iter().filter_map(|node| node.name.as_deref()).collect()
}

#[test]
fn only_x3d_has_block_comments_and_only_closed_ones() {
    let (stars, block) =
        ("#/**** arm ****/\nDEF a Transform {}", "#/* one\nDEF a Transform {}\n#*/#\nDEF b Transform {}");
    let x3d = |body: &str| read(format!("#X3D V4.0 utf8\n{body}").as_bytes(), "f").unwrap();
    assert_eq!([names(&vrml(stars).unwrap()), names(&x3d(stars))], [["a"]; 2]);
    assert_eq!([names(&vrml(block).unwrap()), names(&x3d(block))], [vec!["a", "b"], vec!["b"]]);
}

#[test]
fn a_spotlight_has_the_defaults_of_its_files_edition() {
    for (file, expected) in [
        ("#VRML V2.0 utf8\nSpotLight {}", [PI / 4.0, PI / 4.0]),
        ("#X3D V3.3 utf8\nSpotLight {}", [PI / 4.0, PI / 2.0]),
        ("<X3D version='3.3'><Scene><SpotLight/></Scene></X3D>", [PI / 4.0, PI / 2.0]),
        ("<X3D version='4.0'><Scene><SpotLight/></Scene></X3D>", [3.0 * PI / 16.0, PI / 2.0]),
    ] {
        let Kind::Light(light) = &read(file.as_bytes(), "f").unwrap().nodes[0].kind else { panic!("{file}") };
        assert!(matches!(light.beam, Beam::Spot { inner, outer } if [inner, outer] == expected), "{file}");
    }
}

#[test]
fn an_integer_may_have_a_point_and_a_glb_may_have_bytes_after_its_end() {
    let expected = format!("{:?}", read(GLTF.as_bytes(), "f").unwrap().meshes);
    let pointed = GLTF.replace("\"count\": 2", "\"count\": 2.0").replace("\"children\": [1]", "\"children\": [1e0]");
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(20 + GLTF.len()), word(GLTF.len()), *b"JSON"];
    let with_no_chunk = [header.as_flattened(), GLTF.as_bytes(), b"\r\n"].concat();
    for file in [pointed.into_bytes(), with_no_chunk, [glb(), b"more".into()].concat()] {
        assert_eq!(format!("{:?}", read(&file, "f").unwrap().meshes), expected);
    }
    let refusal = read(GLTF.replace("\"count\": 2", "\"count\": 2.5").as_bytes(), "f").unwrap_err();
    assert!(refusal.to_string().contains("2.5 is no count or index"), "{refusal}");
}

#[test]
fn a_mirrored_texture_turns_back_at_each_edge() {
    assert_eq!([-0.25, 0.25, 1.25, 2.25].map(|at| Wrap::Mirror.fold(at)), [0.25, 0.25, 0.75, 0.25]);
}

#[test]
fn a_texture_transform_names_the_coordinates_that_it_moves() {
    let file = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "textures": [{}],
        "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_1": 1}}]}],
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5126, "count": 3, "type": "VEC2"}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture":
            {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1}}}}}]}"#;
    assert_eq!(read(file.as_bytes(), "f").unwrap().meshes[0].uvs, [Vec2::ZERO; 3]);
}

#[test]
fn a_model_in_another_format_is_told_to_become_gltf() {
    for (file, expected) in [
        (&b"Kaydara FBX Binary  \0\x1a\0"[..], "f:1: is FBX, which is not read; export it as glTF"),
        (b"; FBX 7.4.0 project file", "f:1: is FBX"),
        (b"BLENDER-v304\0\0", "f:1: is not X3D, VRML97 or glTF 2; export it as glTF"),
    ] {
        assert!(read(file, "f").unwrap_err().to_string().starts_with(expected), "{expected}");
    }
}
