//! How the hand moves, held against the rig's own capsules.

mod fluent;
mod signers;
mod text;
mod two_hands;

use glam::Vec3;

use super::text::{Pause, Token};
use super::{Manner, Player, Speller, Spelling, Style};
use crate::alphabet::Alphabet;
use crate::curve::Ease;
use crate::motion::{Collider, HandPose, MAX_OVERLAP};
use crate::rig::{Digit, Role};

pub fn asl() -> Speller {
    Speller::new(Alphabet::asl())
}

/// At a signer's pace.
fn fluent(signer: u32) -> Style {
    Style { manner: Manner::Fluent, speed: 5.0, signer, ..Style::default() }
}

/// A de Bruijn sequence of the signs themselves: a text could not hold Z before ZZ.
pub fn every_pair(speller: &Speller, style: &Style) -> Spelling {
    let letters: Vec<_> = speller.table().letters().collect();
    let count = letters.len();
    let signs = (0..count).flat_map(|a| [a].into_iter().chain((a + 1..count).flat_map(move |b| [a, b]))).chain([0]);
    speller.spell_tokens(signs.map(|at| Token { sign: letters[at], pause: Pause::None, source: 0..0 }).collect(), style)
}

/// Each move that overlaps, or takes a joint well past its limits.
fn faulty_moves(spelling: &Spelling) -> Vec<String> {
    let (rig, mut collider, mut faults) = (spelling.rig(), Collider::new(spelling.rig()), Vec::new());
    for index in 0..=spelling.track.steps.len() {
        let [start, end] = spelling.track.entry_span(index);
        let (mut overlap, mut beyond) = (0.0_f32, 0.0_f32);
        for sample in 0..=150 {
            let pose = spelling.sample(start + (end - start) * f64::from(sample) / 150.0).active;
            overlap = overlap.max(collider.place(&pose).overlap());
            for role in Digit::ALL.into_iter().flat_map(Digit::chain).filter(|_| sample % 10 == 0) {
                let (flex, limits) = (pose.angles(rig, role).0[0], role.limits());
                beyond = beyond.max(limits[0].start() - flex).max(flex - limits[0].end());
            }
        }
        if overlap > MAX_OVERLAP || beyond > 6.0 {
            let before = index.checked_sub(1).unwrap_or(spelling.track.steps.len());
            faults.push(format!(
                "{} to {}: {:.1} mm, {beyond:.0}°",
                spelling.track.sign(before).label,
                spelling.track.sign(index).label,
                overlap * 1000.0
            ));
        }
    }
    faults
}

#[test]
fn no_pair_of_signs_overlaps_at_any_speed_or_ease() {
    let speller = asl();
    assert_eq!(speller.check(), []);
    for (speed, ease) in [(2.0, Ease::Sine), (8.0, Ease::Sine), (4.0, Ease::Spline)] {
        let spelling = every_pair(&speller, &Style { speed, ease, ..Style::default() });
        assert_eq!(spelling.track.steps.len(), 37 * 37 + 1);
        assert_eq!(faulty_moves(&spelling), [""; 0], "{ease:?} at {speed}");
    }
}

#[test]
fn plain_blends_do_overlap() {
    let spelling = asl().spelling("MSTRD", &Style { plain: true, ..Style::default() }).unwrap();
    assert!(faulty_moves(&spelling).len() >= 3);
}

/// The greatest change of any landmark's velocity from one millisecond to the next, in m/s.
fn greatest_jolt(frames: &[[Vec3; 21]]) -> f32 {
    let jolts = frames
        .windows(3)
        .flat_map(|three| (0..21).map(|point| (three[0][point] - 2.0 * three[1][point] + three[2][point]).length()));
    jolts.fold(0.0, f32::max) * 1000.0
}

fn landmarks(spelling: &Spelling, seconds: f64) -> [Vec3; 21] {
    spelling.sample(seconds).active.landmarks(spelling.rig())
}

/// A step's sign as the table has it.
fn in_table(spelling: &Spelling, step: usize) -> &HandPose {
    spelling.speller.alphabet().form(spelling.track.id(step)).active.first()
}

fn every_millisecond(spelling: &Spelling) -> Vec<[Vec3; 21]> {
    (0..=(spelling.track.duration * 1000.0) as u32).map(|ms| landmarks(spelling, f64::from(ms) / 1000.0)).collect()
}

