//! A drill in the real window, and handouts as a PDF reader sees them.

use crate::common::{Sandbox, is_skin};
use crate::desktop::{Desktop, eventually};
use crate::players::tool;

const WORDS: [&str; 10] = ["cat", "dog", "Zoë", "jazz", "ice cream", "mint", "run", "box", "26", "hello"];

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
