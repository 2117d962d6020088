//! `fingerspell scene`, and the arguments of `fingerspell view`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, Outcome, terminal};
use crate::diagnostic::{Error, Result, within};
use crate::import;
use crate::outline;
use crate::render::Size;
use crate::scene::Scene;
use crate::store::{AtomicFile, has_extension};

#[derive(Args)]
pub struct Describe {
    /// An X3D, VRML97 or glTF 2 file
    pub file: PathBuf,
    /// Print the named transforms, the bounds and the warnings as JSON
    #[arg(long)]
    pub json: bool,
    /// First move every animation to this share of its length, from 0 to 1
    #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = fraction)]
    pub fraction: Option<f32>,
    /// Draw the tree in this .svg file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Show {
    /// An X3D, VRML97 or glTF 2 file
    pub file: PathBuf,
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
}

fn fraction(text: &str) -> Result<f32> {
    within("the fraction", text.parse().map_err(|_| Error::new("expected a number such as 0.5"))?, 0.0..=1.0)
}

/// Reads a scene, and says what in it was skipped.
pub fn open(file: &Path) -> Result<Scene> {
    let scene = import::open(file)?;
    scene.warnings.iter().for_each(|warning| terminal::tell("warning", warning));
    Ok(scene)
}

pub fn describe(arguments: &Describe) -> Outcome {
    if let Some(output) = arguments.output.as_deref().filter(|output| !has_extension(output, "svg")) {
        return Err(Failure::Usage(Error::at(
            output.display(),
            "the tree is drawn as SVG, so the name must end in .svg",
        )));
    }
    let mut scene = open(&arguments.file)?;
    scene.animate(|_| arguments.fraction);
    if let Some(output) = &arguments.output {
        AtomicFile::write(output, |out| out.write_all(outline::svg(&scene).as_bytes()))?;
    }
    if arguments.json {
        terminal::result(outline::json(&scene))?;
    } else if arguments.output.is_none() {
        outline::text(&scene).try_for_each(terminal::result)?;
    }
    Ok(())
}
