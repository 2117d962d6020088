use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::lesson::course::{Mastery, Step};

const DAY: u64 = 86_400;

impl Controller {
    fn step(&self) -> Option<Step> {
        self.lesson.as_ref()?.step().cloned()
    }

    /// By typing it or by picking it, as the question wants.
    fn give(&mut self, answer: &str) {
        match self.shown().choices.iter().position(|choice| choice.text == answer) {
            Some(choice) => self.run([Pick(choice)]),
            None => self.run([TypeAnswer(answer.into()), Proceed]),
        }
    }

    /// Goes on, answering rightly, until a step is `wanted` or the lesson is over. Returns the steps that it passed.
    pub(super) fn go_until(&mut self, wanted: impl Fn(&Step) -> bool) -> Vec<Step> {
        let mut passed = Vec::new();
        while let Some(step) = self.step().filter(|step| !wanted(step)) {
            if let Step::Ask(ask) = &step {
                self.give(&ask.word);
            }
            self.run([Proceed]);
            passed.push(step);
        }
        passed
    }
}

fn beginner(name: &str, family: &str, disk: &Rc<Disk>) -> Controller {
    let mut it = window(Page::Course, disk);
    it.run([BeginCourse(name.into(), family.into())]);
    it
}

/// Knows a letter only once it has been met, and forgets at a set rate.
struct Simulated {
    /// The chance of reading each label.
    recall: BTreeMap<String, f64>,
    /// Letters that never come easily.
    weak: [&'static str; 3],
    /// How often each label has been asked.
    asked: BTreeMap<String, usize>,
    random: fastrand::Rng,
}

impl Simulated {
    /// The share of their recall that a night takes.
    const FORGETS: f64 = 0.06;

    fn study(&mut self, label: &str) {
        let best = if self.weak.contains(&label) { 0.6 } else { 0.995 };
        let recall = self.recall.entry(label.into()).or_insert(0.6);
        *recall += 0.5 * (best - *recall);
    }

    fn do_lesson(&mut self, it: &mut Controller) {
        it.run([Proceed]);
        while let Some(step) = it.step() {
            match step {
                Step::Meet(label) => self.study(&label),
                Step::Ask(ask) => {
                    let labels = |text: &str| {
                        let entry = crate::lesson::Entry::new(text, it.table(), Default::default()).unwrap();
                        Vec::from_iter(entry.signs.iter().map(|&sign| it.table()[sign].label.clone()))
                    };
                    let (word, offered) =
                        (labels(&ask.word), Vec::from_iter(ask.choices.iter().flat_map(|text| labels(text))));
                    assert!(
                        word.iter().chain(&offered).all(|label| self.recall.contains_key(label)),
                        "{ask:?} is not taught"
                    );
                    while !it.question().unwrap().is_revealed {
                        let read = self.read(&word);
                        let open = it.shown().choices.into_iter().filter(|choice| choice.is_right.is_none());
                        let pick = open
                            .map(|choice| choice.text)
                            .max_by_key(|text| (*text == ask.word) == (read == word.concat()));
                        it.give(&pick.unwrap_or(read));
                    }
                    for label in word {
                        self.study(&label);
                        *self.asked.entry(label).or_default() += 1;
                    }
                }
                Step::Note(_) => {}
            }
            it.run([Proceed]);
        }
        it.run([LeaveLesson]);
    }

    fn read(&mut self, word: &[String]) -> String {
        let read = |label: &'_ String| match self.random.f64() < self.recall[label] {
            true => label.clone(),
            false => if label == "X" { "Q" } else { "X" }.into(),
        };
        word.iter().map(read).collect()
    }

