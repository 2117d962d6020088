//! What a text's characters tell of how it is written. It needs no font.

/// Whether it is in one of the blocks that Unicode keeps for right-to-left scripts.
pub fn is_right_to_left(character: char) -> bool {
    matches!(
        character,
        '\u{590}'..='\u{8ff}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}'
    )
}

/// Its first letter decides, as with HTML's `dir="auto"`.
pub fn runs_from_right(text: &str) -> bool {
    text.chars().find(|character| character.is_alphabetic()).is_some_and(is_right_to_left)
}

/// Whether an alphabet's signs are to be laid out from the right.
#[cfg(feature = "classroom")]
pub fn is_read_from_right(table: &crate::alphabet::Table) -> bool {
    table.letters().any(|sign| runs_from_right(&table[sign].label))
}

/// The scripts that the built-in font lacks and that have fonts of their own here.
#[cfg(feature = "render")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    Arabic,
    Hebrew,
    Kana,
    Hangul,
    /// Chinese characters, and the punctuation that goes with them. Their shapes differ by language.
    Han,
}

#[cfg(feature = "render")]
impl Writing {
    pub fn of(character: char) -> Option<Self> {
        Some(match u32::from(character) {
            0x590..=0x5ff | 0xfb1d..=0xfb4f => Self::Hebrew,
            0x600..=0x6ff | 0x750..=0x77f | 0x870..=0x8ff | 0xfb50..=0xfdff | 0xfe70..=0xfefc => Self::Arabic,
            0x3040..=0x30ff | 0x31f0..=0x31ff | 0xff66..=0xff9f => Self::Kana,
            0x1100..=0x11ff | 0x3130..=0x318f | 0xa960..=0xa97f | 0xac00..=0xd7ff | 0xffa0..=0xffdc => Self::Hangul,
            0x2e80..=0x9fff | 0xf900..=0xfaff | 0xff00..=0xffef | 0x20000..=0x3ffff => Self::Han,
            _ => return None,
        })
    }
}

/// The tag of the language whose shapes a text's Chinese characters take, if its other letters tell.
#[cfg(feature = "render")]
pub fn east_asian_language(text: &str) -> Option<&'static str> {
    text.chars().find_map(|character| match Writing::of(character)? {
        Writing::Kana => Some("ja"),
        Writing::Hangul => Some("ko"),
        _ => None,
    })
}

/// About how wide a text is in a bold sans-serif face, in ems.
#[cfg(feature = "render")]
pub fn usual_width(text: &str) -> f32 {
    let width = |character: char| match (character, Writing::of(character)) {
        // A syllable that is typed as its letters is as wide as the first of them.
        ('\u{1160}'..='\u{11ff}', _) => 0.0,
        _ if unicode_normalization::char::is_combining_mark(character) => 0.0,
        (_, Some(Writing::Kana | Writing::Hangul | Writing::Han)) | ('m' | 'w' | 'M' | 'W', _) => 1.0,
        _ if character.is_uppercase() => 0.72,
        _ if character.is_alphanumeric() => 0.6,
        _ => 0.35,
    };
    text.chars().map(width).sum()
}
