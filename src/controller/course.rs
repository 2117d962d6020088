//! The Learn page: beginning the course, its path, and going through a lesson.

use std::rc::Rc;

use serde::Serialize;

use super::lesson_round::Place;
use super::{Controller, LessonRound, Page};
use crate::alphabet::SignId;
use crate::diagnostic::{Error, Result};
use crate::lesson::course::{Ask, Course, Lesson, Mastery, Script, Step};
use crate::lesson::{Entry, Event, Milestone, Records};
use crate::spell::Notation;

const MOST_FAMILY: usize = 8;
/// Letters a second, at which the hand greets the learner.
const GREETING_SPEED: f32 = 1.5;

/// The course as a front end shows it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Path {
    pub greeting: String,
    /// The one next step: its title, and a line about it.
    pub next: [String; 2],
    pub done: usize,
    pub lessons: Vec<Stop>,
    /// Each sign's label.
    pub signs: Vec<(String, Mastery)>,
    pub offers_test: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stop {
    /// Of the first lesson of each unit.
    pub unit: Option<&'static str>,
    pub title: String,
    pub is_done: bool,
    pub is_open: bool,
    pub is_next: bool,
}

impl Controller {
    pub(super) fn course(&self) -> Rc<Course> {
        self.learner.course(self.table(), &self.clock)
    }

    pub(super) fn lesson(&self) -> Option<&LessonRound> {
        self.lesson.as_ref().filter(|_| self.page == Page::Course)
    }

    pub(super) fn ask(&self) -> Option<&Ask> {
        self.lesson()?.ask()
    }

    /// `None` until the course is begun.
    pub fn path(&self) -> Option<Path> {
        let (course, table) = (Some(self.course()).filter(|course| course.is_begun())?, self.table());
        let (next, at) = (course.next_step(), course.next_lesson());
        let stop = |(index, lesson): (usize, &Lesson)| Stop {
            unit: Some(lesson.unit).filter(|&unit| index == 0 || course.lessons[index - 1].unit != unit),
            title: lesson.title.clone(),
            is_done: course.is_done(lesson),
            is_open: course.is_open(index),
            is_next: Some(index) == at,
        };
        let greeting = match (at, self.choices.learner_name()) {
            (None, _) => "You finished the course!".into(),
            (_, "") => "Your course".into(),
            (_, name) => format!("Hello, {name}"),
        };
        Some(Path {
            greeting,
            next: [next.title.clone(), next.detail(table)],
            done: course.lessons.iter().filter(|lesson| course.is_done(lesson)).count(),
            lessons: course.lessons.iter().enumerate().map(stop).collect(),
            signs: table.letters().map(|sign| (table[sign].label.clone(), course.mastery(sign))).collect(),
            offers_test: course.placement(table).is_some(),
        })
    }

    /// Why the names that were last given could not be used.
    pub fn course_refusal(&self) -> Option<&str> {
        self.course_refusal.as_deref()
    }

    /// Whoever has begun under that `name` goes on from where they were. Either text may be empty.
    pub(super) fn begin_course(&mut self, name: &str, family: &str) {
        let begun = self.enroll(name, family);
        self.course_refusal = begun.as_ref().err().map(ToString::to_string);
        match begun {
            Ok(true) => self.start_lesson(&self.course().next_step(), None),
            Ok(false) => self.show_step(),
            Err(_) => {}
        }
    }

    /// Returns whether they are new to it.
    fn enroll(&mut self, name: &str, family: &str) -> Result<bool> {
        let learner = if name.trim().is_empty() { self.choices.learner.clone() } else { Records::name(name)? };
        let is_gap =
            |character: char| character.is_whitespace() || [',', ';', '&', '、', '，', '،'].contains(&character);
        let family: Vec<String> =
            family.split(is_gap).filter(|name| !["", "and"].contains(name)).map(Into::into).collect();
        if family.len() > MOST_FAMILY {
            return Err(Error::new(format!("give up to {MOST_FAMILY} names from your family")));
        }
        let name = name.split_whitespace().next().unwrap_or_default().to_owned();
        for name in family.iter().chain([&name]).filter(|name| !name.is_empty()) {
            let unspellable = |_| {
                Error::new(format!(
                    "“{name}” cannot be spelled in the {}. Write it in that alphabet's letters, or leave it out",
                    self.table().name
                ))
            };
            Entry::new(&Records::name(name)?, self.table(), Notation::default()).map_err(unspellable)?;
        }
        self.edit(|choices| choices.learner = learner);
        let is_new = !self.course().is_begun();
        is_new.then(|| self.note_milestone(Event::Began { name, family }));
        Ok(is_new)
    }

