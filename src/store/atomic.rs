//! Writes a file completely or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::diagnostic::{Error, Result};

/// A hidden file beside its destination. Committing renames it into place; dropping removes it.
pub struct AtomicFile {
    temporary: TempPath,
    destination: PathBuf,
}

impl AtomicFile {
    /// Fails at once if the destination cannot be written.
    pub fn new(destination: &Path) -> Result<Self> {
        let refuse =
            |cause: &dyn std::fmt::Display| Error::at(destination.display(), format!("cannot be written: {cause}"));
        // Writing through a link keeps the link.
        let resolved = fs::canonicalize(destination).unwrap_or_else(|_| destination.to_owned());
        let existing = fs::metadata(&resolved).ok();
        match &existing {
            Some(found) if !found.is_file() => return Err(refuse(&"it is not a regular file")),
            Some(found) if found.permissions().readonly() => return Err(refuse(&"it is read-only")),
            _ => {}
        }
        let folder = resolved.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(refuse(&format!("there is no folder {}", folder.display())));
        }
        // `File::create_new` gives the user's usual permissions, where a temporary file's are private.
        let file = tempfile::Builder::new()
            .prefix(".fingerspell-")
            .suffix(".part")
            .make_in(folder, |path| fs::File::create_new(path))
            .map_err(|cause| refuse(&cause.kind()))?;
        if let Some(found) = existing {
            file.as_file().set_permissions(found.permissions()).map_err(|cause| refuse(&cause))?;
        }
        Ok(Self { temporary: file.into_temp_path(), destination: resolved })
    }

    /// Writes a whole file in one go.
    pub fn write(destination: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let file = Self::new(destination)?;
        file.fill(contents)?;
        file.commit()
    }

    /// Where another program should write the contents.
    pub fn path(&self) -> &Path {
        &self.temporary
    }

    /// Fills the file from `contents`. An [`Error`] that they wrap is no fault of the file, and is passed on as it is.
    pub fn fill(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = fs::File::create(self.path()).and_then(|file| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            contents(&mut out)?;
            out.flush()
        });
        written.map_err(|cause| cause.downcast().unwrap_or_else(|cause| self.failure(&cause)))
    }

    /// Puts the file in the destination's place, once it is safely on the disk.
    pub fn commit(self) -> Result<()> {
        let synced = fs::File::options().write(true).open(self.path()).and_then(|file| file.sync_all());
        synced.map_err(|cause| self.failure(&cause))?;
        let Self { temporary, destination } = self;
        let persisted = temporary.persist(&destination);
        persisted.map_err(|cause| Error::at(destination.display(), format!("cannot be written: {}", cause.error)))
    }

    fn failure(&self, cause: &io::Error) -> Error {
        Error::at(self.destination.display(), format!("was not written: {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_replaces_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        fs::write(&path, "old").unwrap();

        let failed = AtomicFile::new(&path)
            .unwrap()
            .fill(|out| out.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(failed.unwrap_err().to_string().contains("kept.txt: was not written"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        let file = AtomicFile::new(&path).unwrap();
        file.fill(|out| out.write_all(b"new")).unwrap();
        file.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
