//! What a table says about teaching its signs.

use serde_json::Value;

use super::{Sign, label_of};
use crate::rig::Digit;
use crate::store::{Faults, Object, inside};

/// Signs in a lesson, where the table has no course of its own.
const LESSON: usize = 5;

/// Signs are given by their indices.
#[derive(Clone, Debug, Default)]
pub struct Teaching {
    /// Picks the built-in word lists.
    pub language: String,
    /// The signs that each lesson brings in.
    pub course: Vec<Vec<usize>>,
    pub look_alikes: Vec<LookAlikes>,
    /// Signs that only their context tells apart, such as O and 0.
    pub twins: Vec<Vec<usize>>,
}

#[derive(Clone, Debug)]
pub struct LookAlikes {
    pub signs: Vec<usize>,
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
                .map(|group| indices(Some(group), &place, signs, faults))
                .collect::<Vec<_>>()
        };
        let (mut course, twins) = (groups("course"), groups("twins"));
        course.retain(|lesson| !lesson.is_empty());
        if course.is_empty() {
            course = (0..signs.len()).collect::<Vec<_>>().chunks(LESSON).map(Vec::from).collect();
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

    pub fn are_twins(&self, a: usize, b: usize) -> bool {
        self.twins.iter().any(|twins| twins.contains(&a) && twins.contains(&b))
    }

    /// The group in which two signs are look-alikes.
    pub fn group_of(&self, a: usize, b: usize) -> Option<&LookAlikes> {
        self.look_alikes.iter().find(|group| group.signs.contains(&a) && group.signs.contains(&b))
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
        let signs = indices(entry.get("signs"), &inside(place, "signs"), signs, faults);
        Some(Self { signs, watch, hint: faults.text(entry, place, "hint").unwrap_or_default().into() })
            .filter(|group| !group.signs.is_empty())
    }
}

fn indices(labels: Option<&Value>, place: &str, signs: &[Sign], faults: &mut Faults) -> Vec<usize> {
    let index = |label: &str| signs.iter().position(|sign| sign.label == label_of(label));
    faults
        .texts(labels, place)
        .into_iter()
        .filter_map(|label| faults.expect(index(label), place, format!("signs of this table, not \"{label}\"")))
        .collect()
}
