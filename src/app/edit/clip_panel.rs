//! The chosen clip, and how the selected part moves in it.

use egui::{Button, Checkbox, DragValue, Id, Slider, TextEdit, Ui};

use super::widgets::{choice, row, section};
use crate::animation::{Animation, Content, Curve, Path, Strip, Timing, Track, Words};
use crate::diagnostic::Result;
use crate::editor::ClipWork;
use crate::spell::{Manner, Style};

const LONGEST_TEXT: usize = 1000;

pub fn show(ui: &mut Ui, clips: &mut ClipWork, joint: Option<usize>) -> Result<()> {
    section(ui, "Path and timing", true, |ui| motion(ui, clips, joint));
    let changed = section(ui, "Clip", true, |ui| chosen(ui, clips));
    changed.into_iter().chain(section(ui, "Key a sign", false, |ui| signs(ui, clips))).collect()
}

/// The table's signs, each of which sets keys at the playhead.
fn signs(ui: &mut Ui, clips: &mut ClipWork) -> Result<()> {
    let Ok(table) = clips.sampler.assets.speller().map(|speller| speller.table().clone()) else {
        ui.weak("No hand that can spell was found in this scene.");
        return Ok(());
    };
    let id = Id::unique("key the arm too");
    let mut with_arm = ui.data(|data| data.get_temp(id)).unwrap_or(true);
    ui.checkbox(&mut with_arm, "With the wrist and the arm").on_hover_text("Without them, only the fingers get keys");
    ui.data_mut(|data| data.insert_temp(id, with_arm));
    let buttons = |ui: &mut Ui| {
        let is_clicked = |&sign: &_| {
            let (sign, button) = (&table[sign], Button::new(&table[sign].label).min_size([26.0, 0.0].into()));
            ui.add(button).accessible_name(format!("Key {}", sign.label)).on_hover_text(&sign.description).clicked()
        };
        table.letters().filter(is_clicked).last()
    };
    ui.horizontal_wrapped(buttons).inner.map_or(Ok(()), |sign| clips.key_sign(sign, with_arm))
}

/// A part's own track comes first. One with none stands for its limb, and no selection for every part.
fn motion(ui: &mut Ui, clips: &mut ClipWork, joint: Option<usize>) {
    let (figure, tracks, at) = (&clips.sampler.assets.figure, clips.chosen().tracks(), clips.share());
    let of =
        |joints: &[usize]| (0..tracks.len()).filter(|&index| joints.contains(&tracks[index].joint)).collect::<Vec<_>>();
    let (whose, mut chosen) = match joint {
        None => ("every part".into(), (0..tracks.len()).collect()),
        Some(joint) if of(&[joint]).is_empty() => {
            (format!("the limb of {}", figure.joints[joint].name), of(&figure.chain(joint)))
        }
        Some(joint) => (figure.joints[joint].name.clone(), of(&[joint])),
    };
    chosen.sort_by_key(|&index| (tracks[index].move_at(at).is_none(), tracks[index].anchor.is_none()));
    let Some(first) = chosen.first().map(|&index| &tracks[index]) else {
        ui.weak("Posing a part sets a key for it at the playhead.");
        return;
    };
    ui.add(egui::Label::new(format!("For {whose}")).truncate());
    let mut curve = choice(ui, "Curve", first.curve.kind(), &Curve::ALL);
    if let Curve::Cardinal(mut tension) = first.curve {
        let slider = |ui: &mut Ui| {
            ui.add(Slider::new(&mut tension, 0.0..=1.0).max_decimals(2)).accessible_name("Tension").changed()
        };
        curve = curve.or(row(ui, "Tension", slider).then_some(Curve::Cardinal(tension)));
    }
    let (mut path, mut timing, mut clears) = (None, None, false);
    match first.move_at(at).map(|from| &first.keys[from]).filter(|_| first.curve == Curve::Moves) {
        Some(key) => {
            (path, timing) = (choice(ui, "Path", key.path, &Path::ALL), choice(ui, "Timing", key.timing, &Timing::ALL));
            match key.control {
                Some(_) => clears = row(ui, "", |ui| ui.button("Clear the control pose").clicked()),
                None if key.path != Path::Linear => {
                    _ = ui.weak("Turn on Control pose, and pose the part, to bend this path.")
                }
                None => {}
            }
        }
        None if first.curve == Curve::Moves => _ = ui.weak("Put the playhead between two keys to shape that move."),
        None => {}
    }
    let reshape = |track: &mut Track| {
        track.curve = curve.unwrap_or(track.curve);
        if let Some(key) = track.move_at(at).map(|from| &mut track.keys[from]) {
            (key.path, key.timing, key.control) =
                (path.unwrap_or(key.path), timing.unwrap_or(key.timing), key.control.filter(|_| !clears));
        }
    };
    if curve.is_some() || path.is_some() || timing.is_some() || clears {
        clips.change_tracks(|tracks| chosen.iter().for_each(|&index| reshape(&mut tracks[index])));
    }
}

