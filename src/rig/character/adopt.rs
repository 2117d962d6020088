//! Makes a rig of someone else's hand: a stand-in of its proportions, flat and in the built-in hand's place.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::body::{Body, Limb};
use super::names::{self, Arm};
use super::surface::Surface;
use super::{Character, OtherArm, mapping};
use crate::diagnostic::{Error, Result};
use crate::rig::{Digit, Frame, Hand, Part, Rig, Role};
use crate::scene::{Kind, Node, Scene};

/// A thumb this far out of the palm's plane, in palm lengths, tells the handedness better than a name does.
const TELLING: f32 = 0.07;

/// Metres from a digit's last joint. A tip's mark that is nearer or further was never placed.
const TIP_LENGTHS: std::ops::Range<f32> = 0.004..0.06;

/// `template` is the built-in rig. `map` is a file that names joints which have no usual name.
pub fn adopt(scene: Scene, file: &str, hand: Hand, map: Option<&Path>, template: Rig) -> Result<Rig> {
    let world = scene.world_matrices();
    let pivot = |node: usize| {
        world[node].transform_point3(scene.nodes[node].transform().map_or(Vec3::ZERO, |transform| transform.center))
    };
    let mut arms = names::arms(&scene);
    let shoulders: Vec<usize> = arms.iter().filter_map(|arm| arm.shoulder).collect();
    arms.sort_by_cached_key(|arm| (missing(arm).len(), handedness(arm, pivot) != hand));
    let mut arm = arms.first().cloned().unwrap_or_default();
    map.map(|path| mapping::apply(path, &scene, &mut arm)).transpose()?;
    refuse_if_incomplete(&arm, file)?;

    let side = handedness(&arm, pivot);
    let at = |role| arm.nodes.get(&role).map(|&node| pivot(node));
    let home = rest_frames(&template);
    let usual = |role| home[template.joint(role)].origin;
    let to_standard = standard_space(|role| at(role).unwrap_or_default(), usual, side);
    let to_standard = to_standard.ok_or_else(|| {
        Error::at(file, "the wrist and the knuckles are in one line or one place, so there is no palm")
    })?;

    // Each joint is carried by the nearest node above it that the hand drives.
    let count = template.joints.len();
    let driven = driven_by(&arm, &template);
    let shoulder = driven[count];
    let is_opposite = |other: &&Arm| {
        let is_apart = driven_by(other, &template).iter().flatten().all(|&node| !driven.contains(&Some(node)));
        missing(other).is_empty() && handedness(other, pivot) != side && is_apart
    };
    let opposite = arms.iter().find(is_opposite);
    let of_opposite = opposite.map(|other| driven_by(other, &template)).unwrap_or_default();
    let all_driven = [&driven[..], &[None], &of_opposite].concat();
    let mut carriers: Vec<u8> = Vec::with_capacity(scene.nodes.len());
    for (index, node) in scene.nodes.iter().enumerate() {
        let own = all_driven.iter().position(|&node| node == Some(index)).map(|carrier| carrier as u8);
        carriers.push(own.or(node.parent.map(|parent| carriers[parent])).unwrap_or(count as u8 + 1));
    }
    let mut surface = Surface::gather(&scene, &world, |node| carriers[node].into())
        .ok_or_else(|| Error::at(file, format!("a rig may have at most {} vertices", Surface::MAX_VERTICES)))?;
    surface.carry(&to_standard);

    let found = |role| at(role).map(|point| to_standard.transform_point3(point));
    let other_arm = opposite.and_then(|other| {
        let at = |role| other.nodes.get(&role).map(|&node| to_standard.transform_point3(pivot(node)));
        let shoulder = of_opposite[count].map(|node| to_standard.transform_point3(pivot(node)));
        other_arm(&template, &surface, at, shoulder, of_opposite)
    });
    if other_arm.is_none() {
        carriers.iter_mut().for_each(|carrier| *carrier = (*carrier).min(count as u8 + 1));
        let pulls = surface.points.iter_mut().flat_map(|point| &mut point.carriers);
        pulls.for_each(|carrier| *carrier = (*carrier).min(count as u16 + 1));
    }
    let places = places(&template, |joint| surface.carried_by(joint), found, usual);
    let (mut rig, binds) = stand_in(template, &home, &places, file)?;
    let [knuckle, middle] = [Role::Base(Digit::Index), Role::Mid(Digit::Index)].map(|role| rig.joint(role));
    let has_flesh = surface.spans(knuckle, places[knuckle], places[middle]);
    fit_girths(&mut rig, &binds, Some(&surface).filter(|_| has_flesh));
    let other = shoulders.into_iter().find(|&other| Some(other) != shoulder);
    let body = shoulder.zip(found(Role::Forearm)).and_then(|(shoulder, elbow)| {
        // The hips are the highest joint, or where there are only Transforms, the highest named one.
        let highest =
            |test: &dyn Fn(&Node) -> bool| scene.lineage(shoulder).filter(|&node| test(&scene.nodes[node])).last();
        let hips = highest(&|node| matches!(node.kind, Kind::Joint(_)))
            .or(highest(&|node| node.name.is_some() && node.transform().is_some()))?;
        let [shoulder, other, hips] = [shoulder, other?, hips].map(|node| to_standard.transform_point3(pivot(node)));
        Body::new(Limb { shoulder, elbow, wrist: places[rig.joint(Role::Wrist)] }, other, hips)
    });
    let skeleton = skeleton(&scene, &all_driven, file)?;
    (rig.source, rig.warnings) = (file.into(), scene.warnings.clone());
    rig.character = Some(Arc::new(Character {
        scene,
        side,
        to_standard,
        driven,
        carriers,
        skeleton,
        binds,
        body,
        other: other_arm,
        surface,
        has_flesh,
    }));
    Ok(rig)
}

