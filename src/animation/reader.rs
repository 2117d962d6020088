//! Reads the `fingerspell-clip` format, and gathers every fault on the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use serde_json::Value;

use super::{Animation, AssetNames, AssetOverrides, Assets, Content, Curve, Key, RigName, Strip, Timing, Track, Words};
use crate::alphabet::Alphabet;
use crate::diagnostic::{Error, Result, suggestion};
use crate::figure::{Anchor, Local};
use crate::rig::{Angles, Hand};
use crate::spell::{Manner, Style};
use crate::store::{self, Faults, Named, Object, inside};

pub const FORMAT: &str = "fingerspell-clip";
pub const VERSION: u64 = 2;
pub const MAX_BYTES: usize = 16 << 20;
const MAX_TRACKS: usize = 2000;
/// Of degrees, millimetres and scales.
const LARGEST: f32 = 1e7;
/// Degrees that rounding may add to an angle.
const LIMIT_TOLERANCE: f32 = 1.0;
const VALUE_FIELDS: [&str; 3] = ["move", "turn", "scale"];

/// Reads `files` into one animation, end to end. The first names the rig, unless `assets` are given.
pub fn open(
    files: &[PathBuf],
    mut assets: Option<Arc<Assets>>,
    overrides: &AssetOverrides,
) -> Result<(Arc<Assets>, Animation)> {
    let mut joined: Option<Animation> = None;
    for file in files {
        let (own, animation) = read(&store::read(file, MAX_BYTES)?, file, assets.take(), overrides)?;
        assets = Some(own);
        match &mut joined {
            Some(joined) => joined.append(animation),
            None => joined = Some(animation),
        }
        let texts = joined.iter().flat_map(|joined| &joined.strips).filter_map(Strip::text);
        Animation::check_texts(texts).map_err(|error| Error::at(file.display(), error))?;
    }
    let opened = assets.zip(joined).filter(|(_, joined)| joined.strips.len() <= Animation::MAX_STRIPS);
    opened.ok_or_else(|| Error::new(format!("an animation holds 1 to {} clips", Animation::MAX_STRIPS)))
}

/// Paths in the document are from the folder of `file`.
pub fn read(
    bytes: &[u8],
    file: &Path,
    assets: Option<Arc<Assets>>,
    overrides: &AssetOverrides,
) -> Result<(Arc<Assets>, Animation)> {
    let name = file.display().to_string();
    let (document, top, mut faults) =
        (store::json::open(bytes, &name, FORMAT, VERSION)?, format!("{name}: "), Faults::default());
    faults.fields(&document, &top, &["format", "version", "rig", "alphabet", "hand", "signer", "fps", "clips"]);
    let names = asset_names(&document, file.parent().unwrap_or(Path::new("")), &top, &mut faults).with(overrides);
    let rates = *Animation::RATES.start() as f32..=*Animation::RATES.end() as f32;
    let fps = document.get("fps").filter(|fps| faults.number(fps, &inside(&top, "fps"), rates).is_some());
    let fps = fps.and_then(Value::as_f64).unwrap_or(25.0);
    Error::if_any(std::mem::take(&mut faults.0))?;
    let missing = |error: Error| Error::at(inside(&top, "rig"), format!("{error}; --rig FILE gives another"));
    let assets = assets.map_or_else(|| Assets::load(names).map(Arc::new).map_err(missing), Ok)?;

    let (mut reader, place) = (Reader { assets: &assets, fps, is_layer: false, faults }, inside(&top, "clips"));
    let clips = reader.faults.items(document.get("clips"), &place, 1..=Animation::MAX_STRIPS);
    let texts = clips.iter().filter_map(|(_, clip)| clip.get("spell")?.as_str());
    Animation::check_texts(texts).map_err(|error| Error::at(&place, error))?;
    let mut strips: Vec<Strip> = clips.iter().filter_map(|(place, clip)| reader.strip(clip, place)).collect();
    Error::if_any(reader.faults.0)?;
    strips[0].is_layer = false;
    Ok((assets, Animation { fps, strips }))
}

