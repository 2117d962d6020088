//! Spells a name, follows a fingertip, draws one letter, and writes a GIF and a 3D clip.
//!
//! `cargo run --release --example spell -- Ada [RIG]`

use fingerspell::{Alphabet, ExportOptions, Exporter, Rig, Size, Speller, Style, Tone};

const INDEX_TIP: usize = 8;

fn main() -> fingerspell::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().unwrap_or("Ada".into());
    let rig = arguments.next().map_or_else(|| Ok(Rig::built_in()), Rig::open)?;
    let speller = Speller::new(Alphabet::open("asl", rig)?);

    let mut style = Style::default();
    style.speed = 1.5;
    let clip = speller.spell(&name, &style)?;
    for sign in clip.signs() {
        let [x, y, z] = clip.landmarks(sign.hold[0])[INDEX_TIP];
        println!("{} is formed at {:.2} s, with the index tip at {x:.3}, {y:.3}, {z:.3}", sign.label, sign.hold[0]);
    }

    let mut options = ExportOptions::default();
    options.size = Size::new(320, 320)?;
    options.appearance.tone = Tone::Brown;
    let mut exporter = Exporter::new(options)?;
    let picture = exporter.render(&clip, clip.duration() / 2.0)?;
    println!("half way, it is a picture of {} in {} bytes", picture.size(), picture.rgba().len());
    for file in ["spelled.gif", "spelled.glb"] {
        exporter.export(&clip, file)?;
        println!("wrote {file}");
    }
    Ok(())
}
