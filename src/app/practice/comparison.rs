//! An answer set against its word, with a misread letter beside the one that it was taken for.

use egui::{Button, RichText, Ui, vec2};

use crate::app::thumbnails::{Card, Thumbnail, Thumbnails};
use crate::controller::{Command, Controller, Drill};

pub fn show(ui: &mut Ui, controller: &Controller, drill: &Drill, thumbnails: &mut Thumbnails) -> Option<Command> {
    let (table, marking, word) = (controller.table(), drill.marking()?, drill.word()?);
    ui.heading(if marking.is_right() { format!("Right: {word}") } else { format!("It was: {word}") });
    let ((chosen, mark), mut command) = (drill.chosen_mark()?, None);
    ui.weak("The word is above, and your answer below.");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (index, &mark) in marking.0.iter().enumerate() {
            let [shown, typed] = [mark.shown(), mark.typed()].map(|sign| sign.map_or("–", |sign| &table[sign].label));
            let text = RichText::new(format!("{shown}\n{typed}")).size(22.0);
            let text = if mark.is_right() { text } else { text.color(ui.visuals().error_fg_color).underline() };
            let button = ui.add(Button::new(text).selected(index == chosen).min_size(vec2(38.0, 0.0)));
            if button.accessible_name(mark.in_words(table)).clicked() {
                command = Some(Command::ChooseMark(index));
            }
        }
    });
    let (signs, roles): (Vec<_>, Vec<_>) = mark.pictured().into_iter().unzip();
    let size = egui::Vec2::splat((ui.available_width() / 2.0 - 8.0).floor());
    ui.horizontal(|ui| {
        for (index, role) in roles.into_iter().enumerate() {
            let thumbnail = Thumbnail::compared(controller, &signs, index, controller.choices().view);
            let label = &format!("{role} {}", table[signs[index]].label);
            thumbnails.card(ui, controller, Card { thumbnail, size, label, is_chosen: None });
        }
    });
    for &sign in &signs {
        ui.label(format!("{}: {}", table[sign].label, table[sign].description));
    }
    command
}
