//! Drills: the hand spells a hidden word, and the learner reads it.

mod handout_form;
mod options;
mod quiz;
mod review;

use egui::Ui;
pub use options::{OptionsPanel, open_list};
pub use review::review;

use super::actions::Action;
use super::thumbnails::Thumbnails;
use super::{exercise, layout, widgets};
use crate::controller::Controller;

/// Returns whether the scrubber is being dragged.
pub fn show(
    ui: &mut Ui,
    controller: &mut Controller,
    options: &mut OptionsPanel,
    thumbnails: &mut Thumbnails,
    taken: &mut Vec<Action>,
) -> bool {
    if let Some(shown) = controller.quiz_view() {
        quiz::show(ui, controller, &shown, taken);
        return false;
    }
    let (shown, mut is_scrubbing) = (controller.exercise(), false);
    layout::side(ui, "practice", |ui| {
        options.drill_menu(ui, controller);
        match &shown {
            Some(shown) => is_scrubbing = exercise::show(ui, controller, shown, thumbnails, taken),
            None => widgets::warning(ui, controller.drill_refusal().map(widgets::sentence).unwrap_or_default()),
        }
        ui.add_space(10.0);
        options.show(ui, controller, taken);
    });
    is_scrubbing
}
