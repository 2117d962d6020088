//! Each sign of the alphabet, and its look-alikes.

use egui::{Align, Button, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use super::actions::Action;
use super::thumbnails::{CARD_LABEL, Card, Thumbnail, Thumbnails};
use super::{comparison_page, input_method, layout, theme, widgets};
use crate::alphabet::{SignId, Table};
use crate::controller::{Command, Controller};
use crate::render::View;
use crate::render::writing::is_read_from_right;

const THUMBNAIL: Vec2 = vec2(56.0, 62.0);

struct AlphabetPage<'a> {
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
    if let Some(comparison) = controller.comparison() {
        let show = |ui: &mut Ui| comparison_page::show(ui, controller, comparison, thumbnails, taken);
        return (theme::panel().show(ui, show).inner, false);
    }
    let mut page = AlphabetPage { controller, thumbnails, commands: Vec::new() };
    if let Some(group) = controller.study().group {
        theme::panel().show(ui, |ui| page.look_alikes(ui, group));
        return (page.commands, false);
    }
    layout::side(ui, "alphabet", |ui| page.alphabet(ui, taken));
    layout::below(ui, |ui| page.describe(ui, taken));
    page.other_side(ui);
    (page.commands, true)
}

fn labels(signs: &[SignId], table: &Table) -> String {
    signs.iter().map(|&sign| table[sign].label.as_str()).collect::<Vec<_>>().join(" ")
}

impl AlphabetPage<'_> {
    /// Learners read the front view and copy the signer's, so both are on show.
    fn other_side(&mut self, ui: &mut Ui) {
        let Some(sign) = self.controller.study().sign() else { return };
        let is_signers = self.controller.choices().view == View::Signer;
        let has_two_hands = self.controller.table().has_two_hands;
        let own = if has_two_hands { "Your own hands" } else { "Your own hand" };
        let (view, label) = if is_signers { (View::Front, "From the front") } else { (View::Signer, own) };
        let room = ui.available_rect_before_wrap().intersect(ui.ctx().content_rect());
        let size = Vec2::splat((0.24 * room.width()).min(0.4 * room.height()).round().max(0.0));
        let corner = Rect::from_min_max(room.max - size - vec2(6.0, CARD_LABEL + 6.0), room.max);
        let card = Card { thumbnail: Thumbnail::plain(&[sign], 0, view), size, label, is_chosen: None };
        if has_two_hands {
            // Two arms leave no corner free.
            let beside =
                egui::Panel::right("other side").frame(theme::sheet(ui)).exact_size(size.x + 30.0).resizable(false);
            beside.show(ui, |ui| self.thumbnails.card(ui, self.controller, card));
        } else {
            self.thumbnails.card(&mut ui.new_child(UiBuilder::new().max_rect(corner)), self.controller, card);
        }
    }

    fn describe(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let (study, table) = (self.controller.study(), self.controller.table());
        let (Some(shown), Some(main)) = (study.sign(), study.main_sign()) else { return };
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::large(ui, &table[shown].description);
        ui.horizontal_wrapped(|ui| {
            table[shown].moves().then(|| Action::Enter.button(ui, Button::new("Again"), taken));
            let forms = study.forms();
            (!forms.is_empty()).then(|| ui.weak("Ways to make it"));
            for form in forms {
                let variant = table[form].variant.as_ref();
                let button = ui.add(
                    Button::new(
                        variant.map_or(if table.is_own(form) { "teacher's" } else { "usual" }, |variant| &variant.name),
                    )
                    .selected(shown == form),
                );
                self.commands.extend(button.clicked().then(|| Command::ShowSign(table.name_of(form))));
            }
            let groups = table.teaching.look_alikes.iter().enumerate().filter(|(_, group)| group.signs.contains(&main));
            for (index, group) in groups {
                let button = ui.button(format!("Look-alikes: {}", labels(&group.signs, table)));
                self.commands.extend(button.clicked().then_some(Command::OpenGroup(Some(index))));
            }
        });
        match &table[shown] {
            sign if let Some(variant) = &sign.variant => _ = ui.weak(format!("A variant. Source: {}", variant.source)),
            _ if table.is_own(shown) => {
                widgets::warning(ui, format!("* {}, and not the built-in sign.", table.whose_way()))
            }
            sign if !sign.source.is_empty() => widgets::warning(ui, &sign.source),
            sign if !sign.mistake.is_empty() => widgets::warning(ui, format!("Take care: {}", sign.mistake)),
            _ => {}
        }
    }

    fn cards(&mut self, ui: &mut Ui, signs: &[SignId], size: Vec2) {
        let (table, shown) = (self.controller.table(), self.controller.study().main_sign());
        let rows = if is_read_from_right(table) { Layout::right_to_left } else { Layout::left_to_right }(Align::Center);
        let first_row = vec2(ui.available_size_before_wrap().x, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(first_row, rows.with_main_wrap(true), |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            for (index, &sign) in signs.iter().enumerate() {
                let thumbnail = Thumbnail::plain(signs, index, View::Front);
                let card = Card { thumbnail, size, label: &table.starred(sign), is_chosen: Some(shown == Some(sign)) };
                let is_clicked = self.thumbnails.card(ui, self.controller, card).clicked();
                self.commands.extend(is_clicked.then(|| Command::ShowSign(table.name_of(sign))));
            }
        });
    }

    fn alphabet(&mut self, ui: &mut Ui, taken: &mut Vec<Action>) {
        let (table, offered) = (self.controller.table(), Vec::from_iter(self.controller.offered_signs()));
        ui.horizontal_wrapped(|ui| {
            if !table.teaching.look_alikes.is_empty() {
                let button = Action::LookAlikes.explain(ui.button("Compare look-alikes"));
                self.commands
                    .extend(button.clicked().then_some(Command::OpenGroup(Some(self.controller.nearest_group()))));
            }
            Action::CompareAlphabets.button(ui, Button::new("Compare alphabets"), taken);
        });
        let typed = input_method::typed(ui, self.controller.keypad().is_composed);
        self.commands.extend(typed.into_iter().map(Command::TypeSign));
        for signs in offered.chunk_by(|&a, &b| table.section(a) == table.section(b)) {
            table.section(signs[0]).inspect(|&section| _ = ui.weak(section));
            self.cards(ui, signs, THUMBNAIL * if table.has_two_hands { vec2(1.55, 1.1) } else { Vec2::splat(1.0) });
        }
    }

    fn look_alikes(&mut self, ui: &mut Ui, open: usize) {
        let table = self.controller.table();
        ui.horizontal_wrapped(|ui| {
            let back = Action::LookAlikes.explain(widgets::icon_button(ui, "⬅", "All letters"));
            self.commands.extend(back.clicked().then_some(Command::OpenGroup(None)));
            for (index, group) in table.teaching.look_alikes.iter().enumerate() {
                let is_clicked = ui.selectable_label(index == open, labels(&group.signs, table)).clicked();
                self.commands.extend(is_clicked.then_some(Command::OpenGroup(Some(index))));
            }
        });
        let Some(group) = table.teaching.look_alikes.get(open) else { return };
        ui.horizontal_wrapped(|ui| {
            let names = || group.signs.iter().map(|&sign| table.name_of(sign)).collect();
            self.commands.extend(
                ui.add(widgets::primary(ui, "Practice this")).clicked().then(|| Command::PracticeSigns(names())),
            );
            ui.label(RichText::new(&group.hint).size(theme::LARGE));
        });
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
