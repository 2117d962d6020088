//! What the hand and the learner do with a question, whether a drill or a lesson asks it.

use super::{Command, Controller, DrillMode, Page, Phase, Question};
use crate::curve::Ease;
use crate::spell::{Manner, Style};

impl Controller {
    /// The one that the page in view is asking, or has just revealed.
    pub fn question(&self) -> Option<&Question> {
        match self.page {
            Page::Practice => self.drill()?.question.as_ref(),
            Page::Course => self.lesson.as_ref()?.question.as_ref(),
            Page::Assignment => self.assigned.as_ref()?.question.as_ref(),
            _ => None,
        }
    }

    pub(super) fn question_mut(&mut self) -> Option<&mut Question> {
        match self.page {
            Page::Practice => self.practice.drill.as_mut()?.question.as_mut(),
            Page::Course => self.lesson.as_mut()?.question.as_mut(),
            Page::Assignment => self.assigned.as_mut()?.question.as_mut(),
            _ => None,
        }
    }

    /// Whether an answer is wanted now. It can then be given up too.
    pub(super) fn wants_answer(&self) -> bool {
        let is_read = self.page != Page::Practice || self.choices.drill_mode == DrillMode::Read;
        is_read && self.question().is_some_and(|question| !question.is_revealed)
    }

    pub fn takes_typing(&self) -> bool {
        self.wants_answer() && self.ask().is_none_or(|ask| ask.is_typed)
    }

    /// A word that the learner is to sign first is not shown until they ask.
    pub(super) fn can_replay(&self) -> bool {
        let is_theirs_to_sign = self.page == Page::Practice && self.choices.drill_mode == DrillMode::Sign;
        let has_replays = self.assigned().is_none_or(|assigned| assigned.replays_left() != Some(0));
        has_replays && self.question().is_some_and(|question| question.is_revealed || !is_theirs_to_sign)
    }

    /// An assignment holds its pace until a word has been answered.
    pub(super) fn can_slow(&self) -> bool {
        self.can_replay() && !self.holds_sign() && (self.assigned().is_none() || self.can_scrub())
    }

    /// Whether the word can be gone through at leisure.
    pub fn can_scrub(&self) -> bool {
        self.question().is_some_and(|question| question.is_revealed) && !self.holds_sign()
    }

