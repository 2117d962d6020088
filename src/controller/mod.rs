//! All that the window and the page both do, with no widgets. A front end shows this state, and passes [`Command`]s.
//!
//! It has no clock, disk or adapter of its own: time, chance and storage are passed in.

mod alphabets;
mod asking;
#[cfg_attr(not(any(test, feature = "web")), expect(dead_code, reason = "only a link opens an assignment"))]
mod assigned;
mod character;
mod choices;
mod class;
mod command;
mod comparison;
mod conventions;
mod course;
mod drill;
#[cfg(feature = "app")]
mod drill_request;
mod exercise;
#[cfg(feature = "app")]
mod export_request;
mod hand;
mod keypad;
mod learner;
mod lesson_round;
mod likeness;
#[cfg(any(test, feature = "web"))]
mod link;
#[cfg(any(test, feature = "web"))]
mod list_keeping;
mod list_review;
#[cfg_attr(not(any(test, feature = "web")), expect(dead_code, reason = "only the page has a camera"))]
mod making;
#[cfg(any(test, feature = "web"))]
mod making_view;
#[cfg(any(test, feature = "web"))]
mod own_signs;
mod own_words;
#[cfg(any(test, feature = "web"))]
mod ownership;
mod practice;
mod preferences;
mod progress;
mod question;
mod quiz;
mod setting;
#[cfg(any(test, feature = "web"))]
mod showing;
mod study;
#[cfg(any(test, feature = "web"))]
mod tab;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
mod welcome;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

pub use choices::Choices;
pub use class::ClassOptions;
pub use command::{Command, Page};
pub use conventions::Conventions;
pub use drill::{Drill, DrillMode, Phase};
pub use keypad::Keypad;
pub use learner::Learner;
use lesson_round::LessonRound;
#[cfg(feature = "web")]
pub use link::without_embed;
pub use list_review::ListCommand;
use own_words::OwnWords;
pub use preferences::Preferences;
pub use question::Question;
pub use setting::Setting;
#[cfg(feature = "web")]
pub use showing::Purpose;
pub use study::Study;
#[cfg(feature = "app")]
pub use {
    alphabets::{AlphabetName, Standing},
    comparison::{Comparison, Likeness, Pair},
    course::Path,
    exercise::{Exercise, Pictured, Tone, Verdict},
    keypad::{BACKSPACE, SPACE},
    progress::Report,
    quiz::QuizView,
};
#[cfg(feature = "app")]
pub use {drill_request::DrillRequest, export_request::ExportRequest};

use crate::alphabet::{AlphabetId, Table};
use crate::diagnostic::{Error, Result};
use crate::lesson::Clock;
use crate::spell::{Player, Speller};
use crate::store::Storage;

/// What a controller is made from.
pub struct Setup {
    pub conventions: Conventions,
    pub speller: Speller,
    pub choices: Choices,
    pub storage: Rc<dyn Storage>,
    pub clock: Clock,
    /// Seeds the rounds that have no seed of their own.
    pub seed: u64,
}

pub struct Controller {
    conventions: Conventions,
    choices: Choices,
    speller: Speller,
    /// Each alphabet that has been in use, with the routes that it has planned.
    spellers: HashMap<AlphabetId, Speller>,
    /// The rig that has taken the place of the first.
    worn: Option<Arc<crate::rig::Rig>>,
    clock: Clock,
    random: fastrand::Rng,
    page: Page,
    /// Until something is typed, or the offers are put away.
    is_welcoming: bool,
    hand: hand::HandState,
    /// Why the text that was last typed is not the one that is spelled.
    text_refusal: Option<String>,
    study: Study,
    comparison: Option<comparison::Comparison>,
    practice: practice::Practice,
    lesson: Option<LessonRound>,
    quiz: Option<quiz::Quiz>,
    assigned: Option<assigned::Assigned>,
    making: making::MakeState,
    #[cfg(any(test, feature = "web"))]
    showing: Option<showing::Showing>,
    course_refusal: Option<String>,
    own_words: OwnWords,
    learner: Learner,
    preferences: Preferences,
    #[cfg(any(test, feature = "web"))]
    link: link::LinkState,
    #[cfg(any(test, feature = "web"))]
    tab: Option<tab::Tab>,
    #[cfg(any(test, feature = "web"))]
    kept_lists: crate::lesson::KeptLists,
    #[cfg(any(test, feature = "web"))]
    own_signs: own_signs::OwnSigns,
    /// The last round that was moved to another name.
    #[cfg(any(test, feature = "web"))]
    transfer: Option<ownership::Transfer>,
}

