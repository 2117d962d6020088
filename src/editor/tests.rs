//! Edits, undo, saving and recovery.

use std::fs;

use glam::Vec3;
use serde_json::{Value, json};

use super::*;
use crate::alphabet::{Contact, Site};
use crate::animation::Words;
use crate::figure::{Anchor, Local};
use crate::rig::Digit;

fn signs(label: &str) -> SignWork {
    let mut work = SignWork::open("asl".as_ref(), &Rig::built_in().into()).unwrap();
    work.turn_to(work.alphabet.table.labelled(label), 0);
    work
}

fn clips(file: &str) -> ClipWork {
    let opened =
        Work::open(&[format!("assets/examples/{file}").into()], &Rig::built_in().into(), &AssetOverrides::default());
    let Ok(Work::Clips(work)) = opened else { panic!("{file} is no clip") };
    *work
}

fn joint(poser: &dyn Poser, name: &str) -> usize {
    poser.figure().joint_named(name).unwrap()
}

fn place(poser: &dyn Poser, name: &str) -> Vec3 {
    poser.figure().pivot(poser.pose(), joint(poser, name))
}

fn nudge(poser: &mut dyn Poser, name: &str, by: [f32; 3]) {
    poser.drag(joint(poser, name), place(poser, name) + Vec3::from(by));
}

fn turn(poser: &mut dyn Poser, name: &str, by: [f32; 3]) {
    let local = poser.pose()[joint(poser, name)];
    poser.set_local(joint(poser, name), Local { angles: local.angles + Vec3::from(by), ..local });
}

#[test]
fn a_drag_changes_only_its_own_rules_and_the_signs_that_are_like_it() {
    let mut work = signs("I");
    let (before, tip, usual) = (work.whole(), place(&work, "little_tip"), work.alphabet.clone());
    assert_eq!(before, serde_json::from_str::<Value>(include_str!("../../poses/asl.json")).unwrap());
    nudge(&mut work, "little_tip", [0.0, -0.015, 0.025]);
    assert!((place(&work, "little_tip") - tip).distance(Vec3::new(0.0, -0.015, 0.025)) < 0.0005);
    let mut after = work.whole();
    for name in ["little_mcp", "little_pip", "little_dip"] {
        after["signs"]["I"]["joints"][name] = before["signs"]["I"]["joints"][name].clone();
    }
    after["signs"]["I"]["joints"].as_object_mut().unwrap().retain(|_, rule| !rule.is_null());
    assert_eq!(after, before);
    let changed = usual
        .table
        .ids()
        .filter(|&sign| work.alphabet.form(Some(sign)).active.keys != usual.form(Some(sign)).active.keys);
    assert_eq!(changed.map(|sign| usual.table[sign].label.as_str()).collect::<Vec<_>>(), ["I", "J"]);
}

#[test]
fn a_released_copy_is_saved_as_the_newest_version_with_its_id_and_rig() {
    let mut work = SignWork::open("tests/fixtures/asl-v1.json".as_ref(), &Rig::built_in().into()).unwrap();
    assert!(!work.is_unsaved());
    work.set_on_table("name", "Our school's").unwrap();
    let whole = work.whole();
    assert_eq!([&whole["version"], &whole["id"], &whole["rig"]], [&json!(3), &json!("asl"), &json!("hand")]);
}

#[test]
fn a_sign_made_of_named_parts_is_edited_as_it_is_shown_and_no_other_changes() {
    let mut work = SignWork::open("dgs".as_ref(), &Rig::built_in().into()).unwrap();
    let before = work.whole();
    work.turn_to(work.alphabet.table.labelled("Ü"), 1);
    let tip = place(&work, "little_tip");
    turn(&mut work, "index_pip", [20.0, 0.0, 0.0]);
    let bent = place(&work, "index_tip");
    work.turn_to(work.alphabet.table.labelled("Ü"), 1);
    assert!(place(&work, "little_tip").distance(tip) < 1e-4 && place(&work, "index_tip").distance(bent) < 1e-4);
    let bends =
        work.gesture().keys.iter().map(|key| key.angles(&work.alphabet.rig, crate::rig::Role::Mid(Digit::Index)).0[0]);
    assert!(bends.map(|bend| bend > 15.0).eq([false, true, false, false]));
    assert_eq!(work.whole()["signs"]["Ä"], before["signs"]["Ä"]);
    assert_eq!(work.alphabet.table.own_note().unwrap(), "The teacher's own way: Ü");
}

