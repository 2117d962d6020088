//! Clips that are to be laid over other footage.

use crate::common::{Image, Sandbox, is_skin};

fn still(sandbox: &Sandbox, options: &str) -> Image {
    sandbox.succeed(&format!("export -o a.png --quality medium {options}"));
    sandbox.picture("a.png")
}

/// The first and the last column, and then row, that have such a pixel.
fn extent(picture: &Image, test: impl Fn([u8; 4]) -> bool) -> [usize; 4] {
    let found = || picture.pixels.iter().enumerate().filter(|(_, pixel)| test(**pixel)).map(|(at, _)| at);
    let columns = || found().map(|at| at % picture.size[0]);
    let [top, bottom] = [found().min(), found().max()].map(|at| at.unwrap() / picture.size[0]);
    [columns().min().unwrap(), columns().max().unwrap(), top, bottom]
}

#[test]
fn a_faded_arm_ends_inside_the_picture_and_takes_no_finger_with_it() {
    let (sandbox, clear) = (Sandbox::new(), "--size 128 --no-caption --background transparent");
    assert_eq!(extent(&still(&sandbox, &format!("b {clear}")), |pixel| pixel[3] == 255)[3], 127);
    for sign in ["b", "h", "p", "q --view side", "a --alphabet bsl", "q --look contrast"] {
        let faded = still(&sandbox, &format!("{sign} {clear} --arm fade"));
        let [left, right, top, bottom] = extent(&faded, |pixel| pixel[3] > 8);
        assert!(left > 0 && top > 0 && right < 127 && bottom < 127, "{sign}");
        let [solid, fading] = [255..=255, 40..=215].map(|alphas| faded.share(|pixel| alphas.contains(&pixel[3])));
        assert!(fading > 0.004 && solid > 1.5 * fading, "{sign}: {solid} {fading}");
    }
}

#[test]
fn an_entrance_and_an_exit_begin_and_end_on_nothing_and_leave_the_letters_whole() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export a -o f%02d.png --size 64 --fps 10 --entrance --background transparent --quality low");
    let cover: Vec<u8> = sandbox
        .list("")
        .iter()
        .map(|file| sandbox.picture(file).pixels.iter().map(|pixel| pixel[3]).max().unwrap())
        .collect();
    assert!(
        cover[0] == 0 && cover[..5].is_sorted() && (60..200).contains(&cover[2]) && cover.last() == Some(&0),
        "{cover:?}"
    );
    assert!(still(&sandbox, "a --size 64 --entrance") == still(&sandbox, "a --size 64"));
    sandbox.fail("export a -o a.gif --entrance --no-neutral", 2, "cannot be used with");
}

#[test]
fn a_caption_takes_its_place_size_and_colours_and_the_hand_keeps_clear_of_it() {
    let sandbox = Sandbox::new();
    let colours = "--size 320x200 --caption-background blue --caption-color lime --caption-highlight red --arm fade";
    let plate = |options: &str| {
        let picture = still(&sandbox, &format!("bib {colours} {options}"));
        assert!([[255, 0, 0, 255], [0, 255, 0, 255]].iter().all(|ink| picture.pixels.contains(ink)));
        let (plate, hand) =
            (extent(&picture, |pixel| pixel == [0, 0, 255, 255]), extent(&picture, |it| is_skin(it) && it[1] > 90));
        assert!(hand[3] < plate[2] || hand[2] > plate[3], "{options}");
        plate
    };
    let [usual, large, corner] = ["", "--caption-size 2", "--caption-place top-left"].map(plate);
    assert!(usual[3] > 190 && (usual[0] + usual[1]).abs_diff(320) < 4 && corner[0] < 8 && corner[2] < 8);
    assert!((large[3] - large[2]).abs_diff(2 * (usual[3] - usual[2])) < 4);
    sandbox.fail("export a -o a.glb --caption-size 2", 2, "are for pictures and video");
    sandbox.fail("export a -o a.png --caption-color transparent", 2, "text cannot be see-through");
}

#[test]
fn a_preset_keeps_all_inside_its_margins_and_gives_way_to_a_size() {
    let sandbox = Sandbox::new();
    let picture = still(&sandbox, "abcdefghijklmnopqrst --preset vertical --size 108x192 --background transparent");
    let [left, right, top, bottom] = extent(&picture, |pixel| pixel[3] > 8);
    assert!(left >= 8 && right < 100 && top >= 23 && bottom < 150, "{left} {right} {top} {bottom}");
    assert_eq!(still(&sandbox, "a --preset 1080p").size, [1920, 1080]);
    sandbox.succeed("export a -o a.json --fps 30000/1001");
    assert_eq!(sandbox.json("a.json")["fps"], 30_000.0 / 1001.0);
    sandbox.fail("export a -o a.json --fps 30/0", 2, "the frame rate");
}

#[test]
fn a_mirrored_picture_says_so() {
    let sandbox = Sandbox::new();
    let [front, mirror] = ["front", "mirror"].map(|view| {
        extent(&still(&sandbox, &format!("a --size 256 --view {view} --caption-background blue")), |it| {
            it == [0, 0, 255, 255]
        })
    });
    assert!(mirror[2] + 10 < front[2] && mirror[1] - mirror[0] > front[1] - front[0] && mirror[3] == front[3]);
}
