//! Writes the `fingerspell-clip` format. What is at its default is left out.

use std::path::Path;

use glam::Vec3;
use serde_json::{Value, json};

use super::reader::{FORMAT, VERSION};
use super::{Animation, Assets, Content, Curve, Key, RigName, Strip, Timing, Track};
use crate::alphabet::Alphabet;
use crate::figure::{Anchor, Figure, Local};
use crate::rig::{Angles, Hand};
use crate::spell::Manner;
use crate::store::json::{named_numbers, number};
use crate::store::{self, Named, Object, name_in};

/// Decimal places of degrees, millimetres and scales.
const PLACES: i32 = 4;

/// The document for a file in `folder`, from which its paths lead. With no folder, they are absolute.
pub fn write(assets: &Assets, animation: &Animation, folder: Option<&Path>) -> Value {
    let path = |file: &Path| store::relative(file, folder);
    let rig = match &assets.names.rig {
        RigName::BuiltIn => json!("hand"),
        RigName::Hand(file, None) => json!({ "hand": path(file) }),
        RigName::Hand(file, Some(map)) => json!({ "hand": path(file), "map": path(map) }),
        RigName::Scene(file) => json!({ "scene": path(file) }),
    };
    let mut document = json!({ "format": FORMAT, "version": VERSION, "rig": rig });
    if animation.strips.iter().any(|strip| matches!(strip.content, Content::Spelled(_))) {
        let name = &assets.names.alphabet;
        document["alphabet"] = if Alphabet::is_built_in(name) { name.display().to_string() } else { path(name) }.into();
    }
    if assets.names.hand == Hand::Left {
        document["hand"] = "left".into();
    }
    if assets.names.signer > 0 {
        document["signer"] = assets.names.signer.into();
    }
    document["fps"] = number(animation.fps, 6);
    document["clips"] = animation.strips.iter().map(|own| strip(&assets.figure, own)).collect();
    document
}

fn strip(figure: &Figure, strip: &Strip) -> Value {
    let mut clip = json!({ "name": strip.name, "frames": strip.frames });
    if strip.is_layer {
        clip["layer"] = true.into();
    }
    if strip.join != Strip::USUAL_JOIN {
        clip["join"] = strip.join.into();
    }
    match &strip.content {
        Content::Keys(tracks) => clip["tracks"] = tracks.iter().map(|own| track(figure, own, strip.frames)).collect(),
        Content::Spelled(words) => {
            (clip["spell"], clip["speed"]) = (words.text.as_str().into(), number(words.speed.into(), PLACES));
            if words.manner != Manner::Careful {
                clip["manner"] = words.manner.name().into();
            }
            if !words.neutral {
                clip["neutral"] = false.into();
            }
        }
    }
    clip
}

fn track(figure: &Figure, track: &Track, frames: u32) -> Value {
    let mut written = json!({ "joint": figure.joints[track.joint].name });
    match track.anchor {
        None => {}
        Some(Anchor::Body) => written["anchor"] = "body".into(),
        Some(Anchor::World) => written["anchor"] = "world".into(),
        Some(Anchor::Tether(other)) => written["tether"] = figure.joints[other].name.as_str().into(),
    }
    if track.curve != Curve::Moves {
        written["curve"] = name_in(&Curve::ALL, track.curve.kind()).into();
    }
    if let Curve::Cardinal(tension) = track.curve {
        written["tension"] = number(tension.into(), PLACES);
    }
    let is_anatomical = track.anchor.is_none() && figure.is_anatomical(track.joint);
    written["keys"] = track.keys.iter().map(|own| key(own, frames, is_anatomical)).collect();
    written
}

fn key(key: &Key, frames: u32, is_anatomical: bool) -> Value {
    let frame = ("frame".to_owned(), number(key.at * f64::from(frames), 9));
    let mut written = Value::Object([frame].into_iter().chain(value(&key.value, is_anatomical)).collect());
    if let Some(control) = &key.control {
        written["control"] = value(control, is_anatomical).into();
    }
    if key.control.is_some() || key.path != super::Path::Linear {
        written["path"] = name_in(&super::Path::ALL, key.path).into();
    }
    if key.timing != Timing::default() {
        written["timing"] = name_in(&Timing::ALL, key.timing).into();
    }
    written
}

fn value(local: &Local, is_anatomical: bool) -> Object {
    let triple = |vector: Vec3| Value::from_iter(vector.to_array().map(|part| number(part.into(), PLACES)));
    let turn =
        if is_anatomical { named_numbers(Angles::NAMES, local.anatomical().0, PLACES) } else { triple(local.angles) };
    let fields = [
        ("move", triple(local.shift * 1000.0), json!([0, 0, 0])),
        ("turn", turn, if is_anatomical { json!({}) } else { json!([0, 0, 0]) }),
        ("scale", triple(local.scale), json!([1, 1, 1])),
    ];
    fields.into_iter().filter(|(_, own, usual)| own != usual).map(|(name, own, _)| (name.into(), own)).collect()
}
