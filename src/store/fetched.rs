//! The tables and word lists, as the page has them: the usual ones built in, and the rest once it has fetched them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

const BUILT_IN: [(&str, &str); 6] = [
    ("poses/asl.json", include_str!("../../poses/asl.json")),
    ("words/en-words.txt", include_str!("../../assets/words/en-words.txt")),
    ("words/en-names.txt", include_str!("../../assets/words/en-names.txt")),
    ("words/en-places.txt", include_str!("../../assets/words/en-places.txt")),
    ("words/en-surnames.txt", include_str!("../../assets/words/en-surnames.txt")),
    ("words/en-topics.txt", include_str!("../../assets/words/en-topics.txt")),
];

thread_local! {
    static SUPPLIED: RefCell<BTreeMap<String, &'static str>> = RefCell::default();
    static MISSED: RefCell<BTreeSet<String>> = RefCell::default();
}

/// By a path such as `poses/lsf.json` or `words/fr-names.txt`.
pub fn bundled(path: &str) -> Option<&'static str> {
    let built_in = BUILT_IN.iter().find(|(name, _)| *name == path).map(|(_, text)| *text);
    let text = built_in.or_else(|| SUPPLIED.with_borrow(|files| files.get(path).copied()));
    // A table brings its words with it.
    if text.is_none() && path.starts_with("poses/") {
        MISSED.with_borrow_mut(|missed| missed.insert(path.into()));
    }
    text
}

/// It stays for as long as the page does.
pub fn supply(path: String, text: String) {
    SUPPLIED.with_borrow_mut(|files| _ = files.entry(path).or_insert_with(|| text.leak()));
}

/// The tables that have been wanted in vain since the last call.
pub fn take_missed() -> Vec<String> {
    MISSED.take().into_iter().collect()
}
