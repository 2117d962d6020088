//! Finds someone else's hand in a scene, and ties the scene's nodes and meshes to a rig that stands in for it.

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;

use super::body::{Body, Build, Limb};
use super::flesh::Flesh;
use super::names::{self, Arm};
use super::patches::Patches;
use super::stand_in::{onward, places, rest_frames, stand_in, standard_space};
use super::surface::Surface;
use super::{Character, OtherArm, flesh, mapping};
use crate::diagnostic::{Error, Result};
use crate::rig::{Digit, Frame, Hand, Rig, Role};
use crate::scene::{Kind, Node, Scene};

/// A thumb this far out of the palm's plane, in palm lengths, tells the handedness better than a name does.
const TELLING: f32 = 0.07;

/// Metres from the end of the flesh, within which a node is that fingertip.
const AT_TIP: f32 = 0.0005;

/// `template` is the built-in rig. `map` is a file that names joints which have no usual name.
pub fn adopt(scene: Scene, file: &str, hand: Hand, map: Option<&Path>, template: Rig) -> Result<Rig> {
    if crate::store::IS_FIRST_MODULE {
        return Err(Error::at(file, "is a character, which only the page's second module reads"));
    }
    let world = scene.world_matrices();
    let pivot = |node: usize| {
        world[node].transform_point3(scene.nodes[node].transform().map_or(Vec3::ZERO, |transform| transform.center))
    };
    let mapped = map.map(|path| mapping::read(path, &scene)).transpose()?.unwrap_or_default();
    let mut arms = names::arms(&scene, &mapped, pivot);
    let shoulders: Vec<usize> = arms.iter().filter_map(|arm| arm.shoulder).collect();
    arms.sort_by_cached_key(|arm| (missing(arm).len(), handedness(arm, pivot) != hand));
    let mut arm = arms.first().cloned().unwrap_or_default();
    arm.nodes.extend(mapped.nodes);
    arm.shoulder = mapped.shoulder.or(arm.shoulder);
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
    let mut driven = driven_by(&arm, &template);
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
    let mut surface = Surface::gather(&scene, &world, |node| carriers[node].into()).ok_or_else(|| {
        let most = Surface::MAX_VERTICES;
        Error::at(file, format!("a rig may have at most {most} vertices and {} triangles", 4 * most))
    })?;
    surface.carry(&to_standard);

    let found = |role| at(role).map(|point| to_standard.transform_point3(point));
    let heading = |arm: &Arm, digit: Digit| {
        let nodes = [Role::Base(digit), Role::Mid(digit), Role::End(digit)].map(|role| arm.nodes[&role]);
        onward(nodes.map(|node| world[node]), nodes.map(pivot)).map(|point| to_standard.transform_point3(point))
    };
    let is_of_digit = |carrier: usize| {
        let role = template.joints.get(carrier % (count + 2)).and_then(|joint| joint.role);
        matches!(role, Some(Role::Base(_) | Role::Mid(_) | Role::End(_) | Role::Tip(_)))
    };
    let patches = Patches::of(&surface, all_driven.len(), is_of_digit);
    let has_flesh = has_flesh(&scene, Flesh { surface: &surface, patches: &patches }, &template, found, file)?;
    let other_arm = opposite.and_then(|other| {
        let at = |role| other.nodes.get(&role).map(|&node| to_standard.transform_point3(pivot(node)));
        let shoulder = of_opposite[count].map(|node| to_standard.transform_point3(pivot(node)));
        other_arm(
            &template,
            has_flesh.then_some(Flesh { surface: &surface, patches: &patches }),
            at,
            |digit| heading(other, digit),
            shoulder,
            of_opposite,
        )
    });
    if other_arm.is_none() {
        carriers.iter_mut().for_each(|carrier| *carrier = (*carrier).min(count as u8 + 1));
        let pulls = surface.points.iter_mut().flat_map(|point| &mut point.carriers);
        pulls.for_each(|carrier| *carrier = (*carrier).min(count as u16 + 1));
    }
    let flesh = has_flesh.then_some(Flesh { surface: &surface, patches: &patches });
    let last_bone = |digit| flesh.map(|flesh| flesh.of_digit(&template, 0, digit, 2)).unwrap_or_default();
    let places = places(&template, last_bone, found, |digit| heading(&arm, digit), usual);
    drop_false_tips(&mut driven, &template, &places, found);
    let (mut rig, binds) = stand_in(template, &home, &places, file)?;
    flesh::fit_capsules(&mut rig, &binds, flesh);
    let proud = flesh.map_or(0.0, |flesh| flesh::proudness(&rig, &binds, flesh));
    let other = shoulders.into_iter().find(|&other| Some(other) != shoulder);
    let body = shoulder.zip(found(Role::Forearm)).and_then(|(shoulder, elbow)| {
        // The hips are the highest joint, or where there are only Transforms, the highest named one.
        let highest =
            |test: &dyn Fn(&Node) -> bool| scene.lineage(shoulder).filter(|&node| test(&scene.nodes[node])).last();
        let hips = highest(&|node| matches!(node.kind, Kind::Joint(_)))
            .or(highest(&|node| node.name.is_some() && node.transform().is_some()))?;
        let [shoulder, other, hips] = [shoulder, other?, hips].map(|node| to_standard.transform_point3(pivot(node)));
        let axes = Vec3::AXES.map(|axis| to_standard.transform_vector3(axis).normalize_or_zero());
        let [sleeve, trunk] = [count, count + 1].map(|carrier| surface.carried_by(carrier).collect());
        let build = Build { trunk, sleeve };
        Body::new(Limb { shoulder, elbow, wrist: places[rig.joint(Role::Wrist)] }, other, hips, axes, &build)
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
        patches,
        proud,
    }));
    Ok(rig)
}

