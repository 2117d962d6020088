//! The Practise page: when a round begins and ends, whose it is, and at what speed.

use serde::{Deserialize, Serialize};

use super::drill::SavedDrill;
use super::{Choices, Controller, Drill, DrillMode, Page, Phase};
use crate::alphabet::AlphabetId;
use crate::lesson::{DrillOptions, Records, Round};
use crate::spell::Style;

pub struct Practice {
    pub drill: Option<Drill>,
    /// A round that waits for its alphabet to be chosen again.
    pub waiting: Option<SavedDrill>,
    /// Why a round could not begin.
    refusal: Option<String>,
    pub speeds: AskedSpeeds,
    /// Whether the speed is yet to be taken up for this learner and alphabet.
    needs_speed: bool,
    /// Whether a speed that does not adapt is still the one that each learner got to. It is until one is set by hand.
    pub is_fixed_per_learner: bool,
    clock: fn() -> u64,
    random: fastrand::Rng,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct AskedSpeeds {
    /// By a link or the command line. Every learner starts at it.
    given: Option<f32>,
    /// By hand, and whether a word has been answered since. It is then that learner's alone.
    set: Option<(f32, bool)>,
}

impl Practice {
    pub fn new(clock: fn() -> u64, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self {
            drill: None,
            refusal: None,
            waiting: None,
            speeds: AskedSpeeds::default(),
            needs_speed: true,
            is_fixed_per_learner: false,
            clock,
            random,
        }
    }

    /// The speed that someone asked for, as against one that has adapted.
    pub fn asked_speed(&self) -> Option<f32> {
        self.speeds.set.map(|(speed, _)| speed).or(self.speeds.given)
    }

    /// For another alphabet, in which the round's signs and its speed mean nothing.
    fn forget_round(&mut self) {
        (self.drill, self.refusal) = (None, None);
        self.forget_speed();
    }

    fn forget_speed(&mut self) {
        self.speeds.set.take_if(|(_, was_used)| *was_used);
        self.needs_speed = true;
    }
}

impl Controller {
    pub fn drill(&self) -> Option<&Drill> {
        self.practice.drill.as_ref()
    }

    pub fn drill_refusal(&self) -> Option<&str> {
        self.practice.refusal.as_deref()
    }

    /// Whether a round has begun and is not over.
    pub fn is_in_round(&self) -> bool {
        self.drill().is_some_and(|drill| drill.phase() != Phase::Finished)
    }

    /// Has every learner start at the drill's speed as it now is, whatever they last read at.
    pub(super) fn insist_on_drill_speed(&mut self) {
        (self.practice.speeds.given, self.practice.speeds.set) = (Some(self.choices.drill.speed), None);
    }

    pub(super) fn open_practice(&mut self) {
        self.take_up_speed();
        if self.conventions.starts_rounds && self.drill().is_none() && !self.own_words.is_under_review {
            self.begin_round();
        }
    }

    /// An adapting speed belongs to a learner and an alphabet: it goes on from their last word in it.
    fn take_up_speed(&mut self) {
        let options = self.choices.drill;
        let is_their_own = options.speed_adapts() || (self.practice.is_fixed_per_learner && options.seed.is_none());
        if std::mem::take(&mut self.practice.needs_speed) && is_their_own {
            let own = || self.learner.history.last_speed(&self.choices.alphabet);
            self.choices.drill.speed =
                self.practice.asked_speed().or_else(own).unwrap_or(DrillOptions::default().speed);
        }
    }

    /// For a history that has changed.
    #[cfg(any(test, feature = "web"))]
    pub(super) fn take_up_speed_again(&mut self) {
        self.practice.needs_speed = true;
        self.take_up_speed();
    }

    /// The round's signs and its speed mean nothing in another alphabet than its `own`.
    pub(super) fn change_rounds_alphabet(&mut self, own: &AlphabetId) {
        if let Some(drill) = self.drill().filter(|_| self.is_in_round() && !self.conventions.starts_rounds) {
            self.practice.waiting = Some(drill.saved(own));
        }
        self.practice.forget_round();
        self.resume_round();
    }

    /// Goes on with the round that waits, if it is this learner's and in this alphabet.
    pub(super) fn resume_round(&mut self) {
        let Choices { alphabet, learner, .. } = &self.choices;
        let is_due = |saved: &mut SavedDrill| {
            saved.alphabet == *alphabet && (saved.phase == Phase::Finished || Records::is_same(&saved.owner, learner))
        };
        let Some(saved) = self.practice.waiting.take_if(is_due) else { return };
        self.practice.drill = saved.resumed(self.speller.table());
        if let Some(speed) = self.drill().filter(|_| self.is_in_round()).map(|drill| drill.round.options.speed) {
            (self.choices.drill.speed, self.practice.needs_speed) = (speed, false);
        }
    }

    /// The alphabet in which the learner has a round waiting.
    #[cfg(any(test, feature = "web"))]
    pub fn waiting_round(&self) -> Option<&AlphabetId> {
        let waiting = self.practice.waiting.as_ref().filter(|saved| saved.phase != Phase::Finished);
        waiting.filter(|saved| Records::is_same(&saved.owner, &self.choices.learner)).map(|saved| &saved.alphabet)
    }

