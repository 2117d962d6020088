//! Drills: the hand spells a hidden word, and the learner reads it.

mod comparison;
mod options;

use std::time::{Duration, SystemTime};

use egui::{Button, FontId, Id, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::actions::Action;
use super::desk::Desk;
use super::playback::Playback;
use super::stage::Staged;
use super::theme;
use crate::lesson::{Drill, Plan, Round, WordList};
use crate::motion::Pose;
use crate::spell::{Clip, Style};
use comparison::Comparison;

/// Seconds to look up from the keyboard before a word begins.
const GET_READY: f64 = 0.7;
const SLOWER: f32 = 0.6;

/// Who spells, and who answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Way {
    /// The hand spells, and the learner types the word
    #[default]
    Read,
    /// The word is shown, and the learner signs it and then compares
    Sign,
    /// The hand spells for a class, and a key reveals the word
    Quiz,
}

enum Phase {
    /// A quiz waits for the class.
    Ready,
    Asking,
    /// The word is on show, with the answer's marks if one was typed.
    Revealed(Option<Comparison>),
    Finished,
}

pub struct Practice {
    pub plan: Plan,
    pub way: Way,
    pub list: Option<WordList>,
    /// Whether the first round takes up the learner's own speed, since none was asked for.
    pub resumes_speed: bool,
    /// The round, or why there is none. `None` begins a new one.
    round: Option<Result<Round, String>>,
    phase: Phase,
    answer: String,
    replays: u32,
    /// When the word is to begin, on egui's clock.
    starts_at: Option<f64>,
    playback: Playback,
    form: options::Form,
}

impl Practice {
    pub fn answer_id() -> Id {
        Id::unique("answer")
    }

    pub fn new(desk: &Desk, plan: Plan, way: Way, list: Option<WordList>) -> Self {
        let playback = Playback::new(desk.speller.gallery(&[], desk.settings.style.hand));
        Self {
            plan,
            way,
            list,
            resumes_speed: true,
            round: None,
            phase: Phase::Asking,
            answer: String::new(),
            replays: 0,
            starts_at: None,
            playback,
            form: options::Form::default(),
        }
    }

    /// An adapting speed belongs to the learner: it goes on from their last word, not from someone else's.
    pub fn take_up_speed(&mut self, desk: &Desk) {
        if self.plan.speed_adapts() {
            let last = desk
                .learner
                .history
                .attempts
                .last()
                .map(|attempt| attempt.speed)
                .filter(|speed| Style::SPEEDS.contains(speed));
            self.plan.speed = last.unwrap_or(Plan::default().speed);
        }
    }

    pub fn use_list(&mut self, list: Option<WordList>) {
        (self.list, self.round) = (list, None);
    }

