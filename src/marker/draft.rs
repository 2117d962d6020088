//! Writes a sign that a teacher shows into a table, as a draft for her to correct.

use glam::Vec3;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Hint, attempts};
use crate::alphabet::{Alphabet, FORMAT, MAX_LABEL, Site, VERSION, WrittenFor, label_of};
use crate::diagnostic::{Error, Fault, Result};
use crate::handshape::{Handshape, Origin, Seen, knuckle, pose_of};
use crate::motion::HandPose;
use crate::rig::{Angles, Digit, Hand};
use crate::store::json::{Header, named_numbers, number, parse_as};
use crate::store::{Named, Object};

/// The caution that a drafted sign carries.
pub const SOURCE: &str = "A draft, fitted to one person's hand.";
const LANDMARKS: &str = "fingerspell-landmarks";
/// Each takes a moment to fit, and a table holds no more.
const MAX_SIGNS: usize = 256;
/// The fields of a sign that are about its old pose. Its movement stays.
const OF_POSE: [&str; 8] = ["like", "handshape", "direction", "turn", "by", "variants", "mistake", "contacts"];
/// Palms that a landmark may move while the hand still shows the pose that it began with.
const OPENING: f32 = 0.3;
/// The share of the height lost by a hand that points across or down, which the arm makes up.
const LIFT: f32 = 0.6;

#[derive(Clone, Debug)]
pub struct Shown {
    pub label: String,
    pub hand: Handshape,
    pub origin: Origin,
}

#[derive(Deserialize)]
struct Landmarks {
    fps: f64,
    hand: String,
    signs: Vec<Hold>,
    frames: Vec<[[f32; 3]; 21]>,
}

#[derive(Deserialize)]
struct Hold {
    label: String,
    hold: [f64; 2],
}

/// Each sign in a file of attempts or of exported landmarks, or the `only` one. Several showings of one are averaged.
pub fn read(text: &str, file: &str, only: Option<&str>, alphabet: &Alphabet) -> Result<Vec<Shown>> {
    let table = &alphabet.table;
    let moves = |label: &str| table.labelled(&label_of(label)).is_some_and(|sign| table[sign].moves());
    let is_exported = Header::of(text).format.as_deref() == Some(LANDMARKS);
    let all = if is_exported { exported(text, file, &moves) } else { tracked(text, file, &moves) }?;
    let (mut signs, only) = (Vec::<(String, Vec<Result<Handshape, Fault>>)>::new(), only.map(label_of));
    for (label, hand) in all.into_iter().map(|(label, hand)| (label_of(&label), hand)) {
        match signs.iter().position(|(known, _)| *known == label) {
            Some(known) => signs[known].1.push(hand),
            None if signs.len() == MAX_SIGNS => return Err(Error::at(file, format!("has over {MAX_SIGNS} signs"))),
            None => signs.push((label, vec![hand])),
        }
    }
    // A file of one sign can stand for any.
    match (&mut signs[..], &only) {
        ([(label, _)], Some(only)) => label.clone_from(only),
        _ => signs.retain(|(label, _)| only.as_ref().is_none_or(|only| only == label)),
    }
    if signs.is_empty() {
        return Err(Error::at(file, format!("has no sign{}", only.map(|only| format!(" {only}")).unwrap_or_default())));
    }
    let origin = if is_exported { Origin::Exact } else { Origin::Tracker };
    attempts::all_or_faults(signs.into_iter().map(|(label, mut hands)| {
        if hands.iter().all(Result::is_err) {
            hands.swap_remove(0)?;
        }
        Ok(Shown { label, hand: Handshape::median(hands.iter().flatten()), origin })
    }))
}

type Showings = Vec<(String, Result<Handshape, Fault>)>;

fn tracked(text: &str, file: &str, moves: &dyn Fn(&str) -> bool) -> Result<Showings> {
    let showing = |(index, attempts::Recorded { sign, recording })| {
        let unseen = |why| {
            Fault::new(attempts::place(file, index), format!("shows no clear hand. {}", Hint::to_be_seen(why).text))
        };
        let hand = recording.seen().map_err(unseen).map(|frames| {
            let gap = |frame: &Seen, at: usize| {
                frame.place + frame.shape.points[at] - frames[0].place - frames[0].shape.points[at]
            };
            let is_kept =
                |frame: &&Seen| !moves(&sign) || (0..21).all(|at| gap(frame, at).truncate().length() < OPENING);
            Handshape::median(frames.iter().take_while(is_kept).map(|frame| &frame.shape))
        });
        (sign, hand)
    };
    Ok(attempts::read(text, file)?.into_iter().enumerate().map(showing).collect())
}

fn exported(text: &str, file: &str, moves: &dyn Fn(&str) -> bool) -> Result<Showings> {
    let Landmarks { fps, hand, signs, frames } = parse_as(text, file, LANDMARKS, 1)?;
    let hand = Hand::named(&hand).map_err(|cause| Error::at(format!("{file}: hand"), cause))?;
    let showing = |Hold { label, hold: [start, end] }| {
        let time = if moves(&label) { start } else { start.midpoint(end) };
        let points = frames.get((time * fps).round() as usize).map(|frame| frame.map(|point| hand.point(point.into())));
        let is_hand = |points: &[Vec3; 21]| (1e-4..1e4).contains(&points[0].distance(points[knuckle(Digit::Middle)]));
        let shape = points.filter(is_hand).map(|points| Handshape::of(&points));
        let shape = shape.filter(|shape| shape.points.iter().all(|point| point.length() < 5.0));
        (label.clone(), shape.ok_or_else(|| Fault::new(file, format!("has no hand at {label}'s hold"))))
    };
    Ok(signs.into_iter().map(showing).collect())
}

