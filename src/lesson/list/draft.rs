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
}

impl Draft {
    pub fn read(source: Source, options: ListOptions, file: &str) -> Result<Self> {
        let review = source.review(&options, file)?;
        Ok(Self { file: file.into(), source: Some(source), options, as_read: review.items.clone(), review })
    }

    pub fn of_review(review: Review) -> Self {
        Self { review, ..Self::default() }
    }

    /// Takes over the ticks, edits and filters of an `earlier` reading, wherever the same thing was read.
    pub fn keep_changes(&mut self, earlier: &Self) {
        let changed = earlier.as_read.iter().zip(&earlier.review.items).filter(|(read, now)| read != now);
        let changed: HashMap<_, _> = changed.map(|(read, now)| (&read.text, now)).collect();
        for item in &mut self.review.items {
            if let Some(now) = changed.get(&item.text) {
                (item.text, item.ticked) = (now.text.clone(), now.ticked);
            }
        }
        for (group, value) in earlier.review.groups.iter().zip(&earlier.review.filters) {
            _ = self.review.filter(group, value);
        }
    }
}
