//! A drill or a lesson, beside the hand: what is asked, the answer, and how it went.

mod controls;
mod feedback;

pub use controls::{answer_id, controls};
use egui::{Align, Layout, RichText, Ui, vec2};

use super::actions::Action;
use super::thumbnails::Thumbnails;
use super::{theme, widgets};
use crate::controller::{Controller, Exercise};

/// In points. A verdict takes the question's place, and the controls under them stay where they are.
const HEADLINE: f32 = 64.0;

/// Returns whether the scrubber is being dragged.
pub fn show(
    ui: &mut Ui,
    controller: &mut Controller,
    shown: &Exercise,
    thumbnails: &mut Thumbnails,
    taken: &mut Vec<Action>,
) -> bool {
    widgets::progress_bar(ui, shown.share, "Done so far");
    ui.weak(&shown.status);
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(shown.verdict.is_none());
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEADLINE), layout, |ui| {
        ui.set_min_height(HEADLINE);
        match (&shown.verdict, &shown.card) {
            (Some(verdict), _) => _ = ui.vertical(|ui| widgets::verdict(ui, verdict)),
            (_, Some(card)) => _ = ui.label(RichText::new(&card.title).size(theme::DISPLAY)),
            _ => _ = ui.heading(&shown.prompt),
        }
    });
    let is_scrubbing = controls(ui, controller, shown, taken);
    ui.add_space(6.0);
    feedback::show(ui, controller, shown, thumbnails).into_iter().for_each(|command| controller.send(command));
    is_scrubbing
}
