//! A teacher's own way of signing, on the page: kept in her browser, and carried by her links.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::Controller;
use super::alphabets::built_in_table;
use crate::alphabet::{Alphabet, AlphabetId, Changes, SignId, Variant};
use crate::diagnostic::{Error, Result};
use crate::spell::Speller;
use crate::store::{Carrier, Storage, Versioned, escaped_name};

const FOLDER: &str = "signs";
/// What faults call a table that is not read from a file.
const NAME: &str = "the teacher's own signs";
/// In characters.
const LONGEST_TEACHER: usize = 40;

pub struct OwnSigns {
    storage: Rc<dyn Storage>,
    /// The changes that each alphabet is used with, and the same packed for a link.
    pub(super) in_use: HashMap<AlphabetId, (Changes, String)>,
    /// The alphabet whose changes came in a link. They are not stored, and never replace those that are.
    from_link: Option<AlphabetId>,
}

/// A letter that people make in several ways.
#[derive(Debug, Serialize)]
pub struct Ways {
    pub label: String,
    pub forms: Vec<Way>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Way {
    /// Of the sign to picture.
    pub name: String,
    /// The usual form has none.
    pub variant: Option<String>,
    pub description: String,
    pub is_chosen: bool,
}

impl OwnSigns {
    pub(super) fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, in_use: HashMap::new(), from_link: None }
    }

    fn file_of(id: &AlphabetId) -> String {
        format!("{FOLDER}/{}.json", escaped_name(id.as_str()))
    }

    fn read(&self, file: &str) -> Result<Changes> {
        Changes::from_json(&self.storage.read(file)?, &self.storage.place(file))
    }

    fn stored(&self, id: &AlphabetId) -> Result<Changes> {
        let file = Self::file_of(id);
        if self.storage.has(&file) { self.read(&file) } else { Ok(Changes::none(id.clone())) }
    }

    fn put(&mut self, changes: Changes) {
        self.in_use.remove(&changes.alphabet);
        if !changes.is_empty() {
            self.in_use.insert(changes.alphabet.clone(), (changes.clone(), changes.packed(Carrier::Link)));
        }
    }

    pub(super) fn alphabet(&self, id: &AlphabetId, speller: &Speller) -> Option<Result<Alphabet>> {
        self.in_use.get(id).map(|(changes, _)| changed_alphabet(changes, NAME, speller))
    }
}

/// On the `speller`'s rig. Changes mean nothing until the table that they change has been fetched.
fn changed_alphabet(changes: &Changes, name: &str, speller: &Speller) -> Result<Alphabet> {
    changes.alphabet.built_in().map(|_| built_in_table(&changes.alphabet)).transpose()?;
    changes.alphabet(name, Arc::clone(&speller.alphabet().rig))
}

impl Controller {
    /// The changes to the alphabet in use, and the same packed.
    pub fn own_signs(&self) -> Option<&(Changes, String)> {
        self.own_signs.in_use.get(&self.choices.alphabet)
    }

    pub fn are_signs_from_link(&self) -> bool {
        self.own_signs.from_link.as_ref() == Some(&self.choices.alphabet)
    }

    /// The changes to any alphabet, packed. Empty for none.
    #[cfg(feature = "web")]
    pub fn packed_signs(&self, id: &AlphabetId) -> &str {
        self.own_signs.in_use.get(id).map_or("", |(_, packed)| packed)
    }

    /// Takes up what is stored. Returns what could not be.
    pub(super) fn recall_own_signs(&mut self) -> Vec<String> {
        let own = &self.own_signs;
        let stored: Vec<_> = own.storage.list(FOLDER).iter().map(|file| own.read(file)).collect();
        let taken = stored.into_iter().map(|changes| {
            let changes = changes?;
            if changes.alphabet == self.choices.alphabet {
                return self.use_signs(changes);
            }
            self.own_signs.put(changes);
            Ok(())
        });
        taken
            .filter_map(Result::err)
            .map(|error| format!("your own signs are kept, but are not in use: {error}"))
            .collect()
    }

    pub(super) fn use_link_signs(&mut self, packed: &str) -> Result<()> {
        let changes =
            Changes::unpacked(packed, Carrier::Link).map_err(|cause| Error::new(format!("the link {cause}")))?;
        let is_others = self.own_signs.stored(&changes.alphabet).ok().as_ref() != Some(&changes);
        self.use_signs(changes)?;
        self.own_signs.from_link = is_others.then(|| self.choices.alphabet.clone());
        Ok(())
    }

