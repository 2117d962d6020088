//! What one lesson shows and asks, step by step. It is all in words, so that it can be put by and taken up again.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::syllabus::{DOUBLES, Subject, is_digit, ladder};
use super::{Course, Lesson, notes};
use crate::alphabet::{SignId, Table};
use crate::lesson::{Entry, draw, vocabulary};
use crate::spell::Notation;

/// Letters a second: while letters are new, and once they are known.
const FIRST_SPEED: f32 = 1.0;
const STEADY_SPEED: f32 = 1.5;
/// The right one is among them.
const CHOICES: usize = 3;
/// Signs in the words of a lesson of new letters, and of any other.
const SHORT: usize = 5;
const LONG: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub lesson: String,
    pub title: String,
    /// The labels of the signs that are taught once it is passed.
    pub teaches: Vec<String>,
    /// The share of its questions that must be right.
    pub pass_mark: f32,
    /// Whether a word counts only if it is read with no hint, no second try and no slowing down.
    pub is_strict: bool,
    /// Whether it offers hints and second tries.
    pub helps: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Note(Note),
    /// A new sign, by its label.
    Meet(String),
    Ask(Ask),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub title: String,
    pub text: String,
    /// What the hand spells meanwhile, and at how many letters a second.
    pub example: String,
    pub speed: f32,
    /// The labels of signs to picture side by side.
    pub pictured: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub word: String,
    pub clue: String,
    /// To pick from. A single sign that is to be typed has them too, as its hint.
    pub choices: Vec<String>,
    pub is_typed: bool,
    /// Letters a second.
    pub speed: f32,
    /// Without one, the learner's own choice of signer spells it.
    pub signer: Option<u32>,
    /// It has just been missed, and counts for nothing.
    pub is_repeat: bool,
}

struct Writer<'a> {
    course: &'a Course,
    table: &'a Table,
    /// The only signs that may be asked or offered.
    known: BTreeSet<SignId>,
    /// Those made of known signs that are not yet in the lesson.
    words: Vec<Entry>,
    speed: f32,
    random: Rng,
    steps: Vec<Step>,
}

impl Course {
    /// Each `seed` gives other words, in another order.
    pub fn script(&self, lesson: &Lesson, table: &Table, seed: u64) -> Script {
        let own = match &lesson.subject {
            Subject::NewSigns(signs) | Subject::LookAlikes(signs) | Subject::Placement(signs) => &signs[..],
            _ => &[],
        };
        // Whoever practises look-alikes without the course has learned the letters elsewhere.
        let taught: Vec<SignId> =
            if self.is_begun() { self.taught.iter().copied().collect() } else { table.letters().collect() };
        let known: BTreeSet<SignId> = taught.into_iter().chain(own.iter().copied()).collect();
        let mut words = vocabulary::common(table);
        words.retain(|word| {
            (2..=LONG).contains(&word.signs.len()) && word.signs.iter().all(|sign| known.contains(sign))
        });
        // A double letter looks like a single one, until it is pointed out.
        let knows_doubles = !self.is_begun() || lesson.id == DOUBLES || self.passed.contains(DOUBLES);
        words.retain(|word| knows_doubles || doubled(word).is_none());
        let (random, steps) = (Rng::with_seed(seed), Vec::new());
        let mut writer = Writer { course: self, table, known, words, speed: STEADY_SPEED, random, steps };
        writer.write(lesson);
        let (pass_mark, is_strict) = match lesson.subject {
            Subject::Review(_) => (0.0, false),
            Subject::Speed { .. } => (0.6, true),
            Subject::Placement(_) => (0.9, false),
            _ => (0.7, false),
        };
        Script {
            lesson: lesson.id.clone(),
            title: lesson.title.clone(),
            teaches: writer.labels(lesson.teaches()),
            pass_mark,
            is_strict,
            helps: !matches!(lesson.subject, Subject::Placement(_)),
            steps: writer.steps,
        }
    }
}

