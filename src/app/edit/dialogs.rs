//! The questions that the editor asks.

use std::path::PathBuf;

use egui::{Button, Context, Id, Key, Modal, ScrollArea, TextEdit, Ui};

use super::Mode;
use crate::alphabet::Sign;
use crate::app::file_dialog::{self, FileDialog};
use crate::diagnostic::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Append,
    Save(Mode),
}

fn ask(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> Option<Answer>) -> Option<Answer> {
    let id = Id::unique("editor question");
    let modal =
        Modal::new(id).area(Modal::default_area(id).accessible_name(title).fade_in(false)).show(context, |ui| {
            ui.set_width(420.0);
            ui.label(egui::RichText::new(title).strong().size(19.0));
            contents(ui)
        });
    modal.inner.or(context.input(|input| input.key_pressed(Key::Escape)).then_some(Answer::Cancel))
}

/// The first has the focus, so Enter gives the answer that loses nothing.
fn buttons(ui: &mut Ui, names: [&str; 3]) -> Option<Answer> {
    let pressed = ui.horizontal(|ui| names.map(|name| ui.button(name))).inner;
    if !pressed.iter().any(egui::Response::has_focus) {
        pressed[0].request_focus();
    }
    [Answer::Yes, Answer::No, Answer::Cancel]
        .into_iter()
        .zip(pressed)
        .find(|(_, button)| button.clicked())
        .map(|(answer, _)| answer)
}

pub fn unsaved(context: &Context, mode: Mode) -> Option<Answer> {
    ask(context, if mode == Mode::Signs { "Save the alphabet?" } else { "Save the clips?" }, |ui| {
        ui.label("Otherwise your changes are lost.");
        buttons(ui, ["Save them", "Discard them", "Cancel"])
    })
}

pub fn recover(context: &Context) -> Option<Answer> {
    ask(context, "Bring back unsaved work?", |ui| {
        ui.label("The editor last ended with changes that were not saved.");
        buttons(ui, ["Bring it back", "Discard it", "Not now"])
    })
}

/// Asks what a sign is like, now that it has a new form.
pub struct DescriptionDialog {
    pub text: String,
    label: String,
    old: String,
}

impl DescriptionDialog {
    pub fn new(sign: &Sign) -> Self {
        Self { text: String::new(), label: sign.label.clone(), old: sign.description.clone() }
    }

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        ask(context, &format!("How do you make {}?", self.label), |ui| {
            ui.label("Learners read this beside the sign.");
            (!self.old.is_empty()).then(|| ui.weak(format!("It used to say: {}", self.old)));
            let field = ui
                .add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
                .accessible_name("New description");
            ui.memory(|memory| memory.focused().is_none()).then(|| field.request_focus());
            let (has_text, is_entered) =
                (!self.text.trim().is_empty(), ui.input(|input| input.key_pressed(Key::Enter)));
            let buttons = |ui: &mut Ui| {
                let keeps =
                    ui.add_enabled(has_text, Button::new("Use this description")).clicked() || (has_text && is_entered);
                ui.button("Not now").clicked().then_some(Answer::Cancel).or(keeps.then_some(Answer::Yes))
            };
            ui.horizontal(buttons).inner
        })
    }
}

pub struct PathDialog {
    pub purpose: Purpose,
    path: String,
    warning: Option<String>,
    browser: FileDialog,
    takes_focus: bool,
}

impl PathDialog {
    pub fn new(purpose: Purpose, path: String, warning: Option<String>) -> Self {
        Self { purpose, path, warning, browser: FileDialog::default(), takes_focus: true }
    }

    /// A name with no extension is saved as JSON.
    pub fn path(&self) -> PathBuf {
        let path = PathBuf::from(self.path.trim().trim_matches('"'));
        if matches!(self.purpose, Purpose::Save(_)) && path.extension().is_none() && !path.is_dir() {
            path.with_extension("json")
        } else {
            path
        }
    }

    pub fn refuse(&mut self, error: &Error) {
        (self.warning, self.takes_focus) = (Some(error.to_string()), true);
    }

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        let (title, writes) = match self.purpose {
            Purpose::Open => ("Open an alphabet, a clip or a scene", false),
            Purpose::Append => ("Join a clip on at the end", false),
            Purpose::Save(Mode::Signs) => ("Save the alphabet as", true),
            Purpose::Save(Mode::Clips) => ("Save the clips as", true),
        };
        ask(context, title, |ui| {
            let takes_focus = !ui.is_sizing_pass() && std::mem::take(&mut self.takes_focus);
            let submitted = self.browser.path_field(ui, &mut self.path, takes_focus, writes);
            if let Some(warning) = &self.warning {
                ScrollArea::vertical()
                    .max_height(220.0)
                    .show(ui, |ui| ui.colored_label(ui.visuals().error_fg_color, warning));
            }
            let buttons = |ui: &mut Ui| {
                let path = self.path().display().to_string();
                let goes = if writes {
                    file_dialog::write_button(ui, "Save there", &path, submitted)
                } else {
                    ui.button("Open it").clicked() || submitted
                };
                ui.button("Cancel").clicked().then_some(Answer::Cancel).or(goes.then_some(Answer::Yes))
            };
            ui.horizontal(buttons).inner
        })
    }
}
