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
use super::ledger::{Ledger, MAX_TEXT_BYTES};
use super::references::{File, Files};
use crate::diagnostic::{Error, Result};

pub fn add(file: Rc<File>, files: &Files, assembly: &mut Assembly) -> Result<()> {
    builder::build(&expansion::expand(&file, files)?, files, assembly)
}

fn parse(file: &File, ledger: &Ledger) -> Result<Document> {
    let is_fbx = [&b"Kaydara FBX"[..], b"; FBX"].iter().any(|start| file.bytes.starts_with(start));
    let foreign = || {
        let what = if is_fbx { "is FBX, which is not read" } else { "is not X3D, VRML97 or glTF 2" };
        Error::at(format!("{}:1", file.name), format!("{what}; export it as glTF (.glb), as Blender can"))
    };
    // Advice on encodings is for what begins as these formats do, or with a byte-order mark.
    let may_be_text = matches!(file.bytes.trim_ascii_start(), [b'<' | b'#' | 0xef | 0xfe | 0xff, ..]);
    let is_too_large = file.bytes.len() > MAX_TEXT_BYTES && !is_fbx;
    let text = file.text().map_err(|error| if may_be_text || is_too_large { error } else { foreign() })?;
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, file, ledger),
        _ if crate::store::IS_FIRST_MODULE => {
            Err(Error::at(&file.name, "is not XML, which is all that the page reads"))
        }
        // Text that was pasted from a web page has no-break spaces.
        Some('#') if text.contains('\u{a0}') => classic::parse(&text.replace('\u{a0}', " "), file, ledger),
        Some('#') => classic::parse(&text, file, ledger),
        Some(_) => Err(foreign()),
        None => Err(Error::at(&file.name, "is empty")),
    }
}
