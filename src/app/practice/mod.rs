//! Drills: the hand spells a hidden word, and the learner reads it.

mod options;
mod review;

use egui::Ui;
pub use options::{OptionsPanel, open_list};
pub use review::review;

use super::actions::Action;
use super::thumbnails::Thumbnails;
use super::{exercise, layout, widgets};
use crate::controller::{Controller, DrillMode, Exercise};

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
    match &shown {
        // A quiz's hand has the screen to itself.
        Some(shown) if is_quiz && shown.summary.is_none() => {
            layout::below(ui, |ui| is_scrubbing = quiz(ui, controller, shown, taken))
        }
        _ => layout::side(ui, "practice", |ui| {
            options.drill_menu(ui, controller);
            match &shown {
                Some(shown) => is_scrubbing = exercise::show(ui, controller, shown, thumbnails, taken),
                None => widgets::warning(ui, controller.drill_refusal().map(widgets::sentence).unwrap_or_default()),
            }
            is_quiz.then(|| leave_quiz(ui, controller));
            ui.add_space(10.0);
            options.show(ui, controller, taken);
        }),
    }
    is_scrubbing
}

fn quiz(ui: &mut Ui, controller: &mut Controller, shown: &Exercise, taken: &mut Vec<Action>) -> bool {
    ui.columns_const(|[left, right]| {
        right.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
            ui.heading([&*shown.status, &shown.prompt].join(" · ").trim_end_matches([' ', '·']));
            leave_quiz(ui, controller);
        });
        exercise::controls(left, controller, shown, taken)
    })
}

fn leave_quiz(ui: &mut Ui, controller: &mut Controller) {
    ui.button("Leave the quiz").clicked().then(|| controller.edit(|choices| choices.drill_mode = DrillMode::Read));
}
