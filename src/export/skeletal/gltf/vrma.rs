//! A VRM animation: the turns of an avatar's bones from the T-pose, which any other avatar can take.

use std::f32::consts::PI;
use std::io::{self, Write};

use glam::{Affine3A, Quat, Vec3};
use serde_json::{Map, Value, json};

use super::binary::Binary;
use super::{Target, animations, asset};
use crate::export::Job;
use crate::export::skeletal::armature::{Armature, Link, Source};
use crate::rig::{Character, Hand, Idle};

/// The format leaves these to its own ways of looking and speaking.
const LEFT_OUT: [&str; 3] = ["leftEye", "rightEye", "jaw"];

/// The clip's rig must be an avatar.
pub fn write(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let character = job.clip.rig().character.as_deref().ok_or_else(|| io::Error::other("there is no avatar"))?;
    let (armature, mut binary) = (humanoid(job, character), Binary::default());
    // The armature's root stands for the file's world, and is no node.
    let bones = armature.links.iter().zip(armature.locals(None)).enumerate().skip(1);
    let (mut nodes, mut map) = (Vec::new(), Map::new());
    for (index, (link, (frame, _))) in bones {
        let mut node = json!({ "name": link.name, "translation": frame.origin.to_array() });
        if armature.children(index).next().is_some() {
            node["children"] = armature.children(index).map(|child| child - 1).collect();
        }
        nodes.push(node);
        map.insert(link.name.clone(), json!({ "node": index - 1 }));
    }
    let target = |(link, moves): (usize, bool)| moves.then(|| Target { node: link - 1, slides: false, scales: false });
    let targets: Vec<_> = armature.moving().into_iter().enumerate().map(target).collect();
    let document = json!({
        "asset": asset(),
        "extensionsUsed": ["VRMC_vrm_animation"],
        "extensions": { "VRMC_vrm_animation": { "specVersion": "1.0", "humanoid": { "humanBones": map } } },
        "scene": 0,
        "scenes": [{ "nodes": armature.children(0).map(|link| link - 1).collect::<Value>() }],
        "nodes": nodes,
        "animations": animations(job, &armature, &targets, &mut binary)?,
    });
    binary.finish(document, true, out)
}

/// The bones of the character's map as VRM 1 has them: facing +z, by its names, and with no rotation at rest.
fn humanoid<'a>(job: &Job<'a>, character: &'a Character) -> Armature<'a> {
    let (scene, world) = (&character.scene, character.scene.world_matrices());
    let across =
        |bone: &str| scene.humanoid.iter().find(|(_, name)| &***name == bone).map(|(&at, _)| world[at].translation.x);
    let turn = Quat::from_rotation_y(if across("leftUpperArm") < across("rightUpperArm") { PI } else { 0.0 });
    let is_old = across("leftThumbIntermediate").or(across("rightThumbIntermediate")).is_some();
    let idle = job.clip.hands().base.is_none().then_some(Idle::Hanging);
    let (mut links, mut places) = (vec![Link::root()], vec![(character.driven.len(), Affine3A::from_quat(turn))]);
    for (&node, name) in scene.humanoid.iter().filter(|(_, name)| !LEFT_OUT.contains(&&***name)) {
        let name = match is_old {
            true => name.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal"),
            false => name.to_string(),
        };
        let parent = scene.lineage(node).find_map(|above| links.iter().position(|link| link.node == Some(above)));
        links.push(Link { name, parent: parent.or(Some(0)), scale: Vec3::ONE, is_tip: false, node: Some(node) });
        let place = Affine3A::from_rotation_translation(turn, world[node].translation.into());
        places.push((character.carrier(node, idle), place));
    }
    Armature { links, rig: job.clip.rig(), mirror: Hand::Right, source: Source::Character(character, places, false) }
}
