//! Hidden files that are still being written, and the clearing of those that a killed program left.
//!
//! A writer holds a lock on an empty `.fingerspell-NAME.part`, and its drafts are `.fingerspell-NAME.OTHER.part`. So
//! one open file stands for thousands of frames, and drafts whose lock is free belong to nobody.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::{Builder, NamedTempFile, TempPath};

const PREFIX: &str = ".fingerspell-";
const SUFFIX: &str = ".part";

/// One writer's drafts in one folder. It must outlive them.
pub struct Drafts {
    folder: PathBuf,
    lock: NamedTempFile,
}

impl Drafts {
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        // Once a run is enough, and a batch of thousands of files would read its folder as often.
        static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        if CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
            clear(folder);
        }
        let claim = |path: &Path| {
            let file = File::create_new(path)?;
            // Another program may have cleared it before it was locked. This fault has another name tried.
            let is_lost = matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists();
            if is_lost { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(file) }
        };
        Ok(Self { folder: folder.into(), lock: Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, claim)? })
    }

    pub fn are_in(&self, folder: &Path) -> bool {
        self.folder == folder
            || folder.canonicalize().is_ok_and(|folder| self.folder.canonicalize().is_ok_and(|own| own == folder))
    }

    /// An empty file with the user's usual permissions, or one that only they can read.
    pub fn add(&self, is_private: bool) -> io::Result<TempPath> {
        let prefix = format!("{}.", self.lock.path().file_stem().unwrap_or_default().display());
        let mut builder = Builder::new();
        builder.prefix(&prefix).suffix(SUFFIX);
        let file = match is_private {
            true => builder.tempfile_in(&self.folder),
            false => builder.make_in(&self.folder, |path| File::create_new(path)),
        };
        file.map(NamedTempFile::into_temp_path)
    }
}

/// What cannot be removed is left for another time.
fn clear(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())) {
        let name = entry.file_name();
        let Some(names) = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)) else {
            continue;
        };
        let writer = names.split('.').next().unwrap_or(names);
        let lock = File::options().read(true).write(true).open(folder.join(format!("{PREFIX}{writer}{SUFFIX}")));
        let is_abandoned = match &lock {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(cause) => cause.kind() == io::ErrorKind::NotFound,
        };
        if is_abandoned {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_with_no_writer_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let living = Drafts::in_folder(folder.path()).unwrap();
        let draft = living.add(false).unwrap();
        for name in [".fingerspell-dead.part", ".fingerspell-dead.a.part", ".fingerspell-gone.b.part", "mine.part"] {
            fs::write(folder.path().join(name), "x").unwrap();
        }
        clear(folder.path());
        let left: BTreeSet<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(left, [living.lock.path().into(), draft.to_path_buf(), folder.path().join("mine.part")].into());
    }
}
