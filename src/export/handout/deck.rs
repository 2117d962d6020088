//! The file of notes that Anki imports, for a folder of clips.

use std::io::{self, Write};

use crate::export::ExportOptions;
use crate::spell::Clip;
use crate::store::as_markup;

/// Anki keeps every deck's media in one folder and may show a file's name, so this one is distinct for
/// each word and look, and does not give the word away. The hash is FNV-1a.
pub fn clip_name(clip: &Clip, options: &ExportOptions) -> String {
    let identity = format!("{} {} {:?} {options:?}", clip.text, clip.speller.alphabet().name, clip.style);
    let hash = identity
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    format!("fingerspell-{hash:016x}.gif")
}

/// Each note is a clip's file name, and its word.
pub fn write_notes(deck: &str, notes: &[(String, String)], out: &mut dyn Write) -> io::Result<()> {
    let deck = deck.replace(char::is_control, " ");
    writeln!(out, "#separator:Tab\n#html:true\n#deck:{deck}\n#columns:Front\tBack")?;
    notes.iter().try_for_each(|(file, word)| writeln!(out, "<img src='{file}'>\t{}", as_markup(word)))
}
