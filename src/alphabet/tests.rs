//! A table's identity, and its fit to other rigs.

use std::collections::BTreeSet;
use std::fs;

use glam::Vec3;

use super::*;

pub const ASL: &str = include_str!("../../poses/asl.json");
const RELEASED_ASL: &str = include_str!("../../tests/fixtures/asl-v1.json");

/// Each built-in table's id and text.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    Listing::all().iter().map(|listing| (listing.id.as_str(), listing.table().unwrap()))
}

/// The built-in hand with a thumb 12 mm longer, as X3D.
pub fn long_thumbed() -> String {
    crate::rig::BUILT_IN.replace(
        "DEF='thumb_ip' translation='0.0164 0.0234 0.0136'",
        "DEF='thumb_ip' translation='0.0226 0.0322 0.0187'",
    )
}

/// ASL, in which the `signs` take a second hand that makes the sign paired with each. The hands stand apart.
pub fn two_handed(signs: &[(&str, &str)]) -> Alphabet {
    let mut table: serde_json::Value = serde_json::from_str(ASL).unwrap();
    let aside = serde_json::json!([-110, 0, 0]);
    table["signs"].as_object_mut().unwrap().values_mut().for_each(|sign| sign["move"] = aside.clone());
    table["neutral"]["move"] = aside.clone();
    table["neutral"]["base"] = serde_json::json!({ "joints": table["neutral"]["joints"], "move": aside });
    for (active, base) in signs {
        table["signs"][active]["base"] = serde_json::json!({ "joints": table["signs"][base]["joints"], "move": aside });
    }
    Alphabet::from_json(table.to_string().as_bytes(), "t", Rig::built_in()).unwrap()
}

fn long_thumbed_rig(name: &str) -> Rig {
    Rig::from_x3d(long_thumbed().as_bytes(), name).unwrap()
}

fn landmarks_of_f(alphabet: &Alphabet) -> [Vec3; 21] {
    alphabet.form(alphabet.table.labelled("F")).active.first().landmarks(&alphabet.rig)
}

#[test]
fn one_table_serves_two_rigs() {
    let usual = Alphabet::asl();
    let (other, faults) = Alphabet::fit(Arc::clone(&usual.table), long_thumbed_rig("r").into(), None).unwrap();
    assert_eq!((faults, other.faults_of(usual.table.labelled("F"))), (vec![], vec![]));
    assert_ne!(landmarks_of_f(&usual), landmarks_of_f(&other));
}

#[test]
fn a_copy_of_a_built_in_table_is_refitted_however_it_is_laid_out_and_a_changed_one_of_version_1_is_not() {
    let on_long_thumb =
        |table: &str| landmarks_of_f(&Alphabet::from_json(table.as_bytes(), "t", long_thumbed_rig("r")).unwrap());
    let (refitted, asl) = (landmarks_of_f(&Alphabet::open("asl", long_thumbed_rig("r")).unwrap()), ASL);
    let compact =
        serde_json::from_str::<serde_json::Value>(RELEASED_ASL).unwrap().to_string().replace(":22}", ":22.0}");
    for same in [format!("{RELEASED_ASL}\n"), compact, format!("{asl}\n"), asl.replace("No Deaf signer", "Nobody")] {
        assert_eq!(on_long_thumb(&same), refitted);
    }
    let as_written = Alphabet::as_written(Alphabet::asl().table, long_thumbed_rig("r").into()).0;
    assert_eq!(on_long_thumb(&RELEASED_ASL.replace("No Deaf signer", "Nobody")), landmarks_of_f(&as_written));
    assert_ne!(refitted, landmarks_of_f(&as_written));
}

#[test]
fn each_released_table_keeps_its_id_and_is_known_to_be_for_the_built_in_hand() {
    for (id, table) in
        [("asl", RELEASED_ASL), ("dgs", include_str!("../../tests/fixtures/dgs-v1.json"))].into_iter().chain(built_in())
    {
        let (table, _) = Table::read(table.as_bytes(), "t").unwrap();
        assert_eq!(
            (table.id, table.written_for),
            (AlphabetId::new(id), Some(WrittenFor::BuiltIn)),
            "{:#x}",
            table.fingerprint
        );
    }
    for (id, table) in [
        ("Every field of version 1", include_str!("../../tests/fixtures/alphabet-v1.json")),
        ("fixture-3", include_str!("../../tests/fixtures/alphabet-v3.json")),
        ("fixture", include_str!("../../tests/fixtures/alphabet-v2.json")),
    ] {
        assert_eq!(Alphabet::from_json(table.as_bytes(), "t", Rig::built_in()).unwrap().table.id, AlphabetId::new(id));
    }
}

