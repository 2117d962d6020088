//! Every reader of users' files and links is given damaged ones, and must read or refuse each without a panic.
//!
//! `FINGERSPELL_FUZZ=N cargo test --lib fuzzing` tries N of each in place of the usual few.

use std::io::{Cursor, Read, Write};

use base64::Engine;
use base64::prelude::{BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD};
use fastrand::Rng;

use super::*;
use crate::lesson::gradebook::{Gradebook, ReportKind};
use crate::marker::{Marker, attempts, draft};
use crate::rig::Rig;
use crate::store::{self, Named};

macro_rules! fixture {
    ($name:literal) => {
        &include_bytes!(concat!("../../../tests/fixtures/", $name))[..]
    };
}

const NUMBERS: [&str; 9] = ["0", "-1", "1e39", "1e-46", "0.5", "255", "65536", "4294967295", "18446744073709551615"];
const PIECES: [&str; 16] =
    ["\"", ",", "\n", "\t", ";", "<", "&#x", "%", "(", ".", "é", "ß", "\u{202e}", "がっ", "null", "[]"];

/// Most changes keep a file's syntax, or they would reach nothing behind it.
fn damaged(sample: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let run_of = |is_part: fn(&u8) -> bool| {
            let start = at + bytes[at..].iter().take_while(|byte| !is_part(byte)).count();
            start..start + bytes[start..].iter().take_while(|byte| is_part(byte)).count()
        };
        let (span, other) = (at..(at + random.usize(..40)).min(bytes.len()), random.usize(..sample.len()));
        let (replaced, with): (_, &[u8]) = match random.u8(..8) {
            0..3 => (run_of(|byte| b"0123456789.".contains(byte)), random.choice(NUMBERS).unwrap().as_bytes()),
            3 => (run_of(u8::is_ascii_alphabetic), random.choice(PIECES).unwrap().as_bytes()),
            4 => (at..at, random.choice(PIECES).unwrap().as_bytes()),
            5 => (at..at, &sample[other..(other + span.len()).min(sample.len())]),
            6 => (at..(at + 1).min(bytes.len()), &[random.u8(..)]),
            _ => (span, &[]),
        };
        bytes.splice(replaced, with.iter().copied());
    }
    bytes
}

/// `read` tells whether it took a file. Some must be taken and some refused, or the damage tested nothing.
fn fuzz(samples: &[&[u8]], mut read: impl FnMut(&[u8]) -> bool) {
    let rounds = std::env::var("FINGERSPELL_FUZZ").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut random, mut taken) = (Rng::with_seed(rounds as u64), 0);
    for sample in samples.iter().cycle().take(rounds) {
        let bytes = damaged(sample, &mut random);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes)));
        taken += usize::from(outcome.unwrap_or_else(|_| panic!("it was given {}", bytes.escape_ascii())));
    }
    assert!((1..rounds).contains(&taken), "{taken} of {rounds} were taken, like {}", samples[0].escape_ascii());
}

fn zlib(json: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(json, 1)
}

fn is_list(bytes: &[u8], file: &str) -> bool {
    Source::of(bytes, file).and_then(|source| Draft::read(source, Default::default(), file)).is_ok()
}

#[test]
fn lists() {
    let samples = [
        "Week 3\n\nNo.;Word;Meaning\n1;\"ice; cream\";cold\n2;Zoë (name);x\n".as_bytes(),
        "Unit 1:\n1. elk - a deer\n2) yak, emu\n• ox\nねこ、いぬ\n".as_bytes(),
        b"#separator:tab\n#html:true\n#tags column:3\n<b>cat</b>&nbsp;[sound:a.mp3]\t{{c1::dog}}\tpets\n",
    ];
    fuzz(&samples, |bytes| is_list(bytes, "a.csv") & is_list(bytes, "a.txt"));
    fuzz(&[fixture!("lists/year.xls")], |bytes| is_list(bytes, "a"));
}

#[test]
fn the_sheets_within_workbooks() {
    for (book, part) in
        [(fixture!("lists/year.ods"), "content.xml"), (fixture!("lists/year.xlsx"), "xl/worksheets/sheet2.xml")]
    {
        let (mut book, mut sheet) = (zip::ZipArchive::new(Cursor::new(book)).unwrap(), Vec::new());
        book.by_name(part).unwrap().read_to_end(&mut sheet).unwrap();
        let own = book.index_for_name(part);
        fuzz(&[&sheet], |sheet| {
            let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for other in (0..book.len()).filter(|&index| Some(index) != own) {
                zip.raw_copy_file(book.by_index_raw(other).unwrap()).unwrap();
            }
            zip.start_file(part, zip::write::SimpleFileOptions::DEFAULT).unwrap();
            zip.write_all(sheet).unwrap();
            is_list(zip.finish().unwrap().get_ref(), "a")
        });
    }
}

