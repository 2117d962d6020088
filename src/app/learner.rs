//! Whose progress is being kept.

use egui::{ComboBox, TextEdit, Ui};

use crate::lesson::{Attempt, History, Records};

pub struct Learner {
    pub name: String,
    pub history: History,
    /// Files that could not be read, and saves that failed.
    pub notices: Vec<String>,
    records: Option<Records>,
    /// A save that fails is tried again with the next.
    unsaved: Vec<(String, Attempt)>,
    /// Everyone with a history, once the list has been asked for.
    known: Option<Vec<String>>,
    typed_name: String,
}

impl Learner {
    /// It reads nothing until [`Self::reload`].
    pub fn new(records: Option<Records>, name: String) -> Self {
        Self {
            typed_name: name.clone(),
            name,
            history: History::default(),
            notices: Vec::new(),
            records,
            unsaved: Vec::new(),
            known: None,
        }
    }

    /// Reads the history afresh, with whatever another window has added.
    pub fn reload(&mut self) {
        let Some(records) = &self.records else {
            self.notices = vec!["There is no home folder, so progress lasts only until the window closes. FINGERSPELL_DATA names a folder for it.".into()];
            return;
        };
        let (history, faults) = records.load(&self.name);
        (self.history, self.notices, self.known) = (history, faults.iter().map(ToString::to_string).collect(), None);
        self.history
            .attempts
            .extend(self.unsaved.iter().filter(|(name, _)| *name == self.name).map(|(_, attempt)| attempt.clone()));
    }

    pub fn record(&mut self, attempt: Attempt) {
        self.history.attempts.push(attempt.clone());
        let Some(records) = &self.records else { return };
        self.unsaved.push((self.name.clone(), attempt));
        while let Some((name, attempt)) = self.unsaved.first() {
            if let Err(error) = records.add(name, std::slice::from_ref(attempt)) {
                self.notices.retain(|notice| *notice != error.to_string());
                return self.notices.push(error.to_string());
            }
            self.unsaved.remove(0);
        }
    }

    /// A field for a new name, and a list of the known ones. Returns whether the learner changed.
    pub fn picker(&mut self, ui: &mut Ui) -> bool {
        let label = ui.weak("Learner");
        let mut chosen = None;
        ui.horizontal(|ui| {
            let field = ui
                .add(TextEdit::singleline(&mut self.typed_name).desired_width(150.0).char_limit(40))
                .labelled_by(label.id);
            chosen = field.lost_focus().then(|| self.typed_name.clone());
            let list = ComboBox::from_id_salt("learners").selected_text("Others").width(84.0).show_ui(ui, |ui| {
                for name in self
                    .known
                    .get_or_insert_with(|| {
                        self.records.as_ref().map(|records| records.learners().0).unwrap_or_default()
                    })
                    .iter()
                {
                    chosen =
                        ui.selectable_label(*name == self.name, name).clicked().then(|| name.clone()).or(chosen.take());
                }
            });
            list.response.accessible_name("Other learners");
        });
        let Some(chosen) = chosen else { return false };
        self.typed_name = Records::name(&chosen).unwrap_or_else(|_| self.name.clone());
        let has_changed = self.typed_name != self.name;
        if has_changed {
            (self.name, self.history) = (self.typed_name.clone(), History::default());
            self.reload();
        }
        has_changed
    }
}
