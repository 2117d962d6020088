//! All that a front end can ask for. The page sends these as JSON.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::choices::System;
use super::{Choices, Controller, ListCommand, Setting, Topic};
use crate::diagnostic::Result;
use crate::render::Colour;

/// Heights of the frame that one press of an arrow key drags.
const KEY_DRAG: f32 = 0.04;
const KEY_ZOOM: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    Spell,
    #[serde(rename = "alphabet")]
    Learn,
    Practise,
    Progress,
    Edit,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    TurnTo(Page),
    Set(Setting, String),
    FollowSystem(System),
    /// Whether the hand can be seen. While it cannot, it waits, so that no letter passes unseen.
    CanDraw(bool),
    ToggleDark,
    NextSigner,
    /// The next stop of the speed that the page in view uses.
    Faster,
    Slower,

    /// In heights of the frame, with y up. It turns the hand, or with `pans` moves it.
    Drag {
        x: f32,
        y: f32,
        pans: bool,
    },
    /// The same, in presses of the arrow keys.
    Nudge {
        x: f32,
        y: f32,
        pans: bool,
    },
    Zoom(f32),
    /// In presses of a key.
    ZoomSteps(f32),
    ResetCamera,

    /// What Enter does: replays, or in a drill starts, checks or goes on.
    Proceed,
    Replay,
    PlayPause,
    ToggleLoop,
    /// Pauses at a share of the text, from 0 to 1.
    Seek(f64),
    /// The next letter, lesson, group of look-alikes or mistake, as the page in view has them.
    Next,
    Previous,

    /// By its name, as [`crate::alphabet::Table::name_of`] gives it.
    ShowSign(String),
    /// The first sign that would spell what was typed.
    TypeSign(String),
    ShowWord(String),
    OpenTopic(Topic),
    NextTopic,
    OpenGroup(usize),
    OpenLesson(usize),
    PractiseLesson,

    NewRound,
    /// The answer so far.
    TypeAnswer(String),
    ReplaySlower,
    GiveUp,
    /// The mark, from 0, whose signs are to be pictured.
    ChooseMark(usize),
    List(ListCommand),
    /// All that is in the page's box for a list.
    #[cfg(any(test, feature = "web"))]
    TypeList(String),
    /// By its title.
    #[cfg(any(test, feature = "web"))]
    KeepList,
    #[cfg(any(test, feature = "web"))]
    OpenKeptList(String),
    #[cfg(any(test, feature = "web"))]
    RemoveKeptList(String),

    /// Reads the learner's history afresh, with whatever another window or tab has added.
    ReloadProgress,
    /// Gives the learner the round in view, if it has no name.
    #[cfg(any(test, feature = "web"))]
    ClaimRound,
    /// A round's id, and the name to give it to.
    #[cfg(any(test, feature = "web"))]
    MoveRound(String, String),
    #[cfg(any(test, feature = "web"))]
    UndoMove,
}

