//! The course: beginning it, its path, and a lesson.

use egui::{Align, Button, Id, Key, Layout, RichText, Ui, vec2};

use super::actions::Action;
use super::learner_picker::LearnerPicker;
use super::theme::{self, Palette};
use super::thumbnails::Thumbnails;
use super::{exercise, keypad, layout, widgets};
use crate::controller::{Command, Controller, Path};
use crate::lesson::Records;
use crate::lesson::course::Mastery;

/// Each stage's icon and name.
const MASTERY: [(Mastery, &str, &str); 3] =
    [(Mastery::Mastered, "★", "mastered"), (Mastery::Learning, "◑", "learning"), (Mastery::New, "○", "not met yet")];

#[derive(Default)]
pub struct CoursePage {
    /// The learner that it was filled in for, and what is in the field.
    name: Option<(String, String)>,
    family: String,
    /// Whether tapped letters go to that field, and not to the name's.
    is_in_family: bool,
    learners: LearnerPicker,
}

impl CoursePage {
    pub fn name_id() -> Id {
        Id::unique("first name")
    }

    /// Returns whether the scrubber is being dragged.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controller: &mut Controller,
        thumbnails: &mut Thumbnails,
        taken: &mut Vec<Action>,
    ) -> bool {
        let (mut commands, mut is_scrubbing) = (Vec::new(), false);
        if let Some(shown) = controller.exercise() {
            layout::side(ui, "lesson", |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    commands.extend(widgets::icon_button(ui, "✖", "Leave").clicked().then_some(Command::LeaveLesson));
                    ui.with_layout(Layout::top_down(Align::Min), |ui| widgets::large(ui, &shown.title));
                });
                is_scrubbing = exercise::show(ui, controller, &shown, thumbnails, taken);
            });
        } else if let Some(path) = controller.path() {
            layout::side(ui, "path", |ui| {
                next_step(ui, &path, taken);
                mastery(ui, &path);
                lessons(ui, &path, &mut commands);
                ui.separator();
                self.learners.show(ui, controller);
            });
        } else {
            layout::side(ui, "begin", |ui| commands.extend(self.begin(ui, controller)));
        }
        commands.into_iter().for_each(|command| controller.send(command));
        is_scrubbing
    }

    fn begin(&mut self, ui: &mut Ui, controller: &mut Controller) -> Option<Command> {
        let learner = controller.choices().learner_name();
        self.name.take_if(|(of, _)| of != learner);
        let (_, name) = self.name.get_or_insert_with(|| (learner.into(), learner.into()));
        ui.label(RichText::new("Start with your name").size(theme::DISPLAY));
        ui.label("It is the first thing that you will spell to anyone. Your answers stay on this computer.");
        let (mut is_submitted, family_id) = (false, Id::unique("family"));
        let fields = [
            ("Your first name", &mut *name, Self::name_id(), Records::LONGEST_NAME),
            ("Names in your family, if you like", &mut self.family, family_id, 200),
        ];
        for (index, (label, text, id, limit)) in fields.into_iter().enumerate() {
            ui.add_space(6.0);
            let label = ui.weak(label);
            let field = ui
                .add(widgets::large_field(text, "").id(id).char_limit(limit).desired_width(f32::INFINITY))
                .labelled_by(label.id);
            is_submitted |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            field.has_focus().then(|| self.is_in_family = index == 1);
        }
        let (id, text) = if self.is_in_family { (family_id, &mut self.family) } else { (Self::name_id(), name) };
        keypad::show(ui, &controller.keypad(), id, text);
        controller.course_refusal().inspect(|refusal| widgets::warning(ui, widgets::sentence(refusal)));
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            is_submitted |= ui.add(widgets::primary(ui, "Start the first lesson")).clicked();
            keypad::switch(ui, controller, widgets::TALL);
        });
        ui.add_space(12.0);
        ui.label("You will meet a few letters at a time, then read real words, and work up to real speed.");
        ui.weak(format!("Fingerspelling, not translation. {}", controller.table().review));
        let (_, name) = self.name.as_ref().filter(|_| is_submitted)?;
        Some(Command::BeginCourse(name.clone(), self.family.clone()))
    }
}

fn next_step(ui: &mut Ui, path: &Path, taken: &mut Vec<Action>) {
    ui.heading(&path.greeting);
    widgets::progress_bar(ui, path.done as f32 / path.lessons.len() as f32, "The course");
    ui.weak(format!("{} of {} lessons done", path.done, path.lessons.len()));
    let next = widgets::tile(ui, "▶", [&format!("Next: {}", path.next[0]), &path.next[1]], true);
    taken.extend(next.clicked().then_some(Action::Enter));
}

fn lessons(ui: &mut Ui, path: &Path, commands: &mut Vec<Command>) {
    let palette = Palette::of(ui);
    if path.offers_test {
        ui.add_space(6.0);
        commands.extend(ui.button("I know the alphabet: test me").clicked().then_some(Command::TakePlacement));
    }
    for (index, stop) in path.lessons.iter().enumerate() {
        if let Some(unit) = stop.unit {
            ui.add_space(6.0);
            ui.weak(unit);
        }
        let (icon, said) = match (stop.is_done, stop.is_next) {
            (true, _) => ("✔", ", done"),
            (_, true) => ("▶", ", next"),
            _ => ("○", ""),
        };
        let text = (
            RichText::new(format!("{icon} ")).color(if stop.is_done { palette.right[0] } else { palette.accent }),
            &stop.title,
            egui::Atom::grow(),
            RichText::new(if stop.is_open { "" } else { "Locked" }).small(),
        );
        let button = Button::new(text).selected(stop.is_next).min_size(vec2(ui.available_width(), 32.0));
        let button = ui.add_enabled(stop.is_open, button).on_disabled_hover_text("Finish the letters before it first");
        commands.extend(
            button.accessible_name(format!("{}{said}", stop.title)).clicked().then_some(Command::OpenLesson(index)),
        );
    }
}

fn mastery(ui: &mut Ui, path: &Path) {
    let palette = Palette::of(ui);
    let counted = MASTERY.map(|(stage, icon, name)| {
        format!("{icon} {} {name}", path.signs.iter().filter(|(_, own)| *own == stage).count())
    });
    ui.add_space(6.0);
    ui.weak(counted.join("     "));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for (label, stage) in &path.signs {
            let Some((_, icon, name)) = MASTERY.iter().find(|(own, ..)| own == stage) else { continue };
            let [ink, fill] = match stage {
                Mastery::Mastered => palette.right,
                Mastery::Learning => [ui.visuals().text_color(), palette.chosen],
                Mastery::New => [ui.visuals().weak_text_color(), ui.visuals().faint_bg_color],
            };
            let (rect, response) = ui.allocate_exact_size(vec2(38.0, 26.0), egui::Sense::hover());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("{label}: {name}"))
            });
            let write =
                |at, align, text: &str, size| ui.painter().text(at, align, text, egui::FontId::proportional(size), ink);
            ui.painter().rect_filled(rect, 6, fill);
            write(rect.center(), egui::Align2::CENTER_CENTER, label, 16.0);
            // Small and in the corner, so that it is not read as another letter.
            (*stage != Mastery::New)
                .then(|| write(rect.right_top() + vec2(-2.0, 1.0), egui::Align2::RIGHT_TOP, icon, 10.0));
        }
    });
}
