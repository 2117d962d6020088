//! Everything in the window, apart from the window itself: its pages, and what they share.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Context, Id, Key, Layout, Panel, RichText, ScrollArea, Ui, ViewportCommand};

use super::actions::{self, Action, Page};
use super::desk::Desk;
use super::edit::Editor;
use super::export_dialog::{ExportDialog, Sight, Subject};
use super::learn::Learn;
use super::learner::Learner;
use super::memory::{Choices, Memory};
use super::practice::{DrillMode, Practice};
use super::progress::Progress;
use super::spelling::Spelling;
use super::stage::{Stage, Staged};
use super::thumbnails::Thumbnails;
use super::{settings_panel, theme, transport};
use crate::alphabet::Alphabet;
use crate::animation::AssetNames;
use crate::diagnostic::Result;
use crate::editor::Work;
use crate::lesson::{Records, WordList};
use crate::render::{Gpu, Model};
use crate::spell::Speller;
use crate::store;

const PANEL_WIDTH: f32 = 280.0;

/// What the window opens on.
pub struct Opening {
    pub speller: Speller,
    /// The names of the speller's rig and alphabet.
    pub names: AssetNames,
    /// What the editor opens on.
    pub work: Option<Work>,
    pub choices: Choices,
    /// Where progress and settings are kept, if anywhere.
    pub data_folder: Option<PathBuf>,
    pub page: Page,
    pub text: String,
    pub looping: bool,
    pub way: DrillMode,
    pub list: Option<WordList>,
    /// Whether the drill's speed was asked for, and so stands whoever the learner is.
    pub is_speed_given: bool,
    /// Something that the user should know from the start.
    pub notice: Option<String>,
}

pub struct Workspace {
    pub desk: Desk,
    pub page: Page,
    pub spelling: Spelling,
    /// Made when it is first opened.
    learn: Option<Learn>,
    pub editor: Option<Editor>,
    names: AssetNames,
    data_folder: Option<PathBuf>,
    practice: Practice,
    progress: Progress,
    export: ExportDialog,
    /// The window's adapter and its hand, for exports and the editor to share.
    gpu: Option<(Gpu, Model)>,
    memory: Memory,
    notice: Option<String>,
    /// Until the user chooses, the panel shows if there is room for it.
    shows_panel: Option<bool>,
    shows_help: bool,
    was_quiz: bool,
}

impl Workspace {
    pub fn new(opening: Opening) -> Result<Self> {
        let Opening { speller, choices: Choices { settings, plan, learner }, data_folder, .. } = opening;
        let mut spelling = Spelling::new(&speller, opening.text, settings.style)?;
        spelling.playback.player.looping = opening.looping;
        let learner = Learner::new(data_folder.as_deref().map(Records::new), learner);
        let desk = Desk { stage: Stage::new(&speller), speller, settings, thumbnails: Thumbnails::default(), learner };
        let mut workspace = Self {
            practice: Practice::new(&desk, plan, opening.way, opening.list),
            desk,
            page: Page::Spell,
            spelling,
            learn: None,
            editor: None,
            names: opening.names,
            progress: Progress::default(),
            export: ExportDialog::default(),
            gpu: None,
            memory: Memory::new(data_folder.as_deref()),
            data_folder,
            notice: opening.notice,
            shows_panel: None,
            shows_help: false,
            was_quiz: false,
        };
        workspace.practice.resumes_speed = !opening.is_speed_given;
        if opening.page == Page::Edit {
            workspace.open_editor(opening.work)?;
        }
        workspace.turn_to(opening.page);
        workspace.remember();
        Ok(workspace)
    }

    /// Takes the adapter that the window draws with. Pictures made for an earlier one are dropped.
    pub fn attach(&mut self, gpu: &Gpu, model: &Model) {
        self.desk.stage.forget_textures();
        (self.desk.thumbnails, self.gpu) = (Thumbnails::new(gpu, model.clone()), Some((gpu.clone(), model.clone())));
        self.editor.iter_mut().for_each(|editor| editor.attach(gpu, model));
    }

    fn open_editor(&mut self, work: Option<Work>) -> Result<()> {
        let names = AssetNames { hand: self.desk.settings.style.hand, ..self.names.clone() };
        let editor = self.editor.insert(Editor::new(&self.desk.speller, &names, work, self.data_folder.as_deref())?);
        self.gpu.iter().for_each(|(gpu, model)| editor.attach(gpu, model));
        Ok(())
    }

