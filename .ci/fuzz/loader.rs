//! The scene loader, apart from the rest of the program.

// The fuzzers use only part of each module.
#![allow(dead_code, unused_imports)]

#[path = "../../src/curve.rs"]
mod curve;
#[path = "../../src/diagnostic.rs"]
mod diagnostic;
#[path = "../../src/import/mod.rs"]
mod import;
#[path = "../../src/store/inputs.rs"]
mod inputs;
#[path = "../../src/scene/mod.rs"]
mod scene;
#[path = "../../src/import/tests/soundness.rs"]
mod soundness;
#[path = "../../src/store/text.rs"]
mod store;

/// Loads `bytes` if they start with `first`, which picks the format. The name `again` refers to the same bytes.
pub fn exercise(first: u8, bytes: &[u8]) {
    let resolve = |path: &str| if path == "again" { Ok(bytes.to_vec()) } else { Err("missing".into()) };
    if bytes.first() == Some(&first) {
        match import::load(bytes, "f", &resolve) {
            Ok(scene) => soundness::check(scene),
            Err(error) => assert!(!error.faults()[0].place().is_empty()),
        }
    }
}
