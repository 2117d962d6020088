//! The armature and the mesh of a clip that moves a scene.

use std::io;

use glam::Vec3;

use super::armature::{Armature, Link, LinkPose, Source};
use super::mesh::SkinnedMesh;
use crate::animation::Sampler;
use crate::figure::{Figure, Local};
use crate::rig::{Frame, Hand, Rig, Surface};
use crate::skin::to_linear;

impl<'a> Armature<'a> {
    /// Under one root, every joint that has a name, keys or a skin to pull on, and those that hold them.
    pub(super) fn of_scene(rig: &'a Rig, scenery: &'a Sampler) -> Self {
        let figure = scenery.figure();
        let mut is_kept: Vec<bool> =
            (0..figure.joints.len()).map(|joint| figure.joints[joint].is_named || scenery.moves(joint)).collect();
        let (carriers, skins) = (figure.carriers(), figure.scene().into_iter().flat_map(|scene| &scene.skins));
        skins.flat_map(|skin| &skin.joints).filter_map(|&node| carriers[node]).for_each(|joint| is_kept[joint] = true);
        for (index, joint) in figure.joints.iter().enumerate().rev() {
            joint.parent.inspect(|&parent| is_kept[parent] |= is_kept[index]);
        }
        let kept: Vec<usize> = (0..is_kept.len()).filter(|&joint| is_kept[joint]).collect();
        let mut armature =
            Self { links: vec![Link::root()], rig, mirror: Hand::Right, source: Source::Scene(scenery, kept.clone()) };
        for joint in kept.into_iter().map(|joint| &figure.joints[joint]) {
            let (parent, scale) = (Some(armature.link_of(joint.parent)), joint.parts(&Local::REST).2);
            armature.links.push(Link {
                name: joint.name.clone(),
                parent,
                scale,
                is_tip: false,
                node: Some(joint.node),
            });
        }
        armature
    }

    /// The link that carries a joint of a scene.
    pub fn link_of(&self, joint: Option<usize>) -> usize {
        let (Source::Scene(scenery, kept), Some(joint)) = (&self.source, joint) else { return 0 };
        scenery.figure().lineage(joint).find_map(|above| kept.binary_search(&above).ok()).map_or(0, |at| at + 1)
    }
}

impl SkinnedMesh {
    pub fn of_scene(figure: &Figure, armature: &Armature) -> io::Result<Self> {
        let Some(scene) = figure.scene() else { return Ok(Self::default()) };
        let carriers = figure.carriers();
        let surface = Surface::gather(scene, &scene.world_matrices(), |node| armature.link_of(carriers[node]) as u16)
            .ok_or_else(|| {
            io::Error::other(format!("the scene has more than {} vertices", Surface::MAX_VERTICES))
        })?;
        let (points, triangles) = (&surface.points, surface.solid_triangles(scene, true));
        Ok(Self {
            positions: points.iter().map(|point| point.position).collect(),
            normals: points.iter().map(|point| point.normal).collect(),
            colours: points.iter().map(|point| to_linear(point.colour)).collect(),
            paints: points.iter().map(|point| point.colour).collect(),
            links: points.iter().map(|point| point.carriers).collect(),
            weights: points.iter().map(|point| point.weights).collect(),
            triangles,
            binds: armature.worlds(&armature.locals(None)),
        })
    }
}

/// The root, and then each of the `kept` joints.
pub fn link_poses(figure: &Figure, kept: &[usize], pose: &[Local]) -> Vec<LinkPose> {
    let parts = kept.iter().map(|&joint| figure.joints[joint].parts(&pose[joint]));
    [(Frame::default(), Vec3::ONE)]
        .into_iter()
        .chain(parts.map(|(origin, rotation, scale)| (Frame { rotation, origin }, scale)))
        .collect()
}

/// Whether the root, and each of the `kept` joints, ever leaves its rest. Words and holds move joints that have no keys.
pub fn moving(scenery: &Sampler, kept: &[usize]) -> Vec<bool> {
    let mut corners = scenery.corners();
    corners.sort_by(f64::total_cmp);
    let mut moves: Vec<bool> = kept.iter().map(|&joint| scenery.moves(joint)).collect();
    for seconds in
        corners.windows(2).flat_map(|ends| (0..=8).map(|at| ends[0] + (ends[1] - ends[0]) * f64::from(at) / 8.0))
    {
        let pose = scenery.pose(seconds);
        moves.iter_mut().zip(kept).for_each(|(moves, &joint)| *moves |= !pose[joint].is_at_rest());
    }
    // An animation must key something.
    let is_still = !moves.contains(&true);
    moves.iter_mut().take(usize::from(is_still)).for_each(|moves| *moves = true);
    [vec![false], moves].concat()
}
