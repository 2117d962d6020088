//! The panel that makes up a drill.

use std::path::Path;

use egui::{Button, DragValue, Ui};

use crate::app::actions::Action;
use crate::app::file_dialog::FileDialog;
use crate::app::settings_panel::choose;
use crate::app::transport;
use crate::controller::{Choices, Command, Controller};
use crate::lesson::{DrillOptions, WordList};
use crate::store;

#[derive(Default)]
pub struct OptionsPanel {
    dialog: FileDialog,
}

pub fn open_list(controller: &mut Controller, path: &Path) {
    controller.read_list(path, store::read(path, WordList::MAX_BYTES), None);
}

impl OptionsPanel {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, taken: &mut Vec<Action>) {
        controller.edit(|choices| {
            choose(ui, "Way", &mut choices.drill_mode, None);
            choose(ui, "Drill", &mut choices.drill.kind, None);
        });
        self.list_options(ui, controller);
        let has_list = controller.own_words().list().is_some();
        controller.edit(|choices| figures(ui, choices, has_list));
        Action::NewRound.button(ui, Button::new("New round"), taken);
    }

    fn list_options(&mut self, ui: &mut Ui, controller: &mut Controller) {
        self.dialog.chosen(ui.ctx()).inspect(|path| open_list(controller, path));
        ui.horizontal_wrapped(|ui| {
            if ui.button("Open a list…").on_hover_text("Or drop a .txt, .csv or .tsv file on the window").clicked() {
                self.dialog.open();
            }
            if controller.own_words().given.is_some() && ui.button("Close the list").clicked() {
                controller.send(Command::CloseList);
            }
        });
        self.dialog.excuse(ui, "Drop the file on the window, or start with --words FILE.");
        let own = controller.own_words();
        own.list().inspect(|list| _ = ui.label(format!("{}: {} entries", list.name, list.entries.len())));
        own.warning().inspect(|warning| _ = ui.colored_label(ui.visuals().warn_fg_color, warning));
        // A note may quote a word of the list, so all of them stay folded until they are asked for.
        if !own.notes.is_empty() {
            let heading =
                egui::RichText::new(format!("Notes on the list: {}", own.note_count)).color(ui.visuals().warn_fg_color);
            let notes = egui::CollapsingHeader::new(heading).open(own.was_refused.then_some(true));
            notes.show(ui, |ui| own.notes.iter().for_each(|note| _ = ui.small(note)));
        }
    }
}

fn figures(ui: &mut Ui, choices: &mut Choices, has_list: bool) {
    let (can_adapt, options) = (choices.can_adapt(), &mut choices.drill);
    let number = |ui: &mut Ui, value: DragValue, name: &str| {
        ui.horizontal(|ui| ui.add(value.speed(0.1)).labelled_by(ui.label(name).id));
    };
    number(ui, DragValue::new(&mut options.count).range(DrillOptions::COUNTS), "words in a round");
    if !has_list {
        number(ui, DragValue::new(&mut options.longest).range(DrillOptions::LENGTHS), "letters at most");
    }
    transport::speed(ui, &mut options.speed);
    ui.add_enabled(can_adapt, egui::Checkbox::new(&mut options.adapts, "Adapt the speed"));
    let mut is_test = options.seed.is_some();
    ui.checkbox(&mut is_test, "The same test for everyone");
    choices.set_test(is_test);
    choices.drill.seed.iter_mut().for_each(|seed| number(ui, DragValue::new(seed), "is its seed"));
}
