//! Loads what the arguments name.

use std::path::Path;

use super::common_arguments::Source;
use super::terminal;
use crate::alphabet::Alphabet;
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::rig::{Hand, Rig};
use crate::spell::{Speller, Spelling, Style};
use crate::store;

/// Room for the longest text in any encoding.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// `hand` chooses between a figure's two.
pub fn rig(source: &Source, hand: Hand) -> Result<Rig> {
    let rig = source
        .rig
        .as_ref()
        .map_or_else(|| Ok(Rig::built_in()), |path| Rig::open_hand(path, hand, source.rig_map.as_deref()))?;
    rig.warnings().iter().for_each(|warning| terminal::tell("warning", warning));
    Ok(rig)
}

pub fn speller(source: &Source, hand: Hand) -> Result<Speller> {
    Ok(Speller::new(Alphabet::open(&source.alphabet, rig(source, hand)?)?))
}

/// The text in `file`, on standard input, or in the `words` themselves.
pub fn text(words: &[String], file: Option<&Path>) -> Result<String> {
    let (bytes, name) = match file {
        Some(file) => bytes(file, MAX_TEXT_BYTES)?,
        None if words == ["-"] => bytes(Path::new("-"), MAX_TEXT_BYTES)?,
        None => return Ok(words.join(" ")),
    };
    store::decode(&bytes, &name)
}

/// What is in a file, or for `-` on standard input, and what faults call it.
pub fn bytes(file: &Path, limit: usize) -> Result<(Vec<u8>, String)> {
    const INPUT: &str = "standard input";
    if file != Path::new("-") {
        return Ok((store::read(file, limit)?, file.display().to_string()));
    }
    // A shell may have put a file there.
    store::inputs::note(Path::new("/dev/stdin"));
    Ok((store::read_stream(std::io::stdin(), INPUT, limit)?, INPUT.into()))
}

/// Spells `text`, and says what in it was changed or skipped.
pub fn spelling(speller: &Speller, text: &str, style: &Style) -> Result<Spelling> {
    let spelling = speller.spelling(text, style)?;
    spelling.track.notice.as_ref().inspect(|notice| terminal::tell("note", notice));
    Ok(spelling)
}

pub fn clip(speller: &Speller, text: &str, style: &Style) -> Result<Clip> {
    spelling(speller, text, style).map(Clip::spelled)
}
