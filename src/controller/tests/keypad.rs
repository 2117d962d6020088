//! Letters to tap.

use super::*;

fn labels(it: &Controller) -> String {
    it.keypad().keys.iter().map(|key| key.as_ref().map_or('.', |key| key.label)).collect()
}

fn tapped(keys: &str) -> String {
    keys.chars().fold(String::new(), |text, key| Keypad::tap(&text, "", key))
}

#[test]
fn a_latin_alphabet_offers_the_letters_that_a_keyboard_lacks_and_the_rest_when_asked() {
    let mut it = page("?words=Bär", &Rc::default());
    assert_eq!(labels(&it), "");
    it.run([ToggleKeypad]);
    assert_eq!(labels(&it), "ABCDEFGHIJKLMNOPQRSTUVWXYZ␣⌫");
    it.choose_that(Setting::Alphabet, "dgs");
    assert_eq!(labels(&it), "ÄÖÜß⌫");
    it.run([Proceed]);
    assert!(it.answer(&tapped("BÖ⌫ÄR")));
}

#[test]
fn a_mark_changes_the_kana_before_it_and_backspace_takes_a_selection_first() {
    assert_eq!(tapped("゛⌫か゛つ小こう␣は゛゜ん゛や小小て゛゛"), "がっこう ぱんやて");
    assert_eq!(Keypad::tap("аб", "вг", '⌫'), "аб");
}

#[test]
fn every_letter_of_every_other_script_can_be_tapped_from_the_start() {
    for id in ["gsl", "rsl", "usl", "arsl", "jsl", "ksl"] {
        let it = page(&format!("?alphabet={id}"), &Rc::default());
        let (keys, keypad) = (labels(&it), it.keypad());
        let with_a_mark = |key: char| "゛゜小".chars().map(move |mark| tapped(&format!("{key}{mark}")));
        let made: Vec<String> = keys.chars().flat_map(|key| with_a_mark(key).chain([key.into()])).collect();
        assert!(it.table().letters().all(|sign| made.contains(&it.table()[sign].label)), "{id}");
        assert!(keypad.columns <= 11 && keys.chars().count() <= 5 * keypad.columns, "{id}");
        assert_eq!((keypad.is_right_to_left, keypad.is_composed), (id == "arsl", ["jsl", "ksl"].contains(&id)));
    }
}

#[test]
fn tapped_hangul_letters_are_right_for_their_syllables() {
    let mut it = page("?alphabet=ksl&words=한과", &Rc::default());
    it.run([Proceed]);
    assert!(it.answer(&tapped("ㅎㅏㄴㄱㅗㅏ")));
}

#[test]
fn a_single_letter_is_picked_by_any_form_of_it_or_by_its_number() {
    for by_number in [false, true] {
        let mut it = page("?page=learn&alphabet=jsl", &Rc::default());
        it.run([BeginCourse("ゆみこ".into(), String::new())]);
        while it.shown().choices.is_empty() {
            it.run([Proceed]);
        }
        let word = it.question().unwrap().entry.text.clone();
        let place = it.shown().choices.iter().position(|choice| choice.text == word).unwrap();
        let katakana = word.chars().filter_map(|kana| char::from_u32(u32::from(kana) + 0x60)).collect();
        it.run([TypeSign(if by_number { (place + 1).to_string() } else { katakana })]);
        assert!(it.question().unwrap().is_right());
    }
}
