//! Practice before the camera: a letter or a word is asked, and each sign is marked as the learner makes it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Controller, Page};
use crate::alphabet::SignId;
use crate::diagnostic::{Error, Result};
use crate::handshape::{HandPart, Sighting};
use crate::lesson::course::{Mastery, Step};
use crate::lesson::{Entry, Event, Made, Making, Records};
use crate::marker::{Feedback, Marker, Watch};
use crate::rig::{Digit, Hand};

/// In a word of the learner's own.
const MOST_SIGNS: usize = 60;
/// Of a lesson's words, after its signs.
const LESSON_WORDS: usize = 2;

/// What a round asks.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    #[default]
    Letters,
    Alphabet,
    Words,
    Text(String),
    /// By their labels.
    Signs(Vec<String>),
    /// The signs of the lesson that is just over, and then some of its words.
    Lesson,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MakeCommand {
    Begin(Subject),
    /// Whether the model hand waits until the learner needs it.
    FromMemory(bool),
}

#[derive(Default)]
pub struct MakeState {
    pub(super) round: Option<MakeRound>,
    /// With the fingerprint of its table.
    marker: Option<(u64, Marker)>,
    watch: Watch,
    /// The one that the learner was last seen to use.
    hand: Option<Hand>,
    is_from_memory: bool,
}

pub(super) struct MakeRound {
    pub subject: Subject,
    pub owner: String,
    /// The page that it leads back to.
    pub origin: Option<Page>,
    pub words: Vec<Entry>,
    /// For each sign so far, word by word. One that was skipped, or is not marked, has none.
    pub outcomes: Vec<Vec<Option<Made>>>,
    /// Whether the learner has asked for the model, or been shown it, for this sign.
    needs_model: bool,
}

impl MakeRound {
    /// The word and the sign in it that are being asked, until it is over.
    pub fn place(&self) -> Option<(usize, usize)> {
        let word = self.words.iter().zip(&self.outcomes).position(|(word, done)| done.len() < word.signs.len())?;
        Some((word, self.outcomes[word].len()))
    }

    pub fn sign(&self) -> Option<SignId> {
        self.place().map(|(word, at)| self.words[word].signs[at])
    }

    /// Each sign that has had its turn, with how it went.
    pub fn done(&self) -> impl Iterator<Item = (SignId, Option<Made>)> {
        let of_words = self.words.iter().zip(&self.outcomes);
        of_words.flat_map(|(word, outcomes)| word.signs.iter().copied().zip(outcomes.iter().copied()))
    }
}

impl MakeState {
    pub(super) fn feedback(&self) -> &Feedback {
        &self.watch.feedback
    }

    pub(super) fn is_from_memory(&self) -> bool {
        self.is_from_memory
    }

    pub(super) fn shows_model(&self) -> bool {
        !self.is_from_memory || self.round.as_ref().is_some_and(|round| round.needs_model)
    }
}

impl Controller {
    pub(super) fn make_round(&self) -> Option<&MakeRound> {
        self.making.round.as_ref().filter(|_| self.page == Page::Make)
    }

    /// The hand that the model shows. Before the camera it is whichever the learner holds up.
    pub(super) fn shown_hand(&self) -> Hand {
        self.making.hand.filter(|_| self.page == Page::Make).unwrap_or(self.choices.style.hand)
    }

    /// The digits to light up, on the model and on the learner's own hand.
    pub fn faulty_digits(&self) -> &[Digit] {
        match self.making.feedback() {
            Feedback::Wrong(hint) | Feedback::Unsure(hint) if self.page == Page::Make => &hint.digits,
            _ => &[],
        }
    }

    /// How much of a sign's hold is done, from 0 to 1.
    pub fn held(&self) -> f64 {
        self.making.watch.held()
    }

    pub(super) fn making_record(&self) -> Making {
        Making::of(&self.learner.history, self.table(), &self.clock)
    }

    pub(super) fn is_marked(&self, sign: SignId) -> bool {
        self.table()[sign].base.is_none()
    }

