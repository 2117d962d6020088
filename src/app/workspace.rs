//! Everything in the window, apart from the window itself: its pages, and what they share.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use egui::{Align, Button, Context, Id, Key, Layout, Panel, RichText, ScrollArea, Ui, ViewportCommand};

use super::actions::{self, Action};
use super::edit::Editor;
use super::export_dialog::{ExportDialog, Source, Subject};
use super::learner_picker::LearnerPicker;
use super::lookahead::Lookahead;
use super::progress_page::ProgressPage;
use super::spell_page::SpellPage;
use super::stage::{Stage, Staged};
use super::thumbnails::Thumbnails;
use super::{learn_page, practice, settings_panel, theme, transport};
use crate::alphabet::Alphabet;
use crate::animation::AssetNames;
use crate::controller::{Choices, Command, Controller, Conventions, Drill, DrillMode, DrillRequest, Page, Setup};
use crate::diagnostic::Result;
use crate::editor::Work;
use crate::render::{Gpu, Model};
use crate::spell::Speller;
use crate::store::{self, Folder, MemoryStorage, Storage};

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
    pub drill: DrillRequest,
    /// What is wrong with the stored settings.
    pub notice: Option<String>,
}

pub fn storage(data_folder: Option<&Path>) -> Rc<dyn Storage> {
    const NOWHERE: &str = "There is no home folder, so progress lasts only until the window closes. FINGERSPELL_DATA names a folder for it.";
    match data_folder {
        Some(folder) => Rc::new(Folder(folder.into())),
        None => Rc::new(MemoryStorage::with_warning(NOWHERE)),
    }
}

pub struct Workspace {
    pub controller: Controller,
    pub spell_page: SpellPage,
    /// Made when it is first opened.
    pub editor: Option<Editor>,
    names: AssetNames,
    data_folder: Option<PathBuf>,
    stage: Stage,
    thumbnails: Thumbnails,
    lookahead: Lookahead,
    learner_picker: LearnerPicker,
    drill_options: practice::OptionsPanel,
    progress_page: ProgressPage,
    export: ExportDialog,
    /// The window's adapter and its hand, for exports and the editor to share.
    gpu: Option<(Gpu, Model)>,
    notice: Option<String>,
    /// Why the settings are not being saved.
    settings_notice: Option<String>,
    /// Until the user chooses, the panel shows if there is room for it.
    shows_panel: Option<bool>,
    shows_help: bool,
    was_quiz: bool,
}

impl Workspace {
    pub fn new(opening: Opening) -> Result<Self> {
        let Opening { speller, choices, data_folder, .. } = opening;
        let (conventions, storage) = (Conventions::WINDOW, storage(data_folder.as_deref()));
        conventions.check_text(&choices.text)?;
        let clock = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let mut workspace = Self {
            spell_page: SpellPage { text: choices.text.to_string() },
            controller: Controller::new(Setup {
                conventions,
                speller,
                choices,
                storage,
                clock,
                seed: fastrand::u64(..),
            }),
            editor: None,
            names: opening.names,
            data_folder,
            stage: Stage::default(),
            thumbnails: Thumbnails::default(),
            lookahead: Lookahead::default(),
            learner_picker: LearnerPicker::default(),
            drill_options: practice::OptionsPanel::default(),
            progress_page: ProgressPage::default(),
            export: ExportDialog::default(),
            gpu: None,
            notice: None,
            settings_notice: opening.notice,
            shows_panel: None,
            shows_help: false,
            was_quiz: false,
        };
        if opening.page == Page::Edit {
            workspace.open_editor(opening.work)?;
        }
        let controller = &mut workspace.controller;
        controller.request_drill(opening.drill);
        controller.start(opening.page);
        Ok(workspace)
    }

    /// Takes the adapter that the window draws with. Pictures made for an earlier one are dropped.
    pub fn attach(&mut self, gpu: &Gpu, model: &Model) {
        self.gpu = Some((gpu.clone(), model.clone()));
        self.forget_pictures();
        self.editor.iter_mut().for_each(|editor| editor.attach(gpu, model));
    }

