//! The file that a document is saved in.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Result};
use crate::store::{self, AtomicFile};

#[derive(Clone, Debug, Default)]
pub struct Location {
    pub path: Option<PathBuf>,
    /// What the file held when it was last read or written.
    known: Option<Vec<u8>>,
}

const MAX_BYTES: usize = crate::animation::MAX_BYTES;

impl Location {
    pub fn of(path: &Path) -> Self {
        Self { path: Some(path.into()), known: store::read(path, MAX_BYTES).ok() }
    }

    /// A file whose contents are not known, and so are never replaced unasked.
    pub fn unseen(path: Option<PathBuf>) -> Self {
        Self { path, known: None }
    }

    /// The file, if saving there would replace nothing but this document's own last state.
    pub fn safe_path(&self) -> Option<&Path> {
        let is_ours = |path: &&Path| self.known.is_some() && store::read(path, MAX_BYTES).ok() == self.known;
        self.path.as_deref().filter(|path| !path.exists() || is_ours(path))
    }

    pub fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        if !store::has_extension(path, "json") {
            return Err(Error::at(path.display(), "alphabets and clips are JSON, so the name must end in .json"));
        }
        AtomicFile::save(path, text)?;
        store::inputs::note(path);
        *self = Self { path: Some(path.into()), known: Some(text.into()) };
        Ok(())
    }
}