/// The first sign that comes twice running.
fn doubled(word: &Entry) -> Option<SignId> {
    word.signs.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

impl Writer<'_> {
    fn write(&mut self, lesson: &Lesson) {
        match &lesson.subject {
            Subject::NewSigns(signs) => self.new_signs(lesson, signs),
            Subject::LookAlikes(signs) => self.look_alikes(signs),
            Subject::Doubles => {
                self.words.retain(|word| doubled(word).is_some() || word.text.contains("zz"));
                // Some languages seldom double a letter in their commonest words.
                if self.words.len() <= 8 {
                    let is_new = |word: &Entry| self.words.iter().all(|common| common.signs != word.signs);
                    let mut more = vocabulary::words(self.table);
                    more.retain(|word| {
                        doubled(word).is_some()
                            && is_new(word)
                            && word.signs.iter().all(|sign| self.known.contains(sign))
                    });
                    self.words.extend(more);
                }
                self.note_with_example(notes::DOUBLES);
                self.typed_words(8, &[]);
            }
            Subject::Shapes => self.shapes(),
            Subject::Context => {
                self.speed = ladder(self.table)[0].0;
                self.words.retain(|word| word.signs.len() >= SHORT);
                self.note_with_example(notes::CONTEXT);
                self.typed_words(8, &[]);
            }
            &Subject::Speed { speed, has_signers } => self.at_speed(lesson, speed, has_signers),
            Subject::Review(signs) => {
                self.singly(signs, true, &[]);
                self.speed = self.course.speed().unwrap_or(if self.course.placement(self.table).is_some() {
                    FIRST_SPEED
                } else {
                    STEADY_SPEED
                });
                self.typed_words(5, signs);
            }
            Subject::Placement(signs) => {
                self.note(notes::PLACEMENT, "", &[]);
                self.singly(signs, true, &[]);
            }
        }
    }

    fn new_signs(&mut self, lesson: &Lesson, signs: &[SignId]) {
        let (course, table) = (self.course, self.table);
        let are_digits = signs.iter().all(|&sign| is_digit(sign, table));
        let before =
            course.lessons.iter().take_while(|other| other.id != lesson.id).flat_map(|other| other.teaches().first());
        let place = before.filter(|&&first| is_digit(first, table) == are_digits).count();
        let note = if are_digits { (place == 0).then_some(&notes::DIGITS) } else { notes::WITH_LETTERS.get(place) };
        self.speed = FIRST_SPEED;
        // A name comes in the lesson that completes it.
        let names = course
            .names
            .iter()
            .enumerate()
            .filter_map(|(at, name)| Some((at, Entry::new(name, table, Notation::default()).ok()?)));
        let names: Vec<_> = names
            .filter(|(_, name)| {
                name.signs.iter().all(|sign| self.known.contains(sign))
                    && name.signs.iter().any(|sign| signs.contains(sign))
            })
            .collect();
        let own = course.names.first().filter(|_| place == 0 && !are_digits);
        note.into_iter().for_each(|&note| self.note(note, own.map_or("", String::as_str), &[]));
        self.steps.extend(self.labels(signs).into_iter().map(Step::Meet));
        self.singly(signs, false, signs);
        // The weakest of the older signs come back among the new.
        let mut older: Vec<SignId> = course
            .taught
            .iter()
            .copied()
            .filter(|&sign| !signs.contains(&sign) && course.memory.weight(sign) > 2.0)
            .collect();
        older.sort_by(|&a, &b| course.memory.weight(b).total_cmp(&course.memory.weight(a)));
        self.singly(&[signs, &older[..older.len().min(2)]].concat(), true, signs);
        self.words.retain(|word| word.signs.len() <= SHORT);
        let has_words = !names.is_empty() || !self.words.is_empty();
        (place == 0 && !are_digits && has_words).then(|| self.note(notes::WORDS, "", &[]));
        if let Some(sign) = names.iter().find_map(|(_, name)| doubled(name)) {
            self.note(notes::DOUBLES, &table[sign].label.repeat(2), &[]);
        }
        for (at, name) in &names {
            self.words.retain(|word| word.signs != name.signs);
            self.ask(
                &name.text,
                if *at == 0 { "A name that you know very well" } else { "Someone in your family" },
                Vec::new(),
                true,
            );
        }
        self.typed_words(5_usize.saturating_sub(names.len()).max(2), signs);
    }

    fn look_alikes(&mut self, signs: &[SignId]) {
        let table = self.table;
        let group = table.teaching.look_alikes.iter().find(|group| signs.iter().all(|sign| group.signs.contains(sign)));
        let described = || {
            signs
                .iter()
                .map(|&sign| format!("{}: {}", table[sign].label, table[sign].description))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let text =
            group.filter(|group| group.signs.len() == signs.len()).map_or_else(described, |group| group.hint.clone());
        self.note(["Spot the difference", &text], &self.labels(signs).join(" "), signs);
        // A pair is asked several times over, or the second would give itself away.
        self.singly(&signs.repeat(5_usize.div_ceil(signs.len())), false, signs);
        self.typed_words(5, signs);
    }

    /// The word is picked from some of about its length, at a speed that leaves no time to name its letters.
    fn shapes(&mut self) {
        self.speed = ladder(self.table)[2].0;
        self.words.retain(|word| word.signs.len() > 3);
        self.note_with_example(notes::SHAPES);
        for _ in 0..8 {
            let Some(word) = self.take_word(&[]) else { return };
            self.random.shuffle(&mut self.words);
            let mut others: Vec<&Entry> = self.words.iter().filter(|other| other.signs != word.signs).collect();
            others.sort_by_key(|other| (other.signs[0] != word.signs[0], other.signs.len().abs_diff(word.signs.len())));
            let choices = [&word].into_iter().chain(others).take(CHOICES).map(|word| word.text.clone()).collect();
            self.ask(&word.text, "Which word was it?", choices, false);
        }
    }

    fn at_speed(&mut self, lesson: &Lesson, speed: f32, has_signers: bool) {
        self.speed = speed;
        self.words.retain(|word| word.signs.len() > 2);
        let rung = self
            .course
            .lessons
            .iter()
            .filter(|other| matches!(other.subject, Subject::Speed { .. }))
            .position(|other| other == lesson);
        let notes = [(0, notes::HOLDS), (1, notes::FLOW), (3, notes::SIGNERS), (4, notes::FLUENT)];
        notes.into_iter().filter(|(at, _)| Some(*at) == rung).for_each(|(_, note)| self.note_with_example(note));
        self.typed_words(10, &[]);
        for step in self.steps.iter_mut().filter(|_| has_signers) {
            if let Step::Ask(ask) = step {
                ask.signer = Some(self.random.u32(1..10_000));
            }
        }
    }

    fn labels(&self, signs: &[SignId]) -> Vec<String> {
        signs.iter().map(|&sign| self.table[sign].label.clone()).collect()
    }

    fn note(&mut self, note: [&str; 2], example: &str, pictured: &[SignId]) {
        let [title, text] = notes::suited(note, self.table);
        let (title, text, example, pictured) = (title.into(), text.into(), example.into(), self.labels(pictured));
        self.steps.push(Step::Note(Note { title, text, example, speed: self.speed, pictured }));
    }

    fn note_with_example(&mut self, note: notes::Text) {
        let example = self.take_word(&[]).map(|word| word.text).unwrap_or_default();
        self.note(note, &example, &[]);
    }

    fn ask(&mut self, word: &str, clue: &str, mut choices: Vec<String>, is_typed: bool) {
        self.random.shuffle(&mut choices);
        let (word, clue, speed) = (word.into(), clue.into(), self.speed);
        self.steps.push(Step::Ask(Ask { word, clue, choices, is_typed, speed, signer: None, is_repeat: false }));
    }

    /// Asks each of the `signs`, in any order. The other choices come first from its `rivals`, and then from its look-alikes.
    fn singly(&mut self, signs: &[SignId], is_typed: bool, rivals: &[SignId]) {
        let (table, mut signs) = (self.table, signs.to_vec());
        self.random.shuffle(&mut signs);
        // The sign that is still on the hand would give itself away.
        if let Some(Step::Meet(last) | Step::Ask(Ask { word: last, .. })) = self.steps.last()
            && signs.first().is_some_and(|&first| table[first].label == *last)
        {
            signs.rotate_left(1);
        }
        for sign in signs {
            let is_number = |sign| is_digit(sign, table);
            let is_other = |&other: &SignId| {
                other != sign && is_number(other) == is_number(sign) && !table.teaching.are_twins(sign, other)
            };
            let mut others: Vec<SignId> = self.known.iter().copied().filter(is_other).collect();
            self.random.shuffle(&mut others);
            others.sort_by_key(|&other| (!rivals.contains(&other), table.teaching.group_of(sign, other).is_none()));
            others.truncate(if rivals.len() == 2 && !is_typed { 1 } else { CHOICES - 1 });
            others.push(sign);
            // With one sign known, there is nothing to choose between.
            if is_typed || others.len() > 1 {
                let clue = match sign {
                    _ if is_number(sign) => "Which digit is this?",
                    _ if table[sign].label.chars().count() > 1 => "Which letters does this sign stand for?",
                    _ => "Which letter is this?",
                };
                self.ask(&table[sign].label, clue, self.labels(&others), is_typed);
            }
        }
    }

    /// Up to `count` words, each with one of the `wanted` signs if any are. Digits come in strings.
    fn typed_words(&mut self, count: usize, wanted: &[SignId]) {
        let table = self.table;
        let digits: Vec<SignId> = self.known.iter().copied().filter(|&sign| is_digit(sign, table)).collect();
        for _ in 0..count {
            if !wanted.is_empty() && wanted.iter().all(|sign| digits.contains(sign)) {
                let string =
                    [wanted, &digits, wanted].map(|from| &*table[from[self.random.usize(..from.len())]].label).concat();
                self.ask(&string, "Three digits", Vec::new(), true);
            } else if let Some(word) = self.take_word(wanted) {
                self.ask(&word.text, vocabulary::topic_of(&word.text, table).unwrap_or("A word"), Vec::new(), true);
            }
        }
    }

    /// Words with weak signs are likelier.
    fn take_word(&mut self, wanted: &[SignId]) -> Option<Entry> {
        let weight = |word: &Entry| {
            let is_wanted = wanted.is_empty() || word.signs.iter().any(|sign| wanted.contains(sign));
            word.signs.iter().filter(|_| is_wanted).map(|&sign| self.course.memory.weight(sign)).fold(0.0, f64::max)
        };
        draw(&mut self.words, weight, &mut self.random)
    }
}
