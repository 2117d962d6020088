//! Turns a text into a track of signs, and plans the motion that spells it.

mod coarticulation;
mod drift;
mod letters;
mod moves;
mod notes;
#[cfg(feature = "controller")]
mod player;
mod rhythm;
mod schedule;
mod signer;
mod speller;
mod spelling;
mod style;
pub(crate) mod text;
mod track;

#[cfg(feature = "controller")]
pub use player::Player;
#[cfg(feature = "render")]
pub use signer::Signer;
pub use speller::Speller;
pub use spelling::Spelling;
pub use style::{Manner, Notation, Numbers, Style};
pub use track::SignTrack;

#[cfg(test)]
#[cfg(feature = "app")]
pub(crate) mod tests;
