use super::*;

#[test]
fn the_course_goes_through_every_sign_and_drills_only_those_that_have_been_met() {
    for (mut it, _) in both("cab") {
        it.run([TurnTo(Page::Learn), OpenTopic(Topic::Course)]);
        let mut met = Vec::new();
        for number in 1..=it.study().lessons().len() {
            let lesson = &it.study().lessons()[number - 1];
            let (names, word) = (
                Vec::from_iter(lesson.signs.iter().map(|&sign| it.table().name_of(sign))),
                lesson.words.first().cloned(),
            );
            assert_eq!(it.watch(), names[0]);
            met.extend(names);
            if let Some(word) = word {
                it.run([ShowWord(word.text.clone())]);
                assert!(it.watch() == word.text.to_uppercase() && it.shows_caption());
                it.run([PractiseLesson, NewRound]);
                for _ in 0..it.drill().unwrap().place().1.min(3) {
                    let read = it.read_word();
                    assert!(read.chars().all(|letter| met.contains(&letter.to_string())), "{read} in lesson {number}");
                }
                assert_eq!(it.learner().history.attempts.last().unwrap().drill, format!("Lesson {number}"));
            }
            it.run([TurnTo(Page::Learn), Next]);
        }
        assert_eq!((met.len(), it.study().lesson), (it.table().letters().count(), 0));
        assert!(it.words_recorded().len() >= 21);
    }
}

#[test]
fn a_sign_is_chosen_by_name_by_key_or_by_stepping_and_a_moving_one_has_its_arrow() {
    let mut it = window(Page::Learn, &Rc::default());
    let mut shown = |command| {
        it.run([command]);
        (it.watch(), it.arrow(&it.lens([300; 2])).is_some())
    };
    let made = [ShowSign("i".into()), Next, TypeSign("é".into()), Previous, Proceed].map(&mut shown);
    assert_eq!(
        made,
        [("I", false), ("J", true), ("E", false), ("D", false), ("D", false)].map(|(sign, arrow)| (sign.into(), arrow))
    );
    for missing in [ShowSign("#12".into()), TypeSign("%".into()), ShowWord("%".into())] {
        assert!(it.apply(missing).is_err());
    }
    it.run([NextTopic, Previous]);
    assert_eq!(it.study().group, it.table().teaching.look_alikes.len() - 1);
}

#[test]
fn the_sign_on_show_outlasts_a_change_of_alphabet_if_that_has_it() {
    let mut it = page("?sign=%2312&numbers=count", &Rc::default());
    assert_eq!(it.watch(), "#12");
    it.choose_that(Setting::Numbers, "digits");
    assert_eq!(it.watch(), "A");
    for (sign, alphabet, expected) in [("y", "dgs", "Y"), ("sch", "asl", "A")] {
        it.run([ShowSign(sign.into())]);
        it.choose_that(Setting::Alphabet, alphabet);
        assert_eq!(it.watch(), expected);
    }
}
