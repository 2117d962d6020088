//! Sets text in any script as lines of glyphs. Noto Sans is built in, and the system's fonts stand in for what it lacks.

use std::cell::{LazyCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions};
use parley::{Cluster, FontContext, FontData, FontFamily, FontWeight, LayoutContext, StyleProperty};

use crate::store::printable;

/// Text is laid out at this size, and measured in ems.
const EM: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// Lengths are in ems.
pub struct Line {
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

type Fonts = LazyCell<RefCell<FontContext>>;

thread_local! {
    static LAYOUTS: RefCell<LayoutContext<()>> = RefCell::default();
    /// Listing the system's fonts takes a while, so it waits until one is needed.
    static FONTS: [Fonts; 2] = const { [LazyCell::new(|| fonts(false)), LazyCell::new(|| fonts(true))] };
}

fn fonts(system_fonts: bool) -> RefCell<FontContext> {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
    for font in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
        collection.register_fonts(Blob::new(Arc::new(font)), None);
    }
    FontContext { collection, source_cache: Default::default() }.into()
}

impl Typeset {
    /// On one line, or on as many as a `room` of so many ems needs.
    pub fn new(text: &str, weight: Weight, room: Option<f32>) -> Self {
        let set = |fonts: &Fonts| Self::with_fonts(printable(text), weight, room, &mut fonts.borrow_mut());
        FONTS.with(|[built_in, all]| {
            Some(set(built_in)).filter(|set| set.missing().is_none()).unwrap_or_else(|| set(all))
        })
    }

    fn with_fonts(text: String, weight: Weight, room: Option<f32>, fonts: &mut FontContext) -> Self {
        let mut layout = LAYOUTS.with_borrow_mut(|layouts| {
            let mut builder = layouts.ranged_builder(fonts, &text, 1.0, false);
            builder.push_default(StyleProperty::FontSize(EM));
            // With no family to try, the system may offer any font of a script, such as a calligraphic one.
            builder.push_default(FontFamily::Source("Noto Sans, sans-serif".into()));
            builder.push_default(if weight == Weight::Bold { FontWeight::BOLD } else { FontWeight::NORMAL });
            builder.build(&text)
        });
        layout.break_all_lines(room.map(|room| room * EM));
        let run = |run: parley::Run<()>| Run {
            font: run.font().clone(),
            axes: run.synthesis().variation_settings().iter().map(|(tag, value)| (tag.to_be_bytes(), *value)).collect(),
            glyphs: run.visual_clusters().flat_map(glyphs).collect(),
        };
        let line = |line: parley::Line<()>| Line {
            width: (line.metrics().advance - line.metrics().hanging_advance) / EM,
            runs: line.runs().map(run).collect(),
        };
        Self { lines: layout.lines().map(line).collect(), text }
    }

    /// In ems.
    pub fn width(&self) -> f32 {
        self.lines.iter().map(|line| line.width).fold(0.0, f32::max)
    }

    /// The first characters that no font has.
    pub fn missing(&self) -> Option<&str> {
        let mut glyphs = self.lines.iter().flat_map(|line| &line.runs).flat_map(|run| &run.glyphs);
        glyphs.find(|glyph| glyph.id == 0).map(|glyph| &self.text[glyph.source.clone()])
    }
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
mod tests {
    use super::*;

    fn sources(text: &str) -> Vec<String> {
        let set = Typeset::new(text, Weight::Regular, None);
        let glyphs = set.lines[0].runs.iter().flat_map(|run| &run.glyphs);
        glyphs.map(|glyph| set.text[glyph.source.clone()].to_owned()).collect()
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
