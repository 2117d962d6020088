//! Type, and watch the hand spell it.

use egui::{Button, FontId, Id, Panel, ScrollArea, TextEdit, Ui};

use super::actions::Action;
use super::{input_method, keypad, layout, theme, transport, widgets};
use crate::controller::{Command, Controller, Page, Setting};

pub struct SpellPage {
    /// What is in the field, which may be more than can be spelled.
    pub text: String,
    /// Whether the hand has yet to be given it.
    is_edited: bool,
}

impl SpellPage {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), is_edited: false }
    }

    pub fn text_id() -> Id {
        Id::unique("text")
    }

    /// Returns whether the scrubber is being dragged.
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, taken: &mut Vec<Action>) -> bool {
        let controls = |ui: &mut Ui| {
            self.is_edited |= ui.horizontal(|ui| self.text_field(ui, controller, taken)).inner;
            let keypad = controller.keypad();
            self.is_edited |= keypad::show(ui, &keypad, Self::text_id(), &mut self.text);
            // Half a letter is no letter, so the hand waits for the input method.
            if input_method::composing(ui.ctx()).is_empty() && std::mem::take(&mut self.is_edited) {
                controller.send(Command::Set(Setting::Text, self.text.clone()));
            }
            ui.horizontal(|ui| transport::show(ui, controller, taken)).inner
        };
        let is_scrubbing = Panel::bottom("spelling").frame(theme::sheet(ui)).show(ui, controls).inner;

        let is_empty = controller.player().spelling().track.steps.is_empty() && !self.text.trim().is_empty();
        let empty = is_empty.then(|| "Nothing to spell yet: type letters or digits.".to_owned());
        let place = ui.available_rect_before_wrap().shrink(12.0);
        let place = place.with_max_x(place.left() + (0.3 * place.width()).max(220.0));
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(place));
        for notice in empty.into_iter().chain(controller.text_notices()) {
            widgets::warning(&mut corner, notice);
        }
        if let Some(other) = controller.suggested_alphabet()
            && corner.button(format!("Switch to {}", other.own_name)).on_hover_text(other.name).clicked()
        {
            controller.send(Command::Set(Setting::Alphabet, other.id.to_string()));
        }
        is_scrubbing
    }

    /// The offers stand in the empty side of the `stage`, so the hand stays where it is when they go. Returns the page
    /// of the one that was taken.
    pub fn welcome(ui: &mut Ui, stage: egui::Rect, controller: &Controller) -> Option<Page> {
        let (offers, width) = (controller.offers()?, layout::side_width(ui).min(0.33 * stage.width()));
        let place = stage.with_min_x(stage.right() - width).with_min_y(stage.center().y - 190.0).intersect(stage);
        let (mut ui, mut taken) = (ui.new_child(egui::UiBuilder::new().max_rect(place.shrink(16.0))), None);
        ui.spacing_mut().item_spacing.y = 10.0;
        // A small window has no room for them all above the letters to tap.
        ScrollArea::vertical().show(&mut ui, |ui| {
            ui.heading("What would you like to do?");
            for (offer, icon) in offers.into_iter().zip(["✋", "🎓", "🏫"]) {
                let tile = widgets::tile(ui, icon, [offer.title, &offer.detail], offer.page == Page::Course);
                taken = tile.clicked().then_some(offer.page).or(taken);
            }
        });
        taken
    }

    /// Returns whether the text changed.
    fn text_field(&mut self, ui: &mut Ui, controller: &mut Controller, taken: &mut Vec<Action>) -> bool {
        let width = (ui.available_width() - 210.0).max(60.0);
        // A field that wraps is drawn only where it shows, which keeps a very long text quick.
        let field = TextEdit::multiline(&mut self.text)
            .id(Self::text_id())
            .hint_text(egui::RichText::new("Type a word").size(theme::HEADING))
            .font(FontId::proportional(theme::HEADING));
        let field =
            field.return_key(None).desired_rows(1).desired_width(f32::INFINITY).margin(egui::Margin::symmetric(10, 6));
        let scroll = ScrollArea::vertical().max_width(width).max_height(42.0).min_scrolled_height(42.0);
        let edited = scroll.show(ui, |ui| ui.add(field).accessible_name("Text to spell").changed()).inner;
        keypad::switch(ui, controller, 40.0);
        Action::Export.button(ui, Button::new("Export…").min_size(egui::vec2(92.0, 40.0)), taken);
        edited
    }
}
