//! The command line's data and 3D exports, and how it fails.

use crate::common::{Sandbox, finished};

#[test]
fn landmarks_have_their_documented_shape_in_both_formats() {
    let sandbox = Sandbox::new();
    let ran = sandbox.succeed("export Zoë,~pizza€ -o a.JSON --fps 50 --hand left");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("", "note: spelled ë as E; no sign, so skipped: €\n"));
    let data = sandbox.json("a.JSON");
    assert_eq!(
        [&data["format"], &data["version"], &data["fps"], &data["hand"]].map(ToString::to_string),
        ["\"fingerspell-landmarks\"", "1", "50", "\"left\""]
    );
    let labels: Vec<&str> =
        data["signs"].as_array().unwrap().iter().map(|sign| sign["label"].as_str().unwrap()).collect();
    assert_eq!(labels, ["Z", "O", "E", "P", "I", "ZZ", "A"]);
    let frames = data["frames"].as_array().unwrap();
    assert_eq!(frames.first(), frames.last());

    sandbox.succeed("export Zoë,~pizza€ -o a.csv --fps 50 --hand left");
    let table = sandbox.text("a.csv");
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), rows[0].len(), rows[0][65]), (frames.len() + 1, 66, "little_tip_z"));
    assert_eq!((rows[21][2], rows[21][65].parse::<f64>().ok()), ("Z", frames[20][20][2].as_f64()));
}

#[test]
fn text_comes_from_standard_input_or_a_file_and_the_pace_from_frames() {
    let sandbox = Sandbox::new();
    sandbox.write("text.txt", "\u{feff}abc\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    sandbox.succeed("export --text-file text.txt -o file.json --frames-per-sign 5 --no-neutral");
    let input = std::fs::File::open(sandbox.path("text.txt")).unwrap();
    assert_eq!(finished(sandbox.command("export - -o piped.json --speed 5 --no-neutral").stdin(input)).code, Some(0));
    assert_eq!(sandbox.json("file.json"), sandbox.json("piped.json"));
    assert_eq!(sandbox.json("file.json")["signs"][0]["hold"][0], 0.0);
}

#[test]
fn bad_options_and_input_fail_before_any_work() {
    let sandbox = Sandbox::new();
    for (arguments, code, message) in [
        ("a -o a.avi", 2, "the known ones are .gif .apng .mp4"),
        ("a -o a.gif --speed NaN", 2, "from 0.25 to 12"),
        ("a -o a.gif --fps 0", 2, "from 1 to 240"),
        ("a -o a.gif --size 9000x10", 2, "from 16 to 4096"),
        ("a -o a.gif --frames-per-sign 1", 2, "from 0.25 to 12"),
        ("a -o a.gif --camera 1,2", 2, "YAW,PITCH,ZOOM"),
        ("a -o a.gif --background blurple", 2, "expected a color"),
        ("a -o a.mp4 --background transparent", 2, "no transparency"),
        ("a -o a.bvh --split words", 2, "--split is for"),
        ("a -o a.png --at 99", 1, "the clip's length"),
        ("?! -o a.gif", 1, "nothing to spell"),
        ("a -o missing/a.gif", 1, "there is no folder missing"),
        ("a -o a.gif --alphabet als", 1, "did you mean \"asl\"?"),
        ("--text-file none.txt -o a.gif", 1, "none.txt: cannot be read"),
    ] {
        sandbox.fail(&format!("export {arguments}"), code, message);
    }
    let ran = finished(sandbox.command("export a -o a.mp4").env("PATH", ""));
    assert!(ran.code == Some(1) && ran.err.contains("install ffmpeg") && ran.err.contains(".apng"), "{ran:?}");
    assert_eq!(sandbox.list(""), [""; 0]);
}

#[test]
fn split_gltf_names_each_animation_and_needs_no_adapter() {
    let sandbox = Sandbox::new();
    for (split, expected) in [("words", &["HI", "JAZZ"][..]), ("signs", &["H", "I", "J", "A", "ZZ"])] {
        let mut command =
            sandbox.command(&format!("export hi~Jazz~HI -o a.gltf --quality low --hand left --split {split}"));
        assert_eq!(finished(command.env("WGPU_BACKEND", "noop")).code, Some(0));
        let document = sandbox.json("a.gltf");
        assert!(
            document["animations"]
                .as_array()
                .unwrap()
                .iter()
                .map(|animation| animation["name"].as_str().unwrap())
                .eq(expected.iter().copied())
        );
        assert!(document["nodes"].as_array().unwrap().iter().all(|node| node.get("scale").is_none()));
    }
}

#[test]
fn bvh_takes_a_unit() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export a -o a.bvh --unit cm");
    assert!(sandbox.text("a.bvh").contains(" 22.50000"));
    assert_eq!(sandbox.text("a.bvh").matches("End Site").count(), 5);
}

