//! Text into signs, in every script.

use crate::alphabet::{Alphabet, Listing, Table};
use crate::spell::text::*;
use crate::spell::{Notation, Numbers};
use unicode_normalization::UnicodeNormalization;

fn labels(text: &str, alphabet: &str, numbers: Numbers) -> (String, String) {
    let alphabet = Alphabet::open(alphabet, crate::rig::Rig::built_in()).unwrap();
    let reading = read(text, &alphabet.table, Notation { numbers, symbols: false }).unwrap();
    let label = |token: &Token| alphabet.table.name_of(token.sign);
    (reading.tokens.iter().map(label).collect::<Vec<_>>().join(" "), reading.notice.unwrap_or_default())
}

#[test]
fn numbers_to_a_hundred_are_counted_and_others_are_said_to_be_digits() {
    let (signs, notice) = labels("3, 20 b12 21 45 76 100 101 07 1.5", "asl", Numbers::Count);
    assert_eq!(
        (signs.as_str(), notice.as_str()),
        ("#3 #20 B #12 #21 4 5 #76 #100 1 0 1 0 7 1 5", "no counting form, so given as digits: 101 07 1.5")
    );
}

#[test]
fn symbols_are_signed_inside_a_word_and_stay_punctuation_elsewhere() {
    let table = Alphabet::asl().table;
    for (text, signs) in [
        ("jo-ann@a.org/b.", "JO-ANN@A.ORG/B"),
        ("Hi. Go - no...yes--a / b @ c", "HIGONOYESAB@C"),
        ("h://a 19.99", "H//A19.99"),
    ] {
        let tokens = read(text, &table, Notation { numbers: Numbers::Count, symbols: true }).unwrap().tokens;
        assert_eq!(tokens.iter().map(|token| table.name_of(token.sign)).collect::<String>(), signs);
    }
}

#[test]
fn german_has_its_own_signs_and_borrows_none() {
    for (text, signs, notice) in [
        ("Schule", "SCH U L E", ""),
        ("Gru\u{308}ße GRÖẞE", "G R Ü ß E G R Ö ß E", ""),
        ("Häuschen täuschen", "H Ä U S C H E N T Ä U SCH E N", ""),
        ("Lies\u{ad}chen", "L I E S C H E N", ""),
        ("Pizza 4 é", "P I Z Z A 4 E", "spelled é as E"),
    ] {
        assert_eq!(labels(text, "dgs", Numbers::Count), (signs.into(), notice.into()));
    }
}

fn spelled(text: &str) -> (String, String) {
    let alphabet = Alphabet::asl();
    let reading = read(text, &alphabet.table, Notation::default()).unwrap();
    let written =
        |token: &Token| format!("{}[{}]", ["", " ", ". "][token.pause as usize], alphabet.table[token.sign].label);
    let signs: String = reading.tokens.iter().map(written).collect();
    (signs.replace("[ZZ]", "<ZZ>").replace(['[', ']'], ""), reading.notice.unwrap_or_default())
}

#[test]
fn any_text_comes_down_to_the_alphabet() {
    for (text, signs, notice) in [
        ("  Hello, Jazz 42! Go", "HELLO JA<ZZ> 42. GO", ""),
        ("zzz z z", "<ZZ>Z Z Z", ""),
        ("Zo\u{eb} Zoe\u{308}", "ZOE ZOE", "spelled ë as E"),
        ("ﬁx Straße Łódź", "FIX STRASSE LODZ", "spelled ﬁ as FI, ß as SS, Ł as L, ó as O, ź as Z"),
        ("“don’t” it´s—co\u{ad}op", "DONT ITS COOP", ""),
        ("Ａ１ ı", "A1 I", "spelled Ａ as A, １ as 1"),
        ("a@b 漢 👋\u{1b}", "A B", "no sign, so skipped: @ 漢 👋 U+001B"),
        ("\u{301}...", "", ""),
    ] {
        assert_eq!(spelled(text), (signs.into(), notice.into()), "{text}");
    }
}

#[test]
fn random_text_keeps_its_sources_in_order() {
    let (alphabet, mut random) = (Alphabet::asl(), fastrand::Rng::with_seed(7));
    for _ in 0..300 {
        let top = ['z', 'ž', '\u{36f}', '\u{ffff}'][random.usize(..4)];
        let text: String = (0..40).map(|_| random.char(..=top)).collect();
        let tokens = read(&text, &alphabet.table, Notation { numbers: Numbers::Count, symbols: true }).unwrap().tokens;
        assert!(tokens.iter().all(|token| text.get(token.source.clone()).is_some_and(|source| !source.is_empty())));
        assert!(tokens.is_sorted_by_key(|token| token.source.start));
    }
}

#[test]
fn the_limit_is_named() {
    assert!(read(&"é".repeat(MAX_CHARACTERS), &Alphabet::asl().table, Notation::default()).is_ok());
    assert!(
        read(&"a".repeat(MAX_CHARACTERS + 1), &Alphabet::asl().table, Notation::default())
            .unwrap_err()
            .to_string()
            .contains("100000")
    );
}

