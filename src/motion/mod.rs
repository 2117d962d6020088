//! Poses, and the moves between them that keep a hand out of itself.

mod blend;
mod collision;
mod fit;
mod gesture;
mod linear;
mod planner;
mod pose;
mod route;
mod seeds;
mod solver;
#[cfg(test)]
mod tests;

pub use blend::{Blend, Move};
pub use collision::{Collider, MAX_OVERLAP};
pub use fit::{Constraints, fit};
pub use gesture::{Gesture, Path};
pub use linear::solve_linear;
pub use planner::plan;
pub use pose::{HandPose, SignerPose, Velocity};
pub use route::Route;
