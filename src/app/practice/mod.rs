//! Drills: the hand spells a hidden word, and the learner reads it.

mod comparison;
mod options;
mod review;

use egui::{Button, FontId, Id, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
pub use options::{OptionsPanel, open_list};
pub use review::review;

use super::actions::Action;
use super::theme;
use super::thumbnails::Thumbnails;
use crate::controller::{Command, Controller, Drill, DrillMode, Phase};

pub fn answer_id() -> Id {
    Id::unique("answer")
}

pub fn show(
    ui: &mut Ui,
    controller: &Controller,
    thumbnails: &mut Thumbnails,
    taken: &mut Vec<Action>,
) -> Option<Command> {
    let bottom = Panel::bottom("drill").frame(theme::panel());
    let Some(drill) = controller.drill() else {
        bottom.show(ui, |ui| {
            ui.colored_label(ui.visuals().warn_fg_color, controller.drill_refusal().unwrap_or_default())
        });
        return None;
    };
    let typed = bottom.show(ui, |ui| controls(ui, controller, drill, taken)).inner;
    if drill.marking().is_none() && drill.phase() != Phase::Finished {
        return typed;
    }
    let marks = |ui: &mut Ui| {
        (drill.phase() == Phase::Finished).then(|| summary(ui, drill));
        comparison::show(ui, controller, drill, thumbnails)
    };
    let left = Panel::left("marks").frame(theme::panel()).exact_size((0.5 * ui.available_width()).min(430.0));
    left.resizable(false).show(ui, |ui| ScrollArea::vertical().show(ui, marks).inner).inner
}

fn controls(ui: &mut Ui, controller: &Controller, drill: &Drill, taken: &mut Vec<Action>) -> Option<Command> {
    let ((number, count), choices, mut answer) = (drill.place(), controller.choices(), drill.answer().to_owned());
    let score = drill.score().map(|read| format!(" · {read} right")).unwrap_or_default();
    let owner = if drill.owner().is_empty() || drill.score().is_none() {
        String::new()
    } else {
        format!("{} · ", drill.owner())
    };
    ui.weak(format!(
        "{owner}Word {number} of {count}{score} · {} · {} letters a second",
        drill.prompt(),
        choices.drill.speed
    ));
    ui.horizontal_wrapped(|ui| {
        let big = |text: &str| Button::new(text.to_owned()).min_size(vec2(84.0, 42.0));
        if drill.takes_typing() {
            let field = TextEdit::singleline(&mut answer)
                .id(answer_id())
                .hint_text(RichText::new("Type what you read").size(24.0))
                .font(FontId::proportional(24.0))
                .return_key(None)
                .char_limit(Drill::LONGEST_ANSWER)
                .margin(egui::Margin::symmetric(10, 6))
                .desired_width((ui.available_width() - 420.0).max(200.0));
            ui.add(field).accessible_name("Your answer");
        } else if let Some(word) = drill.word().filter(|_| choices.drill_mode == DrillMode::Sign) {
            ui.label(RichText::new(format!("Sign “{word}”")).size(34.0).strong());
        }
        // The second click of a double one would pass the marks, or the round's result, unseen.
        let next = Action::Enter.explain(ui.add(big(drill.next_step()).selected(true)));
        taken.extend((next.clicked() && !next.double_clicked()).then_some(Action::Enter));
        if drill.can_replay() {
            Action::Again.button(ui, big("Replay"), taken);
            Action::AgainSlower.button(ui, big("Slower"), taken);
        }
        drill.takes_typing().then(|| Action::GiveUp.button(ui, big("Show me"), taken));
    });
    (answer != drill.answer()).then_some(Command::TypeAnswer(answer))
}

fn summary(ui: &mut Ui, drill: &Drill) {
    ui.heading(drill.score().map_or("The words were".into(), |read| format!("{read} of {} right", drill.place().1)));
    for (number, (word, was_read)) in (1..).zip(drill.summary()) {
        let (colour, note) =
            if was_read { (ui.visuals().text_color(), "") } else { (ui.visuals().error_fg_color, " (missed)") };
        ui.label(RichText::new(format!("{number}. {word}{note}")).size(20.0).color(colour));
    }
}
