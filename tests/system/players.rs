//! Exports, held against other people's software.

use std::process::Command;

use crate::common::{Sandbox, finished, tool};

#[test]
fn the_khronos_validator_has_no_complaint() {
    const VALIDATE: &str = "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))
        .then(({ issues, info }) => console.log(issues.numErrors, issues.numWarnings, info.hasSkins, info.animationCount))";
    let sandbox = Sandbox::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples");
    for file in ["spider.x3d", "spider-walk.json", "name-and-wave.json"] {
        std::fs::copy(format!("{examples}/{file}"), sandbox.path(file)).unwrap();
    }
    for (file, options, animations) in [
        ("a.glb", "Jazz~38", 1),
        ("d.glb", "Jazz~38 --rig a.glb --hand left", 1),
        ("b.gltf", "Jazz~38 --hand left --split signs --no-neutral", 5),
        ("c.glb", "Jazz~38 --look bones --split words --ease spline", 2),
        ("e.glb", "--clip spider-walk.json", 1),
        ("f.glb", "--clip name-and-wave.json", 1),
    ] {
        sandbox.succeed(&format!("export -o {file} {options}"));
        let modules = concat!(env!("CARGO_MANIFEST_DIR"), "/target/system/node_modules");
        let ran = finished(
            Command::new("node")
                .args(["-e", VALIDATE])
                .arg(sandbox.path(file))
                .env("NODE_PATH", modules)
                .env("NO_COLOR", "1"),
        );
        assert_eq!(ran.out.trim(), format!("0 0 true {animations}"), "{file}: {ran:?}");
    }
}

#[test]
fn ffprobe_finds_each_clip_whole_and_ffmpeg_plays_it_like_the_still() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export ab -o still.png --size 160x120 --at 1.08");
    for (extension, codec) in [("mp4", "h264"), ("webm", "vp9"), ("gif", "gif"), ("apng", "apng")] {
        sandbox.succeed(&format!("export ab --output=-a:b.{extension} --size 160x120"));
        let probe = |entries: &str| {
            tool(&sandbox, "ffprobe", &format!("-v error -of csv=p=0 -show_entries {entries} file:-a:b.{extension}"))
        };
        assert_eq!(probe("stream=codec_name,width,height"), format!("{codec},160,120"));
        let length: f64 = probe("packet=duration_time")
            .lines()
            .filter_map(|line| line.trim_end_matches(',').parse::<f64>().ok())
            .sum();
        assert!((length - 1.675).abs() < 0.06, "{extension} lasts {length}");
        tool(
            &sandbox,
            "ffmpeg",
            &format!(
                "-y -v error -xerror -i file:-a:b.{extension} -vf fps=25,trim=start=1.08 -frames:v 1 -pix_fmt rgb24 frame.png"
            ),
        );
        assert!(sandbox.picture("frame.png").difference(&sandbox.picture("still.png")) < 3.0, "{extension}");
    }
}

#[test]
fn video_takes_odd_sizes_and_webm_keeps_transparency() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeed("export a -o a.mp4 --size 101x75").err.contains("102x76"));
    sandbox.succeed("export a -o a.webm --size 101x75 --background transparent");
    tool(&sandbox, "ffmpeg", "-v error -c:v libvpx-vp9 -i a.webm -frames:v 1 frame.png");
    let frame = sandbox.picture("frame.png");
    assert!(
        frame.size == [101, 75]
            && frame.share(|pixel| pixel[3] < 8) > 0.6
            && frame.share(|pixel| pixel[3] > 247) > 0.05
    );
}

#[test]
fn video_has_its_colour_tags_and_a_full_disk_keeps_the_good_one() {
    let sandbox = Sandbox::new();
    for file in ["a.mp4", "a.webm"] {
        sandbox.succeed(&format!("export a -o {file} --size 64"));
        let tags = tool(
            &sandbox,
            "ffprobe",
            &format!("-v error -of csv=p=0 -show_entries stream=color_space,color_transfer,color_primaries {file}"),
        );
        assert_eq!(tags, "bt709,iec61966-2-1,bt709");
        let (good, mut limited) = (sandbox.bytes(file), Command::new("bash"));
        limited.args(["-c", "trap '' XFSZ; ulimit -f 16; exec \"$0\" export 'Hello Jazz' -o \"$1\""]);
        let ran = finished(limited.args([env!("CARGO_BIN_EXE_fingerspell"), file]).current_dir(sandbox.path("")));
        assert!(ran.code == Some(1) && ran.err.contains("File too large"), "{ran:?}");
        assert!(sandbox.bytes(file) == good && sandbox.list("").iter().all(|name| !name.ends_with(".part")));
    }
}
