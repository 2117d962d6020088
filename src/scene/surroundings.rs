//! Lights, fog and viewpoints, each in its node's space.

use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub beam: Beam,
    pub colour: Vec3,
    pub intensity: f32,
    pub ambient: f32,
    /// If not, it lights only what its parent holds.
    pub global: bool,
    pub location: Vec3,
    /// The way that the light travels.
    pub direction: Vec3,
    /// Light is divided by a + b × distance + c × distance², if that is over 1.
    pub attenuation: Vec3,
    /// How far a point or a spot light reaches.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beam {
    Directional,
    Point,
    /// Angles from the axis: full light within `inner`, and none beyond `outer`.
    Spot {
        inner: f32,
        outer: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub colour: Vec3,
    /// Where nothing more can be seen; 0 for no fog.
    pub range: f32,
    pub exponential: bool,
}

/// Unturned, it looks along −z with y up.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub position: Vec3,
    pub orientation: Quat,
    /// Across the picture's shorter side.
    pub field_of_view: f32,
}
