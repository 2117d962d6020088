//! Which node a click selects.

use crate::figure::Figure;
use crate::motion::HandPose;
use crate::rig::{Capsule, HandRole};
use crate::scene::{Arrangement, Kind, Ray, Scene};

/// The joint of the first capsule along `ray`, or the nearest above it that can turn. `hidden` has a bit for each joint.
pub fn in_hand(figure: &Figure, pose: &HandPose, hidden: u64, ray: Ray) -> Option<usize> {
    first_hit(figure, pose, hidden, ray).map(|(_, joint)| joint)
}

/// The same for a sign's other hand, if that is in front of the one that is posed.
pub fn in_other_hand(figure: &Figure, [own, other]: [&HandPose; 2], ray: Ray) -> Option<usize> {
    let [origin, direction] = [ray.origin, ray.direction].map(|vector| HandRole::Base.point(vector));
    let (distance, joint) = first_hit(figure, other, 0, Ray { origin, direction })?;
    first_hit(figure, own, 0, ray).is_none_or(|(nearest, _)| distance < nearest).then_some(joint)
}

/// With its distance along the ray.
fn first_hit(figure: &Figure, pose: &HandPose, hidden: u64, ray: Ray) -> Option<(f32, usize)> {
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
    let (distance, joint) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((distance, figure.lineage(joint).find(|&joint| (0..3).any(|axis| figure.joints[joint].turns_about(axis)))?))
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
