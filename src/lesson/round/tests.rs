use super::*;
use crate::alphabet::Alphabet;

fn words(options: DrillOptions, history: &History, chance: u64) -> Vec<String> {
    let table = Alphabet::asl().table;
    let mut round = Round::new(options, None, &table, history, &[], chance).unwrap();
    while round.next(true, &table, history) {}
    round.done.into_iter().map(|(entry, _)| entry.text).collect()
}

fn takes_k_for_v() -> History {
    let attempt = Attempt {
        alphabet_id: Alphabet::asl().table.id.clone(),
        mistakes: vec![["K".into(), "V".into()]],
        ..Attempt::default()
    };
    History { attempts: vec![attempt; 4], ..History::default() }
}

#[test]
fn a_seed_gives_everyone_the_same_test() {
    let options = DrillOptions { seed: Some(7), ..DrillOptions::default() };
    assert_eq!(words(options, &History::default(), 1), words(options, &takes_k_for_v(), 2));
    assert_ne!(
        words(options, &History::default(), 1),
        words(DrillOptions { seed: Some(8), ..options }, &History::default(), 1)
    );
}

#[test]
fn confused_letters_come_back_more_often() {
    let with_k = |history| {
        words(DrillOptions { count: 100, ..DrillOptions::default() }, &history, 1)
            .iter()
            .filter(|word| word.contains('k'))
            .count()
    };
    assert!(with_k(takes_k_for_v()) > 3 * with_k(History::default()));
}

#[test]
fn each_drill_keeps_to_its_kind_and_its_length() {
    let options = |kind| DrillOptions { kind, longest: 4, count: 40, ..DrillOptions::default() };
    assert!(
        words(options(DrillKind::Digits), &History::default(), 1)
            .iter()
            .all(|word| word.len() <= 4 && word.parse::<u32>().is_ok())
    );
    assert!(
        words(options(DrillKind::Names), &History::default(), 1)
            .iter()
            .all(|word| word.starts_with(char::is_uppercase))
    );
    let pairs: Vec<String> =
        crate::lesson::kind::look_alike_pairs(&Alphabet::asl().table).into_iter().map(|entry| entry.text).collect();
    assert!(["mice", "nice"].iter().all(|word| pairs.contains(&word.to_string())) && !pairs.contains(&"yellow".into()));
    let french = Alphabet::open("lsf", crate::rig::Rig::built_in()).unwrap();
    assert!(Round::new(options(DrillKind::Digits), None, &french.table, &History::default(), &[], 1).is_err());
}

#[test]
fn the_speed_adapts_or_stays() {
    let table = Alphabet::asl().table;
    for (adapts, expected) in [(true, [2.16, 2.16, 1.84]), (false, [2.0; 3])] {
        let mut round = Round::new(
            DrillOptions { speed: 2.0, adapts, ..DrillOptions::default() },
            None,
            &table,
            &History::default(),
            &[],
            1,
        )
        .unwrap();
        let speeds = [(true, 0), (true, 2), (false, 0)].map(|(right, replays)| {
            (round.adapt(&Attempt { right, replays, ..Attempt::default() }), round.options.speed).1
        });
        assert_eq!(speeds, expected);
    }
}
