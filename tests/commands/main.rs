//! The program, run as a user runs it. These are one crate, since each crate takes a while to link.
#![allow(clippy::unwrap_used)]

mod avatars;
mod characters;
mod classroom;
mod clips;
#[path = "../common/mod.rs"]
mod common;
mod exports;
mod footage;
mod marking;
mod pictures;
mod references;
mod safety;
mod scenes;
mod signers;
mod tables;
mod teaching;
