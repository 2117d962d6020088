//! HAnimHumanoid (ISO/IEC 19774): a skeleton, and a skin that its joints pull on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::builder::Builder;
use super::fields::{Fields, Unit};
use crate::diagnostic::Result;
use crate::import::ledger::Cost;
use crate::scene::{Influence, Kind, Skin};

/// Adds all that the humanoid at `node` holds. Its lists of joints, segments and sites only repeat the skeleton.
pub fn add(builder: &mut Builder, fields: Fields, node: usize) -> Result<()> {
    let mut skeleton = [fields.items("skeleton", "skeleton")?, fields.items("humanoidBody", "humanoidBody")?].concat();
    if skeleton.is_empty() {
        skeleton = fields.items("children", "children")?;
    }
    builder.children(&skeleton, Some(node))?;
    let skin_start = builder.assembly.scene.nodes.len();
    builder.children(&fields.items("skin", "skin")?, Some(node))?;
    let Some(coordinate) = fields.child_as("skinCoord", "coord")? else { return Ok(()) };

    // The humanoid itself comes first, to hold the points that no joint pulls on.
    let (mut joints, mut binds) = (vec![node], vec![Affine3A::IDENTITY]);
    let (bindings, mut pulls) = (bindings(builder, fields)?, HashMap::<u32, Vec<(u32, f32)>>::new());
    let meshes: HashSet<usize> = builder.geometries.uses.get(&coordinate.id).into_iter().flatten().copied().collect();
    fields.spend(Cost::Work, 16 * (meshes.len() + builder.assembly.scene.nodes.len() - node))?;
    let mut seen = HashSet::new();
    for index in node + 1..skin_start {
        let item = builder.joints.get(&builder.assembly.original(index)).filter(|&&item| seen.insert(item));
        let Some(joint) = item.and_then(|&item| builder.fields(item)) else { continue };
        let (points, weights) = (joint.integers("skinCoordIndex")?, joint.numbers("skinCoordWeight", Unit::Plain)?);
        joint.spend(Cost::Work, 16 * points.len())?;
        for (n, point) in points.into_iter().enumerate() {
            let weight = weights.get(n).or(weights.last()).copied().unwrap_or(1.0);
            pulls.entry(point.cast_unsigned()).or_default().push((joints.len() as u32, weight));
        }
        joints.push(index);
        binds.push(bindings.get(&joint.id).copied().unwrap_or_default());
    }
    let by_point: HashMap<u32, _> =
        pulls.into_iter().map(|(n, mut pulls)| (n, Influence::strongest(&mut pulls))).collect();
    let unpulled = Influence::strongest(&mut []);

    for index in skin_start..builder.assembly.scene.nodes.len() {
        let scene = &builder.assembly.scene;
        let Kind::Shape(shape) = scene.nodes[index].kind else { continue };
        if !meshes.contains(&shape.mesh) {
            continue;
        }
        let between =
            scene.lineage(index).take_while(|&above| above != node).filter_map(|n| scene.nodes[n].transform());
        let to_humanoid = between.fold(Affine3A::IDENTITY, |below, above| above.matrix() * below);
        fields.spend(Cost::Work, 16 * joints.len())?;
        let points = scene.meshes[shape.mesh].points.iter();
        let influences: Arc<[_]> = points.map(|point| by_point.get(point).copied().unwrap_or(unpulled)).collect();
        let inverse_binds = binds.iter().map(|&bind| bind * to_humanoid).collect();
        builder.assembly.bind(index, Skin { joints: joints.clone(), inverse_binds, influences }, fields.place())?;
    }
    Ok(())
}

/// A joint's `llimit` and `ulimit`. All zeros is the standard's default, and means that it has none.
pub fn limits(joint: Fields) -> Result<Option<Box<[Vec3; 2]>>> {
    let limit = |name| joint.numbers(name, Unit::Angle).map(|angles| <[f32; 3]>::try_from(angles).ok().map(Vec3::from));
    let limits = limit("llimit")?.zip(limit("ulimit")?).map(|(least, most)| [least, most]);
    Ok(limits
        .filter(|&[least, most]| least.cmple(most).all() && least != most && (most - least).is_finite())
        .map(Box::new))
}

/// The inverse bind matrix of each item in `joints`, for a skin that was not modelled in the skeleton's zero pose.
fn bindings(builder: &Builder, fields: Fields) -> Result<HashMap<usize, Affine3A>> {
    let positions: Vec<Vec3> = fields.tuples("jointBindingPositions", Unit::Length)?;
    let scales: Vec<Vec3> = fields.tuples("jointBindingScales", Unit::Plain)?;
    let rotations = fields.rotations("jointBindingRotations")?;
    fn nth<T: Copy>(list: &[T], n: usize, default: T) -> T {
        list.get(n).or(list.last()).copied().unwrap_or(default)
    }
    let binding = |(n, item)| {
        let (scale, rotation) = (nth(&scales, n, Vec3::ONE), nth(&rotations, n, Quat::IDENTITY));
        let matrix = Affine3A::from_scale_rotation_translation(scale, rotation, nth(&positions, n, Vec3::ZERO));
        Some((builder.fields(item)?.id, matrix))
    };
    Ok(fields.items("joints", "joints")?.into_iter().enumerate().filter_map(binding).collect())
}
