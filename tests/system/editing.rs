//! The editor in the real window.

use crate::common::{Image, is_skin};
use crate::desktop::{Desktop, Window, eventually};

/// The middle of the 3D view.
fn view(picture: &Image) -> Image {
    let rows = picture.pixels.chunks(picture.size[0]).skip(120).take(500);
    Image { size: [600, 500], pixels: rows.flat_map(|row| &row[300..900]).copied().collect() }
}

/// Pulls the highest point of the hand, which in A is the thumb's tip, out to the side.
fn drag_the_thumb(window: &Window) -> [Image; 2] {
    let before = view(&window.settled("the hand shows", |picture| view(picture).share(is_skin) > 0.1));
    let top = before.pixels.iter().position(|&pixel| is_skin(pixel)).unwrap();
    let (x, y) = (300 + top % 600 + 3, 120 + top / 600 + 3);
    let to = |right: usize| format!("mousemove --window ID {} {} sleep 0.3", x + right, y + right / 2);
    window.drive(&format!(
        "{} mousedown 1 sleep 0.3 {} {} mouseup 1 mousemove --window ID 250 600",
        to(0),
        to(30),
        to(110)
    ));
    let after = view(&window.settled("the thumb has moved", |picture| view(picture).difference(&before) > 2.0));
    [before, after]
}

fn thumb_in_a(desktop: &Desktop, alphabet: &str) -> f64 {
    desktop.sandbox.succeed(&format!("export a --no-neutral --alphabet {alphabet} -o a.json"));
    desktop.sandbox.json("a.json")["frames"][0][4][0].as_f64().unwrap()
}

#[test]
fn a_dragged_fingertip_is_undone_redone_saved_and_spelled_with() {
    let desktop = Desktop::new();
    let window = desktop.open("edit", &[]);
    let [before, after] = drag_the_thumb(&window);
    window.drive("key ctrl+z");
    window
        .settled("it is undone", |picture| view(picture).difference(&before) < view(picture).difference(&after) / 2.0);
    window.drive("key ctrl+shift+z");
    window.settled("it is redone", |picture| view(picture).difference(&after) < 0.05);
    window.drive("key ctrl+s sleep 1 key ctrl+a");
    window.enter("mine.json");
    eventually("the alphabet is saved", || desktop.sandbox.path("mine.json").exists().then_some(()));
    assert!(thumb_in_a(&desktop, "mine.json") > thumb_in_a(&desktop, "asl") + 0.02);
}

#[test]
fn work_comes_back_after_the_program_is_killed() {
    let desktop = Desktop::new();
    let killed = desktop.open("edit", &[]);
    let [before, after] = drag_the_thumb(&killed);
    drop(killed);
    let window = desktop.open("edit", &[]);
    window.settled("it asks", |picture| view(picture).difference(&before) > 10.0 && picture.share(is_skin) > 0.01);
    window.drive("key Return");
    window.settled("the work is back", |picture| {
        view(picture).difference(&after) < view(picture).difference(&before) / 2.0
    });
}

#[test]
fn the_quit_key_asks_about_unsaved_work_and_otherwise_quits() {
    let desktop = Desktop::new();
    let mut window = desktop.open("edit", &[]);
    let [_, after] = drag_the_thumb(&window);
    window.drive("key ctrl+q");
    window.settled("it asks", |picture| view(picture).difference(&after) > 10.0);
    window.drive("key Escape sleep 0.5 key ctrl+z sleep 0.5 keydown ctrl keydown q");
    assert_eq!(eventually("it quits", || window.exit_code()), 0);
}
