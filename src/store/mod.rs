//! Files: bounded reading in any common encoding, versioned JSON, and atomic writing.

mod atomic;
mod escape;
mod fields;
pub mod json;
mod paths;
mod text;

pub use atomic::AtomicFile;
pub use escape::{as_cell, as_markup};
pub use fields::{Faults, Object, inside, name_in};
pub use paths::{has_extension, relative, resolved};
pub use text::{decode, read, read_stream};

/// Where progress and settings are kept: `FINGERSPELL_DATA`, or else the platform's data folder.
#[cfg(feature = "app")]
pub fn data_folder() -> Option<std::path::PathBuf> {
    let chosen = std::env::var_os("FINGERSPELL_DATA").filter(|folder| !folder.is_empty());
    chosen.map(Into::into).or_else(|| Some(directories::ProjectDirs::from("", "", "Fingerspell")?.data_dir().into()))
}
