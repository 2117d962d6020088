//! A table's identity, and its fit to other rigs.

use std::fs;

use glam::Vec3;

use super::*;

pub const ASL: &str = include_str!("../../poses/asl.json");
const RELEASED_ASL: &str = include_str!("../../tests/fixtures/asl-v1.json");

/// Each built-in table's id and text.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    Listing::all().iter().filter_map(|listing| Some((listing.id.as_str(), listing.table()?)))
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
    let mut alphabet = Alphabet::asl();
    for form in alphabet.forms.0.iter_mut().chain([&mut alphabet.neutral]) {
        form.written.active.keys.iter_mut().for_each(|key| key.shift.x -= 0.11);
    }
    alphabet.neutral.written.base = Some(alphabet.neutral.written.active.clone());
    for (active, base) in signs {
        let [active, base] = [active, base].map(|label| alphabet.table.labelled(label).unwrap());
        alphabet.forms[active].written.base = Some(alphabet.forms[base].written.active.clone());
    }
    alphabet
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
