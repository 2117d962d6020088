use super::*;

#[test]
fn a_change_of_learner_changes_the_history_the_round_and_the_speed() {
    for (mut it, disk) in both("cab\nfly\nmint") {
        it.choose_that(Setting::Learner, " Ana ");
        it.run([NewRound]);
        it.read_word();
        it.read_word();
        it.choose_that(Setting::Learner, "ANA");
        assert_eq!(it.drill().unwrap().place(), (3, 3), "case parts no learners");

        it.choose_that(Setting::Learner, "Ben");
        assert_eq!(it.drill().map(Drill::place), it.conventions.starts_rounds.then_some((1, 3)));
        assert_eq!((it.words_recorded().len(), it.choices().drill.speed), (0, 1.5));
        it.run([NewRound, GiveUp]);

        it.choose_that(Setting::Learner, "ana");
        assert_eq!((it.words_recorded().len(), it.choices().drill.speed), (2, 1.62));
        assert_eq!(it.learner().everyone(), ["Ana", "Ben"]);
        assert!(it.apply(Set(Setting::Learner, "x".repeat(41))).is_err());
        assert_eq!(controller(it.conventions, &disk).choices().learner, "ana");
    }
}

#[test]
fn a_speed_stays_with_its_alphabet() {
    for (mut it, disk) in both("ab\nad\nam") {
        it.read_word();
        it.read_word();
        it.choose_that(Setting::Alphabet, "dgs");
        assert_eq!(it.choices().drill.speed, 1.5);
        it.choose_that(Setting::DrillSpeed, "4");
        it.run([NewRound]);
        it.read_word();
        it.choose_that(Setting::Alphabet, "asl");
        assert_eq!([it.choices().drill.speed, window(Page::Practice, &disk).choices().drill.speed], [1.62; 2]);
    }
}

#[test]
fn a_speed_that_is_fixed_for_one_run_is_each_learners_own_until_one_is_set() {
    let [(mut it, disk), _] = both("ab\nad\nam");
    it.read_word();
    it.read_word();
    let mut it = controller(Conventions::WINDOW, &disk);
    it.request_drill(DrillRequest { fixes_speed: true, ..DrillRequest::default() });
    it.start(Page::Practice);
    let mut speed_after = |setting, value| {
        it.choose_that(setting, value);
        it.choices().drill.speed
    };
    let steps =
        [(Setting::Hand, "left"), (Setting::Alphabet, "dgs"), (Setting::Alphabet, "asl"), (Setting::Learner, "Ben")];
    assert_eq!(steps.map(|(setting, value)| speed_after(setting, value)), [1.62, 1.5, 1.62, 1.5]);
    assert_eq!([speed_after(Setting::DrillSpeed, "3"), speed_after(Setting::Learner, "")], [3.0; 2]);
}

#[test]
fn a_test_from_the_command_line_takes_nothing_that_was_remembered() {
    let [(mut it, disk), _] = both("ab");
    it.choose_that(Setting::DrillSpeed, "4");
    it.choose_that(Setting::MaxLength, "3");
    let mut it = controller(Conventions::WINDOW, &disk);
    let list = draft("a", "cab\nfly");
    it.request_drill(DrillRequest { seed: Some(7), list: Some(list.unwrap()), ..DrillRequest::default() });
    it.start(Page::Practice);
    assert_eq!(it.choices().drill, crate::lesson::DrillOptions { count: 2, seed: Some(7), ..Default::default() });
}

#[test]
fn claimed_answers_bring_their_speed() {
    let mut it = page("?words=cab,fly", &Rc::default());
    it.run([Proceed]);
    it.read_word();
    it.read_word();
    it.choose_that(Setting::Learner, "Ben");
    assert_eq!(it.choices().drill.speed, 1.5);
    it.run([ClaimRound]);
    assert_eq!(it.choices().drill.speed, 1.62);
}

#[test]
fn a_links_speed_is_everyones_and_one_set_by_hand_is_only_the_next_readers() {
    let mut it = page("?words=cab,fly&speed=3", &Rc::default());
    it.choose_that(Setting::DrillSpeed, "1");
    it.choose_that(Setting::Learner, "Ana");
    assert_eq!(it.choices().drill.speed, 1.0);
    it.run([Proceed]);
    it.read_word();
    it.choose_that(Setting::Learner, "Ben");
    assert_eq!(it.choices().drill.speed, 3.0);
}

