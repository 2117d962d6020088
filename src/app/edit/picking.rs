//! Which node a click selects.

use crate::figure::Figure;
use crate::motion::HandPose;
use crate::rig::Capsule;
use crate::scene::{Arrangement, Kind, Ray, Scene};

/// The joint of the first capsule along `ray`, or the nearest above it that can turn. `hidden` has a bit for each joint.
pub fn in_hand(figure: &Figure, pose: &HandPose, hidden: u64, ray: Ray) -> Option<usize> {
    let rig = figure.rig()?;
    let frames = pose.frames(rig);
    let hits =
        rig.solids.iter().zip(rig.capsules(&frames)).filter(|(solid, _)| hidden >> solid.joint & 1 == 0).filter_map(
            |(solid, capsule)| {
                // A short stretch of the ray keeps the arithmetic precise from any distance.
                let beside = (capsule.point_at(0.5) - ray.origin).dot(ray.direction);
                let stretch = Capsule {
                    ends: [-figure.size, figure.size].map(|more| ray.origin + ray.direction * (beside + more)),
                    radii: [0.0; 2],
                };
                let approach = stretch.approach(&capsule);
                let apart = approach.points[0].distance(approach.points[1]);
                let radius = (apart - approach.gap) * solid.breadth[0].max(1.1);
                let distance =
                    (approach.points[0] - ray.origin).dot(ray.direction) - (radius * radius - apart * apart).sqrt();
                (apart < radius && distance > 0.0).then_some((distance, solid.joint))
            },
        );
    let (_, joint) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    figure.lineage(joint).find(|&joint| (0..3).any(|axis| figure.joints[joint].turns_about(axis)))
}

/// The named transform that carries the first surface along `ray`. A skin is carried by its heaviest joint there.
pub fn in_scene(figure: &Figure, scene: &Scene, arrangement: &Arrangement, ray: Ray) -> Option<usize> {
    let (mut node, distance) = arrangement.pick(scene, ray)?;
    if let Kind::Shape(shape) = scene.nodes[node].kind
        && let Some(skin) = shape.skin
    {
        let (hit, vertices) = (ray.origin + ray.direction * distance, &arrangement.skinned[skin]);
        let nearest =
            (0..vertices.len()).min_by(|&a, &b| vertices[a].distance(hit).total_cmp(&vertices[b].distance(hit)))?;
        node = scene.skins[skin].joints[scene.skins[skin].influences[nearest].joints[0] as usize];
    }
    let joints = || scene.lineage(node).filter_map(|above| figure.joint_at(above)).map(|joint| &figure.joints[joint]);
    Some(joints().find(|joint| joint.is_named).or(joints().next()).map_or(node, |joint| joint.node))
}