    /// Turns to their alphabet. It changes nothing if it fails.
    fn use_signs(&mut self, changes: Changes) -> Result<()> {
        let alphabet = changed_alphabet(&changes, NAME, &self.speller)?;
        self.own_signs.from_link.take_if(|id| *id == changes.alphabet);
        self.own_signs.put(changes);
        self.use_speller(Speller::new(alphabet));
        Ok(())
    }

    fn keep_signs(&mut self, changes: Changes) -> Result<()> {
        let file = OwnSigns::file_of(&changes.alphabet);
        self.own_signs
            .stored(&changes.alphabet)
            .map_err(|cause| Error::new(format!("{cause}. It is kept as it is")))?;
        self.use_signs(changes.clone())?;
        let storage = &self.own_signs.storage;
        let kept = if changes.is_empty() { storage.remove(&file) } else { storage.write(&file, &changes.to_json()) };
        kept.map_err(|_| {
            Error::new("this browser will not store your signs. They last until the page closes, and in your links")
        })
    }

    /// Takes a table from the editor in place of any before it. Returns what `check` would say of its own signs.
    pub fn open_table(&mut self, bytes: &[u8], file: &str) -> Result<Vec<String>> {
        let mut changes = Changes::of_table(bytes, file)?;
        let teacher = self.table().teacher.clone();
        if changed_alphabet(&changes, file, &self.speller)?.table.teacher.is_empty() && !self.are_signs_from_link() {
            changes.set_teacher(&teacher);
        }
        self.keep_signs(changes)?;
        let (alphabet, table) = (self.speller.alphabet(), self.table());
        let of_sign = |&sign: &SignId| {
            alphabet
                .faults_of(Some(sign))
                .into_iter()
                .map(move |fault| format!("{}: {}", table[sign].label, fault.cause()))
        };
        Ok(table.own_signs().iter().flat_map(of_sign).collect())
    }

    /// Changes the teacher's own signs, even if a link's are on show.
    pub(super) fn change_signs(&mut self, change: impl FnOnce(&mut Changes)) -> Result<()> {
        let mut changes = self.teachers_changes(&self.choices.alphabet)?;
        change(&mut changes);
        self.keep_signs(changes)
    }

    /// Her own changes to an alphabet, and never a link's.
    pub(super) fn teachers_changes(&self, id: &AlphabetId) -> Result<Changes> {
        let own = self.own_signs.in_use.get(id).filter(|_| self.own_signs.from_link.as_ref() != Some(id));
        own.map_or_else(|| self.own_signs.stored(id), |(changes, _)| Ok(changes.clone()))
    }

    pub(super) fn name_teacher(&mut self, name: &str) -> Result<()> {
        self.change_signs(|changes| changes.set_teacher(&name.chars().take(LONGEST_TEACHER).collect::<String>()))
    }

    /// Goes back from a link's signs to those that are stored, and from those to the built-in ones.
    pub(super) fn drop_signs(&mut self) -> Result<()> {
        let (id, is_links) = (self.choices.alphabet.clone(), self.are_signs_from_link());
        if id.built_in().is_some() {
            return if is_links {
                self.use_signs(self.own_signs.stored(&id)?)
            } else {
                self.keep_signs(Changes::none(id))
            };
        }
        (!is_links).then(|| self.own_signs.storage.remove(&OwnSigns::file_of(&id))).transpose()?;
        self.edit(|choices| choices.alphabet = super::Choices::default().alphabet);
        self.own_signs.in_use.remove(&id);
        self.spellers.remove(&id);
        self.follow_comparison();
        Ok(())
    }

    pub fn ways(&self) -> Vec<Ways> {
        let table = self.table();
        let ways = |sign: SignId| {
            let way = |form: SignId, variant: Option<&Variant>| Way {
                name: table.name_of(form),
                variant: variant.map(|variant| variant.name.clone()).filter(|name| name != Variant::USUAL),
                description: table[form].description.clone(),
                is_chosen: variant.is_none_or(|variant| variant.is_chosen),
            };
            let mut forms: Vec<Way> = table.variants(sign).map(|(form, variant)| way(form, Some(variant))).collect();
            forms.extend(forms.iter().all(|form| !form.is_chosen).then(|| way(sign, None)));
            forms.sort_by_key(|form| form.variant.is_some());
            (forms.len() > 1).then(|| Ways { label: table[sign].label.clone(), forms })
        };
        table.letters().filter_map(ways).collect()
    }
}
