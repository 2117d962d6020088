//! Draws a caption on a rounded plate.

use std::cell::RefCell;
use std::collections::HashMap;

use tiny_skia::{LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::caption::{self, Caption};
use super::lettering::{self, Letter, Lettering};
use super::typesetting::Weight;
use super::writing::runs_from_right;
use super::{CaptionStyle, Colour};
use crate::diagnostic::Result;
use crate::spell::SignTrack;

/// Inks for small print, on a light background and on a dark one.
pub const PLATE: [u8; 3] = CaptionStyle::USUAL.plate.rgb();
pub const UNLIT: [u8; 3] = CaptionStyle::USUAL.unlit;
/// In ems: the plate's height, and the gap between it and the letter beside it.
const HEIGHT: f32 = 1.6;
const GAP: f32 = 0.2;
/// How far Latin letters reach above and below the baseline. Other scripts may reach farther.
const USUAL_REACH: [f32; 2] = [0.78, 0.24];
/// What the line under the lit letters adds below.
const UNDERLINE: f32 = 0.14;

thread_local! {
    /// A caption asks about its letters at every frame.
    static CAN_SHOW: RefCell<HashMap<String, bool>> = RefCell::default();
}

/// Whether the fonts have all of a text.
pub fn can_show(text: &str) -> bool {
    let look = || Lettering::new(text, Weight::Bold).missing().is_none();
    text.is_ascii() || CAN_SHOW.with_borrow_mut(|known| *known.entry(text.into()).or_insert_with(look))
}

/// After a font has been added.
#[cfg(feature = "web-exports")]
pub fn forget_fonts() {
    CAN_SHOW.take();
}

/// Fails, with what to install, unless every caption of a track and its note can be drawn.
pub fn check(track: &SignTrack) -> Result<()> {
    if let Some(part) = caption::parts(track, can_show).find(|part| !can_show(part)) {
        Lettering::new(&part, Weight::Bold).checked("the caption")?;
    }
    track
        .own_note()
        .map_or(Ok(()), |note| Lettering::new(&note, Weight::Regular).checked(&format!("“{note}”")).map(drop))
}

/// The plate is in the middle of the picture, which is no wider than the caption's frame.
pub fn draw(caption: &Caption, style: &CaptionStyle) -> Option<Pixmap> {
    let text = Lettering::new(&caption.text, Weight::Bold);
    let (range, label) = caption.lit.clone().unwrap_or_default();
    let is_lit = |letter: &&Letter| letter.source.start < range.end && range.start < letter.source.end;
    let lit = || text.letters.iter().filter(is_lit);
    // A font may join more letters than the script must.
    let is_shared = caption.is_shared || lit().any(|one| one.source.start < range.start || one.source.end > range.end);
    let letter = is_shared.then(|| Lettering::new(&label, Weight::Bold));

    let (scale, baseline, below) = fitted(&text, UNDERLINE);
    let length = scale * text.width;
    let beside = letter.as_ref().map_or(0.0, |letter| GAP + HEIGHT.max(letter.width + 0.5));
    let em = caption.em.min((caption.room - 2.0) / (length + HEIGHT + 2.0 * beside));
    // The margins are whole pixels, so that the text stays still as the letter comes and goes.
    let (margin, height) = ((beside * em).floor(), (HEIGHT * em).ceil());
    let width = (length * em + height).ceil();
    let mut picture = Pixmap::new((width + 2.0 * margin) as u32, height as u32)?;
    let (left, middle) = (margin + height / 2.0, height / 2.0);
    bar(&mut picture, [left, left + length * em], middle, height, style.plate);
    let (place, size) = ([left, baseline * em], scale * em);
    lettering::draw(text.letters.iter().filter(|letter| !is_lit(letter)), &mut picture, place, size, style.unlit);
    lettering::draw(lit(), &mut picture, place, size, style.lit);
    // Colour alone would not show in print, or to everyone.
    if let Some([from, to]) = lit().map(|letter| letter.span).reduce(|[from, _], [_, to]| [from, to]) {
        // A short line would be taken for a dot, which turns one letter into another.
        let half = ((to - from) / 2.0 - 0.06).max(0.2);
        let ends = [-half, half].map(|x| left + (from.midpoint(to) + x) * size);
        bar(&mut picture, ends, place[1] + (below + UNDERLINE - 0.04) * size, 0.08 * size, Colour::opaque(style.lit));
    }
    if let Some(letter) = letter {
        // It stands where the line ends.
        let wide = margin - GAP * em;
        let centre = if runs_from_right(&caption.text) { wide / 2.0 } else { width + 2.0 * margin - wide / 2.0 };
        let (straight, (scale, baseline, _)) = (((wide - height) / 2.0).max(0.01), fitted(&letter, 0.0));
        bar(&mut picture, [centre - straight, centre + straight], middle, height.min(wide), style.plate);
        letter.draw(&mut picture, [centre - scale * em * letter.width / 2.0, baseline * em], scale * em, style.lit);
    }
    Some(picture)
}

/// A small plate that says that the picture is as in a mirror, with `em` pixels to the em.
pub fn mirrored(em: f32, style: &CaptionStyle) -> Option<Pixmap> {
    draw(&Caption { text: "mirrored".into(), lit: None, is_shared: false, em, room: f32::MAX }, style)
}

/// The scale at which a line fits the plate's height with `more` below it, where its baseline then is, and how far
/// its letters reach below that.
fn fitted(line: &Lettering, more: f32) -> (f32, f32, f32) {
    let reach = line.reach();
    let [above, below] = [0, 1].map(|side| reach[side].max(USUAL_REACH[side]));
    let scale = ((HEIGHT - 0.12) / (above + below + more)).min(1.0);
    // Most letters have no tail, so a line looks level when it is a little low.
    let spare = HEIGHT - scale * (above + below + more);
    (scale, (spare / 2.0 + 0.08).min(spare - 0.06) + scale * above, below)
}

fn bar(picture: &mut Pixmap, [from, to]: [f32; 2], y: f32, width: f32, Colour([red, green, blue, alpha]): Colour) {
    let mut path = PathBuilder::new();
    path.move_to(from, y);
    path.line_to(to, y);
    let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    path.finish().inspect(|path| picture.stroke_path(path, &paint, &stroke, Transform::identity(), None));
}

/// Says in a picture's top corner whose own signs it has.
pub fn draw_note(picture: &mut Pixmap, note: &Lettering, is_on_dark: bool) {
    let usual = 0.028 * picture.width().min(picture.height()) as f32;
    let em = usual.min(picture.width() as f32 / (note.width + 1.0));
    note.draw(picture, [0.5 * em, 1.2 * em], em, if is_on_dark { UNLIT } else { PLATE });
}
