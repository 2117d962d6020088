//! The editor's page: an outliner, a 3D view, an inspector and a timeline, for signs or for clips.

mod canvas;
mod clip_panel;
mod commands;
mod dialogs;
mod dispatch;
mod drag_benchmark;
mod fault_list;
mod files;
mod gizmo;
mod inspector;
mod menus;
mod outliner;
mod overlay;
mod picking;
mod sign_keys;
mod sign_panel;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;
mod view;
mod widgets;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use drag_benchmark::DragBenchmark;
use egui::{Context, Panel, ScrollArea, Ui};

use self::commands::Command;
use self::fault_list::FaultList;
use self::files::Files;
use self::outliner::Outliner;
use self::sign_keys::SignKeys;
use self::sign_panel::SignChooser;
use self::timeline::Timeline;
use self::view::{Aids, Showing, Taken, View};
use super::export_dialog::{ExportDialog, Source, Subject};
use super::screen::Drawn;
use super::theme;
use crate::animation::{AssetNames, Assets};
use crate::clip::Clip;
use crate::controller::Choices;
use crate::diagnostic::Result;
use crate::editor::{ClipWork, Copied, Poser, SignWork, Work};
use crate::motion::HandPose;
use crate::render::{Gpu, Model};
use crate::rig::HandRole;
use crate::spell::Speller;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Signs,
    Clips,
}

/// The two documents, of which one is shown.
pub struct Works {
    pub signs: SignWork,
    pub clips: ClipWork,
    pub mode: Mode,
}

impl Works {
    fn of(&mut self, mode: Mode) -> &mut dyn Poser {
        if mode == Mode::Signs { &mut self.signs } else { &mut self.clips }
    }

    fn shown(&mut self) -> &mut dyn Poser {
        self.of(self.mode)
    }

    fn take(&mut self, work: Work) {
        match work {
            Work::Signs(signs) => (self.signs, self.mode) = (*signs, Mode::Signs),
            Work::Clips(clips) => (self.clips, self.mode) = (*clips, Mode::Clips),
        }
    }
}

pub struct Editor {
    works: Works,
    /// What is seen of each mode's figure.
    panes: [Pane; 2],
    files: Files,
    chooser: SignChooser,
    sign_keys: SignKeys,
    faults: FaultList,
    timeline: Timeline,
    export: ExportDialog,
    gpu: Option<Gpu>,
    /// The window's own hand, which need not be grown again.
    model: Option<Model>,
    /// How the last thing that the user asked for went, if there is anything to say.
    outcome: Option<Result<String>>,
    taken: Vec<Command>,
    copied: Option<Copied>,
    shows_help: bool,
}

struct Pane {
    view: View,
    aids: Aids,
    outliner: Outliner,
    /// The selected node.
    selected: Option<usize>,
}

impl Pane {
    fn new(poser: &dyn Poser) -> Self {
        Self {
            view: View::new(poser),
            aids: Aids::for_figure(poser.figure()),
            outliner: Outliner::new(poser.figure()),
            selected: None,
        }
    }
}

impl Editor {
    /// It starts on the window's alphabet and an empty clip for its hand, unless a `work` takes the place of one.
    pub fn new(speller: &Speller, names: &AssetNames, work: Option<Work>, data_folder: Option<&Path>) -> Result<Self> {
        let rig = &speller.alphabet().rig;
        let clips = ClipWork::blank(Assets::of_speller(names.clone(), speller).into())?;
        let mode = if rig.character.is_some() { Mode::Clips } else { Mode::Signs };
        let mut works = Works { signs: SignWork::open(&names.alphabet, rig)?, clips, mode };
        work.into_iter().for_each(|work| works.take(work));
        Ok(Self {
            panes: [Pane::new(&works.signs), Pane::new(&works.clips)],
            files: Files::new(speller, names, data_folder),
            works,
            chooser: SignChooser::default(),
            sign_keys: SignKeys::default(),
            faults: FaultList::default(),
            timeline: Timeline::default(),
            export: ExportDialog::default(),
            gpu: None,
            model: None,
            outcome: None,
            taken: Vec::new(),
            copied: None,
            shows_help: false,
        })
    }

    pub fn attach(&mut self, gpu: &Gpu, model: &Model) {
        (self.gpu, self.model) = (Some(gpu.clone()), Some(model.clone()));
    }

