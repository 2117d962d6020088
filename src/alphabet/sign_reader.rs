//! Reads one sign of a table, with its keys and variants.

use glam::Vec3;
use serde_json::Value;

use super::contact::Site;
use super::parts::Part;
use super::sign::{BaseHand, Rotation, Rule, Rules};
use super::{Contact, Double, Sign, SignId, Variant, label_of};
use crate::diagnostic::suggestion;
use crate::motion::Path;
use crate::rig::{Angles, Digit};
use crate::scene::Transform;
use crate::store::{Faults, Object, inside};

/// More than any rig has joints.
const MAX_RULES: usize = 128;
pub const MAX_KEYS: usize = 32;
pub const MAX_LABEL: usize = 8;
const SIGN_FIELDS: [&str; 10] =
    ["description", "mistake", "source", "typed", "like", "contacts", "double", "movement", "fluent_time", "not_in"];
const VARIANT_FIELDS: [&str; 6] = ["description", "source", "share", "beside", "not_beside", "contacts"];
const MAX_VARIANTS: usize = 4;
/// What a sign, a variant and a key all have.
const POSE_FIELDS: [&str; 6] = ["handshape", "direction", "turn", "by", "joints", "move"];

const HAND_FIELDS: [&str; 2] = ["base", "between"];

/// What a sign takes from those that it is like, and a variant from its sign.
#[derive(Default)]
struct Form {
    rules: Rules,
    contacts: Vec<Contact>,
    base: Option<BaseHand>,
}

impl Form {
    /// Its faults have been reported where they stand.
    fn borrowed(mut self) -> Self {
        let of_base = self.base.iter_mut().flat_map(|base| &mut base.rules.joints);
        self.rules.joints.iter_mut().chain(of_base).for_each(|rule| rule.place = None);
        self
    }
}

pub struct SignReader<'a> {
    pub entries: &'a Object,
    /// All of it, and its place.
    pub table: (&'a Object, &'a str),
    pub faults: Faults,
}

impl<'a> SignReader<'a> {
    pub fn signs(&mut self, entries: &Object, place: &str, more_fields: &[&str]) -> Vec<Sign> {
        let mut signs: Vec<Sign> = Vec::new();
        for (key, entry) in entries {
            let (label, place) = (label_of(key), inside(place, key));
            if !(1..=MAX_LABEL).contains(&label.chars().count())
                || label.contains(|c: char| c.is_whitespace() || c.is_control())
            {
                self.faults.fault(&place, format!("a label must be 1 to {MAX_LABEL} characters, with no spaces"));
            } else if signs.iter().any(|sign| sign.label == label) {
                self.faults.fault(&place, format!("is a second sign for {label}"));
            } else {
                signs.push(self.sign(label, entry, place, more_fields));
            }
        }
        signs
    }

    pub fn sign(&mut self, label: String, entry: &Value, place: String, more_fields: &[&str]) -> Sign {
        let empty = Object::new();
        let entry = self.faults.expect(entry.as_object(), &place, "an object with \"joints\"").unwrap_or(&empty);
        self.faults.fields(
            entry,
            &place,
            &[&SIGN_FIELDS, &POSE_FIELDS[..], &HAND_FIELDS, &Part::MOVEMENT_FIELDS, more_fields].concat(),
        );
        let mut form = self.inherited(entry, &place);
        self.form(entry, &place, &mut form);
        let Form { rules, contacts, base } = form;

        let named = Part::Movement.named_by(entry, &place, self.table, &mut self.faults);
        // The sign's own fields come before its movement's.
        let of_movement = |field: &str| match &named {
            Some((movement, place)) if !entry.contains_key(field) => (*movement, place.as_str()),
            _ => (entry, place.as_str()),
        };
        let value = |field| Some((of_movement(field).0.get(field)?, inside(of_movement(field).1, field)));
        let keys = value("keys").and_then(|(keys, place)| self.keys(keys, &place)).unwrap_or_default();
        let [time, fluent_time] = ["time", "fluent_time"]
            .map(|field| value(field).and_then(|(time, place)| self.faults.number(time, &place, 1.0..=5.0)));
        let still =
            value("still").and_then(|(key, place)| self.faults.number(key, &place, 1.0..=keys.len().max(1) as f32));
        let [(of_path, path_place), (of_traces, traces_place)] = ["path", "traces"].map(of_movement);
        let path = self.faults.choice(of_path, path_place, "path", &Path::ALL);
        let traces =
            self.faults.choice(of_traces, traces_place, "traces", &Digit::ALL.map(|digit| (digit.name(), digit)));
        let double = self.faults.choice(entry, &place, "double", &Double::ALL);

        Sign {
            label,
            description: self.faults.text(entry, &place, "description").unwrap_or_default().into(),
            mistake: self.faults.text(entry, &place, "mistake").unwrap_or_default().into(),
            source: self.faults.text(entry, &place, "source").unwrap_or_default().into(),
            typed: label_of(self.faults.text(entry, &place, "typed").unwrap_or_default()),
            not_in: self
                .faults
                .texts(entry.get("not_in"), &inside(&place, "not_in"))
                .into_iter()
                .map(label_of)
                .collect(),
            time: time.unwrap_or(if keys.len() > 1 { 2.0 } else { 1.0 }),
            fluent_time: fluent_time.unwrap_or(1.0),
            variant: None,
            still: still.map_or(0, |key| key as usize - 1),
            rules,
            keys,
            path: path.unwrap_or_default(),
            double: double.unwrap_or_default(),
            contacts,
            base,
            traces,
            place,
        }
    }