    /// Those that the course has taught, if any.
    pub(super) fn taught_signs(&self) -> Vec<SignId> {
        let course = self.course();
        self.table().letters().filter(|&sign| course.mastery(sign) != Mastery::New).collect()
    }

    pub(super) fn make(&mut self, command: MakeCommand) -> Result<()> {
        match command {
            MakeCommand::Begin(subject) => {
                self.learner.reload(&self.choices.learner);
                let origin = Some(self.page).filter(|page| matches!(page, Page::Course | Page::Progress));
                self.begin_making(subject, origin)?;
                self.turn_to(Page::Make);
            }
            MakeCommand::FromMemory(is_on) => {
                self.making.is_from_memory = is_on;
                (self.page == Page::Make).then(|| self.show_model());
            }
        }
        Ok(())
    }

    fn begin_making(&mut self, subject: Subject, origin: Option<Page>) -> Result<()> {
        let words = self.words_to_make(&subject)?;
        self.abandon_sign();
        let (owner, outcomes) = (self.choices.learner.clone(), vec![Vec::new(); words.len()]);
        self.making.round = Some(MakeRound { subject, owner, origin, words, outcomes, needs_model: false });
        Ok(())
    }

    fn words_to_make(&mut self, subject: &Subject) -> Result<Vec<Entry>> {
        let (record, taught, table) = (self.making_record(), self.taught_signs(), self.speller.table());
        let is_letter = |sign: &SignId| !table[*sign].label.chars().all(char::is_numeric);
        let letters = Some(Vec::from_iter(table.letters().filter(is_letter))).filter(|letters| !letters.is_empty());
        let letters = letters.unwrap_or_else(|| table.letters().collect());
        let known = if taught.is_empty() { &letters } else { &taught };
        let entry = |text: &str| Entry::new(text, table, self.choices.style.notation());
        let words = match subject {
            Subject::Letters => Vec::new(),
            Subject::Alphabet => Making::singly(letters.iter().copied(), table),
            Subject::Words => {
                let own = self.own_words.list().map(|list| &list.entries[..]);
                record.words(own, known, table, &mut self.random)
            }
            Subject::Text(text) => match entry(text.trim()) {
                Ok(word) if word.signs.len() <= MOST_SIGNS => vec![word],
                Ok(_) => return Err(Error::new(format!("give at most {MOST_SIGNS} letters"))),
                Err(why) => return Err(Error::new(why.replace("no sign, so skipped:", "there is no sign for"))),
            },
            Subject::Signs(labels) => Making::singly(labels.iter().filter_map(|label| table.labelled(label)), table),
            Subject::Lesson => {
                let script = self.lesson.as_ref().map(|lesson| &lesson.place.script);
                let mut words: Vec<Entry> = Vec::new();
                let taught = script.into_iter().flat_map(|script| &script.teaches);
                let asked = script.into_iter().flat_map(|script| &script.steps).filter_map(|step| match step {
                    Step::Ask(ask) => Some(&ask.word),
                    _ => None,
                });
                for word in taught.chain(asked).filter_map(|text| entry(text).ok()) {
                    let has_room = word.signs.len() == 1
                        || words.iter().filter(|word| word.signs.len() > 1).count() < LESSON_WORDS;
                    words.extend((has_room && words.iter().all(|known| known.signs != word.signs)).then_some(word));
                }
                words
            }
        };
        // Two or three known letters may make no word.
        Ok(if words.is_empty() { record.letters(known, table, &mut self.random) } else { words })
    }

    /// Goes on with the learner's round, or begins one.
    pub(super) fn open_making(&mut self) {
        self.making.watch = Watch::default();
        self.making.round.take_if(|round| !Records::is_same(&round.owner, &self.choices.learner));
        if self.making.round.is_none() {
            self.learner.reload(&self.choices.learner);
            _ = self
                .begin_making(if self.own_words.list().is_some() { Subject::Words } else { Subject::Letters }, None);
        }
        let fingerprint = self.table().fingerprint;
        self.making.marker.take_if(|(of_table, _)| *of_table != fingerprint);
        self.making.marker.get_or_insert_with(|| (fingerprint, Marker::new(&self.speller.alphabet().for_people())));
        self.show_model();
    }

