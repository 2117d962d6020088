use super::*;
use crate::controller::link::without_embed;

const SITE: &str = "https://example.org/hand/";

#[test]
fn a_link_that_is_written_opens_the_same() {
    for link in [
        "",
        "?text=Zo%C3%AB+%26+42+%231%2B&speed=3&loop=on&hand=left&camera=30%2C10%2C1.20&background=%23000080ff",
        "?page=alphabet&sign=%2312&numbers=count&view=signer&moves=off",
        "?page=practise&drill=names&count=15&max-length=9&speed=2&fixed-speed=on&seed=12&alphabet=dgs",
        "?manner=careful",
        "?text=Ada&speed=5&signer=12&manner=auto",
        "?page=alphabet&sign=E%2Fopen&tone=medium&signer=1&manner=fluent",
        "?page=practise&new-signers=on",
        include_str!("../../../tests/fixtures/link-v1.txt").trim(),
    ] {
        let it = page(&format!("{SITE}{link}"), &Rc::default());
        assert_eq!((it.link(&format!("{SITE}?old#old"), false), it.link_faults()), (format!("{SITE}{link}"), &[][..]));
    }
}

#[test]
fn a_released_list_asks_its_words_in_its_order() {
    let mut it = page(include_str!("../../../tests/fixtures/link-v1.txt").trim(), &Rc::default());
    it.run([Proceed]);
    assert_eq!([it.read_word(), it.read_word()], ["CAT", "ZOE"]);
    assert_eq!((it.phase(), it.choices().drill.speed), (Some(Phase::Finished), 2.0));
}

#[test]
fn a_link_says_neither_the_words_nor_the_learner_nor_their_speed() {
    let mut it = page("?words=cab,fly&title=Week+3&learner=Eve&utm_source=mail", &Rc::default());
    assert_eq!(it.choices().learner_name(), "");
    it.choose_that(Setting::Learner, "Ana");
    it.run([Proceed]);
    it.read_word();
    assert_eq!(it.link("", false), "?page=practise#list=1.V2VlayAzCmNhYgpmbHk.14");
}

#[test]
fn each_bad_value_is_named_and_the_good_ones_stand() {
    let it = page(
        &format!(
            "?page=top&hand=LEFT&hand=right&tone=3&look={}&sign=%25&text={}#list=1.YQ.2",
            "x".repeat(30),
            "a".repeat(501)
        ),
        &Rc::default(),
    );
    let faults = [
        "the link's word list is damaged, perhaps cut short. Ask for the link again",
        "the link's page “top” was not used: expected one of spell, learn, alphabet, practise, practice, make, progress, teach",
        "the link's look “xxxxxxxxxxxxxxxxxxxxxxxx…” was not used: expected one of skin, bones, contrast",
        "the link's text “aaaaaaaaaaaaaaaaaaaaaaaa…” was not used: a text holds at most 500 characters",
        "the link's sign “%” was not used: the alphabet has no such sign",
    ];
    assert_eq!(it.link_faults(), faults);
    assert_eq!(it.link("", false), "?page=practise&hand=left&tone=medium");
    assert!(
        page(&format!("?text=a&x={}", "a".repeat(32_000)), &Rc::default()).link_faults()[0].contains("was not read")
    );
}

#[test]
fn a_link_overrides_a_persons_preferences_for_its_visit_only() {
    let disk = disk_with("preferences", include_str!("../../../tests/fixtures/preferences-v1.json"));
    let mut it = page("?hand=right", &disk);
    it.choose_that(Setting::Look, "skin");
    it.choose_that(Setting::Speed, "4");
    assert_eq!(it.link("", false), "?speed=4&hand=right&look=skin&tone=deep");
    let next = page("", &disk);
    assert_eq!(
        (next.link("", false).as_str(), next.choices().learner_name()),
        ("?hand=left&look=skin&tone=deep&manner=auto", "Ana")
    );
}

#[test]
fn the_longest_list_that_is_taken_fits_in_a_link() {
    let mut it = page("?page=practise", &Rc::default());
    let words = |count: usize| (0..count).map(|number| format!("w{number:05}\n")).collect::<String>();
    it.open_list(draft("a.txt", words(3300)));
    assert!(it.link_refusal().unwrap().contains("too long for a link") && it.own_words().count() == 3300);
    it.open_list(draft("a.txt", words(3212)));
    assert_eq!(it.link_refusal(), None);
    assert_eq!(page(&it.link(SITE, false), &Rc::default()).own_words().count(), 3212);
}

#[test]
fn an_embedded_hand_loops_and_links_to_the_whole_page() {
    let link = page("?text=hi&speed=4", &Rc::default()).link(SITE, true);
    let mut it = controller(Conventions::PAGE, &Rc::default());
    it.start_at_link(&link, None);
    assert!(it.player().looping && link.ends_with("&embed"));
    assert_eq!(without_embed(&link), format!("{SITE}?text=hi&speed=4"));
}

#[test]
fn a_link_names_a_default_that_was_chosen_and_is_refused_for_a_text_that_was() {
    let mut it = page("", &Rc::default());
    it.choose_that(Setting::Hand, "right");
    it.choose_that(Setting::Tone, "medium");
    assert_eq!((it.link("", false).as_str(), it.link_refusal()), ("?hand=right&tone=medium&manner=auto", None));
    it.choose_that(Setting::Text, &"a".repeat(501));
    assert!(it.link_refusal().unwrap().contains("at most 500"));
}
