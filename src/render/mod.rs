//! Draws a posed hand into any texture.

mod appearance;
mod attachments;
mod camera;
mod framing;
mod gpu;
mod model;
mod offscreen;
mod pipelines;
mod renderer;
mod scene;
mod uniforms;

pub use appearance::{Appearance, Colour, Look, Quality};
pub use attachments::Target;
pub use camera::{Camera, View};
pub use framing::{Envelope, Lens};
pub use gpu::Gpu;
pub use model::Model;
pub use offscreen::Offscreen;
pub use renderer::{Renderer, Shot};
pub use scene::{Eye, SceneRenderer};