#[test]
fn a_table_that_is_edited_on_another_rig_names_it_and_spells_as_it_was_shown() {
    let folder = tempfile::tempdir().unwrap();
    let (rig_file, saved) = (folder.path().join("long.x3d"), folder.path().join("tables/mine.json"));
    fs::write(&rig_file, crate::alphabet::tests::long_thumbed()).unwrap();
    fs::create_dir(folder.path().join("tables")).unwrap();
    let rig = Arc::new(Rig::open(&rig_file).unwrap());
    let mut work = SignWork::open("asl".as_ref(), &rig).unwrap();
    work.save(&saved).unwrap();
    assert!(fs::read_to_string(&saved).unwrap().contains(r#""rig": { "hand": "../long.x3d" }"#));

    let f = work.alphabet.table.labelled("F");
    let tips = |alphabet: &Alphabet| alphabet.form(f).active.first().landmarks(&rig);
    let [fitted, reopened] = ["asl".as_ref(), saved.as_path()].map(|table| Alphabet::open(table, rig.clone()).unwrap());
    assert_eq!([tips(&reopened), tips(&SignWork::open(&saved, &rig).unwrap().alphabet)], [tips(&work.alphabet); 2]);
    assert!(tips(&fitted).iter().zip(tips(&reopened)).all(|(a, b)| a.distance(b) < 1e-4));
}

#[test]
fn a_fingertip_anchored_to_the_world_stays_while_the_wrist_bends() {
    let mut work = signs("C");
    let before = ["index_tip", "ring_tip"].map(|name| place(&work, name));
    work.anchor(joint(&work, "index_tip"), Some(Anchor::World));
    turn(&mut work, "wrist", [6.0, 0.0, 0.0]);
    assert!(
        place(&work, "index_tip").distance(before[0]) < 0.0005 && place(&work, "ring_tip").distance(before[1]) > 0.01
    );
}

#[test]
fn a_new_sign_gets_keys_and_contacts_and_spells() {
    let mut work = signs("L");
    work.add_sign("ñ").unwrap();
    assert!(work.add_sign("Ñ").is_err() && work.add_sign("a b").is_err());
    work.set_contacts(
        [crate::rig::HandRole::Active; 2],
        &[Contact([Site::Tip(Digit::Thumb), Site::Tip(Digit::Index)])],
    )
    .unwrap();
    assert!(work.alphabet.faults_of(work.focus.0)[0].cause().starts_with("thumb_tip does not touch index_tip"));
    work.close_contacts();
    assert_eq!(work.alphabet.faults_of(work.focus.0), []);

    work.add_key().unwrap();
    nudge(&mut work, "elbow", [-0.03, 0.0, 0.0]);
    turn(&mut work, "index_mcp", [-20.0, 0.0, 0.0]);
    let second = work.gesture().keys[1].clone();
    assert!((second.shift.x + 0.03).abs() < 1e-5 && second.rotations != work.gesture().first().rotations);
    work.share_handshape().unwrap();
    assert_eq!(second.rotations, work.gesture().first().rotations);
    work.move_key(0).unwrap();
    work.turn_to(work.focus.0, 1);
    work.remove_key().unwrap();
    assert_eq!(work.gesture().keys, [second]);

    let alphabet = Alphabet::from_json(work.text().as_bytes(), "mine", Rig::built_in()).unwrap();
    let clip = crate::Speller::new(alphabet).spell("año", &crate::Style::default()).unwrap();
    assert!(clip.signs().map(|sign| sign.label).eq(["A", "Ñ", "O"]));
}

#[test]
fn a_sign_leaves_its_lessons_but_not_a_sign_that_is_like_it() {
    let mut work = signs("T");
    work.remove_sign().unwrap();
    assert!(work.faults.is_empty() && !work.alphabet.labels().any(|label| label == "T"));
    let mut work = signs("I");
    assert!(work.remove_sign().unwrap_err().to_string().contains("signs.J.like") && !work.is_unsaved());
}

#[test]
fn posing_sets_keys_and_a_control_pose_bends_the_path() {
    let mut work = clips("robot-arm.x3d");
    work.snap(40.0);
    nudge(&mut work, "ball", [0.2, 0.0, 0.0]);
    work.shows_control = true;
    work.snap(10.0);
    nudge(&mut work, "ball", [0.0, 0.3, 0.0]);
    work.shows_control = false;
    assert_eq!(work.chosen().tracks()[0].keys[0].path, animation::Path::Parabolic);
    work.change(|animation| animation.strips[0].frames = 100).unwrap();
    for (frame, expected) in [(0.0, [0.42, 0.035]), (40.0, [0.52, 0.335]), (80.0, [0.62, 0.035])] {
        work.snap(frame);
        assert!(
            place(&work, "ball").truncate().abs_diff_eq(expected.into(), 1e-4),
            "{frame}: {}",
            place(&work, "ball")
        );
    }
    // A part that is first keyed between two key poses changes neither.
    work.snap(20.0);
    turn(&mut work, "turret", [0.0, 30.0, 0.0]);
    let frames =
        |work: &ClipWork| work.chosen().key_times().into_iter().map(|at| (100.0 * at).round()).collect::<Vec<_>>();
    assert_eq!(
        work.chosen().tracks()[0].keys.iter().map(|key| key.value.angles.y).collect::<Vec<_>>(),
        [0.0, 30.0, 0.0]
    );
    work.move_key(None, 95.0, false);
    assert_eq!(frames(&work), [0.0, 79.0, 80.0]);
    work.move_key(None, 40.0, true);
    assert_eq!(frames(&work), [0.0, 40.0, 43.0]);
    work.remove_key(None);
    assert_eq!(frames(&work), [0.0, 43.0]);
}

#[test]
fn an_anchor_can_change_and_go_with_nothing_jumping() {
    let mut work = clips("spider-walk.json");
    work.snap(37.0);
    let (foot, before) = (joint(&work, "front_left_foot"), place(&work, "front_left_foot"));
    for anchor in [Some(Anchor::Body), Some(Anchor::Tether(joint(&work, "head"))), Some(Anchor::World), None] {
        work.anchor(foot, anchor);
        assert_eq!(work.hold_on(foot).map(|hold| hold.anchor), anchor);
        assert!(place(&work, "front_left_foot").distance(before) < 1e-4, "{anchor:?}");
    }
}

#[test]
fn posing_a_word_begins_a_layer() {
    let mut work = clips("name-and-wave.json");
    work.snap(20.0);
    let before = work.pose()[0].angles.x;
    turn(&mut work, "elbow", [10.0, 0.0, 0.0]);
    assert!(work.chosen().is_layer && work.frame == 20.0 && (work.pose()[0].angles.x - before - 10.0).abs() < 1e-3);
}

/// Does random `edits`, then checks that undo and redo pass through every state, and that each would save and open.
fn retrace<W: Poser>(mut work: W, edit: impl Fn(&mut W, u8, f64), reopen: impl Fn(&Value)) {
    let (mut random, state) = (fastrand::Rng::with_seed(5), |work: &W| (work.whole(), work.hidden().clone()));
    let mut states = vec![state(&work)];
    for _ in 0..150 {
        let (joint, by) =
            (random.usize(..work.figure().joints.len()), Vec3::from_array([(); 3].map(|()| random.f32() - 0.5)));
        let (local, other) = (work.pose()[joint], random.usize(..work.figure().joints.len()));
        match random.u8(..16) {
            0 | 1 => work.drag(joint, work.figure().pivot(work.pose(), joint) + 0.1 * by),
            2 | 3 => work.set_local(joint, Local { angles: local.angles + 90.0 * by, ..local }),
            4 => work.anchor(
                joint,
                [None, Some(Anchor::Body), Some(Anchor::World), Some(Anchor::Tether(other))][random.usize(..4)],
            ),
            5 => work.hide([work.figure().joints[joint].node].into()),
            other => edit(&mut work, other, random.f64()),
        }
        work.settle();
        states.push(state(&work));
        reopen(&work.whole());
    }
    states.dedup();
    for back in [true, false] {
        let mut passed = vec![state(&work)];
        while if back { work.can_undo() } else { work.can_redo() } {
            if back {
                work.undo()
            } else {
                work.redo()
            }
            passed.push(state(&work));
        }
        passed.dedup();
        back.then(|| passed.reverse());
        assert!(passed == states, "{} states, not {}", passed.len(), states.len());
        assert!(states.len() > 40);
        assert_eq!(work.is_unsaved(), !back);
    }
}

#[test]
fn undo_and_redo_cover_every_edit_of_signs() {
    let edit = |work: &mut SignWork, which, share: f64| {
        _ = match which {
            6 => work.add_key(),
            7 => work.remove_key(),
            8 => work.move_key(0),
            9 => work.share_handshape(),
            10 => work.add_sign(&format!("x{}", (share * 99.0) as u8)),
            11 => work.remove_sign(),
            12 => work.set("description", json!(share.to_string())),
            _ => {
                return work.turn_to(
                    ((share * 40.0) as usize).checked_sub(1).and_then(|at| work.alphabet.table.ids().nth(at)),
                    1,
                );
            }
        }
    };
    let rig = Arc::new(Rig::built_in());
    retrace(signs("A"), edit, |document| {
        drop(Alphabet::from_json(document.to_string().as_bytes(), "a", rig.clone()).unwrap())
    });
}

#[test]
fn undo_and_redo_cover_every_edit_of_clips() {
    let edit = |work: &mut ClipWork, which, share: f64| match which {
        6 => work.set_key(0),
        7 => work.remove_key(None),
        8 => work.move_key(None, work.span().frame(share), share < 0.5),
        9 => _ = work.add_keyed(share < 0.5),
        10 => _ = work.add_words(Words { text: "a".into(), speed: 4.0, manner: crate::Manner::Auto, neutral: true }),
        11 => _ = work.change(|animation| animation.strips[0].frames = 1 + (share * 80.0) as u32),
        12 => work.skip(share < 0.5),
        _ => {
            work.shows_control = which == 13;
            work.snap(share * work.sampler.last_frame());
        }
    };
    for file in ["name-and-wave.json", "robot-arm.json"] {
        let assets = clips(file).sampler.assets.clone();
        let reopen = |document: &Value| {
            drop(
                animation::read(
                    document.to_string().as_bytes(),
                    file.as_ref(),
                    Some(assets.clone()),
                    &AssetOverrides::default(),
                )
                .unwrap(),
            )
        };
        retrace(clips(file), edit, reopen);
    }
}

#[test]
fn a_saved_clip_finds_its_rig_and_a_file_that_changed_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut work) = (folder.path().join("walk.json"), clips("spider-walk.json"));
    work.save(&path).unwrap();
    assert_eq!(
        ClipWork::open(std::slice::from_ref(&path), &AssetOverrides::default()).unwrap().animation(),
        work.animation()
    );
    assert_eq!(work.location().safe_path(), Some(path.as_path()));
    fs::write(&path, "someone else's").unwrap();
    assert_eq!(work.location().safe_path(), None);
    assert!(work.save(&folder.path().join("spider.x3d")).is_err());
}

