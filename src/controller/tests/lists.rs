use super::ListCommand::*;
use super::*;

const YEAR: &str = "Week,Word,Spanish\n1,elk,alce\n1,ox,buey\n2,emu,emú\n2,R&B,x\n2,yak,yak";

fn asked(it: &Controller) -> String {
    it.own_words().given.as_ref().map(|given| given.words.join("/")).unwrap_or_default()
}

#[test]
fn the_window_shows_a_list_before_its_first_round_unless_it_is_a_test() {
    for (seed, phase) in [(None, None), (Some(4), Some(Phase::Asking))] {
        let mut it = controller(Conventions::WINDOW, &Rc::default());
        it.request_drill(DrillRequest { seed, list: draft("a.csv", YEAR).ok(), ..DrillRequest::default() });
        it.start(Page::Practice);
        assert_eq!((it.phase(), it.own_words().is_under_review), (phase, phase.is_none()));
        it.run([Proceed]);
        assert_eq!((it.drill().unwrap().place(), it.own_words().is_under_review), ((1, 4), false));
    }
}

#[test]
fn ticks_edits_and_filters_decide_the_words_and_the_link() {
    let mut it = page("?page=practise", &Rc::default());
    it.open_list(draft("a.csv", YEAR));
    assert_eq!(it.own_words().problems, [(4, "there is no sign for &".into())]);
    it.run([Filter("Week".into(), "2".into()), Edit(4, "soul".into()), Tick(3, false)].map(List));
    let learner = page(&it.link("", false), &Rc::default());
    assert_eq!((asked(&learner).as_str(), learner.choices().drill.count), ("soul/yak", 2));
    assert!(learner.own_words().draft.is_none());

    it.run([TickAll(false)].map(List));
    assert!(it.link_refusal().is_some() && it.own_words().warning().unwrap().starts_with("no word"));
    it.run([TickAll(true), Filter("Week".into(), String::new())].map(List));
    assert_eq!(asked(&it), "elk/ox/emu/soul/yak");
    it.run([List(ReadAs(crate::lesson::list::ListOptions { columns: vec!["3".into()], ..Default::default() }))]);
    assert_eq!(asked(&it), "alce/buey/emú/x/yak");
    assert!(it.apply(List(Tick(99, true))).is_err());
}

#[test]
fn typed_words_are_in_use_at_once_and_a_file_takes_their_place() {
    let mut it = page("?page=practise", &Rc::default());
    it.run([TypeList("elk\nox".into()), List(Tick(0, false)), TypeList("elk\nox\nemu".into())]);
    assert_eq!(asked(&page(&it.link("", false), &Rc::default())), "ox/emu");
    it.open_list(draft("a.csv", "gnu\nyak"));
    assert_eq!((asked(&it).as_str(), it.own_words().typed.as_str()), ("gnu/yak", ""));
    it.run([TypeList("e".into()), TypeList(String::new())]);
    assert_eq!(it.link("", false), "?page=practise");
}

#[test]
fn a_list_is_kept_by_name_with_its_changes_and_one_that_cannot_be_read_is_never_replaced() {
    let disk = Rc::default();
    let mut it = page("?page=practise", &disk);
    it.open_list(draft("a.csv", YEAR));
    assert!(it.apply(KeepList).unwrap_err().to_string().contains("a title"));
    it.run([
        List(Title(" Year  3".into())),
        List(Edit(4, "soul".into())),
        List(Filter("Week".into(), "2".into())),
        KeepList,
    ]);
    let fixture = include_str!("../../../tests/fixtures/list-v1.json");
    for disk in [disk, disk_with("lists/year_20_3.json", fixture)] {
        let mut next = page("?page=practise", &disk);
        next.run([OpenKeptList("YEAR 3".into())]);
        assert_eq!((next.kept_lists(), asked(&next).as_str()), (vec!["Year 3".into()], "emu/soul/yak"));
        next.run([List(Filter("Week".into(), "1".into())), RemoveKeptList("Year 3".into())]);
        assert_eq!((next.kept_lists().len(), asked(&next).as_str()), (0, "elk/ox"));

        let newer = fixture.replace("\"version\": 1", "\"version\": 2");
        disk.write("lists/year_20_3.json", &newer).unwrap();
        assert!(next.apply(KeepList).is_err() && disk.read("lists/year_20_3.json").unwrap() == newer);
    }
}

#[test]
fn a_look_at_another_sheet_loses_no_change() {
    let mut it = page("?page=practise", &Rc::default());
    it.open_list(draft("year.ods", include_bytes!("../../../tests/fixtures/lists/year.ods")));
    let sheet =
        |name: &str| ReadAs(crate::lesson::list::ListOptions { sheet: Some(name.into()), ..Default::default() });
    it.run([Filter("Week".into(), "1".into()), Edit(2, "elks".into()), Tick(3, false), sheet("Numbers")].map(List));
    assert_eq!(it.own_words().count(), 4);
    it.run([sheet("Fall")].map(List));
    assert_eq!(asked(&it), "elks");
}
