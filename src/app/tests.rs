//! The window's widgets, driven by their accessible names. The harness panics on any that has none.

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::Opening;
use super::workspace::Workspace;
use crate::alphabet::Alphabet;
use crate::controller::{Choices, DrillMode, DrillRequest, Page};
use crate::lesson::list::{Draft, Source};
use crate::render::{Camera, View};
use crate::rig::Hand;
use crate::spell::Speller;

pub type Window = Harness<'static, Workspace>;

pub fn opening() -> Opening {
    let (speller, choices) = (Speller::new(Alphabet::asl()), Choices::default());
    Opening {
        speller,
        names: Default::default(),
        own_table: None,
        work: None,
        choices,
        data_folder: None,
        page: Page::Spell,
        drill: DrillRequest::default(),
        notice: None,
    }
}

pub fn window(text: &str) -> Window {
    open(Opening { choices: Choices { text: text.into(), ..Choices::default() }, ..opening() })
}

pub fn open(opening: Opening) -> Window {
    let workspace = Workspace::new(opening).unwrap();
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
    // The icons' font is there from the second frame.
    let show = |ui: &mut egui::Ui, workspace: &mut Workspace| match ui.ctx().cumulative_frame_nr() {
        0 => super::theme::install(ui.ctx()),
        _ => drop(workspace.show(ui)),
    };
    let mut window = builder.build_ui_state(show, workspace);
    window.run_steps(3);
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

fn open_advanced(window: &mut Window) {
    for name in ["Settings", "Advanced"] {
        click(window, name);
    }
    window.run_steps(5);
}

#[test]
fn typing_is_spelled_whatever_was_clicked_last() {
    let mut window = window("");
    for name in ["Settings", "Left"] {
        click(&mut window, name);
    }
    type_in(&mut window, "é€");
    window.run_steps(5);
    window.get_by_label("Current letter: E");
    window.get_by_label("spelled é as E; no sign, so skipped: €");
    assert_eq!(window.state().controller.choices().style.hand, Hand::Left);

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
    window.get_by_label_contains("As in a mirror");
    window.get_by_label("Play");
    assert_eq!(
        (window.state().controller.choices().view, window.state().controller.choices().style.speed),
        (View::Mirror, 2.5)
    );
    press(&mut window, Modifiers::NONE, Key::Enter);
    window.get_by_label("Pause");
    assert_eq!(window.state().spell_page.text, "abc");
}

#[test]
fn the_camera_turns_from_the_keyboard_and_reads_back_from_its_option() {
    let mut window = window("a");
    for key in [Key::F4, Key::ArrowLeft, Key::ArrowDown, Key::Plus] {
        press(&mut window, Modifiers::NONE, key);
    }
    assert_eq!(window.state().controller.camera_flags(), "--camera=8,8,1.10");
    assert_eq!("8,8,1.10".parse::<Camera>().unwrap().to_string(), "8,8,1.10");
    click(&mut window, "Reset view");
    window.get_by_label_contains("You face the signer");
}

#[test]
fn the_manner_the_signer_and_a_letters_variants_can_be_chosen() {
    let mut window = window("a");
    open_advanced(&mut window);
    click(&mut window, "Fluent");
    click(&mut window, "Another signer");
    press(&mut window, Modifiers::SHIFT, Key::F6);
    let style = window.state().controller.player().spelling().style;
    assert_eq!((style.manner, style.signer, style.hand), (crate::Manner::Fluent, 2, Hand::Right));

    press(&mut window, Modifiers::SHIFT, Key::F12);
    type_in(&mut window, "d");
    click(&mut window, "closed");
    window.get_by_label_contains("A variant. Source: Keane, Brentari and Riggle");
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

fn drill(words: &str, drill_mode: DrillMode) -> Window {
    let list = Draft::read(Source::of(words.as_bytes(), "a").unwrap(), Default::default(), "a").unwrap();
    let choices = Choices { drill_mode, ..Choices::default() };
    let mut window = open(Opening {
        page: Page::Practice,
        choices,
        drill: DrillRequest { list: Some(list), ..DrillRequest::default() },
        ..opening()
    });
    if drill_mode != DrillMode::Quiz {
        press(&mut window, Modifiers::NONE, Key::Enter);
    }
    window.run_steps(40);
    window
}

/// Everything that a screen reader could say.
pub fn all_text(window: &Window) -> String {
    let nodes = window.root().children_recursive();
    nodes
        .flat_map(|node| [node.accesskit_node().label(), node.accesskit_node().value()])
        .flatten()
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_drill_hides_its_word_and_then_marks_it_letter_by_letter() {
    let mut window = drill("mint", DrillMode::Read);
    for key in [Key::F5, Key::Enter] {
        press(&mut window, Modifiers::NONE, key);
        press(&mut window, Modifiers::COMMAND, Key::E);
        let text = all_text(&window).to_lowercase();
        assert!(
            text.contains("word 1 of 1")
                && !text.contains("mint")
                && !text.contains("current letter")
                && !text.contains("position"),
            "{text}"
        );
    }
    type_in(&mut window, "nint");
    press(&mut window, Modifiers::NONE, Key::Enter);
    for name in ["It was: mint", "M taken for N", "Signed M", "You answered N"] {
        window.get_by_label(name);
    }
    press(&mut window, Modifiers::NONE, Key::Enter);
    window.get_by_label("0 of 1 right");
    assert_eq!(window.state().controller.learner().history.attempts[0].replays, 2);
    press(&mut window, Modifiers::COMMAND, Key::Num8);
    click(&mut window, "Practice M and N");
    window.get_by_label("Tell apart M N");
}

#[test]
fn a_quiz_keeps_its_answers_for_the_end_and_signing_shows_the_word_first() {
    let mut quiz = drill("cab", DrillMode::Quiz);
    click(&mut quiz, "Start");
    quiz.run_steps(25);
    quiz.get_by_label("1");
    press(&mut quiz, Modifiers::NONE, Key::PageDown);
    assert!(!all_text(&quiz).contains("Current letter") && !all_text(&quiz).contains("cab"));
    click(&mut quiz, "Show the answers");
    quiz.get_by_label("cab");
    press(&mut quiz, Modifiers::NONE, Key::PageDown);
    quiz.get_by_label("1. cab");

    let mut signing = drill("cab", DrillMode::Sign);
    signing.get_by_label("Sign “cab”");
    click(&mut signing, "Compare");
    signing.get_by_label_contains("Current letter");
    assert!(signing.state().controller.learner().history.attempts.is_empty());
}

#[test]
fn the_alphabet_works_from_the_keyboard_and_leads_to_its_look_alikes() {
    let mut window = open(Opening { page: Page::Alphabet, ..opening() });
    type_in(&mut window, "m");
    press(&mut window, Modifiers::NONE, Key::PageDown);
    window.get_by_label_contains("Two fingers fold over the thumb");
    window.get_by_label_contains("Take care: With three fingers");
    press(&mut window, Modifiers::NONE, Key::F12);
    window.get_by_label_contains("Watch the thumb");
    click(&mut window, "Practice this");
    window.get_by_label("Spot the difference");
}

#[test]
fn a_newcomer_finds_and_finishes_the_first_lesson_and_the_hand_never_moves_over() {
    let mut window = window("");
    click(&mut window, "Start learning");
    let place = window.get_by_label("Signing hand").rect();
    type_in(&mut window, "Sam");
    press(&mut window, Modifiers::NONE, Key::Enter);
    while window.query_by_label("Lesson complete!").is_none() {
        let asked = window.state().controller.question().filter(|question| !question.is_revealed);
        asked.map(|question| question.entry.text.clone()).inspect(|word| type_in(&mut window, word));
        press(&mut window, Modifiers::NONE, Key::Enter);
        assert_eq!(window.get_by_label("Signing hand").rect(), place);
    }
    click(&mut window, "Leave");
    for name in ["Your name, done", "Next: Letters B, L, O, E", "S: learning", "B: not met yet"] {
        window.get_by_label(name);
    }
}

#[test]
fn choosing_a_drill_closes_the_list_whose_words_were_coming() {
    let mut window = drill("mint", DrillMode::Read);
    for name in ["What to read", "First names"] {
        click(&mut window, name);
    }
    window.get_by_label("A first name");
}

#[test]
fn a_learner_is_backed_up_removed_and_restored_by_a_drop() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), drill("mint", DrillMode::Read));
    let path = folder.path().join("me.json");
    for name in ["Show me", "Progress", "Back up…", "File to write"] {
        click(&mut window, name);
    }
    press(&mut window, Modifiers::COMMAND, Key::A);
    type_in(&mut window, path.to_str().unwrap());
    for name in ["Save", "Remove…", "Remove Me"] {
        click(&mut window, name);
    }
    window.get_by_label_contains("No words read yet");
    window.state_mut().open_file(&path);
    window.run_steps(3);
    window.get_by_label("mint");
}

