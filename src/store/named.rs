//! The words that stand for choices in files and links.

use crate::diagnostic::Error;
#[cfg(feature = "controller")]
use crate::diagnostic::Result;

/// A choice that is stored as a word. The words are written out, since stored files must outlive any renaming of a
/// variant or of a flag's value.
pub trait Named: Copy + PartialEq + 'static {
    /// Every value with its word, in the order in which they are offered.
    const NAMES: &[(&str, Self)];
    /// Other words that are read, and never written.
    #[cfg(feature = "controller")]
    const ALIASES: &[(&str, Self)] = &[];

    fn name(self) -> &'static str {
        super::name_in(Self::NAMES, self)
    }

    /// The value for a word in any case.
    #[cfg(feature = "controller")]
    fn named(word: &str) -> Result<Self> {
        let found = Self::NAMES.iter().chain(Self::ALIASES).find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).ok_or_else(|| one_of(Self::NAMES.iter().map(|(name, _)| *name)))
    }
}

/// The refusal of a word that is none of the `known`.
pub fn one_of<'a>(known: impl IntoIterator<Item = &'a str>) -> Error {
    Error::new(format!("expected one of {}", Vec::from_iter(known).join(", ")))
}
