//! Manners, signers, variants and motion blur, from the command line.

use crate::common::{Image, Sandbox};

#[test]
fn exports_are_careful_unless_told_otherwise_and_every_format_follows_the_manner_and_the_signer() {
    let sandbox = Sandbox::new();
    for format in ["json", "csv", "bvh", "x3d", "wrl", "glb", "vtt", "gif"] {
        let [unnamed, careful, auto, fluent, other] =
            ["", "--manner careful --signer 0", "--manner auto", "--manner fluent", "--manner fluent --signer 2"].map(
                |options| {
                    sandbox
                        .succeed(&format!("export ab~cab -o a.{format} --speed 5 --size 48 --quality low {options}"));
                    sandbox.bytes(&format!("a.{format}"))
                },
            );
        assert!(unnamed == careful && auto == fluent && careful != fluent && fluent != other, "{format}");
    }
    sandbox.fail("export a -o a.json --signer -1", 2, "a whole number");
    sandbox.fail("export a -o a.json --signer 1000000", 2, "from 0 to 999999");
}

#[test]
fn a_clip_spells_as_the_same_options_do() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "clip.json",
        r#"{ "format": "fingerspell-clip", "version": 2, "rig": "hand", "signer": 3, "fps": 100,
            "clips": [{ "spell": "demo", "speed": 5, "manner": "fluent" }] }"#,
    );
    sandbox.succeed("export --clip clip.json -o clip-out.json");
    sandbox.succeed("export demo --speed 5 --manner fluent --signer 3 --fps 100 -o text.json");
    let [clip, text] = ["clip-out.json", "text.json"]
        .map(|name| serde_json::from_value::<Vec<[[f32; 3]; 21]>>(sandbox.json(name)["frames"].take()).unwrap());
    // The last letter is held, so a clip's whole number of frames hardly moves it.
    let pairs = clip[100].as_flattened().iter().zip(text[100].as_flattened());
    assert!(pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max) < 0.001);
}

#[test]
fn a_signer_has_their_own_skin_unless_a_tone_is_given() {
    let sandbox = Sandbox::new();
    let [own, deep, medium] = ["", "--tone deep", "--tone medium"].map(|tone| {
        sandbox.succeed(&format!("export b -o a.png --size 64 --signer 1 --quality low {tone}"));
        sandbox.picture("a.png")
    });
    assert!(own == deep && own.difference(&medium) > 2.0);
}

#[test]
fn motion_blur_smears_what_moves_and_leaves_a_hold_sharp() {
    let sandbox = Sandbox::new();
    let frames = |name: &str, options: &str| -> [Image; 2] {
        sandbox.succeed(&format!(
            "export ba -o {name}%02d.png --size 128 --fps 10 --no-caption --background transparent --quality low {options}"
        ));
        // The move from B to A is half done at 0.7 s.
        ["04", "07"].map(|frame| sandbox.picture(&format!("{name}{frame}.png")))
    };
    let ([held, moving], [held_blurred, moving_blurred]) = (frames("a", ""), frames("b", "--motion-blur"));
    let faint = |picture: &Image| picture.share(|[.., alpha]| (20..235).contains(&alpha));
    assert!(held == held_blurred && faint(&moving_blurred) > 1.5 * faint(&moving));
    sandbox.fail("export a -o a.glb --motion-blur", 2, "--motion-blur is for");
}

#[test]
fn check_names_the_faults_of_a_variant() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bad.json",
        r#"{ "format": "fingerspell-alphabet", "version": 2, "signs": { "A": { "variants": {
            "bare": {},
            "bent": { "source": "None", "share": 2, "besides": [], "joints": { "index_pip": { "flex": 130 } } } } } } }"#,
    );
    let ran = sandbox.run("check --alphabet bad.json");
    for expected in [
        "signs.A.variants.bare.source: must be given",
        "signs.A.variants.bent.share: must be a number from 0 to 1",
        "signs.A.variants.bent.besides: unknown field; did you mean \"beside\"?",
        "signs.A.variants.bent.joints.index_pip: flex is 130°",
    ] {
        assert!(ran.code == Some(1) && ran.out.contains(expected), "{expected}\n{}", ran.out);
    }
}