#[test]
fn a_table_for_a_rig_of_its_own_is_left_on_that_and_refitted_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let (table, rig) = (folder.path().join("mine.json"), folder.path().join("long.x3d"));
    fs::write(&table, ASL.replace(r#""rig": "hand""#, r#""rig": { "hand": "long.x3d" }"#)).unwrap();
    let missing = Alphabet::open(&table, Rig::built_in()).unwrap_err().to_string();
    assert!(missing.contains("mine.json: rig: the table was written for long.x3d, which was not found"), "{missing}");
    let as_written = landmarks_of_f(&Alphabet::as_written(Alphabet::asl().table, long_thumbed_rig("r").into()).0);
    assert_eq!(landmarks_of_f(&Alphabet::open(&table, long_thumbed_rig("elsewhere/long.x3d")).unwrap()), as_written);

    fs::write(&rig, long_thumbed()).unwrap();
    assert_eq!(landmarks_of_f(&Alphabet::open(&table, long_thumbed_rig("renamed.x3d")).unwrap()), as_written);
    assert_ne!(landmarks_of_f(&Alphabet::open(&table, Rig::built_in()).unwrap()), landmarks_of_f(&Alphabet::asl()));
}

#[test]
fn every_built_in_table_is_sound_and_whole_and_agrees_with_the_index() {
    for listing in Listing::all() {
        let alphabet = Alphabet::open(&listing.id, Rig::built_in()).unwrap();
        let (table, id) = (&alphabet.table, &listing.id);
        assert_eq!(alphabet.faults_of_form(), [], "{id}");
        assert_eq!((&table.name, &table.teaching.language), (&listing.name, &listing.language.to_lowercase()));
        let letters: BTreeSet<char> = alphabet.labels().flat_map(str::chars).filter(|c| !c.is_numeric()).collect();
        assert_eq!(letters, listing.letters.chars().collect(), "{id}");
        assert!(table.review.starts_with("No Deaf signer has reviewed") && table.sources.len() > 1, "{id}");
        assert!(table.teaching.look_alikes.len() >= 5, "{id}");
        for sign in table.letters() {
            let Sign { label, description, source, .. } = &table[sign];
            let is_cautioned =
                ["It rests on one source.", "Its sources differ."].iter().any(|caution| description.ends_with(caution));
            assert!(description.len() > 20 && (id == "asl" || is_cautioned != source.is_empty()), "{id} {label}");
            assert!(table.teaching.course.concat().contains(&sign), "{id} {label}");
        }
    }
}

/// In the wrist's axes: x toward the thumb, y along the fingers, z out of the palm.
fn in_hand(id: &str, label: &str) -> [Vec3; 21] {
    let alphabet = Alphabet::open(id, Rig::built_in()).unwrap();
    let pose = alphabet.form(alphabet.table.labelled(label)).active.first();
    let to_wrist = pose.frames(&alphabet.rig)[alphabet.rig.joint(crate::rig::Role::Wrist)].inverse();
    pose.landmarks(&alphabet.rig).map(|point| to_wrist.point(point))
}

#[test]
fn the_thumb_crosses_outside_the_index_in_f_and_inside_it_in_t() {
    for id in ["lsf", "lse", "libras", "pjm"] {
        let [f, t] = ["F", "T"].map(|label| in_hand(id, label)).map(|hand| hand[4] - hand[6]);
        assert!(f.x > 0.012 && t.x < -0.012 && f.y.min(t.y) > 0.012, "{id}: {f} {t}");
    }
}

#[test]
fn german_p_and_q_point_down_and_its_umlauts_bounce_twice() {
    let dgs = Alphabet::open("dgs", Rig::built_in()).unwrap();
    let keys = |label| dgs.form(dgs.table.labelled(label)).active.keys.iter().map(|key| key.landmarks(&dgs.rig));
    for hand in ["P", "Q"].into_iter().flat_map(keys) {
        assert!((hand[8] - hand[5]).normalize().y < -0.7 && hand[0].z < hand[5].z);
    }
    for label in ["Ä", "Ö", "Ü"] {
        let heights: Vec<f32> = keys(label).map(|hand| hand[0].y).collect();
        assert_eq!(heights.windows(2).filter(|pair| pair[0] - pair[1] > 0.04).count(), 2);
    }
}

#[test]
fn named_parts_make_the_same_sign_as_angles_do() {
    let alphabet =
        Alphabet::from_json(include_bytes!("../../tests/fixtures/alphabet-v3.json"), "t", Rig::built_in()).unwrap();
    let keys = |label| -> Vec<Vec3> {
        let form = &alphabet.form(alphabet.table.labelled(label)).active;
        form.keys.iter().flat_map(|key| key.landmarks(&alphabet.rig)).collect()
    };
    for [named, stated] in [["A", "B"], ["C", "D"]].map(|labels| labels.map(keys)) {
        assert!(named.len() == stated.len() && named.iter().zip(stated).all(|(a, b)| a.abs_diff_eq(b, 1e-5)));
    }
    assert_eq!(keys("F"), landmarks_of_f(&Alphabet::asl()));
}

#[test]
fn a_fault_in_a_named_part_or_a_spelling_rule_is_given_once_with_its_place() {
    let table = r#"{ "format": "fingerspell-alphabet", "version": 3,
        "handshapes": { "mine": { "joints": { "midle_pip": {} }, "move": [0, 0, 0] } },
        "spelling": { "read_as": { "ab": "c", "a-c": "x-y" }, "capitals": { "i": "II" } },
        "signs": { "A": { "handshape": "mine" }, "B": { "handshape": "mine", "direction": "acros", "turn": { "wrist": [1, 0, 0, 1] } } } }"#;
    let error = Alphabet::from_json(table.as_bytes(), "t", Rig::built_in()).unwrap_err();
    let places: Vec<String> =
        error.faults().iter().map(|fault| fault.to_string().split(": ").nth(1).unwrap().into()).collect();
    assert_eq!(
        places,
        [
            "handshapes.mine.move",
            "signs.B.direction",
            "signs.B.turn.wrist",
            "spelling.read_as.ab",
            "spelling.read_as.a-c",
            "spelling.capitals",
            "handshapes.mine.joints.midle_pip"
        ]
    );
    assert!(error.to_string().contains("unknown direction \"acros\"; did you mean \"across\"?"));
}
