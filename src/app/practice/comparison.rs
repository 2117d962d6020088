//! An answer set against its word, with a misread letter beside the one that it was taken for.

use egui::{Button, RichText, Ui, vec2};

use crate::app::desk::Desk;
use crate::app::thumbnails::Thumbnail;
use crate::lesson::Marking;

pub struct Comparison {
    marking: Marking,
    /// The mark whose pictures are on show.
    chosen: usize,
}

impl Comparison {
    pub fn new(marking: Marking) -> Self {
        Self { chosen: marking.0.iter().position(|mark| !mark.is_right()).unwrap_or(0), marking }
    }

    /// Goes to the next mistake, or the one before.
    pub fn step(&mut self, forward: bool) {
        let count = self.marking.0.len();
        let others = (1..count).map(|step| (self.chosen + if forward { step } else { count - step }) % count);
        self.chosen = others.into_iter().find(|&index| !self.marking.0[index].is_right()).unwrap_or(self.chosen);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, word: &str) {
        ui.heading(if self.marking.is_right() { format!("Right: {word}") } else { format!("It was: {word}") });
        if self.marking.is_right() {
            return;
        }
        ui.weak("The word is above, and your answer below.");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (index, &mark) in self.marking.0.iter().enumerate() {
                let [shown, typed] =
                    [mark.shown(), mark.typed()].map(|sign| sign.map_or("–", |sign| desk.label(sign)));
                let text = RichText::new(format!("{shown}\n{typed}")).size(22.0);
                let text = if mark.is_right() { text } else { text.color(ui.visuals().error_fg_color).underline() };
                if ui
                    .add(Button::new(text).selected(index == self.chosen).min_size(vec2(38.0, 0.0)))
                    .accessible_name(mark.in_words(desk.speller.alphabet()))
                    .clicked()
                {
                    self.chosen = index;
                }
            }
        });
        let Some(&mark) = self.marking.0.get(self.chosen) else { return };
        let signs = [
            mark.shown().map(|sign| (sign, "Signed")),
            mark.typed().filter(|_| !mark.is_right()).map(|sign| (sign, "You typed")),
        ];
        let (group, roles): (Vec<usize>, Vec<&str>) = signs.into_iter().flatten().unzip();
        let alike =
            mark.shown().zip(mark.typed()).and_then(|(a, b)| desk.speller.alphabet().teaching.group_of(a, b)).cloned();
        let side = (ui.available_width() / 2.0 - 8.0).floor();
        ui.horizontal(|ui| {
            for (index, role) in roles.into_iter().enumerate() {
                let lit = alike.as_ref().map(|alike| alike.watch.clone()).unwrap_or_default();
                let label = format!("{role} {}", desk.label(group[index]));
                desk.card(
                    ui,
                    vec2(side, side),
                    Thumbnail { group: group.clone(), index, view: desk.settings.view, lit },
                    &label,
                    None,
                );
            }
        });
        for &sign in &group {
            ui.label(format!("{}: {}", desk.label(sign), desk.speller.sign(Some(sign)).description));
        }
    }
}
