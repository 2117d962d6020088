use super::*;

#[test]
fn a_whole_round_is_asked_marked_recorded_and_summed_up() {
    for (mut it, disk) in both("mint\ncab\nfly") {
        let first = it.watch();
        assert_eq!(
            (it.shown().prompt.as_str(), it.shows_caption(), it.text_notices()),
            ("A word from the list", false, vec![])
        );
        // Enter with nothing typed replays, as the button does.
        it.run([Proceed]);
        assert_eq!(it.watch(), first);
        it.run([Replay]);
        assert!(it.answer(&first.to_lowercase()) && it.shows_caption());
        assert_eq!(it.choices().drill.speed, 1.5, "a word that took replays does not raise the speed");
        it.run([Proceed]);

        let second = it.read_word();
        assert_eq!(it.choices().drill.speed, 1.62);
        let third = it.watch();
        it.run([GiveUp, TypeAnswer("late".into())]);
        assert_eq!((it.watch(), it.shown().answer.as_str()), (third.clone(), ""), "a missed word is shown again");
        it.run([Proceed]);

        let drill = it.drill().unwrap();
        assert_eq!((drill.phase(), drill.score(), drill.next_step()), (Phase::Finished, Some(2), "Another round"));
        let summary: Vec<_> = drill.summary().map(|(word, was_read)| (word.to_uppercase(), was_read)).collect();
        assert_eq!(summary, [(first, true), (second, true), (third, false)]);
        let kept = window(Page::Progress, &disk).learner.history.attempts;
        let kept: Vec<_> = kept.iter().map(|word| (&*word.drill, word.time, word.replays, word.speed)).collect();
        assert_eq!(kept, [("week.txt", NOW, 2, 1.5), ("week.txt", NOW, 0, 1.5), ("week.txt", NOW, 0, 1.62)]);

        it.run([Proceed]);
        assert_eq!((it.drill().unwrap().place(), it.choices().drill.speed), ((1, 3), 1.38));
    }
}

#[test]
fn a_word_waits_a_moment_and_never_passes_unseen() {
    for (mut it, _) in both("cab") {
        assert!((it.advance(10.0).unwrap() - 1.5).abs() < 1e-9 && it.cue() == Some("Get ready"));
        it.run([CanDraw(false)]);
        assert_eq!((it.advance(20.0), it.player().spelling().track.steps.len()), (None, 0));
        it.run([CanDraw(true)]);
        assert_eq!((it.advance(30.0), it.player().spelling().track.steps.len()), (Some(0.0), 3));
        it.run([CanDraw(false), NewRound]);
        assert_eq!(it.drill_refusal(), Some("the drill cannot start without the hand"));
    }
}

#[test]
fn mistakes_are_stepped_through_and_come_back_as_confusions() {
    for (mut it, _) in both("mint") {
        assert!(!it.answer("nins"));
        let mut chosen = |command| {
            it.run([command]);
            it.question().unwrap().chosen_mark().unwrap().1.in_words(it.table())
        };
        assert_eq!(
            [Next, Next, ChooseMark(1), Previous].map(&mut chosen),
            ["T taken for S", "M taken for N", "I right", "M taken for N"]
        );
        let pairs: Vec<_> = it.confusions().map(|(pair, _)| pair.map(|sign| it.table().name_of(sign))).collect();
        assert_eq!(pairs, [["M", "N"], ["T", "S"]]);
    }
}

#[test]
fn counting_forms_can_be_switched_in_mid_round_and_between_rounds() {
    for (mut it, _) in both("12") {
        assert_eq!(it.watch(), "12");
        it.choose_that(Setting::Numbers, "count");
        assert!(it.watch().ends_with("#12") && it.answer("12"), "it is spelled afresh, as it will be marked");
        it.run([NewRound]);
        assert!(it.watch() == "#12" && it.answer("12"));
        it.run([NewRound]);
        it.choose_that(Setting::Numbers, "digits");
        assert!(it.watch() == "12" && it.answer("12"));
    }
}

#[test]
fn an_answer_is_recorded_at_the_speed_that_its_word_was_spelled_at() {
    for (mut it, _) in both("cab\nfly") {
        let word = it.watch();
        it.choose_that(Setting::DrillSpeed, "12");
        it.answer(&word);
        it.run([Proceed]);
        it.choose_that(Setting::DrillSpeed, "3");
        it.read_word();
        assert!(it.learner().history.attempts.iter().map(|attempt| attempt.speed).eq([1.5, 3.0]));
    }
}

