use super::*;
use crate::skin::Tone;
use crate::spell::Manner;

#[test]
fn the_window_and_the_bare_page_start_in_auto_and_a_link_that_names_no_manner_is_careful() {
    let manner = |it: &Controller| it.player().spelling().style.manner;
    let mut bare = page("?utm_source=mail", &Rc::default());
    bare.choose_that(Setting::Text, "hi");
    assert_eq!((manner(&bare), bare.link("", false).as_str()), (Manner::Auto, "?text=hi&manner=auto"));
    assert_eq!(window(Page::Spell, &Rc::default()).choices().style.manner, Manner::Auto);
    assert_eq!(manner(&page("?text=hi&speed=5", &Rc::default())), Manner::Careful);
    let mut drill = page("?words=cab&speed=5", &Rc::default());
    drill.run([Proceed]);
    assert_eq!(manner(&drill), Manner::Careful);
}

#[test]
fn a_signer_has_their_own_tone_until_another_is_chosen() {
    let mut it = page("?text=hi&tone=tan", &Rc::default());
    let mut tone_after = |command| {
        it.run([command]);
        (it.appearance().tone, page(&it.link("", false), &Rc::default()).appearance().tone)
    };
    assert_eq!(tone_after(NextSigner), (Tone::Deep, Tone::Deep));
    assert_eq!(tone_after(Set(Setting::Tone, "pale".into())), (Tone::Pale, Tone::Pale));
    assert_eq!(tone_after(NextSigner), (Tone::Light, Tone::Light));
    assert_eq!(tone_after(Set(Setting::Signer, "0".into())), (Tone::Pale, Tone::Pale));
}

#[test]
fn another_signer_spells_the_text_again_or_takes_over_a_paused_letter() {
    let mut it = page("?text=fly", &Rc::default());
    it.watch();
    it.run([NextSigner]);
    assert_eq!(it.watch(), "FLY");
    it.run([Next]);
    it.watch();
    it.run([NextSigner]);
    assert_eq!((it.watch().as_str(), it.player().shown().style.signer), ("F", 2));
}

/// Who spells each word of a round.
fn signers(mut it: Controller) -> Vec<u32> {
    it.run([Proceed]);
    let signer = |_| {
        it.watch();
        let signer = it.player().shown().style.signer;
        it.run([Replay]);
        it.watch();
        assert_eq!((it.player().shown().style.signer, it.appearance().tone), (signer, Tone::of_signer(signer)));
        it.run([GiveUp, Proceed]);
        signer
    };
    (0..3).map(signer).collect()
}

#[test]
fn a_drill_takes_a_new_signer_for_each_word_and_a_test_has_the_same_ones_for_everyone() {
    let disk = Rc::default();
    let [test, again, free, other] = ["&seed=4", "&seed=4", "", ""]
        .map(|seed| signers(page(&format!("?words=cab,fly,ox&new-signers=on{seed}"), &disk)));
    assert!(test == again && free != other && test[0] != test[1] && test[1] != test[2] && !test.contains(&0));
    assert_eq!(signers(page("?words=cab,fly,ox&signer=7", &disk)), [7; 3]);
}

#[test]
fn the_alphabet_shows_a_variant_by_name_and_steps_on_from_its_letter() {
    let mut it = window(Page::Alphabet, &Rc::default());
    it.run([ShowSign("e/OPEN".into())]);
    let forms: Vec<String> = it.study().forms().into_iter().map(|form| it.table().name_of(form)).collect();
    assert_eq!((it.watch().as_str(), forms.join(" ").as_str()), ("E/open", "E E/open"));
    it.run([Next]);
    assert_eq!((it.watch().as_str(), it.study().forms().len()), ("F", 0));
    assert!(it.apply(ShowSign("F/open".into())).is_err());
}
