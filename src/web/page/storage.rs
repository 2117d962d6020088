//! The browser's storage.

use crate::diagnostic::{Error, Result};
use crate::store::Storage;

/// Other pages of the same site share the storage.
const PREFIX: &str = "fingerspell/";

/// It has no lock. A save reads and writes in one turn, and one person answers in one tab at a time.
#[derive(Clone, Copy)]
pub enum BrowserStorage {
    /// It lasts, and every tab shares it.
    Local,
    /// One tab's own, until that is closed.
    Tab,
}

impl BrowserStorage {
    fn open(self) -> Result<web_sys::Storage> {
        let of = |window: web_sys::Window| match self {
            Self::Local => window.local_storage(),
            Self::Tab => window.session_storage(),
        };
        web_sys::window().and_then(|window| of(window).ok()?).ok_or_else(refused)
    }
}

fn refused() -> Error {
    Error::new("This browser will not store your progress, so download your results before you leave the page")
}

impl Storage for BrowserStorage {
    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(storage) = self.open() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter(|key| key.starts_with(&format!("{PREFIX}{folder}/")))
            .map(|key| key[PREFIX.len()..].into())
            .collect()
    }

    fn has(&self, name: &str) -> bool {
        self.read(name).is_ok()
    }

    fn read(&self, name: &str) -> Result<String> {
        self.open()?
            .get_item(&format!("{PREFIX}{name}"))
            .ok()
            .flatten()
            .ok_or_else(|| Error::at(self.place(name), "cannot be read"))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        self.open()?.set_item(&format!("{PREFIX}{name}"), text).map_err(|_| refused())
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.open()?.remove_item(&format!("{PREFIX}{name}")).map_err(|_| refused())
    }

    fn place(&self, name: &str) -> String {
        format!("Stored {}", name.replace('/', " "))
    }

    fn warning(&self) -> Option<String> {
        self.open().err().map(|error| error.to_string())
    }
}
