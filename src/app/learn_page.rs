//! The alphabet, its look-alikes, and the course.

use egui::{Button, Event, Panel, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::actions::Action;
use super::theme;
use super::thumbnails::{CARD_LABEL, Card, Thumbnail, Thumbnails};
use crate::alphabet::SignId;
use crate::controller::{Command, Controller, Subject, Topic};
use crate::lesson::Entry;
use crate::render::View;

const THUMBNAIL: Vec2 = vec2(57.0, 70.0);
const WORDS_OFFERED: usize = 24;
const TOPICS: [(Topic, &str); 3] =
    [(Topic::Alphabet, "Alphabet"), (Topic::LookAlikes, "Look-alikes"), (Topic::Course, "Course")];

struct LearnPage<'a> {
    controller: &'a Controller,
    thumbnails: &'a mut Thumbnails,
    commands: Vec<Command>,
}

/// Returns what was asked for, and whether the hand is to fill the room that is left.
pub fn show(
    ui: &mut Ui,
    controller: &Controller,
    thumbnails: &mut Thumbnails,
    taken: &mut Vec<Action>,
) -> (Vec<Command>, bool) {
    let (mut page, topic) = (LearnPage { controller, thumbnails, commands: Vec::new() }, controller.study().topic);
    Panel::top("topics").frame(theme::bar()).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (other, name) in TOPICS {
                let button = Action::NextTopic.explain(ui.selectable_label(other == topic, name));
                page.commands.extend(button.clicked().then_some(Command::OpenTopic(other)));
            }
        });
    });
    if topic == Topic::LookAlikes {
        theme::panel().show(ui, |ui| page.look_alikes(ui));
        return (page.commands, false);
    }
    let signs = Panel::left("signs").frame(theme::panel()).exact_size((0.45 * ui.available_width()).min(470.0));
    signs.resizable(false).show(ui, |ui| {
        ScrollArea::vertical().show(ui, |ui| if topic == Topic::Course { page.course(ui) } else { page.alphabet(ui) })
    });
    let description = Panel::bottom("description").frame(theme::panel()).exact_size(132.0).resizable(false);
    description.show(ui, |ui| page.describe(ui, taken));
    page.other_side(ui);
    page.commands.extend(typed(ui).map(Command::TypeSign));
    (page.commands, true)
}

