//! Gives egui a font for each character that its own lack, when that is first shown, and says what to install if
//! there is none.

use std::collections::HashSet;
use std::sync::Arc;

use egui::epaint::text::{
    FallbackRequest, FontInsert, FontPriority, FontTweak, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest,
    RasterizedGlyph, VariationCoords,
};
use egui::mutex::Mutex;
use egui::{Align2, Area, Color32, ColorImage, Context, FontData, Frame, FullOutput, Id, Order, Shape, Ui, Vec2};

use super::right_to_left::{self, RightToLeft};
use super::theme::Palette;
use crate::render::fonts::advice;
use crate::render::lettering::Lettering;
use crate::render::typesetting::{Typeset, Weight};
use crate::render::writing::is_right_to_left;

/// It looks for no font, so it costs the first frame nothing.
pub fn install(context: &Context) {
    let lacks = Lacks::default();
    let [for_fonts, for_direction] = [(); 2].map(|()| Arc::clone(&lacks.known));
    let lacking = move |request: &GlyphRasterizerRequest| {
        for_fonts.lock().extend(request.cluster.chars().next().filter(|first| !first.is_control()));
        Some(blank(0.6, request))
    };
    let from_right = move |request: &GlyphRasterizerRequest| {
        let first = request.cluster.chars().next().filter(|&first| is_right_to_left(first))?;
        for_direction.lock().extend(Lettering::new(request.cluster, Weight::Regular).missing().map(|_| first));
        Some(blank(right_to_left::room_for(request.cluster), request))
    };
    context.add_font_provider(Arc::new(font_for));
    context.add_glyph_rasterizer(GlyphRasterizer::new("lacking", lacking));
    context.add_glyph_rasterizer(GlyphRasterizer::new("from right", from_right).with_priority(FontPriority::Highest));
    context.add_plugin(lacks);
    context.add_plugin(RightToLeft::default());
}

fn font_for(request: &FallbackRequest) -> Option<FontInsert> {
    let set = Typeset::new(request.cluster, Weight::Regular, None);
    let run = set.lines.first()?.runs.first().filter(|_| set.missing().is_none())?;
    let (file, id) = run.font.data.clone().into_raw_parts();
    let tweak = FontTweak {
        coords: VariationCoords::new(run.axes.iter().map(|(tag, value)| (tag, *value))),
        ..FontTweak::default()
    };
    let font = FontData::from_blob(file, run.font.index).tweak(tweak);
    Some(FontInsert::new(&format!("fallback {id} {}", run.font.index), font, Vec::new()))
}

/// A glyph that only takes up so many ems.
fn blank(ems: f32, request: &GlyphRasterizerRequest) -> RasterizedGlyph {
    let image = ColorImage::filled([1, 1], Color32::TRANSPARENT);
    let bitmap = GlyphBitmap { image, offset_px: Vec2::ZERO, is_color: false };
    RasterizedGlyph { bitmap, advance_px: ems * request.font_size_px }
}

/// Has the window say, for this frame, that no font has a character which egui was not asked to draw.
pub fn report_lack(ui: &Ui, character: char) {
    ui.ctx().with_plugin(|lacks: &mut Lacks| lacks.reported = Some(character));
}

/// Says what to install for as long as a character that no font has is in view.
#[derive(Default)]
struct Lacks {
    known: Arc<Mutex<HashSet<char>>>,
    reported: Option<char>,
    in_view: Option<char>,
}

impl egui::Plugin for Lacks {
    fn debug_name(&self) -> &'static str {
        "lacking fonts"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let Some(character) = self.in_view else { return };
        let ([ink, fill], point) = (Palette::of(ui).again, u32::from(character));
        let message = format!(
            "Some text is blank, since no font here has U+{point:04X}. To see it, {}, and start Fingerspell again.",
            advice(character)
        );
        let area = Area::new(Id::unique("lacking font")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_TOP, [0.0, 56.0]).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).fill(fill).show(ui, |ui| ui.colored_label(ink, message));
        });
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let in_view = {
            let known = self.known.lock();
            let lacking = |shape: &Shape| match shape {
                Shape::Text(text) if !known.is_empty() => text.galley.text().chars().find(|one| known.contains(one)),
                _ => None,
            };
            self.reported.take().or_else(|| output.shapes.iter().find_map(|clipped| lacking(&clipped.shape)))
        };
        if std::mem::replace(&mut self.in_view, in_view) != in_view {
            context.request_repaint();
            // This frame's wishes have been gathered already.
            output.viewport_output.values_mut().for_each(|viewport| viewport.repaint_delay = std::time::Duration::ZERO);
        }
    }
}
