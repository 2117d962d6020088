//! Takes typed values out of JSON, and notes each that is amiss with its place.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::diagnostic::{Fault, suggestion};

pub type Object = Map<String, Value>;

#[derive(Default)]
pub struct Faults(pub Vec<Fault>);

/// The place of a field within `place`.
pub fn inside(place: &str, field: &str) -> String {
    format!("{place}{}{field}", if place.ends_with(' ') { "" } else { "." })
}

/// The word for a choice, in a list such as [`Faults::choice`] takes.
pub fn name_in<T: PartialEq>(choices: &[(&'static str, T)], choice: T) -> &'static str {
    choices.iter().find(|(_, other)| *other == choice).map_or("", |(name, _)| name)
}

impl Faults {
    pub fn fault(&mut self, place: &str, cause: impl std::fmt::Display) {
        self.0.push(Fault::new(place, cause));
    }

    /// Notes a fault if nothing was `found`.
    pub fn expect<T>(&mut self, found: Option<T>, place: &str, wanted: impl std::fmt::Display) -> Option<T> {
        if found.is_none() {
            self.fault(place, format!("must be {wanted}"));
        }
        found
    }

    /// A misspelt field would silently change a sign. Notes go in fields that begin with `_`.
    pub fn fields(&mut self, object: &Object, place: &str, known: &[&str]) {
        for field in object.keys().filter(|field| !known.contains(&field.as_str()) && !field.starts_with(['_', '$'])) {
            self.fault(&inside(place, field), format!("unknown field{}", suggestion(field, known.iter().copied())));
        }
    }

    pub fn text<'v>(&mut self, object: &'v Object, place: &str, field: &str) -> Option<&'v str> {
        self.expect(object.get(field)?.as_str(), &inside(place, field), "text in quotes")
    }

    pub fn choice<T: Copy>(&mut self, object: &Object, place: &str, field: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text(object, place, field)?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, choice)| choice);
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        self.expect(found, &inside(place, field), format!("one of {}", names.join(", ")))
    }

    pub fn number(&mut self, value: &Value, place: &str, range: RangeInclusive<f32>) -> Option<f32> {
        let found = value.as_f64().map(|number| number as f32).filter(|number| range.contains(number));
        self.expect(found, place, format!("a number from {} to {}, without quotes", range.start(), range.end()))
    }

    /// A list of numbers, none further from zero than `largest`.
    pub fn numbers<const N: usize>(
        &mut self,
        value: &Value,
        place: &str,
        meaning: &str,
        largest: f32,
    ) -> Option<[f32; N]> {
        let number = |item: &Value| item.as_f64().map(|number| number as f32).filter(|number| number.abs() <= largest);
        let found = value.as_array().and_then(|items| items.iter().map(number).collect::<Option<Vec<_>>>());
        self.expect(found.and_then(|found| found.try_into().ok()), place, format!("{meaning}, each within ±{largest}"))
    }

    /// An object of numbers, of which any that is absent is zero.
    pub fn named_numbers<const N: usize>(
        &mut self,
        object: &Object,
        place: &str,
        names: [&str; N],
        largest: f32,
    ) -> [f32; N] {
        self.fields(object, place, &names);
        names.map(|name| {
            object
                .get(name)
                .and_then(|value| self.number(value, &inside(place, name), -largest..=largest))
                .unwrap_or(0.0)
        })
    }

    #[cfg(feature = "app")]
    pub fn whole(&mut self, object: &Object, place: &str, field: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let found = object.get(field)?.as_f64().filter(|&number| f64::from(number as u32) == number);
        let wanted = format!("a whole number from {} to {}, without quotes", range.start(), range.end());
        self.expect(
            found.map(|number| number as u32).filter(|number| range.contains(number)),
            &inside(place, field),
            wanted,
        )
    }

    #[cfg(feature = "app")]
    pub fn flag(&mut self, object: &Object, place: &str, field: &str) -> Option<bool> {
        self.expect(object.get(field)?.as_bool(), &inside(place, field), "true or false, without quotes")
    }

    /// A list of objects, each with its place. An absent list is empty.
    #[cfg(feature = "app")]
    pub fn items<'v>(
        &mut self,
        value: Option<&'v Value>,
        place: &str,
        counts: RangeInclusive<usize>,
    ) -> Vec<(String, &'v Object)> {
        let items = value.map_or(Some(&[][..]), |value| value.as_array().map(Vec::as_slice));
        let wanted = format!("a list of {} to {} objects", counts.start(), counts.end());
        let items = self.expect(items.filter(|items| counts.contains(&items.len())), place, wanted).unwrap_or_default();
        let object = |(index, item): (usize, &'v Value)| {
            let place = format!("{place}[{index}]");
            self.expect(item.as_object(), &place, "an object").map(|object| (place, object))
        };
        items.iter().enumerate().filter_map(object).collect()
    }

    /// A field that is a list of at most `LONGEST_LIST` items. An absent one is empty.
    pub fn list<'v>(&mut self, value: Option<&'v Value>, place: &str) -> &'v [Value] {
        const LONGEST_LIST: usize = 256;
        let Some(value) = value else { return &[] };
        let items = value.as_array().filter(|items| items.len() <= LONGEST_LIST);
        self.expect(items, place, format!("a list of at most {LONGEST_LIST} items")).map_or(&[], Vec::as_slice)
    }

    pub fn texts<'v>(&mut self, value: Option<&'v Value>, place: &str) -> Vec<&'v str> {
        self.list(value, place)
            .iter()
            .filter_map(|item| self.expect(item.as_str(), place, "a list of texts in quotes"))
            .collect()
    }
}
