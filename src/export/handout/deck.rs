//! The file of notes that Anki imports, for a folder of clips.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::clip::Clip;
use crate::export::ExportOptions;
use crate::rig::Rig;
use crate::spell::Manner;
use crate::store::{Named, as_markup, fingerprint};

/// One card. Anki keeps every deck's media in one folder and may show a file's name, so no name gives a word away.
pub struct Note {
    /// It changes with the table and the rig, since Anki does not notice that a file which it has is replaced.
    pub file: String,
    /// It does not, so importing a corrected deck gives the new clips to the old notes.
    id: String,
    word: String,
}

impl Note {
    pub fn new(clip: &Clip, options: &ExportOptions) -> Self {
        let (track, style, look) = (&clip.track, clip.style, options.appearance);
        let mut motion = json!([style.speed, style.hand.name(), style.ease.name(), style.plain, style.numbers.name()]);
        // Cards of the careful manner and the usual signer keep the ids that they have always had.
        if style.manner != Manner::Careful || style.signer > 0 {
            motion = json!([motion, style.manner.name(), style.signer]);
        }
        if style.symbols {
            motion = json!([motion, "symbols"]);
        }
        let view =
            json!([options.size.to_string(), options.view.name(), options.camera.map(|camera| camera.to_string())]);
        let look = json!([look.look.name(), look.tone.name(), look.quality.name(), look.background.0]);
        let card = json!([track.text, track.table.id, motion, view, look]);
        let contents = json!([card, track.table.fingerprint.to_string(), shape(clip.rig())]);
        let name = |of: &Value| format!("fingerspell-{:016x}", fingerprint(of));
        Self { file: name(&contents) + ".gif", id: name(&card), word: track.text.clone() }
    }
}

/// A rig's bones and flesh, in tenths of a millimetre, which systems do not round differently.
fn shape(rig: &Rig) -> Value {
    let bones = rig.joints.iter().map(|joint| joint.rest.origin.length());
    let lengths = bones.chain(rig.solids.iter().flat_map(|solid| solid.capsule.radii));
    lengths.map(|metres| (metres * 1e4 + 0.25) as i32).collect()
}

pub fn write_notes(deck: &str, notes: &[Note], mut out: impl Write) -> io::Result<()> {
    let deck = deck.replace(char::is_control, " ");
    writeln!(out, "#separator:Tab\n#html:true\n#deck:{deck}\n#columns:Front\tBack\tGUID\n#guid column:3")?;
    notes.iter().try_for_each(|Note { file, id, word }| writeln!(out, "<img src='{file}'>\t{}\t{id}", as_markup(word)))
}
