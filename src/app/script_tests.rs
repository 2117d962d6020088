//! Text in other scripts, in egui's own widgets. Hebrew stands for those that run from the right, since nearly every
//! system has a font for it.

use egui::{Key, Rect, Shape, TextureId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

fn window(text: &str, show: fn(&mut egui::Ui, &mut String)) -> Harness<'static, String> {
    let show = move |ui: &mut egui::Ui, text: &mut String| match ui.ctx().cumulative_frame_nr() {
        0 => super::theme::install(ui.ctx()),
        _ => show(ui, text),
    };
    let mut window = Harness::builder().build_ui_state(show, text.to_owned());
    window.run_steps(4);
    window
}

fn labelled(text: &str) -> Harness<'static, String> {
    window(text, |ui, text| _ = ui.label(text.as_str()))
}

/// The text and the place of each stretch that is drawn as a picture.
fn pictures(window: &Harness<String>) -> Vec<(String, Rect)> {
    let textures = window.ctx.tex_manager();
    let picture = |shape: &Shape| match shape.texture_id() {
        id if id == TextureId::default() => None,
        id => Some((textures.read().meta(id)?.name.clone(), shape.visual_bounding_rect())),
    };
    let groups = window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Vec(shapes) => Some(shapes),
        _ => None,
    });
    groups.flatten().filter_map(picture).collect()
}

#[test]
fn each_right_to_left_stretch_of_a_label_is_set_whole_and_keeps_its_name() {
    let text = "It was: שלום, עולם 12 (missed), not אב.";
    let window = labelled(text);
    let (drawn, place) = (pictures(&window), window.get_by_label(text).rect());
    assert_eq!(drawn.iter().map(|(text, _)| text).collect::<Vec<_>>(), ["שלום, עולם 12", "אב"]);
    assert!(drawn[0].1.right() < drawn[1].1.left() && drawn.iter().all(|(_, rect)| place.contains(rect.center())));
}

#[test]
fn a_label_in_such_a_script_alone_takes_its_punctuation_with_it() {
    assert_eq!(pictures(&labelled("שלום (2)!"))[0].0, "שלום (2)!");
    assert_eq!(pictures(&labelled("Say שלום (2)!"))[0].0, "שלום");
}

#[test]
fn a_field_edits_right_to_left_text_in_the_order_of_typing_with_its_caret_on_the_left() {
    let mut window =
        window("שלום", |ui, text| ui.text_edit_singleline(text).accessible_name("Word").request_focus());
    window.key_press(Key::End);
    window.key_press(Key::Backspace);
    window.run_steps(4);
    assert_eq!(window.state(), "שלו");
    let caret = window.output().shapes.iter().find_map(|clipped| match clipped.shape {
        Shape::LineSegment { points, .. } => Some(points[0].x),
        _ => None,
    });
    assert!(caret.unwrap() < pictures(&window)[0].1.center().x);
}

#[test]
fn a_character_that_no_font_has_brings_advice_for_as_long_as_it_shows() {
    let mut window = labelled("a\u{10fffd}");
    assert!(window.query_by_label_contains("no font here has U+10FFFD. To see it, install").is_some());
    *window.state_mut() = "Lớp Ґ ώ".into();
    window.run_steps(3);
    assert!(window.query_by_label_contains("no font").is_none());
}
