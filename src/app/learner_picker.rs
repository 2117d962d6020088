//! A field for a learner's name, and a list of the known ones.

use egui::{ComboBox, TextEdit, Ui};

use crate::controller::{Command, Controller, Setting};
use crate::lesson::Records;

#[derive(Default)]
pub struct LearnerPicker {
    /// What is in the field while it is being typed in.
    typed: Option<String>,
    /// Everyone with a history, while the list is open.
    known: Option<Vec<String>>,
}

impl LearnerPicker {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let (label, current, mut chosen) = (ui.weak("Learner"), &controller.choices().learner, None);
        ui.horizontal(|ui| {
            let mut typed = self.typed.take().unwrap_or_else(|| current.clone());
            let field = ui
                .add(TextEdit::singleline(&mut typed).desired_width(150.0).char_limit(Records::LONGEST_NAME))
                .labelled_by(label.id);
            // A field that is left empty shows the name again.
            chosen = (field.lost_focus() && !typed.trim().is_empty()).then(|| typed.clone());
            self.typed = field.has_focus().then_some(typed);
            let list = ComboBox::from_id_salt("learners").selected_text("Change").width(84.0).show_ui(ui, |ui| {
                for name in self.known.get_or_insert_with(|| controller.learner().everyone()).iter() {
                    chosen =
                        ui.selectable_label(name == current, name).clicked().then(|| name.clone()).or(chosen.take());
                }
            });
            self.known.take_if(|_| list.inner.is_none());
            list.response.accessible_name("Other learners");
        });
        chosen.into_iter().for_each(|name| controller.send(Command::Set(Setting::Learner, name)));
    }
}
