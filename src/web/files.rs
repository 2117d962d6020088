//! How the page's scripts learn which tables a module lacks, and hand them over.

use wasm_bindgen::prelude::*;

use crate::store;

/// Takes a table or a word list, by its path in the site.
#[wasm_bindgen(js_name = supplyFile)]
pub fn supply_file(path: String, text: String) {
    store::supply(path, text);
}

/// The paths of the tables that have been wanted in vain since the last call.
#[wasm_bindgen(js_name = missedFiles)]
pub fn missed_files() -> Vec<String> {
    store::take_missed()
}
