//! Mesh primitives.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::asset::Asset;
use super::material::{Materials, to_srgb};
use super::schema::Primitive;
use crate::diagnostic::Result;
use crate::import::ledger::Cost;
use crate::scene::{Influence, Mesh, Scene, Shape};

const POINTS: u32 = 0;
const LINES: u32 = 1;
const LINE_LOOP: u32 = 2;
const LINE_STRIP: u32 = 3;
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// A primitive, with the weights that a skin would use.
#[derive(Clone)]
pub struct Part {
    pub shape: Shape,
    pub influences: Arc<[Influence]>,
}

pub fn add(asset: &Asset, index: usize, materials: &mut Materials, scene: &mut Scene) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for primitive in &asset.entry(&asset.root.meshes, "meshes", index)?.primitives {
        if !primitive.targets.is_empty() {
            asset.warn("morph targets are skipped");
        }
        let Some(mesh) = read(asset, index, primitive)? else { continue };
        let influences = influences(asset, index, primitive, mesh.positions.len())?;
        let material = materials.index(asset, primitive.material, mesh.triangles.is_empty(), &mut scene.materials)?;
        parts.push(Part { shape: Shape { mesh: scene.meshes.len(), material, skin: None }, influences });
        scene.meshes.push(mesh);
    }
    Ok(parts)
}

/// The accessor of an attribute, which must have one element for each of `count` vertices.
fn attribute(asset: &Asset, mesh: usize, primitive: &Primitive, name: &str, count: usize) -> Result<Option<usize>> {
    match primitive.attributes.get(name) {
        Some(&accessor) if asset.count(accessor)? != count => {
            Err(asset.fault("meshes", mesh, format!("{name} must have as many elements as POSITION")))
        }
        found => Ok(found.copied()),
    }
}

fn read(asset: &Asset, index: usize, primitive: &Primitive) -> Result<Option<Mesh>> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    if mode == POINTS {
        asset.warn("points are skipped");
    }
    let Some(&positions) = primitive.attributes.get("POSITION").filter(|_| mode != POINTS) else { return Ok(None) };
    let count = asset.count(positions)?;
    let corners = primitive.indices.map_or(Ok(count), |indices| asset.count(indices))?;
    asset.spend(Cost::Stored, (if mode == TRIANGLES { corners / 3 } else { corners }).max(count / 3))?;
    let indices: Vec<u32> = match primitive.indices {
        Some(indices) => asset.numbers(indices, 1)?.into_iter().map(|index| index as u32).collect(),
        None => (0..count as u32).collect(),
    };
    if indices.iter().any(|&vertex| vertex as usize >= count) {
        return Err(asset.fault("meshes", index, "has an index past its last vertex"));
    }
    let material = primitive.material.map(|n| asset.entry(&asset.root.materials, "materials", n)).transpose()?;
    let mut mesh = Mesh { two_sided: material.is_some_and(|material| material.double_sided), ..Mesh::default() };
    let pairs = indices.windows(2).map(|pair| [pair[0], pair[1]]);
    let turn = |(n, run): (usize, &[u32])| [run[n % 2], run[1 - n % 2], run[2]];
    match mode {
        LINES => mesh.lines = indices.as_chunks().0.into(),
        LINE_STRIP => mesh.lines = pairs.collect(),
        LINE_LOOP => mesh.lines = pairs.chain(indices.last().map(|&last| [last, indices[0]])).collect(),
        TRIANGLES => mesh.triangles = indices.as_chunks().0.into(),
        TRIANGLE_STRIP => mesh.triangles = indices.windows(3).enumerate().map(turn).collect(),
        TRIANGLE_FAN => mesh.triangles = pairs.skip(1).map(|[b, c]| [indices[0], b, c]).collect(),
        _ => return Err(asset.fault("meshes", index, format!("has the unknown mode {mode}"))),
    }
    let attribute = |name: &str| attribute(asset, index, primitive, name, count);
    mesh.positions = asset.tuples(positions)?;
    match attribute("NORMAL")? {
        Some(normals) => mesh.normals = asset.tuples(normals)?.into_iter().map(Vec3::normalize_or_zero).collect(),
        None => mesh.smooth_normals(),
    }
    let texture = material.and_then(|material| material.pbr_metallic_roughness.base_color_texture.as_ref());
    let set = texture.map_or(0, |texture| texture.extensions.transform.tex_coord.unwrap_or(texture.tex_coord));
    if let Some(uvs) = attribute(&format!("TEXCOORD_{set}"))? {
        mesh.uvs = asset.tuples(uvs)?;
    }
    if let Some(colours) = attribute("COLOR_0")? {
        let has_alpha = material.is_some_and(|material| matches!(&*material.alpha_mode, "BLEND" | "MASK"));
        let colour = |rgba: Vec4| to_srgb(rgba.truncate()).extend(if has_alpha { rgba.w } else { 1.0 });
        mesh.colours = match asset.width(colours)? {
            3 => asset.tuples(colours)?.into_iter().map(|rgb| to_srgb(rgb).extend(1.0)).collect(),
            _ => asset.tuples(colours)?.into_iter().map(colour).collect(),
        };
    }
    Ok((!mesh.triangles.is_empty() || !mesh.lines.is_empty()).then_some(mesh))
}

fn influences(asset: &Asset, mesh: usize, primitive: &Primitive, count: usize) -> Result<Arc<[Influence]>> {
    let mut sets: Vec<[Vec<[f32; 4]>; 2]> = Vec::new();
    let attribute = |name: &str, set: usize| attribute(asset, mesh, primitive, &format!("{name}_{set}"), count);
    while let (Some(joints), Some(weights)) = (attribute("JOINTS", sets.len())?, attribute("WEIGHTS", sets.len())?) {
        sets.push([asset.tuples(joints)?, asset.tuples(weights)?]);
    }
    let mut pulls = Vec::new();
    let influence = |vertex: usize| {
        pulls.clear();
        pulls.extend(
            sets.iter().flat_map(|[joints, weights]| joints[vertex].map(|n| n as u32).into_iter().zip(weights[vertex])),
        );
        Influence::strongest(&mut pulls)
    };
    Ok((0..if sets.is_empty() { 0 } else { count }).map(influence).collect())
}
