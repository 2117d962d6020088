//! Turns a rig's spheres into capsules.
//!
//! A round sphere at a pivot is that joint's ball, and a bone is the hull of its two balls. A sphere
//! drawn out along a bone is its shaft, which gives the thickness where a ball is missing. Any other
//! sphere is a pad of flesh.

use glam::{Affine3A, Vec3};

use super::skeleton::Skeleton;
use super::{Capsule, Part, Role, Solid};
use crate::diagnostic::{Error, Fault, Result};
use crate::scene::{Kind, Scene};

/// The shader holds a fixed number of capsules and sorts through them all.
pub const MAX_SOLIDS: usize = 64;
/// A ball's longest radius is at most this many times its shortest.
const ROUNDNESS: f32 = 1.6;

/// A sphere as its Transforms have stretched it, in the world at rest.
#[derive(Clone, Copy)]
struct Ellipsoid {
    joint: usize,
    centre: Vec3,
    /// Shortest first.
    semi_axes: [Vec3; 3],
    colour: Vec3,
}

impl Ellipsoid {
    fn waist(&self) -> f32 {
        self.semi_axes[0].length()
    }

    /// How far it reaches from its centre in a unit `direction`.
    fn reach(&self, direction: Vec3) -> f32 {
        Vec3::from(self.semi_axes.map(|axis| axis.dot(direction))).length()
    }
}

pub fn find(scene: &Scene, world: &[Affine3A], skeleton: &Skeleton, file: &str) -> Result<Vec<Solid>> {
    let mut spheres = ellipsoids(scene, world, skeleton, file)?;
    let balls: Vec<_> = Role::all().map(|role| take_ball(&mut spheres, skeleton, role)).collect();
    let (mut solids, mut faults) = (Vec::new(), Vec::new());
    for (role, next) in Role::all().filter_map(|role| Some((role, role.next()?))) {
        let shaft = take_shaft(&mut spheres, skeleton, role, next);
        match bone(skeleton, [role, next], [balls[role.ordinal()], balls[next.ordinal()]], shaft) {
            Some(solid) => solids.push(solid),
            None => faults.push(Fault::new(
                format!("{file}:{}", scene.nodes[skeleton.nodes[skeleton.index(role)]].line),
                format!("\"{}\" has no Sphere to give its bone a thickness", role.name()),
            )),
        }
    }
    solids.extend(spheres.iter().map(|sphere| flesh(skeleton, sphere)));
    if solids.len() > MAX_SOLIDS {
        faults.push(Fault::new(file, format!("has {} bones and pads; the limit is {MAX_SOLIDS}", solids.len())));
    }
    Error::if_any(faults).map(|()| solids)
}

/// The spheres that the arm carries.
fn ellipsoids(scene: &Scene, world: &[Affine3A], skeleton: &Skeleton, file: &str) -> Result<Vec<Ellipsoid>> {
    let wrist = skeleton.frames[skeleton.index(Role::Wrist)].origin;
    let hand = wrist.distance(skeleton.frames[skeleton.index(Role::Tip(super::Digit::Middle))].origin);
    let mut found = Vec::new();
    for ((node, matrix), &carrier) in scene.nodes.iter().zip(world).zip(&skeleton.carriers) {
        let (&Kind::Shape(shape), Some(joint)) = (&node.kind, carrier) else { continue };
        let (Some(radius), material) = (scene.meshes[shape.mesh].sphere, &scene.materials[shape.material]) else {
            continue;
        };
        if skeleton.nearest_role(carrier).is_none() {
            continue;
        }
        let mut semi_axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| Vec3::from(axis) * radius);
        semi_axes.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let sphere = Ellipsoid { joint, centre: matrix.translation.into(), semi_axes, colour: material.diffuse };
        let fits = (0.002 * hand..0.5 * hand).contains(&sphere.waist())
            && semi_axes[2].length() + sphere.centre.distance(wrist) < 4.0 * hand;
        if !fits {
            let cause = format!("a Sphere in \"{}\" is out of all proportion to the hand", skeleton.joints[joint].name);
            return Err(Error::at(format!("{file}:{}", scene.nodes[skeleton.nodes[joint]].line), cause));
        }
        found.push(sphere);
    }
    Ok(found)
}