fn chosen(ui: &mut Ui, clips: &mut ClipWork) -> Result<()> {
    let (index, count, mut strip, mut fps) =
        (clips.strip, clips.animation().strips.len(), clips.chosen().clone(), clips.animation().fps);
    row(ui, "Name", |ui| {
        ui.add(TextEdit::singleline(&mut strip.name).char_limit(LONGEST_TEXT).desired_width(f32::INFINITY))
            .accessible_name("Clip's name")
    });
    if let Content::Spelled(words) = &strip.content
        && let Some(words) = wording(ui, words)
    {
        return clips.respell(words);
    }
    ui.add_enabled(index > 0, Checkbox::new(&mut strip.is_layer, "A layer over the clip before"));
    if index > 0 && !strip.is_layer {
        row(ui, "Blend in", |ui| {
            ui.add(DragValue::new(&mut strip.join).range(Strip::JOINS).speed(0.1).suffix(" frames"))
                .accessible_name("Frames of blending")
        });
    }
    let rate = DragValue::new(&mut fps)
        .range(Animation::RATES)
        .speed(0.1)
        .max_decimals(3)
        .update_while_editing(false)
        .suffix(" frames a second");
    row(ui, "Rate", |ui| ui.add(rate).accessible_name("Frames a second"));
    if strip != *clips.chosen() || fps != clips.animation().fps {
        return clips.change(|animation| (animation.strips[index], animation.fps) = (strip, fps));
    }
    let buttons = |ui: &mut Ui| {
        let mut button = |name: &str, is_enabled: bool| {
            ui.add_enabled(is_enabled, Button::new(name)).accessible_name(format!("{name}: this clip")).clicked()
        };
        [
            button("Earlier", index > 0),
            button("Later", index + 1 < count),
            button("Duplicate", true),
            button("Remove", count > 1),
        ]
    };
    match ui.horizontal_wrapped(buttons).inner {
        [true, ..] => {
            clips.change(|animation| animation.strips.swap(index, index - 1)).map(|()| clips.choose(index - 1, 0.0))
        }
        [_, true, ..] => {
            clips.change(|animation| animation.strips.swap(index, index + 1)).map(|()| clips.choose(index + 1, 0.0))
        }
        [.., true, _] => clips.add(strip),
        [.., true] => clips.change(|animation| drop(animation.strips.remove(index))),
        _ => Ok(()),
    }
}

/// Returns the words once they are changed. What is typed counts when the field is left.
fn wording(ui: &mut Ui, before: &Words) -> Option<Words> {
    let (id, mut words) = (Id::unique("words being typed"), before.clone());
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or(words.text.clone());
    let field = TextEdit::singleline(&mut typed).char_limit(LONGEST_TEXT).desired_width(f32::INFINITY);
    let field = row(ui, "Spells", |ui| ui.add(field).accessible_name("Spells"));
    words.text = if field.lost_focus() { typed.clone() } else { words.text };
    ui.data_mut(|data| data.remove::<String>(id));
    field.has_focus().then(|| ui.data_mut(|data| data.insert_temp(id, typed)));
    let speed = DragValue::new(&mut words.speed)
        .range(Style::SPEEDS)
        .speed(0.02)
        .update_while_editing(false)
        .suffix(" letters a second");
    row(ui, "Speed", |ui| ui.add(speed).accessible_name("Letters a second"));
    crate::app::settings_panel::menu(ui, "Manner", &mut words.manner);
    ui.checkbox(&mut words.neutral, "From and to the neutral pose");
    (words != *before).then_some(words)
}

pub fn adding(ui: &mut Ui, clips: &mut ClipWork) -> Result<()> {
    let buttons = |ui: &mut Ui| {
        ui.weak("Add");
        let after = ui.button("A clip after").on_hover_text("It begins where this one ends").clicked();
        let over =
            ui.button("A layer over").on_hover_text("Its keys are added to this clip's, over the same span").clicked();
        (after || over).then(|| clips.add_keyed(over))
    };
    let keyed = ui.horizontal_wrapped(buttons).inner;
    let id = Id::unique("word to add");
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    let word = |ui: &mut Ui| {
        let field = TextEdit::singleline(&mut text)
            .hint_text("A word")
            .char_limit(LONGEST_TEXT)
            .desired_width(ui.available_width() - 100.0);
        let is_entered = ui.add(field).accessible_name("A word to add").lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let add = ui.add_enabled(!text.trim().is_empty(), Button::new("Spell it"));
        (add.clicked() || (is_entered && add.enabled())).then(|| {
            clips.add_words(Words {
                text: std::mem::take(&mut text),
                speed: Style::default().speed,
                manner: Manner::Auto,
                neutral: true,
            })
        })
    };
    let spelled = ui.horizontal(word).inner;
    ui.data_mut(|data| data.insert_temp(id, text));
    keyed.into_iter().chain(spelled).collect()
}
