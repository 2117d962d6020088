//! The tests that take too long for every run, or need large programs. `tests/slow/run` installs those and runs this suite.
#![allow(clippy::unwrap_used)]

#[path = "../common/mod.rs"]
mod common;

use std::process::Command;

use common::{Sandbox, finished};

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
    assert!(after.iter().map(|[_, word]| word).eq(["cat", "fox"]), "{after:?}");
    assert_ne!(before[0][0], after[0][0]);
    assert!(sandbox.list("deck15").iter().any(|clip| after[0][0].contains(clip)));
}

/// There are 13 builds of hand, which signers take in turn.
#[test]
fn every_hand_makes_every_sign_variant_and_move_of_every_alphabet() {
    let sandbox = Sandbox::new();
    for (alphabet, signer) in ["asl", "dgs"].into_iter().flat_map(|name| (1..=13).map(move |signer| (name, signer))) {
        sandbox.succeed(&format!("check --alphabet {alphabet} --signer {signer}"));
    }
}

#[test]
fn no_signer_finds_a_fluent_move_blocked() {
    let sandbox = Sandbox::new();
    for (alphabet, signs) in
        [("asl", "abcdefghijklmnopqrstuvwxyz0123456789"), ("dgs", "abcdefghijklmnopqrstuvwxyzäöüß")]
    {
        let pairs = signs.chars().flat_map(|first| signs.chars().flat_map(move |second| [first, second]));
        sandbox.write("pairs.txt", pairs.collect::<String>());
        for signer in 0..=13 {
            let options = format!("--alphabet {alphabet} --signer {signer} --manner fluent --speed 5 --fps 15");
            let ran = sandbox.succeed(&format!("export --text-file pairs.txt -o pairs.csv {options}"));
            assert!(!ran.err.contains("no clear route"), "{options}: {}", ran.err);
        }
    }
}