#[test]
fn velocity_is_continuous_unless_the_ease_is_linear() {
    // Sampled four times as finely, an acceleration changes the velocity a quarter as much. A jump stays as large.
    let shrinking = |style| {
        let spelling = asl().spelling("Majorr pizza, 100 quick", &style).unwrap();
        let fine: Vec<_> = (0..=(spelling.track.duration * 4000.0) as u32)
            .map(|tick| landmarks(&spelling, f64::from(tick) / 4000.0))
            .collect();
        4.0 * greatest_jolt(&fine) / greatest_jolt(&every_millisecond(&spelling))
    };
    let [sine, spline, linear] =
        [Ease::Sine, Ease::Spline, Ease::Linear].map(|ease| Style { ease, ..Style::default() });
    for style in [sine, spline, fluent(0), Style { manner: Manner::Auto, speed: 3.0, ..fluent(2) }] {
        let share = shrinking(style);
        assert!(share < 0.35, "{share} in {style:?}");
    }
    assert!(shrinking(linear) > 0.5);
}

#[test]
fn a_spline_passes_through_its_signs_without_stopping() {
    let spelling = asl().spelling("BCG", &Style { ease: Ease::Spline, plain: true, ..Style::default() }).unwrap();
    let [at, until] = spelling.track.steps[1].hold;
    assert_eq!((at, &spelling.sample(at).active), (until, in_table(&spelling, 1)));
    assert!(landmarks(&spelling, at - 0.01)[20].distance(landmarks(&spelling, at + 0.01)[20]) > 0.001);
}

#[test]
fn the_covering_fingers_lift_before_the_thumb_leaves() {
    let spelling = asl().spelling("NS", &Style::default()).unwrap();
    let ([start, end], rig) = (spelling.track.entry_span(1), spelling.rig());
    let bend = |time| {
        Digit::Middle.chain().map(|role| spelling.sample(time).active.angles(rig, role).0[0]).iter().sum::<f32>()
    };
    let least = (0..40).map(|step| bend(start + (end - start) * f64::from(step) / 40.0)).fold(f32::MAX, f32::min);
    assert!(least < bend(start).min(bend(end)) - 15.0, "{least}");
}

#[test]
fn signs_lean_toward_neighbours_more_at_speed_but_never_what_tells_letters_apart() {
    let speller = asl();
    let turned = |text, speed, role| {
        let spelling = speller.spelling(text, &Style { speed, ..Style::default() }).unwrap();
        let joint = spelling.rig().joint(role);
        (spelling.held(1, 0.0).active.since(in_table(&spelling, 1), 1.0).spins[joint]).length().to_degrees()
    };
    let little = Role::Mid(Digit::Little);
    assert!(turned("FLY", 6.0, little) > 10.0);
    assert!((1.0..10.0).contains(&turned("FLY", 2.0, little)));
    assert!(turned("GAG", 6.0, Role::Forearm) > 5.0);
    // The little finger alone parts S from I, and the thumb alone L from 1.
    for (text, role) in [("ISI", little), ("BLB", Role::Base(Digit::Thumb)), ("BAB", Role::Mid(Digit::Index))] {
        assert!(turned(text, 12.0, role) < 0.01, "{text}");
    }
}

#[test]
fn slow_speeds_lengthen_the_hold_and_moving_signs_get_longer() {
    let times = |text, speed| {
        let step = asl().spelling(text, &Style { speed, ..Style::default() }).unwrap().track.steps[1].clone();
        [step.hold[0] - step.start, step.hold[1] - step.hold[0]].map(|seconds| (seconds * 1000.0).round())
    };
    assert_eq!(times("ABC", 5.0), [100.0, 100.0]);
    assert_eq!(times("ABC", 0.5), [250.0, 1750.0]);
    assert_eq!(times("AJC", 2.0), [250.0, 750.0]);
    let length = |text| asl().spelling(text, &Style::default()).unwrap().track.duration;
    assert!(length("AB") + 0.3 < length("A B") && length("A B") + 0.2 < length("A. B"));
}

#[test]
fn a_text_changes_nothing_before_its_neighbour() {
    let (speller, style) = (asl(), Style::default());
    let [short, long] = ["MINTED", &"MINTED".repeat(2000)].map(|text| speller.spelling(text, &style).unwrap());
    for time in [1.7, 0.1, 0.9, 1.7] {
        assert_eq!(short.sample(time), long.sample(time));
    }
}

