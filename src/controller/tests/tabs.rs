use super::*;

/// One tab of a browser whose lasting storage is `disk`.
struct Tab {
    page: Controller,
    disk: Rc<Disk>,
    own: Rc<Disk>,
}

impl Tab {
    fn new(link: &str, disk: &Rc<Disk>) -> Self {
        let own = Rc::default();
        Self { page: in_tab(link, disk, &own), disk: disk.clone(), own }
    }

    fn go_to(&mut self, link: &str) -> &mut Controller {
        self.page = in_tab(link, &self.disk, &self.own);
        &mut self.page
    }

    fn reload(&mut self) -> &mut Controller {
        let address = self.page.address("");
        self.go_to(&address)
    }
}

#[test]
fn a_test_that_is_reloaded_at_every_step_asks_and_records_what_an_unbroken_one_does() {
    let link = "?drill=names&count=4&seed=12";
    let mut unbroken = page(link, &Rc::default());
    unbroken.run([Proceed]);
    let expected = [(); 4].map(|()| unbroken.read_word());

    let mut tab = Tab::new(link, &Rc::default());
    tab.page.run([Proceed]);
    for word in &expected {
        tab.reload().run([TypeAnswer(word.clone())]);
        tab.reload().run([Proceed]);
        assert!(tab.reload().question().unwrap().is_right(), "{word}");
        tab.page.run([Proceed]);
    }
    let it = tab.reload();
    assert_eq!((it.phase(), it.drill().unwrap().score()), (Some(Phase::Finished), Some(4)));
    assert_eq!((it.words_recorded(), it.rounds().len()), (unbroken.words_recorded(), 1));
}

#[test]
fn seeing_a_word_again_by_a_reload_is_a_replay() {
    let mut tab = Tab::new("?words=cab", &Rc::default());
    tab.page.run([Proceed]);
    tab.page.watch();
    tab.page.address("");
    tab.reload().read_word();
    assert_eq!(tab.page.learner().history.attempts[0].replays, 1);
}

#[test]
fn each_tab_keeps_its_own_learner() {
    let disk = Rc::default();
    let mut tabs = ["", "Ana", "Ben"].map(|_| Tab::new("?words=cab,fly", &disk));
    for (tab, name) in tabs.iter_mut().zip(["", "Ana", "Ben"]) {
        tab.page.choose_that(Setting::Learner, name);
        tab.page.run([Proceed]);
        tab.page.read_word();
    }
    for (tab, name) in tabs.iter_mut().zip(["", "Ana", "Ben"]) {
        tab.reload().read_word();
        assert_eq!((tab.page.drill().unwrap().owner(), tab.page.words_recorded().len()), (name, 2));
        assert_eq!(tab.go_to("?words=mint").choices().learner_name(), name);
    }
}

#[test]
fn no_choice_ends_a_round_on_the_page() {
    let mut tab = Tab::new("?words=cab,fly,mint", &Rc::default());
    tab.page.run([Proceed]);
    tab.page.read_word();
    tab.page.run([List(ListCommand::Close), TypeList("ox".into())]);
    for (setting, value) in
        [(Setting::Count, "5"), (Setting::Drill, "names"), (Setting::Seed, "3"), (Setting::Alphabet, "dgs")]
    {
        tab.page.choose_that(setting, value);
    }
    assert_eq!((tab.reload().phase(), tab.page.waiting_round().unwrap().to_string()), (None, "asl".into()));
    tab.page.choose_that(Setting::Alphabet, "asl");
    let it = tab.reload();
    assert_eq!((it.drill().unwrap().place(), it.choices().drill.speed), ((2, 3), 1.62));
    assert!([it.read_word(), it.read_word()].iter().all(|word| "CAB FLY MINT".contains(word)));
    it.run([Proceed]);
    assert_eq!(it.read_word(), "OX");
}

#[test]
fn a_reload_keeps_every_pages_choices_and_another_link_takes_none_of_them() {
    let mut tab = Tab::new("?text=Jazz&speed=1", &Rc::default());
    tab.page.choose_that(Setting::Text, "Jazzy");
    assert_eq!(&*tab.go_to("?text=Jazz&speed=1").choices().text, "Jazzy", "the address had not caught up");
    tab.page.run([TurnTo(Page::Practice), TypeList("elk\nox".into()), List(ListCommand::Tick(0, false)), Proceed]);
    let it = tab.reload();
    assert_eq!((it.own_words().typed.as_str(), it.own_words().count()), ("elk\nox", 1));
    it.run([TurnTo(Page::Spell)]);
    assert_eq!(it.link("", false), "?text=Jazzy&speed=1");

    let it = tab.go_to("?text=other");
    assert_eq!((it.link("", false).as_str(), it.own_words().count(), it.is_in_round()), ("?text=other", 0, true));
    assert_eq!(tab.go_to("?drill=names").phase(), None);
}

#[test]
fn version_1_of_a_tab_resumes_and_a_damaged_one_is_a_new_tab() {
    let state = include_str!("../../../tests/fixtures/tab-v1.json");
    let own = disk_with("tab", state);
    own.write("tab-list", include_str!("../../../tests/fixtures/tab-list-v1.json")).unwrap();
    let mut it = in_tab("?page=practise", &Rc::default(), &own);
    let drill = it.drill().unwrap();
    assert_eq!(
        (drill.owner(), &*it.shown().verdict.unwrap().text, drill.score(), it.own_words().count()),
        ("Ana", "It was: ox", Some(1), 3)
    );
    it.run([Proceed]);
    assert_eq!(it.read_word(), "EMU");
    for damaged in [&state[..200], &state.replace("\"count\": 3", "\"count\": 9"), &state.replace("1.7", "0")] {
        assert_eq!(in_tab("?page=practise", &Rc::default(), &disk_with("tab", damaged)).phase(), None);
    }
}

#[test]
fn the_same_link_again_goes_on_with_its_round_and_only_another_is_a_new_visit() {
    let mut tab = Tab::new("?words=cab,fly", &Rc::default());
    tab.page.run([Proceed]);
    tab.page.read_word();
    assert_eq!((tab.go_to("?words=cab,fly").drill().unwrap().place(), tab.page.visit()), ((2, 2), 0));
    tab.page.choose_that(Setting::View, "side");
    tab.page.address("");
    assert!(tab.go_to("?words=cab,fly").is_in_round());
    assert_eq!((tab.go_to("?words=ox").phase(), tab.page.visit()), (None, 2));
}

#[test]
fn a_typed_list_is_read_after_a_reload_as_it_was_before() {
    let mut tab = Tab::new("?page=practise", &Rc::default());
    let second = crate::lesson::list::ListOptions { columns: vec!["2".into()], ..Default::default() };
    let typed = "elk\talce\nmoose\talce\nox\tbuey";
    tab.page.run([TypeList(typed.into()), List(ListCommand::ReadAs(second)), List(ListCommand::Tick(1, false))]);
    tab.reload().run([TypeList(format!("{typed}\ncat\tgato"))]);
    assert_eq!(tab.page.own_words().given.as_ref().unwrap().words, ["alce", "buey", "gato"]);
}
