//! Keeps a copy of unsaved work, and finds the copies that a crash left.
//!
//! Each window has a file of its own, and holds a lock beside it. A file whose lock is free has lost its window.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::{ClipWork, Document, SignWork, Work};
use crate::diagnostic::{Error, Result};
use crate::rig::Rig;
use crate::store::{self, AtomicFile};

const FORMAT: &str = "fingerspell-recovery";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 64 << 20;

pub struct Recovery {
    folder: PathBuf,
    own: Option<Leftover>,
}

/// A copy, with its lock held.
pub struct Leftover {
    file: PathBuf,
    lock: File,
}

impl Leftover {
    fn claim(file: PathBuf) -> Option<Self> {
        let lock = store::open_lock(&file.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { file, lock })
    }

    /// Signs are shown on `rig`.
    pub fn open(&self, rig: &Arc<Rig>) -> Result<Vec<Work>> {
        let kept =
            store::json::open(&store::read(&self.file, MAX_BYTES)?, &self.file.display().to_string(), FORMAT, VERSION)?;
        let part =
            |name: &str| kept.get(name).map(|part| (&part["document"], part["path"].as_str().map(PathBuf::from)));
        let signs =
            part("alphabet").map(|(document, path)| Ok(Work::Signs(SignWork::recovered(document, path, rig)?.into())));
        let clips = part("clip").map(|(document, path)| Ok(Work::Clips(ClipWork::recovered(document, path)?.into())));
        let works: Result<Vec<Work>> = signs.into_iter().chain(clips).collect();
        works.map_err(|error| Error::at(self.file.display(), error))
    }

    pub fn discard(self) {
        _ = fs::remove_file(&self.file);
        drop(self.lock);
        _ = fs::remove_file(self.file.with_extension("lock"));
    }
}

impl Recovery {
    pub fn new(data_folder: &Path) -> Self {
        Self { folder: data_folder.join("unsaved"), own: None }
    }

    /// The copies that no window holds, the newest last.
    pub fn leftovers(&self) -> Vec<Leftover> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> =
            files.filter(|file| file.extension().is_some_and(|extension| extension == "json")).collect();
        files.sort_by_cached_key(|file| file.metadata().and_then(|found| found.modified()).ok());
        files.into_iter().filter_map(Leftover::claim).collect()
    }

    /// Copies whichever of the two is unsaved. With neither, there is no copy.
    pub fn keep(&mut self, signs: &SignWork, clips: &ClipWork) -> Result<()> {
        if !signs.is_unsaved() && !clips.is_unsaved() {
            self.forget();
            return Ok(());
        }
        let mut kept = json!({ "format": FORMAT, "version": VERSION });
        for (name, work) in
            [("alphabet", signs as &dyn Document), ("clip", clips)].into_iter().filter(|(_, work)| work.is_unsaved())
        {
            let path = work.location().path.as_deref().map(|path| store::relative(path, None));
            kept[name] = json!({ "path": path, "document": work.whole() });
        }
        if self.own.is_none() {
            _ = fs::create_dir_all(&self.folder);
            self.own = Leftover::claim(self.folder.join(format!("{:016x}.json", fastrand::u64(..))));
        }
        let refused =
            || Error::at(self.folder.display(), "cannot be written, so unsaved work would not come back after a crash");
        AtomicFile::save(&self.own.as_ref().ok_or_else(refused)?.file, &kept.to_string())
    }

    pub fn forget(&mut self) {
        self.own.take().into_iter().for_each(Leftover::discard);
    }
}
