//! Words in each script, through captions, charts, PDFs and subtitles, with Noto installed and with no font at all.

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use crate::common::{Image, Ran, Sandbox, finished, tool};
use crate::desktop::{Desktop, eventually};

/// An alphabet, a word, and whether it runs from the right.
const WORDS: [(&str, &str, bool); 7] = [
    ("asl", "Zoë", false),
    ("gsl", "Ελλάδα", false),
    ("rsl", "Йошкар", false),
    ("arsl", "الأولاد", true),
    ("hebrew.json", "שלום", true),
    ("jsl", "ありがとう", false),
    ("ksl", "한국", false),
];

/// With a teacher's Hebrew table, whose signs are all alike.
fn with_hebrew(sandbox: Sandbox) -> Sandbox {
    let signs: Value = ('א'..='ת').map(|letter| (letter, json!({}))).collect();
    let table =
        json!({ "format": "fingerspell-alphabet", "version": 2, "id": "hebrew", "neutral": {}, "signs": signs });
    sandbox.write("hebrew.json", table.to_string());
    sandbox
}

fn forms(word: &str) -> [String; 2] {
    [word.nfc().collect(), word.nfd().collect()]
}

/// The setting that hides the system's fonts.
fn hide_fonts(sandbox: &Sandbox) -> (&'static str, String) {
    sandbox.write("fonts.conf", "<fontconfig></fontconfig>");
    ("FONTCONFIG_FILE", sandbox.path("fonts.conf").display().to_string())
}

fn without_fonts(sandbox: &Sandbox, arguments: &str) -> Ran {
    finished(sandbox.command(arguments).envs([hide_fonts(sandbox)]))
}

/// The mean column of the pixels that pass a test.
fn middle_of(picture: &Image, test: impl Fn([u8; 4]) -> bool) -> f64 {
    let found = picture.pixels.iter().enumerate().filter(|(_, pixel)| test(**pixel));
    let columns: Vec<usize> = found.map(|(at, _)| at % picture.size[0]).collect();
    assert!(!columns.is_empty());
    columns.iter().sum::<usize>() as f64 / columns.len() as f64
}

fn still(sandbox: &Sandbox, arguments: &str) -> Image {
    sandbox.succeed(&format!("export {arguments} -o still.png --size 384 --quality low --look bones"));
    sandbox.picture("still.png")
}

#[test]
fn a_caption_begins_on_its_scripts_side_whether_it_is_composed_or_not() {
    let sandbox = with_hebrew(Sandbox::new());
    for (alphabet, word, is_from_right) in WORDS {
        let [composed, decomposed] = forms(word).map(|word| still(&sandbox, &format!("{word} --alphabet {alphabet}")));
        assert!(composed == decomposed, "{word}");
        // The letter beside a syllable is lit too, so only the line under the word is looked at.
        let underline = Image { size: [384, 8], pixels: composed.pixels[384 * 370..384 * 378].into() };
        let lit = middle_of(&underline, |[red, green, blue, _]| red > 200 && (160..220).contains(&green) && blue < 80);
        assert_eq!(lit > 192.0, is_from_right, "{word} is lit at {lit}");
    }
}

#[test]
fn captions_have_their_accents_and_hebrew_has_letters_of_its_own() {
    let sandbox = with_hebrew(Sandbox::new());
    // Boxes would all look alike.
    for pair in [["Zoë", "Zoe"], ["אב --alphabet hebrew.json", "אם --alphabet hebrew.json"]] {
        assert!(still(&sandbox, pair[0]) != still(&sandbox, pair[1]), "{pair:?}");
    }
}

#[test]
fn a_pdf_can_be_searched_for_its_title_and_its_words() {
    let sandbox = with_hebrew(Sandbox::new());
    let more = [("asl", "Lớp~3", false), ("arsl", "مُحَمَّد", true), ("jsl", "ラーメン", false)];
    for (alphabet, word, _) in WORDS.into_iter().chain(more) {
        for form in forms(word) {
            sandbox.write("words.txt", form.replace('~', " "));
            let options = format!("--alphabet {alphabet} --kind answer-sheet --title {form}");
            sandbox.succeed(&format!("worksheet --words words.txt -o sheet.pdf {options}"));
            // The title of the sheet and of its key, and the answer.
            let (text, wanted) = (tool(&sandbox, "pdftotext", "sheet.pdf -"), forms(word)[0].replace('~', " "));
            assert_eq!(text.matches(&wanted).count(), 3, "{word}: {text}");
        }
    }
}

#[test]
fn japanese_and_korean_take_their_own_regions_fonts() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "ab");
    for (title, font) in [("骨のかたち", "CJKjp"), ("骨의~모양", "CJKkr"), ("日本語", "CJKjp")] {
        sandbox.succeed(&format!("worksheet --words words.txt -o sheet.pdf --kind answer-sheet --title {title}"));
        let fonts = tool(&sandbox, "pdffonts", "sheet.pdf");
        assert!(fonts.contains(font) && fonts.matches("CJK").count() == 1, "{title}: {fonts}");
    }
}

