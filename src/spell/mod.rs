//! Turns a text into a track of signs, and plans the motion that spells it.

mod coarticulation;
#[cfg(feature = "controller")]
mod player;
mod schedule;
mod speller;
mod spelling;
mod style;
pub(crate) mod text;
mod track;

#[cfg(feature = "controller")]
pub use player::Player;
pub use speller::Speller;
pub use spelling::Spelling;
pub use style::{Numbers, Style};
pub use track::SignTrack;

#[cfg(test)]
#[cfg(feature = "app")]
pub(crate) mod tests;
