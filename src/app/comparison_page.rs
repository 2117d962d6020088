//! Two alphabets side by side.

use egui::{Align, Frame, Layout, RichText, ScrollArea, Stroke, Ui, Vec2, vec2};

use super::actions::Action;
use super::theme::{self, Palette};
use super::thumbnails::{Thumbnail, Thumbnails};
use super::{alphabet_picker, widgets};
use crate::alphabet::SignId;
use crate::controller::{Command, Comparison, Controller, Likeness, Pair, Setting};

/// In points.
const PICTURE: Vec2 = vec2(104.0, 112.0);
const VERDICT: f32 = 170.0;
const WIDEST: f32 = 1240.0;

pub fn show(
    ui: &mut Ui,
    controller: &Controller,
    comparison: &Comparison,
    thumbnails: &mut Thumbnails,
    taken: &mut Vec<Action>,
) -> Vec<Command> {
    let (standings, mut commands) = (comparison.standings(), Vec::new());
    ui.horizontal_wrapped(|ui| {
        let back = widgets::icon_button(ui, "⬅", "All letters");
        commands.extend(back.clicked().then(|| Command::Set(Setting::Compare, String::new())));
        let other = Action::CompareAlphabets.explain(widgets::icon_button(ui, "🌐", "Compare with another"));
        taken.extend(other.clicked().then_some(Action::CompareAlphabets));
        let mut only_different = controller.choices().only_different;
        let is_changed = ui.checkbox(&mut only_different, "Only those that differ").changed();
        commands.extend(is_changed.then(|| Command::Set(Setting::OnlyDifferent, only_different.to_string())));
    });
    widgets::large(ui, &comparison.summary);
    let width = ui.available_width().min(WIDEST) - 44.0;
    let verdict = VERDICT.min(0.2 * width);
    let side = ((width - verdict) / 2.0 - ui.spacing().item_spacing.x).max(PICTURE.x);
    let heads = |ui: &mut Ui, head: &dyn Fn(&mut Ui, usize)| {
        ui.horizontal_top(|ui| {
            ui.add_space(verdict + 17.0);
            (0..2).for_each(|each| cell(ui, side, |ui| head(ui, each)));
        });
    };
    heads(ui, &|ui, each| _ = ui.heading(&standings[each].names.own_name));
    let signs: [Vec<SignId>; 2] = comparison.spellers.each_ref().map(|speller| speller.table().letters().collect());
    ScrollArea::vertical().id_salt(standings[1].names.id.as_str()).auto_shrink(false).show(ui, |ui| {
        heads(ui, &|ui, each| {
            let standing = &standings[each];
            widgets::warning(ui, &standing.review);
            ui.collapsing(format!("Sources: {}", standing.names.name), |ui| alphabet_picker::sources(ui, standing));
        });
        for pair in controller.compared_pairs() {
            let mut picture = |ui: &mut Ui, each: usize, sign: SignId| {
                let index = signs[each].iter().position(|&other| other == sign).unwrap_or_default();
                let thumbnail = Thumbnail::plain(&signs[each], index, controller.choices().view);
                let rect = ui.allocate_space(PICTURE).1;
                thumbnails.show(ui, rect, thumbnail, &comparison.spellers[each], controller.choices());
            };
            row(ui, pair, [verdict, side], &mut picture);
        }
    });
    commands
}

fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// Its sign and its words say what its colour does.
fn row(ui: &mut Ui, pair: &Pair, [verdict, side]: [f32; 2], picture: &mut impl FnMut(&mut Ui, usize, SignId)) {
    let (palette, line) = (Palette::of(ui), ui.visuals().widgets.inactive.bg_stroke);
    let (mark, ink, edge) = match pair.likeness {
        Likeness::Same => ("=", ui.visuals().weak_text_color(), line),
        Likeness::Different => ("≠", palette.again[0], Stroke::new(2.0, palette.again[0])),
        Likeness::Alone => ("+", palette.accent, Stroke::new(2.0, palette.accent)),
    };
    let margin = 10.0 - edge.width;
    Frame::NONE.fill(palette.paper).stroke(edge).corner_radius(10).inner_margin(margin).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            cell(ui, verdict, |ui| {
                widgets::decoration(ui, mark, theme::DISPLAY, ink);
                ui.colored_label(ink, &pair.verdict);
            });
            for (each, shown) in pair.sides.iter().enumerate() {
                cell(ui, side, |ui| {
                    let Some(shown) = shown else { return };
                    let parts = |ui: &mut Ui| {
                        picture(ui, each, shown.sign);
                        ui.vertical(|ui| {
                            ui.label(RichText::new(&shown.label).heading());
                            ui.label(&shown.description);
                        });
                    };
                    if side > 2.5 * PICTURE.x {
                        ui.horizontal_top(parts)
                    } else {
                        ui.vertical(parts)
                    };
                });
            }
        });
    });
}
