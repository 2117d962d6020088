//! Follows the ROUTEs once, at load, and leaves the scene only clocks, keyframes and what they drive.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::builder::Builder;
use super::expansion::{Content, Graph};
use super::fields::{Fields, Unit};
use super::interpolators;
use crate::diagnostic::Result;
use crate::import::ledger::{Cost, check_depth};
use crate::scene::{Channel, Clock, Input, Keyframes, Property, Response, Signal, Target, Trigger};

/// Following one link costs about as much as parsing this many bytes.
const LINK_WORK: usize = 64;

type Port<'a> = (usize, &'a str);

struct Wiring<'a, 'b, 'c> {
    builder: &'a mut Builder<'b, 'c>,
    links: HashMap<Port<'b>, Vec<Port<'b>>>,
    keyframes: HashMap<usize, Option<Arc<Keyframes>>>,
    clocks: HashMap<usize, usize>,
}

pub fn connect(builder: &mut Builder) -> Result<()> {
    let graph: &Graph = builder.graph;
    let (mut links, mut senders) = (HashMap::<Port, Vec<Port>>::new(), Vec::new());
    for [from, to] in &graph.links {
        let from = (from.0, &*from.1);
        let onward = links.entry(from).or_default();
        if onward.is_empty() && matches!(graph.items[from.0].content, Content::Node(_)) {
            senders.extend(builder.fields(from.0).map(|fields| (fields, from.1)));
        }
        onward.push((to.0, &to.1));
    }
    let mut wiring = Wiring { builder, links, keyframes: HashMap::new(), clocks: HashMap::new() };
    for &(sender, event) in &senders {
        if (sender.type_name, event) == ("TimeSensor", "fraction") {
            let clock = wiring.clock(sender)?;
            wiring.drive(sender, event, Input::Clock(clock), &mut Vec::new())?;
        }
    }
    senders.into_iter().try_for_each(|(sender, event)| wiring.trigger(sender, event))
}

impl<'b> Wiring<'_, 'b, '_> {
    /// Every field of a node that an event reaches. A field passes on what it is sent.
    fn reached(&self, sender: Fields, event: &'b str) -> Result<Vec<(Fields<'b>, &'b str)>> {
        let (mut ports, mut seen, mut next) = (vec![(sender.id, event)], HashSet::from([(sender.id, event)]), 0);
        while let Some(port) = ports.get(next) {
            let onward = self.links.get(port).map_or(&[][..], Vec::as_slice);
            sender.spend(Cost::Work, LINK_WORK * onward.len())?;
            ports.extend(onward.iter().filter(|&&port| seen.insert(port)));
            next += 1;
        }
        let nodes =
            ports[1..].iter().filter(|port| matches!(self.builder.graph.items[port.0].content, Content::Node(_)));
        Ok(nodes.filter_map(|&(item, field)| Some((self.builder.fields(item)?, field))).collect())
    }

    fn clock(&mut self, fields: Fields) -> Result<usize> {
        let time = |name| fields.doubles(name).map(|times| times.first().copied());
        let looping = fields.truth("loop", false)?;
        // Times count from 1970, so a sensor that plays once, or that has a stop time, finished long ago.
        let is_stopped = time("stopTime")?.unwrap_or(0.0) > time("startTime")?.unwrap_or(0.0);
        let clocks = &mut self.builder.assembly.scene.animation.clocks;
        clocks.push(Clock {
            name: fields.item().name.clone(),
            period: time("cycleInterval")?.filter(|period| *period > 0.0).unwrap_or(1.0),
            looping,
            starts_by_itself: looping && !is_stopped && fields.truth("enabled", true)?,
        });
        self.clocks.insert(fields.id, clocks.len() - 1);
        Ok(clocks.len() - 1)
    }

    /// Connects all that `event` reaches to `input`. `chain` holds the interpolators that it has come through.
    fn drive(&mut self, sender: Fields, event: &'b str, input: Input, chain: &mut Vec<usize>) -> Result<()> {
        check_depth(chain.len(), sender.place())?;
        for (receiver, field) in self.reached(sender, event)? {
            if field != "fraction" {
                self.attach(receiver, field, input)?;
                continue;
            }
            let output = if receiver.type_name == "EaseInEaseOut" { "modifiedFraction" } else { "value" };
            let Some(keyframes) = self.keyframes(receiver, output)? else { continue };
            // An event passes along a route only once.
            if !chain.contains(&receiver.id) {
                receiver.spend(Cost::Expanded, 1)?;
                receiver.spend(Cost::Work, keyframes.width)?;
                let signals = &mut self.builder.assembly.scene.animation.signals;
                signals.push(Signal { input, keyframes });
                let signal = Input::Signal(signals.len() - 1);
                chain.push(receiver.id);
                self.drive(receiver, output, signal, chain)?;
                chain.pop();
            }
        }
        Ok(())
    }

