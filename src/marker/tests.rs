//! The marker, on our own hand as a camera would picture it.

use glam::{Quat, Vec2, Vec3};

use super::*;
use crate::alphabet::Listing;
use crate::handshape::{Calibration, HandPart, Landmarks, Origin, Sighting, knuckle};
use crate::rig::{Digit, Hand, Rig, Role};
use crate::spell::{Speller, Style};

pub const SIZE: Vec2 = Vec2::new(640.0, 480.0);

/// A right hand's landmarks as the `hand`'s own, to a camera 0.6 m away whose view is 0.56 m wide there.
pub fn filmed(points: &Landmarks, hand: Hand) -> Sighting {
    let scale = |point: Vec3| 0.6 / (0.6 - point.z) / 0.56;
    let image = points.map(|point| {
        let seen = hand.point(point - Vec3::new(0.0, 0.33, 0.0)) * scale(point);
        Vec3::new(0.5 + seen.x, 0.5 - seen.y * SIZE.x / SIZE.y, (points[0].z - point.z) * scale(points[0]))
    });
    Sighting { hand, image }
}

/// Each sign of a text from the start of its hold to the end, at 15 frames a second.
pub fn holds(speller: &Speller, text: &str, signer: u32) -> Vec<(SignId, Vec<Landmarks>)> {
    let spelling = speller.spelling(text, &Style { signer, speed: 1.0, ..Style::default() }).unwrap();
    let hold = |index: usize| {
        let step = &spelling.track.steps[index];
        let frames = (0..).map(|frame| step.hold[0] + f64::from(frame) / 15.0).take_while(|&time| time <= step.hold[1]);
        (step.token.sign, frames.map(|time| spelling.sample(time).active.landmarks(spelling.rig())).collect())
    };
    (0..spelling.track.steps.len()).map(hold).collect()
}

fn recording(frames: &[Landmarks], hand: Hand) -> Recording {
    let frames = frames.iter().enumerate().map(|(frame, points)| (frame as f64 / 15.0, filmed(points, hand)));
    Recording { size: SIZE, frames: frames.collect() }
}

struct Bench(Speller, Marker);

impl Bench {
    fn new(id: &str) -> Self {
        let alphabet = Alphabet::open(id, Rig::built_in()).unwrap();
        let marker = Marker::new(&alphabet);
        Self(Speller::new(alphabet), marker)
    }

    fn made(&self, label: &str) -> Vec<Landmarks> {
        holds(&self.0, label, 0).remove(0).1
    }

    fn mark(&self, asked: &str, frames: &[Landmarks]) -> Judgement {
        self.1.mark(self.0.table().named(asked).unwrap(), &recording(frames, Hand::Right))
    }

    /// The verdict, and the first hint's part and words.
    fn told(&self, asked: &str, frames: &[Landmarks]) -> (Verdict, &'static str, String) {
        let Judgement { verdict, hints, .. } = self.mark(asked, frames);
        (verdict, hints[0].part.name(), hints[0].text.clone())
    }
}

fn changed(frames: &[Landmarks], change: impl Fn(Vec3) -> Vec3) -> Vec<Landmarks> {
    frames.iter().map(|points| points.map(&change)).collect()
}

#[test]
fn in_every_alphabet_our_own_signs_are_right_and_their_look_alikes_are_not() {
    for (number, listing) in (0..).zip(Listing::all()) {
        let Bench(speller, marker) = Bench::new(&listing.id);
        let table = speller.table();
        let one_handed = table.letters().filter(|&sign| table[sign].base.is_none());
        let text: String = one_handed.map(|sign| format!("{} ", table[sign].label)).collect();
        // The slow suite tries every signer in every alphabet.
        for (made, frames) in holds(&speller, &text, number) {
            let attempt = recording(&frames, [Hand::Right, Hand::Left][number as usize % 2]);
            let is_tried = |&asked: &SignId| asked == made || table.teaching.group_of(asked, made).is_some();
            for asked in table.letters().filter(is_tried) {
                let (judgement, labels) = (marker.mark(asked, &attempt), [made, asked].map(|sign| &table[sign].label));
                assert_eq!(
                    judgement.verdict == Verdict::Right,
                    asked == made,
                    "{} {labels:?}: {judgement:?}",
                    listing.id
                );
                assert_eq!(judgement.hints.is_empty(), asked == made);
            }
        }
    }
}

