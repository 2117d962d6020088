//! Poses, blends, routes, collision, fitting and the planner, on the built-in rig and with no alphabet.

use glam::{Quat, Vec3};

use super::route::{Channel, Wave};
use super::solver::{self, Bound};
use super::*;
use crate::curve::Ease;
use crate::rig::{Angles, Digit, Rig, Role};

fn posed(rig: &Rig, rules: impl IntoIterator<Item = (Role, [f32; 3])>) -> HandPose {
    let mut pose = HandPose::rest(rig);
    rules.into_iter().for_each(|(role, angles)| pose.rotations[rig.joint(role)] = Angles(angles).rotation());
    pose
}

fn flexed(digit: Digit, degrees: [f32; 3]) -> impl Iterator<Item = (Role, [f32; 3])> {
    digit.chain().into_iter().zip(degrees.map(|flex| [flex, 0.0, 0.0]))
}

fn flex(rig: &Rig, pose: &HandPose, role: Role) -> f32 {
    pose.angles(rig, role).0[0]
}

fn furthest(rig: &Rig, a: &HandPose, b: &HandPose) -> f32 {
    a.landmarks(rig).iter().zip(b.landmarks(rig)).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
}

fn deepest(rig: &Rig, planned: &Move) -> f32 {
    let mut collider = Collider::new(rig);
    (0..=200).map(|step| collider.place(&planned.at(rig, step as f32 / 200.0)).overlap()).fold(0.0, f32::max)
}

/// A random pose of the digits in which nothing overlaps.
fn clear_pose(rig: &Rig, random: &mut fastrand::Rng) -> HandPose {
    let mut collider = Collider::new(rig);
    loop {
        let mut rules = Vec::new();
        for finger in Digit::FINGERS {
            let curl = random.f32();
            rules.extend(flexed(finger, [80.0 * curl, 90.0 * curl, 50.0 * curl]));
        }
        let thumb = Role::Base(Digit::Thumb);
        rules.extend(flexed(Digit::Thumb, [0.0, 50.0 * random.f32(), 50.0 * random.f32()]));
        rules.push((thumb, thumb.limits().map(|range| range.start() + random.f32() * (range.end() - range.start()))));
        let pose = posed(rig, rules);
        if collider.place(&pose).overlap() < 0.0004 {
            return pose;
        }
    }
}

#[test]
fn a_velocity_leads_from_one_pose_to_the_other_the_short_way() {
    let rig = Rig::built_in();
    let (from, mut to) = (HandPose::rest(&rig), posed(&rig, flexed(Digit::Index, [80.0, 40.0, 0.0])).shifted(Vec3::X));
    // The same rotations, written with the other sign.
    to.rotations.iter_mut().for_each(|rotation| *rotation = -*rotation);
    let mut halfway = from.clone();
    halfway.advance(&to.since(&from, 2.0), 1.0);
    assert!((flex(&rig, &halfway, Role::Base(Digit::Index)) - 40.0).abs() < 0.01);
    assert_eq!(halfway.shift, 0.5 * Vec3::X);
}

#[test]
fn a_spline_stops_a_joint_that_turns_back_and_carries_on_one_that_does_not() {
    let velocity = |spin| Velocity { spins: vec![spin], shift: Vec3::ZERO };
    let spin = Velocity::through(&velocity(Vec3::new(1.0, 1.0, 0.0)), &velocity(Vec3::new(-2.0, 1.0, 3.0))).spins[0];
    assert_eq!(spin, Vec3::Y);
}

#[test]
fn a_move_follows_its_ease_and_swings_only_on_the_way() {
    let (rig, knuckle) = (Rig::built_in(), Role::Base(Digit::Index));
    let (from, to) = (HandPose::rest(&rig), posed(&rig, [(knuckle, [80.0, 0.0, 0.0])]));
    for (ease, quarter) in [(Ease::Sine, 11.716), (Ease::Linear, 20.0), (Ease::Spline, 12.5)] {
        let blend = Blend { swing: Vec3::Y * 0.01, ..Blend::new(from.clone(), to.clone(), ease, 1.0) };
        let straight = Move::along(blend, Route::default());
        assert!((flex(&rig, &straight.at(&rig, 0.25), knuckle) - quarter).abs() < 0.01, "{ease:?}");
        assert!(straight.at(&rig, 0.5).shift.abs_diff_eq(Vec3::Y * 0.01, 1e-6));
        assert_eq!([straight.at(&rig, -1.0), straight.at(&rig, 2.0)], [from.clone(), to.clone()]);
    }
}

