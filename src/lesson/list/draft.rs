//! A list that is open to be looked over and changed.

use std::collections::HashMap;

use super::{Item, ListOptions, Review, Source};
use crate::diagnostic::Result;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// What faults call it.
    pub file: String,
    /// A kept list has none, and so cannot be read in another way.
    pub source: Option<Source>,
    pub options: ListOptions,
    pub review: Review,
    /// Each item as the rules gave it, before the user's changes.
    as_read: Vec<Item>,
    changes: Changes,
}

/// The sheet that an item is in, its text as it was read, and how many before it have the same.
type Key = (String, String, usize);

/// What was changed in earlier readings, which may have been of other sheets or columns.
#[derive(Clone, Debug, Default)]
struct Changes {
    /// The text and the tick.
    items: HashMap<Key, (String, bool)>,
    /// By sheet and group.
    filters: HashMap<(String, String), String>,
}

impl Draft {
    pub fn read(source: Source, options: ListOptions, file: &str) -> Result<Self> {
        let review = source.review(&options, file)?;
        Ok(Self {
            file: file.into(),
            source: Some(source),
            options,
            as_read: review.items.clone(),
            review,
            changes: Changes::default(),
        })
    }

    pub fn of_review(review: Review) -> Self {
        Self { review, ..Self::default() }
    }

    /// Takes over the ticks, edits and filters of an `earlier` reading, wherever the same thing was read.
    pub fn keep_changes(&mut self, earlier: &Self) {
        self.changes = earlier.changes();
        let (keys, sheet) = (self.keys(), self.review.layout.sheet.clone());
        for (key, item) in keys.iter().zip(&mut self.review.items) {
            if let Some(changed) = self.changes.items.get(key) {
                (item.text, item.ticked) = changed.clone();
            }
        }
        for ((_, group), value) in self.changes.filters.iter().filter(|((of, _), _)| *of == sheet) {
            _ = self.review.filter(group, value);
        }
    }

    fn changes(&self) -> Changes {
        let (mut changes, Review { items, groups, filters, layout, .. }) = (self.changes.clone(), &self.review);
        for ((key, read), now) in self.keys().into_iter().zip(&self.as_read).zip(items) {
            changes.items.remove(&key);
            changes.items.extend((read != now).then(|| (key, (now.text.clone(), now.ticked))));
        }
        let keyed = groups.iter().map(|group| (layout.sheet.clone(), group.clone()));
        changes.filters.extend(keyed.zip(filters.iter().cloned()));
        changes
    }

    fn keys(&self) -> Vec<Key> {
        let mut seen = HashMap::new();
        let key = |item: &Item| {
            let before = *seen.entry(item.text.clone()).and_modify(|count| *count += 1).or_insert(0);
            (self.review.layout.sheet.clone(), item.text.clone(), before)
        };
        self.as_read.iter().map(key).collect()
    }
}
