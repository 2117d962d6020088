//! What the page lays over the hand: the caption, and a moving sign's arrow.

use glam::Vec2;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::stage::{Stage, Subject};
use crate::export::picture::{arrow, caption};

#[wasm_bindgen]
impl Stage {
    /// An `Overlay` record. It tells nothing of a word that a drill is asking.
    pub fn overlay(&self, width: u32, height: u32) -> String {
        let (clip, time, size) = (self.player.clip(), self.player.time(), [width.max(1), height.max(1)]);
        let is_text = self.subject == Subject::Text;
        json!({
            "caption": (self.shows_caption() && !clip.steps.is_empty()).then(|| self.caption(size)),
            "arrow": self.arrow(size),
            "playing": self.player.is_playing(),
            "share": if is_text && !clip.steps.is_empty() { time / clip.duration() } else { 0.0 },
            "sign": clip.lit_at(time).filter(|_| is_text).map(|step| clip.steps[step].token.sign),
        })
        .to_string()
    }
}

impl Stage {
    fn caption(&self, size: [u32; 2]) -> Value {
        let clip = self.player.clip();
        let (steps, lit, em) = caption::layout(clip, self.player.time(), size);
        let letter = |step: usize| {
            let starts_word = step > steps.start && clip.steps[step].token.starts_word();
            json!({ "label": clip.sign(step).label, "startsWord": starts_word, "lit": lit == Some(step) })
        };
        json!({ "em": em, "letters": steps.clone().map(letter).collect::<Value>() })
    }

    fn arrow(&self, size: [u32; 2]) -> Option<Value> {
        let (clip, time) = (self.player.clip(), self.player.time());
        let step = clip.step_at(time);
        let is_studied = self.subject == Subject::Sign || (self.subject == Subject::Text && !self.player.is_playing());
        if !is_studied || time < clip.entry_span(step)[1] {
            return None;
        }
        let path = arrow::path(clip, step, &self.lens(size));
        let points = |points: &[Vec2]| points.iter().flat_map(Vec2::to_array).collect::<Value>();
        (!path.shaft.is_empty())
            .then(|| json!({ "shaft": points(&path.shaft), "head": points(&path.head), "width": path.width }))
    }
}
