//! The files that this run has read, so that nothing that it exports replaces one of them.
//!
//! A clip names a scene, and a scene its textures, so only the readers know them all. A program that uses the library
//! decides such things for itself, and nothing is kept until the command line asks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diagnostic::Result;

fn inputs() -> MutexGuard<'static, Option<BTreeSet<PathBuf>>> {
    static INPUTS: Mutex<Option<BTreeSet<PathBuf>>> = Mutex::new(None);
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "app")]
pub fn protect() {
    inputs().get_or_insert_default();
}

pub fn note(path: &Path) {
    if let Some(inputs) = inputs().as_mut() {
        inputs.extend(path.canonicalize().ok().filter(|path| path.is_file()));
    }
}

/// Fails if `output` is one of them, under any name.
#[cfg(feature = "app")]
pub fn check(output: &Path) -> Result<()> {
    let is_output = |input: &PathBuf| same_file::is_same_file(input, output).unwrap_or(false);
    if output.is_file() && inputs().iter().flatten().any(is_output) {
        let cause = "is an input too, and writing would replace it; give the output another name";
        return Err(crate::diagnostic::Error::at(output.display(), cause));
    }
    Ok(())
}

#[cfg(not(feature = "app"))]
pub fn check(_: &Path) -> Result<()> {
    Ok(())
}
