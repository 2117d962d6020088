//! A note or a new sign, a hint, and an answer set against its word.

use egui::{Align, Button, Layout, RichText, Ui, Vec2, vec2};

use crate::app::theme::{self, Palette};
use crate::app::thumbnails::{Card, Thumbnail, Thumbnails};
use crate::app::widgets;
use crate::controller::{Command, Controller, Exercise, Pictured};
use crate::render::View;
use crate::render::writing::runs_from_right;

pub fn show(ui: &mut Ui, controller: &Controller, shown: &Exercise, thumbnails: &mut Thumbnails) -> Option<Command> {
    let palette = Palette::of(ui);
    if let Some(card) = &shown.card {
        widgets::large(ui, &card.text);
        (!card.caution.is_empty()).then(|| widgets::warning(ui, format!("Take care: {}", card.caution)));
    }
    if let Some(hint) = &shown.hint {
        widgets::tinted(ui, palette.chosen, palette.chosen, |ui| _ = widgets::large(ui, format!("Hint: {hint}")));
    }
    let command = marks(ui, shown);
    let advice = shown.verdict.iter().map(|verdict| &verdict.advice).filter(|advice| !advice.is_empty());
    advice.for_each(|advice| _ = widgets::large(ui, advice));
    pictures(ui, controller, &shown.pictured, thumbnails);
    let is_scored = shown.verdict.is_some();
    for (number, (word, tone)) in (1..).zip(shown.summary.iter().flat_map(|summary| &summary.words)) {
        ui.horizontal(|ui| {
            let (icon, [ink, _]) = widgets::look_of(*tone, &palette);
            is_scored.then(|| widgets::decoration(ui, icon, 16.0, ink));
            widgets::large(ui, format!("{number}. {word}"));
        });
    }
    command
}

fn marks(ui: &mut Ui, shown: &Exercise) -> Option<Command> {
    let ([ink, _], mut command) = (Palette::of(ui).wrong, None);
    shown.marks.first()?;
    ui.weak("The word is on top, and your answer is under it.");
    let is_from_right = shown.marks.iter().any(|mark| runs_from_right(&mark.labels[0]));
    let layout =
        if is_from_right { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
    let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(row, layout.with_main_wrap(true), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (index, mark) in shown.marks.iter().enumerate() {
            let text = mark.labels.each_ref().map(|label| if label.is_empty() { "–" } else { label }).join("\n");
            let text = RichText::new(text).size(theme::LARGE);
            let text = if mark.is_right { text } else { text.color(ink).underline() };
            let button = ui.add(Button::new(text).selected(Some(index) == shown.chosen).min_size(vec2(38.0, 0.0)));
            if button.accessible_name(&mark.in_words).clicked() {
                command = Some(Command::ChooseMark(index));
            }
        }
    });
    command
}

fn pictures(ui: &mut Ui, controller: &Controller, pictured: &[Pictured], thumbnails: &mut Thumbnails) {
    pictured.iter().filter(|one| one.is_own_view).for_each(|_| _ = ui.separator());
    let (signs, columns) = (Vec::from_iter(pictured.iter().map(|one| one.sign)), pictured.len().clamp(2, 3));
    let size = Vec2::splat((ui.available_width() / columns as f32 - 8.0).floor().max(16.0));
    for (row, some) in pictured.chunks(columns).enumerate() {
        ui.horizontal_top(|ui| {
            for (index, one) in (row * columns..).zip(some) {
                let view = if one.is_own_view { View::Signer } else { controller.choices().view };
                let thumbnail = Thumbnail::compared(controller, &signs, index, view);
                // A picture on its own has its words beside it, or it would seem to belong to the text above.
                let is_alone = pictured.len() == 1;
                ui.vertical(|ui| {
                    ui.set_width(size.x);
                    let label = if is_alone { "" } else { &one.title };
                    thumbnails
                        .card(ui, controller, Card { thumbnail, size, label, is_chosen: None })
                        .accessible_name(&one.title);
                    (!is_alone && !one.text.is_empty()).then(|| ui.small(&one.text));
                });
                if is_alone {
                    ui.vertical(|ui| {
                        ui.add_space(0.25 * size.y);
                        ui.heading(&one.title);
                        ui.label(&one.text);
                    });
                }
            }
        });
    }
}
