//! No work is lost: not to an export over its own input, a full disk or a killed program.

use std::fs::File;
use std::process::Stdio;

use crate::common::{Sandbox, finished};

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in ["spider.x3d", "spider-walk.json", "name-and-wave.json"] {
        std::fs::copy(format!("{}/assets/examples/{file}", env!("CARGO_MANIFEST_DIR")), sandbox.path(file)).unwrap();
    }
    sandbox
}

#[test]
fn no_command_replaces_what_it_reads() {
    let sandbox = with_examples();
    sandbox.write("mine.json", include_str!("../../poses/asl.json"));
    sandbox.write("hand.x3d", include_str!("../../assets/hand.x3d"));
    sandbox.write("outer.x3d", "<X3D><Scene><Inline url='\"spider.x3d\"'/></Scene></X3D>");
    sandbox.write("outer.json", r#"{"format": "fingerspell-clip", "version": 1, "rig": {"scene": "outer.x3d"}, "clips": [{"frames": 2, "tracks": []}]}"#);
    sandbox.write("tree.svg", "<X3D><Scene/></X3D>");
    for name in ["cat.csv", "anki.txt", "list.pdf", "f1.png"] {
        sandbox.write(name, "dog\ncat");
    }
    let before = sandbox.list("");
    for (arguments, input) in [
        ("export --clip name-and-wave.json -o ./name-and-wave.json", "name-and-wave.json"),
        ("export --clip spider-walk.json -o spider.x3d", "spider.x3d"),
        ("export --clip outer.json -o spider.x3d", "spider.x3d"),
        ("export a --rig hand.x3d -o hand.x3d", "hand.x3d"),
        ("export a --alphabet mine.json -o mine.json", "mine.json"),
        ("export --text-file cat.csv -o cat.csv", "cat.csv"),
        ("export --text-file f1.png -o f%d.png --size 32", "f1.png"),
        ("export --words cat.csv -o . --format csv", "cat.csv"),
        ("deck --words anki.txt -o .", "anki.txt"),
        ("worksheet --words list.pdf -o list.pdf", "list.pdf"),
        ("scene tree.svg -o tree.svg", "tree.svg"),
    ] {
        let contents = sandbox.bytes(input);
        sandbox.fail(arguments, 1, &format!("{input}: is an input too"));
        assert!(sandbox.bytes(input) == contents && sandbox.list("") == before, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_input_is_known_through_a_link_and_on_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.srt", "cat");
    std::os::unix::fs::symlink("a.srt", sandbox.path("b.srt")).unwrap();
    sandbox.fail("export --text-file a.srt -o b.srt", 1, "is an input too");
    let ran = finished(sandbox.command("export - -o a.srt").stdin(File::open(sandbox.path("a.srt")).unwrap()));
    assert!(ran.code == Some(1) && sandbox.text("a.srt") == "cat", "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_cannot_be_printed_are_a_failure() {
    let sandbox = with_examples();
    sandbox.write("list.txt", "cat");
    for arguments in ["scene spider.x3d --json", "scene spider.x3d", "completions bash", "list-words list.txt"] {
        let ran = finished(sandbox.command(arguments).stdout(File::options().write(true).open("/dev/full").unwrap()));
        assert!(ran.code == Some(1) && ran.err.contains("standard output: was not written"), "{arguments}: {ran:?}");
    }
}

#[test]
fn the_next_export_clears_the_drafts_of_a_killed_one_and_not_of_a_running_one() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", "ab ".repeat(10_000));
    let mut running =
        sandbox.command("export --text-file long.txt -o f%06d.png --size 32").stderr(Stdio::null()).spawn().unwrap();
    let drafts = || sandbox.list("").into_iter().filter(|name| name.ends_with(".part")).collect::<Vec<_>>();
    while drafts().len() < 4 {
        assert!(running.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let living = drafts();
    let beside = sandbox.run("export a -o a.srt");
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(beside.code == Some(0) && living.iter().all(|draft| sandbox.path(draft).exists()));
    sandbox.succeed("export a -o a.srt");
    assert_eq!(sandbox.list(""), ["a.srt", "long.txt"]);
}

fn clip_of(clips: &[serde_json::Value]) -> String {
    serde_json::json!({ "format": "fingerspell-clip", "version": 1, "rig": "hand", "clips": clips }).to_string()
}

#[test]
fn a_control_character_in_a_name_leaves_every_scene_readable() {
    let sandbox = Sandbox::new();
    sandbox.write("clip.json", clip_of(&[serde_json::json!({ "spell": "a", "name": "x\u{0}\u{1}\u{b}\u{ffff}y" })]));
    for file in ["a.x3d", "a.wrl", "a.gltf"] {
        sandbox.succeed(&format!("export --clip clip.json -o {file}"));
        sandbox.succeed(&format!("scene {file} --json"));
        assert!(sandbox.text(file).contains("x    y"), "{file}");
    }
}

#[test]
fn too_much_text_in_one_clip_file_or_in_several_is_refused() {
    let sandbox = Sandbox::new();
    let long = serde_json::json!({ "spell": format!("a{}", " ".repeat(99_999)) });
    sandbox.write("many.json", clip_of(&vec![long.clone(); 150]));
    sandbox.fail("export --clip many.json -o a.srt", 1, "many.json: clips: the clips spell 15000000 characters");
    sandbox.write("few.json", clip_of(&vec![long; 6]));
    sandbox.fail("export --clip few.json --clip few.json -o a.srt", 1, "the limit is 1000000");
}
