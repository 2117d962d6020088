//! The panel that makes up a drill.

use std::path::Path;

use egui::{Button, DragValue, Ui};

use crate::app::actions::Action;
use crate::app::file_dialog::FileDialog;
use crate::app::settings_panel::choose;
use crate::app::transport;
use crate::controller::{Choices, Command, Controller, ListCommand};
use crate::lesson::DrillOptions;
use crate::lesson::list::{Draft, Source};
use crate::store;

#[derive(Default)]
pub struct OptionsPanel {
    dialog: FileDialog,
}

pub fn open_list(controller: &mut Controller, path: &Path) {
    let file = path.display().to_string();
    let source = store::read(path, Source::MAX_BYTES).and_then(|bytes| Source::of(&bytes, &file));
    controller.open_list(source.and_then(|source| Draft::read(source, Default::default(), &file)));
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
            if ui.button("Open a list…").on_hover_text("Or drop text, CSV or a spreadsheet on the window").clicked() {
                self.dialog.open();
            }
            if controller.own_words().given.is_some() && ui.button("Close the list").clicked() {
                controller.send(Command::List(ListCommand::Close));
            }
            let own = controller.own_words();
            if own.draft.is_some()
                && !own.is_under_review
                && ui.button("Show its words").on_hover_text("This ends the round").clicked()
            {
                controller.send(Command::List(ListCommand::Show));
            }
        });
        self.dialog.excuse(ui, "Drop the file on the window, or start with --words FILE.");
        let own = controller.own_words();
        own.list().inspect(|list| _ = ui.label(format!("{}: {} entries", list.name, list.entries.len())));
        own.refusal
            .iter()
            .cloned()
            .chain(own.warning())
            .for_each(|warning| _ = ui.colored_label(ui.visuals().warn_fg_color, warning));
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
    ui.checkbox(&mut choices.new_signers, "Another signer for each word");
    let mut is_test = options.seed.is_some();
    ui.checkbox(&mut is_test, "The same test for everyone");
    choices.set_test(is_test);
    choices.drill.seed.iter_mut().for_each(|seed| number(ui, DragValue::new(seed), "is its seed"));
}
