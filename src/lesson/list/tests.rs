use super::*;
use crate::diagnostic::Result;

fn read(file: &str, bytes: impl AsRef<[u8]>, options: ListOptions) -> Result<Review> {
    Source::of(bytes.as_ref(), file)?.review(&options, file)
}

fn words(review: &Review) -> String {
    review.asked().map(|(_, item)| item.text.as_str()).collect::<Vec<_>>().join("/")
}

fn column(name: &str) -> ListOptions {
    ListOptions { columns: vec![name.into()], ..ListOptions::default() }
}

#[track_caller]
fn assert_read(file: &str, cases: &[(&str, &str)]) {
    for (contents, expected) in cases {
        assert_eq!(words(&read(file, contents, ListOptions::default()).unwrap()), *expected, "{contents}");
    }
}

#[test]
fn a_list_reads_alike_however_it_is_laid_out() {
    for (file, contents) in [
        ("a.txt", "elk\nice cream\nZoë\n"),
        ("a.txt", "\u{feff}Week 3 words:\r\n\r\n1. elk\r\n2) ice  cream \r\n\r\n• Zoë"),
        ("a.txt", "Unit 4\n\nelk\nice cream\nZoë"),
        ("a.txt", "elk, ice cream, and Zoë."),
        ("a.txt", "Name: _____\tDate: _____\nCopy each word twice.\n1.\telk\n2.\tice cream\n3.\tZoë\nSigned: ____"),
        ("a.txt", "Dear families,\nThis week's words are elk, ice cream, Zoë\nThanks,\nRoom 4"),
        ("a.txt", "1 elk\n2 ice cream\n3 Zoë"),
        ("a.txt", "1.\nelk\n2.\nice cream\n3.\nZoë"),
        ("a.txt", "1. elk 2. ice cream 3. Zoë"),
        ("a.txt", "a. elk (n.)\nb. ice cream*\nc. Zoë\n*extra hard"),
        ("a.txt", "elk: a large deer\nice cream /aɪs kriːm/ = cold, sweet food\nZoë — a name"),
        ("a.txt", "elk,a deer;ice cream,cold; sweet;Zoë,a name;"),
        ("a.txt", "| Meaning | Word |\n|---|---|\n| a deer | elk |\n| cold | ice cream |\n| a name | Zoë |"),
        ("a.txt", "\tFirst name\tClass\n\telk\ta\n\tice cream\tb\n\tZoë\tb"),
        (
            "a.txt",
            "#separator:Semicolon\n#guid column:1\nx9;<i>elk</i>[sound:e.mp3];a\nk2;I like {{c1::ice cream::food}};b\nq7;\"Zo&euml;\";c",
        ),
        ("a.csv", "Words\nelk\n\"ice cream\"\nZoë"),
        ("a.csv", "Spelling list,,\n,,\nNo.,Meaning,Word\n1,deer,elk\n2,\"cold, sweet\",ice cream\n,,\n3,name,Zoë"),
        ("a.CSV", "sep=;\n1;elk\n2;ice cream\n3;Zoë"),
        ("a.csv", "Details,,Details\nWord,Unit,Added\nelk,1,2\nice cream,1,2\nZoë,1,2\nTotal,3,"),
        ("a.csv", "Animal;Week\nelk;1,5\nice cream;2\nZoë;2"),
        ("a.csv", "No.,Student,Spelling Word\n1,Ana,elk*\n2,Ben,ice cream\n3,Cy,Zoë"),
        ("a.csv", "Last name,First name\nRay,elk\nLi,ice cream\nOrr,Zoë"),
        ("a.csv", "a deer of the north,elk\na food that is cold,ice cream\na name for a girl,Zoë"),
        ("a.csv", "Week,Words\n1,\"elk, ice cream, Zoë\""),
    ] {
        assert_read(file, &[(contents, "elk/ice cream/Zoë")]);
    }
}

