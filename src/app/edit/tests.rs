//! The editor's widgets, driven by their accessible names and by the pointer.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{Editor, Mode};
use crate::app::Opening;
use crate::app::tests::{Window, click, open, opening, press, type_in};
use crate::controller::Page;
use crate::editor::{Document, Poser};

fn editing(file: Option<&str>, data_folder: Option<&std::path::Path>) -> Window {
    let mut window = open(Opening { page: Page::Edit, data_folder: data_folder.map(Into::into), ..opening() });
    file.inspect(|file| window.state_mut().open_file(format!("assets/examples/{file}").as_ref()));
    window.run_steps(3);
    window
}

fn editor(window: &mut Window) -> &mut Editor {
    window.state_mut().editor.as_mut().unwrap()
}

/// Where a joint's pivot is in the window.
fn seen(window: &mut Window, name: &str) -> Pos2 {
    let Editor { works, panes, .. } = editor(window);
    let (view, poser) = (&panes[works.mode as usize].view, works.shown());
    view.projection.point(poser.figure().pivot(poser.pose(), poser.figure().joint_named(name).unwrap())).unwrap()
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let moves = (1..=5_u8).map(|step| Event::PointerMoved(from.lerp(to, f32::from(step) / 5.0)));
    for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves).chain([button(to, false)]) {
        // The pointer goes on in the frame in which it is let go.
        let is_release = matches!(event, Event::PointerButton { pressed: false, .. }) && from != to;
        window
            .input_mut()
            .events
            .extend([event].into_iter().chain(is_release.then_some(Event::PointerMoved(Pos2::ZERO))));
        window.step();
    }
    window.run_steps(2);
}

fn enter(window: &mut Window, text: &str) {
    press(window, Modifiers::COMMAND, Key::A);
    type_in(window, text);
    press(window, Modifiers::NONE, Key::Enter);
}

#[test]
fn a_fingertip_follows_the_pointer_in_one_step_of_undo_and_its_faults_show() {
    for hand in [crate::Hand::Right, crate::Hand::Left] {
        let mut window = editing(None, None);
        window.state_mut().controller.edit(|choices| choices.style.hand = hand);
        click(&mut window, "F");
        let (before, to) = (seen(&mut window, "middle_tip"), seen(&mut window, "middle_tip") + vec2(0.0, 50.0));
        drag(&mut window, before, to);
        assert!(seen(&mut window, "middle_tip").distance(to) < 25.0);
        press(&mut window, Modifiers::COMMAND, Key::Z);
        assert!(seen(&mut window, "middle_tip") == before && !editor(&mut window).works.signs.is_unsaved());

        let tip = seen(&mut window, "index_tip");
        drag(&mut window, tip, tip - vec2(0.0, 90.0));
        window.get_by_label_contains("thumb_tip does not touch index_tip");
        click(&mut window, "Make them touch");
        assert!(window.query_by_label_contains("does not touch").is_none());
    }
}

#[test]
fn a_broken_contact_can_be_meant_and_then_the_sign_is_described_anew() {
    let mut window = editing(None, None);
    click(&mut window, "F");
    assert!(window.query_by_label("I meant that").is_none());
    let tip = seen(&mut window, "index_tip");
    drag(&mut window, tip, tip - vec2(0.0, 90.0));
    click(&mut window, "I meant that");
    window.run_steps(3);
    window.get_by_label_contains("It used to say");
    enter(&mut window, "Open, with a gap.");
    let sign = editor(&mut window).works.signs.sign();
    assert_eq!((sign.description.as_str(), sign.contacts.len(), sign.mistake.len()), ("Open, with a gap.", 0, 0));
    assert!(window.query_by_label_contains("does not touch").is_none());
}

#[test]
fn a_click_selects_for_all_three_panels_and_a_ring_turns_within_limits() {
    let mut window = editing(Some("robot-arm.x3d"), None);
    press(&mut window, Modifiers::NONE, Key::Num1);
    let (elbow, link) = (seen(&mut window, "elbow"), seen(&mut window, "elbow").lerp(seen(&mut window, "wrist"), 0.5));
    drag(&mut window, link, link);
    assert!(window.query_all_by_label("Turn z").count() > 0);
    assert!(window.query_by_label("Turn x").is_none());
    let angle = |window: &mut Window| {
        let clips = &editor(window).works.clips;
        clips.pose()[clips.figure().joint_named("elbow").unwrap()].angles.z
    };
    drag(&mut window, elbow - vec2(0.0, 54.0), elbow + vec2(54.0, 0.0));
    assert!((angle(&mut window) + 90.0).abs() < 1.0);
    window.get_by_label("Keys of elbow");
    drag(&mut window, elbow + vec2(54.0, 0.0), elbow - vec2(40.0, 40.0));
    assert_eq!(angle(&mut window), 0.0);

    click(&mut window, "Find a node");
    enter(&mut window, "BAL");
    window.get_by_label("Scale y");
    assert!(window.query_by_label("turret").is_none());
    click(&mut window, "Show ball");
    assert_eq!(editor(&mut window).works.clips.hidden().len(), 1);
}

#[test]
fn the_timeline_scrubs_and_moves_a_key() {
    let mut window = editing(Some("robot-arm.json"), None);
    let (block, keys, ruler) =
        ["Clip Reach", "Keys of All parts", "Ruler"].map(|name| window.get_by_label(name).rect()).into();
    let x = |frame: f32| block.left() + block.width() * frame / 30.0;
    drag(&mut window, Pos2::new(x(30.0), keys.center().y), Pos2::new(x(18.0), keys.center().y));
    assert_eq!(editor(&mut window).works.clips.chosen().key_times(), [0.0, 0.6]);
    drag(&mut window, Pos2::new(x(3.0), ruler.center().y), Pos2::new(x(55.0), ruler.center().y));
    let clips = &editor(&mut window).works.clips;
    assert_eq!((clips.frame, clips.chosen().name.as_str()), (55.0, "Carry"));
}