impl Controller {
    /// The hand rests until [`Self::start`].
    pub fn new(Setup { conventions, speller, mut choices, storage, clock, seed }: Setup) -> Self {
        choices.alphabet = speller.table().id.clone();
        Self {
            hand: hand::HandState::new(&speller, &choices),
            study: Study::new(speller.table()),
            comparison: None,
            practice: practice::Practice::default(),
            lesson: None,
            quiz: None,
            assigned: None,
            making: making::MakeState::default(),
            #[cfg(any(test, feature = "web"))]
            showing: None,
            course_refusal: None,
            is_welcoming: false,
            clock,
            random: fastrand::Rng::with_seed(seed),
            own_words: OwnWords::default(),
            learner: Learner::new(Rc::clone(&storage)),
            #[cfg(any(test, feature = "web"))]
            kept_lists: crate::lesson::KeptLists(Rc::clone(&storage)),
            #[cfg(any(test, feature = "web"))]
            own_signs: own_signs::OwnSigns::new(Rc::clone(&storage)),
            preferences: Preferences::new(storage, conventions.preferences),
            spellers: HashMap::new(),
            worn: None,
            page: Page::Spell,
            text_refusal: None,
            #[cfg(any(test, feature = "web"))]
            link: link::LinkState::default(),
            #[cfg(any(test, feature = "web"))]
            tab: None,
            #[cfg(any(test, feature = "web"))]
            transfer: None,
            conventions,
            choices,
            speller,
        }
    }

    /// Opens the first page. The choices so far are this run's own, and only later changes to them are remembered.
    pub fn start(&mut self, page: Page) {
        self.preferences.note(&self.choices);
        self.page = page;
        self.is_welcoming = page == Page::Spell && self.choices.text.is_empty();
        self.open_page();
    }

