//! Keeps users' text as text in other programs' files.

/// With a space for each character that XML cannot hold, or that VRML's readers refuse in a string.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}

/// For XML, HTML and WebVTT, in content or in a double-quoted attribute.
pub fn as_markup(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&printable(text)).into()
}

const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A spreadsheet would run a cell that begins like a formula.
pub fn as_cell(text: &str) -> String {
    if text.starts_with(FORMULA) { format!("'{text}") } else { text.into() }
}

/// Undoes [`as_cell`].
#[cfg(feature = "classroom")]
pub fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.starts_with(FORMULA)).unwrap_or(cell)
}
