//! Still pictures of signs, drawn when they are first shown and then kept.

use std::time::{Duration, Instant};

use egui::{Color32, Rect, TextureHandle, Ui, pos2};

use super::Settings;
use crate::export::picture::portrait;
use crate::render::{Appearance, Colour, Gpu, Model, Offscreen, Shot, View};
use crate::rig::{Digit, Hand};
use crate::spell::Speller;

const KEPT: usize = 128;
/// No more are begun in a frame after this long, so that the window keeps answering.
const BUDGET: Duration = Duration::from_millis(25);

/// One sign among others that share its scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Thumbnail {
    pub group: Vec<usize>,
    pub index: usize,
    pub view: View,
    pub lit: Vec<Digit>,
}

type Key = (Thumbnail, [u32; 2], Hand, Appearance);

#[derive(Default)]
pub struct Thumbnails {
    offscreen: Option<Offscreen>,
    /// The most lately shown come last.
    drawn: Vec<(Key, TextureHandle)>,
    /// The frame that last drew one, and when it began to.
    began: Option<(u64, Instant)>,
}

pub fn texture(ui: &Ui, picture: &tiny_skia::Pixmap) -> TextureHandle {
    let image = egui::ColorImage::from_rgba_premultiplied(
        [picture.width() as usize, picture.height() as usize],
        picture.data(),
    );
    ui.ctx().load_texture("picture", image, egui::TextureOptions::NEAREST)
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

    pub fn show(&mut self, ui: &Ui, rect: Rect, picture: Thumbnail, speller: &Speller, settings: &Settings) {
        let size =
            [rect.width(), rect.height()].map(|points| ((points * ui.pixels_per_point()) as u32).clamp(16, 1024));
        let key =
            (picture, size, settings.style.hand, Appearance { background: Colour([0; 4]), ..settings.appearance });
        let known = self.drawn.iter().position(|(known, _)| *known == key).map(|at| self.drawn.remove(at).1);
        if let Some(texture) = known.or_else(|| ui.is_rect_visible(rect).then(|| self.draw(ui, &key, speller))?) {
            paint(ui, &texture, rect);
            self.drawn.push((key, texture));
        }
        self.drawn.drain(..self.drawn.len().saturating_sub(KEPT));
    }

    fn draw(&mut self, ui: &Ui, (picture, size, hand, appearance): &Key, speller: &Speller) -> Option<TextureHandle> {
        let (offscreen, frame) = (self.offscreen.as_mut()?, ui.ctx().cumulative_frame_nr());
        self.began.take_if(|(began_in, _)| *began_in != frame);
        if self.began.get_or_insert((frame, Instant::now())).1.elapsed() > BUDGET {
            ui.ctx().request_repaint();
            return None;
        }
        let renderer = offscreen.renderer();
        if let Some(model) = renderer.model().changed(appearance.look, renderer.model().detail, appearance.tone) {
            renderer.set_model(model);
        }
        let clip = speller.gallery(&picture.group, *hand);
        let lens = portrait::lenses(&clip, |envelope| {
            envelope.lens(&picture.view.camera(*hand), *hand, picture.view == View::Mirror, *size, 0.0)
        })[picture.index];
        let shot = Shot {
            lit: picture.lit.clone(),
            anti_aliased: true,
            ..Shot::new(clip.portrait(picture.index), lens, *appearance)
        };
        // A device that fails here fails the frame too, which then deals with it.
        portrait::draw(offscreen, &clip, picture.index, shot).ok().map(|drawn| texture(ui, &drawn))
    }
}
