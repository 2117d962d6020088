//! A rig with the proportions of someone else's hand, flat and in the built-in hand's place.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::flesh;
use crate::diagnostic::{Error, Result};
use crate::rig::{Digit, Frame, Hand, Rig, Role};

/// Metres from a digit's last joint. A tip's mark that is nearer or further was never placed.
const TIP_LENGTHS: std::ops::Range<f32> = 0.004..0.06;

pub fn rest_frames(rig: &Rig) -> Vec<Frame> {
    let mut frames = Vec::new();
    rig.place(&vec![Quat::IDENTITY; rig.joints.len()], &mut frames);
    frames
}

/// Lays a hand over the built-in one: it turns, scales, moves and, if need be, mirrors.
pub fn standard_space(theirs: impl Fn(Role) -> Vec3, ours: impl Fn(Role) -> Vec3, side: Hand) -> Option<Affine3A> {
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

/// A point that a digit's last bone heads for, from the `frames` of its three joints, if the first two bones lie alike
/// in theirs. It tells how far the last is curled where no node marks the tip.
pub fn onward([base, mid, end]: [Affine3A; 3], pivots: [Vec3; 3]) -> Option<Vec3> {
    let bones = [pivots[1] - pivots[0], pivots[2] - pivots[1]];
    let own = [base.inverse().transform_vector3(bones[0]), mid.inverse().transform_vector3(bones[1])];
    let last = end.transform_vector3(own[1]);
    (own[0].angle_between(own[1]) < 0.05 && last.angle_between(bones[1]) < 1.2).then_some(pivots[2] + last)
}

/// Where each joint is in the file's own pose, in standard space. A fingertip is where the `flesh` of its last bone
/// ends. What the file lacks is estimated, and `onward` may give a point that a last bone heads for.
pub fn places(
    template: &Rig,
    flesh: impl Fn(Digit) -> Vec<Vec3>,
    found: impl Fn(Role) -> Option<Vec3>,
    onward: impl Fn(Digit) -> Option<Vec3>,
    usual: impl Fn(Role) -> Vec3,
) -> Vec<Vec3> {
    let known = |role| found(role).unwrap_or(usual(role));
    let place = |role: Role| match role {
        Role::Tip(digit) => {
            let end = known(Role::End(digit));
            let marked = found(role).map(|tip| tip - end).filter(|bone| TIP_LENGTHS.contains(&bone.length()));
            let guessed = onward(digit).map_or(end - known(Role::Mid(digit)), |point| point - end);
            let heading = marked.unwrap_or(guessed).normalize_or(Vec3::Y);
            let measured = flesh::reach(&flesh(digit), end, heading).filter(|length| TIP_LENGTHS.contains(length));
            let usual_length = usual(role).distance(usual(Role::End(digit)));
            end + heading * measured.or(marked.map(Vec3::length)).unwrap_or(usual_length)
        }
        // A root that is near its knuckle would leave a hole in the palm.
        Role::Palm(digit) => {
            found(role).filter(|root| root.distance(known(Role::Base(digit))) > 0.045).unwrap_or(usual(role))
        }
        _ => known(role),
    };
    template.joints.iter().map(|joint| joint.role.map_or(Vec3::ZERO, place)).collect()
}

/// The template with the bones' lengths and the palm of `places`, and each joint's frame in the file's own pose.
pub fn stand_in(mut rig: Rig, home: &[Frame], places: &[Vec3], file: &str) -> Result<(Rig, Vec<Frame>)> {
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