/// Plays a script of texts, each typed at its millisecond, and returns the frames and the signs that were made.
fn typed(script: &[(u32, &str)], until: u32) -> (Vec<[Vec3; 21]>, String) {
    let (speller, style) = (asl(), Style { speed: 2.0, ..Style::default() });
    let (mut player, mut collider) =
        (Player::new(speller.spell_any("", &style).unwrap()), Collider::new(speller.rig()));
    let shapes: Vec<_> = speller
        .table()
        .letters()
        .take(26)
        .map(|sign| {
            (&speller.table()[sign], speller.alphabet().form(Some(sign)).active.first().landmarks(speller.rig()))
        })
        .collect();
    let (mut frames, mut made, mut held_for) = (Vec::new(), String::new(), 0);
    for ms in 0..until {
        for (_, text) in script.iter().filter(|(at, _)| *at == ms) {
            player.change(speller.spell_any(text, &style).unwrap());
        }
        player.advance(0.001);
        let pose = player.pose().active;
        assert!(collider.place(&pose).overlap() <= MAX_OVERLAP, "at {ms} ms of {script:?}");
        let points = pose.landmarks(speller.rig());
        held_for = if frames.last() == Some(&points) { held_for + 1 } else { 0 };
        let is_like = |shape: &[Vec3; 21]| {
            (0..21).all(|point| (shape[point] - shape[0]).distance(points[point] - points[0]) < 0.012)
        };
        made.extend(
            shapes.iter().find(|(_, shape)| held_for == 100 && is_like(shape)).map(|(sign, _)| sign.label.as_str()),
        );
        frames.push(points);
    }
    (frames, made)
}

#[test]
fn a_typed_letter_starts_at_once_and_fast_typing_waits_its_turn() {
    let (frames, made) = typed(&[(100, "m"), (150, "mi"), (200, "min"), (230, "mint")], 3500);
    assert_eq!(frames[0], frames[99]);
    assert!(frames[150][8].distance(frames[0][8]) > 0.001);
    assert_eq!(made, "MINT");
    let untyped = every_millisecond(&asl().spelling("mint", &Style::default()).unwrap());
    assert!(greatest_jolt(&frames) < greatest_jolt(&untyped) + 0.02);
}

#[test]
fn an_edit_takes_effect_when_the_hand_gets_there() {
    assert_eq!(typed(&[(0, "black"), (400, "block")], 3500).1, "BLOCK");
    assert_eq!(typed(&[(0, "black"), (1400, "slack")], 4500).1, "BLACK");
    assert_eq!(typed(&[(0, "ab"), (2500, "a"), (3000, "ac")], 4200).1, "ABC");
}

#[test]
fn random_typing_never_jolts_the_hand() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut text, mut at, mut script) = (String::new(), 0, Vec::new());
    while at < 20_000 {
        match random.u8(..10) {
            0..3 => _ = text.pop(),
            3 => text.clear(),
            _ => text.insert(random.usize(text.len().saturating_sub(2)..=text.len()), random.lowercase()),
        }
        at += random.u32(20..900);
        script.push((at, text.clone()));
    }
    let script: Vec<(u32, &str)> = script.iter().map(|(at, text)| (*at, text.as_str())).collect();
    let jolt = greatest_jolt(&typed(&script, 21_000).0);
    assert!(jolt < 0.2, "{jolt}");
}

#[test]
fn stepping_stops_on_each_letter() {
    let mut player = Player::new(asl().spelling("ajb", &Style::default()).unwrap());
    player.seek(0.0);
    for (forward, expected) in [(true, 0), (true, 1), (true, 2), (true, 2), (false, 1), (false, 0), (false, 0)] {
        player.step(forward);
        (0..200).for_each(|_| player.advance(0.01));
        assert!(!player.is_playing());
        assert_eq!(player.pose(), player.spelling().held(expected, 1.0));
    }
}

#[test]
fn cuts_show_nothing_between_signs() {
    let spelling = asl().spelling("ab", &Style::default()).unwrap();
    let times = (0..200).map(|step| f64::from(step) / 100.0);
    let mut poses: Vec<_> = times.map(|time| spelling.cut(time).unwrap_or_else(|| spelling.sample(time))).collect();
    poses.dedup();
    assert_eq!(poses, [2, 0, 1, 2].map(|step| spelling.held(step, 0.0)));
}