#[test]
fn sheets_and_charts_of_an_alphabet_that_runs_from_the_right_begin_there() {
    let sandbox = with_hebrew(Sandbox::new());
    for (alphabet, word, is_from_right) in [("asl", "ab", false), ("hebrew.json", "אב", true)] {
        sandbox.write("words.txt", word);
        sandbox.succeed(&format!("worksheet --words words.txt -o sheet.pdf --alphabet {alphabet}"));
        tool(&sandbox, "pdftoppm", "-r 36 -singlefile -y 52 -H 30 -png sheet.pdf row");
        let row = sandbox.picture("row.png");
        assert_eq!(middle_of(&row, |[red, ..]| red < 230) > row.size[0] as f64 / 2.0, is_from_right, "{word}");

        // Three signs leave the end of the second row empty.
        let text: String = word.chars().cycle().take(3).collect();
        sandbox.succeed(&format!("chart {text} -o chart.png --cell 48 --columns 2 --alphabet {alphabet}"));
        let chart = sandbox.picture("chart.png");
        assert_eq!(middle_of(&chart, |pixel| pixel != chart.pixels[0]) > 48.0, is_from_right, "{word}");
    }
}

#[test]
fn subtitles_hold_a_word_as_it_was_typed_and_keep_its_digits_in_place() {
    let sandbox = with_hebrew(Sandbox::new());
    for (alphabet, word, _) in WORDS {
        sandbox.succeed(&format!("export {} --alphabet {alphabet} -o words.srt", forms(word)[1]));
        assert!(sandbox.text("words.srt").contains(&format!("\n{word}\n")), "{word}");
    }
    sandbox.write("digits.json", sandbox.text("hebrew.json").replace('ת', "3"));
    sandbox.succeed("export אב3 --alphabet digits.json -o words.vtt");
    assert!(sandbox.text("words.vtt").contains("\n\u{202b}אב3\u{202c}\n"));
}

#[test]
fn a_letter_that_no_font_has_is_an_error_that_says_what_to_install() {
    let sandbox = with_hebrew(Sandbox::new());
    sandbox.write("words.txt", "ab");
    for (arguments, said) in [
        ("export שלום --alphabet hebrew.json -o out.gif", ["“ש” (U+05E9)", "fonts-noto-core"]),
        ("export あ --alphabet jsl -o out.png", ["“あ” (U+3042)", "fonts-noto-cjk"]),
        ("chart --alphabet ksl -o out.png", ["“ㄱ” (U+3131)", "fonts-noto-cjk"]),
        ("chart ب --alphabet arsl -o out.pdf", ["“ب” (U+0628)", "fonts-noto-core"]),
        ("worksheet --words words.txt --kind answer-sheet --title 한 -o out.pdf", ["“한” (U+D55C)", "fonts-noto-cjk"]),
    ] {
        let ran = without_fonts(&sandbox, arguments);
        assert!(ran.code == Some(1) && said.iter().all(|part| ran.err.contains(part)), "{arguments}: {ran:?}");
        assert!(!sandbox.list("").iter().any(|name| name.starts_with("out")));
    }
    for arguments in [
        "export שלום --alphabet hebrew.json -o bare.png --size 64 --no-caption",
        "chart אב --alphabet hebrew.json -o bare.png --cell 32 --no-caption",
        "export Ζωή --alphabet gsl -o greek.png --size 64",
        "export Ａb。漢👋 -o skipped.png --size 64",
        "worksheet --words words.txt --kind answer-sheet --title Lớp~3 -o latin.pdf",
    ] {
        let ran = without_fonts(&sandbox, arguments);
        assert_eq!(ran.code, Some(0), "{arguments}: {ran:?}");
    }
}

#[test]
fn the_window_looks_for_fonts_only_when_it_needs_one_and_says_if_it_finds_none() {
    let desktop = Desktop::new();
    let is_notice = |pixel: [u8; 4]| pixel == [0xff, 0xf1, 0xd4, 0xff];
    let is_lit = |pixel: [u8; 4]| pixel == [255, 206, 64, 255];
    for (arguments, needs_fonts) in [("Zoë", false), ("--alphabet jsl あい", true), ("--alphabet arsl بيت", true)]
    {
        let window = desktop.open(arguments, &[]);
        eventually("a letter is lit", || (window.picture().share(is_lit) > 0.0).then_some(()));
        assert_eq!(window.picture().share(is_notice), 0.0, "{arguments}");
        assert_eq!(window.has_loaded("libfontconfig"), needs_fonts, "{arguments}");
    }
    let (name, value) = hide_fonts(&desktop.sandbox);
    let window = desktop.open("--alphabet jsl あい", &[(name, &value)]);
    eventually("it says what to install", || (window.picture().share(is_notice) > 0.005).then_some(()));
}
