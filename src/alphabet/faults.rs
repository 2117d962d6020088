//! What is wrong with the form of a sign: a limit passed, an overlap, a contact not made.

use std::collections::BTreeMap;

use super::{Alphabet, Contact, SignId};
use crate::diagnostic::Fault;
use crate::motion::{Collider, HandPose, MAX_OVERLAP};
use crate::rig::{Angles, Rig, Role};

/// Degrees that rounding, and a curve between keys, may add to an angle.
const LIMIT_TOLERANCE: f32 = 1.0;
const SAMPLES_A_KEY: usize = 12;

/// The worst size of each kind of fault, with its words, by its field.
#[derive(Default)]
struct Worst(BTreeMap<(String, String), (f32, String)>);

impl Worst {
    fn note(&mut self, field: String, subject: String, size: f32, cause: String) {
        let worst = self.0.entry((field, subject)).or_default();
        if size > worst.0 {
            *worst = (size, cause);
        }
    }
}

impl Alphabet {
    /// The faults of each sign as it is held.
    pub(crate) fn faults_of_form(&self) -> Vec<Fault> {
        [None].into_iter().chain(self.table.forms().map(Some)).flat_map(|sign| self.faults_of(sign)).collect()
    }

    /// The faults of one sign, or of the neutral pose.
    pub(crate) fn faults_of(&self, sign: Option<SignId>) -> Vec<Fault> {
        let (rig, form, sign) = (&*self.rig, self.form(sign), self.table.sign(sign));
        let mut collider = Collider::new(rig);
        let mut worst = Worst::default();
        let poses = form.iter().flat_map(|(_, gesture)| {
            let samples = SAMPLES_A_KEY * (gesture.keys.len() - 1);
            (0..=samples).map(move |sample| gesture.at(sample as f32 / samples.max(1) as f32, false))
        });
        for pose in poses {
            note_limits(rig, &pose, &mut worst);
            for encounter in collider.place(&pose).within(-MAX_OVERLAP) {
                let [a, b] = encounter.solids.map(|solid| rig.solids[solid].part.name());
                worst.note(String::new(), format!("{a} {b}"), -encounter.approach.gap, encounter.described(rig));
            }
        }
        // A moving sign may open what it begins with closed.
        collider.place(form.active.first());
        for contact in &sign.contacts {
            let gap = contact.gap(rig, &collider.capsules);
            if gap > Contact::MAX_GAP {
                let [a, b] = contact.0.map(|site| site.name());
                let cause = format!("{a} does not touch {b}: they are {:.1} mm apart", gap * 1000.0);
                worst.note(".contacts".into(), format!("{a} {b}"), gap, cause);
            }
        }
        worst
            .0
            .into_iter()
            .map(|((field, _), (_, cause))| Fault::new(format!("{}{field}", sign.place), cause))
            .collect()
    }
}

fn note_limits(rig: &Rig, pose: &HandPose, worst: &mut Worst) {
    for role in Role::all() {
        for ((angle, name), limit) in pose.angles(rig, role).0.into_iter().zip(Angles::NAMES).zip(role.limits()) {
            let (least, most) = limit.into_inner();
            let beyond = (least - angle).max(angle - most);
            if beyond > LIMIT_TOLERANCE {
                let cause = if least == most {
                    format!("{name} is {angle:.0}°, but this joint has no {name}")
                } else {
                    format!("{name} is {angle:.0}°, past the human limit of {least}° to {most}°")
                };
                worst.note(format!(".joints.{}", role.name()), name.into(), beyond, cause);
            }
        }
    }
}
