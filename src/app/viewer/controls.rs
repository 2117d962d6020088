//! The bar under the scene.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Frame, Panel, PopupCloseBehavior, ScrollArea, TextEdit, Ui, vec2};

use super::Viewer;
use crate::app::orbit::Orbit;
use crate::outline;
use crate::scene::{Kind, Playback};

/// A menu lists no more than this; typing narrows it.
const MAX_LISTED: usize = 300;
const MENU_SIZE: [f32; 2] = [460.0, 360.0];

/// A menu that stays open while its search field or its scroll bar is used.
fn menu(ui: &mut Ui, text: String, contents: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new(text).config(config).ui(ui, |ui| {
        ui.set_max_width(MENU_SIZE[0]);
        ScrollArea::vertical().max_height(MENU_SIZE[1]).show(ui, contents);
    });
}

impl Viewer {
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let frame = Frame::NONE.inner_margin(12).fill(ui.visuals().panel_fill);
        Panel::bottom("scene controls").frame(frame).resizable(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.transport(ui);
                self.camera_menu(ui);
                if ui.button("Fit").on_hover_text("Show the whole scene from the front").clicked() {
                    self.orbit = Orbit::fitting(self.arrangement.bounds());
                }
                if !self.scene.warnings.is_empty() {
                    menu(ui, format!("Warnings: {}", self.scene.warnings.len()), |ui| {
                        for warning in &self.scene.warnings {
                            ui.add(egui::Label::new(warning.cause()).wrap()).on_hover_text(warning.place());
                        }
                    });
                }
                if ui.button("Back to spelling").clicked() {
                    self.is_closed = true;
                    ui.ctx().request_repaint();
                }
                ui.strong(&self.title).on_hover_ui(|ui| _ = ui.label(outline::summary(&self.scene)));
            });
        });
    }

    /// With nothing running, it plays the scene's own start again, or failing that its first animation.
    pub(super) fn play_or_pause(&mut self) {
        self.is_paused = self.is_playing();
        if !self.playback.is_running() {
            self.playback = Playback::new(&self.scene);
            let first = self.playback.clocks().next().filter(|_| !self.playback.is_running());
            first.into_iter().for_each(|clock| self.playback.play_only(clock));
        }
    }

    fn transport(&mut self, ui: &mut Ui) {
        let clocks: Vec<usize> = self.playback.clocks().take(MAX_LISTED).collect();
        let play = Button::new(if self.is_playing() { "Pause" } else { "Play" }).min_size(vec2(68.0, 0.0));
        if ui.add_enabled(!clocks.is_empty(), play).on_hover_text("Space").clicked() {
            self.play_or_pause();
        }
        if clocks.len() < 2 {
            return;
        }
        menu(ui, "Animations".into(), |ui| {
            for (place, clock) in clocks.into_iter().enumerate() {
                let name = self.scene.animation.clocks[clock].name.as_deref();
                let name = name.map_or_else(|| format!("Animation {}", place + 1), str::to_owned);
                if ui.selectable_label(self.playback.runs(clock), name).clicked() {
                    self.playback.play_only(clock);
                    self.is_paused = false;
                    ui.close();
                }
            }
        });
    }

    fn tether_name(&self, place: usize) -> String {
        let node = &self.scene.nodes[self.tethers[place]];
        match (&node.kind, node.body_name.as_ref().or(node.name.as_ref())) {
            (Kind::Viewpoint(_), Some(name)) => format!("Viewpoint {name}"),
            (_, Some(name)) => name.to_string(),
            (_, None) => format!("Viewpoint {}", place + 1),
        }
    }

    fn camera_menu(&mut self, ui: &mut Ui) {
        let current = self.tethers.iter().position(|&node| Some(node) == self.orbit.tether);
        menu(ui, format!("Camera: {}", current.map_or("free".into(), |place| self.tether_name(place))), |ui| {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Find a node").margin(6))
                .accessible_name("Find a node");
            let mut chosen =
                ui.selectable_label(current.is_none(), "Free").clicked().then(|| self.orbit.freed(&self.scene));
            let (wanted, names) =
                (self.search.to_lowercase(), (0..self.tethers.len()).map(|n| (n, self.tether_name(n))));
            for (place, name) in names.filter(|(_, name)| name.to_lowercase().contains(&wanted)).take(MAX_LISTED) {
                if ui.selectable_label(current == Some(place), name).clicked() {
                    chosen = Some(self.orbit.tethered(&self.scene, self.tethers[place], self.arrangement.bounds()));
                }
            }
            if let Some(orbit) = chosen {
                self.orbit = orbit;
                ui.close();
            }
        });
    }
}
