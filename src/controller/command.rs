//! All that a front end can ask for. The page sends these as JSON.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::choices::System;
use super::{Choices, Controller, ListCommand, Setting};
use crate::diagnostic::Result;
use crate::render::Colour;

/// Heights of the frame that one press of an arrow key drags.
const KEY_DRAG: f32 = 0.04;
const KEY_ZOOM: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    Spell,
    #[serde(rename = "learn")]
    Course,
    Alphabet,
    #[serde(rename = "practise")]
    Practice,
    Progress,
    /// Practice before the camera. It and the next two are the page's alone, and the last is the window's.
    Make,
    Teach,
    Assignment,
    Edit,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    TurnTo(Page),
    EndWelcome,
    Set(Setting, String),
    FollowSystem(System),
    /// Whether the hand can be seen. While it cannot, it waits, so that no letter passes unseen.
    CanDraw(bool),
    ToggleDark,
    NextSigner,
    /// Shows all of the letters to tap, or puts them away.
    ToggleKeypad,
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

    /// What Enter does: replays, or in a drill or a lesson starts, checks or goes on.
    Proceed,
    Replay,
    PlayPause,
    ToggleLoop,
    /// Pauses at a share of the text, from 0 to 1.
    Seek(f64),
    /// The next letter, group of look-alikes or mistake, as the page in view has them.
    Next,
    Previous,

    /// By its name, as [`crate::alphabet::Table::name_of`] gives it.
    ShowSign(String),
    /// A key that no field has taken. It shows its sign, or picks a choice.
    TypeSign(String),
    /// Sets a group of look-alikes side by side, or with none goes back to the hand.
    OpenGroup(Option<usize>),
    /// A lesson on telling these signs apart, by their names.
    PracticeSigns(Vec<String>),

    /// The learner's name, and those of their family with commas or spaces between.
    BeginCourse(String, String),
    /// By its place in the course, from 0.
    OpenLesson(usize),
    TakePlacement,
    LeaveLesson,
    /// One of the choices, from 0.
    Pick(usize),
    Hint,

    /// Asks again what the round or the lesson that is over missed.
    RepeatMissed,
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
    RenameLearner(String),
    /// With all their progress.
    RemoveLearner,
    /// Gives the learner the round in view, if it has no name.
    #[cfg(any(test, feature = "web"))]
    ClaimRound,
    /// A round's id, and the name to give it to.
    #[cfg(any(test, feature = "web"))]
    MoveRound(String, String),
    #[cfg(any(test, feature = "web"))]
    UndoMove,

    #[cfg(any(test, feature = "web"))]
    BeginQuiz,
    #[cfg(any(test, feature = "web"))]
    LeaveQuiz,
    /// A sign's label, and the variant to make it as, if any.
    #[cfg(any(test, feature = "web"))]
    ChooseWay(String, Option<String>),
    #[cfg(any(test, feature = "web"))]
    NameTeacher(String),
    #[cfg(any(test, feature = "web"))]
    DropSigns,
    /// By their name.
    #[cfg(any(test, feature = "web"))]
    BeginAssignment(String),
    #[cfg(any(test, feature = "web"))]
    TryAgain,
    #[cfg(any(test, feature = "web"))]
    ShowAnswers(bool),
    #[cfg(any(test, feature = "web"))]
    NextLearner,

    #[cfg(any(test, feature = "web"))]
    Make(super::making::MakeCommand),
    #[cfg(any(test, feature = "web"))]
    Show(super::showing::ShowCommand),
}