fn asset_names(document: &Object, folder: &Path, top: &str, faults: &mut Faults) -> AssetNames {
    let place = inside(top, "rig");
    let beside = |path: &str| folder.join(path.replace('\\', "/"));
    let rig = match document.get("rig") {
        Some(Value::String(name)) if name.eq_ignore_ascii_case("hand") => Some(RigName::BuiltIn),
        Some(Value::Object(rig)) => {
            faults.fields(rig, &place, &["hand", "map", "scene"]);
            match ["hand", "map", "scene"].map(|field| faults.text(rig, &place, field).map(beside)) {
                [Some(file), map, None] => Some(RigName::Hand(file, map)),
                [None, None, Some(file)] => Some(RigName::Scene(file)),
                _ => None,
            }
        }
        _ => None,
    };
    let (usual, alphabet) = (AssetNames::default(), faults.text(document, top, "alphabet"));
    AssetNames {
        rig: faults.expect(rig, &place, r#""hand", {"hand": FILE} or {"scene": FILE}"#).unwrap_or_default(),
        alphabet: alphabet.map_or(usual.alphabet, |name| {
            if Alphabet::is_built_in(name.as_ref()) { name.into() } else { beside(name) }
        }),
        hand: faults.choice(document, top, "hand", Hand::NAMES).unwrap_or_default(),
        signer: faults.whole(document, top, "signer", Style::SIGNERS).unwrap_or_default(),
    }
}

struct Reader<'a> {
    assets: &'a Assets,
    fps: f64,
    /// Whether the clip that is being read is a layer.
    is_layer: bool,
    faults: Faults,
}

