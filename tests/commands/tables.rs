//! Users' own alphabets and rigs, and `check`.

use crate::common::Sandbox;
use fingerspell::{Alphabet, Rig, Speller, Style};
use glam::Vec3;

const FIXTURE: &str = include_str!("../fixtures/alphabet-v1.json");
const RIG: &str = include_str!("../../assets/hand.x3d");

fn held(speller: &Speller, text: &str) -> [Vec3; 21] {
    let clip = speller.spell(text, &Style::default()).unwrap();
    clip.landmarks(clip.signs().next().unwrap().hold[1]).map(Vec3::from)
}

#[test]
fn version_1_opens_whole_however_it_is_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FIXTURE.as_bytes(), &utf16] {
        let speller = Speller::new(Alphabet::from_json(bytes, "mine.json", Rig::built_in()).unwrap());
        assert_eq!(speller.check(), []);
        assert!(speller.spell("bach", &Style::default()).unwrap().signs().map(|sign| sign.label).eq(["B", "A", "CH"]));
        let [by_degrees, by_axis, moved] = ["A", "B", "CH"].map(|text| held(&speller, text));
        assert!((by_degrees[7] - by_degrees[6]).abs_diff_eq(Vec3::Z * 0.0224, 0.0005));
        assert!(by_degrees[8].distance(by_axis[8]) < 0.001);
        assert!((moved[0] - by_degrees[0]).abs_diff_eq(Vec3::new(0.03, 0.01, 0.0), 1e-5));
    }
}

#[test]
fn check_lists_every_fault_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bad.json",
        r#"{ "format": "fingerspell-alphabet", "version": 1, "signs": {
            "A": { "joints": { "midle_pip": { "flex": 90 }, "index_pip": { "flex": 130, "spred": 1 } } },
            "B": { "joints": { "index_mcp": { "spread": -7 }, "middle_mcp": { "spread": 2.5 } }, "double": "hop" },
            "C": { "contacts": [["thumb_tip", "little_tip"], ["thumb_top", "palm"]], "like": "Q" },
            "c": {} } }"#,
    );
    let ran = sandbox.run("check --alphabet bad.json");
    assert_eq!(ran.code, Some(1));
    for expected in [
        "bad.json: signs.A.joints.midle_pip: unknown joint; did you mean \"middle_pip\"?",
        "bad.json: signs.A.joints.index_pip.spred: unknown field; did you mean \"spread\"?",
        "bad.json: signs.A.joints.index_pip: flex is 130°, past the human limit of 0° to 100°",
        "bad.json: signs.B.double: must be one of slide, bounce",
        "bad.json: signs.B: index_distal and middle_distal overlap by",
        "bad.json: signs.C.like: must be a sign of this table, not \"Q\"",
        "bad.json: signs.C.contacts: unknown part \"thumb_top\"; did you mean \"thumb_tip\"?",
        "bad.json: signs.C.contacts: thumb_tip does not touch little_tip",
        "bad.json: signs.c: is a second sign for C",
    ] {
        assert!(ran.out.lines().any(|line| line.starts_with(expected)), "{expected}\n{}", ran.out);
    }
    sandbox.fail("export a -o a.json --alphabet bad.json", 1, "unknown joint");
}

/// B swings the whole index, palm bone and all, through the other fingers to their far side.
const TANGLED: &str = r#"{ "format": "fingerspell-alphabet", "version": 1, "signs": { "A": {}, "B": { "joints": { "index_cmc": [0, 0, 1, 1.3] } } } }"#;

#[test]
fn an_export_names_a_move_that_has_no_clear_route() {
    let sandbox = Sandbox::new();
    sandbox.write("t.json", TANGLED);
    let clip = r#"{ "format": "fingerspell-clip", "version": 1, "rig": "hand", "alphabet": "t.json",
        "clips": [{ "spell": "a", "neutral": false }, { "name": "Bee", "spell": "b", "neutral": false }] }"#;
    sandbox.write("clip.json", clip);
    for (arguments, expected) in [
        ("ab --alphabet t.json -o a.json", "no clear route was found from A to B"),
        ("ab --alphabet t.json -o a.glb --split words --quality low", "no clear route was found from A to B"),
        ("--clip clip.json -o a.json", "no clear route was found into \"Bee\""),
    ] {
        let ran = sandbox.succeed(&format!("export {arguments}"));
        assert!(ran.err.contains(expected), "{arguments}: {ran:?}");
    }
    assert_eq!(sandbox.succeed("export aa --alphabet t.json -o a.json").err, "");
}

#[test]
fn a_saved_copy_of_asl_spells_as_asl_does_on_another_sphere_rig() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "long.x3d",
        RIG.replace("DEF='index_pip' translation='0 0.0398 0'", "DEF='index_pip' translation='0 0.0498 0'"),
    );
    sandbox.write("copy.json", format!("{}\n", include_str!("../fixtures/asl-v1.json")));
    sandbox.succeed("export of --rig long.x3d -o built-in.json");
    sandbox.succeed("export of --rig long.x3d -o copied.json --alphabet copy.json");
    assert!(sandbox.bytes("built-in.json") == sandbox.bytes("copied.json"));
}

#[test]
fn check_names_a_pair_that_has_no_clear_route() {
    let faults = Speller::new(Alphabet::from_json(TANGLED.as_bytes(), "t.json", Rig::built_in()).unwrap()).check();
    assert!(
        faults
            .iter()
            .any(|fault| fault.place() == "t.json: from A to B" && fault.cause().starts_with("no clear route")),
        "{faults:#?}"
    );
}

