//! Keeps each learner's history in numbered files.
//!
//! A save takes a lock, reads the last file afresh, adds to it and replaces it atomically, so two windows
//! lose nothing of each other's. A file that cannot be read is left as it is, and a numbered one beside
//! it takes what comes after. Files gathered from other computers are read under any name.

mod upkeep;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Attempt, History, Milestone};
use crate::alphabet::AlphabetId;
use crate::diagnostic::{Error, Fault, Result};
use crate::store::{self, Storage};

const FORMAT: &str = "fingerspell-progress";
const VERSION: u64 = 3;
const FOLDER: &str = "progress";
/// Every save rewrites a file, so a full one is closed and the next begun.
const ATTEMPTS_A_FILE: usize = 200;
/// What systems leave in any folder.
const CLUTTER: [&str; 2] = ["thumbs.db", "desktop.ini"];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgressFile {
    format: String,
    version: u64,
    learner: String,
    attempts: Vec<Attempt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    milestones: Vec<Milestone>,
}

impl ProgressFile {
    fn new(learner: &str, History { attempts, milestones }: History) -> Self {
        Self { format: FORMAT.into(), version: VERSION, learner: learner.into(), attempts, milestones }
    }

    /// `name` stands for the `text` in faults.
    fn parse(text: &str, name: &str) -> Result<Self> {
        let mut stored: Self = store::json::parse_as(text, name, FORMAT, VERSION)?;
        if std::mem::replace(&mut stored.version, VERSION) == 1 {
            stored.attempts.iter_mut().for_each(|attempt| attempt.alphabet_id = AlphabetId::of_name(&attempt.alphabet));
        }
        Ok(stored)
    }
}

pub struct Records {
    storage: Rc<dyn Storage>,
    /// The number of the file that each learner's last answer went to.
    last_files: RefCell<HashMap<String, usize>>,
    /// Whose each file that is named as another's really is. Each is looked into once.
    owners: RefCell<HashMap<String, Option<String>>>,
}

