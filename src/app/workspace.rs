//! Everything in the window, apart from the window itself: its pages, and what they share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Align, Button, Context, Id, Key, Layout, Panel, RichText, ScrollArea, Ui, ViewportCommand};

use super::actions::{self, Action};
use super::alphabet_picker::{self, AlphabetPicker};
use super::character_picker::{self, CharacterPicker};
use super::course_page::CoursePage;
use super::edit::Editor;
use super::export_dialog::{ExportDialog, Source, Subject};
use super::lookahead::Lookahead;
use super::progress_page::ProgressPage;
use super::spell_page::SpellPage;
use super::stage::{Stage, Staged};
use super::thumbnails::Thumbnails;
use super::{alphabet_page, exercise, layout, practice, settings_panel, theme};
use crate::alphabet::{Alphabet, AlphabetId};
use crate::animation::{AssetNames, RigName};
use crate::controller::{Choices, Command, Controller, Conventions, DrillMode, DrillRequest, Page, Setting, Setup};
use crate::diagnostic::Result;
use crate::editor::Work;
use crate::lesson::Clock;
use crate::render::{Gpu, Model};
use crate::spell::Speller;
use crate::store::{self, Folder, MemoryStorage, Storage};

const TABS: [(Page, &str, &str); 6] = [
    (Page::Spell, "✋", "Spell"),
    (Page::Course, "🎓", "Learn"),
    (Page::Alphabet, "📖", "Alphabet"),
    (Page::Practice, "🎯", "Practice"),
    (Page::Progress, "📈", "Progress"),
    (Page::Edit, "✏", "Edit"),
];

/// What the window opens on.
pub struct Opening {
    pub speller: Speller,
    /// The names of the speller's rig and alphabet.
    pub names: AssetNames,
    /// The user's own table and its file, if another alphabet is in use.
    pub own_table: Option<(Speller, PathBuf)>,
    /// What the editor opens on.
    pub work: Option<Work>,
    pub choices: Choices,
    /// Where progress and settings are kept, if anywhere.
    pub data_folder: Option<PathBuf>,
    pub page: Page,
    pub drill: DrillRequest,
    /// What is wrong with the stored settings, or with the table that they name.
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
    /// Where each alphabet that has been opened came from, unless it was chosen from the list.
    table_files: HashMap<AlphabetId, PathBuf>,
    picker: AlphabetPicker,
    characters: CharacterPicker,
    data_folder: Option<PathBuf>,
    stage: Stage,
    thumbnails: Thumbnails,
    lookahead: Lookahead,
    course_page: CoursePage,
    drill_options: practice::OptionsPanel,
    progress_page: ProgressPage,
    export: ExportDialog,
    /// The window's adapter and its hand, for exports and the editor to share.
    gpu: Option<(Gpu, Model)>,
    notice: Option<String>,
    /// Why the settings are not being saved.
    settings_notice: Option<String>,
    shows_settings: bool,
    shows_help: bool,
    was_quiz: bool,
}