/// An alphabet with no signs yet.
pub fn new_table(name: &str) -> Result<Object> {
    let name = name.trim();
    if !(1..=60).contains(&name.chars().count()) || crate::alphabet::AlphabetId::of_name(name).built_in().is_some() {
        return Err(Error::new("a new alphabet needs a name of its own, of 1 to 60 characters"));
    }
    let review = "Drafted from a teacher's hand. No Deaf signer has reviewed these signs.";
    let fields = [("format", FORMAT), ("id", name), ("rig", "hand"), ("name", name), ("review", review)];
    let mut table: Object = fields.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
    table.shift_insert(1, "version".into(), VERSION.into());
    Ok(table)
}

/// Whether a sign with this `label` can go into a table's `document`.
pub fn check(document: &Object, label: &str, alphabet: &Alphabet) -> Result<()> {
    let table = &alphabet.table;
    if !(1..=MAX_LABEL).contains(&label.chars().count()) || label.contains(char::is_whitespace) {
        return Err(Error::new(format!("a sign's label must be 1 to {MAX_LABEL} characters with no space")));
    }
    let is_same_table = document.get("id").is_none_or(|id| id == table.id.as_str());
    if is_same_table && matches!(table.written_for, Some(WrittenFor::File(_))) {
        return Err(Error::at(&table.source, "is written for a hand of its own, and drafts are for the built-in one"));
    }
    if is_same_table && table.labelled(label).is_some_and(|sign| table[sign].base.is_some()) {
        return Err(Error::new(format!("{label} takes two hands, and the camera follows only one")));
    }
    Ok(())
}

/// Puts a sign into a table's `document`, in place of any with its label. The `alphabet` lends its hand, and its poses
/// as beginnings.
pub fn add(document: &mut Object, Shown { label, hand, origin }: &Shown, alphabet: &Alphabet) -> Result<()> {
    check(document, label, alphabet)?;
    let (rig, table) = (&*alphabet.rig, &alphabet.table);
    let one_handed = table.letters().filter(|&sign| table[sign].base.is_none());
    let known: Vec<HandPose> = one_handed.map(|sign| alphabet.form(Some(sign)).active.first().clone()).collect();
    let (pose, touching) = pose_of(hand, *origin, rig, &known);

    let middle = |pose: &HandPose| pose.landmarks(rig)[knuckle(Digit::Middle)] - pose.shift;
    let shift = (middle(&HandPose::rest(rig)) - middle(&pose)) * Vec3::new(1.0, LIFT, 1.0);
    let joints = rig.joints.iter().zip(&pose.rotations);
    let joints = joints.map(|(joint, &turn)| (joint.name.clone(), named_numbers(Angles::NAMES, Angles::of(turn).0, 1)));
    let contacts =
        touching.into_iter().map(|finger| json!([Digit::Thumb, finger].map(|digit| Site::Tip(digit).name())));
    let fields = [
        ("description", "Made as the teacher showed it.".into()),
        ("source", SOURCE.into()),
        ("joints", joints.filter(|(_, angles)| *angles != json!({})).collect()),
        ("move", shift.to_array().into_iter().map(|metres| number(1000.0 * f64::from(metres), 0)).collect()),
        ("contacts", contacts.collect::<Value>()),
    ];

    document.insert("version".into(), VERSION.into());
    if let Some(Value::Object(chosen)) = document.get_mut("chosen") {
        chosen.retain(|key, _| label_of(key) != *label);
    }
    let signs = document.entry("signs").or_insert_with(|| json!({})).as_object_mut();
    let signs = signs.ok_or_else(|| Error::at(&table.source, "has no signs"))?;
    let key = signs.keys().find(|key| label_of(key) == *label).unwrap_or(label).clone();
    let mut entry = signs.get(&key).and_then(Value::as_object).cloned().unwrap_or_default();
    entry.retain(|field, _| !OF_POSE.contains(&field.as_str()));
    entry.extend(fields.map(|(field, value)| (field.to_owned(), value)));
    signs.insert(key, entry.into());
    Ok(())
}

/// Tells of the other signs in a table's `document` that are made from the `shown` ones, and so change with them.
pub fn followers(document: &Object, shown: &[Shown]) -> Option<String> {
    let sections = ["signs", "counting", "symbols"].into_iter().filter_map(|name| document.get(name)?.as_object());
    let entries: Vec<(&String, &Value)> = sections.flatten().collect();
    let mut changed: Vec<String> = shown.iter().map(|shown| shown.label.clone()).collect();
    let follows = |entry: &Value, changed: &[String]| {
        let keys = entry["keys"].as_array().into_iter().flatten();
        keys.chain([entry]).filter_map(|pose| pose["like"].as_str()).any(|like| changed.contains(&label_of(like)))
    };
    while let Some((label, _)) =
        entries.iter().find(|(label, entry)| !changed.contains(&label_of(label)) && follows(entry, &changed))
    {
        changed.push(label_of(label));
    }
    let others = &changed[shown.len()..];
    (!others.is_empty()).then(|| format!("signs that are made from it change too: {}", others.join(", ")))
}
