//! Keeps each learner's history on a shelf of files.
//!
//! A save takes a lock, reads the file afresh, adds to it and replaces it atomically, so two windows
//! lose nothing of each other's. A file that cannot be read is left as it is, and a numbered one beside
//! it takes what comes after.

use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::shelf::{Folder, Shelf};
use super::{Attempt, History};
use crate::diagnostic::{Error, Fault, Result};
use crate::store;

const FORMAT: &str = "fingerspell-progress";
const VERSION: u64 = 1;
/// Every save rewrites a file, so a full one is closed and the next begun.
const ATTEMPTS_A_FILE: usize = 5000;
const MAX_NAME: usize = 40;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgressFile {
    format: String,
    version: u64,
    learner: String,
    attempts: Vec<Attempt>,
}

#[derive(Clone, Debug)]
pub struct Records<S = Folder> {
    shelf: S,
}

impl Records {
    pub const DEFAULT_LEARNER: &str = "Me";

    pub fn new(data_folder: &Path) -> Self {
        Self::on(Folder(data_folder.join("progress")))
    }

    /// A learner's name as it is kept.
    pub fn name(typed: &str) -> Result<String> {
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Error::new(format!("a learner's name must be 1 to {MAX_NAME} characters")));
        }
        Ok(name)
    }
}

impl<S: Shelf> Records<S> {
    pub fn on(shelf: S) -> Self {
        Self { shelf }
    }

    /// The files that a learner has or could have, in order. Case does not part two learners.
    fn files_of(learner: &str) -> impl Iterator<Item = String> {
        let escaped = |character: char| {
            if character.is_alphanumeric() { character.to_string() } else { format!("_{:x}_", u32::from(character)) }
        };
        let stem: String = learner.to_lowercase().chars().map(escaped).collect();
        (1..).map(move |number| format!("learner-{stem}.{number}.json"))
    }

    fn files(&self) -> Vec<String> {
        self.shelf.files().into_iter().filter(|file| file.starts_with("learner-") && file.ends_with(".json")).collect()
    }

    /// Everyone who has a history, and the files that could not be read.
    pub fn learners(&self) -> (Vec<String>, Vec<Fault>) {
        let (all, faults) = self.read_all(self.files());
        let mut names: Vec<String> = all.into_iter().map(|stored| stored.learner).collect();
        names.sort_by_key(|name| name.to_lowercase());
        names.dedup_by_key(|name| name.to_lowercase());
        (names, faults)
    }

    /// All that can be read of a learner's history, and the files that could not be.
    pub fn load(&self, learner: &str) -> (History, Vec<Fault>) {
        // A damaged file may have been moved away, so a gap in the numbers is not their end.
        let files = self.files();
        let (all, faults) =
            self.read_all(Self::files_of(learner).take(files.len() + 100).filter(|file| files.contains(file)));
        let mut attempts: Vec<Attempt> = all.into_iter().flat_map(|stored| stored.attempts).collect();
        attempts.sort_by_key(|attempt| attempt.time);
        (History { attempts }, faults)
    }

    pub fn add(&self, learner: &str, attempts: &[Attempt]) -> Result<()> {
        let _lock = self.shelf.lock()?;
        for file in Self::files_of(learner) {
            let fresh = || ProgressFile {
                format: FORMAT.into(),
                version: VERSION,
                learner: learner.into(),
                attempts: Vec::new(),
            };
            let stored = if self.shelf.has(&file) { self.read(&file).ok() } else { Some(fresh()) };
            if let Some(mut stored) = stored.filter(|stored| stored.attempts.len() < ATTEMPTS_A_FILE) {
                stored.attempts.extend_from_slice(attempts);
                return self.shelf.write(&file, &serde_json::to_string(&stored).map_err(Error::new)?);
            }
        }
        Ok(())
    }

    fn read(&self, file: &str) -> Result<ProgressFile> {
        let name = self.shelf.place(file);
        let document = store::json::open(&self.shelf.read(file)?, &name, FORMAT, VERSION)?;
        serde_json::from_value(document.into()).map_err(|cause| Error::at(name, format!("is damaged: {cause}")))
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn attempt(time: u64) -> [Attempt; 1] {
        [Attempt { time, ..Attempt::default() }]
    }

    #[test]
    fn two_windows_lose_nothing_of_each_others() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for (learner, first) in [("Ana", 0), ("ana", 100)] {
                let records = Records::new(folder.path());
                scope.spawn(move || (first..first + 20).for_each(|time| records.add(learner, &attempt(time)).unwrap()));
            }
        });
        let (history, faults) = Records::new(folder.path()).load("ANA");
        assert_eq!((history.attempts.len(), faults), (40, vec![]));
    }

    #[test]
    fn any_name_stays_in_the_folder_and_apart_from_others() {
        let folder = tempfile::tempdir().unwrap();
        let (records, names) = (Records::new(folder.path()), ["../x", "a b", "a-b", "con", "Zoë"]);
        names.iter().for_each(|name| records.add(name, &attempt(1)).unwrap());
        assert_eq!(records.learners().0, names);
        assert!(names.iter().all(|name| records.load(name).0.attempts.len() == 1));
    }

    #[test]
    fn a_damaged_or_newer_file_is_kept_and_reported_and_a_killed_save_is_ignored() {
        let fixture = include_str!("../../tests/fixtures/progress-v1.json");
        for (contents, message) in [
            (&fixture[..200], "is not valid JSON"),
            (&fixture.replace("\"version\": 1", "\"version\": 2"), "install a newer"),
            ("", "is empty"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let records = Records::new(folder.path());
            let path = records.shelf.0.join("learner-ana.1.json");
            fs::create_dir(&records.shelf.0).unwrap();
            fs::write(&path, contents).unwrap();
            fs::write(records.shelf.0.join(".fingerspell-killed.part"), &fixture[..90]).unwrap();
            records.add("Ana", &attempt(5)).unwrap();
            let (history, faults) = records.load("Ana");
            assert_eq!((history.attempts, faults.len()), (attempt(5).into(), 1));
            assert!(faults[0].cause().contains(message));
            assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        }
    }
}
