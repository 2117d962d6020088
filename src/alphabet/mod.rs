//! The pose table: what each sign is, as rules on a rig's joints.

mod contact;
mod faults;
mod reader;
mod refit;
mod teaching;

use std::path::Path;
use std::sync::Arc;

pub use contact::{Contact, Site};
pub use reader::{FORMAT, MAX_KEYS, MAX_LABEL};
pub use teaching::Teaching;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Error, Fault, Result, suggestion};
use crate::motion::{Gesture, HandPose};
use crate::rig::{Digit, Rig};
use crate::store;

const MAX_BYTES: usize = 4 << 20;
pub const BUILT_IN: [(&str, &str); 2] =
    [("asl", include_str!("../../poses/asl.json")), ("dgs", include_str!("../../poses/dgs.json"))];

/// A table of signs, made for one rig.
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub(crate) rig: Arc<Rig>,
    /// Names the file in faults.
    pub(crate) source: String,
    pub(crate) name: String,
    /// Who has checked the table, in its own words.
    pub(crate) review: String,
    pub(crate) neutral: Sign,
    /// The signs that spell, and after them the counting forms of numbers.
    pub(crate) signs: Vec<Sign>,
    /// Where the counting forms begin.
    pub(crate) counting_from: usize,
    pub(crate) teaching: Teaching,
}

#[derive(Clone, Debug)]
pub struct Sign {
    /// In capitals and composed (NFC). It may be several letters.
    pub label: String,
    /// Where it stands in its file.
    pub place: String,
    pub description: String,
    /// What learners most often get wrong.
    pub mistake: String,
    /// Words in which its letters only happen to meet, in capitals.
    pub not_in: Vec<String>,
    pub gesture: Gesture,
    /// Its time against a still letter's.
    pub time: f32,
    pub double: Double,
    pub contacts: Vec<Contact>,
    /// The digit whose tip draws it.
    pub traces: Option<Digit>,
    /// The key that a picture of it shows.
    pub still: usize,
}

/// How a sign shows that it is made again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Double {
    #[default]
    Slide,
    Bounce,
}

impl Double {
    pub const ALL: [(&str, Self); 2] = [("slide", Self::Slide), ("bounce", Self::Bounce)];
}

impl Sign {
    pub fn pose(&self) -> &HandPose {
        self.gesture.first()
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
        Self::read(&bytes, &name, rig, BUILT_IN.iter().any(|(_, table)| table.as_bytes() == bytes))
    }

    pub(crate) fn is_built_in(name: &Path) -> bool {
        BUILT_IN.iter().any(|(known, _)| name.as_os_str().eq_ignore_ascii_case(known))
    }

    /// A user's own table may have been written for the user's own sphere rig, and is then left as it is.
    pub(crate) fn read(bytes: &[u8], name: &str, rig: Arc<Rig>, is_built_in: bool) -> Result<(Self, Vec<Fault>)> {
        let (mut alphabet, faults) = reader::read(bytes, name, rig)?;
        if is_built_in || alphabet.rig.character.is_some() {
            alphabet.refit();
        }
        Ok((alphabet, faults))
    }

    /// Reads a table from memory; `name` stands for it in faults.
    pub fn from_json(bytes: &[u8], name: &str, rig: impl Into<Arc<Rig>>) -> Result<Self> {
        let (alphabet, faults) = Self::read(bytes, name, rig.into(), false)?;
        Error::if_any(faults).map(|()| alphabet)
    }

    /// The label of each sign that spells, in the table's order.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.signs[..self.counting_from].iter().map(|sign| sign.label.as_str())
    }

    /// A sign by its index, or the neutral pose.
    pub(crate) fn sign(&self, place: Option<usize>) -> &Sign {
        place.map_or(&self.neutral, |sign| &self.signs[sign])
    }

    /// The index of the sign that counts to `number`.
    pub(crate) fn counting_form(&self, number: &str) -> Option<usize> {
        (self.counting_from..self.signs.len()).find(|&sign| self.signs[sign].label == number)
    }
}

/// A table's bytes, and its name in faults.
pub fn find(name_or_path: &Path) -> Result<(Vec<u8>, String)> {
    let name = name_or_path.display().to_string();
    if let Some((known, table)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
        return Ok((table.as_bytes().into(), format!("{known}.json")));
    }
    if !name_or_path.exists() && !name.contains(['.', '/', '\\']) {
        let known = BUILT_IN.map(|(known, _)| known);
        let cause =
            format!("is neither a file nor a built-in alphabet ({}){}", known.join(", "), suggestion(&name, known));
        return Err(Error::at(&name, cause));
    }
    Ok((store::read(name_or_path, MAX_BYTES)?, name))
}

/// A label or a word as the table keeps it: in capitals, and composed.
pub fn label_of(key: &str) -> String {
    key.trim().nfc().map(capital).collect()
}

/// A letter in capitals, unless that would make two letters of it, as with ß.
pub fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    match (letter, capitals.next(), capitals.next()) {
        ('ẞ', ..) => 'ß',
        (_, Some(capital), None) => capital,
        _ => letter,
    }
}
