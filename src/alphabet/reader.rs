//! Reads the `fingerspell-alphabet` format, and gathers every fault on the way.

use glam::Vec3;
use serde_json::Value;

use super::contact::Site;
use super::sign::{Rotation, Rule, Rules};
use super::{AlphabetId, Contact, Double, Sign, SignId, Table, Teaching, Variant, WrittenFor, label_of};
use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::motion::Path;
use crate::rig::{Angles, Digit};
use crate::scene::Transform;
use crate::store::{self, Faults, Object, inside};

pub const FORMAT: &str = "fingerspell-alphabet";
pub const VERSION: u64 = 2;
/// The fingerprints of the built-in tables of version 1, which could not say that they are for the built-in hand.
const RELEASED: [u64; 2] = [0xc56d_b675_dd9a_24ad, 0xc77b_a2da_b1d1_ec82];
const MAX_SIGNS: usize = 256;
/// More than any rig has joints.
const MAX_RULES: usize = 128;
pub const MAX_KEYS: usize = 32;
pub const MAX_LABEL: usize = 8;
const TABLE_FIELDS: [&str; 15] = [
    "format",
    "version",
    "id",
    "rig",
    "name",
    "review",
    "teacher",
    "chosen",
    "sources",
    "neutral",
    "signs",
    "counting",
    "digits_count_to",
    "symbols",
    "teaching",
];
const SIGN_FIELDS: [&str; 16] = [
    "description",
    "mistake",
    "source",
    "typed",
    "like",
    "joints",
    "move",
    "contacts",
    "double",
    "keys",
    "path",
    "time",
    "fluent_time",
    "traces",
    "still",
    "not_in",
];
const VARIANT_FIELDS: [&str; 8] =
    ["description", "source", "share", "beside", "not_beside", "joints", "move", "contacts"];
const MAX_VARIANTS: usize = 4;
const KEY_FIELDS: [&str; 3] = ["like", "joints", "move"];

