//! The window.

mod actions;
mod desk;
mod edit;
mod export_dialog;
mod file_dialog;
mod keystrokes;
mod learn;
mod learner;
mod memory;
mod meter;
mod orbit;
mod painter;
mod playback;
mod practice;
mod progress;
mod screen;
mod settings;
mod settings_panel;
mod spelling;
mod stage;
mod surround;
mod theme;
mod thumbnails;
mod transport;
mod triangles;
mod viewer;
mod window;
mod workspace;

pub use actions::Page;
pub use memory::{Choices, Memory};
pub use practice::DrillMode;
pub use settings::Settings;
pub use viewer::Viewer;
pub use window::{Setup, WindowFailure, open};
pub use workspace::Opening;

#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod tests;
