//! Files: bounded reading in any common encoding, versioned JSON, and atomic writing.

mod atomic;
pub mod json;
mod text;

pub use atomic::Draft;
pub use text::{decode, read, read_stream};
