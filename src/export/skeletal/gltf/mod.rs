//! glTF 2.0: named animations, on the skinned hand or scene with its colours at the vertices, or on a character's own file.

mod binary;
mod original;
mod vrma;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;

use binary::{ARRAY_BUFFER, Binary, ELEMENT_ARRAY_BUFFER, FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};
pub use vrma::write as write_vrma;

use super::armature::{Armature, Link, LinkPose};
use super::mesh::SkinnedMesh;
use super::tracks;
use crate::clip::Clip;
use crate::export::{Job, Split};
use crate::scene::Bounds;
use crate::spell::text::{Pause, Token};

/// The node that a link's keys go to.
#[derive(Clone, Copy)]
struct Target {
    node: usize,
    slides: bool,
    /// Whether its scale must be keyed even if that never changes.
    scales: bool,
}

type Keyed = Option<Target>;

fn asset() -> Value {
    json!({ "version": "2.0", "generator": concat!("Fingerspell ", env!("CARGO_PKG_VERSION")) })
}

pub fn write(job: &Job, as_glb: bool, out: &mut dyn Write) -> io::Result<()> {
    let armature = Armature::of(job.clip, None);
    if let Some((file, moves)) = armature.original() {
        let (mut document, mut binary, keyed) = original::open(file, &armature, &moves)?;
        let added = animations(job, &armature, &keyed, &mut binary)?;
        original::list(&mut document, "animations").extend(added);
        return binary.finish(document, as_glb, out);
    }
    let (clip, mut binary) = (job.clip, Binary::default());
    job.note(armature.why_not_original());
    let (name, armature, mesh) = subject(job)?;
    let mut document = json!({
        "asset": asset(),
        "scene": 0,
        "scenes": [{ "name": "Fingerspell", "nodes": [0] }],
        "nodes": nodes(clip, &armature),
    });
    if !mesh.triangles.is_empty() {
        add_mesh(&mut document, name, &mesh, &mut binary);
    }
    let keyed: Vec<Keyed> = (0..armature.links.len())
        .map(|node| Some(Target { node, slides: armature.may_slide(node), scales: false }))
        .collect();
    document["animations"] = animations(job, &armature, &keyed, &mut binary)?.into();
    binary.finish(document, as_glb, out)
}

fn animations(job: &Job, armature: &Armature, keyed: &[Keyed], binary: &mut Binary) -> io::Result<Vec<Value>> {
    let (clip, mut animations) = (job.clip, Vec::new());
    match job.options.split {
        None => animations.push(animation(clip, armature, keyed, binary, |share| job.report(share))?),
        Some(split) => {
            let pieces = pieces(clip, split);
            for (index, steps) in pieces.iter().enumerate() {
                let mut tokens: Vec<Token> =
                    clip.track.steps[steps.clone()].iter().map(|step| step.token.clone()).collect();
                tokens[0].pause = Pause::None;
                let mut piece = clip.speller.spell_tokens(tokens, &clip.style);
                piece.hands = clip.hands();
                let piece = Clip::spelled(piece);
                animations.push(animation(&piece, armature, keyed, binary, |share| {
                    job.report((index as f64 + share) / pieces.len() as f64)
                })?);
                job.note(piece.route_notices());
            }
        }
    }
    Ok(animations)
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

/// The steps of each distinct line, word or sign.
fn pieces(clip: &Clip, split: Split) -> Vec<Range<usize>> {
    let track = &clip.track;
    let all: Vec<Range<usize>> = match split {
        Split::Lines => track.lines().collect(),
        Split::Words => track.words().collect(),
        Split::Signs => (0..track.steps.len()).map(|index| index..index + 1).collect(),
    };
    let mut seen = HashSet::new();
    let spelled = |steps: &Range<usize>| -> Vec<_> {
        let tokens = steps.clone().map(|index| (&track.steps[index].token, index > steps.start));
        tokens.map(|(token, is_within)| (token.sign, is_within && token.starts_word())).collect()
    };
    all.into_iter().filter(|steps| seen.insert(spelled(steps))).collect()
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

/// Every animation keys the same bones, so that none keeps a pose from the one played before.
fn animation(
    clip: &Clip,
    armature: &Armature,
    keyed: &[Keyed],
    binary: &mut Binary,
    report: impl Fn(f64) -> io::Result<()>,
) -> io::Result<Value> {
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    let mut key = |node: usize, path: &str, sampler: Value| {
        channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
        samplers.push(sampler);
    };
    for (link, motion) in tracks::bake(clip, armature, report)?.iter().enumerate() {
        let Some(Target { node, slides, scales }) = keyed[link] else { continue };
        key(node, "rotation", binary.sampler(&motion.rotation, "VEC4"));
        if slides {
            key(node, "translation", binary.sampler(&motion.translation, "VEC3"));
        }
        if scales || motion.stretches(armature.links[link].scale) {
            key(node, "scale", binary.sampler(&motion.scale, "VEC3"));
        }
    }
    Ok(json!({ "name": super::name_of(clip), "samplers": samplers, "channels": channels }))
}
