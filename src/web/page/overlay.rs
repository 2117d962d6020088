//! What the page lays over the hand: the caption, and a moving sign's arrow.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use super::state::sign_record;
use crate::controller::Page;
use crate::render::caption::Caption;
use crate::render::writing::east_asian_language;
use crate::spell::Player;
use crate::web::canvas::arrow_record;

#[wasm_bindgen]
impl Engine {
    /// An `Overlay` record. It tells nothing of a word that a drill is asking.
    pub fn overlay(&self, width: u32, height: u32) -> String {
        let (player, lens) = (self.0.player(), self.0.lens([width, height]));
        let is_open = self.0.page() == Page::Spell || self.0.can_scrub();
        let text = Some(&player.spelling().track).filter(|track| is_open && !track.steps.is_empty());
        let lit = text.and_then(|track| track.id(track.lit_at(player.caption_time())?));
        json!({
            "caption": self.0.shows_caption().then(|| caption_record(player, lens.size)),
            "arrow": self.0.arrow(&lens).map(arrow_record),
            "cue": self.0.cue(),
            "playing": player.is_playing(),
            "share": text.map_or(0.0, |track| player.time() / track.duration),
            "sign": lit.map(|sign| sign_record(sign, self.0.table())),
        })
        .to_string()
    }
}

fn caption_record(player: &Player, size: [u32; 2]) -> Value {
    // The browser finds the fonts.
    let Caption { text, lit, is_shared, em, .. } =
        Caption::at(&player.spelling().track, player.caption_time(), size, |_| true);
    let (lit, label) = lit.unwrap_or_default();
    json!({
        "em": em,
        "parts": [&text[..lit.start], &text[lit.clone()], &text[lit.end..]],
        "letter": if is_shared { &label } else { "" },
        "language": east_asian_language(&text),
    })
}
