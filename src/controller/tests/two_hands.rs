//! What a front end does otherwise for signs that take two hands.

use super::*;

#[test]
fn a_two_handed_alphabet_has_its_own_pace_unless_one_is_chosen() {
    let speed = |it: &Controller| it.player().spelling().style.speed;
    let mut it = page("?text=hi", &Rc::default());
    it.choose_that(Setting::Alphabet, "bsl");
    assert_eq!((speed(&it), it.link("", false).as_str()), (1.5, "?text=hi&alphabet=bsl"));
    it.choose_that(Setting::Alphabet, "asl");
    assert_eq!(speed(&it), 2.0);
    it.choose_that(Setting::Speed, "3");
    it.choose_that(Setting::Alphabet, "nzsl");
    assert_eq!(speed(&it), 3.0);
    for (link, wanted) in [("?text=hi&alphabet=auslan", 1.5), ("?text=hi&speed=2&alphabet=auslan", 2.0)] {
        let it = page(link, &Rc::default());
        assert_eq!((speed(&it), it.link("", false).as_str()), (wanted, link));
    }
}

#[test]
fn it_is_seen_from_above_and_a_left_handed_signer_from_the_other_side() {
    let [right, left] =
        ["right", "left"].map(|hand| page(&format!("?text=a&alphabet=bsl&hand={hand}"), &Rc::default()));
    assert!(right.camera().pitch > 25.0 && right.camera().yaw == -left.camera().yaw);
    assert!(left.view_name()[0].starts_with("Left-handed signer"));
}

#[test]
fn the_frame_widens_for_german_only_while_a_text_takes_two_hands() {
    let size = |text: &str| page(&format!("?text={text}&alphabet=dgs"), &Rc::default()).lens([400; 2]).pixel_size();
    assert!(size("a") == size("a5") && size("a6") > 1.1 * size("a"));
}

#[test]
fn signs_on_two_fingertips_or_of_one_hand_and_two_are_told_apart() {
    let features = |id: &str, label| {
        let alphabet = Alphabet::open(id, crate::Rig::built_in()).unwrap();
        likeness::Features::of(&alphabet, alphabet.table.labelled(label).unwrap())
    };
    assert_eq!(features("bsl", "I").differences(&features("auslan", "I")), [""; 0]);
    assert_eq!(features("bsl", "I").differences(&features("bsl", "O")), ["place"]);
    assert_eq!(features("bsl", "7").differences(&features("auslan", "7")), ["direction"]);
    assert_eq!(features("bsl", "G").differences(&features("asl", "S")), ["number of hands"]);
}
