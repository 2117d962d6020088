//! What each link of an X3D or VRML file holds.

use std::collections::HashMap;

use glam::{Quat, Vec3};

use super::mesh::SkinnedMesh;
use super::x3d_syntax::Node;
use crate::rig::{Frame, Hand, Hands, Rig, Role, Solid};

pub fn axis_angle(rotation: &Quat) -> [f32; 4] {
    let (axis, angle) = rotation.to_axis_angle();
    axis.extend(angle).into()
}

pub fn transform(frame: &Frame, scale: Vec3) -> Node {
    let node = Node::new("Transform")
        .numbers("translation", frame.origin.to_array())
        .numbers("rotation", axis_angle(&frame.rotation));
    if scale.abs_diff_eq(Vec3::ONE, 1e-5) { node } else { node.numbers("scale", scale.to_array()) }
}

fn shape(colour: Vec3, geometry: Node) -> Node {
    Node::new("Shape").holding([
        Node::new("Appearance").holding([Node::new("Material").numbers("diffuseColor", colour.to_array())]),
        geometry,
    ])
}

/// For each link, laid out as a rig is: its joint's ball, the shaft of its bone, and its pads. `firsts` are the
/// first links of the hands.
pub fn spheres(rig: &Rig, firsts: &Hands<usize>, dominant: Hand) -> Vec<Vec<Node>> {
    let mut paints: Vec<Vec3> = Vec::new();
    let mut sphere = |hand: Hand, solid: &Solid, centre: Vec3, along: Vec3, radii: Vec3| {
        let known = paints.iter().position(|&paint| paint == solid.colour);
        // No link's name is allowed to begin so.
        let name = format!("sphere-{}", known.unwrap_or(paints.len()));
        paints.extend(known.is_none().then_some(solid.colour));
        let shape = if known.is_some() {
            Node::new("Shape").reuse(&name)
        } else {
            shape(solid.colour, Node::new("Sphere")).def(&name)
        };
        transform(
            &hand.frame(Frame {
                rotation: Quat::from_rotation_arc(Vec3::Y, along.normalize_or(Vec3::Y)),
                origin: centre,
            }),
            radii,
        )
        .holding([shape])
    };
    let of_joint = |(hand, index): (Hand, usize)| {
        let mut nodes = Vec::new();
        if let Some(Role::Tip(digit)) = rig.joints[index].role {
            let last = &rig.solids[rig.bone(Role::End(digit))];
            nodes.push(sphere(
                hand,
                last,
                Vec3::NEG_Y * last.capsule.radii[1],
                Vec3::Y,
                Vec3::splat(last.capsule.radii[1]),
            ));
        }
        for solid in rig.solids.iter().filter(|solid| solid.joint == index) {
            let ([from, to], waist) = (solid.capsule.ends, solid.capsule.radius_at(0.5));
            if solid.is_bone {
                nodes.push(sphere(
                    hand,
                    solid,
                    from,
                    Vec3::Y,
                    Vec3::new(solid.breadth[0], 1.0, 1.0) * solid.capsule.radii[0],
                ));
            }
            let breadth = (solid.breadth[0] + solid.breadth[1]) / 2.0;
            nodes.push(sphere(
                hand,
                solid,
                from.midpoint(to),
                to - from,
                Vec3::new(waist * breadth, from.distance(to) / 2.0 + waist, waist),
            ));
        }
        nodes
    };
    let joints =
        firsts.iter().flat_map(|(role, _)| (0..rig.joints.len()).map(move |joint| (role.side(dominant), joint)));
    (0..firsts.active).map(|_| Vec::new()).chain(joints.map(of_joint)).collect()
}

/// For each link, the triangles that it mostly carries. Plain Transforms have no skinning, so they move rigidly.
pub fn pieces(mesh: &SkinnedMesh) -> Vec<Vec<Node>> {
    let mut triangles: Vec<Vec<[u32; 3]>> = vec![Vec::new(); mesh.binds.len()];
    for &triangle in &mesh.triangles {
        let [first, second, third] = triangle.map(|corner| usize::from(mesh.links[corner as usize][0]));
        triangles[if second == third { second } else { first }].push(triangle);
    }
    let piece = |(triangles, bind): (Vec<[u32; 3]>, &glam::Affine3A)| {
        let (mut renumbered, mut used, to_link) = (HashMap::new(), Vec::new(), bind.inverse());
        let mut corner = |vertex: u32| {
            *renumbered.entry(vertex).or_insert_with(|| {
                used.push(vertex as usize);
                used.len() as f32 - 1.0
            })
        };
        let corners: Vec<f32> = triangles
            .iter()
            .flat_map(|triangle| [corner(triangle[0]), corner(triangle[1]), corner(triangle[2]), -1.0])
            .collect();
        let points = Node::new("Coordinate")
            .list("point", used.iter().flat_map(|&vertex| to_link.transform_point3(mesh.positions[vertex]).to_array()));
        let colours = Node::new("Color").list("color", used.iter().flat_map(|&vertex| mesh.paints[vertex].to_array()));
        let faces = Node::new("IndexedFaceSet")
            .numbers("creaseAngle", [1.5])
            .list("coordIndex", corners)
            .holding([points, colours]);
        Vec::from_iter((!used.is_empty()).then(|| shape(Vec3::ONE, faces)))
    };
    triangles.into_iter().zip(&mesh.binds).map(piece).collect()
}