#[test]
fn a_hand_is_marked_alike_at_any_size_and_place_and_as_the_tracker_would_draw_it() {
    let (asl, mut random) = (Bench::new("asl"), fastrand::Rng::with_seed(4));
    for letter in "ABCDEFGHIKLMNOPQRSTUVWXY".chars().map(String::from) {
        let mut within = |most: f32| most * (2.0 * random.f32() - 1.0);
        let own = asl.made(&letter)[0];
        let tracked = Calibration::built_in().bias.applied(&Handshape::of(&own)).points;
        let (scale, turn) = (0.07 + within(0.015), Quat::from_rotation_y(within(0.3)));
        let wrist = own[0] + Vec3::new(within(0.04), within(0.02), within(0.1) - 0.1);
        let hand = tracked.map(|point| wrist + turn * point * scale + Vec3::from([(); 3].map(|()| within(0.001))));
        assert_eq!(asl.mark(&letter, &[hand]).verdict, Verdict::Right, "{letter}");
    }
}

#[test]
fn a_wrong_letter_gets_the_change_that_matters_most() {
    let asl = Bench::new("asl");
    for (asked, made, part, change) in [
        ("S", "A", "thumb", "Put your thumb across the front of your fingers"),
        ("A", "S", "thumb", "Put your thumb against the side of your index finger"),
        (
            "T",
            "S",
            "thumb",
            "Tuck your thumb under your index finger, with its tip between your index and middle fingers",
        ),
        ("E", "S", "thumb", "Fold your thumb across your palm, below your fingertips"),
        ("Y", "I", "thumb", "Stick your thumb out to the side"),
        ("R", "V", "any", "Cross your middle finger behind your index finger"),
        ("U", "V", "any", "Hold your index and middle fingers together, side by side"),
        ("V", "U", "any", "Spread your index and middle fingers apart"),
        ("B", "4", "any", "Hold your fingers together, side by side"),
        ("D", "F", "index", "Straighten your index finger"),
        ("V", "W", "ring", "Fold your ring finger down"),
        ("K", "P", "hand", "Turn your hand so that your index finger points up"),
        ("J", "I", "movement", "Add the movement"),
        ("I", "J", "movement", "Hold your hand still"),
    ] {
        let (verdict, named, text) = asl.told(asked, &asl.made(made));
        assert_eq!((verdict, text), (Verdict::Wrong, format!("{change}; this looks like {made}.")));
        assert!(named == part || (part == "any" && named != "thumb"), "{asked} {made}: {named}");
    }
}

#[test]
fn a_hand_that_is_no_letter_is_wrong_even_if_it_is_nearest_to_the_asked_one() {
    let asl = Bench::new("asl");
    let (mut b, a) = (asl.made("B")[0], asl.made("A")[0]);
    let little = knuckle(Digit::Little);
    (little + 1..21).for_each(|at| b[at] = b[little] + a[at] - a[little]);
    let Judgement { verdict, hints, .. } = asl.mark("B", &[b]);
    assert_eq!(
        (verdict, hints[0].part, &*hints[0].digits),
        (Verdict::Wrong, HandPart::Digit(Digit::Little), &[Digit::Little][..])
    );

    let turned = changed(&asl.made("L"), |point| point * Vec3::new(-1.0, 1.0, -1.0));
    let (verdict, part, text) = asl.told("L", &turned);
    assert!(
        (verdict, part) == (Verdict::Wrong, "hand") && text.starts_with("Turn your palm toward the camera"),
        "{text}"
    );
}

#[test]
fn twins_and_variants_are_right() {
    let asl = Bench::new("asl");
    for (asked, made) in [("O", "0"), ("2", "V"), ("F", "9")] {
        assert_eq!(asl.mark(asked, &asl.made(made)).verdict, Verdict::Right, "{asked}");
    }
    let (alphabet, table) = (asl.0.alphabet(), asl.0.table());
    let variants: Vec<SignId> = table.forms().filter(|&form| table[form].variant.is_some()).collect();
    for &form in &variants {
        let hand = alphabet.form(Some(form)).active.first().landmarks(&alphabet.rig);
        assert_eq!(asl.mark(&table[form].label, &[hand]).verdict, Verdict::Right, "{}", table.name_of(form));
    }
    assert!(variants.len() > 5);
}

#[test]
fn a_moving_sign_is_marked_by_its_path() {
    let asl = Bench::new("asl");
    let (z, reversed) = (asl.made("Z"), |frames: &[Landmarks]| Vec::from_iter(frames.iter().rev().copied()));
    let each_moved = |by: &dyn Fn(Vec3) -> Vec3| -> Vec<Landmarks> {
        z.iter().map(|hand| z[0].map(|point| point + by(hand[8] - z[0][8]))).collect()
    };
    // With the whole arm, twice as large, and seen in a third of the frames.
    let large: Vec<Landmarks> = each_moved(&|step| 1.8 * step).into_iter().step_by(3).collect();
    assert_eq!(asl.mark("Z", &large).verdict, Verdict::Right);
    let mirrored = each_moved(&|step| step.with_x(-step.x));
    for wrong in [mirrored, reversed(&z)] {
        assert_eq!(
            asl.told("Z", &wrong),
            (Verdict::Wrong, "movement", "Make the movement the other way round.".into())
        );
    }
    assert_ne!(asl.mark("Z", &each_moved(&|step| step.with_x(0.0))).verdict, Verdict::Right);
    // Without the hold that follows each.
    let [mut z, mut j] = [z, asl.made("J")];
    [&mut z, &mut j].into_iter().for_each(Vec::dedup);
    for (label, unfinished) in [("Z", &z[..z.len() * 5 / 9]), ("J", &j[..j.len() / 3])] {
        assert_ne!(asl.mark(label, unfinished).verdict, Verdict::Right, "{label}");
    }
    assert_ne!(asl.mark("J", &reversed(&asl.made("J"))).verdict, Verdict::Right);
}

