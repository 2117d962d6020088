//! The small parts that the pages share.

use egui::{
    Button, Color32, Event, FontId, Frame, Response, RichText, Sense, Stroke, TextEdit, TextStyle, Ui, WidgetInfo, vec2,
};

use super::theme::{self, Palette};
use crate::controller::{Tone, Verdict};

/// The height of a page's main controls, in points.
pub const TALL: f32 = 46.0;

/// The one thing to do next.
pub fn primary(ui: &Ui, text: &str) -> Button<'static> {
    let Palette { accent, on_accent, .. } = Palette::of(ui);
    let text = RichText::new(text).size(theme::LARGE).color(on_accent);
    Button::new(text).fill(accent).min_size(vec2(120.0, TALL)).corner_radius(10)
}

/// A screen reader says only its `name`.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    ui.add(Button::new(format!("{icon}  {name}")).min_size(vec2(0.0, 34.0))).accessible_name(name)
}

pub fn large_field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    let field = TextEdit::singleline(text).hint_text(RichText::new(hint).size(theme::HEADING));
    field.font(FontId::proportional(theme::HEADING)).margin(egui::Margin::symmetric(10, 8))
}

pub fn large(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(theme::LARGE))
}

pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.colored_label(ui.visuals().warn_fg_color, text.into());
}

/// A box as wide as there is room for.
pub fn tinted(ui: &mut Ui, fill: Color32, edge: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::NONE.fill(fill).stroke(Stroke::new(2.0, edge)).corner_radius(12).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// Its icon, and its ink and fill.
pub fn look_of(tone: Tone, palette: &Palette) -> (&'static str, [Color32; 2]) {
    match tone {
        Tone::Right => ("✔", palette.right),
        Tone::Wrong => ("✖", palette.wrong),
        Tone::Again => ("⟲", palette.again),
    }
}

/// Its icon and its words say what its colour does.
pub fn verdict(ui: &mut Ui, Verdict { tone, text, .. }: &Verdict) {
    let (icon, [ink, fill]) = look_of(*tone, &Palette::of(ui));
    tinted(ui, fill, ink, |ui| {
        ui.horizontal(|ui| {
            decoration(ui, icon, theme::DISPLAY, ink);
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.label(RichText::new(text).heading().color(ink));
            });
        });
    });
}

/// An icon that a screen reader passes over.
pub fn decoration(ui: &mut Ui, icon: &str, size: f32, colour: Color32) {
    let (_, rect) = ui.allocate_space(egui::Vec2::splat(1.15 * size));
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, icon, FontId::proportional(size), colour);
}

pub fn progress_bar(ui: &mut Ui, share: f32, name: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::accesskit::Role::ProgressIndicator, true, format!("{name}: {:.0}%", 100.0 * share))
    });
    ui.painter().rect_filled(rect, 5, ui.visuals().widgets.inactive.bg_fill);
    (share > 0.0).then(|| {
        ui.painter().rect_filled(rect.with_max_x(rect.lerp_inside([share, 0.0]).x), 5, Palette::of(ui).right[0])
    });
}

/// A wide button with an icon, a title and a line under that.
pub fn tile(ui: &mut Ui, icon: &str, [title, detail]: [&str; 2], is_primary: bool) -> Response {
    let (palette, visuals, width) = (Palette::of(ui), ui.visuals().clone(), ui.available_width());
    let (fill, ink, weak) = if is_primary {
        (palette.accent, palette.on_accent, palette.on_accent)
    } else {
        (palette.paper, visuals.text_color(), visuals.weak_text_color())
    };
    let line = |text: &str, font, ink| ui.painter().layout(text.into(), font, ink, (width - 76.0).max(40.0));
    let lines =
        [line(title, FontId::proportional(theme::LARGE), ink), line(detail, TextStyle::Body.resolve(ui.style()), weak)];
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, lines[0].size().y + lines[1].size().y + 30.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, title));
    let is_pointed = response.hovered() || response.has_focus();
    let edge = if is_pointed { Stroke::new(2.0, visuals.text_color()) } else { visuals.widgets.inactive.bg_stroke };
    let painter = ui.painter();
    painter.rect(rect, 12, fill, edge, egui::StrokeKind::Inside);
    let colour = if is_primary { ink } else { palette.accent };
    painter.text(
        rect.left_center() + vec2(33.0, 0.0),
        egui::Align2::CENTER_CENTER,
        icon,
        FontId::proportional(theme::DISPLAY),
        colour,
    );
    let [title, detail] = lines;
    painter.galley(rect.min + vec2(64.0, 16.0 + title.size().y), detail, weak);
    painter.galley(rect.min + vec2(64.0, 13.0), title, ink);
    response
}

/// The keys that have just been typed, unless a field has taken them.
pub fn typed(ui: &Ui) -> Vec<String> {
    let text = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
    if ui.ctx().text_edit_focused() {
        Vec::new()
    } else {
        ui.input(|input| input.events.iter().filter_map(text).collect())
    }
}

/// The controller's messages are clauses.
pub fn sentence(clause: &str) -> String {
    let stop = (!clause.ends_with('.')).then_some('.');
    clause.chars().take(1).flat_map(char::to_uppercase).chain(clause.chars().skip(1)).chain(stop).collect()
}
