//! The tests that take too long for every run, or need large programs. `tests/slow/run` installs those and runs this suite.
#![allow(clippy::unwrap_used)]

#[path = "../common/mod.rs"]
mod common;
#[path = "../system/desktop.rs"]
#[allow(dead_code, reason = "the system suite uses the rest")]
mod desktop;
mod windows;

use std::process::Command;

use common::{Sandbox, finished, tool};

/// Imports a deck with Anki's own library, and prints the fields of every note in the collection.
const IMPORT: &str = "
import json, sys
from anki.collection import Collection, ImportCsvRequest
collection, deck = Collection(sys.argv[1]), sys.argv[2]
collection.import_csv(ImportCsvRequest(path=deck, metadata=collection.get_csv_metadata(deck, None)))
print(json.dumps([collection.get_note(note).fields for note in collection.find_notes('')]))
collection.close()
";

#[test]
fn a_corrected_deck_updates_its_cards_in_anki() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "cat\nfox\n");
    let mut table: serde_json::Value = serde_json::from_str(include_str!("../../poses/asl.json")).unwrap();
    let [before, after] = [10, 15].map(|twist| {
        table["signs"]["A"]["joints"]["forearm"]["twist"] = twist.into();
        sandbox.write("mine.json", table.to_string());
        sandbox.succeed(&format!("deck --words list.txt --alphabet mine.json -o deck{twist} --size 64 --speed 8"));
        let files = ["collection.anki2", &format!("deck{twist}/anki.txt")].map(|name| sandbox.path(name));
        let ran = finished(Command::new("python3").args(["-c", IMPORT]).args(files));
        serde_json::from_str::<Vec<[String; 2]>>(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
    });
    assert!(
        after.iter().map(|[_, word]| word).eq(["cat<br><small>The teacher's own way: A, @</small>", "fox"]),
        "{after:?}"
    );
    assert_ne!(before[0][0], after[0][0]);
    assert!(sandbox.list("deck15").iter().any(|clip| after[0][0].contains(clip)));
}

/// Imports a package, and prints each note's fields with whether its clip is there, each card's deck, and Anki's
/// complaints.
const IMPORT_PACKAGE: &str = r#"
import json, sys
from anki.collection import Collection, ImportAnkiPackageRequest
collection = Collection(sys.argv[1])
collection.import_anki_package(ImportAnkiPackageRequest(package_path=sys.argv[2]))
cards = [collection.get_card(card) for card in collection.find_cards('', order='c.due')]
clip = lambda card: open(collection.media.dir() + '/' + card.question().split('src="')[1].split('"')[0], 'rb')
print(json.dumps({
  'cards': [[card.id, collection.decks.name(card.did), *card.note().fields, clip(card).read(6).decode()] for card in cards],
  'missing': list(collection.media.check().missing), 'is_sound': collection.fix_integrity()[1]}))
collection.close()
"#;

#[test]
fn a_package_imports_into_anki_with_every_clip_and_a_corrected_one_updates_its_cards() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "cat\nO'Brien\n042");
    let mut table: serde_json::Value = serde_json::from_str(include_str!("../../poses/asl.json")).unwrap();
    let [before, after] = [10, 15].map(|twist| {
        table["signs"]["A"]["joints"]["forearm"]["twist"] = twist.into();
        sandbox.write("mine.json", table.to_string());
        // A deck's time is in whole seconds.
        std::thread::sleep(std::time::Duration::from_secs(1));
        sandbox
            .succeed("deck --words list.txt --alphabet mine.json -o a.apkg --title Ann's~<week> --size 64 --speed 8");
        let files = ["collection.anki2", "a.apkg"].map(|name| sandbox.path(name));
        let ran = finished(Command::new("python3").args(["-c", IMPORT_PACKAGE]).args(files));
        let imported: serde_json::Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
        assert!(imported["missing"] == serde_json::json!([]) && imported["is_sound"] == true, "{imported}");
        serde_json::from_value::<Vec<(u64, String, String, String, String)>>(imported["cards"].clone()).unwrap()
    });
    assert!(before.iter().map(|card| &card.3).eq(["cat", "O'Brien", "042"]) && after.len() == 3, "{after:?}");
    for ((id, _, old_clip, ..), (same_id, deck, clip, _, start)) in before.iter().zip(&after) {
        assert!(id == same_id && old_clip != clip && deck == "Ann's <week>" && start == "GIF89a", "{after:?}");
    }
    assert!(after[0].3.contains("own way: A"));
}

