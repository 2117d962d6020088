//! The window's widgets, driven by their accessible names. The harness panics on any that has none.

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::Settings;
use super::workspace::Workspace;
use crate::alphabet::Alphabet;
use crate::export::ExportOptions;
use crate::render::{Camera, View};
use crate::rig::Hand;
use crate::spell::{Speller, Style};

pub type Window = Harness<'static, Workspace>;

pub fn window(text: &str) -> Window {
    let settings = Settings::new(Style::default(), &ExportOptions::default());
    let workspace = Workspace::new(Speller::new(Alphabet::asl()), text.into(), settings).unwrap();
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
    let mut window = builder.build_ui_state(|ui, workspace| drop(workspace.show(ui)), workspace);
    window.run_steps(2);
    window
}

pub fn press(window: &mut Window, modifiers: Modifiers, key: Key) {
    window.key_press_modifiers(modifiers, key);
    window.run_steps(3);
}

pub fn click(window: &mut Window, name: &str) {
    window.get_by_label(name).click();
    window.run_steps(3);
}

pub fn type_in(window: &mut Window, text: &str) {
    window.event(egui::Event::Text(text.into()));
    window.run_steps(2);
}

#[test]
fn typing_is_spelled_whatever_was_clicked_last() {
    let mut window = window("");
    click(&mut window, "Left");
    type_in(&mut window, "é€");
    window.run_steps(5);
    window.get_by_label("Current letter: E");
    window.get_by_label("spelled é as E; no sign, so skipped: €");
    assert_eq!(window.state().settings.style.hand, Hand::Left);

    press(&mut window, Modifiers::COMMAND, Key::A);
    type_in(&mut window, "?");
    window.get_by_label_contains("Nothing to spell");
}

#[test]
fn shortcuts_work_while_typing_and_leave_the_text_alone() {
    let mut window = window("abc");
    for (modifiers, key) in [
        (Modifiers::COMMAND, Key::Num3),
        (Modifiers::NONE, Key::F8),
        (Modifiers::COMMAND, Key::P),
        (Modifiers::NONE, Key::F1),
    ] {
        press(&mut window, modifiers, key);
    }
    window.get_by_label_contains("Mirror view: as you see yourself");
    window.get_by_label("Play");
    assert_eq!((window.state().settings.view, window.state().settings.style.speed), (View::Mirror, 2.5));
    press(&mut window, Modifiers::NONE, Key::Enter);
    window.get_by_label("Pause");
    assert_eq!(window.state().spelling.text, "abc");
}

#[test]
fn the_camera_turns_from_the_keyboard_and_reads_back_from_its_option() {
    let mut window = window("a");
    for key in [Key::F4, Key::ArrowLeft, Key::ArrowDown, Key::Plus] {
        press(&mut window, Modifiers::NONE, key);
    }
    assert_eq!(window.state().settings.camera_options(), "--camera=8,8,1.10");
    assert_eq!("8,8,1.10".parse::<Camera>().unwrap().to_string(), "8,8,1.10");
    click(&mut window, "Reset camera");
    window.get_by_label_contains("Front view");
}

#[test]
fn a_finished_hand_asks_for_no_more_frames() {
    let mut window = window("a");
    window.run_steps(60);
    assert_eq!(window.run(), 1);
}

#[test]
fn the_dialog_exports_in_the_background() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hi.bvh");
    let mut window = window("hi");
    press(&mut window, Modifiers::COMMAND, Key::E);
    press(&mut window, Modifiers::COMMAND, Key::A);
    type_in(&mut window, path.to_str().unwrap());
    press(&mut window, Modifiers::NONE, Key::Enter);
    while window.query_by_label("Cancel").is_some() {
        window.step();
    }
    window.get_by_label("Replace the file");
    assert!(std::fs::read_to_string(path).unwrap().starts_with("HIERARCHY"));
}