    fn forget_pictures(&mut self) {
        self.stage = Stage::default();
        self.thumbnails = self.gpu.as_ref().map(|(gpu, model)| Thumbnails::new(gpu, model.clone())).unwrap_or_default();
    }

    fn open_editor(&mut self, work: Option<Work>) -> Result<()> {
        let names = AssetNames { hand: self.controller.choices().style.hand, ..self.names.clone() };
        let editor = Editor::new(self.controller.speller(), &names, work, self.data_folder.as_deref())?;
        let editor = self.editor.insert(editor);
        self.gpu.iter().for_each(|(gpu, model)| editor.attach(gpu, model));
        Ok(())
    }

    /// The editor, while its page is shown.
    pub fn editing(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut().filter(|_| self.controller.page() == Page::Edit)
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
        let alphabet = Alphabet::open(&file, self.controller.speller().alphabet().rig.clone())?;
        self.controller.use_speller(Speller::new(alphabet));
        self.names.alphabet = file;
        self.forget_pictures();
        Ok(())
    }

    /// Stops any export, and lets go of the adapter.
    pub fn close(&mut self) {
        (self.export, self.gpu, self.editor) = (ExportDialog::default(), None, None);
        self.forget_pictures();
    }

    /// Opens a file that was dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        if store::has_extension(path, "json") {
            self.turn_to(Page::Edit);
        }
        if let Some(editor) = self.editing() {
            return editor.open(path);
        }
        practice::open_list(&mut self.controller, path);
        self.shows_panel = Some(true);
        self.turn_to(Page::Practise);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Staged> {
        let (context, page, now) = (ui.ctx().clone(), self.controller.page(), ui.input(|input| input.time));
        let mut taken = self.keys(&context);
        self.controller.advance(now);
        // A quiz has the screen to itself.
        let is_quiz = page == Page::Practise && self.controller.choices().drill_mode == DrillMode::Quiz;
        if std::mem::replace(&mut self.was_quiz, is_quiz) != is_quiz {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(is_quiz));
            self.shows_panel = is_quiz.then_some(false);
        }
        let shows_panel = self.shows_panel.unwrap_or(ui.available_width() > 2.8 * PANEL_WIDTH);
        Panel::top("pages").frame(theme::bar()).show(ui, |ui| self.bar(ui, shows_panel, &mut taken));
        if shows_panel && page != Page::Edit {
            let panel = Panel::right("settings").frame(theme::panel()).exact_size(PANEL_WIDTH).resizable(false);
            panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.panel(ui, &mut taken)));
        }
        let is_scrubbing = self.page(ui, &mut taken);
        taken.into_iter().for_each(|action| self.act(&context, action, shows_panel));
        if let Some(file) = self.editor.as_mut().and_then(Editor::saved_alphabet) {
            self.notice =
                self.use_alphabet(file).err().map(|error| format!("The other pages keep the old alphabet. {error}"));
        }
        let staged = is_scrubbing.map(|is_scrubbing| {
            self.controller.advance(now).inspect(|&due| self.lookahead.prepare(ui, self.controller.player(), due));
            self.stage.show(ui, &mut self.controller, is_scrubbing)
        });
        self.dialogs(&context);
        theme::follow(&context, self.controller.choices().appearance().background);
        if !context.input(|input| input.pointer.any_down()) {
            let saved = self.controller.remember();
            self.settings_notice =
                saved.map_or(self.settings_notice.take(), |saved| saved.err().map(|error| error.to_string()));
        }
        staged
    }

    /// Shows the page's own widgets. If it has the hand too, returns whether that is being scrubbed.
    fn page(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) -> Option<bool> {
        let (controller, thumbnails) = (&mut self.controller, &mut self.thumbnails);
        let (commands, has_hand) = match controller.page() {
            Page::Spell => return Some(self.spell_page.show(ui, controller, taken)),
            Page::Learn => learn_page::show(ui, controller, thumbnails, taken),
            Page::Practise if controller.own_words().is_under_review => {
                (practice::review(ui, controller, taken), false)
            }
            Page::Practise => (Vec::from_iter(practice::show(ui, controller, thumbnails, taken)), true),
            Page::Progress => {
                self.progress_page.show(ui, controller, thumbnails);
                return None;
            }
            Page::Edit => {
                self.editor.iter_mut().for_each(|editor| editor.show(ui, controller.choices()));
                return None;
            }
        };
        for command in commands {
            controller.send(command);
            ui.ctx().request_repaint();
        }
        has_hand.then_some(false)
    }

    /// The field that typing goes to, whatever was clicked last.
    fn typing_field(&self) -> Option<Id> {
        match self.controller.page() {
            Page::Spell if !self.export.is_open => Some(SpellPage::text_id()),
            Page::Practise if self.controller.drill().is_some_and(Drill::takes_typing) => Some(practice::answer_id()),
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
            focused.is_none_or(|id| [SpellPage::text_id(), practice::answer_id(), Stage::id()].contains(&id));
        Action::pressed(context, |action| match action {
            Action::Page(_) | Action::FullScreen | Action::Dark => true,
            _ => self.controller.page() != Page::Edit && (takes_enter || action != Action::Enter),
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
        self.export.is_open = false;
        self.controller.send(Command::TurnTo(page));
    }

    fn act(&mut self, context: &Context, action: Action, shows_panel: bool) {
        match action {
            _ if let Some(command) = action.command() => self.controller.send(command),
            Action::Page(page) => self.turn_to(page),
            Action::Export if self.controller.page() == Page::Spell => self.export.open(&self.spell_page.text),
            Action::CopyCamera => context.copy_text(self.controller.choices().camera_flags()),
            Action::Panel => self.shows_panel = Some(!shows_panel),
            Action::Help => self.shows_help ^= true,
            Action::FocusText => {
                _ = self.typing_field().inspect(|&field| context.memory_mut(|memory| memory.request_focus(field)))
            }
            Action::FocusHand => context.memory_mut(|memory| memory.request_focus(Stage::id())),
            Action::FullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(
                context.input(|input| input.viewport().fullscreen != Some(true)),
            )),
            _ => self.controller.edit(|choices| settings_panel::step(choices, action)),
        }
        context.request_repaint();
    }

    fn dialogs(&mut self, context: &Context) {
        let (controller, gpu) = (&self.controller, self.gpu.as_ref().map(|(gpu, _)| gpu));
        let subject = Subject::Text(controller.speller(), &self.spell_page.text);
        self.export
            .show(context, Source { subject, choices: controller.choices(), time: controller.player().time(), gpu });
        actions::help(context, &mut self.shows_help);
    }

    fn bar(&mut self, ui: &mut Ui, shows_panel: bool, taken: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            for page in [Page::Spell, Page::Learn, Page::Practise, Page::Progress, Page::Edit] {
                Action::Page(page).button(
                    ui,
                    Button::selectable(self.controller.page() == page, format!("{page:?}")),
                    taken,
                );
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
        let of_progress = self
            .controller
            .learner()
            .notices()
            .filter(|_| matches!(self.controller.page(), Page::Practise | Page::Progress));
        for notice in self.notice.iter().chain(&self.settings_notice).chain(of_progress).take(4) {
            ui.label(RichText::new(notice).small().color(ui.visuals().warn_fg_color));
        }
    }

    fn panel(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing = egui::vec2(5.0, 5.0);
        ui.spacing_mut().button_padding.x = 8.0;
        let controller = &mut self.controller;
        if matches!(controller.page(), Page::Practise | Page::Progress) {
            self.learner_picker.show(ui, controller);
        } else {
            controller.edit(|choices| transport::speed(ui, &mut choices.style.speed));
        }
        if controller.page() == Page::Practise {
            self.drill_options.show(ui, controller, taken);
        }
        ui.separator();
        controller.edit(|choices| settings_panel::show(ui, choices, taken));
        let table = controller.table();
        ui.label(
            RichText::new(format!("{}. Fingerspelling, not translation. {}", table.name, table.review)).small().weak(),
        );
    }
}
