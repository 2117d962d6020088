//! Choosing an alphabet: those that there are, what each rests on, and remembering the choice.

use std::sync::Arc;

use serde::Serialize;

use super::{Controller, Page, Setting};
use crate::alphabet::{Alphabet, AlphabetId, Listing, Table};
use crate::diagnostic::{Error, Result};
use crate::spell::{Speller, text};
use crate::store::one_of;

/// Characters of a text by which its script is judged, which the window does in every frame.
const JUDGED: usize = 500;

/// An alphabet as a picker names it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AlphabetName {
    pub id: AlphabetId,
    pub own_name: String,
    /// That of its own name, as a BCP 47 tag.
    pub language: String,
    /// In English.
    pub name: String,
}

/// How far an alphabet can be trusted.
#[derive(Debug, Serialize)]
pub struct Standing {
    #[serde(flatten)]
    pub names: AlphabetName,
    pub review: String,
    pub sources: Vec<String>,
}

impl AlphabetName {
    fn listed(Listing { id, name, own_name, language, .. }: &Listing) -> Self {
        Self { id: AlphabetId::new(id), own_name: own_name.clone(), language: language.clone(), name: name.clone() }
    }

    fn unlisted(id: &AlphabetId) -> Self {
        Self { id: id.clone(), own_name: id.to_string(), language: "en".into(), name: "A table of your own".into() }
    }

    pub(super) fn of(id: &AlphabetId) -> Self {
        id.built_in().map_or_else(|| Self::unlisted(id), Self::listed)
    }
}

impl Standing {
    pub(super) fn of(table: &Table) -> Self {
        let said = |text: &str, otherwise: &str| if text.trim().is_empty() { otherwise } else { text }.to_owned();
        let sources = table.own_note().into_iter().chain(table.sources.iter().cloned()).collect::<Vec<_>>();
        Self {
            names: AlphabetName { name: table.name.clone(), ..AlphabetName::of(&table.id) },
            review: said(&table.review, "This table does not say that any Deaf signer has reviewed it."),
            sources: if sources.is_empty() { vec!["This table names no source".into()] } else { sources },
        }
    }
}

impl Controller {
    /// The built-in ones, and then the user's own.
    pub fn alphabets(&self) -> Vec<AlphabetName> {
        let own = self.spellers.keys().chain([&self.choices.alphabet]);
        #[cfg(any(test, feature = "web"))]
        let own = own.chain(self.own_signs.in_use.keys());
        let mut own: Vec<&AlphabetId> = own.filter(|id| id.built_in().is_none()).collect();
        own.sort_unstable_by_key(|id| id.as_str());
        own.dedup();
        Listing::all().iter().map(AlphabetName::listed).chain(own.into_iter().map(AlphabetName::unlisted)).collect()
    }

    /// Of the alphabet in use.
    pub fn standing(&self) -> Standing {
        Standing::of(self.table())
    }

    /// An alphabet that has the letters of the text, where the one in use lacks them.
    pub fn suggested_alphabet(&self) -> Option<AlphabetName> {
        let track = &self.player().spelling().track;
        track.notice.as_ref().filter(|_| self.page == Page::Spell)?;
        let start: String = track.text.chars().take(JUDGED).collect();
        text::read(&start, self.table(), self.choices.style.notation()).ok()?.suggests.map(AlphabetName::listed)
    }

    /// Lets a table of the user's own be chosen, in place of any built-in one with its id.
    #[cfg(feature = "app")]
    pub fn offer_speller(&mut self, speller: Speller) {
        self.spellers.insert(speller.table().id.clone(), speller);
    }

    /// Has the alphabet in use remembered, though it may have come from a link or the command line.
    pub fn keep_alphabet(&mut self) {
        self.preferences.insist(Setting::Alphabet);
    }

    /// The id of an alphabet that is ready to use. On the page, that fails until its table has been fetched.
    pub(super) fn ready_alphabet(&mut self, name: &str) -> Result<AlphabetId> {
        let all = self.alphabets();
        let exact = all.iter().find(|known| known.id.as_str() == name).map(|known| known.id.clone());
        let id = exact.or_else(|| Listing::named(name).map(|listing| AlphabetId::new(&listing.id)));
        let id = id.ok_or_else(|| one_of(all.iter().map(|known| known.id.as_str())))?;
        if id != self.choices.alphabet {
            self.spellers.insert(id.clone(), self.speller_for(&id)?);
        }
        Ok(id)
    }

    pub(super) fn choose_alphabet(&mut self, name: &str) -> Result<()> {
        let id = self.ready_alphabet(name)?;
        self.edit(|choices| choices.alphabet = id);
        if self.assigned().is_none() {
            self.keep_alphabet();
        }
        Ok(())
    }

    pub(super) fn speller_for(&self, id: &AlphabetId) -> Result<Speller> {
        let open = || {
            #[cfg(any(test, feature = "web"))]
            if let Some(own) = self.own_signs.alphabet(id, &self.speller) {
                return own.map(Speller::new);
            }
            let (table, rig) = (built_in_table(id)?, Arc::clone(&self.speller.alphabet().rig));
            Alphabet::from_json(table.as_bytes(), &format!("{id}.json"), rig).map(Speller::new)
        };
        self.spellers.get(id).cloned().map_or_else(open, |known| self.on_worn_rig(known))
    }
}

/// Never a file that happens to have its name.
pub(super) fn built_in_table(id: &AlphabetId) -> Result<&'static str> {
    let listing = id.built_in().ok_or_else(|| Error::at(id.as_str(), "is no built-in alphabet"))?;
    listing.table().ok_or_else(|| Error::new(format!("the {} has not been loaded", listing.name)))
}
