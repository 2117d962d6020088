//! A drill or a lesson at this moment, in the words that a front end shows. It holds a word only once that may be seen.

use serde::Serialize;

use super::{Controller, Drill, DrillMode, LessonRound, Page, Phase, Question};
use crate::alphabet::{SignId, Table};
use crate::lesson::course::Step;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exercise {
    pub title: String,
    /// Where it has got to, in words and from 0 to 1.
    pub status: String,
    pub share: f32,
    /// What to expect, or what to do.
    pub prompt: String,
    pub card: Option<Card>,
    pub pictured: Vec<Pictured>,
    pub choices: Vec<Choice>,
    pub takes_typing: bool,
    pub answer: String,
    pub hint: Option<String>,
    pub verdict: Option<Verdict>,
    pub marks: Vec<Column>,
    /// The mark whose signs are pictured.
    pub chosen: Option<usize>,
    pub summary: Option<Summary>,
    /// What proceeding does now, as a button says it. A choice needs no button.
    pub next_step: Option<String>,
    pub can_replay: bool,
    pub can_slow: bool,
    pub can_hint: bool,
    pub can_give_up: bool,
    pub can_scrub: bool,
}

/// Something to read.
#[derive(Serialize)]
pub struct Card {
    pub title: String,
    pub text: String,
    pub caution: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pictured {
    #[serde(skip)]
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "the page knows a sign by its name"))]
    pub sign: SignId,
    pub name: String,
    pub title: String,
    pub text: String,
    /// Whether it is seen as its signer sees it.
    pub is_own_view: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub text: String,
    /// Once it has been picked or revealed.
    pub is_right: Option<bool>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Right,
    /// There is another try, or it took one.
    Again,
    Wrong,
}

#[derive(Serialize)]
pub struct Verdict {
    pub tone: Tone,
    pub text: String,
    pub advice: String,
}

/// A letter of the word over the one that was typed for it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub labels: [String; 2],
    pub is_right: bool,
    pub in_words: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// Each, with how it went if it was not read at once.
    pub words: Vec<(String, Tone)>,
    pub can_repeat: bool,
}

impl Pictured {
    fn new(sign: SignId, title: String, text: &str, table: &Table) -> Self {
        Self { sign, name: table.name_of(sign), title, text: text.into(), is_own_view: false }
    }
}

impl Summary {
    fn new<'a>(words: impl IntoIterator<Item = (&'a str, Tone)>, can_repeat: bool) -> Option<Self> {
        let noted = |(word, tone)| match tone {
            Tone::Right => (String::from(word), tone),
            Tone::Again => (format!("{word} (second try)"), tone),
            Tone::Wrong => (format!("{word} (missed)"), tone),
        };
        Some(Self { words: words.into_iter().map(noted).collect(), can_repeat })
    }
}

impl Verdict {
    fn new(tone: Tone, text: impl Into<String>, advice: impl Into<String>) -> Option<Self> {
        Some(Self { tone, text: text.into(), advice: advice.into() })
    }
}

impl Controller {
    /// Of the page in view.
    pub fn exercise(&self) -> Option<Exercise> {
        let mut shown = match self.page {
            Page::Practice => self.of_drill(self.drill()?),
            Page::Assignment => self.of_assignment()?,
            _ => self.of_lesson(self.lesson()?),
        };
        self.question().inspect(|question| self.add_question(&mut shown, question));
        Some(shown)
    }

    fn of_drill(&self, drill: &Drill) -> Exercise {
        let (round, (number, count), mode, phase) =
            (&drill.round, drill.place(), self.choices.drill_mode, drill.phase());
        let score = drill.score().map(|read| format!(" · {read} right")).unwrap_or_default();
        let mut shown = Exercise {
            title: round.list.clone().unwrap_or(round.options.kind.title().into()),
            status: format!("Word {number} of {count}{score}"),
            share: (round.done.len() + usize::from(phase == Phase::Revealed)) as f32 / count as f32,
            prompt: if mode == DrillMode::Sign {
                format!("Sign “{}”", round.current.text)
            } else if round.has_known_letters && round.current.text.contains(char::is_alphabetic) {
                format!("{}, in letters that you know", round.clue(self.table()))
            } else {
                round.clue(self.table())
            },
            next_step: Some(drill.next_step().into()),
            ..Exercise::default()
        };
        if phase == Phase::Finished {
            // The next learner may be about to be asked the same words.
            let words = drill.summary().filter(|_| self.is_own_round());
            let words = words.map(|(word, read)| (word, if read { Tone::Right } else { Tone::Wrong }));
            (shown.status, shown.prompt) = ("The round is over".into(), String::new());
            shown.verdict = drill.score().and_then(|read| {
                Verdict::new(
                    if 2 * read >= count { Tone::Right } else { Tone::Again },
                    format!("{read} of {count} right"),
                    "",
                )
            });
            shown.summary = Summary::new(words, self.can_repeat_round());
        }
        shown
    }