#[test]
fn a_hand_that_cannot_be_seen_well_is_unsure_and_is_told_what_would_help() {
    let (asl, dgs) = (Bench::new("asl"), Bench::new("dgs"));
    for (frames, help) in [
        (Vec::new(), "Hold your hand up"),
        (changed(&asl.made("B"), |point| point - 2.0 * Vec3::Z), "Bring your hand closer"),
        (changed(&asl.made("B"), |point| point + 0.15 * Vec3::Y), "Move your whole hand into the picture"),
        (vec![[Vec3::NAN; 21]], "Hold your hand up"),
        (vec![[Vec3::ZERO; 21]], "Bring your hand closer"),
    ] {
        let (verdict, part, text) = asl.told("B", &frames);
        assert!((verdict, part) == (Verdict::Unsure, "hand") && text.starts_with(help), "{text}");
    }
    let (verdict, _, text) = dgs.told("7", &dgs.made("2"));
    assert!(verdict == Verdict::Unsure && text.contains("takes two hands"), "{text}");
}

#[test]
fn any_points_at_all_get_a_verdict_and_are_never_right() {
    let (asl, mut random) = (Bench::new("asl"), fastrand::Rng::with_seed(9));
    let labels: Vec<&str> = asl.0.alphabet().labels().collect();
    for _ in 0..300 {
        let (count, flatness) = (random.usize(1..4), Vec3::from([(); 3].map(|()| f32::from(random.u8(..4).min(1)))));
        let mut point = || Vec3::new(0.0, 0.25, 0.0) + 0.15 * flatness * Vec3::from([(); 3].map(|()| random.f32()));
        let frames: Vec<Landmarks> = (0..count).map(|_| std::array::from_fn(|_| point())).collect();
        let judgement = asl.mark(labels[random.usize(..labels.len())], &frames);
        assert!(judgement.verdict != Verdict::Right && !judgement.hints[0].text.is_empty(), "{judgement:?}");
    }
}

#[test]
fn one_flipped_label_does_not_mirror_the_hand() {
    let asl = Bench::new("asl");
    let mut attempt = recording(&asl.made("L"), Hand::Left);
    attempt.frames[0].1.hand = Hand::Right;
    assert_eq!(asl.1.mark(asl.0.table().named("L").unwrap(), &attempt).verdict, Verdict::Right);
}

#[test]
fn a_draft_undoes_the_trackers_bias_and_has_no_fault() {
    let Bench(speller, marker) = Bench::new("asl");
    // A table with other handshapes lends the poses to begin from.
    let (lender, mut table) = (Alphabet::open("gsl", Rig::built_in()).unwrap(), draft::new_table("Mine").unwrap());
    let made = holds(&speller, "A B C F G L S V X Y", 0);
    for (sign, frames) in &made {
        let hand = Calibration::built_in().bias.applied(&Handshape::of(&frames[0]));
        let shown = draft::Shown { label: speller.table()[*sign].label.clone(), hand, origin: Origin::Tracker };
        draft::add(&mut table, &shown, &lender).unwrap();
    }
    let drafted = Alphabet::from_json(&serde_json::to_vec(&table).unwrap(), "mine", Rig::built_in()).unwrap();
    for ((sign, frames), own) in made.iter().zip(drafted.table.letters()) {
        let (label, pose) = (&drafted.table[own].label, drafted.form(Some(own)).active.first());
        let [meant, fitted] = [frames[0], pose.landmarks(&drafted.rig)];
        let [meant_shape, fitted_shape] = [meant, fitted].map(|points| Handshape::of(&points));
        let miss = (0..21).map(|at| meant_shape.points[at].distance(fitted_shape.points[at])).fold(0.0, f32::max);
        assert!(miss < 0.2, "{label} is {miss} palms off");
        assert_eq!(drafted.faults_of(Some(own)), []);
        assert_eq!(marker.mark(*sign, &recording(&[fitted], Hand::Right)).verdict, Verdict::Right, "{label}");
    }
    let fist = drafted.form(drafted.table.labelled("A")).active.first();
    assert!(fist.angles(&drafted.rig, Role::Base(Digit::Middle)).0[0] > 80.0);
    assert_eq!(drafted.table[drafted.table.labelled("F").unwrap()].contacts.len(), 1);
}
