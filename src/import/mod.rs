//! Reads files into a [`Scene`](crate::scene::Scene).

pub mod x3d;