#[test]
fn entries_that_only_look_like_something_else_are_kept_whole() {
    for list in [
        "New York City/Boston/Denver/Salt Lake City",
        "New York City/elk/yak/emu",
        "Martin Luther King Jr./Lincoln/Tubman",
        "4,000/12,500/3.5/9:30/555-0142",
        "Goodbye, Al/see you/well done",
        "Austin, Texas/Reno, Nevada/Bend, Oregon",
        "name/date/list/total/week",
        "spelling bee/recess/lunch",
        "elk/once upon a time/yak/emu/gnu",
        "How are you?/Nice to meet you/My name is Al/Thanks",
        "A. Lincoln/J. Adams/U.S.",
        "Ash/42",
        "1,000 miles/2,500 people/1,000th",
        "101 Elm St/102 Elm St/103 Elm St",
        "J. Ray/K. Orr/L. Fox",
        "Hello, Al/Good day, class/Well, I am fine",
        "hot dog bun holder/big red fire truck/ice cream",
        "Monday/Tuesday/Friday",
        "x-ray/T-shirt/yo-yo",
    ] {
        assert_read("a.txt", &[(&list.replace('/', "\n"), list)]);
    }
    assert_read("a.csv", &[("4,000\n12,500", "4,000/12,500"), ("yak,Yak\nword,Wort\nelk,Elch", "yak/word/elk")]);
}

#[test]
fn a_number_is_a_word_unless_it_counts_the_lines() {
    assert_read(
        "a.txt",
        &[("10 - ten\n20 - twenty\n30 - thirty", "10/20/30"), ("elk, 1,000 miles, ox, 7", "elk/1,000 miles/ox/7")],
    );
    assert_read("a.csv", &[("1,000 miles\n2,500 people\nelk", "1,000 miles/2,500 people/elk")]);
    let counted = read("a.txt", "1 - elk\n2 - ox\n3 - emu", ListOptions::default()).unwrap();
    assert!(words(&counted) == "elk/ox/emu" && counted.notes[0].text.contains("numbering"));
}

#[test]
fn one_long_row_is_read_whole_and_a_table_too_wide_says_so() {
    let row = (0..300).map(|number| format!("w{number}")).collect::<Vec<_>>().join(",");
    assert_eq!(words(&read("a.csv", &row, ListOptions::default()).unwrap()), row.replace(',', "/"));
    let wide = read("a.csv", format!("{row}\n{row}"), ListOptions::default()).unwrap();
    assert!(wide.notes[0].text.contains("leaves out \"w299\""));
}

#[test]
fn a_line_that_names_the_group_under_it_is_a_title() {
    assert_read(
        "a.txt",
        &[
            ("Zoo Animals\nelk\nyak", "elk/yak"),
            ("Big towns\nBend\nReno", "Bend/Reno"),
            ("WEST\nBend\nReno\n\nEAST\nAugusta\nDover", "Bend/Reno/Augusta/Dover"),
        ],
    );
}

#[test]
fn lists_side_by_side_are_all_read_and_a_translation_is_not() {
    assert_read(
        "a.csv",
        &[
            ("1,elk,3,emu\n2,yak,4,gnu", "elk/yak/emu/gnu"),
            ("Week 1,Week 2\nelk,emu\nyak,gnu", "elk/yak/emu/gnu"),
            ("Word,Meaning,Word,Meaning\nelk,deer,emu,bird", "elk/emu"),
            ("Week 1,elk,yak,ox\nWeek 2,emu,gnu,ape", "elk/yak/ox/emu/gnu/ape"),
            ("elk,alce\nox,buey", "elk/ox"),
        ],
    );
}

