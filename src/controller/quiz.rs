//! A quiz for a whole room, run by a clicker: each word a set number of times, and the answers only after them all.

use serde::Serialize;

use super::Controller;
use super::question::Countdown;
use crate::lesson::Entry;
use crate::spell::Style;

/// Seconds before a word's first showing, and between two showings.
const PAUSES: [f64; 2] = [1.2, 1.8];

pub struct Quiz {
    title: String,
    words: Vec<Entry>,
    /// The place of the slide in view.
    pub(super) at: usize,
    /// How often its word has been begun.
    shown: u32,
    next_showing: Option<Countdown>,
}

/// Words go by their places.
#[derive(Clone, Copy, PartialEq)]
enum Slide {
    Title,
    Question(usize),
    PensDown,
    Answer(usize),
    AllAnswers,
}

/// It holds a word only once the answers have begun.
#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QuizView {
    /// To be read from the back of the room.
    pub number: Option<usize>,
    pub heading: String,
    pub detail: String,
    pub is_answer: bool,
    pub answers: Vec<String>,
    pub can_go_back: bool,
    /// What going on does, as a button says it.
    pub next_step: Option<&'static str>,
}

impl Quiz {
    fn slide(&self) -> Slide {
        let count = self.words.len();
        match self.at {
            0 => Slide::Title,
            at if at <= count => Slide::Question(at - 1),
            at if at == count + 1 => Slide::PensDown,
            at if at < self.last() => Slide::Answer(at - count - 2),
            _ => Slide::AllAnswers,
        }
    }

    fn last(&self) -> usize {
        2 * self.words.len() + 2
    }

    fn word(&self) -> Option<&Entry> {
        let (Slide::Question(word) | Slide::Answer(word)) = self.slide() else { return None };
        self.words.get(word)
    }

    pub(super) fn shows_answer(&self) -> bool {
        matches!(self.slide(), Slide::Answer(_))
    }
}

impl Controller {
    /// The one on the page in view.
    pub(super) fn quiz(&self) -> Option<&Quiz> {
        self.quiz.as_ref().filter(|_| self.page == self.conventions.teaching_page)
    }

    pub fn quiz_view(&self) -> Option<QuizView> {
        let quiz = self.quiz()?;
        let (count, slide) = (quiz.words.len(), quiz.slide());
        let times = match self.choices.class.showings {
            1 => "once".into(),
            2 => "twice".into(),
            more => format!("{more} times"),
        };
        let (number, heading, detail, next_step) = match slide {
            Slide::Title => {
                let words = if count == 1 { "1 word, shown".into() } else { format!("{count} words, each shown") };
                (None, quiz.title.clone(), format!("{words} {times}. The answers come at the end."), "Start")
            }
            Slide::Question(word) => (Some(word + 1), String::new(), format!("of {count}"), "Next"),
            Slide::PensDown => {
                (None, "That was the last word".into(), "The answers come next.".into(), "Show the answers")
            }
            Slide::Answer(word) => (Some(word + 1), quiz.words[word].text.clone(), String::new(), "Next"),
            Slide::AllAnswers => (None, "All the answers".into(), String::new(), ""),
        };
        let answers = quiz.words.iter().filter(|_| slide == Slide::AllAnswers).map(|word| word.text.clone()).collect();
        let (is_answer, next_step) = (quiz.shows_answer(), Some(next_step).filter(|step| !step.is_empty()));
        Some(QuizView { number, heading, detail, is_answer, answers, can_go_back: quiz.at > 0, next_step })
    }

    /// With no words it does nothing.
    pub(super) fn begin_quiz(&mut self, words: Vec<Entry>) {
        let title = self.own_words.given.as_ref().map(|given| given.title.clone()).filter(|title| !title.is_empty());
        // The window knows a list only by its file's name.
        let title = title.filter(|_| self.conventions.shares_lists).unwrap_or_else(|| "Fingerspelling quiz".into());
        self.quiz = (!words.is_empty()).then_some(Quiz { title, words, at: 0, shown: 0, next_showing: None });
        self.follow_signer();
        self.rest();
    }

    /// One click too many at either end does nothing.
    pub(super) fn step_quiz(&mut self, forward: bool) {
        let Some(Quiz { at, .. }) = self.quiz else { return };
        self.turn_quiz_to(if forward { at + 1 } else { at.saturating_sub(1) });
    }

    pub(super) fn turn_quiz_to(&mut self, at: usize) {
        if let Some(quiz) = self.quiz.as_mut().filter(|quiz| at.min(quiz.last()) != quiz.at) {
            (quiz.at, quiz.shown, quiz.next_showing) = (at.min(quiz.last()), 0, None);
            self.rest();
        }
    }

    /// Who spells its word, where each has another signer.
    pub(super) fn quiz_signer(&self) -> Option<u32> {
        let (Slide::Question(word) | Slide::Answer(word)) = self.quiz()?.slide() else { return None };
        Some(crate::lesson::Round::signer_of(self.choices.drill.seed.unwrap_or_default(), word))
    }

    pub(super) fn show_quiz_word(&mut self) {
        let style = Style { signer: self.signer(), ..self.class_style() };
        let Some(quiz) = &mut self.quiz else { return };
        (quiz.shown, quiz.next_showing) = (quiz.shown + 1, None);
        if let Some(spelling) = quiz.word().and_then(|word| self.speller.spelling(&word.text, &word.styled(style)).ok())
        {
            self.hand.player.begin(spelling, false);
        }
    }

    fn showings_left(&self, quiz: &Quiz) -> u32 {
        match quiz.slide() {
            Slide::Question(_) => self.choices.class.showings,
            slide => matches!(slide, Slide::Answer(_)).into(),
        }
        .saturating_sub(quiz.shown)
    }

    /// Begins the next showing once it is due. Returns the seconds until then, if one is to come.
    pub(super) fn tick_quiz(&mut self, now: f64) -> Option<f64> {
        let is_busy = |quiz: &Quiz| quiz.shown > 0 && self.player().is_playing();
        self.quiz().filter(|quiz| self.showings_left(quiz) > 0 && !is_busy(quiz))?;
        let quiz = self.quiz.as_mut()?;
        let pause = if quiz.shows_answer() { 0.0 } else { PAUSES[usize::from(quiz.shown > 0)] };
        let wait = quiz.next_showing.get_or_insert(Countdown::In(pause)).left(now);
        (wait == 0.0).then(|| self.show_quiz_word());
        Some(wait)
    }

    pub(super) fn quiz_cue(&self) -> Option<&'static str> {
        let quiz = self.quiz().filter(|quiz| matches!(quiz.slide(), Slide::Question(_)))?;
        match quiz.shown {
            0 => Some("Get ready"),
            _ if self.player().is_playing() => None,
            _ => Some(if self.showings_left(quiz) > 0 { "Again" } else { "Write it down" }),
        }
    }
}
