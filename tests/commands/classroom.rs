//! Slides, decks, assignments and the gradebook.

use std::io::{Cursor, Read};

use calamine::{Data, Reader};

use crate::common::Sandbox;

/// Each file of a zip, by its name.
fn unzipped(bytes: Vec<u8>) -> std::collections::BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let indices = 0..zip.len();
    let file = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().unwrap().into(), bytes)
    };
    indices.map(file).collect()
}

fn texts(xml: &[u8]) -> Vec<String> {
    let document = roxmltree::Document::parse(str::from_utf8(xml).unwrap()).unwrap();
    document
        .descendants()
        .filter(roxmltree::Node::is_text)
        .filter_map(|node| Some(node.text()?.trim().into()))
        .collect()
}

#[test]
fn slides_are_one_file_with_a_clip_on_each_and_the_answers_after() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "ox\nO'Brien\nhen");
    sandbox.succeed("export --words list.txt -o week.pptx --title <b>&1 --count 2 --size 64 --speed 8");
    let files = unzipped(sandbox.bytes("week.pptx"));
    let slides: Vec<_> = (1..=7).map(|number| texts(&files[&format!("ppt/slides/slide{number}.xml")])).collect();
    assert!(slides.iter().map(|texts| &texts[0]).eq([
        "<b>&1",
        "1",
        "2",
        "That was the last word",
        "ox",
        "O'Brien",
        "All the answers"
    ]));
    assert!(slides[1].last().unwrap().contains("No Deaf signer") && !files.contains_key("ppt/slides/slide8.xml"));
    for (slide, clip) in [(2, 1), (3, 2), (5, 1), (6, 2)] {
        let relationships = String::from_utf8_lossy(&files[&format!("ppt/slides/_rels/slide{slide}.xml.rels")]);
        assert!(relationships.contains(&format!("image{clip}.gif")));
    }
    sandbox.succeed("export ox -o ox.gif --no-caption --size 64 --speed 8");
    assert!(files["ppt/media/image1.gif"] == sandbox.bytes("ox.gif"));
    sandbox.fail("export ox -o ox.pptx --format mp4", 2, "slides hold GIFs");
}

#[test]
fn a_deck_is_one_file_whose_notes_name_its_clips() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "ox\nO'Brien");
    sandbox.succeed("deck --words list.txt -o week.apkg --title Ann's --size 64 --speed 8");
    let files = unzipped(sandbox.bytes("week.apkg"));
    sandbox.write("collection", &files["collection.anki2"]);
    let collection = rusqlite::Connection::open(sandbox.path("collection")).unwrap();
    let mut query = collection.prepare("select flds from notes join cards on nid = notes.id order by due").unwrap();
    let notes: Vec<String> = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    let media: serde_json::Value = serde_json::from_slice(&files["media"]).unwrap();
    let expected = [("0", "ox"), ("1", "O'Brien")].map(|(clip, word)| format!("<img src={}>\x1f{word}", media[clip]));
    assert!(notes == expected && files["1"].starts_with(b"GIF89a"), "{notes:?}");
}

#[test]
fn an_assignment_is_a_link_or_a_package_of_the_site() {
    let (sandbox, options) = (Sandbox::new(), "assignment --words list.txt --title Week~<3 --test --replays 1");
    sandbox.write("list.txt", "cab\nfig");
    let link = sandbox.succeed(&format!("{options} --site https://example.org/hand/?page=teach")).out;
    let fragment = link.trim().strip_prefix("https://example.org/hand/").unwrap();
    assert!(fragment.starts_with("#assignment=1.") && !fragment.contains("signs="));
    sandbox.fail(&format!("{options} --site . -o week.zip"), 1, "contents.txt: cannot be read");
    sandbox.write("contents.txt", "index.html\n");
    sandbox.write("index.html", include_str!("../../assets/web/index.html"));
    sandbox.succeed(&format!("{options} --site . -o week.zip"));
    let files = unzipped(sandbox.bytes("week.zip"));
    assert!(texts(&files["imsmanifest.xml"]).contains(&"Week <3".into()));
    assert!(String::from_utf8_lossy(&files["index.html"]).contains(&format!("content=\"{fragment}\"")));
}

#[test]
fn a_gradebook_keeps_text_as_text_names_a_damaged_file_and_reads_the_rest() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("in/late")).unwrap();
    sandbox.write("in/ana.txt", include_str!("../fixtures/hand-in-v1.txt"));
    sandbox.write("in/late/class.csv", include_str!("../fixtures/results-v1.csv"));
    sandbox.write("in/cut.txt", &include_str!("../fixtures/hand-in-v1.txt")[..90]);
    for _ in 0..2 {
        let ran = sandbox.succeed("gradebook in missing.csv -o in/class.xlsx --next-list next.txt");
        assert_eq!((ran.out.as_str(), ran.err.lines().count()), ("3 learners, 11 answers\n", 2), "{ran:?}");
        assert!(ran.err.contains("cut.txt:2: the code is damaged") && ran.err.contains("missing.csv: cannot be read"));
    }
    let mut workbook = calamine::Xlsx::new(Cursor::new(sandbox.bytes("in/class.xlsx"))).unwrap();
    assert_eq!(workbook.sheet_names(), ["Scores", "Letters", "Hardest words", "Answers"]);
    let [scores, words] = ["Scores", "Hardest words"].map(|name| workbook.worksheet_range(name).unwrap());
    assert_eq!(
        [&scores[(1, 0)], &scores[(2, 3)], &words[(1, 0)]],
        [&Data::String("=1+1".into()), &Data::Float(1.0), &Data::String("042".into())]
    );
    assert_eq!(sandbox.succeed("list-words next.txt").out, "042\nmint\ncab\nfox\n");

    sandbox.succeed("gradebook in/late in/ana.txt -o class.csv");
    assert!(["\n'=1+1,0,", "\n042,0,2,2,2,42"].iter().all(|row| sandbox.text("class.csv").contains(row)));
    sandbox.fail("gradebook in/cut.txt -o none.csv", 1, "no answer could be read");
    sandbox.fail("gradebook in/late/class.csv -o in/late/class.csv", 1, "class.csv");
    assert_eq!(sandbox.text("in/late/class.csv"), include_str!("../fixtures/results-v1.csv"));
}

#[test]
fn a_new_commands_name_is_still_spelled_without_its_options() {
    let sandbox = Sandbox::new();
    for word in ["gradebook", "assignment"] {
        let ran = sandbox.succeed(&format!("{word} one --size 32 --speed 12"));
        assert!(ran.out.trim().ends_with(&format!("{word}-one.gif")), "{ran:?}");
        assert!(ran.err.contains(&format!("see {word} --help")), "{ran:?}");
    }
    sandbox.fail("gradebook class.csv --table words", 2, "--output");
}