impl Workspace {
    pub fn new(opening: Opening) -> Result<Self> {
        let Opening { speller, choices, data_folder, .. } = opening;
        let (conventions, storage) = (Conventions::WINDOW, storage(data_folder.as_deref()));
        conventions.check_text(&choices.text)?;
        let mut workspace = Self {
            spell_page: SpellPage::new(&choices.text),
            table_files: [(speller.table().id.clone(), opening.names.alphabet.clone())].into(),
            picker: AlphabetPicker::default(),
            characters: CharacterPicker::default(),
            controller: Controller::new(Setup {
                conventions,
                speller,
                choices,
                storage,
                clock: Clock::SYSTEM,
                seed: fastrand::u64(..),
            }),
            editor: None,
            names: opening.names,
            data_folder,
            stage: Stage::default(),
            thumbnails: Thumbnails::default(),
            lookahead: Lookahead::default(),
            course_page: CoursePage::default(),
            drill_options: practice::OptionsPanel::default(),
            progress_page: ProgressPage::default(),
            export: ExportDialog::default(),
            gpu: None,
            notice: None,
            settings_notice: opening.notice,
            shows_settings: false,
            shows_help: false,
            was_quiz: false,
        };
        if let Some((speller, file)) = opening.own_table {
            workspace.table_files.insert(speller.table().id.clone(), file);
            workspace.controller.offer_speller(speller);
        }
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
        let Choices { alphabet, style, .. } = self.controller.choices();
        let alphabet = self.table_files.get(alphabet).cloned().unwrap_or_else(|| alphabet.as_str().into());
        let names = AssetNames { alphabet, hand: style.hand, ..self.names.clone() };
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

    /// Has every page spell in an alphabet, such as one that the editor has saved, and the next start too.
    fn use_alphabet(&mut self, file: PathBuf) -> Result<()> {
        let alphabet = Alphabet::open(&file, self.controller.speller().alphabet().rig.clone())?;
        self.controller.use_speller(Speller::new(alphabet));
        let remembered = (!Alphabet::is_built_in(&file)).then(|| std::path::absolute(&file).ok()).flatten();
        self.controller.edit(|choices| choices.table_file = remembered.unwrap_or_default().display().to_string());
        self.controller.keep_alphabet();
        self.table_files.insert(self.controller.choices().alphabet.clone(), file);
        self.forget_pictures();
        Ok(())
    }

    fn use_rig(&mut self, name: RigName) {
        match character_picker::open(&name, &mut self.controller) {
            Ok(warnings) => (self.notice, self.names.rig) = (warnings.into_iter().next(), name),
            Err(error) => self.notice = Some(error.to_string()),
        }
        self.forget_pictures();
    }

    /// Stops any export, and lets go of the adapter.
    pub fn close(&mut self) {
        (self.export, self.gpu, self.editor) = (ExportDialog::default(), None, None);
        self.forget_pictures();
    }

    /// Opens a file that was dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        if store::has_extension(path, "json") && self.controller.page() == Page::Progress {
            return self.progress_page.files.restore(&mut self.controller, path);
        }
        if store::has_extension(path, "json") {
            self.turn_to(Page::Edit);
        }
        if let Some(editor) = self.editing() {
            return editor.open(path);
        }
        if character_picker::is_character(path) {
            return self.use_rig(RigName::Hand(path.into(), None));
        }
        practice::open_list(&mut self.controller, path);
        self.turn_to(Page::Practice);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Staged> {
        let (context, page, now) = (ui.ctx().clone(), self.controller.page(), ui.input(|input| input.time));
        let mut taken = self.keys(&context);
        self.controller.advance(now);
        // A quiz has the screen to itself.
        let is_quiz = page == Page::Practice && self.controller.choices().drill_mode == DrillMode::Quiz;
        if std::mem::replace(&mut self.was_quiz, is_quiz) != is_quiz {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(is_quiz));
            self.shows_settings = false;
        }
        Panel::top("pages")
            .frame(theme::bar().fill(theme::Palette::of(ui).paper))
            .show(ui, |ui| self.bar(ui, &mut taken));
        if self.shows_settings && page != Page::Edit {
            self.settings(ui, &mut taken);
        }
        self.editor.iter_mut().filter(|_| page != Page::Edit).for_each(Editor::release);
        let is_scrubbing = self.page(ui, &mut taken);
        taken.into_iter().for_each(|action| self.act(&context, action));
        let (stage, before) = (ui.available_rect_before_wrap(), self.controller.page());
        if let Some(file) = self.editor.as_mut().and_then(Editor::saved_alphabet) {
            self.notice =
                self.use_alphabet(file).err().map(|error| format!("The other pages keep the old alphabet. {error}"));
        }
        let staged = is_scrubbing.map(|is_scrubbing| {
            self.controller.advance(now).inspect(|&due| self.lookahead.prepare(ui, self.controller.player(), due));
            self.stage.show(ui, &mut self.controller, is_scrubbing)
        });
        match SpellPage::welcome(ui, stage, &self.controller).filter(|_| before == page) {
            Some(Page::Spell) => self.controller.send(Command::EndWelcome),
            Some(page) => {
                self.drill_options.is_teaching = page == Page::Practice;
                self.turn_to(page);
            }
            None => {}
        }
        self.dialogs(&context);
        // A command may have changed what was just laid out.
        context
            .input(|input| input.pointer.any_click() || !input.keys_down.is_empty())
            .then(|| context.request_repaint());
        // The editor's panels need all the room that there is.
        if page == Page::Edit {
            theme::unscale(&context)
        } else {
            theme::scale_to_window(&context)
        }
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
            Page::Course => return Some(self.course_page.show(ui, controller, thumbnails, taken)),
            Page::Alphabet => alphabet_page::show(ui, controller, thumbnails, taken),
            Page::Practice if controller.own_words().is_under_review => {
                (practice::review(ui, controller, taken), false)
            }
            Page::Practice => return Some(practice::show(ui, controller, &mut self.drill_options, thumbnails, taken)),
            Page::Progress => {
                self.progress_page.show(ui, controller, thumbnails);
                return None;
            }
            Page::Make | Page::Teach | Page::Assignment => return None,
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
            _ if self.controller.takes_typing() => Some(exercise::answer_id()),
            Page::Course if self.controller.exercise().is_none() && self.controller.path().is_none() => {
                Some(CoursePage::name_id())
            }
            _ => None,
        }
    }

    fn keys(&mut self, context: &Context) -> Vec<Action> {
        if self.picker.is_open() {
            return Action::pressed(context, |action| matches!(action, Action::Page(_)));
        }
        let focused = context.memory(|memory| memory.focused());
        if let Some(field) = self.typing_field().filter(|_| focused.is_none() && !egui::Popup::is_any_open(context)) {
            context.memory_mut(|memory| memory.request_focus(field));
        }
        if context.input(|input| input.key_pressed(Key::Escape))
            && !std::mem::take(&mut self.shows_help)
            && !self.export.is_open
            && !std::mem::take(&mut self.shows_settings)
        {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        }
        // Enter is left to a button that has the focus, and the editor has keys of its own.
        let takes_enter =
            focused.is_none_or(|id| [SpellPage::text_id(), exercise::answer_id(), Stage::id()].contains(&id));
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
        (self.export.is_open, self.picker) = (false, AlphabetPicker::default());
        self.controller.send(Command::TurnTo(page));
    }

    fn act(&mut self, context: &Context, action: Action) {
        match action {
            _ if let Some(command) = action.command() => self.controller.send(command),
            Action::Page(page) => self.turn_to(page),
            Action::Export if self.controller.page() == Page::Spell => self.export.open(&self.spell_page.text),
            Action::CopyCamera => context.copy_text(self.controller.camera_flags()),
            Action::Panel => self.shows_settings ^= true,
            Action::LookAlikes => {
                let is_open = self.controller.page() == Page::Alphabet && self.controller.study().group.is_some();
                self.turn_to(Page::Alphabet);
                self.controller.send(Command::Set(Setting::Compare, String::new()));
                self.controller.send(Command::OpenGroup((!is_open).then(|| self.controller.nearest_group())));
            }
            Action::ChooseAlphabet => self.picker.open(Setting::Alphabet),
            Action::CompareAlphabets => {
                self.turn_to(Page::Alphabet);
                self.picker.open(Setting::Compare);
            }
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
        self.picker.show(context, &mut self.controller);
        let (controller, gpu) = (&self.controller, self.gpu.as_ref().map(|(gpu, _)| gpu));
        let subject = Subject::Text(controller.speller(), &self.spell_page.text);
        self.export
            .show(context, Source { subject, choices: controller.choices(), time: controller.player().time(), gpu });
        actions::help(context, &mut self.shows_help);
    }

    fn bar(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let (is_editing, width) = (self.controller.page() == Page::Edit, ui.available_width());
        ui.horizontal(|ui| {
            let tab = |ui: &mut Ui, action: Action, [icon, name]: [&str; 2], is_chosen: bool| {
                let text = match width {
                    _ if width > 900.0 && (width > 1100.0 || !is_editing) => format!("{icon}  {name}"),
                    _ if is_chosen => name.into(),
                    _ => icon.into(),
                };
                action
                    .explain(ui.add(Button::selectable(is_chosen, text)))
                    .accessible_name(name)
                    .clicked()
                    .then_some(action)
            };
            for (page, icon, name) in TABS {
                taken.extend(tab(ui, Action::Page(page), [icon, name], self.controller.page() == page));
            }
            if let Some(editor) = self.editing() {
                ui.separator();
                return editor.menus(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                taken.extend(tab(ui, Action::Panel, ["⚙", "Settings"], self.shows_settings));
                taken.extend(alphabet_picker::button(ui, &self.controller).clicked().then_some(Action::ChooseAlphabet));
            });
        });
        let of_progress = self
            .controller
            .learner()
            .notices()
            .filter(|_| matches!(self.controller.page(), Page::Course | Page::Practice | Page::Progress));
        for notice in self.notice.iter().chain(&self.settings_notice).chain(of_progress).take(4) {
            ui.label(RichText::new(notice).small().color(ui.visuals().warn_fg_color));
        }
    }

    /// It lies over the page, so the hand stays where it is.
    fn settings(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let (room, frame) = (ui.available_rect_before_wrap(), theme::sheet(ui).stroke(ui.visuals().window_stroke));
        let place = room.with_min_x(room.right() - layout::side_width(ui).max(280.0));
        let mut built_in = None;
        let contents = |ui: &mut Ui| {
            let offered = (self.controller.has_tone(), self.controller.has_figure());
            self.controller.edit(|choices| settings_panel::show(ui, choices, offered, taken));
            self.characters.show(ui, &self.controller).into_iter().for_each(|name| self.use_rig(name));
            let table = self.controller.table();
            if !self.controller.choices().table_file.is_empty() {
                ui.weak(format!("The window has your own table, {}.", self.controller.choices().table_file));
                let file = Path::new(&self.controller.choices().table_file);
                let is_that = |own: &PathBuf| std::path::absolute(own).is_ok_and(|own| own == file);
                let id = self.table_files.iter().find(|(_, own)| is_that(own)).map_or(&table.id, |(id, _)| id);
                let usual = if id.built_in().is_some() { id.clone() } else { Choices::default().alphabet };
                built_in = ui.button("Use the built-in signs").clicked().then(|| usual.to_string());
            }
            ui.label(
                RichText::new(format!("{}. Fingerspelling, not translation. {}", table.name, table.review))
                    .small()
                    .weak(),
            );
        };
        egui::Area::new(Id::unique("settings")).fixed_pos(place.min).fade_in(false).show(ui.ctx(), |ui| {
            frame.show(ui, |ui| {
                let size = (place.size() - frame.total_margin().sum()).max(egui::Vec2::ZERO);
                ui.set_width(size.x);
                ui.set_height(size.y);
                ScrollArea::vertical().auto_shrink(false).show(ui, contents);
            });
        });
        if let Some(name) = built_in {
            self.notice = self.use_alphabet(name.into()).err().map(|error| error.to_string());
        }
    }
}
