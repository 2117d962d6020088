//! Saves a list's handouts, in the background.

use std::path::PathBuf;

use egui::{ComboBox, Ui};

use crate::app::background::Background;
use crate::app::file_dialog::{self, FileDialog};
use crate::controller::Controller;
use crate::diagnostic::{Error, Result};
use crate::export::{ExportOptions, Exporter, Handout, HandoutKind, Paper, Print};
use crate::lesson::Clock;
use crate::store::has_extension;

const KINDS: [(HandoutKind, &str); 8] = [
    (HandoutKind::Worksheet, "Worksheet"),
    (HandoutKind::AnswerSheet, "The quiz's answer sheet"),
    (HandoutKind::Matching, "Matching sheet"),
    (HandoutKind::Bingo, "Bingo cards"),
    (HandoutKind::FlashCards, "Flash cards"),
    (HandoutKind::Poster, "Alphabet poster"),
    (HandoutKind::Slides, "Slides"),
    (HandoutKind::Deck, "Anki deck"),
];

#[derive(Default)]
pub struct HandoutForm {
    kind: HandoutKind,
    path: String,
    /// The path that was last offered. One that the user has changed is left alone.
    offered: String,
    browser: FileDialog,
    job: Background,
}

impl HandoutForm {
    /// There is nothing to show without a list.
    pub fn show(&mut self, ui: &mut Ui, controller: &Controller) {
        let Some(list) = controller.own_words().list() else { return };
        let title = std::path::Path::new(&list.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        ui.separator();
        let (before, name) =
            (self.kind, KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("", |(_, name)| name));
        let menu =
            |ui: &mut Ui| KINDS.iter().for_each(|&(kind, name)| _ = ui.selectable_value(&mut self.kind, kind, name));
        ComboBox::from_label("Handout").selected_text(name).height(400.0).show_ui(ui, menu);
        if self.path == self.offered {
            self.offered = file_dialog::offered_path(&self.kind.file_name(&title));
            self.path.clone_from(&self.offered);
        } else if self.kind != before {
            self.path = PathBuf::from(&self.path).with_extension(self.kind.extension()).display().to_string();
        }
        let submitted = self.browser.path_field(ui, &mut self.path, false, true);
        self.job.poll(ui.ctx());
        if !self.job.show(ui) && file_dialog::write_button(ui, "Save the handout", &self.path, submitted) {
            self.start(controller, title).unwrap_or_else(|error| self.job.refuse(error));
        }
    }

    fn start(&mut self, controller: &Controller, title: String) -> Result<()> {
        let (kind, path, choices) = (self.kind, PathBuf::from(&self.path), controller.choices());
        if !has_extension(&path, kind.extension()) {
            return Err(Error::new(format!("this handout must be a .{} file", kind.extension())));
        }
        let whole =
            || controller.own_words().list().map(|list| list.in_order(choices.drill.seed, None)).unwrap_or_default();
        let words = if kind == HandoutKind::AnswerSheet { controller.class_words() } else { whole() };
        let handout = Handout {
            kind,
            speller: controller.speller().clone(),
            style: controller.class_style(),
            words: words.into_iter().map(|entry| entry.text).collect(),
            print: Print { paper: Paper::of_system(), title: Some(title) },
            seed: choices.drill.seed,
            players: Handout::USUAL_PLAYERS,
            time: (Clock::SYSTEM.now)(),
        };
        let mut exporter = Exporter::new(kind.usual_options(choices.for_export(&ExportOptions::default())))?;
        self.job.start(exporter.progress(), move || {
            exporter.save_handout(&handout, &path).map(|()| format!("Wrote {}.", path.display()))
        });
        Ok(())
    }
}
