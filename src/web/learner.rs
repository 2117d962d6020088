//! Whose progress is being kept in this browser.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::choices::Choices;
use super::storage::Storage;
use crate::lesson::{Attempt, History, Records};

const CONFUSIONS: usize = 6;
const STRETCHES: usize = 12;

#[wasm_bindgen]
pub struct Learner {
    name: String,
    pub(super) history: History,
    records: Records<Storage>,
    /// What could not be read.
    faults: Vec<String>,
    /// Answers that the storage refused, each with its learner. They are offered again with the next.
    unsaved: Vec<(String, Attempt)>,
    refusal: Option<String>,
    /// This visit's answers from before a name was given.
    unnamed: Vec<Attempt>,
}

#[wasm_bindgen]
impl Learner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let mut learner = Self {
            name: Records::DEFAULT_LEARNER.into(),
            history: History::default(),
            records: Records::on(Storage),
            faults: Vec::new(),
            unsaved: Vec::new(),
            unnamed: Vec::new(),
            refusal: Storage::open().err().map(|error| error.to_string()),
        };
        learner.reload();
        learner
    }

    /// Empty until one is given.
    pub fn name(&self) -> String {
        if self.is_named() { self.name.clone() } else { String::new() }
    }

    /// Takes up the answers that [`Self::progress`] counts as unclaimed.
    pub fn claim(&mut self) {
        if self.is_named() {
            std::mem::take(&mut self.unnamed).into_iter().for_each(|attempt| self.record(attempt));
        }
    }

    /// Turns to another learner's history, or with no name to the one that is nobody's.
    #[wasm_bindgen(js_name = switchTo)]
    pub fn switch_to(&mut self, name: &str) -> Result<(), JsError> {
        self.name = Records::name(if name.trim().is_empty() { Records::DEFAULT_LEARNER } else { name })?;
        self.reload();
        Ok(())
    }

    /// Reads the history afresh, with whatever another tab has added.
    pub fn reload(&mut self) {
        let (history, faults) = self.records.load(&self.name);
        (self.history, self.faults) = (history, faults.iter().map(ToString::to_string).collect());
        let unsaved = self.unsaved.iter().filter(|(name, _)| name.to_lowercase() == self.name.to_lowercase());
        self.history.attempts.extend(unsaved.map(|(_, attempt)| attempt.clone()));
    }

    /// Everyone with a history in this browser.
    pub fn everyone(&self) -> Vec<String> {
        self.records.learners().0
    }

    pub fn notices(&self) -> Vec<String> {
        self.refusal.iter().chain(&self.faults).cloned().collect()
    }

    #[wasm_bindgen(js_name = lastSpeed)]
    pub fn last_speed(&self) -> Option<String> {
        self.history.last_speed().map(|speed| speed.to_string())
    }

    /// A `Progress` record, with the confusions of the chosen alphabet.
    pub fn progress(&self, choices: &Choices) -> Result<String, JsError> {
        let (history, speller) = (&self.history, choices.speller()?);
        let confusions = history.confusions(&speller.alphabet().name).into_iter().take(CONFUSIONS);
        let stretches = history.stretches(STRETCHES).into_iter().rev().take(STRETCHES);
        let record = json!({
            "words": history.attempts.len(),
            "right": history.attempts.iter().filter(|attempt| attempt.right).count(),
            "unclaimed": if self.is_named() { self.unnamed.len() } else { 0 },
            "confusions": confusions
                .map(|([shown, typed], times)| json!({ "shown": shown, "typed": typed, "times": times }))
                .collect::<Value>(),
            "stretches": stretches
                .map(|stretch| json!({ "date": stretch.date, "accuracy": stretch.accuracy, "speed": stretch.speed }))
                .collect::<Value>(),
        });
        Ok(record.to_string())
    }

    /// Every answer, in the program's own columns.
    pub fn csv(&self) -> Result<Vec<u8>, JsError> {
        let mut bytes = Vec::new();
        History::write_csv([(self.name.as_str(), &self.history)], &mut bytes)?;
        Ok(bytes)
    }
}

impl Learner {
    fn is_named(&self) -> bool {
        !self.name.eq_ignore_ascii_case(Records::DEFAULT_LEARNER)
    }

    pub(super) fn record(&mut self, attempt: Attempt) {
        if !self.is_named() {
            self.unnamed.push(attempt.clone());
        }
        self.history.attempts.push(attempt.clone());
        self.unsaved.push((self.name.clone(), attempt));
        self.refusal = None;
        while let Some((name, attempt)) = self.unsaved.first() {
            if let Err(error) = self.records.add(name, std::slice::from_ref(attempt)) {
                return self.refusal = Some(error.to_string());
            }
            self.unsaved.remove(0);
        }
    }
}
