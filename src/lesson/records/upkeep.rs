//! Renaming and removing a learner, and moving their whole history as one file.

use super::{FOLDER, ProgressFile, Records};
use crate::diagnostic::{Error, Result};
#[cfg(feature = "classroom")]
use crate::lesson::Attempt;
use crate::lesson::History;

/// The `known` are in the order of their `time`.
fn is_among<T: PartialEq>(item: &T, known: &[T], time: fn(&T) -> u64) -> bool {
    let from_then = &known[known.partition_point(|other| time(other) < time(item))..];
    from_then.iter().take_while(|other| time(other) == time(item)).any(|other| other == item)
}

impl Records {
    /// About 100,000 answers.
    pub const MAX_BACKUP: usize = 32 << 20;

    /// A backup is one file of progress, so it can also be put straight into the folder.
    pub fn backup(learner: &str, history: &History) -> String {
        serde_json::to_string(&ProgressFile::new(learner, history.clone())).unwrap_or_default()
    }

    /// Whose a backup is, and its answers.
    #[cfg(feature = "classroom")]
    pub fn read_backup(text: &str, file: &str) -> Result<(String, Vec<Attempt>)> {
        ProgressFile::parse(text, file).map(|stored| (stored.learner, stored.attempts))
    }

    /// Adds what a backup has that is not here yet. Returns whose it is, and how many answers were new.
    pub fn restore(&self, text: &str, file: &str) -> Result<(String, usize)> {
        let ProgressFile { learner, mut attempts, mut milestones, .. } = ProgressFile::parse(text, file)?;
        let learner = Self::name(&learner).map_err(|cause| Error::at(file, cause))?;
        let here = self.load(&learner).0;
        attempts.retain(|attempt| !is_among(attempt, &here.attempts, |attempt| attempt.time));
        milestones.retain(|milestone| !is_among(milestone, &here.milestones, |milestone| milestone.time));
        self.add_milestones(&learner, &milestones)?;
        self.add(&learner, &attempts).map(|()| (learner, attempts.len()))
    }

    /// The history is written under the new name before it is removed under the old, so a failure loses none of it.
    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        if Self::is_same(from, to) {
            let _lock = self.storage.lock(FOLDER)?;
            let renamed =
                |(file, stored): (String, _)| self.write(&file, &ProgressFile { learner: to.into(), ..stored });
            return self.own_files(from).try_for_each(renamed);
        }
        if self.load(to).0 != History::default() {
            return Err(Error::new(format!("there is a learner called {to} already")));
        }
        let History { attempts, milestones } = self.load(from).0;
        let copied = self.add_milestones(to, &milestones).and_then(|()| self.add(to, &attempts));
        copied.inspect_err(|_| _ = self.remove(to))?;
        self.remove(from)
    }

    /// A file that cannot be read may be anyone's, and stays.
    pub fn remove(&self, learner: &str) -> Result<()> {
        let _lock = self.storage.lock(FOLDER)?;
        self.own_files(learner).try_for_each(|(file, _)| self.storage.remove(&file))
    }

    fn own_files(&self, learner: &str) -> impl Iterator<Item = (String, ProgressFile)> {
        let read =
            self.files_for(learner).into_iter().filter_map(|file| self.read(&file).ok().map(|stored| (file, stored)));
        read.filter(move |(_, stored)| Self::is_same(&stored.learner, learner))
    }
}
