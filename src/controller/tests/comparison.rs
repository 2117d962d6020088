//! Two alphabets side by side.

use serde_json::{Value, json};

use super::*;
use crate::rig::Rig;

fn verdict<'a>(it: &'a Controller, label: &str) -> &'a str {
    let is_its = |pair: &&Pair| pair.sides.iter().flatten().next().is_some_and(|side| side.label == label);
    &it.compared_pairs().find(is_its).unwrap_or_else(|| panic!("{label} is not on show")).verdict
}

#[test]
fn a_comparison_marks_each_letter_and_can_be_linked_filtered_and_turned_round() {
    let mut it = page("?compare=dgs", &Rc::default());
    assert_eq!(
        ["A", "Ä", "ZZ", "7"].map(|label| verdict(&it, label)),
        ["Same", "Only in Deutsch (DGS)", "Only in American (ASL)", "Different number of hands"]
    );
    assert!(verdict(&it, "T").starts_with("Different handshape"));
    let count = |it: &Controller, likeness| it.compared_pairs().filter(|pair| pair.likeness == likeness).count();
    let [different, same] = [Likeness::Different, Likeness::Same].map(|likeness| count(&it, likeness));
    assert!(it.comparison().unwrap().summary.starts_with(&format!("{different} different, {same} the same")));

    it.choose_that(Setting::OnlyDifferent, "on");
    assert_eq!((count(&it, Likeness::Different), count(&it, Likeness::Same)), (different, 0));
    assert_eq!(it.link("", false), "?page=alphabet&compare=dgs&only-different=on");
    it.choose_that(Setting::Alphabet, "dgs");
    let opened = page(&it.link("", false), &Rc::default());
    assert_eq!(opened.comparison().unwrap().standings().map(|each| each.names.id.to_string()), ["dgs", "asl"]);
    assert_eq!(count(&opened, Likeness::Different), different);

    assert!(it.apply(Set(Setting::Compare, "dgs".into())).is_err());
    it.choose_that(Setting::Compare, "");
    assert!(it.comparison().is_none() && it.link("", false).contains("sign=A"));
    assert!(page("?compare=xx", &Rc::default()).link_faults()[0].contains("compare “xx” was not used"));
}

/// The window, with ASL set beside a table of these `signs`.
fn beside(signs: Value) -> Controller {
    let table = json!({ "format": "fingerspell-alphabet", "version": 2, "id": "own", "neutral": {}, "signs": signs });
    let mut it = window(Page::Alphabet, &Rc::default());
    it.offer_speller(Speller::new(Alphabet::from_json(table.to_string().as_bytes(), "own", Rig::built_in()).unwrap()));
    it.choose_that(Setting::Compare, "own");
    it
}

fn american(label: &str) -> Value {
    let table: Value = serde_json::from_str(crate::store::bundled("poses/asl.json").unwrap()).unwrap();
    json!({ "joints": table["signs"][label]["joints"] })
}

#[test]
fn a_slight_turn_is_the_same_sign_and_a_large_turn_another_shape_or_a_movement_is_not() {
    let twisted = |label: &str, by: f64| {
        let mut sign = american(label);
        let twist = &mut sign["joints"]["forearm"]["twist"];
        *twist = (twist.as_f64().unwrap_or(0.0) + by).into();
        sign
    };
    let mut moving = american("L");
    moving["keys"] = json!([{}, { "joints": { "wrist": { "flex": 40 } } }]);
    let it = beside(json!({ "A": twisted("A", 15.0), "B": twisted("B", 90.0), "V": american("W"), "L": moving }));
    assert_eq!(
        ["A", "B", "V", "L"].map(|label| verdict(&it, label)),
        ["Same", "Different direction", "Different handshape", "Different movement"]
    );
}

#[test]
fn scripts_that_share_no_letter_are_paired_by_their_signs() {
    let it = beside(json!({ "Λ": american("L"), "Ψ": {} }));
    let pair = it.compared_pairs().find(|pair| pair.likeness == Likeness::Same).unwrap();
    assert_eq!(pair.sides.each_ref().map(|side| &*side.as_ref().unwrap().label), ["L", "Λ"]);
    assert_eq!(verdict(&it, "Ψ"), "Only in own");
    assert!(it.comparison().unwrap().summary.starts_with("They share no letter"));
}

#[test]
fn no_two_american_letters_pass_for_the_same_sign_but_one_z_does_for_another() {
    let asl = Alphabet::asl();
    let letters = asl.table.letters().take(26).map(|sign| (&asl.table[sign].label, likeness::Features::of(&asl, sign)));
    let letters: Vec<_> = letters.collect();
    let pairs = letters.iter().enumerate().flat_map(|(at, a)| letters[..at].iter().map(move |b| (a, b)));
    let alike: Vec<_> = pairs.map(|(a, b)| (a.0, b.0, a.1.distance(&b.1))).filter(|pair| pair.2 <= 1.0).collect();
    assert!(alike.is_empty(), "{alike:?}");
    assert_eq!(verdict(&page("?compare=dgs", &Rc::default()), "Z"), "Same");
    assert_eq!(verdict(&page("?compare=lsf", &Rc::default()), "E"), "Different handshape");
}
