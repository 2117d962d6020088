//! Type words, and a 3D hand spells them in a manual alphabet.
//!
//! This is fingerspelling, not translation, and no Deaf signer has reviewed it.
//!
//! An [`Alphabet`] is made for a [`Rig`]. A [`Speller`] turns text into a [`Clip`], which gives the hand at any
//! time, and an [`Exporter`] draws a clip or writes it to a file.
//!
//! ```
//! use fingerspell::{Alphabet, ExportOptions, Exporter, Rig, Speller, Style};
//!
//! let speller = Speller::new(Alphabet::open("asl", Rig::built_in())?);
//! let clip = speller.spell("Jazz", &Style::default())?;
//! assert!(clip.signs().map(|sign| sign.label).eq(["J", "A", "ZZ"]));
//!
//! let [_, wrist_height, _] = clip.landmarks(0.5)[0];
//! assert!(wrist_height > 0.2);
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let folder = folder.path();
//! let mut exporter = Exporter::new(ExportOptions::default())?;
//! exporter.export(&clip, folder.join("jazz.bvh"))?;
//! # #[cfg(feature = "render")]
//! assert_eq!(exporter.render(&clip, 0.5)?.rgba().len(), 4 * 512 * 512);
//! # Ok::<(), fingerspell::Error>(())
//! ```
//!
//! With `default-features = false` it needs no graphics stack, and writes every format but pictures and video.
//! The feature `render` adds those, and `app`, the default, adds the window and the command line.

// The page's second module uses only part of the classroom. The other builds find whatever is truly unused.
#![cfg_attr(feature = "web-exports", allow(dead_code, unused_imports))]

mod alphabet;
#[cfg(feature = "app")]
mod animation;
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "app")]
mod cli;
mod clip;
#[cfg(feature = "controller")]
mod controller;
mod curve;
mod diagnostic;
#[cfg(feature = "app")]
mod editor;
mod export;
#[cfg(feature = "app")]
mod figure;
#[cfg(feature = "controller")]
mod handshape;
mod import;
#[cfg(feature = "controller")]
mod lesson;
#[cfg(feature = "controller")]
mod marker;
mod motion;
#[cfg(feature = "app")]
mod outline;
mod render;
mod rig;
mod scene;
mod skin;
mod spell;
mod store;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod web;

pub use alphabet::Alphabet;
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::run;
pub use clip::{Clip, TimedSign};
pub use curve::Ease;
pub use diagnostic::{Error, Fault, Result};
#[cfg(feature = "render")]
pub use export::Picture;
pub use export::{ExportOptions, Exporter, Progress, Split, Unit};
pub use render::{Appearance, Camera, Colour, Look, Quality, Size, View};
pub use rig::{Hand, Rig};
pub use skin::Tone;
pub use spell::{Manner, Numbers, Speller, Style};
