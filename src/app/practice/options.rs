//! The panel that makes up a drill.

use std::path::Path;

use egui::{Button, DragValue, Ui};

use super::{DrillMode, Practice};
use crate::app::actions::Action;
use crate::app::desk::Desk;
use crate::app::file_dialog::FileDialog;
use crate::app::settings_panel::choose;
use crate::app::transport;
use crate::lesson::{DrillOptions, WordList};

/// How many of a list's notices are shown.
const NOTICES: usize = 20;

#[derive(Default)]
pub struct Form {
    dialog: FileDialog,
    /// Why the last list could not be opened.
    refusal: Option<String>,
}

impl Practice {
    pub fn open_list(&mut self, path: &Path, desk: &Desk) {
        let opened = WordList::open(path, None, desk.speller.alphabet(), desk.settings.style.numbers);
        self.form.refusal = opened.map(|list| self.use_list(Some(list))).err().map(|error| error.to_string());
    }

    pub fn options(&mut self, ui: &mut Ui, desk: &mut Desk, taken: &mut Vec<Action>) {
        // What the words depend on. The speed can change in mid-round.
        let make_up = |practice: &Self| (DrillOptions { speed: 0.0, adapts: false, ..practice.plan }, practice.way);
        let before = make_up(self);
        let is_another_learner = desk.learner.picker(ui);
        choose(ui, "Way", &mut self.way, None);
        choose(ui, "Drill", &mut self.plan.drill, None);
        self.list_options(ui, desk);
        let number = |ui: &mut Ui, value: DragValue, name: &str| {
            ui.horizontal(|ui| ui.add(value.speed(0.1)).labelled_by(ui.label(name).id));
        };
        number(ui, DragValue::new(&mut self.plan.count).range(DrillOptions::COUNTS), "words in a round");
        if self.list.is_none() {
            number(ui, DragValue::new(&mut self.plan.longest).range(DrillOptions::LENGTHS), "letters at most");
        }
        transport::speed(ui, &mut self.plan.speed);
        ui.add_enabled(
            self.plan.seed.is_none() && self.way == DrillMode::Read,
            egui::Checkbox::new(&mut self.plan.adapts, "Adapt the speed"),
        );
        let mut is_test = self.plan.seed.is_some();
        ui.checkbox(&mut is_test, "The same test for everyone");
        self.plan.seed = is_test.then(|| self.plan.seed.unwrap_or(1));
        self.plan.seed.iter_mut().for_each(|seed| number(ui, DragValue::new(seed), "is its seed"));
        Action::NewRound.button(ui, Button::new("New round"), taken);
        if is_another_learner {
            self.take_up_speed(desk);
        }
        if is_another_learner || make_up(self) != before {
            self.sitting = None;
        }
    }

    fn list_options(&mut self, ui: &mut Ui, desk: &Desk) {
        if let Some(path) = self.form.dialog.chosen(ui.ctx()) {
            self.open_list(&path, desk);
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Open a list…").on_hover_text("Or drop a .txt, .csv or .tsv file on the window").clicked() {
                self.form.dialog.open();
            }
            if self.list.is_some() && ui.button("Close the list").clicked() {
                self.use_list(None);
            }
        });
        self.form.dialog.excuse(ui, "Drop the file on the window, or start with --words FILE.");
        self.list.as_ref().inspect(|list| _ = ui.label(format!("{}: {} entries", list.name, list.entries.len())));
        let notices = self.list.iter().flat_map(|list| &list.notices).map(|notice| notice.cause().to_owned());
        let notices: Vec<String> = self.form.refusal.clone().into_iter().chain(notices).collect();
        // A notice may quote a word of the list, so all of them stay folded until they are asked for.
        if !notices.is_empty() {
            let heading =
                egui::RichText::new(format!("Notes on the list: {}", notices.len())).color(ui.visuals().warn_fg_color);
            egui::CollapsingHeader::new(heading).open(self.form.refusal.as_ref().map(|_| true)).show(ui, |ui| {
                notices.iter().take(NOTICES).for_each(|notice| _ = ui.small(notice));
                (notices.len() > NOTICES).then(|| ui.small("and more, which --words lists in full"));
            });
        }
    }
}
