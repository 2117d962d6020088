//! Draws a posed hand into any texture. Its look, its camera and its model need no adapter.

mod appearance;
mod camera;
mod depth_cues;
mod framing;
mod model;

#[cfg(feature = "render")]
mod attachments;
#[cfg(feature = "render")]
mod floor;
#[cfg(feature = "render")]
mod gpu;
#[cfg(feature = "render")]
mod offscreen;
#[cfg(feature = "render")]
mod pipelines;
#[cfg(feature = "render")]
mod readback;
#[cfg(feature = "render")]
mod renderer;
#[cfg(feature = "render")]
mod scene;
#[cfg(feature = "render")]
mod uniforms;
#[cfg(feature = "render")]
mod vertex;

pub use appearance::{Appearance, Colour, Look, Quality};
pub use camera::{Camera, View};
pub use depth_cues::{DepthCues, Floor, Haze, Shadow};
pub use framing::{Envelope, Lens};
pub use model::Model;
#[cfg(feature = "render")]
pub use {
    attachments::Target,
    gpu::Gpu,
    offscreen::Offscreen,
    readback::{Pending, Readback},
    renderer::{Renderer, Shot},
    scene::{Eye, Presentation, SceneRenderer},
};
