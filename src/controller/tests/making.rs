use super::*;
use crate::controller::making::{MakeCommand, Subject};
use crate::controller::making_view::MakeView;
use crate::controller::showing::{Purpose, ShowCommand, ShowingView};
use crate::handshape::Landmarks;
use crate::lesson::Made;
use crate::marker::tests::{SIZE, filmed, holds};
use crate::rig::{Digit, Hand};

/// Someone before the camera, whose hand is the built-in one.
struct Person {
    it: Controller,
    asl: Speller,
    hand: Hand,
    /// Seconds, and seconds a frame.
    now: f64,
    step: f64,
}

impl Person {
    fn at(link: &str, disk: &Rc<Disk>) -> Self {
        Self { it: page(link, disk), asl: Speller::new(Alphabet::asl()), hand: Hand::Right, now: 0.0, step: 0.1 }
    }

    fn asked(text: &str) -> Self {
        let mut learner = Self::at("?page=make", &Rc::default());
        learner.begin(Subject::Text(text.into()));
        learner
    }

    fn begin(&mut self, subject: Subject) {
        self.it.run([Make(MakeCommand::Begin(subject))]);
    }

    fn frame(&mut self, points: Option<Landmarks>) {
        self.now += self.step;
        self.it.see(self.now, SIZE, points.map(|points| filmed(&points, self.hand)));
    }

    fn pose(&self, label: &str) -> Landmarks {
        holds(&self.asl, label, 0)[0].1[0]
    }

    fn keep(&mut self, points: Option<Landmarks>, seconds: f64) {
        (0..(seconds / self.step).round() as usize).for_each(|_| self.frame(points));
    }

    fn hold(&mut self, label: &str, seconds: f64) {
        self.keep(Some(self.pose(label)), seconds);
    }

    /// At a letter every second and a half, and with the hand left up at the end.
    fn spell(&mut self, text: &str) {
        let style = crate::spell::Style { speed: 0.6, neutral: false, ..Default::default() };
        let spelling = self.asl.spelling(text, &style).unwrap();
        for frame in 0..((spelling.track.duration + 1.5) / self.step) as u32 {
            self.frame(Some(spelling.sample(f64::from(frame) * self.step - 0.5).active.landmarks(spelling.rig())));
        }
    }

    #[track_caller]
    fn view(&self) -> MakeView {
        self.it.make_view().unwrap()
    }

    fn outcomes(&self) -> Vec<Option<Made>> {
        self.it.make_round().unwrap().done().map(|(_, outcome)| outcome).collect()
    }

    fn asked_labels(&self) -> Vec<String> {
        self.it.make_round().unwrap().words.iter().map(|word| word.text.clone()).collect()
    }
}

#[test]
fn a_letter_counts_once_it_has_been_held_for_a_moment_with_either_hand() {
    for hand in [Hand::Right, Hand::Left] {
        let mut learner = Person { hand, ..Person::asked("L") };
        learner.hold("L", 0.5);
        assert!(learner.view().message.contains("Hold it") && (0.1..0.9).contains(&learner.it.held()));
        assert!(
            learner.it.view_name()[0].starts_with(hand.title(false)) && learner.it.view_name()[0].contains("mirror")
        );
        // The model is the learner's own hand in a mirror, which for a left hand is the right one as it is.
        assert_eq!(learner.it.lens([400, 400]).is_mirrored(), hand == Hand::Right);
        learner.keep(None, 1.0);
        learner.hold("L", 0.5);
        assert_eq!(learner.outcomes(), []);
        learner.hold("L", 0.6);
        assert_eq!((learner.outcomes(), &*learner.view().headline), (vec![Some(Made::Right)], "You made 1 of 1"));
    }
}

#[test]
fn a_wrong_letter_is_told_what_to_change_and_its_digit_is_lit() {
    let mut learner = Person::asked("SB");
    learner.hold("A", 1.5);
    assert_eq!(learner.view().message, "", "the hand may still be on its way");
    learner.hold("A", 1.5);
    let view = learner.view();
    assert_eq!(view.message, "Put your thumb across the front of your fingers; this looks like A.");
    assert_eq!(
        (view.tone, view.faulty_digits, learner.it.faulty_digits()),
        (Some(Made::Wrong), vec![0], &[Digit::Thumb][..])
    );
    learner.hold("S", 1.2);
    assert_eq!((learner.outcomes(), learner.it.faulty_digits()), (vec![Some(Made::Corrected)], &[][..]));
    assert_eq!(learner.it.watch(), "B");
}

