//! glTF 2.0: the skinned hand, with its colours at the vertices, and named animations.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use bytemuck::Pod;
use glam::{Affine3A, Mat4, Vec3};
use serde_json::{Value, json};

use super::armature::Armature;
use super::tracks::{self, Track};
use crate::curve::smoothstep;
use crate::export::{Job, Split};
use crate::render::{Look, Model};
use crate::skin::Vertex;
use crate::spell::Clip;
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
    let (clip, appearance) = (job.clip, job.options.appearance);
    let model = super::model(job, appearance.quality.detail(true));
    let (armature, mut binary) =
        (Armature::new(clip.rig(), clip.style.hand, Some(&model.mesh.bones)), Binary::default());
    let (links, binds) = armature.binding(&model.mesh);
    let primitive = primitive(&model, &armature.to_file(), &links, &mut binary);
    let inverse_binds: Vec<Mat4> = binds.iter().map(|bind| bind.inverse().into()).collect();
    let inverse_binds = binary.add(&inverse_binds, "MAT4", FLOAT, None);
    let mut animations = Vec::new();
    match job.options.split {
        None => animations.push(animation(clip, &armature, &mut binary, |share| job.report(share))?),
        Some(split) => {
            let pieces = pieces(clip, split);
            for (index, steps) in pieces.iter().enumerate() {
                let tokens =
                    clip.steps[steps.clone()].iter().map(|step| Token { pause: Pause::None, ..step.token.clone() });
                let piece = clip.speller.spell_tokens("", tokens.collect(), &clip.style);
                animations.push(animation(&piece, &armature, &mut binary, |share| {
                    job.report((index as f64 + share) / pieces.len() as f64)
                })?);
            }
        }
    }
    let mut document = json!({
        "asset": { "version": "2.0", "generator": concat!("Fingerspell ", env!("CARGO_PKG_VERSION")) },
        "scene": 0,
        "scenes": [{ "name": "Fingerspell", "nodes": [0, binds.len()] }],
        "nodes": nodes(clip, &armature),
        "meshes": [{ "name": "hand", "primitives": [primitive] }],
        "materials": [{ "name": "skin", "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.6 } }],
        "skins": [{ "name": "hand_rig", "skeleton": 0, "joints": (0..binds.len()).collect::<Vec<_>>(), "inverseBindMatrices": inverse_binds }],
        "animations": animations,
        "accessors": binary.accessors,
        "bufferViews": binary.views,
        "buffers": [{ "byteLength": binary.bytes.len() }],
    });
    if as_glb {
        return write_glb(&document, &binary.bytes, out);
    }
    let encoded = base64::engine::general_purpose::STANDARD.encode(&binary.bytes);
    document["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{encoded}").into();
    Ok(serde_json::to_writer(out, &document)?)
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
        Split::Words => clip.words().collect(),
        Split::Signs => (0..clip.steps.len()).map(|index| index..index + 1).collect(),
    };
    let mut seen = HashSet::new();
    all.into_iter()
        .filter(|steps| seen.insert(clip.steps[steps.clone()].iter().map(|step| step.token.sign).collect::<Vec<_>>()))
        .collect()
}

/// The links, and then the mesh. A character stands as its file has it, and the built-in hand at neutral.
fn nodes(clip: &Clip, armature: &Armature) -> Vec<Value> {
    let locals = armature.locals(clip.rig().character.is_none().then(|| clip.speller.sign(None).pose()));
    let links = armature.links.iter().zip(locals).enumerate().map(|(index, (link, frame))| {
let mut node = json!({ "name": link.name, "translation": frame.origin.to_array(), "rotation": frame.rotation.normalize().to_array() });
if !link.scale.abs_diff_eq(Vec3::ONE, 1e-5) { node["scale"] = json!(link.scale.to_array()); }
if armature.children(index).next().is_some() { node["children"] = armature.children(index).collect(); }
node
});
    links.chain([json!({ "name": "hand", "mesh": 0, "skin": 0 })]).collect()
}

/// `links` gives the link that each of the mesh's bones is.
fn primitive(model: &Model, to_file: &Affine3A, links: &[usize], binary: &mut Binary) -> Value {
    let vertices = &model.mesh.vertices;
    let positions: Vec<Vec3> = vertices.iter().map(|vertex| to_file.transform_point3(vertex.position)).collect();
    let position = binary.add(&positions, "VEC3", FLOAT, Some(ARRAY_BUFFER));
    let (least, most) =
        positions.iter().fold((Vec3::MAX, Vec3::MIN), |(least, most), &point| (least.min(point), most.max(point)));
    binary.bound(position, &least.to_array(), &most.to_array());
    let mut indices = model.mesh.indices.clone();
    if to_file.matrix3.determinant() < 0.0 {
        indices.chunks_mut(3).for_each(<[u32]>::reverse);
    }
    let normals: Vec<Vec3> =
        vertices.iter().map(|vertex| to_file.transform_vector3(vertex.normal).normalize()).collect();
    let linked = |vertex: &Vertex| {
        [0, 1, 2, 3].map(|at| if vertex.weights[at] > 0.0 { links[usize::from(vertex.bones[at])] as u16 } else { 0 })
    };
    let (joints, weights): (Vec<[u16; 4]>, Vec<[f32; 4]>) =
        vertices.iter().map(|vertex| (linked(vertex), vertex.weights)).unzip();
    json!({
        "attributes": {
            "POSITION": position,
            "NORMAL": binary.add(&normals, "VEC3", FLOAT, Some(ARRAY_BUFFER)),
            "COLOR_0": binary.add(&painted(model), "VEC3", FLOAT, Some(ARRAY_BUFFER)),
            "JOINTS_0": binary.add(&joints, "VEC4", UNSIGNED_SHORT, Some(ARRAY_BUFFER)),
            "WEIGHTS_0": binary.add(&weights, "VEC4", FLOAT, Some(ARRAY_BUFFER)),
        },
        "indices": binary.add(&indices, "SCALAR", UNSIGNED_INT, Some(ELEMENT_ARRAY_BUFFER)),
        "material": 0,
    })
}

/// Vertex colours with the nails and creases in them, as sharp as the mesh allows.
fn painted(model: &Model) -> Vec<Vec3> {
    const FOLD: Vec3 = Vec3::new(0.6, 0.42, 0.4);
    let nail = if model.look == Look::Skin { model.tone.complexion().nail } else { Vec3::splat(0.6) };
    let paint = |(colour, vertex): (Vec3, &Vertex)| {
        let marks = vertex.marks;
        let fold = 0.6 * marks.crease_depth * smoothstep(1.8, 0.0, marks.crease.abs())
            + 0.4 * smoothstep(1.3, 0.0, (marks.nail - 0.5).abs());
        colour.lerp(nail, smoothstep(0.6, -0.6, marks.nail)) * Vec3::ONE.lerp(FOLD, fold)
    };
    model.colours().zip(&model.mesh.vertices).map(paint).collect()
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
        if node == 0 || clip.rig().character.is_some() {
            key(node, "translation", binary.sampler(&motion.translation, "VEC3"));
        }
    }
    Ok(json!({ "name": super::name_of(clip), "samplers": samplers, "channels": channels }))
}
