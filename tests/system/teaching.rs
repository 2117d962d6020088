//! A lesson and a drill in the real window, and handouts as a PDF reader sees them.

use crate::common::{Image, Sandbox, is_skin, tool};
use crate::desktop::{Desktop, eventually};

const WORDS: [&str; 10] = ["cat", "dog", "Zoë", "jazz", "ice cream", "mint", "run", "box", "b26", "hello"];

/// The stage below its caption, where there is nothing but the hand.
fn hand(picture: &Image) -> Image {
    let rows = picture.pixels.chunks(picture.size[0]).skip(140).take(500);
    Image { size: [600, 500], pixels: rows.flat_map(|row| &row[150..750]).copied().collect() }
}

/// It keeps each letter's picture as it is met, and answers with the one that the hand then looks like.
#[test]
fn the_first_lesson_is_done_by_its_pictures_and_is_still_done_after_a_restart() {
    let desktop = Desktop::new();
    let window = desktop.open("", &[]);
    window.settled("the offers show", |picture| picture.share(is_skin) > 0.02);
    window.drive("mousemove --window ID 1090 318 sleep 0.3 click 1 sleep 0.5");
    let mut met = vec![("", hand(&window.settled("the hand rests", |_| true)))];
    window.enter("Ly");
    let is_resting = |picture: &Image| hand(picture).difference(&met[0].1) < 0.2;
    eventually("the name is being spelled", || (!is_resting(&window.picture())).then_some(()));
    window.settled("the name has been spelled", is_resting);
    for letter in ["l", "y"] {
        window.drive("key Return");
        let is_new = |picture: &Image| met.iter().all(|(_, seen)| hand(picture).difference(seen) > 1.0);
        met.push((letter, hand(&window.settled("a new letter shows", is_new))));
    }
    let letter_in = |picture: &Image| met[1..].iter().find(|(_, seen)| hand(picture).difference(seen) < 0.2);
    let is_green = |picture: &Image| picture.share(|pixel| pixel == [223, 245, 228, 255]) > 0.01;
    let next = || {
        window.drive("key Return sleep 2");
        window.settled("the next question shows", |picture| !is_green(picture))
    };
    for enter in [false, false, true, true] {
        next();
        let (letter, _) = letter_in(&window.settled("a letter is asked", |shown| letter_in(shown).is_some())).unwrap();
        if enter {
            window.enter(letter)
        } else {
            window.type_in(letter)
        }
        window.settled("it is right", is_green);
    }
    // A note comes before the first word.
    next();
    next();
    window.enter("ly");
    window.settled("the name is right", is_green);
    assert_eq!(window.close(), Some(0));

    let stored = desktop.sandbox.json("data/progress/learner-ly.1.json");
    assert_eq!(stored["milestones"][1]["event"]["passed"]["signs"], serde_json::json!(["L", "Y"]));
    let window = desktop.open("learn", &[]);
    window.settled("the path shows", |picture| picture.share(is_skin) > 0.02);
    window.drive("key Return sleep 0.5 key Return");
    let is_new = |picture: &Image| met.iter().all(|(_, seen)| hand(picture).difference(seen) > 1.0);
    window.settled("the second lesson's first letter shows", is_new);
}

#[test]
fn a_ten_word_drill_from_a_list_keeps_its_score_after_a_restart() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    sandbox.write("list.csv", format!("Unit;Word\r\n{}", WORDS.map(|word| format!("3;{word}\r\n")).concat()));
    let drill = |learner: &str, answers: &[String]| {
        let window = desktop.open(&format!("practice --words list.csv --seed 4 --learner {learner}"), &[]);
        eventually("the hand shows", || (window.picture().share(is_skin) > 0.02).then_some(()));
        for (count, answer) in (1..).zip(answers) {
            window.enter(answer);
            eventually("the answer is saved", || {
                sandbox
                    .run(&format!("progress --learner {learner}"))
                    .out
                    .contains(&format!("of {count} words"))
                    .then_some(())
            });
            window.drive("sleep 0.3 key Return sleep 0.4");
        }
        assert_eq!(window.close(), Some(0));
    };
    // The seed gives both learners one order, so the first one's round tells what the second is asked.
    drill("Bo", &vec!["q".into(); 10]);
    let asked = sandbox.json("data/progress/learner-bo.1.json")["attempts"].clone();
    let answer = |attempt: &serde_json::Value| {
        attempt["word"].as_str().unwrap().replace('ë', "e").replace("mint", "nint").replace("26", "vw")
    };
    drill("Ana", &asked.as_array().unwrap().iter().map(answer).collect::<Vec<_>>());

    let window = desktop.open("practice --learner Ana", &[]);
    eventually("the hand shows", || (window.picture().share(is_skin) > 0.02).then_some(()));
    window.drive("key ctrl+8");
    window.settled("the plots show", |picture| picture.share(|pixel| pixel == [16, 84, 204, 255]) > 0.0);
    assert_eq!(
        sandbox.succeed("progress --learner Ana").out,
        "Ana: 9 of 10 words right, lately at 1.5 letters a second; M read as N ×1\n"
    );
}

