//! What tells one alphabet, and one sign, from another.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Listing;

/// What progress, links and decks know an alphabet by. It stays the same when the table is renamed or corrected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AlphabetId(String);

impl AlphabetId {
    pub fn new(id: &str) -> Self {
        Self(id.into())
    }

    #[cfg(feature = "controller")]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The built-in alphabet that has it.
    pub fn built_in(&self) -> Option<&'static Listing> {
        Listing::all().iter().find(|listing| listing.id == self.0)
    }

    /// The id of a table that states none, and of answers that version 1 recorded under a table's name.
    pub fn of_name(name: &str) -> Self {
        Self::new(match name {
            "American manual alphabet" => "asl",
            "German manual alphabet (DGS)" => "dgs",
            own => own,
        })
    }
}

impl fmt::Display for AlphabetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A sign of one table, which alone gives them out. They sort in the table's order. What is stored or sent to the
/// page is a sign's name, never this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SignId(pub(super) usize);

/// One of something for each sign of a table.
#[derive(Clone, Debug)]
pub struct PerSign<T>(pub(super) Vec<T>);

impl<T> Index<SignId> for PerSign<T> {
    type Output = T;

    fn index(&self, sign: SignId) -> &T {
        &self.0[sign.0]
    }
}

impl<T> IndexMut<SignId> for PerSign<T> {
    fn index_mut(&mut self, sign: SignId) -> &mut T {
        &mut self.0[sign.0]
    }
}
