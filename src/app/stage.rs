//! The part of the window that shows the hand: its camera, its caption and a moving sign's arrow.

use std::ops::Range;

use egui::{
    Align2, Color32, EventFilter, Id, Key, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, TextureHandle,
    Ui, WidgetInfo, vec2,
};
use glam::Vec2;

use super::{Settings, thumbnails};
use crate::export::picture::{arrow, caption, envelope};
use crate::motion::HandPose;
use crate::render::{Envelope, Lens, View};
use crate::rig::Hand;
use crate::spell::{Clip, Numbers, Speller};

/// Heights of the frame that one press of an arrow key drags.
const KEY_DRAG: f32 = 0.04;

/// The hand, for the screen to draw under the widgets.
pub struct Staged {
    pub pose: HandPose,
    pub lens: Lens,
    /// Pixels from the window's top left.
    pub corner: [u32; 2],
    /// Whether more frames follow at once, so that this one must be quick.
    pub moving: bool,
}

/// What a caption shows, and how large.
type CaptionKey = (Vec<(usize, bool)>, Range<usize>, Option<usize>, u32);

pub struct Stage {
    /// Without the counting forms, and with them.
    envelopes: [Envelope; 2],
    caption: Option<(CaptionKey, TextureHandle)>,
}

/// A stage as it is laid out in one frame.
pub struct Placed {
    pub rect: Rect,
    pub lens: Lens,
    corner: [u32; 2],
    dragged: bool,
}

impl Placed {
    pub fn staged(&self, pose: HandPose, moving: bool) -> Staged {
        Staged { pose, lens: self.lens, corner: self.corner, moving: moving || self.dragged }
    }

    /// Shows the path of a step's sign, if it moves.
    pub fn arrow(&self, ui: &Ui, clip: &Clip, step: usize) {
        let (path, scale, painter) =
            (arrow::path(clip, step, &self.lens), ui.pixels_per_point(), ui.painter_at(self.rect));
        let point = |pixel: &Vec2| self.rect.min + vec2(pixel.x, pixel.y) / scale;
        let [red, green, blue] = arrow::COLOUR;
        for (colour, edge) in [(Color32::WHITE, 0.8), (Color32::from_rgb(red, green, blue), 0.0)]
            .into_iter()
            .filter(|_| !path.shaft.is_empty())
        {
            let width = path.width / scale;
            painter.line(path.shaft.iter().map(point).collect(), Stroke::new(width * (1.0 + edge), colour));
            painter.add(Shape::convex_polygon(
                path.head.iter().map(point).collect(),
                colour,
                Stroke::new(width * edge, colour),
            ));
        }
    }
}

impl Stage {
    pub fn id() -> Id {
        Id::unique("stage")
    }

    pub fn new(speller: &Speller) -> Self {
        Self { envelopes: [Numbers::Digits, Numbers::Count].map(|numbers| envelope(speller, numbers)), caption: None }
    }

    pub fn forget_textures(&mut self) {
        self.caption = None;
    }

    /// Takes the rest of `ui`, and moves the camera as the user asks. With `captioned` it leaves room for a caption.
    pub fn place(&self, ui: &mut Ui, settings: &mut Settings, captioned: bool) -> Placed {
        let rect = ui.available_rect_before_wrap().intersect(ui.ctx().content_rect());
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Signing hand"));
        steer(ui, &response, settings);

        let hand = if settings.style.hand == Hand::Left { "Left hand" } else { "Right hand" };
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(12.0)));
        corner.weak(format!("{hand} · {}", view_name(settings)));

        let (corner, size) = pixels_of(ui, rect);
        let reserved = if captioned { caption::share_of_height(size) } else { 0.0 };
        let lens = self.envelopes[usize::from(settings.style.numbers == Numbers::Count)].lens(
            &settings.camera(),
            settings.style.hand,
            settings.view == View::Mirror,
            size,
            reserved,
        );
        Placed { rect, lens, corner, dragged: response.dragged() }
    }

    pub fn caption(&mut self, ui: &Ui, placed: &Placed, clip: &Clip, seconds: f64) {
        let (steps, lit, em) = caption::layout(clip, seconds, placed.lens.size);
        let signs = clip.steps[steps.clone()].iter().map(|step| (step.token.sign, step.token.starts_word())).collect();
        let key = (signs, steps.clone(), lit, em.to_bits());
        if self.caption.as_ref().is_none_or(|(drawn, _)| *drawn != key) {
            self.caption = caption::plate(clip, steps, lit, em).map(|plate| (key, thumbnails::texture(ui, &plate)));
        }
        let Some((_, texture)) = &self.caption else { return };
        let scale = ui.pixels_per_point();
        let rect = Align2::CENTER_BOTTOM
            .anchor_size(placed.rect.center_bottom() - vec2(0.0, 0.25 * em / scale), texture.resolution_vec2() / scale);
        thumbnails::paint(ui, texture, rect);
        let letter = lit.map_or("none", |step| &clip.sign(step).label);
        let name = || WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("Current letter: {letter}"));
        ui.interact(rect, Id::unique("caption"), Sense::hover()).widget_info(name);
    }
}

/// The corner and the size, in pixels, of a picture that fills `rect`.
pub fn pixels_of(ui: &Ui, rect: Rect) -> ([u32; 2], [u32; 2]) {
    let pixels = |point: Pos2| [point.x, point.y].map(|points| (points * ui.pixels_per_point()) as u32);
    let (corner, end) = (pixels(rect.min), pixels(rect.max));
    let size = [0, 1].map(|axis| end[axis].saturating_sub(corner[axis]).max(1));
    (corner, size)
}

fn view_name(settings: &Settings) -> String {
    match (settings.camera, settings.view) {
        (Some(camera), View::Mirror) => format!("Mirrored, camera {camera}"),
        (Some(camera), _) => format!("Camera {camera}"),
        (None, View::Front) => "Front view: you face the signer".into(),
        (None, View::Signer) => "Signer's view: as you see your own hand".into(),
        (None, View::Mirror) => "Mirror view: as you see yourself in a mirror".into(),
        (None, View::Side) => "Side view: from the thumb's side".into(),
    }
}

fn steer(ui: &Ui, response: &Response, settings: &mut Settings) {
    let (before, has_focus, is_hovered) = (settings.camera(), response.has_focus(), response.hovered());
    let mut camera = before;
    let mut drag = Vec2::new(response.drag_delta().x, -response.drag_delta().y) / response.rect.height().max(1.0);
    let pans = response.dragged_by(PointerButton::Secondary)
        || response.dragged_by(PointerButton::Middle)
        || ui.input(|input| input.modifiers.shift);
    if has_focus {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        ui.painter().rect_stroke(response.rect.shrink(3.0), 6, ui.visuals().selection.stroke, egui::StrokeKind::Inside);
    }
    ui.input(|input| {
        let presses = |key| if has_focus { input.num_presses(key) as f32 } else { 0.0 };
        drag += KEY_DRAG
            * Vec2::new(
                presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                presses(Key::ArrowUp) - presses(Key::ArrowDown),
            );
        let scrolled =
            if is_hovered { input.zoom_delta() * (input.smooth_scroll_delta().y / 400.0).exp() } else { 1.0 };
        camera.zoom_by(scrolled * 1.1_f32.powf(presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus)));
    });
    if pans {
        camera.pan_by(drag);
    } else if drag != Vec2::ZERO {
        camera.orbit(drag * Vec2::new(if settings.view == View::Mirror { -1.0 } else { 1.0 }, 1.0));
    }
    if response.double_clicked() {
        settings.camera = None;
    } else if camera != before {
        settings.camera = Some(camera);
    }
}