    /// The editor, while its page is shown.
    pub fn editing(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut().filter(|_| self.page == Page::Edit)
    }

    /// Whether the window may close. If not, the editor asks about its unsaved work.
    pub fn may_close(&mut self) -> bool {
        let may_close = self.editor.as_mut().is_none_or(Editor::may_close);
        if !may_close {
            self.turn_to(Page::Edit);
        }
        may_close
    }

    /// Has every page spell in an alphabet that the editor has saved.
    fn use_alphabet(&mut self, file: PathBuf) -> Result<()> {
        let speller = Speller::new(Alphabet::open(&file, self.desk.speller.alphabet().rig.clone())?);
        self.spelling = Spelling::new(&speller, self.spelling.text.clone(), self.desk.settings.style)?;
        (self.desk.stage, self.desk.speller, self.names.alphabet, self.learn) =
            (Stage::new(&speller), speller, file, None);
        // A list holds its words as the signs of the table that it was read for.
        self.practice = Practice::new(&self.desk, self.practice.plan, self.practice.way, None);
        self.gpu.iter().for_each(|(gpu, model)| self.desk.thumbnails = Thumbnails::new(gpu, model.clone()));
        Ok(())
    }

    /// Stops any export, and lets go of the adapter.
    pub fn close(&mut self) {
        (self.export, self.desk.thumbnails, self.gpu) = (ExportDialog::default(), Thumbnails::default(), None);
        self.editor = None;
    }

