//! A table of signs, and its fit to a rig.

mod catalog;
#[cfg(feature = "controller")]
mod changes;
mod contact;
pub(crate) mod document;
mod faults;
mod fit;
mod id;
mod likeness;
mod meeting;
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
#[cfg(test)]
#[cfg(feature = "app")]
mod two_hand_tests;
mod variant;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use catalog::Listing;
#[cfg(feature = "controller")]
pub use changes::Changes;
pub use contact::Contact;
#[cfg(feature = "controller")]
pub use contact::Site;
pub use id::{AlphabetId, PerSign, SignId};
pub use orthography::Orthography;
#[cfg(feature = "controller")]
pub use reader::{FORMAT, VERSION};
pub use sign::{Double, Sign, capital, label_of};
pub use sign_reader::MAX_LABEL;
pub use table::{Table, WrittenFor};
pub use teaching::Teaching;
pub use variant::Variant;
#[cfg(feature = "app")]
pub use {meeting::Touches, parts::Part, sign_reader::MAX_KEYS};

use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::motion::{Gesture, HandPose};
use crate::rig::{Angles, HandRole, Hands, Rig, Role};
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
    /// Whether the hands are brought together where a sign says that they touch.
    makes_contacts: bool,
    /// The base hand at rest, for a table whose neutral pose has none.
    lowered: OnceLock<Gesture>,
}

/// Solving a sign for another hand takes a while, so it waits until the sign is wanted.
#[derive(Clone, Debug)]
struct Form {
    written: Hands<Gesture>,
    solved: OnceLock<Hands<Gesture>>,
    /// What a character's flesh fails to do in it, if anything.
    shortfall: OnceLock<Option<String>>,
}

impl From<Hands<Gesture>> for Form {
    fn from(written: Hands<Gesture>) -> Self {
        Self { written, solved: OnceLock::new(), shortfall: OnceLock::new() }
    }
}

impl Alphabet {
    /// Metres by which a base hand is moved so as to stand beside an active hand that is in its usual place.
    pub(crate) const ASIDE: glam::Vec3 = glam::Vec3::new(-0.22, 0.0, 0.0);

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
        let Form { written, solved, .. } = sign.map_or(&self.neutral, |sign| &self.forms[sign]);
        if self.model.is_none() && !(self.makes_contacts && written.base.is_some()) {
            return written;
        }
        solved.get_or_init(|| {
            let (sign, model) = (self.table.sign(sign), self.model.as_deref());
            let shaped = Hands::roles(written.base.is_some()).map(|&role| {
                let gesture = written.get(role).unwrap_or(&written.active);
                model.map_or(gesture.clone(), |model| refit::refit(gesture, sign.contacts_of(role), model, &self.rig))
            });
            meeting::bring_together(shaped, sign, &self.rig, model.map(|model| (model, written)))
        })
    }

    /// What one hand does. A base hand that a sign does not use stays at neutral.
    pub(crate) fn gesture(&self, sign: Option<SignId>, role: HandRole) -> &Gesture {
        let lowered = || self.lowered.get_or_init(|| self.lower(self.form(None).active.first()));
        self.form(sign).get(role).or_else(|| self.form(None).get(role)).unwrap_or_else(lowered)
    }

    /// A base hand beside the active one's place, with its forearm laid forward below the picture.
    fn lower(&self, neutral: &HandPose) -> Gesture {
        let mut pose = neutral.clone().shifted(Self::ASIDE);
        pose.rotations[self.rig.joint(Role::Elbow)] = Angles([78.0, 0.0, 0.0]).rotation();
        Gesture { keys: vec![pose], path: Default::default() }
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
