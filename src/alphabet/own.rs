//! Which signs of a table are a teacher's own, as against the built-in table of the same id.

use std::collections::HashMap;

use super::sign::{Rotation, Rules};
use super::{Sign, SignId, Table};
use crate::rig::Angles;

/// A note names this many signs, and counts the rest.
const MOST_NAMED: usize = 6;

impl Table {
    /// The signs that are made otherwise than in the built-in table, or that it lacks. A table with an id of its own
    /// has none: all of it is its author's, and its name says so.
    pub fn own_signs(&self) -> &[SignId] {
        self.own.get_or_init(|| {
            let usual = self.id.built_in().and_then(|listing| Self::read(listing.table()?.as_bytes(), "").ok());
            let Some((usual, _)) = usual else { return Vec::new() };
            let by_name: HashMap<String, &Sign> = usual.ids().map(|sign| (usual.name_of(sign), &usual[sign])).collect();
            let is_own =
                |&sign: &SignId| by_name.get(&self.name_of(sign)).is_none_or(|usual| !is_alike(usual, &self[sign]));
            self.ids().filter(is_own).collect()
        })
    }

    /// Whether a sign, or the one that it is a variant of, is the teacher's own.
    pub fn is_own(&self, form: SignId) -> bool {
        self.own_signs().contains(&self.main_form(form))
    }

    /// As in "Ms Rivera's way".
    pub fn whose_way(&self) -> String {
        match self.teacher.trim() {
            "" => "The teacher's own way".into(),
            teacher => format!("{teacher}'s way"),
        }
    }

    /// What stands wherever the table's hand is shown, if it has signs of a teacher's own. It names them all, and so
    /// tells nothing of a word that is being asked.
    pub fn own_note(&self) -> Option<String> {
        let labels: Vec<&str> = self.own_signs().iter().map(|&sign| self[sign].label.as_str()).collect();
        let (named, rest) = labels.split_at(labels.len().min(MOST_NAMED));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        (!named.is_empty()).then(|| format!("{}: {}{more}", self.whose_way(), named.join(", ")))
    }

    /// A sign's label, with a star if it is the teacher's own.
    #[cfg(feature = "classroom")]
    pub fn starred(&self, form: SignId) -> String {
        format!("{}{}", self[form].label, if self.is_own(form) { "*" } else { "" })
    }
}

fn is_alike(a: &Sign, b: &Sign) -> bool {
    /// Each joint's last whole rule, and what is added to it. A joint at rest has neither.
    fn joints(rules: &Rules) -> HashMap<&str, (Rotation, Angles)> {
        let (mut joints, rest) = (HashMap::new(), (Rotation::Anatomical(Angles::default()), Angles::default()));
        for rule in &rules.joints {
            let so_far = joints.entry(rule.joint.as_str()).or_insert(rest);
            *so_far = match rule.rotation {
                Rotation::Further(angles) => (so_far.0, so_far.1.plus(angles)),
                whole => (whole, rest.1),
            };
        }
        joints.retain(|_, rule| *rule != rest);
        joints
    }
    let place = |rules: &Rules| (rules.shift.unwrap_or_default(), rules.by);
    let is_same = |(a, b): (&Rules, &Rules)| place(a) == place(b) && joints(a) == joints(b);
    (a.keys.len(), a.path) == (b.keys.len(), b.path)
        && is_same((&a.rules, &b.rules))
        && a.base.is_some() == b.base.is_some()
        && a.base.iter().zip(&b.base).all(|(a, b)| is_same((&a.rules, &b.rules)))
        && a.keys.iter().zip(&b.keys).all(is_same)
}
