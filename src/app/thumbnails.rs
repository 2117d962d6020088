//! Still pictures of signs, drawn when they are first shown and then kept.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, FontId, Rect, Response, Sense, TextureHandle, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::alphabet::SignId;
use crate::controller::{Choices, Controller};
use crate::render::{Appearance, Colour, Gpu, Model, Offscreen, View, portrait};
use crate::rig::{Digit, Hand};
use crate::spell::Speller;

/// The height of the label under a thumbnail, in points.
pub const CARD_LABEL: f32 = 24.0;
/// More than two of the longest alphabets have, or those in sight would be drawn again in every frame.
const KEPT: usize = 256;
/// Of those that have gone out of sight.
const KEPT_BYTES: usize = 8 << 20;
/// No more are begun in a frame after this long, so that the window keeps answering.
const BUDGET: Duration = Duration::from_millis(25);

/// One sign among others that share its scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Thumbnail {
    pub group: Vec<SignId>,
    pub index: usize,
    pub view: View,
    pub lit: Vec<Digit>,
}

impl Thumbnail {
    /// With no digit lit.
    pub fn plain(group: &[SignId], index: usize, view: View) -> Self {
        Self { group: group.into(), index, view, lit: Vec::new() }
    }

    /// Of two look-alikes, the digits that decide between them are lit.
    pub fn compared(controller: &Controller, group: &[SignId], index: usize, view: View) -> Self {
        Self { lit: controller.table().teaching.deciding_digits(group).into(), ..Self::plain(group, index, view) }
    }
}

/// A thumbnail of some size in points, with a label under it.
pub struct Card<'a> {
    pub thumbnail: Thumbnail,
    pub size: Vec2,
    pub label: &'a str,
    /// If it is either chosen or not, it is a button.
    pub is_chosen: Option<bool>,
}

/// It begins with its table's fingerprint.
type Key = (u64, Thumbnail, [u32; 2], Hand, Appearance);

#[derive(Default)]
pub struct Thumbnails {
    offscreen: Option<Offscreen>,
    /// Each with the frame that last showed it. The latest come last.
    drawn: Vec<(Key, TextureHandle, u64)>,
    /// The frame that last drew one, and when it began to.
    began: Option<(u64, Instant)>,
}

pub fn texture(ui: &Ui, picture: &tiny_skia::Pixmap) -> TextureHandle {
    let image = egui::ColorImage::from_rgba_premultiplied(
        [picture.width() as usize, picture.height() as usize],
        picture.data(),
    );
    // `load_texture` would hold a wide caption to the size that is set for glyphs.
    let textures = ui.ctx().tex_manager();
    let id = textures.write().alloc("picture".into(), image.into(), egui::TextureOptions::NEAREST);
    TextureHandle::new(textures, id)
}

/// Paints a texture pixel for pixel, as near the middle of `rect` as whole pixels allow.
pub fn paint(ui: &Ui, texture: &TextureHandle, rect: Rect) {
    let scale = ui.pixels_per_point();
    let corner = (rect.center() * scale - texture.resolution_vec2() / 2.0).round();
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(
        texture.id(),
        Rect::from_min_size(corner, texture.resolution_vec2()) / scale,
        whole,
        Color32::WHITE,
    );
}

impl Thumbnails {
    pub fn new(gpu: &Gpu, model: Model) -> Self {
        Self { offscreen: Some(Offscreen::new(gpu, model)), ..Self::default() }
    }

    pub fn card(&mut self, ui: &mut Ui, controller: &Controller, card: Card) -> Response {
        let Card { thumbnail, size, label, is_chosen } = card;
        let sense = if is_chosen.is_some() { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(size + vec2(0.0, CARD_LABEL), sense);
        let role = if is_chosen.is_some() { egui::accesskit::Role::Button } else { egui::accesskit::Role::Image };
        response.widget_info(|| WidgetInfo::labeled(role, true, label));
        let (painter, visuals) = (ui.painter(), ui.visuals());
        if is_chosen == Some(true) {
            painter.rect_filled(rect, 8, visuals.selection.bg_fill);
        }
        if is_chosen.is_some() && (response.hovered() || response.has_focus()) {
            painter.rect_stroke(rect, 8, visuals.selection.stroke, egui::StrokeKind::Inside);
        }
        let baseline = rect.center_bottom() - vec2(0.0, 2.0);
        painter.text(baseline, Align2::CENTER_BOTTOM, label, FontId::proportional(18.0), visuals.text_color());
        self.show(ui, Rect::from_min_size(rect.min, size), thumbnail, controller.speller(), controller.choices());
        response
    }

    /// Of any `speller`'s alphabet.
    pub fn show(&mut self, ui: &Ui, rect: Rect, thumbnail: Thumbnail, speller: &Speller, choices: &Choices) {
        let size =
            [rect.width(), rect.height()].map(|points| ((points * ui.pixels_per_point()) as u32).clamp(16, 1024));
        let appearance = Appearance { background: Colour::CLEAR, ..choices.appearance() };
        let key = (speller.table().fingerprint, thumbnail, size, choices.style.hand, appearance);
        let known = self.drawn.iter().position(|(known, ..)| *known == key).map(|at| self.drawn.remove(at).1);
        if let Some(texture) = known.or_else(|| ui.is_rect_visible(rect).then(|| self.draw(ui, &key, speller))?) {
            paint(ui, &texture, rect);
            self.drawn.push((key, texture, ui.ctx().cumulative_frame_nr()));
        }
        self.forget_oldest(ui.ctx().cumulative_frame_nr());
    }

    fn forget_oldest(&mut self, frame: u64) {
        let unseen = self.drawn.iter().take_while(|(.., shown_in)| shown_in + 1 < frame);
        let (mut bytes, mut gone) = (unseen.map(|(_, texture, _)| texture.byte_size()).sum::<usize>(), 0);
        while bytes > KEPT_BYTES {
            (bytes, gone) = (bytes - self.drawn[gone].1.byte_size(), gone + 1);
        }
        self.drawn.drain(..gone.max(self.drawn.len().saturating_sub(KEPT)));
    }

    fn draw(
        &mut self,
        ui: &Ui,
        (_, thumbnail, size, hand, appearance): &Key,
        speller: &Speller,
    ) -> Option<TextureHandle> {
        let (offscreen, frame) = (self.offscreen.as_mut()?, ui.ctx().cumulative_frame_nr());
        self.began.take_if(|(began_in, _)| *began_in != frame);
        if self.began.get_or_insert((frame, Instant::now())).1.elapsed() > BUDGET {
            ui.ctx().request_repaint();
            return None;
        }
        offscreen.follow(&speller.alphabet().rig, *appearance, false);
        let (signs, index) = (speller.isolated(&thumbnail.group, *hand, 0), thumbnail.index);
        let shot = &portrait::thumbnails(&signs, thumbnail.view, *size, *appearance, &thumbnail.lit)[index];
        // A device that fails here fails the frame too, which then deals with it.
        portrait::draw(offscreen, &signs, index, shot).ok().map(|drawn| texture(ui, &drawn))
    }
}
