//! The solver's properties, over seeded random poses.

use fastrand::Rng;
use glam::Vec3;

use super::*;
use crate::alphabet::Alphabet;
use crate::import;
use crate::motion::{Collider, HandPose, MAX_OVERLAP};

const HALF_A_MILLIMETRE: f32 = 0.0005;

fn scene(text: &str) -> Figure {
    Figure::of_scene(import::read(text.as_bytes(), "test").unwrap(), "test").unwrap()
}

fn spider() -> Figure {
    scene(include_str!("../../assets/examples/spider.x3d"))
}

fn robot() -> Figure {
    scene(include_str!("../../assets/examples/robot-arm.x3d"))
}

fn hand() -> Figure {
    Figure::of_hand(Rig::built_in().into())
}

/// Straight limbs with no limits, in a mirrored and unevenly scaled parent if `scale` says so.
fn biped(scale: &str) -> Figure {
    let limb = |name: &str, x: f32, y: f32, bone: f32| {
        format!(
            "DEF {name}_top Transform {{ translation {x} {y} 0 children DEF {name}_middle Transform {{ translation 0 -{bone} 0
             children DEF {name}_end Transform {{ translation 0 -{bone} 0 children Shape {{ geometry Sphere {{ radius 0.05 }} }} }} }} }}"
        )
    };
    let limbs = [limb("leg", 0.1, 0.0, 0.45), limb("other", -0.1, 0.0, 0.45), limb("arm", 0.3, 0.6, 0.3)].join(" ");
    let head = "Transform { translation 0 0.7 0 children Shape { geometry Sphere { radius 0.1 } } }";
    scene(&format!(
        "#VRML V2.0 utf8\nDEF hips Transform {{ translation 0 0.95 0 scale {scale} children [ {limbs} {head} ] }}"
    ))
}

fn ends(figure: &Figure) -> Vec<usize> {
    (0..figure.joints.len()).filter(|&joint| figure.is_end(joint)).collect()
}

fn anywhere(random: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0))
}

fn overlap(figure: &Figure, pose: &[Local]) -> f32 {
    figure.rig().map_or(0.0, |rig| Collider::new(rig).place(&HandPose::of(pose)).overlap())
}

/// Every sign's for the hand, and otherwise the one at rest.
fn starts(figure: &Figure) -> Vec<FigurePose> {
    match figure.rig() {
        Some(_) => {
            let asl = Alphabet::asl();
            asl.table.ids().map(|sign| asl.form(Some(sign)).active.first().on_figure()).collect()
        }
        None => vec![figure.at_rest()],
    }
}

#[track_caller]
fn assert_sound(figure: &Figure, before: &[Local], after: &[Local]) {
    let is_even = figure.rest.iter().all(|frame| (frame.matrix3.determinant() - 1.0).abs() < 1e-4);
    let frames = [before, after].map(|pose| figure.place(pose));
    for (index, joint) in figure.joints.iter().enumerate() {
        assert!(frames[1][index].is_finite(), "{}", joint.name);
        assert_eq!((after[index].shift, after[index].scale), (before[index].shift, before[index].scale));
        assert!(joint.limited(after[index].angles).abs_diff_eq(after[index].angles, 0.01), "{}", joint.name);
        let [was, is] = [0, 1].map(|at| {
            joint.parent.map_or(0.0, |parent| frames[at][index].translation.distance(frames[at][parent].translation))
        });
        assert!(!is_even || (was - is).abs() < 1e-5, "{}", joint.name);
    }
}

