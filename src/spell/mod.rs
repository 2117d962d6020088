//! Turns a text into a clip.

mod choreography;
mod clip;
mod coarticulation;
mod player;
mod schedule;
mod speller;
mod style;
pub(crate) mod text;

pub use choreography::Choreography;
pub use clip::{Clip, TimedSign};
pub use player::Player;
pub use speller::Speller;
pub use style::{Numbers, Style};

#[cfg(test)]
pub(crate) mod tests;