    /// Gives back the adapter's memory, while another page is shown.
    pub fn release(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.view.release());
    }

    /// Opens a file, once any work that it would replace is saved or given up.
    pub fn open(&mut self, file: &Path) {
        self.outcome = self.files.open(&mut self.works, file).err().map(Err);
    }

    /// Whether the window may close. If not, it asks about the unsaved work.
    pub fn may_close(&mut self) -> bool {
        self.files.quit(&mut self.works);
        self.files.has_quit
    }

    pub fn has_quit(&self) -> bool {
        self.files.has_quit
    }

    /// Gives the file once, after an alphabet is saved in it.
    pub fn saved_alphabet(&mut self) -> Option<PathBuf> {
        self.files.saved_alphabet.take()
    }

    pub fn show(&mut self, ui: &mut Ui, choices: &Choices) {
        let context = ui.ctx().clone();
        if context.input(|input| input.pointer.any_pressed()) {
            self.works.shown().settle();
        }
        if !self.files.is_asking() && !self.faults.is_asking() && !self.export.is_open {
            self.taken.extend(Command::pressed(&context));
        }
        self.act(&context);
        widgets::compact(ui.style_mut());
        Panel::top("toolbar").frame(theme::bar()).show(ui, |ui| self.toolbar(ui));

        let mode = self.works.mode;
        let (pane, works) = (&mut self.panes[mode as usize], &mut self.works);
        if !Arc::ptr_eq(pane.view.figure(), works.shown().figure()) {
            *pane = Pane::new(works.shown());
        }
        let (width, mut outcome) = (ui.available_width(), None);
        let side = |panel: Panel, usual: f32| {
            panel.frame(theme::bar()).default_size(usual).size_range(120.0..=(0.36 * width).max(120.0))
        };
        side(Panel::right("inspector"), 300.0).show(ui, |ui| {
            // Scrolling sideways too keeps a wide row from widening the panel.
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                // These come first, where they stay put whatever is selected.
                outcome = match mode {
                    Mode::Signs => self.chooser.show(ui, &mut works.signs),
                    Mode::Clips => clip_panel::adding(ui, &mut works.clips),
                }
                .err();
                ui.separator();
                inspector::show(ui, works.shown(), &mut pane.selected);
                outcome = match mode {
                    Mode::Signs => sign_panel::show(ui, &mut works.signs),
                    Mode::Clips => clip_panel::show(ui, &mut works.clips, pane.view.joint_of(pane.selected)),
                }
                .err()
                .or(outcome.take());
            });
        });
        let mut passing = None;
        match mode {
            Mode::Signs => Panel::bottom("sign keys").frame(theme::bar()).show(ui, |ui| {
                outcome = self.sign_keys.show(ui, &mut works.signs, &choices.style).err().or(outcome.take());
                passing = self.sign_keys.pose(ui, &works.signs);
            }),
            Mode::Clips => {
                let tallest = (0.6 * ui.available_height()).max(90.0);
                Panel::bottom("timeline")
                    .frame(theme::bar())
                    .resizable(true)
                    .default_size(190.0)
                    .size_range(90.0..=tallest)
                    .show(ui, |ui| {
                        outcome = self
                            .timeline
                            .show(ui, &mut works.clips, &mut pane.selected, &mut self.taken)
                            .err()
                            .or(outcome.take());
                    })
            }
        };
        side(Panel::left("outliner"), 210.0).show(ui, |ui| pane.outliner.show(ui, works.shown(), &mut pane.selected));

        let is_playing = passing.is_some() || (mode == Mode::Clips && self.timeline.is_playing());
        let mirrored = if mode == Mode::Signs { choices.style.hand } else { works.clips.sampler.assets.names.hand };
        let hands = (mode == Mode::Signs).then(|| passing.clone().unwrap_or_else(|| works.signs.hands()));
        let role =
            if hands.as_ref().is_some_and(|hands| hands.base.is_some()) { works.signs.role } else { HandRole::Active };
        let showing = Showing {
            aids: pane.aids,
            appearance: choices.appearance(),
            hand: mirrored,
            sign: works.signs.focus.0,
            role,
            other: hands.and_then(|hands| hands.get(role.other()).cloned()),
            passing: passing.and_then(|pose| pose.get(role).map(HandPose::on_figure)),
            is_playing,
        };
        match pane.view.show(ui, works.shown(), &mut pane.selected, &showing) {
            Taken::Nothing => {}
            Taken::Figure => self.stop_playing(),
            Taken::OtherHand => works.signs.take_hand(role.other()),
        }
        let (pane, works) = (&mut self.panes[mode as usize], &mut self.works);
        if mode == Mode::Clips && pane.aids.paths {
            pane.view.trails(ui, &works.clips, pane.selected);
        }
        self.outcome = outcome.map(Err).or(self.outcome.take());
        let of_copy = self.files.copy_refusal.clone().map(Err);
        self.faults.show(ui, pane.view.rect(), works, of_copy.iter().chain(&self.outcome));
        self.dialogs(&context, choices);
        self.act(&context);
        if !context.input(|input| input.pointer.any_down()) {
            if !context.text_edit_focused() {
                self.works.shown().settle();
            }
            self.files.keep_copy(&self.works);
        }
    }

    fn stop_playing(&mut self) {
        self.sign_keys.stop();
        self.timeline.stop(&mut self.works.clips);
    }

    fn dialogs(&mut self, context: &Context, choices: &Choices) {
        self.outcome = self.files.show(context, &mut self.works).or(self.outcome.take());
        let (clips, floor) = (&self.works.clips, self.panes[Mode::Clips as usize].aids.floor);
        let (make, time) = (|| Clip::keyed(&clips.sampler), clips.frame / clips.animation().fps);
        self.export.show(
            context,
            Source { subject: Subject::Animation { make: &make, floor }, choices, time, gpu: self.gpu.as_ref() },
        );
        commands::help(context, &mut self.shows_help);
    }
}

impl Drawn for Editor {
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> Option<egui::Rect> {
        let drawn = self.panes[self.works.mode as usize].view.draw(gpu, self.model.as_ref(), encoder, texture);
        drawn.map_err(|error| self.outcome = Some(Err(error))).ok()?
    }
}
