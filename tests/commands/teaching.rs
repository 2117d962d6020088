//! The teacher's commands.

use crate::common::{Sandbox, finished};

#[test]
fn progress_of_version_1_opens_whole_and_exports_as_csv() {
    let sandbox = Sandbox::new();
    sandbox.fail("progress", 1, "nobody has practiced yet");
    std::fs::create_dir_all(sandbox.path("data/progress")).unwrap();
    sandbox.write("data/progress/learner-ana.1.json", include_str!("../fixtures/progress-v1.json"));
    sandbox.write("data/progress/learner-bo.1.json", "{");
    let ran = sandbox.succeed("progress");
    assert_eq!(ran.out, "Ana: 1 of 2 words right, lately at 1.28 letters a second; M read as N ×1\n");
    assert!(ran.err.contains("learner-bo.1.json:1:1") && ran.err.contains("kept as it is"));
    let written = finished(sandbox.command("progress --learner ana -o all.csv").env("TZ", "<-08>8"));
    assert_eq!(written.code, Some(0));
    let expected = [
        "\u{feff}learner,time_utc,alphabet,drill,word,answer,right,speed,replays,letters,letters_right,mistakes,\
         first_sight,asked_speed,help,time_local",
        "Ana,2026-03-01 09:30:00,American manual alphabet,words,mint,'=nit,0,1.5,2,4,2,M read as N; N missed,\
         0,1.5,,2026-03-01 01:30:00",
        "Ana,2026-03-01 09:30:20,American manual alphabet,list,Zoë,zoe,1,1.28,0,3,3,,1,1.28,,2026-03-01 01:30:20",
    ];
    assert!(sandbox.text("all.csv").lines().eq(expected));
}

/// The front, the back and the id of each.
fn notes_in(file: &str) -> Vec<[&str; 3]> {
    file.lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| Vec::from_iter(line.split('\t')).try_into().unwrap())
        .collect()
}

#[test]
fn a_corrected_sign_gives_the_same_note_a_new_clip() {
    let (sandbox, asl) = (Sandbox::new(), include_str!("../../poses/asl.json"));
    sandbox.write("list.txt", "a");
    let decks = [asl.into(), format!("{asl}\n"), asl.replace(r#""flex": 85"#, r#""flex": 80"#)].map(|table: String| {
        sandbox.write("mine.json", table);
        sandbox.succeed("deck --words list.txt -o deck --size 64 --speed 8 --alphabet mine.json");
        sandbox.text("deck/anki.txt")
    });
    let [before, laid_out_anew, corrected] = [0, 1, 2].map(|deck| notes_in(&decks[deck])[0]);
    assert!(before == laid_out_anew && before[0] != corrected[0] && before[1..] == corrected[1..]);
    assert!(decks[0].contains("#guid column:3\n"));
}

#[test]
fn a_list_in_windows_1251_is_read_as_cyrillic() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", b"cat\r\n\xf1\xee\xe1\xe0\xea\xe0\r\n\xe4\xee\xec\r\n");
    let ran = sandbox.succeed("export --words list.txt -o clips --format json");
    assert!(ran.err.contains("list.txt:2: \"собака\" is left out"), "{ran:?}");
    assert_eq!(sandbox.list("clips"), ["cat.json"]);
}

#[test]
fn a_deck_has_a_clip_for_each_note_and_gives_no_word_away() {
    let sandbox = Sandbox::new();
    sandbox.write("list.csv", "Word,Week\ncat,1\n\"\"\"no\"\", Al\",1\nR&B,2\n");
    let ran = sandbox.succeed("deck --words list.csv -o deck --size 64 --speed 8");
    assert!(ran.err.contains("list.csv:4: \"R&B\" is left out"), "{ran:?}");
    let notes = sandbox.text("deck/anki.txt");
    let notes = notes_in(&notes);
    assert_eq!([notes[0][1], notes[1][1]], ["cat", "&quot;no&quot;, Al"]);
    for [front, ..] in notes {
        assert!(
            sandbox.bytes(&format!("deck/{}", front.split('\'').nth(1).unwrap())).starts_with(b"GIF89a")
                && !front.contains("cat")
        );
    }
}

