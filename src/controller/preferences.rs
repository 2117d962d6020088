//! The choices that are remembered between runs. Exports never read them, so a command gives the same file anywhere.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{Choices, Setting};
use crate::alphabet::AlphabetId;
use crate::diagnostic::{Error, Fault, Result};
use crate::store::{self, Object, Storage};

const VERSION: u64 = 1;
const ALPHABET: Field = ("alphabet", Setting::Alphabet, Kind::Word);

/// What a front end remembers, and where.
pub struct Format {
    file: &'static str,
    name: &'static str,
    fields: &'static [Field],
    /// Whether a field that cannot be read is passed over. It stays as it is stored, and the others are still saved.
    skips_bad_fields: bool,
}

/// Its key in the file, what it holds, and how.
type Field = (&'static str, Setting, Kind);

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "the page stores only words"))]
enum Kind {
    Word,
    Number,
    Flag,
    /// It is true where its setting is off.
    OppositeFlag,
}

#[cfg(feature = "app")]
pub const OF_WINDOW: Format = Format {
    file: "settings.json",
    name: "fingerspell-settings",
    skips_bad_fields: false,
    fields: &[
        ALPHABET,
        ("speed", Setting::Speed, Kind::Number),
        ("hand", Setting::Hand, Kind::Word),
        ("ease", Setting::Ease, Kind::Word),
        ("manner", Setting::Manner, Kind::Word),
        ("numbers", Setting::Numbers, Kind::Word),
        ("symbols", Setting::Symbols, Kind::Flag),
        ("view", Setting::View, Kind::Word),
        ("look", Setting::Look, Kind::Word),
        ("tone", Setting::Tone, Kind::Word),
        ("quality", Setting::Quality, Kind::Word),
        ("background", Setting::Background, Kind::Word),
        ("caption", Setting::Caption, Kind::Flag),
        ("learner", Setting::Learner, Kind::Word),
        ("drill", Setting::Drill, Kind::Word),
        ("count", Setting::Count, Kind::Number),
        ("max_length", Setting::MaxLength, Kind::Number),
        ("drill_speed", Setting::DrillSpeed, Kind::Number),
        ("new_signers", Setting::NewSigners, Kind::Flag),
        ("showings", Setting::Showings, Kind::Number),
        ("table", Setting::TableFile, Kind::Word),
        ("adapts", Setting::FixedSpeed, Kind::OppositeFlag),
    ],
};

/// Only what belongs to a person and not to a lesson, which a link must give alike to everyone. The alphabet is
/// therefore for the site's bare address alone.
#[cfg(any(test, feature = "web"))]
pub const OF_PAGE: Format = Format {
    file: "preferences",
    name: "fingerspell-preferences",
    // A visitor has no file to mend.
    skips_bad_fields: true,
    fields: &[
        ALPHABET,
        ("hand", Setting::Hand, Kind::Word),
        ("look", Setting::Look, Kind::Word),
        ("tone", Setting::Tone, Kind::Word),
        ("learner", Setting::Learner, Kind::Word),
    ],
};

impl Format {
    /// Whether a link that does not name it leaves it to whoever opens the link.
    #[cfg(any(test, feature = "web"))]
    pub fn holds(&self, setting: Setting) -> bool {
        setting != Setting::Alphabet && self.fields.iter().any(|field| field.1 == setting)
    }
}

impl Kind {
    fn to_stored(self, value: &str) -> Value {
        match self {
            Self::Word => value.into(),
            Self::Number => value.parse().unwrap_or_default(),
            Self::Flag => (value == "on").into(),
            Self::OppositeFlag => (value != "on").into(),
        }
    }

    fn to_value(self, stored: &Value) -> String {
        match (self, stored) {
            (Self::OppositeFlag, Value::Bool(flag)) => (!flag).to_string(),
            (_, Value::String(word)) => word.clone(),
            _ => stored.to_string(),
        }
    }
}

