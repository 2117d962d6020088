//! X3D and VRML97: the rig's sphere bones or a character's meshes, with a TimeSensor, interpolators and ROUTEs.

use std::io::{self, Write};

use glam::{Affine3A, Quat, Vec3};

use super::armature::Armature;
use super::mesh::SkinnedMesh;
use super::tracks;
use super::x3d_shapes::{self, axis_angle};
use super::x3d_syntax::{Node, Route, Value, identifiers};
use crate::clip::Clip;
use crate::export::Job;
use crate::rig::{Frame, HandRole, Hands};
use crate::skin::Detail;

/// The file's own nodes, and VRML's keywords.
const RESERVED: [&str; 17] = [
    "Clock",
    "Touch",
    "Arrival",
    "DEF",
    "USE",
    "ROUTE",
    "TO",
    "IS",
    "NULL",
    "TRUE",
    "FALSE",
    "PROTO",
    "EXTERNPROTO",
    "field",
    "eventIn",
    "eventOut",
    "exposedField",
];

pub fn write_xml(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let (nodes, routes) = scene(job)?;
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<X3D profile=\"Immersive\" version=\"4.0\">\n  <Scene>"
    )?;
    nodes.iter().try_for_each(|node| node.write_xml(2, out))?;
    for Route([from, output, to, input]) in routes {
        writeln!(out, "    <ROUTE fromNode=\"{from}\" fromField=\"{output}\" toNode=\"{to}\" toField=\"{input}\"/>")?;
    }
    writeln!(out, "  </Scene>\n</X3D>")
}

pub fn write_vrml(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let (nodes, routes) = scene(job)?;
    writeln!(out, "#VRML V2.0 utf8")?;
    nodes.iter().try_for_each(|node| node.write_vrml(0, out))?;
    routes
        .iter()
        .try_for_each(|Route([from, output, to, input])| writeln!(out, "ROUTE {from}.{output} TO {to}.{input}"))
}

fn scene(job: &Job) -> io::Result<(Vec<Node>, Vec<Route>)> {
    let clip = job.clip;
    let armature = Armature::of(clip, None);
    let motions = tracks::bake(clip, &armature, |share| job.report(share))?;
    let wanted: Vec<String> = ["", "_turn", "_slide", "_stretch"]
        .iter()
        .flat_map(|end| armature.links.iter().map(move |link| format!("{}{end}", link.name)))
        .collect();
    let names = identifiers(wanted.iter().map(String::as_str), &RESERVED);
    let [names, turners, sliders, stretchers] =
        [0, 1, 2, 3].map(|kind| &names[kind * motions.len()..][..motions.len()]);
    let frames: Vec<Frame> = motions
        .iter()
        .map(|motion| Frame { rotation: motion.rotation.values[0], origin: motion.translation.values[0] })
        .collect();
    let mut shapes = shapes(job, &armature)?;
    // Children come after their parents, so from the end each link is whole before it is handed up.
    let mut held: Vec<Vec<Node>> = frames.iter().map(|_| Vec::new()).collect();
    let mut hand = Vec::new();
    for (index, link) in armature.links.iter().enumerate().rev() {
        let node = x3d_shapes::transform(&frames[index], link.scale).def(&names[index]);
        let node = node
            .holding(std::mem::take(&mut shapes[index]))
            .holding(std::mem::take(&mut held[index]).into_iter().rev());
        link.parent.map_or(&mut hand, |parent| &mut held[parent]).push(node);
    }

    let (eye, facing, length) = viewpoint(clip, &armature);
    let [red, green, blue, _] = job.options.appearance.background.0.map(|value| f32::from(value) / 255.0);
    let touch = Node::new("TouchSensor").def("Touch");
    let mut nodes = vec![
        Node::new("WorldInfo").field("title", Value::Text(super::name_of(clip))),
        Node::new("NavigationInfo").list("avatarSize", [0.05 * length, 1.6, 0.75]),
        Node::new("Background").list("skyColor", [red, green, blue]),
        Node::new("Viewpoint")
            .field("description", Value::Text("Front".into()))
            .numbers("position", eye.to_array())
            .numbers("orientation", axis_angle(&facing)),
        Node::new("Group").holding([touch]).holding(hand),
        Node::new("TimeSensor")
            .def("Clock")
            .numbers("cycleInterval", [clip.duration() as f32])
            .field("loop", Value::Flag(job.options.looping)),
        // It starts the clip from its beginning as the scene opens.
        Node::new("ProximitySensor").def("Arrival").numbers("size", [1000.0; 3]),
    ];
    let route = |ends: [&str; 4]| Route(ends.map(String::from));
    // A running TimeSensor restarts only if it is stopped and started at one instant.
    let restarts = [["Touch", "touchTime"], ["Arrival", "enterTime"]].into_iter();
    let mut routes: Vec<Route> = restarts
        .flat_map(|[from, output]| ["set_stopTime", "set_startTime"].map(|input| route([from, output, "Clock", input])))
        .collect();
    let mut animate = |kind, name: &str, times: &[f32], values: Vec<f32>, target: &str, input| {
        let keys = times.iter().map(|time| (time / clip.duration() as f32).min(1.0));
        nodes.push(Node::new(kind).def(name).list("key", keys).list("keyValue", values));
        routes.extend([
            route(["Clock", "fraction_changed", name, "set_fraction"]),
            route([name, "value_changed", target, input]),
        ]);
    };
    for (link, motion) in motions.iter().enumerate() {
        if motion.slides() || link == 0 {
            let places = motion.translation.values.iter().flat_map(Vec3::to_array).collect();
            animate(
                "PositionInterpolator",
                &sliders[link],
                &motion.translation.times,
                places,
                &names[link],
                "set_translation",
            );
        }
        if motion.stretches(armature.links[link].scale) {
            let scales = motion.scale.values.iter().flat_map(Vec3::to_array).collect();
            animate("PositionInterpolator", &stretchers[link], &motion.scale.times, scales, &names[link], "set_scale");
        }
        if motion.turns() {
            let turns = motion.rotation.values.iter().flat_map(axis_angle).collect();
            animate(
                "OrientationInterpolator",
                &turners[link],
                &motion.rotation.times,
                turns,
                &names[link],
                "set_rotation",
            );
        }
    }
    Ok((nodes, routes))
}