    pub(super) fn note_milestone(&mut self, event: Event) {
        let milestone = Milestone { time: (self.clock.now)(), alphabet_id: self.choices.alphabet.clone(), event };
        self.learner.reach(&self.choices.learner, milestone);
    }

    pub(super) fn open_lesson(&mut self, index: usize) -> Result<()> {
        let course = Some(self.course()).filter(|course| course.is_open(index));
        let course = course.ok_or_else(|| Error::new("that lesson needs the ones before it"))?;
        self.start_lesson(&course.lessons[index], None);
        Ok(())
    }

    pub(super) fn take_placement(&mut self) {
        self.course().placement(self.table()).inspect(|test| self.start_lesson(test, None));
    }

    /// A lesson on telling some signs apart, by their names. It leads back to the page that asked for it.
    pub(super) fn practice_signs(&mut self, names: &[String]) -> Result<()> {
        let signs: Option<Vec<SignId>> = names.iter().map(|name| self.table().named(name)).collect();
        let signs = signs.filter(|signs| signs.len() > 1).ok_or_else(Self::no_such_sign)?;
        self.learner.reload(&self.choices.learner);
        self.start_lesson(
            &Lesson::look_alikes(signs, self.table()),
            Some(self.page).filter(|&page| page != Page::Course),
        );
        Ok(())
    }

    fn start_lesson(&mut self, lesson: &Lesson, origin: Option<Page>) {
        let seed = self.random.u64(..);
        self.play_script(self.course().script(lesson, self.table(), seed), origin);
    }

    fn play_script(&mut self, script: Script, origin: Option<Page>) {
        let (owner, alphabet) = (self.choices.learner.clone(), self.choices.alphabet.clone());
        let place = Place {
            id: format!("{:016x}", self.random.u64(..)),
            owner,
            alphabet,
            script,
            origin,
            step: 0,
            results: Vec::new(),
        };
        self.turn_to(Page::Course);
        self.lesson = Some(LessonRound::new(place, self.table()));
        self.show_step();
    }

    pub(super) fn repeat_missed_of_lesson(&mut self) {
        let Some(lesson) = self.lesson().filter(|lesson| lesson.step().is_none() && !lesson.missed().is_empty()) else {
            return;
        };
        self.play_script(Script { steps: lesson.missed(), ..lesson.place.script.clone() }, lesson.place.origin);
    }

    pub(super) fn leave_lesson(&mut self) {
        let origin = self.lesson.take().and_then(|lesson| lesson.place.origin);
        self.show_step();
        origin.into_iter().for_each(|page| self.turn_to(page));
    }

    /// A lesson is one learner's, in one alphabet.
    pub(super) fn drop_others_lesson(&mut self) {
        let is_others = |lesson: &mut LessonRound| {
            !Records::is_same(&lesson.place.owner, &self.choices.learner)
                || lesson.place.alphabet != self.choices.alphabet
        };
        self.lesson.take_if(is_others).inspect(|_| self.show_step());
    }

    pub(super) fn proceed_in_course(&mut self) {
        let Some(lesson) = &mut self.lesson else {
            return Some(self.course())
                .filter(|course| course.is_begun())
                .into_iter()
                .for_each(|course| self.start_lesson(&course.next_step(), None));
        };
        match (lesson.step(), &lesson.question) {
            (Some(_), Some(question)) if !question.is_revealed => self.submit(),
            (Some(_), _) => {
                lesson.go_on(self.speller.table());
                // With no question to pass, it is passed at its end.
                (lesson.step().is_none() && lesson.place.results.is_empty()).then(|| self.note_pass());
                self.show_step();
            }
            (None, _) if lesson.place.origin.is_some() => self.leave_lesson(),
            (None, _) => self.start_lesson(&self.course().next_step(), None),
        }
    }

