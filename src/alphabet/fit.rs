//! Turns a table's rules into poses of one rig.

use std::path::Path;
use std::sync::Arc;

use super::sign::{Rotation, Rule, Rules};
use super::{Alphabet, Sign, Table, WrittenFor};
use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::motion::{Gesture, HandPose};
use crate::rig::{Angles, Hands, Proportions, Rig};

impl Alphabet {
    /// The table's signs on `rig`, made again for its proportions if they were written for another. `folder` is where
    /// the table's file is, if it has one. A rule for a joint that the rig lacks is left out, with a fault.
    pub(crate) fn fit(table: Arc<Table>, rig: Arc<Rig>, folder: Option<&Path>) -> Result<(Self, Vec<Fault>)> {
        let model = model_for(&table, &rig, folder)?;
        let model = model.filter(|model| !rig.has_shape_of(model)).map(Arc::new);
        let (alphabet, faults) = Self::as_written(table, rig);
        Ok((Self { model, makes_contacts: true, ..alphabet }, faults))
    }

    /// The same signs on another `rig`, which has the same joints by name.
    pub(crate) fn on(&self, rig: Arc<Rig>) -> Result<Self> {
        let model = Some(Arc::clone(self.model.as_ref().unwrap_or(&self.rig))).filter(|model| !rig.has_shape_of(model));
        let (alphabet, faults) = Self::as_written(Arc::clone(&self.table), rig);
        Error::if_any(faults).map(|()| Self { model, makes_contacts: true, ..alphabet })
    }

    /// The signs that people are measured against. A character's proportions may be nobody's.
    #[cfg(feature = "controller")]
    pub(crate) fn for_people(&self) -> std::borrow::Cow<'_, Self> {
        let plain = self.rig.character.as_ref().and_then(|_| self.on(Rig::built_in().into()).ok());
        plain.map_or(std::borrow::Cow::Borrowed(self), std::borrow::Cow::Owned)
    }

    /// The same signs on the same hand in other proportions.
    pub(crate) fn in_proportions(&self, proportions: Proportions) -> Self {
        Self {
            table: Arc::clone(&self.table),
            rig: self.rig.in_proportions(proportions).into(),
            neutral: self.form(None).clone().into(),
            forms: self.table.per_sign(|sign| self.form(Some(sign)).clone().into()),
            model: Some(Arc::clone(&self.rig)),
            makes_contacts: true,
            lowered: Default::default(),
        }
    }

    /// With the table's angles as they are, whatever rig they were written for.
    pub(crate) fn as_written(table: Arc<Table>, rig: Arc<Rig>) -> (Self, Vec<Fault>) {
        let mut faults = Vec::new();
        let mut form = |sign: &Sign| {
            let active = gesture(sign, &rig, &mut faults);
            let base = sign.base.as_ref().map(|base| posed(HandPose::rest(&rig), &base.rules, &rig, &mut faults));
            Hands { active, base: base.map(|pose| Gesture { keys: vec![pose], path: sign.path }) }.into()
        };
        let (neutral, forms) = (form(&table.neutral), table.per_sign(|sign| form(&table[sign])));
        let lowered = Default::default();
        (Self { table, rig, neutral, forms, model: None, makes_contacts: false, lowered }, Fault::distinct(faults))
    }
}

/// The rig that a table's angles were written for, unless that is `rig` itself.
fn model_for(table: &Table, rig: &Rig, folder: Option<&Path>) -> Result<Option<Rig>> {
    let file = match &table.written_for {
        // A table that does not say may be for the user's own sphere rig, but no angles suit a character.
        None if rig.character.is_none() => return Ok(None),
        None | Some(WrittenFor::BuiltIn) => return Ok(Some(Rig::built_in())),
        Some(WrittenFor::File(file)) => file,
    };
    let place = format!("{}: rig", table.source);
    match folder.map(|folder| folder.join(file)).filter(|path| path.is_file()) {
        Some(path) => Rig::open(path).map(Some).map_err(|error| Error::at(place, error)),
        None if Path::new(&rig.source).file_name() == file.file_name() => Ok(None),
        None => {
            let advice = "put that file back, or spell with a rig of that name";
            Err(Error::at(
                place,
                format!("the table was written for {}, which was not found; {advice}", file.display()),
            ))
        }
    }
}

fn gesture(sign: &Sign, rig: &Rig, faults: &mut Vec<Fault>) -> Gesture {
    let own = posed(HandPose::rest(rig), &sign.rules, rig, faults);
    let keys: Vec<HandPose> = sign.keys.iter().map(|key| posed(own.clone(), key, rig, faults)).collect();
    Gesture { keys: if keys.is_empty() { vec![own] } else { keys }, path: sign.path }
}

fn posed(mut pose: HandPose, rules: &Rules, rig: &Rig, faults: &mut Vec<Fault>) -> HandPose {
    if rules.is_whole {
        pose = HandPose::rest(rig);
    }
    pose.shift = rules.shift.unwrap_or(pose.shift + rules.by);
    for Rule { joint: name, rotation, place } in &rules.joints {
        let Some(joint) = rig.joint_named(name) else {
            let hint = || suggestion(name, rig.joints.iter().map(|joint| joint.name.as_str()));
            faults.extend(place.iter().map(|place| Fault::new(place, format!("unknown joint{}", hint()))));
            continue;
        };
        let axes = rig.joints[joint].file_axes;
        pose.rotations[joint] = match *rotation {
            Rotation::Anatomical(angles) => angles.rotation(),
            Rotation::Further(angles) => Angles::of(pose.rotations[joint]).plus(angles).rotation(),
            Rotation::InFile(rotation) => axes * rotation * axes.inverse(),
        };
    }
    pose
}
