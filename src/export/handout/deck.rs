//! Decks for Anki: one `.apkg` with its clips inside, or a file of notes for a folder of clips.

use serde_json::{Value, json};

use super::Backend;
use super::archive::Archive;
use crate::clip::Clip;
use crate::diagnostic::Result;
use crate::export::ExportOptions;
use crate::render::writing::{east_asian_language, runs_from_right};
use crate::rig::Rig;
use crate::spell::Manner;
use crate::store::{Named, as_markup, fingerprint};

/// The id of the decks' kind of note. Anki updates a note only if this has stayed the same.
const NOTE_TYPE: u64 = 1_798_000_000_001;
const STYLE: &str =
    ".card { font: 28px sans-serif; text-align: center } img { max-width: 100% } small { font-size: 12px }";

/// One card. Anki keeps every deck's media in one folder and may show a file's name, so no name gives a word away.
pub struct Note {
    /// It changes with the table and the rig, since Anki does not notice that a file which it has is replaced.
    pub file: String,
    /// It does not, so importing a corrected deck gives the new clips to the old notes.
    id: String,
    /// In HTML.
    back: String,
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
        let whose = track.own_note().map(|note| format!("<br><small>{}</small>", as_markup(&note))).unwrap_or_default();
        Self { file: name(&contents) + ".gif", id: name(&card), back: as_html(&track.text) + &whose }
    }
}

/// With its direction or its language, where a card would otherwise show it wrongly.
fn as_html(word: &str) -> String {
    let markup = as_markup(word);
    match east_asian_language(word) {
        _ if runs_from_right(word) => format!("<span dir='rtl'>{markup}</span>"),
        Some(tag) => format!("<span lang='{tag}'>{markup}</span>"),
        None => markup,
    }
}

/// A rig's bones and flesh, in tenths of a millimetre, which systems do not round differently.
fn shape(rig: &Rig) -> Value {
    let bones = rig.joints.iter().map(|joint| joint.rest.origin.length());
    let lengths = bones.chain(rig.solids.iter().flat_map(|solid| solid.capsule.radii));
    lengths.map(|metres| (metres * 1e4 + 0.25) as i32).collect()
}

#[cfg(feature = "app")]
pub fn write_notes(deck: &str, notes: &[Note], mut out: impl std::io::Write) -> std::io::Result<()> {
    let deck = deck.replace(char::is_control, " ");
    writeln!(out, "#separator:Tab\n#html:true\n#deck:{deck}\n#columns:Front\tBack\tGUID\n#guid column:3")?;
    notes.iter().try_for_each(|Note { file, id, back }| writeln!(out, "<img src='{file}'>\t{back}\t{id}"))
}

/// `time` is in Unix seconds, and `standing` is what the deck says of itself.
pub async fn package<'a>(
    title: &str,
    standing: &str,
    clips: impl Iterator<Item = (&'a Clip, Vec<u8>)>,
    options: &ExportOptions,
    time: u64,
    backend: &mut impl Backend,
) -> Result<Vec<u8>> {
    let (mut archive, mut notes) = (Archive::new(), Vec::new());
    for (clip, gif) in clips {
        archive.add(&notes.len().to_string(), gif)?;
        notes.push(Note::new(clip, options));
    }
    let media: Value = notes.iter().enumerate().map(|(number, note)| (number.to_string(), &*note.file)).collect();
    archive.add("media", media.to_string())?;
    archive.add("collection.anki2", backend.database(&collection(title, standing, &notes, time)).await?)?;
    archive.finish()
}

/// The SQL that makes a collection of one deck.
fn collection(title: &str, standing: &str, notes: &[Note], time: u64) -> String {
    let quoted = |text: &dyn ToString| format!("'{}'", text.to_string().replace('\'', "''"));
    let deck = |id: u64, name: &str| {
        json!({
            "id": id, "name": name.replace(char::is_control, " "), "desc": as_markup(standing), "mod": time, "usn": -1,
            "conf": 1, "dyn": 0, "collapsed": false,
            "newToday": [0, 0], "revToday": [0, 0], "lrnToday": [0, 0], "timeToday": [0, 0],
        })
    };
    let field = |place: usize, name: &str| json!({ "name": name, "ord": place, "sticky": false, "rtl": false, "font": "Arial", "size": 20 });
    // Anki finds a deck by its name, so any id but the default deck's will do.
    let deck_id = NOTE_TYPE + 1;
    let decks = json!({ "1": deck(1, "Default"), deck_id.to_string(): deck(deck_id, title) });
    let types = json!({ NOTE_TYPE.to_string(): {
        "id": NOTE_TYPE, "name": "Fingerspelling", "type": 0, "mod": NOTE_TYPE / 1000, "usn": -1, "sortf": 1, "did": deck_id,
        "flds": [field(0, "Hand"), field(1, "Word")], "css": STYLE, "latexPre": "", "latexPost": "", "req": [[0, "any", [0]]],
        "tmpls": [{ "name": "Read", "ord": 0, "qfmt": "{{Hand}}", "afmt": "{{FrontSide}}<hr id=answer>{{Word}}" }],
    } });
    let (types, decks, now) = (quoted(&types), quoted(&decks), 1000 * time);
    let mut script = include_str!("deck_schema.sql").to_owned()
        + &format!(
            "insert into col values (1, {time}, {now}, {now}, 11, 0, 0, 0, '{{}}', {types}, {decks}, '{{}}', '{{}}');\n"
        );
    for (place, Note { file, id, back }) in (1..).zip(notes) {
        // A folder's notes are of another kind, which Anki would refuse to update, so these have other ids.
        let (number, id, fields) =
            (now + place, quoted(&format!("{id}-packed")), quoted(&format!("<img src=\"{file}\">\x1f{back}")));
        script += &format!(
            "insert into notes values ({number}, {id}, {NOTE_TYPE}, {time}, -1, '', {fields}, {}, 0, 0, '');\n",
            quoted(back)
        );
        script += &format!(
            "insert into cards values ({number}, {number}, {deck_id}, 0, {time}, -1, 0, 0, {place}, 0, 0, 0, 0, 0, 0, 0, 0, '');\n"
        );
    }
    script
}
