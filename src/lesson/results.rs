//! Answers as a spreadsheet.

use std::io::{self, Write};

use super::{Attempt, Clock, History};
use crate::store::as_cell;

/// Scripts rely on their order, so a new one goes at the end.
const COLUMNS: [&str; 16] = [
    "learner",
    "time_utc",
    "alphabet",
    "drill",
    "word",
    "answer",
    "right",
    "speed",
    "replays",
    "letters",
    "letters_right",
    "mistakes",
    "first_sight",
    "asked_speed",
    "help",
    "time_local",
];

/// One row a word, for each learner in turn. The byte-order mark is what makes Excel read accents.
pub fn write_results<'a>(
    learners: impl IntoIterator<Item = (&'a str, &'a History)>,
    clock: &Clock,
    mut out: impl Write,
) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::Writer::from_writer(out);
    table.write_record(COLUMNS)?;
    for (learner, history) in learners {
        for attempt in &history.attempts {
            let Attempt { time, alphabet, drill, word, answer, speed, .. } = attempt;
            let texts = [learner, &Clock::written_in_utc(*time), alphabet, drill, word, answer].map(as_cell);
            let rest = [
                u8::from(attempt.right).to_string(),
                speed.to_string(),
                attempt.replays.to_string(),
                attempt.letters.to_string(),
                attempt.letters_right.to_string(),
                as_cell(&mistakes(attempt)),
                u8::from(attempt.is_first_sight()).to_string(),
                attempt.asked_speed.unwrap_or(*speed).to_string(),
                help(attempt),
                clock.written(*time),
            ];
            table.write_record(texts.into_iter().chain(rest))?;
        }
    }
    table.flush()
}

fn mistakes(attempt: &Attempt) -> String {
    let mistake = |[shown, typed]: &[String; 2]| match (shown.as_str(), typed.as_str()) {
        (shown, "") => format!("{shown} missed"),
        ("", typed) => format!("{typed} added"),
        _ => format!("{shown} read as {typed}"),
    };
    let swaps = attempt.swaps.iter().map(|[a, b]| format!("{a} and {b} swapped"));
    let found = attempt.mistakes.iter().map(mistake).chain(swaps).collect::<Vec<_>>();
    let found = if attempt.is_guess() { vec!["not close".into()] } else { found };
    found.into_iter().chain(attempt.is_given_up().then(|| "given up".into())).collect::<Vec<_>>().join("; ")
}

fn help(attempt: &Attempt) -> String {
    let kinds = [
        (attempt.chosen, "choices"),
        (attempt.hinted, "hint"),
        (!attempt.first_answer.is_empty(), "second try"),
        (attempt.repeated, "asked again"),
    ];
    kinds.into_iter().filter_map(|(had, name)| had.then_some(name)).collect::<Vec<_>>().join("; ")
}
