//! `mark` and `draft`.

use serde_json::{Value, json};

use crate::common::{Sandbox, attempts};

const FIXTURE: &str = include_str!("../fixtures/attempts-v1.json");

fn marks(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let mut printed: Value = serde_json::from_str(&sandbox.succeed(&format!("mark {arguments} --json")).out).unwrap();
    serde_json::from_value(printed["marks"].take()).unwrap()
}

#[test]
fn each_attempt_gets_a_verdict_as_text_or_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write("Tries.JSON", format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n")));
    let hint = "Put your thumb across the front of your fingers; this looks like A.";
    let marks = marks(&sandbox, "Tries.JSON");
    assert_eq!(marks[0], json!({ "verdict": "right", "read": "A", "hints": [] }));
    assert_eq!((&marks[2]["read"], &marks[2]["hints"][0]), (&json!("A"), &json!({ "part": "thumb", "text": hint })));
    assert_eq!((&marks[3]["verdict"], &marks[3]["read"]), (&json!("unsure"), &Value::Null));
    let text = sandbox.succeed("mark --alphabet asl Tries.JSON").out;
    assert!(text.starts_with(&format!("1. A: right\n2. L: right\n3. S: wrong. {hint}\n")), "{text}");
    assert!(text.ends_with("2 right, 1 wrong, 1 unsure\n"), "{text}");
}

#[test]
fn mark_and_draft_are_still_words_to_spell() {
    let sandbox = Sandbox::new();
    for text in ["mark twain", "mark", "mark twain --alphabet mine.json", "draft beer"] {
        assert!(sandbox.run(text).err.contains("is spelled as a word here"), "{text}");
    }
}

#[test]
fn a_faulty_file_of_attempts_is_told_its_place_and_cause() {
    let (sandbox, good) = (Sandbox::new(), serde_json::from_str::<Value>(FIXTURE).unwrap());
    for (pointer, value, message) in [
        ("/version", json!(2), "install a newer Fingerspell"),
        ("/format", json!("fingerspell-landmarks"), "not a \"fingerspell-attempts\" file"),
        ("/attempts/0/sign", json!("Ä"), "attempt 1: the American manual alphabet has no sign \"Ä\""),
        ("/attempts/0/size", json!([0, 480]), "attempt 1: \"size\" must be"),
        ("/attempts/0/size", json!("640x480"), "cannot be used: invalid type: string"),
        ("/attempts/0/frames", json!([]), "attempt 1: must have 1 to 3600 \"frames\""),
        ("/attempts/0/frames", json!(vec![(); 3601]), "attempt 1: must have 1 to 3600 \"frames\""),
        ("/attempts/1/fps", Value::Null, "attempt 2: needs \"fps\""),
        ("/attempts/1/frames/1/hand", json!("both"), "attempt 2: frame 2: \"hand\""),
        ("/attempts/1/frames/1/image", json!([[0, 0, 0]]), "\"image\" has 1 points"),
        ("/attempts/1/frames/1/image/3/0", json!(320), "not in pixels"),
        ("/attempts/1/frames/1/image/3/0", json!(1e300), "not in pixels"),
    ] {
        let mut file = good.clone();
        *file.pointer_mut(pointer).unwrap() = value;
        sandbox.write("tries.json", file.to_string());
        sandbox.fail("mark tries.json", 1, message);
    }
    sandbox.write("tries.json", vec![b' '; (32 << 20) + 1]);
    sandbox.fail("mark tries.json", 1, "larger than the limit of 32 MiB");
}

#[test]
fn a_draft_corrects_one_letter_and_leaves_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export 3 -o three.json --hand left");
    sandbox.succeed("draft three.json --sign e -o mine.json");
    let (mut mine, mut usual) =
        (sandbox.json("mine.json"), serde_json::from_str::<Value>(include_str!("../../poses/asl.json")).unwrap());
    assert!(mine["signs"]["E"].take()["source"].as_str().unwrap().contains("draft"));
    usual["signs"]["E"].take();
    assert_eq!(mine, usual);

    let mut attempt = attempts::of_holds(&sandbox.json("three.json"), 0.6);
    attempt[0]["sign"] = "E".into();
    sandbox.write("tries.json", attempts::file(attempt));
    let verdicts = ["asl", "mine.json"]
        .map(|table| marks(&sandbox, &format!("tries.json --alphabet {table}"))[0]["verdict"].take());
    assert_eq!(verdicts, ["wrong", "right"]);
    assert!(sandbox.succeed("draft three.json --sign I -o other.json").err.contains("change too: J"));
    sandbox.fail("draft three.json --alphabet mine.json -o mine.json", 1, "mine.json");
    sandbox.fail("draft three.json --alphabet dgs --sign 7 -o other.json", 1, "7 takes two hands");
}

#[test]
fn a_draft_begins_a_new_alphabet_that_passes_check() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export B~F~I~L~V -o shown.json --signer 4");
    sandbox.succeed("draft shown.json --new Irish -o irish.json");
    assert!(sandbox.succeed("check --alphabet irish.json").out.contains("no faults in 5 signs"));
    assert!(sandbox.json("irish.json")["review"].as_str().unwrap().contains("No Deaf signer has reviewed"));
    sandbox.write("tries.json", FIXTURE);
    sandbox.fail("draft tries.json --new Irish -o irish.json", 1, "attempt 4: shows no clear hand");
    sandbox.fail("draft shown.json --new asl -o irish.json", 1, "a name of its own");
    assert_eq!(sandbox.json("irish.json")["signs"].as_object().unwrap().len(), 5);
}

/// Late in a text, these signers' hands stand where perspective hides most of the stroke.
#[test]
fn a_fingertip_that_comes_toward_the_camera_keeps_its_path() {
    let sandbox = Sandbox::new();
    for (id, signer, made, plain) in [("dsgs", 18, "Ü", "U"), ("pjm", 6, "Ź", "Z")] {
        let table: Value = serde_json::from_slice(&std::fs::read(format!("poses/{id}.json")).unwrap()).unwrap();
        let text: String = table["signs"].as_object().unwrap().keys().map(|label| format!("{label}~")).collect();
        sandbox.succeed(&format!("export {text} --alphabet {id} --signer {signer} -o own.json"));
        let all = attempts::of_holds(&sandbox.json("own.json"), 0.6);
        let right = all.into_iter().find(|attempt| attempt["sign"] == made).unwrap();
        let mut wrong = right.clone();
        wrong["sign"] = plain.into();
        sandbox.write("tries.json", attempts::file(vec![right, wrong]));
        let marks = marks(&sandbox, &format!("tries.json --alphabet {id}"));
        assert!(marks[0]["verdict"] == "right" && marks[1]["verdict"] != "right", "{id}: {marks:?}");
    }
}
