//! Lists that are kept by name. Each is stored as it was ticked and edited, so no later rule can change its words.

use std::rc::Rc;

use serde_json::Value;

use super::list::Review;
use crate::diagnostic::{Error, Result};
use crate::store::{self, Storage};

const FORMAT: &str = "fingerspell-list";
const VERSION: u64 = 1;
const FOLDER: &str = "lists";

pub struct KeptLists(pub Rc<dyn Storage>);

impl KeptLists {
    /// Case parts no two lists.
    fn file_of(title: &str) -> String {
        format!("{FOLDER}/{}.json", store::escaped_name(title))
    }

    /// Of those that can be read.
    pub fn titles(&self) -> Vec<String> {
        let mut titles: Vec<String> =
            self.0.list(FOLDER).iter().filter_map(|file| Some(self.read(file).ok()?.0)).collect();
        titles.sort_by_key(|title| title.to_lowercase());
        titles
    }

    /// Its title as it was kept, and its words.
    pub fn open(&self, title: &str) -> Result<(String, Review)> {
        self.read(&Self::file_of(title))
    }

    fn read(&self, file: &str) -> Result<(String, Review)> {
        let place = self.0.place(file);
        let document = store::json::parse(&self.0.read(file)?, &place, FORMAT, VERSION)?;
        let title = document.get("title").and_then(Value::as_str).unwrap_or_default().into();
        let review = serde_json::from_value(document.into())
            .map_err(|cause| Error::at(place, format!("is damaged: {cause}")))?;
        Ok((title, review))
    }

    /// It replaces a list of that title, but none that cannot be read.
    pub fn keep(&self, title: &str, review: &Review) -> Result<()> {
        if title.is_empty() {
            return Err(Error::new("give the list a title to keep it by"));
        }
        let file = Self::file_of(title);
        if self.0.has(&file) {
            self.read(&file)
                .map_err(|error| Error::new(format!("{error}. It is kept as it is; choose another title")))?;
        }
        let Review { groups, filters, items, .. } = review;
        let document = serde_json::json!({
            "format": FORMAT, "version": VERSION, "title": title, "groups": groups, "filters": filters, "items": items,
        });
        self.0
            .write(&file, &document.to_string())
            .map_err(|_| Error::new("this browser will not store the list; copy its link instead"))
    }

    pub fn remove(&self, title: &str) {
        _ = self.0.remove(&Self::file_of(title));
    }
}
