//! Play, step, loop, the scrubber and the speed.

use egui::{Button, Slider, SliderClamping, Ui, vec2};

use super::actions::Action;
use crate::spell::{Player, Style};

/// The speeds that the shortcuts step through.
const SPEEDS: [f32; 13] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0];

pub fn faster(speed: f32) -> f32 {
    SPEEDS.into_iter().find(|&step| step > speed).unwrap_or(speed)
}

pub fn slower(speed: f32) -> f32 {
    SPEEDS.into_iter().rfind(|&step| step < speed).unwrap_or(speed)
}

/// Returns whether the scrubber is being dragged.
pub fn show(ui: &mut Ui, player: &mut Player, focus_scrubber: bool, taken: &mut Vec<Action>) -> bool {
    let icon = |text| Button::new(egui::RichText::new(text).strong()).min_size(vec2(40.0, 0.0));
    Action::Previous.button(ui, icon("‹"), taken).accessible_name("Previous letter");
    let play = if player.is_playing() { "Pause" } else { "Play" };
    Action::PlayPause.button(ui, Button::new(play).min_size(vec2(68.0, 0.0)), taken);
    Action::Next.button(ui, icon("›"), taken).accessible_name("Next letter");
    Action::Enter.button(ui, Button::new("Replay"), taken);
    Action::Loop.button(ui, Button::new("Loop").selected(player.looping), taken);

    let (mut time, duration) = (player.time(), player.clip().duration());
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(40.0);
    let scrubber = ui
        .add(Slider::new(&mut time, 0.0..=duration).show_value(false).smart_aim(false).clamping(SliderClamping::Edits));
    let scrubber = Action::FocusScrubber.explain(scrubber).accessible_name("Position in seconds");
    if focus_scrubber {
        scrubber.request_focus();
    }
    if scrubber.changed() {
        player.seek(time);
    }
    scrubber.dragged()
}

pub fn speed(ui: &mut Ui, speed: &mut f32) {
    ui.weak("Speed, in letters a second");
    ui.spacing_mut().slider_width = ui.available_width() - 66.0;
    let slider = Slider::new(speed, Style::SPEEDS).logarithmic(true).max_decimals(2);
    ui.add(slider).on_hover_text("Slower (F7), faster (F8)").accessible_name("Speed");
}
