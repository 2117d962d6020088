//! Small widgets that the editor's panels share.

use egui::{
    CollapsingHeader, ComboBox, DragValue, Event, FontId, Pos2, Response, RichText, Style, TextStyle, Ui, vec2,
};
use glam::Vec3;

use crate::store::name_in;

/// The editor is read from close by, and has much to show.
pub fn compact(style: &mut Style) {
    for (text, size) in [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0)] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(5.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(36.0, 22.0);
}

/// Where the pointer is on a widget that it presses. In a slow frame it may have been let go, and gone on.
pub fn pointer_on(response: &Response) -> Option<Pos2> {
    let release = |event: &Event| match event {
        Event::PointerButton { pos, pressed: false, .. } => Some(*pos),
        _ => None,
    };
    response
        .interact_pointer_pos()
        .map(|now| response.ctx.input(|input| input.events.iter().find_map(release)).unwrap_or(now))
}

pub fn section<T>(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    ui.separator();
    CollapsingHeader::new(RichText::new(title).strong())
        .default_open(is_open)
        .show_unindented(ui, contents)
        .body_returned
}

/// A label of one width, and then the rest of a row.
pub fn row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    const WIDTH: f32 = 76.0;
    let both = |ui: &mut Ui| {
        let used = ui.weak(label).rect.width();
        ui.add_space((WIDTH - used).max(0.0));
        contents(ui)
    };
    ui.horizontal(both).inner
}

/// Three numbers within `range`, shown `factor` times as large. Returns whether one was changed.
pub fn triple(ui: &mut Ui, name: &str, value: &mut Vec3, factor: f32, (speed, decimals): (f32, usize)) -> bool {
    const LARGEST: f32 = 1e4;
    row(ui, name, |ui| {
        ui.spacing_mut().interact_size.x = (ui.available_width() - 12.0) / 3.0;
        let mut one = |(axis, letter): (usize, &str)| {
            let mut shown = Some(value[axis] * factor)
                .filter(|shown| shown.abs() >= 0.5 * 0.1_f32.powi(decimals as i32))
                .unwrap_or(0.0);
            let field = DragValue::new(&mut shown).speed(speed).fixed_decimals(decimals).update_while_editing(false);
            let is_changed = ui.add(field).accessible_name(format!("{name} {letter}")).changed() && shown.is_finite();
            value[axis] = if is_changed { (shown / factor).clamp(-LARGEST, LARGEST) } else { value[axis] };
            is_changed
        };
        ["x", "y", "z"].into_iter().enumerate().filter(|&pair| one(pair)).count() > 0
    })
}

/// A word of a file format, as a title.
pub fn titled(word: &str) -> String {
    let word = word
        .replace("bezier", "bézier")
        .replace("fast-", "fast at the ")
        .replace("slow-", "slow at the ")
        .replace("at the mid", "in the mid");
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Returns the choice that was made, if it is a new one.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, current: T, choices: &[(&'static str, T)]) -> Option<T> {
    let mut chosen = current;
    row(ui, name, |ui| {
        let list = |ui: &mut Ui| {
            choices.iter().for_each(|&(word, choice)| _ = ui.selectable_value(&mut chosen, choice, titled(word)))
        };
        let menu = ComboBox::from_id_salt(name)
            .selected_text(titled(name_in(choices, current)))
            .width(ui.available_width())
            .height(400.0);
        menu.show_ui(ui, list).response.accessible_name(name);
    });
    (chosen != current).then_some(chosen)
}

/// Returns the text if it was changed.
pub fn text(ui: &mut Ui, name: &str, current: &str, rows: usize) -> Option<String> {
    const LONGEST: usize = 1000;
    let (mut text, label) = (current.to_owned(), ui.weak(name));
    let field = egui::TextEdit::multiline(&mut text).return_key(None).desired_rows(rows).desired_width(f32::INFINITY);
    ui.add(field.char_limit(LONGEST.max(current.chars().count()))).labelled_by(label.id).changed().then_some(text)
}
