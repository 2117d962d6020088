//! The file in which a user says which of a rig's nodes is which joint.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::names::Arm;
use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::rig::Role;
use crate::scene::{Node, Scene};
use crate::store;

const FORMAT: &str = "fingerspell-rig-map";
const VERSION: u64 = 1;
const SHOULDER: &str = "shoulder";

/// The joints that the file names. Its arm has no side.
pub fn read(path: &Path, scene: &Scene) -> Result<Arm> {
    let file = path.display().to_string();
    let document = store::json::open(&store::read(path, 1 << 20)?, &file, FORMAT, VERSION)?;
    let joints = document.get("joints").and_then(|joints| joints.as_object());
    let joints =
        joints.ok_or_else(|| Error::at(&file, "needs \"joints\": an object from joints' names to the rig's own"))?;
    fn names(node: &Node) -> impl Iterator<Item = &str> {
        node.name.iter().chain(&node.body_name).filter(|_| node.transform().is_some()).map(|name| &**name)
    }
    let (mut arm, mut faults) = (Arm::default(), Vec::new());
    for (joint, name) in joints {
        let mut report = |cause: String| faults.push(Fault::new(format!("{file}: joints.{joint}"), cause));
        let name = name.as_str().unwrap_or_default();
        let Some(node) = scene.nodes.iter().position(|node| names(node).any(|known| known.nfc().eq(name.nfc()))) else {
            report(format!(
                "the rig has no node named \"{name}\"{}",
                suggestion(name, scene.nodes.iter().flat_map(names))
            ));
            continue;
        };
        match Role::all().find(|role| role.name() == *joint) {
            Some(Role::Elbow) => _ = arm.nodes.insert(Role::Forearm, node),
            Some(role) => _ = arm.nodes.insert(role, node),
            None if joint == SHOULDER => arm.shoulder = Some(node),
            None => {
                let known: Vec<String> = Role::all().map(Role::name).collect();
                report(format!(
                    "unknown joint{}",
                    suggestion(joint, known.iter().map(String::as_str).chain([SHOULDER]))
                ));
            }
        }
    }
    Error::if_any(faults).map(|()| arm)
}
