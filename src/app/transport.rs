//! Play, step, loop, the scrubber and the speed.

use egui::{Button, Slider, SliderClamping, Ui, vec2};

use super::actions::Action;
use crate::controller::{Command, Controller};
use crate::spell::Style;

/// In points, with its label.
const SPEED_WIDTH: f32 = 330.0;

/// Returns whether the scrubber is being dragged.
pub fn show(ui: &mut Ui, controller: &mut Controller, taken: &mut Vec<Action>) -> bool {
    let player = controller.player();
    let icon = |text| Button::new(egui::RichText::new(text).strong()).min_size(vec2(40.0, 0.0));
    Action::Previous.button(ui, icon("‹"), taken).accessible_name("Previous letter");
    let play = if player.is_playing() { "Pause" } else { "Play" };
    Action::PlayPause.button(ui, Button::new(play).min_size(vec2(68.0, 0.0)), taken);
    Action::Next.button(ui, icon("›"), taken).accessible_name("Next letter");
    Action::Enter.button(ui, Button::new("Replay"), taken);
    Action::Loop.button(ui, Button::new("Loop").selected(controller.choices().looping), taken);

    let has_room = ui.available_width() > 2.0 * SPEED_WIDTH;
    let is_scrubbing = scrubber(ui, controller, if has_room { SPEED_WIDTH } else { 0.0 }, taken);
    if has_room {
        ui.weak("Letters a second");
        controller.edit(|choices| speed_slider(ui, &mut choices.style.speed));
    }
    is_scrubbing
}

/// It leaves so many points of its row `spare`. Returns whether it is being dragged.
pub fn scrubber(ui: &mut Ui, controller: &mut Controller, spare: f32, taken: &[Action]) -> bool {
    let (mut time, duration) = (controller.player().time(), controller.player().spelling().track.duration);
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0 - spare).max(40.0);
    let scrubber = ui
        .add(Slider::new(&mut time, 0.0..=duration).show_value(false).smart_aim(false).clamping(SliderClamping::Edits));
    let scrubber = Action::FocusScrubber.explain(scrubber).accessible_name("Position in seconds");
    if taken.contains(&Action::FocusScrubber) {
        scrubber.request_focus();
    }
    if scrubber.changed() {
        controller.send(Command::Seek(time / duration));
    }
    scrubber.dragged()
}

pub fn speed(ui: &mut Ui, speed: &mut f32) {
    ui.weak("Speed, in letters a second");
    speed_slider(ui, speed);
}

fn speed_slider(ui: &mut Ui, speed: &mut f32) {
    ui.spacing_mut().slider_width = (ui.available_width() - 66.0).max(20.0);
    let slider = Slider::new(speed, Style::SPEEDS).logarithmic(true).max_decimals(2);
    ui.add(slider).on_hover_text("Slower (F7), faster (F8)").accessible_name("Speed");
}
