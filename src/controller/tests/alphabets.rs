//! Choosing an alphabet, and remembering it.

use super::*;
use crate::alphabet::Listing;

fn id(controller: &Controller) -> &str {
    controller.table().id.as_str()
}

#[test]
fn the_picker_names_each_alphabet_in_its_own_language_and_says_what_it_rests_on() {
    let mut it = window(Page::Spell, &Rc::default());
    let names = it.alphabets();
    assert_eq!(names.len(), Listing::all().len());
    assert_eq!((&*names[4].own_name, &*names[4].language), ("Deutsch (DGS)", "de"));
    it.choose_that(Setting::Alphabet, "DGS");
    let standing = it.standing();
    assert!(standing.review.contains("No ") && standing.sources.iter().any(|source| source.contains("fakoo.de")));
    assert_eq!(it.watch(), "HALLO");
    let refusal = it.apply(Set(Setting::Alphabet, "Cargo.toml".into())).unwrap_err();
    assert!(refusal.to_string().contains("lsf") && id(&it) == "dgs", "{refusal}");
}

#[test]
fn the_page_remembers_a_choice_for_its_bare_address_and_every_other_link_means_the_same_to_everyone() {
    let disk = disk_with("preferences", include_str!("../../../tests/fixtures/preferences-v1.json"));
    assert_eq!(id(&page("", &disk)), "asl");
    page("?alphabet=dgs", &disk).choose_that(Setting::Look, "bones");
    assert_eq!(id(&page("", &disk)), "asl");

    page("?alphabet=dgs", &disk).choose_that(Setting::Alphabet, "dgs");
    let returned = page("?fbclid=1", &disk);
    assert!(id(&returned) == "dgs" && returned.link("", false).contains("alphabet=dgs"));
    let assignment = include_str!("../../../tests/fixtures/assignment-link-v1.txt").trim();
    for link in ["?text=hi", "?page=learn", "?drill=names&seed=3", "?alphabet=asl", "?words=cat", assignment] {
        let (mut own, strangers) = (page(link, &disk), page(link, &Rc::default()));
        assert_eq!(id(&own), id(&strangers), "{link}");
        own.remember();
    }
    assert_eq!(id(&page("", &disk)), "dgs");
}

#[test]
fn an_alphabet_that_has_gone_is_passed_over_and_blocks_no_other_setting() {
    let disk = disk_with("preferences", r#"{"format": "fingerspell-preferences", "version": 1, "alphabet": "gone"}"#);
    let it = page("", &disk);
    assert!(id(&it) == "asl" && it.link_faults().is_empty());

    let disk = disk_with("settings.json", r#"{"format": "fingerspell-settings", "version": 1, "alphabet": "gone"}"#);
    let mut it = window(Page::Spell, &disk);
    it.apply(Set(Setting::Alphabet, "dgs".into())).unwrap();
    it.remember().unwrap().unwrap();
    assert_eq!(Preferences::new(disk, Conventions::WINDOW.preferences).alphabet(), Some(AlphabetId::new("dgs")));
}

#[test]
fn each_alphabet_greets_in_its_own_letters_and_a_text_in_another_script_is_offered_its_alphabet() {
    let mut it = window(Page::Spell, &Rc::default());
    for listing in Listing::all() {
        it.choose_that(Setting::Alphabet, &listing.id);
        let track = &it.player().spelling().track;
        assert!(track.steps.len() > 1 && it.suggested_alphabet().is_none(), "{}", listing.id);
        assert!(listing.language.starts_with("en") || track.text != "Hello", "{}", listing.id);
        assert!(it.standing().review.starts_with("No Deaf signer"), "{}", listing.id);
    }
    it.choose_that(Setting::Text, "Ψάρι");
    let suggested = it.suggested_alphabet().unwrap().id;
    it.choose_that(Setting::Alphabet, suggested.as_str());
    assert!(it.watch() == "ΨΑΡΙ" && it.suggested_alphabet().is_none());
}
