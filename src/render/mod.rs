//! Draws a posed signer into any texture, with its framing, captions and arrows. Its look, its camera and its model
//! need no adapter.

mod appearance;
mod camera;
mod caption_style;
mod model;
mod size;
pub mod writing;

#[cfg(feature = "render")]
pub mod arrow;
#[cfg(feature = "render")]
mod attachments;
#[cfg(feature = "render")]
mod batches;
#[cfg(feature = "render")]
pub mod caption;
#[cfg(feature = "render")]
mod culling;
#[cfg(feature = "render")]
pub mod fonts;
#[cfg(feature = "render")]
mod framing;
#[cfg(feature = "render")]
mod gpu;
#[cfg(feature = "render")]
mod lens;
#[cfg(feature = "render")]
pub mod lettering;
#[cfg(feature = "render")]
mod materials;
#[cfg(feature = "render")]
mod occluders;
#[cfg(feature = "render")]
mod offscreen;
#[cfg(feature = "render")]
mod pipelines;
#[cfg(feature = "render")]
pub mod plate;
#[cfg(feature = "render")]
mod readback;
#[cfg(feature = "render")]
mod recent;
#[cfg(feature = "render")]
mod renderer;
#[cfg(feature = "render")]
mod smoothing;
#[cfg(feature = "render")]
mod texture;
#[cfg(feature = "render")]
pub mod typesetting;
#[cfg(feature = "render")]
mod uniforms;
#[cfg(feature = "render")]
mod upper_arm;
#[cfg(feature = "render")]
mod vertex;

#[cfg(feature = "app")]
mod depth_cues;
#[cfg(feature = "app")]
mod floor;
#[cfg(feature = "controller")]
pub mod portrait;
#[cfg(feature = "app")]
mod scene;

pub use appearance::{Appearance, Colour, Look, Quality};
pub use camera::{Camera, View};
#[cfg(feature = "app")]
pub use caption_style::CaptionPlace;
pub use caption_style::CaptionStyle;
#[cfg(feature = "render")]
pub use framing::Scope;
pub use model::Model;
pub use size::Size;
#[cfg(feature = "render")]
pub use {
    attachments::Target,
    framing::{Envelope, Framing},
    gpu::Gpu,
    lens::Lens,
    offscreen::{Begun, Offscreen},
    readback::{Pending, Readback},
    renderer::{Renderer, Shot},
};
#[cfg(feature = "app")]
pub use {
    depth_cues::{DepthCues, Floor, Haze, Shadow},
    scene::{Eye, Presentation, SceneRenderer},
};
