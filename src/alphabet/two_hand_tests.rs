//! The signs that take two hands: what decides each, and how a table states them.

use glam::Vec3;
use serde_json::{Value, json};

use super::*;
use crate::rig::Digit;

fn open(id: &str) -> Alphabet {
    Alphabet::open(id, Rig::built_in()).unwrap()
}

/// The active hand's landmarks at a key, and the base hand's, in millimetres from the base wrist: x toward its thumb,
/// y along its fingers, z out of its palm.
fn on_base(alphabet: &Alphabet, label: &str, key: usize) -> [[Vec3; 21]; 2] {
    let (form, rig) = (alphabet.form(alphabet.table.labelled(label)), &alphabet.rig);
    let base = form.base.as_ref().unwrap().first();
    let to_wrist = base.frames(rig)[rig.joint(Role::Wrist)].inverse();
    let active = form.active.keys[key].landmarks(rig).map(|point| HandRole::Base.point(point));
    [active, base.landmarks(rig)].map(|hand| hand.map(|point| to_wrist.point(point) * 1000.0))
}

fn tip(digit: Digit) -> usize {
    4 * digit as usize + 4
}

#[test]
fn the_vowels_are_the_five_fingertips_and_other_letters_count_fingers_on_the_palm() {
    let bsl = open("bsl");
    for (vowel, digit) in ["A", "E", "I", "O", "U"].into_iter().zip(Digit::ALL) {
        let [active, base] = on_base(&bsl, vowel, 0);
        let touched = Digit::ALL.into_iter().filter(|&other| active[8].distance(base[tip(other)]) < 22.0);
        assert!(touched.eq([digit]), "{vowel}");
    }
    for (letter, count) in [("L", 1), ("N", 2), ("V", 2), ("M", 3), ("T", 0)] {
        let [active, _] = on_base(&bsl, letter, 0);
        let is_on_palm = |at: Vec3| at.x.abs() < 36.0 && (25.0..110.0).contains(&at.y) && (0.0..45.0).contains(&at.z);
        assert_eq!(Digit::FINGERS.iter().filter(|&&digit| is_on_palm(active[tip(digit)])).count(), count, "{letter}");
        assert!(count != 2 || (active[8].distance(active[12]) > 40.0) == (letter == "V"), "{letter}");
    }
}

#[test]
fn h_brushes_off_the_fingertips_j_hooks_toward_the_thumb_and_w_interlaces() {
    let bsl = open("bsl");
    let path = |label, point: usize| {
        let keys = bsl.form(bsl.table.labelled(label)).active.keys.len();
        (0..keys).map(|key| on_base(&bsl, label, key)[0][point]).collect::<Vec<_>>()
    };
    let (h, j) = (path("H", 10), path("J", 8));
    assert!(h[0].y < 70.0 && h.is_sorted_by(|a, b| a.y < b.y) && h[h.len() - 1].y > 190.0, "{h:?}");
    assert!(j[0].y > 170.0 && j[j.len() - 1].y < 60.0 && j[j.len() - 1].x > j[3].x + 20.0, "{j:?}");

    let hands = on_base(&bsl, "W", 0);
    let mut order: Vec<(f32, usize)> =
        (0..2).flat_map(|hand| Digit::FINGERS.map(|digit| (hands[hand][tip(digit) - 2].x, hand))).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(order.windows(2).all(|pair| pair[0].1 != pair[1].1), "{order:?}");
}

#[test]
fn three_countries_share_the_letters_and_not_the_digits() {
    let [bsl, auslan, nzsl] = ["bsl", "auslan", "nzsl"].map(open);
    let keys = |alphabet: &Alphabet, label: &str| {
        alphabet.table.labelled(label).map(|sign| alphabet.form(Some(sign)).map(|gesture| gesture.keys.clone()))
    };
    for letter in ('A'..='Z').map(String::from) {
        assert!(keys(&bsl, &letter) == keys(&auslan, &letter) && keys(&bsl, &letter) == keys(&nzsl, &letter));
        assert_eq!(keys(&bsl, &letter).unwrap().base.is_none(), letter == "C");
    }
    assert!(keys(&bsl, "2") == keys(&auslan, "2") && keys(&bsl, "7") != keys(&auslan, "7"));
    assert!(keys(&nzsl, "7").is_none() && nzsl.table.has_two_hands && !open("dgs").table.has_two_hands);
    assert!(nzsl.table.own_signs().is_empty());
}

#[test]
fn a_table_takes_another_s_letters_and_its_own_come_first() {
    let table = |of: &str| json!({ "format": FORMAT, "version": 3, "letters_of": of, "signs": { "c": {}, "6": {} } });
    let read = |of| Alphabet::from_json(table(of).to_string().as_bytes(), "mine.json", Rig::built_in());
    let mine = read("auslan").unwrap();
    assert_eq!(mine.labels().collect::<String>(), "ABCDEFGHIJKLMNOPQRSTUVWXYZ6");
    assert_eq!(*mine.form(mine.table.labelled("C")).active.first(), HandPose::rest(&mine.rig));
    assert!(read("british").unwrap_err().to_string().starts_with("mine.json: letters_of: expected one of asl, bsl"));
}

/// BSL, with a change to its table.
fn changed(change: impl FnOnce(&mut Value)) -> (Table, Vec<Fault>) {
    let mut table: Value = serde_json::from_str(Listing::named("bsl").unwrap().table().unwrap()).unwrap();
    change(&mut table["signs"]);
    Table::read(table.to_string().as_bytes(), "t").unwrap()
}

#[test]
fn hands_that_are_written_apart_or_in_each_other_are_faults_until_they_are_solved() {
    for (label, up, fault) in [("O", 25, "index_tip does not touch the base hand's ring_tip"), ("L", -6, "overlap by")]
    {
        let (table, _) = changed(|signs| {
            let height = signs[label]["move"][1].as_f64().unwrap();
            signs[label]["move"][1] = (height + f64::from(up)).into();
        });
        let (table, rig) = (Arc::new(table), Arc::new(Rig::built_in()));
        let as_written = Alphabet::as_written(Arc::clone(&table), Arc::clone(&rig)).0.faults_of(table.labelled(label));
        assert!(as_written[0].cause().contains(fault), "{as_written:?}");
        assert_eq!(Alphabet::fit(Arc::clone(&table), rig, None).unwrap().0.faults_of(table.labelled(label)), []);
    }
}

#[test]
fn each_fault_of_a_base_hand_has_its_place() {
    let (_, faults) = changed(|signs| {
        signs["A"]["base"]["keys"] = json!([]);
        signs["B"]["between"] = json!([["index", "ring_tp"]]);
        signs["C"]["between"] = json!([]);
        signs["D"]["base"] = json!(3);
    });
    let places: Vec<&str> = faults.iter().map(Fault::place).collect();
    assert_eq!(
        places[..4],
        ["A.base.keys", "B.between", "C.between", "D.base"].map(|place| format!("t: signs.{place}"))
    );

    let (table, _) = changed(|signs| signs["G"]["base"]["joints"]["wrist"] = json!({ "flex": 100 }));
    let (alphabet, _) = Alphabet::as_written(table.into(), Rig::built_in().into());
    assert!(alphabet.faults_of_form().iter().any(|fault| fault.place() == "t: signs.G.base.joints.wrist"));
    assert_eq!(alphabet.table.own_note().unwrap(), "The teacher's own way: G");
}