#[test]
fn unsaved_work_is_found_once_its_window_is_gone() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Arc::new(Rig::built_in()));
    let (mut ours, theirs) = (Recovery::new(folder.path()), Recovery::new(folder.path()));
    let (mut table, mut walk) = (signs("B"), clips("spider-walk.json"));
    turn(&mut table, "wrist", [20.0, 0.0, 0.0]);
    turn(&mut walk, "head", [20.0, 0.0, 0.0]);
    ours.keep(&table, &walk).unwrap();
    assert!(theirs.leftovers().is_empty());
    drop(ours);
    let leftover = theirs.leftovers().pop().unwrap();
    let [Work::Signs(signs), Work::Clips(clips)] = &leftover.open(&rig).unwrap()[..] else { panic!("both are kept") };
    assert!(
        signs.whole() == table.whole() && clips.whole() == walk.whole() && signs.is_unsaved() && clips.is_unsaved()
    );
    leftover.discard();
    assert_eq!(fs::read_dir(folder.path().join("unsaved")).unwrap().count(), 0);

    fs::copy("tests/fixtures/recovery-v1.json", folder.path().join("unsaved/old.json")).unwrap();
    assert_eq!(theirs.leftovers()[0].open(&rig).unwrap().len(), 2);
}

#[test]
fn a_chosen_variant_becomes_the_signs_own_form_once_it_is_edited() {
    let mut table: serde_json::Value = serde_json::from_str(include_str!("../../poses/asl.json")).unwrap();
    table["chosen"] = serde_json::json!({ "e": "open" });
    let mut signs = SignWork::recovered(&table, None, &crate::Rig::built_in().into()).unwrap();
    signs.turn_to(signs.alphabet.table.labelled("E"), 0);
    let before = signs.gesture().keys.clone();
    signs.set("mistake", "None.".into()).unwrap();
    assert!(signs.gesture().keys == before && signs.sign().contacts.is_empty() && signs.faults.is_empty());
    assert_eq!(signs.whole()["chosen"], serde_json::json!({}));
}