#[test]
fn progress_follows_an_alphabets_id_and_not_its_name() {
    let mut it = window(
        Page::Progress,
        &disk_with("progress/learner-ana.1.json", include_str!("../../../tests/fixtures/progress-v1.json")),
    );
    it.choose_that(Setting::Learner, "Ana");
    for (old, new, confusions) in
        [("American manual alphabet", "Ms Ray's alphabet", 1), (r#""id": "asl""#, r#""id": "other""#, 0)]
    {
        let table = crate::alphabet::tests::ASL.replace(old, new);
        it.use_speller(Speller::new(
            Alphabet::from_json(table.as_bytes(), "mine.json", crate::Rig::built_in()).unwrap(),
        ));
        assert_eq!(it.confusions().count(), confusions, "{new}");
    }
}

#[test]
fn answers_that_could_not_be_saved_stay_their_learners_in_any_case_and_are_saved_later() {
    for (mut it, disk) in both("cab\nfly") {
        it.choose_that(Setting::Learner, "Ana");
        disk.is_full.set(true);
        it.run([NewRound]);
        it.read_word();
        assert!(it.learner().notices().eq(["it is full"]));
        it.choose_that(Setting::Learner, "Ben");
        assert!(it.words_recorded().is_empty());
        it.choose_that(Setting::Learner, "ANA");
        assert_eq!(it.words_recorded().len(), 1);

        disk.is_full.set(false);
        it.run([NewRound, GiveUp, ReloadProgress]);
        assert_eq!((it.words_recorded().len(), it.learner().notices().count()), (2, 0));
    }
}

#[test]
fn a_name_given_after_a_round_can_be_put_to_its_answers() {
    let mut it = page("?words=cab", &Rc::default());
    it.run([Proceed]);
    it.read_word();
    assert!(it.can_hand_in());
    it.choose_that(Setting::Learner, "Ben");
    assert_eq!((it.phase(), it.can_claim(), it.can_hand_in()), (Some(Phase::Finished), true, false));
    it.run([ClaimRound]);
    let mut results = Vec::new();
    it.write_results(&mut results).unwrap();
    assert!(
        it.can_hand_in()
            && String::from_utf8(results)
                .unwrap()
                .contains("\nBen,2027-01-15 08:00:00,American manual alphabet,list,cab,")
    );
}

fn words_of(it: &Controller, name: &str) -> Vec<String> {
    it.learner().history_of(name).0.attempts.into_iter().map(|attempt| attempt.word).collect()
}

#[test]
fn nobody_is_offered_the_round_of_whoever_came_before() {
    let mut it = page("?words=cab", &Rc::default());
    it.run([Proceed, GiveUp, Proceed]);
    it.choose_that(Setting::Learner, "Ben");
    it.run([TypeList("fly".into()), Proceed, GiveUp, Proceed]);
    assert_eq!((it.can_claim(), it.drill().unwrap().owner()), (false, "Ben"));
    it.run([ClaimRound]);
    assert_eq!([words_of(&it, "Me"), words_of(&it, "Ben")], [["cab"], ["fly"]]);

    let (owner, unnamed) = it.rounds().remove(1);
    assert_eq!((owner.as_str(), unnamed.words), ("Me", 1));
    it.run([MoveRound(unnamed.id, " Ana ".into())]);
    assert_eq!((it.last_transfer(), it.learner().everyone()), (Some(["", "Ana"]), vec!["Ana".into(), "Ben".into()]));
    it.run([UndoMove]);
    assert_eq!([words_of(&it, "Me"), words_of(&it, "Ana"), words_of(&it, "Ben")], [vec!["cab"], vec![], vec!["fly"]]);
}

#[test]
fn a_round_that_is_moved_as_it_runs_goes_on_for_its_new_owner_and_a_full_disk_loses_none_of_it() {
    let disk = Rc::default();
    let mut it = page("?words=cab,fly,mint", &disk);
    it.choose_that(Setting::Learner, "Ana");
    it.run([Proceed]);
    it.read_word();
    let to_ben = MoveRound(it.rounds()[0].1.id.clone(), "Ben".into());
    disk.is_full.set(true);
    assert!(it.apply(to_ben.clone()).is_err() && it.drill().unwrap().owner() == "Ana");
    it.read_word();
    disk.is_full.set(false);
    it.run([to_ben]);
    it.read_word();
    let later = page("", &disk);
    assert_eq!((words_of(&later, "Ana").len(), words_of(&later, "Ben").len(), it.can_hand_in()), (0, 3, true));
}

#[test]
fn a_setting_that_could_not_be_saved_goes_with_the_next_and_the_failure_is_then_over() {
    let disk = Rc::default();
    let mut it = window(Page::Spell, &disk);
    let mut set = |setting, value: &str, is_full| {
        disk.is_full.set(is_full);
        it.apply(Set(setting, value.into())).unwrap();
        it.remember().map(|saved| saved.is_ok())
    };
    let saved = [set(Setting::Hand, "left", true), set(Setting::Text, "a", false), set(Setting::Speed, "3", false)];
    assert_eq!(saved, [Some(false), None, Some(true)]);
    assert_eq!(window(Page::Spell, &disk).choices().style, it.choices().style);
}