#[test]
fn slides_and_a_gradebook_open_in_libreoffice() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "ox\n042");
    sandbox.succeed("export --words list.txt -o week.pptx --title <b>=1+1 --size 64 --speed 8");
    tool(&sandbox, "soffice", "--headless --convert-to pdf week.pptx");
    let text = tool(&sandbox, "pdftotext", "week.pdf -");
    let slides: Vec<&str> = text.split_terminator('\x0c').collect();
    assert!(slides.len() == 7 && slides[0].contains("<b>=1+1") && slides[5].contains("042"), "{text}");
    let pictures = tool(&sandbox, "pdfimages", "-list week.pdf");
    let pages =
        pictures.lines().filter(|line| line.contains(" rgb ")).filter_map(|line| line.split_whitespace().next());
    assert!(pages.eq(["2", "3", "5", "6"]), "{pictures}");

    sandbox.write("class.csv", include_str!("../fixtures/results-v1.csv"));
    sandbox.succeed("gradebook class.csv -o book.xlsx");
    // The last figure asks for every sheet.
    let filter = "csv:Text~-~txt~-~csv~(StarCalc):44,34,76,1,,0,false,true,false,false,false,-1";
    tool(&sandbox, "soffice", &format!("--headless --convert-to {filter} book.xlsx"));
    assert!(
        sandbox.text("book-Scores.csv").contains("\n=1+1,0,")
            && sandbox.text("book-Hardest words.csv").contains("\n042,0,")
    );
}

/// A teacher may choose any variant, which then meets every other sign.
#[test]
fn every_variant_can_be_the_chosen_one() {
    let (sandbox, asl) = (Sandbox::new(), include_str!("../../poses/asl.json"));
    let mut table: serde_json::Value = serde_json::from_str(asl).unwrap();
    let signs = table["signs"].as_object().unwrap();
    let chosen =
        signs.iter().filter_map(|(label, sign)| Some((label, sign["variants"].as_object()?.keys().next()?.as_str())));
    let chosen: serde_json::Value = chosen.collect();
    table["chosen"] = chosen;
    sandbox.write("mine.json", table.to_string());
    sandbox.succeed("check --alphabet mine.json");
}

/// Each built-in alphabet's id, and its signs' labels.
fn alphabets(sandbox: &Sandbox) -> Vec<(String, Vec<String>)> {
    let listed: Vec<serde_json::Value> = serde_json::from_str(&sandbox.succeed("list-alphabets --json").out).unwrap();
    let read =
        |alphabet: &serde_json::Value| serde_json::from_value(serde_json::json!([alphabet["id"], alphabet["signs"]]));
    listed.iter().map(|alphabet| read(alphabet).unwrap()).collect()
}

/// There are 13 builds of hand, which signers take in turn.
#[test]
fn every_hand_makes_every_sign_variant_and_move_of_every_alphabet() {
    let sandbox = Sandbox::new();
    for (alphabet, _) in alphabets(&sandbox) {
        let check = |signer| drop(sandbox.succeed(&format!("check --alphabet {alphabet} --signer {signer}")));
        std::thread::scope(|scope| {
            scope.spawn(|| (0..7).for_each(check));
            (7..=13).for_each(check);
        });
    }
}

