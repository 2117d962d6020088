//! The editor's menus and toolbar.

use egui::{Align, Button, Label, Layout, Ui};

use super::commands::{Command, MENUS};
use super::gizmo::Tool;
use super::{Editor, Mode, widgets};

impl Editor {
    /// Whether a command that switches something has it on.
    fn is_on(&self, command: Command) -> bool {
        let aids = self.panes[self.works.mode as usize].aids;
        match command {
            Command::Switch(mode) => self.works.mode == mode,
            Command::Tool(tool) => aids.tool == tool,
            Command::Floor => aids.floor,
            Command::Shadow => aids.shadow,
            Command::Fog => aids.fog,
            Command::Paths => aids.paths,
            Command::Control => self.works.clips.shows_control,
            _ => false,
        }
    }

    pub fn menus(&mut self, ui: &mut Ui) {
        widgets::compact(ui.style_mut());
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for (title, entries) in MENUS {
                ui.menu_button(title, |ui| {
                    widgets::compact(ui.style_mut());
                    for &(command, name, _) in entries {
                        let item = Button::new(name)
                            .selected(self.is_on(command))
                            .shortcut_text(command.keys(ui.ctx()).swap_remove(0));
                        let is_enabled = self.is_enabled(command);
                        self.taken.extend(ui.add_enabled(is_enabled, item).clicked().then_some(command));
                    }
                });
            }
        });
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        use Command::{Floor, Fog, Paths, Redo, Save, Shadow, Switch, Undo};
        let groups: [&[Command]; 4] = [
            &[Switch(Mode::Signs), Switch(Mode::Clips)],
            &[Command::Tool(Tool::Move), Command::Tool(Tool::Turn)],
            &[Undo, Redo, Save],
            &[Floor, Shadow, Fog, Paths],
        ];
        ui.horizontal(|ui| {
            for group in groups {
                for &command in group {
                    let (button, is_enabled) =
                        (Button::new(command.name()).selected(self.is_on(command)), self.is_enabled(command));
                    ui.add_enabled_ui(is_enabled, |ui| command.button(ui, button, &mut self.taken));
                }
                ui.separator();
            }
            let subject = match self.works.mode {
                Mode::Signs => self.works.signs.alphabet.table.name.clone(),
                Mode::Clips => format!("Clips for {}", self.works.clips.sampler.assets.names.rig.title()),
            };
            let work = self.works.shown();
            let file = work
                .location()
                .path
                .as_deref()
                .and_then(std::path::Path::file_name)
                .map(|name| name.to_string_lossy().into());
            let parts: Vec<String> =
                [Some(subject), file, work.is_unsaved().then(|| "not saved".into())].into_iter().flatten().collect();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(parts.join(" · ")).truncate()));
        });
    }
}
