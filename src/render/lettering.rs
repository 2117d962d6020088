//! Draws text into pictures.

use std::cell::RefCell;
use std::collections::HashMap;

use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider, Tag};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::typesetting::{Run, Typeset, Weight};

/// The height of a capital, in ems.
pub const CAP_HEIGHT: f32 = 0.71;

thread_local! {
    /// A caption measures its labels at every frame.
    static WIDTHS: RefCell<HashMap<String, f32>> = RefCell::default();
}

/// Of a sign's label, in ems.
pub fn width(label: &str) -> f32 {
    let measure = || Typeset::new(label, Weight::Bold, None).width();
    WIDTHS.with_borrow_mut(|widths| *widths.entry(label.into()).or_insert_with(measure))
}

pub fn paint([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// Draws `text` from a point on its baseline, `em` pixels to the em.
pub fn draw(picture: &mut Pixmap, text: &str, weight: Weight, [mut x, y]: [f32; 2], em: f32, colour: [u8; 3]) {
    for Run { font, axes, glyphs } in Typeset::new(text, weight, None).lines.iter().flat_map(|line| &line.runs) {
        let Ok(font) = FontRef::from_index(font.data.data(), font.index) else { continue };
        let location = font.axes().location(axes.iter().map(|(tag, value)| (Tag::new(tag), *value)));
        for glyph in glyphs {
            let (mut pen, [across, down]) = (Pen(PathBuilder::new()), glyph.offset);
            if let Some(outline) = font.outline_glyphs().get(glyph.id.into()) {
                _ = outline.draw(DrawSettings::unhinted(Size::new(em), &location), &mut pen);
            }
            let place = Transform::from_row(1.0, 0.0, 0.0, -1.0, x + em * across, y + em * down);
            pen.0.finish().inspect(|path| picture.fill_path(path, &paint(colour), FillRule::Winding, place, None));
            x += em * glyph.advance;
        }
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