#[test]
fn no_signer_finds_a_fluent_move_blocked() {
    let sandbox = Sandbox::new();
    for (place, (alphabet, signs)) in alphabets(&sandbox).into_iter().enumerate() {
        // Kana after the plain ones only add a movement to those.
        let signs = &signs[..signs.len().min(46)];
        let pairs = signs.iter().flat_map(|first| signs.iter().flat_map(move |second| [first.as_str(), second]));
        sandbox.write("pairs.txt", pairs.collect::<String>());
        // The other alphabets share their handshapes, so between them they try every signer.
        for signer in (0..=13).filter(|signer| place < 2 || [0, 1 + place % 13].contains(signer)) {
            let options = format!("--alphabet {alphabet} --signer {signer} --manner fluent --speed 5 --fps 15");
            let ran = sandbox.succeed(&format!("export --text-file pairs.txt -o pairs.csv {options}"));
            assert!(!ran.err.contains("no clear route"), "{options}: {}", ran.err);
        }
    }
}

#[test]
fn signers_0_to_20_are_marked_right_in_every_one_handed_alphabet_and_their_look_alikes_are_not() {
    use serde_json::Value;
    let sandbox = Sandbox::new();
    let alphabets: Vec<Value> = serde_json::from_str(&sandbox.succeed("list-alphabets --json").out).unwrap();
    let (mut count, mut faults) = (0, Vec::new());
    for id in
        alphabets.iter().filter(|alphabet| alphabet["hands"] == 1).map(|alphabet| alphabet["id"].as_str().unwrap())
    {
        let table: Value = serde_json::from_slice(&std::fs::read(format!("poses/{id}.json")).unwrap()).unwrap();
        let one_handed = table["signs"].as_object().unwrap().iter().filter(|(_, sign)| sign.get("base").is_none());
        let text: String = one_handed.map(|(label, _)| format!("{label}~")).collect();
        let groups =
            table["teaching"]["look_alikes"].as_array().unwrap().iter().map(|group| group["signs"].as_array().unwrap());
        // In perspective and with none, and with each hand.
        for (signer, distance) in (0..=20).flat_map(|signer| [(signer, 0.6), (signer, f64::INFINITY)]) {
            if distance.is_finite() {
                let hand = ["right", "left"][signer % 2];
                sandbox.succeed(&format!("export {text} --alphabet {id} --signer {signer} --hand {hand} -o own.json"));
            }
            let (mut pairs, mut all) = (Vec::new(), Vec::new());
            for mut attempt in common::attempts::of_holds(&sandbox.json("own.json"), distance) {
                let made = attempt["sign"].clone();
                let alikes =
                    groups.clone().filter(|group| group.contains(&made)).flatten().filter(|other| **other != made);
                for asked in alikes.cloned().chain([made.clone()]) {
                    attempt["sign"] = asked.clone();
                    pairs.push((made.clone(), asked));
                    all.push(attempt.clone());
                }
            }
            sandbox.write("tries.json", common::attempts::file(all));
            let marks: Value =
                serde_json::from_str(&sandbox.succeed(&format!("mark tries.json --json --alphabet {id}")).out).unwrap();
            for ((made, asked), mark) in pairs.iter().zip(marks["marks"].as_array().unwrap()) {
                if (mark["verdict"] == "right") != (made == asked) {
                    faults.push(format!("{id} {signer} at {distance}: {made} for {asked}: {mark}"));
                }
                count += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 50_000, "{count}");
}

#[test]
fn blender_plays_an_exports_action_on_the_original_character_within_a_millimetre() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.glb", common::avatar::Avatar { droop: 0.7, curl: 0.2, shuffle: Some(2), ..Default::default() }.glb());
    sandbox.write("play.py", include_str!("blender.py"));
    for file in ["b.glb", "b.json"] {
        sandbox.succeed(&format!("export Jazz --rig a.glb -o {file}"));
    }
    // Blender takes the first Python on the path for its own, and `PWD` for its folder.
    let said = tool(
        &sandbox,
        "env",
        "-u PWD PATH=/usr/bin:/bin blender --background --python-exit-code 1 --python play.py -- a.glb b.glb JAZZ",
    );
    let frames = serde_json::from_str(said.lines().find_map(|line| line.strip_prefix("frames ")).unwrap()).unwrap();
    let miss = common::playback::worst_miss(&frames, &sandbox.json("b.json"), "right");
    assert!(miss < 0.001, "{miss}");
}