#[test]
#[cfg(feature = "app")]
fn all_that_is_guessed_cut_or_set_aside_is_named() {
    let review = read("a.csv", "Zoo Animals\nWord,Spanish\nelk (n.),alce\nox,buey", ListOptions::default()).unwrap();
    let expected = [
        "a.csv:2: the words are taken from column \"Word\", and not from column \"Spanish\" (--column picks others)",
        "a.csv:1: \"Zoo Animals\" is taken for a title (--keep 1 reads it)",
        "a.csv:2: \"Word\" is taken for a heading (--keep 2 reads it)",
        "a.csv:3: \"elk\" is read without \"(n.)\" (--as-written keeps it)",
    ];
    assert_eq!(review.notices("a.csv").iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    let doubtful = read("a.txt", "The Zoo\nelk\nyak", ListOptions::default()).unwrap().notices("a.txt");
    assert!(doubtful[0].cause().starts_with("\"The Zoo\" is read as a word, though it could be a title"));
    let unclosed = read("a.csv", "elk,1\n\"yak,2\nemu,3", ListOptions::default()).unwrap();
    assert!(
        words(&unclosed) == "elk/yak/emu"
            && unclosed.notices("a.csv")[0].to_string().starts_with("a.csv:2: a quotation")
    );
}

/// Whatever the rules make of a line, each of its words is in an item or in a column that a note names.
#[test]
fn no_word_of_a_random_list_goes_missing() {
    let forms = [
        "@",
        "1. @",
        "@ @",
        "@:",
        "@: @, @, @",
        "@ - @ @",
        "@ (@)",
        "@, @",
        "Week 2",
        "",
        "@ @ @ @ @ @.",
        "\"@",
        "• @*",
    ];
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..400 {
        let mut made = Vec::new();
        let mut line = |_| {
            let form = random.choice(forms).unwrap();
            let word = |character| match character {
                '@' => {
                    made.push(format!("{}{}q", random.choice(["a", "B", "ü"]).unwrap(), made.len()));
                    made[made.len() - 1].clone()
                }
                other => other.to_string(),
            };
            form.chars().map(word).collect::<String>()
        };
        let text = (0..8).map(&mut line).collect::<Vec<_>>().join("\n");
        let review = read("a.txt", &text, ListOptions::default()).unwrap();
        let every = read("a.txt", &text, column("all")).unwrap();
        let seen = every.items.iter().flat_map(|item| [&item.text, &item.cut]).cloned().collect::<String>();
        assert!(made.iter().all(|word| seen.contains(word)), "{text}\n{seen}");
        assert!(review.items == every.items || !review.notes.is_empty(), "{text}");
    }
}

#[test]
fn every_guess_can_be_overruled() {
    let table = "Word,Spanish\nelk (n.),alce\nox,buey";
    let parted_by = |separator: &str, options| ListOptions { separator: Some(separator.into()), ..options };
    for (file, contents, options, expected) in [
        ("a.csv", table, column("spanish"), "alce/buey"),
        ("a.csv", table, column("2"), "alce/buey"),
        ("a.csv", table, column("all"), "elk/ox/alce/buey"),
        ("a.csv", table, ListOptions { as_written: true, ..ListOptions::default() }, "Word/elk (n.)/ox"),
        ("a.csv", "Ray,Al\nLi,Bo", parted_by("none", ListOptions { as_written: true, ..column("1") }), "Ray,Al/Li,Bo"),
        ("a.txt", "elk - alce\nox - buey", parted_by(" - ", column("2")), "alce/buey"),
        (
            "a.txt",
            "well, I am fine\nyes, it is\nno, not yet",
            ListOptions { as_written: true, ..ListOptions::default() },
            "well, I am fine/yes, it is/no, not yet",
        ),
        ("a.txt", "Al Bo Cy", parted_by("space", ListOptions::default()), "Al/Bo/Cy"),
    ] {
        assert_eq!(words(&read(file, contents, options).unwrap()), expected, "{contents}");
    }
}

#[test]
fn a_list_is_filtered_by_a_column_that_is_written_once_or_by_its_labels() {
    for (file, contents, group, value) in [
        ("a.csv", "Week,Word\n1,elk\n,yak\n2,emu\n,gnu", "week", "2"),
        ("a.txt", "Week 1:\nelk\nyak\nWeek 2:\nemu\ngnu", "Section", "week 2"),
        ("a.csv", "List A,List B\nelk,emu\nyak,gnu", "Section", "List B"),
    ] {
        let mut review = read(file, contents, ListOptions::default()).unwrap();
        review.filter(group, value).unwrap();
        assert_eq!(words(&review), "emu/gnu", "{contents}");
        assert!(review.filter(group, "9").unwrap_err().to_string().starts_with("has no \"9\" under"));
    }
}

#[cfg(feature = "spreadsheets")]
const WORKBOOKS: [&[u8]; 3] = [
    include_bytes!("../../../tests/fixtures/lists/year.xlsx"),
    include_bytes!("../../../tests/fixtures/lists/year.ods"),
    include_bytes!("../../../tests/fixtures/lists/year.xls"),
];

#[test]
#[cfg(feature = "spreadsheets")]
fn every_kind_of_workbook_reads_alike_under_any_name() {
    let sheet = |name: &str| ListOptions { sheet: Some(name.into()), ..ListOptions::default() };
    for book in WORKBOOKS {
        let first = read("year", book, ListOptions::default()).unwrap();
        assert_eq!((words(&first).as_str(), first.items[2].line), ("elk/ice cream/Zoë/FALSE", 5));
        assert_eq!(first.notes[0].text, "the sheet \"Fall\" is read, of \"About\", \"Fall\", \"Numbers\"");
        for name in ["numbers", "3"] {
            assert_eq!(words(&read("year", book, sheet(name)).unwrap()), "1492/0.3/9:30/2027-01-15");
        }
        assert!(read("year", book, sheet("Spring")).unwrap_err().to_string().contains("it has \"About\", \"Fall\""));
    }
}

#[test]
#[cfg(feature = "spreadsheets")]
fn a_damaged_workbook_is_refused_or_read_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    for book in WORKBOOKS {
        assert!(read("year", &book[..book.len() / 2], ListOptions::default()).is_err());
        for _ in 0..300 {
            let mut damaged = book.to_vec();
            (0..4).for_each(|_| damaged[random.usize(8..book.len())] = random.u8(..));
            let refusal = read("year", damaged, ListOptions::default()).err();
            assert!(refusal.is_none_or(|error| error.faults()[0].place().starts_with("year")));
        }
    }
}

