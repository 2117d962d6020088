//! What the pointer and the keys do to the picture: orbit, pan, zoom and touch.

use egui::{CursorIcon, EventFilter, Id, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetInfo};
use glam::Vec2;

use super::Viewer;

/// Heights of the picture that one press of an arrow key drags.
const KEY_DRAG: f32 = 0.04;
/// Points of scrolling that zoom by a factor of e.
const SCROLL_ZOOM: f32 = 400.0;

impl Viewer {
    /// Returns whether the picture, which fills `rect`, is being dragged.
    pub(super) fn follow_pointer(&mut self, ui: &Ui, rect: Rect) -> bool {
        let response = ui.interact(rect, Id::unique("scene"), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, format!("Scene {}", self.title)));
        if ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx()) {
            response.request_focus();
        }
        self.steer(ui, &response);
        let pointer = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged());
        if let Some(node) = pointer.and_then(|pointer| self.touchable(pointer, rect)) {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            if response.clicked_by(PointerButton::Primary) {
                self.playback.click(&self.scene, node);
                self.is_paused = false;
            }
        }
        response.dragged()
    }

    /// The shape under the pointer, if a click on it would do something.
    fn touchable(&self, pointer: Pos2, rect: Rect) -> Option<usize> {
        if self.scene.animation.triggers.is_empty() {
            return None;
        }
        let place = (pointer - rect.min) / rect.size();
        let (node, _) = self.arrangement.pick(&self.scene, self.eye.ray(Vec2::new(place.x, place.y)))?;
        self.scene.triggers_of(node).next().map(|_| node)
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let (has_focus, is_hovered) = (response.has_focus(), response.hovered());
        if has_focus {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        }
        let presses = |key| if has_focus { ui.input(|input| input.num_presses(key)) as f32 } else { 0.0 };
        let keys = Vec2::new(
            presses(Key::ArrowRight) - presses(Key::ArrowLeft),
            presses(Key::ArrowUp) - presses(Key::ArrowDown),
        );
        let dragged = Vec2::new(response.drag_delta().x, -response.drag_delta().y) / response.rect.height().max(1.0);
        let drag = dragged + KEY_DRAG * keys;
        let other_button = response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
        if other_button || ui.input(|input| input.modifiers.shift) {
            self.orbit.pan(drag);
        } else if drag != Vec2::ZERO {
            self.orbit.turn(&self.scene, drag);
        }
        if is_hovered {
            self.orbit.zoom(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_ZOOM).exp()));
        }
        self.orbit.zoom(1.1_f32.powf(presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus)));
        if presses(Key::Space) > 0.0 {
            self.play_or_pause();
        }
    }
}