/// What each link holds.
fn shapes(job: &Job, armature: &Armature) -> io::Result<Vec<Vec<Node>>> {
    #[cfg(feature = "app")]
    if let Some(scenery) = job.clip.scenery() {
        return Ok(x3d_shapes::pieces(&SkinnedMesh::of_scene(scenery.figure(), armature)?));
    }
    Ok(match armature.own_hands() {
        Some(firsts) => x3d_shapes::spheres(job.clip.rig(), firsts, job.clip.style.hand),
        None => x3d_shapes::pieces(&SkinnedMesh::of_model(&super::model(job, Detail::Coarse), armature)),
    })
}

/// Where the viewer stands and how they face, and the size of what they see.
fn viewpoint(clip: &Clip, armature: &Armature) -> (Vec3, Quat, f32) {
    #[cfg(feature = "app")]
    if let Some(figure) = clip.scenery().map(|scenery| scenery.figure()) {
        let (middle, facing) = (
            crate::scene::Bounds::of(figure.rest.iter().map(|frame| frame.translation.into())).center(),
            Quat::from_rotation_x(-0.3),
        );
        return (middle + facing * Vec3::Z * 1.8 * figure.size, facing, figure.size);
    }
    let rig = clip.rig();
    let length = rig.hand_length() * armature.unit();
    let stance = clip.sample(0.0).active.stance;
    let to_file = rig
        .character
        .as_ref()
        .map_or(Affine3A::IDENTITY, |character| character.to_standard * character.to_file(stance));
    let wrist = |&role: &HandRole| role.point(clip.speller.alphabet().gesture(None, role).first().landmarks(rig)[0]);
    let Hands { active, base } = clip.hands().map(wrist);
    let (middle, apart) = base.map_or((active, 0.0), |base| (active.midpoint(base), active.distance(base)));
    let stage = |point: Vec3| (armature.to_file() * to_file).transform_point3(middle + point * rig.hand_length());
    let (eye, target) = (stage(Vec3::new(0.0, 0.35, 2.6 + apart / rig.hand_length())), stage(Vec3::Y * 0.35));
    let facing = glam::camera::rh::view::look_at_quat(eye, target, (stage(Vec3::Y) - target).normalize()).inverse();
    (eye, facing, length)
}
