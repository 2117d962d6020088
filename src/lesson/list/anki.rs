//! Anki's plain-text export: its `#name:value` lines, and the markup in its fields.

use super::phrase::pattern;

#[derive(Default)]
pub struct Header {
    pub lines: usize,
    pub separator: Option<String>,
    /// As `#columns` gives them, not yet parted.
    columns: String,
    /// Those that hold no field: the tags, the deck and so on, each with its column from 0.
    others: Vec<(usize, String)>,
}

impl Header {
    pub fn of(text: &str) -> Option<Self> {
        let directive = pattern!(
            r"^#(separator|html|tags|columns|notetype|deck|if matches|(notetype|deck|tags|guid) column):(.*)$"
        );
        let mut header = Self::default();
        for found in text.lines().map_while(|line| directive.captures(line)) {
            header.lines += 1;
            match (&found[1], found.get(2), found[3].trim().parse::<u8>()) {
                ("separator", ..) => header.separator = Some(found[3].to_lowercase()),
                ("columns", ..) => header.columns = found[3].into(),
                (_, Some(what), Ok(column @ 1..)) => {
                    header.others.push((usize::from(column) - 1, what.as_str().into()))
                }
                _ => {}
            }
        }
        (header.lines > 0).then_some(header)
    }

    pub fn headings(&self, separator: &str) -> Vec<String> {
        let mut headings: Vec<String> = self.columns.split(separator).map(Into::into).collect();
        for (column, what) in &self.others {
            headings.resize(headings.len().max(column + 1), String::new());
            headings[*column] = what.clone();
        }
        headings
    }
}

/// An export from before Anki wrote a header is known only by this.
pub fn has_markup(text: &str) -> bool {
    pattern!(r"</(b|i|u|div|span|p|strong|em)>|<br\s*/?>|<img |&nbsp;|\[sound:|\{\{c\d+::").is_match(text)
}

/// A field as it reads on its card. Of a cloze, that is what the card hides.
pub fn plain(field: &str) -> String {
    let hidden = pattern!(r"\{\{c\d+::(.*?)(::.*?)?\}\}").captures_iter(field).map(|cloze| cloze[1].to_owned());
    let hidden = hidden.collect::<Vec<_>>().join("\n");
    let field = if hidden.is_empty() { field } else { &hidden };
    let spaced = pattern!(r"(?is)<style>[^<]*</style>|</?(br|div|p|li|hr)\b[^<>]*>|\[(sound|anki:play):[^\[\]]*\]")
        .replace_all(field, " ");
    html_escape::decode_html_entities(&pattern!(r"</?[a-zA-Z][^<>]*>").replace_all(&spaced, "")).trim().into()
}
