//! File names made from users' words.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

const MAX_CHARACTERS: usize = 48;
/// Windows takes these for devices, whatever their extension.
const RESERVED: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Gives names that are safe on every system, and distinct even where case is not.
#[derive(Debug, Default)]
pub struct FileNames {
    /// Each name given, with the last number that was tried after it.
    taken: HashMap<String, usize>,
}

impl FileNames {
    /// A name for `text`, without an extension.
    pub fn stem_for(&mut self, text: &str) -> String {
        let lower: String =
            text.nfc().filter(|character| !"'’".contains(*character)).flat_map(char::to_lowercase).collect();
        let words: Vec<&str> =
            lower.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let mut stem: String = words.join("-").chars().take(MAX_CHARACTERS).collect();
        let is_port = stem.chars().count() == 4
            && (stem.starts_with("com") || stem.starts_with("lpt"))
            && stem.ends_with(char::is_numeric);
        if stem.is_empty() || is_port || RESERVED.contains(&stem.as_str()) {
            stem += "_word";
        }
        let mut name = stem.clone();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}-{number}");
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// A name in small letters that is safe as part of a file's, and is another for every other name.
pub fn escaped_name(name: &str) -> String {
    let escaped = |character: char| {
        if character.is_alphanumeric() { character.to_string() } else { format!("_{:x}_", u32::from(character)) }
    };
    name.to_lowercase().chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_distinct() {
        let mut names = FileNames::default();
        let texts = ["Cat", "cat", "cat 2", "../../etc/passwd", "-rf *", "CON", "com1", "Zoe\u{308}'s", "Zoës", "%d"];
        let expected = ["cat", "cat-2", "cat-2-2", "etc-passwd", "rf", "con_word", "com1_word", "zoës", "zoës-2", "d"];
        assert_eq!(texts.map(|text| names.stem_for(text)), expected);
        assert_eq!(names.stem_for(&"x".repeat(500)).len(), MAX_CHARACTERS);
    }
}
