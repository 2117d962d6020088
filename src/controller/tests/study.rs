use super::*;

#[test]
fn a_sign_is_chosen_by_name_by_key_or_by_stepping_and_a_moving_one_has_its_arrow() {
    let mut it = window(Page::Alphabet, &Rc::default());
    let mut shown = |command| {
        it.run([command]);
        (it.watch(), it.arrow(&it.lens([300; 2])).is_some())
    };
    let made = [ShowSign("i".into()), Next, TypeSign("é".into()), Previous, Proceed].map(&mut shown);
    assert_eq!(
        made,
        [("I", false), ("J", true), ("E", false), ("D", false), ("D", false)].map(|(sign, arrow)| (sign.into(), arrow))
    );
    for missing in [ShowSign("#12".into()), TypeSign("%".into())] {
        assert!(it.apply(missing).is_err());
    }
    it.run([OpenGroup(Some(0)), Previous]);
    assert_eq!(it.study().group, Some(it.table().teaching.look_alikes.len() - 1));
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

#[test]
fn keys_in_a_row_reach_a_sign_of_several_letters_and_a_symbol_is_one_key() {
    for (link, keys, signs) in [("?sign=a&alphabet=dgs", "schü", "S C SCH Ü"), ("?sign=a", "zz@.", "Z ZZ @ .")] {
        let mut it = page(link, &Rc::default());
        let shown = |key: char| {
            it.run([TypeSign(key.into())]);
            it.table().name_of(it.study().sign().unwrap())
        };
        assert_eq!(keys.chars().map(shown).collect::<Vec<_>>().join(" "), signs);
    }
}

#[test]
fn every_german_letter_that_is_made_from_another_has_look_alikes() {
    let table = Arc::clone(page("?alphabet=dgs", &Rc::default()).table());
    for label in ["Ä", "Ö", "Ü", "ß", "I", "J", "Y"] {
        assert!(
            table.teaching.look_alikes.iter().any(|group| group.signs.contains(&table.named(label).unwrap())),
            "{label}"
        );
    }
}

#[test]
fn next_and_previous_go_one_letter_from_the_one_that_is_lit_and_light_no_other() {
    let mut it = page("?text=Blyth", &Rc::default());
    let lit = |it: &Controller| it.player().spelling().track.lit_at(it.player().caption_time());
    for (place, command) in (8..72).zip([Next, Previous].into_iter().cycle()) {
        it.run([Seek(f64::from(place) / 100.0)]);
        let wanted = lit(&it).map(|lit| if command == Next { (lit + 1).min(4) } else { lit.saturating_sub(1) });
        it.run([command]);
        for frame in 0..30 {
            assert_eq!(lit(&it), wanted, "from {place}%");
            it.advance(f64::from(frame) / 50.0);
        }
        assert!(!it.player().is_playing());
    }
}

#[test]
fn with_reduced_motion_coming_back_to_spell_plays_nothing() {
    let mut it = page("?text=abc", &Rc::default());
    it.run([
        FollowSystem(crate::controller::choices::System { is_dark: false, reduces_motion: true }),
        TurnTo(Page::Alphabet),
        TurnTo(Page::Spell),
    ]);
    assert!(!it.player().is_playing());
}

#[test]
fn an_embedded_hand_shows_a_sign_or_says_why_it_has_nothing_to_spell() {
    for (link, made, fault) in
        [("?sign=M", "M", ""), ("?text=%25", "", "nothing to spell: no sign"), ("?page=learn", "", "nothing to spell")]
    {
        let mut it = controller(Conventions::PAGE, &Rc::default());
        it.start_at_link(link, None);
        assert_eq!(it.watch(), made);
        assert!(it.link_faults().concat().contains(fault) && it.link_faults().is_empty() == fault.is_empty(), "{link}");
    }
}