    fn of_lesson(&self, lesson: &LessonRound) -> Exercise {
        let (table, script, at) = (self.table(), &lesson.place.script, lesson.place.step);
        let is_revealed = lesson.question.as_ref().is_some_and(|question| question.is_revealed);
        let mut shown = Exercise {
            title: script.title.clone(),
            status: format!("Step {} of {}", at + 1, script.steps.len()),
            share: (at + usize::from(is_revealed)) as f32 / script.steps.len().max(1) as f32,
            next_step: Some("Continue".into()),
            ..Exercise::default()
        };
        match lesson.step() {
            Some(Step::Note(note)) => {
                shown.card = Some(Card { title: note.title.clone(), text: note.text.clone(), caution: String::new() });
                let signs = note.pictured.iter().filter_map(|label| table.labelled(label));
                shown.pictured = signs.map(|sign| Pictured::new(sign, table[sign].label.clone(), "", table)).collect();
                shown.can_replay = !note.example.is_empty();
            }
            Some(Step::Meet(label)) => {
                if let Some(sign) = table.labelled(label) {
                    let (text, caution) = (table[sign].description.clone(), table[sign].mistake.clone());
                    shown.card = Some(Card { title: format!("This is {label}"), text, caution });
                    let hands = if table[sign].base.is_some() { "hands" } else { "hand" };
                    let own = Pictured::new(
                        sign,
                        "Now you try".into(),
                        &format!("Your own {hands} should look like this to you."),
                        table,
                    );
                    shown.pictured = vec![Pictured { is_own_view: true, ..own }];
                    shown.can_replay = table[sign].moves();
                }
            }
            Some(Step::Ask(ask)) => {
                let Some(Question { effort, .. }) = &lesson.question else { return shown };
                let choice = |text: &String| {
                    let is_known =
                        *text == effort.first_answer || (is_revealed && [&effort.answer, &ask.word].contains(&text));
                    Choice { text: text.clone(), is_right: is_known.then(|| *text == ask.word) }
                };
                shown.prompt.clone_from(&ask.clue);
                shown.choices = ask.choices.iter().filter(|_| !ask.is_typed).map(choice).collect();
                shown.hint = lesson.hint(table);
                shown.next_step = if is_revealed { shown.next_step } else { ask.is_typed.then(|| "Check".into()) };
            }
            None => self.add_lesson_summary(&mut shown, lesson),
        }
        shown
    }

    fn add_lesson_summary(&self, shown: &mut Exercise, lesson: &LessonRound) {
        let ((read, count), script) = (lesson.score(), &lesson.place.script);
        let how = if script.is_strict { " on the first try, at full speed" } else { "" };
        let retried = match lesson.counted().filter(|outcome| outcome.is_read && outcome.was_missed).count() {
            0 => String::new(),
            some => format!(", {some} on the second try"),
        };
        let score = format!("{read} of {count} right{how}{retried}.");
        shown.status = "The lesson is over".into();
        shown.verdict = match lesson.is_passed() {
            _ if lesson.is_repeat() => Verdict::new(
                if read == count { Tone::Right } else { Tone::Again },
                format!("{read} of {count} right"),
                "",
            ),
            true => Verdict::new(Tone::Right, "Lesson complete!", score),
            false => {
                Verdict::new(Tone::Again, "Not there yet", format!("{score} You need {} to move on.", lesson.needed()))
            }
        };
        let mut words: Vec<(&str, Tone)> = Vec::new();
        for outcome in lesson.counted() {
            let tone = match (outcome.is_read, outcome.was_missed) {
                (false, _) => Tone::Wrong,
                (true, true) => Tone::Again,
                (true, false) => Tone::Right,
            };
            match words.iter_mut().find(|(word, _)| *word == outcome.ask.word) {
                Some((_, worst)) => *worst = tone.max(*worst),
                None => words.push((&outcome.ask.word, tone)),
            }
        }
        shown.summary = Summary::new(words, !lesson.missed().is_empty());
        shown.next_step = Some(match self.course().next_step() {
            _ if lesson.place.origin.is_some() => "Done".into(),
            next if next.id == script.lesson => {
                if lesson.is_passed() { "Go again" } else { "Try the lesson again" }.into()
            }
            next => format!("Next: {}", next.title),
        });
    }

    fn add_question(&self, shown: &mut Exercise, question: &Question) {
        let (table, effort, word) = (self.table(), &question.effort, &question.entry.text);
        (shown.takes_typing, shown.answer) = (self.takes_typing(), effort.answer.clone());
        (shown.can_replay, shown.can_slow) = (self.can_replay(), self.can_slow());
        (shown.can_hint, shown.can_give_up, shown.can_scrub) = (self.can_hint(), self.takes_typing(), self.can_scrub());
        let is_picked_word = !shown.choices.is_empty() && !self.holds_sign();
        let chosen = question.chosen_mark().filter(|_| !is_picked_word);
        shown.verdict = match question.marking() {
            None if effort.first_answer.is_empty() => None,
            None => Verdict::new(Tone::Again, "Not quite. Try again!", ""),
            Some(marking) if marking.is_right() => Verdict::new(Tone::Right, format!("Right: {word}"), ""),
            Some(_) => {
                let advice = match chosen {
                    Some((_, mark)) => format!("{}.", mark.in_words(table)),
                    None if shown.can_scrub => "Drag the slider to watch it one letter at a time.".into(),
                    None => question.entry.signs.iter().map(|&sign| table[sign].description.clone()).collect(),
                };
                Verdict::new(Tone::Wrong, format!("It was: {word}"), advice)
            }
        };
        if let Some(((index, mark), marking)) = chosen.zip(question.marking()) {
            let column = |mark: &crate::lesson::Mark| Column {
                labels: mark.labels(table),
                is_right: mark.is_right(),
                in_words: mark.in_words(table),
            };
            (shown.marks, shown.chosen) =
                (marking.0.iter().filter(|_| marking.0.len() > 1).map(column).collect(), Some(index));
            let pictured = |(sign, role): (SignId, &str)| {
                Pictured::new(sign, format!("{role} {}", table[sign].label), &table[sign].description, table)
            };
            shown.pictured = mark.pictured().into_iter().map(pictured).collect();
        }
    }
}
