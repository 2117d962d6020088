//! Files: bounded reading in any common encoding, versioned JSON, atomic writing, and where things are kept.

mod atomic;
mod escape;
mod fields;
#[cfg(feature = "controller")]
mod file_names;
mod fingerprint;
#[cfg(feature = "app")]
mod folder;
pub mod json;
mod named;
#[cfg(feature = "app")]
mod paths;
#[cfg(feature = "controller")]
mod storage;
mod text;

pub use atomic::AtomicFile;
pub use escape::{as_cell, as_markup};
pub use fields::{Faults, Object, inside, name_in};
pub use fingerprint::fingerprint;
pub use named::Named;
pub use text::{decode, read};
#[cfg(feature = "controller")]
pub use {
    file_names::FileNames,
    named::one_of,
    storage::{MemoryStorage, Storage},
};
#[cfg(feature = "app")]
pub use {
    folder::{Folder, data_folder},
    paths::{has_extension, relative, resolved},
    text::read_stream,
};

/// Whether this is the page's first module, which reads only the built-in rig and UTF-8. Readers of anything else give
/// up at once under it, so that the linker leaves them out of what is fetched before the first frame.
pub const IS_FIRST_MODULE: bool = cfg!(all(target_arch = "wasm32", feature = "web", not(feature = "web-exports")));