/// The node that each joint of the `template` drives, and then the upper arm's.
fn driven_by(arm: &Arm, template: &Rig) -> Vec<Option<usize>> {
    let shoulder = arm.shoulder.filter(|_| arm.nodes.contains_key(&Role::Forearm));
    template.joints.iter().map(|joint| arm.nodes.get(&joint.role?).copied()).chain([shoulder]).collect()
}

/// `at` gives its joints in standard space, where it is a left arm. `None` if they make no hand.
fn other_arm(
    template: &Rig,
    surface: &Surface,
    at: impl Fn(Role) -> Option<Vec3>,
    shoulder: Option<Vec3>,
    driven: Vec<Option<usize>>,
) -> Option<OtherArm> {
    let (home, first) = (rest_frames(template), template.joints.len() + 2);
    let usual = |role| home[template.joint(role)].origin;
    // Mirrored, and then laid over the built-in hand at the size that it has.
    let mirrored = |role| at(role).map(|point| Hand::Left.point(point));
    let laid = standard_space(|role| mirrored(role).unwrap_or_default(), usual, Hand::Right)?;
    let rotation = laid.to_scale_rotation_translation().1.normalize();
    let to_own = Frame { rotation, origin: usual(Role::Wrist) - rotation * mirrored(Role::Wrist)? };
    let carried = |joint: usize| surface.carried_by(first + joint).map(|point| to_own.point(Hand::Left.point(point)));
    let places = places(template, carried, |role| mirrored(role).map(|point| to_own.point(point)), usual);
    let (_, binds) = stand_in(template.clone(), &home, &places, "").ok()?;
    let binds = binds.iter().map(|bind| Hand::Left.frame(to_own.inverse().then(bind))).collect();
    let limb = || Some(Limb { shoulder: shoulder?, elbow: at(Role::Forearm)?, wrist: at(Role::Wrist)? });
    Some(OtherArm { first, driven, binds, limb: limb().filter(Limb::is_whole) })
}

/// The joints and all above them. In a file of plain Transforms, each named one is a joint.
fn skeleton(scene: &Scene, driven: &[Option<usize>], file: &str) -> Result<Vec<bool>> {
    const MAX_JOINTS: usize = 2000;
    let is_joint = |node: &Node| matches!(node.kind, Kind::Joint(_));
    let (has_joints, mut is_kept) = (scene.nodes.iter().any(is_joint), vec![false; scene.nodes.len()]);
    for (index, node) in scene.nodes.iter().enumerate().rev() {
        is_kept[index] |= is_joint(node)
            || (!has_joints && node.name.is_some() && node.transform().is_some())
            || driven.contains(&Some(index));
        node.parent.inspect(|&parent| is_kept[parent] |= is_kept[index]);
    }
    if is_kept.iter().filter(|&&is_kept| is_kept).count() > MAX_JOINTS {
        return Err(Error::at(file, format!("a rig may have at most {MAX_JOINTS} joints")));
    }
    Ok(is_kept)
}

fn missing(arm: &Arm) -> Vec<Role> {
    Role::landmarks().filter(|role| !matches!(role, Role::Tip(_)) && !arm.nodes.contains_key(role)).collect()
}

