//! A folder on disk, as storage.

use std::any::Any;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{AtomicFile, Storage};
use crate::diagnostic::{Error, Result};

const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

/// Where progress and settings are kept: `FINGERSPELL_DATA`, or else the platform's data folder.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("FINGERSPELL_DATA").filter(|folder| !folder.is_empty());
    chosen.map(Into::into).or_else(|| Some(directories::ProjectDirs::from("", "", "Fingerspell")?.data_dir().into()))
}

/// A file to take a lock on. Windows refuses to lock one that is open only for appending.
pub fn open_lock(path: &Path) -> std::io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

impl Folder {
    fn path(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.0.clone(), |path, part| path.join(part))
    }
}

impl Storage for Folder {
    fn list(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let within = |file: fs::DirEntry| {
            let name = format!("{folder}/{}", file.file_name().display());
            if file.file_type().is_ok_and(|kind| kind.is_dir()) { self.list(&name) } else { vec![name] }
        };
        files.flat_map(within).collect()
    }

    fn has(&self, name: &str) -> bool {
        self.path(name).symlink_metadata().is_ok()
    }

    fn read(&self, name: &str) -> Result<String> {
        super::decode(&super::read(&self.path(name), MAX_BYTES)?, &self.place(name))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path(name);
        // If the folder cannot be made, writing says so.
        _ = path.parent().map(fs::create_dir_all);
        AtomicFile::save(&path, text)
    }

    fn remove(&self, name: &str) -> Result<()> {
        fs::remove_file(self.path(name))
            .map_err(|cause| Error::at(self.place(name), format!("cannot be removed: {cause}")))
    }

    fn place(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    fn lock(&self, folder: &str) -> Result<Box<dyn Any>> {
        let failed = |cause| Error::at(self.place(folder), format!("{folder} cannot be saved: {cause}"));
        fs::create_dir_all(self.path(folder)).map_err(failed)?;
        let lock = open_lock(&self.path(folder).join(".lock")).map_err(failed)?;
        lock.lock().map_err(failed)?;
        Ok(Box::new(lock))
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn a_lock_is_open_to_read_and_write_as_windows_needs_and_keeps_a_second_holder_out() {
        let folder = tempfile::tempdir().unwrap();
        let [mut first, second] = [(); 2].map(|()| open_lock(&folder.path().join(".lock")).unwrap());
        first.lock().unwrap();
        assert!(first.read(&mut [0]).is_ok() && first.write(b"x").is_ok() && second.try_lock().is_err());
    }
}
