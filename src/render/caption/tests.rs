use std::sync::Arc;

use super::*;
use crate::render::plate;
use crate::{Alphabet, Rig, Speller, Style};

fn track(alphabet: Alphabet, text: &str) -> Arc<SignTrack> {
    Speller::new(alphabet).spell(text, &Style::default()).unwrap().track
}

/// An alphabet whose signs are all alike.
fn of_letters(letters: &str) -> Alphabet {
    let signs: serde_json::Value = letters.chars().map(|letter| (letter, serde_json::json!({}))).collect();
    let table = serde_json::json!({ "format": "fingerspell-alphabet", "version": 2, "id": "test", "neutral": {}, "signs": signs });
    Alphabet::from_json(table.to_string().as_bytes(), "test", Rig::built_in()).unwrap()
}

fn at_step(track: &SignTrack, step: usize, can_show: CanShow) -> Caption {
    Caption::at(track, track.steps[step].hold[0], [512; 2], can_show)
}

/// Each step's caption, with what is lit in brackets, and the letter that stands beside it.
fn captions(track: &SignTrack, can_show: CanShow) -> Vec<String> {
    let written = |step| {
        let Caption { text, lit, is_shared, .. } = at_step(track, step, can_show);
        let (lit, label) = lit.unwrap();
        let letter = if is_shared { format!(" {label}") } else { String::new() };
        format!("{}[{}]{}{letter}", &text[..lit.start], &text[lit.clone()], &text[lit.end..])
    };
    (0..track.steps.len()).map(written).collect()
}

fn in_asl(text: &str) -> Vec<String> {
    captions(&track(Alphabet::asl(), text), |_| true)
}

#[test]
fn a_caption_keeps_case_accents_and_punctuation() {
    assert_eq!(in_asl("Zoë"), ["[Z]oë", "Z[o]ë", "Zo[ë]"]);
    assert_eq!(in_asl("Zoe\u{308}"), in_asl("Zoë"));
    assert_eq!(in_asl(" “Hi,\n Jo-Jo’s!” ")[2], "“Hi, [J]o-Jo’s!”");
    assert_eq!(in_asl("Jazz")[2], "Ja[zz]");
}

#[test]
fn skipped_letters_stay_unlit_and_symbols_and_controls_are_left_out() {
    assert_eq!(in_asl("👋 a漢b\u{202e}c \u{1b}")[0], "[a]漢bc");
    assert_eq!(in_asl(&format!("a {} b", "я".repeat(500)))[1], "a яяяяяяяяя… [b]");
    assert_eq!(captions(&track(of_letters("مدرس"), "مدرسة"), |_| true)[3], "مدر[س]ة");
    assert_eq!(captions(&track(Alphabet::asl(), "a漢b"), |text| text.is_ascii())[0], "[a] b");
}

#[test]
fn letters_that_are_written_as_one_are_lit_together_and_told_apart() {
    assert_eq!(in_asl("aße"), ["[a]ße", "a[ß]e S", "a[ß]e S", "aß[e]"]);
    assert_eq!(captions(&track(of_letters("سلام"), "سلام"), |_| true), ["[س]لام", "س[لا]م ل", "س[لا]م ا", "سلا[م]"]);
}

#[test]
fn a_word_is_shown_in_its_own_script_whether_it_is_composed_or_not() {
    let cases: [(_, _, &[&str]); 4] = [
        ("ksl", "한국", &["[한]국 ㅎ", "[한]국 ㅏ", "[한]국 ㄴ", "한[국] ㄱ", "한[국] ㅜ", "한[국] ㄱ"]),
        ("jsl", "ガス", &["[ガ]ス", "ガ[ス]"]),
        ("gsl", "Ως", &["[Ω]ς", "Ω[ς]"]),
        ("rsl", "Ёй", &["[Ё]й", "Ё[й]"]),
    ];
    for (alphabet, word, expected) in cases {
        let alphabet = Alphabet::open(alphabet, Rig::built_in()).unwrap();
        for form in [word.nfc().collect::<String>(), word.nfd().collect()] {
            assert_eq!(captions(&track(alphabet.clone(), &form), |_| true), expected);
        }
    }
}

#[test]
fn a_form_that_no_font_has_gives_way_to_the_plain_one() {
    assert_eq!(captions(&track(Alphabet::asl(), "ａb。"), |text| text.is_ascii())[0], "[a]b");
}

#[test]
fn a_sign_that_was_picked_shows_its_label() {
    let speller = Speller::new(Alphabet::asl());
    let signs: Vec<_> = speller.table().letters().take(2).collect();
    assert_eq!(captions(&speller.isolated(&signs, crate::Hand::Right, 0).track, |_| true), ["[A] B", "A [B]"]);
}

#[test]
fn pages_turn_between_words_and_every_plate_fits_its_frame() {
    let words = track(Alphabet::asl(), &"Große Wörter, mmmm WWW! ".repeat(40));
    for step in 0..words.steps.len() {
        let caption = at_step(&words, step, |_| true);
        assert!(
            caption.text.split(' ').all(|word| ["Große", "Wörter,", "mmmm", "WWW!"].contains(&word)),
            "{caption:?}"
        );
        assert!(caption.lit.is_some());
    }
    for text in ["ß".repeat(300), "W".repeat(40), "Ǆ‧‧‧‧".repeat(20)] {
        let long = track(Alphabet::asl(), &text);
        for step in (0..long.steps.len()).step_by(37) {
            assert!(
                plate::draw(&at_step(&long, step, plate::can_show), &crate::render::CaptionStyle::USUAL)
                    .unwrap()
                    .width()
                    <= 512,
                "{text}"
            );
        }
    }
}

#[test]
fn any_text_has_a_caption_at_every_step() {
    let (speller, mut random) = (Speller::new(Alphabet::asl()), fastrand::Rng::with_seed(3));
    for _ in 0..40 {
        let top = ['z', 'ž', '\u{36f}', '\u{ffff}'][random.usize(..4)];
        let text: String = (0..30).map(|_| random.char(..=top)).chain(['a']).collect();
        let track = speller.spell(&text, &Style::default()).unwrap().track;
        assert!(captions(&track, |_| true).iter().all(|caption| !caption.contains(char::is_control)), "{text:?}");
    }
}

#[test]
fn a_letter_that_no_font_has_is_named() {
    let error = plate::check(&track(of_letters("a\u{10fffd}"), "a\u{10fffd}")).unwrap_err().to_string();
    assert!(error.contains("U+10FFFD") && error.contains("install"), "{error}");
}
