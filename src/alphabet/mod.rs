//! A table of signs, and its fit to a rig.

mod catalog;
#[cfg(feature = "controller")]
mod changes;
mod contact;
mod faults;
mod fit;
mod id;
mod orthography;
#[cfg(feature = "render")]
mod own;
mod parts;
mod reader;
mod refit;
mod sign;
mod sign_reader;
mod table;
mod teaching;
#[cfg(test)]
#[cfg(feature = "app")]
pub(crate) mod tests;
mod variant;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use catalog::Listing;
#[cfg(feature = "controller")]
pub use changes::Changes;
pub use contact::Contact;
pub use id::{AlphabetId, PerSign, SignId};
pub use orthography::Orthography;
pub use sign::{Double, Sign, capital, label_of};
pub use sign_reader::MAX_LABEL;
pub use table::{Table, WrittenFor};
pub use teaching::Teaching;
pub use variant::Variant;
#[cfg(feature = "app")]
pub use {
    contact::Site,
    parts::Part,
    reader::{FORMAT, VERSION},
    sign_reader::MAX_KEYS,
};

use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::motion::Gesture;
use crate::rig::{HandRole, Hands, Rig};
use crate::store;

pub const MAX_BYTES: usize = 4 << 20;

/// A table of signs, made for one rig.
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub(crate) table: Arc<Table>,
    pub(crate) rig: Arc<Rig>,
    neutral: Form,
    forms: PerSign<Form>,
    /// The rig that the forms were written for, if this one has another shape.
    model: Option<Arc<Rig>>,
}

/// Solving a sign for another hand takes a while, so it waits until the sign is wanted.
#[derive(Clone, Debug)]
struct Form {
    written: Hands<Gesture>,
    solved: OnceLock<Hands<Gesture>>,
}

impl From<Hands<Gesture>> for Form {
    fn from(written: Hands<Gesture>) -> Self {
        Self { written, solved: OnceLock::new() }
    }
}

impl Alphabet {
    /// The American manual alphabet on the built-in hand.
    pub fn asl() -> Self {
        Self::open("asl", Rig::built_in()).expect("the built-in alphabet is tested")
    }

    /// A built-in alphabet by its name, or else a file, made for `rig`.
    pub fn open(name_or_path: impl AsRef<Path>, rig: impl Into<Arc<Rig>>) -> Result<Self> {
        let (alphabet, faults) = Self::open_leniently(name_or_path.as_ref(), rig.into())?;
        Error::if_any(faults).map(|()| alphabet)
    }

    /// As much of a table as can be read, with the faults of the rest.
    pub(crate) fn open_leniently(name_or_path: &Path, rig: Arc<Rig>) -> Result<(Self, Vec<Fault>)> {
        let (bytes, name) = find(name_or_path)?;
        Self::read(&bytes, &name, rig, name_or_path.parent())
    }

    /// Reads a table from memory; `name` stands for it in faults.
    pub fn from_json(bytes: &[u8], name: &str, rig: impl Into<Arc<Rig>>) -> Result<Self> {
        let (alphabet, faults) = Self::read(bytes, name, rig.into(), None)?;
        Error::if_any(faults).map(|()| alphabet)
    }

    fn read(bytes: &[u8], name: &str, rig: Arc<Rig>, folder: Option<&Path>) -> Result<(Self, Vec<Fault>)> {
        let (table, faults) = Table::read(bytes, name)?;
        Self::fit(table.into(), rig, folder).map(|(alphabet, of_fit)| (alphabet, [faults, of_fit].concat()))
    }

    #[cfg(feature = "app")]
    pub(crate) fn is_built_in(name: &Path) -> bool {
        listing_of(name).is_some()
    }

    /// The label of each sign that spells, in the table's order.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.table.letters().map(|sign| self.table[sign].label.as_str())
    }

    /// What each hand does in a sign, or in the neutral pose.
    pub(crate) fn form(&self, sign: Option<SignId>) -> &Hands<Gesture> {
        let Form { written, solved } = sign.map_or(&self.neutral, |sign| &self.forms[sign]);
        let Some(model) = &self.model else { return written };
        solved.get_or_init(|| refit::refit(written, &self.table.sign(sign).contacts, model, &self.rig))
    }

    /// What one hand does. A base hand that a sign does not use stays at neutral.
    pub(crate) fn gesture(&self, sign: Option<SignId>, role: HandRole) -> &Gesture {
        self.form(sign).get(role).unwrap_or_else(|| self.form(None).get(role).unwrap_or(&self.form(None).active))
    }
}

/// The built-in alphabet that a name stands for. A file of that name comes first, except for the two names that have
/// always been built in.
fn listing_of(name: &Path) -> Option<&'static Listing> {
    Listing::named(name.to_str()?).filter(|listing| ["asl", "dgs"].contains(&listing.id.as_str()) || !name.is_file())
}

/// A table's bytes, and its name in faults.
pub fn find(name_or_path: &Path) -> Result<(Vec<u8>, String)> {
    let name = name_or_path.display().to_string();
    if let Some(listing) = listing_of(name_or_path) {
        return find_built_in(listing);
    }
    if !name_or_path.exists() && !name.contains(['.', '/', '\\']) {
        let known: Vec<&str> = Listing::all().iter().map(|listing| listing.id.as_str()).collect();
        let (all, nearest) = (known.join(", "), suggestion(&name, known));
        return Err(Error::at(&name, format!("is neither a file nor a built-in alphabet ({all}){nearest}")));
    }
    Ok((store::read(name_or_path, MAX_BYTES)?, name))
}

pub fn find_built_in(listing: &Listing) -> Result<(Vec<u8>, String)> {
    let table = listing.table().ok_or_else(|| Error::at(&listing.name, "has not been loaded"))?;
    Ok((table.into(), format!("{}.json", listing.id)))
}
