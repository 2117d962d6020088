//! The lights, the fog and the background of one frame.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::{Eye, Presentation};
use crate::scene::{Arrangement, Beam, Kind, Light, Scene};

/// As in the shader. The headlight is one of them.
const MAX_LIGHTS: usize = 16;

/// Laid out as the shader's `Frame`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    world_to_clip: Mat4,
    eye: Vec4,
    fog: Vec4,
    haze: [Vec4; 2],
    lights: [[Vec4; 5]; MAX_LIGHTS],
}

pub struct Lighting {
    pub uniforms: Uniforms,
    pub background: Option<Vec3>,
    /// For each node, a bit for each light that reaches it.
    pub reach: Vec<u16>,
}

impl Lighting {
    /// The first Fog and Background that are shown count, and the first lights.
    pub fn new(scene: &Scene, arrangement: &Arrangement, eye: &Eye, presentation: Option<&Presentation>) -> Self {
        let (mut lights, mut fog, mut background) = (Vec::new(), None, None);
        let (mut reach, mut everywhere) = (vec![0; scene.nodes.len()], 0);
        // A headlight alone is flat, and leaves every edge black.
        if presentation.is_some() && !scene.nodes.iter().any(|node| matches!(node.kind, Kind::Light(_))) {
            lights.extend(KEY_AND_FILL.iter().map(|light| placed(light, &eye.matrix)));
            everywhere = 0b11;
        } else if !scene.no_headlight {
            lights.push(placed(&HEADLIGHT, &eye.matrix));
            everywhere = 1;
        }
        for (index, node) in scene.nodes.iter().enumerate().filter(|&(index, _)| arrangement.shown[index]) {
            let world = &arrangement.world[index];
            match &node.kind {
                Kind::Light(light) if lights.len() < MAX_LIGHTS => {
                    let scope = node.parent.filter(|_| !light.global);
                    *scope.map_or(&mut everywhere, |parent| &mut reach[parent]) |= 1 << lights.len();
                    lights.push(placed(light, world));
                }
                Kind::Fog(own) if !node.borrowed => {
                    let range = own.range.max(0.0) * scale_of(world);
                    fog.get_or_insert(own.colour.extend(if own.exponential { -range } else { range }));
                }
                Kind::Background(colour) if !node.borrowed => _ = background.get_or_insert(*colour),
                _ => {}
            }
        }
        for (index, node) in scene.nodes.iter().enumerate() {
            reach[index] |= node.parent.map_or(everywhere, |parent| reach[parent]);
        }
        let mut uniforms = Uniforms {
            world_to_clip: eye.world_to_clip(),
            eye: eye.matrix.translation.extend(lights.len() as f32),
            fog: fog.unwrap_or_default(),
            haze: presentation
                .map_or_else(Default::default, |presentation| presentation.cues.haze_terms(presentation.background)),
            ..Uniforms::zeroed()
        };
        uniforms.lights[..lights.len()].copy_from_slice(&lights);
        Self { uniforms, background, reach }
    }
}

const HEADLIGHT: Light = Light {
    beam: Beam::Directional,
    colour: Vec3::ONE,
    intensity: 1.0,
    ambient: 0.0,
    global: true,
    location: Vec3::ZERO,
    direction: Vec3::NEG_Z,
    attenuation: Vec3::X,
    radius: 0.0,
};

/// A key and a fill, as the viewer has them.
const KEY_AND_FILL: [Light; 2] = [
    Light { intensity: 0.7, ambient: 1.0, direction: Vec3::new(0.4, -0.75, -0.55), ..HEADLIGHT },
    Light { intensity: 0.38, ambient: 0.3, direction: Vec3::new(-0.35, 0.05, -0.9), ..HEADLIGHT },
];

fn scale_of(world: &Affine3A) -> f32 {
    world.matrix3.determinant().abs().cbrt()
}

/// Laid out as the shader's `Light`.
fn placed(light: &Light, world: &Affine3A) -> [Vec4; 5] {
    let radius = (light.radius.max(0.0) * scale_of(world)).min(f32::MAX);
    let (inner, outer) =
        if let Beam::Spot { inner, outer } = light.beam { (inner, outer.max(1e-6)) } else { (0.0, 0.0) };
    [
        light.colour.extend(light.ambient),
        world.transform_point3(light.location).extend(if light.beam == Beam::Directional { -1.0 } else { radius }),
        world.transform_vector3(light.direction).normalize_or_zero().extend(light.intensity),
        light.attenuation.extend(0.0),
        Vec4::new(inner, outer, 0.0, 0.0),
    ]
}
