//! The panel of settings, and what their shortcuts do.

use clap::ValueEnum;
use egui::{Button, Color32, ComboBox, DragValue, Rgba, Stroke, Ui, WidgetInfo, vec2};

use super::actions::Action;
use super::widgets;
use crate::controller::Choices;
use crate::render::View;
use crate::skin::Tone;
use crate::spell::{Numbers, Style};

/// A choice's name on the command line, with a capital.
pub fn name_of(choice: &impl ValueEnum) -> String {
    let name = choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

fn next<T: ValueEnum + PartialEq>(choice: &mut T) {
    let all = T::value_variants();
    *choice = all[all.iter().position(|other| other == choice).map_or(0, |at| (at + 1) % all.len())].clone();
}

/// A row of buttons, one for each value.
fn choose<T: ValueEnum + PartialEq>(ui: &mut Ui, title: &str, choice: &mut T, shortcut: Option<Action>) {
    ui.weak(title);
    ui.horizontal_wrapped(|ui| {
        for value in T::value_variants() {
            let help = value.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
            let button =
                ui.add(Button::new(name_of(value)).selected(value == choice)).on_hover_text(help.unwrap_or_default());
            if shortcut.into_iter().fold(button, |button, action| action.explain(button)).clicked() {
                *choice = value.clone();
            }
        }
    });
}

pub fn menu<T: ValueEnum + PartialEq>(ui: &mut Ui, title: &str, choice: &mut T) -> egui::Response {
    let current = name_of(choice);
    let list = |ui: &mut Ui| {
        T::value_variants().iter().for_each(|value| _ = ui.selectable_value(choice, value.clone(), name_of(value)))
    };
    ComboBox::from_label(title).selected_text(current).show_ui(ui, list).response
}

pub fn show(ui: &mut Ui, choices: &mut Choices, (has_tone, has_figure): (bool, bool), taken: &mut Vec<Action>) {
    widgets::large(ui, "How the hand looks");
    choose(ui, "Hand", &mut choices.style.hand, Some(Action::OtherHand));
    ui.weak("View");
    ui.horizontal_wrapped(|ui| {
        for &view in View::value_variants() {
            let is_chosen = choices.view == view && choices.camera.is_none();
            Action::View(view).button(ui, Button::new(name_of(&view)).selected(is_chosen), taken);
        }
    });
    has_figure.then(|| ui.checkbox(&mut choices.close, "Close on the hand"));
    choose(ui, "Look", &mut choices.look, Some(Action::NextLook));
    if has_tone {
        ui.weak("Skin tone");
        ui.horizontal(|ui| Tone::value_variants().iter().for_each(|&tone| swatch(ui, tone, choices)));
    }
    Action::NextSigner.button(ui, Button::new("Another signer"), taken);
    switch(ui, Action::Caption, "Show the letters above the hand", choices.caption, taken);
    switch(ui, Action::Dark, "Dark background", choices.appearance().background.is_dark(), taken);
    ui.collapsing("Advanced", |ui| advanced(ui, choices, taken));
    ui.horizontal(|ui| {
        Action::FullScreen.button(ui, Button::new("Full screen"), taken);
        Action::Help.button(ui, Button::new("Shortcuts"), taken);
    });
}

fn advanced(ui: &mut Ui, choices: &mut Choices, taken: &mut Vec<Action>) {
    choose(ui, "Spelling style", &mut choices.style.manner, Some(Action::NextManner));
    ui.horizontal(|ui| {
        let (label, mut signer) = (ui.weak("Signer number"), choices.style.signer);
        let number = DragValue::new(&mut signer).range(Style::SIGNERS).speed(0.05).update_while_editing(false);
        let number =
            ui.add(number).labelled_by(label.id).on_hover_text("Each number is another person; 0 is the usual hand");
        number.changed().then(|| choices.choose_signer(signer));
    });
    switch(ui, Action::Counting, "Count numbers up to 100", choices.style.numbers == Numbers::Count, taken);
    ui.checkbox(&mut choices.style.symbols, "Sign @ . - and / inside words")
        .on_hover_text("These signs rest on one source");
    switch(ui, Action::Plain, "Move straight from letter to letter", choices.style.plain, taken);
    Action::NextEase.explain(menu(ui, "How a move speeds up", &mut choices.style.ease));
    Action::NextQuality.explain(menu(ui, "Picture quality", &mut choices.quality));
    Action::CopyCamera.button(ui, Button::new("Copy the view, for the command line"), taken);
}

fn switch(ui: &mut Ui, action: Action, name: &str, mut is_on: bool, taken: &mut Vec<Action>) {
    taken.extend(action.explain(ui.checkbox(&mut is_on, name)).changed().then_some(action));
}

fn swatch(ui: &mut Ui, tone: Tone, choices: &mut Choices) {
    let chosen = choices.shown_tone();
    let [red, green, blue] = tone.complexion().back.to_array();
    let ring = if tone == chosen { Stroke::new(3.0, ui.visuals().text_color()) } else { Stroke::NONE };
    let (rect, response) = ui.allocate_exact_size(vec2(34.0, 30.0), egui::Sense::click());
    let radius = if response.has_focus() || response.hovered() { 15.0 } else { 13.0 };
    ui.painter().circle(rect.center(), radius, Color32::from(Rgba::from_rgb(red, green, blue)), ring);
    response.widget_info(|| {
        WidgetInfo::selected(
            egui::accesskit::Role::RadioButton,
            true,
            tone == chosen,
            format!("{} skin", name_of(&tone)),
        )
    });
    if Action::NextTone.explain(response).clicked() {
        choices.choose_tone(tone);
    }
}

/// Steps the choice that `action` is about, if it is about one.
pub fn step(choices: &mut Choices, action: Action) {
    match action {
        Action::Counting => next(&mut choices.style.numbers),
        Action::OtherHand => next(&mut choices.style.hand),
        Action::NextManner => next(&mut choices.style.manner),
        Action::NextEase => next(&mut choices.style.ease),
        Action::NextLook => next(&mut choices.look),
        Action::NextTone if choices.has_tone() => {
            let mut tone = choices.shown_tone();
            next(&mut tone);
            choices.choose_tone(tone);
        }
        Action::NextQuality => next(&mut choices.quality),
        Action::Plain => choices.style.plain ^= true,
        Action::Caption => choices.caption ^= true,
        _ => {}
    }
}
