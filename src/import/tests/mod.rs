mod animation;
mod damage;
mod formats;
mod geometry;
mod soundness;
mod standards;
mod trust;

use std::io::Write;

use glam::Vec3;

use super::read;
use crate::diagnostic::Result;
use crate::scene::Scene;

const XML: &str = include_str!("../../../tests/fixtures/scenes/mobile.x3d");
const CLASSIC: &str = include_str!("../../../tests/fixtures/scenes/mobile.x3dv");
const GLTF: &str = include_str!("../../../tests/fixtures/scenes/flag.gltf");

/// `body` starts on line 2.
fn vrml(body: &str) -> Result<Scene> {
    read(format!("#VRML V2.0 utf8\n{body}").as_bytes(), "f.wrl")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The glTF fixture with its buffer in a binary chunk.
fn glb() -> Vec<u8> {
    use base64::Engine;
    let (head, rest) = GLTF.split_once(", \"uri\": \"data:application/octet-stream;base64,").unwrap();
    let (data, tail) = rest.split_once('"').unwrap();
    let (json, binary) = (format!("{head}{tail}"), base64::engine::general_purpose::STANDARD.decode(data).unwrap());
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), json.as_bytes(), &word(binary.len()), b"BIN\0", &binary].concat()
}

fn node(scene: &Scene, name: &str) -> usize {
    scene.nodes.iter().position(|node| node.name.as_deref() == Some(name)).unwrap()
}

fn origin(scene: &Scene, name: &str) -> Vec3 {
    scene.world_matrix(node(scene, name)).translation.into()
}

fn warnings(scene: &Scene) -> Vec<String> {
    scene.warnings.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-3), "{found} is not {expected:?}");
}
