//! The panel that makes up a drill.

use std::path::Path;

use egui::{Button, CollapsingHeader, ComboBox, DragValue, Ui};

use crate::app::actions::Action;
use crate::app::file_dialog::FileDialog;
use crate::app::learner_picker::LearnerPicker;
use crate::app::{transport, widgets};
use crate::controller::{Choices, ClassOptions, Command, Controller, DrillMode, ListCommand};
use crate::lesson::list::{Draft, Source};
use crate::lesson::{DrillKind, DrillOptions};
use crate::store::{self, Named};

#[derive(Default)]
pub struct OptionsPanel {
    dialog: FileDialog,
    learners: LearnerPicker,
    handouts: super::handout_form::HandoutForm,
    /// Whether the part for teachers is to be opened.
    pub is_teaching: bool,
}

pub fn open_list(controller: &mut Controller, path: &Path) {
    let file = path.display().to_string();
    let source = store::read(path, Source::MAX_BYTES).and_then(|bytes| Source::of(&bytes, &file));
    controller.open_list(source.and_then(|source| Draft::read(source, Default::default(), &file)));
}

impl OptionsPanel {
    /// What is being read. Choosing a drill closes any list, whose words would otherwise keep coming.
    pub fn drill_menu(&mut self, ui: &mut Ui, controller: &mut Controller) {
        self.dialog.chosen(ui.ctx()).inspect(|path| open_list(controller, path));
        let (own, current, mut chosen) = (controller.own_words(), controller.choices().drill.kind, None);
        let words = |count: usize| if count == 1 { "1 word".into() } else { format!("{count} words") };
        let title = own.list().map_or(current.title().into(), |list| format!("{}: {}", list.name, words(own.count())));
        let menu =
            ComboBox::from_id_salt("drill").selected_text(title).width(ui.available_width()).height(480.0).truncate();
        let menu = menu.show_ui(ui, |ui| {
            // So that they all show at once.
            ui.spacing_mut().item_spacing.y = 2.0;
            for &(_, kind) in DrillKind::NAMES {
                chosen = ui
                    .selectable_label(kind == current && own.list().is_none(), kind.title())
                    .clicked()
                    .then_some(kind)
                    .or(chosen);
            }
        });
        menu.response.accessible_name("What to read");
        own.refusal.iter().cloned().chain(own.warning()).for_each(|warning| widgets::warning(ui, warning));
        if let Some(kind) = chosen {
            own.given.is_some().then(|| controller.send(Command::List(ListCommand::Close)));
            controller.edit(|choices| choices.drill.kind = kind);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, taken: &mut Vec<Action>) {
        ui.separator();
        let is_test = controller.choices().holds_speed();
        ui.add_enabled_ui(!is_test, |ui| controller.edit(|choices| transport::speed(ui, &mut choices.drill.speed)));
        is_test.then(|| ui.weak("This is a test, so its speed is fixed."));
        self.learners.show(ui, controller);
        let has_length = controller.has_length();
        ui.collapsing("Change the round", |ui| {
            controller.edit(|choices| figures(ui, choices, has_length));
            Action::NewRound.button(ui, Button::new("New round"), taken);
        });
        let is_opened = std::mem::take(&mut self.is_teaching).then_some(true);
        CollapsingHeader::new("For teachers").open(is_opened).show(ui, |ui| {
            self.list_options(ui, controller);
            controller.edit(|choices| for_class(ui, choices));
            self.handouts.show(ui, controller);
        });
    }

    fn list_options(&mut self, ui: &mut Ui, controller: &mut Controller) {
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
    }
}

fn number(ui: &mut Ui, name: &str, value: DragValue) {
    ui.horizontal(|ui| {
        let label = ui.label(name);
        ui.add(value.speed(0.1)).labelled_by(label.id)
    });
}

fn figures(ui: &mut Ui, choices: &mut Choices, has_length: bool) {
    ui.radio_value(&mut choices.drill_mode, DrillMode::Read, "The hand spells, and I read it");
    ui.radio_value(&mut choices.drill_mode, DrillMode::Sign, "I spell first, and then compare");
    let (can_adapt, options) = (choices.can_adapt(), &mut choices.drill);
    number(ui, "Words in a round", DragValue::new(&mut options.count).range(DrillOptions::COUNTS));
    has_length.then(|| {
        number(ui, "Most letters in a word", DragValue::new(&mut options.longest).range(DrillOptions::LENGTHS))
    });
    ui.add_enabled(can_adapt, egui::Checkbox::new(&mut options.adapts, "Speed up as I get better"));
    ui.checkbox(&mut choices.new_signers, "Another signer for each word");
}

fn for_class(ui: &mut Ui, choices: &mut Choices) {
    let mut is_test = choices.drill.seed.is_some();
    ui.checkbox(&mut is_test, "The same test for everyone");
    choices.set_test(is_test);
    choices.drill.seed.iter_mut().for_each(|seed| number(ui, "Test number", DragValue::new(seed)));
    number(
        ui,
        "Times a quiz shows each word",
        DragValue::new(&mut choices.class.showings).range(ClassOptions::SHOWINGS),
    );
    if ui
        .button("Start a quiz for the class")
        .on_hover_text("Full screen. Enter or a clicker goes from word to word, and then to the answers")
        .clicked()
    {
        choices.drill_mode = DrillMode::Quiz;
    }
}