pub struct Preferences {
    storage: Rc<dyn Storage>,
    format: &'static Format,
    /// Each field as it was last seen. Only a change from that is saved, so one run's options are not.
    seen: Vec<String>,
    /// The changes that the storage refused, by key. They are offered again with the next.
    unsaved: Object,
}

impl Preferences {
    pub fn new(storage: Rc<dyn Storage>, format: &'static Format) -> Self {
        Self { storage, format, seen: Vec::new(), unsaved: Object::new() }
    }

    /// Sets each choice that is stored and sound, but for the alphabet. It fails if any is not.
    pub fn recall(&self, choices: &mut Choices) -> Result<()> {
        self.load(choices).map(drop)
    }

    /// The one that was last chosen. It may be a table that has since gone, or one from a later release.
    pub fn alphabet(&self) -> Option<AlphabetId> {
        let Format { file, name, .. } = self.format;
        let stored = store::json::parse(&self.storage.read(file).ok()?, file, name, VERSION).ok()?;
        Some(AlphabetId::new(stored.get(ALPHABET.0)?.as_str()?))
    }

    /// Has a setting saved with the next changes, though it has not changed.
    pub(super) fn insist(&mut self, setting: Setting) {
        let fields = self.format.fields.iter().zip(&mut self.seen);
        fields.filter(|(field, _)| field.1 == setting).for_each(|(_, seen)| seen.clear());
    }

    pub(super) fn note(&mut self, choices: &Choices) {
        self.seen = self.format.fields.iter().map(|&(_, setting, _)| choices.get(setting)).collect();
    }

    pub(super) fn note_one(&mut self, setting: Setting, choices: &Choices) {
        let fields = self.format.fields.iter().zip(&mut self.seen);
        fields.filter(|(field, _)| field.1 == setting).for_each(|(_, seen)| *seen = choices.get(setting));
    }

    /// Saves what has changed since it was last noted, and leaves the rest as it is stored.
    pub(super) fn keep(&mut self, choices: &Choices) -> Option<Result<()>> {
        let before = std::mem::take(&mut self.seen);
        self.note(choices);
        if before.is_empty() || before == self.seen {
            return None;
        }
        for (&(key, _, kind), (before, now)) in self.format.fields.iter().zip(before.iter().zip(&self.seen)) {
            if before != now {
                self.unsaved.insert(key.into(), kind.to_stored(now));
            }
        }
        let saved = self.load(&mut Choices::default()).and_then(|mut stored| {
            stored.extend(self.unsaved.clone());
            self.storage.write(self.format.file, &store::json::laid_out(&stored.into()))
        });
        Some(saved.map(|()| self.unsaved.clear()))
    }

    /// The settings that have ever been changed.
    pub fn stored(&self) -> Vec<Setting> {
        let stored = self.load(&mut Choices::default()).unwrap_or_default();
        self.format.fields.iter().filter(|(key, ..)| stored.contains_key(*key)).map(|field| field.1).collect()
    }

    fn load(&self, choices: &mut Choices) -> Result<Object> {
        let (Format { file, name, fields, skips_bad_fields }, place) =
            (self.format, self.storage.place(self.format.file));
        let mut read = || {
            let blank = || json!({ "format": name, "version": VERSION }).to_string();
            let text = if self.storage.has(file) { self.storage.read(file)? } else { blank() };
            let stored = store::json::parse(&text, &place, name, VERSION)?;
            let faults =
                fields.iter().filter(|field| field.1 != Setting::Alphabet).filter_map(|&(key, setting, kind)| {
                    let error = choices.set(setting, &kind.to_value(stored.get(key)?)).err()?;
                    Some(Fault::new(format!("{place}: {key}"), error))
                });
            Error::if_any(faults.filter(|_| !skips_bad_fields).collect()).map(|()| stored)
        };
        read().map_err(|cause| {
            Error::new(format!("{cause}. It is kept as it is, and no settings are saved until it is mended or moved"))
        })
    }
}
