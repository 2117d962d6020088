//! The built-in alphabets, as far as they are known before a table is read.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::store;

/// An entry of `poses/index.json`, which a test holds to the tables.
#[derive(Debug, Deserialize)]
#[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "only a picker shows all of it"))]
pub struct Listing {
    pub id: String,
    pub name: String,
    /// In its own language.
    pub own_name: String,
    /// As a BCP 47 tag.
    pub language: String,
    /// Every letter of its labels.
    pub letters: String,
}

static LISTINGS: LazyLock<Vec<Listing>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../poses/index.json")).expect("the index is tested"));

impl Listing {
    /// The default comes first.
    pub fn all() -> &'static [Self] {
        &LISTINGS
    }

    /// By its id, in any case.
    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|listing| listing.id.eq_ignore_ascii_case(id))
    }

    /// The text of its table.
    pub fn table(&self) -> Option<&'static str> {
        store::bundled(&format!("poses/{}.json", self.id))
    }
}