#[test]
fn a_wave_is_a_sine_series_and_can_be_fitted() {
    let wave = Wave::from_fn(|k| 1.0 / k);
    let series = |at: f32| (1..=8).map(|k| (k as f32 * std::f32::consts::PI * at).sin() / k as f32).sum::<f32>();
    for at in [0.0, 0.13, 0.5, 0.9, 1.0] {
        assert!((wave.dot(&Wave::basis(at)) - series(at)).abs() < 1e-4, "{at}");
    }
    let miss = Wave::fitting(series).plus(&wave, -1.0);
    assert!(miss.dot(&miss) < 1e-8);
}

#[test]
fn a_reversed_route_passes_the_same_poses() {
    let (rig, mut random) = (Rig::built_in(), fastrand::Rng::with_seed(1));
    let (from, to) = (clear_pose(&rig, &mut random), clear_pose(&rig, &mut random));
    let route = Route(std::array::from_fn(|_| Wave::from_fn(|k| 0.2 * (random.f32() - 0.5) / k)));
    let back = Move::along(Blend::new(to.clone(), from.clone(), Ease::Linear, 1.0), route.reversed());
    let forth = Move::along(Blend::new(from, to, Ease::Linear, 1.0), route);
    for time in [0.1, 0.37, 0.8] {
        assert!(furthest(&rig, &forth.at(&rig, time), &back.at(&rig, 1.0 - time)) < 1e-5, "{time}");
    }
}

#[test]
fn a_gesture_rests_at_each_stroke_or_sweeps_through_a_curve() {
    let rig = Rig::built_in();
    let keys = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y].map(|shift| HandPose::rest(&rig).shifted(shift)).to_vec();
    let [strokes, curve] = [Path::Strokes, Path::Curve].map(|path| Gesture { keys: keys.clone(), path });
    let speed = |gesture: &Gesture, time: f32, is_running| {
        gesture.at(time + 0.001, is_running).shift.distance(gesture.at(time, is_running).shift) / 0.001
    };
    for gesture in [&strokes, &curve] {
        for (time, key) in [0.0, 0.5, 1.0].into_iter().zip(&keys) {
            assert!(gesture.at(time, false).shift.abs_diff_eq(key.shift, 1e-5));
        }
    }
    assert!(speed(&strokes, 0.5, false) < 0.05 && speed(&curve, 0.5, false) > 1.0 && speed(&curve, 0.0, false) < 0.05);
    assert!((speed(&curve, 0.0, true) - curve.starting_velocity(1.0).unwrap().shift.length()).abs() < 0.05);
    assert_eq!(strokes.starting_velocity(1.0), None);
}

#[test]
fn the_collider_names_what_overlaps_and_misses_no_near_pair() {
    let rig = Rig::built_in();
    let mut collider = Collider::new(&rig);
    assert!(collider.place(&HandPose::rest(&rig)).overlap() <= MAX_OVERLAP);
    let crossed = posed(&rig, [(Role::Base(Digit::Index), [0.0, -18.0, 0.0])]);
    let worst = collider.place(&crossed).within(0.0).min_by(|a, b| a.approach.gap.total_cmp(&b.approach.gap)).unwrap();
    assert!(-worst.approach.gap > 0.008 && worst.described(&rig).starts_with("index_"), "{worst:?}");

    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let hand = collider.place(&clear_pose(&rig, &mut random));
        let near = hand.pairs.iter().filter(|&&[a, b]| hand.capsules[a].approach(&hand.capsules[b]).gap < 0.005);
        assert!(hand.within(0.005).map(|encounter| encounter.solids).eq(near.copied()));
    }
}

