//! Keeps users' text as text in other programs' files.

/// For XML, HTML and WebVTT, in content or in a double-quoted attribute.
pub fn as_markup(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).into()
}

/// A spreadsheet would run a cell that begins like a formula.
pub fn as_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.into() }
}
