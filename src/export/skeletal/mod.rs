//! 3D formats: a skeleton and its animation. None of them needs a graphics adapter.

pub mod bvh;
pub mod gltf;
mod tracks;
pub mod x3d;
mod x3d_syntax;

use crate::spell::Clip;

/// Spelled signs as a name, which is plain text in any format.
fn name_of(clip: &Clip) -> String {
    const MAX_CHARACTERS: usize = 60;
    clip.spelled().chars().take(MAX_CHARACTERS).collect()
}
