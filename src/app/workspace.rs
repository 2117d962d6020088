//! Everything in the window, apart from the window itself.

use egui::{Button, Panel, ScrollArea, Ui, ViewportCommand};

use super::actions::{self, Action};
use super::export_dialog::{ExportDialog, Subject};
use super::spelling::Spelling;
use super::stage::{Stage, Staged};
use super::{Settings, settings_panel, theme};
use crate::diagnostic::Result;
use crate::export::picture::envelope;
use crate::render::Gpu;
use crate::spell::Speller;

const PANEL_WIDTH: f32 = 280.0;

pub struct Workspace {
    pub speller: Speller,
    pub settings: Settings,
    pub spelling: Spelling,
    pub stage: Stage,
    /// The window's adapter, for exports to share.
    pub gpu: Option<Gpu>,
    export: ExportDialog,
    /// Until the user chooses, the panel shows if there is room for it.
    shows_panel: Option<bool>,
    shows_help: bool,
}

impl Workspace {
    pub fn new(speller: Speller, text: String, settings: Settings) -> Result<Self> {
        Ok(Self {
            spelling: Spelling::new(&speller, text, settings.style)?,
            stage: Stage::new(envelope(&speller)),
            speller,
            settings,
            gpu: None,
            export: ExportDialog::default(),
            shows_panel: None,
            shows_help: false,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Staged {
        let context = ui.ctx().clone();
        // Whatever was clicked last, typing goes to the text.
        let focused = context.memory(|memory| memory.focused());
        if focused.is_none() && !self.export.is_open && !egui::Popup::is_any_open(&context) {
            context.memory_mut(|memory| memory.request_focus(Spelling::text_id()));
        }
        let mut taken =
            Action::pressed(&context, focused.is_none_or(|id| [Spelling::text_id(), Stage::id()].contains(&id)));

        let shows_panel = self.shows_panel.unwrap_or(ui.available_width() > 2.8 * PANEL_WIDTH);
        if shows_panel {
            let panel = Panel::right("settings").frame(theme::panel()).exact_size(PANEL_WIDTH).resizable(false);
            panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.panel(ui, &mut taken)));
        } else {
            let corner =
                egui::Area::new(egui::Id::unique("panel button")).anchor(egui::Align2::RIGHT_TOP, [-12.0, 8.0]);
            corner.show(&context, |ui| Action::Panel.button(ui, Button::new("Settings"), &mut taken));
        }
        let staged = self.spelling.show(ui, &mut self.stage, &mut self.settings, &mut taken);

        for &action in &taken {
            match action {
                Action::Export => self.export.open(&self.spelling.text),
                Action::Panel => self.shows_panel = Some(!shows_panel),
                Action::Help => self.shows_help ^= true,
                Action::FocusText => context.memory_mut(|memory| memory.request_focus(Spelling::text_id())),
                Action::FocusHand => context.memory_mut(|memory| memory.request_focus(Stage::id())),
                Action::FullScreen => {
                    let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
                    context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
                }
                _ => settings_panel::apply(&context, &mut self.settings, action),
            }
            context.request_repaint();
        }
        let time = self.spelling.playback.player.time();
        let subject = Subject {
            speller: &self.speller,
            text: &self.spelling.text,
            settings: &self.settings,
            time,
            gpu: self.gpu.as_ref(),
        };
        self.export.show(&context, &subject);
        self.shows_help &= !context.input(|input| input.key_pressed(egui::Key::Escape));
        actions::help(&context, &mut self.shows_help);
        theme::follow(&context, self.settings.appearance.background);
        staged
    }

    /// Stops any export, and lets go of the adapter.
    pub fn close(&mut self) {
        (self.export, self.gpu) = (ExportDialog::default(), None);
    }

    fn panel(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        settings_panel::show(ui, &mut self.settings, taken);
        ui.separator();
        ui.horizontal(|ui| {
            Action::Help.button(ui, Button::new("Shortcuts"), taken);
            Action::FullScreen.button(ui, Button::new("Full screen"), taken);
            Action::Panel.button(ui, Button::new("Hide"), taken);
        });
        let alphabet = self.speller.alphabet();
        ui.label(
            egui::RichText::new(format!("{}. Fingerspelling, not translation. {}", alphabet.name, alphabet.review))
                .small()
                .weak(),
        );
    }
}
