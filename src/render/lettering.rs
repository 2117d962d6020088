//! Draws text into pictures.

use std::ops::Range;

use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider, Tag};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use super::typesetting::{Run, Typeset, Weight, lack};
use crate::diagnostic::Result;

/// Outlines are kept at this many units to the em, since a rasteriser takes very small ones for nothing.
const UNITS: f32 = 1000.0;

/// One line of text as outlines. Lengths are in ems from the left end of its baseline.
pub struct Lettering {
    text: String,
    pub width: f32,
    /// From left to right.
    pub letters: Vec<Letter>,
}

pub struct Letter {
    /// The bytes of the text that it shows.
    pub source: Range<usize>,
    /// Where the pen is before it and after it.
    pub span: [f32; 2],
    /// A space has none.
    outline: Option<Path>,
    /// Whether no font has it, or has it only as a picture.
    is_missing: bool,
}

pub fn paint([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

impl Lettering {
    pub fn new(text: &str, weight: Weight) -> Self {
        let (set, mut letters, mut x) = (Typeset::new(text, weight, None), Vec::new(), 0.0);
        for Run { font, axes, glyphs } in set.lines.iter().flat_map(|line| &line.runs) {
            let font = FontRef::from_index(font.data.data(), font.index).ok();
            let axes = axes.iter().map(|(tag, value)| (Tag::new(tag), *value));
            let location = font.as_ref().map(|font| font.axes().location(axes)).unwrap_or_default();
            for glyph in glyphs {
                let (mut pen, [across, down]) = (Pen(PathBuilder::new()), glyph.offset);
                let found =
                    font.as_ref().filter(|_| glyph.id != 0).and_then(|font| font.outline_glyphs().get(glyph.id.into()));
                let drawn = found
                    .and_then(|found| found.draw(DrawSettings::unhinted(Size::new(UNITS), &location), &mut pen).ok());
                let place = Transform::from_row(1.0, 0.0, 0.0, -1.0, UNITS * (x + across), UNITS * down);
                let (outline, span) = (pen.0.finish().and_then(|path| path.transform(place)), [x, x + glyph.advance]);
                letters.push(Letter { source: glyph.source.clone(), span, outline, is_missing: drawn.is_none() });
                x += glyph.advance;
            }
        }
        Self { text: set.text, width: x, letters }
    }

    /// The first characters that cannot be drawn.
    pub fn missing(&self) -> Option<&str> {
        let missing = self.letters.iter().filter(|letter| letter.is_missing).min_by_key(|letter| letter.source.start);
        missing.map(|letter| &self.text[letter.source.clone()])
    }

    /// Fails, with what to install, unless all of it can be drawn. `whole` says what it is part of.
    pub fn checked(self, whole: &str) -> Result<Self> {
        self.missing().map(|missing| lack(missing, whole)).map_or(Ok(self), Err)
    }

    /// How far its ink goes above its baseline, and below.
    pub fn reach(&self) -> [f32; 2] {
        let boxes = self.letters.iter().filter_map(|letter| letter.outline.as_ref()).map(Path::bounds);
        boxes.fold([0.0; 2], |[above, below], ink| [above.max(-ink.top() / UNITS), below.max(ink.bottom() / UNITS)])
    }

    /// From the left end of its baseline, `em` pixels to the em.
    pub fn draw(&self, picture: &mut Pixmap, place: [f32; 2], em: f32, colour: [u8; 3]) {
        draw(self.letters.iter(), picture, place, em, colour);
    }
}

/// Some of a line's letters, as [`Lettering::draw`] places them.
pub fn draw<'a>(
    letters: impl Iterator<Item = &'a Letter>,
    picture: &mut Pixmap,
    [x, y]: [f32; 2],
    em: f32,
    colour: [u8; 3],
) {
    // As one shape, so that joined letters show no seams.
    let mut shape = PathBuilder::new();
    letters.filter_map(|letter| letter.outline.as_ref()).for_each(|outline| shape.push_path(outline));
    let place = Transform::from_scale(em / UNITS, em / UNITS).post_translate(x, y);
    shape.finish().inspect(|shape| picture.fill_path(shape, &paint(colour), FillRule::Winding, place, None));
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
