//! What a table says about teaching its signs.

use serde_json::Value;

use super::{Sign, SignId, label_of};
use crate::rig::Digit;
use crate::store::{Faults, Object, inside};

/// Signs in a lesson, where the table has no course of its own.
const LESSON: usize = 5;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "every build checks what a table has for learners"))]
pub struct Teaching {
    /// Picks the built-in word lists.
    pub language: String,
    /// The signs that each lesson brings in.
    pub course: Vec<Vec<SignId>>,
    pub look_alikes: Vec<LookAlikes>,
    /// Signs that only their context tells apart, such as O and 0.
    pub twins: Vec<Vec<SignId>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "every build checks what a table has for learners"))]
pub struct LookAlikes {
    pub signs: Vec<SignId>,
    /// The digits that decide between them.
    pub watch: Vec<Digit>,
    pub hint: String,
}

impl Teaching {
    pub(super) fn read(value: Option<&Value>, place: &str, signs: &[Sign], faults: &mut Faults) -> Self {
        let empty = Object::new();
        let entry = value.and_then(|value| faults.expect(value.as_object(), place, "an object")).unwrap_or(&empty);
        faults.fields(entry, place, &["language", "course", "look_alikes", "twins"]);
        let mut groups = |field| {
            let place = inside(place, field);
            faults
                .list(entry.get(field), &place)
                .iter()
                .map(|group| ids(Some(group), &place, signs, faults))
                .collect::<Vec<_>>()
        };
        let (mut course, twins) = (groups("course"), groups("twins"));
        course.retain(|lesson| !lesson.is_empty());
        if course.is_empty() {
            course = (0..signs.len()).map(SignId).collect::<Vec<_>>().chunks(LESSON).map(Vec::from).collect();
        }
        let within = inside(place, "look_alikes");
        let look_alikes = faults
            .list(entry.get("look_alikes"), &within)
            .iter()
            .filter_map(|group| LookAlikes::read(group, &within, signs, faults))
            .collect();
        Self {
            language: faults.text(entry, place, "language").unwrap_or("en").to_lowercase(),
            course,
            look_alikes,
            twins,
        }
    }

    #[cfg(feature = "controller")]
    pub fn are_twins(&self, a: SignId, b: SignId) -> bool {
        self.twins.iter().any(|twins| twins.contains(&a) && twins.contains(&b))
    }

    /// The group in which two signs are look-alikes.
    #[cfg(feature = "controller")]
    pub fn group_of(&self, a: SignId, b: SignId) -> Option<&LookAlikes> {
        self.look_alikes.iter().find(|group| group.signs.contains(&a) && group.signs.contains(&b))
    }

    /// The digits to light up where some signs are set side by side.
    #[cfg(feature = "controller")]
    pub fn deciding_digits(&self, signs: &[SignId]) -> &[Digit] {
        let group = self
            .look_alikes
            .iter()
            .find(|group| signs.len() > 1 && signs.iter().all(|sign| group.signs.contains(sign)));
        group.map_or(&[], |group| &group.watch)
    }
}

impl LookAlikes {
    fn read(value: &Value, place: &str, signs: &[Sign], faults: &mut Faults) -> Option<Self> {
        let entry = faults.expect(value.as_object(), place, "objects with \"signs\", \"watch\" and \"hint\"")?;
        faults.fields(entry, place, &["signs", "watch", "hint"]);
        let digit = |name: &str| Digit::ALL.into_iter().find(|digit| digit.name() == name);
        let names = faults.texts(entry.get("watch"), &inside(place, "watch")).into_iter();
        let watch = names
            .filter_map(|name| {
                faults.expect(digit(name), &inside(place, "watch"), "thumb, index, middle, ring or little")
            })
            .collect();
        let signs = ids(entry.get("signs"), &inside(place, "signs"), signs, faults);
        Some(Self { signs, watch, hint: faults.text(entry, place, "hint").unwrap_or_default().into() })
            .filter(|group| !group.signs.is_empty())
    }
}

fn ids(labels: Option<&Value>, place: &str, signs: &[Sign], faults: &mut Faults) -> Vec<SignId> {
    let id = |label: &str| signs.iter().position(|sign| sign.label == label_of(label)).map(SignId);
    faults
        .texts(labels, place)
        .into_iter()
        .filter_map(|label| faults.expect(id(label), place, format!("signs of this table, not \"{label}\"")))
        .collect()
}
