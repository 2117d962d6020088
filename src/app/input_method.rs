//! Letters that are composed from several keys, as kana and Hangul are.

use egui::output::IMEOutput;
use egui::{Context, Event, Id, ImeEvent, Ui};

use super::widgets;

/// What has been typed and not yet confirmed. Call it in every frame in which that matters.
pub fn composing(context: &Context) -> String {
    let latest = |event: &Event| match event {
        Event::Ime(ImeEvent::Preedit { text, .. }) => Some(text.clone()),
        // A click or another window ends it, and not every system says so.
        Event::Ime(ImeEvent::Commit(_))
        | Event::PointerButton { .. }
        | Event::WindowFocused(false)
        | Event::Text(_) => Some(String::new()),
        _ => None,
    };
    let latest = context.input(|input| input.events.iter().rev().find_map(latest));
    context.data_mut(|data| {
        let kept = data.get_temp_mut_or_default::<String>(Id::unique("composing"));
        latest.into_iter().for_each(|text| *kept = text);
        kept.clone()
    })
}

/// Each letter that has just been typed outside any field. Only a field would otherwise turn an input method on, so
/// letters that `are_composed` turn it on here, and show what is unconfirmed.
pub fn typed(ui: &mut Ui, are_composed: bool) -> Vec<String> {
    if ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return Vec::new();
    }
    let mut typed = widgets::typed(ui);
    ui.input(|input| {
        for event in &input.events {
            if let Event::Ime(ImeEvent::Commit(text)) = event {
                typed.extend(text.chars().map(String::from));
            }
        }
    });
    if are_composed {
        let rect = ui.weak(format!("Type a letter to pick it: {}", composing(ui.ctx()))).rect;
        let ime =
            IMEOutput { purpose: Default::default(), rect, cursor_rect: rect, should_interrupt_composition: false };
        ui.output_mut(|output| output.ime = Some(ime));
    }
    typed
}
