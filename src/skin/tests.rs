use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::{Detail, Mesh};
use crate::alphabet::Alphabet;
use crate::motion::HandPose;
use crate::rig::{Digit, Proportions, Rig, Role};

fn posed(mesh: &Mesh, rig: &Rig, pose: &HandPose) -> Vec<Vec3> {
    let skinning: Vec<_> = mesh
        .frames(rig, &pose.rotations)
        .iter()
        .zip(mesh.inverse_binds(rig))
        .map(|(frame, bind)| frame.then(&bind))
        .collect();
    let place = |vertex: &super::Vertex| {
        (0..4)
            .map(|at| skinning[usize::from(vertex.bones[at])].point(vertex.position) * vertex.weights[at])
            .sum::<Vec3>()
            + pose.shift
    };
    mesh.vertices.iter().map(place).collect()
}

#[test]
fn the_skin_is_one_closed_surface_with_no_fused_fingers() {
    for detail in [Detail::Coarse, Detail::Fine] {
        let mesh = Mesh::skin(&Rig::built_in(), detail);
        let mut edges = HashMap::new();
        for [a, b, c] in mesh.indices.as_chunks::<3>().0 {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
            }
        }
        assert!(edges.values().all(|&balance| balance == 0));
        // Euler's characteristic of one sphere: a loose piece would add two, and a bridge take two away.
        assert_eq!(mesh.vertices.len() + mesh.indices.len() / 3 - edges.len(), 2, "{detail:?}");
        assert!(mesh.vertices.iter().all(|vertex| (vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-5));
    }
}

#[test]
fn in_every_sign_the_skin_keeps_its_girth_at_each_joint_and_reaches_each_tip() {
    let usual = Alphabet::asl();
    let grown = Arc::new(Mesh::skin(&usual.rig, Detail::Coarse));
    let stretched = usual.in_proportions(Proportions { girth: 0.88, palm_length: 0.93, digit_lengths: [1.08; 5] });
    for alphabet in [usual, stretched] {
        assert_fits(&grown.stretched_to(&alphabet.rig), &alphabet);
    }
}

fn assert_fits(mesh: &Mesh, alphabet: &Alphabet) {
    let rig = &*alphabet.rig;
    let forms = alphabet.table.forms().map(|sign| (&alphabet.table[sign], alphabet.form(Some(sign))));
    for (sign, pose) in forms.flat_map(|(sign, form)| form.active.keys.iter().map(move |key| (sign, key))) {
        let (points, frames) = (posed(mesh, rig, pose), pose.frames(rig));
        let nearest =
            |role| points.iter().map(|point| point.distance(frames[rig.joint(role)].origin)).fold(f32::MAX, f32::min);
        for digit in Digit::ALL {
            assert!(nearest(Role::Tip(digit)) < 0.002, "{}: {digit:?}", sign.label);
        }
        for role in Digit::ALL.into_iter().flat_map(|digit| [Role::Mid(digit), Role::End(digit)]).chain([Role::Wrist]) {
            let girth = nearest(role) / rig.solids[rig.bone(role)].capsule.radii[0];
            assert!((0.7..1.1).contains(&girth), "{}: {role:?} has {girth} of its radius", sign.label);
        }
    }
}
