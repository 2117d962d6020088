//! The controller and the hand on the screen. Only the page's first module has them.

mod camera;
mod engine;
mod overlay;
mod screen;
mod state;
mod storage;
mod teaching;
