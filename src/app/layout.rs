//! The places round the hand. Each keeps its size whatever is in it, so the hand never moves.

use egui::{Panel, ScrollArea, Ui};

use super::theme;

/// In points.
const SIDE: f32 = 420.0;
const BELOW: f32 = 124.0;

pub fn side_width(ui: &Ui) -> f32 {
    SIDE.min(0.42 * ui.ctx().content_rect().width()).round()
}

/// `topic` tells one page's scrolling from another's.
pub fn side(ui: &mut Ui, topic: &str, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::right("side").frame(theme::sheet(ui)).exact_size(side_width(ui)).resizable(false);
    panel.show(ui, |ui| ScrollArea::vertical().id_salt(topic).auto_shrink(false).show(ui, contents));
}

pub fn below(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::bottom("below").frame(theme::sheet(ui)).exact_size(BELOW).resizable(false);
    panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}
