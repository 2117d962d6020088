//! Where progress and preferences are kept.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::diagnostic::{Error, Result};

/// Named texts: files in a folder, or a browser's local storage. A name such as `progress/a.json` is in a folder.
pub trait Storage {
    /// The whole names of what is in a folder, and in the folders within it.
    fn list(&self, folder: &str) -> Vec<String>;
    fn has(&self, name: &str) -> bool;
    fn read(&self, name: &str) -> Result<String>;
    /// Replaces a text completely or not at all.
    fn write(&self, name: &str, text: &str) -> Result<()>;
    fn remove(&self, name: &str) -> Result<()>;

    /// What faults call a text.
    fn place(&self, name: &str) -> String {
        name.into()
    }

    /// Keeps other programs from writing in a folder until the result is dropped.
    fn lock(&self, _folder: &str) -> Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    /// Why nothing will outlast this run, if that is known before anything is written.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// It lasts as long as the program.
#[derive(Default)]
pub struct MemoryStorage {
    texts: RefCell<BTreeMap<String, String>>,
    warning: Option<String>,
}

#[cfg(feature = "app")]
impl MemoryStorage {
    pub fn with_warning(warning: &str) -> Self {
        Self { warning: Some(warning.into()), ..Self::default() }
    }
}

impl Storage for MemoryStorage {
    fn list(&self, folder: &str) -> Vec<String> {
        self.texts.borrow().keys().filter(|name| name.starts_with(&format!("{folder}/"))).cloned().collect()
    }

    fn has(&self, name: &str) -> bool {
        self.texts.borrow().contains_key(name)
    }

    fn read(&self, name: &str) -> Result<String> {
        self.texts.borrow().get(name).cloned().ok_or_else(|| Error::at(name, "cannot be read"))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        self.texts.borrow_mut().insert(name.into(), text.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.texts.borrow_mut().remove(name);
        Ok(())
    }

    fn warning(&self) -> Option<String> {
        self.warning.clone()
    }
}
