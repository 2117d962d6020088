//! Seeded random typing, clicking and dragging on every page. Nothing may panic.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Opening;
use super::actions::{ACTIONS, Action};
use super::tests::{Window, open, opening};
use crate::controller::Page;

const EXAMPLES: [&str; 5] =
    ["spider-walk.json", "robot-arm.json", "name-and-wave.json", "robot-arm.x3d", "missing.json"];
/// These would open the system's dialog, or write to the working folder.
const LEFT_ALONE: [&str; 5] = ["Browse", "Open a list", "Export", "Save", "Replace"];

fn act(window: &mut Window, random: &mut fastrand::Rng, examples: &Path) {
    let size = window.ctx.content_rect().size();
    let mut anywhere = || pos2(random.f32() * size.x, random.f32() * size.y);
    let (mut from, to) = (anywhere(), anywhere());
    let widgets: Vec<_> = window
        .root()
        .children_recursive()
        .filter(|node| node.accesskit_node().label().is_some() && node.accesskit_node().has_bounds())
        .collect();
    let is_left_alone = |name: String| LEFT_ALONE.iter().any(|start| name.starts_with(start));
    let banned: Vec<_> = widgets
        .iter()
        .filter(|node| node.accesskit_node().label().is_some_and(is_left_alone))
        .map(|node| node.rect())
        .collect();
    if let Some(widget) = random.choice(&widgets).filter(|_| random.u8(..4) > 0) {
        from = widget.rect().lerp_inside(vec2(random.f32(), 0.5));
    }
    let modifiers =
        [Modifiers::NONE, Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT, Modifiers::ALT][random.usize(..5)];
    let key = Key::ALL[random.usize(..Key::ALL.len())];
    let button = [PointerButton::Primary, PointerButton::Secondary][usize::from(random.u8(..8) == 0)];
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let writes = modifiers.command && matches!(key, Key::S | Key::E);
    let events = match random.u8(..40) {
        _ if window.query_all_by_label("File to write").count() > 0 => {
            window.key_press(Key::Escape);
            return window.run_steps(3);
        }
        0..20 if banned.iter().any(|rect| rect.expand(12.0).contains(from)) => return,
        0..14 => vec![Event::PointerMoved(from), press(from, true), press(from, false)],
        14..20 => vec![Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)],
        20..26 => vec![Event::Text(
            ["a", "Jazz 42", "ß€ ", "0", "-1e30", "NaN", "\u{202e}é\u{301}"][random.usize(..7)].into(),
        )],
        26..36 if !writes && key != Key::Tab => return window.key_press_modifiers(modifiers, key),
        36 => vec![Event::PointerMoved(from), Event::Zoom([0.01, 0.5, 2.0, 100.0][random.usize(..4)])],
        37 => return window.key_press(Key::Enter),
        38 if random.u8(..4) == 0 => {
            window.set_size([vec2(420.0, 320.0), vec2(1280.0, 720.0), vec2(1920.0, 1080.0)][random.usize(..3)]);
            return;
        }
        39 if window.state().controller.page() == Page::Edit => {
            return window.state_mut().open_file(&examples.join(EXAMPLES[random.usize(..5)]));
        }
        _ => return,
    };
    events.into_iter().for_each(|event| window.event(event));
}

/// `FINGERSPELL_ACTS` makes it longer, and so also other than the usual run.
#[test]
fn no_run_of_input_panics() {
    let acts = std::env::var("FINGERSPELL_ACTS").map_or(300, |acts| acts.parse().unwrap());
    // Enter can save a file that is open, so these are copies.
    let examples = tempfile::tempdir().unwrap();
    for entry in std::fs::read_dir("assets/examples").unwrap().flatten() {
        std::fs::copy(entry.path(), examples.path().join(entry.file_name())).unwrap();
    }
    for (seed, page) in (acts..).zip([
        Page::Spell,
        Page::Course,
        Page::Alphabet,
        Page::Practice,
        Page::Progress,
        Page::Edit,
        Page::Edit,
    ]) {
        let (mut window, mut random) = (open(Opening { page, ..opening() }), fastrand::Rng::with_seed(seed));
        for count in 1..=acts {
            act(&mut window, &mut random, examples.path());
            window.run_steps(2);
            // Each page gets its share.
            if count % 50 == 0 {
                let (.., keys) = ACTIONS.iter().find(|(action, ..)| *action == Action::Page(page)).unwrap();
                window.key_press_modifiers(keys.modifiers, keys.logical_key);
                window.run_steps(2);
                assert_eq!(window.state().controller.page(), page);
            }
        }
    }
}
