//! Saving a learner's results, backing up and restoring their progress, and renaming or removing them.

use std::path::Path;

use egui::{TextEdit, Ui};

use super::file_dialog::{self, FileDialog};
use super::{theme, widgets};
use crate::controller::{Command, Controller};
use crate::diagnostic::Result;
use crate::lesson::Records;
use crate::store::{self, AtomicFile};

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Results,
    Backup,
    Restore,
    Rename,
    Remove,
}

const JOBS: [(Job, &str); 5] = [
    (Job::Results, "Save results…"),
    (Job::Backup, "Back up…"),
    (Job::Restore, "Restore a backup…"),
    (Job::Rename, "Rename…"),
    (Job::Remove, "Remove…"),
];

#[derive(Default)]
pub struct LearnerFiles {
    /// The one whose form is open, and for whom.
    job: Option<(Job, String)>,
    /// A path or a name.
    text: String,
    dialog: FileDialog,
    outcome: Option<Result<String, String>>,
}

impl LearnerFiles {
    pub fn restore(&mut self, controller: &mut Controller, path: &Path) {
        let restored = store::read(path, Records::MAX_BACKUP)
            .and_then(|bytes| controller.restore(&bytes, &path.display().to_string()));
        self.finish(restored);
    }

    fn finish(&mut self, outcome: Result<String>) {
        self.job.take_if(|_| outcome.is_ok());
        self.outcome = Some(outcome.map_err(|error| error.to_string()));
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let learner = controller.choices().learner.clone();
        // A question about one learner must not be answered for another.
        self.job.take_if(|(_, whose)| *whose != learner);
        ui.horizontal_wrapped(|ui| {
            for (job, name) in JOBS {
                if ui.button(name).clicked() {
                    let stem = store::FileNames::default()
                        .stem_for(&format!("fingerspell {}", controller.choices().learner_name()));
                    self.text = match job {
                        Job::Results => file_dialog::offered_path(&format!("{stem}.csv")),
                        Job::Backup | Job::Restore => file_dialog::offered_path(&format!("{stem}.json")),
                        Job::Rename | Job::Remove => controller.choices().learner_name().into(),
                    };
                    (self.job, self.outcome) = (Some((job, learner.clone())), None);
                }
            }
        });
        if let Some(job) = self.job.as_ref().map(|(job, _)| *job) {
            self.form(ui, controller, job);
        }
        self.outcome.as_ref().inspect(|outcome| theme::outcome(ui, outcome));
    }

    fn form(&mut self, ui: &mut Ui, controller: &mut Controller, job: Job) {
        let learner = controller.choices().learner.clone();
        match job {
            Job::Results | Job::Backup => {
                ui.weak(if job == Job::Backup {
                    "One file, which the window and the web page can both restore."
                } else {
                    "A spreadsheet (CSV) with a row for each answer."
                });
                let submitted = self.dialog.path_field(ui, &mut self.text, false, true);
                if file_dialog::write_button(ui, "Save", &self.text, submitted) {
                    let written = AtomicFile::write(Path::new(&self.text), |out| {
                        if job == Job::Backup {
                            out.write_all(controller.backup().as_bytes())
                        } else {
                            controller.write_results(out)
                        }
                    });
                    self.finish(written.map(|()| format!("Saved {}.", self.text)));
                }
            }
            Job::Restore => {
                ui.weak("Its answers are added to those that are here. Nothing is replaced.");
                if self.dialog.path_field(ui, &mut self.text, false, false) | ui.button("Restore").clicked() {
                    self.restore(controller, Path::new(&self.text.clone()));
                }
            }
            Job::Rename => {
                ui.add(TextEdit::singleline(&mut self.text).char_limit(Records::LONGEST_NAME))
                    .accessible_name("New name");
                if ui.button("Rename").clicked() {
                    let renamed = controller.apply(Command::RenameLearner(self.text.clone()));
                    self.finish(renamed.map(|()| format!("{learner} is now {}.", controller.choices().learner)));
                }
            }
            Job::Remove => {
                widgets::warning(
                    ui,
                    format!(
                        "This deletes all of the progress of {learner}, for good. Back it up first if you may want it."
                    ),
                );
                if ui.button(format!("Remove {learner}")).clicked() {
                    self.finish(controller.apply(Command::RemoveLearner).map(|()| format!("{learner} was removed.")));
                }
            }
        }
        ui.button("Cancel").clicked().then(|| self.job.take());
    }
}
