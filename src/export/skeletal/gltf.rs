//! glTF 2.0: the skinned hand or scene, with its colours at the vertices, and named animations.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use bytemuck::Pod;
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use super::armature::{Armature, Link, LinkPose};
use super::mesh::SkinnedMesh;
use super::tracks::{self, Track};
use crate::clip::Clip;
use crate::export::{Job, Split};
use crate::scene::Bounds;
use crate::spell::text::{Pause, Token};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The file's one buffer, and what points into it.
#[derive(Default)]
struct Binary {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Binary {
    /// Returns the accessor's index. Every element here is a multiple of four bytes, so all stay aligned.
    fn add<T: Pod>(&mut self, items: &[T], kind: &str, component: u32, target: Option<u32>) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.accessors.push(
            json!({ "bufferView": self.views.len(), "componentType": component, "count": items.len(), "type": kind }),
        );
        self.views.push(view);
        self.bytes.extend_from_slice(bytes);
        self.accessors.len() - 1
    }

    fn bound(&mut self, accessor: usize, least: &[f32], most: &[f32]) {
        self.accessors[accessor]["min"] = least.into();
        self.accessors[accessor]["max"] = most.into();
    }

    fn sampler<T: Pod>(&mut self, track: &Track<T>, kind: &str) -> Value {
        let input = self.add(&track.times, "SCALAR", FLOAT, None);
        self.bound(input, &track.times[..1], &track.times[track.times.len() - 1..]);
        json!({ "input": input, "output": self.add(&track.values, kind, FLOAT, None), "interpolation": "LINEAR" })
    }
}

pub fn write(job: &Job, as_glb: bool, out: &mut dyn Write) -> io::Result<()> {
    let (clip, mut binary) = (job.clip, Binary::default());
    let (name, armature, mesh) = subject(job)?;
    let mut document = json!({
        "asset": { "version": "2.0", "generator": concat!("Fingerspell ", env!("CARGO_PKG_VERSION")) },
        "scene": 0,
        "scenes": [{ "name": "Fingerspell", "nodes": [0] }],
        "nodes": nodes(clip, &armature),
    });
    if !mesh.triangles.is_empty() {
        add_mesh(&mut document, name, &mesh, &mut binary);
    }
    let mut animations = Vec::new();
    match job.options.split {
        None => animations.push(animation(clip, &armature, &mut binary, |share| job.report(share))?),
        Some(split) => {
            let pieces = pieces(clip, split);
            for (index, steps) in pieces.iter().enumerate() {
                let tokens = clip.track.steps[steps.clone()]
                    .iter()
                    .map(|step| Token { pause: Pause::None, ..step.token.clone() });
                let mut piece = clip.speller.spell_tokens(tokens.collect(), &clip.style);
                piece.hands = clip.hands();
                let piece = Clip::spelled(piece);
                animations.push(animation(&piece, &armature, &mut binary, |share| {
                    job.report((index as f64 + share) / pieces.len() as f64)
                })?);
                job.note(piece.route_notices());
            }
        }
    }
    document["animations"] = animations.into();
    document["accessors"] = binary.accessors.into();
    document["bufferViews"] = binary.views.into();
    document["buffers"] = json!([{ "byteLength": binary.bytes.len() }]);
    if as_glb {
        return write_glb(&document, &binary.bytes, out);
    }
    let encoded = base64::engine::general_purpose::STANDARD.encode(&binary.bytes);
    document["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{encoded}").into();
    Ok(serde_json::to_writer(out, &document)?)
}

/// What moves, with its name.
fn subject<'a>(job: &Job<'a>) -> io::Result<(&'static str, Armature<'a>, SkinnedMesh)> {
    #[cfg(feature = "app")]
    if let Some(scenery) = job.clip.scenery() {
        let armature = Armature::of(job.clip, None);
        return SkinnedMesh::of_scene(scenery.figure(), &armature).map(|mesh| ("figure", armature, mesh));
    }
    let model = super::model(job, job.options.appearance.quality.detail(true));
    let armature = Armature::of(job.clip, Some(&model.mesh.bones));
    let mesh = SkinnedMesh::of_model(&model, &armature);
    Ok(("hand", armature, mesh))
}

