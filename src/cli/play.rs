//! `fingerspell [TEXT]`: the window, or a GIF where there can be none.

use super::arguments::Play;
use super::{Failure, Outcome, export, input, terminal};
use crate::app::{self, Settings, Setup, WindowFailure};
use crate::diagnostic::Error;
use crate::export::{Exporter, FileNames};
use crate::render::Colour;

/// What the GIF spells if no text was given.
const GREETING: &str = "Hello";

pub fn run(arguments: Play) -> Outcome {
    let text = input::text(&arguments.text, arguments.text_file.as_deref())?;
    let (speller, style, mut options) =
        (input::speller(&arguments.source)?, arguments.motion.style(), arguments.picture.options());
    let mut settings = Settings::new(style, &options);
    if !settings.appearance.background.is_opaque() {
        settings.appearance.background = Colour::LIGHT;
    }
    let setup = Setup {
        speller: speller.clone(),
        text: text.clone(),
        settings,
        size: arguments.size,
        looping: arguments.looping,
        measure: arguments.measure,
    };
    match app::open(setup, terminal::on_interrupt) {
        Ok(()) => return Ok(()),
        Err(WindowFailure::Failed(error)) => return Err(Failure::Job(error)),
        Err(WindowFailure::Unavailable(cause)) => terminal::tell("note", format!("no window can be opened: {cause}")),
    }
    let text = if text.is_empty() { GREETING } else { &text };
    let clip = input::clip(&speller, text, &style)?;
    // A folder of its own, since anyone may have put a link under a known name in the shared one.
    let folder = tempfile::Builder::new().prefix("fingerspell-").tempdir();
    let folder = folder.map_err(|cause| Error::new(format!("the temporary folder cannot be written: {cause}")))?;
    options.size = arguments.size.unwrap_or(options.size);
    terminal::tell("note", "writing the spelling as a GIF instead");
    let path = folder.path().join(format!("{}.gif", FileNames::default().stem_for(text)));
    export::write_all(Exporter::new(options)?, vec![(clip, path)], true)?;
    _ = folder.keep();
    Ok(())
}
