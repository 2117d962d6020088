//! The tests that need other programs: Xvfb, ffmpeg, poppler and the Khronos validator.
//! `tests/system/run` installs them and runs this suite.
#![allow(clippy::unwrap_used)]

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod editing;
mod players;
mod scripts;
mod teaching;
mod window;
