use super::*;
use crate::controller::choices::System;
use crate::store::Named;

const SETTINGS: &str = include_str!("../../../tests/fixtures/settings-v1.json");

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn released_settings_open_whole_and_only_changes_are_saved() {
    let disk = disk_with("settings.json", SETTINGS);
    let mut it = controller(Conventions::WINDOW, &disk);
    let recalled = Setting::NAMES.iter().map(|&(_, setting)| it.choices().get(setting)).collect::<Vec<_>>().join(" ");
    assert_eq!(
        recalled,
        " 3.5 off off places 15 9 2.25 on  asl  off  count off left mirror  off contrast brown low #1c1f26ff on spline auto 0 on off off Ana 1.5 auto   2 2 off on "
    );
    // An option of one run, as the command line gives it.
    it.edit(|choices| choices.style.speed = 7.0);
    it.start(Page::Spell);
    it.choose_that(Setting::Count, "20");
    it.choose_that(Setting::FixedSpeed, "off");
    let expected = SETTINGS.replace("15", "20").replace(r#""adapts": false"#, r#""adapts": true"#);
    assert_eq!(json(&disk.read("settings.json").unwrap()), json(&expected));
}

#[test]
fn settings_that_do_not_load_are_never_replaced() {
    for text in
        [SETTINGS.replace("\"version\": 1", "\"version\": 99"), SETTINGS.replace("3.5", "99"), SETTINGS[..50].into()]
    {
        let disk = disk_with("settings.json", &text);
        let mut it = window(Page::Spell, &disk);
        it.edit(|choices| choices.learner = "Bo".into());
        assert!(it.remember().unwrap().unwrap_err().to_string().contains("kept as it is"));
        assert_eq!(disk.read("settings.json").unwrap(), text);
    }
}

/// These are in people's files and links, so none may ever change.
#[test]
fn the_stored_words_are_the_released_ones_and_every_value_of_a_flag_has_one() {
    fn words<T: Named + clap::ValueEnum>() -> String {
        assert!(T::value_variants().iter().all(|&value| T::named(value.name()).is_ok_and(|found| found == value)));
        T::NAMES.iter().chain(T::ALIASES).map(|(word, _)| *word).collect::<Vec<_>>().join(" ")
    }
    assert_eq!(words::<crate::Hand>(), "right left");
    assert_eq!(words::<crate::Ease>(), "sine linear spline sinusoidal cubic");
    assert_eq!(words::<crate::Manner>(), "auto careful fluent");
    assert_eq!(words::<crate::Numbers>(), "digits count");
    assert_eq!(words::<crate::View>(), "front signer mirror side");
    assert_eq!(words::<crate::Look>(), "skin bones contrast high-contrast");
    assert_eq!(words::<crate::Tone>(), "pale light medium tan brown deep 1 2 3 4 5 6");
    assert_eq!(words::<crate::Quality>(), "auto low medium high");
    assert_eq!(
        words::<crate::lesson::DrillKind>(),
        "words clues names full-names places digits counting phones addresses emails pairs holds"
    );
}

#[test]
fn the_window_keeps_its_place_in_a_text_and_the_page_begins_it_again() {
    for (mut it, _) in both("cab") {
        it.run([TurnTo(Page::Spell), Set(Setting::Text, "fly".into())]);
        assert_eq!(it.watch(), "FLY");
        it.run([Seek(0.0), Next, TurnTo(Page::Alphabet), TurnTo(Page::Spell)]);
        assert_eq!(it.watch(), if it.conventions.keeps_place { "F" } else { "FLY" });
    }
}

#[test]
fn a_text_past_the_limit_is_refused_until_it_fits_again() {
    let mut it = page("?text=ok", &Rc::default());
    it.choose_that(Setting::Text, &"a".repeat(501));
    assert!(it.watch() == "OK" && it.text_notices()[0].contains("at most 500 characters"));
    it.choose_that(Setting::Text, "ok");
    assert_eq!(it.text_notices(), [""; 0]);
}

#[test]
fn the_camera_turns_the_way_that_it_is_dragged_even_in_a_mirror_and_a_view_resets_it() {
    let mut it = page("", &Rc::default());
    for (view, expected) in [("front", "-8,0,1.10"), ("mirror", "8,0,1.10")] {
        it.choose_that(Setting::View, view);
        it.run([Nudge { x: 1.0, y: 0.0, pans: false }, ZoomSteps(1.0)]);
        assert_eq!(it.choices().get(Setting::Camera), expected);
    }
}

#[test]
fn the_system_sets_the_screens_background_and_its_motion_but_not_an_exports() {
    let mut it = controller(Conventions::PAGE, &Rc::default());
    it.run([FollowSystem(System { is_dark: true, reduces_motion: true })]);
    it.start_at_link("?text=abc", Some(Rc::new(Disk::default())));
    assert!(it.choices().appearance().background.is_dark() && !it.choices().moves && !it.player().is_playing());
    assert!(!it.choices().for_export(&Default::default()).appearance.background.is_dark());
    assert_eq!((it.watch(), it.link("", false)), ("A".into(), "?text=abc".into()));
}

#[test]
fn the_page_keeps_a_preference_that_it_cannot_read_and_saves_the_others() {
    let disk = disk_with("preferences", r#"{"format": "fingerspell-preferences", "version": 1, "tone": "olive"}"#);
    page("", &disk).choose_that(Setting::Learner, "Ana");
    assert_eq!(page("", &disk).choices().learner, "Ana");
    assert!(disk.read("preferences").unwrap().contains("olive"));
}

#[test]
fn the_loop_is_switched_only_where_it_shows() {
    let mut it = window(Page::Alphabet, &Rc::default());
    it.run([ToggleLoop, TurnTo(Page::Spell)]);
    assert!(!it.player().looping);
    it.run([ToggleLoop]);
    assert!(it.player().looping);
}

#[test]
fn the_pages_fields_state_the_limits_that_are_kept_here() {
    use crate::lesson::{DrillOptions, Records};
    let html = include_str!("../../../assets/web/index.html");
    let range = |range: std::ops::RangeInclusive<usize>| format!(r#"min="{}" max="{}""#, range.start(), range.end());
    let longest = |length: usize| format!(r#"maxlength="{length}""#);
    for (field, limit) in [
        (r#"id="answer""#, longest(Question::LONGEST_ANSWER)),
        (r#"id="learner""#, longest(Records::LONGEST_NAME)),
        (r#"id="move-name""#, longest(Records::LONGEST_NAME)),
        (r#"id="list-title""#, longest(crate::lesson::Assignment::MAX_TITLE)),
        (r#"id="assignee""#, longest(Records::LONGEST_NAME)),
        (r#"id="players""#, range(crate::export::Handout::PLAYERS)),
        (r#"name="class-count""#, range(DrillOptions::COUNTS)),
        (r#"name="count""#, range(DrillOptions::COUNTS)),
        (r#"name="max-length""#, range(DrillOptions::LENGTHS)),
    ] {
        assert!(html.split('<').find(|tag| tag.contains(field)).unwrap().contains(&limit), "{field}");
    }
}
