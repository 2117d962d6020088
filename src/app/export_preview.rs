//! A small picture of what an export will look like.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Color32, Rect, Sense, TextureHandle, Ui, Vec2, WidgetInfo, vec2};

use super::export_source::Source;
use super::thumbnails;
use crate::clip::{Clip, Motion};
use crate::controller::ExportRequest;
use crate::diagnostic::Result;
use crate::export::{ExportOptions, Exporter, Format};
use crate::render::{Quality, Size};

/// Points: its longer side, and a square of the board that shows through it.
const SIDE: f32 = 280.0;
const SQUARE: f32 = 10.0;
/// It looks for changes no more often than this, so that the window keeps up with a drag or a playing hand.
const REST: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Preview {
    exporter: Option<Exporter>,
    /// What it last drew, and how.
    drawn: Option<(Clip, ExportOptions)>,
    picture: Option<Result<TextureHandle>>,
    looked: Option<Instant>,
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, source: Source, request: &ExportRequest, format: Format) {
        if self.looked.is_some_and(|looked| looked.elapsed() < REST) {
            ui.ctx().request_repaint_after(REST);
        } else if source.gpu.is_some() {
            if let Err(error) = self.update(ui, source, request, format) {
                self.picture = Some(Err(error));
            }
            self.looked = Some(Instant::now());
        }
        match &self.picture {
            Some(Ok(texture)) => {
                let (rect, response) =
                    ui.allocate_exact_size(texture.resolution_vec2() / ui.pixels_per_point(), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Preview"));
                checker(ui, rect);
                thumbnails::paint(ui, texture, rect);
            }
            Some(Err(error)) => {
                _ = ui.allocate_ui(Vec2::splat(SIDE), |ui| ui.add(egui::Label::new(error.to_string()).wrap()))
            }
            None => {}
        }
    }

    fn update(&mut self, ui: &Ui, source: Source, request: &ExportRequest, format: Format) -> Result<()> {
        let drawn = self.drawn.take();
        let (clip, mut options) = source.prepare(request, format)?;
        let Size { width, height } = options.size;
        let scale = SIDE * ui.pixels_per_point() / width.max(height) as f32;
        let [width, height] = [width, height].map(|side| ((side as f32 * scale) as u32).max(*Size::SIDES.start()));
        (options.size, options.appearance.quality) = (Size::new(width, height)?, Quality::Medium);
        if !drawn.is_some_and(|(before, shown)| shown == options && is_same(&before, &clip)) {
            let mut exporter =
                self.exporter.take().map_or_else(|| Exporter::new(options.clone()), Ok)?.with_gpu(source.gpu.cloned());
            self.picture =
                Some(exporter.still(&clip, options.clone()).map(|picture| thumbnails::texture(ui, &picture)));
            self.exporter = Some(exporter);
        }
        self.drawn = Some((clip, options));
        Ok(())
    }
}

fn is_same(one: &Clip, other: &Clip) -> bool {
    match (&one.motion, &other.motion) {
        (Motion::Keyed(one), Motion::Keyed(other)) => Arc::ptr_eq(one, other),
        _ => {
            std::ptr::eq(one.speller.alphabet(), other.speller.alphabet())
                && (one.style, &one.track.text) == (other.style, &other.track.text)
        }
    }
}

fn checker(ui: &Ui, rect: Rect) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0, Color32::from_gray(150));
    let count = (SIDE / SQUARE) as u16 + 1;
    for (x, y) in (0..count).flat_map(|x| (x % 2..count).step_by(2).map(move |y| (x, y))) {
        let corner = rect.min + vec2(x.into(), y.into()) * SQUARE;
        painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(SQUARE)), 0, Color32::from_gray(120));
    }
}
