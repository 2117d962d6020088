//! Sets text in any script as lines of glyphs: shaped, in its own direction, and in whichever fonts have it.

use std::cell::RefCell;
use std::ops::Range;

use parley::fontique::Language;
use parley::{Cluster, FontContext, FontData, FontFamily, FontFeatures, FontWeight, LayoutContext, StyleProperty};

use super::fonts;
use crate::diagnostic::Error;
use crate::store::printable;

/// Text is laid out at this size, and measured in ems.
const EM: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

impl From<Weight> for FontWeight {
    fn from(weight: Weight) -> Self {
        if weight == Weight::Bold { Self::BOLD } else { Self::NORMAL }
    }
}

/// Lengths are in ems.
pub struct Line {
    #[cfg(feature = "classroom")]
    pub width: f32,
    /// From left to right.
    pub runs: Vec<Run>,
}

pub struct Run {
    pub font: FontData,
    /// The values of a variable font's axes.
    pub axes: Vec<([u8; 4], f32)>,
    pub glyphs: Vec<Glyph>,
}

pub struct Glyph {
    /// Zero where no font has one.
    pub id: u32,
    /// From the pen, with y down.
    pub offset: [f32; 2],
    pub advance: f32,
    /// The bytes of [`Typeset::text`] that it shows.
    pub source: Range<usize>,
}

pub struct Typeset {
    pub text: String,
    pub lines: Vec<Line>,
}

thread_local! {
    static LAYOUTS: RefCell<LayoutContext<()>> = RefCell::default();
}

#[cfg(feature = "classroom")]
impl Run {
    /// A glyph for each of its characters, unshaped and from left to right, if it runs from the right and its own
    /// glyphs are not one to a character.
    pub fn unjoined(&self, text: &str) -> Option<Vec<Glyph>> {
        use skrifa::MetadataProvider;
        use skrifa::instance::{LocationRef, Size};
        let sources = || self.glyphs.iter().map(|glyph| &glyph.source);
        let whole = sources().map(|source| source.start).min()?..sources().map(|source| source.end).max()?;
        let characters = || text[whole.clone()].char_indices();
        let is_plain = characters().count() == self.glyphs.len()
            && sources().all(|source| text[source.clone()].chars().count() == 1);
        if is_plain || !super::writing::runs_from_right(&text[whole.clone()]) {
            return None;
        }
        let font = skrifa::FontRef::from_index(self.font.data.data(), self.font.index).ok()?;
        let (map, metrics) = (font.charmap(), font.glyph_metrics(Size::new(EM), LocationRef::default()));
        let wide = |character: char| {
            map.map(character).and_then(|id| Some((id, metrics.advance_width(id).filter(|&width| width > 0.0)?)))
        };
        let glyph = |(at, character): (usize, char)| {
            // A vowel mark has no width, and two glyphs in one place are read as two words. A dash stands in.
            let ((id, width), start) = ([character, 'ـ', '־', ' '].into_iter().find_map(wide)?, whole.start + at);
            Some(Glyph {
                id: id.to_u32(),
                offset: [0.0; 2],
                advance: width / EM,
                source: start..start + character.len_utf8(),
            })
        };
        characters().rev().map(glyph).collect()
    }
}

impl Typeset {
    /// On one line, or on as many as a `room` of so many ems needs.
    pub fn new(text: &str, weight: Weight, room: Option<f32>) -> Self {
        let set = |fonts: &mut FontContext| Self::with_fonts(printable(text), weight, room, fonts);
        fonts::with_fewest(set, |set| set.missing().is_none())
    }