#[test]
fn german_checks_clean_and_schule_is_four_signs() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeed("check --alphabet dgs").out.contains("no faults in 41 signs"));
    assert!(sandbox.succeed("export Schule~ж -o a.json --alphabet DGS").err.contains("skipped: ж"));
    assert_eq!(sandbox.json("a.json")["signs"].as_array().unwrap().len(), 4);
}

fn labels(landmarks: &serde_json::Value) -> Vec<&str> {
    landmarks["signs"].as_array().unwrap().iter().map(|sign| sign["label"].as_str().unwrap()).collect()
}

#[test]
fn symbols_are_signed_only_when_asked_for_and_a_full_stop_stays_a_pause() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export a@b.c/d-e. -o with.json --symbols");
    assert_eq!(labels(&sandbox.json("with.json")).concat(), "A@B.C/D-E");
    sandbox.succeed("export a@b.c/d-e. -o without.json");
    assert_eq!(labels(&sandbox.json("without.json")).concat(), "ABCDE");
}

#[test]
fn paper_is_the_locales_unless_it_is_named() {
    let sandbox = Sandbox::new();
    for (locale, flag, size) in
        [("en_US.UTF-8", "", "612 792"), ("de_DE.UTF-8", "", "595.28 841.89"), ("en_US", "--paper a4", "595.28 841.89")]
    {
        finished(sandbox.command(&format!("chart a -o a.pdf --quality low {flag}")).env("LC_ALL", locale));
        assert!(String::from_utf8_lossy(&sandbox.bytes("a.pdf")).contains(&format!("[0 0 {size}]")), "{locale}");
    }
}

#[test]
fn counting_turns_small_numbers_palm_in_and_says_when_it_cannot_count() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeed("export 5~12~22~142 -o a.json --numbers count").err.contains("given as digits: 142"));
    let data = sandbox.json("a.json");
    assert_eq!(labels(&data), ["5", "12", "22", "1", "4", "2"]);
    assert!(data["frames"][10][4][0].as_f64().unwrap() < -0.05, "the thumb of 5 is on the viewer's left");
}

#[test]
fn a_poster_takes_an_empty_title() {
    let sandbox = Sandbox::new();
    sandbox.succeed("chart a -o a.pdf --title= --quality low");
    assert!(sandbox.bytes("a.pdf").starts_with(b"%PDF"));
}

#[test]
fn list_words_prints_what_is_read_and_each_guess_has_a_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("year.xlsx", include_bytes!("../fixtures/lists/year.xlsx"));
    sandbox.write("list.txt", "Zoo Animals\nelk - alce\nox - buey\nR&B - x\n");
    for (arguments, expected) in [
        ("year.xlsx", "elk/ice cream/Zoë/FALSE"),
        ("year.xlsx --where Week=2", "Zoë/FALSE"),
        ("year.xlsx --sheet numbers --skip 3,4", "1492/0.3"),
        ("year.xlsx --column Meaning --where week=1", "a large deer/a cold food"),
        ("list.txt", "elk/ox"),
        ("list.txt --keep 1", "Zoo Animals/elk/ox"),
        ("list.txt --as-written", "Zoo Animals/elk - alce/ox - buey"),
        ("list.txt --separator - --column 2", "alce/buey/x"),
    ] {
        assert_eq!(sandbox.succeed(&format!("list-words {arguments}")).out.trim().replace('\n', "/"), expected);
    }
    let notes = sandbox.succeed("list-words list.txt").err;
    assert!(
        ["list.txt:1: \"Zoo Animals\"", "\"buey\"", "list.txt:4: \"R&B\" is left out"]
            .iter()
            .all(|note| notes.contains(note))
    );
    sandbox.fail(
        "list-words year.xlsx --where Day=1",
        1,
        "year.xlsx: cannot be filtered by \"Day\"; it can be by \"Week\"",
    );
    sandbox.fail("list-words list.txt --keep 9", 1, "list.txt:9: has nothing");
    sandbox.fail("practice --sheet 2", 2, "--words");
}
