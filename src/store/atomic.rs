//! Writes a file completely or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::{Drafts, inputs};
use crate::diagnostic::{Error, Result};

/// A hidden file beside its destination. Committing renames it into place; dropping removes it.
pub struct AtomicFile {
    temporary: TempPath,
    destination: PathBuf,
    drafts: Arc<Drafts>,
}

impl AtomicFile {
    /// Fails at once if the destination cannot be written, or is one of the program's inputs.
    pub fn new(destination: &Path) -> Result<Self> {
        inputs::check(destination)?;
        Self::open(destination, None)
    }

    /// Another file in the same folder. However many there are, they keep only one file open.
    #[cfg(feature = "render")]
    pub fn sibling(&self, destination: &Path) -> Result<Self> {
        inputs::check(destination)?;
        Self::open(destination, Some(&self.drafts))
    }

    fn open(destination: &Path, drafts: Option<&Arc<Drafts>>) -> Result<Self> {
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
        let drafts = drafts.filter(|drafts| drafts.are_in(folder)).cloned();
        let drafts = drafts.map_or_else(|| Drafts::in_folder(folder).map(Arc::new), Ok);
        let drafts = drafts.map_err(|cause| refuse(&cause.kind()))?;
        let temporary = drafts.add(false).map_err(|cause| refuse(&cause.kind()))?;
        if let Some(found) = existing {
            fs::set_permissions(&temporary, found.permissions()).map_err(|cause| refuse(&cause))?;
        }
        Ok(Self { temporary, destination: resolved, drafts })
    }

    /// Writes a whole file in one go.
    pub fn write(destination: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let file = Self::new(destination)?;
        file.fill(contents)?;
        file.commit()
    }

    /// Saves a document, which unlike an export is meant to replace the file that it was read from.
    #[cfg(feature = "app")]
    pub fn save(destination: &Path, text: &str) -> Result<()> {
        let file = Self::open(destination, None)?;
        file.fill(|out| out.write_all(text.as_bytes()))?;
        file.commit()
    }

    /// Fills the file from `contents`. An [`Error`] that they wrap is no fault of the file, and is passed on as it is.
    pub fn fill(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = fs::File::create(&self.temporary).and_then(|file| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            contents(&mut out)?;
            out.flush()
        });
        written.map_err(|cause| cause.downcast().unwrap_or_else(|cause| self.failure(&cause)))
    }

    /// Puts the file in the destination's place, once it is safely on the disk.
    pub fn commit(self) -> Result<()> {
        let synced = fs::File::options().write(true).open(&self.temporary).and_then(|file| sync(&file));
        synced.map_err(|cause| self.failure(&cause))?;
        let Self { temporary, destination, drafts } = self;
        let persisted = temporary.persist(&destination);
        drop(drafts);
        persisted.map_err(|cause| Error::at(destination.display(), format!("cannot be written: {}", cause.error)))
    }

    fn failure(&self, cause: &io::Error) -> Error {
        Error::at(self.destination.display(), format!("was not written: {cause}"))
    }
}

fn sync(file: &fs::File) -> io::Result<()> {
    match file.sync_all() {
        // Apple's systems ask the drive itself to flush, which a network share cannot do. It can do the usual flush.
        #[cfg(target_vendor = "apple")]
        Err(cause) if cannot_sync(&cause) => or_unsynced(rustix::fs::fsync(file).map_err(Into::into)),
        synced => or_unsynced(synced),
    }
}

/// A disk that has no flush has still taken the file.
fn or_unsynced(synced: io::Result<()>) -> io::Result<()> {
    synced.or_else(|cause| if cannot_sync(&cause) { Ok(()) } else { Err(cause) })
}

fn cannot_sync(cause: &io::Error) -> bool {
    // The standard library gives Apple's ENOTSUP no kind.
    #[cfg(target_vendor = "apple")]
    if rustix::io::Errno::from_io_error(cause) == Some(rustix::io::Errno::NOTSUP) {
        return true;
    }
    matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_with_no_flush_takes_a_file_and_one_that_fails_does_not() {
        assert!(or_unsynced(Err(io::ErrorKind::Unsupported.into())).is_ok());
        assert!(or_unsynced(Err(io::ErrorKind::StorageFull.into())).is_err());
    }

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
