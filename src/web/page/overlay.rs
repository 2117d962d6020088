//! What the page lays over the hand: the caption, and a moving sign's arrow.

use glam::Vec2;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use super::state::sign_record;
use crate::controller::Page;
use crate::render::arrow::Arrow;
use crate::render::caption;
use crate::spell::Player;

/// The usual width of a capital in the system's typeface, in ems. To measure one would need a font in the download.
const CAPITAL: f32 = 0.76;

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
    let track = &player.spelling().track;
    let (steps, lit, em) =
        caption::layout(track, player.caption_time(), size, |label| CAPITAL * label.chars().count() as f32);
    let letter = |step: usize| {
        let starts_word = step > steps.start && track.steps[step].token.starts_word();
        json!({ "label": track.sign(step).label, "startsWord": starts_word, "lit": lit == Some(step) })
    };
    json!({ "em": em, "letters": steps.clone().map(letter).collect::<Value>() })
}

fn arrow_record(arrow: Arrow) -> Value {
    let points = |points: &[Vec2]| points.iter().flat_map(Vec2::to_array).collect::<Value>();
    json!({ "shaft": points(&arrow.shaft), "head": points(&arrow.head), "width": arrow.width })
}