impl Reader<'_> {
    fn strip(&mut self, clip: &Object, place: &str) -> Option<Strip> {
        let own: &[&str] =
            if clip.contains_key("spell") { &["spell", "speed", "manner", "neutral"] } else { &["tracks"] };
        self.faults.fields(clip, place, &[&["name", "layer", "join", "frames"], own].concat());
        self.is_layer = self.faults.flag(clip, place, "layer").unwrap_or(false);
        let frames = self.faults.whole(clip, place, "frames", Strip::FRAMES);
        let (name, frames, content) = match self.faults.text(clip, place, "spell") {
            Some(text) => {
                let speed = clip
                    .get("speed")
                    .and_then(|speed| self.faults.number(speed, &inside(place, "speed"), Style::SPEEDS));
                let neutral = self.faults.flag(clip, place, "neutral").unwrap_or(true);
                let manner = self.faults.choice(clip, place, "manner", Manner::NAMES).unwrap_or_default();
                let words =
                    Words { text: text.into(), speed: speed.unwrap_or(Style::default().speed), manner, neutral };
                let natural = self.assets.frames_of(&words, self.fps);
                let natural = natural.map_err(|error| self.faults.fault(&inside(place, "spell"), error)).ok()?;
                (text, frames.unwrap_or(natural), Content::Spelled(words))
            }
            None => {
                self.faults.expect(clip.get("frames"), &inside(place, "frames"), "given: the clip's length");
                ("Clip", frames?, Content::Keys(self.tracks(clip, place, frames?)))
            }
        };
        Some(Strip {
            is_layer: self.is_layer,
            join: self.faults.whole(clip, place, "join", Strip::JOINS).unwrap_or(Strip::USUAL_JOIN),
            ..Strip::new(self.faults.text(clip, place, "name").unwrap_or(name), frames, content)
        })
    }

    fn tracks(&mut self, clip: &Object, place: &str, frames: u32) -> Vec<Track> {
        let mut tracks: Vec<Track> = Vec::new();
        for (place, track) in self.faults.items(clip.get("tracks"), &inside(place, "tracks"), 0..=MAX_TRACKS) {
            let Some(track) = self.track(track, &place, frames) else { continue };
            if tracks.iter().any(|other| (other.joint, other.anchor.is_some()) == (track.joint, track.anchor.is_some()))
            {
                self.faults.fault(
                    &place,
                    format!("is a second track for \"{}\"", self.assets.figure.joints[track.joint].name),
                );
            }
            tracks.push(track);
        }
        tracks
    }

    fn joint(&mut self, track: &Object, place: &str, field: &str) -> Option<usize> {
        let (name, figure) = (self.faults.text(track, place, field)?, &self.assets.figure);
        let joint = figure.joint_named(name);
        if joint.is_none() {
            let hint =
                suggestion(name, figure.joints.iter().filter(|joint| joint.is_named).map(|joint| joint.name.as_str()));
            self.faults.fault(
                &inside(place, field),
                format!("{} has no joint \"{name}\"{hint}", self.assets.names.rig.title()),
            );
        }
        joint
    }

    fn track(&mut self, track: &Object, place: &str, frames: u32) -> Option<Track> {
        self.faults.fields(track, place, &["joint", "anchor", "tether", "curve", "tension", "keys"]);
        self.faults.expect(track.get("joint"), &inside(place, "joint"), "given: the name of a joint");
        let (joint, tether) = (self.joint(track, place, "joint"), self.joint(track, place, "tether"));
        let (joint, figure) = (joint?, &self.assets.figure);
        let place = &format!("{place} ({})", figure.joints[joint].name);
        let anchor = self.faults.choice(track, place, "anchor", &[("body", Anchor::Body), ("world", Anchor::World)]);
        if anchor.is_some() && tether.is_some() {
            self.faults.fault(place, "can have an anchor or a tether, but not both");
        }
        let anchor = anchor.or(tether.map(Anchor::Tether));
        if anchor.is_some_and(|anchor| !figure.can_hold(joint, anchor)) {
            self.faults.fault(place, "cannot be tethered to a part that moves with it");
        }
        let tension =
            track.get("tension").and_then(|tension| self.faults.number(tension, &inside(place, "tension"), 0.0..=1.0));
        let curve = match self.faults.choice(track, place, "curve", &Curve::ALL).unwrap_or_default() {
            Curve::Cardinal(usual) => Curve::Cardinal(tension.unwrap_or(usual)),
            other => other,
        };
        let (found, mut keys) = (self.faults.0.len(), Vec::<Key>::new());
        for (place, key) in self.faults.items(track.get("keys"), &inside(place, "keys"), 1..=Strip::MAX_KEYS) {
            let Some(key) = self.key(key, &place, frames) else { continue };
            if keys.last().is_some_and(|last| last.at >= key.at) {
                self.faults.fault(&inside(&place, "frame"), "must be later than that of the key before");
            }
            keys.push(key);
        }
        if anchor.is_none() && !track.contains_key("tether") && self.faults.0.len() == found {
            self.misfits(joint, &keys, place);
        }
        Some(Track { joint, anchor, curve, keys })
    }

    fn key(&mut self, key: &Object, place: &str, frames: u32) -> Option<Key> {
        self.faults.fields(key, place, &[&["frame", "control", "path", "timing"][..], &VALUE_FIELDS].concat());
        let frame = key.get("frame").unwrap_or(&Value::Null);
        let control = key.get("control").and_then(|control| {
            let place = inside(place, "control");
            let control = self.faults.expect(control.as_object(), &place, "an object")?;
            self.faults.fields(control, &place, &VALUE_FIELDS);
            Some(self.value(control, &place))
        });
        let usual = if control.is_some() { super::Path::Parabolic } else { super::Path::Linear };
        Some(Key {
            value: self.value(key, place),
            control,
            path: self.faults.choice(key, place, "path", &super::Path::ALL).unwrap_or(usual),
            timing: self.faults.choice(key, place, "timing", &Timing::ALL).unwrap_or_default(),
            at: self.faults.number(frame, &inside(place, "frame"), 0.0..=frames as f32).and(frame.as_f64())?
                / f64::from(frames),
        })
    }

    fn value(&mut self, value: &Object, place: &str) -> Local {
        let mut triple = |field, meaning| {
            let numbers = value.get(field).filter(|value| !(field == "turn" && value.is_object()))?;
            self.faults.numbers(numbers, &inside(place, field), meaning, LARGEST).map(Vec3::from)
        };
        let mut local = Local {
            shift: triple("move", "[x, y, z] in millimeters").unwrap_or_default() / 1000.0,
            angles: triple("turn", "[x, y, z] in degrees").unwrap_or_default(),
            scale: triple("scale", "[x, y, z]").unwrap_or(Vec3::ONE),
        };
        if let Some(angles) = value.get("turn").and_then(Value::as_object) {
            local.angles = Local::angles_of(Angles(self.faults.named_numbers(
                angles,
                &inside(place, "turn"),
                Angles::NAMES,
                LARGEST,
            )));
        }
        if local.scale.abs().min_element() < 1e-3 {
            self.faults.fault(&inside(place, "scale"), "must be at least 0.001 each way");
        }
        local
    }

    /// What the keys ask that the joint cannot do. A layer's angles are added to others, and are limited as they play.
    fn misfits(&mut self, index: usize, keys: &[Key], place: &str) {
        let (figure, values) = (&self.assets.figure, || keys.iter().map(|key| key.value));
        let joint = &figure.joints[index];
        if !figure.slides(index) && values().any(|value| value.shift != Vec3::ZERO) {
            self.faults.fault(place, "cannot be moved: a hand's bones keep their lengths. Give the track an anchor");
        }
        if figure.rig().is_some() && values().any(|value| value.scale != Vec3::ONE) {
            self.faults.fault(place, "cannot be scaled: a hand's bones keep their sizes");
        }
        for axis in 0..3 {
            let Some([least, most]) = joint.limits.filter(|_| !self.is_layer || !joint.turns_about(axis)) else {
                continue;
            };
            let beyond = |value: &Local| (least[axis] - value.angles[axis]).max(value.angles[axis] - most[axis]);
            let Some(worst) = values().max_by(|a, b| beyond(a).total_cmp(&beyond(b))) else { continue };
            if beyond(&worst) > LIMIT_TOLERANCE {
                let (name, sign) = figure.angle_name(index, axis);
                let [angle, a, b] = [worst.angles[axis], least[axis], most[axis]].map(|degrees| degrees * sign + 0.0);
                self.faults.fault(
                    place,
                    format!("{name} is {angle:.0}°, past its limit of {:.0}° to {:.0}°", a.min(b), a.max(b)),
                );
            }
        }
    }
}