fn table_of(labels: &str, spelling: &str) -> Table {
    let signs: Vec<String> = labels.split(' ').map(|label| format!("\"{label}\": {{}}")).collect();
    let (version, spelling) =
        if spelling.is_empty() { (1, String::new()) } else { (3, format!("\"spelling\": {spelling},")) };
    let signs = signs.join(",");
    let text =
        format!(r#"{{ "format": "fingerspell-alphabet", "version": {version}, {spelling} "signs": {{ {signs} }} }}"#);
    let (table, faults) = Table::read(text.as_bytes(), "t").unwrap();
    assert_eq!(faults, []);
    table
}

/// Composed and decomposed alike.
#[track_caller]
fn assert_reads(table: &Table, text: &str, signs: &str, notice: &str) {
    for text in [text.nfc().collect::<String>(), text.nfd().collect()] {
        let reading = read(&text, table, Notation::default()).unwrap();
        let labels: Vec<&str> = reading.tokens.iter().map(|token| table[token.sign].label.as_str()).collect();
        assert_eq!((labels.join(" ").as_str(), reading.notice.unwrap_or_default().as_str()), (signs, notice), "{text}");
    }
}

fn built_in(id: &str) -> Table {
    Table::read(Listing::named(id).unwrap().table().unwrap().as_bytes(), id).unwrap().0
}

#[test]
fn each_language_is_spelled_by_its_own_rules() {
    for (id, text, signs, notice) in [
        ("dsgs", "Küche Schuß", "K Ü CH E SCH U S S", ""),
        ("lsf", "Noël cœur ça", "N O E L C O E U R C A", ""),
        ("lse", "niño calle pingüino chorro", "N I Ñ O C A LL E P I N G U I N O CH O RR O", ""),
        ("lsm", "Muñóz ocho", "M U Ñ O Z O C H O", ""),
        ("lis", "pizza città", "P I ZZ A C I T T A", ""),
        ("libras", "maçã", "M A Ç A", "spelled ã as A"),
        ("sts", "Åsa äter öl", "Å S A Ä T E R Ö L", ""),
        ("pjm", "Łódź rzecz marznąć", "Ł Ó D Ź RZ E CZ M A R Z N Ą Ć", ""),
        ("pjm", "taxi", "T A I", "no source gives a sign, so skipped: x"),
        ("gsl", "Νίκος ταΐζω", "Ν Ι Κ Ο Σ Τ Α Ι Ζ Ω", ""),
        ("rsl", "Ёж мой за\u{301}мок ё\u{301}", "Ё Ж М О Й З А М О К Ё", ""),
        ("usl", "Ґанок її м’яч", "Ґ А Н О К Ї Ї М Я Ч", ""),
        ("arsl", "مُحَمَّـد، نور؟", "م ح م د ن و ر", ""),
        ("arsl", "أمل ليلى ﻻ", "ا م ل ل ي ل ي ل ا", "spelled أ as ا, ى as ي, ﻻ as لا"),
        ("arsl", "هبة", "ه ب", "no source gives a sign, so skipped: ة"),
        ("jsl", "がっこう パーティー ヴ", "が っ こ う ぱ ー て ぃ ー ゔ", ""),
        ("jsl", "か゛ ﾊﾟﾝ", "が ぱ ん", "spelled ﾊﾟ as ぱ, ﾝ as ん"),
        ("jsl", "山ゐ あ゛", "", "no sign, so skipped: 山 あ゛; no source gives a sign, so skipped: ゐ"),
        ("ksl", "한글 닭 과 꽃 의", "ㅎ ㅏ ㄴ ㄱ ㅡ ㄹ ㄷ ㅏ ㄹ ㄱ ㄱ ㅗ ㅏ ㄲ ㅗ ㅊ ㅇ ㅢ", ""),
        ("ksl", "ㄱㅘㄺ", "ㄱ ㅗ ㅏ ㄹ ㄱ", ""),
    ] {
        assert_reads(&built_in(id), text, signs, notice);
    }
}

#[test]
fn every_hangul_syllable_has_signs() {
    let syllables: String = ('가'..='힣').collect();
    assert_eq!(read(&syllables, &built_in("ksl"), Notation::default()).unwrap().notice, None);
}

#[test]
fn a_table_with_no_rules_keeps_its_dotted_capital_and_never_drops_a_voicing_mark() {
    assert_reads(&table_of("İ I K", ""), "iki ık İI", "İ K İ I K İ I", "");
    let advice = "no sign, so skipped: が; try the Japanese manual syllabary (JSL), named jsl";
    assert_reads(&table_of("か き", ""), "かがき", "か き", advice);
    assert_reads(&table_of("か ゙", ""), "が", "か ゙", "");
    assert_reads(&table_of("E Ê V T", ""), "vệt", "V Ê T", "spelled ệ as Ê");
}

#[test]
fn a_users_table_states_its_own_rules() {
    let rules = r#"{ "capitals": { "ɩ": "I" }, "read_as": { "ם": "מ", "а-в": "x-z" }, "spell_as": { "w": "YY" },
        "silent": "\u05b8", "kept_marks": "\u0303", "no_source": "q" }"#;
    let table = table_of("I N X Y Z ש מ", rules);
    assert_reads(&table, "ɩ שָם Аб", "I ש מ X Y", "");
    assert_reads(&table, "Wq", "Y Y", "spelled W as YY; no source gives a sign, so skipped: q");
    assert!(!read("ñ", &table, Notation::default()).unwrap().is_whole);
}

#[test]
fn text_in_another_script_names_an_alphabet_that_has_it() {
    for (id, text, other) in [
        ("asl", "привет", Some("rsl")),
        ("asl", "Київ", Some("usl")),
        ("rsl", "їжак", Some("usl")),
        ("asl", "γειά", Some("gsl")),
        ("dgs", "سلام", Some("arsl")),
        ("asl", "カタカナ", Some("jsl")),
        ("jsl", "한글", Some("ksl")),
        ("gsl", "Ada", Some("asl")),
        ("ksl", "niño", Some("lse")),
        ("asl", "שלום 漢", None),
        ("pjm", "quiz", None),
    ] {
        let Reading { suggests, notice, .. } = read(text, &built_in(id), Notation::default()).unwrap();
        assert_eq!(suggests.map(|listing| listing.id.as_str()), other, "{text}");
        assert!(other.is_none_or(|other| notice.unwrap().ends_with(&format!(", named {other}"))));
    }
}
