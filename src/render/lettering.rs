//! Draws text into pictures, in the window's own typeface.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

pub static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the bundled font is valid"));

/// The height of a capital, in ems.
pub const CAP_HEIGHT: f32 = 0.69;
/// The typeface is light, so its outlines are thickened by this many ems.
const WEIGHT: f32 = 0.055;

fn units() -> f32 {
    FONT.units_per_em().unwrap_or(1000.0)
}

/// In ems.
pub fn width(text: &str) -> f32 {
    text.chars().map(|character| FONT.h_advance_unscaled(FONT.glyph_id(character)) / units() + WEIGHT).sum()
}

pub fn paint([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// Draws `text` from a point on its baseline, `em` pixels to the em.
pub fn draw(picture: &mut Pixmap, text: &str, [mut x, y]: [f32; 2], em: f32, colour: [u8; 3]) {
    let (scale, paint) = (em / units(), paint(colour));
    let stroke = Stroke { width: WEIGHT * units(), line_join: LineJoin::Round, ..Stroke::default() };
    for character in text.chars() {
        if let Some(path) = outline(character) {
            let place = Transform::from_row(scale, 0.0, 0.0, -scale, x + em * WEIGHT / 2.0, y);
            picture.fill_path(&path, &paint, FillRule::Winding, place, None);
            picture.stroke_path(&path, &paint, &stroke, place, None);
        }
        x += em * width(character.encode_utf8(&mut [0; 4]));
    }
}

fn outline(character: char) -> Option<Path> {
    let (mut path, mut pen) = (PathBuilder::new(), None);
    for curve in FONT.outline(FONT.glyph_id(character))?.curves {
        let (OutlineCurve::Line(from, to) | OutlineCurve::Quad(from, _, to) | OutlineCurve::Cubic(from, _, _, to)) =
            curve;
        if pen != Some(from) {
            path.close();
            path.move_to(from.x, from.y);
        }
        match curve {
            OutlineCurve::Line(..) => path.line_to(to.x, to.y),
            OutlineCurve::Quad(_, a, _) => path.quad_to(a.x, a.y, to.x, to.y),
            OutlineCurve::Cubic(_, a, b, _) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
        }
        pen = Some(to);
    }
    path.close();
    path.finish()
}
