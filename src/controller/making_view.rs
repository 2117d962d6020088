//! Practice before the camera at this moment, in the words that the page shows.

use serde::Serialize;

use super::making::{MakeRound, Subject};
use super::{Controller, Page};
use crate::alphabet::SignId;
use crate::lesson::Made;
use crate::marker::{Feedback, Hint};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MakeView {
    pub subject: Subject,
    pub status: String,
    pub share: f32,
    /// The word that is asked, or in a round of single signs the one. Once it is over, every sign that was asked.
    pub letters: Vec<Letter>,
    pub headline: String,
    pub message: String,
    pub tone: Option<Made>,
    /// How the sign before went.
    pub last: Option<Last>,
    pub description: String,
    /// From the thumb, which is 0.
    pub faulty_digits: Vec<usize>,
    pub is_over: bool,
    /// Whether any sign that is still to come can be marked.
    pub needs_tracker: bool,
    pub is_from_memory: bool,
    pub can_show: bool,
    pub next_step: &'static str,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Letter {
    pub label: String,
    pub outcome: Option<Made>,
    pub is_asked: bool,
}

#[derive(Debug, Serialize)]
pub struct Last {
    pub outcome: Made,
    pub text: String,
}

/// What a learner has made, apart from what they have read.
#[derive(Debug, Serialize)]
pub struct MakingReport {
    pub figure: [String; 2],
    pub weak: Vec<String>,
}

impl Controller {
    pub fn make_view(&self) -> Option<MakeView> {
        let (round, table) = (self.make_round()?, self.table());
        let (done, all) = (round.done().count(), round.words.iter().flat_map(|word| &word.signs));
        let last = round.done().last().and_then(|(sign, outcome)| Some(Last::of(&table[sign].label, outcome?)));
        let mut view = MakeView {
            subject: round.subject.clone(),
            status: "The round is over".into(),
            share: done as f32 / all.clone().count() as f32,
            letters: Vec::new(),
            headline: String::new(),
            message: String::new(),
            tone: None,
            last,
            description: String::new(),
            faulty_digits: self.faulty_digits().iter().map(|&digit| digit as usize).collect(),
            is_over: round.place().is_none(),
            needs_tracker: all.skip(done).any(|&sign| self.is_marked(sign)),
            is_from_memory: self.making.is_from_memory(),
            can_show: false,
            next_step: match round.origin {
                Some(Page::Course) => "Back to the course",
                Some(_) => "Done",
                None => "Another round",
            },
        };
        match round.place() {
            Some(place) => self.add_asked(&mut view, round, place),
            None => self.add_result(&mut view, round),
        }
        Some(view)
    }

    fn add_asked(&self, view: &mut MakeView, round: &MakeRound, (word, at): (usize, usize)) {
        let (table, entry) = (self.table(), &round.words[word]);
        let (id, sign) = (entry.signs[at], &table[entry.signs[at]]);
        let letter = |(place, &sign): (usize, &SignId)| Letter {
            label: table[sign].label.clone(),
            outcome: round.outcomes[word].get(place).copied().flatten(),
            is_asked: place == at,
        };
        view.status = format!("{} of {}", word + 1, round.words.len());
        view.letters = entry.signs.iter().enumerate().map(letter).collect();
        view.headline = if entry.signs.len() > 1 {
            format!("Spell “{}”: {}", entry.text, sign.label)
        } else {
            format!("Make {}", sign.label)
        };
        view.description = if self.making.shows_model() { sign.description.clone() } else { String::new() };
        view.can_show = sign.moves() || !self.making.shows_model();
        view.next_step = if self.is_marked(id) { "Skip" } else { "Next" };
        (view.tone, view.message) = match self.making.feedback() {
            _ if !self.is_marked(id) => (None, Hint::two_hands().text),
            Feedback::Unseen(hint) => (None, hint.text.clone()),
            Feedback::Holding => (Some(Made::Right), "Yes. Hold it…".into()),
            Feedback::Ready => (Some(Made::Right), "Good. Now make the movement.".into()),
            Feedback::Again if table.slides(id) => (None, "Now double it: slide your hand a little outward.".into()),
            Feedback::Again => (None, "Now double it: give your hand a small bounce.".into()),
            Feedback::Unsure(hint) => (Some(Made::Unsure), hint.text.clone()),
            Feedback::Wrong(hint) => (Some(Made::Wrong), hint.text.clone()),
            Feedback::None | Feedback::Made | Feedback::GivenUp => (None, String::new()),
        };
        // Praise for the sign before would seem to be for this one.
        view.last.take_if(|_| view.tone > Some(Made::Right));
    }

    fn add_result(&self, view: &mut MakeView, round: &MakeRound) {
        for (sign, outcome) in round.done() {
            let label = self.table()[sign].label.clone();
            match view.letters.iter_mut().find(|letter| letter.label == label) {
                Some(letter) => letter.outcome = letter.outcome.max(outcome),
                None => view.letters.push(Letter { label, outcome, is_asked: false }),
            }
        }
        let count =
            |wanted: &[Made]| round.done().filter(|(_, made)| made.is_some_and(|made| wanted.contains(&made))).count();
        let named = |wanted: &[Made], says: &str| {
            let those = view.letters.iter().filter(|letter| letter.outcome.is_some_and(|made| wanted.contains(&made)));
            let labels: Vec<&str> = those.map(|letter| letter.label.as_str()).collect();
            (!labels.is_empty()).then(|| format!("{says} {}.", labels.join(", ")))
        };
        let (made, judged) =
            (count(&[Made::Right, Made::Corrected]), count(&[Made::Right, Made::Corrected, Made::Wrong]));
        let notes = [
            named(&[Made::Corrected, Made::Wrong], "These will come back:"),
            named(&[Made::Unsure], "The camera could not be sure of"),
        ];
        let skipped = round.done().filter(|&(sign, made)| made.is_none() && self.is_marked(sign)).count();
        let skipped = (skipped > 0).then(|| format!("You skipped {skipped}."));
        view.message = notes.into_iter().chain([skipped]).flatten().collect::<Vec<_>>().join(" ");
        view.headline = if judged == 0 { "No sign was marked".into() } else { format!("You made {made} of {judged}") };
        view.last = None;
    }

    /// The labels of the signs that the course has taught, and that are now to be made.
    pub fn signs_to_make(&self) -> Vec<String> {
        let mut taught = self.taught_signs();
        taught.retain(|&sign| self.is_marked(sign));
        self.making_record().wanted(&taught).into_iter().map(|sign| self.table()[sign].label.clone()).collect()
    }

    /// Whether a lesson has just been passed, whose signs can now be made.
    pub fn can_make_lesson(&self) -> bool {
        self.lesson().is_some_and(|lesson| lesson.step().is_none() && lesson.is_passed())
    }

    /// `None` until the camera has judged a sign.
    pub fn making_report(&self) -> Option<MakingReport> {
        let record = self.making_record();
        let [right, judged] = record.score;
        (judged > 0).then(|| MakingReport {
            figure: [format!("{right} of {judged}"), "signs made right with no correction".into()],
            weak: record.weak().into_iter().map(|sign| self.table()[sign].label.clone()).collect(),
        })
    }
}

impl Last {
    fn of(label: &str, outcome: Made) -> Self {
        let text = match outcome {
            Made::Right | Made::Corrected => format!("{label} is right."),
            Made::Unsure => format!("The camera could not be sure of {label}, so it does not count."),
            Made::Wrong => format!("{label} will come back."),
        };
        Self { outcome, text }
    }
}
