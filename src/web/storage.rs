//! The browser's local storage, as a shelf for progress files.

use crate::diagnostic::{Error, Result};
use crate::lesson::shelf::Shelf;

/// Other pages of the same site share the storage.
const PREFIX: &str = "fingerspell/progress/";

pub struct Storage;

impl Storage {
    pub fn open() -> Result<web_sys::Storage> {
        web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(refused)
    }
}

fn refused() -> Error {
    Error::new("This browser will not store your progress, so download your results before you leave the page")
}

impl Shelf for Storage {
    fn files(&self) -> Vec<String> {
        let Ok(storage) = Self::open() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(Into::into)).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.files().iter().any(|known| known == file)
    }

    fn place(&self, file: &str) -> String {
        format!("Stored progress {file}")
    }

    fn read(&self, file: &str) -> Result<Vec<u8>> {
        let stored = Self::open()?.get_item(&format!("{PREFIX}{file}")).ok().flatten();
        stored.map(String::into_bytes).ok_or_else(|| Error::at(self.place(file), "cannot be read"))
    }

    fn write(&self, file: &str, contents: &str) -> Result<()> {
        Self::open()?.set_item(&format!("{PREFIX}{file}"), contents).map_err(|_| refused())
    }

    /// The storage has no lock. A save reads and writes in one turn, and one person answers in one tab at a time.
    fn lock(&self) -> Result<impl Sized> {
        Ok(())
    }
}