#[test]
fn files_that_hold_no_list_or_too_long_a_one_say_why() {
    let many: String = (0..10_001).map(|number| format!("w{number}\n")).collect();
    for (contents, options, message) in [
        ("%PDF-1.7".into(), ListOptions::default(), "a.csv: is a document, not a word list"),
        ("{\"a\": 1}".into(), ListOptions::default(), "is JSON"),
        ("elk,yak\nemu,gnu".into(), column("e"), "has no column \"e\"; it has column 1 (\"elk\", …), column 2"),
        ("elk".into(), ListOptions { sheet: Some("1".into()), ..ListOptions::default() }, "has no sheets"),
        (many, ListOptions::default(), "has 10001 entries; the limit is 10000"),
        ("a\n".repeat(30_000), ListOptions::default(), "past the limit of 20000 rows"),
        ("a".repeat(2 << 20), ListOptions::default(), "limit of 1 MiB"),
    ] {
        let refusal = read("a.csv", contents, options).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_list_in_another_script_is_parted_by_its_own_commas() {
    assert_read(
        "a.txt",
        &[
            ("ねこ、いぬ、パン、がっこう", "ねこ/いぬ/パン/がっこう"),
            ("باب، كتاب، قلم، شمس", "باب/كتاب/قلم/شمس"),
            ("사과\n학교\n친구", "사과/학교/친구"),
        ],
    );
}