#[test]
fn files_that_are_no_alphabet_say_why() {
    for (contents, message) in [
        (String::new(), "f.json: is empty"),
        (FIXTURE.replace("\"version\": 1", "\"version\": 99"), "install a newer Fingerspell"),
        (FIXTURE.replace("-alphabet", "-landmarks"), "is a \"fingerspell-landmarks\" file"),
        (FIXTURE.replace("\"B\":", "\"a\":"), "f.json:17:7: is not valid JSON: \"a\" is given twice"),
        (FIXTURE.replace("\"like\": \"A\"", "\"like\": \"CH\""), "leads round in a circle"),
        ("[".repeat(100_000), "recursion limit"),
    ] {
        let error = Alphabet::from_json(contents.as_bytes(), "f.json", Rig::built_in()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_length_in_the_rig_is_a_length_in_the_hand() {
    let longer = RIG.replace("DEF='index_pip' translation='0 0.0398 0'", "DEF='index_pip' translation='0 0.0498 0'");
    let hand =
        held(&Speller::new(Alphabet::open("asl", Rig::from_x3d(longer.as_bytes(), "r.x3d").unwrap()).unwrap()), "L");
    assert!((hand[5].distance(hand[6]) - 0.0498).abs() < 1e-5);
}

#[test]
fn a_rig_with_faults_says_where() {
    for (rig, message) in [
        (
            RIG.replace("'ring_pip'", "'ring_pipp'"),
            "r.x3d: no Transform is named \"ring_pip\"; did you mean \"ring_pipp\"?",
        ),
        (RIG.replace("translation='0 0.0398 0'", ""), "\"index_pip\" is in the same place as \"index_mcp\""),
        (RIG.replace("DEF='elbow'", "DEF='elbow' scale='100 100 100'"), "in meters it must be"),
        ("<X3D><Scene/></X3D>".into(), "holds no hand"),
    ] {
        let error = Rig::from_x3d(rig.as_bytes(), "r.x3d").unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn damaged_files_are_refused_or_spell_finite_landmarks() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut damaged = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        match random.u8(..3) {
            0 => bytes.truncate(random.usize(..bytes.len())),
            1 => bytes[random.usize(..text.len())] = random.u8(..),
            _ => bytes[digits[random.usize(..digits.len())]] = b"0199e-"[random.usize(..6)],
        }
        bytes
    };
    let mut spelled = 0;
    for round in 0..300 {
        let (rig, table) = if round % 2 == 0 { (damaged(RIG), FIXTURE.into()) } else { (RIG.into(), damaged(FIXTURE)) };
        let alphabet = Rig::from_x3d(&rig, "r").and_then(|rig| Alphabet::from_json(&table, "t", rig));
        if let Ok(clip) = alphabet.and_then(|alphabet| Speller::new(alphabet).spell("abch", &Style::default())) {
            assert!((0..30).all(|step| {
                clip.landmarks(f64::from(step) / 10.0).as_flattened().iter().all(|value| value.is_finite())
            }));
            spelled += 1;
        }
    }
    assert!((30..270).contains(&spelled), "{spelled}");
}

#[test]
fn every_listed_alphabet_spells_each_of_its_signs_and_a_file_of_that_name_still_comes_first() {
    let sandbox = Sandbox::new();
    let listed: Vec<serde_json::Value> = serde_json::from_str(&sandbox.succeed("list-alphabets --json").out).unwrap();
    assert_eq!((listed.len(), sandbox.succeed("list-alphabets").out.lines().count()), (19, 20));
    for alphabet in &listed {
        let signs: Vec<&str> =
            alphabet["signs"].as_array().unwrap().iter().map(|sign| sign.as_str().unwrap()).collect();
        let speller = Speller::new(Alphabet::open(alphabet["id"].as_str().unwrap(), Rig::built_in()).unwrap());
        assert!(speller.spell(&signs.join(" "), &Style::default()).unwrap().signs().map(|sign| sign.label).eq(signs));
        let hands = if ["bsl", "auslan", "nzsl"].iter().any(|&id| alphabet["id"] == id) { 2 } else { 1 };
        assert!(alphabet["hands"] == hands && alphabet["standing"].as_str().unwrap().starts_with("No Deaf signer"));
    }
    sandbox.fail("export привет -o a.json", 1, "try the Russian manual alphabet (RSL), named rsl");
    sandbox.write("rsl", FIXTURE);
    sandbox.succeed("export bach --alphabet rsl -o a.json");
}

#[test]
fn a_two_handed_alphabet_is_spelled_at_its_own_pace_with_both_hands_in_the_landmarks() {
    let sandbox = Sandbox::new();
    for (options, period) in [("bsl", 1.0 / 1.5), ("nzsl --speed 2", 0.5), ("auslan --frames-per-sign 25", 1.0)] {
        sandbox.succeed(&format!("export abdc -o clip.json --alphabet {options}"));
        let clip = sandbox.json("clip.json");
        let start = |sign: usize| clip["signs"][sign]["start"].as_f64().unwrap();
        assert!((start(2) - start(1) - period).abs() < 1e-4, "{options}");
        assert_eq!(clip["frames"].as_array().unwrap().len(), clip["other_frames"].as_array().unwrap().len());
    }
    assert!(sandbox.succeed("export a1 -o clip.json --alphabet nzsl").err.contains("no sign, so skipped: 1"));
    sandbox.write("clip.json", r#"{ "format": "fingerspell-clip", "version": 2, "rig": "hand", "alphabet": "bsl", "clips": [{ "spell": "a" }] }"#);
    sandbox.fail("export --clip clip.json -o a.glb", 1, "takes two hands, and this clip moves one");
}
