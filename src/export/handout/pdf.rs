//! Pages of text, lines and pictures. Places are in points from a page's top left.

use std::collections::HashMap;
use std::sync::Arc;

use krilla::geom::{PathBuilder, Point, Size, Transform};
use krilla::image::{BitsPerComponent, CustomImage, ImageColorspace};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use tiny_skia::Pixmap;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Error, Result};
use crate::render::typesetting::{Glyph, Run, Typeset, Weight, lack};

/// The height of a capital, in ems.
const CAP_HEIGHT: f32 = 0.71;
/// From one line of a paragraph to the next, in ems.
const LEADING: f32 = 1.25;

/// A picture that is stored once, however often it is drawn.
#[derive(Clone)]
pub struct Image(krilla::image::Image);

/// Gray takes a third of the room.
#[derive(Clone, Hash)]
struct Samples {
    bytes: Arc<[u8]>,
    size: (u32, u32),
    in_colour: bool,
}

impl CustomImage for Samples {
    fn color_channel(&self) -> &[u8] {
        &self.bytes
    }

    fn alpha_channel(&self) -> Option<&[u8]> {
        None
    }

    fn bits_per_component(&self) -> BitsPerComponent {
        BitsPerComponent::Eight
    }

    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn icc_profile(&self) -> Option<&[u8]> {
        None
    }

    fn color_space(&self) -> ImageColorspace {
        if self.in_colour { ImageColorspace::Rgb } else { ImageColorspace::Luma }
    }
}

impl Image {
    /// Takes an opaque picture.
    pub fn new(picture: &Pixmap, in_colour: bool) -> Result<Self> {
        let pixels = picture.data().as_chunks::<4>().0.iter();
        let bytes = pixels.flat_map(|pixel| &pixel[..if in_colour { 3 } else { 1 }]).copied().collect();
        let samples = Samples { bytes, size: (picture.width(), picture.height()), in_colour };
        krilla::image::Image::from_custom(samples, true).map(Self).map_err(Error::new)
    }
}

/// How a text is set. It is made smaller than its `size` if it must be to fit its `room`.
#[derive(Clone, Copy)]
pub struct Text {
    size: f32,
    room: f32,
    weight: Weight,
    /// The share of each line that lies left of its place.
    anchor: f32,
    lines: usize,
}

impl Text {
    pub fn new(size: f32, room: f32) -> Self {
        Self { size, room, weight: Weight::Regular, anchor: 0.0, lines: 1 }
    }

    pub fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// On as many as so many lines.
    pub fn wrapped(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// With the size that fits.
    fn set(self, text: &str) -> (Typeset, f32) {
        // A search is typed in composed letters.
        let text: String = text.nfc().collect();
        let at = |size: f32| Typeset::new(&text, self.weight, (self.lines > 1).then_some(self.room / size));
        let sizes = std::iter::successors(Some(self.size), |size| Some(0.9 * size));
        let mut tries = sizes.map(|size| (at(size), size));
        let (set, size) =
            tries.find(|(set, size)| set.lines.len() <= self.lines || *size < 1.0).unwrap_or_else(|| (at(1.0), 1.0));
        let size = size.min(self.room / set.width().max(0.01));
        (set, size)
    }
}

enum Mark {
    Text { set: Typeset, place: [f32; 2], size: f32, anchor: f32 },
    Image { image: Image, corner: [f32; 2], size: [f32; 2] },
    Line { points: Vec<[f32; 2]>, width: f32, is_dashed: bool },
}

/// It is kept as a list of marks until the document is written, since a page's number says how many there are.
#[derive(Default)]
pub struct Page(Vec<Mark>);

impl Page {
    /// `place` is on the first line's baseline.
    pub fn text(&mut self, text: &str, place: [f32; 2], style: Text) {
        let (set, size) = style.set(text);
        self.0.push(Mark::Text { set, place, size, anchor: style.anchor });
    }

    /// With all its lines about a `middle`.
    pub fn centred_in(&mut self, text: &str, [x, y]: [f32; 2], style: Text) {
        let (set, size) = style.set(text);
        let above = size * (LEADING * set.lines.len().saturating_sub(1) as f32 - CAP_HEIGHT) / 2.0;
        self.0.push(Mark::Text { set, place: [x, y - above], size, anchor: 0.5 });
    }

    /// Turns the layout of a page of some `width` round, for those who read from the right.
    pub fn mirror(&mut self, width: f32) {
        self.0.iter_mut().for_each(|mark| mark.mirror(width));
    }

    pub fn image(&mut self, image: &Image, corner: [f32; 2], size: [f32; 2]) {
        self.0.push(Mark::Image { image: image.clone(), corner, size });
    }

    pub fn line(&mut self, points: &[[f32; 2]], width: f32) {
        self.0.push(Mark::Line { points: points.into(), width, is_dashed: false });
    }

