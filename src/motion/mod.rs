//! Poses, and the moves between them that keep a hand out of itself and out of the other.

mod blend;
mod collision;
mod detour;
mod fit;
mod flesh;
mod gesture;
mod least_squares;
mod lift;
mod linear;
mod meet;
mod planner;
mod pose;
mod route;
mod seeds;
mod solver;
#[cfg(test)]
mod tests;

pub use blend::{Blend, Move};
pub use collision::{Collider, MAX_OVERLAP};
pub use detour::SignerMove;
pub use fit::{Constraints, STIFF, fit, refine};
pub use flesh::Flesh;
pub use gesture::{Gesture, Path};
#[cfg(feature = "controller")]
pub use least_squares::minimise;
pub use linear::solve_linear;
pub use meet::{Meeting, flesh, is_met, meet};
pub use planner::plan;
pub use pose::{HandPose, SignerPose, Velocity};
pub use route::Route;
