//! The Practice page: when a round begins and ends, whose it is, and at what speed.

use serde::{Deserialize, Serialize};

use super::drill::SavedDrill;
use super::{Choices, Controller, Drill, DrillMode, Page, Phase};
use crate::alphabet::AlphabetId;
use crate::lesson::{DrillKind, DrillOptions, Records, Round};

#[derive(Default)]
pub struct Practice {
    pub drill: Option<Drill>,
    /// A round that waits for its alphabet to be chosen again.
    pub waiting: Option<SavedDrill>,
    /// Why a round could not begin.
    refusal: Option<String>,
    pub speeds: AskedSpeeds,
    /// The drill whose speed has been taken up, for this learner and alphabet.
    speed_of: Option<DrillKind>,
    /// Whether a speed that does not adapt is still the one that each learner got to. It is until one is set by hand.
    pub is_fixed_per_learner: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct AskedSpeeds {
    /// By a link or the command line. Every learner starts at it.
    given: Option<f32>,
    /// By hand, and whether a word has been answered since. It is then that learner's alone.
    set: Option<(f32, bool)>,
}

impl Practice {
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
        self.speed_of = None;
    }
}

impl Controller {
    pub fn drill(&self) -> Option<&Drill> {
        self.practice.drill.as_ref()
    }

    pub fn drill_refusal(&self) -> Option<&str> {
        self.practice.refusal.as_deref()
    }

    /// Whether a limit on the length of the drill's words would do anything.
    pub fn has_length(&self) -> bool {
        self.own_words.list().is_none() && self.choices.drill.kind.has_length()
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
        if self.conventions.starts_rounds
            && self.drill().is_none()
            && self.quiz.is_none()
            && !self.own_words.is_under_review
        {
            self.begin_round();
        }
    }

    /// An adapting speed belongs to a learner, an alphabet and a kind of drill: it goes on from their last word there.
    fn take_up_speed(&mut self) {
        let options = self.choices.drill;
        let kind = if self.own_words.list().is_some() { DrillKind::Words } else { options.kind };
        match self.practice.speed_of {
            Some(taken) if taken == kind || self.is_in_round() => return,
            Some(_) => self.practice.forget_speed(),
            None => {}
        }
        self.practice.speed_of = Some(kind);
        if options.speed_adapts() || (self.practice.is_fixed_per_learner && options.seed.is_none()) {
            let own = || self.learner.history.last_speed(&self.choices.alphabet, kind);
            self.choices.drill.speed =
                self.practice.asked_speed().or_else(own).unwrap_or(DrillOptions::default().speed);
        }
    }

    /// For a history that has changed.
    pub(super) fn take_up_speed_again(&mut self) {
        self.practice.speed_of = None;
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
        if let Some(round) = self.drill().filter(|_| self.is_in_round()).map(|drill| &drill.round) {
            let kind = if round.list.is_some() { DrillKind::Words } else { round.options.kind };
            (self.choices.drill.speed, self.practice.speed_of) = (round.options.speed, Some(kind));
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
        (self.page == Page::Practice).then(|| self.take_up_speed());
    }

    pub(super) fn end_round(&mut self) {
        (self.practice.drill, self.practice.refusal, self.quiz) = (None, None, None);
        if self.page == Page::Practice {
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
        self.practice.drill = None;
        self.take_up_speed();
        let (list, chance) = (self.own_words.list(), self.random.u64(..));
        let is_quiz = self.choices.drill_mode == DrillMode::Quiz;
        // A class is not whoever last learned on this computer.
        let unmet = if is_quiz { Vec::new() } else { self.course().unmet_letters(self.table()) };
        let round = Round::new(self.choices.drill, list, self.speller.table(), &self.learner.history, &unmet, chance);
        self.practice.refusal = round.as_ref().err().map(ToString::to_string);
        if is_quiz {
            let drawn = || round.map(|round| round.into_words(self.table())).unwrap_or_default();
            return self.begin_quiz(if list.is_some() { self.class_words() } else { drawn() });
        }
        self.practice.drill = round.ok().map(|round| Drill::new(round, self.choices.drill_mode, &self.choices.learner));
        self.rest();
        self.follow_signer();
    }

    /// Whether the round in view is the learner's, and not left by the one before.
    pub(super) fn is_own_round(&self) -> bool {
        self.drill().is_some_and(|drill| Records::is_same(&drill.owner, &self.choices.learner))
    }

    /// A test is sat once.
    pub(super) fn can_repeat_round(&self) -> bool {
        let has_missed = |drill: &Drill| drill.round.options.seed.is_none() && drill.summary().any(|(_, read)| !read);
        self.is_own_round() && self.drill().is_some_and(has_missed)
    }

    pub(super) fn repeat_missed_of_round(&mut self) {
        let chance = self.random.u64(..);
        if let Some(round) =
            self.drill().filter(|_| self.can_repeat_round()).and_then(|drill| drill.round.of_missed(chance))
        {
            self.practice.drill = Some(Drill::new(round, self.choices.drill_mode, &self.choices.learner));
            self.rest();
        }
    }

    pub(super) fn proceed_in_drill(&mut self) {
        let Some(drill) = &mut self.practice.drill else { return self.begin_round() };
        match drill.phase() {
            Phase::Finished => self.begin_round(),
            Phase::Asking => self.submit(),
            Phase::Revealed => {
                drill.go_on(self.speller.table(), &self.learner.history);
                self.rest();
            }
        }
    }

    pub(super) fn check_drill_answer(&mut self) {
        let Some(drill) = &mut self.practice.drill else { return };
        let (attempt, again) = drill.reveal(self.speller.table(), (self.clock.now)());
        let asked_at = std::mem::replace(&mut self.choices.drill.speed, drill.round.options.speed);
        if let Some(attempt) = attempt {
            self.learner.record(&drill.owner, attempt);
            self.practice.speeds.set.iter_mut().for_each(|(_, was_used)| *was_used = true);
        }
        again.then(|| self.spell_word(asked_at));
    }
}