    fn show_model(&mut self) {
        match self.make_round().and_then(MakeRound::sign).filter(|_| self.making.shows_model()) {
            Some(sign) => {
                self.hand.player.begin(self.speller.isolated(&[sign], self.shown_hand(), self.signer()), true)
            }
            None => self.rest(),
        }
    }

    pub(super) fn replay_model(&mut self) {
        self.making.round.iter_mut().for_each(|round| round.needs_model = true);
        self.show_model();
    }

    /// Takes one frame of the camera, of `size` pixels, at `now` seconds. Returns whether the state has changed.
    pub fn see(&mut self, now: f64, size: Vec2, sighting: Option<Sighting>) -> bool {
        #[cfg(any(test, feature = "web"))]
        if self.page == Page::Teach {
            return self.see_teacher(now, size, sighting);
        }
        let sign = self.make_round().and_then(MakeRound::sign).filter(|&sign| self.is_marked(sign));
        let (MakeState { marker: Some((_, marker)), watch, hand, .. }, Some(sign)) = (&mut self.making, sign) else {
            return false;
        };
        let before = (watch.feedback.clone(), *hand);
        watch.see(marker, sign, now, size, sighting);
        *hand = watch.hand().or(*hand);
        let (has_changed, is_new) = (before.0 != watch.feedback || before.1 != *hand, before.0 != watch.feedback);
        match &watch.feedback {
            Feedback::Made if watch.has_corrected() => self.conclude_sign(Some(Made::Corrected)),
            Feedback::Made => self.conclude_sign(Some(Made::Right)),
            Feedback::GivenUp if watch.has_refused() => self.conclude_sign(Some(Made::Wrong)),
            Feedback::GivenUp => self.conclude_sign(Some(Made::Unsure)),
            Feedback::Wrong(hint) | Feedback::Unsure(hint) if is_new => {
                (hint.part == HandPart::Movement || !self.making.shows_model()).then(|| self.replay_model());
            }
            _ => {}
        }
        has_changed
    }

    /// A sign that the learner walks away from after being corrected is one to bring back.
    pub(super) fn abandon_sign(&mut self) {
        let sign = self.make_round().and_then(MakeRound::sign).filter(|_| self.making.watch.has_refused());
        sign.into_iter().for_each(|sign| self.note_made(sign, Made::Wrong));
        self.making.watch = Watch::default();
    }

    fn note_made(&mut self, sign: SignId, outcome: Made) {
        self.note_milestone(Event::Made { sign: self.table()[sign].label.clone(), outcome });
    }

    /// Skips a sign, or at the end goes back or round again.
    pub(super) fn proceed_in_making(&mut self) {
        let Some(round) = self.make_round() else { return };
        match (round.sign(), round.origin) {
            (Some(_), _) => self.conclude_sign(self.making.watch.has_refused().then_some(Made::Wrong)),
            (None, Some(page)) => {
                self.making.round = None;
                self.turn_to(page);
            }
            (None, None) => {
                _ = self.begin_making(round.subject.clone(), None);
                self.show_model();
            }
        }
    }

    fn conclude_sign(&mut self, outcome: Option<Made>) {
        let Some(round) = &mut self.making.round else { return };
        let Some(((word, _), sign)) = round.place().zip(round.sign()) else { return };
        round.outcomes[word].push(outcome);
        round.needs_model = false;
        // A single sign that needed help comes back once, unless it would come straight back.
        let is_first_turn = round.words.iter().filter(|other| other.signs == [sign]).count() == 1;
        if outcome >= Some(Made::Corrected)
            && is_first_turn
            && round.words[word].signs.len() == 1
            && round.place().is_some()
        {
            round.words.push(round.words[word].clone());
            round.outcomes.push(Vec::new());
        }
        let table = self.speller.table();
        self.making.watch.begin(round.sign().is_some_and(|next| next == sign || table.teaching.are_twins(next, sign)));
        outcome.into_iter().for_each(|outcome| self.note_made(sign, outcome));
        self.show_model();
    }
}
