use super::*;

const ASL: &str = include_str!("../../../poses/asl.json");

/// The hand as it holds a sign.
fn held(it: &Controller, name: &str) -> crate::motion::SignerPose {
    it.speller().isolated(&[it.table().named(name).unwrap()], crate::Hand::Right, 0).portrait(0)
}

fn corrected(change: impl FnOnce(&mut serde_json::Value)) -> Vec<u8> {
    let mut table = serde_json::from_str(ASL).unwrap();
    change(&mut table);
    table.to_string().into()
}

#[test]
fn a_chosen_variant_is_remembered_marked_and_carried_by_links_and_changes_no_other_sign() {
    let (disk, usual) = (Rc::<Disk>::default(), page("", &Rc::default()));
    let mut it = page("?page=teach", &disk);
    assert!(it.apply(ChooseWay("E".into(), Some("nonsense".into()))).is_err() && it.own_signs().is_none());
    it.run([ChooseWay("O".into(), Some("closed".into())), NameTeacher("Ms Rivera".into()), TurnTo(Page::Spell)]);
    let (link, learners) = (it.link("", false), Rc::<Disk>::default());
    for it in [it, page("?text=hi", &disk), page(&link, &learners)] {
        assert_eq!(
            [held(&it, "O"), held(&it, "O/usual"), held(&it, "0")],
            ["O/closed", "O", "0"].map(|name| held(&usual, name))
        );
        assert!(it.view_name().iter().all(|name| name.ends_with("\nMs Rivera's way: O")));
        let ways = it.ways().pop().unwrap().forms;
        assert!(
            ways.iter().map(|way| (way.variant.as_deref(), way.is_chosen)).eq([(None, false), (Some("closed"), true)])
        );
    }
    assert!(link.len() < 200 && learners.list("signs").is_empty());

    let mut it = page("?page=teach", &disk);
    it.run([ChooseWay("O".into(), None), NameTeacher(String::new())]);
    assert!(it.table().own_note().is_none() && disk.list("signs").is_empty());
}

#[test]
fn a_table_from_the_editor_travels_as_its_changes_and_its_faults_are_named() {
    let mut it = page("?page=teach", &Rc::default());
    let table = corrected(|table| {
        table["signs"]["E"]["joints"]["index_mcp"]["flex"] = 5.into();
        table["symbols"].as_object_mut().unwrap().shift_remove("@");
    });
    assert!(it.open_table(&table, "mine.json").unwrap()[0].starts_with("E: index_tip does not touch thumb"));
    let link = it.link("", false);
    let other = page(&link, &Rc::default());
    assert_eq!(
        (held(&other, "E"), other.table().own_note().unwrap()),
        (held(&it, "E"), "The teacher's own way: E".into())
    );
    assert!(link.len() < 1500 && other.table().named("@").is_none() && other.are_signs_from_link());
    let broken = corrected(|table| table["signs"]["A"]["joints"]["thumb"] = serde_json::json!({}));
    assert!(it.open_table(&broken, "mine.json").unwrap_err().to_string().starts_with("mine.json: signs.A"));
    assert_eq!(it.link("", false), link);
}

#[test]
fn a_table_with_an_id_of_its_own_is_another_alphabet() {
    let disk = Rc::<Disk>::default();
    let mut it = page("?page=teach", &disk);
    it.open_table(
        &corrected(|table| (table["id"], table["name"]) = ("ours".into(), "Our school's".into())),
        "ours.json",
    )
    .unwrap();
    let (other, mut later) = (page(&it.link("", false), &Rc::default()), page("", &disk));
    later.choose_that(Setting::Alphabet, "ours");
    assert!(
        [&other, &later].iter().all(|it| it.view_name()[0].ends_with("Our school's") && it.link_faults().is_empty())
    );
    later.run([DropSigns]);
    assert!(later.table().id.as_str() == "asl" && disk.list("signs").is_empty());
}

#[test]
fn stored_signs_are_never_lost_to_a_link_or_to_damage_and_stay_out_of_an_assignment() {
    let (mut other, stored) =
        (page("?page=teach", &Rc::default()), include_str!("../../../tests/fixtures/own-signs-v1.json"));
    other.run([TypeList("bed".into()), List(ListCommand::Title("Week".into()))]);
    let disk = disk_with("signs/asl.json", stored);
    assert_eq!(page(&other.assignment_link("").unwrap(), &disk).table().own_note(), None);

    other.run([ChooseWay("M".into(), Some("open".into()))]);
    let mut it = page(&other.link("", false), &disk);
    assert_eq!(it.table().own_note().unwrap(), "The teacher's own way: M");
    it.run([DropSigns]);
    assert_eq!(
        (it.table().own_note().unwrap(), disk.read("signs/asl.json").unwrap()),
        ("Ms Rivera's way: E".into(), stored.into())
    );

    let disk = disk_with("signs/asl.json", &stored[..40]);
    let mut it = page("?page=teach", &disk);
    assert!(
        it.link_faults()[0].contains("not in use") && it.apply(ChooseWay("M".into(), Some("open".into()))).is_err()
    );
    assert_eq!(disk.read("signs/asl.json").unwrap(), stored[..40]);
}
