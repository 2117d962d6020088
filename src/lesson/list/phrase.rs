//! What can be told of a piece of text by itself.

/// A regular expression that is compiled once. Its classes and its case folding know only ASCII.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!($($part),+)).expect("the pattern is sound"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// The most words in a term. A meaning or a sentence has more.
const SHORT: usize = 3;
/// Small words that a name may have among its capitals.
const PARTICLES: [&str; 14] =
    ["of", "the", "and", "de", "del", "la", "da", "van", "von", "der", "am", "an", "on", "upon"];
/// Words that hold a sentence together, and that a bare row of words lacks.
const GRAMMAR: [&str; 30] = [
    "a", "an", "the", "to", "of", "is", "are", "am", "i", "you", "your", "my", "we", "it", "in", "on", "for", "and",
    "or", "that", "with", "each", "der", "die", "das", "und", "ist", "ich", "du", "zu",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Lower,
    Capital,
    Upper,
}

/// `None` for a number.
pub fn case_of(text: &str) -> Option<Case> {
    let mut letters = text.chars().filter(|character| character.is_alphabetic());
    Some(match (letters.next()?.is_uppercase(), letters.clone().count() > 2 && letters.all(char::is_uppercase)) {
        (false, _) => Case::Lower,
        (true, false) => Case::Capital,
        (true, true) => Case::Upper,
    })
}

pub fn is_capital(text: &str) -> bool {
    case_of(text) > Some(Case::Lower)
}

pub fn is_wordy(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub fn length(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
}

/// Whether it could be one entry: a few words, or a longer name.
pub fn is_term(text: &str) -> bool {
    let is_of_name = |word: &str| case_of(word) != Some(Case::Lower) || PARTICLES.contains(&word);
    length(text) <= SHORT || (length(text) <= 2 * SHORT && text.split_whitespace().all(is_of_name))
}

pub fn has_grammar(text: &str) -> bool {
    text.split_whitespace().any(|word| GRAMMAR.contains(&word.to_lowercase().as_str()))
}

/// "Week 3", "List B" or "Unit of May 4", alone or at the start of a title.
pub fn is_numbered_part(text: &str) -> bool {
    pattern!(
        r"^(?i:week|wk|unit|lesson|list|chapter|module|set|group|level|day|page|grade|part|section|round|quiz|test|",
        r"period|woche|lektion|liste|kapitel|einheit|seite|klasse|gruppe|teil)",
        r"(\.?\s*#?\d|\s+([A-Z]|[IVX]+|of\s.*\d.*|vom\s.*|(?i:one|two|three|four|five|six|seven|eight|nine|ten))($|[\s:.,)]))"
    )
    .is_match(text)
}

pub fn is_weekday(text: &str) -> bool {
    pattern!(r"^(?i)((mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(rs)?|fri|(mon|diens|donners|frei)tag|mittwoch)$")
        .is_match(text)
}

/// Whether it speaks of a list, as "Spelling words" does.
pub fn speaks_of_words(text: &str) -> bool {
    pattern!(r"\b(words?|vocab(ulary)?|spelling|fingerspelling|terms|phrases|names|list|roster|bonus|challenge)\b|wörter|wortliste|wortschatz|vokabeln|liste\b")
        .is_match(&text.to_lowercase())
}

pub fn is_date(text: &str) -> bool {
    pattern!(
        r"^(?i)(\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|",
        r"(\w+day,?\s+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\s+\d\d?(\w\w)?(\s*[-–]\s*\d\d?)?(,?\s+\d{4})?)$"
    )
    .is_match(text)
}

/// Whether more than `share` of the `items` pass `test`.
pub fn most<T>(items: impl IntoIterator<Item = T>, share: f32, test: impl Fn(T) -> bool) -> bool {
    let (passed, all) = items.into_iter().fold((0, 0), |(passed, all), item| (passed + u32::from(test(item)), all + 1));
    passed as f32 > share * all as f32
}

/// For a message.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let shown = text.chars().take(MOST).chain(text.chars().nth(MOST).map(|_| '…'));
    format!("\"{}\"", shown.collect::<String>().replace('\n', " "))
}
