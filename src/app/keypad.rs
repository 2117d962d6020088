//! The alphabet's letters, to tap into a field.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, RichText, TextEdit, Ui, vec2};

use super::theme;
use crate::controller::{BACKSPACE, Command, Controller, Keypad, SPACE};

/// In points.
const KEY: egui::Vec2 = vec2(44.0, 34.0);
const GAP: f32 = 3.0;

/// The button that shows all the letters, or puts them away.
pub fn switch(ui: &mut Ui, controller: &mut Controller, height: f32) {
    let button = Button::new("⌨  Letters").selected(controller.keypad().is_whole).min_size(vec2(0.0, height));
    let button = ui.add(button).accessible_name("Letters to tap").on_hover_text("Show or hide all the letters to tap");
    button.clicked().then(|| controller.send(Command::ToggleKeypad));
}

/// Types at the caret of the `field` that has the `text`. Returns whether it did.
pub fn show(ui: &mut Ui, keypad: &Keypad, field: Id, text: &mut String) -> bool {
    let Some(key) = keys(ui, keypad) else { return false };
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let byte = |caret: CCursor| text.char_indices().nth(caret.index.into()).map_or(text.len(), |(at, _)| at);
    let [from, to] = state.cursor.char_range().map_or([text.len(); 2], |range| range.sorted_cursors().map(byte));
    let before = Keypad::tap(&text[..from], &text[from..to], key);
    text.replace_range(..to, &before);
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(before.chars().count()))));
    state.store(ui.ctx(), field);
    // From the keyboard, the focus stays among the keys.
    if ui.input(|input| input.pointer.any_click()) {
        ui.memory_mut(|memory| memory.request_focus(field));
    }
    true
}

/// Returns the one that was tapped.
fn keys(ui: &mut Ui, keypad: &Keypad) -> Option<char> {
    let (columns, mut tapped) = (keypad.columns as f32, None);
    let size = vec2(((ui.available_width() + GAP) / columns - GAP).floor().clamp(12.0, KEY.x), KEY.y);
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(GAP, GAP), vec2(0.0, 0.0));
        for row in keypad.keys.chunks(keypad.columns) {
            let mut places: Vec<_> = (0..keypad.columns).map(|column| row.get(column)?.as_ref()).collect();
            keypad.is_right_to_left.then(|| places.reverse());
            ui.horizontal(|ui| {
                for place in places {
                    let Some(key) = place else {
                        ui.allocate_space(size);
                        continue;
                    };
                    // The window's own fonts lack those two signs.
                    let face = match key.label {
                        BACKSPACE if keypad.is_right_to_left => '➡',
                        BACKSPACE => '⬅',
                        SPACE => '_',
                        letter => letter,
                    };
                    let mut button = ui.add_sized(size, Button::new(RichText::new(face).size(theme::LARGE)));
                    if let Some(action) = key.action {
                        button = button.accessible_name(action).on_hover_text(action);
                    }
                    tapped = button.clicked().then_some(key.label).or(tapped);
                }
            });
        }
    });
    tapped
}