#[test]
fn a_dropped_list_is_shown_to_be_changed_before_its_drill_or_says_why_not() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), window(""));
    window.state_mut().open_file("tests/fixtures/lists/year.xlsx".as_ref());
    window.run_steps(5);
    window.get_by_label("4 words to ask from year.xlsx");
    window.get_by_label("taken for a title");
    window.get_by_role_and_label(egui::accesskit::Role::ComboBox, "Week").click();
    window.run_steps(3);
    for name in ["1", "ice cream", "Start"] {
        click(&mut window, name);
    }
    assert!(all_text(&window).contains("Word 1 of 1") && !all_text(&window).contains("elk"));

    std::fs::write(folder.path().join("list.csv"), "PK\x03\x04").unwrap();
    window.state_mut().open_file(&folder.path().join("list.csv"));
    window.run_steps(5);
    window.get_by_label_contains("save it as CSV");
}

#[test]
fn a_double_click_on_next_stops_at_the_rounds_result() {
    let mut window = drill("mint", DrillMode::Read);
    press(&mut window, Modifiers::COMMAND, Key::Enter);
    let pos = window.get_by_label("Next").rect().center();
    for pressed in [true, false, true, false] {
        let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
        window
            .input_mut()
            .events
            .extend([egui::Event::PointerMoved(pos), egui::Event::PointerButton { pos, button, pressed, modifiers }]);
        window.step();
    }
    window.run_steps(3);
    window.get_by_label("0 of 1 right");
}

