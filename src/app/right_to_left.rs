//! Draws the right-to-left text of every widget, which egui can neither order nor edit.
//!
//! egui is given a blank for each such letter, so that it lays out, wraps and edits the text in the order of typing.
//! Once a frame is laid out, each stretch of blanks is covered with a picture of its text, properly set.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::Glyph;
use egui::epaint::{ClippedShape, TextShape};
use egui::{Color32, ColorImage, Context, FullOutput, Rangef, Rect, Shape, TextureHandle, TextureOptions, Vec2, pos2};
use tiny_skia::Pixmap;

use crate::render::lettering::Lettering;
use crate::render::typesetting::Weight;
use crate::render::writing::is_right_to_left;

/// How far a stretch may pass the room that egui left for it, in ems. A letter alone is wider than one in a word.
const OVERHANG: f32 = 0.15;
/// A stretch stands in the middle of its room, but no farther than this from the left of it, in ems.
const INDENT: f32 = 0.5;
/// The most letters in one picture. Only a field that scrolls has longer rows.
const LONGEST: usize = 200;

/// The ems to leave for a letter, whose width depends on its neighbours.
pub fn room_for(letter: &str) -> f32 {
    let width = |text: &str| Lettering::new(text, Weight::Regular).width;
    0.65 * width(letter) + 0.35 * width(&format!("\u{200d}{letter}\u{200d}"))
}

/// A stretch of text in white, at one size.
struct Picture {
    texture: TextureHandle,
    lettering: Lettering,
    /// In pixels: the em, and where in the texture the baseline begins.
    em: f32,
    origin: Vec2,
}

/// By their text, and the bits of their size and their room.
type Pictures = HashMap<(String, [u32; 2]), Option<Picture>>;

#[derive(Default)]
pub struct RightToLeft {
    /// Those of the last frame.
    pictures: Pictures,
}

impl egui::Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right-to-left text"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let has_any = |clipped: &ClippedShape| match &clipped.shape {
            Shape::Text(text) => !text.galley.text().is_ascii() && text.galley.text().contains(is_right_to_left),
            _ => false,
        };
        if self.pictures.is_empty() && !output.shapes.iter().any(has_any) {
            return;
        }
        let mut frame = Frame {
            context,
            scale: output.pixels_per_point,
            old: std::mem::take(&mut self.pictures),
            new: &mut self.pictures,
            caret: output.platform_output.ime.map(|ime| ime.cursor_rect),
            moved_caret: None,
        };
        for clipped in output.shapes.iter_mut().filter(|clipped| has_any(clipped)) {
            if let Shape::Text(text) = &mut clipped.shape {
                let pictures = frame.cover(text, clipped.clip_rect);
                clipped.shape = Shape::Vec([Shape::Text(text.clone())].into_iter().chain(pictures).collect());
            }
        }
        if let Some((caret, x)) = frame.caret.zip(frame.moved_caret) {
            for clipped in &mut output.shapes {
                if let Shape::LineSegment { points, .. } = &mut clipped.shape
                    && points.iter().all(|point| caret.expand(2.0).contains(*point))
                {
                    points.iter_mut().for_each(|point| point.x = x);
                }
            }
        }
        drop(frame);
        // This frame's textures have been gathered already.
        output.textures_delta.append(context.tex_manager().write().take_delta());
    }
}

/// Each stretch of a row that runs from the right: from such a letter to the last before a letter of another script,
/// with any number that follows. A row with no other script is one stretch, so its punctuation turns too.
fn stretches(row: &[Glyph]) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = (from..row.len()).find(|&at| is_right_to_left(row[at].chr))?;
        let rest = row[start..].iter().take(LONGEST).map(|glyph| glyph.chr);
        let within: Vec<char> = rest.take_while(|&one| is_right_to_left(one) || !one.is_alphabetic()).collect();
        let letters = 1 + within.iter().rposition(|&one| is_right_to_left(one))?;
        let number = within[letters..].iter().take_while(|&&one| one.is_numeric() || one == ' ').count();
        let end = if within.len() == row.len() { row.len() } else { letters + number };
        from = start + 1 + within[..end].iter().rposition(|&one| one != ' ')?;
        Some(start..from)
    })
}

struct Frame<'a> {
    context: &'a Context,
    /// Pixels to a point.
    scale: f32,
    old: Pictures,
    new: &'a mut Pictures,
    /// Where egui has put the caret of a field, and where across it belongs if that is in a stretch.
    caret: Option<Rect>,
    moved_caret: Option<f32>,
}