impl Table {
    /// Fails only if the file is no alphabet at all. A rule that has a fault is left out.
    pub fn read(bytes: &[u8], file: &str) -> Result<(Self, Vec<Fault>)> {
        let table = store::json::open(bytes, file, FORMAT, VERSION)?;
        let entries =
            table.get("signs").and_then(Value::as_object).filter(|signs| (1..=MAX_SIGNS).contains(&signs.len()));
        let entries =
            entries.ok_or_else(|| Error::at(file, format!("needs \"signs\": an object of 1 to {MAX_SIGNS} signs")))?;
        let mut reader = Reader { entries, faults: Faults::default() };
        let top = format!("{file}: ");
        reader.faults.fields(&table, &top, &TABLE_FIELDS);
        let name = reader.faults.text(&table, &top, "name").unwrap_or(file).to_owned();
        let review = reader.faults.text(&table, &top, "review").unwrap_or_default().to_owned();
        // Earlier versions took any value here.
        let sources = table.get("sources").and_then(Value::as_array).into_iter().flatten();
        let sources = sources.filter_map(|source| Some(source.as_str()?.to_owned())).collect();
        let teacher = reader.faults.text(&table, &top, "teacher").unwrap_or_default().to_owned();
        let (empty, place) = (Object::new().into(), format!("{top}neutral"));
        let neutral = reader.sign(String::new(), table.get("neutral").unwrap_or(&empty), place, &[]);
        if neutral.moves() {
            reader.faults.fault(&neutral.place, "must be still, so it can have no keys");
        }
        let mut signs = reader.signs(entries, &format!("{top}signs"), &["variants"]);
        let mut variants: Vec<Sign> =
            signs.iter().enumerate().flat_map(|(index, sign)| reader.variants(SignId(index), sign)).collect();
        if let Some(chosen) = table.get("chosen") {
            super::variant::choose(chosen, &format!("{top}chosen"), &mut signs, &mut variants, &mut reader.faults);
        }
        let teaching = Teaching::read(table.get("teaching"), &format!("{top}teaching"), &signs, &mut reader.faults);
        let (counting_from, place) = (signs.len(), format!("{top}counting"));
        if let Some(counting) = table.get("counting") {
            let counting = counting.as_object().filter(|signs| {
                signs.len() <= MAX_SIGNS
                    && signs.keys().all(|key| key.parse::<u32>().is_ok_and(|number| number.to_string() == *key))
            });
            if let Some(counting) = reader.faults.expect(
                counting,
                &place,
                format!("an object of at most {MAX_SIGNS} signs, each named by a whole number"),
            ) {
                signs.extend(reader.signs(counting, &place, &[]));
            }
        }
        let digits_count_to = table
            .get("digits_count_to")
            .and_then(|most| reader.faults.number(most, &inside(&top, "digits_count_to"), 0.0..=1e6))
            .unwrap_or_default() as u32;
        let (symbols_from, place) = (signs.len(), format!("{top}symbols"));
        if let Some(symbols) = table.get("symbols") {
            let is_symbol = |key: &String| key.chars().count() == 1 && !key.contains(char::is_alphanumeric);
            let symbols = symbols.as_object().filter(|signs| signs.len() <= MAX_SIGNS && signs.keys().all(is_symbol));
            let wanted = format!("an object of at most {MAX_SIGNS} signs, each named by one mark such as @");
            if let Some(symbols) = reader.faults.expect(symbols, &place, wanted) {
                signs.extend(reader.signs(symbols, &place, &[]));
            }
        }
        let variants_from = signs.len();
        signs.extend(variants);
        let id = reader.faults.text(&table, &top, "id").filter(|id| !id.trim().is_empty());
        let id = id.map_or_else(|| AlphabetId::of_name(&name), AlphabetId::new);
        let stated = table.get("rig").and_then(|rig| reader.written_for(rig, &inside(&top, "rig")));
        let faults = reader.faults.0;
        let fingerprint = store::fingerprint(&table.into());
        let written_for = stated.or(RELEASED.contains(&fingerprint).then_some(WrittenFor::BuiltIn));
        let is_ours = RELEASED.contains(&fingerprint)
            || id.built_in().and_then(|listing| listing.table()).is_some_and(|text| text.as_bytes() == bytes);
        let (source, own) = (file.into(), if is_ours { Vec::new().into() } else { Default::default() });
        Ok((
            Self {
                id,
                source,
                name,
                review,
                sources,
                teacher,
                written_for,
                fingerprint,
                neutral,
                teaching,
                signs,
                digits_count_to,
                counting_from,
                symbols_from,
                variants_from,
                own,
            },
            faults,
        ))
    }
}

struct Reader<'a> {
    entries: &'a Object,
    faults: Faults,
}

