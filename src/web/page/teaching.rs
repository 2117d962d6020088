//! What the page's Teach asks of the engine besides its state. These hold a list's words, which the state never does.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use crate::alphabet::{self, Changes};
use crate::store::json::laid_out;

#[wasm_bindgen]
impl Engine {
    /// In the order of a quiz and its sheets.
    #[wasm_bindgen(js_name = classWords)]
    pub fn class_words(&self) -> Vec<String> {
        self.0.class_words().into_iter().map(|entry| entry.text).collect()
    }

    /// A `NewAssignment` record, with a link at the site's `address`. It throws why there is none.
    #[wasm_bindgen(js_name = newAssignment)]
    pub fn new_assignment(&self, address: &str) -> Result<String, JsError> {
        let (assignment, link) = (self.0.new_assignment()?, self.0.assignment_link(address)?);
        Ok(json!({ "id": assignment.id(), "title": assignment.title, "link": link }).to_string())
    }

    /// The most of a table's file that is worth reading.
    #[wasm_bindgen(js_name = tableBytes)]
    pub fn table_bytes() -> usize {
        alphabet::MAX_BYTES
    }

    /// Returns the faults of form in its own signs, which do not stop it from being used.
    #[wasm_bindgen(js_name = openTable)]
    pub fn open_table(&mut self, text: &str, file: &str) -> Result<Vec<String>, JsError> {
        Ok(self.0.open_table(text.as_bytes(), file)?)
    }

    /// The table in use, as a file for the editor and the command line.
    #[wasm_bindgen(js_name = tableFile)]
    pub fn table_file(&self) -> String {
        let none = || Changes::none(self.0.choices().alphabet.clone());
        laid_out(&self.0.own_signs().map_or_else(none, |(changes, _)| changes.clone()).document())
    }
}
