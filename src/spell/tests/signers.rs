//! Signers: their hands, their habits and their variants.

use std::collections::BTreeSet;

use super::*;
use crate::rig::Rig;
use crate::spell::Signer;

/// The names of the forms in which a signer spells a text.
fn forms(speller: &Speller, text: &str, signer: u32) -> Vec<String> {
    let track = speller.spelling(text, &fluent(signer)).unwrap().track;
    track.steps.iter().map(|step| speller.table().name_of(step.form)).collect()
}

#[test]
fn a_number_is_always_the_same_person_and_no_two_are_alike() {
    let frames = |signer| {
        let spelling = asl().spelling("Demo", &fluent(signer)).unwrap();
        [0.3, 0.6].map(|time| landmarks(&spelling, time))
    };
    let people: Vec<_> = (0..16).map(frames).collect();
    assert_eq!(people[5], frames(5));
    for (index, person) in people.iter().enumerate() {
        let unlike = |other: &[[Vec3; 21]; 2]| (0..21).any(|point| other[0][point].distance(person[0][point]) > 0.005);
        assert!(people[..index].iter().all(unlike), "signer {index}");
    }
}

#[test]
fn hands_differ_in_size_as_adults_do() {
    let (speller, usual) = (asl(), Rig::built_in().hand_length());
    let lengths = (1..=Signer::BUILDS as u32).map(|signer| speller.for_signer(signer).rig().hand_length() / usual);
    let (least, most) = lengths.fold((1.0_f32, 1.0_f32), |(least, most), own| (least.min(own), most.max(own)));
    assert!((0.88..0.94).contains(&least) && (1.05..1.12).contains(&most), "{least} to {most}");
}

#[test]
fn on_every_hand_each_contact_holds_and_nothing_overlaps() {
    for name in ["asl", "dgs"] {
        let speller = Speller::new(Alphabet::open(name, Rig::built_in()).unwrap());
        for signer in 1..=Signer::BUILDS as u32 {
            assert_eq!(speller.for_signer(signer).alphabet().faults_of_form(), [], "signer {signer}");
        }
    }
}

#[test]
fn the_usual_signer_uses_no_variant_and_each_is_the_habit_of_some_others() {
    let (speller, text) = (asl(), "dean gok man");
    assert!(forms(&speller, text, 0).iter().all(|form| !form.contains('/')));
    let people: Vec<_> = (1..=200).map(|signer| forms(&speller, text, signer)).collect();
    let table = speller.table();
    for (form, variant) in table.ids().flat_map(|sign| table.variants(sign)) {
        let users = people.iter().filter(|forms| forms.contains(&table.name_of(form))).count();
        assert!((users as f32 / 200.0 - variant.share).abs() < 0.12, "{users} use {}", table.name_of(form));
    }
}

#[test]
fn a_variant_follows_its_neighbours_and_a_double_keeps_one_form() {
    let speller = asl();
    let seen =
        |text, at: usize| -> BTreeSet<_> { (1..20).map(|signer| forms(&speller, text, signer).remove(at)).collect() };
    assert!(seen("bel", 1).iter().eq(["E", "E/open"]) && seen("kel", 1).iter().eq(["E"]));
    assert!(seen("tor", 1).iter().eq(["O", "O/closed"]) && seen("bow", 1).iter().eq(["O"]));
    for forms in (1..20).map(|signer| forms(&speller, "beet", signer)) {
        assert_eq!(forms[1], forms[2]);
    }
}

#[test]
fn a_rig_of_the_users_keeps_its_proportions() {
    let rig = Rig::from_x3d(crate::alphabet::tests::long_thumbed().as_bytes(), "r").unwrap();
    let speller = Speller::new(Alphabet::open("asl", rig).unwrap());
    assert_eq!(speller.for_signer(1).rig().hand_length(), speller.rig().hand_length());
}