    /// Three steps a day, with a restart before each, until the course is done. Returns the titles of the steps.
    fn take_course(conventions: Conventions, alphabet: &str, weak: [&'static str; 3]) -> (Self, Vec<String>) {
        let (disk, mut titles) = (Rc::<Disk>::default(), Vec::new());
        let mut learner =
            Self { recall: BTreeMap::new(), weak, asked: BTreeMap::new(), random: fastrand::Rng::with_seed(3) };
        let speller = Speller::new(Alphabet::open(alphabet, crate::rig::Rig::built_in()).unwrap());
        for step in 0..300 {
            NOW_IS.set(NOW + step / 3 * DAY + step % 3 * 600);
            learner.recall.values_mut().filter(|_| step % 3 == 0).for_each(|recall| *recall *= 1.0 - Self::FORGETS);
            let mut it = controller(conventions, &disk);
            it.use_speller(speller.clone());
            it.start(Page::Course);
            (step == 0).then(|| it.run([BeginCourse("Maya".into(), "Tom, Rose".into()), LeaveLesson]));
            let path = it.path().unwrap();
            if path.done == path.lessons.len() {
                assert_eq!(
                    (path.greeting.as_str(), learner.recall.len()),
                    ("You finished the course!", it.table().letters().count())
                );
                assert!(
                    path.signs.iter().filter(|(_, stage)| *stage == Mastery::Mastered).count() > path.signs.len() / 2
                );
                return (learner, titles);
            }
            titles.push(path.next[0].clone());
            learner.do_lesson(&mut it);
        }
        panic!("the course never ends: {titles:?}");
    }
}

#[test]
fn a_forgetful_learner_finishes_across_restarts_is_asked_only_what_was_taught_and_sees_weak_letters_more() {
    // Each set is weak in one learner and not in the other, since some letters are in more words than others.
    let sets = [["K", "P", "D"], ["B", "F", "G"]];
    let [(first, titles), (second, _)] = [(Conventions::WINDOW, sets[0]), (Conventions::PAGE, sets[1])]
        .map(|(front, weak)| Simulated::take_course(front, "asl", weak));
    let share = |learner: &Simulated, set: [&str; 3]| {
        set.map(|label| learner.asked[label]).iter().sum::<usize>() as f64
            / learner.asked.values().sum::<usize>() as f64
    };
    let ratios = [share(&first, sets[0]) / share(&second, sets[0]), share(&second, sets[1]) / share(&first, sets[1])];
    println!("{} steps; weak letters are asked {ratios:.2?} times as often", titles.len());
    assert!(ratios.iter().all(|&ratio| ratio > 1.3), "{ratios:?}");
    assert_eq!(titles[..2], ["Your name", "Your family"]);
    assert!(titles.contains(&"Today's review".into()) && titles.last().unwrap() == "5 letters a second, new signers");
}

#[test]
fn the_german_course_can_be_finished_too() {
    let (learner, titles) = Simulated::take_course(Conventions::PAGE, "dgs", ["Ä", "SCH", "ß"]);
    assert!(learner.asked["SCH"] > 5 && titles.contains(&"Tell apart U Ü".into()));
}

#[test]
fn a_lesson_meets_its_letters_then_asks_by_choice_then_typed_then_in_the_name_and_in_words() {
    let disk = Rc::default();
    let mut it = beginner("Sam Lee", "", &disk);
    assert_eq!((it.watch().as_str(), it.choices().learner.as_str()), ("SAM", "Sam Lee"));
    let kind = |step: &Step| match step {
        Step::Note(_) => 'n',
        Step::Meet(_) => 'm',
        Step::Ask(ask) if !ask.is_typed => 'c',
        Step::Ask(ask) => {
            [('t', ask.word.len() == 1), ('N', ask.word == "Sam")].iter().find(|kind| kind.1).map_or('w', |kind| kind.0)
        }
    };
    assert_eq!(it.go_until(|_| false).iter().map(kind).collect::<String>(), "nmmmccctttnNw");
    let shown = it.shown();
    assert_eq!(
        (shown.verdict.unwrap().text.as_str(), shown.next_step.unwrap().as_str()),
        ("Lesson complete!", "Next: Letters B, L, O, E")
    );
    let path = window(Page::Course, &disk).path().unwrap();
    assert_eq!((path.done, path.next[0].as_str(), path.lessons[2].is_open), (1, "Letters B, L, O, E", false));
    assert!(it.apply(OpenLesson(2)).is_err());
}

#[test]
fn a_hint_does_not_give_the_one_letter_that_was_missed() {
    let mut it = beginner("Mia", "", &Rc::default());
    it.go_until(|step| matches!(step, Step::Ask(ask) if ask.word == "Mia"));
    it.give("nia");
    assert_eq!(it.shown().hint.unwrap(), "_ I A");
}

#[test]
fn a_miss_has_a_hint_and_a_second_try_and_is_offered_again_at_the_end() {
    let mut it = beginner("Emil", "", &Rc::default());
    it.go_until(|step| matches!(step, Step::Ask(ask) if ask.word == "Emil"));
    assert_eq!((it.cue(), it.watch().as_str(), it.shows_caption()), (Some("Get ready"), "EMIL", false));
    it.give("enil");
    let shown = it.shown();
    assert_eq!(
        (shown.verdict.unwrap().tone, shown.hint.unwrap().as_str(), shown.answer.as_str()),
        (Tone::Again, "E _ I L", "")
    );
    it.give("emil");
    let attempt = it.learner().history.attempts.last().unwrap();
    assert!(attempt.right && !attempt.is_first_sight() && attempt.mistakes == [["M", "N"]]);
    it.run([Proceed, Hint]);
    assert!(it.shown().hint.unwrap().contains('_') && !it.shown().can_hint);
    it.go_until(|_| false);
    let shown = it.shown();
    assert_eq!(shown.verdict.unwrap().advice, "13 of 13 right, 1 on the second try.");
    let noted = shown.summary.unwrap().words.into_iter().filter(|(_, tone)| *tone != Tone::Right);
    assert_eq!(noted.collect::<Vec<_>>(), [("Emil (second try)".into(), Tone::Again)]);
    assert_eq!(it.report(9).figures[1][0], "7 of 9", "four were choices, one took two tries and one a hint");
    assert_eq!(it.report(9).stretches.len(), 1);
    it.run([RepeatMissed]);
    assert!(matches!(&it.go_until(|_| false)[..], [Step::Ask(ask)] if ask.word == "Emil"));
    assert_eq!(it.learner().history.milestones.len(), 2, "it began, and passed once");
}

#[test]
fn a_lesson_that_is_not_passed_stays_the_next_step_and_a_missed_letter_comes_back_in_it() {
    let mut it = beginner("Al", "", &Rc::default());
    let mut repeats = 0;
    while let Some(step) = it.step() {
        repeats += usize::from(matches!(step, Step::Ask(ask) if ask.is_repeat));
        it.run([GiveUp, Proceed]);
    }
    let shown = it.shown();
    assert_eq!(
        (repeats, shown.verdict.unwrap().tone, shown.next_step.unwrap().as_str()),
        (4, Tone::Again, "Try the lesson again")
    );
    assert_eq!(it.path().unwrap().done, 0);
}

#[test]
fn a_review_is_due_days_later_by_the_local_calendar_and_once_a_day() {
    let disk = Rc::default();
    beginner("Sam", "", &disk).go_until(|_| false);
    let next_on = |day: u64| {
        NOW_IS.set(NOW + day * DAY);
        window(Page::Spell, &disk).offers().unwrap()[1].detail.clone()
    };
    assert_eq!([1, 3].map(next_on), ["Next: Letters B, L, O, E", "Next: Today's review"]);
    let mut it = window(Page::Course, &disk);
    it.run([Proceed]);
    it.go_until(|_| false);
    let mastered = it.path().unwrap().signs.into_iter().filter(|(_, stage)| *stage == Mastery::Mastered);
    assert_eq!(mastered.map(|(label, _)| label).collect::<String>(), "AMS");
    assert_eq!(
        [3, 8, 30].map(next_on),
        ["Next: Letters B, L, O, E", "Next: Letters B, L, O, E", "Next: Today's review"]
    );
}

#[test]
fn any_name_begins_a_course_that_teaches_every_sign_once_or_is_refused_with_its_cause() {
    for (name, family) in [("", ""), ("A", ""), ("Christopher-Wojciech", "Zoë, Lizzy & Quinn and R2"), ("Anna", "Nan")]
    {
        let mut it = beginner(name, family, &Rc::default());
        let taught = Vec::from_iter(it.course().lessons.iter().flat_map(|lesson| lesson.teaches().to_vec()));
        assert_eq!((taught.len(), BTreeSet::from_iter(taught).len()), (37, 37));
        assert!(it.course().lessons.iter().all(|lesson| lesson.teaches().len() <= 5));
        it.go_until(|_| false);
        assert_eq!(it.path().unwrap().done, 1, "{name}");
    }
    let it = beginner("Ana", "小明", &Rc::default());
    assert!(it.course_refusal().unwrap().contains("“小明” cannot be spelled") && it.path().is_none());
}

#[test]
fn the_alphabet_test_skips_the_letters_and_the_ladder_counts_only_what_is_read_at_its_speed() {
    let mut it = beginner("", "", &Rc::default());
    it.run([TakePlacement]);
    it.go_until(|_| false);
    assert_eq!(it.shown().next_step.unwrap(), "Next: Tell apart A S T N M E");
    while it.path().unwrap().next[0] != "2 letters a second" {
        it.run([Proceed]);
        it.go_until(|_| false);
    }
    it.run([OpenLesson(it.course().lessons.len() - 1)]);
    let mut signers = BTreeSet::new();
    while let Some(Step::Ask(ask)) = it.step() {
        it.advance(0.0);
        it.advance(9.0);
        let style = it.player().spelling().style;
        assert!(style.speed == 5.0 && style.fluency() == 1.0 && signers.insert(style.signer));
        it.run([ReplaySlower]);
        it.give(&ask.word);
        it.run([Proceed]);
    }
    assert!(it.shown().verdict.unwrap().advice.starts_with("0 of 10 right on the first try, at full speed"));
}

#[test]
fn a_confused_pair_is_practiced_with_no_course_and_leaves_the_drill_as_it_was() {
    let mut it = window(Page::Practice, &Rc::default());
    it.run([TurnTo(Page::Progress), PracticeSigns(vec!["M".into(), "N".into()])]);
    let words = it
        .go_until(|_| false)
        .into_iter()
        .filter_map(|step| if let Step::Ask(ask) = step { Some(ask.word) } else { None });
    assert!(words.map(|word| word.to_uppercase().contains(['M', 'N'])).eq([true; 11]));
    it.run([Proceed]);
    assert_eq!(it.page(), Page::Progress);
    it.run([TurnTo(Page::Practice), Set(Setting::Drill, "names".into()), GiveUp]);
    assert!(it.words_recorded().last().unwrap().starts_with(char::is_uppercase) && it.shown().title == "First names");
}

#[test]
fn a_lesson_outlasts_a_reload_and_is_not_the_next_learners() {
    let (disk, tab) = (Rc::default(), Rc::default());
    let mut it = in_tab("?page=learn", &disk, &tab);
    it.run([BeginCourse("Emil".into(), String::new())]);
    it.go_until(|step| matches!(step, Step::Ask(ask) if ask.word == "Emil"));
    it.give("enil");
    let mut it = in_tab(&it.address(""), &disk, &tab);
    assert_eq!((it.shown().hint.unwrap().as_str(), it.watch().as_str()), ("E _ I L", "EMIL"));
    it.choose_that(Setting::Learner, "Bo");
    assert!(it.exercise().is_none() && it.path().is_none());
}

#[test]
fn a_newcomer_is_greeted_and_offered_three_things_until_they_type() {
    let mut it = page("", &Rc::default());
    assert_eq!(it.offers().unwrap().map(|offer| offer.title), ["Spell something", "Start learning", "Teach"]);
    assert_eq!((it.watch().as_str(), it.link("", false).as_str()), ("HELLO", ""));
    it.choose_that(Setting::Text, "h");
    assert!(it.offers().is_none() && it.watch() == "H" && page("?text=a", &Rc::default()).offers().is_none());
}

#[test]
fn no_double_letter_is_asked_before_it_is_explained_and_no_letter_straight_after_it_was_shown() {
    for name in ["Simon", "Anna"] {
        let (mut it, mut doubles) = (beginner(name, "", &Rc::default()), Vec::new());
        while it.shown().title != "Double letters" {
            let (steps, mut is_explained) = (it.go_until(|_| false), false);
            for pair in steps.windows(2) {
                is_explained |= matches!(&pair[0], Step::Note(note) if note.title == "The same letter twice");
                let Step::Ask(ask) = &pair[1] else { continue };
                assert!(pair[0] != Step::Meet(ask.word.clone()), "{pair:?}");
                let letters = ask.word.to_uppercase().replace("ZZ", "Z").into_bytes();
                if letters.windows(2).any(|two| two[0] == two[1]) {
                    doubles.push((ask.word.clone(), is_explained));
                }
            }
            it.run([Proceed]);
        }
        assert_eq!(doubles, Vec::from_iter((name == "Anna").then(|| ("Anna".into(), true))));
    }
}

#[test]
fn practice_keeps_to_the_letters_met_so_far_unless_it_is_a_test() {
    let mut it = beginner("Simon", "", &Rc::default());
    it.go_until(|_| false);
    it.run([TurnTo(Page::Practice)]);
    assert_eq!(it.shown().prompt, "A word, in letters that you know");
    let is_known = |word: &str| word.to_uppercase().chars().all(|letter| "SIMON".contains(letter));
    let round = |it: &mut Controller| {
        let before = it.words_recorded().len();
        while it.is_in_round() {
            it.run([GiveUp, Proceed]);
        }
        Vec::from_iter(it.words_recorded()[before..].iter().map(|word| word.to_string()))
    };
    let words = round(&mut it);
    assert!(words.len() > 2 && words.iter().all(|word| is_known(word)), "{words:?}");
    it.run([Set(Setting::Seed, "1".into()), NewRound]);
    assert_eq!(it.shown().prompt, "A word");
    assert!(!round(&mut it).iter().all(|word| is_known(word)));
}

#[test]
fn the_whole_course_can_be_passed_in_each_script_and_every_lesson_asks_something() {
    for (alphabet, name) in
        [("pjm", "Łucja"), ("gsl", "Ζωή"), ("usl", "Ія"), ("arsl", "نور"), ("jsl", "ゆい"), ("ksl", "민준")]
    {
        let mut it = window(Page::Course, &Rc::default());
        it.run([Set(Setting::Alphabet, alphabet.into()), BeginCourse(name.into(), String::new())]);
        let mut asked = BTreeSet::new();
        for lesson in 0..it.course().lessons.len() {
            it.run([OpenLesson(lesson)]);
            let words: Vec<String> = it
                .go_until(|_| false)
                .into_iter()
                .filter_map(|step| if let Step::Ask(ask) = step { Some(ask.word) } else { None })
                .collect();
            assert!(words.len() >= 3, "{alphabet}: {}", it.course().lessons[lesson].title);
            asked.extend(words);
        }
        assert!(
            asked.contains(name) && it.speller().alphabet().labels().all(|label| asked.contains(label)),
            "{alphabet}"
        );
    }
}
