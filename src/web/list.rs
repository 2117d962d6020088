//! A teacher's own words.

use std::path::Path;

use wasm_bindgen::prelude::*;

use super::choices::Choices;
use crate::lesson::{Entry, WordList};

/// A word list, or none.
#[wasm_bindgen]
#[derive(Default)]
pub struct List(Option<WordList>);

#[wasm_bindgen]
impl List {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a list as the program does a file called `file`.
    pub fn read(bytes: &[u8], file: &str, choices: &Choices) -> Result<Self, JsError> {
        let speller = choices.speller()?;
        Ok(Self(Some(WordList::from_bytes(bytes, Path::new(file), None, speller.alphabet(), choices.style.numbers)?)))
    }

    /// Takes entries as they stand, with no guess at titles or columns, and leaves out what cannot be spelled.
    pub fn of(words: Vec<String>, title: &str, choices: &Choices) -> Result<Self, JsError> {
        let (speller, cells) = (choices.speller()?, (1..).zip(words.iter().map(String::as_str)).collect());
        let list = WordList::of_cells(cells, Path::new("list"), Vec::new(), speller.alphabet(), choices.style.numbers)?;
        Ok(Self(Some(WordList { name: if title.is_empty() { list.name } else { title.into() }, ..list })))
    }

    pub fn words(&self) -> Vec<String> {
        self.entries().unwrap_or_default().iter().map(|entry| entry.text.clone()).collect()
    }

    /// They quote the list's words.
    pub fn notices(&self) -> Vec<String> {
        self.0.iter().flat_map(|list| &list.notices).map(|notice| notice.cause().into()).collect()
    }
}

impl List {
    pub(super) fn entries(&self) -> Option<&[Entry]> {
        self.0.as_ref().map(|list| &list.entries[..])
    }

    pub(super) fn name(&self) -> Option<&String> {
        self.0.as_ref().map(|list| &list.name)
    }
}