impl Controller {
    /// It fails, and changes nothing, if the command names what there is none of.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        use Command::*;
        match command {
            TurnTo(page) => self.turn_to(page),
            Set(setting, value) => self.set(setting, &value)?,
            FollowSystem(system) => self.edit(|choices| choices.follow(system)),
            CanDraw(can_draw) => self.hand.can_draw = can_draw,
            ToggleDark => self.edit(|choices| {
                let is_dark = choices.appearance().background.is_dark();
                choices.background = Some(if is_dark { Colour::LIGHT } else { Colour::DARK });
            }),
            NextSigner => self.next_signer(),
            Faster => self.change_speed(|speed| Choices::SPEEDS.into_iter().find(|&stop| stop > speed)),
            Slower => self.change_speed(|speed| Choices::SPEEDS.into_iter().rfind(|&stop| stop < speed)),

            Drag { x, y, pans } => self.edit(|choices| choices.drag(Vec2::new(x, y), pans)),
            Nudge { x, y, pans } => self.edit(|choices| choices.drag(KEY_DRAG * Vec2::new(x, y), pans)),
            Zoom(factor) => self.edit(|choices| choices.zoom(factor)),
            ZoomSteps(steps) => self.edit(|choices| choices.zoom(KEY_ZOOM.powf(steps))),
            ResetCamera => self.edit(|choices| choices.camera = None),

            ToggleLoop if self.page != Page::Spell => {}
            ToggleLoop => self.edit(|choices| choices.looping ^= true),
            Proceed | Replay | PlayPause | Seek(_) | Next | Previous => self.on_page(&command),

            ShowSign(name) => self.show_sign(self.table().named(&name))?,
            TypeSign(typed) => self.show_sign(self.study.first_sign_of(&typed))?,
            ShowWord(word) => self.show_word(word)?,
            NextTopic if self.page != Page::Learn => {}
            OpenTopic(topic) => self.open_topic(topic),
            NextTopic => self.open_topic(self.study.topic.next()),
            OpenGroup(group) => self.study.open_group(group),
            OpenLesson(lesson) => self.open_lesson(lesson),
            PractiseLesson => self.practise_lesson(),

            NewRound | TypeAnswer(_) | ReplaySlower | GiveUp | ChooseMark(_) if self.page != Page::Practise => {}
            NewRound => self.begin_round(),
            TypeAnswer(answer) => self.practice.drill.iter_mut().for_each(|drill| drill.type_answer(&answer)),
            ReplaySlower => self.replay_word(true),
            GiveUp => self.reveal(),
            ChooseMark(mark) => self.practice.drill.iter_mut().for_each(|drill| drill.choose_mark(mark)),
            List(command) => self.review_list(command)?,
            #[cfg(any(test, feature = "web"))]
            TypeList(text) => self.type_list(text),
            #[cfg(any(test, feature = "web"))]
            KeepList => self.keep_list()?,
            #[cfg(any(test, feature = "web"))]
            OpenKeptList(title) => self.open_kept_list(&title)?,
            #[cfg(any(test, feature = "web"))]
            RemoveKeptList(title) => self.kept_lists.remove(&title),

            ReloadProgress => self.learner.reload(&self.choices.learner),
            #[cfg(any(test, feature = "web"))]
            ClaimRound => self.claim_round()?,
            #[cfg(any(test, feature = "web"))]
            MoveRound(round, name) => self.move_round(&round, &name)?,
            #[cfg(any(test, feature = "web"))]
            UndoMove => self.undo_transfer()?,
        }
        Ok(())
    }

    /// Applies a command that the front end made from the state, and so names nothing that is missing.
    #[cfg(feature = "app")]
    pub fn send(&mut self, command: Command) {
        _ = self.apply(command);
    }

    fn set(&mut self, setting: Setting, value: &str) -> Result<()> {
        self.edit(|choices| {
            choices.set(setting, value)?;
            // A view is also the way back from a camera that was turned.
            choices.camera.take_if(|_| setting == Setting::View);
            match setting {
                Setting::Signer => choices.choose_signer(choices.style.signer),
                Setting::Tone => choices.choose_tone(choices.tone),
                _ => {}
            }
            Ok(())
        })?;
        #[cfg(any(test, feature = "web"))]
        self.link.note_chosen(setting, self.conventions.preferences);
        if setting == Setting::Text && *self.choices.text == *value {
            self.text_refusal = None;
        }
        Ok(())
    }

    fn change_speed(&mut self, next: impl Fn(f32) -> Option<f32>) {
        let is_drill = self.page == Page::Practise;
        self.edit(|choices| {
            let speed = if is_drill { &mut choices.drill.speed } else { &mut choices.style.speed };
            *speed = next(*speed).unwrap_or(*speed);
        });
    }

    /// The commands that each page takes in its own way.
    fn on_page(&mut self, command: &Command) {
        use Command::*;
        let (player, forward) = (&mut self.hand.player, *command == Next);
        match (self.page, command) {
            (Page::Spell, Proceed | Replay) => player.replay(),
            (Page::Spell, PlayPause) => player.toggle(),
            (Page::Spell, Seek(share)) => player.seek(share * player.spelling().track.duration),
            (Page::Spell, Next | Previous) => player.step(forward),
            (Page::Learn, Proceed) => self.show_subject(),
            (Page::Learn, Next | Previous) => self.step_study(forward),
            (Page::Practise, Proceed) => self.proceed(),
            (Page::Practise, Replay) => self.replay_word(false),
            (Page::Practise, Next | Previous) => self.step_drill(forward),
            _ => {}
        }
    }
}
