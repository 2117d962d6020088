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

/// The files under `folder`, other than tests, that hold `text`.
fn files_with(text: &str, folder: &str) -> Vec<String> {
    let has_it = |file: &PathBuf| fs::read_to_string(file).unwrap().contains(text);
    let files =
        sources(folder.as_ref()).into_iter().filter(has_it).map(|file| file.to_string_lossy().replace('\\', "/"));
    files.filter(|file| !file.contains("tests")).collect()
}

#[test]
fn of_the_front_ends_only_their_export_forms_import_export() {
    let importers = ["src/app", "src/web"].map(|folder| files_with("crate::export", folder));
    let is_form = |file: &&String| ["export", "handout", "background"].iter().any(|job| file.contains(job));
    assert_eq!(importers.iter().flatten().find(|file| !is_form(file)), None);
    assert!(importers.iter().all(|files| !files.is_empty()));
}

#[test]
fn the_controller_knows_no_widget_clock_or_disk() {
    for outside in ["egui", "wasm_bindgen", "js_sys", "std::fs", "std::time"] {
        assert_eq!(files_with(outside, "src/controller"), [""; 0], "{outside}");
    }
}

#[test]
fn no_stored_word_comes_from_the_command_lines_parser() {
    assert_eq!(files_with("to_possible_value", "src"), ["src/app/settings_panel.rs"], "only labels may");
}
