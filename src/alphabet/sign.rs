//! One entry of a table.

use glam::{Quat, Vec3};
use unicode_normalization::UnicodeNormalization;

use super::{Contact, Variant};
use crate::motion::Path;
use crate::rig::{Angles, Digit, HandRole};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "every build checks what a table has for learners"))]
pub struct Sign {
    /// In capitals and composed (NFC). It may be several letters.
    pub label: String,
    /// Where it stands in its file.
    pub place: String,
    pub description: String,
    /// What learners most often get wrong.
    pub mistake: String,
    /// What it rests on, if learners should know.
    pub source: String,
    /// What people type for it on a keyboard that lacks it, in capitals. Empty if there is nothing.
    pub typed: String,
    /// Words in which its letters only happen to meet, in capitals.
    pub not_in: Vec<String>,
    /// Its own pose, which each key changes.
    pub(super) rules: Rules,
    /// None for a still sign, or else two or more.
    pub(super) keys: Vec<Rules>,
    pub path: Path,
    /// Its time against a still letter's.
    pub time: f32,
    /// What its time is multiplied by in fluent spelling.
    pub fluent_time: f32,
    pub double: Double,
    pub contacts: Vec<Contact>,
    /// The other hand, if it takes two.
    pub base: Option<BaseHand>,
    /// The digit whose tip draws it.
    pub traces: Option<Digit>,
    /// The key that a picture of it shows.
    pub still: usize,
    /// What it is a variant of, if it is one.
    pub variant: Option<Variant>,
}

impl Sign {
    pub fn moves(&self) -> bool {
        !self.keys.is_empty()
    }

    /// Its contacts within one hand.
    pub fn contacts_of(&self, role: HandRole) -> &[Contact] {
        match role {
            HandRole::Active => &self.contacts,
            HandRole::Base => self.base.as_ref().map_or(&[], |base| &base.contacts),
        }
    }

    /// Its contacts of one hand with the other.
    pub fn between(&self) -> &[Contact] {
        self.base.as_ref().map_or(&[], |base| &base.between)
    }

    /// How many moves there are from key to key.
    #[cfg(feature = "render")]
    pub fn strokes(&self) -> usize {
        self.keys.len().saturating_sub(1)
    }
}

/// It is written as a right hand, and stays still while the sign is made.
#[derive(Clone, Debug, Default)]
pub struct BaseHand {
    pub(super) rules: Rules,
    pub contacts: Vec<Contact>,
    /// Each is a site on the active hand, and then one on this.
    pub between: Vec<Contact>,
}

/// Changes to a pose. Of two rules for one joint, the later counts.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// Whether it begins from rest, and not from the pose before it.
    pub is_whole: bool,
    pub joints: Vec<Rule>,
    /// Where the whole arm is moved to, in metres.
    pub shift: Option<Vec3>,
    /// Without a `shift`, how far it is moved from where it was.
    pub by: Vec3,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub joint: String,
    pub rotation: Rotation,
    /// Where it stands in its file. One that comes through `like` has none, since its faults are another sign's.
    pub place: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rotation {
    Anatomical(Angles),
    /// Added to the angles that the joint has so far.
    Further(Angles),
    /// In the axes of the rig's own Transform.
    InFile(Quat),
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