    /// The lines between and round `count` cells each way, dashed if they are to be cut along.
    pub fn grid(&mut self, [left, top]: [f32; 2], cell: [f32; 2], count: [usize; 2], is_dashed: bool) {
        let [right, bottom] = [left + cell[0] * count[0] as f32, top + cell[1] * count[1] as f32];
        let upright = (0..=count[0]).map(|at| left + cell[0] * at as f32).map(|x| vec![[x, top], [x, bottom]]);
        let level = (0..=count[1]).map(|at| top + cell[1] * at as f32).map(|y| vec![[left, y], [right, y]]);
        let width = if is_dashed { 0.4 } else { 1.2 };
        self.0.extend(upright.chain(level).map(|points| Mark::Line { points, width, is_dashed }));
    }
}

impl Mark {
    /// Moves it to the other side of a page. Texts and pictures keep their own direction.
    fn mirror(&mut self, width: f32) {
        match self {
            Self::Text { place: [x, _], anchor, .. } => (*x, *anchor) = (width - *x, 1.0 - *anchor),
            Self::Image { corner: [x, _], size: [wide, _], .. } => *x = width - *x - *wide,
            Self::Line { points, .. } => points.iter_mut().for_each(|[x, _]| *x = width - *x),
        }
    }
}

/// It fails if no font has some character, which would print as a box.
pub fn write(pages: &[Page], [width, height]: [f32; 2], title: &str) -> Result<Vec<u8>> {
    let (mut document, mut fonts) = (krilla::Document::new(), Fonts::new());
    document.set_metadata(Metadata::new().title(title.into()).creator("Fingerspell".into()));
    for Page(marks) in pages {
        let mut page = document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let mut surface = page.surface();
        // Pictures are opaque, and would hide the tails of the letters above them.
        let (pictures, rest): (Vec<_>, Vec<_>) = marks.iter().partition(|mark| matches!(mark, Mark::Image { .. }));
        pictures.into_iter().chain(rest).try_for_each(|mark| draw(&mut surface, mark, &mut fonts))?;
    }
    document.finish().map_err(|cause| Error::new(format!("the PDF could not be made: {cause}")))
}

/// By the id of a font's file, its place in that file, and its axes.
type Fonts = HashMap<(u64, u32, String), Option<Font>>;

fn draw(surface: &mut Surface, mark: &Mark, fonts: &mut Fonts) -> Result<()> {
    surface.set_fill(matches!(mark, Mark::Text { .. }).then(Fill::default));
    surface.set_stroke(None);
    match mark {
        Mark::Text { set, place: [x, y], size, anchor } => {
            if let Some(missing) = set.missing() {
                return Err(lack(missing, &format!("“{}”", set.text)));
            }
            for (index, line) in set.lines.iter().enumerate() {
                let mut pen = Point::from_xy(x - anchor * size * line.width, y + LEADING * size * index as f32);
                for run in &line.runs {
                    draw_run(surface, run, &set.text, pen, *size, fonts)?;
                    pen.x += size * width(&run.glyphs);
                }
            }
        }
        Mark::Image { image, corner: [x, y], size: [width, height] } => {
            surface.push_transform(&Transform::from_translate(*x, *y));
            Size::from_wh(*width, *height).inspect(|&size| surface.draw_image(image.0.clone(), size));
            surface.pop();
        }
        Mark::Line { points, width, is_dashed } => {
            let (mut path, dash) =
                (PathBuilder::new(), is_dashed.then(|| StrokeDash { array: vec![3.0; 2], offset: 0.0 }));
            points.first().inspect(|&&[x, y]| path.move_to(x, y));
            points.iter().skip(1).for_each(|&[x, y]| path.line_to(x, y));
            surface.set_stroke(Some(Stroke { width: *width, line_cap: LineCap::Round, dash, ..Stroke::default() }));
            path.finish().inspect(|path| surface.draw_path(path));
        }
    }
    Ok(())
}

fn draw_run(surface: &mut Surface, run: &Run, text: &str, pen: Point, size: f32, fonts: &mut Fonts) -> Result<()> {
    let Run { font, axes, glyphs } = run;
    let load = || {
        let axes: Vec<_> = axes.iter().map(|(tag, value)| (Tag::new(tag), *value)).collect();
        Font::new_variable(font.data.clone().into_raw_parts().0.into(), font.index, &axes)
    };
    let font = fonts.entry((font.data.id(), font.index, format!("{axes:?}"))).or_insert_with(load).clone();
    let font = font.ok_or_else(|| Error::new(format!("the system's font for “{text}” cannot go into a PDF")))?;
    let unjoined = run.unjoined(text);
    surface.draw_glyphs(pen, &for_pdf(glyphs), font.clone(), text, size, unjoined.is_some());
    // Readers turn right-to-left text round a character at a time, which spoils a ligature such as lam-alef. So such a
    // word is drawn as outlines, and what is searched is its letters, unseen and squeezed into the same place.
    if let Some(letters) = unjoined {
        let squeeze = (width(glyphs) / width(&letters)).max(0.01);
        surface.push_transform(&Transform::from_row(squeeze, 0.0, 0.0, 1.0, pen.x, pen.y));
        surface.set_fill(Some(Fill { opacity: NormalizedF32::ZERO, ..Fill::default() }));
        surface.draw_glyphs(Point::from_xy(0.0, 0.0), &for_pdf(&letters), font, text, size, false);
        surface.set_fill(Some(Fill::default()));
        surface.pop();
    }
    Ok(())
}

/// In ems.
fn width(glyphs: &[Glyph]) -> f32 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

fn for_pdf(glyphs: &[Glyph]) -> Vec<KrillaGlyph> {
    let converted = |glyph: &Glyph| KrillaGlyph {
        glyph_id: GlyphId::new(glyph.id),
        text_range: glyph.source.clone(),
        x_advance: glyph.advance,
        x_offset: glyph.offset[0],
        y_offset: -glyph.offset[1],
        y_advance: 0.0,
        location: None,
    };
    glyphs.iter().map(converted).collect()
}