fn write_glb(document: &Value, binary: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut text = serde_json::to_vec(document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| {
        u32::try_from(bytes).map(u32::to_le_bytes).map_err(|_| io::Error::other("a .glb file cannot pass 4 GiB"))
    };
    out.write_all(&[*b"glTF", 2_u32.to_le_bytes(), length(28 + text.len() + binary.len())?].concat())?;
    for (kind, chunk) in [(b"JSON", &text[..]), (b"BIN\0", binary)] {
        out.write_all(&[length(chunk.len())?, *kind].concat())?;
        out.write_all(chunk)?;
    }
    Ok(())
}

/// The steps of each distinct word or sign.
fn pieces(clip: &Clip, split: Split) -> Vec<Range<usize>> {
    let all: Vec<Range<usize>> = match split {
        Split::Words => clip.track.words().collect(),
        Split::Signs => (0..clip.track.steps.len()).map(|index| index..index + 1).collect(),
    };
    let mut seen = HashSet::new();
    all.into_iter()
        .filter(|steps| {
            seen.insert(clip.track.steps[steps.clone()].iter().map(|step| step.token.sign).collect::<Vec<_>>())
        })
        .collect()
}

/// The links. A character or a scene stands as its file has it, and the built-in hand at neutral.
fn nodes(clip: &Clip, armature: &Armature) -> Vec<Value> {
    let neutral = clip.hands().map(|&role| clip.speller.alphabet().gesture(None, role).first().clone());
    let locals = armature.locals(armature.own_hands().map(|_| &neutral));
    let node = |(index, (link, (frame, scale))): (usize, (&Link, LinkPose))| {
        let (translation, rotation) = (frame.origin.to_array(), frame.rotation.normalize().to_array());
        let mut node = json!({ "name": link.name, "translation": translation, "rotation": rotation });
        if !scale.abs_diff_eq(Vec3::ONE, 1e-5) {
            node["scale"] = json!(scale.to_array());
        }
        if armature.children(index).next().is_some() {
            node["children"] = armature.children(index).collect();
        }
        node
    };
    armature.links.iter().zip(locals).enumerate().map(node).collect()
}

/// Adds the mesh, its skin and their node after the links.
fn add_mesh(document: &mut Value, name: &str, mesh: &SkinnedMesh, binary: &mut Binary) {
    let position = binary.add(&mesh.positions, "VEC3", FLOAT, Some(ARRAY_BUFFER));
    let bounds = Bounds::of(mesh.positions.iter().copied());
    binary.bound(position, &bounds.min.to_array(), &bounds.max.to_array());
    let attributes = json!({
        "POSITION": position,
        "NORMAL": binary.add(&mesh.normals, "VEC3", FLOAT, Some(ARRAY_BUFFER)),
        "COLOR_0": binary.add(&mesh.colours, "VEC3", FLOAT, Some(ARRAY_BUFFER)),
        "JOINTS_0": binary.add(&mesh.links, "VEC4", UNSIGNED_SHORT, Some(ARRAY_BUFFER)),
        "WEIGHTS_0": binary.add(&mesh.weights, "VEC4", FLOAT, Some(ARRAY_BUFFER)),
    });
    let indices = binary.add(mesh.triangles.as_flattened(), "SCALAR", UNSIGNED_INT, Some(ELEMENT_ARRAY_BUFFER));
    let inverse_binds: Vec<Mat4> = mesh.binds.iter().map(|bind| bind.inverse().into()).collect();
    let (inverse_binds, joints) =
        (binary.add(&inverse_binds, "MAT4", FLOAT, None), Vec::from_iter(0..mesh.binds.len()));
    document["meshes"] =
        json!([{ "name": name, "primitives": [{ "attributes": attributes, "indices": indices, "material": 0 }] }]);
    document["materials"] =
        json!([{ "name": "skin", "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.6 } }]);
    document["skins"] = json!([{ "name": format!("{name}_rig"), "skeleton": 0, "joints": joints, "inverseBindMatrices": inverse_binds }]);
    document["scenes"][0]["nodes"] = json!([0, joints.len()]);
    if let Some(nodes) = document["nodes"].as_array_mut() {
        nodes.push(json!({ "name": name, "mesh": 0, "skin": 0 }));
    }
}

/// Every animation keys every bone, so that none keeps a pose from the one played before.
fn animation(
    clip: &Clip,
    armature: &Armature,
    binary: &mut Binary,
    report: impl Fn(f64) -> io::Result<()>,
) -> io::Result<Value> {
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    let mut key = |node: usize, path: &str, sampler: Value| {
        channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
        samplers.push(sampler);
    };
    for (node, motion) in tracks::bake(clip, armature, report)?.iter().enumerate() {
        key(node, "rotation", binary.sampler(&motion.rotation, "VEC4"));
        if armature.may_slide(node) {
            key(node, "translation", binary.sampler(&motion.translation, "VEC3"));
        }
        if motion.stretches(armature.links[node].scale) {
            key(node, "scale", binary.sampler(&motion.scale, "VEC3"));
        }
    }
    Ok(json!({ "name": super::name_of(clip), "samplers": samplers, "channels": channels }))
}
