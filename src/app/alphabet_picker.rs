//! The dialog in which an alphabet is chosen, to use or to compare with.

use egui::{Align2, Button, Context, FontId, Id, Modal, Response, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::actions::Action;
use super::theme::{self, Palette};
use super::widgets;
use crate::controller::{AlphabetName, Command, Controller, Setting, Standing};

/// In points.
const TILE: egui::Vec2 = vec2(290.0, 54.0);
const STANDING: f32 = 330.0;

#[derive(Default)]
pub struct AlphabetPicker {
    /// What it is open to set.
    setting: Option<Setting>,
    /// Why the last one could not be chosen.
    refusal: Option<String>,
}

impl AlphabetPicker {
    pub fn open(&mut self, setting: Setting) {
        *self = Self { setting: Some(setting), refusal: None };
    }

    pub fn is_open(&self) -> bool {
        self.setting.is_some()
    }

    /// It stays open once an alphabet is in use, to say what that rests on.
    pub fn show(&mut self, context: &Context, controller: &mut Controller) {
        let Some(setting) = self.setting else { return };
        let (is_comparing, room) = (setting == Setting::Compare, context.content_rect().size() - vec2(64.0, 150.0));
        let beside = if is_comparing || room.x < TILE.x + STANDING + 40.0 { 0.0 } else { STANDING };
        let columns = ((room.x - beside - 30.0) / (TILE.x + 7.0)).clamp(1.0, 2.0).floor();
        let (list_width, mut chosen, mut is_done) = (columns * (TILE.x + 7.0) + 12.0, None, false);
        let modal = Modal::new(Id::unique("alphabets"));
        let modal = modal.frame(egui::Frame::popup(&context.global_style()).inner_margin(16)).show(context, |ui| {
            let (in_use, marked) = (controller.standing(), controller.choices().get(setting));
            ui.set_width(list_width + beside);
            ui.heading(match is_comparing {
                true => format!("Compare {} with", in_use.names.own_name),
                false => "Choose an alphabet".into(),
            });
            let list = |ui: &mut Ui| {
                let others =
                    controller.alphabets().into_iter().filter(|each| !is_comparing || each.id != in_use.names.id);
                for row in others.collect::<Vec<_>>().chunks(columns as usize) {
                    ui.horizontal(|ui| {
                        for each in row {
                            tile(ui, each, each.id.as_str() == marked)
                                .clicked()
                                .then(|| chosen = Some(each.id.clone()));
                        }
                    });
                }
            };
            let is_stacked = !is_comparing && beside == 0.0;
            let height = if is_stacked { room.y / 2.0 } else { room.y }.max(TILE.y);
            let scroll = |name| ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height);
            let about = |ui: &mut Ui| _ = scroll("standing").show(ui, |ui| standing(ui, &in_use));
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(list_width);
                    scroll("list").show(ui, list);
                });
                (beside > 0.0).then(|| ui.vertical(about));
            });
            is_stacked.then(|| about(ui));
            ui.horizontal(|ui| {
                is_done = ui.add(widgets::primary(ui, if is_comparing { "Cancel" } else { "Done" })).clicked();
                self.refusal.iter().for_each(|refusal| widgets::warning(ui, refusal));
            });
        });
        if let Some(id) = chosen {
            let set = controller.apply(Command::Set(setting, id.to_string()));
            is_done = is_comparing && set.is_ok();
            self.refusal = set.err().map(|error| widgets::sentence(&error.to_string()));
        }
        self.setting.take_if(|_| is_done || modal.should_close());
    }
}

/// Who has checked an alphabet, and where it comes from.
fn standing(ui: &mut Ui, standing: &Standing) {
    widgets::large(ui, &standing.names.name);
    widgets::warning(ui, &standing.review);
    ui.weak("Sources and limits");
    sources(ui, standing);
}

pub fn sources(ui: &mut Ui, standing: &Standing) {
    standing.sources.iter().for_each(|source| _ = ui.label(RichText::new(format!("• {source}")).small()));
}

/// Its own name, over its English one.
fn tile(ui: &mut Ui, AlphabetName { own_name, name, .. }: &AlphabetName, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    let role = egui::accesskit::Role::RadioButton;
    response.widget_info(|| WidgetInfo::selected(role, true, is_chosen, format!("{own_name}, {name}")));
    response.gained_focus().then(|| response.scroll_to_me(None));
    let (palette, visuals, painter) = (Palette::of(ui), ui.visuals(), ui.painter().with_clip_rect(rect));
    let edge = match is_chosen {
        _ if response.hovered() || response.has_focus() => egui::Stroke::new(2.0, visuals.text_color()),
        true => egui::Stroke::new(3.0, palette.accent),
        false => visuals.widgets.inactive.bg_stroke,
    };
    painter.rect(rect, 8, if is_chosen { palette.chosen } else { palette.paper }, edge, egui::StrokeKind::Inside);
    let lines =
        [(own_name, 18.0, theme::LARGE - 2.0, visuals.text_color()), (name, 39.0, 14.0, visuals.weak_text_color())];
    for (text, down, size, ink) in lines {
        painter.text(rect.min + vec2(12.0, down), Align2::LEFT_CENTER, text, FontId::proportional(size), ink);
    }
    response
}

/// The button that opens the picker, and names the alphabet in use as fully as there is room for.
pub fn button(ui: &mut Ui, controller: &Controller) -> Response {
    let AlphabetName { id, own_name, .. } = controller.standing().names;
    let text = match ui.available_width() {
        ..110.0 => "🌐".into(),
        ..290.0 => format!("🌐  {}", id.as_str().to_uppercase()),
        _ => format!("🌐  {own_name}"),
    };
    let button = Action::ChooseAlphabet.explain(ui.add(Button::new(text).truncate()));
    button.accessible_name(format!("Alphabet: {own_name}"))
}
