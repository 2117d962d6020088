//! The gradebook, as the page's scripts see it.

use wasm_bindgen::prelude::*;

use crate::export::write_gradebook;
use crate::lesson::gradebook::{self, ReportKind};
use crate::store::Named;
use crate::web::CLOCK;

#[wasm_bindgen]
#[derive(Default)]
pub struct Gradebook {
    book: gradebook::Gradebook,
    /// Of the last file that was saved.
    notice: Option<String>,
}

#[wasm_bindgen]
impl Gradebook {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The most of a file that is worth reading, which is enough to have a longer one refused.
    #[wasm_bindgen(js_name = fileBytes)]
    pub fn file_bytes() -> usize {
        gradebook::Gradebook::MAX_FILE + 1
    }

    /// Returns what could not be read.
    pub fn read(&mut self, bytes: &[u8], file: &str) -> Vec<String> {
        self.book.read(bytes, file).iter().map(ToString::to_string).collect()
    }

    /// There is none while it is empty.
    pub fn summary(&self) -> Option<String> {
        (!self.book.is_empty()).then(|| self.book.summary())
    }

    /// A `Table` record.
    pub fn table(&self, kind: &str, learner: Option<String>) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.book.report(ReportKind::named(kind)?, learner.as_deref(), &CLOCK))?)
    }

    #[wasm_bindgen(js_name = nextList)]
    pub fn next_list(&self) -> Vec<String> {
        self.book.next_list().into_iter().map(Into::into).collect()
    }

    pub fn file(&mut self, extension: &str) -> Result<Vec<u8>, JsError> {
        let (bytes, notice) = write_gradebook(&self.book, extension == "xlsx", None, &CLOCK)?;
        self.notice = notice;
        Ok(bytes)
    }

    pub fn notice(&self) -> Option<String> {
        self.notice.clone()
    }
}