    pub(super) fn pick_choice(&mut self, index: usize) {
        let choice = self
            .ask()
            .filter(|ask| !ask.is_typed && self.wants_answer())
            .and_then(|ask| ask.choices.get(index).cloned());
        if let Some((choice, question)) =
            choice.zip(self.question_mut()).filter(|(choice, question)| question.effort.first_answer != *choice)
        {
            question.type_answer(&choice);
            self.check_lesson_answer();
        }
    }

    /// A key picks the choice that it stands for, or among words the first, second or third.
    pub(super) fn pick_by_key(&mut self, key: &str) -> Result<()> {
        let choices = self.ask().filter(|ask| !ask.is_typed && self.wants_answer()).map_or(&[][..], |ask| &ask.choices);
        // A digit could be meant as the sign's own name, unless the choices are in another script.
        let is_numbered = !self.holds_sign() || choices.iter().all(|choice| !choice.is_ascii());
        let by_number = || key.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < choices.len() && is_numbered);
        // As with katakana for hiragana, or a Greek vowel with its accent.
        let signs = |text: &str| Entry::new(text, self.table(), Default::default()).ok().map(|entry| entry.signs);
        let by_sign =
            || signs(key).and_then(|typed| choices.iter().position(|choice| signs(choice).as_ref() == Some(&typed)));
        let by_text = choices.iter().position(|choice| choice.to_lowercase() == key.to_lowercase());
        let index = by_text.or_else(by_sign).or_else(by_number);
        self.pick_choice(index.ok_or_else(Self::no_such_sign)?);
        Ok(())
    }

    pub(super) fn can_hint(&self) -> bool {
        let is_unused = self.question().is_some_and(|question| !question.is_revealed && !question.effort.hinted);
        is_unused
            && self.lesson().is_some_and(|lesson| lesson.place.script.helps)
            && (self.takes_typing() || self.holds_sign())
    }

    pub(super) fn give_hint(&mut self) {
        if self.can_hint() {
            self.question_mut().into_iter().for_each(|question| question.effort.hinted = true);
            self.replay_word(false);
        }
    }

    pub(super) fn check_lesson_answer(&mut self) {
        let (Some(lesson), table) = (&mut self.lesson, self.speller.table()) else { return };
        if lesson.offers_second_try(table) {
            return self.replay_word(false);
        }
        let again = lesson.question.as_mut().is_some_and(|question| question.reveal(Some(table)));
        let Some(mut attempt) = lesson.conclude(table) else { return };
        let completes = lesson.is_passed() && !attempt.repeated;
        attempt.time = (self.clock.now)();
        self.learner.record(&lesson.place.owner, attempt);
        completes.then(|| self.note_pass());
        again.then(|| self.spell_word(self.question_speed()));
    }

    fn note_pass(&mut self) {
        let script = self.lesson.as_ref().map(|lesson| &lesson.place.script);
        let passed =
            script.map(|script| Event::Passed { lesson: script.lesson.clone(), signs: script.teaches.clone() });
        passed.into_iter().for_each(|event| self.note_milestone(event));
    }

    /// Has the hand show what the step is about. Outside a lesson it spells the learner's name.
    pub(super) fn show_step(&mut self) {
        if self.page != Page::Course {
            return;
        }
        let spelled = |text: &str, speed| {
            self.speller.spelling(text, &self.style_at(speed)).ok().map(|spelling| (spelling, false))
        };
        let shown = match self.lesson.as_ref().map(LessonRound::step) {
            Some(Some(Step::Meet(label))) => {
                let sign = self.table().labelled(label);
                Some((self.speller.isolated(sign.as_slice(), self.choices.style.hand, self.signer()), true))
            }
            Some(Some(Step::Note(note))) => spelled(&note.example, note.speed),
            None if !self.choices.system.reduces_motion => spelled(self.choices.learner_name(), GREETING_SPEED),
            _ => None,
        };
        match shown {
            Some((spelling, then_stop)) => self.hand.player.begin(spelling, then_stop),
            None if self.holds_sign() && self.cue().is_none() => self.spell_word(self.question_speed()),
            None => self.rest(),
        }
        self.follow_signer();
    }
}
