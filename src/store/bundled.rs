//! The tables and word lists that come with the program.

use include_dir::{Dir, include_dir};

static FOLDERS: [(&str, Dir); 2] = [
    ("poses/", include_dir!("$CARGO_MANIFEST_DIR/poses")),
    ("words/", include_dir!("$CARGO_MANIFEST_DIR/assets/words")),
];

/// By a path such as `poses/lsf.json` or `words/fr-names.txt`.
pub fn bundled(path: &str) -> Option<&'static str> {
    FOLDERS.iter().find_map(|(name, folder)| folder.get_file(path.strip_prefix(name)?)?.contents_utf8())
}
