//! Imports run one way, in the order of the table in `docs/architecture.md`.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    let manual = fs::read_to_string("docs/architecture.md").unwrap();
    let table =
        manual.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let rows: Vec<Vec<&str>> =
        table.map(|line| line.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect()).collect();
    let row = |module: &str| rows.iter().position(|row| row.contains(&module));
    let mut imports = 0;
    for file in sources("src".as_ref()).iter().filter(|file| !file.to_string_lossy().contains("tests")) {
        let module = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        let Some(own) = row(module) else {
            assert!(["lib", "main"].contains(&module), "{module} is not in the table");
            continue;
        };
        let text = fs::read_to_string(file).unwrap();
        for after in text.split("mod tests {").next().unwrap().split("crate::").skip(1) {
            let other = after.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            assert!(other == module || row(other).is_some_and(|theirs| theirs < own), "{file:?} imports {other}");
            imports += 1;
        }
    }
    assert!(imports > 100);
}
