//! A character's own file, made ready for an animation. Its meshes, skins, materials, clips and extensions stay as they are.

use std::io;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use super::binary::Binary;
use super::{Keyed, Target};
use crate::export::skeletal::armature::Armature;
use crate::scene::Original;

/// One of the lists in an object, which may have had none.
pub fn list<'a>(holder: &'a mut Value, name: &str) -> &'a mut Vec<Value> {
    if !holder[name].is_array() {
        holder[name] = json!([]);
    }
    holder[name].as_array_mut().expect("it was just made one")
}

/// The file with any missing fingertips, all that it refers to in one buffer, and where each link's keys go. Only those
/// that `move` get any.
pub fn open(file: &Original, armature: &Armature, moves: &[bool]) -> io::Result<(Value, Binary, Vec<Keyed>)> {
    let mut document: Value = serde_json::from_str(&file.json)?;
    // serde also takes a list for a record, and such a file is no glTF to anyone else.
    let has_objects = |name: &&str| document[*name].as_array().is_none_or(|all| all.iter().all(Value::is_object));
    if !document.is_object() || !["nodes", "bufferViews", "images"].iter().all(has_objects) {
        return Err(io::Error::other("the rig's nodes, bufferViews and images must be JSON objects"));
    }
    let (binary, nodes) = (gather(file, &mut document), list(&mut document, "nodes"));
    let (mut of_links, mut keyed) = (Vec::<Option<usize>>::new(), Vec::new());
    for ((link, (frame, _)), &moves) in armature.links.iter().zip(armature.locals(None)).zip(moves) {
        let own = link.node.and_then(|node| file.nodes.get(&node).copied());
        of_links.push(own);
        keyed.push(own.filter(|_| moves).map(|own| {
            let scale = without_matrix(&mut nodes[own]);
            // A mirroring scale can be parted from its rotation in more ways than one.
            Target { node: own, slides: true, scales: !(scale / link.scale).abs_diff_eq(Vec3::ONE, 1e-3) }
        }));
        if let Some(parent) = link.parent.and_then(|parent| of_links[parent]).filter(|_| link.node.is_none()) {
            let tip = nodes.len();
            nodes.push(json!({ "name": link.name, "translation": frame.origin.to_array() }));
            list(&mut nodes[parent], "children").push(tip.into());
        }
    }
    Ok((document, binary, keyed))
}

/// Joins the file's buffers, and takes in the images beside it, since the export may be written anywhere.
fn gather(file: &Original, document: &mut Value) -> Binary {
    let [views, accessors, buffers] =
        ["bufferViews", "accessors", "buffers"].map(|name| std::mem::take(list(document, name)));
    let (mut binary, mut starts) = (Binary { views, accessors, ..Binary::default() }, Vec::new());
    for content in &file.contents {
        starts.push(binary.bytes.len());
        binary.bytes.extend(content);
        binary.bytes.resize(binary.bytes.len().next_multiple_of(4), 0);
    }
    // Each buffer's new index, and its offset there.
    let places = buffers.into_iter().zip(&file.buffers).map(|(buffer, content)| {
        binary.stand_ins.extend(content.is_none().then_some(buffer));
        content.map_or((binary.stand_ins.len(), 0), |content| (0, starts[content]))
    });
    let places: Vec<(usize, usize)> = places.collect();
    let repoint = |range: &mut Value| {
        let Some(&(buffer, start)) = range["buffer"].as_f64().and_then(|old| places.get(old as usize)) else { return };
        range["buffer"] = buffer.into();
        if start > 0 {
            range["byteOffset"] = start.saturating_add(range["byteOffset"].as_f64().unwrap_or(0.0) as usize).into();
        }
    };
    for view in &mut binary.views {
        repoint(view);
        // Compression's extensions point into a buffer too.
        view.get_mut("extensions")
            .and_then(Value::as_object_mut)
            .into_iter()
            .flat_map(|all| all.values_mut())
            .for_each(repoint);
    }
    for (&index, &content) in &file.images {
        let kind = match &file.contents[content][..] {
            [0xff, 0xd8, ..] => "jpeg",
            [b'R', b'I', b'F', b'F', ..] => "webp",
            [0xab, b'K', b'T', b'X', ..] => "ktx2",
            _ => "png",
        };
        let image = &mut document["images"][index];
        image.as_object_mut().map(|image| image.shift_remove("uri"));
        (image["bufferView"], image["mimeType"]) = (binary.views.len().into(), format!("image/{kind}").into());
        binary
            .views
            .push(json!({ "buffer": 0, "byteOffset": starts[content], "byteLength": file.contents[content].len() }));
    }
    binary
}

/// Gives a node's matrix as its parts, since only those can be animated. Returns its scale.
fn without_matrix(node: &mut Value) -> Vec3 {
    let matrix = node.as_object_mut().and_then(|node| node.shift_remove("matrix"));
    if let Some(matrix) = matrix.and_then(|matrix| serde_json::from_value::<[f32; 16]>(matrix).ok()) {
        let (scale, rotation, translation) = Mat4::from_cols_array(&matrix).to_scale_rotation_translation();
        node["translation"] = json!(translation.to_array());
        node["rotation"] = json!(rotation.normalize().to_array());
        node["scale"] = json!(scale.to_array());
    }
    serde_json::from_value::<[f32; 3]>(node["scale"].clone()).map_or(Vec3::ONE, Vec3::from)
}
