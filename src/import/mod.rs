//! Reads X3D, VRML97 and glTF 2 into a [`Scene`]. The contents tell the format, not the file's name.
//!
//! Files are untrusted: nothing is fetched, no script runs, and every cost has a limit.

mod assembly;
mod gltf;
mod image;
// The page's first module loads no textures, and the decoders would be a twentieth of its download.
#[cfg_attr(
    any(not(feature = "render"), all(feature = "web", not(feature = "web-exports"), target_arch = "wasm32")),
    path = "no_image_file.rs"
)]
mod image_file;
mod ledger;
mod references;
mod surface;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
mod x3d;

use std::path::Path;

use assembly::Assembly;
use ledger::{Ledger, MAX_BYTES};
use references::{Files, Resolver};

use crate::diagnostic::Result;
use crate::scene::Scene;
use crate::store;

/// Reads a file, and what it refers to in its own folder and below.
pub fn open(path: &Path) -> Result<Scene> {
    let bytes = store::read(path, MAX_BYTES)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    load(bytes, &path.display().to_string(), &|reference| references::read_under(folder, reference))
}

/// Reads `bytes` that come with no other files; `name` stands for them in faults.
pub fn read(bytes: &[u8], name: &str) -> Result<Scene> {
    load(bytes, name, &|_| Err("there is no folder to look in".into()))
}

/// Reads `bytes`, and asks `resolver` for each file that they refer to.
pub fn load(bytes: impl Into<Vec<u8>>, name: &str, resolver: Resolver) -> Result<Scene> {
    let ledger = Ledger::default();
    let files = Files::new(name, resolver, &ledger);
    let file = files.root(bytes.into())?;
    let mut assembly = Assembly::new(&ledger);
    if gltf::recognises(&file.bytes) {
        gltf::add(&file, &files, &mut assembly, None)?;
    } else {
        x3d::add(file, &files, &mut assembly)?;
    }
    assembly.finish(name)
}