impl Controller {
    /// It fails, and changes nothing, if the command names what there is none of.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        use Command::*;
        let camera = self.camera();
        match command {
            TurnTo(page) => self.turn_to(page),
            EndWelcome => self.end_welcome(),
            Set(setting, value) => self.set(setting, &value)?,
            FollowSystem(system) => self.edit(|choices| choices.follow(system)),
            CanDraw(can_draw) => self.hand.can_draw = can_draw,
            ToggleDark => self.edit(|choices| {
                let is_dark = choices.appearance().background.is_dark();
                choices.background = Some(if is_dark { Colour::LIGHT } else { Colour::DARK });
            }),
            NextSigner => self.next_signer(),
            ToggleKeypad => self.toggle_keypad(),
            Faster => self.change_speed(|speed| Choices::SPEEDS.into_iter().find(|&stop| stop > speed)),
            Slower => self.change_speed(|speed| Choices::SPEEDS.into_iter().rfind(|&stop| stop < speed)),

            Drag { x, y, pans } => self.edit(|choices| choices.drag(camera, Vec2::new(x, y), pans)),
            Nudge { x, y, pans } => self.edit(|choices| choices.drag(camera, KEY_DRAG * Vec2::new(x, y), pans)),
            Zoom(factor) => self.edit(|choices| choices.zoom(camera, factor)),
            ZoomSteps(steps) => self.edit(|choices| choices.zoom(camera, KEY_ZOOM.powf(steps))),
            ResetCamera => self.edit(|choices| choices.camera = None),

            ToggleLoop if self.page != Page::Spell => {}
            ToggleLoop => self.edit(|choices| choices.looping ^= true),
            Proceed | Replay | PlayPause | Seek(_) | Next | Previous => self.on_page(&command),

            ShowSign(name) => self.show_sign(self.table().named(&name))?,
            TypeSign(key) if self.page == Page::Course => self.pick_by_key(&key)?,
            TypeSign(_) if self.comparison().is_some() => return Err(Self::no_such_sign()),
            TypeSign(key) => {
                let sign = self.study.sign_for_key(&key);
                self.show_sign(sign)?;
            }
            OpenGroup(group) => self.open_group(group),
            PracticeSigns(names) => self.practice_signs(&names)?,

            BeginCourse(name, family) => self.begin_course(&name, &family),
            OpenLesson(lesson) => self.open_lesson(lesson)?,
            TakePlacement => self.take_placement(),
            LeaveLesson => self.leave_lesson(),
            Pick(choice) => self.pick_choice(choice),
            Hint => self.give_hint(),

            RepeatMissed if self.page == Page::Course => self.repeat_missed_of_lesson(),
            NewRound | RepeatMissed if self.page != Page::Practice => {}
            RepeatMissed => self.repeat_missed_of_round(),
            NewRound => self.begin_round(),
            TypeAnswer(_) | ReplaySlower | GiveUp | ChooseMark(_) => self.on_question(&command),
            List(command) => self.review_list(command)?,
            #[cfg(any(test, feature = "web"))]
            TypeList(text) => self.type_list(text),
            #[cfg(any(test, feature = "web"))]
            KeepList => self.keep_list()?,
            #[cfg(any(test, feature = "web"))]
            OpenKeptList(title) => self.open_kept_list(&title)?,
            #[cfg(any(test, feature = "web"))]
            RemoveKeptList(title) => self.kept_lists.remove(&title),

            RenameLearner(name) => self.rename_learner(&name)?,
            RemoveLearner => self.remove_learner()?,
            ReloadProgress => self.learner.reload(&self.choices.learner),
            #[cfg(any(test, feature = "web"))]
            ClaimRound => self.claim_round()?,
            #[cfg(any(test, feature = "web"))]
            MoveRound(round, name) => self.move_round(&round, &name)?,
            #[cfg(any(test, feature = "web"))]
            UndoMove => self.undo_transfer()?,

            #[cfg(any(test, feature = "web"))]
            BeginQuiz => self.begin_quiz(self.class_words()),
            #[cfg(any(test, feature = "web"))]
            LeaveQuiz => self.quiz = None,
            #[cfg(any(test, feature = "web"))]
            ChooseWay(label, variant) => self.change_signs(|changes| changes.choose(&label, variant.as_deref()))?,
            #[cfg(any(test, feature = "web"))]
            NameTeacher(name) => self.name_teacher(&name)?,
            #[cfg(any(test, feature = "web"))]
            DropSigns => self.drop_signs()?,
            #[cfg(any(test, feature = "web"))]
            BeginAssignment(name) => self.sit_down(&name)?,
            #[cfg(any(test, feature = "web"))]
            TryAgain => self.begin_try()?,
            #[cfg(any(test, feature = "web"))]
            ShowAnswers(shows) => self.show_answers(shows),
            #[cfg(any(test, feature = "web"))]
            NextLearner => self.stand_up(),

            #[cfg(any(test, feature = "web"))]
            Make(command) => self.make(command)?,
            #[cfg(any(test, feature = "web"))]
            Show(command) => self.show(command)?,
        }
        Ok(())
    }

    /// Applies a command that the front end made from the state, and so names nothing that is missing.
    #[cfg(feature = "app")]
    pub fn send(&mut self, command: Command) {
        _ = self.apply(command);
    }

    fn set(&mut self, setting: Setting, value: &str) -> Result<()> {
        match setting {
            Setting::Alphabet => return self.choose_alphabet(value),
            Setting::Compare => return self.compare_with(value),
            _ => {}
        }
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
        let is_drill = self.page == Page::Practice;
        self.edit(|choices| {
            let speed = if is_drill { &mut choices.drill.speed } else { &mut choices.style.speed };
            *speed = next(*speed).unwrap_or(*speed);
        });
    }

    /// The commands that each page takes in its own way.
    fn on_page(&mut self, command: &Command) {
        use Command::*;
        let (has_question, is_quiz, forward) = (self.question().is_some(), self.quiz().is_some(), *command == Next);
        let player = &mut self.hand.player;
        match (self.page, command) {
            (_, Proceed | Next | Previous) if is_quiz => self.step_quiz(*command != Previous),
            (_, Replay | PlayPause) if is_quiz => self.show_quiz_word(),
            (Page::Assignment, Proceed) => self.proceed_in_assignment(),
            (Page::Spell, Proceed | Replay) => player.replay(),
            (Page::Spell, PlayPause) => player.toggle(),
            (Page::Spell, Seek(share)) => player.seek(share * player.spelling().track.duration),
            (Page::Spell, Next | Previous) => player.step(forward),
            (Page::Alphabet, Proceed | Replay | PlayPause) => self.show_subject(),
            (Page::Alphabet, Next | Previous) => self.step_study(forward),
            (Page::Practice, Proceed) => self.proceed_in_drill(),
            (Page::Practice, Next | Previous) => self.step_drill(command),
            (Page::Make, Proceed) => self.proceed_in_making(),
            (Page::Make, Replay) => self.replay_model(),
            (Page::Course, Proceed) => self.proceed_in_course(),
            (Page::Course, Replay) if !has_question => self.show_step(),
            _ => self.on_question(command),
        }
    }
}
