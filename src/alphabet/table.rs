//! A table of signs as its file has them. It knows joints by name only, so one table serves any number of rigs.

use std::ops::Index;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::{AlphabetId, Double, Orthography, PerSign, Sign, SignId, Teaching, Variant};

#[derive(Debug)]
#[cfg_attr(
    not(any(feature = "app", feature = "web")),
    expect(dead_code, reason = "every build checks all of a table, and only the program and the page use all of it")
)]
pub struct Table {
    pub id: AlphabetId,
    /// Names the file in faults.
    pub source: String,
    pub name: String,
    /// Who has checked the table, in its own words.
    pub review: String,
    /// Where its forms come from, and what it leaves out.
    pub sources: Vec<String>,
    /// Whose own signs it has, if it says.
    pub teacher: String,
    /// The rig that its angles were written for, if it says.
    pub written_for: Option<WrittenFor>,
    /// It changes with anything in the file but its layout.
    pub fingerprint: u64,
    pub neutral: Sign,
    pub orthography: Orthography,
    pub teaching: Teaching,
    /// Up to this, a number with no counting form of its own is counted by its digits.
    pub digits_count_to: u32,
    /// Whether most of its signs take two hands. Both are then up throughout.
    pub has_two_hands: bool,
    /// The signs that spell, then the counting forms of numbers, the symbols, and all variants.
    pub(super) signs: Vec<Sign>,
    pub(super) counting_from: usize,
    pub(super) symbols_from: usize,
    pub(super) variants_from: usize,
    /// Those that are a teacher's own, once they have been asked for.
    pub(super) own: OnceLock<Vec<SignId>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenFor {
    BuiltIn,
    /// As the table has it, which is from the table's own folder.
    File(PathBuf),
}

impl Table {
    /// Every sign, without their variants.
    pub fn ids(&self) -> impl Iterator<Item = SignId> + Clone + use<> {
        (0..self.variants_from).map(SignId)
    }

    /// Every sign and every variant.
    pub fn forms(&self) -> impl Iterator<Item = SignId> + Clone + use<> {
        (0..self.signs.len()).map(SignId)
    }

    pub fn variants(&self, sign: SignId) -> impl Iterator<Item = (SignId, &Variant)> {
        let all = self.forms().skip(self.variants_from).filter_map(|id| Some((id, self[id].variant.as_ref()?)));
        all.filter(move |(_, variant)| variant.of == sign)
    }

    /// The sign that `form` is a variant of, or else `form` itself.
    pub fn main_form(&self, form: SignId) -> SignId {
        self[form].variant.as_ref().map_or(form, |variant| variant.of)
    }

    /// The signs that spell: letters and digits, without the counting forms.
    pub fn letters(&self) -> impl Iterator<Item = SignId> + Clone + use<> {
        (0..self.counting_from).map(SignId)
    }

    pub fn counting_forms(&self) -> impl Iterator<Item = SignId> + Clone + use<> {
        (self.counting_from..self.symbols_from).map(SignId)
    }

    pub fn symbols(&self) -> impl Iterator<Item = SignId> + Clone + use<> {
        (self.symbols_from..self.variants_from).map(SignId)
    }

    #[cfg(feature = "controller")]
    pub fn is_symbol(&self, sign: SignId) -> bool {
        (self.symbols_from..self.variants_from).contains(&sign.0)
    }

    /// What heads a sign's part of a chart. Letters and digits need nothing.
    #[cfg(feature = "controller")]
    pub fn section(&self, sign: SignId) -> Option<&'static str> {
        self.is_counting(sign).then_some("Counting").or(self.is_symbol(sign).then_some("Symbols"))
    }

    pub fn is_counting(&self, sign: SignId) -> bool {
        (self.counting_from..self.symbols_from).contains(&sign.0)
    }

    /// The sign that counts to `number`.
    pub fn counting_form(&self, number: &str) -> Option<SignId> {
        self.counting_forms().find(|&sign| self[sign].label == number)
    }

    /// The first sign with a label, as an answer's record has it.
    #[cfg(feature = "controller")]
    pub fn labelled(&self, label: &str) -> Option<SignId> {
        self.ids().find(|&sign| self[sign].label == label)
    }

    /// What a link calls a sign. A counting form shares its label with a digit, so it has a `#` before it. A variant
    /// has its own name after a `/`.
    pub fn name_of(&self, sign: SignId) -> String {
        let variant = self[sign].variant.as_ref().map(|variant| format!("/{}", variant.name)).unwrap_or_default();
        format!("{}{}{variant}", if self.is_counting(sign) { "#" } else { "" }, self[sign].label)
    }

    /// The sign with a name, in any case.
    #[cfg(feature = "controller")]
    pub fn named(&self, name: &str) -> Option<SignId> {
        let name = super::label_of(name);
        let is_named =
            |&sign: &SignId| name.contains(&self[sign].label) && super::label_of(&self.name_of(sign)) == name;
        self.forms().find(is_named)
    }

    /// The sign that stands where `sign` did in an earlier state of this table, or else the last.
    #[cfg(feature = "app")]
    pub fn nearest(&self, sign: SignId) -> Option<SignId> {
        Some(SignId(sign.0.min(self.variants_from.checked_sub(1)?)))
    }

    /// Whether a sign slides aside when it is doubled. Where there are two hands, they keep their places.
    pub fn slides(&self, sign: SignId) -> bool {
        self[sign].double == Double::Slide && self[sign].base.is_none() && !self.has_two_hands
    }

    /// A sign, or the neutral pose.
    pub fn sign(&self, sign: Option<SignId>) -> &Sign {
        sign.map_or(&self.neutral, |sign| &self[sign])
    }

    pub fn per_sign<T>(&self, make: impl FnMut(SignId) -> T) -> PerSign<T> {
        PerSign(self.forms().map(make).collect())
    }
}

impl Index<SignId> for Table {
    type Output = Sign;

    fn index(&self, sign: SignId) -> &Sign {
        &self.signs[sign.0]
    }
}
