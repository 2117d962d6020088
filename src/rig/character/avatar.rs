//! A plain skeleton in VRM's T-pose, with the built-in hand. An animation that is made on it suits most avatars.

use glam::{Mat3, Vec3};

use super::stand_in::rest_frames;
use crate::rig::{Digit, Hand, Rig, Role};
use crate::scene::{Kind, Node, Scene, Transform};

/// A bone's name, and its offset from the one before in metres. The avatar faces +z, so its right side is toward -x.
type Bone<'a> = (&'a str, [f32; 3]);

const LEG: [Bone; 3] =
    [("UpperLeg", [-0.09, -0.05, 0.0]), ("LowerLeg", [0.0, -0.42, 0.0]), ("Foot", [0.0, -0.41, 0.0])];
const ARM: [Bone; 3] = [("UpperArm", [-0.17, 0.2, 0.0]), ("LowerArm", [-0.28, 0.0, 0.0]), ("Hand", [-0.25, 0.0, 0.0])];
const SIDES: [(Hand, &str); 2] = [(Hand::Right, "right"), (Hand::Left, "left")];

pub fn avatar(built_in: &Rig) -> Scene {
    let mut scene = Scene::default();
    let hips = chain(&mut scene, None, (Hand::Right, ""), &[("hips", [0.0, 0.95, 0.0])]);
    for side in SIDES {
        chain(&mut scene, hips, side, &LEG);
    }
    let chest = chain(&mut scene, hips, (Hand::Right, ""), &[("spine", [0.0, 0.1, 0.0]), ("chest", [0.0, 0.13, 0.0])]);
    chain(&mut scene, chest, (Hand::Right, ""), &[("neck", [0.0, 0.25, 0.0]), ("head", [0.0, 0.08, 0.0])]);
    // The palm is down, and the thumb lies level, half-way between outward and forward.
    let (frames, laid) = (rest_frames(built_in), Mat3::from_cols(Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y));
    let between = |from, to| frames[built_in.joint(to)].origin - frames[built_in.joint(from)].origin;
    for (hand, side) in SIDES {
        let wrist = chain(&mut scene, chest, (hand, side), &ARM);
        for (digit, name) in Digit::ALL.into_iter().zip(["Thumb", "Index", "Middle", "Ring", "Little"]) {
            let (names, heading) = match digit {
                Digit::Thumb => (["Metacarpal", "Proximal", "Distal"], Vec3::new(-1.0, 0.0, 1.0).normalize()),
                _ => (["Proximal", "Intermediate", "Distal"], Vec3::NEG_X),
            };
            let [base, mid, end, _] = digit.chain();
            let offsets = [
                laid * between(Role::Wrist, base),
                heading * between(base, mid).length(),
                heading * between(mid, end).length(),
            ];
            chain(
                &mut scene,
                wrist,
                (hand, &format!("{side}{name}")),
                &[0, 1, 2].map(|at| (names[at], offsets[at].into())),
            );
        }
    }
    scene
}

/// Adds each bone under the one before, on a side and with a prefix to its name. Returns the last.
fn chain(scene: &mut Scene, parent: Option<usize>, (side, prefix): (Hand, &str), bones: &[Bone]) -> Option<usize> {
    bones.iter().fold(parent, |parent, (name, offset)| {
        let transform = Transform { translation: side.point((*offset).into()), ..Transform::IDENTITY };
        scene.humanoid.insert(scene.nodes.len(), format!("{prefix}{name}").into());
        scene.nodes.push(Node::new("Joint", Kind::Joint(transform), parent));
        Some(scene.nodes.len() - 1)
    })
}
