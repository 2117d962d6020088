//! The window.

mod actions;
mod export_dialog;
mod meter;
mod painter;
mod screen;
mod settings;
mod settings_panel;
mod spelling;
mod stage;
mod surround;
mod theme;
mod transport;
mod triangles;
mod window;
mod workspace;

pub use settings::Settings;
pub use window::{Setup, WindowFailure, open};

#[cfg(test)]
mod tests;