#[test]
fn handouts_have_their_paper_their_pictures_and_a_key_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", WORDS.join("\n"));
    sandbox.succeed("worksheet --words list.txt -o sheet.pdf --title Week~(3)\\ --quality medium");
    let pages: Vec<String> = tool(&sandbox, "pdftotext", "sheet.pdf -").split('\x0c').map(String::from).collect();
    let (key, questions) = pages.split_last().unwrap();
    assert!(key.starts_with("Answer key: Week (3)\\") && WORDS.iter().all(|word| key.contains(word)), "{key}");
    assert!(questions.iter().all(|page| page.contains("No Deaf signer") && !page.contains("mint")));

    sandbox.succeed("chart abj -o poster.pdf --paper letter --quality medium");
    sandbox.succeed("chart abcdefghij -o cards.pdf --cards --quality medium");
    for (file, pages, paper) in [("sheet", 3, "(A4)"), ("poster", 1, "(letter)"), ("cards", 2, "(A4)")] {
        let info = tool(&sandbox, "pdfinfo", &format!("{file}.pdf")).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(info.contains(&format!("Pages: {pages} ")) && info.contains(paper), "{info}");
        tool(&sandbox, "pdftoppm", &format!("-r 100 -png -singlefile {file}.pdf page"));
        let page = sandbox.picture("page.png");
        assert!(
            (0.01..0.2).contains(&page.share(|[red, ..]| red < 160))
                && page.share(|[red, _, blue, _]| red != blue) == 0.0,
            "{file}"
        );
    }
}

#[test]
fn an_entry_taller_than_a_page_goes_on_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", ["abcde"; 12].join(" "));
    sandbox.succeed("worksheet --words list.txt -o sheet.pdf --quality low --as-written");
    tool(&sandbox, "pdftohtml", "-xml -zoom 1 -q sheet.pdf sheet");
    let layout = sandbox.text("sheet.xml");
    let figure = |line: &str, name: &str| -> f32 {
        line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
    };
    let bottoms = layout
        .lines()
        .filter(|line| line.starts_with("<image"))
        .map(|line| figure(line, "top") + figure(line, "height"));
    assert!(bottoms.clone().count() == 60 && bottoms.fold(0.0, f32::max) < 842.0 - 36.0, "{layout}");
}

fn pages(sandbox: &Sandbox, file: &str) -> Vec<String> {
    tool(sandbox, "pdftotext", &format!("-layout {file} -")).split_terminator('\x0c').map(String::from).collect()
}

/// A key's lines, without their numbers.
fn key(page: &str) -> Vec<&str> {
    let numbered = page.lines().filter_map(|line| line.trim().split_once(". "));
    numbered.filter(|(number, _)| number.parse::<u8>().is_ok()).map(|(_, answer)| answer.trim()).collect()
}

#[test]
fn every_sheet_of_one_seed_has_one_order_and_numbered_pages_to_put_a_name_on() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", WORDS.join("\n"));
    let [worksheet, answers, matching, bingo, cards] =
        ["worksheet", "answer-sheet", "matching", "bingo", "flash-cards"].map(|kind| {
            sandbox.succeed(&format!("worksheet --words list.txt -o {kind}.pdf --kind {kind} --seed 4 --quality low"));
            pages(&sandbox, &format!("{kind}.pdf"))
        });
    let order = key(worksheet.last().unwrap());
    // As the first release printed it.
    assert_eq!(order, ["cat", "ice cream", "box", "run", "mint", "dog", "jazz", "Zoë", "hello", "b26"]);
    assert_eq!([key(&answers[1]), key(bingo.last().unwrap())], [order.clone(), order.clone()]);
    assert!(key(&matching[2]).iter().map(|line| line[2..].trim()).eq(order.clone()));
    for (number, page) in (1..).zip(&worksheet[..2]).chain((1..).zip(&matching[..2])) {
        assert!(["Name", "Date", &format!("Page {number} of 2")].iter().all(|text| page.contains(text)), "{page}");
    }
    assert!(bingo.len() == 16 && bingo[14].contains("Card 30.") && bingo[0].matches("FREE").count() == 2);
    assert!(order[..5].iter().all(|word| cards[1].contains(word) && !cards[0].contains(word)));
}

#[test]
fn a_title_in_any_script_can_be_searched_and_one_that_no_font_has_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.succeed("chart a -o a.pdf --title Lớp~Τάξη~office~שלום --quality low");
    assert!(["Lớp Τάξη office", "שלום"].iter().all(|text| pages(&sandbox, "a.pdf")[0].contains(text)));
    sandbox.fail("chart a -o b.pdf --title \u{10fffd} --quality low", 1, "install the Noto font");
}

#[test]
fn the_window_starts_with_the_table_that_was_last_saved_and_says_if_that_is_gone() {
    let desktop = Desktop::new();
    let mut table: serde_json::Value = serde_json::from_str(include_str!("../../poses/asl.json")).unwrap();
    table["signs"]["A"] = serde_json::json!({ "like": "5" });
    let shown = || {
        let window = desktop.open("", &[]);
        window.settled("the offers show", |picture| picture.share(is_skin) > 0.02);
        window.drive("key shift+F12 sleep 1");
        let picture = hand(&window.settled("A shows", |picture| picture.share(is_skin) > 0.02));
        assert_eq!(window.close(), Some(0));
        picture
    };
    desktop.sandbox.write("mine.json", table.to_string());
    let editor = desktop.open("edit mine.json", &[]);
    editor.settled("the editor shows", |picture| picture.share(is_skin) > 0.01);
    editor.drive("key ctrl+s");
    eventually("the table is remembered", || desktop.sandbox.path("data/settings.json").exists().then_some(()));
    assert_eq!(editor.close(), Some(0));
    let own = shown();
    std::fs::remove_file(desktop.sandbox.path("mine.json")).unwrap();
    assert!(own.difference(&shown()) > 1.0);
    assert!(desktop.sandbox.run("hi --size 64").err.contains("Your own signs are not in use"));
}