    pub(super) fn follow_drill_choices(&mut self, before: &Choices) {
        let Choices { drill: options, drill_mode, learner, alphabet, .. } = &self.choices;
        if options.speed != before.drill.speed && *alphabet == before.alphabet {
            (self.practice.speeds.set, self.practice.is_fixed_per_learner) = (Some((options.speed, false)), false);
        }
        // The speed can change in mid-round. What the words depend on cannot.
        let of_words = DrillOptions { speed: before.drill.speed, adapts: before.drill.adapts, ..*options };
        let mut ends_round =
            (of_words != before.drill && self.conventions.starts_rounds) || *drill_mode != before.drill_mode;
        if let Some(Drill { round, .. }) = &mut self.practice.drill {
            (round.options.speed, round.options.adapts) = (options.speed, options.adapts);
        }
        if !Records::is_same(learner, &before.learner) {
            self.learner.reload(learner);
            self.practice.forget_speed();
            self.take_up_speed();
            // A finished round stays in sight, for a learner who gives their name only then.
            ends_round |= self.is_in_round() || self.conventions.starts_rounds;
        }
        if ends_round {
            self.end_round();
        }
    }

    pub(super) fn end_round(&mut self) {
        (self.practice.drill, self.practice.refusal) = (None, None);
        if self.page == Page::Practise {
            self.rest();
            self.open_practice();
        }
    }

    pub(super) fn begin_round(&mut self) {
        if !self.hand.can_draw {
            return self.practice.refusal = Some("the drill cannot start without the hand".into());
        }
        #[cfg(any(test, feature = "web"))]
        self.transfer.take();
        (self.own_words.is_under_review, self.practice.waiting) = (false, None);
        self.learner.reload(&self.choices.learner);
        let (list, chance) = (self.own_words.list(), self.practice.random.u64(..));
        let round = Round::new(self.choices.drill, list, self.speller.table(), &self.learner.history, chance);
        self.practice.refusal = round.as_ref().err().map(ToString::to_string);
        self.practice.drill = round.ok().map(|round| Drill::new(round, self.choices.drill_mode, &self.choices.learner));
        self.rest();
    }

    pub(super) fn proceed(&mut self) {
        let Some(drill) = &mut self.practice.drill else { return self.begin_round() };
        match drill.phase() {
            Phase::Finished => self.begin_round(),
            Phase::Asking if drill.takes_typing() && drill.answer().trim().is_empty() => self.replay_word(false),
            Phase::Asking => self.reveal(),
            Phase::Ready | Phase::Revealed => {
                drill.go_on(self.speller.table(), &self.learner.history);
                self.rest();
            }
        }
    }

    /// Steps through an answer's mistakes. Where nothing is typed, these are a clicker's two buttons.
    pub(super) fn step_drill(&mut self, forward: bool) {
        let Some(drill) = &mut self.practice.drill else { return };
        match (drill.phase(), forward) {
            _ if drill.marking().is_some() => drill.step_mistake(forward),
            (_, false) => self.replay_word(false),
            // One click too many must not clear the list of answers.
            (Phase::Finished, true) => {}
            (_, true) if self.choices.drill_mode != DrillMode::Read => self.proceed(),
            (_, true) => {}
        }
    }

    pub(super) fn replay_word(&mut self, slower: bool) {
        if let Some(speed) = self.practice.drill.as_mut().and_then(|drill| drill.replay(slower)) {
            self.spell_word(speed);
        }
    }

    pub(super) fn reveal(&mut self) {
        let Some(drill) = self.practice.drill.as_mut().filter(|drill| drill.phase() == Phase::Asking) else { return };
        let (attempt, again) = drill.reveal(self.speller.table(), (self.practice.clock)());
        let asked_at = std::mem::replace(&mut self.choices.drill.speed, drill.round.options.speed);
        if let Some(attempt) = attempt {
            self.learner.record(&drill.owner, attempt);
            self.practice.speeds.set.iter_mut().for_each(|(_, was_used)| *was_used = true);
        }
        if again {
            self.spell_word(asked_at);
        }
    }

    /// Begins the word once it is due. Returns the seconds until then, if it is still to come.
    pub(super) fn tick_drill(&mut self, now: f64) -> Option<f64> {
        let wait = self.practice.drill.as_mut().filter(|_| self.page == Page::Practise)?.tick(now)?;
        if wait == 0.0 {
            self.spell_word(self.choices.drill.speed);
        }
        Some(wait)
    }

    fn spell_word(&mut self, speed: f32) {
        let Some(word) = self.drill().map(|drill| &drill.round.current) else { return };
        let style = Style {
            speed: speed.max(*Style::SPEEDS.start()),
            numbers: word.numbers,
            signer: self.signer(),
            ..self.choices.style
        };
        if let Ok(spelling) = self.speller.spelling(&word.text, &style) {
            self.hand.player.begin(spelling, false);
        }
    }
}
