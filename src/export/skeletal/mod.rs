//! 3D formats: a skeleton and its animation. None of them needs a graphics adapter.

mod armature;
pub mod bvh;
pub mod gltf;
mod mesh;
#[cfg(feature = "app")]
mod scene;
mod tracks;
pub mod x3d;
mod x3d_shapes;
mod x3d_syntax;

use crate::clip::Clip;
use crate::export::Job;
use crate::render::{Look, Model};
use crate::skin::{Detail, Mesh};

/// Spelled signs, or an animator's clips, as a name, which is plain text in any format.
fn name_of(clip: &Clip) -> String {
    const MAX_CHARACTERS: usize = 60;
    crate::store::printable(&clip.name()).chars().take(MAX_CHARACTERS).collect()
}

/// A character's armature carries only the character's own meshes, or a skin grown for it if it has none.
fn model(job: &Job, detail: Detail) -> Model {
    let (rig, appearance) = (&job.clip.speller.alphabet().rig, job.options.appearance);
    match rig.character {
        Some(_) => Model::of_mesh(
            rig,
            Mesh::of_character(rig, job.clip.hands().base.is_some()).into(),
            Look::Skin,
            detail,
            appearance.tone,
        ),
        None => Model::new(rig, appearance.look, detail, appearance.tone),
    }
}
