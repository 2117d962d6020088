//! Over the timeline: playing, the playhead, the frame count, and the buttons for keys.

use egui::{Button, DragValue, Ui, vec2};

use super::commands::Command;
use crate::animation::Strip;
use crate::diagnostic::Result;
use crate::editor::ClipWork;

pub fn show(ui: &mut Ui, clips: &mut ClipWork, is_playing: bool, taken: &mut Vec<Command>) -> Result<()> {
    let icon = |text| Button::new(text).min_size(vec2(26.0, 0.0));
    Command::Skip(false).button(ui, icon("‹"), taken).accessible_name("Previous key");
    Command::Play.button(ui, Button::new(if is_playing { "Pause" } else { "Play" }).min_size(vec2(54.0, 0.0)), taken);
    Command::Skip(true).button(ui, icon("›"), taken).accessible_name("Next key");

    let (mut frame, label) = (clips.frame.round(), ui.weak("Frame"));
    let field = DragValue::new(&mut frame).range(0.0..=clips.sampler.last_frame()).speed(0.2).fixed_decimals(0);
    ui.add(field).labelled_by(label.id).changed().then(|| clips.snap(frame));
    ui.separator();
    Command::SetKey.button(ui, Button::new("Set a key"), taken);
    Command::RemoveKey.button(ui, Button::new("Remove the key"), taken);
    Command::Control.button(ui, Button::new("Control pose").selected(clips.shows_control), taken);
    ui.separator();

    // A layer is as long as the clip under it.
    let base = clips.span().strips.start;
    let (mut frames, label) = (clips.animation().strips[base].frames, ui.weak("Frames in the clip"));
    let field = DragValue::new(&mut frames).range(Strip::FRAMES).speed(0.3).update_while_editing(false);
    let is_changed = ui.add(field).labelled_by(label.id).on_hover_text("Its keys stretch to fit").changed();
    if is_changed { clips.change(|animation| animation.strips[base].frames = frames) } else { Ok(()) }
}