    fn with_fonts(text: String, weight: Weight, room: Option<f32>, fonts: &mut FontContext) -> Self {
        let mut layout = LAYOUTS.with_borrow_mut(|layouts| {
            let mut builder = layouts.ranged_builder(fonts, &text, 1.0, false);
            builder.push_default(StyleProperty::FontSize(EM));
            builder.push_default(FontFamily::Source(fonts::families(&text).into()));
            builder.push_default(FontWeight::from(weight));
            builder
                .push_default(StyleProperty::Locale(fonts::language(&text).and_then(|tag| Language::parse(tag).ok())));
            // Each letter is a sign, so only the ligatures that a script cannot do without are made.
            builder.push_default(FontFeatures::Source(r#""liga" 0, "clig" 0"#.into()));
            builder.build(&text)
        });
        layout.break_all_lines(room.map(|room| room * EM));
        let run = |run: parley::Run<()>| Run {
            font: run.font().clone(),
            axes: run.synthesis().variation_settings().iter().map(|(tag, value)| (tag.to_be_bytes(), *value)).collect(),
            glyphs: run.visual_clusters().flat_map(glyphs).collect(),
        };
        let line = |line: parley::Line<()>| Line {
            #[cfg(feature = "classroom")]
            width: (line.metrics().advance - line.metrics().hanging_advance) / EM,
            runs: line.runs().map(run).collect(),
        };
        Self { lines: layout.lines().map(line).collect(), text }
    }

    /// In ems.
    #[cfg(feature = "classroom")]
    pub fn width(&self) -> f32 {
        self.lines.iter().map(|line| line.width).fold(0.0, f32::max)
    }

    /// Line by line, from left to right.
    pub fn glyphs(&self) -> impl Iterator<Item = &Glyph> {
        self.lines.iter().flat_map(|line| &line.runs).flat_map(|run| &run.glyphs)
    }

    /// The first characters that no font has.
    pub fn missing(&self) -> Option<&str> {
        let missing = self.glyphs().filter(|glyph| glyph.id == 0).min_by_key(|glyph| glyph.source.start);
        missing.map(|glyph| &self.text[glyph.source.clone()])
    }
}

/// Says that no font has the characters `missing`, which are part of `whole`, and what to install.
pub fn lack(missing: &str, whole: &str) -> Error {
    let points: Vec<_> = missing.chars().take(4).map(|one| format!("U+{:04X}", u32::from(one))).collect();
    let advice = fonts::advice(missing.chars().next().unwrap_or_default());
    Error::new(format!("no font here has “{missing}” ({}), of {whole}; {advice}", points.join(" ")))
}

fn glyphs(cluster: Cluster<()>) -> impl Iterator<Item = Glyph> {
    // A ligature's first character has the glyphs for all of them.
    let joined = std::iter::successors(cluster.next_logical(), Cluster::next_logical);
    let last = joined.take_while(Cluster::is_ligature_continuation).last().unwrap_or(cluster);
    let source = cluster.text_range().start..last.text_range().end;
    cluster.glyphs().map(move |glyph| Glyph {
        id: glyph.id,
        offset: [glyph.x / EM, glyph.y / EM],
        advance: glyph.advance / EM,
        source: source.clone(),
    })
}

#[cfg(test)]
#[cfg(feature = "classroom")]
mod tests {
    use super::*;

    fn sources(text: &str) -> Vec<String> {
        let set = Typeset::new(text, Weight::Regular, None);
        set.glyphs().map(|glyph| set.text[glyph.source.clone()].to_owned()).collect()
    }

    #[test]
    fn three_scripts_are_built_in_and_accents_are_composed() {
        for text in ["Lớp 3", "Τάξη", "Урок", "Größe İ"] {
            assert_eq!(Typeset::new(text, Weight::Bold, None).missing(), None, "{text}");
        }
        assert_eq!(sources("Zoe\u{308}"), ["Z", "o", "e\u{308}"]);
        assert_eq!(Typeset::new("a\u{10fffd}", Weight::Regular, None).missing(), Some("\u{10fffd}"));
    }

    #[test]
    fn hebrew_runs_from_the_right_and_a_paragraph_keeps_within_its_room() {
        assert_eq!(sources("אב 12").concat(), "12 בא");
        let set = Typeset::new("one two three four five six", Weight::Regular, Some(5.0));
        assert!(set.lines.len() == 3 && set.width() <= 5.0);
    }
}
