//! A quiz for a class, with the screen to itself.

use egui::{Button, Panel, RichText, Ui};

use crate::app::actions::Action;
use crate::app::{theme, widgets};
use crate::controller::{Controller, DrillMode, QuizView};
use crate::render::writing::usual_width;

/// Answers in a column, where that leaves them large enough.
const COLUMN: usize = 10;

pub fn show(ui: &mut Ui, controller: &mut Controller, shown: &QuizView, taken: &mut Vec<Action>) {
    let room = ui.available_size();
    Panel::bottom("quiz controls").frame(theme::bar()).show(ui, |ui| {
        let tall = |name: &str| Button::new(name).min_size(egui::vec2(84.0, widgets::TALL));
        ui.horizontal_wrapped(|ui| {
            ui.add_enabled_ui(shown.can_go_back, |ui| Action::Previous.button(ui, tall("Back"), taken));
            ui.add_enabled_ui(shown.number.is_some(), |ui| Action::Again.button(ui, tall("Once more"), taken));
            shown.next_step.map(|next| Action::Next.button(ui, widgets::primary(ui, next), taken));
            if ui.add(tall("Leave the quiz")).clicked() {
                controller.edit(|choices| choices.drill_mode = DrillMode::Read);
            }
        });
    });
    let width = if shown.answers.is_empty() { 0.36 } else { 0.75 } * room.x;
    Panel::left("quiz").frame(theme::sheet(ui)).exact_size(width).resizable(false).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(if shown.answers.is_empty() { 0.2 } else { 0.02 } * room.y);
            let size = if shown.is_answer { 0.12 } else { 0.3 } * room.y.min(0.6 * room.x);
            shown.number.map(|number| ui.label(RichText::new(number.to_string()).size(size).strong()));
            let longest = shown.heading.split(' ').map(usual_width).fold(1.0, f32::max);
            let size = if shown.is_answer { 0.11 } else { 0.06 } * room.y;
            for (text, size) in [(&shown.heading, size.min(0.9 * width / longest)), (&shown.detail, 0.04 * room.y)] {
                (!text.is_empty()).then(|| ui.label(RichText::new(text).size(size.max(12.0))));
            }
        });
        answers(ui, &shown.answers);
    });
}

fn answers(ui: &mut Ui, words: &[String]) {
    let columns = words.len().div_ceil(COLUMN).clamp(1, 4);
    let lines = words.len().div_ceil(columns).max(1);
    let size = (0.6 * ui.available_height() / lines.max(COLUMN) as f32).max(16.0);
    egui::ScrollArea::vertical().show(ui, |ui| {
        ui.columns(columns, |columns| {
            for (index, word) in words.iter().enumerate() {
                columns[index / lines].label(RichText::new(format!("{}. {word}", index + 1)).size(size));
            }
        });
    });
}
