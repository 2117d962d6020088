//! A scene's own animation: clocks, whose fractions pass through keyframes to properties.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use super::{Keyframes, Kind, Material, Scene};

#[derive(Clone, Debug, Default)]
pub struct Animation {
    pub clocks: Vec<Clock>,
    /// Each after the one that feeds it.
    pub signals: Vec<Signal>,
    /// Of two with one target, the later wins.
    pub channels: Vec<Channel>,
    pub triggers: Vec<Trigger>,
}

/// Sends a fraction that runs from 0 to 1.
#[derive(Clone, Debug)]
pub struct Clock {
    pub name: Option<Arc<str>>,
    /// Seconds, above zero.
    pub period: f64,
    pub looping: bool,
    pub starts_by_itself: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Clock(usize),
    Signal(usize),
}

#[derive(Clone, Debug)]
pub struct Signal {
    pub input: Input,
    pub keyframes: Arc<Keyframes>,
}

#[derive(Clone, Copy, Debug)]
pub struct Channel {
    pub input: Input,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Node(usize, Property),
    Material(usize, Property),
    /// The points of a mesh.
    Mesh(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    ScaleOrientation,
    Center,
    Colour,
    Emissive,
    Specular,
    Shininess,
    Transparency,
    Intensity,
    Ambient,
    Direction,
    Range,
}

/// What a click on any shape under `node` does to a clock.
#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    pub node: usize,
    pub clock: usize,
    pub response: Response,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Response {
    Stop,
    Start,
    Toggle,
}

impl Scene {
    /// Sets what the clocks drive. `fraction` gives what each one sends, if anything.
    pub fn animate(&mut self, fraction: impl Fn(usize) -> Option<f32>) {
        let sent: Vec<_> = (0..self.animation.clocks.len()).map(|clock| Some(vec![fraction(clock)?])).collect();
        let mut sampled: Vec<Option<Vec<f32>>> = Vec::with_capacity(self.animation.signals.len());
        for signal in &self.animation.signals {
            let fraction = signal.input.value(&sent, &sampled).and_then(<[f32]>::first);
            let value = fraction.map(|&fraction| signal.keyframes.sample(fraction));
            sampled.push(value.filter(|value| value.iter().all(|number| number.is_finite())));
        }
        for channel in &self.animation.channels {
            let Some(value) = channel.input.value(&sent, &sampled) else { continue };
            match channel.target {
                Target::Node(node, property) => set_on_node(&mut self.nodes[node].kind, property, value),
                Target::Material(material, property) => set_on_material(&mut self.materials[material], property, value),
                Target::Mesh(mesh) => self.meshes[mesh].morph(value),
            }
        }
    }
}

impl Input {
    fn value<'a>(self, sent: &'a [Option<Vec<f32>>], sampled: &'a [Option<Vec<f32>>]) -> Option<&'a [f32]> {
        match self {
            Self::Clock(clock) => sent[clock].as_deref(),
            Self::Signal(signal) => sampled[signal].as_deref(),
        }
    }
}

fn rotation(quaternion: [f32; 4]) -> Quat {
    Vec4::from(quaternion).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// A value of the wrong width sets nothing.
fn set_on_node(kind: &mut Kind, property: Property, value: &[f32]) {
    match kind {
        Kind::Transform(own) | Kind::Joint(own) | Kind::Site(own) => match (property, value) {
            (Property::Translation, &[x, y, z]) => own.translation = Vec3::new(x, y, z),
            (Property::Scale, &[x, y, z]) => own.scale = Vec3::new(x, y, z),
            (Property::Center, &[x, y, z]) => own.center = Vec3::new(x, y, z),
            (Property::Rotation, &[x, y, z, w]) => own.rotation = rotation([x, y, z, w]),
            (Property::ScaleOrientation, &[x, y, z, w]) => own.scale_orientation = rotation([x, y, z, w]),
            _ => {}
        },
        Kind::Light(light) => match (property, value) {
            (Property::Colour, &[r, g, b]) => light.colour = Vec3::new(r, g, b),
            (Property::Translation, &[x, y, z]) => light.location = Vec3::new(x, y, z),
            (Property::Direction, &[x, y, z]) => light.direction = Vec3::new(x, y, z),
            (Property::Intensity, &[intensity]) => light.intensity = intensity,
            (Property::Ambient, &[ambient]) => light.ambient = ambient,
            (Property::Range, &[radius]) => light.radius = radius,
            _ => {}
        },
        Kind::Viewpoint(viewpoint) => match (property, value) {
            (Property::Translation, &[x, y, z]) => viewpoint.position = Vec3::new(x, y, z),
            (Property::Rotation, &[x, y, z, w]) => viewpoint.orientation = rotation([x, y, z, w]),
            _ => {}
        },
        Kind::Fog(fog) => match (property, value) {
            (Property::Colour, &[r, g, b]) => fog.colour = Vec3::new(r, g, b),
            (Property::Range, &[range]) => fog.range = range,
            _ => {}
        },
        _ => {}
    }
}

fn set_on_material(material: &mut Material, property: Property, value: &[f32]) {
    match (property, value) {
        (Property::Colour, &[r, g, b]) => material.diffuse = Vec3::new(r, g, b),
        (Property::Emissive, &[r, g, b]) => material.emissive = Vec3::new(r, g, b),
        (Property::Specular, &[r, g, b]) => material.specular = Vec3::new(r, g, b),
        (Property::Shininess, &[shininess]) => material.shininess = shininess,
        (Property::Ambient, &[ambient]) => material.ambient = ambient,
        (Property::Transparency, &[transparency]) => material.opacity = (1.0 - transparency).clamp(0.0, 1.0),
        _ => {}
    }
}