#[test]
fn closing_asks_and_a_saved_alphabet_is_spelled_with_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = editing(None, Some(folder.path()));
    click(&mut window, "New label");
    enter(&mut window, "ch");
    press(&mut window, Modifiers::COMMAND, Key::Num5);
    for answer in ["Cancel", "Save them"] {
        assert!(!window.state_mut().may_close());
        window.run_steps(3);
        click(&mut window, answer);
    }
    enter(&mut window, folder.path().join("no/mine").to_str().unwrap());
    window.get_by_label_contains("there is no folder");
    enter(&mut window, folder.path().join("mine").to_str().unwrap());
    assert!(editor(&mut window).has_quit() && folder.path().join("mine.json").exists());
    assert!(window.state().controller.speller().alphabet().labels().any(|label| label == "CH"));
    assert!(editing(None, Some(folder.path())).query_by_label("Bring it back").is_none());
}

#[test]
fn work_comes_back_after_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = editing(None, Some(folder.path()));
    press(&mut window, Modifiers::NONE, Key::F3);
    click(&mut window, "A word to add");
    enter(&mut window, "Zoe");
    drop(window);
    let mut window = editing(None, Some(folder.path()));
    click(&mut window, "Bring it back");
    window.get_by_label("Clip Zoe");
    assert!(editor(&mut window).works.mode == Mode::Clips && editor(&mut window).works.clips.is_unsaved());
}

#[test]
fn the_one_dialog_exports_the_clip_and_a_pose_can_be_copied() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), editing(Some("spider-walk.json"), None));
    let first = seen(&mut window, "back_left_foot");
    press(&mut window, Modifiers::SHIFT, Key::C);
    editor(&mut window).works.clips.snap(96.0);
    press(&mut window, Modifiers::SHIFT, Key::V);
    assert!(seen(&mut window, "back_left_foot").distance(first) < 0.1);

    press(&mut window, Modifiers::COMMAND, Key::E);
    window.get_by_label("File to write");
    enter(&mut window, folder.path().join("walk.bvh").to_str().unwrap());
    while window.query_by_label("Cancel").is_some() {
        window.step();
    }
    assert!(std::fs::read_to_string(folder.path().join("walk.bvh")).unwrap().contains("JOINT back_left_foot"));
}

#[test]
fn the_menus_have_the_titles_that_the_manual_shows() {
    assert_eq!(super::commands::MENUS.map(|(title, _)| title), ["File", "Pose", "View", "Animate", "Help"]);
}

#[test]
fn a_click_on_the_other_hand_poses_that_and_it_follows_the_pointer() {
    use crate::rig::HandRole;
    let mut window = editing(None, None);
    click(&mut window, "B");
    click(&mut window, "Add a base hand");
    let of_base = seen(&mut window, "middle_pip");
    click(&mut window, "Active hand");
    assert!(seen(&mut window, "middle_pip").x + 50.0 < of_base.x);
    let on_bone = of_base + vec2(0.0, 15.0);
    drag(&mut window, on_bone, on_bone);
    assert_eq!(editor(&mut window).works.signs.role, HandRole::Base);
    assert!(seen(&mut window, "middle_pip").distance(of_base) < 1.0);

    let (tip, active) = (seen(&mut window, "little_tip"), editor(&mut window).works.signs.hands().active);
    drag(&mut window, tip, tip + vec2(25.0, 8.0));
    assert!(seen(&mut window, "little_tip").x > tip.x + 12.0);
    assert_eq!(editor(&mut window).works.signs.hands().active, active);
}

#[test]
fn the_timeline_marks_each_letter_and_the_tables_signs_can_be_keyed() {
    let mut window = editing(Some("name-and-wave.json"), None);
    let row = window.get_by_label("Letters").rect();
    drag(&mut window, row.center(), row.center());
    let clips = &editor(&mut window).works.clips;
    let (track, [from, to]) = clips.sampler.tracks().next().unwrap();
    let seconds = (clips.frame / clips.animation().fps - from) / (to - from) * track.duration;
    assert!(track.steps.iter().any(|step| (step.hold[0]..=step.hold[1]).contains(&seconds)));

    let clips = &mut editor(&mut window).works.clips;
    let speller = clips.sampler.assets.speller().unwrap().clone();
    let sign = |label| speller.table().named(label).unwrap();
    clips.add_keyed(false).unwrap();
    for (label, share, with_arm) in [("H", 0.0, true), ("H", 0.5, true), ("Y", 1.0, false)] {
        clips.choose(clips.strip, share);
        clips.key_sign(sign(label), with_arm).unwrap();
    }
    for (share, shape) in [(0.25, "H"), (1.0, "Y")] {
        clips.choose(clips.strip, share);
        let [mut wanted, arm] =
            [shape, "H"].map(|label| speller.alphabet().form(Some(sign(label))).active.first().clone());
        wanted.rotations[..3].copy_from_slice(&arm.rotations[..3]);
        wanted.shift = arm.shift;
        let [wanted, shown] =
            [wanted, crate::motion::HandPose::of(clips.pose())].map(|pose| pose.landmarks(speller.rig()));
        assert!(wanted.iter().zip(shown).all(|(a, b)| a.distance(b) < 0.001), "{shape}");
    }
}
