//! The answer's field or its choices, and the ways to see the word again.

use egui::{Button, Id, RichText, Stroke, Ui, vec2};

use crate::app::actions::Action;
use crate::app::theme::Palette;
use crate::app::{input_method, keypad, transport, widgets};
use crate::controller::{Command, Controller, Exercise, Question};

pub fn answer_id() -> Id {
    Id::unique("answer")
}

/// Returns whether the scrubber is being dragged.
pub fn controls(ui: &mut Ui, controller: &mut Controller, shown: &Exercise, taken: &mut Vec<Action>) -> bool {
    let mut commands = Vec::new();
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(widgets::TALL);
        // It stays once it is marked, to show what was typed.
        if shown.takes_typing || (shown.choices.is_empty() && !shown.answer.is_empty()) {
            field(ui, shown, &mut commands);
        }
        choices(ui, shown, &mut commands);
        if let Some(next) = &shown.next_step {
            // The second click of a double one would pass the marks, or the round's result, unseen.
            let next = Action::Enter.explain(ui.add(widgets::primary(ui, next)));
            taken.extend((next.clicked() && !next.double_clicked()).then_some(Action::Enter));
        }
        if shown.summary.as_ref().is_some_and(|summary| summary.can_repeat) {
            let again = ui.add(Button::new("Practice what I missed").min_size(vec2(0.0, widgets::TALL)));
            commands.extend((again.clicked() && !again.double_clicked()).then_some(Command::RepeatMissed));
        }
    });
    let (keypad, mut answer) = (controller.keypad(), shown.answer.clone());
    if shown.takes_typing && keypad::show(ui, &keypad, answer_id(), &mut answer) {
        commands.push(Command::TypeAnswer(answer));
    }
    if !shown.choices.is_empty() && shown.next_step.is_none() {
        commands.extend(input_method::typed(ui, keypad.is_composed).into_iter().map(Command::TypeSign));
    }
    commands.into_iter().for_each(|command| controller.send(command));
    let helps = [
        (shown.can_replay, "⟲", "Replay", Action::Again),
        (shown.can_slow, "⏮", "Slower", Action::AgainSlower),
        (shown.can_hint, "💡", "Hint", Action::Hint),
        (shown.can_give_up, "👁", "Show me", Action::GiveUp),
    ];
    if helps.iter().any(|help| help.0) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (_, icon, name, action) in helps.into_iter().filter(|help| help.0) {
                taken.extend(action.explain(widgets::icon_button(ui, icon, name)).clicked().then_some(action));
            }
            shown.takes_typing.then(|| keypad::switch(ui, controller, 34.0));
        });
    }
    let scrubber = |ui: &mut Ui| {
        ui.weak("Letter by letter");
        transport::scrubber(ui, controller, 0.0, taken)
    };
    shown.can_scrub && ui.horizontal(scrubber).inner
}

fn field(ui: &mut Ui, shown: &Exercise, commands: &mut Vec<Command>) {
    let (mut answer, width) = (shown.answer.clone(), (ui.available_width() - 130.0).max(120.0));
    let field = widgets::large_field(&mut answer, "Type what you read").id(answer_id()).return_key(None);
    let field = field.char_limit(Question::LONGEST_ANSWER).desired_width(width).interactive(shown.takes_typing);
    ui.add(field).accessible_name("Your answer");
    commands.extend((answer != shown.answer).then_some(Command::TypeAnswer(answer)));
}

fn choices(ui: &mut Ui, shown: &Exercise, commands: &mut Vec<Command>) {
    let (palette, gap) = (Palette::of(ui), ui.spacing().item_spacing.x);
    let size = vec2(((ui.available_width() + gap) / shown.choices.len().max(1) as f32 - gap).floor(), widgets::TALL);
    for (index, choice) in shown.choices.iter().enumerate() {
        let (mark, said, [ink, fill]) = match choice.is_right {
            Some(true) => ("✔ ", ", right", palette.right),
            Some(false) => ("✖ ", ", wrong", palette.wrong),
            None => ("", "", [ui.visuals().text_color(), palette.paper]),
        };
        let text = RichText::new(format!("{mark}{}", choice.text)).heading().color(ink);
        let edge = Stroke::new(2.0, if choice.is_right.is_some() { ink } else { palette.accent });
        let button = ui.add(Button::new(text).fill(fill).stroke(edge).corner_radius(10).min_size(size));
        let button = button.accessible_name(format!("{}{said}", choice.text));
        // A choice appears where Continue was, under the second click of a double one.
        commands.extend((button.clicked() && !button.double_clicked()).then_some(Command::Pick(index)));
    }
}
