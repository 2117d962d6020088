//! The marks that lists are written with: bullets and numbers, the dash before a meaning, the commas of a run.

use super::phrase::{is_term, is_wordy, pattern};

/// Marks that could be part of an entry, and so count only where they go up from line to line.
#[derive(Clone, Copy, Default)]
pub struct Counting {
    /// "1 cat" or "1 - cat".
    pub numbers: bool,
    /// "a. cat".
    pub letters: bool,
}

/// Whether it is only a bullet or a number such as "3.".
pub fn is_marker(cell: &str) -> bool {
    !cell.contains(char::is_alphanumeric) || pattern!(r"^(\(?(\d{1,3}|[a-zA-Z]|[ivx]+)[.)]|o|\[[xX]\])$").is_match(cell)
}

pub fn starts_with_marker(cell: &str) -> bool {
    without_marker(cell, Counting::default()).len() < cell.len()
}

/// Without the "1." before it or the star after it.
#[cfg(any(test, feature = "web"))]
pub fn without_bullet(word: &str) -> &str {
    without_marker(word, Counting::default()).trim_end_matches(['*', '†'])
}

/// Roughly, for telling what kind of column a cell is in.
pub fn term_of(cell: &str) -> &str {
    let cell = without_marker(cell, Counting::default());
    let term = parted(cell).map_or(cell, |(term, _)| term);
    run(term, 3).map_or(term, |run| run[0])
}

pub fn without_marker(text: &str, counting: Counting) -> &str {
    let bullet = pattern!(r"^([-*+–—>]\s+|[•·●○◦▪■□☐☑✓✔➢➤►▸‣★❖\x{e000}-\x{f8ff}]\s*|\[[ xX]?\]\s*|_{2,}\s*)");
    let numbered =
        pattern!(r"^(\d{1,3}(\.\)?|\))\s+|#\d{1,3}\s+|\(\d\d?\)\s*|\(?([a-zA-Z]|[ivx]+)\)\s*|[ivx]{2,}\.\s+)");
    // With no space, a letter must follow: "3.5" is a number.
    let tight =
        pattern!(r"^(\d{1,3}[.)]|[-*#])").find(text).filter(|mark| text[mark.end()..].starts_with(char::is_alphabetic));
    let of_habit = || {
        let number = pattern!(r"^\d+(:|\s?[-–])?\s+").find(text).filter(|_| counting.numbers);
        number.or_else(|| pattern!(r"^[a-zA-Z]\.\s+").find(text).filter(|_| counting.letters))
    };
    match bullet.find(text) {
        Some(mark) => {
            numbered.find(&text[mark.end()..]).map_or(&text[mark.end()..], |number| &text[mark.end() + number.end()..])
        }
        None => numbered.find(text).or(tight).or_else(of_habit).map_or(text, |mark| &text[mark.end()..]),
    }
}

/// A term and its meaning, or a label and its words.
pub fn parted(text: &str) -> Option<(&str, &str)> {
    let between = pattern!(r"\s[-–~]+\s|[-–]\s|\s?(—|::|=+>?|-+>|→|>>|##+|\|+|\.{3,}|…)\s?|:\s|\t");
    let mark = between.find(text).filter(|mark| mark.start() > 0)?;
    // A range or a telephone number has digits on both sides.
    let (before, after) = (text[..mark.start()].trim(), text[mark.end()..].trim());
    (is_wordy(before) || is_wordy(after)).then_some((before, after))
}

/// At `least` so many terms with commas or the like between them.
pub fn run(text: &str, least: usize) -> Option<Vec<&str>> {
    // A number takes its own commas with it: 1,000 or 3,5.
    let marks = pattern!(r"\b\d{1,3}(,\d{3})+|^\d+,\d\d?$|[,;]|\s[/•·|]\s").find_iter(text);
    let (mut terms, mut start) = (Vec::new(), 0);
    for mark in marks.filter(|mark| !mark.as_str().starts_with(char::is_numeric)) {
        terms.push(text[std::mem::replace(&mut start, mark.end())..mark.start()].trim());
    }
    terms.push(text[start..].trim());
    terms.retain(|term| !term.is_empty());
    // "a, b and c" and "a, b, and c" are three, but "a, and, b" has the word itself.
    if let Some(last) = terms.pop() {
        let joined = pattern!(r"(^|\s)(and|und|&)\s").splitn(last, if terms.is_empty() { 1 } else { 2 });
        terms.extend(joined.filter(|term| !term.is_empty()));
    }
    (terms.len() >= least && terms.iter().all(|term| is_term(term_before_remark(term)))).then_some(terms)
}

/// Without a closing remark such as "(adj.)", "[n]" or "/kæt/".
pub fn term_before_remark(text: &str) -> &str {
    let remark =
        pattern!(r"\s*\([^)]*[^)\d][^)]*\)(\s|$|[.,*])|\s\[.*\]|\s/\S[^/]*/|,?\s(n|v|adj|adv|prep)\.(\s|$)").find(text);
    remark.filter(|remark| remark.start() > 0).map_or(text, |remark| &text[..remark.start()])
}
