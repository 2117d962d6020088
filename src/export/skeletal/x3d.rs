//! X3D and VRML97: the rig's sphere bones, with a TimeSensor, interpolators and ROUTEs.

use std::io::{self, Write};

use glam::{Quat, Vec3};

use super::tracks::{self, Track};
use super::x3d_syntax::{Node, Route, Value, identifiers};
use crate::export::Job;
use crate::rig::{Frame, Rig, Role, Solid};
use crate::skin::Bone;

/// The file's own nodes, and VRML's keywords.
const RESERVED: [&str; 18] = [
    "Clock",
    "Touch",
    "Arrival",
    "Place",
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
    let (clip, rig) = (job.clip, job.clip.rig());
    let bones: Vec<Bone> = (0..rig.joints.len()).map(|joint| Bone { joint, half: false }).collect();
    let tracks = tracks::bake(clip, &bones, |share| job.report(share))?;
    let turners: Vec<String> = rig.joints.iter().map(|joint| format!("{}_turn", joint.name)).collect();
    let names = identifiers(
        rig.joints.iter().map(|joint| joint.name.as_str()).chain(turners.iter().map(String::as_str)),
        &RESERVED,
    );
    let (names, turners) = names.split_at(rig.joints.len());
    let start = |joint: usize| Frame {
        rotation: tracks.rotations[joint].values[0],
        origin: if joint == 0 { tracks.root.values[0] } else { clip.style.hand.point(rig.joints[joint].rest.origin) },
    };
    let hand =
        Hierarchy { job, names, frames: (0..rig.joints.len()).map(start).collect(), paints: Vec::new() }.joint(0);

    let length = rig.hand_length();
    let eye = Vec3::from(clip.landmarks(0.0)[0]) + Vec3::new(0.0, 0.35, 2.6) * length;
    let [red, green, blue, _] = job.options.appearance.background.0.map(|value| f32::from(value) / 255.0);
    let touch = Node::new("TouchSensor").def("Touch");
    let mut nodes = vec![
        Node::new("WorldInfo").field("title", Value::Text(super::name_of(clip))),
        Node::new("NavigationInfo").list("avatarSize", [0.05 * length, 1.6, 0.75]),
        Node::new("Background").list("skyColor", [red, green, blue]),
        Node::new("Viewpoint").field("description", Value::Text("Front".into())).numbers("position", eye.to_array()),
        Node::new("Group").holding([touch, hand]),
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
    let places = tracks.root.values.iter().flat_map(Vec3::to_array).collect();
    animate("PositionInterpolator", "Place", &tracks.root.times, places, &names[0], "set_translation");
    for (joint, Track { times, values }) in tracks
        .rotations
        .iter()
        .enumerate()
        .filter(|(_, track)| track.values.iter().any(|value| *value != track.values[0]))
    {
        animate(
            "OrientationInterpolator",
            &turners[joint],
            times,
            values.iter().flat_map(axis_angle).collect(),
            &names[joint],
            "set_rotation",
        );
    }
    Ok((nodes, routes))
}

fn axis_angle(rotation: &Quat) -> [f32; 4] {
    let (axis, angle) = rotation.to_axis_angle();
    axis.extend(angle).into()
}

struct Hierarchy<'a> {
    job: &'a Job<'a>,
    names: &'a [String],
    /// Each joint in its parent, as the clip begins.
    frames: Vec<Frame>,
    /// The colours that have a Shape already.
    paints: Vec<Vec3>,
}

impl Hierarchy<'_> {
    /// Laid out as a rig is: the joint's ball, the shaft of its bone, its pads, and the joints that it carries.
    fn joint(&mut self, index: usize) -> Node {
        let rig: &Rig = self.job.clip.rig();
        let mut children = Vec::new();
        if let Some(Role::Tip(digit)) = rig.joints[index].role {
            let last = &rig.solids[rig.bone(Role::End(digit))];
            children.push(self.sphere(
                last,
                Vec3::NEG_Y * last.capsule.radii[1],
                Vec3::Y,
                Vec3::splat(last.capsule.radii[1]),
            ));
        }
        for solid in rig.solids.iter().filter(|solid| solid.joint == index) {
            let ([from, to], waist) = (solid.capsule.ends, solid.capsule.radius_at(0.5));
            if solid.is_bone {
                children.push(self.sphere(
                    solid,
                    from,
                    Vec3::Y,
                    Vec3::new(solid.breadth[0], 1.0, 1.0) * solid.capsule.radii[0],
                ));
            }
            let breadth = (solid.breadth[0] + solid.breadth[1]) / 2.0;
            children.push(self.sphere(
                solid,
                from.midpoint(to),
                to - from,
                Vec3::new(waist * breadth, from.distance(to) / 2.0 + waist, waist),
            ));
        }
        for child in (0..rig.joints.len()).filter(|&child| rig.joints[child].parent == Some(index)) {
            children.push(self.joint(child));
        }
        let Frame { rotation, origin } = self.frames[index];
        Node::new("Transform")
            .def(&self.names[index])
            .numbers("translation", origin.to_array())
            .numbers("rotation", axis_angle(&rotation))
            .holding(children)
    }

    fn sphere(&mut self, solid: &Solid, centre: Vec3, along: Vec3, radii: Vec3) -> Node {
        let frame =
            self.job.clip.style.hand.frame(Frame {
                rotation: Quat::from_rotation_arc(Vec3::Y, along.normalize_or(Vec3::Y)),
                origin: centre,
            });
        let known = self.paints.iter().position(|&paint| paint == solid.colour);
        // No joint's name has a hyphen.
        let name = format!("sphere-{}", known.unwrap_or(self.paints.len()));
        let shape = if known.is_some() {
            Node::new("Shape").reuse(&name)
        } else {
            self.paints.push(solid.colour);
            let material = Node::new("Material").numbers("diffuseColor", solid.colour.to_array());
            Node::new("Shape").def(&name).holding([Node::new("Appearance").holding([material]), Node::new("Sphere")])
        };
        let placed = Node::new("Transform")
            .numbers("translation", frame.origin.to_array())
            .numbers("rotation", axis_angle(&frame.rotation));
        placed.numbers("scale", radii.to_array()).holding([shape])
    }
}
