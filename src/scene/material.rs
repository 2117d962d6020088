//! How a surface looks, in the lighting model of ISO/IEC 19775-1, 17.2.2.

use std::sync::Arc;

use glam::{Affine2, Vec3};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "some of it is only drawn"))]
pub struct Material {
    /// Vertex colours and the texture multiply it.
    pub diffuse: Vec3,
    pub emissive: Vec3,
    pub specular: Vec3,
    /// The specular exponent over 128.
    pub shininess: f32,
    /// The share of `diffuse` that ambient light shows.
    pub ambient: f32,
    pub opacity: f32,
    /// With one, nothing blends: the surface is solid where the texture's and the vertices' alpha reaches it, and
    /// absent elsewhere.
    pub cutoff: Option<f32>,
    /// An unlit surface shows `diffuse` as it is.
    pub lit: bool,
    pub toon: Option<Toon>,
    pub texture: Option<Texture>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            diffuse: Vec3::splat(0.8),
            emissive: Vec3::ZERO,
            specular: Vec3::ZERO,
            shininess: 0.2,
            ambient: 0.2,
            opacity: 1.0,
            cutoff: None,
            lit: true,
            toon: None,
            texture: None,
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "some of it is only drawn"))]
pub struct Texture {
    pub image: Arc<Image>,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether the image's alpha counts.
    pub see_through: bool,
    /// From a mesh's coordinates to the image's.
    pub transform: Affine2,
}

/// A cartoon's two tones.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "it is only drawn"))]
pub struct Toon {
    /// What stands for `diffuse` on the side away from the light.
    pub shade: Vec3,
    /// The cosines to the light between which the one gives way to the other.
    pub edge: [f32; 2],
}

/// What lies beyond an image's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    /// Every other copy is reversed.
    Mirror,
    /// The edge is drawn out.
    Clamp,
}

impl Wrap {
    /// The place in the image, from 0 to 1, that a coordinate shows.
    pub fn fold(self, coordinate: f32) -> f32 {
        match self {
            Self::Repeat => coordinate.rem_euclid(1.0),
            Self::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
            Self::Clamp => coordinate.clamp(0.0, 1.0),
        }
    }
}

#[derive(Debug)]
pub struct Image {
    /// Neither side is zero.
    pub width: u32,
    pub height: u32,
    /// sRGB with straight alpha, top row first.
    pub pixels: Vec<[u8; 4]>,
    pub has_alpha: bool,
}