#[test]
fn what_a_class_hands_in() {
    let adds_up = |bytes: &[u8], file: &str| {
        let mut book = Gradebook::default();
        let faults = book.read(bytes, file);
        ReportKind::NAMES.iter().for_each(|&(_, kind)| drop(book.report(kind, None, &CLOCK)));
        faults.is_empty()
    };
    let mail =
        [b"Content-Type: multipart/mixed; boundary=b\n\n--b\n\n", fixture!("hand-in-v1.txt"), b"\n--b--"].concat();
    fuzz(&[fixture!("results-v1.csv"), fixture!("hand-in-v1.txt"), fixture!("progress-v3.json")], |bytes| {
        adds_up(bytes, "a")
    });
    fuzz(&[&mail], |bytes| adds_up(bytes, "a.eml"));
    fuzz(&[fixture!("hand-in-v1.json")], |json| {
        adds_up(format!("FSPELL1.{}.", BASE64_STANDARD_NO_PAD.encode(zlib(json))).as_bytes(), "a")
    });
}

#[test]
fn links() {
    let opens = |link: &str| {
        let mut it = page(link, &Rc::default());
        _ = it.apply(Proceed);
        it.advance(1.0);
        it.link("", false);
        it.link_faults().is_empty()
    };
    let samples = [
        b"?text=Zo%C3%AB+42&speed=3&signer=2&camera=30,10,1.2&background=%23000080&sign=E/open",
        &b"?drill=digits&count=15&max-length=9&speed=2&seed=12&words=cat,dog&title=Week+3"[..],
        fixture!("link-v1.txt"),
    ];
    fuzz(&samples, |link| opens(&String::from_utf8_lossy(link)));
    let packed = str::from_utf8(fixture!("assignment-link-v1.txt")).unwrap().split(['&', '=']).nth(1).unwrap();
    let assignment =
        miniz_oxide::inflate::decompress_to_vec_zlib(&BASE64_URL_SAFE_NO_PAD.decode(&packed[2..]).unwrap()).unwrap();
    for (name, sample) in [("assignment", &assignment[..]), ("signs", fixture!("own-signs-v1.json"))] {
        fuzz(&[sample], |json| opens(&format!("#{name}=1.{}", BASE64_URL_SAFE_NO_PAD.encode(zlib(json)))));
    }
}

#[test]
fn backups() {
    let samples = [fixture!("progress-v1.json"), fixture!("progress-v2-course.json"), fixture!("progress-v3.json")];
    fuzz(&samples, |bytes| {
        let mut it = page("?page=progress", &Rc::default());
        let is_taken = it.restore(bytes, "a").is_ok();
        it.write_results(&mut Vec::new()).unwrap();
        is_taken
    });
}

#[test]
fn attempts_and_landmarks() {
    let alphabet = Alphabet::asl();
    let (marker, sign) = (Marker::new(&alphabet), alphabet.table.named("J").unwrap());
    fuzz(&[fixture!("attempts-v1.json")], |bytes| {
        let read = store::decode(bytes, "a").and_then(|text| attempts::read(&text, "a"));
        read.map(|all| all.iter().for_each(|attempt| drop(marker.mark(sign, &attempt.recording)))).is_ok()
    });
    fuzz(&[fixture!("landmarks-v1.json")], |bytes| {
        store::decode(bytes, "a").and_then(|text| draft::read(&text, "a", None, &alphabet)).is_ok()
    });
}

#[test]
fn tables() {
    let rig = std::sync::Arc::new(Rig::built_in());
    fuzz(&[fixture!("alphabet-v1.json"), fixture!("alphabet-v2.json"), fixture!("alphabet-v3.json")], |bytes| {
        let Ok(alphabet) = Alphabet::from_json(bytes, "a", rig.clone()) else { return false };
        let text: String = alphabet.labels().take(3).collect();
        let clip = crate::Speller::new(alphabet).spell(&text, &Default::default());
        clip.map(|clip| assert!(clip.landmarks(0.6).as_flattened().iter().all(|value| value.is_finite()))).is_ok()
    });
}