impl<'a> Reader<'a> {
    fn written_for(&mut self, rig: &Value, place: &str) -> Option<WrittenFor> {
        let found = match rig {
            Value::String(name) => name.eq_ignore_ascii_case("hand").then_some(WrittenFor::BuiltIn),
            Value::Object(rig) => {
                self.faults.fields(rig, place, &["hand"]);
                rig.get("hand").and_then(Value::as_str).map(|file| WrittenFor::File(file.replace('\\', "/").into()))
            }
            _ => None,
        };
        self.faults.expect(found, place, r#""hand" for the built-in hand, or {"hand": FILE}"#)
    }

    fn signs(&mut self, entries: &Object, place: &str, more_fields: &[&str]) -> Vec<Sign> {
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

    fn sign(&mut self, label: String, entry: &Value, place: String, more_fields: &[&str]) -> Sign {
        let empty = Object::new();
        let entry = self.faults.expect(entry.as_object(), &place, "an object with \"joints\"").unwrap_or(&empty);
        self.faults.fields(entry, &place, &[&SIGN_FIELDS, more_fields].concat());
        let (mut rules, mut contacts) = self.inherited(entry, &place);
        self.shape(entry, &place, &mut rules, &mut contacts);

        let keys = entry.get("keys").and_then(|keys| self.keys(keys, &inside(&place, "keys"))).unwrap_or_default();
        let path = self.faults.choice(entry, &place, "path", &Path::ALL);
        let [time, fluent_time] = ["time", "fluent_time"]
            .map(|field| entry.get(field).and_then(|time| self.faults.number(time, &inside(&place, field), 1.0..=5.0)));
        let still = entry
            .get("still")
            .and_then(|key| self.faults.number(key, &inside(&place, "still"), 1.0..=keys.len().max(1) as f32));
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
            traces: self.faults.choice(entry, &place, "traces", &Digit::ALL.map(|digit| (digit.name(), digit))),
            place,
        }
    }

    /// Each begins as its `sign` does.
    fn variants(&mut self, of: SignId, sign: &Sign) -> Vec<Sign> {
        let (entries, place) = (self.entries, inside(&sign.place, "variants"));
        let own = entries.iter().find(|(key, _)| label_of(key) == sign.label);
        let Some(variants) = own.and_then(|(_, entry)| entry.get("variants")) else { return Vec::new() };
        let variants = variants.as_object().filter(|variants| variants.len() <= MAX_VARIANTS);
        let variants = self.faults.expect(variants, &place, format!("an object of at most {MAX_VARIANTS} variants"));
        let read = |(name, entry): (&String, &Value)| {
            let (place, mut form) = (inside(&place, name), sign.clone());
            let entry = self.faults.expect(entry.as_object(), &place, "an object with \"joints\"")?;
            self.faults.fields(entry, &place, &VARIANT_FIELDS);
            form.rules.joints.iter_mut().for_each(|rule| rule.place = None);
            form.keys.iter_mut().flat_map(|key| &mut key.joints).for_each(|rule| rule.place = None);
            self.shape(entry, &place, &mut form.rules, &mut form.contacts);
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
            Some(Sign { place, description, variant: Some(variant), ..form })
        };
        variants.into_iter().flatten().filter_map(read).collect()
    }

    /// The pose and the contacts that `entry` has from the signs that it is like.
    fn inherited(&mut self, entry: &Object, place: &str) -> (Rules, Vec<Contact>) {
        let (mut rules, mut contacts, models) = (Rules::default(), Vec::new(), self.models(entry, place));
        // A model's own faults are reported where it stands.
        let found = self.faults.0.len();
        for model in models.iter().rev() {
            self.shape(model, place, &mut rules, &mut contacts);
        }
        self.faults.0.truncate(found);
        rules.joints.iter_mut().for_each(|rule| rule.place = None);
        (Rules { is_whole: !models.is_empty(), ..rules }, contacts)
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

    fn shape(&mut self, entry: &Object, place: &str, rules: &mut Rules, contacts: &mut Vec<Contact>) {
        self.rules(entry, place, rules);
        let Some(list) = entry.get("contacts") else { return };
        let place = inside(place, "contacts");
        *contacts = self.faults.list(Some(list), &place).iter().filter_map(|pair| self.contact(pair, &place)).collect();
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
                self.faults.fields(key, &place, &KEY_FIELDS);
                rules = self.inherited(key, &place).0;
                self.rules(key, &place, &mut rules);
            }
            rules
        };
        Some(keys.iter().enumerate().map(read).collect())
    }

    fn rules(&mut self, entry: &Object, place: &str, rules: &mut Rules) {
        if let Some(shift) = entry
            .get("move")
            .and_then(|shift| self.faults.numbers(shift, &inside(place, "move"), "[x, y, z] in millimeters", 1000.0))
        {
            rules.shift = Some(Vec3::from(shift) / 1000.0);
        }
        let Some(joints) = entry.get("joints") else { return };
        let place = inside(place, "joints");
        let wanted = format!("an object of at most {MAX_RULES} joint names");
        let joints = joints.as_object().filter(|joints| joints.len() <= MAX_RULES);
        for (joint, rule) in self.faults.expect(joints, &place, wanted).into_iter().flatten() {
            let place = inside(&place, joint);
            if let Some(rotation) = self.rotation(rule, &place) {
                rules.joints.push(Rule { joint: joint.clone(), rotation, place: Some(place) });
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
