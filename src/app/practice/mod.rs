//! Drills: the hand spells a hidden word, and the learner reads it.

mod options;
mod review;

use egui::Ui;
pub use options::{OptionsPanel, open_list};
pub use review::review;

use super::actions::Action;
use super::thumbnails::Thumbnails;
use super::{exercise, layout, widgets};
use crate::controller::{Controller, DrillMode};

/// Returns whether the scrubber is being dragged.
pub fn show(
    ui: &mut Ui,
    controller: &mut Controller,
    options: &mut OptionsPanel,
    thumbnails: &mut Thumbnails,
    taken: &mut Vec<Action>,
) -> bool {
    let (shown, is_quiz, mut is_scrubbing) =
        (controller.exercise(), controller.choices().drill_mode == DrillMode::Quiz, false);
    // A quiz's hand has the screen to itself.
    if !is_quiz || shown.as_ref().is_none_or(|shown| shown.summary.is_some()) {
        layout::side(ui, "practice", |ui| {
            options.drill_menu(ui, controller);
            let command = shown.as_ref().and_then(|shown| exercise::feedback(ui, controller, shown, thumbnails));
            command.into_iter().for_each(|command| controller.send(command));
            ui.add_space(10.0);
            options.show(ui, controller, taken);
        });
    }
    layout::below(ui, |ui| {
        let Some(shown) = &shown else {
            return widgets::warning(ui, controller.drill_refusal().map(widgets::sentence).unwrap_or_default());
        };
        if !is_quiz {
            return is_scrubbing = exercise::controls(ui, controller, shown, taken);
        }
        ui.columns_const(|[left, right]| {
            is_scrubbing = exercise::controls(left, controller, shown, taken);
            right.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
                ui.heading([&*shown.status, &shown.prompt].join(" · ").trim_end_matches([' ', '·']));
                ui.button("Leave the quiz")
                    .clicked()
                    .then(|| controller.edit(|choices| choices.drill_mode = DrillMode::Read));
            });
        });
    });
    is_scrubbing
}
