//! What is wrong with the form of a sign: a limit passed, an overlap, a contact not made.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{Alphabet, Contact, SignId, refit};
use crate::diagnostic::Fault;
use crate::motion::{self, Collider, Flesh, HandPose, MAX_OVERLAP};
use crate::rig::{Angles, HandRole, Rig, Role};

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

    /// Each of a sign's contacts, with the hands that its two sites are on, and its gap in metres. They are those of
    /// its first key, since a moving sign may open what it begins with closed.
    pub(crate) fn gaps_of(&self, id: Option<SignId>) -> impl Iterator<Item = ([HandRole; 2], Contact, f32)> {
        let (rig, sign, [active, base]) = (&*self.rig, self.table.sign(id), [HandRole::Active, HandRole::Base]);
        let hands = [active, base].map(|role| Flesh::of(rig, role, self.gesture(id, role).first()));
        let lists = [
            ([active; 2], sign.contacts_of(active)),
            ([base; 2], sign.contacts_of(base)),
            ([active, base], sign.between()),
        ];
        let all = lists.into_iter().flat_map(|(sides, list)| list.iter().map(move |&contact| (sides, contact)));
        all.map(move |(sides, contact)| {
            (sides, contact, contact.gap_between(rig, sides.map(|role| &hands[role as usize].capsules[..])))
        })
    }

    /// Those of [`Self::gaps_of`] that are not closed. Within one hand of a character, its own mesh decides.
    fn open_contacts(&self, id: Option<SignId>) -> impl Iterator<Item = ([HandRole; 2], Contact, f32)> {
        let on_flesh = move |(sides, contact, gap): ([HandRole; 2], Contact, f32)| {
            let measured =
                (sides[0] == sides[1]).then(|| contact.gap_of_flesh(&self.rig, self.gesture(id, sides[0]).first()));
            (sides, contact, measured.flatten().unwrap_or(gap))
        };
        self.gaps_of(id).map(on_flesh).filter(|&(.., gap)| gap > Contact::MAX_GAP)
    }

    /// The gaps that are part of a sign, and that a character's flesh all but closes.
    fn shut(&self, id: Option<SignId>) -> impl Iterator<Item = (Contact, f32)> {
        let written = id.map_or(&self.neutral, |sign| &self.forms[sign]).written.active.first();
        let openings =
            self.model.iter().flat_map(|model| refit::openings(model, &refit::carried(written, &self.rig, model)));
        openings.filter_map(move |(ring, _)| {
            let gap = ring.gap_of_flesh(&self.rig, self.form(id).active.first())?;
            (gap < 2.0 * Contact::MAX_GAP).then_some((ring, gap))
        })
    }

    /// Names those of the `signs` whose contacts or gaps a character cannot make.
    pub(crate) fn contact_notice(&self, signs: impl Iterator<Item = SignId>) -> Option<String> {
        self.rig.character.as_ref().filter(|_| !crate::store::IS_FIRST_MODULE)?;
        let widest = |sign: SignId| {
            let open = self.open_contacts(Some(sign)).map(|(_, contact, gap)| (contact, gap));
            let (contact, gap) = open.max_by(|a, b| a.1.total_cmp(&b.1)).or_else(|| self.shut(Some(sign)).next())?;
            let [a, b] = contact.0.map(|site| site.name());
            Some(format!("{} ({a} is {:.0} mm from {b})", self.table[sign].label, 1000.0 * gap.max(0.0)))
        };
        let known = |sign: SignId| self.forms[sign].shortfall.get_or_init(|| widest(sign)).as_deref();
        let open: Vec<&str> = signs.collect::<BTreeSet<_>>().into_iter().filter_map(known).collect();
        (!open.is_empty())
            .then(|| format!("this hand cannot make every contact and gap, so look at {}", open.join(", ")))
    }

    /// The faults of one sign, or of the neutral pose.
    pub(crate) fn faults_of(&self, id: Option<SignId>) -> Vec<Fault> {
        let (rig, form, sign) = (&*self.rig, self.form(id), self.table.sign(id));
        let mut collider = Collider::new(rig);
        let mut worst = Worst::default();
        let samples = SAMPLES_A_KEY * (form.active.keys.len() - 1);
        for share in (0..=samples).map(|sample| sample as f32 / samples.max(1) as f32) {
            let poses = form.map(|gesture| gesture.at(share, false));
            for (role, pose) in poses.iter() {
                note_limits(rig, pose, field_of(role), &mut worst);
                for encounter in collider.place(pose).within(-MAX_OVERLAP) {
                    let [a, b] = encounter.solids.map(|solid| rig.solids[solid].part.name());
                    let (depth, cause) = (-encounter.approach.gap, encounter.described(rig));
                    worst.note(field_of(role).into(), format!("{a} {b}"), depth, cause);
                }
            }
            let Some(base) = poses.base else { continue };
            let [active, base] = motion::flesh(rig, &[poses.active, base]);
            active.near(Vec3::ZERO, &base, -MAX_OVERLAP, |solids, approach| {
                let ([a, b], depth) = (solids.map(|solid| rig.solids[solid].part.name()), -approach.gap);
                let cause = format!("{a} and the base hand's {b} overlap by {:.1} mm", depth * 1000.0);
                worst.note(String::new(), format!("{a} other {b}"), depth, cause);
            });
        }
        for (sides, contact, gap) in self.open_contacts(id) {
            let [a, b] = contact.0.map(|site| site.name());
            let (field, whose) = match sides {
                [HandRole::Active, HandRole::Base] => (".between".into(), "the base hand's "),
                [role, _] => (format!("{}.contacts", field_of(role)), ""),
            };
            let cause = format!("{a} does not touch {whose}{b}: they are {:.1} mm apart", gap * 1000.0);
            worst.note(field, format!("{a} {b}"), gap, cause);
        }
        for (ring, gap) in self.shut(id) {
            let [a, b] = ring.0.map(|site| site.name());
            let cause = format!("{a} must stay clear of {b}, but they are {:.1} mm apart", 1000.0 * gap.max(0.0));
            worst.note(String::new(), format!("{a} clear {b}"), 1.0, cause);
        }
        worst
            .0
            .into_iter()
            .map(|((field, _), (_, cause))| Fault::new(format!("{}{field}", sign.place), cause))
            .collect()
    }
}

/// Where a hand stands in its sign's entry.
fn field_of(role: HandRole) -> &'static str {
    if role == HandRole::Base { ".base" } else { "" }
}

fn note_limits(rig: &Rig, pose: &HandPose, hand: &str, worst: &mut Worst) {
    for role in Role::all() {
        for ((angle, name), limit) in pose.angles(rig, role).0.into_iter().zip(Angles::NAMES).zip(rig.limits(role)) {
            let (least, most) = limit.into_inner();
            let beyond = (least - angle).max(angle - most);
            if beyond > LIMIT_TOLERANCE {
                let cause = if least == most {
                    format!("{name} is {angle:.0}°, but this joint has no {name}")
                } else {
                    format!("{name} is {angle:.0}°, past the human limit of {least}° to {most}°")
                };
                worst.note(format!("{hand}.joints.{}", role.name()), name.into(), beyond, cause);
            }
        }
    }
}