    /// Each begins as its `sign` does.
    pub fn variants(&mut self, of: SignId, sign: &Sign) -> Vec<Sign> {
        let (entries, place) = (self.entries, inside(&sign.place, "variants"));
        let own = entries.iter().find(|(key, _)| label_of(key) == sign.label);
        let Some(variants) = own.and_then(|(_, entry)| entry.get("variants")) else { return Vec::new() };
        let variants = variants.as_object().filter(|variants| variants.len() <= MAX_VARIANTS);
        let variants = self.faults.expect(variants, &place, format!("an object of at most {MAX_VARIANTS} variants"));
        let read = |(name, entry): (&String, &Value)| {
            let (place, mut sign) = (inside(&place, name), sign.clone());
            let entry = self.faults.expect(entry.as_object(), &place, "an object with \"joints\"")?;
            self.faults.fields(entry, &place, &[&VARIANT_FIELDS[..], &POSE_FIELDS, &HAND_FIELDS].concat());
            sign.keys.iter_mut().flat_map(|key| &mut key.joints).for_each(|rule| rule.place = None);
            let mut form = Form { rules: sign.rules, contacts: sign.contacts, base: sign.base }.borrowed();
            self.form(entry, &place, &mut form);
            Form { rules: sign.rules, contacts: sign.contacts, base: sign.base } = form;
            let description = self.faults.text(entry, &place, "description").unwrap_or(&sign.description).into();
            let source = self.faults.text(entry, &place, "source").filter(|source| !source.trim().is_empty());
            let source = self.faults.expect(source, &inside(&place, "source"), "given: where the variant is attested");
            let share =
                entry.get("share").and_then(|share| self.faults.number(share, &inside(&place, "share"), 0.0..=1.0));
            let [beside, not_beside] = ["beside", "not_beside"].map(|field| {
                self.faults.texts(entry.get(field), &inside(&place, field)).into_iter().map(label_of).collect()
            });
            let variant = Variant {
                of,
                name: name.clone(),
                source: source?.into(),
                share: share.unwrap_or(0.5),
                beside,
                not_beside,
                is_chosen: false,
            };
            Some(Sign { place, description, variant: Some(variant), ..sign })
        };
        variants.into_iter().flatten().filter_map(read).collect()
    }

    /// The pose and the contacts that `entry` has from the signs that it is like.
    fn inherited(&mut self, entry: &Object, place: &str) -> Form {
        let (mut form, models) = (Form::default(), self.models(entry, place));
        // A model's own faults are reported where it stands.
        let found = self.faults.0.len();
        for model in models.iter().rev() {
            self.form(model, place, &mut form);
        }
        self.faults.0.truncate(found);
        form.rules.is_whole = !models.is_empty();
        form.borrowed()
    }

