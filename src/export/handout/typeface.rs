//! Embeds the program's typeface in a PDF, so that any reader shows, searches and copies the text alike.

use std::collections::BTreeMap;

use ab_glyph::{Font, GlyphId};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};

use crate::render::lettering::FONT;

const NAME: Name = Name(b"Ubuntu-Light");
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs that have been set, each with its character.
#[derive(Default)]
pub struct Typeface(BTreeMap<u16, char>);

/// The typeface has 1,000 units to the em, as PDF has.
fn advance(glyph: GlyphId) -> f32 {
    FONT.h_advance_unscaled(glyph)
}

/// In ems.
pub fn width(text: &str) -> f32 {
    text.chars().map(|character| advance(FONT.glyph_id(character)) / 1000.0).sum()
}

pub fn can_set(text: &str) -> bool {
    text.chars().all(|character| FONT.glyph_id(character).0 != 0)
}

impl Typeface {
    /// The bytes that show `text`.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let glyphs = text.chars().map(|character| (FONT.glyph_id(character).0, character));
        glyphs
            .inspect(|&(glyph, character)| _ = self.0.insert(glyph, character))
            .flat_map(|(glyph, _)| glyph.to_be_bytes())
            .collect()
    }

    /// Writes the font as the first of five objects.
    pub fn embed(&self, pdf: &mut Pdf, [font, glyphs, descriptor, file, characters]: [Ref; 5]) {
        pdf.type0_font(font)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);
        let mut map = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        {
            let mut cid = pdf.cid_font(glyphs);
            cid.subtype(CidFontType::Type2)
                .base_font(NAME)
                .system_info(IDENTITY)
                .font_descriptor(descriptor)
                .cid_to_gid_map_predefined(Name(b"Identity"));
            let mut widths = cid.widths();
            for (&glyph, &character) in &self.0 {
                widths.consecutive(glyph, [advance(GlyphId(glyph))]);
                map.pair(glyph, character);
            }
        }
        let (ascent, descent) = (FONT.ascent_unscaled(), FONT.descent_unscaled());
        let bounds = Rect::new(-200.0, descent, 1200.0, ascent);
        pdf.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(bounds)
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(693.0)
            .stem_v(60.0)
            .font_file2(file);
        let program = FONT.font_data();
        pdf.stream(file, &super::pdf::deflate(program))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), program.len() as i32);
        pdf.cmap(characters, &map.finish());
    }
}
