//! Choosing and comparing alphabets in the window, and typing their letters.

use egui::{Event, ImeEvent, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Opening;
use super::tests::{Window, all_text, click, open, opening, press, type_in, window};
use crate::controller::Page;

const GERMAN: &str = "Deutsch (DGS), German manual alphabet (DGS)";

fn compose(window: &mut Window, text: &str) {
    window.event(Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None }));
    window.run_steps(2);
}

fn confirm(window: &mut Window, text: &str) {
    window.event(Event::Ime(ImeEvent::Commit(text.into())));
    window.run_steps(2);
}

fn spelled(window: &Window) -> &str {
    &window.state().controller.player().spelling().track.text
}

#[test]
fn an_alphabet_is_chosen_by_its_own_name_with_its_standing_in_sight_and_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(Opening { page: Page::Progress, data_folder: Some(folder.path().into()), ..opening() });
    for name in ["Alphabet: American (ASL)", GERMAN] {
        click(&mut window, name);
    }
    window.get_by_label_contains("fakoo.de");
    window.get_by_label(&window.state().controller.table().review);
    press(&mut window, Modifiers::NONE, Key::Escape);
    assert!(window.query_by_label(GERMAN).is_none());
    window.get_by_label("Alphabet: Deutsch (DGS)");
    assert!(std::fs::read_to_string(folder.path().join("settings.json")).unwrap().contains(r#""alphabet": "dgs""#));
}

#[test]
fn two_alphabets_are_compared_and_the_same_letters_can_be_hidden() {
    let mut window = open(Opening { page: Page::Alphabet, ..opening() });
    for name in ["Compare alphabets", GERMAN] {
        click(&mut window, name);
    }
    let has = |window: &Window| {
        ["\nSame\n", "Different handshape", "Only in Deutsch"].map(|mark| all_text(window).contains(mark))
    };
    assert_eq!(has(&window), [true; 3]);
    click(&mut window, "Only those that differ");
    assert_eq!(has(&window), [false, true, true]);
    click(&mut window, "All letters");
    window.get_by_label("Signing hand");
}

#[test]
fn letters_are_tapped_at_the_caret_and_typing_goes_on_after_them() {
    let mut window = window("");
    type_in(&mut window, "ad");
    click(&mut window, "Letters to tap");
    press(&mut window, Modifiers::NONE, Key::ArrowLeft);
    for name in ["X", "Backspace", "B"] {
        click(&mut window, name);
    }
    type_in(&mut window, "c");
    assert_eq!(spelled(&window), "aBcd");
}

#[test]
fn the_hand_waits_for_an_input_method_and_a_confirmed_letter_shows_its_sign() {
    let mut window = window("a");
    compose(&mut window, "´");
    assert_eq!((&*window.state().spell_page.text, spelled(&window)), ("a´", "a"));
    confirm(&mut window, "é");
    assert_eq!(spelled(&window), "aé");

    click(&mut window, "Alphabet");
    confirm(&mut window, "n");
    window.get_by_label_contains("Two fingers fold over the thumb");
}
