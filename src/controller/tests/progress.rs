use super::*;

#[test]
fn a_word_is_recorded_at_the_speed_at_which_it_was_read() {
    let mut it = page("?words=cab,fly&speed=6", &Rc::default());
    it.run([NewRound]);
    let word = it.watch();
    it.run([ReplaySlower, ReplaySlower, ReplaySlower, ReplaySlower, Replay]);
    assert!(it.answer(&word));
    let attempt = &it.learner().history.attempts[0];
    assert_eq!((attempt.speed, attempt.asked_speed, attempt.is_first_sight()), (0.78, Some(6.0), false));
    assert_eq!(it.report(9).figures.iter().map(|[figure, _]| figure).collect::<Vec<_>>(), ["1 of 1", "0 of 1", "0.78"]);
    assert_eq!(it.choices().drill.speed, 5.1);
}

#[test]
fn guesses_swaps_and_words_given_up_are_reported_as_what_they_are() {
    let disk = Rc::default();
    for (word, answer) in
        [("mint", "gold"), ("field", "feild"), ("box", ""), ("cab", ""), ("cab", "cab"), ("mice", "nice")]
    {
        let mut it = page(&format!("?words={word}"), &disk);
        it.run([NewRound, TypeAnswer(answer.into()), if answer.is_empty() { GiveUp } else { Proceed }]);
        assert_eq!(it.shown().marks.is_empty(), !["feild", "nice"].contains(&answer));
    }
    let (it, mut results) = (page("?page=progress", &disk), Vec::new());
    let report = it.report(9);
    assert_eq!(report.confusions.iter().map(|pair| &pair.in_words).collect::<Vec<_>>(), ["You took M for N once"]);
    assert_eq!((report.given_up, report.stretches[0].date.as_str()), (vec!["box".into()], "2027-01-14"));
    it.write_results(&mut results).unwrap();
    let rows: Vec<Vec<&str>> =
        str::from_utf8(&results).unwrap().lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert!(rows.iter().map(|row| row[11]).eq([
        "not close",
        "I and E swapped",
        "given up",
        "given up",
        "",
        "M read as N"
    ]));
    assert_eq!([rows[0][1], rows[0][15]], ["2027-01-15 08:00:00", "2027-01-14 22:00:00"]);
}

#[test]
fn each_kind_of_drill_has_its_own_speed() {
    for conventions in [Conventions::WINDOW, Conventions::PAGE] {
        let disk = Rc::default();
        let mut it = controller(conventions, &disk);
        it.start(Page::Practice);
        let mut speed_of = |kind: &str, words: usize| {
            it.run([Set(Setting::Drill, kind.into()), NewRound]);
            let speed = it.choices().drill.speed;
            (0..words).for_each(|_| drop(it.read_word()));
            speed
        };
        assert_eq!(
            [speed_of("words", 4), speed_of("digits", 2), speed_of("words", 0), speed_of("digits", 0)],
            [1.5, 1.5, 1.89, 1.62]
        );
    }
}

#[test]
fn missed_words_are_asked_again_but_not_after_a_test_and_never_count_as_first_sight() {
    for (link, is_offered) in [("?words=cab,fly", true), ("?words=cab,fly&seed=1", false)] {
        let mut it = page(link, &Rc::default());
        it.run([NewRound, GiveUp, Proceed]);
        it.read_word();
        assert_eq!(it.shown().summary.unwrap().can_repeat, is_offered);
        it.run([RepeatMissed]);
        if is_offered {
            assert_eq!(
                (it.read_word().to_lowercase().as_str(), it.phase()),
                (it.words_recorded()[0], Some(Phase::Finished))
            );
        }
        assert_eq!(it.learner().history.at_first_sight(), [1, 2]);
    }
}

#[test]
fn a_backup_moves_everything_between_the_page_and_the_window_and_adds_nothing_twice() {
    let mut from = page("?page=learn", &Rc::default());
    from.run([BeginCourse("Ana".into(), "Bo".into()), TurnTo(Page::Practice), NewRound, GiveUp]);
    let (backup, disk) = (format!("\u{feff}{}\r\n", from.backup()), Rc::default());
    let mut to = window(Page::Progress, &disk);
    assert_eq!(to.restore(backup.as_bytes(), "ana.json").unwrap(), "Added 1 answer to Ana's progress.");
    assert!(to.restore(backup.as_bytes(), "ana.json").unwrap().contains("here already"));
    assert_eq!(
        (&to.learner().history, to.path().unwrap().lessons[1].title.as_str()),
        (&from.learner().history, "Your family")
    );
    assert_eq!(
        to.restore(include_bytes!("../../../tests/fixtures/progress-v1.json"), "old").unwrap(),
        "Added 2 answers to Ana's progress."
    );
    let stored = disk.list("progress");
    for bad in [&backup[..40], "{}", &backup.replace("\"version\":3", "\"version\":9"), &" ".repeat((32 << 20) + 1)] {
        assert!(to.restore(bad.as_bytes(), "bad.json").unwrap_err().to_string().starts_with("bad.json"));
    }
    assert_eq!((disk.list("progress"), to.learner().history.attempts.len()), (stored, 3));
}

#[test]
fn a_learner_is_renamed_whole_or_not_at_all_and_removed_alone() {
    let disk = disk_with("progress/learner-ana.1.json", include_str!("../../../tests/fixtures/progress-v1.json"));
    disk.write("progress/learner-bo.7.json", "{").unwrap();
    let mut it = window(Page::Course, &disk);
    it.run([BeginCourse("Bo".into(), String::new()), TurnTo(Page::Practice), GiveUp]);
    let history = it.learner().history.clone();
    assert!(it.apply(RenameLearner("ANA".into())).unwrap_err().to_string().contains("already"));
    disk.is_full.set(true);
    assert!(it.apply(RenameLearner("Cy".into())).is_err());
    disk.is_full.set(false);
    it.run([RenameLearner("cy".into()), RenameLearner("Cy".into()), ReloadProgress]);
    assert_eq!(
        (it.learner().everyone(), &it.learner().history, it.drill().unwrap().owner()),
        (vec!["Ana".into(), "Cy".into()], &history, "Cy")
    );
    it.run([RemoveLearner]);
    assert_eq!(
        (disk.list("progress").len(), it.learner().everyone(), it.choices().learner_name()),
        (2, vec!["Ana".into()], "")
    );
}
