//! Faults that say where they are and what caused them.

use std::fmt;

/// The result of anything that can fail on its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One thing that is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    place: String,
    cause: String,
}

impl Fault {
    /// Each once, in order. What several signs share would otherwise be reported for each.
    pub(crate) fn distinct(mut faults: Vec<Self>) -> Vec<Self> {
        let mut seen = std::collections::HashSet::new();
        faults.retain(|fault| seen.insert(fault.to_string()));
        faults
    }

    pub(crate) fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        let mut cause = cause.to_string();
        // The system's own words say it all, and its number for them means nothing to a reader.
        while let Some((before, (_, after))) =
            cause.split_once(" (os error ").and_then(|(before, rest)| Some((before, rest.split_once(')')?)))
        {
            cause = format!("{before}{after}");
        }
        Self { place: place.to_string(), cause }
    }

    /// The file, with a line or a field where there is one. Empty if no file or option is at fault.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What is wrong, in words for the user.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_str() {
            "" => f.write_str(&self.cause),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

/// Every fault that stopped a job. It displays as one fault a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Fault>);

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::at("", cause)
    }

    pub(crate) fn at(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(vec![Fault::new(place, cause)])
    }

    /// Fails if there are any `faults`.
    pub(crate) fn if_any(faults: Vec<Fault>) -> Result<()> {
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// The faults, in the order in which they were found.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Fault::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// `; did you mean "…"?` for the known name nearest to `name`, or nothing if none is near.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LEAST_LIKENESS: f64 = 0.35;
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    known
        .into_iter()
        .map(|known| (strsim::normalized_damerau_levenshtein(&name, &known.to_lowercase()), known))
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean \"{nearest}\"?"))
}

/// `None`, and no message, if another crate's `work` panics on what it is given.
#[cfg(feature = "spreadsheets")]
pub(crate) fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let done = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    std::panic::set_hook(hook);
    done.ok()
}

/// Passes `value` on if it is within `range`; NaN never is.
pub(crate) fn within<T: PartialOrd + fmt::Display>(
    what: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::new(format!("{what} must be from {} to {}, not {value}", range.start(), range.end())))
}
