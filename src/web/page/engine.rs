//! The controller, as the page's scripts see it.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::storage::BrowserStorage;
use crate::alphabet::Alphabet;
use crate::controller::{self, Choices, Command, Controller, Conventions, Preferences, Setup};
use crate::diagnostic::Error;
use crate::lesson::Records;
use crate::lesson::list::{Draft, Source};
use crate::spell::Speller;
use crate::store::{FileNames, MemoryStorage, Storage};
use crate::web::CLOCK;

/// `now` is always seconds on one clock, and sizes are in pixels.
#[wasm_bindgen]
pub struct Engine(pub(in crate::web) Controller);

#[wasm_bindgen]
impl Engine {
    /// An embedded hand is the same for every visitor, so it neither reads nor writes the browser's storage.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str, is_embedded: bool, system: &str) -> Result<Self, JsError> {
        let storage: Rc<dyn Storage> =
            if is_embedded { Rc::new(MemoryStorage::default()) } else { Rc::new(BrowserStorage::Local) };
        let (conventions, mut choices) = (Conventions::PAGE, Choices::default());
        // Where they cannot be read, the defaults stand.
        _ = Preferences::new(Rc::clone(&storage), conventions.preferences).recall(&mut choices);
        let seed = js_sys::Math::random().to_bits();
        let speller = Speller::new(Alphabet::asl());
        let mut controller = Controller::new(Setup { conventions, speller, choices, storage, clock: CLOCK, seed });
        controller.apply(Command::FollowSystem(serde_json::from_str(system)?))?;
        controller.start_at_link(link, (!is_embedded).then(|| Rc::new(BrowserStorage::Tab) as _));
        Ok(Self(controller))
    }

    /// Takes a `Command` record.
    pub fn send(&mut self, command: &str) -> Result<(), JsError> {
        self.0.apply(serde_json::from_str(command)?)?;
        // A preference that cannot be stored holds for this visit.
        _ = self.0.remember();
        Ok(())
    }

    /// The most of a list's file that is worth reading, which is enough to have a longer one refused.
    #[wasm_bindgen(js_name = listBytes)]
    pub fn list_bytes() -> usize {
        Source::MAX_BYTES + 1
    }

    /// Whether `readList` can take these bytes. Others go through the second module's `listSource` to `openList`.
    #[wasm_bindgen(js_name = isPlainList)]
    pub fn is_plain_list(bytes: &[u8]) -> bool {
        Source::is_plain(bytes)
    }

    /// Reads a list as the program does a file called `file`.
    #[wasm_bindgen(js_name = readList)]
    pub fn read_list(&mut self, file: &str, bytes: &[u8]) {
        self.take_list(file, Source::of(bytes, file));
    }

    #[wasm_bindgen(js_name = openList)]
    pub fn open_list(&mut self, file: &str, source: &str) {
        self.take_list(file, serde_json::from_str(source).map_err(Error::new));
    }

    /// Shows why a list could not be read.
    #[wasm_bindgen(js_name = refuseList)]
    pub fn refuse_list(&mut self, cause: &str) {
        self.0.open_list(Err(Error::new(cause)));
    }

    fn take_list(&mut self, file: &str, source: Result<Source, Error>) {
        self.0.open_list(source.and_then(|source| Draft::read(source, Default::default(), file)));
        _ = self.0.remember();
    }

    /// The titles of the lists that are kept in this browser.
    #[wasm_bindgen(js_name = keptLists)]
    pub fn kept_lists(&self) -> Vec<String> {
        self.0.kept_lists()
    }

    /// The link for the address bar, which a reload will know as the tab's own.
    pub fn address(&mut self, address: &str) -> String {
        self.0.address(address)
    }

    pub fn link(&self, address: &str, is_embedded: bool) -> String {
        self.0.link(address, is_embedded)
    }

    /// Everyone with a history in this browser.
    pub fn learners(&self) -> Vec<String> {
        self.0.learner().everyone()
    }

    /// The learner's answers, as CSV.
    pub fn results(&self) -> Result<Vec<u8>, JsError> {
        let mut bytes = Vec::new();
        self.0.write_results(&mut bytes)?;
        Ok(bytes)
    }

    /// All of the learner's progress, as one file.
    pub fn backup(&self) -> String {
        self.0.backup()
    }

    /// The most of a backup that is worth reading, which is enough to have a longer one refused.
    #[wasm_bindgen(js_name = backupBytes)]
    pub fn backup_bytes() -> usize {
        Records::MAX_BACKUP + 1
    }

    /// Says what it added.
    pub fn restore(&mut self, bytes: &[u8], file: &str) -> Result<String, JsError> {
        Ok(self.0.restore(bytes, file)?)
    }

    /// Returns the seconds for which the picture can be left alone, unless that is for good.
    pub fn advance(&mut self, now: f64) -> Option<f64> {
        self.0.advance(now)
    }

    /// Plans a coming move, which would otherwise hold up its first frame.
    #[wasm_bindgen(js_name = planAhead)]
    pub fn plan_ahead(&self) {
        self.0.plan_ahead();
    }
}

/// A name for a file about `text`, without an extension.
#[wasm_bindgen(js_name = fileStem)]
pub fn file_stem(text: &str) -> String {
    FileNames::default().stem_for(text)
}

#[wasm_bindgen(js_name = withoutEmbed)]
pub fn without_embed(link: &str) -> String {
    controller::without_embed(link)
}
