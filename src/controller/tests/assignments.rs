use super::*;
use crate::lesson::gradebook::{Cell, Gradebook, ReportKind};

/// The link to three words at 3 letters a second, with one replay of each.
fn link(is_test: bool) -> String {
    let mut it = page("?page=teach", &Rc::default());
    it.run([TypeList("cab\nfig\n042".into())]);
    assert!(it.assignment_link("").unwrap_err().to_string().contains("title"));
    it.run([
        List(ListCommand::Title("Week 3".into())),
        Set(Setting::ClassSpeed, "3".into()),
        Set(Setting::Replays, "1".into()),
    ]);
    it.choose_that(Setting::Test, &is_test.to_string());
    it.assignment_link("https://example.org/hand/?page=teach").unwrap()
}

impl Controller {
    fn type_all(&mut self, answers: &[&str]) {
        answers.iter().for_each(|&answer| self.run([TypeAnswer(answer.into()), Proceed]));
    }

    /// All that the page is told.
    fn on_screen(&self) -> String {
        serde_json::to_string(&(self.assignment_view(), self.exercise(), self.shows_caption())).unwrap()
    }

    fn handed_in(&self) -> String {
        self.assignment_view().unwrap().result.unwrap().text
    }
}

fn scores(texts: &[&[u8]]) -> (Vec<String>, Vec<Vec<Cell>>) {
    let mut book = Gradebook::default();
    texts.iter().for_each(|text| assert_eq!(book.read(text, "file"), []));
    let report = book.report(ReportKind::Scores, None, &CLOCK);
    (report.headings, report.rows)
}

#[test]
fn a_test_holds_its_terms_and_shows_no_answer_until_its_end() {
    let mut it = page(&link(true), &Rc::default());
    assert!(it.apply(BeginAssignment(" ".into())).is_err() && it.assignment_view().unwrap().is_test);
    it.run([BeginAssignment("Ana".into()), Slower, NextSigner]);
    for (setting, value) in [
        (Setting::DrillSpeed, "0.5"),
        (Setting::Speed, "0.5"),
        (Setting::Alphabet, "dgs"),
        (Setting::Manner, "careful"),
    ] {
        it.choose_that(setting, value);
    }
    // The second of two presses, and one during the cue, spend no replay.
    for (commands, seen) in [(vec![Replay], "CAB"), (vec![ReplaySlower, Replay], "CAB"), (vec![Replay, Proceed], "")] {
        it.run(commands);
        let watched = if seen.is_empty() && !it.player().is_playing() { String::new() } else { it.watch() };
        let style = it.player().spelling().style;
        assert_eq!((watched.as_str(), style.speed, style.signer, style.manner), (seen, 3.0, 0, crate::Manner::Auto));
    }
    assert_eq!((it.shown().status.as_str(), it.shown().can_replay), ("Word 1 of 3 · no replays left", false));
    for answer in ["cob", "fig", "42"] {
        assert!(["cab", "fig", "042", "right"].iter().all(|word| !it.on_screen().contains(word)), "{}", it.on_screen());
        it.type_all(&[answer]);
    }
    let result = it.assignment_view().unwrap().result.unwrap();
    assert_eq!((result.right, result.answers.len(), it.words_recorded().len()), (1, 0, 0));
    assert!(result.text.len() < 400, "{}", result.text);
    it.run([ShowAnswers(true)]);
    let result = it.assignment_view().unwrap().result.unwrap();
    assert_eq!((&result.answers[0], result.hides_answers_after), (&("cab".into(), "cob".into(), false), Some(30.0)));

    it.run([NextLearner]);
    assert!(!it.on_screen().contains("Ana") && !it.on_screen().contains("cab"));
    it.run([BeginAssignment("ana".into()), ShowAnswers(true)]);
    assert_eq!(it.assignment_view().unwrap().result.unwrap().answers, []);
}

#[test]
fn leaving_loses_no_answer_and_gains_no_replay_and_a_second_attempt_is_one() {
    let (link, disk, tab) = (link(true), Rc::default(), Rc::default());
    let mut it = in_tab(&link, &disk, &tab);
    it.run([BeginAssignment("Ana".into())]);
    it.type_all(&["cab"]);
    assert_eq!(it.watch(), "FIG");
    let mut it = in_tab(&it.address(""), &disk, &tab);
    assert_eq!((it.watch().as_str(), it.shown().status.as_str()), ("", "Word 2 of 3 · 1 replay left"));
    it.run([Replay]);
    let mut it = page(&link, &disk);
    it.run([BeginAssignment("ANA".into())]);
    assert_eq!(it.shown().status, "Word 2 of 3 · no replays left");
    it.run([GiveUp]);
    it.type_all(&["042"]);
    let first = it.handed_in();
    it.run([TryAgain]);
    assert_eq!(it.assignment_view().unwrap().attempt, 2);
    it.type_all(&["cab", "fig", "042"]);
    // The clock stands still, so the two attempts have answers that are alike in every way.
    let (headings, rows) = scores(&[it.handed_in().as_bytes(), first.as_bytes()]);
    assert_eq!(headings, ["Learner", "Week 3, test (of 3)", "Week 3, test: notes"]);
    assert_eq!(rows, [["Ana".into(), Cell::Count(2), "attempt 2: 3 right".into()]]);
}