fn refuse_if_incomplete(arm: &Arm, file: &str) -> Result<()> {
    let missing: Vec<String> = missing(arm).into_iter().map(Role::name).collect();
    let cause = match missing.len() {
        0 => return Ok(()),
        10.. => "holds no hand: most of a hand's joints were not found by any usual name".into(),
        _ => format!("these joints of the hand were not found: {}", missing.join(", ")),
    };
    Err(Error::at(
        file,
        format!("{cause}. If it has them, --rig-map FILE can name them, and `fingerspell scene` lists its nodes"),
    ))
}

/// By its geometry, since a name may be wrong: a thumb lies in front of the palm, and fingers curl toward it.
fn handedness(arm: &Arm, pivot: impl Fn(usize) -> Vec3) -> Hand {
    let at = |role| arm.nodes.get(&role).map(|&node| pivot(node));
    let evidence = || {
        let (wrist, knuckle) = (at(Role::Wrist)?, at(Role::Base(Digit::Middle))?);
        let out =
            (at(Role::Base(Digit::Index))? - at(Role::Base(Digit::Little))?).cross(knuckle - wrist).try_normalize()?;
        let reach = at(Role::End(Digit::Thumb))? - wrist + (at(Role::End(Digit::Middle))? - knuckle) / 2.0;
        Some(reach.dot(out) / knuckle.distance(wrist))
    };
    match evidence().filter(|lean| lean.abs() > TELLING || arm.side.is_none()) {
        Some(lean) if lean < -0.01 => Hand::Left,
        Some(_) => Hand::Right,
        None => arm.side.unwrap_or_default(),
    }
}

fn rest_frames(rig: &Rig) -> Vec<Frame> {
    let mut frames = Vec::new();
    rig.place(&vec![Quat::IDENTITY; rig.joints.len()], &mut frames);
    frames
}

/// Lays a hand over the built-in one: it turns, scales, moves and, if need be, mirrors.
fn standard_space(theirs: impl Fn(Role) -> Vec3, ours: impl Fn(Role) -> Vec3, side: Hand) -> Option<Affine3A> {
    let palm = |at: &dyn Fn(Role) -> Vec3, side: Hand| {
        let along =
            [Role::Wrist, Role::Base(Digit::Middle), Role::Mid(Digit::Middle), Role::End(Digit::Middle)].map(at);
        let up = (along[1] - along[0]).try_normalize()?;
        let across = (at(Role::Base(Digit::Index)) - at(Role::Base(Digit::Little)))
            .reject_from_normalized(up)
            .try_normalize()?;
        let out = across.cross(up) * if side == Hand::Left { -1.0 } else { 1.0 };
        let length: f32 = along.windows(2).map(|bone| bone[0].distance(bone[1])).sum();
        Some(Affine3A::from_mat3_translation(Mat3::from_cols(across, up, out) * length, along[0]))
    };
    Some(palm(&ours, Hand::Right)? * palm(&theirs, side)?.inverse()).filter(|matrix| matrix.is_finite())
}

/// Where each joint is in the file's own pose, in standard space. What the file lacks is estimated.
fn places<Points: Iterator<Item = Vec3>>(
    template: &Rig,
    carried_by: impl Fn(usize) -> Points,
    found: impl Fn(Role) -> Option<Vec3>,
    usual: impl Fn(Role) -> Vec3,
) -> Vec<Vec3> {
    let known = |role| found(role).unwrap_or(usual(role));
    let place = |role: Role| match role {
        Role::Tip(digit) => found(role)
            .filter(|tip| TIP_LENGTHS.contains(&tip.distance(known(Role::End(digit)))))
            .unwrap_or_else(|| {
                let (end, usual_length) = (known(Role::End(digit)), usual(role).distance(usual(Role::End(digit))));
                let heading = (end - known(Role::Mid(digit))).normalize_or(Vec3::Y);
                let furthest = carried_by(template.joint(Role::End(digit)))
                    .map(|point| (point - end).dot(heading))
                    .reduce(f32::max);
                end + heading
                    * furthest.map_or(usual_length, |length| length.clamp(0.8 * usual_length, 1.8 * usual_length))
            }),
        // A root that is near its knuckle would leave a hole in the palm.
        Role::Palm(digit) => {
            found(role).filter(|root| root.distance(known(Role::Base(digit))) > 0.045).unwrap_or(usual(role))
        }
        _ => known(role),
    };
    template.joints.iter().map(|joint| joint.role.map_or(Vec3::ZERO, place)).collect()
}

