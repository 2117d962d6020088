//! What every page of the window works with.

use egui::{Align2, FontId, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::Settings;
use super::learner::Learner;
use super::stage::Stage;
use super::thumbnails::{Thumbnail, Thumbnails};
use crate::spell::Speller;

/// The height of the label under a picture, in points.
pub const CARD_LABEL: f32 = 24.0;

pub struct Desk {
    pub speller: Speller,
    pub settings: Settings,
    pub stage: Stage,
    pub thumbnails: Thumbnails,
    pub learner: Learner,
}

impl Desk {
    pub fn label(&self, sign: usize) -> &str {
        &self.speller.alphabet().signs[sign].label
    }

    /// A picture of `size` with a `label` under it. If it is `chosen` or not, it is a button.
    pub fn card(&mut self, ui: &mut Ui, size: Vec2, picture: Thumbnail, label: &str, chosen: Option<bool>) -> Response {
        let (rect, response) = ui.allocate_exact_size(
            size + vec2(0.0, CARD_LABEL),
            if chosen.is_some() { Sense::click() } else { Sense::hover() },
        );
        let role = if chosen.is_some() { egui::accesskit::Role::Button } else { egui::accesskit::Role::Image };
        response.widget_info(|| WidgetInfo::labeled(role, true, label));
        let visuals = ui.visuals();
        if chosen == Some(true) {
            ui.painter().rect_filled(rect, 8, visuals.selection.bg_fill);
        }
        if chosen.is_some() && (response.hovered() || response.has_focus()) {
            ui.painter().rect_stroke(rect, 8, visuals.selection.stroke, egui::StrokeKind::Inside);
        }
        ui.painter().text(
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            label,
            FontId::proportional(18.0),
            visuals.text_color(),
        );
        self.thumbnails.show(ui, Rect::from_min_size(rect.min, size), picture, &self.speller, &self.settings);
        response
    }
}
