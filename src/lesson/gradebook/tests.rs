use std::io::Write;

use super::*;
use crate::lesson::Clock;

const CLOCK: Clock = Clock { now: || 0, offset: |_| 0 };
const CODE: &str = include_str!("../../../tests/fixtures/hand-in-v1.txt");
/// As the first release wrote it.
const RESULTS: &str = include_str!("../../../tests/fixtures/results-v1.csv");

fn book(files: &[&str]) -> (Gradebook, Vec<String>) {
    let mut book = Gradebook::default();
    let faults = (1..)
        .zip(files)
        .flat_map(|(number, text)| book.read(text.as_bytes(), &format!("f{number}")))
        .map(|fault| fault.to_string());
    let faults = faults.collect();
    (book, faults)
}

fn table(book: &Gradebook, kind: ReportKind) -> Vec<String> {
    let Report { headings, rows, .. } = book.report(kind, None, &CLOCK);
    let cell = |cell: &Cell| match cell {
        Cell::Text(text) => text.clone(),
        Cell::Count(count) => count.to_string(),
    };
    [headings.join("|")]
        .into_iter()
        .chain(rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join("|")))
        .collect()
}

#[test]
fn released_results_are_cumulative_so_each_answer_counts_once_in_any_order() {
    let earlier: String = RESULTS.split_inclusive('\n').take(3).collect();
    for files in [[&*earlier, RESULTS, CODE, CODE], [CODE, RESULTS, RESULTS, &earlier]] {
        let (book, faults) = book(&files);
        assert_eq!((book.summary(), faults), ("3 learners, 11 answers".into(), vec![]));
        assert_eq!(
            table(&book, ReportKind::Scores),
            [
                "Learner|Week 2 (of 3)|Week 2: notes|Week 3, test (of 3)|Other practice: right|Other practice: answered",
                "=1+1|0|stopped after 2|||",
                "Ana|||1||",
                "O'Brien|1|attempt 2: 1 right, stopped after 2||1|1",
            ]
        );
        assert_eq!(
            table(&book, ReportKind::Words)[1..4],
            ["042|0|2|2|2|42", "mint|0|2|2|2|nint ×2", "cab|0|1|1|1|cob"]
        );
        assert_eq!(book.next_list()[..2], ["042", "mint"]);
        // The guess at "fox" and the words given up say nothing of any letter.
        let letters = table(&book, ReportKind::Letters);
        assert!(letters[1] == "M|0|2|2|2|N ×2" && letters.contains(&"X|100|1|0|0|".into()), "{letters:?}");
    }
}

#[test]
fn a_code_survives_a_message_and_any_damage_to_it_is_refused() {
    let (clean, code) = (table(&book(&[CODE]).0, ReportKind::Answers), CODE.lines().nth(1).unwrap());
    assert_eq!(clean[1], "Ana|Week 3, test|1|cab|cob|0|0|2027-01-15 08:00:09");
    let wrapped: String =
        code.as_bytes().chunks(60).map(|line| format!("> {}\r\n", str::from_utf8(line).unwrap())).collect();
    assert_eq!(table(&book(&[&format!("Hi Ms R. Here it is:\n{wrapped}Bye.")]).0, ReportKind::Answers), clean);
    for at in 8..code.len() - 2 {
        let changed = format!("{}{}{}", &code[..at], if &code[at..=at] == "A" { "B" } else { "A" }, &code[at + 1..]);
        for damaged in [&code[..at], &changed] {
            let (book, faults) = book(&[&format!("\n{damaged}\n{code}")]);
            assert_eq!(
                (table(&book, ReportKind::Answers), &faults[..]),
                (clean.clone(), &["f1:2: the code is damaged, perhaps cut short".to_owned()][..])
            );
        }
    }
    assert!(book(&[&code.replace("FSPELL1", "FSPELL2")]).1[0].contains("newer"));
}

#[test]
fn results_read_alike_as_people_save_them_and_a_bad_row_is_named_while_the_rest_are_read() {
    let clean = table(&book(&[RESULTS]).0, ReportKind::Answers);
    let plain = RESULTS.trim_start_matches('\u{feff}');
    let tabbed = plain.replace(',', "\t");
    for saved in [
        plain.replace('\n', "\r\n\r\n"),
        format!("Period 3\n\n{tabbed}"),
        plain.replacen("learner,time_utc", "Learner,Time UTC", 1),
        plain.repeat(2),
        format!("{plain}{}", plain.replace("O'Brien", "O’BRIEN")),
    ] {
        let (book, faults) = book(&[&saved]);
        assert_eq!((table(&book, ReportKind::Answers), faults), (clean.clone(), vec![]));
    }
    let (book, faults) =
        book(&[&RESULTS.replacen("2026-03-01 09:30:00", "3/1/26 9:30", 1), "", "cat\ndog", &RESULTS[..150]]);
    assert!(faults[0].starts_with("f1:2: time_utc is “3/1/26 9:30”"), "{faults:?}");
    assert_eq!(
        faults[1..],
        ["f2: is empty", "f3: has no code that begins FSPELL, and is no results file", "f4:2: is cut short"]
    );
    assert_eq!(book.summary(), "2 learners, 7 answers");
    assert!(self::book(&[&RESULTS.replacen("replays", "", 1)]).1[0].starts_with("f1:1: has no column “replays”"));
}

