//! Files: bounded reading in any common encoding, versioned JSON, atomic writing, and where things are kept.

mod atomic;
#[cfg(not(feature = "web"))]
mod bundled;
mod drafts;
mod escape;
#[cfg(feature = "web")]
mod fetched;
mod fields;
#[cfg(feature = "controller")]
mod file_names;
mod fingerprint;
#[cfg(feature = "app")]
mod folder;
pub mod inputs;
pub mod json;
mod named;
#[cfg(feature = "controller")]
mod packed;
#[cfg(feature = "app")]
mod paths;
#[cfg(feature = "controller")]
mod storage;
mod text;

pub use atomic::AtomicFile;
#[cfg(not(feature = "web"))]
pub use bundled::bundled;
pub use drafts::Drafts;
#[cfg(feature = "classroom")]
pub use escape::from_cell;
pub use escape::{as_cell, as_markup, printable};
#[cfg(feature = "web")]
pub use fetched::{bundled, supply, take_missed};
pub use fields::{Faults, Object, inside, name_in};
pub use fingerprint::fingerprint;
pub use named::{Named, one_of};
pub use text::{IS_FIRST_MODULE, decode, open, read};
#[cfg(feature = "controller")]
pub use {
    file_names::{FileNames, escaped_name},
    packed::{Carrier, Versioned},
    storage::{MemoryStorage, Storage},
};
#[cfg(feature = "app")]
pub use {
    folder::{Folder, data_folder, open_lock},
    paths::{has_extension, relative, resolved},
    text::read_stream,
};