#[test]
fn either_hand_is_posed_and_a_contact_between_them_is_stated_made_and_saved() {
    use crate::rig::HandRole;
    let mut work = SignWork::open("nzsl".as_ref(), &Rig::built_in().into()).unwrap();
    work.turn_to(work.alphabet.table.labelled("O"), 0);
    let before = work.whole();
    work.take_hand(HandRole::Base);
    turn(&mut work, "ring_mcp", [-12.0, 0.0, 0.0]);
    let mut after = work.whole();
    assert!(after["signs"]["O"]["base"]["joints"]["ring_mcp"].is_object() && work.broken_contacts().len() == 1);
    after["signs"]["O"]["base"] = before["signs"]["O"]["base"].clone();
    assert_eq!(after, before);
    work.bring_together().unwrap();
    assert_eq!(work.alphabet.faults_of(work.focus.0), []);

    let mut work = signs("1");
    work.add_base().unwrap();
    let tips = Contact([Site::Tip(Digit::Index); 2]);
    work.set_contacts(SignWork::BETWEEN, &[tips]).unwrap();
    assert_eq!((work.role, work.broken_contacts()), (HandRole::Base, vec![(SignWork::BETWEEN, tips)]));
    work.bring_together().unwrap();
    assert_eq!(work.alphabet.faults_of(work.focus.0), []);
    let saved = crate::Alphabet::from_json(work.text().as_bytes(), "t", Rig::built_in()).unwrap();
    let clip = crate::Speller::new(saved).spell("1", &Default::default()).unwrap();
    let held = clip.signs().next().unwrap().hold[0];
    assert!(Vec3::from(clip.landmarks(held)[8]).distance(clip.other_landmarks(held).unwrap()[8].into()) < 0.025);
    work.remove_base().unwrap();
    assert_eq!((work.role, work.whole()["signs"]["1"].get("between")), (HandRole::Active, None));
}
