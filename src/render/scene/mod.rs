//! Draws a whole scene: each mesh is stored once, and drawn once for all its instances that are in view.

mod batches;
mod eye;
mod lighting;
mod pipelines;
mod presentation;
mod renderer;
#[cfg(test)]
mod tests;
mod textures;
mod vertices;

pub use eye::Eye;
pub use presentation::Presentation;
pub use renderer::SceneRenderer;
