//! How one file names another.

use std::path::{Path, PathBuf};

/// In any case.
pub fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The one name that a file has, as far as the disk can tell.
pub fn resolved(file: &Path) -> PathBuf {
    let file = if file.as_os_str().is_empty() { Path::new(".") } else { file };
    file.canonicalize().or_else(|_| std::path::absolute(file)).unwrap_or_else(|_| file.into())
}

/// The way to `file` from `folder`, with `/` on every system, so that the two can move together.
/// With no folder, or on another drive, it is absolute.
pub fn relative(file: &Path, folder: Option<&Path>) -> String {
    let (file, folder) = (resolved(file), folder.map(resolved).unwrap_or_default());
    match pathdiff::diff_paths(&file, &folder).filter(|_| file.components().next() == folder.components().next()) {
        Some(steps) => steps.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/"),
        None => file.display().to_string(),
    }
}
