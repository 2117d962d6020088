//! The Alphabet page: each sign, and its look-alikes.

use std::sync::Arc;

use super::{Controller, Page};
use crate::alphabet::{MAX_LABEL, SignId, Table};
use crate::diagnostic::Result;
use crate::lesson::Entry;
use crate::spell::Notation;

pub struct Study {
    /// `None` only in a table that has no sign.
    sign: Option<SignId>,
    /// The group of look-alikes that is set side by side in place of the hand, among the table's.
    pub group: Option<usize>,
    /// The last keys, which together may name a sign of several letters.
    typed: String,
    table: Arc<Table>,
}

impl Study {
    pub(super) fn new(table: &Arc<Table>) -> Self {
        Self { sign: table.letters().next(), group: None, typed: String::new(), table: Arc::clone(table) }
    }

    pub fn sign(&self) -> Option<SignId> {
        self.sign
    }

    /// The sign on show, or the one whose variant is.
    pub fn main_sign(&self) -> Option<SignId> {
        self.sign.map(|sign| self.table.main_form(sign))
    }

    /// That sign and its variants, if it has any.
    #[cfg(feature = "app")]
    pub fn forms(&self) -> Vec<SignId> {
        let Some(sign) = self.main_sign() else { return Vec::new() };
        let forms: Vec<SignId> = [sign].into_iter().chain(self.table.variants(sign).map(|(form, _)| form)).collect();
        if forms.len() > 1 { forms } else { Vec::new() }
    }

    /// In another table, on the sign of the same name if that has one.
    pub(super) fn carried_to(&self, table: &Arc<Table>, notation: Notation) -> Self {
        let mut study = Self::new(table);
        study.sign = self.sign.and_then(|sign| table.named(&self.table.name_of(sign))).or(study.sign);
        study.leave_hidden_sign(notation);
        study
    }

    /// Goes to the first sign from one that is no longer offered. Returns whether it did.
    pub(super) fn leave_hidden_sign(&mut self, notation: Notation) -> bool {
        let is_hidden = self.main_sign().is_some_and(|own| offered(&self.table, notation).all(|sign| sign != own));
        if is_hidden {
            self.sign = self.table.letters().next();
        }
        is_hidden
    }

    /// The sign that the last keys spell, or else the first that would spell this one.
    pub(super) fn sign_for_key(&mut self, key: &str) -> Option<SignId> {
        let keys: Vec<char> = self.typed.chars().chain(key.chars()).collect();
        self.typed = keys[keys.len().saturating_sub(MAX_LABEL)..].iter().collect();
        let named = self
            .typed
            .char_indices()
            .find_map(|(at, _)| self.table.named(&self.typed[at..]).filter(|&sign| !self.table.is_counting(sign)));
        named.or_else(|| Entry::new(key, &self.table, Notation::default()).ok()?.signs.first().copied())
    }
}

/// Symbols can be looked up even while texts are spelled without them.
fn offered(table: &Table, notation: Notation) -> impl Iterator<Item = SignId> + use<> {
    Notation { symbols: true, ..notation }.signs(table)
}

impl Controller {
    /// The signs that the page offers.
    pub fn offered_signs(&self) -> impl Iterator<Item = SignId> + use<> {
        offered(self.table(), self.choices.style.notation())
    }

    pub(super) fn show_subject(&mut self) {
        if self.page == Page::Alphabet {
            let style = &self.choices.style;
            self.hand.player.begin(self.speller.isolated(self.study.sign.as_slice(), style.hand, style.signer), true);
        }
    }

    pub(super) fn show_sign(&mut self, sign: Option<SignId>) -> Result<()> {
        let is_offered = |&sign: &SignId| self.offered_signs().any(|offered| offered == self.table().main_form(sign));
        self.study.sign = Some(sign.filter(is_offered).ok_or_else(Self::no_such_sign)?);
        self.study.group = None;
        self.show_subject();
        Ok(())
    }

    /// The group of look-alikes that the sign on show is in, or else the first.
    #[cfg(feature = "app")]
    pub fn nearest_group(&self) -> usize {
        let main = self.study.main_sign();
        let mut groups = self.table().teaching.look_alikes.iter();
        groups.position(|group| main.is_some_and(|main| group.signs.contains(&main))).unwrap_or(0)
    }

    pub(super) fn open_group(&mut self, group: Option<usize>) {
        self.study.group = group.filter(|&group| group < self.table().teaching.look_alikes.len());
    }

    pub(super) fn step_study(&mut self, forward: bool) {
        let stepped = |at: usize, count: usize| (at + if forward { 1 } else { count.max(1) - 1 }) % count.max(1);
        if let Some(group) = self.study.group {
            return self.open_group(Some(stepped(group, self.table().teaching.look_alikes.len())));
        }
        let signs: Vec<SignId> = self.offered_signs().collect();
        let at = signs.iter().position(|&sign| Some(sign) == self.study.main_sign()).unwrap_or(0);
        _ = self.show_sign(signs.get(stepped(at, signs.len())).copied());
    }
}
