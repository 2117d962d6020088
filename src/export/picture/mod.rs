//! Stills, sheets and moving pictures.

pub mod arrow;
pub mod caption;
pub mod chart;
mod frames;
pub mod gif;
pub mod lettering;
mod palette;
pub mod png;
pub mod portrait;
mod studio;
pub mod video;

pub use studio::{Studio, envelope};
