//! The window: widgets that show the controller's state and pass it commands, and the editor's.

mod actions;
mod alphabet_page;
mod alphabet_picker;
mod background;
mod character_picker;
mod comparison_page;
mod course_page;
mod edit;
mod exercise;
mod export_dialog;
mod export_preview;
mod export_source;
mod file_dialog;
mod fonts;
mod input_method;
mod keypad;
mod keystrokes;
mod layout;
mod learner_files;
mod learner_picker;
mod lookahead;
mod meter;
mod orbit;
mod painter;
mod practice;
mod progress_page;
mod right_to_left;
mod screen;
mod settings_panel;
mod spell_page;
mod stage;
mod surround;
mod theme;
mod thumbnails;
mod transport;
mod triangles;
mod viewer;
mod widgets;
mod window;
mod workspace;

pub use viewer::Viewer;
pub use window::{Setup, WindowFailure, open};
pub use workspace::{Opening, storage};

#[cfg(test)]
mod alphabet_tests;
#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod script_tests;
#[cfg(test)]
mod tests;
