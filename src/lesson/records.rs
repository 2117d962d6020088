//! Keeps each learner's history in numbered files.
//!
//! A save takes a lock, reads the file afresh, adds to it and replaces it atomically, so two windows
//! lose nothing of each other's. A file that cannot be read is left as it is, and a numbered one beside
//! it takes what comes after.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Attempt, History};
use crate::alphabet::AlphabetId;
use crate::diagnostic::{Error, Fault, Result};
use crate::store::{self, Storage};

const FORMAT: &str = "fingerspell-progress";
const VERSION: u64 = 2;
const FOLDER: &str = "progress";
/// Every save rewrites a file, so a full one is closed and the next begun.
const ATTEMPTS_A_FILE: usize = 5000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgressFile {
    format: String,
    version: u64,
    learner: String,
    attempts: Vec<Attempt>,
}

pub struct Records {
    storage: Rc<dyn Storage>,
}

impl Records {
    /// In characters.
    pub const LONGEST_NAME: usize = 40;
    pub const DEFAULT_LEARNER: &str = "Me";

    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage }
    }

    /// A learner's name as it is kept.
    pub fn name(typed: &str) -> Result<String> {
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if !(1..=Self::LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Error::new(format!("a learner's name must be 1 to {} characters", Self::LONGEST_NAME)));
        }
        Ok(name)
    }

    /// Case does not part two learners.
    pub fn is_same(a: &str, b: &str) -> bool {
        a.to_lowercase() == b.to_lowercase()
    }

    /// The files that a learner has or could have, in order.
    fn files_of(learner: &str) -> impl Iterator<Item = String> {
        let escaped = |character: char| {
            if character.is_alphanumeric() { character.to_string() } else { format!("_{:x}_", u32::from(character)) }
        };
        let stem: String = learner.to_lowercase().chars().map(escaped).collect();
        (1..).map(move |number| format!("{FOLDER}/learner-{stem}.{number}.json"))
    }

    fn files(&self) -> Vec<String> {
        let start = format!("{FOLDER}/learner-");
        self.storage
            .list(FOLDER)
            .into_iter()
            .filter(|file| file.starts_with(&start) && file.ends_with(".json"))
            .collect()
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
        let _lock = self.storage.lock(FOLDER)?;
        for file in Self::files_of(learner) {
            let fresh = || ProgressFile {
                format: FORMAT.into(),
                version: VERSION,
                learner: learner.into(),
                attempts: Vec::new(),
            };
            let stored = if self.storage.has(&file) { self.read(&file).ok() } else { Some(fresh()) };
            if let Some(mut stored) = stored.filter(|stored| stored.attempts.len() < ATTEMPTS_A_FILE) {
                stored.attempts.extend_from_slice(attempts);
                return self.storage.write(&file, &serde_json::to_string(&stored).map_err(Error::new)?);
            }
        }
        Ok(())
    }

    fn read(&self, file: &str) -> Result<ProgressFile> {
        let name = self.storage.place(file);
        let document = store::json::parse(&self.storage.read(file)?, &name, FORMAT, VERSION)?;
        let damaged = |cause| Error::at(name, format!("is damaged: {cause}"));
        let mut stored: ProgressFile = serde_json::from_value(document.into()).map_err(damaged)?;
        if std::mem::replace(&mut stored.version, VERSION) == 1 {
            stored.attempts.iter_mut().for_each(|attempt| attempt.alphabet_id = AlphabetId::of_name(&attempt.alphabet));
        }
        Ok(stored)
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
#[cfg(feature = "app")]
mod tests {
    use std::fs;

    use super::*;

    fn records(folder: &std::path::Path) -> Records {
        Records::new(Rc::new(store::Folder(folder.into())))
    }

    #[test]
    fn version_1_opens_as_version_2_does_and_is_upgraded_whole_by_the_next_answer() {
        let [old, new] = [
            include_str!("../../tests/fixtures/progress-v1.json"),
            include_str!("../../tests/fixtures/progress-v2.json"),
        ];
        let [upgraded, added_to] = [old, new].map(|fixture| {
            let storage = Rc::new(store::MemoryStorage::default());
            storage.write("progress/learner-ana.1.json", fixture).unwrap();
            Records::new(storage.clone()).add("Ana", &attempt(5)).unwrap();
            storage.read("progress/learner-ana.1.json").unwrap()
        });
        assert_eq!(upgraded, added_to);
        assert!(upgraded.contains(r#""version":2"#) && upgraded.matches(r#""alphabet_id":"asl""#).count() == 2);
    }

    fn attempt(time: u64) -> [Attempt; 1] {
        [Attempt { time, ..Attempt::default() }]
    }

    #[test]
    fn two_windows_lose_nothing_of_each_others() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for (learner, first) in [("Ana", 0), ("ana", 100)] {
                let folder = folder.path();
                scope.spawn(move || {
                    (first..first + 20).for_each(|time| records(folder).add(learner, &attempt(time)).unwrap())
                });
            }
        });
        let (history, faults) = records(folder.path()).load("ANA");
        assert_eq!((history.attempts.len(), faults), (40, vec![]));
    }

    #[test]
    fn any_name_stays_in_the_folder_and_apart_from_others() {
        let folder = tempfile::tempdir().unwrap();
        let (records, names) = (records(folder.path()), ["../x", "a b", "a-b", "con", "Zoë"]);
        names.iter().for_each(|name| records.add(name, &attempt(1)).unwrap());
        assert_eq!(records.learners().0, names);
        assert!(names.iter().all(|name| records.load(name).0.attempts.len() == 1));
    }

    #[test]
    fn a_damaged_or_newer_file_is_kept_and_reported_and_a_killed_save_is_ignored() {
        let fixture = include_str!("../../tests/fixtures/progress-v1.json");
        for (contents, message) in [
            (&fixture[..200], "is not valid JSON"),
            (&fixture.replace("\"version\": 1", "\"version\": 99"), "install a newer"),
            ("", "is empty"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let records = records(folder.path());
            let path = folder.path().join("progress/learner-ana.1.json");
            fs::create_dir(folder.path().join("progress")).unwrap();
            fs::write(&path, contents).unwrap();
            fs::write(path.with_file_name(".fingerspell-killed.part"), &fixture[..90]).unwrap();
            records.add("Ana", &attempt(5)).unwrap();
            let (history, faults) = records.load("Ana");
            assert_eq!((history.attempts, faults.len()), (attempt(5).into(), 1));
            assert!(faults[0].cause().contains(message));
            assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        }
    }
}