impl Frame<'_> {
    /// Hides what egui drew in the stretches that are in view, and returns their pictures.
    fn cover(&mut self, shape: &mut TextShape, clip: Rect) -> Vec<Shape> {
        let (galley, mut pictures) = (Arc::clone(&shape.galley), Vec::new());
        let Some(section) = galley.job.sections.first() else { return pictures };
        let colour = Some(section.format.color).filter(|&colour| colour != Color32::PLACEHOLDER);
        let colour = shape.override_text_color.or(colour).unwrap_or(shape.fallback_color);
        let (colour, size) = (colour.gamma_multiply(shape.opacity_factor), section.format.font_id.size);
        for (index, row) in galley.rows.iter().enumerate() {
            let place = row.rect().translate(shape.pos.to_vec2());
            for stretch in stretches(if place.intersects(clip) { &row.glyphs } else { &[] }) {
                let glyphs = &row.glyphs[stretch];
                let right = glyphs.iter().map(Glyph::max_x).fold(0.0, f32::max);
                let room = Rangef::new(place.left() + glyphs[0].pos.x, place.left() + right);
                if !room.intersects(clip.x_range()) {
                    continue;
                }
                let mesh = &mut Arc::make_mut(&mut Arc::make_mut(&mut shape.galley).rows[index].row).visuals.mesh;
                for glyph in glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
                    let corners = mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4);
                    corners.for_each(|corner| corner.pos = glyph.pos);
                }
                let caret = self.caret.filter(|caret| place.y_range().contains(caret.center().y));
                let caret = caret.map(|caret| caret.center().x).filter(|&x| room.expand(1.0).contains(x));
                let (scale, text) = (self.scale, glyphs.iter().map(|glyph| glyph.chr).collect());
                let Some(picture) = self.picture(text, size, room.span()) else { continue };
                let spare = room.span() * scale - picture.lettering.width * picture.em;
                let left = room.min * scale + (spare / 2.0).min(INDENT * picture.em);
                let corner = (pos2(left, (place.top() + glyphs[0].pos.y) * scale) - picture.origin).round();
                let rect = Rect::from_min_size(corner, picture.texture.resolution_vec2()) / scale;
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                pictures.push(Shape::image(picture.texture.id(), rect, whole, colour));
                let moved = caret.map(|x| {
                    let before =
                        glyphs.iter().filter(|glyph| place.left() + glyph.pos.x + glyph.advance_width / 2.0 < x);
                    (left + picture.em * caret_after(&picture.lettering, before.map(|glyph| glyph.chr).collect()))
                        / scale
                });
                self.moved_caret = self.moved_caret.or(moved);
            }
        }
        pictures
    }

    /// `size` and `room` are in points.
    fn picture(&mut self, text: String, size: f32, room: f32) -> Option<&Picture> {
        let key = (text, [size, room].map(|points| (points * self.scale).round().to_bits()));
        let (kept, context, scale) = (self.old.remove(&key), self.context, self.scale);
        let draw = |(text, _): &(String, _)| {
            let (lettering, longest) =
                (Lettering::new(text, Weight::Regular), context.input(|input| input.max_texture_side) as f32);
            let [above, below] = lettering.reach();
            let em = scale * size.min((room + OVERHANG * size) / lettering.width.max(0.01));
            // Half an em each side holds the strokes that pass their letters.
            let em = em.min((longest - 4.0) / (lettering.width + 1.0).max(above + below));
            let origin = Vec2::new((0.5 * em).round(), (above * em).ceil() + 1.0);
            let [width, height] = [(lettering.width + 1.0) * em, origin.y + below * em + 2.0].map(|side| side as usize);
            let mut pixels = Pixmap::new(width as u32, height as u32)?;
            lettering.draw(&mut pixels, origin.into(), em, [255; 3]);
            let image = ColorImage::from_rgba_premultiplied([width, height], pixels.data());
            Some(Picture { texture: context.load_texture(text, image, TextureOptions::NEAREST), lettering, em, origin })
        };
        self.new.entry(key).or_insert_with_key(|key| kept.unwrap_or_else(|| draw(key))).as_ref()
    }
}

/// Where the caret stands once the start of a line has been `typed`, in ems.
fn caret_after(line: &Lettering, typed: String) -> f32 {
    let Some((at, last)) = typed.char_indices().last() else { return line.width };
    let spans = line.letters.iter().filter(|letter| letter.source.contains(&at)).map(|letter| letter.span);
    // Numbers run from the left in every script.
    spans.reduce(|[from, _], [_, to]| [from, to]).map_or(0.0, |span| span[usize::from(last.is_numeric())])
}