    pub fn page(&self) -> Page {
        self.page
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn speller(&self) -> &Speller {
        &self.speller
    }

    pub fn table(&self) -> &Arc<Table> {
        self.speller.table()
    }

    pub fn player(&self) -> &Player {
        &self.hand.player
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn own_words(&self) -> &OwnWords {
        &self.own_words
    }

    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// What in the text was changed or skipped, or why it is not spelled at all.
    pub fn text_notices(&self) -> Vec<String> {
        let spelling = Some(self.player().spelling()).filter(|_| self.page == Page::Spell);
        let of_text = spelling
            .into_iter()
            .flat_map(|spelling| [spelling.track.notice.clone(), spelling.route_notice(), spelling.contact_notice()]);
        self.text_refusal.clone().into_iter().chain(of_text.flatten()).collect()
    }

    /// Saves the preferences that have changed since the last call. Returns how that went, if any had.
    pub fn remember(&mut self) -> Option<Result<()>> {
        #[cfg(any(test, feature = "web"))]
        self.save_tab();
        self.preferences.keep(&self.choices)
    }

    /// Lets `change` alter the choices, and then has everything follow them.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Choices) -> T) -> T {
        let mut wanted = self.choices.clone();
        let result = change(&mut wanted);
        if wanted != self.choices {
            self.choose(wanted);
        }
        result
    }

    /// Spells from now on in a table that is not built in, or in a newer state of this one.
    pub fn use_speller(&mut self, speller: Speller) {
        self.choices.alphabet = speller.table().id.clone();
        self.change_speller(speller);
    }

    fn choose(&mut self, mut wanted: Choices) {
        if wanted.text != self.choices.text {
            self.text_refusal = self
                .conventions
                .check_text(&wanted.text)
                .err()
                .map(|error| format!("{error}, so the hand keeps to the last one that fitted"));
            self.text_refusal.as_ref().inspect(|_| wanted.text = Arc::clone(&self.choices.text));
        }
        // A test is the same for everyone who sits it, one after another.
        if self.choices.holds_speed() && wanted.holds_speed() {
            wanted.drill.speed = self.choices.drill.speed;
        }
        if self.assigned().is_some() {
            wanted.alphabet = self.choices.alphabet.clone();
        }
        let speller = (wanted.alphabet != self.choices.alphabet).then(|| self.speller_for(&wanted.alphabet));
        if matches!(speller, Some(Err(_))) {
            wanted.alphabet = self.choices.alphabet.clone();
        }
        // To choose the alphabet that is being compared is to have the two change places.
        if wanted.compared == self.choices.compared && wanted.compared.as_ref() == Some(&wanted.alphabet) {
            wanted.compared = Some(self.choices.alphabet.clone());
        }
        if wanted.alphabet != self.choices.alphabet && wanted.all_keys == self.choices.all_keys {
            wanted.all_keys = None;
        }
        let before = std::mem::replace(&mut self.choices, wanted);
        match speller {
            Some(Ok(speller)) => self.change_speller(speller),
            _ if before.style.notation() != self.choices.style.notation() => self.change_notation(),
            _ => {}
        }
        if before.compared != self.choices.compared && before.alphabet == self.choices.alphabet {
            self.follow_comparison();
        }
        self.follow_drill_choices(&before);
        self.drop_others_lesson();
        (!self.choices.text.is_empty()).then(|| self.end_welcome());
        self.follow_text();
        self.follow_signer();
    }

    /// The one place where the table changes, so the one place where all that holds a sign's id is made anew.
    fn change_speller(&mut self, speller: Speller) {
        let old = std::mem::replace(&mut self.speller, speller);
        // A speed that the user has not changed is the alphabet's.
        if self.choices.style.speed == old.usual_speed() {
            self.choices.style.speed = self.speller.usual_speed();
            self.preferences.note_one(Setting::Speed, &self.choices);
        }
        self.hand = self.hand.renewed(&self.speller, &self.choices);
        self.study = self.study.carried_to(self.speller.table(), self.choices.style.notation());
        self.own_words.read_again(self.speller.table(), self.choices.style.notation());
        (self.lesson, self.quiz, self.assigned, self.making.round) = (None, None, None, None);
        #[cfg(any(test, feature = "web"))]
        self.showing.take();
        self.change_rounds_alphabet(&old.table().id);
        self.spellers.insert(old.table().id.clone(), old);
        self.follow_comparison();
        self.open_page();
    }

    fn change_notation(&mut self) {
        let (table, notation) = (self.speller.table(), self.choices.style.notation());
        self.own_words.read_again(table, notation);
        self.practice.drill.iter_mut().for_each(|drill| drill.set_notation(notation, table));
        if self.study.leave_hidden_sign(notation) && self.page == Page::Alphabet {
            self.show_subject();
        }
    }

    fn turn_to(&mut self, page: Page) {
        if (page == self.page && self.conventions.keeps_place) || (page == Page::Assignment && self.assigned.is_none())
        {
            return;
        }
        self.abandon_sign();
        let left = std::mem::replace(&mut self.page, page);
        if self.conventions.keeps_place && self.hand.swap_place(left, page) {
            self.resume_page();
        } else {
            self.open_page();
        }
    }

    fn open_page(&mut self) {
        match self.page {
            Page::Spell => {
                self.spell_from_start();
                // With reduced motion, nothing moves until it is asked to.
                let first = self.player().spelling().track.steps.first().map(|step| step.drawn);
                first.filter(|_| self.choices.system.reduces_motion).inspect(|&seconds| self.hand.player.seek(seconds));
            }
            Page::Course => self.show_step(),
            Page::Alphabet => self.show_subject(),
            Page::Make => self.open_making(),
            Page::Practice | Page::Progress | Page::Teach | Page::Assignment | Page::Edit => self.rest(),
        }
        self.resume_page();
    }

    fn resume_page(&mut self) {
        self.follow_text();
        if matches!(self.page, Page::Course | Page::Practice | Page::Progress) || self.shows_welcome() {
            self.learner.reload(&self.choices.learner);
        }
        if self.page == Page::Practice {
            self.open_practice();
        }
        self.follow_signer();
    }

    fn no_such_sign() -> Error {
        Error::new("the alphabet has no such sign")
    }
}
