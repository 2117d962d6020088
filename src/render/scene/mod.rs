//! Draws a whole scene: each mesh is stored once, and drawn once for all its instances that are in view.

mod batches;
mod dressing;
mod eye;
mod lighting;
mod pipelines;
mod renderer;
#[cfg(test)]
mod tests;
mod textures;
mod vertices;

pub use dressing::Dressing;
pub use eye::Eye;
pub use renderer::SceneRenderer;