    /// The signs that `entry` is like, the nearest first.
    fn models(&mut self, entry: &Object, place: &str) -> Vec<&'a Object> {
        let entries = self.entries;
        let named = |name: &str| {
            entries.iter().find(|(key, _)| label_of(key) == label_of(name)).and_then(|(_, sign)| sign.as_object())
        };
        let Some(name) = self.faults.text(entry, place, "like") else { return Vec::new() };
        let first =
            self.faults.expect(named(name), &inside(place, "like"), format!("a sign of this table, not \"{name}\""));
        let chain = std::iter::successors(first, |model| named(model.get("like")?.as_str()?));
        let models: Vec<_> = chain.take(MAX_KEYS).collect();
        if models.len() == MAX_KEYS {
            self.faults.fault(&inside(place, "like"), "leads round in a circle");
            return Vec::new();
        }
        models
    }

    /// A `base` changes the base hand that the form has so far, and `false` takes it away.
    fn form(&mut self, entry: &Object, place: &str, form: &mut Form) {
        self.shape(entry, place, &mut form.rules, &mut form.contacts);
        let within = inside(place, "base");
        match entry.get("base") {
            None => {}
            Some(Value::Bool(false)) => form.base = None,
            Some(base) => {
                if let Some(entry) =
                    self.faults.expect(base.as_object(), &within, "an object with \"joints\", or false")
                {
                    self.faults.fields(entry, &within, &[&POSE_FIELDS[..], &["contacts"]].concat());
                    let base = form.base.get_or_insert_default();
                    self.shape(entry, &within, &mut base.rules, &mut base.contacts);
                }
            }
        }
        match (self.contacts(entry, place, "between"), &mut form.base) {
            (Some(between), Some(base)) => base.between = between,
            (Some(_), None) => self.faults.fault(&inside(place, "between"), "needs a \"base\" hand to touch"),
            (None, _) => {}
        }
    }

    fn shape(&mut self, entry: &Object, place: &str, rules: &mut Rules, contacts: &mut Vec<Contact>) {
        for part in [Part::Handshape, Part::Direction] {
            let Some((named, place)) = part.named_by(entry, place, self.table, &mut self.faults) else { continue };
            let rotation = Rotation::Anatomical(Angles::default());
            rules.joints.extend(part.roles().map(|role| Rule { joint: role.name(), rotation, place: None }));
            match part {
                Part::Handshape => *contacts = self.contacts(named, &place, "contacts").unwrap_or_default(),
                _ => rules.shift = Some(Vec3::ZERO),
            }
            self.rules(named, &place, rules);
        }
        self.rules(entry, place, rules);
        self.contacts(entry, place, "contacts").into_iter().for_each(|own| *contacts = own);
    }

    fn contacts(&mut self, entry: &Object, place: &str, field: &str) -> Option<Vec<Contact>> {
        let (list, place) = (entry.get(field)?, inside(place, field));
        Some(self.faults.list(Some(list), &place).iter().filter_map(|pair| self.contact(pair, &place)).collect())
    }

    fn contact(&mut self, pair: &Value, place: &str) -> Option<Contact> {
        let names = pair.as_array().and_then(|pair| match pair.as_slice() {
            [a, b] => Some([a.as_str()?, b.as_str()?]),
            _ => None,
        });
        let [a, b] = self.faults.expect(names, place, "pairs such as [\"thumb_tip\", \"index_tip\"]")?.map(|name| {
            let site = Site::all().find(|site| site.name() == name);
            if site.is_none() {
                let known: Vec<_> = Site::all().map(Site::name).collect();
                self.faults.fault(
                    place,
                    format!("unknown part \"{name}\"{}", suggestion(name, known.iter().map(String::as_str))),
                );
            }
            site
        });
        Some(Contact([a?, b?]))
    }

    /// Each key changes the sign's own pose, not the key before it.
    fn keys(&mut self, keys: &Value, place: &str) -> Option<Vec<Rules>> {
        let keys = keys.as_array().filter(|keys| (2..=MAX_KEYS).contains(&keys.len()));
        let keys = self.faults.expect(keys, place, format!("a list of 2 to {MAX_KEYS} keys"))?;
        let read = |(index, key): (usize, &Value)| {
            let (place, mut rules) = (format!("{place}[{index}]"), Rules::default());
            if let Some(key) = self.faults.expect(key.as_object(), &place, "an object with \"joints\" or \"move\"") {
                self.faults.fields(key, &place, &[&POSE_FIELDS[..], &["like"]].concat());
                rules = self.inherited(key, &place).rules;
                self.shape(key, &place, &mut rules, &mut Vec::new());
            }
            rules
        };
        Some(keys.iter().enumerate().map(read).collect())
    }

    /// What is stated outright comes last, so that the editor's changes hold whatever else is there.
    fn rules(&mut self, entry: &Object, place: &str, rules: &mut Rules) {
        let [by, shift] = ["by", "move"].map(|field| {
            let wanted = "[x, y, z] in millimeters";
            Some(Vec3::from(self.faults.numbers(entry.get(field)?, &inside(place, field), wanted, 1000.0)?) / 1000.0)
        });
        *rules.shift.as_mut().unwrap_or(&mut rules.by) += by.unwrap_or_default();
        rules.shift = shift.or(rules.shift);
        for field in ["turn", "joints"] {
            let (Some(joints), place) = (entry.get(field), inside(place, field)) else { continue };
            let wanted = format!("an object of at most {MAX_RULES} joint names");
            let joints = joints.as_object().filter(|joints| joints.len() <= MAX_RULES);
            for (joint, rule) in self.faults.expect(joints, &place, wanted).into_iter().flatten() {
                let place = inside(&place, joint);
                let rotation = match self.rotation(rule, &place) {
                    Some(Rotation::Anatomical(angles)) if field == "turn" => Some(Rotation::Further(angles)),
                    Some(_) if field == "turn" => self.faults.expect(None, &place, "degrees, as in {\"flex\": 20}"),
                    rotation => rotation,
                };
                rules.joints.extend(rotation.map(|rotation| Rule {
                    joint: joint.clone(),
                    rotation,
                    place: Some(place),
                }));
            }
        }
    }

    fn rotation(&mut self, rule: &Value, place: &str) -> Option<Rotation> {
        let Some(angles) = rule.as_object() else {
            let axis_angle =
                self.faults.numbers(rule, place, "degrees, as in {\"flex\": 90}, or [x, y, z, radians]", 1000.0)?;
            return Some(Rotation::InFile(Transform::rotation_from(axis_angle)));
        };
        Some(Rotation::Anatomical(Angles(self.faults.named_numbers(angles, place, Angles::NAMES, 180.0))))
    }
}