    /// Opens a file that was dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        if store::has_extension(path, "json") {
            self.turn_to(Page::Edit);
        }
        if let Some(editor) = self.editing() {
            return editor.open(path);
        }
        self.practice.open_list(path, &self.desk);
        self.shows_panel = Some(true);
        self.turn_to(Page::Practise);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Staged> {
        let context = ui.ctx().clone();
        let mut taken = self.keys(&context);
        // A quiz has the screen to itself.
        let is_quiz = self.page == Page::Practise && self.practice.way == DrillMode::Quiz;
        if std::mem::replace(&mut self.was_quiz, is_quiz) != is_quiz {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(is_quiz));
            self.shows_panel = is_quiz.then_some(false);
        }
        let shows_panel = self.shows_panel.unwrap_or(ui.available_width() > 2.8 * PANEL_WIDTH);
        Panel::top("pages").frame(theme::bar()).show(ui, |ui| self.bar(ui, shows_panel, &mut taken));
        if shows_panel && self.page != Page::Edit {
            let panel = Panel::right("settings").frame(theme::panel()).exact_size(PANEL_WIDTH).resizable(false);
            panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.panel(ui, &mut taken)));
        }
        let desk = &mut self.desk;
        let staged = match self.page {
            Page::Spell => Some(self.spelling.show(ui, &mut desk.stage, &mut desk.settings, &mut taken)),
            Page::Learn => self.learn.get_or_insert_with(|| Learn::new(desk)).show(ui, desk, &mut taken),
            Page::Practise => Some(self.practice.show(ui, desk, &mut taken)),
            Page::Progress => {
                self.progress.show(ui, desk);
                None
            }
            Page::Edit => {
                self.editor.iter_mut().for_each(|editor| editor.show(ui, &mut desk.settings));
                None
            }
        };
        if let Some(file) = self.editor.as_mut().and_then(Editor::saved_alphabet) {
            self.notice =
                self.use_alphabet(file).err().map(|error| format!("The other pages keep the old alphabet. {error}"));
        }
        if let Some(list) = self.learn.as_mut().and_then(|learn| learn.to_practise.take()) {
            self.practice.use_list(Some(list));
            taken.push(Action::Page(Page::Practise));
        }
        taken.into_iter().for_each(|action| self.act(&context, action, shows_panel));
        self.dialogs(&context);
        theme::follow(&context, self.desk.settings.appearance.background);
        if !context.input(|input| input.pointer.any_down()) {
            self.remember();
        }
        staged
    }

    /// The field that typing goes to, whatever was clicked last.
    fn typing_field(&self) -> Option<Id> {
        match self.page {
            Page::Spell if !self.export.is_open => Some(Spelling::text_id()),
            Page::Practise if self.practice.takes_typing() => Some(Practice::answer_id()),
            _ => None,
        }
    }

    fn keys(&mut self, context: &Context) -> Vec<Action> {
        let focused = context.memory(|memory| memory.focused());
        if let Some(field) = self.typing_field().filter(|_| focused.is_none() && !egui::Popup::is_any_open(context)) {
            context.memory_mut(|memory| memory.request_focus(field));
        }
        if context.input(|input| input.key_pressed(Key::Escape))
            && !std::mem::take(&mut self.shows_help)
            && !self.export.is_open
        {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        }
        // Enter is left to a button that has the focus, and the editor has keys of its own.
        let takes_enter =
            focused.is_none_or(|id| [Spelling::text_id(), Practice::answer_id(), Stage::id()].contains(&id));
        Action::pressed(context, |action| match action {
            Action::Page(_) | Action::FullScreen | Action::Dark => true,
            _ => self.page != Page::Edit && (takes_enter || action != Action::Enter),
        })
    }

    fn turn_to(&mut self, page: Page) {
        if page == Page::Edit
            && self.editor.is_none()
            && let Err(error) = self.open_editor(None)
        {
            self.notice = Some(error.to_string());
            return;
        }
        self.page = page;
        self.export.is_open = false;
        if page == Page::Progress {
            self.desk.learner.reload();
        }
    }

    fn act(&mut self, context: &Context, action: Action, shows_panel: bool) {
        let speed = if self.page == Page::Practise {
            &mut self.practice.plan.speed
        } else {
            &mut self.desk.settings.style.speed
        };
        match action {
            Action::Page(page) => self.turn_to(page),
            Action::Slower => *speed = transport::slower(*speed),
            Action::Faster => *speed = transport::faster(*speed),
            Action::Export if self.page == Page::Spell => self.export.open(&self.spelling.text),
            Action::Panel => self.shows_panel = Some(!shows_panel),
            Action::Help => self.shows_help ^= true,
            Action::FocusText => {
                _ = self.typing_field().inspect(|&field| context.memory_mut(|memory| memory.request_focus(field)))
            }
            Action::FocusHand => context.memory_mut(|memory| memory.request_focus(Stage::id())),
            Action::FullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(
                context.input(|input| input.viewport().fullscreen != Some(true)),
            )),
            _ => settings_panel::apply(context, &mut self.desk.settings, action),
        }
        context.request_repaint();
    }

    fn dialogs(&mut self, context: &Context) {
        let (Desk { speller, settings, .. }, time) = (&self.desk, self.spelling.playback.player.time());
        let (subject, gpu) = (Subject::Text(speller, &self.spelling.text), self.gpu.as_ref().map(|(gpu, _)| gpu));
        self.export.show(context, Sight { subject, settings, time, gpu });
        actions::help(context, &mut self.shows_help);
    }

    fn remember(&mut self) {
        let choices =
            Choices { settings: self.desk.settings, plan: self.practice.plan, learner: self.desk.learner.name.clone() };
        self.notice = self.memory.keep(&choices).err().map(|error| error.to_string()).or(self.notice.take());
    }

    fn bar(&mut self, ui: &mut Ui, shows_panel: bool, taken: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            for page in [Page::Spell, Page::Learn, Page::Practise, Page::Progress, Page::Edit] {
                Action::Page(page).button(ui, Button::selectable(self.page == page, format!("{page:?}")), taken);
            }
            if let Some(editor) = self.editing() {
                ui.separator();
                return editor.menus(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Action::Panel.button(ui, Button::selectable(shows_panel, "Settings"), taken);
                if ui.available_width() > 230.0 {
                    Action::FullScreen.button(ui, Button::selectable(false, "Full screen"), taken);
                    Action::Help.button(ui, Button::selectable(self.shows_help, "Shortcuts"), taken);
                }
            });
        });
        let of_progress =
            self.desk.learner.notices.iter().filter(|_| matches!(self.page, Page::Practise | Page::Progress));
        for notice in self.notice.iter().chain(of_progress).take(4) {
            ui.label(RichText::new(notice).small().color(ui.visuals().warn_fg_color));
        }
    }

    fn panel(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing = egui::vec2(5.0, 5.0);
        ui.spacing_mut().button_padding.x = 8.0;
        match self.page {
            Page::Spell | Page::Learn => transport::speed(ui, &mut self.desk.settings.style.speed),
            Page::Practise => self.practice.options(ui, &mut self.desk, taken),
            Page::Progress => _ = self.desk.learner.picker(ui),
            Page::Edit => {}
        }
        ui.separator();
        settings_panel::show(ui, &mut self.desk.settings, taken);
        let alphabet = self.desk.speller.alphabet();
        ui.label(
            RichText::new(format!("{}. Fingerspelling, not translation. {}", alphabet.name, alphabet.review))
                .small()
                .weak(),
        );
    }
}