impl Records {
    /// In characters.
    pub const LONGEST_NAME: usize = 40;
    pub const DEFAULT_LEARNER: &str = "Me";

    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, last_files: RefCell::default(), owners: RefCell::default() }
    }

    /// A learner's name as it is kept.
    pub fn name(typed: &str) -> Result<String> {
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if !(1..=Self::LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Error::new(format!("a learner's name must be 1 to {} characters", Self::LONGEST_NAME)));
        }
        Ok(name)
    }

    /// Empty for the learner who gave no name.
    pub fn shown(name: &str) -> &str {
        if Self::is_same(name, Self::DEFAULT_LEARNER) { "" } else { name }
    }

    /// Like [`Self::name`], where nothing typed is the learner with no name.
    pub fn name_or_default(typed: &str) -> Result<String> {
        if typed.trim().is_empty() { Ok(Self::DEFAULT_LEARNER.into()) } else { Self::name(typed) }
    }

    /// Case does not part two learners.
    pub fn is_same(a: &str, b: &str) -> bool {
        a.to_lowercase() == b.to_lowercase()
    }

    fn file_of(learner: &str, number: usize) -> String {
        format!("{FOLDER}/learner-{}.{number}.json", store::escaped_name(learner))
    }

    /// The learner's part of the name, and the number, of a file that is named as this program names them.
    fn parts_of(file: &str) -> Option<(&str, usize)> {
        let (stem, number) =
            file.strip_prefix(FOLDER)?.strip_prefix("/learner-")?.strip_suffix(".json")?.split_once('.')?;
        let is_plain = stem
            .chars()
            .all(|character| character == '_' || (character.is_alphanumeric() && !character.is_uppercase()));
        Some((stem, number.parse().ok().filter(|&number| is_plain && number < 1 << 30)?))
    }

    pub fn is_clutter(file: &std::path::Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with('.') || CLUTTER.contains(&name.as_str())
    }

    /// In the order in which they were written, as far as their names tell.
    fn files(&self) -> Vec<String> {
        let mut files = self.storage.list(FOLDER);
        files.retain(|file| !Self::is_clutter(file.as_ref()));
        files.sort_by_cached_key(|file| (Self::parts_of(file).map(|(_, number)| number), file.clone()));
        files
    }

    /// Those that hold a learner's answers, or are named as theirs, or as nobody's.
    fn files_for(&self, learner: &str) -> Vec<String> {
        #[derive(Deserialize)]
        struct Owned {
            learner: String,
        }
        let (own, mut owners) = (store::escaped_name(learner), self.owners.borrow_mut());
        let owner = |file: &str| Some(serde_json::from_str::<Owned>(&self.storage.read(file).ok()?).ok()?.learner);
        let is_theirs = |file: &String| {
            Self::parts_of(file).is_none_or(|(stem, _)| stem == own)
                || owners
                    .entry(file.clone())
                    .or_insert_with(|| owner(file))
                    .as_ref()
                    .is_some_and(|owner| Self::is_same(owner, learner))
        };
        self.files().into_iter().filter(is_theirs).collect()
    }

    /// Everyone's history, in the order of their names, and the files that could not be read.
    pub fn everyone(&self) -> (Vec<(String, History)>, Vec<Fault>) {
        let ((all, faults), mut by_name) = (self.read_all(self.files()), BTreeMap::<_, Vec<_>>::new());
        for stored in all.into_iter().filter(|stored| !stored.attempts.is_empty() || !stored.milestones.is_empty()) {
            by_name.entry(stored.learner.to_lowercase()).or_default().push(stored);
        }
        (by_name.into_values().map(|files| (files[0].learner.clone(), merged(files))).collect(), faults)
    }

    /// All that can be read of a learner's history, and the files that could not be.
    pub fn load(&self, learner: &str) -> (History, Vec<Fault>) {
        let (mut all, faults) = self.read_all(self.files_for(learner));
        all.retain(|stored| Self::is_same(&stored.learner, learner));
        (merged(all), faults)
    }

    /// It reads and writes one small file, however long the history is.
    pub fn add(&self, learner: &str, attempts: &[Attempt]) -> Result<()> {
        attempts.chunks(ATTEMPTS_A_FILE).try_for_each(|some| self.extend(learner, some, &[]))
    }

    pub fn add_milestones(&self, learner: &str, milestones: &[Milestone]) -> Result<()> {
        milestones.chunks(ATTEMPTS_A_FILE).try_for_each(|some| self.extend(learner, &[], some))
    }

    fn extend(&self, learner: &str, attempts: &[Attempt], milestones: &[Milestone]) -> Result<()> {
        let _lock = self.storage.lock(FOLDER)?;
        let (own, mut last_files) = (store::escaped_name(learner), self.last_files.borrow_mut());
        let last = last_files.entry(own.clone()).or_insert_with(|| {
            let files = self.storage.list(FOLDER);
            files
                .iter()
                .filter_map(|file| Self::parts_of(file))
                .filter(|(stem, _)| *stem == own)
                .map(|(_, number)| number)
                .max()
                .unwrap_or(1)
        });
        loop {
            let file = Self::file_of(learner, *last);
            let fresh = || ProgressFile::new(learner, History::default());
            let stored = if self.storage.has(&file) { self.read(&file).ok() } else { Some(fresh()) };
            let has_room = |stored: &ProgressFile| {
                stored.attempts.len().max(stored.milestones.len()) < ATTEMPTS_A_FILE
                    && Self::is_same(&stored.learner, learner)
            };
            if let Some(mut stored) = stored.filter(has_room) {
                stored.attempts.extend_from_slice(attempts);
                stored.milestones.extend_from_slice(milestones);
                return self.write(&file, &stored);
            }
            *last += 1;
        }
    }

    /// Gives a round's answers to another learner. They are added before they are removed, so a failure loses none.
    #[cfg(any(test, feature = "web"))]
    pub fn move_round(&self, round: &str, from: &str, to: &str) -> Result<()> {
        let theirs = self.load(to).0.attempts;
        let mut moved = self.load(from).0.attempts;
        moved.retain(|attempt| attempt.round == round && !theirs.contains(attempt));
        self.add(to, &moved)?;
        let _lock = self.storage.lock(FOLDER)?;
        for file in self.files_for(from) {
            let has_round = |stored: &ProgressFile| stored.attempts.iter().any(|attempt| attempt.round == round);
            if let Some(mut stored) =
                self.read(&file).ok().filter(|stored| Self::is_same(&stored.learner, from) && has_round(stored))
            {
                stored.attempts.retain(|attempt| attempt.round != round);
                self.write(&file, &stored)?;
            }
        }
        Ok(())
    }

    fn write(&self, file: &str, stored: &ProgressFile) -> Result<()> {
        self.storage.write(file, &serde_json::to_string(stored).map_err(Error::new)?)
    }

    fn read(&self, file: &str) -> Result<ProgressFile> {
        ProgressFile::parse(&self.storage.read(file)?, &self.storage.place(file))
    }

    fn read_all(&self, files: impl IntoIterator<Item = String>) -> (Vec<ProgressFile>, Vec<Fault>) {
        let (mut all, mut faults) = (Vec::new(), Vec::new());
        for file in files {
            match self.read(&file) {
                Ok(stored) => all.push(stored),
                Err(error) => faults.extend(
                    error
                        .faults()
                        .iter()
                        .map(|fault| Fault::new(fault.place(), format!("{}. It is kept as it is", fault.cause()))),
                ),
            }
        }
        (all, faults)
    }
}

/// One learner's files as one history. A copy of a file, however old, adds only the answers that it alone has.
fn merged(files: Vec<ProgressFile>) -> History {
    let (attempts, milestones): (Vec<_>, Vec<_>) =
        files.into_iter().map(|stored| (stored.attempts, stored.milestones)).unzip();
    History {
        attempts: each_once(attempts, |attempt| attempt.time),
        milestones: each_once(milestones, |milestone| milestone.time),
    }
}

/// What several `files` hold, in the order of its `time`, without what one has copied from another.
fn each_once<T: PartialEq>(files: Vec<Vec<T>>, time: fn(&T) -> u64) -> Vec<T> {
    let numbered =
        files.into_iter().enumerate().flat_map(|(file, items)| items.into_iter().map(move |item| (file, item)));
    let mut all: Vec<(usize, T)> = numbered.collect();
    all.sort_by_key(|(_, item)| time(item));
    let mut kept: Vec<(usize, T)> = Vec::with_capacity(all.len());
    for (file, item) in all {
        // Nobody gives more than a few answers in a second, so a longer run is not searched.
        let mut same_second = kept.iter().rev().take(64).take_while(|(_, other)| time(other) == time(&item));
        if !same_second.any(|(other_file, other)| *other_file != file && *other == item) {
            kept.push((file, item));
        }
    }
    kept.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
