//! The controller and the hand on the screen. The second module has them too, for when a character spells.

mod camera;
mod engine;
mod overlay;
mod screen;
mod state;
mod storage;
mod teaching;

#[cfg(feature = "web-exports")]
pub use engine::Engine;