#[test]
fn changed_terms_make_another_column_and_a_zip_is_opened() {
    use crate::lesson::HandIn;
    use crate::store::Versioned;
    let mut eased = HandIn::from_json(include_str!("../../../tests/fixtures/hand-in-v1.json"), "").unwrap();
    (eased.learner, eased.assignment.replays) = ("<b>".into(), None);
    let (mut zip, mut book) = (zip::ZipWriter::new_stream(Vec::new()), Gradebook::default());
    for (name, text) in
        [("Ana_1/work.txt", CODE), ("b/work.txt", &eased.text()), ("b/.DS_Store", "\0"), ("c/photo.jpg", "\0")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let faults = book.read(&zip.finish().unwrap().into_inner(), "all.zip");
    assert!(faults.iter().map(crate::Fault::place).eq(["all.zip/c/photo.jpg"]));
    let headings = &table(&book, ReportKind::Scores)[0];
    assert!(headings.contains("any number of replays") && headings.contains("1 replay of each"), "{headings}");
}

#[test]
fn a_code_is_found_in_mail_markup_and_a_spreadsheet() {
    use base64::Engine;
    let (clean, code) = (table(&book(&[CODE]).0, ReportKind::Answers), CODE.lines().nth(1).unwrap());
    let parted = |by: &str| [&code[..30], &code[30..70], &code[70..]].join(by);
    let mail = |headers: &str, body: &str| format!("Subject: Homework\r\n{headers}\r\n\r\n{body}\r\n");
    let attached = "Content-Disposition: attachment; filename=a.txt\r\nContent-Transfer-Encoding: base64";
    let mut form = rust_xlsxwriter::Workbook::new();
    form.add_worksheet().write_row(1, 0, ["Ana", code]).unwrap();
    for (file, bytes) in [
        ("a.txt", parted("\u{200b}\u{ad}").into_bytes()),
        ("a.html", format!("<p>{}</p>", parted("<br>").replace('+', "&#43;")).into()),
        ("a.txt", format!("PK Ana's FSPELL code: {}\nThanks, Ana", code.trim_end_matches('.')).into()),
        ("a.eml", mail("Content-Transfer-Encoding: quoted-printable", &parted("=\r\n").replace('+', "=2B")).into()),
        ("a.eml", mail(attached, &base64::prelude::BASE64_STANDARD.encode(CODE)).into()),
        ("form.xlsx", form.save_to_buffer().unwrap()),
    ] {
        let mut book = Gradebook::default();
        assert_eq!((book.read(&bytes, file), table(&book, ReportKind::Answers)), (vec![], clean.clone()), "{file}");
    }
}

#[test]
fn results_that_a_spreadsheet_has_made_numbers_and_dates_of_count_once() {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
    let (mut saved, date) = (Workbook::new(), Format::new().set_num_format("m/d/yy h:mm"));
    let sheet = saved.add_worksheet();
    for (row, cells) in
        (0..).zip(csv::ReaderBuilder::new().has_headers(false).from_reader(RESULTS.as_bytes()).records())
    {
        for (column, cell) in (0..).zip(&cells.unwrap()) {
            match (cell.parse::<f64>(), ExcelDateTime::parse_from_str(cell)) {
                (Ok(number), _) => sheet.write(row, column, number),
                (_, Ok(time)) if column == 1 => sheet.write_with_format(row, column, &time, &date),
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    let (saved, clean) = (saved.save_to_buffer().unwrap(), table(&book(&[RESULTS]).0, ReportKind::Answers));
    for mut book in [Gradebook::default(), book(&[RESULTS]).0] {
        assert_eq!((book.read(&saved, "a.xlsx"), table(&book, ReportKind::Answers)), (vec![], clean.clone()));
    }
}

#[test]
fn reading_stops_at_a_limit() {
    let (headings, row) = (RESULTS.lines().next().unwrap(), RESULTS.lines().nth(1).unwrap().split_once(',').unwrap().1);
    let crowd = String::from_iter((0..MAX_LEARNERS + 9).map(|number| format!("\nL{number},{row}")));
    let (full, faults) = book(&[&format!("{headings}{crowd}"), CODE]);
    assert_eq!(faults, ["f1:2002", "f2"].map(|place| format!("{place}: a gradebook holds at most 2000 learners")));
    assert!(full.is_whole().is_err());
    let faults = book(&[&"FSPELL1.a\n".repeat(30_000)]).1;
    assert!(faults.len() == 52 && faults[50].starts_with("f1:20001: is past the limit of 20000 codes"), "{faults:?}");
}