#[test]
fn a_warning_goes_once_a_later_save_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("settings.json");
    std::fs::create_dir(&blocked).unwrap();
    let mut window = open(Opening { data_folder: Some(folder.path().into()), ..opening() });
    press(&mut window, Modifiers::NONE, Key::F6);
    window.get_by_label_contains("settings.json");
    assert!(!all_text(&window).contains("os error"));
    std::fs::remove_dir(&blocked).unwrap();
    press(&mut window, Modifiers::NONE, Key::F8);
    assert!(!all_text(&window).contains("settings.json") && std::fs::read_to_string(blocked).unwrap().contains("left"));
}

#[test]
fn counting_forms_can_be_switched_on_in_mid_round() {
    let mut window = drill("12", DrillMode::Read);
    open_advanced(&mut window);
    click(&mut window, "Count numbers up to 100");
    for _ in 0..2 {
        type_in(&mut window, "12");
        press(&mut window, Modifiers::NONE, Key::Enter);
        window.get_by_label("Right: 12");
        press(&mut window, Modifiers::COMMAND, Key::O);
    }
}

#[test]
fn a_name_in_the_field_brings_that_learners_speed_and_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("progress")).unwrap();
    std::fs::copy("tests/fixtures/progress-v1.json", folder.path().join("progress/learner-ana.1.json")).unwrap();
    let mut window = open(Opening { page: Page::Practice, data_folder: Some(folder.path().into()), ..opening() });
    assert_eq!(window.state().controller.choices().drill.speed, 1.5);
    window.get_by_role_and_label(egui::accesskit::Role::TextInput, "Learner").click();
    window.run_steps(3);
    press(&mut window, Modifiers::COMMAND, Key::A);
    type_in(&mut window, "ANA");
    press(&mut window, Modifiers::NONE, Key::Enter);
    assert_eq!(window.state().controller.choices().drill.speed, 1.28);
    assert!(std::fs::read_to_string(folder.path().join("settings.json")).unwrap().contains(r#""learner": "ANA""#));
}

#[test]
fn a_dropped_character_spells_in_every_alphabet_until_it_is_put_away() {
    let mut window = window("hi");
    let controller = &mut window.state_mut().controller;
    for id in ["lsf", "asl"] {
        controller.edit(|choices| choices.alphabet = crate::alphabet::AlphabetId::new(id));
    }
    window.state_mut().open_file("assets/examples/spider.x3d".as_ref());
    window.run_steps(3);
    window.get_by_label_contains("spider.x3d: holds no hand");
    window.state_mut().open_file("tests/fixtures/scenes/avatar.vrm".as_ref());
    window.state_mut().controller.edit(|choices| choices.alphabet = crate::alphabet::AlphabetId::new("lsf"));
    click(&mut window, "Settings");
    assert!(window.state().controller.rig().character.is_some() && window.query_by_label("Skin tone").is_none());
    let whole = window.state().controller.lens([512; 2]).pixel_size();
    click(&mut window, "Close on the hand");
    assert!(window.state().controller.lens([512; 2]).pixel_size() < 0.6 * whole);
    click(&mut window, "The usual hand");
    assert!(window.state().controller.rig().is_built_in && window.query_by_label("Close on the hand").is_none());
}