    /// Whether typing should go to the answer.
    pub fn takes_typing(&self) -> bool {
        self.way == Way::Read && matches!((&self.round, &self.phase), (Some(Ok(_)), Phase::Asking))
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, taken: &mut Vec<Action>) -> Staged {
        self.playback.catch_up(ui);
        let now = ui.input(|input| input.time);
        if self.round.is_none() {
            self.begin_round(desk, now);
        }
        Panel::bottom("drill").frame(theme::panel()).show(ui, |ui| self.controls(ui, taken));
        if !matches!(self.phase, Phase::Ready | Phase::Asking | Phase::Revealed(None)) {
            let panel = Panel::left("marks")
                .frame(theme::panel())
                .exact_size((0.5 * ui.available_width()).min(430.0))
                .resizable(false);
            panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.marks(ui, desk)));
        }
        taken.iter().for_each(|&action| self.act(action, desk, now));
        if self.starts_at.take_if(|at| now >= *at).is_some() {
            self.play(desk, 1.0);
        }
        self.starts_at.inspect(|at| ui.ctx().request_repaint_after(Duration::from_secs_f64(at - now)));

        // The room for a caption is always kept, so that revealing it moves nothing.
        let (placed, player) = (desk.stage.place(ui, &mut desk.settings, true), &self.playback.player);
        if matches!(self.phase, Phase::Revealed(_)) {
            desk.stage.caption(ui, &placed, player.clip(), player.time());
        }
        let cuts = self.plan.drill == Drill::Holds && matches!(self.phase, Phase::Asking);
        let pose = cuts.then(|| holds_only(player.clip(), player.time())).flatten().unwrap_or_else(|| player.pose());
        placed.staged(pose, self.playback.schedule(ui))
    }

    fn begin_round(&mut self, desk: &mut Desk, now: f64) {
        desk.learner.reload();
        if std::mem::take(&mut self.resumes_speed) {
            self.take_up_speed(desk);
        }
        let own = self.list.as_ref().map(|list| list.entries.as_slice());
        let round = Round::new(
            self.plan,
            own,
            desk.speller.alphabet(),
            desk.settings.style.numbers,
            &desk.learner.history,
            fastrand::u64(..),
        );
        self.round = Some(round.map_err(|error| error.to_string()));
        self.ask(desk, now);
        if self.way == Way::Quiz {
            (self.phase, self.starts_at) = (Phase::Ready, None);
        }
    }

    fn ask(&mut self, desk: &Desk, now: f64) {
        (self.phase, self.answer, self.replays) = (Phase::Asking, String::new(), 0);
        self.starts_at = (self.way != Way::Sign).then_some(now + GET_READY);
        self.playback.player.begin(desk.speller.gallery(&[], desk.settings.style.hand), false);
    }

    /// Spells the current word at `share` of the drill's speed.
    fn play(&mut self, desk: &Desk, share: f32) {
        let Some(Ok(round)) = &self.round else { return };
        let speed = (self.plan.speed * share).max(*Style::SPEEDS.start());
        if let Ok(clip) =
            desk.speller.spell(&round.current.text, &Style { speed, numbers: round.numbers(), ..desk.settings.style })
        {
            self.playback.player.begin(clip, false);
        }
        self.starts_at = None;
    }

    fn act(&mut self, action: Action, desk: &mut Desk, now: f64) {
        let Some(Ok(round)) = &mut self.round else { return };
        let must_type = self.way == Way::Read && self.answer.trim().is_empty();
        let goes_on = action == Action::Enter || (action == Action::Next && self.way != Way::Read);
        match (&mut self.phase, action) {
            (_, Action::NewRound) => self.round = None,
            // One click too many must not clear the list of answers.
            (Phase::Finished, Action::Enter) => self.round = None,
            (Phase::Ready, _) if goes_on => self.ask(desk, now),
            (Phase::Ready | Phase::Finished, _) => {}
            (Phase::Revealed(Some(comparison)), Action::Previous | Action::Next) => {
                comparison.step(action == Action::Next)
            }
            (Phase::Revealed(comparison), _) if goes_on => {
                let read = comparison.as_ref().is_none_or(|comparison| comparison.marking.is_right());
                let has_more = round.next(read, desk.speller.alphabet(), &desk.learner.history);
                self.ask(desk, now);
                if !has_more {
                    (self.phase, self.starts_at) = (Phase::Finished, None);
                }
            }
            (Phase::Asking, _) if action == Action::GiveUp || (goes_on && !must_type) => {
                (round.plan.speed, round.plan.adapts) = (self.plan.speed, self.plan.adapts);
                let comparison = (self.way == Way::Read).then(|| {
                    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
                    let (marking, mut attempt) =
                        round.answer(&self.answer, self.replays, desk.speller.alphabet(), time);
                    self.list.as_ref().inspect(|list| attempt.drill = list.name.clone());
                    desk.learner.record(attempt);
                    Comparison::new(marking)
                });
                let (adapted, is_right) =
                    (round.plan.speed, comparison.as_ref().is_some_and(|comparison| comparison.marking.is_right()));
                self.phase = Phase::Revealed(comparison);
                // A word that was read needs no second showing, unless it was answered before it began.
                if !is_right || self.starts_at.is_some() {
                    self.play(desk, 1.0);
                }
                self.plan.speed = adapted;
            }
            (Phase::Asking, _) if self.way == Way::Sign => {}
            (_, Action::Enter | Action::Again | Action::Previous | Action::AgainSlower) => {
                self.replays += u32::from(self.starts_at.is_none());
                self.play(desk, if action == Action::AgainSlower { SLOWER } else { 1.0 });
            }
            _ => {}
        }
    }

    fn controls(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let round = match &self.round {
            Some(Ok(round)) => round,
            Some(Err(why)) => return drop(ui.colored_label(ui.visuals().warn_fg_color, why)),
            None => return,
        };
        let number = (round.done.len() + 1).min(round.plan.count);
        let read = round.words_read()
            + usize::from(matches!(&self.phase, Phase::Revealed(Some(comparison)) if comparison.marking.is_right()));
        let score = if self.way == Way::Read { format!(" · {read} right") } else { String::new() };
        ui.weak(format!(
            "Word {number} of {}{score} · {} · {} letters a second",
            round.plan.count,
            round.prompt(),
            self.plan.speed
        ));
        ui.horizontal_wrapped(|ui| {
            let big = |text: &str| Button::new(text.to_owned()).min_size(vec2(84.0, 42.0));
            let is_asking = matches!(self.phase, Phase::Asking);
            if is_asking && self.way == Way::Read {
                let field = TextEdit::singleline(&mut self.answer)
                    .id(Self::answer_id())
                    .hint_text(RichText::new("Type what you read").size(24.0))
                    .font(FontId::proportional(24.0));
                let field = field
                    .return_key(None)
                    .char_limit(200)
                    .margin(egui::Margin::symmetric(10, 6))
                    .desired_width((ui.available_width() - 420.0).max(200.0));
                ui.add(field).accessible_name("Your answer");
            } else if self.way == Way::Sign && !matches!(self.phase, Phase::Finished) {
                ui.label(RichText::new(format!("Sign “{}”", round.current.text)).size(34.0).strong());
            }
            let next = match (&self.phase, self.way) {
                (Phase::Asking, Way::Read) => "Check",
                (Phase::Asking, Way::Sign) => "Compare",
                (Phase::Asking, Way::Quiz) => "Reveal",
                (Phase::Ready, _) => "Start",
                (Phase::Revealed(_), _) => "Next",
                (Phase::Finished, _) => "Another round",
            };
            Action::Enter.button(ui, big(next).selected(true), taken);
            if matches!(self.phase, Phase::Revealed(_)) || (is_asking && self.way != Way::Sign) {
                Action::Again.button(ui, big("Replay"), taken);
                Action::AgainSlower.button(ui, big("Slower"), taken);
            }
            (is_asking && self.way == Way::Read).then(|| Action::GiveUp.button(ui, big("Show me"), taken));
        });
    }

    fn marks(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(Ok(round)) = &self.round else { return };
        if let Phase::Revealed(Some(comparison)) = &mut self.phase {
            return comparison.show(ui, desk, &round.current.text);
        }
        ui.heading(if self.way == Way::Read {
            format!("{} of {} right", round.words_read(), round.done.len())
        } else {
            "The words were".into()
        });
        for (number, (entry, read)) in (1..).zip(&round.done) {
            let colour = if *read { ui.visuals().text_color() } else { ui.visuals().error_fg_color };
            ui.label(
                RichText::new(format!("{number}. {}{}", entry.text, if *read { "" } else { " (missed)" }))
                    .size(20.0)
                    .color(colour),
            );
        }
    }
}

/// Cuts from hold to hold. A double keeps its move, without which it could not be counted.
fn holds_only(clip: &Clip, seconds: f64) -> Option<Pose> {
    let index = clip.step_at(seconds);
    let is_cut = seconds < clip.entry_span(index)[1] && clip.steps.get(index).is_none_or(|step| step.repeat.is_none());
    let shown = clip.lit_at(seconds).unwrap_or(clip.steps.len());
    is_cut.then(|| clip.held(shown, if shown == index { 0.0 } else { 1.0 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_only_shows_nothing_between_signs() {
        let clip = crate::Speller::new(crate::Alphabet::asl()).spell("ab", &Style::default()).unwrap();
        let mut poses: Vec<Pose> = (0..200)
            .map(|step| f64::from(step) / 100.0)
            .map(|time| holds_only(&clip, time).unwrap_or_else(|| clip.sample(time)))
            .collect();
        poses.dedup();
        assert_eq!(poses, [2, 0, 1, 2].map(|step| clip.held(step, 0.0)));
    }
}