/// Whether its own mesh shows its fingers. A bare skeleton gets a grown skin, but a mesh that lacks some is refused.
fn has_flesh(
    scene: &Scene,
    flesh: Flesh,
    template: &Rig,
    found: impl Fn(Role) -> Option<Vec3>,
    file: &str,
) -> Result<bool> {
    let is_bare = |&digit: &Digit| {
        let [from, to] = [Role::Mid(digit), Role::End(digit)].map(|role| found(role).unwrap_or_default());
        !flesh::covers(&flesh.of_digit(template, 0, digit, 0), from, to)
    };
    let bare: Vec<&str> = Digit::ALL.into_iter().filter(is_bare).map(Digit::name).collect();
    let has_skinned_hand =
        !scene.skins.is_empty() && flesh.surface.carried_by(template.joint(Role::Wrist)).next().is_some();
    if bare.is_empty() || !has_skinned_hand {
        return Ok(bare.is_empty());
    }
    let cause = format!(
        "its skeleton has five digits, but its mesh does not follow these: {}. Letters would be wrong, so it cannot \
         spell until each has flesh that is weighted to its bones",
        bare.join(", ")
    );
    Err(Error::at(file, cause))
}

/// A spare bone may end short of the flesh, or far past it. An export then adds a node at the true tip.
fn drop_false_tips(
    driven: &mut [Option<usize>],
    template: &Rig,
    places: &[Vec3],
    found: impl Fn(Role) -> Option<Vec3>,
) {
    for (tip, joint) in Digit::ALL.map(Role::Tip).map(|tip| (tip, template.joint(tip))) {
        driven[joint].take_if(|_| found(tip).is_some_and(|node| node.distance(places[joint]) > AT_TIP));
    }
}

/// The node that each joint of the `template` drives, and then the upper arm's.
fn driven_by(arm: &Arm, template: &Rig) -> Vec<Option<usize>> {
    let shoulder = arm.shoulder.filter(|_| arm.nodes.contains_key(&Role::Forearm));
    template.joints.iter().map(|joint| arm.nodes.get(&joint.role?).copied()).chain([shoulder]).collect()
}

/// `at` gives its joints in standard space, where it is a left arm. `None` if they make no hand.
fn other_arm(
    template: &Rig,
    flesh: Option<Flesh>,
    at: impl Fn(Role) -> Option<Vec3>,
    onward: impl Fn(Digit) -> Option<Vec3>,
    shoulder: Option<Vec3>,
    mut driven: Vec<Option<usize>>,
) -> Option<OtherArm> {
    let (home, first) = (rest_frames(template), template.joints.len() + 2);
    let usual = |role| home[template.joint(role)].origin;
    // Mirrored, and then laid over the built-in hand at the size that it has.
    let mirrored = |role| at(role).map(|point| Hand::Left.point(point));
    let laid = standard_space(|role| mirrored(role).unwrap_or_default(), usual, Hand::Right)?;
    let rotation = laid.to_scale_rotation_translation().1.normalize();
    let to_own = Frame { rotation, origin: usual(Role::Wrist) - rotation * mirrored(Role::Wrist)? };
    let flesh = |digit| {
        let points = flesh.map(|flesh| flesh.of_digit(template, first, digit, 2)).unwrap_or_default();
        points.into_iter().map(|point| to_own.point(Hand::Left.point(point))).collect()
    };
    let found = |role| mirrored(role).map(|point| to_own.point(point));
    let onward = |digit| onward(digit).map(|point| to_own.point(Hand::Left.point(point)));
    let places = places(template, flesh, found, onward, usual);
    drop_false_tips(&mut driven, template, &places, found);
    let (_, binds) = stand_in(template.clone(), &home, &places, "").ok()?;
    let binds = binds.iter().map(|bind| Hand::Left.frame(to_own.inverse().then(bind))).collect();
    let limb = || Some(Limb { shoulder: shoulder?, elbow: at(Role::Forearm)?, wrist: at(Role::Wrist)? });
    Some(OtherArm {
        first,
        driven,
        binds,
        limb: limb().filter(Limb::is_whole),
        forearm: first + template.joint(Role::Forearm),
    })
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
    let lacked = missing(arm);
    let is_lacked = |digit: &Digit| digit.chain()[..3].iter().all(|role| lacked.contains(role));
    let digits: Vec<&str> = Digit::ALL.into_iter().filter(is_lacked).map(Digit::name).collect();
    let names = lacked.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ");
    let cause = match lacked.len() {
        0 => return Ok(()),
        10.. => "holds no hand: most of a hand's joints were not found by any usual name".into(),
        count if count == 3 * digits.len() => {
            format!(
                "letters need five digits, and its hand lacks the {}. These joints were not found: {names}",
                digits.join(" and the ")
            )
        }
        _ => format!("these joints of the hand were not found: {names}"),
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