#[test]
fn captions_follow_the_words() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export <Zoë's>~&~-cat -o a.vtt");
    let cues = "1\n00:00:00.000 --> 00:00:03.075\nZoë's\n\n2\n00:00:03.075 --> 00:00:04.900\ncat\n\n";
    assert_eq!(sandbox.text("a.vtt"), format!("WEBVTT\n\n{cues}"));
    sandbox.succeed("export <Zoë's>~&~-cat -o a.srt");
    assert_eq!(sandbox.text("a.srt"), cues.replace('.', ","));
}

#[test]
fn markup_and_formulas_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "marks.json",
        r#"{ "format": "fingerspell-alphabet", "version": 1, "signs": { "<": {}, "&": {}, "\"": {}, "=": {} } }"#,
    );
    for (extension, expected) in [
        ("x3d", "title=\"=&lt;&amp;&quot;\""),
        ("wrl", r#"title "=<&\"""#),
        ("vtt", "=&lt;&amp;\""),
        ("csv", ",'=,"),
        ("csv", ",\"\"\"\","),
    ] {
        sandbox.succeed(&format!("export =<&\" --alphabet marks.json -o a.{extension}"));
        assert!(sandbox.text(&format!("a.{extension}")).contains(expected), "{extension}");
    }
}

#[test]
fn each_line_gets_a_safe_file_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "Cat\r\n\r\ncat\r\n../up\r\n???\r\n-o\r\n");
    let ran = sandbox.succeed("export --each-line --text-file words.txt -o clips --format srt");
    assert_eq!(sandbox.list("clips"), ["cat-2.srt", "cat.srt", "o.srt", "up.srt"]);
    assert!(ran.err.contains("line 5 gets no file") && ran.out.lines().count() == 4, "{ran:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("a.gif", "old");
    let mut child = sandbox
        .command(&format!("export {} -o a.gif", "mint".repeat(3000)))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while sandbox.list("").len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    finished(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((sandbox.list(""), sandbox.text("a.gif")), (vec!["a.gif".into()], "old".into()));
}

#[cfg(unix)]
#[test]
fn a_dying_ffmpeg_or_a_full_disk_leaves_the_old_file() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    sandbox.write("ffmpeg", "#!/bin/sh\necho 'out of luck' >&2\nexit 3\n");
    std::fs::set_permissions(sandbox.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.write("a.mp4", "old");
    let ran = finished(sandbox.command("export abc -o a.mp4").env("PATH", sandbox.path("")));
    assert!(ran.code == Some(1) && ran.err.contains("out of luck"), "{ran:?}");

    sandbox.write("a.json", "old");
    let limited =
        format!("trap '' XFSZ; ulimit -f 8; exec '{}' export abc -o a.json", env!("CARGO_BIN_EXE_fingerspell"));
    let ran = finished(std::process::Command::new("sh").args(["-c", &limited]).current_dir(sandbox.path("")));
    assert!(ran.code == Some(1) && ran.err.contains("a.json: was not written"), "{ran:?}");
    assert_eq!(sandbox.list(""), ["a.json", "a.mp4", "ffmpeg"]);
    assert_eq!([sandbox.text("a.json"), sandbox.text("a.mp4")], ["old"; 2]);
}

/// Other people's programs read these, so a field may come but none may go or change its kind.
#[test]
fn points_are_written_in_the_shape_of_version_1() {
    fn holds(now: &serde_json::Value, then: &serde_json::Value) -> bool {
        match then {
            serde_json::Value::Object(fields) => fields.iter().all(|(name, field)| holds(&now[name], field)),
            serde_json::Value::Array(items) => {
                now.as_array().is_some_and(|own| own.len() == items.len()) && holds(&now[0], &items[0])
            }
            serde_json::Value::Number(_) => now.is_number(),
            _ => now == then,
        }
    }
    let (sandbox, root) = (Sandbox::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    let robot = root.join("assets/examples/robot-arm.json");
    for (fixture, subject) in
        [("landmarks-v1.json", &["a".as_ref()][..]), ("joints-v1.json", &["--clip".as_ref(), robot.as_os_str()])]
    {
        assert!(sandbox.command("export --fps 1 -o out.json").args(subject).status().unwrap().success());
        let then = serde_json::from_slice(&std::fs::read(root.join("tests/fixtures").join(fixture)).unwrap()).unwrap();
        assert!(holds(&sandbox.json("out.json"), &then), "{fixture}");
    }
}
