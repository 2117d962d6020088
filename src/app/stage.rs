//! The part of the window that shows the hand, with its caption and a moving sign's arrow.

use std::sync::Arc;

use egui::{
    Align2, Color32, EventFilter, Id, Key, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, TextureHandle,
    Ui, WidgetInfo, vec2,
};

use super::theme::{self, Palette};
use super::{fonts, thumbnails};
use crate::controller::{Command, Controller};
use crate::motion::SignerPose;
use crate::render::arrow::{self, Arrow};
use crate::render::caption::Caption;
use crate::render::{Lens, plate};
use crate::rig::Rig;
use crate::spell::Player;

/// The hand, for the screen to draw under the widgets.
pub struct Staged {
    pub rig: Arc<Rig>,
    pub pose: SignerPose,
    pub lens: Lens,
    /// Pixels from the window's top left.
    pub corner: [u32; 2],
    /// Whether more frames follow at once, so that this one must be quick.
    pub moving: bool,
}

#[derive(Default)]
pub struct Stage {
    caption: Option<(Caption, TextureHandle)>,
}

impl Stage {
    pub fn id() -> Id {
        Id::unique("stage")
    }

    /// Takes the rest of `ui`. `is_handled` tells that the user is scrubbing the hand.
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, is_handled: bool) -> Staged {
        let rect = ui.available_rect_before_wrap().intersect(ui.ctx().content_rect());
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Signing hand"));
        steering(ui, &response).into_iter().flatten().for_each(|command| controller.send(command));

        let from_below = egui::Layout::bottom_up(egui::Align::Min);
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(12.0)).layout(from_below));
        let [name, _] = controller.view_name();
        corner.weak(name);
        if controller.choices().camera.is_some() && corner.button("Reset view").clicked() {
            controller.send(Command::ResetCamera);
        }
        controller.cue().inspect(|cue| paint_cue(ui, rect, cue));

        let (corner, size) = pixels_of(ui, rect);
        let lens = controller.lens(size);
        controller.arrow(&lens).inspect(|arrow| paint_arrow(ui, rect, arrow));
        controller.shows_caption().then(|| self.caption(ui, rect, size, controller.player()));
        Staged {
            rig: Arc::clone(controller.rig()),
            pose: controller.pose(),
            lens,
            corner,
            moving: controller.is_moving() || is_handled || response.dragged(),
        }
    }

    fn caption(&mut self, ui: &Ui, stage: Rect, size: [u32; 2], player: &Player) {
        let caption = Caption::at(&player.spelling().track, player.caption_time(), size, plate::can_show);
        if let Some(lacking) = caption.text.chars().find(|one| !plate::can_show(one.encode_utf8(&mut [0; 4]))) {
            return fonts::report_lack(ui, lacking);
        }
        if self.caption.as_ref().is_none_or(|(drawn, _)| *drawn != caption) {
            self.caption = plate::draw(&caption, &crate::render::CaptionStyle::USUAL)
                .map(|plate| (caption, thumbnails::texture(ui, &plate)));
        }
        let Some((caption, texture)) = &self.caption else { return };
        let (scale, below_top) = (ui.pixels_per_point(), vec2(0.0, 0.25 * caption.em));
        let rect =
            Align2::CENTER_TOP.anchor_size(stage.center_top() + below_top / scale, texture.resolution_vec2() / scale);
        thumbnails::paint(ui, texture, rect);
        let letter = caption.lit.as_ref().map_or("none", |(_, label)| label);
        let name = || WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("Current letter: {letter}"));
        ui.interact(rect, Id::unique("caption"), Sense::hover()).widget_info(name);
    }
}

/// Where the caption would be.
fn paint_cue(ui: &Ui, stage: Rect, cue: &str) {
    let Palette { accent, on_accent, .. } = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(format!("👁  {cue}"), egui::FontId::proportional(theme::HEADING), on_accent);
    let rect = Align2::CENTER_TOP.anchor_size(stage.center_top() + vec2(0.0, 10.0), text.size() + vec2(44.0, 16.0));
    ui.painter().rect_filled(rect, 24, accent);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, on_accent);
    ui.interact(rect, Id::unique("cue"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Label, true, cue));
}

fn paint_arrow(ui: &Ui, stage: Rect, arrow: &Arrow) {
    let (scale, painter, [red, green, blue]) = (ui.pixels_per_point(), ui.painter_at(stage), arrow::COLOUR);
    let (point, width) = (|pixel: &glam::Vec2| stage.min + vec2(pixel.x, pixel.y) / scale, arrow.width / scale);
    for (colour, edge) in [(Color32::WHITE, 0.8), (Color32::from_rgb(red, green, blue), 0.0)] {
        painter.line(arrow.shaft.iter().map(point).collect(), Stroke::new(width * (1.0 + edge), colour));
        painter.add(Shape::convex_polygon(
            arrow.head.iter().map(point).collect(),
            colour,
            Stroke::new(width * edge, colour),
        ));
    }
}

/// The corner and the size, in pixels, of a picture that fills `rect`.
pub fn pixels_of(ui: &Ui, rect: Rect) -> ([u32; 2], [u32; 2]) {
    let pixels = |point: Pos2| [point.x, point.y].map(|points| (points * ui.pixels_per_point()) as u32);
    let (corner, end) = (pixels(rect.min), pixels(rect.max));
    let size = [0, 1].map(|axis| end[axis].saturating_sub(corner[axis]).max(1));
    (corner, size)
}

/// What the pointer and the keys ask of the camera.
fn steering(ui: &Ui, response: &Response) -> [Option<Command>; 5] {
    let (has_focus, is_hovered) = (response.has_focus(), response.hovered());
    let drag = response.drag_delta() / response.rect.height().max(1.0);
    let pans = response.dragged_by(PointerButton::Secondary)
        || response.dragged_by(PointerButton::Middle)
        || ui.input(|input| input.modifiers.shift);
    if has_focus {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        ui.painter().rect_stroke(response.rect.shrink(3.0), 6, ui.visuals().selection.stroke, egui::StrokeKind::Inside);
    }
    let presses = |key| if has_focus { ui.input(|input| input.num_presses(key)) as f32 } else { 0.0 };
    let (x, y) = (presses(Key::ArrowRight) - presses(Key::ArrowLeft), presses(Key::ArrowUp) - presses(Key::ArrowDown));
    let steps = presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus);
    let scrolled = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 400.0).exp());
    [
        (is_hovered && scrolled != 1.0).then_some(Command::Zoom(scrolled)),
        (steps != 0.0).then_some(Command::ZoomSteps(steps)),
        (drag != egui::Vec2::ZERO).then_some(Command::Drag { x: drag.x, y: -drag.y, pans }),
        ([x, y] != [0.0; 2]).then_some(Command::Nudge { x, y, pans }),
        response.double_clicked().then_some(Command::ResetCamera),
    ]
}