/// The template with the bones' lengths and the palm of `places`, and each joint's frame in the file's own pose.
fn stand_in(mut rig: Rig, home: &[Frame], places: &[Vec3], file: &str) -> Result<(Rig, Vec<Frame>)> {
    let (mut flat, mut binds) = (home.to_vec(), home.to_vec());
    for role in Role::all().filter(|role| !matches!(role, Role::Elbow | Role::Wrist)) {
        let (joint, parent) = (rig.joint(role), rig.joint(role.parent().unwrap_or(role)));
        let aimed = |frame: Frame, from: Vec3, to: Vec3| {
            Quat::from_rotation_arc(frame.rotation * Vec3::Y, (to - from).normalize_or(Vec3::Y)) * frame.rotation
        };
        let (here, next) = (places[joint], places[rig.joint(role.next().unwrap_or(role))]);
        binds[joint] = match role {
            Role::Forearm | Role::Palm(_) | Role::Base(_) => {
                Frame { rotation: aimed(home[joint], here, next), origin: here }
            }
            Role::Tip(_) => Frame { origin: here, ..binds[parent] },
            // Carried along the finger, a frame keeps its roll however the finger is curled.
            _ => Frame { rotation: aimed(binds[parent], here, next), origin: here },
        };
        flat[joint] = match role {
            Role::Forearm => home[joint],
            Role::Palm(_) => binds[joint],
            // A thumb's angles then mean the same places in front of the palm, wherever its root is.
            Role::Base(Digit::Thumb) => Frame {
                rotation: aimed(home[joint], here, home[rig.joint(Role::End(Digit::Thumb))].origin),
                origin: here,
            },
            Role::Base(_) => Frame { origin: here, ..home[joint] },
            _ => Frame { origin: flat[parent].point(Vec3::Y * here.distance(places[parent])), ..flat[parent] },
        };
        if role != Role::Forearm && role.next().is_some() && !(0.002..0.3).contains(&here.distance(next)) {
            return Err(Error::at(
                file,
                format!(
                    "the bone from {} is out of all proportion to the hand; --rig-map FILE can name the right joints",
                    role.name()
                ),
            ));
        }
    }
    // The forearm is pinned at the wrist, however long it is.
    let (forearm, wrist) = (rig.joint(Role::Forearm), rig.joint(Role::Wrist));
    binds[forearm].origin = places[wrist] - binds[forearm].rotation * rig.joints[wrist].rest.origin;
    for index in 0..rig.solids.len() {
        let joint = rig.solids[index].joint;
        let Some(next) =
            rig.joints[joint].role.and_then(Role::next).map(|next| rig.joint(next)).filter(|_| joint != wrist)
        else {
            continue;
        };
        let [before, now] = [home, &flat].map(|frames| frames[joint].origin.distance(frames[next].origin));
        let solid = &mut rig.solids[index];
        solid.capsule.ends[0].y *= now / before;
        solid.capsule.ends[1].y = (solid.capsule.ends[1].y + now - before).max(solid.capsule.ends[0].y + 0.001);
    }
    for (index, joint) in rig.joints.iter_mut().enumerate() {
        joint.rest = joint.parent.map_or(flat[index], |parent| flat[parent].inverse().then(&flat[index]));
    }
    Ok((rig, binds))
}

/// Makes each digit as thick as its mesh, but no thicker than leaves room for its neighbours.
fn fit_girths(rig: &mut Rig, binds: &[Frame], surface: Option<&Surface>) {
    let knuckles = Digit::FINGERS.map(|digit| {
        (binds[rig.joint(Role::Base(digit))].origin, rig.solids[rig.bone(Role::Base(digit))].capsule.radii[0])
    });
    let room = knuckles
        .windows(2)
        .map(|pair| 0.96 * (pair[0].0.x - pair[1].0.x).abs() / (pair[0].1 + pair[1].1))
        .fold(1.15, f32::min);
    for digit in Digit::ALL {
        let joint = rig.joint(Role::Mid(digit));
        let mut radii: Vec<f32> = surface
            .iter()
            .flat_map(|surface| surface.carried_by(joint))
            .map(|point| binds[joint].inverse().point(point).with_y(0.0).length())
            .collect();
        radii.sort_by(f32::total_cmp);
        let measured = radii
            .get(radii.len() / 2)
            .map_or(1.0, |radius| radius / rig.solids[rig.bone(Role::Mid(digit))].capsule.radius_at(0.5));
        let factor = measured.min(if digit == Digit::Thumb { 1.1 } else { room }).max(0.5);
        for solid in rig.solids.iter_mut().filter(|solid| solid.part.digit() == Some(digit)) {
            if solid.part == Part::Bone(digit, 2) {
                solid.capsule.ends[1].y += solid.capsule.radii[1] * (1.0 - factor);
            }
            solid.capsule.radii = solid.capsule.radii.map(|radius| radius * factor);
        }
    }
}
