//! The real window, driven by real key presses.

use crate::common::{Image, is_skin};
use crate::desktop::{Desktop, eventually};

/// The upper part of the stage, where there is nothing but the hand.
fn hand(picture: &Image) -> Image {
    let rows = picture.pixels.chunks(picture.size[0]).skip(90).take(380);
    Image { size: [800, 380], pixels: rows.flat_map(|row| &row[100..900]).copied().collect() }
}

#[test]
fn typing_moves_the_hand_on_vulkan_and_on_gl() {
    for environment in [&[][..], &[("VK_ICD_FILENAMES", "/nonexistent"), ("VK_DRIVER_FILES", "/nonexistent")]] {
        let desktop = Desktop::new();
        let window = desktop.open("--speed 0.25", environment);
        eventually("the hand shows", || (hand(&window.picture()).share(is_skin) > 0.03).then_some(()));
        // "Spell something" ends the greeting.
        window.drive("mousemove --window ID 1090 228 sleep 0.3 click 1 sleep 1 mousemove --window ID 300 300");
        let neutral = hand(&window.settled("the hand rests", |picture| hand(picture).share(is_skin) > 0.08));
        window.type_in("s");
        eventually("the hand makes a fist", || (hand(&window.picture()).difference(&neutral) > 3.0).then_some(()));
        window.drive("key BackSpace");
        window.settled("the hand is at neutral again", |picture| hand(picture).difference(&neutral) < 0.05);
        window.drive("mousemove --window ID 300 300 mousedown 1 mousemove --window ID 400 300 sleep 0.2 mousemove --window ID 560 300 sleep 0.2 mouseup 1");
        window.settled("a drag turns it", |picture| hand(picture).difference(&neutral) > 3.0);
        assert_eq!(window.close(), Some(0));
    }
}

#[test]
fn dead_keys_paste_and_the_export_dialog_work() {
    let desktop = Desktop::new();
    desktop.tool("setxkbmap", &["us", "-variant", "intl"]).unwrap();
    let window = desktop.open("", &[("LC_ALL", "C.UTF-8")]);
    window.settled("the hand shows", |picture| picture.share(is_skin) > 0.02);
    window.drive("key z o dead_diaeresis e space sleep 0.5 key ctrl+a ctrl+c End sleep 0.5 key ctrl+v sleep 1 key ctrl+e sleep 1 key ctrl+a");
    window.enter("typed.vtt");
    eventually("the export is written", || desktop.sandbox.path("typed.vtt").exists().then_some(()));
    assert_eq!(desktop.sandbox.text("typed.vtt").matches("\nzoë\n").count(), 2);
}

#[test]
fn it_survives_resizing_hiding_and_a_dense_display() {
    let desktop = Desktop::new();
    let window = desktop.open("a --size 800x500", &[("WINIT_X11_SCALE_FACTOR", "2")]);
    window.settled("it is drawn at twice the size", |picture| {
        picture.size == [1600, 1000] && picture.share(is_skin) > 0.02
    });
    window.drive("windowsize --sync ID 3 2 sleep 0.5 windowunmap --sync ID sleep 0.3 windowmap --sync ID windowsize --sync ID 901 1003");
    window.settled("it fits its new size", |picture| picture.size == [901, 1003] && picture.share(is_skin) > 0.03);
    assert_eq!(window.close(), Some(0));
}

#[test]
fn an_export_outlives_any_resizing() {
    let desktop = Desktop::new();
    let window = desktop.open("the~quick~brown~fox --size 700x500", &[]);
    window.settled("the hand shows", |picture| picture.share(is_skin) > 0.02);
    window.drive("key ctrl+e sleep 1 key ctrl+a");
    window.enter("fox.gif");
    let mut step = 0;
    eventually("the export is written", || {
        for _ in 0..5 {
            step += 1;
            window.drive(&format!("windowsize --sync ID {} 500", 701 + step % 50));
        }
        desktop.sandbox.path("fox.gif").exists().then_some(())
    });
    assert!(step > 10 && desktop.sandbox.bytes("fox.gif").ends_with(b";"));
}
