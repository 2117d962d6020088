//! Where progress files are kept.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::diagnostic::{Error, Result};
use crate::store::{self, AtomicFile};

const MAX_BYTES: usize = 64 << 20;

/// Named files: a folder, or a browser's storage.
pub trait Shelf {
    fn files(&self) -> Vec<String>;
    fn has(&self, file: &str) -> bool;
    /// Names a file in faults.
    fn place(&self, file: &str) -> String;
    fn read(&self, file: &str) -> Result<Vec<u8>>;
    /// Replaces a file completely or not at all.
    fn write(&self, file: &str, contents: &str) -> Result<()>;
    /// Keeps other writers out until the result is dropped.
    fn lock(&self) -> Result<impl Sized>;
}

#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Shelf for Folder {
    fn files(&self) -> Vec<String> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.0.join(file).symlink_metadata().is_ok()
    }

    fn place(&self, file: &str) -> String {
        self.0.join(file).display().to_string()
    }

    fn read(&self, file: &str) -> Result<Vec<u8>> {
        store::read(&self.0.join(file), MAX_BYTES)
    }

    fn write(&self, file: &str, contents: &str) -> Result<()> {
        AtomicFile::write(&self.0.join(file), |out| out.write_all(contents.as_bytes()))
    }

    fn lock(&self) -> Result<impl Sized> {
        let failed = |cause| Error::at(self.0.display(), format!("progress cannot be saved: {cause}"));
        fs::create_dir_all(&self.0).map_err(failed)?;
        let lock = File::options().create(true).append(true).open(self.0.join(".lock")).map_err(failed)?;
        lock.lock().map_err(failed)?;
        Ok(lock)
    }
}
