//! Opens a user's own character in the window, and puts it away again.

use std::path::Path;

use egui::Ui;

use super::file_dialog::FileDialog;
use crate::animation::RigName;
use crate::controller::Controller;
use crate::diagnostic::Result;
use crate::rig::Rig;
use crate::store;

#[derive(Default)]
pub struct CharacterPicker(FileDialog);

impl CharacterPicker {
    /// Returns the rig that is asked for.
    pub fn show(&mut self, ui: &mut Ui, controller: &Controller) -> Option<RigName> {
        let name = controller.character();
        ui.add(
            egui::Label::new(egui::RichText::new(name.as_deref().unwrap_or("Your own character")).weak()).truncate(),
        );
        let buttons = ui.horizontal_wrapped(|ui| {
            ui.button("Open a character…").on_hover_text("glTF, VRM or X3D").clicked().then(|| self.0.open());
            name.is_some() && ui.button("The usual hand").clicked()
        });
        self.0.excuse(ui, "Drop the file on the window.");
        self.0.chosen(ui.ctx()).map(|file| RigName::Hand(file, None)).or(buttons.inner.then_some(RigName::BuiltIn))
    }
}

pub fn is_character(path: &Path) -> bool {
    ["glb", "gltf", "vrm", "x3d", "x3dv", "wrl"].iter().any(|extension| store::has_extension(path, extension))
}

/// Returns what the file held that the character does without.
pub fn open(name: &RigName, controller: &mut Controller) -> Result<Vec<String>> {
    let rig = match name {
        RigName::Hand(file, map) => Rig::open_hand(file, controller.choices().style.hand, map.as_deref())?,
        _ => Rig::built_in(),
    };
    let warnings = rig.warnings().iter().map(ToString::to_string).collect();
    controller.use_rig(rig).map(|()| warnings)
}