#[test]
fn words_are_spelled_through_with_doubles_and_moving_letters_at_any_frame_rate() {
    for (word, step) in [("hello", 1.0 / 30.0), ("jazzy", 1.0 / 30.0), ("zoo", 0.1), ("jill", 0.2)] {
        let mut learner = Person { step, ..Person::asked(word) };
        learner.spell(word);
        assert!(
            learner.view().is_over && learner.outcomes().iter().all(|made| *made == Some(Made::Right)),
            "{word}: {:?}",
            learner.view()
        );
    }
}

#[test]
fn one_long_hold_is_not_a_double_letter_and_a_still_hand_is_not_a_j() {
    let mut learner = Person::asked("LLJ");
    learner.hold("L", 5.0);
    assert!(learner.outcomes().len() == 1 && learner.view().message.contains("slide your hand"));
    learner.keep(Some(learner.pose("L").map(|point| point - 0.04 * glam::Vec3::X)), 1.2);
    learner.hold("I", 5.0);
    assert!(learner.outcomes().len() == 2 && learner.view().message.contains("Now make the movement"));
}

#[test]
fn a_movement_made_backward_is_told_so() {
    let mut learner = Person::asked("Z");
    let z = holds(&learner.asl, "Z", 0).remove(0).1;
    learner.keep(z.last().copied(), 1.0);
    z.iter().rev().for_each(|&points| learner.frame(Some(points)));
    learner.keep(Some(z[0]), 1.5);
    assert_eq!((learner.outcomes(), &*learner.view().message), (vec![], "Make the movement the other way round."));
}

#[test]
fn no_letter_blocks_the_way() {
    let mut learner = Person::asked("BAC");
    // Half way round, where a palm is neither right nor plainly wrong.
    let turn = glam::Quat::from_rotation_y(2.1);
    learner.keep(Some(learner.pose("B").map(|point| turn * point)), 9.0);
    assert!(learner.view().last.unwrap().text.contains("could not be sure of B"));
    learner.hold("Y", 23.0);
    learner.keep(None, 30.0);
    assert!(learner.view().message.starts_with("Hold your hand up"));
    learner.it.run([Proceed]);
    assert_eq!(learner.outcomes(), [Some(Made::Unsure), Some(Made::Wrong), None]);
    assert_eq!(learner.view().message, "These will come back: A. The camera could not be sure of B. You skipped 1.");
    assert_eq!(learner.it.making_report().unwrap().figure[0], "0 of 1");
}

#[test]
fn making_is_kept_apart_from_reading_and_weak_letters_come_back_until_they_are_right() {
    let disk = Rc::default();
    let mut learner = Person::at("?page=make", &disk);
    learner.begin(Subject::Signs(vec!["S".into(), "B".into()]));
    learner.hold("A", 3.0);
    ["S", "B"].into_iter().for_each(|letter| learner.hold(letter, 1.2));
    assert_eq!(learner.asked_labels(), ["S", "B", "S"]);
    for made_right in 0..3 {
        let mut later = Person::at("?page=make", &disk);
        assert_eq!(later.it.making_report().unwrap().weak.len(), usize::from(made_right < 2));
        assert!(made_right == 2 || later.asked_labels().contains(&"S".into()));
        assert!(later.it.report(5).figures.is_empty() && later.it.words_recorded().is_empty());
        NOW_IS.set(NOW_IS.get() + 60);
        later.begin(Subject::Text("S".into()));
        later.hold("S", 1.2);
    }
}

#[test]
fn a_sign_that_is_left_after_a_correction_is_not_forgotten() {
    let mut learner = Person::asked("S");
    learner.hold("A", 3.0);
    learner.it.run([TurnTo(Page::Progress), TurnTo(Page::Make), TurnTo(Page::Progress)]);
    let report = learner.it.making_report().unwrap();
    assert_eq!((&*report.figure[0], report.weak), ("0 of 1", vec!["S".to_owned()]));
}