    /// What stands over the hand just before a word.
    pub fn cue(&self) -> Option<&'static str> {
        self.question().filter(|question| question.is_cued()).map(|_| "Get ready").or_else(|| self.quiz_cue())
    }

    /// A lesson's single sign stays up while it is thought about.
    pub(super) fn holds_sign(&self) -> bool {
        self.page == Page::Course && self.question().is_some_and(|question| question.entry.signs.len() == 1)
    }

    pub(super) fn question_speed(&self) -> f32 {
        let set = self.assigned().map(|assigned| assigned.style.speed).or(self.ask().map(|ask| ask.speed));
        set.unwrap_or(self.choices.drill.speed)
    }

    /// The commands that need a question, and do nothing without one.
    pub(super) fn on_question(&mut self, command: &Command) {
        let (takes_typing, can_scrub) = (self.takes_typing(), self.can_scrub());
        let Some(question) = self.question_mut() else { return };
        match *command {
            Command::TypeAnswer(ref answer) if takes_typing => question.type_answer(answer),
            Command::Replay => self.replay_word(false),
            Command::ReplaySlower => self.replay_word(self.assigned().is_none() || can_scrub),
            Command::GiveUp if !question.is_revealed => {
                question.type_answer("");
                self.check_answer();
            }
            Command::ChooseMark(mark) => self.study_mark(mark),
            Command::Next | Command::Previous => {
                question.other_mistake(*command == Command::Next).into_iter().for_each(|mark| self.study_mark(mark));
            }
            Command::Seek(share) if can_scrub => self.pause_at(|duration| share * duration),
            Command::PlayPause if can_scrub && self.has_word() => self.hand.player.toggle(),
            Command::PlayPause if can_scrub => self.replay_word(false),
            _ => {}
        }
    }

    /// Enter on an empty answer replays.
    pub(super) fn submit(&mut self) {
        let is_empty = self.question().is_some_and(|question| question.effort.answer.trim().is_empty());
        if self.wants_answer() && is_empty { self.replay_word(false) } else { self.check_answer() }
    }

    fn check_answer(&mut self) {
        match self.page {
            Page::Course => self.check_lesson_answer(),
            Page::Assignment => self.check_assigned_answer(),
            _ => self.check_drill_answer(),
        }
    }

    pub(super) fn replay_word(&mut self, slower: bool) {
        // Where replays are counted, a key or a tap too many must not spend one.
        let is_counted = self.assigned().is_some_and(|assigned| assigned.replays_left().is_some());
        let is_showing = self.cue().is_some() || (self.has_word() && self.player().is_playing());
        let (speed, can_replay) = (self.question_speed(), self.can_replay() && !(is_counted && is_showing));
        if let Some(speed) = self.question_mut().filter(|_| can_replay).map(|question| question.replay(speed, slower)) {
            self.spell_word(speed);
        }
    }

    /// Pictures a mark's signs, and stops the hand on the one that was shown.
    fn study_mark(&mut self, mark: usize) {
        let Some(question) = self.question_mut() else { return };
        question.choose_mark(mark);
        let (Some(marking), Some((chosen, _))) = (question.marking(), question.chosen_mark()) else { return };
        let step = marking.0[..chosen].iter().filter(|mark| mark.shown().is_some()).count();
        if self.can_scrub() {
            self.pause_at(|_| 0.0);
            let steps = &self.player().spelling().track.steps;
            steps.get(step).or(steps.last()).map(|step| step.drawn).inspect(|&seconds| self.hand.player.seek(seconds));
        }
    }

    fn has_word(&self) -> bool {
        self.question().is_some_and(|question| question.entry.text == self.player().spelling().track.text)
    }

    /// `seconds` is given the length of the word.
    fn pause_at(&mut self, seconds: impl Fn(f64) -> f64) {
        if !self.has_word() {
            self.spell_word(self.question_speed());
        }
        self.hand.player.seek(seconds(self.player().spelling().track.duration));
    }

    /// Begins the word once it is due. Returns the seconds until then, if it is still to come.
    pub(super) fn tick_question(&mut self, now: f64) -> Option<f64> {
        let speed = self.question_speed();
        let wait = self.question_mut()?.tick(now, speed)?;
        (wait == 0.0).then(|| self.spell_word(speed));
        Some(wait)
    }

    /// How the page in view spells at a `speed`. A lesson moves the same way for everyone.
    pub(super) fn style_at(&self, speed: f32) -> Style {
        let chosen = self
            .assigned()
            .map_or(self.choices.style, |assigned| Style { hand: self.choices.style.hand, ..assigned.style });
        let style = Style { speed: speed.max(*Style::SPEEDS.start()), signer: self.signer(), ..chosen };
        if self.page == Page::Course {
            Style { manner: Manner::Auto, ease: Ease::Sine, plain: false, ..style }
        } else {
            style
        }
    }

    pub(super) fn spell_word(&mut self, speed: f32) {
        let Some(word) = self.question().map(|question| &question.entry) else { return };
        let style = word.styled(self.style_at(speed));
        if self.holds_sign() {
            self.hand.player.begin(self.speller.isolated(&word.signs, style.hand, style.signer), true);
        } else if let Ok(spelling) = self.speller.spelling(&word.text, &style) {
            self.hand.player.begin(spelling, false);
        }
        if self.page == Page::Assignment && self.assigned.as_mut().is_some_and(|assigned| !assigned.note_showing()) {
            self.rest();
        }
    }

    /// Where nothing is typed, Next and Previous are a clicker's two buttons.
    pub(super) fn step_drill(&mut self, command: &Command) {
        match (self.drill().map(|drill| drill.phase()), command) {
            _ if self.question().is_some_and(|question| question.marking().is_some()) => self.on_question(command),
            (_, Command::Previous) => self.replay_word(false),
            // One click too many must not clear the list of answers.
            (None | Some(Phase::Finished), _) => {}
            _ if self.choices.drill_mode != DrillMode::Read => self.proceed_in_drill(),
            _ => {}
        }
    }
}
