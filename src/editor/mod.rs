//! Edits to alphabets and clips, with undo, saving and recovery. It knows nothing of widgets.

mod clips;
mod contacts;
mod copied;
mod history;
mod location;
mod poser;
mod recovery;
mod sign_rules;
mod signs;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use clips::ClipWork;
pub use contacts::Sides;
pub use copied::Copied;
pub use poser::{Document, Poser};
pub use recovery::{Leftover, Recovery};
pub use signs::SignWork;

use crate::alphabet::{self, Alphabet};
use crate::animation::{self, AssetNames, AssetOverrides, Assets, RigName};
use crate::diagnostic::{Error, Result};
use crate::rig::Rig;
use crate::store;

/// One thing that is open.
pub enum Work {
    Signs(Box<SignWork>),
    Clips(Box<ClipWork>),
}

impl Work {
    /// Opens an alphabet, a scene, or clips end to end. What is not named as JSON or text is a scene.
    /// Signs are shown on `rig`.
    pub fn open(files: &[PathBuf], rig: &Arc<Rig>, overrides: &AssetOverrides) -> Result<Self> {
        let first = files.first().ok_or_else(|| Error::new("there is no file to open"))?;
        let format = if Alphabet::is_built_in(first) { Some(alphabet::FORMAT) } else { format_of(first)? };
        match (format, files) {
            (Some(alphabet::FORMAT), [_]) => Ok(Self::Signs(SignWork::open(first, rig)?.into())),
            (None, [_]) => {
                let names = AssetNames { rig: RigName::Scene(first.clone()), ..AssetNames::default().with(overrides) };
                Ok(Self::Clips(ClipWork::blank(Assets::load(names)?.into())?.into()))
            }
            _ => Ok(Self::Clips(ClipWork::open(files, overrides)?.into())),
        }
    }
}

/// Which of the program's own formats a file claims to be, if any. A damaged one still says so.
fn format_of(file: &Path) -> Result<Option<&'static str>> {
    if !store::has_extension(file, "json") && !store::has_extension(file, "txt") {
        return Ok(None);
    }
    let text = store::decode(&store::read(file, animation::MAX_BYTES)?, &file.display().to_string())?;
    let is_alphabet =
        text.contains(&format!("\"{}\"", alphabet::FORMAT)) && !text.contains(&format!("\"{}\"", animation::FORMAT));
    Ok(Some(if is_alphabet { alphabet::FORMAT } else { animation::FORMAT }))
}