#[test]
fn a_lesson_leads_to_making_its_signs_and_back() {
    let mut learner = Person::at("?page=learn", &Rc::default());
    learner.it.run([BeginCourse("Al".into(), String::new())]);
    assert!(!learner.it.can_make_lesson());
    learner.it.go_until(|_| false);
    assert!(learner.it.can_make_lesson() && learner.it.signs_to_make() == ["A", "L"]);
    learner.begin(Subject::Lesson);
    assert_eq!(learner.asked_labels()[..3], ["A", "L", "Al"]);
    learner.hold("A", 1.2);
    while !learner.view().is_over {
        learner.it.run([Proceed]);
    }
    assert_eq!(learner.view().next_step, "Back to the course");
    learner.it.run([Proceed]);
    assert!(learner.it.page() == Page::Course && learner.it.can_make_lesson() && learner.it.signs_to_make() == ["L"]);
}

#[test]
fn a_hidden_model_comes_out_when_it_is_needed() {
    let mut learner = Person::asked("SB");
    learner.it.run([Make(MakeCommand::FromMemory(true))]);
    learner.it.watch();
    assert!(learner.it.watch().is_empty() && learner.view().description.is_empty());
    learner.hold("A", 3.0);
    assert_eq!(learner.it.watch(), "S");
    learner.hold("S", 1.2);
    assert!(learner.view().description.is_empty());
}

#[test]
fn a_sign_of_two_hands_is_not_marked_and_a_link_can_bring_its_words() {
    let mut learner = Person::at("?page=make&alphabet=bsl&words=bat", &Rc::default());
    learner.hold("B", 25.0);
    let view = learner.view();
    assert!(view.message.contains("two hands, so it is not marked") && !view.needs_tracker && view.next_step == "Next");
    assert!(learner.outcomes().is_empty() && learner.it.link("", false).contains("#list="));
    learner.it.run([Proceed, Proceed, Proceed]);
    assert!(learner.view().headline == "No sign was marked" && learner.it.making_report().is_none());
    assert!(learner.it.apply(Make(MakeCommand::Begin(Subject::Text("日".into())))).is_err());
}

#[test]
fn a_teacher_shows_a_sign_and_learners_are_then_marked_by_it() {
    let disk = Rc::default();
    let mut teacher = Person::at("?page=teach", &disk);
    let purpose = |label: &str, alphabet: &str| Purpose { label: label.into(), alphabet: alphabet.into() };
    assert!(teacher.it.apply(Show(ShowCommand::Watch(purpose(" ", "")))).is_err());
    teacher.it.run([Show(ShowCommand::Watch(purpose("t", "")))]);
    teacher.hold("B", 1.0);
    teacher.hold("3", 1.5);
    assert_eq!(
        teacher.it.showing_view(),
        Some(ShowingView::Watching { message: "Hold T still for two seconds.".into() })
    );
    teacher.hold("3", 1.0);
    teacher.it.run([Show(ShowCommand::Fit)]);
    assert!(matches!(teacher.it.showing_view(), Some(ShowingView::Drafted { labels, .. }) if labels == ["T"]));
    assert!(teacher.it.own_signs().is_none(), "a draft is not in use until it is kept");
    teacher.it.run([Show(ShowCommand::Keep)]);

    let mut learner = Person::at("?page=make", &disk);
    learner.begin(Subject::Text("T".into()));
    learner.hold("T", 3.0);
    assert_eq!(learner.view().tone, Some(Made::Wrong));
    learner.hold("3", 1.2);
    assert_eq!(learner.outcomes(), [Some(Made::Corrected)]);

    // Twice, since a new alphabet's name must not begin it afresh.
    let file = include_str!("../../../tests/fixtures/attempts-v1.json");
    for label in ["A", "L"] {
        teacher.it.draft_from_file(file, "hand.json", &purpose(label, "Irish")).unwrap();
        teacher.it.run([Show(ShowCommand::Keep)]);
    }
    assert!(teacher.it.table().name == "Irish" && teacher.it.speller().alphabet().labels().eq(["A", "L"]));
    teacher.it.run([TurnTo(Page::Make)]);
    assert_eq!(teacher.asked_labels().len(), 2);
}