#[test]
fn limbs_are_found_from_the_tree() {
    let chain = |figure: &Figure, end: &str| {
        figure
            .chain(figure.joint_named(end).unwrap())
            .into_iter()
            .map(|joint| figure.joints[joint].name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(chain(&hand(), "ring_tip"), ["ring_mcp", "ring_pip", "ring_dip"]);
    assert_eq!(chain(&hand(), "wrist"), ["elbow", "forearm"]);
    assert_eq!(chain(&robot(), "grip"), ["turret", "shoulder", "elbow", "wrist"]);
    assert_eq!(chain(&spider(), "back_left_foot"), ["back_left_hip", "back_left_knee"]);
    assert!(chain(&spider(), "head").is_empty() && chain(&robot(), "ball").is_empty());
    assert_eq!([hand(), robot(), spider()].map(|figure| ends(&figure).len()), [6, 1, 4]);
}

#[test]
fn reachable_targets_are_met_within_half_a_millimetre() {
    let mut random = Rng::with_seed(7);
    for figure in [hand(), robot(), spider(), biped("1 1 1"), biped("-1 1 0.7")] {
        let (starts, ends, mut tried) = (starts(&figure), ends(&figure), 0);
        while tried < 600 {
            let (start, end) = (&starts[random.usize(..starts.len())], ends[random.usize(..ends.len())]);
            let mut known = start.clone();
            for joint in figure.chain(end) {
                let [least, most] = figure.joints[joint].limits.unwrap_or([Vec3::splat(-50.0), Vec3::splat(50.0)]);
                known[joint].angles = least + (most - least) * (0.5 + 0.5 * anywhere(&mut random));
            }
            let is_above = |joint: usize| figure.pivot(&known, joint).y >= figure.lowest(joint);
            let (target, top) = (figure.pivot(&known, end), figure.pivot(&known, figure.chain(end)[0]));
            // No limb folds quite flat.
            let is_folded = figure.scene().is_some() && target.distance(top) < 0.1;
            if overlap(&figure, &known) > 0.0005
                || !figure.chain(end).into_iter().chain([end]).all(is_above)
                || is_folded
            {
                continue;
            }
            let mut pose = start.clone();
            let miss = figure.reach(&mut pose, end, target);
            assert!(miss < HALF_A_MILLIMETRE, "{} misses {target} by {miss} at try {tried}", figure.joints[end].name);
            assert_sound(&figure, start, &pose);
            tried += 1;
        }
    }
}

#[test]
fn no_target_breaks_a_limit_a_length_a_finger_or_the_floor() {
    let mut random = Rng::with_seed(8);
    for figure in [hand(), robot(), spider(), biped("1 1 1")] {
        let (starts, ends) = (starts(&figure), ends(&figure));
        for _ in 0..500 {
            let (start, end) = (&starts[random.usize(..starts.len())], ends[random.usize(..ends.len())]);
            let (mut pose, spread) = (start.clone(), [0.05, 0.2, 3.0][random.usize(..3)] * figure.size);
            figure.reach(&mut pose, end, figure.pivot(start, end) + spread * anywhere(&mut random));
            assert_sound(&figure, start, &pose);
            assert!(overlap(&figure, &pose) <= MAX_OVERLAP, "{}", overlap(&figure, &pose));
            assert!(figure.pivot(&pose, end).y > figure.lowest(end) - HALF_A_MILLIMETRE, "{}", figure.joints[end].name);
        }
    }
}

#[test]
fn degenerate_targets_and_bones_give_numbers() {
    let stump = scene("#VRML V2.0 utf8\nDEF a Transform { children DEF b Transform { children DEF c Transform { } } }");
    for figure in [hand(), robot(), spider(), biped("1 1 1"), biped("1 0 1"), stump] {
        for end in 0..figure.joints.len() {
            let (start, top) = (figure.at_rest(), figure.chain(end).first().copied().unwrap_or(end));
            let [own, root] = [end, top].map(|joint| figure.pivot(&start, joint));
            for target in [
                own,
                root,
                own.midpoint(root),
                2.0 * root - own,
                Vec3::NAN,
                Vec3::INFINITY,
                Vec3::MAX,
                Vec3::splat(1e-40),
            ] {
                let mut pose = start.clone();
                figure.reach(&mut pose, end, target);
                assert_sound(&figure, &start, &pose);
            }
        }
    }
}

#[test]
fn a_target_out_of_range_is_reached_for_at_full_stretch() {
    let (figure, mut random) = (spider(), Rng::with_seed(9));
    let [hip, knee, foot] =
        ["hip", "knee", "foot"].map(|part| figure.joint_named(&format!("front_left_{part}")).unwrap());
    let place = |joint: usize| Vec3::from(figure.rest[joint].translation);
    let length = place(hip).distance(place(knee)) + place(knee).distance(place(foot));
    for _ in 0..50 {
        let away = anywhere(&mut random).abs().normalize() * (1.1 + 3.0 * random.f32()) * length;
        let miss = figure.reach(&mut figure.at_rest(), foot, place(hip) + away);
        assert!(miss < away.length() - length + HALF_A_MILLIMETRE, "{miss} toward {away}");
    }
}

#[test]
fn knees_bend_forward_elbows_back_and_fingers_at_both_joints() {
    let figure = biped("1 1 1");
    for (limb, side) in [("leg", 1.0), ("arm", -1.0)] {
        let [middle, end] = ["middle", "end"].map(|part| figure.joint_named(&format!("{limb}_{part}")).unwrap());
        let mut pose = figure.at_rest();
        figure.reach(&mut pose, end, Vec3::from(figure.rest[end].translation) + Vec3::Y * 0.2);
        let bend = figure.pivot(&pose, middle) - Vec3::from(figure.rest[middle].translation);
        assert!(bend.z * side > 0.15 && bend.x.abs() < 0.01, "{limb}: {bend}");
    }
    let figure = hand();
    let [middle, last, tip] = ["index_pip", "index_dip", "index_tip"].map(|name| figure.joint_named(name).unwrap());
    let mut pose = figure.at_rest();
    for step in 1..=10 {
        figure.reach(
            &mut pose,
            tip,
            Vec3::from(figure.rest[tip].translation) + Vec3::new(0.0, -0.005, 0.004) * step as f32,
        );
    }
    assert!((0.5..0.85).contains(&(pose[last].angles.x / pose[middle].angles.x)), "{:?}", &pose[middle..=last]);
}

#[test]
fn anchored_feet_stay_put_and_loose_ones_stay_out_of_the_floor() {
    let figure = spider();
    let (feet, body) = (ends(&figure), figure.joint_named("body").unwrap());
    let holds: Vec<Hold> =
        feet[1..].iter().map(|&foot| figure.hold_here(&figure.at_rest(), foot, Anchor::World)).collect();
    let mut pose = figure.at_rest();
    pose[body] = Local { shift: Vec3::new(0.03, -0.05, 0.02), angles: Vec3::new(5.0, 20.0, 0.0), ..Local::REST };
    figure.settle(&mut pose, &holds);
    assert!(holds.iter().all(|hold| figure.pivot(&pose, hold.joint).distance(hold.place.shift) < 1e-4));
    assert!((figure.pivot(&pose, feet[0]).y - 0.011).abs() < 1e-4);
}

#[test]
fn a_tethered_node_follows_with_its_offset_and_nothing_follows_itself() {
    let figure = robot();
    let [ball, grip, turret, elbow] = ["ball", "grip", "turret", "elbow"].map(|name| figure.joint_named(name).unwrap());
    let hold = Hold { joint: ball, anchor: Anchor::Tether(grip), place: Local { shift: Vec3::X * 0.1, ..Local::REST } };
    let mut pose = figure.at_rest();
    pose[turret].angles.y = 90.0;
    figure.settle(&mut pose, &[hold]);
    assert!(figure.pivot(&pose, ball).abs_diff_eq(Vec3::new(0.0, 0.9, -0.1), 1e-5));
    assert!((pose[ball].angles.y - 90.0).abs() < 0.01);
    assert!(!figure.can_hold(grip, Anchor::Tether(elbow)) && figure.can_hold(grip, Anchor::Tether(ball)));
}

#[test]
fn a_posed_scene_is_where_its_figure_says() {
    let (figure, mut random) = (robot(), Rng::with_seed(3));
    let local = |_| Local {
        shift: anywhere(&mut random),
        angles: 170.0 * anywhere(&mut random),
        scale: 1.0 + 0.3 * anywhere(&mut random),
    };
    let (pose, mut posed): (FigurePose, _) =
        (figure.joints.iter().map(local).collect(), Scene::clone(figure.scene().unwrap()));
    figure.pose_scene(&pose, &mut posed);
    for (joint, frame) in figure.joints.iter().zip(figure.place(&pose)) {
        let pivot =
            posed.world_matrix(joint.node).transform_point3(posed.nodes[joint.node].transform().unwrap().center);
        assert!(pivot.abs_diff_eq(frame.translation.into(), 1e-4), "{}", joint.name);
    }
}
