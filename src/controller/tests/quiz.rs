use super::*;

const WORDS: &str = "cab\nfig\nhen\nowl";

fn on_the_page(disk: &Rc<Disk>, tab: &Rc<Disk>) -> Controller {
    let mut it = in_tab("?page=teach", disk, tab);
    it.run([
        TypeList(WORDS.into()),
        Set(Setting::ClassOrder, "7".into()),
        Set(Setting::ClassSpeed, "3".into()),
        BeginQuiz,
    ]);
    it
}

fn in_the_window() -> Controller {
    let mut it = window(Page::Practice, &Rc::default());
    it.open_list(draft("week.txt", WORDS));
    it.edit(|choices| (choices.drill.seed, choices.drill.speed, choices.drill_mode) = (Some(7), 3.0, DrillMode::Quiz));
    it.run([NewRound]);
    it
}

#[test]
fn each_word_is_shown_twice_in_the_sheets_order_and_no_answer_comes_before_the_end() {
    for mut it in [on_the_page(&Rc::default(), &Rc::default()), in_the_window()] {
        let order: Vec<String> =
            it.own_words().list().unwrap().in_order(Some(7), None).into_iter().map(|word| word.text).collect();
        assert_ne!(order.join("\n"), WORDS);
        it.run([Previous]);
        for (number, word) in (1..).zip(&order) {
            it.run([Next]);
            assert_eq!((it.cue(), it.watch()), (Some("Get ready"), word.to_uppercase().repeat(2)));
            let shown = it.quiz_view().unwrap();
            assert_eq!((shown.number, it.shows_caption(), it.cue()), (Some(number), false, Some("Write it down")));
            assert!(order.iter().all(|word| !serde_json::to_string(&shown).unwrap().contains(word)));
        }
        it.run([Previous, Set(Setting::Showings, "1".into())]);
        assert_eq!(it.watch(), order[2].to_uppercase());
        it.run([Replay]);
        assert_eq!(it.watch(), order[2].to_uppercase());
        it.run([Next, Next]);
        assert_eq!((it.watch(), it.quiz_view().unwrap().next_step), (String::new(), Some("Show the answers")));
        for word in &order {
            it.run([Next]);
            assert_eq!(
                (it.watch(), it.quiz_view().unwrap().heading, it.shows_caption()),
                (word.to_uppercase(), word.clone(), true)
            );
        }
        it.run([Next, Next]);
        assert_eq!((it.quiz_view().unwrap().answers, it.words_recorded().len()), (order, 0));
    }
}

#[test]
fn a_reload_finds_the_same_question_and_never_the_list() {
    let (disk, tab) = (Rc::default(), Rc::default());
    let mut it = on_the_page(&disk, &tab);
    it.run([Next, Next]);
    let (shown, word) = (it.quiz_view(), it.watch());
    let mut again = in_tab(&it.address(""), &disk, &tab);
    assert_eq!((again.quiz_view(), again.watch()), (shown, word));
}

#[test]
fn a_quiz_of_a_built_in_drill_has_its_count_and_ends_when_it_is_left() {
    let mut it = window(Page::Practice, &Rc::default());
    it.edit(|choices| (choices.drill.count, choices.drill_mode) = (3, DrillMode::Quiz));
    it.run(std::iter::repeat_n(Next, 20));
    assert_eq!(it.quiz_view().unwrap().answers.len(), 3);
    it.edit(|choices| choices.drill_mode = DrillMode::Read);
    assert_eq!((it.quiz_view(), it.phase()), (None, Some(Phase::Asking)));
}