#[test]
fn only_what_the_words_depend_on_ends_a_round() {
    for (mut it, _) in both("cab\nfly\nmint") {
        it.read_word();
        for (setting, value) in [(Setting::DrillSpeed, "3"), (Setting::FixedSpeed, "on"), (Setting::Hand, "left")] {
            it.choose_that(setting, value);
        }
        it.run([TurnTo(Page::Spell), GiveUp, TurnTo(Page::Practice)]);
        it.read_word();
        assert_eq!((it.drill().unwrap().place(), it.choices().drill.speed), ((3, 3), 3.0));
        it.choose_that(Setting::Count, "2");
        assert_eq!(it.drill().unwrap().place(), if it.conventions.starts_rounds { (1, 2) } else { (3, 3) });
    }
}

#[test]
fn a_list_is_read_again_for_another_alphabet_and_a_refused_one_leaves_it_in_use() {
    for (mut it, _) in both("Asche\n42") {
        it.open_list(draft("b.xlsx", b"PK\x03\x04"));
        assert!(it.own_words().refusal.as_ref().unwrap().contains("save it as CSV") && it.is_in_round());
        it.choose_that(Setting::Alphabet, "dsgs");
        assert!(it.own_words().warning().unwrap().contains("1 word left out"));
        it.run([NewRound]);
        assert_eq!((it.read_word(), it.learner().history.attempts[0].letters), ("ASCHE".into(), 3));
        it.choose_that(Setting::Alphabet, "asl");
        assert_eq!((it.own_words().count(), it.own_words().warning()), (2, None));
        it.run([List(ListCommand::Close)]);
        it.choose_that(Setting::Alphabet, "dsgs");
        it.choose_that(Setting::Drill, "digits");
        it.run([NewRound]);
        assert!(it.drill_refusal().unwrap().starts_with("this drill has nothing"));
    }
}

#[test]
fn signing_shows_the_word_first() {
    let [(mut it, _), _] = both("cab");
    it.edit(|choices| choices.drill_mode = DrillMode::Sign);
    it.run([Replay]);
    assert_eq!((it.watch().as_str(), it.shown().prompt.as_str()), ("", "Sign “cab”"));
    it.run([Proceed]);
    assert_eq!((it.watch().as_str(), it.words_recorded().len()), ("CAB", 0));
}

#[test]
fn the_holds_drill_cuts_until_the_word_is_revealed() {
    let mut it = page("?drill=holds&words=cab", &Rc::default());
    let mut poses = |commands: &[Command]| {
        it.run(commands.to_vec());
        let mut poses: Vec<_> = (0..400).map(|frame| (it.advance(f64::from(frame) / 50.0), it.pose()).1).collect();
        poses.dedup();
        poses.len()
    };
    assert!(poses(&[Proceed]) <= 5, "neutral, three letters and neutral");
    assert!(poses(&[GiveUp]) > 30);
}

#[test]
fn longer_drills_give_a_clue_and_can_be_read_from_what_the_hand_makes() {
    let kinds = [
        ("full-names", "last name"),
        ("phones", "phone"),
        ("addresses", "street"),
        ("emails", "e-mail"),
        ("counting", "up to 100"),
    ];
    for (kind, clue) in kinds {
        let mut it = page(&format!("?drill={kind}&speed=4&seed=5"), &Rc::default());
        it.run([NewRound]);
        assert!(it.shown().prompt.contains(clue));
        for _ in 0..3 {
            let made = it.watch().replace('#', "");
            // Spaces and the dashes of a phone number are pauses.
            assert!(it.answer(&made) && made.contains(['@', '/']) == (kind == "emails"), "{made}");
            it.run([Proceed]);
        }
    }
    let mut it = page("?drill=clues&seed=5", &Rc::default());
    it.run([NewRound]);
    let topics =
        std::collections::BTreeSet::from_iter((0..10).map(|_| (it.shown().prompt, it.run([GiveUp, Proceed])).0));
    assert!(topics.len() > 3 && !topics.contains("A word"));
}

#[test]
fn a_price_has_its_dot_and_a_list_says_when_a_number_is_coming() {
    for (mut it, _) in both("19.99") {
        assert_eq!((it.shown().prompt.as_str(), it.watch().as_str()), ("A number from the list", "19.99"));
        assert!(!it.answer("1999"));
        assert_eq!(it.shown().verdict.unwrap().advice, "The dot missed.");
    }
}

#[test]
fn a_word_can_be_scrubbed_only_once_it_is_revealed_and_a_mark_stops_the_hand_on_its_letter() {
    for (mut it, _) in both("mint") {
        it.watch();
        it.run([Seek(0.4)]);
        assert_eq!(it.player().time(), it.player().spelling().track.duration);
        it.answer("mimt");
        let mut lit = |command| {
            it.run([command]);
            (it.player().spelling().track.lit_at(it.player().caption_time()), it.player().is_playing())
        };
        assert_eq!([Seek(0.12), Next, ChooseMark(3)].map(&mut lit), [0, 2, 3].map(|step| (Some(step), false)));
    }
}
