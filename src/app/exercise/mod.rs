//! A drill or a lesson: what is asked and answered under the hand, and how it went beside it.

mod controls;
mod feedback;

pub use controls::{answer_id, controls};
pub use feedback::feedback;
