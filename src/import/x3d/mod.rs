//! X3D in its XML and classic encodings, and VRML97.
//!
//! Either parser gives a `Document`. Expansion resolves its uses, prototypes and Inlines into a `Graph`, and the
//! `Builder` reads that graph's fields into the scene.

mod appearance;
mod builder;
mod classic;
mod document;
mod expansion;
mod faces;
mod fields;
mod geometry;
mod humanoid;
mod interpolators;
mod routes;
mod surroundings;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod xml;

use std::rc::Rc;

use document::Document;

use super::assembly::Assembly;
use super::ledger::Ledger;
use super::references::{File, Files};
use crate::diagnostic::{Error, Result};

pub fn add(file: Rc<File>, files: &Files, assembly: &mut Assembly) -> Result<()> {
    builder::build(&expansion::expand(&file, files)?, files, assembly)
}

fn parse(file: &File, ledger: &Ledger) -> Result<Document> {
    let text = file.text()?;
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, file, ledger),
        _ if crate::store::IS_FIRST_MODULE => {
            Err(Error::at(&file.name, "is not XML, which is all that the page reads"))
        }
        // Text that was pasted from a web page has no-break spaces.
        Some('#') if text.contains('\u{a0}') => classic::parse(&text.replace('\u{a0}', " "), file, ledger),
        Some('#') => classic::parse(&text, file, ledger),
        Some(_) => Err(Error::at(format!("{}:1", file.name), "is not X3D, VRML97 or glTF 2")),
        None => Err(Error::at(&file.name, "is empty")),
    }
}