fn take_ball(spheres: &mut Vec<Ellipsoid>, skeleton: &Skeleton, role: Role) -> Option<Ellipsoid> {
    let joint = skeleton.index(role);
    // A fingertip's ball lies a whole radius short of the mark on its skin.
    let reach = if matches!(role, Role::Tip(_)) { 1.5 } else { 0.5 };
    let index = spheres.iter().position(|sphere| {
        sphere.joint == joint
            && sphere.semi_axes[2].length() <= ROUNDNESS * sphere.waist()
            && sphere.centre.distance(skeleton.frames[joint].origin) <= reach * sphere.waist()
    })?;
    Some(spheres.remove(index))
}

fn take_shaft(spheres: &mut Vec<Ellipsoid>, skeleton: &Skeleton, role: Role, next: Role) -> Option<Ellipsoid> {
    let joint = skeleton.index(role);
    let from = skeleton.frames[joint].origin;
    let along = (skeleton.frames[skeleton.index(next)].origin - from).normalize();
    let index = spheres.iter().position(|sphere| {
        sphere.joint == joint && (sphere.centre - from).reject_from_normalized(along).length() < 0.25 * sphere.waist()
    })?;
    Some(spheres.remove(index))
}

fn bone(
    skeleton: &Skeleton,
    roles: [Role; 2],
    balls: [Option<Ellipsoid>; 2],
    shaft: Option<Ellipsoid>,
) -> Option<Solid> {
    let joint = skeleton.index(roles[0]);
    let frame = skeleton.frames[joint];
    let stand_in = shaft.or(balls[0]).or(balls[1])?;
    let ends = [0, 1].map(|end| {
        let sphere = balls[end].unwrap_or(stand_in);
        let depth = sphere.reach(frame.rotation * Vec3::Z);
        let inset = if matches!(roles[end], Role::Tip(_)) { depth } else { 0.0 };
        let pivot = skeleton.frames[skeleton.index(roles[end])].origin - frame.rotation * Vec3::Y * inset;
        let centre = balls[end].map_or(pivot, |ball| ball.centre);
        (frame.inverse().point(centre), depth, sphere.reach(frame.rotation * Vec3::X) / depth)
    });
    Some(Solid {
        joint,
        part: part_of(Some(roles[0])),
        capsule: Capsule { ends: ends.map(|end| end.0), radii: ends.map(|end| end.1) },
        breadth: ends.map(|end| end.2),
        is_bone: true,
        colour: stand_in.colour,
    })
}

fn flesh(skeleton: &Skeleton, sphere: &Ellipsoid) -> Solid {
    let longest = sphere.semi_axes[2];
    let half = longest - longest.normalize() * sphere.waist();
    let to_joint = skeleton.frames[sphere.joint].inverse();
    Solid {
        joint: sphere.joint,
        part: part_of(skeleton.nearest_role(Some(sphere.joint))),
        capsule: Capsule {
            ends: [-half, half].map(|end| to_joint.point(sphere.centre + end)),
            radii: [sphere.waist(); 2],
        },
        breadth: [1.0; 2],
        is_bone: false,
        colour: sphere.colour,
    }
}

fn part_of(role: Option<Role>) -> Part {
    match role {
        None | Some(Role::Elbow | Role::Forearm) => Part::Arm,
        Some(Role::Wrist | Role::Palm(_)) => Part::Palm,
        Some(Role::Base(digit)) => Part::Bone(digit, 0),
        Some(Role::Mid(digit)) => Part::Bone(digit, 1),
        Some(Role::End(digit) | Role::Tip(digit)) => Part::Bone(digit, 2),
    }
}