#[test]
fn a_second_tab_cannot_hand_in_as_a_first_attempt_what_the_first_has_revealed() {
    let (link, disk) = (link(true), Rc::default());
    let [mut first, mut second] = [(); 2].map(|()| page(&link, &disk));
    [&mut first, &mut second].into_iter().for_each(|tab| tab.run([BeginAssignment("Ana".into())]));
    first.run([GiveUp, GiveUp, GiveUp]);
    second.type_all(&["cab", "fig", "042"]);
    assert_eq!(second.handed_in(), first.handed_in());
}

#[test]
fn a_test_can_keep_its_answers_and_says_who_came_after_others_in_one_browser() {
    let mut teacher = page("?page=teach", &Rc::default());
    teacher.run([TypeList("cab".into()), List(ListCommand::Title("Quiz".into()))]);
    teacher.run([Set(Setting::Test, "on".into()), Set(Setting::TestAnswers, "off".into())]);
    let mut it = page(&teacher.assignment_link("").unwrap(), &Rc::default());
    let texts = ["Ben", "Ben D"].map(|name| {
        it.run([BeginAssignment(name.into()), GiveUp, ShowAnswers(true)]);
        assert_eq!(it.assignment_view().unwrap().result.unwrap().answers, []);
        it.handed_in()
    });
    let notes: Vec<Cell> = scores(&[texts.concat().as_bytes()]).1.into_iter().map(|row| row[2].clone()).collect();
    assert_eq!(notes, ["".into(), "after 1 other name in the same browser".into()]);
}

#[test]
fn homework_is_marked_word_by_word_and_counts_once_though_the_results_have_it_too() {
    let disk = Rc::<Disk>::default();
    let mut it = page(&link(false), &disk);
    it.run([BeginAssignment("Ben".into())]);
    for (answer, is_right) in [("cab", true), ("fin", false), ("042", true)] {
        assert!(!it.shown().can_slow);
        assert_eq!((it.answer(answer), it.shown().can_slow), (is_right, true));
        it.run([Proceed]);
    }
    let (mut later, mut results) = (page("?page=progress", &disk), Vec::new());
    later.choose_that(Setting::Learner, "Ben");
    later.write_results(&mut results).unwrap();
    assert_eq!(later.words_recorded(), ["cab", "fig", "042"]);
    let (headings, rows) = scores(&[&results, it.handed_in().as_bytes(), later.backup().as_bytes()]);
    assert_eq!(
        (&headings[1..], rows),
        (&["Week 3, homework (of 3)".to_owned()][..], vec![vec!["Ben".into(), Cell::Count(2)]])
    );
}

#[test]
fn work_that_cannot_be_stored_goes_on_and_a_damaged_record_is_kept() {
    let (link, disk) = (link(true), Rc::<Disk>::default());
    let mut it = page(&link, &disk);
    it.run([BeginAssignment("Ana".into()), NextLearner]);
    let [file] = &disk.list("assignments")[..] else { panic!() };
    disk.write(file, "{").unwrap();
    assert!(it.apply(BeginAssignment("Ana".into())).unwrap_err().to_string().contains("kept as it is"));
    disk.is_full.set(true);
    it.run([BeginAssignment("Ben".into()), GiveUp, NextLearner, BeginAssignment("Ben".into()), GiveUp]);
    assert!(it.assignment_view().unwrap().refusal.is_some() && it.shown().status.starts_with("Word 3"));
    assert_eq!(disk.read(file).unwrap(), "{");
}

#[test]
fn a_link_that_is_cut_anywhere_says_so_and_stored_ones_still_open() {
    let link = link(true);
    for end in (link.find("#assignment=").unwrap() + 12..link.len()).step_by(17) {
        let it = page(&link[..end], &Rc::default());
        assert!(it.page() == Page::Spell && it.link_faults()[0].contains("cut short"), "{end}");
    }
    assert_eq!(page(&format!("{link}."), &Rc::default()).page(), Page::Assignment);

    let (link, disk) = (include_str!("../../../tests/fixtures/assignment-link-v1.txt").trim(), Rc::<Disk>::default());
    let mut it = page(link, &disk);
    it.run([BeginAssignment("Ana".into()), NextLearner]);
    disk.write(&disk.list("assignments")[0], include_str!("../../../tests/fixtures/hand-in-v1.json")).unwrap();
    it.run([BeginAssignment("Ana".into())]);
    let shown = it.assignment_view().unwrap();
    assert_eq!(
        (shown.terms.as_str(), shown.result.unwrap().right),
        ("3 words, 3 letters a second, 1 replay of each", 1)
    );
    assert_eq!(it.table().own_note().unwrap(), "Ms Rivera's way: E");
}

#[test]
fn a_drill_with_a_test_number_keeps_its_speed_for_every_learner() {
    let mut it = page("?words=cab,fig&seed=4&speed=3", &Rc::default());
    it.run([Proceed, Set(Setting::DrillSpeed, "0.5".into()), Slower, Set(Setting::Learner, "Ben".into()), Proceed]);
    it.watch();
    assert_eq!(it.player().spelling().style.speed, 3.0);
}
