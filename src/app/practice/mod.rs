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
pub use crate::lesson::DrillMode;
use crate::lesson::{DrillOptions, Phase, Round, Signer, Sitting, WordList};
use comparison::Comparison;

pub struct Practice {
    pub plan: DrillOptions,
    pub way: DrillMode,
    pub list: Option<WordList>,
    /// Whether the first round takes up the learner's own speed, since none was asked for.
    pub resumes_speed: bool,
    /// The round, or why there is none. `None` begins a new one.
    sitting: Option<Result<Sitting, String>>,
    /// The marks of the answer that is on show.
    comparison: Option<Comparison>,
    answer: String,
    playback: Playback,
    form: options::Form,
}

impl Practice {
    pub fn answer_id() -> Id {
        Id::unique("answer")
    }

    pub fn new(desk: &Desk, plan: DrillOptions, way: DrillMode, list: Option<WordList>) -> Self {
        let playback = Playback::new(desk.speller.gallery(&[], desk.settings.style.hand));
        Self {
            plan,
            way,
            list,
            resumes_speed: true,
            sitting: None,
            comparison: None,
            answer: String::new(),
            playback,
            form: options::Form::default(),
        }
    }

    /// An adapting speed belongs to the learner: it goes on from their last word, not from someone else's.
    pub fn take_up_speed(&mut self, desk: &Desk) {
        if self.plan.speed_adapts() {
            self.plan.speed = desk.learner.history.last_speed().unwrap_or(DrillOptions::default().speed);
        }
    }

    pub fn use_list(&mut self, list: Option<WordList>) {
        (self.list, self.sitting) = (list, None);
    }

    /// Whether typing should go to the answer.
    pub fn takes_typing(&self) -> bool {
        self.way == DrillMode::Read && self.phase() == Some(&Phase::Asking)
    }