impl LearnPage<'_> {
    /// Learners read the front view and copy the signer's, so both are on show.
    fn other_side(&mut self, ui: &mut Ui) {
        let Some(sign) = self.controller.study().sign() else { return };
        let is_signers = self.controller.choices().view == View::Signer;
        let (view, label) = if is_signers { (View::Front, "Front") } else { (View::Signer, "Signer's") };
        let room = ui.available_rect_before_wrap().intersect(ui.ctx().content_rect());
        let size = Vec2::splat((0.28 * room.width()).min(0.4 * room.height()).round().max(0.0));
        let corner = Rect::from_min_max(room.max - size - vec2(6.0, CARD_LABEL + 6.0), room.max);
        let card = Card { thumbnail: Thumbnail::plain(&[sign], 0, view), size, label, is_chosen: None };
        self.thumbnails.card(&mut ui.new_child(UiBuilder::new().max_rect(corner)), self.controller, card);
    }

    fn describe(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let study = self.controller.study();
        let sign = study.sign().map(|sign| &self.controller.table()[sign]);
        ui.horizontal(|ui| {
            let title =
                if let Subject::Word(word) = &study.subject { word } else { sign.map_or("", |sign| &sign.label) };
            ui.label(RichText::new(title).size(30.0).strong());
            Action::Enter.button(ui, Button::new("Again"), taken);
            let (table, forms) = (self.controller.table(), study.forms());
            (!forms.is_empty()).then(|| ui.weak("Ways to make it"));
            for form in forms {
                let variant = table[form].variant.as_ref();
                let button = Button::new(variant.map_or("usual", |variant| &variant.name));
                let button = ui.add(button.selected(study.sign() == Some(form)));
                self.commands.extend(button.clicked().then(|| Command::ShowSign(table.name_of(form))));
            }
        });
        if let Some(sign) = sign {
            ui.label(&sign.description);
            sign.variant.as_ref().inspect(|variant| _ = ui.weak(format!("A variant. Source: {}", variant.source)));
            (!sign.mistake.is_empty() && sign.variant.is_none())
                .then(|| ui.colored_label(ui.visuals().warn_fg_color, format!("Take care: {}", sign.mistake)));
        }
    }

    fn cards(&mut self, ui: &mut Ui, signs: &[SignId], size: Vec2) {
        let (table, shown) = (self.controller.table(), self.controller.study().main_sign());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            for (index, &sign) in signs.iter().enumerate() {
                let thumbnail = Thumbnail::plain(signs, index, View::Front);
                let card = Card { thumbnail, size, label: &table[sign].label, is_chosen: Some(shown == Some(sign)) };
                let is_clicked = self.thumbnails.card(ui, self.controller, card).clicked();
                self.commands.extend(is_clicked.then(|| Command::ShowSign(table.name_of(sign))));
            }
        });
    }

    fn alphabet(&mut self, ui: &mut Ui) {
        let table = self.controller.table();
        let (counting, letters): (Vec<_>, Vec<_>) =
            self.controller.offered_signs().partition(|&sign| table.is_counting(sign));
        self.cards(ui, &letters, THUMBNAIL);
        if !counting.is_empty() {
            ui.weak("Counting");
            self.cards(ui, &counting, THUMBNAIL);
        }
    }

    fn course(&mut self, ui: &mut Ui) {
        let study = self.controller.study();
        ui.horizontal_wrapped(|ui| {
            ui.label("Lesson");
            for index in 0..study.lessons().len() {
                let button = ui.selectable_label(index == study.lesson, (index + 1).to_string());
                let is_clicked = button.accessible_name(format!("Lesson {}", index + 1)).clicked();
                self.commands.extend(is_clicked.then_some(Command::OpenLesson(index)));
            }
        });
        let Some(lesson) = study.lessons().get(study.lesson) else { return };
        self.cards(ui, &lesson.signs, THUMBNAIL * 1.4);
        if !lesson.words.is_empty() {
            ui.weak("Watch words made of the letters so far");
            ui.horizontal_wrapped(|ui| {
                for Entry { text, .. } in lesson.words.iter().take(WORDS_OFFERED) {
                    let button = ui.add(Button::new(text).selected(study.subject == Subject::Word(text.clone())));
                    self.commands.extend(button.clicked().then(|| Command::ShowWord(text.clone())));
                }
            });
            ui.add_space(6.0);
            let is_clicked = ui.button("Practise reading this lesson's words").clicked();
            self.commands.extend(is_clicked.then_some(Command::PractiseLesson));
        }
    }

    fn look_alikes(&mut self, ui: &mut Ui) {
        let (table, open) = (self.controller.table(), self.controller.study().group);
        ui.horizontal_wrapped(|ui| {
            for (index, group) in table.teaching.look_alikes.iter().enumerate() {
                let labels: Vec<&str> = group.signs.iter().map(|&sign| table[sign].label.as_str()).collect();
                let is_clicked = ui.selectable_label(index == open, labels.join(" ")).clicked();
                self.commands.extend(is_clicked.then_some(Command::OpenGroup(index)));
            }
        });
        let Some(group) = table.teaching.look_alikes.get(open) else {
            return drop(ui.label("This alphabet names no look-alikes."));
        };
        ui.label(RichText::new(&group.hint).size(19.0));
        let tall = ((ui.available_height() - 24.0) / 2.0 - CARD_LABEL - 36.0).max(40.0);
        let wide =
            (ui.available_width() / group.signs.len() as f32 - ui.spacing().item_spacing.x).clamp(30.0, 1.1 * tall);
        for (view, name) in [(View::Front, "Facing the signer"), (View::Signer, "As the signer sees it")] {
            ui.weak(name);
            ui.horizontal(|ui| {
                for (index, &sign) in group.signs.iter().enumerate() {
                    let thumbnail =
                        Thumbnail { lit: group.watch.clone(), ..Thumbnail::plain(&group.signs, index, view) };
                    let (size, label) = (vec2(wide, tall.min(1.5 * wide)).floor(), &table[sign].label);
                    self.thumbnails.card(ui, self.controller, Card { thumbnail, size, label, is_chosen: None });
                }
            });
        }
    }
}

/// A key that has just been typed, and that no field has taken.
fn typed(ui: &Ui) -> Option<String> {
    let text = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
    ui.input(|input| input.events.iter().rev().find_map(text)).filter(|_| !ui.ctx().text_edit_focused())
}