    fn keyframes(&mut self, fields: Fields, output: &'b str) -> Result<Option<Arc<Keyframes>>> {
        if let Some(known) = self.keyframes.get(&fields.id) {
            return Ok(known.clone());
        }
        let is_length =
            |field| matches!(property(field), Some(Property::Translation | Property::Center | Property::Range));
        let drives_length = self.reached(fields, output)?.iter().any(|&(_, field)| is_length(field));
        let keyframes =
            interpolators::read(fields, if drives_length { Unit::Length } else { Unit::Plain })?.map(Arc::new);
        self.keyframes.insert(fields.id, keyframes.clone());
        Ok(keyframes)
    }

    fn attach(&mut self, receiver: Fields, field: &str, input: Input) -> Result<()> {
        let builder = &mut *self.builder;
        let node = builder.built[receiver.id].clone().and_then(|mut nodes| nodes.next());
        let mut targets = Vec::new();
        if let Some(meshes) = builder.geometries.uses.get(&receiver.id).filter(|_| field == "point") {
            let vertices = meshes.iter().map(|&mesh| builder.assembly.scene.meshes[mesh].positions.len());
            receiver.spend(Cost::Work, 8 * vertices.sum::<usize>())?;
            targets.extend(meshes.iter().map(|&mesh| Target::Mesh(mesh)));
        } else if let Some(materials) = builder.appearances.uses.get(&receiver.id) {
            receiver.spend(Cost::Work, materials.len())?;
            let on = |colour_field| if colour_field == Some(field) { Some(Property::Colour) } else { property(field) };
            targets.extend(materials.iter().filter_map(|&(index, colour)| Some(Target::Material(index, on(colour)?))));
        } else if let (Some(node), Some(property)) = (node, property(field)) {
            targets.push(Target::Node(node, property));
        } else if property(field).is_none() && !matches!(field, "point" | "diffuseColor") {
            receiver.warn(format_args!("ROUTEs to {}.{field} are skipped", receiver.type_name));
        }
        receiver.spend(Cost::Expanded, targets.len())?;
        builder.assembly.scene.animation.channels.extend(targets.into_iter().map(|target| Channel { input, target }));
        Ok(())
    }

    fn trigger(&mut self, sensor: Fields, event: &'b str) -> Result<()> {
        let is_touch = sensor.type_name == "TouchSensor";
        if !(is_touch || sensor.type_name == "ProximitySensor") || !sensor.truth("enabled", true)? {
            return Ok(());
        }
        for (receiver, field) in self.reached(sensor, event)? {
            let response = match (event, field) {
                ("touchTime" | "enterTime", "startTime" | "resumeTime") => Some(Response::Start),
                ("touchTime", "stopTime" | "pauseTime") => Some(Response::Stop),
                ("isOver" | "isActive", "enabled" | "loop") => Some(Response::Toggle),
                _ => None,
            };
            let (Some(&clock), Some(response)) = (self.clocks.get(&receiver.id), response) else {
                if event != "enabled" && receiver.type_name != "TimeSensor" {
                    sensor.warn(format_args!(
                        "ROUTEs from {}.{event} are skipped unless they start or stop a TimeSensor",
                        sensor.type_name
                    ));
                }
                continue;
            };
            let animation = &mut self.builder.assembly.scene.animation;
            // The viewer is taken to be in range of every ProximitySensor from the start.
            animation.clocks[clock].starts_by_itself |= !is_touch;
            let nodes = self.builder.touched.get(&sensor.id).map_or(&[][..], Vec::as_slice);
            sensor.spend(Cost::Expanded, nodes.len())?;
            animation.triggers.extend(nodes.iter().map(|&node| Trigger { node, clock, response }));
        }
        Ok(())
    }
}

fn property(field: &str) -> Option<Property> {
    Some(match field {
        "translation" | "position" | "location" => Property::Translation,
        "rotation" | "orientation" => Property::Rotation,
        "scale" => Property::Scale,
        "scaleOrientation" => Property::ScaleOrientation,
        "center" => Property::Center,
        "color" => Property::Colour,
        "emissiveColor" => Property::Emissive,
        "specularColor" => Property::Specular,
        "shininess" => Property::Shininess,
        "transparency" => Property::Transparency,
        "intensity" => Property::Intensity,
        "ambientIntensity" => Property::Ambient,
        "direction" => Property::Direction,
        "radius" | "visibilityRange" => Property::Range,
        _ => return None,
    })
}