#[test]
fn the_solver_meets_a_bound_and_leaves_one_that_is_met_alone() {
    let channel = Channel::Flex(1).of(Digit::Index);
    for (least, expected) in [(0.002, 0.002), (-0.002, 0.0)] {
        let (mut bound, mut route) = (Bound::new(Wave::basis(0.5), least), Route::default());
        bound.add(channel, 0.04);
        solver::project(&mut route, std::slice::from_ref(&bound));
        assert!((bound.value(&route) - expected).abs() < 2e-4, "{}", bound.value(&route));
        assert!(route.0.iter().enumerate().all(|(other, wave)| other == channel || *wave == Wave::default()));
    }
}

#[test]
fn a_linear_system_is_solved() {
    let solution = solve_linear(vec![vec![3.0, 1.0, 6.0], vec![1.0, 2.0, 7.0]], 1.0);
    assert!((solution[0] - 1.0).abs() < 1e-12 && (solution[1] - 2.0).abs() < 1e-12, "{solution:?}");
}

/// The tips of the thumb and the index must touch.
struct Pinch;

impl Constraints for Pinch {
    fn gaps(&self, hand: &Collider) -> Vec<f32> {
        let [thumb, index] = [Digit::Thumb, Digit::Index].map(|digit| hand.capsules[hand.rig.bone(Role::End(digit))]);
        vec![thumb.tip().approach(&index.tip()).gap]
    }

    fn misses(&self, _: &Collider) -> Vec<Vec3> {
        Vec::new()
    }
}

#[test]
fn fitting_closes_a_gap_within_the_limits_and_leaves_other_digits_alone() {
    let rig = Rig::built_in();
    let (open, mut collider) = (posed(&rig, flexed(Digit::Index, [30.0, 30.0, 10.0])), Collider::new(&rig));
    assert!(Pinch.gaps(collider.place(&open))[0] > 0.02);
    let closed = fit(&rig, &open, &Pinch);
    assert!(Pinch.gaps(collider.place(&closed))[0] < 0.001 && collider.overlap() < MAX_OVERLAP);
    assert!(closed.rotations[rig.joint(Role::Mid(Digit::Little))].abs_diff_eq(Quat::IDENTITY, 1e-3));
    for role in Role::all() {
        let (bend, range) = (flex(&rig, &closed, role), &role.limits()[0]);
        assert!((range.start() - 0.01..range.end() + 0.01).contains(&bend), "{role:?}: {bend}");
    }
}

#[test]
fn the_planner_leaves_a_clear_blend_straight_and_frees_a_tangled_one_the_same_way_each_time() {
    let (rig, mut random, mut tangled) = (Rig::built_in(), fastrand::Rng::with_seed(3), 0);
    for _ in 0..60 {
        let blend = Blend::new(clear_pose(&rig, &mut random), clear_pose(&rig, &mut random), Ease::Sine, 1.0);
        let straight = deepest(&rig, &Move::along(blend.clone(), Route::default()));
        let planned = plan(&rig, blend.clone(), None);
        assert_eq!(planned.route, plan(&rig, blend, None).route);
        assert!(straight > 0.001 || planned.route == Route::default());
        assert!(deepest(&rig, &planned) <= MAX_OVERLAP && planned.overlap.is_none());
        tangled += usize::from(straight > MAX_OVERLAP);
    }
    assert!(tangled >= 5, "{tangled}");
}

#[test]
fn the_planner_says_when_no_route_is_clear() {
    // The whole index, palm bone and all, swings through the other fingers to their far side.
    let rig = Rig::built_in();
    let mut swung = HandPose::rest(&rig);
    swung.rotations[rig.joint(Role::Palm(Digit::Index))] = Quat::from_rotation_z(1.3);
    let planned = plan(&rig, Blend::new(HandPose::rest(&rig), swung, Ease::Linear, 1.0), None);
    assert!((MAX_OVERLAP..deepest(&rig, &planned) + 1e-4).contains(&planned.overlap.unwrap()));
}
