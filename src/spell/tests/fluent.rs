//! The fluent manner: its rhythm, its blending and its arm.

use super::*;

const NAMES: &str = "Martin Olivia Kimberly Sophia Edward Lauren Francis Victor";

fn spell(text: &str, style: &Style) -> Spelling {
    asl().spelling(text, style).unwrap()
}

/// Seconds from each letter of the first word to the next.
fn intervals(spelling: &Spelling) -> Vec<f64> {
    let word = &spelling.track.steps[spelling.track.words().next().unwrap()];
    word.windows(2).map(|pair| pair[1].hold[0] - pair[0].hold[0]).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Degrees by which a digit's three joints are bent in all.
fn bend(pose: &HandPose, spelling: &Spelling, digit: Digit) -> f32 {
    digit.chain().iter().map(|&role| pose.angles(spelling.rig(), role).0[0]).sum()
}

#[test]
fn no_pair_of_signs_overlaps_at_a_signers_pace() {
    let speller = asl();
    for style in [fluent(0), fluent(1), fluent(2), Style { manner: Manner::Auto, speed: 3.0, ..fluent(3) }] {
        assert_eq!(faulty_moves(&every_pair(&speller, &style)), [""; 0], "{style:?}");
    }
}

#[test]
fn auto_is_careful_up_to_two_letters_a_second_and_fluent_from_four() {
    let frames = |manner, speed| every_millisecond(&spell("Hello Jo", &Style { manner, speed, ..Style::default() }));
    assert!(frames(Manner::Auto, 2.0) == frames(Manner::Careful, 2.0));
    assert!(frames(Manner::Auto, 4.0) == frames(Manner::Fluent, 4.0));
    let held = |manner| {
        let [from, to] = spell("abcd", &Style { manner, speed: 3.0, ..Style::default() }).track.steps[1].hold;
        to - from
    };
    assert!(held(Manner::Fluent) == 0.0 && (held(Manner::Auto) - held(Manner::Careful) / 2.0).abs() < 1e-6);
    assert_eq!(Style::default().manner, Manner::Careful);
}

#[test]
fn the_speed_is_the_mean_pace_of_an_uneven_rhythm() {
    for (signer, speed) in [(0, 5.0), (1, 4.0), (2, 8.0), (7, 1.0)] {
        let times = intervals(&spell("Kimberly", &Style { speed, ..fluent(signer) }));
        let spread = mean(&times.iter().map(|time| (time - mean(&times)).powi(2)).collect::<Vec<_>>()).sqrt();
        assert!((mean(&times) * f64::from(speed) - 1.0).abs() < 1e-4 && spread > 0.05 * mean(&times), "{times:?}");
    }
}

#[test]
fn a_first_letter_a_turn_and_y_take_longer_and_a_long_word_is_quicker() {
    // Over many signers, each one's own unevenness cancels.
    let speller = asl();
    let usual = |text, step: usize| {
        let time = |signer| {
            let steps = &speller.spelling(text, &fluent(signer)).unwrap().track.steps;
            steps[step].hold[0] - steps[step - 1].hold[0]
        };
        mean(&(1..40).map(time).collect::<Vec<_>>())
    };
    assert!(usual("ababab", 1) > 1.15 * usual("ababab", 3));
    assert!(usual("abahab", 3) > 1.15 * usual("abahab", 2));
    assert!(usual("abayab", 4) > 1.15 * usual("abayab", 2));
    assert!(usual("abajab", 4) > 1.5 * usual("abajab", 2) && usual("abazab", 4) > 1.5 * usual("abazab", 2));
    assert!(usual("abab abababababab", 2) > 1.15 * usual("abab abababababab", 6));
}

#[test]
fn a_letter_is_a_slowing_and_not_a_stop() {
    let spelling = spell(NAMES, &fluent(0));
    let speed = |time: f64| {
        let [before, after] = [time - 0.001, time + 0.001].map(|time| landmarks(&spelling, time));
        let way = |point: usize| (after[point] - after[0]).distance(before[point] - before[0]);
        (0..21).map(way).fold(0.0, f32::max) / 0.002
    };
    let (mut passed, mut moving) = (0, 0);
    for step in spelling.track.steps.iter().filter(|step| step.flows) {
        let (at_letter, on_the_way) = (speed(step.hold[0]), speed(step.start.midpoint(step.hold[0])));
        assert!(at_letter < on_the_way, "{at_letter} at {} s", step.hold[0]);
        (passed, moving) = (passed + 1, moving + u32::from(at_letter > 0.02));
    }
    assert!(passed > 30 && moving * 3 > passed * 2, "{moving} of {passed}");
}

#[test]
fn a_digit_that_a_letter_does_not_use_is_already_on_its_way_to_the_next() {
    let opened = |text, digit| {
        let spelling = spell(text, &fluent(0));
        bend(in_table(&spelling, 1), &spelling, digit) - bend(&spelling.held(1, 0.0).active, &spelling, digit)
    };
    for text in ["ALI", "AEI", "AKI", "AUI"] {
        assert!(opened(text, Digit::Little) > 30.0, "{text}: {}", opened(text, Digit::Little));
    }
    assert!(opened("ALB", Digit::Ring) > 15.0);
    // More than it lingers after one, and not at all with none near.
    assert!(opened("ALI", Digit::Little) > 1.2 * opened("ILA", Digit::Little) && opened("ALA", Digit::Little) < 5.0);
    for (text, digit) in [("BAB", Digit::Index), ("VLV", Digit::Middle), ("AIA", Digit::Little), ("ACA", Digit::Ring)] {
        assert!(opened(text, digit).abs() < 0.1, "{text} uses its {digit:?}");
    }
    assert!(opened("ISI", Digit::Little) < 0.1, "that alone parts S from I");
}

#[test]
fn however_it_is_blended_a_letter_is_nearer_to_itself_than_to_any_other() {
    let speller = asl();
    let (spelling, table) = (every_pair(&speller, &fluent(0)), speller.table());
    // The shape in the wrist's frame, with the way that the hand points in place of the wrist itself.
    let shape = |pose: &HandPose| {
        let wrist = pose.frames(speller.rig())[speller.rig().joint(Role::Wrist)];
        let mut points = pose.landmarks(speller.rig()).map(|point| wrist.inverse().point(point));
        points[0] = wrist.rotation * Vec3::Y * 0.1;
        points
    };
    let is_still_letter = |&sign: &_| !table[sign].moves() && table[sign].label.chars().all(char::is_alphabetic);
    let letters: Vec<_> = table.letters().filter(is_still_letter).collect();
    let shapes: Vec<_> =
        letters.iter().map(|&sign| shape(speller.alphabet().form(Some(sign)).active.first())).collect();
    for (index, step) in spelling.track.steps.iter().enumerate().filter(|(_, step)| letters.contains(&step.form)) {
        let made = shape(&spelling.sample(step.hold[0]).active);
        let distance = |at: &usize| (0..21).map(|point| shapes[*at][point].distance_squared(made[point])).sum::<f32>();
        let nearest = (0..letters.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
        assert_eq!(
            table[letters[nearest]].label,
            spelling.track.sign(index).label,
            "before {}",
            spelling.track.sign(index + 1).label
        );
    }
}

#[test]
fn digits_pass_half_way_at_their_own_times() {
    // Milliseconds from the first finger to the last, as a fist opens.
    let spread = |style| {
        let spelling = spell("AIB", &Style { speed: 5.0, ..style });
        let [start, end] = spelling.track.entry_span(2);
        let halfway = [Digit::Index, Digit::Middle, Digit::Ring].map(|digit| {
            let at = |time| bend(&spelling.sample(time).active, &spelling, digit);
            (0..300).find(|&ms| at(start + f64::from(ms) / 1000.0) < at(start).midpoint(at(end))).unwrap()
        });
        halfway.iter().max().unwrap() - halfway.iter().min().unwrap()
    };
    let [careful, fluent] = [Style::default(), fluent(0)].map(spread);
    assert!(fluent >= 10 && fluent > 2 * careful, "{fluent} ms against {careful}");
}

#[test]
fn the_arm_rises_drifts_outboard_and_down_with_no_bounce_and_returns() {
    let spelling = spell("abaf abaf", &fluent(0));
    let (steps, wrist) = (&spelling.track.steps, |time| landmarks(&spelling, time)[0]);
    let (first, last) = (steps[0].hold[0], steps[3].hold[1]);
    let path: Vec<Vec3> = (0..=100).map(|at| wrist(first + (last - first) * f64::from(at) / 100.0)).collect();
    assert!(path.windows(2).all(|pair| pair[1].x < pair[0].x + 1e-5 && pair[1].y < pair[0].y + 1e-5));
    assert!(path[0].y > wrist(0.0).y + 0.01 && path[100].x < path[0].x - 0.025 && path[100].y < path[0].y - 0.015);
    assert!(wrist(steps[4].hold[0]).distance(path[0]) < 0.002);
    assert!(steps[3].hold[1] - steps[3].hold[0] > 0.19, "the last letter is held");
    assert_eq!(spelling.sample(0.0), spelling.sample(spelling.track.duration));
}

#[test]
fn a_double_shows_against_the_drift() {
    let way = |text| {
        let spelling = spell(text, &fluent(0));
        let [from, to] = spelling.track.entry_span(2).map(|time| landmarks(&spelling, time)[0]);
        from.x - to.x
    };
    assert!(way("ally") > 0.055 && way("ally") > 3.0 * way("alby"));
}

#[test]
fn sampling_is_pure() {
    let times = [1.7, 0.1, 3.9, 0.9, 1.7];
    let poses = times.map(|time| spell(NAMES, &fluent(4)).sample(time));
    let spelling = spell(NAMES, &fluent(4));
    assert_eq!(times.map(|time| spelling.sample(time)), poses);
}

#[test]
fn typing_never_jolts_a_fluent_hand_and_another_signer_takes_over() {
    let (speller, mut random) = (asl(), fastrand::Rng::with_seed(5));
    let (mut text, mut frames) = (String::new(), Vec::new());
    let mut player = Player::new(speller.spell_any("", &fluent(0)).unwrap());
    for _ in 0..40 {
        if random.u8(..4) == 0 {
            _ = text.pop()
        } else {
            text.push(random.lowercase())
        }
        player.change(speller.spell_any(&text, &fluent(0)).unwrap());
        for _ in 0..random.u32(20..500) {
            player.advance(0.001);
            frames.push(player.pose().active.landmarks(speller.rig()));
        }
    }
    assert!(greatest_jolt(&frames) < 0.4, "{}", greatest_jolt(&frames));

    player.change(speller.spell_any(&text, &fluent(1)).unwrap());
    (0..9000).for_each(|_| player.advance(0.001));
    assert_eq!((player.shown().style.signer, player.is_playing()), (1, false));
}