    fn phase(&self) -> Option<&Phase> {
        self.sitting.as_ref()?.as_ref().ok().map(Sitting::phase)
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, taken: &mut Vec<Action>) -> Staged {
        self.playback.catch_up(ui);
        let now = ui.input(|input| input.time);
        if self.sitting.is_none() {
            self.begin_round(desk, now);
        }
        if let Some(Ok(Sitting { round, .. })) = &mut self.sitting {
            (round.plan.speed, round.plan.adapts) = (self.plan.speed, self.plan.adapts);
        }
        Panel::bottom("drill").frame(theme::panel()).show(ui, |ui| self.controls(ui, taken));
        if matches!(self.phase(), Some(Phase::Revealed(Some(_)) | Phase::Finished)) {
            let panel = Panel::left("marks")
                .frame(theme::panel())
                .exact_size((0.5 * ui.available_width()).min(430.0))
                .resizable(false);
            panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.marks(ui, desk)));
        }
        taken.iter().for_each(|&action| self.act(action, desk, now));
        if let Some(Ok(sitting)) = &mut self.sitting {
            let mut signer =
                Signer { speller: &desk.speller, style: desk.settings.style, player: &mut self.playback.player };
            sitting
                .tick(&mut signer, now)
                .inspect(|&wait| ui.ctx().request_repaint_after(Duration::from_secs_f64(wait)));
        }

        // The room for a caption is always kept, so that revealing it moves nothing.
        let (placed, player) = (desk.stage.place(ui, &mut desk.settings, true), &self.playback.player);
        if matches!(self.phase(), Some(Phase::Revealed(_))) {
            desk.stage.caption(ui, &placed, player.clip(), player.time());
        }
        let pose = self.sitting.iter().flatten().next().map_or_else(|| player.pose(), |sitting| sitting.pose(player));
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
        let mut signer =
            Signer { speller: &desk.speller, style: desk.settings.style, player: &mut self.playback.player };
        let sitting = round.map(|round| Sitting::begin(round, self.way, &mut signer, now));
        (self.sitting, self.comparison, self.answer) =
            (Some(sitting.map_err(|error| error.to_string())), None, String::new());
    }

    fn act(&mut self, action: Action, desk: &mut Desk, now: f64) {
        let Some(Ok(sitting)) = &mut self.sitting else { return };
        let mut signer =
            Signer { speller: &desk.speller, style: desk.settings.style, player: &mut self.playback.player };
        let must_type = self.way == DrillMode::Read && self.answer.trim().is_empty();
        let goes_on = action == Action::Enter || (action == Action::Next && self.way != DrillMode::Read);
        match (sitting.phase(), action) {
            (_, Action::NewRound) => self.sitting = None,
            // One click too many must not clear the list of answers.
            (Phase::Finished, Action::Enter) => self.sitting = None,
            (Phase::Revealed(Some(_)), Action::Previous | Action::Next) => {
                self.comparison.iter_mut().for_each(|comparison| comparison.step(action == Action::Next))
            }
            (Phase::Ready | Phase::Revealed(_), _) if goes_on => {
                sitting.go_on(&mut signer, &desk.learner.history, now);
                (self.comparison, self.answer) = (None, String::new());
            }
            (Phase::Asking, _) if action == Action::GiveUp || (goes_on && !must_type) => {
                let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
                if let Some(mut attempt) = sitting.reveal(&self.answer, &mut signer, time) {
                    self.list.as_ref().inspect(|list| attempt.drill = list.name.clone());
                    desk.learner.record(attempt);
                }
                if let Phase::Revealed(marking) = sitting.phase() {
                    self.comparison = marking.clone().map(Comparison::new);
                }
                self.plan.speed = sitting.round.plan.speed;
            }
            (_, Action::Enter | Action::Again | Action::Previous | Action::AgainSlower) => {
                sitting.replay(&mut signer, action == Action::AgainSlower)
            }
            _ => {}
        }
    }

    fn controls(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let sitting = match &self.sitting {
            Some(Ok(sitting)) => sitting,
            Some(Err(why)) => return drop(ui.colored_label(ui.visuals().warn_fg_color, why)),
            None => return,
        };
        let (round, phase, number, read) = (&sitting.round, sitting.phase(), sitting.number(), sitting.score());
        let score = if self.way == DrillMode::Read { format!(" · {read} right") } else { String::new() };
        ui.weak(format!(
            "Word {number} of {}{score} · {} · {} letters a second",
            round.plan.count,
            round.prompt(),
            self.plan.speed
        ));
        ui.horizontal_wrapped(|ui| {
            let big = |text: &str| Button::new(text.to_owned()).min_size(vec2(84.0, 42.0));
            let is_asking = matches!(phase, Phase::Asking);
            if is_asking && self.way == DrillMode::Read {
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
            } else if self.way == DrillMode::Sign && !matches!(phase, Phase::Finished) {
                ui.label(RichText::new(format!("Sign “{}”", round.current.text)).size(34.0).strong());
            }
            let next = match (phase, self.way) {
                (Phase::Asking, DrillMode::Read) => "Check",
                (Phase::Asking, DrillMode::Sign) => "Compare",
                (Phase::Asking, DrillMode::Quiz) => "Reveal",
                (Phase::Ready, _) => "Start",
                (Phase::Revealed(_), _) => "Next",
                (Phase::Finished, _) => "Another round",
            };
            Action::Enter.button(ui, big(next).selected(true), taken);
            if matches!(phase, Phase::Revealed(_)) || (is_asking && self.way != DrillMode::Sign) {
                Action::Again.button(ui, big("Replay"), taken);
                Action::AgainSlower.button(ui, big("Slower"), taken);
            }
            (is_asking && self.way == DrillMode::Read).then(|| Action::GiveUp.button(ui, big("Show me"), taken));
        });
    }

    fn marks(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(Ok(Sitting { round, .. })) = &self.sitting else { return };
        if let Some(comparison) = &mut self.comparison {
            return comparison.show(ui, desk, &round.current.text);
        }
        ui.heading(if self.way == DrillMode::Read {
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
