//! How two hands move: out of each other, and into their contacts.

use glam::Vec3;

use super::{every_pair, faulty_moves, fluent};
use crate::alphabet::{Alphabet, Contact};
use crate::motion::{self, MAX_OVERLAP, SignerPose};
use crate::rig::{HandRole, Rig};
use crate::spell::{Player, Speller, Spelling, Style};

fn speller(id: &str) -> Speller {
    Speller::new(Alphabet::open(id, Rig::built_in()).unwrap())
}

/// Metres between the hands, up to 5 cm.
fn gap(rig: &Rig, pose: SignerPose) -> f32 {
    let [active, base] = motion::flesh(rig, &[pose.active, pose.base.unwrap()]);
    active.gap(Vec3::ZERO, &base, 0.05)
}

/// The gap all through the move into a step, and through its hold.
fn gaps(spelling: &Spelling, index: usize) -> impl Iterator<Item = f32> {
    let [start, end] = [spelling.track.entry_span(index)[0], spelling.track.steps[index].hold[1]];
    (0..=120).map(move |at| gap(spelling.rig(), spelling.sample(start + (end - start) * f64::from(at) / 120.0)))
}

fn pairs_that_overlap(spelling: &Spelling) -> Vec<String> {
    let overlaps = |&index: &usize| gaps(spelling, index).any(|gap| gap < -MAX_OVERLAP);
    let name = |index: usize| format!("{}{}", spelling.track.sign(index - 1).label, spelling.track.sign(index).label);
    (1..spelling.track.steps.len()).filter(overlaps).map(name).collect()
}

#[test]
fn no_pair_of_signs_takes_one_hand_through_the_other() {
    let bsl = speller("bsl");
    for style in [Style::default(), fluent(2)] {
        let spelling = every_pair(&bsl, &style);
        assert_eq!(pairs_that_overlap(&spelling), [""; 0], "{style:?}");
        assert_eq!(spelling.route_notice(), None);
    }
    let plain = bsl.spelling("awqsgl", &Style { plain: true, ..Style::default() }).unwrap();
    assert!(pairs_that_overlap(&plain).len() >= 3);
    assert_eq!(faulty_moves(&bsl.spelling("wqsbmz", &Style::default()).unwrap()), [""; 0]);
}

#[test]
fn every_signer_makes_every_contact_in_a_fluent_word() {
    let bsl = speller("bsl");
    for signer in 0..=13 {
        assert_eq!(bsl.for_signer(signer).alphabet().faults_of_form(), [], "signer {signer}");
        let spelling = bsl.spelling("cc1abcdefghijklmnopqrstuvwxyz", &fluent(signer)).unwrap();
        for (index, step) in spelling.track.steps.iter().enumerate() {
            let pose = spelling.sample(step.hold[0]);
            let hands = motion::flesh(spelling.rig(), &[pose.active, pose.base.unwrap()]);
            for contact in spelling.track.sign(index).between() {
                let gap = contact.gap_between(spelling.rig(), hands.each_ref().map(|hand| &hand.capsules[..]));
                assert!(gap < Contact::MAX_GAP, "signer {signer}, {contact:?}: {gap}");
            }
        }
    }
}

#[test]
fn a_double_is_made_again_by_the_active_hand() {
    let bsl = speller("bsl");
    let bounced = bsl.spelling("cc", &Style::default()).unwrap();
    let [start, end] = bounced.track.entry_span(1);
    assert!(bounced.sample(start).active.shift.distance(bounced.sample(start.midpoint(end)).active.shift) > 0.01);
    for (letter, plain) in ('a'..='z').filter(|&letter| letter != 'c').flat_map(|it| [(it, false), (it, true)]) {
        let spelling = bsl.spelling(&format!("{letter}{letter}"), &Style { plain, ..Style::default() }).unwrap();
        assert!(gaps(&spelling, 1).any(|gap| gap > 0.01), "{letter}");
        let [start, end] = spelling.track.entry_span(1);
        let base = |seconds| spelling.sample(seconds).base.unwrap().landmarks(spelling.rig())[8];
        assert!(
            base(start).distance(base(start.midpoint(end))) < if "qsw".contains(letter) { 0.05 } else { 0.003 },
            "{letter}"
        );
    }
}

#[test]
fn typing_can_interrupt_any_move() {
    let (bsl, mut random) = (speller("bsl"), fastrand::Rng::with_seed(7));
    let mut player = Player::new(bsl.spelling("w", &Style::default()).unwrap());
    for _ in 0..60 {
        let word: String = (0..3).map(|_| random.lowercase()).collect();
        player.change(bsl.spelling(&word, &Style::default()).unwrap());
        for _ in 0..random.usize(10..90) {
            player.advance(1.0 / 120.0);
            assert!(gap(bsl.rig(), player.pose()) > -MAX_OVERLAP, "{word}");
        }
    }
}

#[test]
fn german_takes_a_second_hand_from_six_on_and_british_always_has_one() {
    let (dgs, style) = (speller("dgs"), Style::default());
    let has_base = |speller: &Speller, text| speller.spelling(text, &style).unwrap().hands.base.is_some();
    assert!(!has_base(&dgs, "a012345") && has_base(&dgs, "a6") && has_base(&speller("bsl"), "c"));

    let spelling = dgs.spelling("17g8h9z66", &style).unwrap();
    assert_eq!(pairs_that_overlap(&spelling), [""; 0]);
    let tips = |index| spelling.held(index, 0.0).map(|hand| hand.landmarks(dgs.rig())[12]);
    assert!(tips(0).base.unwrap().y < 0.1 && tips(1).base.unwrap().y > 0.4);
    assert!(HandRole::Base.point(tips(1).base.unwrap()).x > tips(1).active.x + 0.12);
    assert!(spelling.portrait(0).base.is_none() && spelling.portrait(1).base.is_some());
}
