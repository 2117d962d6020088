//! Stills, sheets and moving pictures.

pub mod arrow;
pub mod caption;
pub mod chart;
mod frames;
pub mod gif;
mod lettering;
mod palette;
pub mod png;
mod studio;
pub mod video;

pub use studio::{Studio, envelope};
